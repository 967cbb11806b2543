//! Confirms a whole proof, claim by claim, and trusts no value in it.
//!
//! Each reason must give its bound with only its own premises known. A claim rests on smaller subformulas,
//! or on its own topic a step later. For a least fixpoint, any cycle of the latter is sound; for the others,
//! [`Replay::confirm_cycles`] looks for the fair ones.

mod circles;
mod evidence;
mod interval;
mod lasso;
mod operator;
mod timeline;

pub use interval::Interval;

use crate::budget::Exceeded;
use crate::replay::path::Path;
use crate::replay::require;
use crate::run::space::Space;
use crate::shown::{read_state, show_state};
use crate::{Audit, Rejection, Replayer};
use circles::Link;
use evidence::Evidence;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::ops::ControlFlow::{Break, Continue};
use tertium_algebra::{Algebra, Element};
use tertium_model::{Connective, Formula, Paths};
use tertium_report::{Bound, Claim, Proof, Reason, Statement, Topic};

const WHOLE: Topic = Topic::Part { part: 0, elapsed: 0 };

/// Why a proof was not confirmed, and at which claim. With none, it is at the property as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub claim: Option<Claim>,
    pub rejection: Rejection,
}

/// A topic in a state.
type Key = (Topic, usize);

/// Gives one level of a claim's proof, or of the whole property's, with no premise left out.
pub type Expand<'a> = dyn FnMut(Option<&Claim>) -> Option<Proof> + 'a;

impl From<Rejection> for Box<Flaw> {
    fn from(rejection: Rejection) -> Box<Flaw> {
        Box::new(Flaw { claim: None, rejection })
    }
}

impl Audit {
    /// Returns the value that is proved, and the number of claims that it took.
    ///
    /// For LTL and for invariants on steps, the lower bound has no proof, and is compared with this checker's value.
    pub fn replay_proof(&self, property: usize, expand: &mut Expand) -> Result<(Element, usize), Box<Flaw>> {
        let low = self.value(property).map_err(Rejection::from)?.ok_or(Rejection::Unproved)?;
        self.replayer().replay_above(low, property, usize::MAX, expand)
    }
}

impl Replayer {
    /// The value that is proved. For LTL and for invariants on steps, only bottom has a proof.
    pub fn replay_proof(
        &self,
        property: usize,
        most_claims: usize,
        expand: &mut Expand,
    ) -> Result<Element, Box<Flaw>> {
        Ok(self.replay_above(self.space.algebra().bottom(), property, most_claims, expand)?.0)
    }

    /// Whether it is proved that some path from an initial state counts.
    pub fn has_path(&self, most_claims: usize, expand: &mut Expand) -> Result<bool, Box<Flaw>> {
        let mut replay = Replay::new(&self.space, Vec::new(), most_claims);
        for state in replay.initial_states()? {
            if self.every_path_counts() || replay.fair_path(state, expand)? != self.space.algebra().bottom() {
                return replay.finish(expand).map(|_| true);
            }
        }
        Ok(false)
    }

    fn replay_above(
        &self,
        low: Element,
        property: usize,
        most_claims: usize,
        expand: &mut Expand,
    ) -> Result<(Element, usize), Box<Flaw>> {
        let (space, root) = (&*self.space, expand(None).ok_or(Rejection::Unproved)?);
        let written = &space.system.written[property];
        space.budget.renew();
        let (formula, topic) = match &written.claim {
            tertium_model::Claim::Ctl(formula) => (formula, WHOLE),
            tertium_model::Claim::Invariant(formula) if !written.on_steps => (formula, Topic::Always),
            claim => return Ok((timeline::confirm(space, claim, low, &root)?, 0)),
        };
        let mut replay = Replay::new(space, formula.parts(), most_claims);
        let value = replay.confirm_root(&root, topic, expand)?;
        Ok((value, replay.finish(expand)?))
    }
}

struct Replay<'a> {
    space: &'a Space,
    parts: Vec<&'a Formula>,
    /// Every claim met so far. Each gets its turn to be proved.
    claims: IndexMap<Key, Claimed, FxBuildHasher>,
    most_claims: usize,
    links: Vec<Link>,
}

struct Claimed {
    claim: Claim,
    value: Element,
}

impl<'a> Replay<'a> {
    fn new(space: &'a Space, parts: Vec<&'a Formula>, most_claims: usize) -> Replay<'a> {
        space.budget.renew();
        Replay { space, parts, claims: IndexMap::default(), most_claims, links: Vec::new() }
    }

    /// Confirms every claim that was assumed, and those that they rest on. Returns their number.
    fn finish(&mut self, expand: &mut Expand) -> Result<usize, Box<Flaw>> {
        let mut done = 0;
        while let Some((&key, claimed)) = self.claims.get_index(done) {
            let proof = expand(Some(&claimed.claim)).ok_or(Rejection::Unproved);
            proof.and_then(|proof| self.confirm(key, &proof)).map_err(|why| self.flaw(key, why))?;
            done += 1;
        }
        self.confirm_cycles().map(|()| done)
    }

    fn flaw(&self, key: Key, rejection: Rejection) -> Box<Flaw> {
        Box::new(Flaw { claim: Some(self.claims[&key].claim.clone()), rejection })
    }

    /// Notes that a statement is to be proved.
    fn assume(&mut self, statement: &Statement) -> Result<(Key, Element), Rejection> {
        let claim = statement.claim.as_ref().ok_or(Rejection::Unproved)?;
        let key = (claim.topic, read_state(self.space, &claim.state, 0)?);
        let value = element(self.space.algebra(), &statement.value)?;
        let claimed = self.claims.entry(key).or_insert_with(|| Claimed { claim: claim.clone(), value });
        require(claimed.value == value, Rejection::Inconsistent)?;
        require(self.claims.len() <= self.most_claims, Exceeded::States.into())?;
        Ok((key, value))
    }

    fn initial_states(&self) -> Result<Vec<usize>, Rejection> {
        let mut states = Vec::new();
        self.space.each_initial(&[], &mut |state, _| {
            states.push(state);
            if states.len() > self.most_claims { Break(()) } else { Continue(()) }
        })?;
        require(states.len() <= self.most_claims, Exceeded::States.into()).map(|()| states)
    }

    /// Asks how far a path that counts starts in a state, and notes that this is to be proved.
    fn fair_path(&mut self, state: usize, expand: &mut Expand) -> Result<Element, Rejection> {
        let claim = Claim { topic: Topic::FairPath, state: show_state(self.space, state) };
        let (key, value) = self.assume(&expand(Some(&claim)).ok_or(Rejection::Unproved)?.statement)?;
        require(key == (Topic::FairPath, state), Rejection::Unproved).map(|()| value)
    }

    /// The meet of what is known of the topic in these initial states, each as far as it counts.
    fn over_initial(
        &mut self,
        topic: Topic,
        states: &[usize],
        known: &dyn Fn(usize) -> Option<Element>,
        expand: &mut Expand,
    ) -> Result<Interval, Rejection> {
        let algebra = self.space.algebra();
        let mut meet = Interval::exactly(algebra.top());
        for &state in states {
            // A proof may take it as read that an initial state counts, so that is asked for apart.
            let may_not_count = topic == WHOLE && self.space.model().paths == Paths::Dropped;
            let counts = if may_not_count { self.fair_path(state, expand)? } else { algebra.top() };
            let term =
                Interval::exactly(algebra.not(counts)).or(algebra, Interval::of(algebra, known(state)));
            meet = meet.and(algebra, term);
        }
        Ok(meet)
    }

    fn confirm_root(
        &mut self,
        proof: &Proof,
        topic: Topic,
        expand: &mut Expand,
    ) -> Result<Element, Rejection> {
        let algebra = self.space.algebra();
        if proof.statement.claim.is_some() {
            let (key, value) = self.assume(&proof.statement)?;
            self.confirm(key, proof)?;
            let (states, known) = (self.initial_states()?, |state| (key == (topic, state)).then_some(value));
            let known = self.over_initial(topic, &states, &known, expand)?;
            return known.value().filter(|&whole| whole == value).ok_or(Rejection::DoesNotFollow);
        }
        conclude(algebra, proof, &mut |reason| {
            let evidence = Evidence::gather(self, None, reason)?;
            let mut known =
                self.over_initial(topic, &evidence.states, &|state| evidence.fact(topic, state), expand)?;
            if reason.bound == Bound::AtMost {
                known.low = algebra.bottom();
            } else {
                let is_listed = |state: &usize| evidence.states.contains(state);
                require(self.initial_states()?.iter().all(is_listed), Rejection::Incomplete)?;
            }
            if topic == Topic::Always {
                known.high = algebra.meet(known.high, self.operator(topic)?.on_path(&evidence)?.high);
            }
            Ok(known)
        })
    }

    fn confirm(&mut self, key: Key, proof: &Proof) -> Result<(), Rejection> {
        let (proved, value) = self.assume(&proof.statement)?;
        require(proved == key, Rejection::Unproved)?;
        let space = self.space;
        let concluded = conclude(space.algebra(), proof, &mut |reason| {
            let evidence = Evidence::gather(self, Some(key.1), reason)?;
            self.infer(key, value, reason, &evidence)
        });
        concluded.map(drop)
    }

    /// What one reason's evidence shows of a claim's value.
    fn infer(
        &mut self,
        key: Key,
        value: Element,
        reason: &Reason,
        evidence: &Evidence,
    ) -> Result<Interval, Rejection> {
        let (space, algebra, (topic, state)) = (self.space, self.space.algebra(), key);
        if let Topic::Part { part, elapsed: 0 } = topic {
            match self.parts.get(part).ok_or(Rejection::Unproved)?.connective {
                Connective::Atom(atom) => return Ok(Interval::of(algebra, space.truth_in(state, atom))),
                Connective::Ctl(..) => {}
                connective => {
                    let known = |operand| Interval::of(algebra, evidence.operand(operand, state));
                    let operands: Vec<Interval> = self.operands(part).into_iter().map(known).collect();
                    return Ok(Interval::connect(algebra, connective, &operands));
                }
            }
        }
        let operator = self.operator(topic)?;
        let shown = operator.on_path(evidence)?;
        // The successors may be too many to list.
        if evidence.states.is_empty() && bears_out(algebra, shown, reason)? {
            return Ok(shown);
        }
        self.links.extend(operator.link(key, value, evidence)?);
        Ok(shown.within(algebra, operator.unfold(state, evidence)?))
    }
}

fn element(algebra: &Algebra, name: &str) -> Result<Element, Rejection> {
    algebra.element_named(name).ok_or(Rejection::Malformed)
}

fn bears_out(algebra: &Algebra, shown: Interval, reason: &Reason) -> Result<bool, Rejection> {
    let stated = element(algebra, &reason.value)?;
    Ok((reason.bound == Bound::AtMost || algebra.at_most(stated, shown.low))
        && (reason.bound == Bound::AtLeast || algebra.at_most(shown.high, stated)))
}

/// The statement's value, if each reason states no more than it shows, and together they leave no other.
fn conclude(
    algebra: &Algebra,
    proof: &Proof,
    shown_by: &mut dyn FnMut(&Reason) -> Result<Interval, Rejection>,
) -> Result<Element, Rejection> {
    let mut known = Interval::of(algebra, None);
    for reason in &proof.reasons {
        require(bears_out(algebra, shown_by(reason)?, reason)?, Rejection::DoesNotFollow)?;
        let stated = element(algebra, &reason.value)?;
        if reason.bound != Bound::AtMost {
            known.low = algebra.join(known.low, stated);
        }
        if reason.bound != Bound::AtLeast {
            known.high = algebra.meet(known.high, stated);
        }
    }
    let value = element(algebra, &proof.statement.value)?;
    require(known == Interval::exactly(value), Rejection::DoesNotFollow)?;
    Ok(value)
}

/// A path with a loop must be fair to some degree, and may stay at a dead end only where paths do.
fn confirm_counts(path: &Path) -> Result<(), Rejection> {
    require(path.space.model().paths == Paths::Stay || !path.stays(), Rejection::ShowsNothing)?;
    let line = path.graph();
    let is_fair = path.loop_start.is_none() || line.fair_globally(&line.top())?[0] != line.algebra().bottom();
    require(is_fair, Rejection::UnfairLoop)
}
