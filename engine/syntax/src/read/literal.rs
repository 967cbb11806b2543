//! Numbers, words and bounds.

use super::{Read, Reader};
use crate::grammar::Pair;
use crate::limits;
use crate::tree::ExprKind;
use tertium_source::Diagnostic;

impl<'a> Reader<'a, '_> {
    pub(super) fn number(&mut self, pair: &Pair) -> Read<i128> {
        pair.as_str()
            .parse()
            .or_else(|_| self.refuse(pair, "this number is too large", "use at most 37 digits"))
    }

    /// `0`, an optional sign letter, a base letter, an optional width, `_` and digits.
    pub(super) fn word_literal(&mut self, pair: &Pair) -> Read<ExprKind<'a>> {
        let (head, digits) = pair.as_str()[1..].split_once('_').expect("the grammar requires it");
        let (base, width) = head.trim_start_matches(['u', 's']).split_at(1);
        let digits = digits.replace('_', "");
        let (radix, base_name): (u32, _) = match base {
            "b" | "B" => (2, "binary"),
            "o" | "O" => (8, "octal"),
            "d" | "D" => (10, "decimal"),
            _ => (16, "hexadecimal"),
        };
        let example = "a word is written like `0ub4_0101`, `0ud8_200`, `0sd8_5` or `0uh8_ff`";
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return self.refuse(pair, &format!("this word needs {base_name} digits after the `_`"), example);
        }
        let width = match width {
            "" if radix == 10 => return self.refuse(pair, "a decimal word needs a width", example),
            "" => (digits.len() as u32).saturating_mul(radix.ilog2()),
            _ => width.parse().unwrap_or(u32::MAX),
        };
        let digits = u128::from_str_radix(&digits, radix).unwrap_or(u128::MAX);
        Ok(ExprKind::Word { signed: head.starts_with('s'), is_decimal: radix == 10, width, digits })
    }

    pub(super) fn bounds(&mut self, pair: &Pair) -> Read<(u32, u32)> {
        let mut ends = pair.clone().into_inner().map(|end| end.as_str().parse().unwrap_or(u32::MAX));
        let (low, high) = ends.next().zip(ends.next()).expect("the grammar requires two");
        if low.max(high) > limits::STEPS {
            let message = format!("a bound is at most {} steps", limits::STEPS);
            return self.refuse(pair, &message, "leave the bounds out, or count the steps in a variable");
        }
        if low > high {
            return self.refuse(pair, "these bounds allow no number of steps", "put the smaller one first");
        }
        Ok((low, high))
    }

    fn refuse<T>(&mut self, pair: &Pair, message: &str, hint: &str) -> Read<T> {
        self.fail(Diagnostic::error(self.span(pair), message).hint(hint))
    }
}
