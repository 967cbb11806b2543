//! A random request, with all that the second checker knows about it.

use crate::compare::{Shrinking, Tally, audit};
use std::rc::Rc;
use tertium::Session;
use tertium_audit::{Audit, Exceeded, Rejection};
use tertium_model::{Claim, Formula, Model};
use tertium_report::{Location, Request, Trace};
use tertium_source::{Sources, Span};

/// Each explanation is checked with the checker's own thresholds, and with two sets of shrunk ones.
pub const SHRINKS: [u32; 3] = [0, 13, 27];

/// Ends a comparison early.
pub enum Stop {
    Differs(String),
    TooLarge,
}

impl Stop {
    pub fn within(self, context: &str) -> Stop {
        match self {
            Stop::Differs(difference) => Stop::Differs(format!("{difference}\n{context}")),
            Stop::TooLarge => Stop::TooLarge,
        }
    }
}

impl From<String> for Stop {
    fn from(difference: String) -> Stop {
        Stop::Differs(difference)
    }
}

impl From<Exceeded> for Stop {
    fn from(_: Exceeded) -> Stop {
        Stop::TooLarge
    }
}

pub type Outcome<T = ()> = Result<T, Stop>;

pub fn require(condition: bool, difference: impl FnOnce() -> String) -> Outcome {
    if condition { Ok(()) } else { Err(Stop::Differs(difference())) }
}

pub fn finished_session(request: Request, shrink: u32) -> Session {
    let mut session = Session::open(request, Rc::new(Shrinking(1 << shrink)));
    while session.advance() {}
    session
}

pub struct Case {
    pub request: Request,
    pub model: Model,
    pub sources: Sources,
    pub audit: Audit,
}

impl Case {
    pub fn new(request: &Request) -> Outcome<Case> {
        let lowered = tertium_lower::lower(request, &|_, _| None);
        let model = lowered.model.ok_or_else(|| format!("not read: {:?}", lowered.diagnostics))?;
        Ok(Case { request: request.clone(), audit: audit(&model)?, model, sources: lowered.sources })
    }

    /// Runs a comparison, unless the model is to be refused.
    pub fn compare(
        request: &Request,
        tally: &mut Tally,
        comparison: fn(&Case, &mut Tally) -> Outcome,
    ) -> Result<(), String> {
        let outcome = Case::new(request).and_then(|case| match case.audit.faults() {
            [] => comparison(&case, tally).map(|()| tally.count("models", true)),
            _ => Ok(()),
        });
        tally.count("too large", matches!(outcome, Err(Stop::TooLarge)));
        if let Err(Stop::Differs(difference)) = outcome { Err(difference) } else { Ok(()) }
    }

    pub fn session(&self, shrink: u32) -> Session {
        finished_session(self.request.clone(), shrink)
    }

    /// The properties that have a truth value, with their indices.
    pub fn formulas(&self) -> impl Iterator<Item = (usize, &Formula)> {
        self.model.properties.iter().enumerate().filter_map(|(index, property)| match &property.claim {
            Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => Some((index, formula)),
            Claim::Compute { .. } | Claim::Psl => None,
        })
    }

    /// Says of a difference which property and which thresholds it came from.
    pub fn about<T>(&self, property: usize, shrink: u32, outcome: Outcome<T>) -> Outcome<T> {
        let text = self.model.properties[property].text.as_str();
        outcome.map_err(|stop| stop.within(&format!("for {text}, with shrink: {shrink}")))
    }

    /// The states of a trace that is a path of the model, unless it owns up to leaving variables out.
    pub fn follow(&self, trace: &Trace) -> Outcome<Option<Vec<usize>>> {
        match self.audit.follow(trace) {
            Ok(states) => Ok(Some(states)),
            Err(Rejection::LeftOut) if trace.caption.contains("are left out") => Ok(None),
            Err(rejection) => Err(format!("{rejection:?} in {trace:?}").into()),
        }
    }

    pub fn location(&self, span: Span) -> Location {
        let [start, end] = [span.start, span.end].map(|offset| self.sources.position(span.file, offset));
        let file = self.sources.name(span.file).into();
        Location { file, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}

/// The reply to a question, which must be of the variant named.
macro_rules! ask {
    ($session:expr, $property:expr, $name:ident $($fields:tt)?) => {
        match $session.ask($property, &tertium_report::Question::$name $($fields)?) {
            Ok(tertium_report::Reply::$name(reply)) => Ok(reply),
            other => Err($crate::case::Stop::Differs(format!("the reply is {other:?}"))),
        }
    };
}
pub(crate) use ask;
