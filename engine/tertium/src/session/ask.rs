//! Questions about one property.

use super::{Session, Task};
use crate::loaded::{self, Loaded, refuse};
use std::collections::HashSet;
use tertium_algebra::Element;
use tertium_check::{Answer, Extent, Node, VacuitySearch};
use tertium_model::{Model, RuleKind};
use tertium_report::{
    Blame, Claim, Limit, Proof, Question, Refusal, Reply, Report, Trace, TraceRole, Vacuity,
};

/// Each level of a proof takes some of the stack.
const DEEPEST_PROOF: usize = 64;

impl Session {
    /// It may be asked at any time, and first does whatever work the reply needs.
    pub fn ask(&mut self, property: usize, question: &Question) -> Result<Reply, Refusal> {
        self.bring_forward(Task::Load);
        if self.loaded.is_none() || property >= self.findings.len() {
            return self
                .report
                .limit
                .map_or_else(|| refuse("There is no such property to ask about."), |it| Err(it.into()));
        }
        if self.is_excerpt() {
            return refuse("The search ended early, so there is nothing to go by but the trace.");
        }
        if *question == Question::Influence {
            let (model, loaded) = self.with_text()?;
            return Ok(Reply::Influence(loaded.describer.influence(model, property)));
        }
        self.bring_forward(Task::Verdict(property));
        let Some(Answer::Value { value, .. }) = self.findings[property].answer else {
            return refuse("Only a property that has a truth value can be explained.");
        };
        Ok(match *question {
            Question::Proof { ref claim, width, depth } => {
                let mut prover =
                    Prover { loaded: self.turn_to(Some(property)), property, width, seen: HashSet::new() };
                Reply::Proof(Box::new(prover.prove(claim.as_ref(), value, depth.min(DEEPEST_PROOF))?))
            }
            Question::Doubts => {
                let loaded = self.turn_to(Some(property));
                let doubts = loaded.attempt(|checker| checker.doubts(property, value))?;
                Reply::Doubts(
                    doubts
                        .iter()
                        .map(|it| loaded.describer.doubt(loaded.checker.exprs(), property, it))
                        .collect(),
                )
            }
            Question::Vacuity => {
                while self.search_for_vacuity(property)? {}
                Reply::Vacuity(Box::new(self.vacuity(property, value)?))
            }
            Question::Blame => Reply::Blame(self.blame(property, value)?),
            Question::Reduced => Reply::Reduced(self.reduced(property)?),
            Question::Influence => unreachable!("it needs no value"),
        })
    }

    fn reduced(&mut self, property: usize) -> Result<Vec<Trace>, Limit> {
        self.trace(property)?;
        let (reported, paths) =
            (&self.report.properties[property], self.findings[property].paths.iter().flatten());
        let Loaded { checker, describer, .. } = self.loaded.as_ref().expect("it gave a value");
        // The request may have asked for the report's own traces to be reduced.
        let reduce = |(trace, path): (&Trace, _)| match trace.positions.is_empty() {
            true => describer.reduced(checker.exprs(), property, trace, path),
            false => trace.clone(),
        };
        Ok(reported.trace.iter().chain(&reported.more_traces).zip(paths).map(reduce).collect())
    }

    /// One of the request's own questions. A property that it does not apply to is passed over.
    pub(super) fn add_reply(&mut self, index: usize, question: Question) -> Result<(), Limit> {
        if question == Question::Vacuity && self.search_for_vacuity(index)? {
            self.agenda.push_front(Task::Ask(index, question));
            return Ok(());
        }
        let has_value = self.findings[index].answer.is_some();
        let reply = match self.ask(index, &question) {
            Ok(reply) => reply,
            Err(Refusal { limit: Some(limit), .. }) => return Err(limit),
            Err(Refusal { message, .. }) => {
                self.report.properties[index].notes.extend(has_value.then_some(message));
                return Ok(());
            }
        };
        let property = &mut self.report.properties[index];
        match reply {
            Reply::Proof(proof) => property.proof = Some(proof),
            Reply::Doubts(doubts) => property.doubts = Some(doubts),
            Reply::Vacuity(vacuity) => {
                property.vacuous = Some(vacuity.parts.iter().map(|part| part.text.clone()).collect());
                property.vacuity = Some(vacuity);
            }
            Reply::Blame(blame) => property.blame = Some(blame),
            Reply::Influence(influence) => property.influence = Some(influence),
            Reply::Reduced(traces) => {
                let mut traces = traces.into_iter();
                (property.trace, property.more_traces) = (traces.next(), traces.collect());
            }
        }
        self.announce(index);
        Ok(())
    }

    /// Reads the model again, unless a copy was kept.
    fn with_text(&mut self) -> Result<(&Model, &mut Loaded), Refusal> {
        let model = match self.as_written.take() {
            Some(model) => model,
            None => match loaded::read(&self.request, &*self.host) {
                (_, Some((_, model))) => model,
                (Report { limit: Some(limit), .. }, _) => return Err(limit.into()),
                _ => return refuse("A file that the model uses has changed since the check."),
            },
        };
        Ok((self.as_written.insert(model), self.loaded.as_mut().expect("questions wait for the model")))
    }

    /// Tries one more part, and says whether there was one.
    fn search_for_vacuity(&mut self, property: usize) -> Result<bool, Limit> {
        let Some(Answer::Value { value, .. }) = self.findings[property].answer else { return Ok(false) };
        let begun = self.findings[property].vacuity.take();
        let loaded = self.turn_to(Some(property));
        let Some(mut search) = begun.or_else(|| loaded.checker.vacuity_search(property, value)) else {
            return Ok(false);
        };
        let outcome = loaded.attempt(|checker| checker.search_for_vacuity(&mut search));
        self.findings[property].vacuity = Some(search);
        outcome
    }

    fn vacuity(&mut self, property: usize, value: Element) -> Result<Vacuity, Refusal> {
        let Some(parts) = self.findings[property].vacuity.as_ref().map(VacuitySearch::parts) else {
            return refuse(format!(
                "It has more than {} parts, too many to search for vacuous ones.",
                VacuitySearch::MOST_PARTS
            ));
        };
        let mut witness = None;
        if parts.is_empty() && !self.request.skip_traces {
            let loaded = self.turn_to(Some(property));
            let found = loaded.attempt(|checker| checker.interesting_path(property, value))?;
            let found = found.filter(|(path, _)| !path.moves.is_empty());
            witness = found.map(|(path, atom)| {
                loaded.describer.interesting(loaded.checker.exprs(), property, &path, atom)
            });
            // An existential property is shown at work by its own witness.
            let reported = &self.report.properties[property];
            let mut own = reported.trace.iter().chain(&reported.more_traces);
            witness = witness.or_else(|| own.find(|trace| trace.role == TraceRole::Witness).cloned());
        }
        Ok(self.turn_to(None).describer.vacuity(property, &parts, witness))
    }

    fn blame(&mut self, property: usize, value: Element) -> Result<Blame, Refusal> {
        if !self.request.skip_traces {
            self.trace(property)?;
        }
        let is_counterexample = self.report.properties[property]
            .trace
            .as_ref()
            .is_some_and(|it| it.role == TraceRole::Counterexample);
        let path =
            self.findings[property].paths.iter().flatten().next().filter(|_| is_counterexample).cloned();
        self.turn_to(Some(property));
        let (model, loaded) = self.with_text()?;
        // Some arm of every `case` fires in each step, whether or not it has any bearing.
        let (_, bearing) = model.influence(&model.properties[property]);
        let bearing: HashSet<usize> = bearing.into_iter().collect();
        let is_suspect = |rule: &usize| model.rules[*rule].kind != RuleKind::Arm || bearing.contains(rule);
        let suspects: Vec<usize> = (0..model.rules.len()).filter(is_suspect).collect();
        let blame = loaded.attempt(|checker| checker.blame(property, &suspects))?;
        let path = path.filter(|_| value == model.algebra().bottom());
        let sealed =
            path.as_ref().map(|path| loaded.attempt(|checker| checker.unavoidable_from(property, path)));
        Ok(loaded.describer.blame(model, blame, path.as_ref().zip(sealed.transpose()?.flatten())))
    }
}

struct Prover<'a> {
    loaded: &'a mut Loaded,
    property: usize,
    width: usize,
    /// A claim that comes up again is not proved again.
    seen: HashSet<Node>,
}

impl Prover<'_> {
    fn prove(&mut self, claim: Option<&Claim>, value: Element, depth: usize) -> Result<Proof, Refusal> {
        let (property, extent) = (self.property, self.extent());
        let proof = match claim {
            None => Some(self.loaded.attempt(|checker| checker.prove_whole(property, value, extent))?),
            Some(&Claim { topic, ref state }) => {
                let node = Node { topic, state: self.loaded.locate(state)? };
                self.loaded.attempt(|checker| checker.prove(property, node, extent))?
            }
        };
        proof.map_or_else(
            || refuse("The property's proof has no such claim."),
            |proof| Ok(self.deepen(proof, depth)?),
        )
    }

    fn extent(&self) -> Extent {
        Extent { successors: self.width, path_states: self.width }
    }

    fn deepen(&mut self, proof: tertium_check::Proof, depth: usize) -> Result<Proof, Limit> {
        let (property, extent) = (self.property, self.extent());
        let mut described = self.loaded.describer.proof(self.loaded.checker.exprs(), property, &proof);
        self.seen.extend(proof.node);
        let facts = proof.reasons.into_iter().flat_map(|reason| reason.premises).filter(|_| depth > 0);
        for (premise, (_, fact)) in
            described.reasons.iter_mut().flat_map(|reason| &mut reason.premises).zip(facts)
        {
            if !self.seen.contains(&fact.node)
                && let Some(inner) =
                    self.loaded.attempt(|checker| checker.prove(property, fact.node, extent))?
            {
                premise.proof = Some(Box::new(self.deepen(inner, depth - 1)?));
            }
        }
        Ok(described)
    }
}
