//! Requests and reports as plain data. The page knows the checker only through them.

mod audit;
mod event;
pub mod explore;
mod insight;
mod language;
mod proof;
mod report;
mod request;
mod tasks;
mod trace;

pub use audit::{Agreement, Audit, Finding, Method, Subject};
pub use event::{Event, Progress};
pub use insight::{
    Blame, Doubt, Excerpt, Filling, Influence, Question, Refusal, Reply, Rule, Solution, Vacuity,
};
pub use language::Language;
pub use proof::{Bound, Claim, Place, Premise, Proof, Reason, Statement, TimelineRow, Topic};
pub use report::{
    Diagnostic, FORMAT, Fix, Lattice, Limit, Location, Property, PropertyKind, Related, Report, Severity,
    Verdict,
};
pub use request::{AlgebraChoice, BUILT_IN_ALGEBRAS, Effort, Formula, Logic, Request, SourceFile};
pub use tasks::{Arc, Automaton, Part, Phase, Rendezvous, Station, TERMINATED};
pub use trace::{Remark, Scalar, State, Step, Trace, TraceRole};
