//! Two other tools as judges: GNAT of what an Ada program means, and SPIN of the exported Promela.
//!
//! `SEEDS=5000` runs that many of each kind of random input, and `SEEDS=17..18` runs a range.

#[allow(dead_code, reason = "only its GCLang models are needed")]
#[path = "../random/generate/mod.rs"]
mod generate;
mod gnat;
mod programs;
#[path = "../random/seeds.rs"]
mod seeds;
mod smv;
mod spin;
mod tools;
