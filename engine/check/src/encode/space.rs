//! The bits of each variable.

use super::layout::Layout;
use super::vector::Vector;
use crate::plan::Plan;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tertium_algebra::{Algebra, Element};
use tertium_dd::{Bdd, Bit, Manager, Result, Var};
use tertium_model::{ActionId, Domain, ExprId, Exprs, Role, VarId};

/// What a trace costs, in all the copies that are made on its way to the user.
const TRACE_BYTES_PER_VALUE: u64 = 400;
const TRACE_STEP_IN_VALUES: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Now,
    Next,
}

impl Moment {
    pub fn of(self, var: Var) -> Bit {
        if self == Moment::Now { var.plain() } else { var.primed() }
    }
}

/// What the checker is busy with, for a progress line.
#[derive(Default)]
pub struct Activity {
    pub phase: Cell<&'static str>,
    pub iteration: Cell<u32>,
}

impl Activity {
    pub fn enter(&self, phase: &'static str) {
        if self.phase.replace(phase) != phase {
            self.iteration.set(0);
        }
    }

    pub fn iterate(&self) {
        self.iteration.set(self.iteration.get().saturating_add(1));
    }
}

pub(super) struct Coded {
    /// The variable's code in its domain, least significant bit first.
    pub bits: Vec<Var>,
    pub domain: Domain,
    last_code: u128,
    is_state: bool,
    /// The codes that stand for a value, now and next.
    valid: [Bdd; 2],
}

pub struct Space {
    pub manager: Manager,
    pub algebra: Algebra,
    pub activity: Rc<Activity>,
    /// The most states that a trace can have within the memory limit.
    pub longest_trace: usize,
    /// While a query is answered, where each of its placeholders holds.
    pub placeholders: RefCell<Vec<Bdd>>,
    pub(super) variables: Vec<Coded>,
    /// By diagram variable. The selector's bits and those of LTL tableaux have no owner.
    owners: Vec<Option<VarId>>,
    /// Spells one more than the action that runs, or zero for staying at a dead end. Only conditions on
    /// steps read it.
    pub(super) selector: Vec<Var>,
    /// For costly operations, the only states in which they are encoded rightly. Empty if all are in full.
    focus: RefCell<Vec<(ExprId, Bdd)>>,
}

impl Space {
    pub fn new(manager: Manager, plan: &Plan, activity: Rc<Activity>, memory_bytes: u64) -> Result<Space> {
        let selector = manager.add_group((usize::BITS - plan.action_count.leading_zeros()) as usize);
        let layout = Layout::new(plan);
        let mut owners = vec![None; selector.len()];
        let mut bits = vec![Vec::new(); plan.exprs.variables().len()];
        for group in layout.groups {
            for (owner, bit) in group.iter().zip(manager.add_group(group.len())) {
                bits[owner.index()].insert(0, bit);
                owners.push(Some(*owner));
            }
        }
        let algebra = plan.exprs.algebra().clone();
        let code = |(bits, variable): (Vec<Var>, &tertium_model::Variable)| {
            let size = variable.domain.size(&algebra);
            let valid = |moment| is_below(&manager, &bits, moment, size);
            let valid = [valid(Moment::Now)?, valid(Moment::Next)?];
            Ok(Coded {
                bits,
                domain: variable.domain.clone(),
                last_code: size - 1,
                is_state: variable.role == Role::State,
                valid,
            })
        };
        let variables = bits.into_iter().zip(plan.exprs.variables()).map(code).collect::<Result<_>>()?;
        let values_per_state = plan.exprs.variables().len() as u64 + TRACE_STEP_IN_VALUES;
        let longest_trace = (memory_bytes / TRACE_BYTES_PER_VALUE / values_per_state) as usize;
        Ok(Space {
            longest_trace,
            manager,
            algebra,
            activity,
            variables,
            owners,
            selector,
            focus: RefCell::default(),
            placeholders: RefCell::default(),
        })
    }

    pub fn slices(&self) -> std::ops::Range<usize> {
        0..self.algebra.irreducibles().len()
    }

    pub fn constant(&self, value: bool) -> Bdd {
        self.manager.constant(value)
    }

    /// Given where a value lies in each slice.
    pub fn where_value_is(
        &self,
        value: Element,
        mut in_slice: impl FnMut(usize) -> Result<Bdd>,
    ) -> Result<Bdd> {
        self.slices().try_fold(self.constant(true), |all, slice| {
            all.and(&in_slice(slice)?.iff(&self.constant(self.algebra.in_slice(value, slice)))?)
        })
    }

    /// The join of the slices that pass a test.
    pub fn value_of(&self, mut is_in_slice: impl FnMut(usize) -> Result<bool>) -> Result<Element> {
        let mut value = self.algebra.bottom();
        // A slice includes those of the irreducibles below its own.
        for slice in self.slices().rev() {
            if !self.algebra.in_slice(value, slice) && is_in_slice(slice)? {
                value = self.algebra.join(value, self.algebra.irreducibles()[slice]);
            }
        }
        Ok(value)
    }

    pub fn bits(&self, var: VarId) -> &[Var] {
        &self.variables[var.index()].bits
    }

    pub fn bits_with_role(&self, plan: &Plan, role: Role) -> Vec<Var> {
        plan.exprs.vars_with_role(role).flat_map(|var| self.bits(var)).copied().collect()
    }

    /// The bits of those variables that belong to the state.
    pub fn state_bits(&self, vars: impl IntoIterator<Item = VarId>) -> Vec<Var> {
        let coded = vars.into_iter().map(|var| &self.variables[var.index()]);
        coded.filter(|coded| coded.is_state).flat_map(|coded| coded.bits.iter().copied()).collect()
    }

    /// The input variable that the bit belongs to.
    pub fn input_of(&self, bit: Bit) -> Option<VarId> {
        self.owner(bit).filter(|owner| !self.variables[owner.index()].is_state)
    }

    pub fn owner(&self, bit: Bit) -> Option<VarId> {
        self.owners.get(bit.var().index()).copied().flatten()
    }

    /// All the bits of the variable that the bit belongs to.
    pub fn siblings(&self, bit: Bit) -> &[Var] {
        self.owner(bit).map_or(&[], |owner| self.bits(owner))
    }

    /// In ascending order of the operations.
    pub fn set_focus(&self, focus: Vec<(ExprId, Bdd)>) {
        self.focus.replace(focus);
    }

    pub fn focus(&self, operation: ExprId) -> Option<Bdd> {
        let focus = self.focus.borrow();
        focus.binary_search_by_key(&operation, |&(expr, _)| expr).ok().map(|at| focus[at].1.clone())
    }

    /// The members of `set` in which every operation is encoded rightly.
    pub fn within_focus(&self, set: &Bdd) -> Result<Bdd> {
        self.focus.borrow().iter().try_fold(set.clone(), |set, (_, focus)| set.and(focus))
    }

    /// The members of `set` in which every operation of `expr` is encoded rightly.
    pub fn within_own_focus(&self, set: &Bdd, exprs: &Exprs, expr: ExprId) -> Result<Bdd> {
        let parts = exprs.post_order([expr], |_| self.focus.borrow().is_empty());
        parts
            .into_iter()
            .filter_map(|part| self.focus(part))
            .try_fold(set.clone(), |set, focus| set.and(&focus))
    }

    pub fn is_selector(&self, bit: Bit) -> bool {
        bit.var().index() < self.selector.len()
    }

    /// Whether the bit belongs to a step rather than to its source.
    pub fn is_on_step(&self, bit: Bit) -> bool {
        bit.is_primed() || self.is_selector(bit) || self.input_of(bit).is_some()
    }

    pub fn valid(&self, var: VarId, moment: Moment) -> &Bdd {
        &self.variables[var.index()].valid[moment as usize]
    }

    pub fn all_valid(&self, vars: impl IntoIterator<Item = VarId>, moment: Moment) -> Result<Bdd> {
        self.manager
            .all(vars.into_iter().map(|var| self.valid(var, moment).clone()).filter(|valid| !valid.is_true()))
    }

    /// The function, for those codes of the variables that it reads that stand for values.
    pub fn with_valid_codes(&self, function: &Bdd) -> Result<Bdd> {
        let valid =
            |bit: Bit| Some(&self.variables[self.owner(bit)?.index()].valid[usize::from(bit.is_primed())]);
        function.and(&self.manager.all(function.support().into_iter().filter_map(valid).cloned())?)
    }

    pub fn plain_set(&self, vars: &[Var]) -> Result<Bdd> {
        self.manager.bit_set(vars.iter().map(|var| var.plain()))
    }

    /// Agrees with [`Space::code`] on the codes that stand for no value.
    pub fn has_code(&self, var: VarId, moment: Moment, code: u128) -> Result<Bdd> {
        let Coded { bits, last_code, .. } = &self.variables[var.index()];
        let matters = |at: usize| last_code >> at & 1 == 1 || last_code >> at != code >> at;
        let literals = bits.iter().enumerate().filter(|&(at, _)| matters(at));
        self.manager.cube(literals.map(|(at, &bit)| (moment.of(bit), code >> at & 1 == 1)))
    }

    /// The steps of an action, or those that stay at a dead end.
    pub fn running(&self, action: Option<ActionId>) -> Result<Bdd> {
        let code = action.map_or(0, |action| action.index() + 1);
        self.manager
            .cube(self.selector.iter().enumerate().map(|(at, bit)| (bit.plain(), code >> at & 1 == 1)))
    }

    /// A code beyond the last reads as a valid one, so that it adds no cases to any diagram.
    pub(super) fn code(&self, var: VarId, moment: Moment, signed: bool) -> Result<Vector> {
        let Coded { bits, last_code, .. } = &self.variables[var.index()];
        let (mut vector, mut is_at_limit) = (Vec::new(), self.constant(!(last_code + 1).is_power_of_two()));
        for (at, &bit) in bits.iter().enumerate().rev() {
            let mut bit = self.manager.literal(moment.of(bit))?;
            if last_code >> at & 1 == 1 {
                is_at_limit = is_at_limit.and(&bit)?;
            } else {
                bit = bit.minus(&is_at_limit)?;
            }
            vector.insert(0, bit);
        }
        Ok(Vector::from_bits(&self.manager, vector, signed))
    }
}

fn is_below(manager: &Manager, bits: &[Var], moment: Moment, size: u128) -> Result<Bdd> {
    if bits.is_empty() || size.is_power_of_two() {
        return Ok(manager.constant(true));
    }
    let bits = bits.iter().map(|&var| manager.literal(moment.of(var))).collect::<Result<_>>()?;
    Vector::from_bits(manager, bits, false).less(&Vector::constant(manager, size as i128))
}
