//! A path that is being built, state by state.

use super::search::Effort;
use super::{Move, Path};
use crate::encode::{Point, Space, contains};
use crate::plan::Plan;
use crate::system::{Relation, Step, System};
use std::rc::Rc;
use tertium_algebra::Element;
use tertium_dd::{Bdd, Bit, Direction, Result, Stop, Var};
use tertium_model::{ActionId, Role, Valuation, Value, Variable};

#[derive(Clone)]
pub(super) struct Hop {
    pub action: Option<ActionId>,
    inputs: Vec<(Bit, bool)>,
}

pub struct Trail<'a> {
    pub(super) system: &'a System,
    /// The system's state bits, and those of a tableau.
    bits: Vec<Var>,
    /// Where the path may start. The choice waits until a search can make it well.
    start: Bdd,
    /// Every state on the path lies here.
    pub(super) care: Bdd,
    pub(super) effort: Effort,
    pub(super) points: Vec<Point>,
    pub(super) hops: Vec<Hop>,
    pub(super) loop_start: Option<usize>,
    pub(super) has_detour: bool,
}

impl<'a> Trail<'a> {
    /// `care` holds every reachable state.
    pub fn new(system: &'a System, more_bits: &[Var], care: &Bdd, effort: Effort) -> Result<Trail<'a>> {
        Ok(Trail {
            bits: [&system.state_bits, more_bits].concat(),
            start: system.init.clone(),
            care: care.and(&system.care())?,
            points: Vec::new(),
            hops: Vec::new(),
            loop_start: None,
            has_detour: false,
            system,
            effort,
        })
    }

    pub(super) fn space(&self) -> &'a Space {
        &self.system.space
    }

    /// The index of the last state.
    pub fn end(&self) -> usize {
        self.points.len().saturating_sub(1)
    }

    pub fn is_unstarted(&self) -> bool {
        self.points.is_empty()
    }

    /// The last state, or all that could be the first.
    pub fn here(&self) -> Result<Bdd> {
        self.points.last().map_or(Ok(self.start.clone()), |point| self.set_of(point))
    }

    /// The caller knows that the path can end in `set`.
    pub fn narrow(&mut self, set: &Bdd) -> Result<()> {
        if self.points.is_empty() {
            self.start = self.start.and(set)?;
        }
        Ok(())
    }

    pub fn start_at(&mut self, point: Point) {
        self.points = vec![point];
    }

    /// Chooses the first state, if that is still open.
    pub fn settle(&mut self) {
        if self.points.is_empty() {
            self.points.push(self.pick(&self.start, None));
        }
    }

    pub fn state_is_in(&self, state: usize, set: &Bdd) -> bool {
        contains(set, &self.points[state])
    }

    pub(super) fn set_of(&self, point: &Point) -> Result<Bdd> {
        self.space().cube(&self.bits, point)
    }

    /// A member of a set of valid states that differs little from `near`.
    pub(super) fn pick(&self, set: &Bdd, near: Option<&Point>) -> Point {
        self.space().pick(set, near).expect("the fixpoints promise a state")
    }

    /// A member of `within` that is one step after the point, or backward, one step before it.
    pub(super) fn neighbour(
        &self,
        relation: &Relation,
        direction: Direction,
        point: &Point,
        within: &Bdd,
    ) -> Result<Point> {
        Ok(self.pick(&relation.step(direction, &self.set_of(point)?, within)?, Some(point)))
    }

    /// Takes one step into `goal`, which the caller knows to be possible.
    pub fn step(&mut self, relation: &Relation, goal: &Bdd) -> Result<()> {
        if self.points.is_empty() {
            self.start = relation.before(goal, &self.start)?;
            self.settle();
        }
        let next = self.neighbour(relation, Direction::Forward, &self.points[self.end()], goal)?;
        self.extend(relation, [next])
    }

    pub(super) fn extend(
        &mut self,
        relation: &Relation,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<()> {
        for point in points {
            if let Some(last) = self.points.last() {
                let found =
                    relation.steps.iter().find_map(|step| self.hop(step, last, &point, &[]).transpose());
                self.hops.push(found.expect("the relation links the two states")?);
                self.space().manager.charge(relation.steps.len() + self.bits.len())?;
            }
            self.points.push(point);
        }
        self.require_room(0)
    }

    pub(super) fn require_room(&self, more_states: usize) -> Result<()> {
        if self.points.len() + more_states > self.space().longest_trace { Err(Stop::Memory) } else { Ok(()) }
    }

    /// How the step leads from one state to the other, if it does with the given inputs.
    fn hop(&self, step: &Step, from: &Point, to: &Point, given: &[(Bit, bool)]) -> Result<Option<Hop>> {
        let space = self.space();
        let differs = |var: &&Var| from[var.index()] != to[var.index()];
        let value_of =
            |bit: Bit| if bit.is_primed() { to[bit.var().index()] } else { from[bit.var().index()] };
        let mut inputs = space.manager.cube(given.iter().copied())?;
        for cluster in &step.clusters {
            // Most steps fail here, before anything is built for them.
            if !cluster.could_hold(|bit| space.input_of(bit).is_none().then(|| value_of(bit))) {
                return Ok(None);
            }
        }
        if self.bits.iter().filter(differs).any(|var| step.writes.binary_search(var).is_err()) {
            return Ok(None);
        }
        let both = self.bits.iter().map(|var| var.plain()).chain(step.writes.iter().map(|var| var.primed()));
        let both = space.manager.cube(both.map(|bit| (bit, value_of(bit))))?;
        for cluster in &step.clusters {
            inputs = inputs.and(&cluster.restrict(&both)?)?;
        }
        Ok(inputs.pick(|_| false).map(|inputs| Hop { action: step.action, inputs }))
    }

    /// The join over the choices that a rule could make between the two states.
    fn weight(&self, plan: &Plan, hop: &Hop, from: &Point, to: &Point) -> Result<Element> {
        let (space, slices) = (self.space(), &self.system.slices);
        if hop.action.is_none() || slices.iter().all(|slice| Rc::ptr_eq(slice, &slices[0])) {
            return Ok(space.algebra.top());
        }
        let visible = space.bits_with_role(plan, Role::Input).into_iter();
        let given: Vec<_> =
            visible.map(|var| (var.plain(), hop.inputs.contains(&(var.plain(), true)))).collect();
        let mut weight = space.algebra.bottom();
        for (slice, &irreducible) in slices.iter().zip(space.algebra.irreducibles()) {
            let mut steps = slice.relation.steps.iter().filter(|step| step.action == hop.action);
            if steps.find_map(|step| self.hop(step, from, to, &given).transpose()).transpose()?.is_some() {
                weight = space.algebra.join(weight, irreducible);
            }
        }
        Ok(weight)
    }

    pub fn finish(&mut self, plan: &Plan) -> Result<Path> {
        self.settle();
        self.bits.clone_from(&self.system.state_bits);
        let (mut states, mut moves) = (Vec::new(), Vec::new());
        for (index, point) in self.points.iter().enumerate() {
            let mut with_inputs = point.clone();
            if let Some(hop) = self.hops.get(index) {
                hop.inputs.iter().for_each(|&(bit, value)| with_inputs[bit.var().index()] = value);
                let next = self.points.get(index + 1).or(self.loop_start.map(|start| &self.points[start]));
                let weight = self.weight(plan, hop, point, next.expect("a hop leads somewhere"))?;
                moves.push(Move { action: hop.action, weight });
            }
            states.push(with_derived(plan, self.space().decode(&with_inputs)));
            self.space().manager.charge(point.len() + 8 * plan.derived.len())?;
        }
        let cone = &self.system.cone;
        let mut omitted: Vec<_> = plan.exprs.var_ids().filter(|&var| !cone.contains(var)).collect();
        if !omitted.is_empty() {
            let is_unknown = |value| plan.exprs.support([value]).into_iter().any(|var| !cone.contains(var));
            omitted.extend(plan.derived.iter().filter(|&&(_, value)| is_unknown(value)).map(|&(var, _)| var));
            omitted.sort_unstable();
        }
        let Trail { loop_start, has_detour, .. } = *self;
        Ok(Path { states, moves, loop_start, arrival: None, remarks: Vec::new(), omitted, has_detour })
    }
}

pub fn with_derived(plan: &Plan, mut state: Vec<Value>) -> Vec<Value> {
    let values =
        plan.exprs.evaluate_all(plan.derived.iter().map(|&(_, value)| value), Valuation::of_state(&state));
    for (&(var, _), value) in plan.derived.iter().zip(values) {
        state[var.index()] = value.expect("only total values are inlined");
    }
    state
}

/// Gives each input its first value, so that equal states have equal lists.
pub fn without_inputs(plan: &Plan, state: &[Value]) -> Vec<Value> {
    let value = |(variable, &value): (&Variable, &Value)| match variable.role {
        Role::State => value,
        Role::Input | Role::Choice => variable.domain.value(plan.exprs.algebra(), 0),
    };
    plan.exprs.variables().iter().zip(state).map(value).collect()
}
