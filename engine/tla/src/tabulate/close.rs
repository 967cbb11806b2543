//! Completes the tables for every combination of the cells' values, and adds the values that the steps then
//! give, until no new one comes. That covers the reachable states however many they are, and suits a system
//! of parts that each read few cells. The checker finds out which of the states can be reached.

use super::{Answer, Survey, Table, Tables};
use crate::eval::{Halt, Outcome};
use crate::plan::{Condition, Form, Plan};
use tertium_model::Connective;

/// The attempt may take this much work, and add this many branches.
const EFFORT: u64 = 25_000_000;
const BRANCHES: usize = 500_000;
/// The code of a cell that can have any value.
const ANY: u32 = u32::MAX;

/// Says whether it succeeded. If not, it leaves no trace.
pub fn close(tables: &mut Tables, plan: &Plan, survey: &mut Survey) -> Outcome<bool> {
    let before = (
        tables.tables.clone(),
        tables.branches,
        survey.is_live.clone(),
        survey.counts.clone(),
        survey.stored,
    );
    // Only a state that is known to be reached can give rise to it.
    let idle_change = tables.idle_change.clone();
    let (most_work, most_branches) = (tables.evaluator.work + EFFORT, tables.branches + BRANCHES);
    let mut attempt = Attempt { tables, plan, survey, most_work, most_branches };
    let is_closed = attempt.run().unwrap_or(false);
    tables.idle_change = idle_change;
    // A fault would refuse the model, although an invariant is known to break before it.
    let is_fault = |node: &super::table::Node| matches!(node.answer, Answer::Fault(_));
    let hides_violation = survey.violations.iter().any(Option::is_some)
        && tables.tables.iter().flat_map(|it| &it.nodes).any(is_fault);
    if is_closed && !hides_violation {
        return Ok(true);
    }
    (tables.tables, tables.branches, survey.is_live, survey.counts, survey.stored) = before;
    tables.evaluator.spend(0, plan.constraint.span).map(|()| false)
}

struct Attempt<'a, 'e, 'p> {
    tables: &'a mut Tables<'e, 'p>,
    plan: &'a Plan,
    survey: &'a mut Survey,
    most_work: u64,
    most_branches: usize,
}

impl Attempt<'_, '_, '_> {
    fn run(&mut self) -> Result<bool, Halt> {
        for at in 0..self.survey.states.len() {
            self.survey.enliven_state(self.tables.evaluator, at)?;
        }
        let mut on_steps = vec![false; self.tables.tables.len()];
        let fairness = self.plan.justice.iter().chain(self.plan.compassion.iter().flatten());
        let mut pending: Vec<&Condition> =
            self.plan.claims.iter().map(|it| &it.condition).chain(fairness).collect();
        while let Some(condition) = pending.pop() {
            if let Form::Table(index) = condition.form {
                on_steps[index] = condition.reads_step;
            }
            pending.extend(&condition.parts);
        }
        loop {
            let listed = |is_live: &Vec<bool>| {
                (0..is_live.len() as u32).filter(|&code| is_live[code as usize]).collect()
            };
            let live: Vec<Vec<u32>> = self.survey.is_live.iter().map(listed).collect();
            for (index, &is_on_steps) in on_steps.iter().enumerate() {
                if !self.complete(index, &live, is_on_steps)? {
                    return Ok(false);
                }
            }
            if !self.add_values()? {
                return Ok(true);
            }
        }
    }

    /// Whether that was within the effort.
    fn complete(&mut self, index: usize, live: &[Vec<u32>], is_on_steps: bool) -> Outcome<bool> {
        let (mut codes, mut at) = (self.survey.state(0).repeat(1 + usize::from(is_on_steps)), 0);
        let span = self.tables.questions[index].1;
        self.tables.answer(index, &codes)?;
        while let Some(node) = self.tables.tables[index].nodes.get(at) {
            if let Answer::Depends(read) = node.answer {
                for &code in &live[read as usize % live.len()] {
                    let table = &self.tables.tables[index];
                    if !table.edges.contains_key(&(at as u32, code)) {
                        table.path(at).for_each(|(read, code)| codes[read] = code);
                        codes[read as usize] = code;
                        self.tables.answer(index, &codes)?;
                    }
                    self.tables.evaluator.spend(2, span)?;
                    if self.tables.evaluator.work > self.most_work
                        || self.tables.branches > self.most_branches
                    {
                        return Ok(false);
                    }
                }
            }
            at += 1;
        }
        Ok(true)
    }

    /// Adds the values of each step whose guard may hold, and says whether any is new.
    fn add_values(&mut self) -> Outcome<bool> {
        let (mut found, mut codes) = (Vec::new(), vec![ANY; self.survey.is_live.len()]);
        for each in &self.plan.moves {
            let table = &self.tables.tables[each.table];
            for (at, node) in table.nodes.iter().enumerate() {
                let Answer::Steps(steps) = &node.answer else { continue };
                let writes = steps.iter().flat_map(|step| &step.writes);
                let mut new =
                    writes.filter(|&&(cell, code)| !self.survey.is_live(cell as usize, code)).peekable();
                if new.peek().is_some() {
                    codes.fill(ANY);
                    table.path(at).for_each(|(read, code)| codes[read] = code);
                    found.extend(
                        new.filter(|_| known(&self.tables.tables, &each.guard, &codes) != Some(false)),
                    );
                }
            }
        }
        for &(cell, code) in &found {
            self.survey.enliven(self.tables.evaluator, cell as usize, code)?;
        }
        Ok(!found.is_empty())
    }
}

/// The value of a guard, if the cells that are known settle it.
fn known(tables: &[Table], condition: &Condition, codes: &[u32]) -> Option<bool> {
    let mut parts = condition.parts.iter().map(|part| known(tables, part, codes));
    match condition.form {
        Form::Table(index) => match tables[index].nodes[tables[index].descend(codes)?].answer {
            Answer::Truth(truth) => Some(truth),
            _ => None,
        },
        Form::Join(Connective::Not) => parts.next()?.map(|truth| !truth),
        Form::Join(junction @ (Connective::And | Connective::Or)) => {
            let decisive = Some(junction == Connective::Or);
            let values: Vec<Option<bool>> = parts.collect();
            if values.contains(&decisive) {
                decisive
            } else {
                decisive.filter(|_| !values.contains(&None)).map(|it| !it)
            }
        }
        _ => None,
    }
}
