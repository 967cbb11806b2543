//! Running a model: from its constraints to the steps that leave a state.

pub mod frame;
pub mod solve;
pub mod space;
mod store;
pub mod system;
