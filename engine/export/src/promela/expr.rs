//! Spells expressions that are defined everywhere and read no next value.

use super::Checked;
use super::words::Words;
use crate::is_too_wide;
use rustc_hash::FxHashMap;
use tertium_model::{Arithmetic, Domain, ExprId, Exprs, Op, Type, Value, VarId};
use tertium_source::{Diagnostic, Span};

/// Promela cannot share a part of an expression, so the text can grow much faster than the model.
const MOST_BYTES: usize = 64 << 20;
const TOO_WIDE: [&str; 2] =
    ["an integer here may need more than the 32 bits that SPIN gives it", "narrow the ranges"];
const MIXED: [&str; 2] =
    ["Promela cannot tell names from numbers here", "let a type have only one of the two"];
const WORDS: [&str; 2] = ["Promela has no words", "use a range of integers, or export with `--to smv`"];
const TOO_LONG: [&str; 2] =
    ["this is too long to write in Promela", "export with `--to smv`, which can share parts"];

/// How loosely an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Primary,
    Arithmetic,
    Comparison,
    And,
    Or,
}

pub struct Printer<'a> {
    exprs: &'a Exprs,
    pub words: Words,
    texts: FxHashMap<ExprId, (String, Binding)>,
    bytes: usize,
    /// The first thing that could not be spelt. With one, the texts are worthless.
    pub obstacle: Option<Diagnostic>,
}

fn refusal(span: Span, [message, hint]: [&str; 2]) -> Diagnostic {
    Diagnostic::error(span, message).hint(hint)
}

fn obstacle_in(ty: Type) -> Option<[&'static str; 2]> {
    if let Type::Word(_) = ty { Some(WORDS) } else { is_too_wide(ty).then_some(TOO_WIDE) }
}

impl<'a> Printer<'a> {
    pub fn new(exprs: &'a Exprs, words: Words) -> Checked<Printer<'a>> {
        for variable in exprs.variables() {
            let (ty, is_number) = (variable.domain.ty(), |value: &Value| matches!(value, Value::Number(_)));
            let has_numbers =
                matches!(&variable.domain, Domain::Enum(values) if values.iter().any(is_number));
            if let Some(obstacle) = obstacle_in(ty).or((ty == Type::Symbolic && has_numbers).then_some(MIXED))
            {
                return Err(refusal(variable.span, obstacle));
            }
        }
        Ok(Printer { exprs, words, texts: FxHashMap::default(), bytes: 0, obstacle: None })
    }

    pub fn text(&mut self, expr: ExprId, span: Span) -> String {
        self.within(expr, Binding::Or, span)
    }

    /// The expression, in brackets if it binds more loosely than `loosest`.
    pub fn within(&mut self, root: ExprId, loosest: Binding, span: Span) -> String {
        for expr in self.exprs.post_order([root], |expr| self.texts.contains_key(&expr)) {
            self.charge(expr, span);
            if self.obstacle.is_some() {
                return String::new();
            }
            self.texts.insert(expr, self.spell(expr));
        }
        self.bytes += self.texts[&root].0.len();
        self.charge(root, span);
        if self.obstacle.is_some() { String::new() } else { self.known(root, loosest) }
    }

    /// Counts the text of the operands, before it is copied, and notes why the node cannot be spelt.
    fn charge(&mut self, expr: ExprId, span: Span) {
        let node = &self.exprs[expr];
        self.bytes += node.operands.iter().map(|operand| self.texts[operand].0.len()).sum::<usize>();
        let has = |is: fn(Type) -> bool| node.operands.iter().any(|&operand| is(self.exprs[operand].ty));
        let is_mixed = has(|ty| ty == Type::Symbolic) && has(|ty| ty.bounds().is_some());
        let obstacle = obstacle_in(node.ty)
            .or(is_mixed.then_some(MIXED))
            .or((self.bytes > MOST_BYTES).then_some(TOO_LONG));
        self.obstacle = self.obstacle.take().or(obstacle.map(|it| refusal(span, it)));
    }

    fn known(&self, expr: ExprId, loosest: Binding) -> String {
        let (text, binding) = &self.texts[&expr];
        if *binding <= loosest { text.clone() } else { format!("({text})") }
    }

    pub fn type_of(&self, ty: Type) -> &'static str {
        match ty.bounds() {
            None if ty.is_logical() => "bool",
            None if self.words.has_mtype() => "mtype",
            Some((0.., ..=255)) => "byte",
            Some((-32768.., ..=32767)) => "short",
            _ => "int",
        }
    }

    pub fn constant(&self, value: Value) -> String {
        match value {
            Value::Bool(value) => value.to_string(),
            Value::Number(number @ ..0) => format!("({number})"),
            Value::Number(number) => number.to_string(),
            Value::Symbol(symbol) => self.words.symbols[symbol.0 as usize].clone(),
            Value::Partial(_) => unreachable!("the algebra is two-valued"),
        }
    }

    /// A statement that gives a variable any of its values.
    pub fn choice(&self, var: VarId) -> String {
        let (name, domain) = (&self.words.variables[var.index()], &self.exprs.variable(var).domain);
        if let Domain::Range { low, high } = *domain
            && high - low > 4
        {
            let [low, high] = [low, high].map(|it| self.constant(Value::Number(it)));
            return format!("{name} = {low}; do :: {name} < {high} -> {name}++ :: break od");
        }
        let algebra = self.exprs.algebra();
        let values = (0..domain.size(algebra)).map(|code| self.constant(domain.value(algebra, code)));
        format!("if {}fi", values.map(|value| format!(":: {name} = {value} ")).collect::<String>())
    }

    fn spell(&self, expr: ExprId) -> (String, Binding) {
        let node = &self.exprs[expr];
        let joined = |separator: &str| {
            let loosest =
                |it: ExprId| if self.exprs[it].op == node.op { Binding::Or } else { Binding::Comparison };
            node.operands.iter().map(|&it| self.known(it, loosest(it))).collect::<Vec<_>>().join(separator)
        };
        match node.op {
            Op::Const(value) => (self.constant(value), Binding::Primary),
            Op::Var(var) => (self.words.variables[var.index()].clone(), Binding::Primary),
            Op::Not if matches!(self.exprs[node.operands[0]].op, Op::Equal | Op::Less) => {
                self.comparison(node.operands[0], ["!=", ">=", "<="])
            }
            Op::Not => (format!("!{}", self.known(node.operands[0], Binding::Primary)), Binding::Comparison),
            Op::And => (joined(" && "), Binding::And),
            Op::Or => (joined(" || "), Binding::Or),
            Op::Equal | Op::Less => self.comparison(expr, ["==", "<", ">"]),
            Op::Case => {
                let ((arms, default), text) = (node.arms(), |expr| self.known(expr, Binding::Or));
                let opened: String = arms
                    .iter()
                    .map(|&[guard, value]| format!("({} -> {} : ", text(guard), text(value)))
                    .collect();
                (opened + &text(default) + &")".repeat(arms.len()), Binding::Primary)
            }
            Op::Arithmetic(op) => self.arithmetic(op, node.operands[0], node.operands[1]),
            op => unreachable!("{op:?} was settled, replaced or refused"),
        }
    }

    /// Puts a constant on the right, as people do.
    fn comparison(&self, expr: ExprId, [equal, less, mirrored_less]: [&str; 3]) -> (String, Binding) {
        let node = &self.exprs[expr];
        let (a, b) = (node.operands[0], node.operands[1]);
        let (left, less, right) =
            if self.exprs.as_constant(a).is_some() { (b, mirrored_less, a) } else { (a, less, b) };
        let [left, right] = [left, right].map(|side| self.known(side, Binding::Arithmetic));
        (format!("{left} {} {right}", if node.op == Op::Equal { equal } else { less }), Binding::Comparison)
    }

    /// C rounds as the model does, but a division by zero would stop the verifier.
    fn arithmetic(&self, op: Arithmetic, a: ExprId, b: ExprId) -> (String, Binding) {
        let may_be_zero = matches!(self.exprs[b].ty.bounds(), Some((..=0, 0..)));
        let [a, b] = [a, b].map(|operand| self.known(operand, Binding::Primary));
        let symbol = match op {
            Arithmetic::Divide if may_be_zero => {
                return (format!("({b} == 0 -> 0 : {a} / {b})"), Binding::Primary);
            }
            Arithmetic::Remainder if may_be_zero => {
                return (format!("({b} == 0 -> {a} : {a} % {b})"), Binding::Primary);
            }
            Arithmetic::Add => '+',
            Arithmetic::Subtract => '-',
            Arithmetic::Multiply => '*',
            Arithmetic::Divide => '/',
            Arithmetic::Remainder => '%',
            _ => unreachable!("words are refused"),
        };
        (format!("{a} {symbol} {b}"), Binding::Arithmetic)
    }
}
