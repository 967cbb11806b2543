use super::{Describer, steps};
use tertium_algebra::Element;
use tertium_check::{Answer, Caveat, Distance, Evidence, Path, Support};
use tertium_model::{Claim, Connective, Exprs, Quantifier, Role, Temporal, Value};
use tertium_report::{Agreement, Limit, Property, PropertyKind, TraceRole, Verdict};
use tertium_source::{Span, join_words};
use tiny_sort::stable::sort_by_key;

/// The most variables or constraints that one sentence lists.
const LONGEST_LIST: usize = 6;
const BREAKABLE: &str = "A state that breaks it can be reached.";

/// Whether the claim is `!EF goal` or the like, which people write in order to be shown the way there.
fn is_puzzle(claim: &Claim) -> bool {
    let (Claim::Ctl(formula) | Claim::Ltl(formula)) = claim else { return false };
    formula.connective == Connective::Not
        && matches!(
            formula.operands[0].connective,
            Connective::Ctl(Quantifier::Exists, Temporal::Finally | Temporal::Until, None)
                | Connective::Ltl(Temporal::Finally | Temporal::Until, None)
        )
}

/// Says why a property is still unanswered, if it is.
pub fn give_up(property: &mut Property, limit: Limit) {
    if property.verdict == Verdict::Unknown
        && property.kind != PropertyKind::Psl
        && property.audit != Some(Agreement::Disagrees)
    {
        let resource = limit.resource();
        property.summary = format!("The check ran out of {resource} before it had an answer.");
        property.notes = vec![format!("Try narrower ranges or fewer components, or allow more {resource}.")];
    }
}

impl Describer {
    pub fn unanswered(&self, property: &tertium_model::Property) -> Property {
        let kind = match property.claim {
            _ if !property.placeholders.is_empty() => PropertyKind::Query,
            Claim::Ctl(_) => PropertyKind::Ctl,
            Claim::Ltl(_) => PropertyKind::Ltl,
            Claim::Invariant(_) => PropertyKind::Invar,
            Claim::Compute { .. } => PropertyKind::Compute,
            Claim::Psl => PropertyKind::Psl,
        };
        Property {
            kind,
            name: property.name.clone(),
            text: property.text.as_str().into(),
            instance: property.instance.clone(),
            location: self.location(property.span),
            value: None,
            verdict: Verdict::Unknown,
            summary: if kind == PropertyKind::Psl { "PSL is not supported." } else { "Not checked yet." }
                .into(),
            expected_to_fail: property.expected_to_fail,
            ..Property::default()
        }
    }

    pub fn answer(&self, exprs: &Exprs, index: usize, property: &mut Property, answer: &Answer) {
        let (value, value_with_dead_ends, caveat) = match answer {
            Answer::Value { value, value_with_dead_ends, caveat } => (*value, *value_with_dead_ends, caveat),
            Answer::Distance(distance) => return answer_distance(property, *distance),
            Answer::Solutions(solutions) => return self.solutions(exprs, index, property, solutions),
            Answer::Unsupported => return,
        };
        let (algebra, name) = (&self.algebra, self.algebra.name_of(value));
        let path = self.path_noun();
        let is_always = matches!(&self.properties[index].claim, Claim::Ctl(formula)
            if formula.connective == Connective::Ctl(Quantifier::All, Temporal::Globally, None));
        let (holds, fails) = match property.kind {
            PropertyKind::Ltl => (format!("It holds on every {path}."), format!("It fails on some {path}.")),
            PropertyKind::Invar => ("It holds in every reachable state.".into(), BREAKABLE.into()),
            _ if is_always => (format!("No {path} reaches a state that breaks it."), BREAKABLE.into()),
            _ => ("It holds in every initial state.".into(), "It is false of the model as it starts.".into()),
        };
        property.value = Some(name.into());
        property.goal_reached = is_puzzle(&self.properties[index].claim) && value == algebra.bottom();
        (property.verdict, property.summary) = match caveat {
            Some(caveat) => (Verdict::Unfounded, self.emptiness(caveat, &mut property.notes)),
            None if value == algebra.top() && value_with_dead_ends.is_some() => (
                Verdict::Unfounded,
                "It passes only because the paths that run into a dead end do not count.".into(),
            ),
            None if value == algebra.top() => (Verdict::Holds, holds),
            None if property.goal_reached => (Verdict::Fails, "The goal can be reached.".into()),
            None if value == algebra.bottom() => (Verdict::Fails, fails),
            None => {
                let (bottom, top) = (algebra.name_of(algebra.bottom()), algebra.name_of(algebra.top()));
                (
                    Verdict::Partial,
                    format!(
                        "Its value is {name}, between {bottom} and {top}: it neither plainly holds nor plainly fails."
                    ),
                )
            }
        };
        if value != algebra.top() && value_with_dead_ends.is_some() {
            property.notes.push("It would hold if the paths that run into a dead end counted.".into());
        }
        if property.expected_to_fail {
            let outcome =
                if property.passed() { ", and it does not hold" } else { ", so this fails the run" };
            property.notes.push(format!("It is marked as expected to fail{outcome}."));
        }
    }

    pub(super) fn emptiness(&self, caveat: &Caveat, notes: &mut Vec<String>) -> String {
        let (culprits, lack, alone, together) = match caveat {
            Caveat::NoFairPath(culprits) if culprits.is_empty() => {
                return "It passes only because every path runs into a dead end, so that none counts.".into();
            }
            Caveat::NoFairPath(culprits) => {
                (culprits, "fair path", "No path can keep meeting", "No path can keep meeting all of")
            }
            Caveat::NoInitialState(culprits) => {
                (culprits, "initial state", "No state meets", "No state meets all of")
            }
        };
        let cite = |&span: &Span| format!("{} (line {})", self.quote(span), self.location(span).line);
        notes.push(format!(
            "{} {}.",
            if culprits.len() == 1 { alone } else { together },
            listed(culprits.iter().map(cite))
        ));
        format!("It passes only because the model has no {lack}.")
    }

    /// Returns the paths of the traces, in their order.
    pub fn evidence(&self, exprs: &Exprs, property: &mut Property, evidence: Evidence) -> Vec<Path> {
        let first = evidence.counterexamples.first().map(|support| &support.path);
        if let Some(arrival) = first.and_then(|path| path.arrival).filter(|_| property.goal_reached) {
            property.summary = format!("The goal is reached in {}.", steps(arrival));
        }
        if let (Some(failing), Some(holding)) = (first, &evidence.holds_in) {
            property.notes.push(two_initial_states(exprs, failing, holding));
        }
        let refuting = evidence.counterexamples.iter().map(|Support { path, bound }| {
            self.trace(
                exprs,
                path,
                TraceRole::Counterexample,
                self.refutation_caption(property, path, *bound),
            )
        });
        let confirming = evidence.witnesses.iter().map(|Support { path, bound }| {
            let start =
                if evidence.has_several_initial_states { ", from one of the initial states" } else { "" };
            let claim = if *bound == self.algebra.top() {
                "how it holds".into()
            } else {
                format!("that its value is at least {}", self.truth(*bound))
            };
            self.trace(exprs, path, TraceRole::Witness, format!("This {} shows {claim}{start}.", shape(path)))
        });
        let traces: Vec<_> = refuting.chain(confirming).collect();
        let paths =
            evidence.counterexamples.into_iter().chain(evidence.witnesses).map(|support| support.path);
        let mut both: Vec<_> = traces.into_iter().zip(paths).collect();
        // A path says more than a lone initial state.
        sort_by_key(&mut both, |(trace, _)| trace.steps.is_empty());
        let (mut traces, paths): (Vec<_>, _) = both.into_iter().unzip();
        property.trace = (!traces.is_empty()).then(|| traces.remove(0));
        property.more_traces = traces;
        paths
    }

    fn refutation_caption(&self, property: &Property, path: &Path, bound: Element) -> String {
        let claim = match bound == self.algebra.bottom() {
            true => "it fails".into(),
            false => format!("its value is at most {}", self.truth(bound)),
        };
        match () {
            () if property.goal_reached => format!("This {} leads to the goal.", shape(path)),
            () if property.verdict == Verdict::Unfounded => {
                format!("If dead ends count, this {} shows that {claim}.", shape(path))
            }
            () if path.moves.is_empty() => format!("In this initial state {claim}."),
            () => format!("This {} shows that {claim}.", shape(path)),
        }
    }
}

pub(super) fn shape(path: &Path) -> String {
    match (path.loop_start, path.moves.len()) {
        (Some(_), _) => "endless path".into(),
        (None, 0) => "initial state".into(),
        (None, count) => format!("path of {}", steps(count)),
    }
}

fn answer_distance(property: &mut Property, distance: Distance) {
    let (value, summary) = match distance {
        Distance::Steps(count) => (count.to_string(), format!("It takes {}.", steps(count as usize))),
        Distance::Infinite => ("infinity".into(), "No number of steps is enough.".into()),
        Distance::Undefined => {
            ("undefined".into(), "One of the two conditions holds in no reachable fair state.".into())
        }
    };
    (property.value, property.verdict, property.summary) = (Some(value), Verdict::Answered, summary);
}

fn two_initial_states(exprs: &Exprs, failing: &Path, holding: &[Value]) -> String {
    let differs = |var: &tertium_model::VarId| {
        failing.states[0][var.index()] != holding[var.index()] && !failing.omitted.contains(var)
    };
    let telling: Vec<_> = exprs.vars_with_role(Role::State).filter(differs).collect();
    let spell = |state: &[Value]| {
        listed(telling.iter().map(|&var| super::fault::binding(exprs, var, state[var.index()])))
    };
    format!(
        "Its negation fails too. The property fails in the initial state with {}, and its negation in the one with {}.",
        spell(&failing.states[0]),
        spell(holding)
    )
}

pub(super) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LONGEST_LIST);
    join_words(items.take(LONGEST_LIST).chain((more > 0).then(|| format!("{more} more"))), "and")
}
