//! Spells legalised expressions, and gives a `DEFINE` to each that is shared or deep.

use crate::names::Names;
use rustc_hash::FxHashMap;
use tertium_model::{Arithmetic, Domain, ExprId, Exprs, Op, Type, Value, VarId, Word};

/// Nesting beyond this is hard to read, and at some point overflows a parser's stack.
const MAX_DEPTH: u32 = 7;

/// How loosely an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Primary,
    Unary,
    Product,
    Sum,
    Shift,
    Comparison,
    And,
    Or,
}

struct Text {
    text: String,
    binding: Binding,
    depth: u32,
}

/// What the model's variables, symbols and actions are called in the output.
pub struct Vocabulary {
    pub variables: Vec<String>,
    pub symbols: Vec<String>,
    pub actions: Vec<String>,
    /// The input that says which action runs, if there are several.
    pub selector: Option<String>,
}

pub struct Printer<'a> {
    exprs: &'a Exprs,
    pub words: Vocabulary,
    pub definitions: Vec<(String, String)>,
    texts: FxHashMap<ExprId, Text>,
}

impl<'a> Printer<'a> {
    /// `roots` lists each expression as often as it will be written. A label is defined even if it is unused.
    pub fn new(
        exprs: &'a Exprs,
        words: Vocabulary,
        names: &mut Names,
        roots: &[ExprId],
        labels: &[(String, ExprId)],
    ) -> Printer<'a> {
        let nodes =
            exprs.post_order(roots.iter().copied().chain(labels.iter().map(|label| label.1)), |_| false);
        let mut uses = vec![0u32; exprs.node_count()];
        for used in nodes.iter().flat_map(|&node| &exprs[node].operands).chain(roots) {
            uses[used.index()] += 1;
        }
        let mut labels_of: FxHashMap<ExprId, Vec<&String>> = FxHashMap::default();
        labels.iter().for_each(|(name, expr)| labels_of.entry(*expr).or_default().push(name));

        let mut printer = Printer { exprs, words, definitions: Vec::new(), texts: FxHashMap::default() };
        for node in nodes {
            let depths = exprs[node].operands.iter().map(|operand| printer.texts[operand].depth + 1);
            let (depth, (text, binding)) = (depths.max().unwrap_or(0), printer.spell(node));
            let mut text = Text { text, binding, depth };
            let is_small = depth <= 2 && text.text.len() <= 32;
            let mut defined: Vec<String> = labels_of.remove(&node).into_iter().flatten().cloned().collect();
            if defined.is_empty() && depth > 0 && (depth >= MAX_DEPTH || uses[node.index()] > 1 && !is_small)
            {
                defined.push(names.numbered("e"));
            }
            for name in defined {
                printer.definitions.push((name.clone(), text.text.clone()));
                if depth > 0 {
                    text = Text { text: name, binding: Binding::Primary, depth: 0 };
                }
            }
            printer.texts.insert(node, text);
        }
        printer
    }

    /// The expression, in brackets if it binds more loosely than `loosest`.
    pub fn within(&self, expr: ExprId, loosest: Binding) -> String {
        let Text { text, binding, .. } = &self.texts[&expr];
        if *binding <= loosest { text.clone() } else { format!("({text})") }
    }

    pub fn text(&self, expr: ExprId) -> String {
        self.within(expr, Binding::Or)
    }

    pub fn domain(&self, var: VarId) -> String {
        match &self.exprs.variable(var).domain {
            Domain::Bool | Domain::Truth => "boolean".into(),
            Domain::Range { low, high } => format!("{low}..{high}"),
            Domain::Word(word) => format!("{} word[{}]", signedness(*word), word.width),
            Domain::Enum(values) => {
                let values: Vec<String> =
                    values.iter().map(|&value| self.constant(value, Type::Symbolic)).collect();
                format!("{{{}}}", values.join(", "))
            }
        }
    }

    fn constant(&self, value: Value, ty: Type) -> String {
        match (value, ty) {
            (Value::Bool(value), _) => value.to_string().to_uppercase(),
            (Value::Number(number), Type::Word(word)) => {
                let (sign, kind) = (if number < 0 { "-" } else { "" }, if word.signed { 's' } else { 'u' });
                format!("{sign}0{kind}d{}_{}", word.width, number.unsigned_abs())
            }
            (Value::Number(number), _) => number.to_string(),
            (Value::Symbol(symbol), _) => self.words.symbols[symbol.0 as usize].clone(),
            (Value::Partial(_), _) => unreachable!("the algebra is two-valued"),
        }
    }

    fn spell(&self, expr: ExprId) -> (String, Binding) {
        let node = &self.exprs[expr];
        let joined = |separator: &str, loosest: Binding| {
            node.operands
                .iter()
                .map(|&operand| self.within(operand, loosest))
                .collect::<Vec<_>>()
                .join(separator)
        };
        match node.op {
            Op::Placeholder(_) => unreachable!("queries are left out"),
            Op::Const(value) => {
                let is_negative = matches!(value, Value::Number(..0));
                (self.constant(value, node.ty), if is_negative { Binding::Unary } else { Binding::Primary })
            }
            Op::Var(var) => (self.words.variables[var.index()].clone(), Binding::Primary),
            Op::Next(var) => (format!("next({})", self.words.variables[var.index()]), Binding::Primary),
            Op::Running(action) => match &self.words.selector {
                Some(selector) => {
                    (format!("{selector} = {}", self.words.actions[action.index()]), Binding::Comparison)
                }
                None => ("TRUE".into(), Binding::Primary),
            },
            Op::Not => match (self.exprs[node.operands[0]].op, self.texts[&node.operands[0]].depth) {
                (Op::Equal | Op::Less, 1) => self.comparison(node.operands[0], ["!=", ">=", "<="]),
                _ => (format!("!{}", self.within(node.operands[0], Binding::Primary)), Binding::Unary),
            },
            Op::And => (joined(" & ", Binding::And), Binding::And),
            Op::Or => (joined(" | ", Binding::Or), Binding::Or),
            Op::Equal | Op::Less => self.comparison(expr, ["=", "<", ">"]),
            Op::Case => {
                let (arms, default) = node.arms();
                let arm =
                    |&[guard, value]: &[ExprId; 2]| format!("{} : {};\n", self.text(guard), self.text(value));
                let body =
                    format!("{}TRUE : {};", arms.iter().map(arm).collect::<String>(), self.text(default));
                (format!("case\n  {}\nesac", body.replace('\n', "\n  ")), Binding::Primary)
            }
            Op::Arithmetic(op) => {
                let (symbol, binding, operands) = operator(op);
                (joined(&format!(" {symbol} "), operands), binding)
            }
            Op::Convert => (self.conversion(node.operands[0], node.ty), Binding::Primary),
            Op::Undefined(_) => unreachable!("the expression was legalised"),
        }
    }

    /// Puts a next value on the left and a constant on the right, as people do.
    fn comparison(&self, expr: ExprId, [equal, less, mirrored_less]: [&str; 3]) -> (String, Binding) {
        let node = &self.exprs[expr];
        let rank = |operand: ExprId| match self.exprs[operand].op {
            Op::Next(_) => 0,
            Op::Const(_) => 2,
            _ => 1,
        };
        let (a, b) = (node.operands[0], node.operands[1]);
        let (left, less, right) = if rank(a) <= rank(b) { (a, less, b) } else { (b, mirrored_less, a) };
        let [left, right] = [left, right].map(|side| self.within(side, Binding::Shift));
        (format!("{left} {} {right}", if node.op == Op::Equal { equal } else { less }), Binding::Comparison)
    }

    fn conversion(&self, operand: ExprId, ty: Type) -> String {
        let (Type::Word(from), Type::Word(to)) = (self.exprs[operand].ty, ty) else {
            return format!("toint({})", self.text(operand));
        };
        let (resized, is_signed) = match to.width.checked_sub(from.width) {
            Some(0) => (self.text(operand), from.signed),
            Some(more) => (format!("extend({}, {more})", self.text(operand)), from.signed),
            None => (format!("{}[{}:0]", self.within(operand, Binding::Primary), to.width - 1), false),
        };
        if is_signed == to.signed { resized } else { format!("{}({resized})", signedness(to)) }
    }
}

fn signedness(word: Word) -> &'static str {
    if word.signed { "signed" } else { "unsigned" }
}

/// The symbol, its binding, and the loosest operand that needs no brackets.
fn operator(op: Arithmetic) -> (&'static str, Binding, Binding) {
    match op {
        Arithmetic::Add => ("+", Binding::Sum, Binding::Product),
        Arithmetic::Subtract => ("-", Binding::Sum, Binding::Product),
        Arithmetic::Multiply => ("*", Binding::Product, Binding::Unary),
        Arithmetic::Divide => ("/", Binding::Product, Binding::Unary),
        Arithmetic::Remainder => ("mod", Binding::Product, Binding::Unary),
        Arithmetic::ShiftLeft => ("<<", Binding::Shift, Binding::Unary),
        Arithmetic::ShiftRight => (">>", Binding::Shift, Binding::Unary),
        Arithmetic::BitAnd => ("&", Binding::And, Binding::Unary),
        Arithmetic::BitOr => ("|", Binding::Or, Binding::Unary),
        Arithmetic::BitXor => ("xor", Binding::Or, Binding::Unary),
    }
}
