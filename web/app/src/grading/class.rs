//! Grading a whole class: uploads become submissions, and those become rows, one job at a time.

use super::uploads::{self, Upload};
use super::{Ticket, collect, grade, read_exercise, view};
use gloo::events::{EventListener, EventListenerOptions};
use std::collections::VecDeque;
use std::rc::Rc;
use tertium_exercise::{
    EXERCISE_LINK, Exercise, Grade, HAND_IN_LINK, MAX_BYTES, Row, Submission, Table, size_limit,
};
use tertium_report::{Diagnostic, SourceFile};
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Without one, the view asks for it.
    #[prop_or_default]
    pub exercise: Option<Rc<Exercise>>,
}

pub enum Step {
    /// Tells whether the files were chosen as the exercise.
    Received(Option<Vec<Upload>>, bool),
    Paste(String),
    ReadExercise(SourceFile),
    Exercise(Result<Exercise, Vec<Diagnostic>>),
    Collected(Vec<Submission>),
    Graded(Grade),
    Cancel,
    Resume,
    Clear,
    /// Shows or hides the feedback of the row at this index.
    Toggle(usize),
}

#[derive(Default)]
pub struct ClassView {
    pub(super) exercise: Option<Rc<Exercise>>,
    /// Why the last thing that was given could not be used.
    pub(super) complaints: Vec<String>,
    pub(super) uploads: VecDeque<Upload>,
    pub(super) submissions: Vec<Submission>,
    /// One for each submission that is graded so far.
    pub(super) rows: Vec<Row>,
    /// Only once all is graded, since a later file may supersede an earlier one.
    pub(super) table: Option<Rc<Table>>,
    pub(super) open_row: Option<usize>,
    pub(super) is_cancelled: bool,
    links_pasted: usize,
    job: Option<Ticket>,
    reading: Option<Ticket>,
    _listeners: Vec<EventListener>,
}

impl Component for ClassView {
    type Message = Step;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let listen = |name: &'static str| {
            let (link, options) = (context.link().clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
                let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
                if transfer.is_some_and(|it| it.types().includes(&"Files".into(), 0)) {
                    event.prevent_default();
                    if name == "drop" {
                        receive(&link, event, false);
                    }
                }
            })
        };
        let _listeners = vec![listen("dragover"), listen("drop")];
        ClassView { exercise: context.props().exercise.clone(), _listeners, ..ClassView::default() }
    }

    fn update(&mut self, context: &Context<Self>, step: Step) -> bool {
        match step {
            Step::Received(None, _) => self.complaints = vec!["A folder could not be read.".into()],
            Step::Received(Some(uploads), is_exercise) => self.take(context, uploads, is_exercise),
            Step::Paste(text) => self.paste(context, &text),
            Step::ReadExercise(file) => {
                self.reading = Some(read_exercise(file, context.link().callback(Step::Exercise)));
            }
            Step::Exercise(Ok(exercise)) => {
                (self.exercise, self.job, self.table) = (Some(exercise.into()), None, None);
                self.rows.clear();
            }
            Step::Exercise(Err(mistakes)) => self.complaints = mistakes.iter().map(complaint).collect(),
            Step::Collected(found) => {
                self.job = None;
                self.uploads.pop_front();
                self.submissions.extend(found);
            }
            Step::Graded(grade) => {
                self.job = None;
                self.record(grade);
            }
            Step::Cancel => (self.is_cancelled, self.job) = (true, None),
            Step::Resume => self.is_cancelled = false,
            Step::Clear => {
                let _listeners = std::mem::take(&mut self._listeners);
                *self = ClassView { exercise: self.exercise.take(), _listeners, ..ClassView::default() };
            }
            Step::Toggle(index) => self.open_row = (self.open_row != Some(index)).then_some(index),
        }
        while self.job.is_none() && !self.is_cancelled && self.advance(context) {}
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::class(self, context.link())
    }
}

/// For a drop, or a file input's change.
pub fn receive(link: &html::Scope<ClassView>, event: &Event, is_exercise: bool) {
    let uploads = uploads::of(event);
    link.send_future(async move { Step::Received(uploads.await, is_exercise) });
}

fn complaint(Diagnostic { message, location, .. }: &Diagnostic) -> String {
    match location {
        Some(at) => format!("`{}`, line {}: {message}", at.file, at.line),
        None => message.clone(),
    }
}

impl ClassView {
    fn take(&mut self, context: &Context<Self>, uploads: Vec<Upload>, is_exercise: bool) {
        self.complaints.clear();
        let is_alone = uploads.len() == 1;
        for upload in uploads {
            // A file that a student named so lies in a folder, or comes once there is an exercise.
            let looks_so = upload.path == "exercise.toml" || is_alone && upload.path.ends_with(".toml");
            if is_exercise || looks_so && self.exercise.is_none() {
                self.open(context, upload);
            } else {
                self.add(upload);
            }
        }
    }

    fn open(&mut self, context: &Context<Self>, Upload { path, content, .. }: Upload) {
        if content.size() > MAX_BYTES as f64 {
            return self.complaints.push(format!("`{path}` is too large to be an exercise."));
        }
        context.link().send_future(async move {
            let text = gloo::file::futures::read_as_text(&content.into()).await.unwrap_or_default();
            Step::ReadExercise(SourceFile { name: path, text })
        });
    }

    fn paste(&mut self, context: &Context<Self>, text: &str) {
        self.complaints = vec!["That holds no hand-in link.".into()];
        for word in text.split_whitespace() {
            if HAND_IN_LINK.find(word).is_some() {
                self.links_pasted += 1;
                self.add(Upload::of_text(format!("link {}", self.links_pasted), word));
            } else if self.exercise.is_none() && EXERCISE_LINK.find(word).is_some() {
                self.open(context, Upload::of_text("the link".into(), word));
            } else {
                continue;
            }
            self.complaints.clear();
        }
    }

    fn add(&mut self, upload: Upload) {
        (self.table, self.open_row, self.is_cancelled) = (None, None, false);
        self.uploads.push_back(upload);
    }

    fn record(&mut self, grade: Grade) {
        if let (Some(exercise), Some(submission)) = (&self.exercise, self.submissions.get(self.rows.len())) {
            self.rows.push(Row::new(exercise, submission, grade));
        }
    }

    /// Starts a job, or does what needs none. Tells whether there was anything to do.
    fn advance(&mut self, context: &Context<Self>) -> bool {
        if let Some(upload) = self.uploads.front() {
            let limit = size_limit(&upload.path);
            if upload.content.size() > limit as f64 {
                self.submissions.push(Submission::too_large(&upload.path, limit));
                self.uploads.pop_front();
            } else {
                self.job = Some(collect(upload, context.link().callback(Step::Collected)));
            }
            return true;
        }
        let Some(exercise) = &self.exercise else { return false };
        match self.submissions.get(self.rows.len()).map(|it| &it.hand_in) {
            Some(Ok(hand_in)) => {
                self.job = Some(grade(exercise, hand_in, context.link().callback(Step::Graded)))
            }
            Some(Err(problem)) => self.record(Grade::nothing(exercise, problem, None)),
            None if self.table.is_some() || self.rows.is_empty() => return false,
            None => self.table = Some(Table::new(exercise, &self.rows).into()),
        }
        true
    }
}
