//! Operations on words, in terms of the model's shifts, masks and conversions.

use super::{Checked, Elaborator, Operand, Sort, Term};
use tertium_model::{Arithmetic, Domain, ExprId, HazardKind, MAX_WORD_WIDTH, Word};
use tertium_source::Span;
use tertium_syntax::tree::{Expr, ExprKind, Infix};

impl Elaborator<'_> {
    pub(super) fn word_type(&mut self, signed: bool, width: i128, span: Span) -> Checked<Word> {
        match u32::try_from(width) {
            Ok(width @ 1..=MAX_WORD_WIDTH) => Ok(Word { signed, width }),
            _ => {
                let message =
                    format!("a word has from 1 to {MAX_WORD_WIDTH} bits, but this would have {width}");
                self.refuse(span, message, "a wider value can be split over several words")
            }
        }
    }

    pub(super) fn word_literal(&mut self, literal: &Expr) -> Checked<Term> {
        let ExprKind::Word { signed, is_decimal, width, digits } = literal.kind else {
            unreachable!("it is a word")
        };
        let word = self.word_type(signed, width.into(), literal.span)?;
        // The least signed value is written as its magnitude after a minus sign.
        let greatest: u128 = if signed && is_decimal { 1 << (width - 1) } else { (1 << width) - 1 };
        if digits > greatest {
            return self.does_not_fit(word, literal.span);
        }
        Ok(Term::of(self.exprs.word(word, digits as i128), Sort::Word(word)))
    }

    pub(super) fn does_not_fit<T>(&mut self, word: Word, span: Span) -> Checked<T> {
        let (low, high) = word.bounds();
        let message = format!("{} does not fit in {}", self.quote(span), Sort::Word(word).describe());
        self.refuse(span, message, format!("its values run from {low} to {high}"))
    }

    fn on_words(&mut self, op: Arithmetic, a: ExprId, b: ExprId) -> ExprId {
        self.exprs.arithmetic(op, a, b).expect("words wrap")
    }

    fn shifted(&mut self, op: Arithmetic, word: ExprId, amount: u32) -> ExprId {
        let distance = self.exprs.integer(amount.into());
        if amount == 0 { word } else { self.on_words(op, word, distance) }
    }

    pub(super) fn invert(&mut self, value: ExprId, word: Word) -> ExprId {
        let ones = self.exprs.word(word, -1);
        self.on_words(Arithmetic::BitXor, value, ones)
    }

    pub(super) fn bitwise(&mut self, operator: Infix, a: ExprId, b: ExprId, word: Word) -> ExprId {
        let a = if matches!(operator, Infix::Implies | Infix::Iff | Infix::Xnor) {
            self.invert(a, word)
        } else {
            a
        };
        let op = match operator {
            Infix::And => Arithmetic::BitAnd,
            Infix::Or | Infix::Implies => Arithmetic::BitOr,
            _ => Arithmetic::BitXor,
        };
        self.on_words(op, a, b)
    }

    pub(super) fn shift(&mut self, op: Arithmetic, left: &Operand, right: &Operand) -> Checked<Term> {
        if left.term.sort() == Some(Sort::Integer) {
            return self.mistyped(
                left,
                "a word",
                "only words can be shifted; multiply or divide an integer by 2",
            );
        }
        let ((value, word), amount) = (self.word(left)?, self.amount(right)?);
        let is_safe = self.exprs.in_domain(amount, &Domain::Range { low: 0, high: word.width.into() });
        let shifted = self.on_words(op, value, amount);
        let hazard = HazardKind::BadShift { amount, width: word.width };
        Ok(Term::of(self.exprs.guarded(is_safe, shifted, hazard, left.span.to(right.span)), Sort::Word(word)))
    }

    pub(super) fn concatenate(&mut self, left: &Operand, right: &Operand) -> Checked<Term> {
        let (high, low) = (self.word(left), self.word(right));
        let (high, low) = (high?, low?);
        let word = self.word_type(false, (high.1.width + low.1.width).into(), left.span.to(right.span))?;
        let [high_bits, low_bits] = [high, low].map(|(value, own)| {
            let pattern = self.exprs.to_word(value, Word { signed: false, ..own });
            self.exprs.to_word(pattern, word)
        });
        let high_bits = self.shifted(Arithmetic::ShiftLeft, high_bits, low.1.width);
        Ok(Term::of(self.on_words(Arithmetic::BitOr, high_bits, low_bits), Sort::Word(word)))
    }

    pub(super) fn bits(&mut self, operand: &Operand, high: i128, low: i128, span: Span) -> Checked<Term> {
        let (value, Word { width, .. }) = self.word(operand)?;
        if low < 0 || high < low || high >= width.into() {
            let message = format!("{} has no bits from {high} down to {low}", self.quote(operand.span));
            return self.refuse(
                span,
                message,
                format!("all its bits are `[{}:0]`, the highest first", width - 1),
            );
        }
        let word = Word { signed: false, width: (high - low + 1) as u32 };
        let lowered = self.shifted(Arithmetic::ShiftRight, value, low as u32);
        Ok(Term::of(self.exprs.to_word(lowered, word), Sort::Word(word)))
    }

    /// A signed word that shrinks keeps its sign bit.
    pub(super) fn resize(&mut self, (value, old): (ExprId, Word), width: i128, span: Span) -> Checked<Term> {
        let word = self.word_type(old.signed, width, span)?;
        let mut resized = self.exprs.to_word(value, word);
        if word.signed && word.width < old.width {
            let top_aligned = self.shifted(Arithmetic::ShiftRight, value, old.width - word.width);
            let top_aligned = self.exprs.to_word(top_aligned, word);
            let (least, greatest) = word.bounds();
            let [sign_mask, other_mask] = [least, greatest].map(|mask| self.exprs.word(word, mask));
            let sign = self.on_words(Arithmetic::BitAnd, top_aligned, sign_mask);
            let others = self.on_words(Arithmetic::BitAnd, resized, other_mask);
            resized = self.on_words(Arithmetic::BitOr, sign, others);
        }
        Ok(Term::of(resized, Sort::Word(word)))
    }
}
