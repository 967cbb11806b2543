//! How a state is cut into cells, each of which becomes one variable of the model.
//!
//! A function, record or tuple whose domain never changes is split by its keys. Anything else is one cell.

use crate::syntax::tree::Name;
use crate::value::{Keys, Value, Words, key_at};
use std::ops::Range;
use tertium_source::Span;

/// More parts of one function would be too many to read.
const MOST_KEYS: usize = 1024;

#[derive(Default)]
pub struct Layout {
    pub places: Vec<Place>,
    /// The place of each variable.
    pub roots: Vec<usize>,
    /// The place of each cell.
    pub cells: Vec<usize>,
}

/// A variable, or a part of one.
pub struct Place {
    /// As TLA+ writes it, such as `pc[2]` or `channel.value`.
    pub name: String,
    pub span: Span,
    pub cells: Range<usize>,
    pub keys: Keys,
    /// A cell has none.
    pub children: Vec<usize>,
}

impl Layout {
    /// Each variable is one cell.
    pub fn whole(variables: &[Name]) -> Layout {
        Layout::fitting(variables, &[], &[], &Words::default())
    }

    /// Splits what has one domain in all the states, unless it is named among those that stay `whole`.
    pub fn fitting(variables: &[Name], states: &[Vec<Value>], whole: &[String], words: &Words) -> Layout {
        let mut layout = Layout::default();
        for (index, Name { text, span }) in variables.iter().enumerate() {
            let values: Vec<&Value> = states.iter().map(|state| &state[index]).collect();
            let root = layout.add(text.clone(), *span, &values, whole, words);
            layout.roots.push(root);
        }
        layout
    }

    fn add(&mut self, name: String, span: Span, values: &[&Value], whole: &[String], words: &Words) -> usize {
        let (first_cell, mut children, mut keys) = (self.cells.len(), Vec::new(), None);
        if let Some(Value::Function(own, first)) = values.first()
            && first.len() <= MOST_KEYS
            && !whole.contains(&name)
            && values.iter().all(|value| matches!(value, Value::Function(keys, items) if keys == own && items.len() == first.len()))
        {
            keys = own.clone();
            for key in (0..first.len()).map(|at| key_at(own, at)) {
                let path = words.field(&key).map_or_else(|| format!("{name}[{}]", words.spell(&key)), |field| format!("{name}.{field}"));
                let parts: Vec<&Value> = values.iter().filter_map(|value| value.at(&key)).collect();
                children.push(self.add(path, span, &parts, whole, words));
            }
        }
        if children.is_empty() {
            self.cells.push(self.places.len());
        }
        self.places.push(Place { name, span, cells: first_cell..self.cells.len(), keys, children });
        self.places.len() - 1
    }

    pub fn cell(&self, cell: usize) -> &Place {
        &self.places[self.cells[cell]]
    }

    /// Tells `put` the value of each cell of a place, or fails with the place that the value does not fit.
    pub fn scatter(
        &self,
        place: usize,
        value: &Value,
        put: &mut dyn FnMut(usize, &Value),
    ) -> Result<(), usize> {
        let Place { cells, keys, children, .. } = &self.places[place];
        match value {
            _ if children.is_empty() => put(cells.start, value),
            Value::Function(own, values) if own == keys && values.len() == children.len() => {
                for (&child, value) in children.iter().zip(values.iter()) {
                    self.scatter(child, value, put)?;
                }
            }
            _ => return Err(place),
        }
        Ok(())
    }
}
