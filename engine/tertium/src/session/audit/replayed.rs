//! The audit of a property by its traces and its proof, where the states are too many to list.

use super::{Auditor, Outcome, PATIENCE, Session, words};
use crate::loaded::{Loaded, read_state};
use tertium_algebra::Element;
use tertium_audit::{Exceeded, Interval, Rejection, Replayer};
use tertium_check::{Checker, Extent, Node};
use tertium_model::{Claim, Connective, Paths, Quantifier, Temporal};
use tertium_report::{Limit, Method, Proof, Verdict};

/// A proof's claims each name a state. In all they may name this many values of variables.
const MOST_VALUES: usize = 1_000_000;
const MOST_CLAIMS: usize = 10_000;

impl Session {
    pub(super) fn replay(&mut self, auditor: &mut Auditor, index: usize) -> Result<Outcome, Limit> {
        let (property, model) = (&self.report.properties[index], &auditor.model);
        let (algebra, claim, replayer) =
            (model.algebra(), &model.properties[index].claim, self.replayer(model));
        let value = property.value.as_deref().and_then(|name| algebra.element_named(name));
        let Some(value) = value.filter(|_| !matches!(claim, Claim::Compute { .. })) else {
            return Ok(words::needs_list("such an answer"));
        };
        let (is_top, is_bottom) = (value == algebra.top(), value == algebra.bottom());

        let mut known = Interval::of(algebra, None);
        for trace in property.trace.iter().chain(&property.more_traces) {
            match replayer.bounds(index, trace) {
                Ok(shown) => known = known.within(algebra, shown),
                Err(Rejection::Exceeded(Exceeded::Time)) => return Err(Limit::Time),
                Err(why) if why.is_inconclusive() => {}
                Err(why) => return Ok(words::rejected("trace", &why)),
            }
        }
        let fits_value = match property.verdict {
            Verdict::Holds | Verdict::Unfounded => is_top,
            Verdict::Fails => is_bottom,
            _ => !is_top && !is_bottom,
        };
        if !fits_value || !algebra.at_most(known.low, value) || !algebra.at_most(value, known.high) {
            return Ok(words::differs(property, "its traces or its value show otherwise"));
        }

        let always = Connective::Ctl(Quantifier::All, Temporal::Globally, None);
        let is_local = matches!(claim, Claim::Ctl(formula) if formula.connective != always);
        if !is_bottom && !is_local {
            let bound = Some(algebra.name_of(value)).filter(|_| !is_top && known.high == value);
            return Ok(Outcome::Unconfirmed(words::about_all_paths(bound)));
        }
        if property.verdict == Verdict::Unfounded
            || is_top && model.paths == Paths::Dropped && !replayer.is_total()
        {
            return Ok(words::needs_list("whether a pass is unfounded"));
        }
        self.replay_proof(auditor, &replayer, index, value, known.value().is_some())
    }

    /// Replays as much of the proof as the traces leave to be shown.
    fn replay_proof(
        &mut self,
        auditor: &mut Auditor,
        replayer: &Replayer,
        property: usize,
        value: Element,
        is_shown: bool,
    ) -> Result<Outcome, Limit> {
        let algebra = auditor.model.algebra();
        let width = MOST_CLAIMS.min(MOST_VALUES / (1 + auditor.model.exprs.variables().len()));
        let loaded = self.turn_to(Some(property));
        let until = loaded.checker.work() + if auditor.costly_proofs < PATIENCE { auditor.effort } else { 0 };
        let mut source = ProofSource { loaded, property, value, width, until, stop: None };
        let expand = &mut |claim: Option<&_>| source.expand(claim);

        let proved = if is_shown { Ok(value) } else { replayer.replay_proof(property, width, expand) };
        let is_right = proved.and_then(|proved| match proved == algebra.top() {
            true => Ok(proved == value && replayer.has_path(width, expand)?),
            false => Ok(proved == value),
        });
        Ok(match (is_right.map_err(|flaw| flaw.rejection), source.stop) {
            (_, Some(Limit::Time)) | (Err(Rejection::Exceeded(Exceeded::Time)), _) => {
                return Err(Limit::Time);
            }
            (Ok(true), _) if is_shown => Outcome::Agrees(Method::Trace, words::BY_TRACE.into()),
            (Ok(true), _) => Outcome::Agrees(Method::Proof, words::BY_PROOF.into()),
            (Ok(false), _) => words::differs(&self.report.properties[property], "its proof shows otherwise"),
            (Err(why), None) if !why.is_inconclusive() => words::rejected("proof", &why),
            (Err(_), stop) => {
                auditor.costly_proofs = auditor.costly_proofs.saturating_add(stop.is_some().into());
                Outcome::Unconfirmed(words::LONG_PROOF.into())
            }
        })
    }
}

/// The symbolic checker, asked for one claim after another.
struct ProofSource<'a> {
    loaded: &'a mut Loaded,
    property: usize,
    value: Element,
    width: usize,
    /// The count of its work at which it is asked no more.
    until: u64,
    /// Why it gave no proof. Too much work counts as too much memory.
    stop: Option<Limit>,
}

impl ProofSource<'_> {
    fn expand(&mut self, claim: Option<&tertium_report::Claim>) -> Option<Proof> {
        let (property, extent) = (self.property, Extent { successors: self.width, path_states: self.width });
        let given =
            claim.map(|claim| read_state(self.loaded.checker.exprs(), &claim.state)).transpose().ok()?;
        let prove = |checker: &mut Checker| match claim.zip(given) {
            None => checker.prove_whole(property, self.value, extent).map(Some),
            Some((claim, given)) => match checker.locate(&given)? {
                Some(state) => checker.prove(property, Node { topic: claim.topic, state }, extent),
                None => Ok(None),
            },
        };
        let effort = self.until.saturating_sub(self.loaded.checker.work());
        match self.loaded.attempt(|checker| checker.within_effort(effort, prove)) {
            Ok(Some(proof)) => {
                Some(self.loaded.describer.proof(self.loaded.checker.exprs(), property, &proof?))
            }
            outcome => {
                self.stop = Some(outcome.err().unwrap_or(Limit::Memory));
                None
            }
        }
    }
}
