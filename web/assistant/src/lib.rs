//! Answers the editor's questions. It is part of the checker's wasm module, and runs in a worker of its own.
//!
//! Offsets here are in UTF-16 code units, as JavaScript counts them. `web/glue/editor/assistant.ts` has the
//! same shapes.

use serde::{Deserialize, Serialize};
use tertium_assist::{Completion, Desk, Style};
use tertium_report::SourceFile;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct Question {
    topic: Topic,
    files: Vec<SourceFile>,
    shown: usize,
    algebra: Option<String>,
    from: usize,
    /// Only highlights are asked for a range.
    #[serde(default)]
    to: usize,
    #[serde(default)]
    explicit: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Topic {
    Highlights,
    Completions,
    Hover,
    Definition,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Highlights { tokens: Vec<(usize, usize, Style)>, line_comment: Option<&'static str> },
    Completions { from: usize, options: Vec<Completion>, is_cut_short: bool },
    Hover { from: usize, to: usize, code: String, lines: Vec<String> },
    Definition { file: usize, from: usize, to: usize },
}

#[wasm_bindgen]
pub fn assist(question: JsValue) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(&answer(&serde_wasm_bindgen::from_value(question)?))?)
}

fn answer(question: &Question) -> Option<Answer> {
    let Question { files, shown, .. } = question;
    let desk = Desk { files, shown: *shown, algebra: question.algebra.as_deref() };
    let text = &files.get(*shown)?.text;
    let (from, mut units) = (byte_offset(text, question.from), unit_counter(text));
    Some(match question.topic {
        Topic::Highlights => {
            let tokens = desk.highlights(from..byte_offset(text, question.to)).into_iter();
            let tokens = tokens.map(|(range, style)| (units(range.start), units(range.end), style)).collect();
            Answer::Highlights { tokens, line_comment: desk.line_comment() }
        }
        Topic::Completions => {
            let found = desk.completions(from, question.explicit)?;
            Answer::Completions {
                from: units(found.start),
                options: found.options,
                is_cut_short: found.is_cut_short,
            }
        }
        Topic::Hover => {
            let hover = desk.hover(from)?;
            Answer::Hover {
                from: units(hover.range.start),
                to: units(hover.range.end),
                code: hover.code,
                lines: hover.lines,
            }
        }
        Topic::Definition => {
            let place = desk.definition(from)?;
            let mut units = unit_counter(&files[place.file].text);
            Answer::Definition {
                file: place.file,
                from: units(place.range.start),
                to: units(place.range.end),
            }
        }
    })
}

fn byte_offset(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let is_reached = |character: char| {
        passed += character.len_utf16();
        passed > units
    };
    text.find(is_reached).unwrap_or(text.len())
}

/// Converts byte offsets that ascend.
fn unit_counter(text: &str) -> impl FnMut(usize) -> usize {
    let (mut bytes, mut units) = (0, 0);
    move |offset| {
        units += text[bytes..offset].encode_utf16().count();
        bytes = offset;
        units
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_convert_both_ways_past_wide_characters() {
        let text = "é😀x";
        let mut units = unit_counter(text);
        for (in_bytes, in_units) in [(0, 0), (2, 1), (6, 3), (7, 4)] {
            assert_eq!((byte_offset(text, in_units), units(in_bytes)), (in_bytes, in_units));
        }
    }
}
