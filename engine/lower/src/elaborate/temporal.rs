//! Temporal operators, and which kind of property allows each.

use super::formula::compound;
use super::{Checked, Elaborator, Logic};
use tertium_model::{Bounds, Connective, Formula, Quantifier, Temporal};
use tertium_syntax::tree::{self, Modality};

impl Elaborator<'_> {
    #[inline(never)]
    pub(super) fn temporal_connective(
        &mut self,
        written: &tree::Temporal,
        logic: Logic,
    ) -> Checked<Connective> {
        let tree::Name { text, span } = written.operator;
        let (temporal, has_ctl_form, takes_bounds) = meaning(written.modality);
        let bounds = written.bounds.map(|(low, high)| Bounds { low, high });
        if bounds.is_some() && !takes_bounds {
            return self.refuse(
                span,
                format!("`{text}` takes no bounds"),
                "`F`, `G`, `U`, `O`, `H` and `S` do",
            );
        }
        let letter = match temporal {
            Temporal::Next => Some('X'),
            Temporal::Finally => Some('F'),
            Temporal::Globally => Some('G'),
            _ => None,
        };
        let (message, hint) = match (logic, written.quantifier) {
            (Logic::Ltl, None) => return Ok(Connective::Ltl(temporal, bounds)),
            (Logic::Ctl, Some(quantifier)) if has_ctl_form => {
                let quantifier =
                    if quantifier == tree::Quantifier::All { Quantifier::All } else { Quantifier::Exists };
                return Ok(Connective::Ctl(quantifier, temporal, bounds));
            }
            (Logic::Invariant, _) => (
                format!("an invariant cannot have the temporal operator `{text}`"),
                "`INVARSPEC p` already says that `p` always holds; for more, use `SPEC` or `LTLSPEC`".into(),
            ),
            (Logic::Ltl, Some(_)) => (
                format!("{} is a CTL operator, but this is an LTL property", name_of(written, letter)),
                format!(
                    "LTL is about every path, so write `{}`, or check the property as CTL (`SPEC`)",
                    letter.map_or(format!("f {text} g"), String::from)
                ),
            ),
            (Logic::Ctl, _) => (
                format!("`{text}` is an LTL operator, but this is a CTL property"),
                match letter {
                    _ if !has_ctl_form => {
                        "only LTL can look back, so check the property as LTL (`LTLSPEC`)".into()
                    }
                    Some(letter) => {
                        format!("write `A{letter}` for every path or `E{letter}` for some, or use `LTLSPEC`")
                    }
                    None => format!(
                        "write `A[f {text} g]` for every path or `E[f {text} g]` for some, or use `LTLSPEC`"
                    ),
                },
            ),
        };
        self.refuse(span, message, hint)
    }

    /// `f U[a,b] g` is `G[0,a-1] f & F[a,a] (f U g & F[0,b-a] g)`, and `S` mirrors it.
    #[inline(never)]
    pub(super) fn expand_bounded(&mut self, formula: Formula) -> Checked<Formula> {
        let (until, some, every, Bounds { low, high }) = match formula.connective {
            Connective::Ltl(Temporal::Until, Some(bounds)) => {
                (Temporal::Until, Temporal::Finally, Temporal::Globally, bounds)
            }
            Connective::Ltl(Temporal::Since, Some(bounds)) => {
                (Temporal::Since, Temporal::Once, Temporal::Historically, bounds)
            }
            _ => return Ok(formula),
        };
        let span = formula.span;
        // Copies take memory that shared expressions do not, and nested ones double.
        self.spend(size(&formula) * 64, span)?;
        let bounded = |temporal, low, high, operand| {
            compound(Connective::Ltl(temporal, Some(Bounds { low, high })), [operand], span)
        };
        let (hold, goal) = (formula.operands[0].clone(), formula.operands[1].clone());
        let unbounded = Formula { connective: Connective::Ltl(until, None), ..formula };
        let in_time = compound(Connective::And, [unbounded, bounded(some, 0, high - low, goal)], span);
        Ok(match low {
            0 => in_time,
            _ => compound(
                Connective::And,
                [bounded(every, 0, low - 1, hold), bounded(some, low, low, in_time)],
                span,
            ),
        })
    }

    pub(super) fn misplaced_temporal<T>(&mut self, temporal: &tree::Temporal) -> Checked<T> {
        let hint = "it belongs in a property, under nothing but logical operators such as `!`, `&` and `->`";
        let message = format!("the temporal operator `{}` cannot be used here", temporal.operator.text);
        self.refuse(temporal.operator.span, message, hint)
    }
}

fn name_of(written: &tree::Temporal, letter: Option<char>) -> String {
    let quantifier = if written.quantifier == Some(tree::Quantifier::All) { 'A' } else { 'E' };
    let text = written.operator.text;
    if letter.is_some() { format!("`{text}`") } else { format!("`{quantifier}[f {text} g]`") }
}

fn size(formula: &Formula) -> usize {
    1 + formula.operands.iter().map(size).sum::<usize>()
}

/// The operator, whether CTL has it, and whether it takes bounds.
fn meaning(modality: Modality) -> (Temporal, bool, bool) {
    match modality {
        Modality::Next => (Temporal::Next, true, false),
        Modality::Finally => (Temporal::Finally, true, true),
        Modality::Globally => (Temporal::Globally, true, true),
        Modality::Until => (Temporal::Until, true, true),
        Modality::WeakUntil => (Temporal::WeakUntil, true, false),
        Modality::Release => (Temporal::Release, true, false),
        Modality::Previous => (Temporal::Previous, false, false),
        Modality::WeakPrevious => (Temporal::WeakPrevious, false, false),
        Modality::Once => (Temporal::Once, false, true),
        Modality::Historically => (Temporal::Historically, false, true),
        Modality::Since => (Temporal::Since, false, true),
        Modality::Triggered => (Temporal::Triggered, false, false),
    }
}
