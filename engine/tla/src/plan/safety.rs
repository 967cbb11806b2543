//! The conjuncts of a property that one state or one step can break.
//!
//! TLC tests these on all that it comes to, even where a constraint leaves no fair way on.

use super::{Condition, Form, Question, Splitter};
use tertium_model::{Connective, Quantifier, Temporal};

pub struct Safety {
    pub condition: Condition,
    /// Whether it speaks only of the initial states.
    pub is_initial: bool,
}

impl Splitter<'_, '_> {
    /// The `p` of `[]p`, if no step that changes nothing can break it unless its state does.
    pub(super) fn always(&self, formula: &Condition) -> Option<Condition> {
        use Connective::{Ctl, Ltl};
        let Form::Join(Ltl(Temporal::Globally, _) | Ctl(Quantifier::All, Temporal::Globally, _)) =
            formula.form
        else {
            return None;
        };
        match &formula.parts[0] {
            operand if operand.is_temporal => None,
            step if step.reads_step => self.is_met_by_stuttering(step).then(|| step.clone().closed()),
            state => Some(state.clone()),
        }
    }

    fn is_met_by_stuttering(&self, step: &Condition) -> bool {
        let mut parts = step.parts.iter().map(|part| self.is_met_by_stuttering(part));
        match step.form {
            Form::Keeps(_) => true,
            Form::Table(index) => matches!(self.questions[index].0, Question::Unchanged(_)),
            Form::Join(Connective::And) => parts.all(|is_met| is_met),
            Form::Join(Connective::Or) => parts.any(|is_met| is_met),
            _ => false,
        }
    }

    pub(super) fn safety(&self, formula: &Condition) -> Vec<Safety> {
        match formula.form {
            _ if !formula.is_temporal && !formula.reads_step => {
                vec![Safety { condition: formula.clone().closed(), is_initial: true }]
            }
            Form::Join(Connective::And) => formula.parts.iter().flat_map(|part| self.safety(part)).collect(),
            _ => {
                Vec::from_iter(self.always(formula).map(|condition| Safety { condition, is_initial: false }))
            }
        }
    }
}
