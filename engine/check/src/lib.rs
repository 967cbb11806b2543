//! The symbolic checker.
