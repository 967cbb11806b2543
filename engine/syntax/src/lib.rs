//! Grammars and syntax trees.
