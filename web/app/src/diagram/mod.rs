//! The SVG diagrams. Each has a layout, which is plain data, and a component that draws it.

mod camera;
mod chips;
pub mod export;
mod hasse;
mod hasse_layout;
mod layout;
mod network;
mod task_lanes;
mod trace_graph;
mod trace_layout;

pub use hasse::Hasse;
pub use layout::{Arrow, Card, Sketch};
pub use network::Network;
pub use task_lanes::Cast;
pub use trace_graph::TraceGraph;
pub use trace_layout::{FEW_VARIABLES, NO_RETURN, TracePage, stay_words};

/// An upper bound on the width of a text in the diagrams' monospace font, which is 13 pixels high.
fn text_width(text: &str) -> i32 {
    let cells = |character: char| if character < '\u{2e80}' { 1 } else { 2 };
    text.chars().map(cells).sum::<i32>() * 79 / 10 + 1
}

pub fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(" ") + text_width(word) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn rectangle(class: &'static str, geometry: [i32; 4]) -> yew::Html {
    let [x, y, width, height] = geometry.map(|number| number.to_string());
    yew::html! { <rect {class} {x} {y} {width} {height} rx="6" /> }
}
