//! Rules, their families, and fairness on them.

use super::command::Effect;
use super::conjuncts;
use crate::counted;
use crate::elaborate::{Checked, Elaborator, Failed, all};
use rustc_hash::FxHashMap;
use tertium_model::{Action, ActionId, Condition, ExprId, Model, Type, Value};
use tertium_source::{Diagnostic, did_you_mean};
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
            let (mut action, guard) = action(elaborator, rule)?;
            let spelled: Vec<String> =
                indices.iter().map(|&index| elaborator.exprs.spell(index, Type::Bool)).collect();
            action.name = Some(if indices.is_empty() {
                title.clone()
            } else {
                format!("{title}({})", spelled.join(", "))
            });
            model.actions.push(action);
            Ok(Member { indices: indices.to_vec(), action: ActionId(model.actions.len() as u32 - 1), guard })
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
            let hint = did_you_mean(name.text, self.named.keys().copied());
            let hint =
                hint.unwrap_or_else(|| format!("name a rule with `rule {} when guard : command`", name.text));
            return elaborator.refuse(name.span, format!("there is no rule `{}`", name.text), hint);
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

/// The action, still unnamed, and its guard.
fn action<'a>(elaborator: &mut Elaborator<'a>, rule: &'a Rule<'a>) -> Checked<(Action, ExprId)> {
    let guard = rule.guard.as_ref().map_or(Ok(Vec::new()), |guard| conjuncts(elaborator, guard));
    let mut effect = Effect::none();
    effect.run(elaborator, &rule.command)?;
    let mut constraints = guard?;
    constraints.retain(|constraint| constraint.expr != ExprId::TRUE);
    let guard = elaborator.exprs.and(constraints.iter().map(|constraint| constraint.expr));
    constraints.extend(effect.constraints(&mut elaborator.exprs, rule.span));
    let changes = constraints.iter().filter_map(|constraint| constraint.assigns).collect();
    Ok((Action { name: None, span: rule.span, changes, constraints }, guard))
}
