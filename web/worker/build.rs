const MEGABYTE: u32 = 1 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // A backstop for memory that the engine's own limit does not count: the worker dies, not the tab.
        println!("cargo::rustc-link-arg=--max-memory={}", 900 * MEGABYTE);
        // As much as a native main thread has. The browser's own call stack is another matter.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 * MEGABYTE);
    }
    println!("cargo::rerun-if-changed=build.rs");
}
