//! Where variables are set, and which values that can give them, judged without looking at any state.

mod supposition;

use crate::elaborate::{Comparison, Subject};
use rustc_hash::{FxHashMap, FxHashSet};
use supposition::Supposition;
use tertium_model::{Constraint, ExprId, Model, Op, Role, RuleKind, Value, VarId};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::limits;

/// How many places a diagnostic lists for one variable or value.
const PLACES: usize = 3;
/// The expressions that may be looked at in all. Past that, any value is taken to be possible.
const EFFORT: usize = 200_000;

struct Settings<'m> {
    model: &'m Model,
    /// The actions that change each variable.
    actions: Vec<Vec<usize>>,
    /// Worked out only if there is something to report.
    places: Option<Vec<Vec<Span>>>,
    effort: usize,
}

/// Warns of the values that properties compare with and nothing gives, and tells diagnostics where their
/// subjects are set. A model with errors lacks some assignments, and so earns no warning.
pub fn review(
    model: &Model,
    comparisons: &[Comparison],
    subjects: &[(Span, Subject)],
    diagnostics: &mut Vec<Diagnostic>,
) {
    if comparisons.is_empty() && subjects.is_empty() {
        return;
    }
    let mut settings = Settings::new(model);
    for &(span, subject) in subjects {
        let mut at_span = diagnostics.iter_mut().filter(|it| it.span == span);
        if let Some(diagnostic) = at_span.next_back() {
            diagnostic.related.extend(settings.places_of(subject));
        }
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return;
    }
    let (mut verdicts, mut warned) = (FxHashMap::default(), FxHashSet::default());
    for &Comparison { var, value, span } in comparisons {
        let is_possible = *verdicts.entry((var, value)).or_insert_with(|| settings.can_give(var, value));
        if !is_possible && warned.len() < limits::ERRORS && warned.insert(span) {
            diagnostics.push(settings.never_given(var, value, span));
        }
    }
}

impl<'m> Settings<'m> {
    fn new(model: &'m Model) -> Settings<'m> {
        let mut actions = vec![Vec::new(); model.exprs.variables().len()];
        for (index, action) in model.actions.iter().enumerate() {
            action.changes.iter().for_each(|var| actions[var.index()].push(index));
        }
        Settings { model, actions, places: None, effort: EFFORT }
    }

    /// False only if the variable has the value in no initial state, and no step changes it to that.
    fn can_give(&mut self, var: VarId, value: Value) -> bool {
        let Settings { model, actions, effort, .. } = self;
        let mut allow = |constraints: &[Constraint], leaf| {
            *effort = effort.saturating_sub(constraints.len() / 16);
            let supposition = Supposition { exprs: &model.exprs, leaf, value };
            let mut relevant = constraints.iter().filter(|it| it.assigns.is_none_or(|target| target == var));
            *effort == 0 || relevant.all(|constraint| supposition.allows(constraint.expr, effort))
        };
        if model.exprs.variable(var).role != Role::State {
            return true;
        }
        let (now, next) = (Op::Var(var), Op::Next(var));
        let in_step =
            actions[var.index()].iter().any(|&action| allow(&model.actions[action].constraints, next))
                && allow(&model.trans, next);
        (in_step || allow(&model.init, now)) && allow(&model.invar, now)
    }

    fn never_given(&mut self, var: VarId, value: Value, span: Span) -> Diagnostic {
        let variable = self.model.exprs.variable(var);
        let (name, value) = (&variable.name, self.model.exprs.spell(value, variable.domain.ty()));
        let warning = Diagnostic::warning(span, format!("nothing ever gives `{name}` the value `{value}`"))
            .hint("no reachable state has that value, so the property may say less than you mean");
        Diagnostic { related: self.places_of(Subject::Variable(var)), ..warning }
    }

    fn places_of(&mut self, subject: Subject) -> Vec<(Span, String)> {
        let exprs = &self.model.exprs;
        match subject {
            Subject::Variable(var) => {
                let places = &self.places.get_or_insert_with(|| places(self.model))[var.index()];
                places
                    .iter()
                    .map(|&span| (span, format!("`{}` is set here", exprs.variable(var).name)))
                    .collect()
            }
            Subject::Value(value) => {
                let mut places: Vec<(Span, String)> = Vec::new();
                for (constraint, var) in assignments(self.model) {
                    let variable = exprs.variable(var);
                    let leaf = if exprs[constraint.expr].reads_next { Op::Next(var) } else { Op::Var(var) };
                    if places.len() < PLACES
                        && places.iter().all(|(span, _)| *span != constraint.span)
                        && variable.domain.code(exprs.algebra(), value).is_some()
                        && (Supposition { exprs, leaf, value }).allows(constraint.expr, &mut self.effort)
                    {
                        let value = exprs.spell(value, variable.domain.ty());
                        places.push((
                            constraint.span,
                            format!("`{}` can be set to `{value}` here", variable.name),
                        ));
                    }
                }
                places
            }
        }
    }
}

fn assignments(model: &Model) -> impl Iterator<Item = (&Constraint, VarId)> {
    let in_actions = model.actions.iter().flat_map(|action| &action.constraints);
    model.init.iter().chain(&model.invar).chain(in_actions).filter_map(|it| Some((it, it.assigns?)))
}

/// The first few places that set each variable.
fn places(model: &Model) -> Vec<Vec<Span>> {
    let exprs = &model.exprs;
    let mut places = vec![Vec::new(); exprs.variables().len()];
    let mut add = |var: VarId, span: Span| {
        let known: &mut Vec<Span> = &mut places[var.index()];
        if known.len() < PLACES && !known.contains(&span) {
            known.push(span);
        }
    };
    // A part that several constraints share counts for the first, which keeps this linear.
    let mut is_seen = vec![false; exprs.node_count()];
    let mut add_leaves = |constraint: &Constraint, is_step: bool, add: &mut dyn FnMut(VarId, Span)| {
        let is_idle = |part: ExprId| is_step && (!exprs[part].reads_next || exprs.kept_by(part).is_some());
        for part in exprs.post_order([constraint.expr], |part| is_seen[part.index()] || is_idle(part)) {
            is_seen[part.index()] = true;
            if let Op::Var(var) | Op::Next(var) = exprs[part].op {
                add(var, constraint.span);
            }
        }
    };
    model.init.iter().filter(|it| it.assigns.is_none()).for_each(|it| add_leaves(it, false, &mut add));
    assignments(model).for_each(|(constraint, var)| add(var, constraint.span));
    for rule in model.rules.iter().filter(|rule| rule.kind == RuleKind::Alternative) {
        rule.writes.iter().for_each(|&var| add(var, rule.span));
    }
    let is_split = |it: &&Constraint| exprs[it.expr].op == Op::Or;
    model.trans.iter().filter(|it| !is_split(it)).for_each(|it| add_leaves(it, true, &mut add));
    places
}
