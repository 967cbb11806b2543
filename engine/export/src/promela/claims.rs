//! The predicates as macros, and the properties as `ltl` claims.

use super::Writer;
use super::expr::Binding;
use super::layout::comment;
use super::linear::Linear;
use rustc_hash::FxHashMap;
use tertium_model::{Connective, ExprId, Formula, Op, Temporal, Value};
use tertium_source::Span;

/// SPIN reads a formula into a buffer of a fixed size, after it has expanded the macros and added brackets.
const LONGEST_ATOM: usize = 160;
const LONGEST_FORMULA: usize = 1000;

#[derive(Default)]
pub struct Claims {
    /// Variables that always have the value of a condition.
    pub mirrors: Vec<(String, ExprId)>,
    /// How a claim writes a condition, and the length of what that expands to.
    atoms: FxHashMap<ExprId, (String, usize)>,
}

impl Writer<'_> {
    /// They come after the processes, so that one can be called `empty` or `run`.
    pub(super) fn predicates(&mut self, predicates: &[(String, ExprId)]) -> String {
        let (mut text, mut named) = (String::new(), Vec::new());
        for ((wanted, value), name) in predicates.iter().zip(self.printer.words.predicates.clone()) {
            let (body, length) = self.atom(*value, &format!("v_{name}"), Span::default());
            let note = if name == *wanted { String::new() } else { format!("  {}", comment(wanted)) };
            text += &format!("#define {name} {body}{note}\n");
            named.push((*value, (name, length)));
        }
        let is_telling = |(value, _): &(ExprId, _)| self.model.exprs.as_constant(*value).is_none();
        self.claims.atoms.extend(named.into_iter().rev().filter(is_telling));
        if text.is_empty() { text } else { format!("/* The predicates. */\n{text}") }
    }

    /// SPIN's formulas have no conditional expression, and mistake some arithmetic for their own operators.
    fn atom(&mut self, condition: ExprId, mirror: &str, span: Span) -> (String, usize) {
        if let Some(known) = self.claims.atoms.get(&condition) {
            return known.clone();
        }
        let (exprs, mut text) = (&self.model.exprs, self.printer.within(condition, Binding::Primary, span));
        let is_awkward = |&part: &ExprId| {
            matches!(exprs[part].op, Op::Case | Op::Arithmetic(_) | Op::Const(Value::Number(..0)))
        };
        if text.len() > LONGEST_ATOM || exprs.post_order([condition], |_| false).iter().any(is_awkward) {
            text = self.printer.words.claim(mirror);
            self.claims.mirrors.push((text.clone(), condition));
        }
        self.claims.atoms.entry(condition).or_insert((text.clone(), text.len())).clone()
    }

    pub(super) fn claims(&mut self, linear: &[Result<Linear, &str>]) -> String {
        let mut text = String::new();
        if !self.start.is_fixed() {
            // The same with `W` takes SPIN minutes to translate.
            text += "/* SPIN shows a claim the state before the initial one is chosen. This skips it. */\n\
                     #define FROM_START(f) (has_started V (!has_started || (f)))\n\n";
        }
        if !self.demands.is_empty() {
            text += "/* Only fair paths count. */\n";
            text += &format!("#define IF_FAIR(f) (([] <> (fair_turn == {})) -> (f))\n\n", self.demands.len());
        }
        text += "#ifdef LTL\n";
        for (index, (property, linear)) in self.model.properties.iter().zip(linear).enumerate() {
            let mut length = 0;
            let body = linear.as_ref().map_err(|reason| *reason).and_then(|linear| {
                let body = self.formula(&linear.formula, &mut length);
                let body = self.on_paths(body, linear.heeds_fairness);
                if length <= LONGEST_FORMULA { Ok(body) } else { Err("it is too long for SPIN") }
            });
            let original = property.text.as_str();
            text += &match body {
                Ok(body) => {
                    let name = property.name.clone().unwrap_or_else(|| format!("p{}", index + 1));
                    let mark = if property.expected_to_fail { " (expected to fail)" } else { "" };
                    let name = self.printer.words.claim(&name);
                    format!("{}\nltl {name} {{ {body} }}\n", comment(&format!("{original}{mark}")))
                }
                Err(reason) => comment(&format!("Left out, since {reason}: {original}")) + "\n",
            };
        }
        let sample = self.on_paths("[] (p -> <> q)".into(), true);
        text + &format!("/* Add your own here, in the form: ltl mine {{ {sample} }} */\n#endif\n")
    }

    fn on_paths(&self, mut body: String, heeds_fairness: bool) -> String {
        if !self.start.is_fixed() {
            body = format!("FROM_START({body})");
        }
        if heeds_fairness && !self.demands.is_empty() { format!("IF_FAIR({body})") } else { body }
    }

    /// Adds to `length` about what SPIN makes of it.
    fn formula(&mut self, formula: &Formula, length: &mut usize) -> String {
        let (mut operands, before) = (Vec::new(), *length);
        for operand in &formula.operands {
            let text = self.formula(operand, length);
            operands.push(if operand.as_atom().is_some() { text } else { format!("({text})") });
        }
        *length += 8;
        let operator = match formula.connective {
            Connective::Atom(condition) => {
                let (text, expanded) = self.atom(condition, "v_atom", formula.span);
                *length += expanded;
                return text;
            }
            Connective::Not => return format!("!{}", operands[0]),
            Connective::And if operands.is_empty() => return "true".into(),
            Connective::Or if operands.is_empty() => return "false".into(),
            Connective::And => " && ",
            Connective::Or => " || ",
            Connective::Implies | Connective::AtMost => " -> ",
            Connective::Iff | Connective::Equal => " <-> ",
            Connective::Ctl(_, temporal, _) | Connective::Ltl(temporal, _) => match temporal {
                Temporal::Finally => return format!("<> {}", operands[0]),
                Temporal::Globally => return format!("[] {}", operands[0]),
                Temporal::Until => " U ",
                Temporal::Release => " V ",
                _ => {
                    // SPIN translates this much faster than its own `W`. The length also bounds the repeating.
                    *length += (*length - before).min(LONGEST_FORMULA);
                    let [f, g] = [0, 1].map(|at| if *length > LONGEST_FORMULA { "" } else { &operands[at] });
                    return format!("{g} V ({f} || {g})");
                }
            },
        };
        operands.join(operator)
    }
}
