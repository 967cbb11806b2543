//! Warnings of rules that never fire and values that are never reached.

use super::verdict::listed;
use super::{Describer, diagnostic};
use tertium_check::{Checker, Gap, Obstacle};
use tertium_model::{Domain, Exprs, Rule, RuleKind, RuleSite, Value, VarId};
use tertium_source::Diagnostic;
use tiny_sort::stable::sort_by_key;

impl Describer {
    pub fn gaps(&self, checker: &Checker, gaps: &[Gap]) -> Vec<tertium_report::Diagnostic> {
        let warn = |gap: &Gap| match gap {
            Gap::Rule(rules, obstacle) => {
                self.idle_rule(&checker.rules()[rules[0]], rules.len() == 1, *obstacle)
            }
            Gap::Values(vars, values) => unreached(checker.exprs(), vars, values),
        };
        let is_news = |gap: &&Gap| !self.has_inferred_domains || matches!(gap, Gap::Rule(..));
        let mut warnings: Vec<Diagnostic> = gaps.iter().filter(is_news).map(warn).collect();
        sort_by_key(&mut warnings, |warning| warning.span);
        warnings.iter().map(|warning| diagnostic(&self.sources, warning)).collect()
    }

    fn idle_rule(&self, rule: &Rule, is_alone: bool, obstacle: Obstacle) -> Diagnostic {
        let subject = match rule.kind {
            RuleKind::Command if is_alone => format!("`{}`", rule.name),
            RuleKind::Command => "this rule".into(),
            RuleKind::Statement => return Diagnostic::warning(rule.span, "this statement is never executed"),
            RuleKind::Process => "this process".into(),
            RuleKind::Arm => "this branch".into(),
            RuleKind::Alternative => "this alternative".into(),
            RuleKind::Edge => format!("the edge `{}`", rule.name),
        };
        let warning = Diagnostic::warning(rule.span, format!("{subject} never fires"));
        let place = match rule.site {
            _ if rule.parent.is_some() => "where it is looked at",
            RuleSite::InitialState => "in any initial state",
            RuleSite::Anywhere | RuleSite::Step(_) => "in any reachable state",
        };
        match obstacle {
            _ if rule.kind == RuleKind::Edge => warning.hint("the state that it leaves cannot be reached"),
            Obstacle::Part(span) => {
                warning.hint(format!("{} is not met {place}", self.quote(span))).related(span, "never met")
            }
            Obstacle::PartAfterOthers(span) => warning
                .hint(format!("{} is never met together with what comes before it", self.quote(span)))
                .related(span, "never met with the rest"),
            Obstacle::EarlierArm => warning.hint("whenever its condition holds, an earlier branch is taken"),
            Obstacle::Other => warning,
        }
    }
}

fn unreached(exprs: &Exprs, vars: &[VarId], values: &[Value]) -> Diagnostic {
    let variable = exprs.variable(vars[0]);
    let is_range = matches!(variable.domain, Domain::Range { .. });
    let spell = |value: &Value| exprs.spell(*value, variable.domain.ty());
    let runs = values.chunk_by(|a, b| is_range && a.number() + 1 == b.number()).map(|run| match run {
        [first, .., last] => format!("`{}..{}`", spell(first), spell(last)),
        _ => format!("`{}`", spell(&run[0])),
    });
    let noun = if values.len() == 1 { "value" } else { "values" };
    let message =
        format!("`{}` never has the {noun} {}", variable.name, listed(runs.collect::<Vec<_>>().into_iter()));
    let others = (vars.len() > 1).then(|| "nor does any other variable that is declared here".into());
    Diagnostic::warning(variable.span, message).hints(others)
}
