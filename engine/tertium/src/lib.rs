//! A multi-valued symbolic model checker.
//!
//! ```
//! use std::rc::Rc;
//! use tertium::{Request, SourceFile, Verdict};
//!
//! let text = "MODULE main  VAR on : boolean;  ASSIGN next(on) := !on;  SPEC AG AF on";
//! let file = SourceFile { name: "lamp.smv".into(), text: text.into() };
//! let report = tertium::check(&Request { files: vec![file], ..Request::default() }, Rc::new(()));
//! assert_eq!(report.properties[0].verdict, Verdict::Holds);
//! ```

#[cfg(feature = "coursework")]
pub mod coursework;
mod describe;
mod explorer;
mod export;
mod host;
mod loaded;
mod session;
pub mod suite;
#[cfg(feature = "testing")]
pub mod testing;

pub use explorer::Explorer;
pub use export::{export_promela, export_smv};
pub use host::Host;
pub use loaded::{DEFAULT_MEMORY_MB, cut_short};
pub use session::{Session, Stage, check};
pub use tertium_report::*;
