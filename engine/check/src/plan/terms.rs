//! CTL, reduced to its existential operators.

use rustc_hash::FxHashMap;
use tertium_model::{Bounds, Connective, ExprId, Formula, Quantifier, Temporal};
use tertium_source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TermId(u32);

#[derive(Clone, Debug)]
pub enum Term {
    Atom(ExprId),
    Not(TermId),
    And(Vec<TermId>),
    Or(Vec<TermId>),
    /// Top if the first value is at most the second, and otherwise bottom.
    AtMost(TermId, TermId),
    /// `EX`, which is bottom at a dead end.
    Next(TermId),
    /// One step along a path, which may stay at a dead end.
    Step(TermId),
    Until(TermId, TermId),
    /// `EG`, along paths that also meet these two-valued conditions infinitely often.
    Globally(TermId, Vec<ExprId>),
    BoundedUntil(TermId, TermId, Bounds),
    BoundedRelease(TermId, TermId, Bounds),
    /// `EF`, blind to fairness.
    Reach(TermId),
    /// Its value in the full model, even where some steps are taken away.
    Frozen(TermId),
}

impl Term {
    pub fn operands(&self) -> Vec<TermId> {
        match *self {
            Term::Atom(_) | Term::Frozen(_) => vec![],
            Term::Not(f) | Term::Next(f) | Term::Step(f) | Term::Reach(f) | Term::Globally(f, _) => vec![f],
            Term::And(ref operands) | Term::Or(ref operands) => operands.clone(),
            Term::AtMost(f, g)
            | Term::Until(f, g)
            | Term::BoundedUntil(f, g, _)
            | Term::BoundedRelease(f, g, _) => {
                vec![f, g]
            }
        }
    }
}

struct Entry {
    term: Term,
    /// The user's text, if it has this term's value.
    source: Option<Span>,
    /// Whether one path can show that the term holds, and that it does not.
    has_path: [bool; 2],
    is_temporal: bool,
}

pub struct Terms(Vec<Entry>);

impl Default for Terms {
    fn default() -> Terms {
        let mut terms = Terms(Vec::new());
        terms.add(Term::Atom(ExprId::TRUE));
        terms.add(Term::Atom(ExprId::FALSE));
        terms
    }
}

impl Terms {
    pub const TRUE: TermId = TermId(0);
    const FALSE: TermId = TermId(1);

    pub fn add(&mut self, term: Term) -> TermId {
        let operands = term.operands();
        let any_path = |holds| operands.iter().any(|&operand| self.has_path(operand, holds));
        let has_path = match term {
            Term::Atom(_) | Term::AtMost(..) | Term::Frozen(_) => [false, false],
            Term::Not(_) => [any_path(true), any_path(false)],
            Term::And(_) | Term::Or(_) => [any_path(false), any_path(true)],
            _ => [false, true],
        };
        let is_temporal = has_path[1] || operands.iter().any(|&operand| self.is_temporal(operand));
        self.0.push(Entry { term, source: None, has_path, is_temporal });
        TermId(self.0.len() as u32 - 1)
    }

    /// The id that the next term will get.
    pub fn mark(&self) -> TermId {
        TermId(self.0.len() as u32)
    }

    /// Removes the terms from the mark on. Nothing may remember them.
    pub fn release(&mut self, mark: TermId) {
        self.0.truncate(mark.0 as usize);
    }

    pub fn atoms(&self) -> impl Iterator<Item = ExprId> {
        self.0.iter().filter_map(|entry| if let Term::Atom(expr) = entry.term { Some(expr) } else { None })
    }

    pub fn source(&self, term: TermId) -> Option<Span> {
        self.0[term.0 as usize].source
    }

    pub fn has_path(&self, term: TermId, holds: bool) -> bool {
        self.0[term.0 as usize].has_path[usize::from(holds)]
    }

    pub fn is_temporal(&self, term: TermId) -> bool {
        self.0[term.0 as usize].is_temporal
    }

    pub fn not(&mut self, term: TermId) -> TermId {
        self.add(Term::Not(term))
    }

    pub fn of_ctl(&mut self, formula: &Formula) -> TermId {
        let operands: Vec<TermId> = formula.operands.iter().map(|operand| self.of_ctl(operand)).collect();
        let (f, g) = (
            operands.first().copied().unwrap_or(Terms::TRUE),
            operands.last().copied().unwrap_or(Terms::TRUE),
        );
        let term = match formula.connective {
            Connective::Atom(expr) => Term::Atom(expr),
            Connective::Not => Term::Not(f),
            Connective::And => Term::And(operands),
            Connective::Or => Term::Or(operands),
            Connective::Implies => Term::Or(vec![self.not(f), g]),
            Connective::Iff => {
                let neither = Term::And(vec![self.not(f), self.not(g)]);
                Term::Or(vec![self.add(Term::And(operands)), self.add(neither)])
            }
            Connective::Equal => Term::And(vec![self.add(Term::AtMost(f, g)), self.add(Term::AtMost(g, f))]),
            Connective::AtMost => Term::AtMost(f, g),
            Connective::Ctl(Quantifier::Exists, temporal, bounds) => self.exists(temporal, f, g, bounds),
            Connective::Ctl(Quantifier::All, temporal, bounds) => {
                let (not_f, not_g) = (self.not(f), self.not(g));
                let refutation = self.exists_dual(temporal, not_f, not_g, bounds);
                Term::Not(self.add(refutation))
            }
            Connective::Ltl(..) => unreachable!("lowering keeps LTL out of CTL"),
        };
        let term = self.add(term);
        self.0[term.0 as usize].source = Some(formula.span);
        term
    }

    pub fn of_violation(&mut self, invariant: &Formula) -> TermId {
        let holds = self.of_ctl(invariant);
        let violation = self.not(holds);
        self.add(Term::Reach(violation))
    }

    /// The paths that refute an operator, given its operands' negations.
    fn exists_dual(
        &mut self,
        temporal: Temporal,
        not_f: TermId,
        not_g: TermId,
        bounds: Option<Bounds>,
    ) -> Term {
        match temporal {
            Temporal::Finally => self.exists(Temporal::Globally, not_f, not_g, bounds),
            Temporal::Globally => self.exists(Temporal::Finally, not_f, not_g, bounds),
            Temporal::Until => self.exists(Temporal::Release, not_f, not_g, bounds),
            Temporal::Release => self.exists(Temporal::Until, not_f, not_g, bounds),
            Temporal::WeakUntil => Term::Until(not_g, self.add(Term::And(vec![not_f, not_g]))),
            _ => self.exists(temporal, not_f, not_g, bounds),
        }
    }

    /// Where some paths bear out a formula, or if not `holds` its negation. Its outermost operators are
    /// taken as existential, and what no paths can show is frozen. Its atoms are settled.
    pub fn of_paths(&mut self, formula: &Formula, holds: bool) -> TermId {
        self.paths_within(formula, holds, true, &mut FxHashMap::default())
    }

    fn paths_within(
        &mut self,
        formula: &Formula,
        holds: bool,
        is_outermost: bool,
        done: &mut FxHashMap<(*const Formula, bool), TermId>,
    ) -> TermId {
        if let Some(&known) = done.get(&(std::ptr::from_ref(formula), holds)) {
            return known;
        }
        let stays_outermost = is_outermost && !matches!(formula.connective, Connective::Ctl(..));
        let mut part = |terms: &mut Terms, at: usize, holds| {
            terms.paths_within(&formula.operands[at], holds, stays_outermost, done)
        };
        let junction = |is_and: bool, parts| if is_and == holds { Term::And(parts) } else { Term::Or(parts) };
        let count = formula.operands.len();
        let term = match formula.connective {
            Connective::Not => Term::And(vec![part(self, 0, !holds)]),
            Connective::And | Connective::Or => junction(
                formula.connective == Connective::And,
                (0..count).map(|at| part(self, at, holds)).collect(),
            ),
            Connective::Implies => junction(false, vec![part(self, 0, !holds), part(self, 1, holds)]),
            Connective::Iff => {
                let cases = [holds, !holds].map(|sign| {
                    let both = vec![part(self, 0, sign), part(self, 1, sign)];
                    self.add(junction(true, both))
                });
                junction(false, cases.into())
            }
            Connective::Ctl(quantifier, temporal, bounds)
                if is_outermost || (quantifier == Quantifier::Exists) == holds =>
            {
                let (f, g) = (part(self, 0, holds), part(self, count - 1, holds));
                if holds {
                    self.exists(temporal, f, g, bounds)
                } else {
                    self.exists_dual(temporal, f, g, bounds)
                }
            }
            _ => {
                let whole = self.of_ctl(formula);
                Term::Frozen(if holds { whole } else { self.not(whole) })
            }
        };
        let term = self.add(term);
        done.insert((std::ptr::from_ref(formula), holds), term);
        term
    }

    /// A unary operator's operand is both `f` and `g`.
    fn exists(&mut self, temporal: Temporal, f: TermId, g: TermId, bounds: Option<Bounds>) -> Term {
        match (temporal, bounds) {
            (Temporal::Next, _) => Term::Next(g),
            (Temporal::Finally, _) => self.exists(Temporal::Until, Terms::TRUE, g, bounds),
            (Temporal::Globally, None) => Term::Globally(g, Vec::new()),
            (Temporal::Globally, Some(bounds)) => Term::BoundedRelease(Terms::FALSE, g, bounds),
            (Temporal::Until, None) => Term::Until(f, g),
            (Temporal::Until, Some(bounds)) => Term::BoundedUntil(f, g, bounds),
            (Temporal::Release, Some(bounds)) => Term::BoundedRelease(f, g, bounds),
            (Temporal::Release, None) => {
                let both = self.add(Term::And(vec![f, g]));
                self.exists(Temporal::WeakUntil, g, both, None)
            }
            (Temporal::WeakUntil, _) => {
                Term::Or(vec![self.add(Term::Until(f, g)), self.add(Term::Globally(f, Vec::new()))])
            }
            _ => unreachable!("lowering keeps past operators out of CTL"),
        }
    }
}

impl std::ops::Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, term: TermId) -> &Term {
        &self.0[term.0 as usize].term
    }
}
