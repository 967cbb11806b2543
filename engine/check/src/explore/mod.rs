//! Walking through a model, and measuring it.

mod graph;

pub use graph::Graph;

use crate::checker::Checker;
use crate::encode::{Encoder, Point};
use crate::system::Fan;
use crate::trace::{Move, Path, without_inputs};
use fastrand::Rng;
use num_bigint::BigUint;
use tertium_algebra::Element;
use tertium_dd::{Bdd, Direction, Result, Stop, Var};
use tertium_model::{ActionId, Claim, Role, Value, VarId};
use tertium_report::Topic;

/// The work to spend on finding out whether a state that is given in full is reachable.
const VETTING_EFFORT: u64 = 1 << 19;

pub struct Choices {
    /// Each target holds the inputs of the step to it.
    pub listed: Vec<(Option<Move>, Vec<Value>)>,
    pub total: BigUint,
}

pub struct Size {
    pub initial: BigUint,
    pub reachable: BigUint,
    pub possible: BigUint,
}

impl Checker {
    /// A reachable state with these values. One given in full is trusted if the model is too large to tell.
    pub fn locate(&mut self, given: &[(VarId, Value)]) -> Result<Option<Vec<Value>>> {
        let (matching, whole) = (self.matching(given)?, self.whole_system()?);
        let manager = &self.space.manager;
        let is_full = given.len() == self.plan.state_vars().count();
        let effort = if is_full { manager.threshold(VETTING_EFFORT) } else { u64::MAX };
        let among = match self.init.intersects(&matching)? {
            true => self.init.clone(),
            false => manager.within_budget(effort, || whole.reachable())?.unwrap_or_else(|| whole.care()),
        };
        Ok(self.space.pick(&among.and(&matching)?, None).map(|point| self.values_of(&point)))
    }

    fn matching(&mut self, given: &[(VarId, Value)]) -> Result<Bdd> {
        let plan = self.plan_mut();
        let tests: Vec<_> = given.iter().map(|&(var, value)| (plan.adopt_variable(var), value)).collect();
        let mut encoder = Encoder::new(&self.space, &self.plan.exprs);
        let tests = tests.into_iter().map(|(expr, value)| encoder.has_value(expr, value));
        self.space.manager.all(tests.collect::<Result<Vec<_>>>()?)
    }

    /// The steps from a state, or else the initial states, that have the values in `only`.
    pub fn choices(
        &mut self,
        from: Option<&[Value]>,
        only: &[(VarId, Value)],
        limit: usize,
    ) -> Result<Choices> {
        let (wanted, whole) = (self.matching(only)?, self.whole_system()?);
        let space = &self.space;
        let Some(from) = from else {
            let initial = self
                .init
                .and(&wanted)?
                .exists(&space.plain_set(&space.bits_with_role(&self.plan, Role::Input))?)?;
            let listed = space.members(&initial, &whole.state_bits, None, limit)?;
            let listed = listed.iter().map(|point| (None, self.values_of(point))).collect();
            return Ok(Choices { listed, total: initial.count(&whole.state_bits) });
        };
        let fan = Fan::new(&whole, &self.plan, space.encode(from))?;

        let mut choices = Choices { listed: Vec::new(), total: BigUint::ZERO };
        for spoke in fan.spokes()? {
            let steps = if only.is_empty() {
                spoke.set.clone()
            } else {
                wanted.restrict(&fan.frame(&spoke)?)?.and(&spoke.set)?
            };
            choices.total += steps.count(&spoke.bits);
            for target in
                space.members(&steps, &spoke.bits, Some(&fan.source), limit - choices.listed.len())?
            {
                let step =
                    Move { action: Some(spoke.action), weight: fan.step_weight(spoke.action, &target)? };
                choices.listed.push((Some(step), self.values_of(&target)));
            }
        }
        Ok(choices)
    }

    /// Each step is of an action picked evenly among the enabled ones. `None` if there is no initial state.
    pub fn walk(&mut self, from: Option<&[Value]>, steps: usize, seed: u64) -> Result<Option<Path>> {
        let (whole, mut rng) = (self.whole_system()?, Rng::with_seed(seed));
        let (plan, space) = (&self.plan, &self.space);
        if steps > space.longest_trace {
            return Err(Stop::Memory);
        }
        let first = match from {
            Some(state) => space.encode(state),
            None if self.init.is_false() => return Ok(None),
            None => self.at_random(&self.init, &whole.state_bits, space.encode(&[]), &mut rng)?,
        };
        let mut path = Path { states: vec![self.values_of(&first)], ..Path::default() };
        let mut actions: Vec<ActionId> = (0..plan.action_count as u32).map(ActionId).collect();
        for at in 0..steps {
            let fan = Fan::new(&whole, plan, space.encode(&path.states[at]))?;
            rng.shuffle(&mut actions);
            let enabled =
                actions.iter().find_map(|&action| fan.spoke(&whole.whole.relation, action).transpose());
            let Some(spoke) = enabled.transpose()? else { break };
            let target = self.at_random(&spoke.set, &spoke.bits, fan.source.clone(), &mut rng)?;
            path.moves
                .push(Move { action: Some(spoke.action), weight: fan.step_weight(spoke.action, &target)? });
            let values = self.values_of(&target);
            for input in plan.exprs.vars_with_role(Role::Input) {
                path.states[at][input.index()] = values[input.index()];
            }
            path.states.push(without_inputs(plan, &values));
            space.manager.charge(values.len() + actions.len())?;
        }
        Ok(Some(path))
    }

    /// The variables are drawn in the order of their declarations, so the diagrams' order plays no part.
    fn at_random(&self, set: &Bdd, bits: &[Var], mut point: Point, rng: &mut Rng) -> Result<Point> {
        let (space, mut set) = (&self.space, set.clone());
        let mut vars: Vec<VarId> = bits.iter().filter_map(|bit| space.owner(bit.plain())).collect();
        vars.sort_unstable();
        vars.dedup();
        for &bit in vars.into_iter().flat_map(|var| space.bits(var).iter().rev()) {
            let literal = space.manager.literal(bit.plain())?;
            let sides = [set.restrict(&literal.not())?, set.restrict(&literal)?];
            let value = sides[0].is_false() || !sides[1].is_false() && rng.bool();
            (point[bit.index()], set) = (value, sides[usize::from(value)].clone());
        }
        Ok(point)
    }

    /// Each property's value in a reachable state, if it is CTL and no query.
    pub fn watch(&mut self, state: &[Value]) -> Result<Vec<Option<Element>>> {
        let mut values = vec![None; self.plan.properties.len()];
        for (property, value) in values.iter_mut().enumerate() {
            if self.is_watchable(property) {
                *value = self.prover(property)?.value(Topic::Part { part: 0, elapsed: 0 }, state)?;
            }
        }
        Ok(values)
    }

    fn is_watchable(&self, property: usize) -> bool {
        let property = &self.plan.properties[property];
        matches!(property.claim, Claim::Ctl(_)) && property.placeholders.is_empty()
    }

    pub fn size(&mut self) -> Result<Size> {
        let (reachable, plan) = (self.count_reachable()?, &self.plan);
        let sizes = plan
            .state_vars()
            .map(|var| BigUint::from(plan.exprs.variable(var).domain.size(plan.exprs.algebra())));
        Ok(Size {
            initial: self.init.count(&self.space.state_bits(plan.state_vars())),
            reachable,
            possible: sizes.product(),
        })
    }

    pub fn diameter(&mut self) -> Result<u64> {
        let whole = self.whole_system()?;
        self.space.activity.enter("counting steps");
        let (mut ring, mut unseen, mut steps) = (whole.init.clone(), whole.init.not(), 0);
        loop {
            self.space.activity.iterate();
            ring = whole.whole.relation.step(Direction::Forward, &ring, &unseen)?;
            if ring.is_false() {
                return Ok(steps);
            }
            (unseen, steps) = (unseen.minus(&ring)?, steps + 1);
        }
    }
}
