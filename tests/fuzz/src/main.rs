#![no_main]

use std::sync::LazyLock;
use tertium_fuzz::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    Target::named(&name).unwrap_or_else(|| panic!("FUZZ_TARGET names no target: `{name}`"))
});

libfuzzer_sys::fuzz_target!(
    init: tertium_fuzz::sow(*TARGET).expect("the folder is writable"),
    |bytes: &[u8]| TARGET.run(&String::from_utf8_lossy(bytes))
);
