//! Fills the tables for every state that can be reached, and so finds the values of each cell.
//!
//! States are listed breadth first. If there are many, `close` tries to do without the list.

mod close;
mod list;
mod table;

pub use table::{Answer, Step, Table, Tables};

use crate::eval::{Evaluator, Halt, Outcome, Slot, fault};
use crate::limits;
use crate::plan::Plan;
use crate::plan::outline::Outline;
use crate::value::Value;
use indexmap::IndexMap;
use list::Lister;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use tertium_source::{Diagnostic, Span};

/// Each with the state that first led to it and the title of that step, unless it is initial.
pub type States = IndexMap<Box<[u32]>, Option<(u32, u32)>, FxBuildHasher>;

#[derive(Default)]
pub struct Survey {
    pub states: States,
    /// For each cell and code, whether the model needs that value.
    pub is_live: Vec<Vec<bool>>,
    /// For each claim, the first state or step that breaks its safety.
    pub violations: Vec<Option<Violation>>,
    pub deadlock: Option<usize>,
    /// The states outside the constraint at which an invariant breaks, as TLC would report.
    pub culprits: Vec<usize>,
    /// The steps that break the action constraint but show a violation, each as its source and target.
    pub trespasses: Vec<Box<[u32]>>,
    /// Whether a constraint left any state or step out.
    pub has_outsiders: bool,
    /// If there is no claim: for the title of each step that breaks a constraint, the states that it starts in.
    pub exits: BTreeMap<u32, Vec<usize>>,
    pub cut: Option<Cut>,
    counts: Vec<usize>,
    stored: usize,
}

#[derive(Clone, Copy)]
pub struct Violation {
    /// An index into the claim's safety.
    pub part: usize,
    pub state: usize,
    /// The next state, and the title of the step.
    pub step: Option<(usize, u32)>,
}

/// Why the survey is not complete.
pub struct Cut {
    pub error: Diagnostic,
    /// For a fault: its state, and the move unless it is in a condition.
    pub site: Option<(usize, Option<usize>)>,
}

fn too_many(span: Span, message: String) -> Halt {
    let hint = "if there are infinitely many states, bound them with a guard or with a `CONSTRAINT` in the \
                configuration; otherwise try smaller constants";
    Halt::Limit(Diagnostic::error(span, message).hint(hint).into())
}

pub fn initial_states<'p>(
    evaluator: &mut Evaluator<'p>,
    outline: &Outline<'p>,
    span: Span,
) -> Outcome<Vec<Vec<Value>>> {
    let (mut states, mut size) = (Vec::new(), 0);
    evaluator.starts(outline.init.clone(), &mut |evaluator, _| {
        let value = |(cell, slot): (usize, &Slot)| match slot {
            Slot::Set(value) => Ok(value.clone()),
            _ => {
                let name = evaluator.variable_of(cell);
                let hint = format!("add `/\\ {name} = …` or `/\\ {name} \\in …` to it");
                fault(span, format!("the initial condition gives `{name}` no value"), &hint)
            }
        };
        let state: Vec<Value> =
            evaluator.store.next().iter().enumerate().map(value).collect::<Outcome<_>>()?;
        size += state.iter().map(Value::size).sum::<usize>();
        states.push(state);
        match states.len() > limits::STATES || size > limits::STATE_PARTS {
            true => Err(too_many(span, format!("there are more than {} initial states", states.len() - 1))),
            false => Ok(true),
        }
    })?;
    match states.is_empty() {
        true => fault(
            span,
            "no state meets the initial condition",
            "look for conditions that clash, or for an empty set",
        ),
        false => Ok(states),
    }
}

/// The only failure is that the layout does not fit. Once `patience` states are listed, it tries to do without.
pub fn survey(
    tables: &mut Tables,
    plan: &Plan,
    initial: &[Vec<Value>],
    patience: usize,
) -> Result<Survey, usize> {
    let cells = tables.evaluator.layout.cells.len();
    let violations = vec![None; plan.claims.len()];
    let survey =
        Survey { is_live: vec![Vec::new(); cells], counts: vec![0; cells], violations, ..Survey::default() };
    let mut lister = Lister::new(tables, plan, survey);
    for state in initial {
        let (mut codes, layout) = (vec![0; cells], lister.tables.evaluator.layout.clone());
        for (&root, value) in layout.roots.iter().zip(state) {
            layout.scatter(root, value, &mut |cell, value| {
                codes[cell] = lister.tables.evaluator.store.code(cell, value)
            })?;
        }
        lister.survey.states.insert(codes.into(), None);
    }
    let (mut at, mut may_close) = (0, plan.first_constraint().is_none());
    while at < lister.survey.states.len() {
        let outcome = match lister.survey.states.len() > patience && std::mem::take(&mut may_close) {
            true => close::close(lister.tables, plan, &mut lister.survey),
            false => lister.visit(at).map(|()| false).inspect(|_| at += 1),
        };
        lister.survey.cut = Some(match outcome {
            Ok(false) => continue,
            Ok(true) => break,
            Err(Halt::Reshape(place)) => return Err(place),
            Err(Halt::Fault(error)) => Cut { error: *error, site: Some((at, lister.current)) },
            Err(Halt::Limit(error)) => Cut { error: *error, site: None },
        });
        break;
    }
    Ok(lister.survey)
}

impl Survey {
    /// Notes that the model needs a value.
    fn enliven(&mut self, evaluator: &Evaluator, cell: usize, code: u32) -> Outcome<()> {
        let (is_live, code) = (&mut self.is_live[cell], code as usize);
        is_live.resize(is_live.len().max(code + 1), false);
        if std::mem::replace(&mut is_live[code], true) {
            return Ok(());
        }
        let (value, place) = (&evaluator.store.values[cell][code], evaluator.layout.cell(cell));
        (self.counts[cell], self.stored) = (self.counts[cell] + 1, self.stored + value.size());
        let name = &place.name;
        Err(too_many(
            place.span,
            match () {
                () if value.size() > limits::STORED_SIZE => {
                    format!("`{name}` grows beyond {} parts", limits::STORED_SIZE)
                }
                () if value.depth() >= limits::VALUE_DEPTH - 1 => format!("`{name}` nests ever more deeply"),
                () if self.counts[cell] > limits::VALUES || self.stored > limits::STORED_PARTS => {
                    format!(
                        "`{name}` takes more than {} values, such as {}",
                        self.counts[cell] - 1,
                        evaluator.words.quote(value)
                    )
                }
                () => return Ok(()),
            },
        ))
    }

    pub fn is_live(&self, cell: usize, code: u32) -> bool {
        self.is_live[cell].get(code as usize) == Some(&true)
    }

    fn enliven_state(&mut self, evaluator: &Evaluator, at: usize) -> Outcome<()> {
        (0..self.is_live.len()).try_for_each(|cell| self.enliven(evaluator, cell, self.state(at)[cell]))
    }

    pub fn state(&self, at: usize) -> &[u32] {
        self.states.get_index(at).expect("it was listed").0
    }
}
