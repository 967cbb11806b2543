//! A state predicate's condition, as the Ada expression that it stands for.

use super::forms::Form;
use super::{Checked, refuse};
use crate::syntax::tokens::integer;
use crate::syntax::tree::{Association, Expr, ExprKind, Infix, Name, Precedence, Prefix, Suffix};

pub fn expression<'a>(form: &Form<'a>) -> Checked<Expr<'a>> {
    let span = form.span();
    let Some((head, rest)) = form.as_call() else {
        return form
            .atom()
            .map_or_else(|| refuse(span, "expected an operator first", "write it like `(= x 0)`"), atom);
    };
    let mut operands = rest.iter().map(expression).collect::<Checked<Vec<_>>>()?.into_iter();
    let infix = match head.as_str() {
        "and" => Some(Infix::AndThen),
        "or" => Some(Infix::OrElse),
        "eq" | "eql" | "equal" => Some(Infix::Equal),
        "!=" => Some(Infix::NotEqual),
        other => Infix::spelt(other),
    };
    let kind = match (head.as_str(), operands.next(), operands.len(), infix) {
        ("not", Some(only), 0, _) => ExprKind::Prefix(Prefix::Not, only.into()),
        ("abs", Some(only), 0, _) => ExprKind::Prefix(Prefix::Abs, only.into()),
        ("-", Some(only), 0, _) => ExprKind::Prefix(Prefix::Minus, only.into()),
        ("and" | "or", Some(only), 0, _) => only.kind,
        ("aref", Some(Expr { kind: ExprKind::Path(name, mut suffixes), .. }), 1.., _) => {
            suffixes.push(Suffix::Apply(operands.map(positional).collect(), span));
            ExprKind::Path(name, suffixes)
        }
        (_, Some(first), count @ 1.., Some(infix))
            if count == 1 || infix.precedence() != Precedence::Relational =>
        {
            ExprKind::Chain(first.into(), operands.map(|operand| (infix, operand)).collect())
        }
        _ => {
            let hint = "a comparison takes two; there are also `and`, `or`, `not`, `+`, `-`, `*`, `/`, `mod` and `aref`";
            return refuse(span, format!("`{head}` is no operator for {} operands", rest.len()), hint);
        }
    };
    Ok(Expr { kind, span })
}

fn positional(value: Expr) -> Association {
    Association { choices: Vec::new(), value }
}

/// A number, a character, or a name with any members and indices.
pub fn atom(word: Name) -> Checked<Expr> {
    let (text, span) = (word.text, word.span);
    let kind = match (integer(text), text.strip_prefix('-').and_then(integer)) {
        (Some(number), _) => ExprKind::Number(number),
        (_, Some(number)) => ExprKind::Number(-number),
        _ if text.chars().count() == 3 && text.starts_with('\'') && text.ends_with('\'') => {
            ExprKind::Character(text)
        }
        _ => {
            let mut parts = text
                .trim_start_matches('\'')
                .split(['(', '[', ','])
                .map(|it| it.trim_matches([' ', ')', ']']));
            let mut names = parts.next().unwrap_or_default().split('.').map(|name| word.part(name));
            let first = names.next().unwrap_or(word);
            let mut suffixes: Vec<Suffix> = names.map(Suffix::Member).collect();
            for index in parts {
                suffixes.push(Suffix::Apply(vec![positional(atom(word.part(index))?)], span));
            }
            ExprKind::Path(first, suffixes)
        }
    };
    Ok(Expr { kind, span })
}
