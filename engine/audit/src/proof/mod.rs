//! Confirms a whole proof, claim by claim, and trusts no value in it.
//!
//! Each reason must give its bound with only its own premises known. A claim rests on smaller subformulas,
//! or on its own topic a step later. For a least fixpoint, any cycle of the latter is sound; for the others,
//! [`Replay::confirm_cycles`] looks for the fair ones.

mod evidence;
mod interval;
mod lasso;
mod operator;
mod timeline;

use crate::graph::{Edge, Graph};
use crate::replay::path::Path;
use crate::replay::require;
use crate::shown::{find_state, show_state};
use crate::space::{Space, Step};
use crate::{Audit, Rejection};
use evidence::Evidence;
use indexmap::IndexMap;
use interval::Interval;
use rustc_hash::FxBuildHasher;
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

type Expand<'a> = dyn FnMut(Option<&Claim>) -> Option<Proof> + 'a;

impl Audit {
    /// Returns the value that is proved, and the number of claims that it took.
    ///
    /// `expand` gives one level of a claim's proof, with no premise left out. For LTL and for invariants on
    /// steps, the lower bound has no proof, and is compared with this checker's value.
    pub fn replay_proof(&self, property: usize, expand: &mut Expand) -> Result<(Element, usize), Box<Flaw>> {
        let at_root = |rejection| Box::new(Flaw { claim: None, rejection });
        let root = expand(None).ok_or(Rejection::Unproved).map_err(at_root)?;
        let written = &self.space.system.written[property];
        let (formula, topic) = match &written.claim {
            tertium_model::Claim::Ctl(formula) => (formula, WHOLE),
            tertium_model::Claim::Invariant(formula) if !written.on_steps => (formula, Topic::Always),
            _ => return Ok((timeline::confirm(self, property, &root).map_err(at_root)?, 0)),
        };
        let parts = formula.parts();
        let mut replay = Replay { space: &self.space, parts, claims: IndexMap::default(), links: Vec::new() };
        let value = replay.confirm_root(&root, topic, expand).map_err(at_root)?;
        let mut done = 0;
        while let Some((&key, _)) = replay.claims.get_index(done) {
            let proof = expand(Some(&replay.claims[done].claim)).ok_or(Rejection::Unproved);
            proof.and_then(|proof| replay.confirm(key, &proof)).map_err(|why| replay.flaw(key, why))?;
            done += 1;
        }
        replay.confirm_cycles()?;
        Ok((value, done))
    }
}

struct Replay<'a> {
    space: &'a Space,
    parts: Vec<&'a Formula>,
    /// Every claim met so far. Each gets its turn to be proved.
    claims: IndexMap<Key, Claimed, FxBuildHasher>,
    links: Vec<Link>,
}

struct Claimed {
    claim: Claim,
    value: Element,
}

/// A reason that puts a bound on the paths that hold something for ever, and passes it on to successors.
struct Link {
    key: Key,
    /// The most that what is to be held can be in this state.
    hold: Element,
    /// The claim's value, read as an existential one.
    value: Element,
    successors: Vec<usize>,
}

impl Replay<'_> {
    fn flaw(&self, key: Key, rejection: Rejection) -> Box<Flaw> {
        Box::new(Flaw { claim: Some(self.claims[&key].claim.clone()), rejection })
    }

    /// Notes that a statement is to be proved.
    fn assume(&mut self, statement: &Statement) -> Result<(Key, Element), Rejection> {
        let claim = statement.claim.as_ref().ok_or(Rejection::Unproved)?;
        let key = (claim.topic, find_state(self.space, &claim.state).ok_or(Rejection::Unproved)?);
        let value = element(self.space.algebra(), &statement.value)?;
        let claimed = self.claims.entry(key).or_insert_with(|| Claimed { claim: claim.clone(), value });
        require(claimed.value == value, Rejection::Inconsistent)?;
        Ok((key, value))
    }

    fn confirm_root(
        &mut self,
        proof: &Proof,
        topic: Topic,
        expand: &mut Expand,
    ) -> Result<Element, Rejection> {
        let (space, algebra) = (self.space, self.space.algebra());
        // A proof may take it as read that an initial state counts, so that is asked for apart.
        let mut counts = vec![Interval::exactly(algebra.top()); space.initial().len()];
        if topic == WHOLE && space.model().paths == Paths::Dropped {
            for state in space.initial() {
                let claim = Claim { topic: Topic::FairPath, state: show_state(space, state) };
                let (key, value) =
                    self.assume(&expand(Some(&claim)).ok_or(Rejection::Unproved)?.statement)?;
                require(key == (Topic::FairPath, state), Rejection::Unproved)?;
                counts[state] = Interval::exactly(value);
            }
        }
        let over_initial = |known: &dyn Fn(usize) -> Option<Element>| {
            let each =
                |state: usize| counts[state].not(algebra).or(algebra, Interval::of(algebra, known(state)));
            Interval::connect(algebra, Connective::And, &Vec::from_iter(space.initial().map(each)))
        };

        if proof.statement.claim.is_some() {
            let (key, value) = self.assume(&proof.statement)?;
            self.confirm(key, proof)?;
            let known = over_initial(&|state| (key == (topic, state)).then_some(value));
            return known.value().filter(|&whole| whole == value).ok_or(Rejection::DoesNotFollow);
        }
        conclude(algebra, proof, |reason| {
            let evidence = Evidence::gather(self, None, reason)?;
            if reason.bound != Bound::AtMost {
                let is_listed = |state| evidence.states.contains(&state);
                require(space.initial().all(is_listed), Rejection::Incomplete)?;
            }
            let mut known = over_initial(&|state| evidence.fact(topic, state));
            if topic == Topic::Always {
                known.high = algebra.meet(known.high, self.operator(topic)?.on_path(&evidence).high);
            }
            Ok(known)
        })
    }

    fn confirm(&mut self, key: Key, proof: &Proof) -> Result<(), Rejection> {
        let (proved, value) = self.assume(&proof.statement)?;
        require(proved == key, Rejection::Unproved)?;
        let space = self.space;
        let concluded = conclude(space.algebra(), proof, |reason| {
            let evidence = Evidence::gather(self, Some(key.1), reason)?;
            self.infer(key, value, &evidence)
        });
        concluded.map(drop)
    }

    /// What one reason's evidence shows of a claim's value.
    fn infer(&mut self, key: Key, value: Element, evidence: &Evidence) -> Result<Interval, Rejection> {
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
        self.links.extend(operator.link(key, value, evidence));
        let (shown, unfolded) = (operator.on_path(evidence), operator.unfold(state, evidence)?);
        Ok(Interval {
            low: algebra.join(shown.low, unfolded.low),
            high: algebra.meet(shown.high, unfolded.high),
        })
    }

    /// A path that holds its operand for ever, and is fair, must not slip through a cycle of reasons.
    fn confirm_cycles(&self) -> Result<(), Box<Flaw>> {
        let (space, algebra) = (self.space, self.space.algebra());
        let mut by_topic: IndexMap<Topic, Vec<&Link>> = IndexMap::new();
        self.links.iter().for_each(|link| by_topic.entry(link.key.0).or_default().push(link));
        for links in by_topic.values() {
            let (mut edges, mut hold) = (Vec::new(), vec![algebra.bottom(); space.states.len()]);
            for link in links {
                let source = link.key.1;
                hold[source] = algebra.join(hold[source], link.hold);
                let steps = path_steps(space, source).filter(|step| link.successors.contains(&step.target));
                edges.extend(steps.map(|step| Edge { source, target: step.target, step }));
            }
            let circling = Graph::new(space, hold.len(), Vec::new(), edges).fair_globally(&hold);
            if let Some(link) = links.iter().find(|link| !algebra.at_most(circling[link.key.1], link.value)) {
                return Err(self.flaw(link.key, Rejection::Circular));
            }
        }
        Ok(())
    }
}

/// The steps that a path may take from a state.
fn path_steps(space: &Space, state: usize) -> impl Iterator<Item = &Step> {
    space.steps_from(state).iter().filter(|step| !step.stays || space.model().paths == Paths::Stay)
}

fn element(algebra: &Algebra, name: &str) -> Result<Element, Rejection> {
    algebra.element_named(name).ok_or(Rejection::Malformed)
}

/// The statement's value, if each reason states no more than it shows, and together they leave no other.
fn conclude(
    algebra: &Algebra,
    proof: &Proof,
    mut shown_by: impl FnMut(&Reason) -> Result<Interval, Rejection>,
) -> Result<Element, Rejection> {
    let mut known = Interval::of(algebra, None);
    for reason in &proof.reasons {
        let (shown, stated) = (shown_by(reason)?, element(algebra, &reason.value)?);
        if reason.bound != Bound::AtMost {
            require(algebra.at_most(stated, shown.low), Rejection::DoesNotFollow)?;
            known.low = algebra.join(known.low, stated);
        }
        if reason.bound != Bound::AtLeast {
            require(algebra.at_most(shown.high, stated), Rejection::DoesNotFollow)?;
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
    let is_fair = |line: Graph| line.fair_globally(&line.top())[0] != line.algebra().bottom();
    require(path.loop_start.is_none() || is_fair(path.graph()), Rejection::UnfairLoop)
}
