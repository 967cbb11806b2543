//! What a text reads as it is written. Folding loses that, since `next(a) = next(a)` becomes `TRUE`.

use super::{Elaborator, Reading, Term};
use tertium_source::Span;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mentions {
    variable: bool,
    input: bool,
    next: bool,
}

impl Mentions {
    pub fn reads_step(self) -> bool {
        self.input || self.next
    }

    pub(super) fn add(&mut self, other: Mentions) {
        self.variable |= other.variable;
        self.input |= other.input;
        self.next |= other.next;
    }
}

impl Elaborator<'_> {
    /// The result of a translation, and what its text mentions, also through definitions.
    pub fn mentioning<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> (T, Mentions) {
        let outer = std::mem::take(&mut self.mentions);
        let (result, inner) = (translate(self), self.mentions);
        self.mentions.add(outer);
        (result, inner)
    }

    /// As in NuSMV, a variable with only one value is a constant.
    pub(super) fn mention(&mut self, term: &Term) {
        let Term::Scalar(scalar) = term else { return };
        let node = &self.exprs[scalar.expr];
        if self.exprs.as_constant(scalar.expr).is_none() && node.ty.bounds().is_none_or(|(a, b)| a < b) {
            self.mentions.add(Mentions { variable: true, input: node.reads_input, next: node.reads_next });
        }
    }

    /// Ends a call, before which `outer` was set aside.
    pub(super) fn mention_call(&mut self, function: &str, outer: Mentions, span: Span) {
        match function {
            "sizeof" => self.mentions = Mentions::default(),
            "next" => {
                self.warn_of_idle_step(self.mentions, Reading::State, "`next`", span);
                self.mentions.next |= self.mentions.variable;
            }
            _ => {}
        }
        self.mentions.add(outer);
    }

    /// For an expression whose value reads no more than `reading` allows.
    pub(super) fn warn_of_idle_step(&mut self, found: Mentions, reading: Reading, place: &str, span: Span) {
        let what = match reading {
            Reading::State | Reading::Inputs if found.next => "`next`",
            Reading::State if found.input => "an input",
            _ => return,
        };
        self.beyond_nusmv(span, &format!("{what} in {place}"), "it has no effect here, so leave it out");
    }
}
