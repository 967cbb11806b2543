//! States, packed into bits and numbered in the order in which they are met.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use tertium_model::{Exprs, Role, VarId};

type Word = u128;

/// Where the code of a variable's value lies. An input takes no bits.
struct Field {
    word: usize,
    shift: u32,
    mask: Word,
}

pub struct Store {
    fields: Vec<Field>,
    /// The states, one after another.
    words: Vec<Word>,
    numbers: HashTable<u32>,
    /// The state that is being put together.
    draft: Vec<Word>,
}

impl Store {
    pub fn new(exprs: &Exprs) -> Store {
        let (mut fields, mut word, mut shift) = (Vec::new(), 0, 0);
        for variable in exprs.variables() {
            let size = if variable.role == Role::State { variable.domain.size(exprs.algebra()) } else { 1 };
            let width = Word::BITS - (size - 1).leading_zeros();
            if shift + width >= Word::BITS {
                (word, shift) = (word + 1, 0);
            }
            fields.push(Field { word, shift, mask: (1 << width) - 1 });
            shift += width;
        }
        Store { fields, words: Vec::new(), numbers: HashTable::new(), draft: vec![0; word + 1] }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// With the room that lists keep for growing.
    pub fn bytes_per_state(&self) -> usize {
        2 * (size_of_val(&self.draft[..]) + size_of::<u32>() + 2)
    }

    pub fn code(&self, state: usize, var: VarId) -> u128 {
        let Field { word, shift, mask } = self.fields[var.index()];
        self.words[state * self.draft.len() + word] >> shift & mask
    }

    pub fn start_draft_from(&mut self, state: usize) {
        let length = self.draft.len();
        self.draft.copy_from_slice(&self.words[state * length..][..length]);
    }

    pub fn write(&mut self, var: VarId, code: u128) {
        let Field { word, shift, mask } = self.fields[var.index()];
        self.draft[word] = self.draft[word] & !(mask << shift) | (code & mask) << shift;
    }

    pub fn find_draft(&self) -> Option<usize> {
        let length = self.draft.len();
        let is_draft = |&state: &u32| self.words[state as usize * length..][..length] == self.draft;
        self.numbers.find(FxBuildHasher.hash_one(&self.draft[..]), is_draft).map(|&state| state as usize)
    }

    /// The draft must be new.
    pub fn add_draft(&mut self) -> usize {
        let (state, length) = (self.len(), self.draft.len());
        self.words.extend(&self.draft);
        let hash = |&state: &u32| FxBuildHasher.hash_one(&self.words[state as usize * length..][..length]);
        self.numbers.insert_unique(hash(&(state as u32)), state as u32, hash);
        state
    }
}
