//! Writes the tables as a model. What they say of a state that cannot be reached does not matter.

mod cells;
mod claims;
mod excerpt;

pub use excerpt::excerpt;

use crate::eval::Outcome;
use crate::plan::outline::{Logic, Outline};
use crate::plan::{Condition, Form, Move, Plan};
use crate::tabulate::{Answer, Step, Survey, Table, Tables};
use cells::Cells;
use rustc_hash::FxHashMap;
use tertium_model::{
    self as model, Action, ActionId, Connective, Constraint, ExprId, HazardKind, Model, Paths, Rule,
    RuleKind, RuleSite, Type, VarId,
};
use tertium_source::{Diagnostic, Span};

/// The name of the step that changes nothing, which TLA+ always allows.
pub const STUTTERING: &str = "stuttering";

struct Encoder<'a, 'e, 'p> {
    cells: Cells,
    tables: &'a Tables<'e, 'p>,
    is_initial: ExprId,
    /// For a test where it holds, and for an action where it has a step.
    done: FxHashMap<usize, ExprId>,
}

/// Conditions, each under a key such as the title of a step. The keys ascend.
type Keyed = Vec<(u32, ExprId)>;

fn undefined(cells: &mut Cells, error: &Diagnostic) -> ExprId {
    let kind = HazardKind::Worded { message: error.message.clone(), hint: error.hints.concat() };
    cells.exprs.undefined(kind, error.span, Type::Bool)
}

fn new_model(cells: &Cells) -> Model {
    Model { has_inferred_domains: true, ..Model::new(cells.exprs.algebra().clone(), Paths::Stay) }
}

pub fn encode(
    tables: &Tables,
    plan: &Plan,
    survey: &Survey,
    outline: &Outline,
    init: Span,
) -> Outcome<Model> {
    let mut cells = Cells::new(tables.evaluator, &survey.is_live);
    let (mut model, span) = (new_model(&cells), outline.next.0.span);
    let initial = survey.states.iter().take_while(|(_, parent)| parent.is_none()).map(|(state, _)| &**state);
    let is_initial = cells.is_among(initial.collect());
    model.init.push(Constraint::new(is_initial, init));
    let mut encoder = Encoder { cells, tables, is_initial, done: FxHashMap::default() };

    let is_culprit = encoder.cells.is_among(survey.culprits.iter().map(|&at| survey.state(at)).collect());
    let may_move = encoder.cells.exprs.not(is_culprit);
    let mut allowed: Vec<ExprId> =
        survey.trespasses.iter().map(|step| encoder.cells.has_codes(step)).collect();
    allowed.push(encoder.condition(&plan.action_constraint));
    let is_allowed = encoder.cells.exprs.or(allowed);
    let may_move = encoder.cells.exprs.and([may_move, is_allowed]);
    plan.moves.iter().for_each(|each| encoder.add_actions(each, may_move, &mut model));
    let is_constrained = plan.first_constraint().is_some();
    if let Some(first) = plan.constraint.parts.first() {
        let is_inside = encoder.condition(&plan.constraint);
        model.invar.push(Constraint::new(encoder.cells.exprs.or([is_inside, is_culprit]), first.span));
    }
    // A deadlock has no step at all, so that it is a dead end, at which the model then stays.
    let is_alive = match outline.allows_deadlock {
        true => ExprId::TRUE,
        false if is_constrained || plan.is_temporal() => encoder.enabled(&plan.moves),
        false => ExprId::FALSE,
    };
    // To stay at a dead end would count as fair, which stuttering at a culprit need not be.
    let is_alive = encoder.cells.exprs.or([is_alive, is_culprit]);
    if outline.allows_deadlock || is_constrained {
        model.final_states.push(model::Condition { expr: is_alive, span, reads_step: false });
    }
    if plan.is_temporal() {
        let constraints = vec![Constraint::new(is_alive, span)];
        model.actions.push(Action { name: Some(STUTTERING.into()), span, changes: Vec::new(), constraints });
    }
    let mut fair = |it: &Condition| model::Condition {
        expr: encoder.condition(it),
        span: it.span,
        reads_step: it.reads_step,
    };
    model.justice = plan.justice.iter().map(&mut fair).collect();
    model.compassion = plan.compassion.iter().map(|[enabled, taken]| (fair(enabled), fair(taken))).collect();
    for ((claim, written), violation) in plan.claims.iter().zip(&outline.claims).zip(&survey.violations) {
        model.properties.push(
            match violation.filter(|_| is_constrained && claim.logic != Logic::Invariant) {
                Some(it) => encoder.broken(&claim.safety[it.part], survey.state(it.state), written),
                None => encoder.property(claim, written)?,
            },
        );
    }
    for (&title, sources) in &survey.exits {
        let sources = encoder.cells.is_among(sources.iter().map(|&at| survey.state(at)).collect());
        model.cut_steps.push((tables.titles[title as usize].0.clone(), sources));
    }
    if model.actions.is_empty() {
        let constraints = vec![Constraint::new(ExprId::FALSE, span)];
        model.actions.push(Action { name: None, span, changes: Vec::new(), constraints });
    }
    Ok(Model { exprs: encoder.cells.exprs, ..model })
}

impl Encoder<'_, '_, '_> {
    /// For each key, the join over the paths of a table of what `leaf` makes of their answers.
    fn fold(&mut self, table: &Table, leaf: &mut dyn FnMut(&mut Cells, &Answer) -> Keyed) -> Keyed {
        let mut below: Vec<Vec<(u32, u32, ExprId)>> = vec![Vec::new(); table.nodes.len()];
        for (at, node) in table.nodes.iter().enumerate().rev() {
            let keyed = match node.answer {
                Answer::Depends(index) => {
                    let mut arms = std::mem::take(&mut below[at]);
                    tiny_sort::stable::sort_by_key(&mut arms, |arm| arm.0);
                    let mut join = |same: &[(u32, u32, ExprId)]| {
                        (
                            same[0].0,
                            self.cells.branch(index as usize, same.iter().map(|it| (it.1, it.2)).collect()),
                        )
                    };
                    arms.chunk_by(|a, b| a.0 == b.0).map(&mut join).collect()
                }
                _ => leaf(&mut self.cells, &node.answer),
            };
            if at == 0 {
                return keyed;
            }
            below[node.edge.0 as usize].extend(keyed.into_iter().map(|(key, expr)| (key, node.edge.1, expr)));
        }
        Vec::new()
    }

    /// The join of what `of_steps` makes of the steps, or where a test holds.
    fn table(&mut self, index: usize, of_steps: &dyn Fn(&mut Cells, &[Step]) -> ExprId) -> ExprId {
        let keyed = self.fold(&self.tables.tables[index], &mut |cells, answer| {
            vec![(
                0,
                match answer {
                    Answer::Fault(error) => undefined(cells, error),
                    Answer::Steps(steps) => of_steps(cells, steps),
                    _ => cells.exprs.boolean(matches!(answer, Answer::Truth(true))),
                },
            )]
        });
        keyed.first().map_or(ExprId::FALSE, |&(_, expr)| expr)
    }

    fn is_met(&mut self, index: usize) -> ExprId {
        if !self.done.contains_key(&index) {
            let expr = self.table(index, &|cells, steps| cells.exprs.boolean(!steps.is_empty()));
            self.done.insert(index, expr);
        }
        self.done[&index]
    }

    /// TLC reads from left to right, so an undefined operand counts even if a later one would decide.
    fn in_order(&mut self, operands: Vec<ExprId>, is_and: bool) -> ExprId {
        let exprs = &mut self.cells.exprs;
        let Some(last) = operands.iter().rposition(|&operand| exprs[operand].may_be_undefined) else {
            return if is_and { exprs.and(operands) } else { exprs.or(operands) };
        };
        let (decided, later) = (exprs.boolean(!is_and), operands[last + 1..].to_vec());
        let arms: Vec<_> =
            operands[..=last].iter().map(|&it| (if is_and { exprs.not(it) } else { it }, decided)).collect();
        let rest = if is_and { exprs.and(later) } else { exprs.or(later) };
        exprs.case(arms, rest)
    }

    fn condition(&mut self, condition: &Condition) -> ExprId {
        let mut parts = Vec::new();
        for part in &condition.parts {
            parts.push(self.condition(part));
        }
        match &condition.form {
            &Form::Table(index) => self.is_met(index),
            Form::Keeps(cells) => {
                let kept: Vec<ExprId> = cells.clone().map(|cell| self.cells.keeps(cell)).collect();
                self.cells.exprs.and(kept)
            }
            Form::Enabled(moves) => self.enabled(moves),
            Form::Taken(moves) => self.taken(moves),
            Form::Join(Connective::Not) => self.cells.exprs.not(parts[0]),
            Form::Join(Connective::Iff) => self.cells.exprs.iff(parts[0], parts[1]),
            Form::Join(Connective::Implies) => {
                let denied = self.cells.exprs.not(parts[0]);
                self.in_order(vec![denied, parts[1]], false)
            }
            Form::Join(junction @ (Connective::And | Connective::Or)) => {
                self.in_order(parts, *junction == Connective::And)
            }
            Form::Join(_) | Form::Placeholder(_) => {
                let error = Diagnostic::error(condition.span, "a temporal formula cannot be used here");
                undefined(&mut self.cells, &error.hint("it belongs in a `PROPERTY`"))
            }
        }
    }

    fn guarded(&mut self, each: &Move, effect: ExprId) -> ExprId {
        let guard = self.condition(&each.guard);
        self.in_order(vec![guard, effect], true)
    }

    fn enabled(&mut self, moves: &[Move]) -> ExprId {
        let mut cases = Vec::new();
        for each in moves {
            let has_step = self.is_met(each.table);
            cases.push(self.guarded(each, has_step));
        }
        self.cells.exprs.or(cases)
    }

    fn taken(&mut self, moves: &[Move]) -> ExprId {
        let mut cases = Vec::new();
        for each in moves {
            let mut changes = self.changes(each.table).into_values().flatten().collect::<Vec<_>>();
            changes.sort_unstable();
            changes.dedup();
            let effect = self.table(each.table, &|cells, steps| any_step(cells, steps.iter(), &changes));
            let others = (0..self.cells.codes.len())
                .filter(|&cell| changes.binary_search(&VarId(cell as u32)).is_err());
            let mut parts: Vec<ExprId> = others.map(|cell| self.cells.keeps(cell)).collect();
            parts.push(self.guarded(each, effect));
            cases.push(self.cells.exprs.and(parts));
        }
        self.cells.exprs.or(cases)
    }

    /// For each title, the variables that its steps can change.
    fn changes(&self, table: usize) -> FxHashMap<u32, Vec<VarId>> {
        let mut changes = FxHashMap::<u32, Vec<VarId>>::default();
        for node in &self.tables.tables[table].nodes {
            let Answer::Steps(steps) = &node.answer else { continue };
            for step in steps.iter() {
                let known = changes.entry(step.title).or_default();
                for &cell in step.writes.iter().map(|(cell, _)| cell).chain(&step.open) {
                    known.binary_search(&VarId(cell)).unwrap_or_else(|at| {
                        known.insert(at, VarId(cell));
                        at
                    });
                }
            }
        }
        changes
    }

    /// One for each title that its steps have. A fault, or a move without steps, has the move's own.
    fn add_actions(&mut self, each: &Move, may_move: ExprId, model: &mut Model) {
        const OWN: u32 = u32::MAX;
        let changes = self.changes(each.table);
        let mut effects = self.fold(&self.tables.tables[each.table], &mut |cells, answer| match answer {
            Answer::Fault(error) => vec![(OWN, undefined(cells, error))],
            Answer::Steps(steps) => {
                let mut sorted: Vec<&Step> = steps.iter().collect();
                tiny_sort::stable::sort_by_key(&mut sorted, |step| step.title);
                let join = |same: &[&Step]| {
                    (same[0].title, any_step(cells, same.iter().copied(), &changes[&same[0].title]))
                };
                sorted.chunk_by(|a, b| a.title == b.title).map(join).collect()
            }
            _ => Vec::new(),
        });
        effects.extend(effects.is_empty().then_some((OWN, ExprId::FALSE)));
        // Only the first part of a guard is known in every state.
        let first: Vec<_> =
            each.guard.parts.iter().take(1).map(|part| (self.condition(part), part.span)).collect();
        for (title, effect) in effects {
            let (name, span) = self.tables.titles.get_index(title as usize).unwrap_or(&each.title).clone();
            let (id, changes) =
                (ActionId(model.actions.len() as u32), changes.get(&title).cloned().unwrap_or_default());
            if !self.cells.exprs[effect].may_be_undefined {
                let rule = Rule::new(RuleKind::Command, name.clone(), span, RuleSite::Step(Some(id)));
                model.rules.push(Rule { guard: first.clone(), writes: changes.clone(), ..rule });
            }
            let step = self.guarded(each, effect);
            let constraints = vec![Constraint::new(self.cells.exprs.and([may_move, step]), span)];
            model.actions.push(Action { name: Some(name), span, changes, constraints });
        }
    }
}

/// What the steps say of the next values of `changes`.
fn any_step<'s>(cells: &mut Cells, steps: impl Iterator<Item = &'s Step>, changes: &[VarId]) -> ExprId {
    let mut cases = Vec::new();
    for step in steps {
        let settle = |&VarId(cell): &VarId| match step.writes.binary_search_by_key(&cell, |&(cell, _)| cell) {
            Ok(at) => cells.has_code(cells.codes.len() + cell as usize, step.writes[at].1),
            Err(_) if step.open.contains(&cell) => ExprId::TRUE,
            Err(_) => cells.keeps(cell as usize),
        };
        let parts: Vec<ExprId> = changes.iter().map(settle).collect();
        cases.push(cells.exprs.and(parts));
    }
    cells.exprs.or(cases)
}
