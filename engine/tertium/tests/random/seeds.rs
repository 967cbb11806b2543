use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The variable `SEEDS` holds a count or a range.
pub fn from_environment(default_count: u64) -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return 0..default_count };
    let (start, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("SEEDS is a count or a range, such as 17..18");
    number(start)..number(end)
}

/// A panic becomes a failure like any other, so that its seed is told.
pub fn catching(case: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(case)).unwrap_or_else(|_| Err("panicked".into()))
}
