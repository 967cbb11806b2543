//! Visits one state after another, and notes what breaks there.

use super::{Survey, Tables, Violation, too_many};
use crate::eval::{Halt, Outcome};
use crate::limits;
use crate::plan::{Column, Condition, Form, Plan, Safety};

pub struct Lister<'l, 'e, 'p> {
    pub tables: &'l mut Tables<'e, 'p>,
    plan: &'l Plan,
    pub survey: Survey,
    /// What needs a value in each state, and on each step.
    atoms: [Vec<&'l Condition>; 2],
    /// The move that is being tried.
    pub current: Option<usize>,
}

fn atoms(plan: &Plan) -> [Vec<&Condition>; 2] {
    let mut atoms = Vec::new();
    let columns = plan.claims.iter().flat_map(|claim| &claim.placeholders).flat_map(|it| &it.columns);
    let named =
        columns.filter_map(|it| if let Column::Truth(_, condition) = it { Some(condition) } else { None });
    let fairness = plan.justice.iter().chain(plan.compassion.iter().flatten());
    (plan.claims.iter().map(|claim| &claim.condition).chain(named).chain(fairness))
        .for_each(|it| it.add_atoms(&mut atoms));
    let (on_steps, mut on_states): (Vec<&Condition>, Vec<_>) =
        atoms.into_iter().partition(|atom| atom.reads_step);
    // Looking at every step is costly, and needless where all the tables are about one state.
    let (mut costly, mut pending) = (Vec::new(), on_steps);
    while let Some(atom) = pending.pop() {
        match atom.any(&|part| part.reads_step && matches!(part.form, Form::Table(_))) {
            true => costly.push(atom),
            false if atom.reads_step => pending.extend(&atom.parts),
            false => on_states.push(atom),
        }
    }
    [on_states, costly]
}

impl<'l, 'e, 'p> Lister<'l, 'e, 'p> {
    pub fn new(tables: &'l mut Tables<'e, 'p>, plan: &'l Plan, survey: Survey) -> Self {
        Lister { tables, plan, survey, atoms: atoms(plan), current: None }
    }

    pub fn visit(&mut self, at: usize) -> Outcome<()> {
        let (plan, cells) = (self.plan, self.survey.is_live.len());
        let mut codes = self.survey.state(at).repeat(2);
        self.current = None;
        self.tables.evaluator.spend(cells, plan.constraint.span)?;
        self.inspect(&codes, at, None)?;
        if !self.tables.holds(&plan.constraint, &codes)? {
            self.survey.has_outsiders = true;
            return Ok(());
        }
        self.survey.enliven_state(self.tables.evaluator, at)?;
        let mut is_stuck = true;
        for (index, each) in plan.moves.iter().enumerate() {
            self.current = Some(index);
            for step in self.tables.steps(each, &codes[..cells])?.iter().flat_map(|steps| steps.iter()) {
                is_stuck = false;
                codes.copy_within(..cells, cells);
                step.apply(&mut codes[cells..]);
                self.tables.evaluator.work += 2 + cells as u64 / 4;
                self.follow(at, step.title, &codes)?;
            }
        }
        self.survey.deadlock = self.survey.deadlock.or(is_stuck.then_some(at));
        let most = limits::STATES.min(limits::STATE_PARTS / cells.max(1));
        if self.survey.states.len() <= most {
            return Ok(());
        }
        let widest = (0..cells).max_by_key(|&cell| self.survey.counts[cell]).unwrap_or(0);
        let (place, count) = (self.tables.evaluator.layout.cell(widest), self.survey.counts[widest]);
        Err(too_many(
            place.span,
            format!("there are more than {most} states, in which `{}` has {count} values", place.name),
        ))
    }

    /// `codes` are those of the state `at`, and then of the one that the step leads to.
    fn follow(&mut self, at: usize, title: u32, codes: &[u32]) -> Outcome<()> {
        let (plan, target) = (self.plan, &codes[codes.len() / 2..]);
        let is_allowed = self.tables.holds(&plan.action_constraint, codes)?;
        // A fault of the constraint is reported when the target has its turn.
        if plan.claims.is_empty()
            && (!is_allowed || matches!(self.tables.holds(&plan.constraint, target), Ok(false)))
        {
            self.survey.exits.entry(title).or_default().push(at);
        }
        if !is_allowed {
            self.survey.has_outsiders = true;
            if !self.shows_violation(codes)? {
                return Ok(());
            }
            self.survey.trespasses.push(codes.into());
        }
        let states = &mut self.survey.states;
        let next = states
            .get_index_of(target)
            .unwrap_or_else(|| states.insert_full(target.into(), Some((at as u32, title))).0);
        self.inspect(codes, at, Some((next, title)))
    }

    /// Whether a step or its target breaks a claim that has held so far, or leaves it without a value.
    fn shows_violation(&mut self, codes: &[u32]) -> Outcome<bool> {
        let unbroken = self.plan.claims.iter().zip(&self.survey.violations).filter(|(_, it)| it.is_none());
        for Safety { condition, .. } in
            unbroken.flat_map(|(claim, _)| &claim.safety).filter(|it| !it.is_initial)
        {
            match self
                .tables
                .holds(condition, &codes[if condition.reads_step { 0 } else { codes.len() / 2 }..])
            {
                Ok(true) => {}
                Ok(false) | Err(Halt::Fault(_)) => return Ok(true),
                Err(halt) => return Err(halt),
            }
        }
        Ok(false)
    }

    /// Looks at a state with its stuttering step, or at a step.
    fn inspect(&mut self, codes: &[u32], state: usize, step: Option<(usize, u32)>) -> Outcome<()> {
        let (plan, cells) = (self.plan, self.survey.is_live.len());
        for (index, claim) in plan.claims.iter().enumerate() {
            for (part, Safety { condition, is_initial }) in claim.safety.iter().enumerate() {
                let applies = match step {
                    Some(_) => condition.reads_step,
                    None => !is_initial || self.survey.states[state].is_none(),
                };
                if applies && !self.tables.holds(condition, codes)? && self.survey.violations[index].is_none()
                {
                    self.survey.violations[index] = Some(Violation { part, state, step });
                    let last = step.map_or(state, |(next, _)| next);
                    if !self.tables.holds(&plan.constraint, &codes[cells..])? {
                        self.survey.culprits.push(last);
                        self.survey.enliven_state(self.tables.evaluator, last)?;
                    }
                }
            }
        }
        for atom in self.atoms[usize::from(step.is_some())..].iter().flatten() {
            match self.tables.holds(atom, codes) {
                Ok(_) | Err(Halt::Fault(_)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(())
    }
}
