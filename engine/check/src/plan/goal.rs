//! What to compute for a property.

use super::{Ltl, LtlId, LtlPool, Settling, Term, TermId, Terms};
use rustc_hash::FxHashMap;
use tertium_model::{Claim, ExprId, Exprs, Extreme, Formula, Property, VarId};

#[derive(Clone)]
pub enum Goal {
    Ctl {
        formula: TermId,
        negation: TermId,
    },
    /// One refutation for each slice.
    Ltl(Vec<Refutation>),
    Invariant {
        violation: ExprId,
        on_steps: bool,
    },
    Compute {
        extreme: Extreme,
        from: TermId,
        to: TermId,
    },
    Unsupported,
}

/// The question whether some fair path meets a two-valued LTL formula.
#[derive(Clone, Copy)]
pub enum Refutation {
    /// Most formulas that people write reduce to CTL, which needs no new variables and keeps events local.
    Ctl(TermId),
    Tableau(LtlId),
}

impl Goal {
    /// For a goal of CTL or LTL.
    pub fn refutation(&self, slice: usize) -> Refutation {
        match self {
            Goal::Ctl { negation, .. } => Refutation::Ctl(*negation),
            Goal::Ltl(refutations) => refutations[slice],
            _ => unreachable!("only temporal properties have refutations"),
        }
    }

    pub fn violation(&self) -> Option<ExprId> {
        if let Goal::Invariant { violation, .. } = *self { Some(violation) } else { None }
    }

    /// Also returns the variables that the claim reads.
    pub(super) fn new(
        &Property { on_steps, ref placeholders, .. }: &Property,
        claim: &Claim,
        settling: &mut Settling,
        terms: &mut Terms,
        pool: &mut LtlPool,
    ) -> (Goal, Vec<VarId>) {
        let formulas: Vec<Formula> =
            claim.formulas().into_iter().map(|formula| settling.formula(formula)).collect();
        let atoms: Vec<ExprId> = formulas.iter().flat_map(Formula::atoms).map(|(atom, _)| atom).collect();
        let exprs = &mut *settling.exprs;
        let goal = match *claim {
            Claim::Ctl(_) => {
                let formula = terms.of_ctl(&formulas[0]);
                Goal::Ctl { formula, negation: terms.not(formula) }
            }
            Claim::Ltl(_) => {
                let mut known = FxHashMap::default();
                let refutations = (0..exprs.algebra().irreducibles().len()).map(|slice| {
                    let root = pool.of_negation(exprs, &formulas[0], slice);
                    *known.entry(root).or_insert_with(|| {
                        Reducer { exprs, pool, terms }
                            .reduce(root)
                            .map_or(Refutation::Tableau(root), Refutation::Ctl)
                    })
                });
                Goal::Ltl(refutations.collect())
            }
            Claim::Invariant(_) if !placeholders.is_empty() => {
                let negation = terms.of_violation(&formulas[0]);
                Goal::Ctl { formula: terms.not(negation), negation }
            }
            Claim::Invariant(_) => Goal::Invariant { violation: exprs.not(atoms[0]), on_steps },
            Claim::Compute { extreme, .. } => {
                Goal::Compute { extreme, from: terms.of_ctl(&formulas[0]), to: terms.of_ctl(&formulas[1]) }
            }
            Claim::Psl => Goal::Unsupported,
        };
        (goal, exprs.support(atoms))
    }
}

/// Pushes "some path" inwards, which works while each conjunction has at most one temporal operand.
struct Reducer<'a> {
    exprs: &'a Exprs,
    pool: &'a LtlPool,
    terms: &'a mut Terms,
}

impl Reducer<'_> {
    fn reduce(&mut self, root: LtlId) -> Option<TermId> {
        let conjuncts = if let Ltl::And(parts) = &self.pool[root] { parts.clone() } else { vec![root] };
        let assumed: Vec<ExprId> = conjuncts.iter().filter_map(|&part| self.recurring(part)).collect();
        let rest: Vec<LtlId> = conjuncts.into_iter().filter(|&part| self.recurring(part).is_none()).collect();
        let any_path = self.terms.add(Term::Globally(Terms::TRUE, assumed.clone()));

        let mut reduced = FxHashMap::default();
        for part in self.pool.parts(root) {
            let of = |operand: LtlId| reduced.get(&operand).copied();
            let term = match self.pool[part] {
                Ltl::Atom(_) => self.conjunction(&[part], any_path, &of),
                Ltl::And(ref operands) => self.conjunction(operands, any_path, &of),
                Ltl::Or(ref operands) => {
                    operands.iter().map(|&operand| of(operand)).collect::<Option<_>>().map(Term::Or)
                }
                Ltl::Next(operand) => of(operand).map(Term::Step),
                Ltl::Until(f, g) => self.state_atom(f).zip(of(g)).map(|(f, g)| Term::Until(f, g)),
                Ltl::Release(f, g) => match self.recurring(part) {
                    Some(condition) => {
                        Some(Term::Globally(Terms::TRUE, [&assumed[..], &[condition]].concat()))
                    }
                    None => self.release(f, g, &assumed, of(f)),
                },
                Ltl::Previous { .. } | Ltl::Since(..) | Ltl::Triggered(..) => None,
            };
            reduced.extend(term.map(|term| (part, self.terms.add(term))));
        }
        match rest[..] {
            [only] => reduced.get(&only).copied(),
            _ => self
                .conjunction(&rest, any_path, &|part| reduced.get(&part).copied())
                .map(|term| self.terms.add(term)),
        }
    }

    fn conjunction(
        &mut self,
        parts: &[LtlId],
        any_path: TermId,
        of: &dyn Fn(LtlId) -> Option<TermId>,
    ) -> Option<Term> {
        let (mut operands, mut temporal) = (Vec::new(), None);
        for &part in parts {
            match self.state_atom(part) {
                Some(atom) => operands.push(atom),
                None if temporal.is_none() => temporal = Some(of(part)?),
                None => return None,
            }
        }
        operands.push(temporal.unwrap_or(any_path));
        Some(Term::And(operands))
    }

    fn release(&mut self, f: LtlId, g: LtlId, assumed: &[ExprId], reduced_f: Option<TermId>) -> Option<Term> {
        let g = self.state_atom(g)?;
        let for_ever = Term::Globally(g, assumed.to_vec());
        if self.pool[f] == Ltl::Atom(ExprId::FALSE) {
            return Some(for_ever);
        }
        let released = self.terms.add(Term::And(vec![g, reduced_f?]));
        Some(Term::Or(vec![self.terms.add(Term::Until(g, released)), self.terms.add(for_ever)]))
    }

    fn state_atom(&mut self, part: LtlId) -> Option<TermId> {
        match self.pool[part] {
            Ltl::Atom(ExprId::TRUE) => Some(Terms::TRUE),
            Ltl::Atom(expr) if !self.exprs[expr].reads_step() => Some(self.terms.add(Term::Atom(expr))),
            _ => None,
        }
    }

    /// The `p` of `G F p`.
    fn recurring(&self, part: LtlId) -> Option<ExprId> {
        let Ltl::Release(never, eventually) = self.pool[part] else { return None };
        let Ltl::Until(always, condition) = self.pool[eventually] else { return None };
        match (&self.pool[never], &self.pool[always], &self.pool[condition]) {
            (&Ltl::Atom(ExprId::FALSE), &Ltl::Atom(ExprId::TRUE), &Ltl::Atom(condition)) => Some(condition),
            _ => None,
        }
    }
}
