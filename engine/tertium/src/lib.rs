//! A multi-valued symbolic model checker.
