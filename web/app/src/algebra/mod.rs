//! The algebra editor. The laws and the reading of GXL are the engine's.

mod draft;
mod form;
mod gxl;
mod order;
mod preview;

pub use draft::{Draft, product};
pub use form::AlgebraEditor;
pub use gxl::write as write_gxl;

use tertium_algebra::{Algebra, Description};
use tertium_report::Lattice;

/// What can happen in the editor. A string names a built-in algebra, or the workspace's if it is empty.
pub enum Edit {
    Type(Draft),
    StartFrom(String),
    MultiplyBy(String),
    Export,
    Use,
}

pub fn built_in(name: &str) -> Option<Description> {
    let algebra = Algebra::built_in(name)?;
    Some(Description {
        name: name.into(),
        values: algebra.elements().map(|value| algebra.name_of(value).into()).collect(),
        below: algebra.covers().into_iter().map(|(lower, upper)| (lower.index(), upper.index())).collect(),
        negation: algebra.elements().map(|value| (value.index(), algebra.not(value).index())).collect(),
    })
}

pub fn of_lattice(name: &str, Lattice { values, covers, negation }: &Lattice) -> Description {
    let negation = negation.iter().copied().enumerate().collect();
    Description { name: name.into(), values: values.clone(), below: covers.clone(), negation }
}
