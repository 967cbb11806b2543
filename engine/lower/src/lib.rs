//! From source text to a model.
