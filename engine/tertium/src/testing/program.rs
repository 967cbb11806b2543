//! The program under test, as the tester sees it.

use serde::Serialize;
use serde_json::Value as Json;
use tertium_report::State;

/// The reply of a program that does not do what it is asked to.
pub const REFUSED: &str = "refused";

/// A reply is an object with the variables that the program can show, the same ones each time.
pub trait Program {
    /// Goes to an initial state. If the model has several, `suggested` is one that it may adopt.
    fn reset(&mut self, suggested: &Json) -> Result<Json, Fault>;

    /// Replies with the state after the action, or with the string [`REFUSED`] if it did nothing.
    fn apply(&mut self, action: &Action) -> Result<Json, Fault>;

    /// Drops whatever a reset might leave behind. A process is started anew.
    fn restart(&mut self) {}

    /// Asked before the first wrong reply is held against it, since one reply too many shifts all the others.
    fn confirm_silence(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// The last lines that it has logged.
    fn log(&mut self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Action {
    /// That of a rule, a family or a process, or `step` if the model names none.
    #[serde(rename = "action")]
    pub name: String,
    /// Which member of a family it is.
    pub args: Vec<Json>,
    pub inputs: State,
}

/// Why a program gave no reply that can be judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    /// One sentence.
    pub message: String,
    pub hints: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Crash,
    Hang,
    /// It broke the rules of the dialogue.
    Protocol,
    /// The time for the whole test ran out, through no fault of its own.
    OutOfTime,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Fault {
        Fault { kind, message: message.into(), hints: Vec::new() }
    }

    pub fn protocol(message: impl Into<String>) -> Fault {
        Fault::new(FaultKind::Protocol, message)
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Fault {
        self.hints.push(hint.into());
        self
    }
}

/// The start of something that a program wrote, in marks for code.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
