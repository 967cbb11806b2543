//! Binary decision diagrams.
