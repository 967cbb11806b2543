//! The first variable order: which numbers are interleaved bit by bit, and what goes where.

use super::placement::{Hypergraph, place};
use crate::plan::Plan;
use rustc_hash::FxHashMap;
use tertium_model::{ExprId, Op, Role, VarId};

/// Sifting moves a variable of up to this many bits as a whole.
const WIDEST_GROUP: usize = 8;

pub struct Layout {
    /// From top to bottom, the owner of each bit. A variable's most significant bit comes first.
    pub groups: Vec<Vec<VarId>>,
}

impl Layout {
    pub fn new(plan: &Plan) -> Layout {
        let size = |var| plan.exprs.variable(var).domain.size(plan.exprs.algebra());
        let mut widths: Vec<usize> =
            plan.exprs.var_ids().map(|var| size(var).next_power_of_two().ilog2() as usize).collect();
        plan.derived.iter().for_each(|(var, _)| widths[var.index()] = 0);

        let units = units(plan, &widths);
        let mut unit_of = vec![None; widths.len()];
        for (index, unit) in units.iter().enumerate() {
            unit.iter().for_each(|var| unit_of[var.index()] = Some(index));
        }
        let mut groups = Vec::new();
        for unit in place(&hypergraph(plan, &unit_of, &units)) {
            match units[unit][..] {
                [var] if widths[var.index()] <= WIDEST_GROUP => groups.push(vec![var; widths[var.index()]]),
                ref vars => {
                    for bit in (0..vars.iter().map(|var| widths[var.index()]).max().unwrap_or(0)).rev() {
                        groups.extend(
                            vars.iter().filter(|var| bit < widths[var.index()]).map(|&var| vec![var]),
                        );
                    }
                }
            }
        }
        Layout { groups }
    }
}

/// The sets of variables that are placed as one, in the order of their declarations.
fn units(plan: &Plan, widths: &[usize]) -> Vec<Vec<VarId>> {
    let narrowest = tertium_dd::tune("NARROW", 4.0) as usize;
    let mut classes = Classes((0..widths.len()).collect());
    // For each expression, one of the wide variables whose value flows into it.
    let mut carries: FxHashMap<ExprId, usize> = FxHashMap::default();
    let steps = plan.pieces.iter().flat_map(|piece| &piece.conjuncts);
    let roots = steps
        .chain(&plan.init)
        .chain(&plan.invar)
        .map(|conjunct| conjunct.expr)
        .chain(plan.terms.atoms())
        .chain(plan.ltl.atoms());
    let invariants = plan.goals.iter().filter_map(|(goal, _)| goal.violation());
    for expr in plan.exprs.post_order(roots.chain(invariants), |_| false) {
        let node = &plan.exprs[expr];
        let carried = match node.op {
            Op::Var(var) | Op::Next(var) => Some(var.index()).filter(|&var| widths[var] >= narrowest),
            _ => node
                .operands
                .iter()
                .filter_map(|operand| carries.get(operand).copied())
                .reduce(|a, b| classes.unite(a, b)),
        };
        carries.extend(carried.filter(|_| !node.ty.is_logical()).map(|var| (expr, var)));
    }

    let mut members: Vec<Vec<VarId>> = vec![Vec::new(); widths.len()];
    for var in plan.exprs.var_ids().filter(|var| widths[var.index()] > 0) {
        members[classes.find(var.index())].push(var);
    }
    let mut units = Vec::new();
    for class in members.into_iter().filter(|class| !class.is_empty()) {
        // Apart, a relation between numbers is exponential in their width. Interleaved, what each says on
        // its own is exponential in their count.
        let width = class.iter().map(|var| widths[var.index()]).max().unwrap_or(0);
        if width >= tertium_dd::tune("WIDE", 6.0) as usize || class.len() <= width {
            units.push(class);
        } else {
            units.extend(class.into_iter().map(|var| vec![var]));
        }
    }
    units.sort();
    units
}

/// Union-find.
struct Classes(Vec<usize>);

impl Classes {
    fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn unite(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
        a.min(b)
    }
}

/// An edge joins what one piece of an interleaved model touches, or else what one conjunct reads.
fn hypergraph(plan: &Plan, unit_of: &[Option<usize>], units: &[Vec<VarId>]) -> Hypergraph {
    let mut supports = FxHashMap::default();
    let mut support = |expr: ExprId| -> Vec<usize> {
        let read =
            || plan.exprs.support([expr]).iter().filter_map(|var| unit_of[var.index()]).collect::<Vec<_>>();
        supports.entry(expr).or_insert_with(read).clone()
    };
    let is_interleaved = plan.pieces.len() > 1;
    let mut edges: Vec<Vec<usize>> = plan.invar.iter().map(|conjunct| support(conjunct.expr)).collect();
    for piece in &plan.pieces {
        let parts: Vec<Vec<usize>> = piece.conjuncts.iter().map(|conjunct| support(conjunct.expr)).collect();
        if is_interleaved {
            edges.push(parts.concat());
        }
        edges.extend(parts);
    }
    let is_input = |unit: &Vec<VarId>| unit.iter().all(|&var| plan.exprs.variable(var).role != Role::State);
    Hypergraph::new(units.iter().map(is_input).collect(), edges, is_interleaved)
}
