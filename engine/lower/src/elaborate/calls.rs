//! Built-in functions.

use super::choose::Fallback;
use super::{Checked, Elaborator, Operand, Scalar, Sort, Term, all};
use tertium_model::{Arithmetic, ExprId, Word};
use tertium_source::{Diagnostic, Span, nearest};
use tertium_syntax::Dialect;
use tertium_syntax::tree::{Expr, Name, Prefix};

/// Each function with an example of its use, which also gives the number of arguments.
const FUNCTIONS: [(&str, &str); 17] = [
    ("abs", "n"),
    ("bool", "n"),
    ("count", "a, b, …"),
    ("extend", "w, bits"),
    ("max", "a, b"),
    ("min", "a, b"),
    ("next", "x"),
    ("READ", "array, index"),
    ("resize", "w, width"),
    ("signed", "w"),
    ("sizeof", "w"),
    ("swconst", "value, width"),
    ("toint", "x"),
    ("unsigned", "w"),
    ("uwconst", "value, width"),
    ("word1", "condition"),
    ("WRITE", "array, index, value"),
];

/// The built-in functions, each with an example of its arguments.
pub fn functions<'a>(dialect: Dialect) -> impl Iterator<Item = (&'a str, &'a str)> {
    FUNCTIONS.into_iter().filter(move |(name, _)| dialect == Dialect::Smv || *name != "next")
}

const BIT: Word = Word { signed: false, width: 1 };

impl<'a> Elaborator<'a> {
    pub(super) fn call(&mut self, function: Name, arguments: &'a [Expr<'a>], span: Span) -> Checked<Term> {
        self.check_call(function, arguments.len(), span)?;
        let outer = std::mem::take(&mut self.mentions);
        let term = self.operands(arguments).and_then(|arguments| self.apply(function.text, &arguments, span));
        match term {
            Ok(_) => self.mention_call(function.text, outer, span),
            Err(_) => self.mentions = outer,
        }
        term
    }

    #[inline(never)]
    fn check_call(&mut self, function: Name, count: usize, span: Span) -> Checked<()> {
        let name = function.text;
        let is_smv = self.dialect == Dialect::Smv;
        let Some((_, example)) = functions(self.dialect).find(|(known, _)| *known == name) else {
            let error = Diagnostic::error(function.span, format!("there is no function `{name}`"));
            let hint = match name {
                "A" | "E" => format!("until takes square brackets: `{name}[f U g]`"),
                "next" => {
                    "a rule assigns with `:=`, and a property looks ahead with `AX`, `EX` or `X`".into()
                }
                _ if name.len() > 1 && name.chars().all(|letter| "AEXFG".contains(letter)) => {
                    "temporal operators need spaces between them, as in `AG EF (p)` or `G F (p)`".into()
                }
                "init" => "`init(x)` can only stand before `:=`; in `INIT`, write plain `x`".into(),
                "all" | "some" if !is_smv => format!("write `{name}(i in 0..3 : condition)`"),
                _ => {
                    self.would_show(function.span)?;
                    let known =
                        functions(self.dialect).map(|(known, _)| known).chain(self.macros.iter().copied());
                    let hint =
                        "an array takes square brackets, and two operands need an operator between them";
                    let error = error.suggest(&nearest(name, known)).or_hint(|| hint);
                    return self.fail(error);
                }
            };
            return self.fail(error.hint(hint));
        };
        let wanted = if name == "count" { count.max(1) } else { example.split(',').count() };
        if count == wanted {
            return Ok(());
        }
        let message = format!("`{name}` takes {}, but is given {count}", crate::counted(wanted, "argument"));
        self.refuse(span, message, format!("write `{name}({example})`"))
    }

    #[inline(never)]
    fn apply(&mut self, function: &str, arguments: &[Operand], span: Span) -> Checked<Term> {
        let first = &arguments[0];
        match (function, first.term.sort()) {
            ("abs", Some(Sort::Word(_))) => {
                self.beyond_nusmv(span, "`abs` of a word", "write it with `? :`, or convert with `toint`")
            }
            ("bool", Some(Sort::Word(word))) if word != BIT => {
                self.beyond_nusmv(span, "`bool` of any word but an unsigned word[1]", "compare it with zero")
            }
            _ => {}
        }
        match function {
            "next" => self.in_next_state(first, span),
            "count" => self.count(arguments, span),
            "abs" => {
                let negated = Operand { term: self.apply_prefix(Prefix::Minus, first)?, span };
                let sort = self.numeric(first)?.sort;
                let zero = Operand { term: Term::of(self.number_of_sort(0, sort), sort), span };
                self.if_less([first, &zero], [&negated, first])
            }
            "min" => self.if_less([first, &arguments[1]], [first, &arguments[1]]),
            "max" => self.if_less([first, &arguments[1]], [&arguments[1], first]),
            "bool" => self.nonzero(first).map(Term::logical),
            "toint" => Ok(Term::of(self.as_number(first)?, Sort::Integer)),
            "word1" => {
                let condition = self.plain_condition(first)?;
                let [zero, one] = [0, 1].map(|bit| self.exprs.word(BIT, bit));
                Ok(Term::of(self.exprs.if_then_else(condition, one, zero), Sort::Word(BIT)))
            }
            "signed" | "unsigned" => {
                let (value, word) = self.word(first)?;
                let word = Word { signed: function == "signed", ..word };
                Ok(Term::of(self.exprs.to_word(value, word), Sort::Word(word)))
            }
            "sizeof" => {
                let (_, word) = self.word(first)?;
                self.number(word.width.into(), span)
            }
            "extend" | "resize" => {
                let (word, bits) = (self.word(first)?, self.constant_operand(&arguments[1])?);
                match function {
                    "resize" => self.resize(word, bits, span),
                    _ if bits < 0 => self.refuse(span, "`extend` cannot remove bits", "use `resize`"),
                    _ => self.resize(word, bits + i128::from(word.1.width), span),
                }
            }
            "uwconst" | "swconst" => {
                let (value, width) = (self.constant_operand(first)?, self.constant_operand(&arguments[1])?);
                let word = self.word_type(function == "swconst", width, arguments[1].span)?;
                if word.wrap(value) != value {
                    return self.does_not_fit(word, first.span);
                }
                Ok(Term::of(self.exprs.word(word, value), Sort::Word(word)))
            }
            "READ" => {
                let index = self.amount(&arguments[1])?;
                self.read(first, index, span)
            }
            "WRITE" => {
                let index = self.amount(&arguments[1])?;
                self.write(first, index, &arguments[2], span)
            }
            _ => unreachable!("`{function}` is not in the list"),
        }
    }

    pub(super) fn plain_condition(&mut self, operand: &Operand) -> Checked<ExprId> {
        let condition = self.truth(operand)?;
        self.two_valued(condition, operand.span, "this condition")
    }

    fn if_less(&mut self, [left, right]: [&Operand; 2], values: [&Operand; 2]) -> Checked<Term> {
        let (a, b, _) = self.numeric_pair(left, right)?;
        let is_less = self.exprs.less(a, b);
        self.choose(&[is_less], &values.map(Operand::clone), &Fallback::Last)
    }

    fn count(&mut self, conditions: &[Operand], span: Span) -> Checked<Term> {
        let conditions = all(conditions.iter().map(|condition| self.plain_condition(condition)))?;
        let mut sums: Vec<ExprId> =
            conditions.into_iter().map(|condition| self.zero_or_one(condition)).collect();
        while sums.len() > 1 {
            let add = |pair: &[ExprId]| match *pair {
                [a, b] => self.arithmetic(Arithmetic::Add, a, b, span),
                _ => Ok(pair[0]),
            };
            sums = all(sums.chunks(2).map(add))?;
        }
        Ok(Term::of(sums[0], Sort::Integer))
    }

    fn as_number(&mut self, operand: &Operand) -> Checked<ExprId> {
        match self.scalar(operand)?.sort {
            Sort::Logical => self.plain_condition(operand).map(|condition| self.zero_or_one(condition)),
            _ => self.amount(operand),
        }
    }

    fn nonzero(&mut self, operand: &Operand) -> Checked<ExprId> {
        if let Scalar { expr, sort: Sort::Logical } = self.scalar(operand)? {
            return Ok(expr);
        }
        let Scalar { expr, sort } = self.numeric(operand)?;
        let zero = self.number_of_sort(0, sort);
        let is_zero = self.exprs.equal(expr, zero);
        Ok(self.exprs.not(is_zero))
    }
}
