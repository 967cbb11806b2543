//! The explicit-state checker.
