//! Whether a student's model changes the question, in place of answering it.

use super::draft::Draft;
use super::{Judged, wrong};
use std::collections::{BTreeSet, HashMap};
use tertium_model::{Arithmetic, Condition, ExprId, Op, Type};
use tertium_report::Language;

/// Gives equal numbers to expressions that are built alike from the same names, in any model.
#[derive(Default)]
struct Shapes(HashMap<(String, Vec<usize>), usize>);

impl Shapes {
    fn intern(&mut self, head: String, operands: Vec<usize>) -> usize {
        let fresh = self.0.len();
        *self.0.entry((head, operands)).or_insert(fresh)
    }

    fn of(&mut self, Draft { model, .. }: &Draft, root: ExprId) -> usize {
        let (exprs, mut known) = (&model.exprs, HashMap::new());
        for part in exprs.post_order([root], |_| false) {
            let node = &exprs[part];
            let head = match node.op {
                Op::Const(value) => format!("constant {}", exprs.spell(value, Type::Truth)),
                Op::Var(var) => format!("{:?} {}", exprs.variable(var).role, exprs.variable(var).name),
                Op::Next(var) => format!("next {}", exprs.variable(var).name),
                Op::Running(action) => format!("running {:?}", model.actions[action.index()].name),
                Op::Undefined(_) => "undefined".into(),
                op => format!("{op:?}"),
            };
            let mut operands: Vec<usize> = node.operands.iter().map(|operand| known[operand]).collect();
            if matches!(
                node.op,
                Op::And | Op::Or | Op::Equal | Op::Arithmetic(Arithmetic::Add | Arithmetic::Multiply)
            ) {
                operands.sort_unstable();
            }
            known.insert(part, self.intern(head, operands));
        }
        known[&root]
    }

    fn of_condition(&mut self, draft: &Draft, condition: &Condition) -> usize {
        // Fairness to a rule is the same constraint whatever becomes of the rule's guard.
        match draft.language == Some(Language::Gclang) && condition.reads_step {
            true => self.intern(format!("fair to {}", draft.sources.snippet(condition.span)), Vec::new()),
            false => self.of(draft, condition.expr),
        }
    }

    fn fairness(&mut self, draft: &Draft) -> BTreeSet<Vec<usize>> {
        let justice = draft.model.justice.iter().map(|condition| vec![condition]);
        let compassion = draft.model.compassion.iter().map(|(trigger, response)| vec![trigger, response]);
        let constraints = justice.chain(compassion);
        constraints.map(|parts| parts.into_iter().map(|it| self.of_condition(draft, it)).collect()).collect()
    }

    fn final_states(&mut self, draft: &Draft) -> BTreeSet<usize> {
        draft.model.final_states.iter().map(|condition| self.of(draft, condition.expr)).collect()
    }

    fn mentions<'d>(&mut self, draft: &'d Draft) -> BTreeSet<(&'d str, usize)> {
        let mentions = draft.model.properties.iter().flat_map(|property| &property.mentions);
        mentions.map(|(name, expr)| (name.as_str(), self.of(draft, *expr))).collect()
    }
}

/// Both were read with the same properties.
pub fn check(starter: &Draft, answer: &Draft) -> Judged<()> {
    let mut shapes = Shapes::default();
    let algebra = starter.model.algebra().name();
    if answer.model.algebra().name() != algebra {
        return wrong(format!("The algebra must stay `{algebra}`."));
    }
    if !shapes.fairness(answer).is_subset(&shapes.fairness(starter)) {
        return wrong(
            "The model adds or changes a fairness constraint, which only hides the paths that fail.",
        );
    }
    if !shapes.final_states(answer).is_subset(&shapes.final_states(starter)) {
        return wrong("The model adds or changes `FINAL`, which only hides dead ends.");
    }
    match shapes.mentions(starter).symmetric_difference(&shapes.mentions(answer)).next() {
        Some((name, _)) => {
            wrong(format!("The checks use `{name}`, so it must mean what it does in the starter."))
        }
        None => Ok(()),
    }
}
