//! The rules that a result rests on.

use crate::checker::Checker;
use crate::encode::Encoder;
use crate::plan::{Firing, Goal, Posed};
use crate::temporal::Evaluator;
use crate::trace::Path;
use crate::unavoidable::always;
use tertium_dd::{Bdd, Result};
use tertium_model::{Claim, Connective, Exprs, Formula, RuleKind, RuleSite, Value};

/// Each lists the rules that every such path needs, unless there is no such path.
pub struct Blame {
    pub violating: Option<Vec<usize>>,
    pub satisfying: Option<Vec<usize>>,
}

impl Checker {
    /// The property is an invariant, CTL or LTL. Only `suspects` among the rules are looked at.
    pub fn blame(&mut self, property: usize, suspects: &[usize]) -> Result<Blame> {
        let [violating, satisfying] = [false, true].map(|satisfies| self.pose_absence(property, satisfies));
        let plan = self.plan_mut();
        let firings = plan.firings();
        let is_exact =
            |&rule: &usize| matches!(plan.rules[rule].site, RuleSite::Step(_)) && !plan.is_default_arm(rule);
        let suspects: Vec<usize> = suspects.iter().copied().filter(is_exact).collect();
        let mut reads = plan.exprs.support(suspects.iter().map(|&rule| firings[rule].fires));
        reads.extend(&violating.reads);

        let judge = self.judge(&reads)?;
        let (space, mut encoder) = (judge.space(), Encoder::new(judge.space(), &judge.plan.exprs));
        let suspect = |rule: usize| {
            let firing = &firings[rule];
            let runs =
                firing.action.map_or(Ok(space.constant(true)), |action| space.running(Some(action)))?;
            let is_action = matches!(judge.plan.rules[rule].kind, RuleKind::Command | RuleKind::Process);
            let steps = if is_action { runs } else { encoder.boolean(firing.fires)?.and(&runs)? };
            Ok(Suspect { rule, firing, is_action, steps })
        };
        let suspects: Vec<Suspect> = suspects.into_iter().map(suspect).collect::<Result<_>>()?;
        Ok(Blame {
            violating: self.needed(&judge, &violating.goal, &suspects)?,
            satisfying: self.needed(&judge, &satisfying.goal, &suspects)?,
        })
    }

    /// The rules without any one of which no path refutes the goal.
    fn needed(&mut self, judge: &Evaluator, goal: &Goal, suspects: &[Suspect]) -> Result<Option<Vec<usize>>> {
        let (space, value) = (judge.space(), self.value(goal, judge)?);
        let Some(example) = self.counterexamples(goal, &judge.system, judge.paths, value)?.pop() else {
            return Ok(None);
        };
        let mut survives = |removed: &[&Suspect]| {
            // Conditions on the action alone are small even when joined, and there may be thousands.
            let (actions, others): (Vec<&Suspect>, Vec<&Suspect>) =
                removed.iter().partition(|it| it.is_action);
            let actions = space.manager.any(actions.iter().map(|suspect| suspect.steps.clone()))?;
            let kept: Vec<Bdd> =
                others.iter().map(|suspect| suspect.steps.not()).chain([actions.not()]).collect();
            Ok(self.value(goal, &judge.meeting(&kept)?)? != space.algebra.top())
        };
        // If a path survives without a whole group, none of it is needed. That clears at once all the rules that
        // the example does without, unless it takes a tree of paths to refute the goal.
        let (used, unused): (Vec<&Suspect>, Vec<&Suspect>) =
            suspects.iter().partition(|suspect| suspect.fires_on(&judge.plan.exprs, &example.path));
        let (mut needed, mut groups) = (Vec::new(), Vec::from_iter(used.chunks(1).chain([&unused[..]])));
        while let Some(group) = groups.pop() {
            match group {
                _ if group.is_empty() || survives(group)? => {}
                [only] => needed.push(only.rule),
                _ => groups.extend(group.chunks(group.len().div_ceil(2))),
            }
        }
        needed.sort_unstable();
        Ok(Some(needed))
    }

    /// A goal whose value is top unless some path satisfies the property, or else violates it.
    fn pose_absence(&mut self, property: usize, satisfies: bool) -> Posed {
        let plan = self.plan_mut();
        let claim = plan.properties[property].claim.clone();
        let negated = |formula: &Formula| Formula::new(Connective::Not, [formula.clone()], formula.span);
        let mut posed = match (&claim, satisfies) {
            (Claim::Ltl(formula), true) => plan.pose(property, &Claim::Ltl(negated(formula))),
            (Claim::Invariant(formula), true) => plan.pose(property, &Claim::Ltl(negated(&always(formula)))),
            _ => plan.pose(property, &claim),
        };
        if let Claim::Ctl(formula) = &claim {
            let negation = plan.pose_paths(formula, satisfies);
            posed.goal = Goal::Ctl { formula: plan.terms.not(negation), negation };
        }
        posed
    }
}

struct Suspect<'a> {
    rule: usize,
    firing: &'a Firing,
    /// Whether it fires in all steps of its action.
    is_action: bool,
    /// Those in which it fires.
    steps: Bdd,
}

impl Suspect<'_> {
    fn fires_on(&self, exprs: &Exprs, path: &Path) -> bool {
        let Firing { action, fires, .. } = *self.firing;
        let mut own = (0..path.moves.len()).filter(|&at| action.is_none() || action == path.moves[at].action);
        own.any(|at| exprs.evaluate(fires, path.valuation(at)) == Ok(Value::Bool(true)))
    }
}
