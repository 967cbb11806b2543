//! Exercises in the page: the student's sheet with its feedback, and the author's view.

mod answers;
pub mod author;
mod brief;
mod feedback;
mod findings;
pub mod handing;
mod paths;
pub mod sheet;
mod standing;

pub use feedback::{Feedback, Mark};

use crate::action::Action;
use crate::app::App;
use crate::work::Attempt;
use tertium_exercise::Exercise;
use tertium_report::Diagnostic;
use yew::prelude::*;

/// What can happen to an exercise.
pub enum Coursework {
    Attempt(Attempt),
    /// Grades the open task afresh.
    Grade,
    Graded(Box<Mark>),
    /// Opens the exercise with this place in the course.
    Practise(usize),
    LessonRead(Result<Exercise, Vec<Diagnostic>>),
    /// The worker has read the author's file, which then had this text.
    SourceRead(String, Result<Exercise, Vec<Diagnostic>>),
    Preview(bool),
    Copy(String),
}

impl From<Attempt> for Coursework {
    fn from(attempt: Attempt) -> Coursework {
        Coursework::Attempt(attempt)
    }
}

fn on<T: 'static, C: Into<Coursework>>(app: &App, act: impl Fn(T) -> C + 'static) -> Callback<T> {
    app.dispatch.reform(move |input| Action::Coursework(act(input).into()))
}

/// `web/glue/markdown-text.ts` defines the element.
fn markdown(text: &str) -> Html {
    html! { <markdown-text text={text.to_owned()} /> }
}
