//! Holds the whole process to its limits, also in the phases in which the engine cannot stop by itself.

use std::time::{Duration, Instant};
use tertium::Limit;

const INTERVAL: Duration = Duration::from_millis(5);
/// The engine stops by itself if it can, and then has more to report.
const GRACE: Duration = Duration::from_millis(500);
/// For the program's own code and stack.
const ALLOWANCE_MB: u64 = 16;

/// Calls `bite` from another thread, once a limit is passed. It is then up to `bite` to end the process.
pub fn start(time: Option<Duration>, memory_mb: u32, bite: impl FnOnce(Limit) + Send + 'static) {
    let (started, most_bytes) = (Instant::now(), (u64::from(memory_mb) + ALLOWANCE_MB) << 20);
    std::thread::spawn(move || {
        bite(loop {
            std::thread::sleep(INTERVAL);
            // Asking the system costs the checker nothing, unlike counting each allocation.
            if memory_stats::memory_stats().is_some_and(|used| used.physical_mem as u64 > most_bytes) {
                break Limit::Memory;
            }
            if time.is_some_and(|time| started.elapsed() > time.saturating_add(GRACE)) {
                break Limit::Time;
            }
        })
    });
}
