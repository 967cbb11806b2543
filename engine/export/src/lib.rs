//! Writes a model in the language of another tool.

mod names;
mod program;
mod promela;
mod smv;

pub use program::Program;
pub use promela::to_promela;
pub use smv::{program_to_smv, to_smv};

use tertium_model::{Model, Type};
use tertium_source::{Diagnostic, Span};

fn check_two_valued(model: &Model, language: &str) -> Result<(), Diagnostic> {
    let algebra = model.algebra();
    if algebra.is_two_valued() {
        return Ok(());
    }
    let message = format!("{language} has two truth values, but `{}` has {}", algebra.name(), algebra.size());
    Err(Diagnostic::error(Span::default(), message).hint("only a two-valued model can be exported"))
}

/// The integers of NuSMV and of SPIN have 32 bits.
fn is_too_wide(ty: Type) -> bool {
    matches!(ty, Type::Integer { low, high } if low.abs().max(high.abs()) > i32::MAX.into())
}
