//! The forms in which a student's work arrives.

use super::{Answer, HAND_IN_LINK, HandIn, LinkError, MAX_BYTES, Path, Stored};
use serde::Deserialize;
use std::collections::BTreeMap;
use tertium_report::{Scalar, SourceFile, State};
use tertium_source::Sources;

/// Answers as a person types them, in TOML.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Typed {
    exercise: Option<String>,
    name: Option<String>,
    number: Option<Scalar>,
    model: Option<String>,
    #[serde(default)]
    answers: BTreeMap<String, TypedAnswer>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text, a list of states, or `{ states = […], loop = 0 }`")]
enum TypedAnswer {
    Text(Scalar),
    States(Vec<State>),
    Path(Path),
}

/// Reads a hand-in, a text with a hand-in link in it, typed answers or a plain model. An error is a sentence.
pub fn read_submission(file: &SourceFile) -> Result<HandIn, String> {
    if file.text.len() > MAX_BYTES {
        return Err(format!("The file is larger than {} MB.", MAX_BYTES >> 20));
    }
    let text = file.text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let extension = file.name.rsplit_once('.').map_or(String::new(), |(_, it)| it.to_lowercase());
    if text.trim().is_empty() {
        return Err("The file is empty.".into());
    }
    if text.trim_start().starts_with('{') {
        return HandIn::from_file(&text).map_err(|error| match error {
            LinkError::Newer => "The hand-in is from a newer Tertium than this one.".into(),
            LinkError::Damaged | LinkError::TooLarge => "The file is no hand-in, or it is damaged.".into(),
        });
    }
    if let Some(fragment) = HAND_IN_LINK.find(&text) {
        return HandIn::from_link(fragment).map_err(|error| error.message().into());
    }
    match toml::from_str::<Typed>(&text) {
        Ok(typed) => Ok(typed.into()),
        Err(error) if extension == "toml" => {
            let mut sources = Sources::default();
            let file = sources.add("", text);
            let line = sources.position(file, error.span().map_or(0, |span| span.start as u32)).line;
            Err(format!("Line {line} of the answers cannot be read: {}.", error.message().trim()))
        }
        Err(_) if tertium_lower::language_of(file).is_some() => {
            Ok(HandIn { model: Some(text), ..HandIn::default() })
        }
        Err(_) => Err("The file holds no hand-in, hand-in link, answers or model.".into()),
    }
}

impl From<Typed> for HandIn {
    fn from(Typed { exercise, name, number, model, answers }: Typed) -> HandIn {
        let answer = |typed| match typed {
            TypedAnswer::Text(text) => Answer::Text(text.to_string()),
            TypedAnswer::States(states) => Answer::Path(Path { states, loop_start: None }),
            TypedAnswer::Path(path) => Answer::Path(path),
        };
        HandIn {
            exercise: exercise.unwrap_or_default(),
            name: name.unwrap_or_default(),
            number: number.map(|it| it.to_string()).unwrap_or_default(),
            time: None,
            model,
            answers: answers.into_iter().map(|(task, typed)| (task, answer(typed))).collect(),
        }
    }
}
