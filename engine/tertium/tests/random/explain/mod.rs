//! Holds each kind of explanation to its definition.

pub mod blame;
pub mod copies;
mod corrupted;
pub mod coverage;
pub mod doubts;
pub mod placeholders;
pub mod proofs;
pub mod queries;
pub mod reduced;
pub mod vacuity;
mod variants;
