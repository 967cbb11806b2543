//! The variables and definitions that a property's text names.

use super::{Elaborator, Meaning, NameId, Term};
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_model::{ExprId, Op};

#[derive(Default)]
pub struct Named {
    /// In the order of the text, with repeats.
    pub(super) uses: Vec<(String, ExprId)>,
    /// What to call the elements of the arrays that definitions stand for.
    elements: FxHashMap<ExprId, String>,
    arrays: FxHashSet<NameId>,
}

impl Named {
    fn add_elements(&mut self, name: String, term: &Term) {
        match term {
            Term::Scalar(scalar) => _ = self.elements.entry(scalar.expr).or_insert(name),
            Term::Array(array) => {
                for (index, element) in (array.axis.low..).zip(&array.elements) {
                    self.add_elements(format!("{name}[{index}]"), element);
                }
            }
            Term::Set(..) | Term::Instance(_) => {}
        }
    }
}

impl Elaborator<'_> {
    /// The result of a translation, and what its text names but for constants, in full and each once.
    pub fn naming<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> (T, Vec<(String, ExprId)>) {
        self.named = Some(Named::default());
        let result = translate(self);
        let mut uses = self.named.take().map_or(Vec::new(), |named| named.uses);
        let mut seen = FxHashSet::default();
        uses.retain(|(name, expr)| self.exprs.as_constant(*expr).is_none() && seen.insert(name.clone()));
        (result, uses)
    }

    /// Notes that a name was looked up. An array counts only once it is known which elements are used.
    pub(super) fn note_name(&mut self, name: NameId, term: &Term) {
        let Some(named) = &mut self.named else { return };
        match term {
            Term::Array(_) if named.arrays.insert(name) => named.add_elements(self.names.path(name), term),
            Term::Scalar(scalar) => {
                let path = match (&self.names[name].meaning, self.exprs[scalar.expr].op) {
                    (Meaning::Parameter(_), Op::Var(var)) => self.exprs.variable(var).name.clone(),
                    _ => self.names.path(name),
                };
                named.uses.push((path, scalar.expr));
            }
            _ => {}
        }
    }

    /// Notes the use of an element of an array, or of all in it.
    pub(super) fn note_elements(&mut self, term: &Term) {
        let Some(named) = &mut self.named else { return };
        match term {
            Term::Scalar(scalar) => {
                let name = match self.exprs[scalar.expr].op {
                    Op::Var(var) => Some(&self.exprs.variable(var).name),
                    _ => named.elements.get(&scalar.expr),
                };
                named.uses.extend(name.map(|name| (name.clone(), scalar.expr)));
            }
            Term::Array(array) => array.elements.iter().for_each(|element| self.note_elements(element)),
            Term::Set(..) | Term::Instance(_) => {}
        }
    }
}
