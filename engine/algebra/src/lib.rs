//! Finite distributive lattices with a negation.
//!
//! An element of such a lattice is the set of join-irreducibles below it. The checker calls each
//! irreducible a *slice*, and reduces a multi-valued question to one two-valued question per slice.

mod built_in;
mod validate;

pub use validate::{Description, Flaw, MAX_VALUES};

/// A value of an algebra. Values are numbered so that each comes after all that are below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Element(u8);

impl Element {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algebra {
    name: String,
    names: Vec<String>,
    /// Square tables, row by row.
    meet: Vec<Element>,
    join: Vec<Element>,
    negation: Vec<Element>,
    irreducibles: Vec<Element>,
}

impl Algebra {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn size(&self) -> usize {
        self.names.len()
    }

    pub fn is_two_valued(&self) -> bool {
        self.size() == 2
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = Element> + Clone + use<> {
        (0..self.size()).map(|index| Element(index as u8))
    }

    pub fn element(&self, index: usize) -> Element {
        assert!(index < self.size());
        Element(index as u8)
    }

    pub fn element_named(&self, name: &str) -> Option<Element> {
        self.elements().find(|&element| self.name_of(element) == name)
    }

    pub fn name_of(&self, element: Element) -> &str {
        &self.names[element.index()]
    }

    pub fn bottom(&self) -> Element {
        Element(0)
    }

    pub fn top(&self) -> Element {
        self.element(self.size() - 1)
    }

    pub fn of_bool(&self, value: bool) -> Element {
        if value { self.top() } else { self.bottom() }
    }

    pub fn meet(&self, a: Element, b: Element) -> Element {
        self.meet[a.index() * self.size() + b.index()]
    }

    pub fn join(&self, a: Element, b: Element) -> Element {
        self.join[a.index() * self.size() + b.index()]
    }

    pub fn not(&self, a: Element) -> Element {
        self.negation[a.index()]
    }

    pub fn at_most(&self, a: Element, b: Element) -> bool {
        self.meet(a, b) == a
    }

    /// The pairs of a value and one directly above it.
    pub fn covers(&self) -> Vec<(Element, Element)> {
        let below = |a, b| a != b && self.at_most(a, b);
        let pairs = self.elements().flat_map(|a| self.elements().map(move |b| (a, b)));
        pairs.filter(|&(a, b)| below(a, b) && !self.elements().any(|c| below(a, c) && below(c, b))).collect()
    }

    /// The join-irreducibles. A slice is an index into this list.
    pub fn irreducibles(&self) -> &[Element] {
        &self.irreducibles
    }

    pub fn in_slice(&self, element: Element, slice: usize) -> bool {
        self.at_most(self.irreducibles[slice], element)
    }

    /// The slice `d` such that, for every `a`, `!a` is in `slice` exactly when `a` is not in `d`.
    pub fn dual_slice(&self, slice: usize) -> usize {
        // The values not below the negated irreducible form a prime filter, whose least member comes first.
        let negated = self.not(self.irreducibles[slice]);
        let outside = self.irreducibles.iter().position(|&other| !self.at_most(other, negated));
        outside.expect("only the negation of bottom lies above every irreducible")
    }

    pub fn join_of_slices(&self, slices: impl IntoIterator<Item = usize>) -> Element {
        slices.into_iter().fold(self.bottom(), |sum, slice| self.join(sum, self.irreducibles[slice]))
    }

    /// The fewest slices whose join is `element`.
    pub fn maximal_slices(&self, element: Element) -> Vec<usize> {
        let slices = (0..self.irreducibles.len()).filter(|&slice| self.in_slice(element, slice));
        let is_under = |slice, other| slice != other && self.in_slice(self.irreducibles[other], slice);
        slices.clone().filter(|&slice| !slices.clone().any(|other| is_under(slice, other))).collect()
    }
}
