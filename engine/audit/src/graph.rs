//! A graph of weighted steps, and the values of its paths.
//!
//! A path's value is at least a join-irreducible exactly if each weight and operand on it is. So the join over
//! some paths is that of the irreducibles for which such a path exists.

use crate::budget::Result;
use crate::cycles::{Cursor, Goal, Link, Network, leads_to};
use crate::run::space::{Space, Step};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use tertium_algebra::{Algebra, Element};
use tertium_model::ExprId;

/// One value for each node of a graph.
pub type Values = Vec<Element>;

/// The steps of this many nodes share an allocation. One for all would need thrice its size to grow.
const BLOCK: usize = 1 << 12;

/// The steps that leave each node. Their targets are nodes too.
#[derive(Default)]
pub struct Shape {
    blocks: Vec<Vec<Step>>,
    /// Where each node's steps lie in its block.
    ranges: Vec<[u32; 2]>,
    step_count: usize,
    /// The state that each node stands for. It is empty if their numbers are the same.
    states: Vec<usize>,
    /// The values of the atoms that were asked for.
    atoms: RefCell<FxHashMap<ExprId, Rc<Values>>>,
}

impl Shape {
    pub fn of_states(states: Vec<usize>) -> Shape {
        Shape { states, ..Shape::default() }
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn step_count(&self) -> usize {
        self.step_count
    }

    pub fn step_bytes(&self) -> usize {
        self.step_count * size_of::<Step>()
    }

    /// Adds a node.
    pub fn push(&mut self, steps: &[Step]) {
        if self.len().is_multiple_of(BLOCK) {
            self.blocks.last_mut().into_iter().for_each(Vec::shrink_to_fit);
            self.blocks.push(Vec::new());
        }
        let block = &mut self.blocks[self.ranges.len() / BLOCK];
        self.ranges.push([block.len(), block.len() + steps.len()].map(|end| end as u32));
        block.extend(steps);
        self.step_count += steps.len();
    }

    #[inline]
    pub fn steps(&self, node: usize) -> &[Step] {
        let [start, end] = self.ranges[node];
        &self.blocks[node / BLOCK][start as usize..end as usize]
    }

    /// From now on the atom has these values, as a query's placeholder needs.
    pub fn suppose(&self, atom: ExprId, values: Values) {
        self.atoms.borrow_mut().insert(atom, values.into());
    }

    pub fn keep_atoms(&self, is_kept: &dyn Fn(ExprId) -> bool) {
        self.atoms.borrow_mut().retain(|&atom, _| is_kept(atom));
    }
}

/// The values of an atom.
pub enum Atom {
    OnNodes(Rc<Values>),
    /// By label.
    OnSteps(Values),
}

impl Atom {
    #[inline]
    pub fn at(&self, (node, step): (usize, Step)) -> Element {
        match self {
            Atom::OnNodes(values) => values[node],
            Atom::OnSteps(values) => values[usize::from(step.label)],
        }
    }
}

/// The model's states, or the positions of a trace.
#[derive(Clone)]
pub struct Graph<'a> {
    pub space: &'a Space,
    pub shape: Rc<Shape>,
    pub initial: Rc<[usize]>,
    /// Whether the loops at dead ends count as steps.
    pub with_stays: bool,
}

impl<'a> Graph<'a> {
    pub fn algebra(&self) -> &'a Algebra {
        self.space.algebra()
    }

    pub fn size(&self) -> usize {
        self.shape.len()
    }

    pub fn top(&self) -> Values {
        vec![self.algebra().top(); self.size()]
    }

    pub fn steps(&self, node: usize) -> impl Iterator<Item = Step> {
        self.shape.steps(node).iter().copied().filter(|step| self.with_stays || !step.stays)
    }

    /// For an atom that reads no step. Where it is undefined, the model is refused and any value will do.
    pub fn in_nodes(&self, atom: ExprId) -> Result<Rc<Values>> {
        let Shape { atoms, states, .. } = &*self.shape;
        if let Some(values) = atoms.borrow().get(&atom) {
            return Ok(values.clone());
        }
        self.space.budget.has_room(self.size(), 2 * (atoms.borrow().len() + 4))?;
        let (algebra, evaluate, mut values) = (self.algebra(), self.space.evaluator(atom), self.top());
        for (node, value) in values.iter_mut().enumerate() {
            let found = evaluate(states.get(node).copied().unwrap_or(node))?;
            *value = found.map_or(algebra.bottom(), |found| found.element(algebra));
        }
        self.shape.suppose(atom, values);
        self.in_nodes(atom)
    }

    pub fn atom(&self, atom: ExprId) -> Result<Atom> {
        Ok(match self.space.system.on_steps.iter().position(|known| known.expr == atom) {
            Some(column) => Atom::OnSteps(self.space.labels.borrow().iter().map(|row| row[column]).collect()),
            None => Atom::OnNodes(self.in_nodes(atom)?),
        })
    }

    /// Each node's join, over the steps that leave it, of the weight and `value`.
    pub fn leaving(&self, value: &dyn Fn(usize, Step) -> Element) -> Result<Values> {
        let (algebra, mut sums) = (self.algebra(), self.top());
        for (node, sum) in sums.iter_mut().enumerate() {
            self.space.budget.spend(1 + self.shape.steps(node).len())?;
            let terms = self.steps(node).map(|step| algebra.meet(step.weight, value(node, step)));
            *sum = terms.fold(algebra.bottom(), |a, b| algebra.join(a, b));
        }
        Ok(sums)
    }

    pub fn pre(&self, goal: &[Element]) -> Result<Values> {
        self.leaving(&|_, step| goal[step.target()])
    }

    /// The join, over the finite paths from each node, of their weight, `hold` on the way and `goal` at the end.
    pub fn until(&self, hold: &[Element], goal: &[Element]) -> Result<Values> {
        self.join_over_paths(hold, Some(goal))
    }

    /// The join, over the fair paths from each node, of their weight and `hold` all along them.
    pub fn fair_globally(&self, hold: &[Element]) -> Result<Values> {
        self.join_over_paths(hold, None)
    }

    fn join_over_paths(&self, hold: &[Element], goal: Option<&[Element]>) -> Result<Values> {
        let algebra = self.algebra();
        let mut sums = vec![algebra.bottom(); self.size()];
        for &part in algebra.irreducibles() {
            let mut slice = Slice::new(self, part, hold);
            let is_goal = |node: usize| goal.is_some_and(|goal| algebra.at_most(part, goal[node]));
            if goal.is_none() {
                slice = slice.with_fairness()?;
            } else if !(0..self.size()).any(is_goal) {
                continue;
            }
            let goal = if goal.is_some() { Goal::Nodes(&is_goal) } else { Goal::FairCycle };
            let leads = leads_to(&slice, &self.space.budget, &mut (0..self.size()), goal)?;
            for (sum, _) in sums.iter_mut().zip(leads).filter(|(_, leads)| *leads) {
                *sum = algebra.join(*sum, part);
            }
        }
        Ok(sums)
    }

    pub fn join_of_initial(&self, values: &[Element]) -> Element {
        let algebra = self.algebra();
        self.initial.iter().fold(algebra.bottom(), |sum, &node| algebra.join(sum, values[node]))
    }

    /// The fewest steps from a start to a goal, through nodes that hold. Every value must be at least `part`.
    pub fn distance(
        &self,
        part: Element,
        starts: &[usize],
        hold: &[Element],
        goal: &[Element],
    ) -> Result<Option<usize>> {
        let has = |value: Element| self.algebra().at_most(part, value);
        let (mut is_seen, mut frontier, mut distance) = (vec![false; self.size()], starts.to_vec(), 0);
        while !frontier.is_empty() {
            if frontier.iter().any(|&node| has(goal[node])) {
                return Ok(Some(distance));
            }
            for node in std::mem::take(&mut frontier).into_iter().filter(|&node| has(hold[node])) {
                self.space.budget.spend(1 + self.shape.steps(node).len())?;
                let targets = self.steps(node).filter(|step| has(step.weight)).map(Step::target);
                frontier.extend(targets.filter(|&target| !std::mem::replace(&mut is_seen[target], true)));
            }
            distance += 1;
        }
        Ok(None)
    }
}

/// The steps whose weight, and the value of `hold` at whose source, are at least one irreducible.
pub struct Slice<'a> {
    pub graph: &'a Graph<'a>,
    /// By value.
    is_enough: Vec<bool>,
    hold: &'a [Element],
    demands: Vec<Demand>,
}

struct Demand {
    /// Justice has none: every step triggers it.
    trigger: Option<Atom>,
    response: Atom,
    is_met_by_staying: bool,
}

impl<'a> Slice<'a> {
    pub fn new(graph: &'a Graph<'a>, part: Element, hold: &'a [Element]) -> Slice<'a> {
        let is_enough =
            graph.algebra().elements().map(|value| graph.algebra().at_most(part, value)).collect();
        Slice { graph, is_enough, hold, demands: Vec::new() }
    }

    pub fn with_fairness(mut self) -> Result<Slice<'a>> {
        let (graph, model) = (self.graph, self.graph.space.model());
        for condition in &model.justice {
            let response = graph.atom(condition.expr)?;
            self.demands.push(Demand { trigger: None, response, is_met_by_staying: condition.reads_step });
        }
        for (trigger, response) in &model.compassion {
            let is_met_by_staying = trigger.reads_step || response.reads_step;
            let (trigger, response) = (Some(graph.atom(trigger.expr)?), graph.atom(response.expr)?);
            self.demands.push(Demand { trigger, response, is_met_by_staying });
        }
        Ok(self)
    }

    #[inline]
    pub fn has(&self, (node, step): (usize, Step)) -> bool {
        let counts = self.graph.with_stays || !step.stays;
        counts && self.is_enough[step.weight.index()] && self.is_enough[self.hold[node].index()]
    }
}

impl Network for Slice<'_> {
    fn size(&self) -> usize {
        self.graph.size()
    }

    fn next_link(&self, node: usize, cursor: &mut Cursor) -> Option<Link> {
        let steps = self.graph.shape.steps(node);
        loop {
            let step = *steps.get(cursor.step as usize)?;
            cursor.step += 1;
            if self.has((node, step)) {
                return Some(Link { target: step.target(), origin: (node, step), guess: 0 });
            }
        }
    }

    fn demands(&self) -> usize {
        self.demands.len()
    }

    fn triggers(&self, demand: usize, link: &Link) -> bool {
        self.demands[demand].trigger.as_ref().is_none_or(|atom| self.is_enough[atom.at(link.origin).index()])
    }

    fn meets(&self, demand: usize, link: &Link) -> bool {
        let Demand { response, is_met_by_staying, .. } = &self.demands[demand];
        *is_met_by_staying && link.origin.1.stays || self.is_enough[response.at(link.origin).index()]
    }
}
