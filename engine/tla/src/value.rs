//! Values. Each has one form, so equal values are equal as data.

use crate::syntax::tokens::{is_name, quoted};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// The order is the one in which `CHOOSE` tries values, and follows TLC's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Model(Word),
    Bool(bool),
    Int(i64),
    Text(Word),
    /// Its elements ascend.
    Set(Rc<Items>),
    /// The keys ascend. They are left out exactly if they are `1..n`, as those of a sequence are.
    Function(Option<Rc<Items>>, Rc<Items>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(u32);

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Items {
    /// Shorter lists come first.
    length: usize,
    list: Vec<Value>,
    size: usize,
    depth: usize,
}

impl Items {
    pub fn new(list: Vec<Value>) -> Rc<Items> {
        let size = list.iter().fold(1, |sum: usize, item| sum.saturating_add(item.size()));
        let depth = list.iter().map(Value::depth).max().unwrap_or(0) + 1;
        Rc::new(Items { length: list.len(), list, size, depth })
    }

    /// Each element once.
    pub fn ascending(mut elements: Vec<Value>) -> Rc<Items> {
        if !elements.is_sorted() {
            tiny_sort::stable::sort(&mut elements);
        }
        elements.dedup();
        Items::new(elements)
    }

    /// Of a list that ascends.
    pub fn position(&self, value: &Value) -> Option<usize> {
        self.list.binary_search(value).ok()
    }
}

impl std::ops::Deref for Items {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.list
    }
}

/// The keys of a function, which are left out if they are `1..n`.
pub type Keys = Option<Rc<Items>>;

pub fn keys(set: Rc<Items>) -> Keys {
    Some(set).filter(|set| set.iter().zip(1..).any(|(key, number)| *key != Value::Int(number)))
}

pub fn key_position(keys: &Keys, length: usize, key: &Value) -> Option<usize> {
    match (keys, key) {
        (Some(keys), _) => keys.position(key),
        (None, &Value::Int(number)) => (1..=length as i64).contains(&number).then(|| number as usize - 1),
        (None, _) => None,
    }
}

pub fn key_at(keys: &Keys, position: usize) -> Value {
    keys.as_ref().map_or(Value::Int(position as i64 + 1), |keys| keys[position].clone())
}

pub fn domain(keys: &Keys, length: usize) -> Rc<Items> {
    keys.clone().unwrap_or_else(|| Items::new((1..=length as i64).map(Value::Int).collect()))
}

impl Value {
    pub fn set(elements: Vec<Value>) -> Value {
        Value::Set(Items::ascending(elements))
    }

    pub fn sequence(items: Vec<Value>) -> Value {
        Value::Function(None, Items::new(items))
    }

    /// Of two pairs with one key, the first counts.
    pub fn function(mut pairs: Vec<(Value, Value)>) -> Value {
        tiny_sort::stable::sort_by(&mut pairs, |a, b| a.0.cmp(&b.0));
        pairs.dedup_by(|a, b| a.0 == b.0);
        let (domain, values) = pairs.into_iter().unzip();
        Value::Function(keys(Items::new(domain)), Items::new(values))
    }

    pub fn at(&self, key: &Value) -> Option<&Value> {
        let Value::Function(keys, values) = self else { return None };
        Some(&values[key_position(keys, values.len(), key)?])
    }

    /// How many parts it has, counting itself.
    pub fn size(&self) -> usize {
        match self {
            Value::Set(items) | Value::Function(None, items) => items.size,
            Value::Function(Some(keys), values) => keys.size.saturating_add(values.size),
            _ => 1,
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Value::Set(items) | Value::Function(None, items) => items.depth,
            Value::Function(Some(keys), values) => keys.depth.max(values.depth),
            _ => 0,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Value::Model(_) => "a model value",
            Value::Bool(_) => "a boolean",
            Value::Int(_) => "a number",
            Value::Text(_) => "a string",
            Value::Set(_) => "a set",
            Value::Function(None, _) => "a sequence",
            Value::Function(Some(keys), _) if matches!(keys[0], Value::Text(_)) => "a record",
            Value::Function(..) => "a function",
        }
    }
}

/// The texts of strings and the names of model values, in the order in which they first appear.
#[derive(Clone, Default)]
pub struct Words(IndexSet<String, FxBuildHasher>);

/// The most characters of a value that a message shows.
const LONGEST_QUOTE: usize = 60;

impl Words {
    pub fn add(&mut self, text: &str) -> Word {
        self.find(text).unwrap_or_else(|| Word(self.0.insert_full(text.into()).0 as u32))
    }

    pub fn find(&self, text: &str) -> Option<Word> {
        self.0.get_index_of(text).map(|index| Word(index as u32))
    }

    pub fn text(&self, word: Word) -> &str {
        &self.0[word.0 as usize]
    }

    /// The name of the field, if a key is one.
    pub fn field(&self, key: &Value) -> Option<&str> {
        if let Value::Text(word) = key { Some(self.text(*word)).filter(|text| is_name(text)) } else { None }
    }

    /// As TLA+ writes it.
    pub fn spell(&self, value: &Value) -> String {
        let list = |items: &[Value]| items.iter().map(|item| self.spell(item)).collect::<Vec<_>>().join(", ");
        match value {
            Value::Model(word) => self.text(*word).into(),
            Value::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
            Value::Int(number) => number.to_string(),
            Value::Text(word) => quoted(self.text(*word)),
            Value::Set(elements) => format!("{{{}}}", list(elements)),
            Value::Function(None, items) => format!("<<{}>>", list(items)),
            Value::Function(Some(keys), values) => {
                let is_record = keys.iter().all(|key| self.field(key).is_some());
                let pair = |(key, value)| match self.field(key).filter(|_| is_record) {
                    Some(field) => format!("{field} |-> {}", self.spell(value)),
                    None => format!("{} :> {}", self.spell(key), self.spell(value)),
                };
                let pairs: Vec<String> = keys.iter().zip(values.iter()).map(pair).collect();
                if is_record {
                    format!("[{}]", pairs.join(", "))
                } else {
                    format!("({})", pairs.join(" @@ "))
                }
            }
        }
    }

    /// For a message.
    pub fn quote(&self, value: &Value) -> String {
        if value.size() > crate::limits::STORED_SIZE {
            return format!("{} of {} parts", value.kind(), value.size());
        }
        let text = self.spell(value);
        match text.char_indices().nth(LONGEST_QUOTE) {
            Some((cut, _)) => format!("`{}…`", &text[..cut]),
            None => format!("`{text}`"),
        }
    }
}
