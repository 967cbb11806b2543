//! The SVG diagrams. Each has a layout, which is plain arithmetic, and a component that draws it.

mod hasse;
mod hasse_layout;
mod trace_graph;
mod trace_layout;

pub use hasse::Hasse;
pub use trace_graph::TraceGraph;
pub use trace_layout::TracePage;

/// An upper bound on the width of a text in the diagrams' monospace font, which is 13 pixels high.
fn text_width(text: &str) -> i32 {
    let cells = |character: char| if character < '\u{2e80}' { 1 } else { 2 };
    text.chars().map(cells).sum::<i32>() * 79 / 10 + 1
}
