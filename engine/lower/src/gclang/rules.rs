//! Rules, their families, and fairness on them.

use super::command::Effect;
use super::{conjuncts, written_parts};
use crate::counted;
use crate::elaborate::{Checked, Elaborator, Failed, all};
use rustc_hash::FxHashMap;
use tertium_model::{Action, ActionId, Condition, ExprId, Model, RuleKind, RuleSite, Type, Value, VarId};
use tertium_source::{Diagnostic, nearest};
use tertium_syntax::limits;
use tertium_syntax::tree::gclang::Rule;
use tertium_syntax::tree::{Expr, Name};

#[derive(Default)]
pub struct Rules<'a> {
    written: usize,
    named: FxHashMap<&'a str, (&'a Rule<'a>, Checked<Vec<Member>>)>,
}

struct Member {
    indices: Vec<Value>,
    action: ActionId,
    guard: ExprId,
}

impl<'a> Rules<'a> {
    pub fn add(&mut self, elaborator: &mut Elaborator<'a>, model: &mut Model, rule: &'a Rule<'a>) {
        self.written += 1;
        let title = rule.name.map_or_else(|| format!("rule {}", self.written), |name| name.text.into());
        let members = elaborator.for_each_index(&rule.binders, |elaborator, indices| {
            elaborator.spend(1, rule.span)?;
            if model.actions.len() == limits::RULES {
                return elaborator.too_many(rule.span, limits::RULES, "rules");
            }
            let spelled: Vec<String> =
                indices.iter().map(|&index| elaborator.exprs.spell(index, Type::Bool)).collect();
            let name =
                if indices.is_empty() { title.clone() } else { format!("{title}({})", spelled.join(", ")) };
            let id = ActionId(model.actions.len() as u32);
            let (action, guard) = action(elaborator, rule, id, name)?;
            model.actions.push(action);
            Ok(Member { indices: indices.to_vec(), action: id, guard })
        });
        if members.as_ref().is_ok_and(Vec::is_empty) {
            let error = Diagnostic::error(
                rule.binders[0].values.span,
                format!("the family `{title}` has no members"),
            );
            elaborator.report(error.hint("in a range, the lower end comes first"));
        }
        if let Some(name) = rule.name
            && let Some((first, _)) = self.named.insert(name.text, (rule, members))
        {
            let error = Diagnostic::error(name.span, format!("there are two rules named `{}`", name.text));
            elaborator.report(error.hint("rename one of them").related(first.span, "the first is here"));
        }
    }

    /// Weak fairness: again and again, the rule fires or its guard does not hold.
    pub fn fairness(
        &self,
        elaborator: &mut Elaborator<'a>,
        name: Name,
        arguments: &'a [Expr<'a>],
    ) -> Checked<Vec<Condition>> {
        let Some((rule, members)) = self.named.get(name.text) else {
            if elaborator.unread_words.contains(name.text) {
                return Err(Failed);
            }
            elaborator.would_show(name.span)?;
            let error = Diagnostic::error(name.span, format!("there is no rule `{}`", name.text))
                .suggest(&nearest(name.text, self.named.keys().copied()))
                .or_hint(|| format!("name a rule with `rule {} when guard : command`", name.text));
            return elaborator.fail(error);
        };
        let indices = all(arguments.iter().map(|argument| elaborator.constant_value(argument)))?;
        let members = members.as_ref().map_err(|&failed| failed)?;
        elaborator.spend(members.len(), name.span)?;
        let condition = |member: &Member| {
            let fires = elaborator.exprs.running(member.action);
            Condition {
                expr: elaborator.exprs.implies(member.guard, fires),
                span: name.span,
                reads_step: true,
            }
        };
        let picked = members.iter().filter(|member| indices.is_empty() || member.indices == indices);
        let conditions: Vec<Condition> = picked.map(condition).collect();
        if conditions.is_empty() && !indices.is_empty() {
            let hint = format!(
                "it takes {}; give none to mean every member",
                counted(rule.binders.len(), "argument")
            );
            return elaborator.refuse(name.span, format!("`{}` has no such member", name.text), hint);
        }
        Ok(conditions)
    }
}

/// The action and its guard.
fn action<'a>(
    elaborator: &mut Elaborator<'a>,
    rule: &'a Rule<'a>,
    id: ActionId,
    name: String,
) -> Checked<(Action, ExprId)> {
    let parts = rule.guard.as_ref().map_or(Ok(Vec::new()), |guard| written_parts(elaborator, guard));
    let (index, site) = (elaborator.rules.len(), RuleSite::Step(Some(id)));
    elaborator.rules.push(tertium_model::Rule::new(RuleKind::Command, name.clone(), rule.span, site));
    let mut effect = Effect::none(index, site);
    effect.run(elaborator, &rule.command)?;
    let parts = parts?;
    let mut constraints = conjuncts(&elaborator.exprs, &parts);
    constraints.retain(|constraint| constraint.expr != ExprId::TRUE);
    let guard = elaborator.exprs.and(constraints.iter().map(|constraint| constraint.expr));
    constraints.extend(effect.constraints(&mut elaborator.exprs, rule.span));
    let changes: Vec<VarId> = constraints.iter().filter_map(|constraint| constraint.assigns).collect();
    (elaborator.rules[index].guard, elaborator.rules[index].writes) = (parts, changes.clone());
    Ok((Action { name: Some(name), span: rule.span, changes, constraints }, guard))
}
