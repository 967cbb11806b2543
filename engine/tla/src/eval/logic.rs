//! The operators that evaluate only some of their operands, or evaluate them in another state.

use super::{Env, Evaluator, Outcome, fault, misplaced};
use crate::link::term::{Builtin, Term};
use crate::value::Value;

impl<'p> Evaluator<'p> {
    /// The part of an `IF` or `CASE` that applies.
    pub(super) fn arm(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<&'p Term> {
        let (arms, other) = term.parts.as_chunks();
        for [guard, value] in arms {
            if self.truth(guard, env)? {
                return Ok(value);
            }
        }
        let gap =
            || fault(term.span, "no arm of this `CASE` applies", "add an arm, or end with `[] OTHER -> …`");
        other.first().map_or_else(gap, Ok)
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        use Builtin::*;
        let parts = &term.parts;
        Ok(Value::Bool(match builtin {
            And | Or => {
                let decisive = builtin == Or;
                for part in parts {
                    if self.truth(part, env)? == decisive {
                        return Ok(Value::Bool(decisive));
                    }
                }
                !decisive
            }
            Not => !self.truth(&parts[0], env)?,
            Implies => !self.truth(&parts[0], env)? || self.truth(&parts[1], env)?,
            Iff => self.truth(&parts[0], env)? == self.truth(&parts[1], env)?,
            If | Case => return self.arm(term, env).and_then(|arm| self.eval(arm, env)),
            In | NotIn => {
                let value = self.eval(&parts[0], env)?;
                self.has(&parts[1], env, &value)? == (builtin == In)
            }
            Subset | Superset => {
                let (part, whole) = (usize::from(builtin == Superset), usize::from(builtin == Subset));
                let elements = self.set(&parts[part], env)?;
                self.has_all(&parts[whole], env, &elements)?
            }
            Index => return self.index(term, env),
            Prime => return self.primed(term.span, |this| this.eval(&parts[0], env)),
            Unchanged => self.is_unchanged(&parts[0], env)?,
            BoxAction => self.is_unchanged(&parts[1], env)? || self.truth(&parts[0], env)?,
            AngleAction => !self.is_unchanged(&parts[1], env)? && self.truth(&parts[0], env)?,
            Enabled => self.is_enabled(term, env)?,
            Modal(_) | LeadsTo | WeakFairness | StrongFairness => return misplaced(term.span),
            _ => return self.operator(builtin, term, env),
        }))
    }
}
