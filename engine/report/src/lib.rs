//! Requests and reports as plain data. The page links this crate and no other part of the engine.

mod event;
mod report;
mod request;
mod trace;

pub use event::{Event, Progress};
pub use report::{
    Diagnostic, FORMAT, Lattice, Limit, Location, Property, PropertyKind, Related, Report, Severity, Verdict,
};
pub use request::{AlgebraChoice, BUILT_IN_ALGEBRAS, Formula, Language, Logic, Request, SourceFile};
pub use trace::{Remark, Scalar, State, Step, Trace, TraceRole};
