//! Proofs in plain words.

use super::fault::binding;
use super::parts::{Part, parts};
use super::verdict::{listed, shape};
use super::{Describer, capitalised, quoted};
use tertium_algebra::Element;
use tertium_check::{Basis, Node, Path, Place as Where, Row};
use tertium_model::{Connective, Exprs, Quantifier, Role, Temporal};
use tertium_report::{Bound, Claim, Place, Premise, Proof, Reason, Statement, TimelineRow, Topic, TraceRole};

pub(super) struct Narrator<'a> {
    describer: &'a Describer,
    exprs: &'a Exprs,
    property: usize,
    parts: Vec<Part<'a>>,
}

impl Describer {
    pub fn proof(&self, exprs: &Exprs, property: usize, proof: &tertium_check::Proof) -> Proof {
        let narrator = self.narrator(exprs, property);
        Proof {
            statement: narrator.statement(proof.node.as_ref(), proof.value),
            reasons: proof
                .reasons
                .iter()
                .map(|reason| narrator.reason(proof.node.as_ref(), reason))
                .collect(),
        }
    }

    pub(super) fn narrator<'a>(&'a self, exprs: &'a Exprs, property: usize) -> Narrator<'a> {
        Narrator {
            describer: self,
            exprs,
            property,
            parts: parts(self.properties[property].claim.formulas()[0]),
        }
    }
}

impl Narrator<'_> {
    fn with_indices(&self, number: usize, text: String) -> String {
        let indices = &self.parts[number].indices;
        if indices.is_empty() { text } else { format!("{text} (for {indices})") }
    }

    fn quote(&self, number: usize) -> String {
        self.with_indices(number, quoted(&self.describer.text_of(self.property, &self.parts, number)))
    }

    pub fn statement(&self, node: Option<&Node>, value: Element) -> Statement {
        let Describer { algebra, .. } = self.describer;
        let (truth, path) = (self.describer.truth(value), self.describer.path_noun());
        let text = match node.map(|node| node.topic) {
            None => format!("The property is {truth}"),
            Some(Topic::Part { part, elapsed: 0 }) => format!("{} is {truth}", self.quote(part)),
            Some(Topic::Part { part, elapsed }) => {
                format!(
                    "What is left of {} after {} is {truth}",
                    self.quote(part),
                    super::steps(elapsed as usize)
                )
            }
            Some(Topic::FairPath) if value == algebra.top() => format!("An endless {path} starts here"),
            Some(Topic::FairPath) if value == algebra.bottom() => format!("No endless {path} starts here"),
            Some(Topic::FairPath) => format!("That an endless {path} starts here is {truth}"),
            Some(Topic::Always) => format!("That {} holds from here on is {truth}", self.quote(0)),
        };
        let part = match node.map(|node| node.topic) {
            Some(Topic::Part { part, .. }) => Some(part),
            Some(Topic::FairPath) => None,
            Some(Topic::Always) | None => Some(0),
        };
        Statement {
            claim: node.map(|node| Claim {
                topic: node.topic,
                state: self.describer.state(self.exprs, &node.state, &[]),
            }),
            value: algebra.name_of(value).into(),
            text,
            location: part.map(|part| self.describer.location(self.parts[part].formula.span)),
        }
    }

    fn reason(&self, node: Option<&Node>, reason: &tertium_check::Reason) -> Reason {
        let (describer, exprs) = (self.describer, self.exprs);
        let premise = |(place, fact): &(Where, tertium_check::Fact)| Premise {
            place: match place {
                Where::Same => Place::Same,
                Where::Initial => Place::Initial,
                Where::Successor(step, inputs) => {
                    Place::Successor(describer.step(exprs, *step, inputs, &[]).into())
                }
                Where::OnPath(state) => Place::OnPath(*state),
            },
            statement: self.statement(Some(&fact.node), fact.value),
            proof: None,
        };
        let sentence = self.sentence(node, reason);
        let bound = self.bound(reason);
        let is_one_bound = bound != describer.truth(reason.value);
        let text =
            if is_one_bound { format!("It is {bound}: {sentence}.") } else { capitalised(&sentence) + "." };
        let role = if reason.bound == Bound::AtMost { TraceRole::Counterexample } else { TraceRole::Witness };
        let row = |(number, row): (usize, &Row)| TimelineRow {
            text: self.with_indices(number, describer.text_of(self.property, &self.parts, number)),
            depth: self.parts[number].depth,
            values: row.values.iter().map(|&value| Some(describer.algebra.name_of(value?).into())).collect(),
            causes: (0..row.is_cause.len()).filter(|&state| row.is_cause[state]).collect(),
        };
        Reason {
            bound: reason.bound,
            value: describer.algebra.name_of(reason.value).into(),
            path: reason.path.as_ref().map(|path| describer.trace(exprs, path, role, text.clone())),
            text,
            timeline: reason.timeline.iter().enumerate().map(row).collect(),
            premises: reason.premises.iter().map(premise).collect(),
            more: Some(reason.more.to_string()).filter(|more| more != "0"),
        }
    }

    /// Such as "false" or "at least M".
    fn bound(&self, reason: &tertium_check::Reason) -> String {
        let (algebra, truth) = (&self.describer.algebra, self.describer.truth(reason.value));
        match reason.bound {
            Bound::AtLeast if reason.value != algebra.top() => format!("at least {truth}"),
            Bound::AtMost if reason.value != algebra.bottom() => format!("at most {truth}"),
            _ => truth,
        }
    }

    /// It starts in lower case, and has no full stop.
    fn sentence(&self, node: Option<&Node>, reason: &tertium_check::Reason) -> String {
        let (bound, noun) = (self.bound(reason), self.describer.path_noun());
        let own = node.and_then(|node| {
            if let Topic::Part { part, .. } = node.topic { Some(&self.parts[part]) } else { None }
        });
        match (&reason.basis, &reason.path) {
            (Basis::Atom, _) => {
                let atom = own.and_then(|own| own.formula.as_atom());
                let read = self
                    .exprs
                    .support(atom)
                    .into_iter()
                    .filter(|&var| self.exprs.variable(var).role == Role::State);
                let values: Vec<String> = read
                    .flat_map(|var| node.map(|it| binding(self.exprs, var, it.state[var.index()])))
                    .collect();
                if values.is_empty() {
                    "it is so in every state".into()
                } else {
                    format!("here {}", listed(values.into_iter()))
                }
            }
            (Basis::Operands, _) if reason.bound == Bound::Exactly => self.by_operands(own, reason).into(),
            (Basis::Operands, _) => "this state settles it, whatever follows".into(),
            (Basis::FairPaths, _) if self.describer.algebra.is_two_valued() => {
                format!("only endless {noun}s count, and none starts here")
            }
            (Basis::FairPaths, _) => {
                format!("only endless {noun}s count, and none that starts here weighs enough")
            }
            (Basis::Path, Some(path)) if !reason.timeline.is_empty() => {
                format!("on this {} the formula is {bound}", shape(path))
            }
            (Basis::Path, Some(path)) => self.by_path(node.map(|node| node.topic), own, path, &bound),
            (Basis::Successors(_), _) if node.is_some_and(|node| node.topic == Topic::FairPath) => {
                match reason.value == self.describer.algebra.bottom() {
                    true => "every way on from here stops, or goes round a loop that does not count".into(),
                    false => "no way on from here, through any successor, weighs more".into(),
                }
            }
            (Basis::Successors(count), _) => self.by_successors(own, reason, &count.to_string()),
            (Basis::SomeInitialStates, _) if reason.premises.len() == 1 => {
                format!("every initial state counts, and in this one it is {bound}")
            }
            (Basis::SomeInitialStates, _) => {
                "its value is the meet over the initial states, among them these".into()
            }
            (Basis::AllInitialStates(count), _) => {
                let is_discounted =
                    reason.premises.iter().any(|(_, fact)| fact.node.topic == Topic::FairPath);
                let aside = if is_discounted || self.describer.is_smv() && reason.more.bits() > 0 {
                    format!(", as far as an endless {noun} starts there")
                } else {
                    String::new()
                };
                match count.to_string().as_str() {
                    "0" => "there is no initial state".into(),
                    "1" => format!("it is {bound} in the only initial state{aside}"),
                    count => format!("it is {bound} in each of the {count} initial states{aside}"),
                }
            }
            (Basis::AllPaths | Basis::Path, example) => {
                let example = if example.is_some() { "; here is one of them" } else { "" };
                format!("all {noun}s were searched, and none makes it less than that{example}")
            }
        }
    }

    fn by_operands(&self, own: Option<&Part>, reason: &tertium_check::Reason) -> &'static str {
        let algebra = &self.describer.algebra;
        let is_plain = |value| value == algebra.top() || value == algebra.bottom();
        let is_classical = reason.premises.iter().all(|(_, fact)| is_plain(fact.value));
        let truth = Some(reason.value == algebra.top()).filter(|_| is_classical);
        match (own.map(|own| own.formula.connective), truth) {
            (Some(Connective::Not), _) => "it is the negation of its operand",
            (Some(Connective::And), Some(true)) => "all its parts are true",
            (Some(Connective::And), Some(false)) => "one false part is enough",
            (Some(Connective::And), None) => "that is the meet of its parts",
            (Some(Connective::Or), Some(true)) => "one true part is enough",
            (Some(Connective::Or), Some(false)) => "all its parts are false",
            (Some(Connective::Or), None) => "that is the join of its parts",
            (Some(Connective::Implies), Some(true)) => "a false premise or a true conclusion is enough",
            (Some(Connective::Implies), Some(false)) => "its premise is true, yet its conclusion is false",
            (Some(Connective::Implies), None) => {
                "that is the join of its conclusion and the negation of its premise"
            }
            (Some(Connective::Iff | Connective::Equal), Some(true)) => "its two sides agree",
            (Some(Connective::Iff | Connective::Equal), Some(false)) => "its two sides differ",
            (Some(Connective::Iff), None) => "that is how far its two sides both hold, or both fail",
            _ => "it compares the values of its two sides",
        }
    }

    fn by_path(&self, topic: Option<Topic>, own: Option<&Part>, path: &Path, bound: &str) -> String {
        let is = |part: &usize| format!("{} is {bound}", self.quote(*part));
        let (operator, operands) = match own.map(|own| (own.formula.connective, &own.operands[..])) {
            Some((Connective::Ctl(quantifier, temporal, bounds), operands)) => {
                ((quantifier, temporal, bounds), operands)
            }
            _ if topic == Some(Topic::FairPath) => return "this one goes round a loop for ever".into(),
            _ => ((Quantifier::All, Temporal::Globally, None), &[0][..]),
        };
        let (quantifier, temporal, bounds) = operator;
        let (f, g) =
            (operands.first().filter(|_| operands.len() == 2).map(is), is(&operands[operands.len() - 1]));
        let seeks_goal =
            matches!(temporal, Temporal::Globally | Temporal::Release) == (quantifier == Quantifier::All);
        let (way, endless) = (shape(path), format!("on this endless {}", self.describer.path_noun()));
        let throughout = if bounds.is_some() { "at every step within the bounds" } else { "in every state" };
        match (path.loop_start, f) {
            _ if temporal == Temporal::Next => format!("one step leads to a state where {g}"),
            (Some(_), Some(f)) if seeks_goal => format!("{endless} {f} in every state"),
            (Some(_), _) => format!("{endless} {g} in every state"),
            (None, _) if seeks_goal && path.moves.is_empty() => format!("{g} here already"),
            (None, None) if seeks_goal => format!("this {way} leads to a state where {g}"),
            (None, Some(f)) if seeks_goal => {
                format!("this {way} leads to a state where {g}, and until then {f}")
            }
            (None, Some(f)) if bounds.is_none() && path.moves.is_empty() => format!("here {g} and {f}"),
            (None, Some(f)) if bounds.is_none() => {
                format!("on this {way} {g} in every state, and at its end {f}")
            }
            (None, Some(f)) => format!("{g} {throughout}, unless {f} first"),
            (None, None) => format!("on this path {g} {throughout}"),
        }
    }

    fn by_successors(&self, own: Option<&Part>, reason: &tertium_check::Reason, count: &str) -> String {
        let (bound, noun) = (self.bound(reason), self.describer.path_noun());
        let (subject, must_end) = match own.map(|own| (own.formula.connective, own.operands.first())) {
            Some((Connective::Ctl(_, Temporal::Next, _), Some(&operand))) => (self.quote(operand), false),
            Some((Connective::Ctl(quantifier, temporal, bounds), _)) => {
                let is_eventual = matches!(temporal, Temporal::Finally | Temporal::Until);
                ("the claim".into(), bounds.is_none() && is_eventual == (quantifier == Quantifier::All))
            }
            _ => ("the claim".into(), false),
        };
        let (here, there): (Vec<_>, Vec<_>) =
            reason.premises.iter().partition(|(place, _)| matches!(place, Where::Same));
        let locally = here.iter().filter_map(|(_, fact)| match fact.node.topic {
            Topic::Part { part, .. } => {
                Some(format!("{} is {}", self.quote(part), self.describer.truth(fact.value)))
            }
            Topic::FairPath | Topic::Always => None,
        });
        let mut sentence = match listed(locally.collect::<Vec<_>>().into_iter()) {
            local if local.is_empty() => local,
            local => format!("here {local}, and "),
        };
        sentence += &match count {
            "0" if there.is_empty() => return sentence + "there is no successor",
            "0" => "there is no successor, so a path stays here".into(),
            "1" => format!("{subject} is {bound} in the only successor"),
            count => format!("{subject} is {bound} in each of the {count} successors"),
        };
        let algebra = &self.describer.algebra;
        let is_uncertain = |(place, _): &&(Where, _)| matches!(place, Where::Successor(step, _) if step.weight != algebra.top());
        if there.iter().any(is_uncertain) || reason.more.bits() > 0 && !algebra.is_two_valued() {
            sentence += ", as far as the weights let a step count";
        }
        if there.iter().any(|(_, fact)| fact.node.topic == Topic::FairPath) {
            sentence += &format!(", leaving out any that starts no endless {noun}");
        }
        if must_end {
            format!("{sentence}, and no {noun} can put off the decision for ever")
        } else {
            sentence
        }
    }
}
