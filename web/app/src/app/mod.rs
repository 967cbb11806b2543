//! The page's state, and what each action does to it.

mod authoring;
mod checking;
mod drafting;
mod files;
mod saving;
mod studying;
mod transfer;

use crate::action::{Action, Dialog, Dispatch, Notice};
use crate::algebra::Draft;
use crate::check::{Checker, Inspect, Results, Subject, View};
use crate::coursework::Feedback;
use crate::embed::{self, Frame};
use crate::testing::FailingRun;
use crate::work::{Change, FormulaKind, Library, Preferences, Workspace, examples};
use crate::{browser, view};
use authoring::Authoring;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use tertium_protocol::Shared;
use tertium_report::{Location, SourceFile};
use yew::platform::spawn_local;
use yew::{Component, Context, Html};

const TYPING_PAUSE_MS: u32 = 250;
const NOTICE_MS: u32 = 8_000;
const MACROS_TEMPLATE: &str = include_str!("../../templates/model.macros");
const QUERY_TEMPLATE: &str = include_str!("../../templates/blank.query");

pub struct App {
    pub dispatch: Dispatch,
    pub workspace: Rc<Workspace>,
    pub results: Results,
    pub feedback: Feedback,
    pub authoring: Authoring,
    pub library: Library,
    pub preferences: Preferences,
    /// The workspace before the last change, if that was to the typed formulas.
    pub undo: Option<Rc<Workspace>>,
    pub tour_step: usize,
    /// Counts the times that the tabs' texts were replaced from outside the editor.
    pub generation: u32,
    pub tab: usize,
    /// The place that the editor was last asked to show.
    pub revealed: Option<Shared<Location>>,
    pub dialog: Option<Dialog>,
    pub failing_run: Option<FailingRun>,
    pub notice: Option<Notice>,
    pub frame: Option<Frame>,
    draft: Option<Draft>,
    /// What needs the next drawing to be on the page.
    after_drawing: Option<Box<dyn FnOnce()>>,
    checker: Checker,
    /// Whether the workspace has changed since it was saved.
    is_dirty: bool,
    typing_pause: Option<Timeout>,
    saving_pause: Option<Timeout>,
    notice_timer: Option<Timeout>,
    closing_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> App {
        let dispatch = context.link().callback(|action| action);
        let mut library = Library::default();
        let mut app = App {
            workspace: library.restore().unwrap_or_else(|| Rc::new(examples::first())),
            results: Results::default(),
            feedback: Feedback::default(),
            authoring: Authoring::default(),
            library,
            preferences: Preferences::load().unwrap_or_default(),
            undo: None,
            tour_step: 0,
            frame: Frame::detect(),
            draft: None,
            after_drawing: None,
            generation: 0,
            tab: 0,
            revealed: None,
            dialog: None,
            failing_run: None,
            notice: None,
            checker: Checker::new(dispatch.reform(|()| Action::Inspect(Inspect::Updates))),
            is_dirty: false,
            typing_pause: None,
            saving_pause: None,
            notice_timer: None,
            closing_guard: None,
            _listeners: browser::listen(&dispatch),
            dispatch,
        };
        browser::restyle(app.preferences);
        app.results.view = app.first_view();
        // A frame keeps its link in its address, also once it is edited.
        let is_edited_frame = app.frame.is_some() && app.library.current().is_some();
        if is_edited_frame || !app.follow_link() {
            app.check();
        }
        app
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Change(change) => self.change(change),
            Action::Open(workspace) => self.open(workspace),
            Action::UndoFormulas => {
                if let Some(earlier) = self.undo.take() {
                    self.notify(None);
                    self.change(Change::RestoreFormulas(earlier));
                }
            }
            Action::Manage(manage) => self.manage(manage),
            Action::Prefer(preferences) => return self.prefer(preferences),
            Action::Algebra(edit) => self.edit_algebra(edit),
            Action::Coursework(coursework) => self.coursework(coursework),
            Action::FocusInResults(selector) => self.show_properties(move || browser::focus(selector)),
            Action::Tour(step) => self.tour(step),
            Action::ReadFiles(files, purpose) => self.read_files(files, purpose),
            Action::FilesRead(files, purpose) => self.receive_files(files, purpose),
            Action::Share => self.share(),
            Action::OpenFullPage => self.open_full_page(),
            Action::Inspect(inspect) => return self.inspect(inspect),
            Action::ShowTab(tab) => self.tab = tab,
            Action::ShowMacros => self.show_macros(),
            Action::ShowCompanion => self.show_companion(),
            Action::DownloadTab => {
                self.workspace.tabs().nth(self.tab).into_iter().for_each(browser::download)
            }
            Action::Reveal(location) => self.reveal(location),
            Action::ShowDialog(dialog) => {
                self.save();
                // A formula that was typed and not checked is about to be handed in, perhaps.
                self.grade();
                self.dialog = dialog;
                self.notice.take_if(|_| dialog.is_some());
            }
            Action::Notify(notice) => self.notify(notice),
            Action::FragmentChanged => drop(self.follow_link()),
            Action::Save => self.save(),
            Action::StorageChanged => self.hear_other_tab(),
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        view::page(self)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.after_drawing.take().into_iter().for_each(|effect| effect());
        embed::report(self);
    }
}

impl App {
    fn change(&mut self, change: Change) {
        let is_typing = change.is_typing();
        self.prepare_undo(&change);
        if let Change::AddFormulas(FormulaKind::Property, _) = change {
            self.results.chosen = Some(Subject::Property(self.results.rows.len()));
        }
        let mut changed = Workspace::clone(&self.workspace);
        changed.apply(change);
        if !is_typing && !changed.tabs().eq(self.workspace.tabs()) {
            if self.workspace.tabs().any(|old| changed.tabs().all(|new| new != old)) {
                self.put_work_aside();
            }
            self.reload_editor();
        }
        self.workspace = Rc::new(changed);
        self.touch();
        if is_typing {
            self.expire();
            self.typing_pause = Some(self.after(TYPING_PAUSE_MS, Action::Inspect(Inspect::Check)));
        } else {
            self.check();
        }
    }

    /// Notes that the user has changed the workspace.
    fn touch(&mut self) {
        self.is_dirty |= self.authoring.source.is_none();
        // A link left in the address bar would now be out of date.
        browser::set_fragment(None).ok();
    }

    fn prepare_undo(&mut self, change: &Change) {
        // Typing, and attempts to mend a mistake, belong to the change that they continue.
        let is_accepted = self.results.is_current && self.results.error_count() == 0;
        let continues = self.undo.is_some() && change.is_typing() && !is_accepted;
        if !change.is_about_formulas() {
            self.undo = None;
        } else if !continues {
            self.undo = Some(self.workspace.clone());
        }
        self.notice.take_if(|notice| matches!(notice, Notice::Offer(_, "Undo", _)));
        if let Change::RemoveFormula(kind, index) = *change {
            let text = format!("Removed `{}`.", self.workspace.formulas(kind)[index]);
            self.notify(Some(Notice::Offer(text, "Undo", self.dispatch.reform(|()| Action::UndoFormulas))));
        }
    }

    fn show_macros(&mut self) {
        if self.workspace.macros.is_none() {
            let name = self.workspace.name_with("macros");
            self.change(Change::Macros(SourceFile { name, text: MACROS_TEMPLATE.into() }));
        }
        self.tab = self.workspace.tabs().count() - 1;
    }

    fn show_companion(&mut self) {
        if let Some(name) = self.workspace.missing_companion() {
            let text = if self.workspace.is_ada() { QUERY_TEMPLATE } else { "" }.into();
            self.change(Change::AddFiles(vec![SourceFile { name, text }]));
        }
        if let Some(file) = self.workspace.files.iter().find(|file| file.is_companion()) {
            let line = file.text.split('\n').count() as u32;
            let end = Location { file: file.name.clone(), line, column: 1, end_line: line, end_column: 1 };
            // The editor loads the new file first.
            self.after(0, Action::Reveal(end)).forget();
        }
    }

    fn tour(&mut self, step: usize) {
        if step == 0 {
            self.prefer(self.preferences.with_guided(false));
            self.open(examples::first());
        }
        // The tour speaks of the failing property, which is explained unless another is chosen.
        (self.tour_step, self.results.chosen, self.results.step) = (step, None, None);
        self.results.aspect = Default::default();
        self.show_properties(move || view::tour::point_at(step));
    }

    fn show_properties(&mut self, then: impl FnOnce() + 'static) {
        self.inspect(Inspect::Show(View::Properties));
        self.after_drawing = Some(Box::new(then));
    }

    fn reload_editor(&mut self) {
        self.generation += 1;
        self.tab = 0;
    }

    fn reveal(&mut self, location: Location) {
        if let Some(tab) = self.workspace.tabs().position(|file| file.name == location.file) {
            self.tab = tab;
            self.revealed = Some(location.into());
        }
    }

    /// Failures stay until they are dismissed.
    fn notify(&mut self, notice: Option<Notice>) {
        let fades = matches!(notice, Some(Notice::Done(_) | Notice::Remark(_) | Notice::Offer(..)));
        self.notice_timer = fades.then(|| self.after(NOTICE_MS, Action::Notify(None)));
        self.notice = notice;
    }

    fn report(&mut self, outcome: Result<(), String>) {
        if let Err(message) = outcome {
            self.notify(Some(Notice::Failed(message)));
        }
    }

    fn after(&self, milliseconds: u32, action: Action) -> Timeout {
        let dispatch = self.dispatch.clone();
        Timeout::new(milliseconds, move || dispatch.emit(action))
    }

    fn dispatch_later(&self, action: impl Future<Output = Action> + 'static) {
        let dispatch = self.dispatch.clone();
        spawn_local(async move { dispatch.emit(action.await) });
    }
}
