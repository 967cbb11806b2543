//! Spells properties. NuSMV has no weak until, and no release in CTL.

use super::expr::{Binding, Printer};
use tertium_model::{Bounds, Claim, Connective, Extreme, Formula, Quantifier, Temporal};

impl Printer<'_> {
    /// The keyword and the body, or `None` for what Tertium does not read.
    pub fn claim(&self, claim: &Claim) -> Option<(&'static str, String)> {
        Some(match claim {
            Claim::Ctl(formula) => ("CTLSPEC", self.formula(formula)),
            Claim::Ltl(formula) => ("LTLSPEC", self.formula(formula)),
            Claim::Invariant(formula) => ("INVARSPEC", self.formula(formula)),
            Claim::Compute { extreme, from, to } => {
                let extreme = if *extreme == Extreme::Min { "MIN" } else { "MAX" };
                ("COMPUTE", format!("{extreme} [{}, {}]", self.formula(from), self.formula(to)))
            }
            Claim::Psl => return None,
        })
    }

    fn formula(&self, formula: &Formula) -> String {
        let operands: Vec<String> = formula.operands.iter().map(|operand| self.operand(operand)).collect();
        match formula.connective {
            Connective::Atom(expr) => self.text(expr),
            Connective::Not => format!("!{}", operands[0]),
            Connective::And => operands.join(" & "),
            Connective::Or => operands.join(" | "),
            Connective::Implies | Connective::AtMost => operands.join(" -> "),
            Connective::Iff | Connective::Equal => operands.join(" <-> "),
            Connective::Ctl(quantifier, temporal, bounds) => ctl(quantifier, temporal, bounds, &operands),
            Connective::Ltl(temporal, bounds) => ltl(temporal, bounds, &operands),
        }
    }

    fn operand(&self, formula: &Formula) -> String {
        match formula.as_atom() {
            Some(expr) => self.within(expr, Binding::Primary),
            None => format!("({})", self.formula(formula)),
        }
    }
}

fn ctl(quantifier: Quantifier, temporal: Temporal, bounds: Option<Bounds>, operands: &[String]) -> String {
    let (own, dual) = if quantifier == Quantifier::Exists { ('E', 'A') } else { ('A', 'E') };
    let operator = match bounds {
        Some(Bounds { low, high }) => format!("B{} {low}..{high}", letter(temporal)),
        None => letter(temporal).into(),
    };
    match (temporal, operands) {
        (Temporal::Release, [f, g]) => format!("!{dual} [!{f} U !{g}]"),
        (Temporal::WeakUntil, [f, g]) => format!("!{dual} [!{g} U (!{f} & !{g})]"),
        (_, [f, g]) => format!("{own} [{f} {operator} {g}]"),
        _ => format!("{own}{operator} {}", operands[0]),
    }
}

fn ltl(temporal: Temporal, bounds: Option<Bounds>, operands: &[String]) -> String {
    let operator = letter(temporal);
    match (temporal, bounds, operands) {
        (Temporal::WeakUntil, _, [f, g]) => format!("{g} V ({f} | {g})"),
        (_, _, [f, g]) => format!("{f} {operator} {g}"),
        (_, Some(Bounds { low, high }), _) => format!("{operator} [{low}, {high}] {}", operands[0]),
        (_, None, _) => format!("{operator} {}", operands[0]),
    }
}

fn letter(temporal: Temporal) -> char {
    match temporal {
        Temporal::Next => 'X',
        Temporal::Finally => 'F',
        Temporal::Globally => 'G',
        Temporal::Until => 'U',
        Temporal::WeakUntil => 'W',
        Temporal::Release => 'V',
        Temporal::Previous => 'Y',
        Temporal::WeakPrevious => 'Z',
        Temporal::Once => 'O',
        Temporal::Historically => 'H',
        Temporal::Since => 'S',
        Temporal::Triggered => 'T',
    }
}
