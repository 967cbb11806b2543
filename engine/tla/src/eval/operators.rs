//! The operators of the standard modules.

use super::{Env, Evaluator, Outcome, fault};
use crate::limits;
use crate::link::term::{Builtin, Term};
use crate::value::{Items, Value, domain, key_at};
use std::mem::discriminant;
use std::rc::Rc;
use tertium_source::Span;

impl<'p> Evaluator<'p> {
    pub(super) fn operator(&mut self, builtin: Builtin, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        use Builtin::*;
        let (parts, span) = (&term.parts, term.span);
        match builtin {
            Equal | Unequal => {
                let (a, b) = (self.eval(&parts[0], env)?, self.eval(&parts[1], env)?);
                Ok(Value::Bool(self.are_equal(&a, &b, span)? == (builtin == Equal)))
            }
            Add | Subtract | Multiply | Divide | Remainder | Power | Less | AtMost | Greater | AtLeast
            | Range => {
                let (a, b) = (self.number(&parts[0], env)?, self.number(&parts[1], env)?);
                self.arithmetic(builtin, a, b, span)
            }
            Negative => {
                self.number(&parts[0], env).and_then(|number| self.arithmetic(Subtract, 0, number, span))
            }
            Set => self.values(parts, env).map(Value::set),
            Tuple => self.values(parts, env).map(Value::sequence),
            Product => self.functions(&None, parts, span, env),
            Naturals | Integers | Strings | Sequences => fault(
                span,
                "this set is infinite, so its elements cannot be tried one by one",
                "write a finite one such as `0..9`, or replace it in the configuration, as in `Nat <- SmallNat`",
            ),
            Domain | Length if let Some(keys) = self.fixed_domain(&parts[0], env, builtin == Length)? => {
                Ok(if builtin == Length { Value::Int(keys.len() as i64) } else { Value::Set(keys) })
            }
            Length | Append | Head | Tail | Concatenate | Slice | Select | Sort => {
                self.sequence_operator(builtin, term, env)
            }
            Domain | Pair | Merge | Assert | Last | ToString => self.other_operator(builtin, term, env),
            _ => self.set_operator(builtin, term, env),
        }
    }

    /// As in TLC, only a model value can be compared with a value of another kind.
    pub(super) fn are_equal(&mut self, a: &Value, b: &Value, span: Span) -> Outcome<bool> {
        if discriminant(a) == discriminant(b) || matches!((a, b), (Value::Model(_), _) | (_, Value::Model(_)))
        {
            self.spend(a.size().min(b.size()) / 4, span)?;
            return Ok(a == b);
        }
        let message = format!("this compares {} with {}", self.words.quote(a), self.words.quote(b));
        let hint = format!(
            "TLA+ does not say whether {} equals {}; a model value differs from everything",
            a.kind(),
            b.kind()
        );
        fault(span, message, &hint)
    }

    pub(super) fn number(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<i64> {
        match self.eval(term, env)? {
            Value::Int(number) => Ok(number),
            other => self.mistyped(&other, "a number", term.span),
        }
    }

    #[inline(never)]
    fn arithmetic(&mut self, builtin: Builtin, a: i64, b: i64, span: Span) -> Outcome<Value> {
        use Builtin::*;
        let number = match builtin {
            Less => return Ok(Value::Bool(a < b)),
            AtMost => return Ok(Value::Bool(a <= b)),
            Greater => return Ok(Value::Bool(a > b)),
            AtLeast => return Ok(Value::Bool(a >= b)),
            Range => {
                self.reserve(b.saturating_sub(a).max(0).try_into().unwrap_or(usize::MAX), span)?;
                return Ok(Value::Set(Items::new((a..=b).map(Value::Int).collect())));
            }
            Divide | Remainder if b == 0 => {
                return fault(span, "this can divide by zero", "test the divisor first");
            }
            Divide | Remainder | Power if b < 0 => {
                return fault(
                    span,
                    format!("the second operand can be `{b}`"),
                    "it must not be negative, so test it first",
                );
            }
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply => a.checked_mul(b),
            Divide => Some(a.div_euclid(b)),
            Remainder => Some(a.rem_euclid(b)),
            _ => b.try_into().ok().and_then(|exponent| a.checked_pow(exponent)),
        };
        let overflow =
            || fault(span, "this number can grow beyond 64 bits", "bound it, with a guard or a `CONSTRAINT`");
        number.map(Value::Int).map_or_else(overflow, Ok)
    }

    fn sequence(&self, value: Value, span: Span) -> Outcome<Rc<Items>> {
        if let Value::Function(None, items) = value {
            Ok(items)
        } else {
            self.mistyped(&value, "a sequence", span)
        }
    }

    fn text(&mut self, text: &str, span: Span) -> Outcome<Value> {
        if text.len() > limits::STRING_BYTES {
            return fault(
                span,
                format!("this string can grow beyond {} bytes", limits::STRING_BYTES),
                "bound its length",
            );
        }
        self.spend(text.len() * 8, span)?;
        Ok(Value::Text(self.words.add(text)))
    }

    #[inline(never)]
    fn sequence_operator(&mut self, builtin: Builtin, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        use Builtin::*;
        let (parts, span) = (&term.parts, term.span);
        let items = match (self.eval(&parts[0], env)?, builtin) {
            (Value::Text(word), Length) => {
                return Ok(Value::Int(self.words.text(word).chars().count() as i64));
            }
            (Value::Text(word), Concatenate) => {
                return match self.eval(&parts[1], env)? {
                    Value::Text(more) => {
                        self.text(&[self.words.text(word), self.words.text(more)].concat(), span)
                    }
                    other => self.mistyped(&other, "a string", parts[1].span),
                };
            }
            (first, _) => self.sequence(first, parts[0].span)?,
        };
        let list = match builtin {
            Length => return Ok(Value::Int(items.len() as i64)),
            Head | Tail if items.is_empty() => {
                return fault(span, "this sequence can be empty", "test with `Len(s) > 0` first");
            }
            Head => return Ok(items[0].clone()),
            Tail => items[1..].to_vec(),
            Append => [&items[..], &[self.eval(&parts[1], env)?]].concat(),
            Concatenate => {
                let more = self.eval(&parts[1], env)?;
                [&items[..], &self.sequence(more, parts[1].span)?[..]].concat()
            }
            Slice => match (self.number(&parts[1], env)?, self.number(&parts[2], env)?) {
                (from, to) if from > to => Vec::new(),
                (from, to) if from >= 1 && to <= items.len() as i64 => {
                    items[from as usize - 1..to as usize].to_vec()
                }
                (from, to) => {
                    let message =
                        format!("this can ask for `{from}..{to}` of a sequence of length {}", items.len());
                    return fault(span, message, "a sequence starts at 1, and ends at its `Len`");
                }
            },
            _ => {
                let mut list: Vec<Value> = Vec::new();
                for item in items.iter() {
                    let mut at = list.len();
                    while builtin == Sort && at > 0 && self.test(&parts[1], env, &[item, &list[at - 1]])? {
                        at -= 1;
                    }
                    if builtin == Sort || self.test(&parts[1], env, &[item])? {
                        list.insert(at, item.clone());
                    }
                }
                list
            }
        };
        self.spend(list.len(), span)?;
        Ok(Value::sequence(list))
    }

    fn test(&mut self, operator: &'p Term, env: &Env<'p>, arguments: &[&Value]) -> Outcome<bool> {
        self.spend(1, operator.span)?;
        match self.call(operator, env, arguments)? {
            Value::Bool(truth) => Ok(truth),
            other => self.mistyped(&other, "`TRUE` or `FALSE`", operator.span),
        }
    }

    #[inline(never)]
    fn other_operator(&mut self, builtin: Builtin, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        let (parts, span) = (&term.parts, term.span);
        match builtin {
            Builtin::Last => return self.eval(term.body(), env),
            Builtin::Assert if self.truth(&parts[0], env)? => return Ok(Value::Bool(true)),
            _ => {}
        }
        let (values, mut pairs) = (self.values(parts, env)?, Vec::new());
        match (builtin, &values[..]) {
            (Builtin::Assert, [_, remark]) => {
                let remark = if let Value::Text(word) = remark {
                    self.words.text(*word).into()
                } else {
                    self.words.quote(remark)
                };
                fault(span, "this assertion can fail", &format!("it says: {remark}"))
            }
            (Builtin::ToString, [value]) => self.text(&self.words.spell(value), span),
            (Builtin::Pair, [key, value]) => Ok(Value::function(vec![(key.clone(), value.clone())])),
            _ => {
                for (value, part) in values.iter().zip(parts) {
                    let Value::Function(keys, values) = value else {
                        return self.mistyped(value, "a function", part.span);
                    };
                    self.spend(values.len(), span)?;
                    if builtin == Builtin::Domain {
                        return Ok(Value::Set(domain(keys, values.len())));
                    }
                    pairs.extend(
                        values.iter().enumerate().map(|(at, value)| (key_at(keys, at), value.clone())),
                    );
                }
                Ok(Value::function(pairs))
            }
        }
    }
}
