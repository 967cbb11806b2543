//! Two-valued LTL in negation normal form: what one slice of the algebra makes of a formula.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tertium_model::{Bounds, Connective, ExprId, Exprs, Formula, Temporal, Type, Value};

/// Equal formulas have equal ids, and a formula's id is greater than those of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LtlId(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ltl {
    Atom(ExprId),
    And(Vec<LtlId>),
    Or(Vec<LtlId>),
    Next(LtlId),
    Until(LtlId, LtlId),
    Release(LtlId, LtlId),
    Previous { operand: LtlId, at_start: bool },
    Since(LtlId, LtlId),
    Triggered(LtlId, LtlId),
}

impl Ltl {
    pub fn operands(&self) -> Vec<LtlId> {
        match *self {
            Ltl::Atom(_) => vec![],
            Ltl::And(ref operands) | Ltl::Or(ref operands) => operands.clone(),
            Ltl::Next(operand) | Ltl::Previous { operand, .. } => vec![operand],
            Ltl::Until(f, g) | Ltl::Release(f, g) | Ltl::Since(f, g) | Ltl::Triggered(f, g) => vec![f, g],
        }
    }
}

#[derive(Default)]
pub struct LtlPool(IndexSet<Ltl, FxBuildHasher>);

impl LtlPool {
    pub fn add(&mut self, formula: Ltl) -> LtlId {
        LtlId(self.0.insert_full(formula).0 as u32)
    }

    pub fn atoms(&self) -> impl Iterator<Item = ExprId> {
        self.0.iter().filter_map(|formula| if let Ltl::Atom(expr) = formula { Some(*expr) } else { None })
    }

    /// Every part of `root` once, operands first.
    pub fn parts(&self, root: LtlId) -> Vec<LtlId> {
        let mut parts = IndexSet::<LtlId, FxBuildHasher>::from_iter([root]);
        for next in 0.. {
            let Some(&part) = parts.get_index(next) else { break };
            parts.extend(self[part].operands());
        }
        parts.sort_unstable();
        parts.into_iter().collect()
    }

    /// The paths on which the value of `!formula` lies in `slice`.
    pub fn of_negation(&mut self, exprs: &mut Exprs, formula: &Formula, slice: usize) -> LtlId {
        let dual = exprs.algebra().dual_slice(slice);
        Normalizer { pool: self, exprs, done: FxHashMap::default() }.convert(formula, dual, false)
    }
}

impl std::ops::Index<LtlId> for LtlPool {
    type Output = Ltl;

    fn index(&self, id: LtlId) -> &Ltl {
        &self.0[id.0 as usize]
    }
}

struct Normalizer<'a> {
    pool: &'a mut LtlPool,
    exprs: &'a mut Exprs,
    /// Nested equivalences would otherwise take exponential time.
    done: FxHashMap<(*const Formula, usize, bool), LtlId>,
}

impl Normalizer<'_> {
    /// The paths on which the formula's value lies in `slice`, or if not `holds`, outside it.
    fn convert(&mut self, formula: &Formula, slice: usize, holds: bool) -> LtlId {
        let key = (std::ptr::from_ref(formula), slice, holds);
        if let Some(&known) = self.done.get(&key) {
            return known;
        }
        let dual = self.exprs.algebra().dual_slice(slice);
        let operands = &formula.operands;
        let result = match formula.connective {
            Connective::Atom(expr) => self.atom(expr, slice, holds),
            Connective::Not => self.convert(&operands[0], dual, !holds),
            Connective::And | Connective::Or => {
                let parts = self.convert_all(operands, slice, holds);
                self.junction((formula.connective == Connective::And) == holds, parts)
            }
            Connective::Implies => {
                let parts =
                    vec![self.convert(&operands[0], dual, !holds), self.convert(&operands[1], slice, holds)];
                self.junction(!holds, parts)
            }
            Connective::Iff => {
                let sides =
                    [self.convert_all(operands, slice, holds), self.convert_all(operands, dual, !holds)];
                let cases = sides.map(|parts| self.junction(holds, parts));
                self.junction(!holds, cases.into())
            }
            Connective::AtMost => self.at_most(&operands[0], &operands[1], holds),
            Connective::Equal => {
                let both = [(0, 1), (1, 0)].map(|(a, b)| self.at_most(&operands[a], &operands[b], holds));
                self.junction(holds, both.into())
            }
            Connective::Ltl(temporal, bounds) => {
                let parts = self.convert_all(operands, slice, holds);
                self.temporal(temporal, bounds, (parts[0], parts[parts.len() - 1]), holds)
            }
            Connective::Ctl(..) => unreachable!("lowering keeps CTL out of LTL"),
        };
        self.done.insert(key, result);
        result
    }

    fn convert_all(&mut self, formulas: &[Formula], slice: usize, holds: bool) -> Vec<LtlId> {
        formulas.iter().map(|formula| self.convert(formula, slice, holds)).collect()
    }

    fn atom(&mut self, mut expr: ExprId, slice: usize, holds: bool) -> LtlId {
        if self.exprs[expr].ty == Type::Truth {
            let algebra = self.exprs.algebra();
            let threshold = self.exprs.constant(Value::of_element(algebra, algebra.irreducibles()[slice]));
            expr = self.exprs.at_most(threshold, expr);
        }
        self.pool.add(Ltl::Atom(if holds { expr } else { self.exprs.not(expr) }))
    }

    fn at_most(&mut self, lower: &Formula, upper: &Formula, holds: bool) -> LtlId {
        let slices = 0..self.exprs.algebra().irreducibles().len();
        let implications = slices.map(|slice| {
            let parts = vec![self.convert(lower, slice, !holds), self.convert(upper, slice, holds)];
            self.junction(!holds, parts)
        });
        let implications = implications.collect();
        self.junction(holds, implications)
    }

    fn junction(&mut self, is_and: bool, operands: Vec<LtlId>) -> LtlId {
        let mut flat = Vec::new();
        for operand in operands {
            match (&self.pool[operand], is_and) {
                (Ltl::And(inner), true) | (Ltl::Or(inner), false) => flat.extend(inner),
                _ => flat.push(operand),
            }
        }
        flat.sort_unstable();
        flat.dedup();
        match flat[..] {
            [only] => only,
            _ => self.pool.add(if is_and { Ltl::And(flat) } else { Ltl::Or(flat) }),
        }
    }

    /// The operator, or if not `holds` its dual, on operands that are already negated to match.
    fn temporal(
        &mut self,
        temporal: Temporal,
        bounds: Option<Bounds>,
        (f, g): (LtlId, LtlId),
        holds: bool,
    ) -> LtlId {
        use Temporal::*;
        let looks_back = matches!(temporal, Once | Historically | Since | Triggered);
        let is_eventual = matches!(temporal, Finally | Until | Once | Since) == holds;
        let (f, g) = match (temporal, bounds) {
            (Next, _) => return self.pool.add(Ltl::Next(g)),
            (Previous | WeakPrevious, _) => {
                return self
                    .pool
                    .add(Ltl::Previous { operand: g, at_start: (temporal == WeakPrevious) == holds });
            }
            (_, Some(bounds)) => return self.unrolled(g, bounds, looks_back, is_eventual),
            (WeakUntil, _) => (g, self.junction(!holds, vec![f, g])),
            (Until | Release | Since | Triggered, _) => (f, g),
            (Finally | Globally | Once | Historically, _) => {
                (self.pool.add(Ltl::Atom(self.exprs.boolean(is_eventual))), g)
            }
        };
        match (looks_back, is_eventual) {
            (false, true) => self.pool.add(Ltl::Until(f, g)),
            (false, false) => self.release(f, g),
            (true, true) => self.pool.add(Ltl::Since(f, g)),
            (true, false) => self.pool.add(Ltl::Triggered(f, g)),
        }
    }

    /// `G (F a & F b)` becomes `G F a & G F b`, whose parts are plain fairness conditions.
    fn release(&mut self, f: LtlId, g: LtlId) -> LtlId {
        match self.pool[g].clone() {
            Ltl::And(parts) if parts.iter().all(|&part| matches!(self.pool[part], Ltl::Until(..))) => {
                let parts = parts.into_iter().map(|part| self.pool.add(Ltl::Release(f, part))).collect();
                self.junction(true, parts)
            }
            _ => self.pool.add(Ltl::Release(f, g)),
        }
    }

    fn unrolled(&mut self, operand: LtlId, bounds: Bounds, looks_back: bool, is_eventual: bool) -> LtlId {
        (0..bounds.high).rev().fold(operand, |rest, distance| {
            let shifted = if looks_back {
                Ltl::Previous { operand: rest, at_start: !is_eventual }
            } else {
                Ltl::Next(rest)
            };
            let shifted = self.pool.add(shifted);
            if distance < bounds.low { shifted } else { self.junction(!is_eventual, vec![operand, shifted]) }
        })
    }
}
