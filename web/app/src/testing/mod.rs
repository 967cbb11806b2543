//! The page's part in testing programs: it exports suites and shows failing runs, and never runs a program.

mod run;
mod suite;

pub use run::FailingRun;
pub use suite::SuiteExport;
