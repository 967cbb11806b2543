//! The forms in which a student's work arrives.

use super::fields::{self, Fields, Read, Value, string, word};
use super::{Answer, HandIn, MAX_BYTES, Stored, unfenced, with_plain_lines};
use tertium_report::{Language, SourceFile};

/// Reads a hand-in, a text with a hand-in link in it, typed answers or a plain model. An error is a sentence.
pub fn read_submission(file: &SourceFile) -> Result<HandIn, String> {
    if file.text.len() > MAX_BYTES {
        return Err(format!("The file is larger than {} MB.", MAX_BYTES >> 20));
    }
    // TOML refuses the no-break spaces of a text that was copied from a web page.
    let whole = with_plain_lines(&file.text).replace('\u{a0}', " ");
    let text = unfenced(&whole);
    if text.trim().is_empty() {
        return Err("The file is empty.".into());
    }
    if let Some(stored) = HandIn::find(text) {
        return Ok(stored?);
    }
    let is_toml = file.name.to_lowercase().ends_with(".toml") || text.lines().any(|it| it == "[answers]");
    let file = SourceFile { name: file.name.clone(), text: text.into() };
    match fields::parse(text).and_then(|tree| typed(&tree)) {
        Ok(hand_in) => Ok(hand_in),
        Err(_) if text.lines().any(|it| it == "[[task]]") => {
            Err("This is an exercise, not a hand-in.".into())
        }
        Err(fault) if is_toml => {
            let line = text.bytes().take(fault.at.start).filter(|&byte| byte == b'\n').count() + 1;
            Err(format!("Line {line} of the answers cannot be read: {}.", fault.message))
        }
        Err(_) if is_model(&file) => Ok(HandIn { model: Some(file.text), ..HandIn::default() }),
        Err(_) => Err("The file holds no hand-in, hand-in link, answers or model.".into()),
    }
}

/// A web page or a drawing is XML too.
fn is_model(file: &SourceFile) -> bool {
    tertium_lower::language_of(file).is_some_and(|it| it != Language::Xml || file.text.contains("<gxl"))
}

/// Answers as a person types them, in TOML.
fn typed(tree: &Value) -> Read<HandIn> {
    let fields = Fields::of(tree, &["exercise", "name", "number", "model", "answers"])?;
    let mut hand_in = HandIn {
        exercise: fields.optional("exercise", string)?.unwrap_or_default(),
        name: fields.optional("name", string)?.unwrap_or_default(),
        number: fields.optional("number", word)?.map(|it| it.into_inner()).unwrap_or_default(),
        model: fields.optional("model", string)?,
        ..HandIn::default()
    };
    for (task, value) in fields.get("answers").map(fields::table).transpose()?.into_iter().flatten() {
        let answer = match value.get_ref().is_array() || value.get_ref().is_table() {
            true => Answer::Path(fields::path(value)?),
            false => Answer::Text(word(value)?.into_inner()),
        };
        hand_in.answers.insert(task.get_ref().to_string(), answer);
    }
    Ok(hand_in)
}
