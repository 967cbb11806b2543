//! Values from a TOML tree, with their places. serde would do this too, at a large cost to the page's size.

use super::Path;
use std::ops::Range;
use tertium_report::{Scalar, State};
use tertium_source::join_words;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type Value<'t> = Spanned<DeValue<'t>>;
pub type Text = Spanned<String>;

pub struct Fault {
    pub at: Range<usize>,
    pub message: String,
}

pub type Read<T> = Result<T, Fault>;

pub fn parse(text: &str) -> Read<Value<'_>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
        Err(error) => Err(Fault { at: error.span().unwrap_or(0..0), message: error.message().trim().into() }),
    }
}

pub fn expected(what: &str, found: &Value) -> Fault {
    Fault { at: found.span(), message: format!("expected {what}") }
}

pub fn one_of(words: &[&str]) -> String {
    join_words(words.iter().map(|word| format!("`{word}`")), "or")
}

/// A table whose keys are all known.
pub struct Fields<'v, 't>(&'v Value<'t>);

impl<'v, 't> Fields<'v, 't> {
    pub fn of(value: &'v Value<'t>, keys: &[&str]) -> Read<Self> {
        match table(value)?.keys().find(|key| !keys.contains(&&**key.get_ref())) {
            Some(key) => {
                let message = format!("`{}` is no key here; expected {}", key.get_ref(), one_of(keys));
                Err(Fault { at: key.span(), message })
            }
            None => Ok(Fields(value)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'v Value<'t>> {
        self.0.get_ref().get(key)
    }

    pub fn required(&self, key: &str) -> Read<&'v Value<'t>> {
        self.get(key).ok_or_else(|| Fault { at: self.0.span(), message: format!("`{key}` is missing") })
    }

    pub fn optional<T>(&self, key: &str, read: fn(&Value) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Empty if the key is missing.
    pub fn list<T>(&self, key: &str, read: fn(&Value) -> Read<T>) -> Read<Vec<T>> {
        self.get(key).map_or(Ok(Vec::new()), |value| list(value, read))
    }
}

pub fn table<'v, 't>(value: &'v Value<'t>) -> Read<&'v DeTable<'t>> {
    value.get_ref().as_table().ok_or_else(|| expected("a table, such as `{ key = value }`", value))
}

pub fn list<T>(value: &Value, read: fn(&Value) -> Read<T>) -> Read<Vec<T>> {
    let mut items = Vec::new();
    for item in value.get_ref().as_array().ok_or_else(|| expected("a list in `[ ]`", value))?.iter() {
        items.push(read(item)?);
    }
    Ok(items)
}

pub fn string(value: &Value) -> Read<String> {
    value.get_ref().as_str().map(String::from).ok_or_else(|| expected("a text in quotes", value))
}

pub fn text(value: &Value) -> Read<Text> {
    Ok(Spanned::new(value.span(), string(value)?))
}

pub fn flag(value: &Value) -> Read<bool> {
    value.get_ref().as_bool().ok_or_else(|| expected("`true` or `false`", value))
}

pub fn count(value: &Value) -> Read<u16> {
    let count = integer(value).and_then(|number| number.try_into().ok());
    count.ok_or_else(|| expected("a whole number from 0 to 65535", value))
}

fn integer(value: &Value) -> Option<i64> {
    value.get_ref().as_integer().and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok())
}

pub fn scalar(value: &Value) -> Read<Scalar> {
    match value.get_ref() {
        DeValue::Boolean(truth) => Ok(Scalar::Bool(*truth)),
        _ => integer(value).map_or_else(|| string(value).map(Scalar::Text), |it| Ok(Scalar::Number(it))),
    }
}

/// A scalar as it is spelled.
pub fn word(value: &Value) -> Read<Text> {
    Ok(Spanned::new(value.span(), scalar(value)?.to_string()))
}

/// TOML reads `cell.on = true` as a table within a table, but SMV means one name by it.
fn state(value: &Value) -> Read<State> {
    let mut flat = State::new();
    for (key, value) in table(value)? {
        let key = key.get_ref();
        if value.get_ref().is_table() {
            for (member, value) in state(value)? {
                flat.insert(format!("{key}.{member}"), value);
            }
        } else {
            flat.insert(key.to_string(), scalar(value)?);
        }
    }
    Ok(flat)
}

/// A list of states, or a table with `states` and `loop`.
pub fn path(value: &Value) -> Read<Path> {
    if value.get_ref().is_array() {
        return Ok(Path { states: list(value, state)?, loop_start: None });
    }
    let fields = Fields::of(value, &["states", "loop"])?;
    let states = list(fields.required("states")?, state)?;
    Ok(Path { states, loop_start: fields.optional("loop", count)?.map(usize::from) })
}
