//! Keeps count of the rules and transitions that a program has really been through.

use super::report::{Coverage, MissedRule, MissedTransition, Reason, Tally};
use super::tracker::Edge;
use crate::suite::chart::{Chart, Link};
use crate::suite::machine::{Machine, Stimulus};
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_model::{Rule, RuleKind, RuleSite};

const MOST_LISTED: usize = 10;
/// Of the states that fit, those for which it is noted what came of an action.
const MOST_NOTED: usize = 64;
/// Past this many edges, the steps so far are counted without waiting for what later ones may tell.
const MOST_PENDING: usize = 100_000;
/// Nothing is said of further transitions that were only perhaps taken.
const MOST_DOUBTS: usize = 1_000_000;

#[derive(Default)]
pub struct Ledger {
    /// The steps of this case: the stimulus, whether it was refused, and the ways in which it may have gone.
    pending: Vec<(Stimulus, bool, Vec<Edge>)>,
    pending_edges: usize,
    /// Whether each is certain, by its index, and by its source, operation and target.
    rules: FxHashMap<usize, bool>,
    transitions: FxHashMap<(usize, usize, usize), bool>,
    /// What came of a stimulus in a state.
    attempts: FxHashMap<(usize, Stimulus), Reason>,
    /// Whether an action was held back for being possible in only some of the states that fit.
    pub has_withheld: bool,
    /// Whether one was held back since it may leave the bound on the model's states.
    pub has_met_bound: bool,
}

impl Ledger {
    pub fn record(&mut self, stimulus: Stimulus, is_refused: bool, edges: Vec<Edge>) {
        self.pending_edges += edges.len();
        self.pending.push((stimulus, is_refused, edges));
        if self.pending_edges > MOST_PENDING {
            self.settle();
        }
    }

    pub fn withhold(&mut self, here: &[usize], stimulus: &Stimulus) {
        for &state in here.iter().take(MOST_NOTED) {
            self.attempts.entry((state, stimulus.clone())).or_insert(Reason::Withheld);
        }
    }

    /// Goes backwards, since a later reply can tell which way an earlier step went.
    pub fn settle(&mut self) {
        let mut onward: Option<FxHashSet<usize>> = None;
        self.pending_edges = 0;
        while let Some((stimulus, is_refused, mut edges)) = self.pending.pop() {
            edges.retain(|edge| onward.as_ref().is_none_or(|states| states.contains(&edge.target)));
            onward = Some(edges.iter().map(|edge| edge.source).collect());
            let reason = if is_refused { Reason::Refused } else { Reason::OtherOutcome };
            self.attempts
                .extend(edges.iter().take(MOST_NOTED).map(|edge| ((edge.source, stimulus.clone()), reason)));
            let Some(first) = edges.first().filter(|_| !is_refused) else { continue };
            let is_certain =
                edges.iter().all(|edge| (edge.source, edge.target) == (first.source, first.target));
            for edge in &edges {
                if is_certain || self.transitions.len() < MOST_DOUBTS {
                    *self.transitions.entry((edge.source, stimulus.operation, edge.target)).or_default() |=
                        is_certain;
                }
                edge.fired.iter().for_each(|&rule| _ = self.rules.entry(rule).or_default());
            }
            let is_shared = |rule: &&usize| edges.iter().all(|edge| edge.fired.contains(rule));
            self.rules.extend(first.fired.iter().filter(is_shared).map(|&rule| (rule, true)));
        }
    }

    pub fn coverage(&self, machine: &Machine, chart: Option<&Chart>) -> Coverage {
        let links = chart.map_or(&[][..], |chart| &chart.links);
        let key = |link: &Link| (link.source, link.stimulus.operation, link.target);
        let reason = |link: &Link| {
            *self.attempts.get(&(link.source, link.stimulus.clone())).unwrap_or(&Reason::NotReached)
        };
        let (mut all, mut missed_transitions) = (FxHashSet::default(), Vec::new());
        let mut rule_reasons = FxHashMap::default();
        for link in links {
            for &rule in &link.fired {
                let known = rule_reasons.entry(rule).or_insert(Reason::NotReached);
                if *known == Reason::NotReached {
                    *known = reason(link);
                }
            }
            let taken = self.transitions.get(&key(link));
            if all.insert(key(link)) && taken != Some(&true) && missed_transitions.len() < MOST_LISTED {
                missed_transitions.push(MissedTransition {
                    from: machine.show_state(link.source),
                    action: machine.operations[link.stimulus.operation].name.clone(),
                    to: machine.show_state(link.target),
                    reason: if taken.is_some() { Reason::Perhaps } else { reason(link) },
                });
            }
        }

        let (mut counts, mut missed_rules) = (Vec::<bool>::new(), Vec::new());
        let applied: FxHashSet<_> = machine.operations.iter().flat_map(|it| &it.actions).collect();
        for (index, rule) in machine.stepper.model().rules.iter().enumerate() {
            let is_of_step =
                matches!(rule.site, RuleSite::Step(own) if own.is_none_or(|it| applied.contains(&it)));
            counts
                .push(is_of_step && [rule.parent, rule.previous].into_iter().flatten().all(|it| counts[it]));
            let reason = match self.rules.get(&index) {
                _ if !counts[index] => continue,
                Some(true) => continue,
                Some(false) => Reason::Perhaps,
                None if chart.is_none() => Reason::NotReached,
                None => *rule_reasons.get(&index).unwrap_or(&Reason::Unreachable),
            };
            missed_rules.push(MissedRule {
                name: title(machine, rule),
                location: machine.describer.location(rule.span),
                reason,
            });
        }
        let unreachable = missed_rules.iter().filter(|it| it.reason == Reason::Unreachable).count();
        Coverage {
            rules: tally(self.rules.values(), Some(counts.iter().filter(|&&it| it).count() - unreachable)),
            transitions: tally(self.transitions.values(), chart.map(|_| all.len())),
            missed_rules,
            missed_transitions,
        }
    }
}

fn tally<'a>(certainties: impl ExactSizeIterator<Item = &'a bool>, total: Option<usize>) -> Tally {
    let (all, reached) = (certainties.len(), certainties.filter(|&&it| it).count());
    Tally { reached, perhaps: all - reached, total }
}

fn title(machine: &Machine, rule: &Rule) -> String {
    let quote = || machine.describer.quote(rule.span);
    match rule.kind {
        RuleKind::Command | RuleKind::Statement | RuleKind::Process | RuleKind::Edge => {
            format!("`{}`", rule.name)
        }
        RuleKind::Arm | RuleKind::Alternative if rule.name.is_empty() => quote(),
        RuleKind::Arm | RuleKind::Alternative => format!("{} in `{}`", quote(), rule.name),
    }
}
