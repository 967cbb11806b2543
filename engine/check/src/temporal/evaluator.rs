//! CTL. Each set is exact on the reachable states, and arbitrary elsewhere.

use super::memo::Memo;
use super::tableau::Accepted;
use super::{Arena, Constraints, Core};
use crate::encode::{Encoder, Space};
use crate::plan::{Fairness, LtlId, Plan, Term, TermId, Terms};
use crate::system::{Relation, Step, System};
use std::rc::Rc;
use tertium_dd::{Bdd, Result};
use tertium_model::{ExprId, Paths};

/// Fixpoints are kept for later properties until there are this many.
const KEPT_FIXPOINTS: usize = 48;

/// It lives for one question, so that the plan can grow before the next.
#[derive(Clone)]
pub struct Evaluator {
    pub plan: Rc<Plan>,
    pub workings: Rc<Workings>,
}

impl std::ops::Deref for Evaluator {
    type Target = Workings;

    fn deref(&self) -> &Workings {
        &self.workings
    }
}

/// What an evaluator has worked out.
pub struct Workings {
    pub system: Rc<System>,
    pub paths: Paths,
    /// If the system lacks some of the model's steps, the workings for all of them.
    full: Option<Rc<Workings>>,
    /// False if none is reachable.
    dead_ends: Bdd,
    sets: Memo<(TermId, usize), Bdd>,
    fair: Memo<usize, Bdd>,
    /// These are keyed by the first slice with the same relation, so that equal slices are computed once.
    path_relations: Memo<usize, Rc<Relation>>,
    arenas: Memo<(usize, Constraints), Rc<Arena>>,
    untils: Memo<(usize, Bdd, Bdd), Bdd>,
    globals: Memo<(usize, Constraints, Bdd), (Bdd, Core)>,
    pub(super) accepted: Memo<(LtlId, usize, Constraints), Accepted>,
}

impl Workings {
    pub fn new(system: Rc<System>, paths: Paths, dead_ends: Bdd) -> Workings {
        let (sets, fair, path_relations, arenas, untils, globals, accepted) = Default::default();
        Workings {
            system,
            paths,
            full: None,
            dead_ends,
            sets,
            fair,
            path_relations,
            arenas,
            untils,
            globals,
            accepted,
        }
    }

    pub fn space(&self) -> &Space {
        &self.system.space
    }

    pub fn finish_property(&self) {
        self.sets.forget_if_over(0);
        self.arenas.forget_if_over(KEPT_FIXPOINTS / 4);
        self.untils.forget_if_over(KEPT_FIXPOINTS);
        self.globals.forget_if_over(KEPT_FIXPOINTS);
        self.accepted.forget_if_over(KEPT_FIXPOINTS);
    }
}

impl Evaluator {
    /// Its paths take only the steps that meet some conditions. The dead ends and the fair states stay the same.
    pub fn meeting(&self, conditions: &[Bdd]) -> Result<Evaluator> {
        let fewer =
            Workings::new(Rc::new(self.system.meeting(conditions)?), self.paths, self.dead_ends.clone());
        Ok(Evaluator {
            plan: self.plan.clone(),
            workings: Rc::new(Workings { full: Some(self.workings.clone()), ..fewer }),
        })
    }

    fn in_full(&self) -> Evaluator {
        Evaluator { plan: self.plan.clone(), workings: self.full.as_ref().unwrap_or(&self.workings).clone() }
    }

    /// The initial states that count in a slice. In SMV they are the fair ones, wherever paths end.
    pub fn counted_initial(&self, slice: usize) -> Result<Bdd> {
        if self.plan.paths == Paths::Stay {
            Ok(self.system.init.clone())
        } else {
            self.system.init.and(&self.fair(slice)?)
        }
    }

    /// Whether the term's value, or if not `holds` its complement, lies in the slice in an initial state
    /// that counts. `EF` is asked as a question of reachability, which can stop early.
    pub fn is_met_initially(&self, term: TermId, slice: usize, holds: bool) -> Result<bool> {
        let (system, terms) = (&self.system, &self.plan.terms);
        let dual = self.space().algebra.dual_slice(slice);
        let counted = || self.counted_initial(if holds { slice } else { dual });
        match (&terms[term], holds) {
            (&Term::Not(operand), _) => self.is_met_initially(operand, dual, !holds),
            (Term::Or(operands), true) | (Term::And(operands), false) => operands
                .iter()
                .try_fold(false, |met, &operand| Ok(met || self.is_met_initially(operand, slice, holds)?)),
            (&Term::Until(Terms::TRUE, goal), _) if holds || self.has_one_initial_state() => {
                let reaches = |target: &Bdd| system.reaches(&system.slices[slice], target);
                // A goal that is never reached settles the question without any fair states.
                let is_met = reaches(&self.upper_bound(goal, slice)?)?
                    && reaches(&self.states(goal, slice)?.and(&self.fair(slice)?)?)?;
                Ok(if holds { is_met } else { !is_met && !counted()?.is_false() })
            }
            _ => {
                let initial = system.init.and(&self.states_where(term, slice, holds)?)?;
                Ok(!initial.is_false() && initial.intersects(&counted()?)?)
            }
        }
    }

    pub fn has_one_initial_state(&self) -> bool {
        self.system.init.count(&self.system.state_bits) == 1u8.into()
    }

    /// Includes the term's states, and needs no fixpoint.
    fn upper_bound(&self, term: TermId, slice: usize) -> Result<Bdd> {
        let parts =
            if let Term::And(operands) = &self.plan.terms[term] { operands.clone() } else { vec![term] };
        let plain = parts.into_iter().filter(|&part| !self.plan.terms.is_temporal(part));
        self.space().manager.all(plain.map(|part| self.states(part, slice)).collect::<Result<Vec<_>>>()?)
    }

    pub fn states_where(&self, term: TermId, slice: usize, holds: bool) -> Result<Bdd> {
        self.states(term, slice).map(|states| if holds { states } else { states.not() })
    }

    /// Where the term's value lies in the slice.
    pub fn states(&self, root: TermId, slice: usize) -> Result<Bdd> {
        let mut pending = vec![(root, slice)];
        while let Some(&(term, slice)) = pending.last() {
            let needs = self.needs(term, slice);
            let waiting = pending.len();
            pending.extend(needs.iter().filter(|need| self.sets.get(need).is_none()));
            if pending.len() == waiting {
                let operands: Vec<Bdd> = needs.iter().filter_map(|need| self.sets.get(need)).collect();
                self.sets.get_or((term, slice), || self.compute(term, slice, &operands))?;
                pending.pop();
            }
        }
        Ok(self.sets.get(&(root, slice)).expect("it was computed last"))
    }

    /// The sets that a term's set is made from.
    pub fn needs(&self, term: TermId, slice: usize) -> Vec<(TermId, usize)> {
        match self.plan.terms[term] {
            Term::Not(operand) => vec![(operand, self.space().algebra.dual_slice(slice))],
            Term::AtMost(f, g) => self.space().slices().flat_map(|slice| [(f, slice), (g, slice)]).collect(),
            ref term => term.operands().into_iter().map(|operand| (operand, slice)).collect(),
        }
    }

    fn compute(&self, term: TermId, slice: usize, operands: &[Bdd]) -> Result<Bdd> {
        let (space, system) = (self.space(), &self.system);
        let fair_goal = || operands[operands.len() - 1].and(&self.fair(slice)?);
        match self.plan.terms[term] {
            Term::Atom(expr) => {
                space.activity.enter("encoding the property");
                Encoder::new(space, &self.plan.exprs).slice(expr, slice)
            }
            Term::Not(_) => Ok(operands[0].not()),
            Term::And(_) => space.manager.all(operands.iter().cloned()),
            Term::Or(_) => space.manager.any(operands.iter().cloned()),
            Term::AtMost(..) => operands
                .chunks(2)
                .try_fold(space.constant(true), |all, pair| all.minus(&pair[0].minus(&pair[1])?)),
            Term::Next(_) => self.before(&system.slices[slice].relation, &fair_goal()?),
            Term::Step(_) => self.before(&*self.path_relation(slice)?, &operands[0]),
            Term::Until(..) => self.until(slice, &operands[0], &fair_goal()?),
            Term::Reach(_) => self.until(slice, &space.constant(true), &operands[0]),
            Term::Frozen(term) => self.in_full().states(term, slice),
            Term::Globally(_, ref assumed) if assumed.is_empty() && operands[0].is_true() => {
                self.infinite(slice)
            }
            Term::Globally(_, ref assumed) => Ok(self.globally(slice, &operands[0], assumed)?.0),
            Term::BoundedUntil(..) | Term::BoundedRelease(..) => Ok(self.stages(term, slice)?.at(0).clone()),
        }
    }

    pub fn racing<T>(&self, mut job: impl FnMut(Bdd) -> Result<T>) -> Result<T> {
        self.system.racing(|| {
            self.space().activity.enter("computing a fixpoint");
            job(self.system.care())
        })
    }

    pub(super) fn before(&self, relation: &Relation, set: &Bdd) -> Result<Bdd> {
        self.racing(|care| relation.before(&set.and(&care)?, &care))
    }

    pub(super) fn first_alike(&self, slice: usize) -> usize {
        let slices = &self.system.slices;
        slices.iter().position(|other| Rc::ptr_eq(other, &slices[slice])).unwrap_or(slice)
    }

    pub fn until(&self, slice: usize, f: &Bdd, g: &Bdd) -> Result<Bdd> {
        self.untils.get_or((self.first_alike(slice), f.clone(), g.clone()), || {
            self.racing(|care| {
                self.system.slices[slice].relation.until(self.space(), &f.and(&care)?, &g.and(&care)?)
            })
        })
    }

    pub fn globally(&self, slice: usize, f: &Bdd, assumed: &[ExprId]) -> Result<(Bdd, Core)> {
        if f.is_true() && assumed.is_empty() && self.is_every_path_fair(slice) {
            return Ok((f.clone(), Core { states: f.clone(), allowed: f.clone() }));
        }
        self.globals.get_or((self.first_alike(slice), self.constraints(slice, assumed)?, f.clone()), || {
            let arena = self.arena(slice, assumed)?;
            self.racing(|care| arena.fair_paths(self.space(), &f.and(&care)?))
        })
    }

    fn is_every_path_fair(&self, slice: usize) -> bool {
        let never_stops = self.full.is_none() && (self.paths == Paths::Stay || self.dead_ends.is_false());
        never_stops && !self.plan.has_fairness() && Rc::ptr_eq(&self.system.slices[slice], &self.system.whole)
    }

    pub fn asks_for_fair_states(&self) -> bool {
        self.paths == Paths::Dropped || self.plan.has_fairness()
    }

    /// What `EX` and `EU` ask of the state that they arrive in.
    pub fn fair(&self, slice: usize) -> Result<Bdd> {
        if self.asks_for_fair_states() {
            self.in_full().infinite(slice)
        } else {
            Ok(self.space().constant(true))
        }
    }

    /// `EG true`.
    fn infinite(&self, slice: usize) -> Result<Bdd> {
        let everything = self.space().constant(true);
        self.fair.get_or(slice, || {
            let states = self.globally(slice, &everything, &[])?.0;
            Ok(if states.is_true() || self.system.care().is_within(&states)? {
                everything.clone()
            } else {
                states
            })
        })
    }

    /// The relation that paths follow: with a loop at each dead end, if paths stay there.
    pub fn path_relation(&self, slice: usize) -> Result<Rc<Relation>> {
        let relation = &self.system.slices[slice].relation;
        if self.paths == Paths::Dropped || self.dead_ends.is_false() {
            return Ok(relation.clone());
        }
        self.path_relations.get_or(self.first_alike(slice), || {
            let stay = Step { action: None, writes: Vec::new(), clusters: vec![self.dead_ends.clone()] };
            Ok(Rc::new(relation.with_steps(self.space(), [&relation.steps[..], &[stay]].concat())?))
        })
    }

    pub fn arena(&self, slice: usize, assumed: &[ExprId]) -> Result<Rc<Arena>> {
        let constraints = self.constraints(slice, assumed)?;
        self.arenas.get_or((self.first_alike(slice), constraints.clone()), || {
            Ok(Rc::new(Arena::new(self.space(), self.path_relation(slice)?, constraints)?))
        })
    }

    pub fn constraints(&self, slice: usize, assumed: &[ExprId]) -> Result<Constraints> {
        let mut encoder = Encoder::new(self.space(), &self.plan.exprs);
        // Staying at a dead end meets every constraint on steps.
        let (staying, never) = (self.space().running(None)?, self.space().constant(false));
        let excused =
            |parts: &[Fairness]| if parts.iter().any(|part| part.reads_step) { &staying } else { &never };
        let mut constraints = Constraints::default();
        for &condition in &self.plan.justice {
            constraints.justice.push(encoder.slice(condition.expr, slice)?.or(excused(&[condition]))?);
        }
        for &condition in assumed {
            constraints.justice.push(encoder.boolean(condition)?);
        }
        for pair @ [trigger, response] in &self.plan.compassion {
            let mut conditions = [encoder.boolean(trigger.expr)?, encoder.boolean(response.expr)?];
            conditions[1] = conditions[1].or(excused(pair))?;
            constraints.compassion.push(conditions);
        }
        Ok(constraints)
    }
}
