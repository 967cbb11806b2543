//! The tree of declared names. `a.b[2]` is three steps down from an instance.

use super::definitions::DefinitionId;
use super::{Checked, Elaborator, Term};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::fmt::Write;
use tertium_source::{Diagnostic, Span};
use tertium_syntax::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameId(usize);

impl NameId {
    /// SMV's `main`, and the only scope of the other languages.
    pub const ROOT: NameId = NameId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Member(&'a str),
    Index(i128),
}

#[derive(Clone, Debug)]
pub enum Meaning {
    /// Only the start of longer names, as `a` is in `VAR a.b : boolean`.
    Prefix,
    Instance,
    /// A variable whose type has not been worked out yet.
    Untyped,
    Term(Checked<Term>),
    Define(DefinitionId),
    Parameter(DefinitionId),
}

pub struct Entry<'a> {
    pub meaning: Meaning,
    pub span: Span,
    parent: NameId,
    key: Key<'a>,
}

pub struct Names<'a> {
    entries: Vec<Entry<'a>>,
    children: FxHashMap<(NameId, Key<'a>), NameId>,
    /// The bytes of all the paths that have been asked for.
    spelt: Cell<usize>,
}

impl Default for Names<'_> {
    fn default() -> Self {
        let root = Entry {
            meaning: Meaning::Instance,
            span: Span::default(),
            parent: NameId::ROOT,
            key: Key::Member("main"),
        };
        Names { entries: vec![root], children: FxHashMap::default(), spelt: Cell::new(0) }
    }
}

impl<'a> Names<'a> {
    pub fn child(&self, parent: NameId, key: Key) -> Option<NameId> {
        self.children.get(&(parent, key)).copied()
    }

    /// The child, which is a bare prefix if it is new.
    pub fn ensure_child(&mut self, parent: NameId, key: Key<'a>) -> NameId {
        *self.children.entry((parent, key)).or_insert_with(|| {
            self.entries.push(Entry { meaning: Meaning::Prefix, span: Span::default(), parent, key });
            NameId(self.entries.len() - 1)
        })
    }

    pub fn members(&self, parent: NameId) -> impl Iterator<Item = &'a str> {
        self.all_members().filter(move |&(owner, _)| owner == parent).map(|(_, name)| name)
    }

    /// Every name, with the instance that has it.
    pub fn all_members(&self) -> impl Iterator<Item = (NameId, &'a str)> {
        self.entries[1..].iter().filter_map(|entry| match entry.key {
            Key::Member(name) => Some((entry.parent, name)),
            Key::Index(_) => None,
        })
    }

    /// Modules that nest deeply have names whose total length is the square of the text's.
    pub fn are_too_long(&self) -> bool {
        self.spelt.get() > limits::NAME_BYTES
    }

    /// The full name, as `main` would write it. Once names are too long, the model is refused and this is empty.
    pub fn path(&self, name: NameId) -> String {
        if self.are_too_long() {
            return String::new();
        }
        let parent = |&name: &NameId| Some(self[name].parent).filter(|&parent| parent != NameId::ROOT);
        let lineage: Vec<NameId> = std::iter::successors(Some(name), parent).collect();
        let mut path = String::new();
        for &step in lineage.iter().rev() {
            match self[step].key {
                Key::Member(member) => path.extend([if path.is_empty() { "" } else { "." }, member]),
                Key::Index(index) => write!(path, "[{index}]").expect("a string takes any text"),
            }
        }
        self.spelt.update(|bytes| bytes + path.len());
        path
    }

    /// The first name that the text at `span` declares. A module's text declares one for each instance.
    pub fn declared_at(&self, span: Span) -> Option<NameId> {
        self.entries.iter().position(|entry| entry.span == span).map(NameId)
    }

    pub fn set_meaning(&mut self, name: NameId, meaning: Meaning) {
        self.entries[name.0].meaning = meaning;
    }
}

impl<'a> std::ops::Index<NameId> for Names<'a> {
    type Output = Entry<'a>;

    fn index(&self, name: NameId) -> &Entry<'a> {
        &self.entries[name.0]
    }
}

impl Elaborator<'_> {
    /// Gives a name its meaning, unless it has one.
    pub fn declare(&mut self, name: NameId, meaning: Meaning, span: Span) -> Checked<()> {
        let entry = &mut self.names.entries[name.0];
        if matches!(entry.meaning, Meaning::Prefix) {
            (entry.meaning, entry.span) = (meaning, span);
            return Ok(());
        }
        let (first, second) = (entry.span.min(span), entry.span.max(span));
        let error = Diagnostic::error(second, format!("`{}` is declared twice", self.names.path(name)));
        self.fail(error.hint("rename or remove one of them").related(first, "first declared here"))
    }
}
