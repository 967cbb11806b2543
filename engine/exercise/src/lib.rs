//! Exercises, hand-ins and grades as plain data.
//!
//! The work is done by `tertium::coursework`, behind that crate's feature `coursework`:
//!
//! ```text
//! read_exercise(&SourceFile) -> Result<Exercise, Vec<Diagnostic>>     exercise.toml, with located errors
//! read_submission(&SourceFile) -> Result<HandIn, String>              a hand-in, a link, typed answers or a model
//! collect(name, modified, bytes) -> Vec<Submission>                   the same, or a zip of them
//! grade(&Exercise, &HandIn, memory_limit_mb: Option<u32>, Rc<dyn Host>) -> Grade
//! ```
//!
//! [`Exercise::for_students`] removes the secrets. `grade` takes either form, and with the students' one
//! gives the outcome [`Outcome::Provisional`] where a secret would decide. [`Row::new`] and [`Table::new`]
//! turn grades into the results of a class.

pub mod archive;
mod exercise;
mod feedback;
mod grade;
mod hand_in;
mod platform;
mod stored;
mod submission;
mod table;

pub use exercise::{Check, Exercise, Goal, Kind, LOCK_BEGIN, LOCK_END, Task, locked_lines};
pub use grade::{Evidence, Finding, Grade, Outcome, TaskGrade};
pub use hand_in::{Answer, HandIn, LONGEST_PATH, Path};
pub use platform::is_junk;
pub use stored::{EXERCISE_LINK, HAND_IN_LINK, MAX_BYTES, Stored};
pub use submission::{Submission, is_zip, size_limit};
pub use table::{NOT_FINAL, Row, Table};
pub use tertium_link::LinkError;
