//! Decides which numbers are interleaved bit by bit.
//!
//! Apart, a relation between numbers is exponential in their width. Interleaved, what each says on its own
//! is exponential in their count.

use crate::plan::Plan;
use rustc_hash::FxHashMap;
use tertium_model::{ExprId, Op, Type, VarId};
use tiny_sort::stable::sort;

/// Integers with fewer bits are never interleaved.
const NARROWEST: usize = 4;
/// Integers with this many bits are interleaved however many they are.
const ALWAYS_WIDE: usize = 6;
/// A domain that does not fill its bits says something on its own, namely where it ends.
const MOST_RAGGED: usize = 8;

/// The sets of variables that are placed as one, in the order of their declarations.
pub fn units(plan: &Plan, widths: &[usize]) -> Vec<Vec<VarId>> {
    let exprs = &plan.exprs;
    let is_word = |var: VarId| matches!(exprs.variable(var).domain.ty(), Type::Word(_));
    let is_ragged = |var| !exprs.variable(var).domain.size(exprs.algebra()).is_power_of_two();
    let ragged = exprs.var_ids().map(|var| usize::from(is_ragged(var))).collect();
    let mut classes = Classes { parents: (0..widths.len()).collect(), ragged };

    // Arithmetic has the first claim on the room in a class, and mere copies the second.
    let parts = plan.all_exprs();
    for copies_count in [false, true] {
        // For each number, a wide variable whose value flows into it, and whether through arithmetic.
        let mut carries: FxHashMap<ExprId, (usize, bool)> = FxHashMap::default();
        for &expr in &parts {
            let node = &exprs[expr];
            let flows = node.operands.iter().filter_map(|operand| carries.get(operand).copied());
            let computes =
                matches!(node.op, Op::Arithmetic(_) | Op::Less) || flows.clone().any(|flow| flow.1);
            let carried = match node.op {
                Op::Var(var) | Op::Next(var) => {
                    Some(var.index()).filter(|&at| widths[at] >= if is_word(var) { 2 } else { NARROWEST })
                }
                _ => flows
                    .map(|flow| flow.0)
                    .reduce(|a, b| if computes || copies_count { classes.unite(a, b) } else { a }),
            };
            carries.extend(carried.filter(|_| !node.ty.is_logical()).map(|var| (expr, (var, computes))));
        }
    }

    let mut members: Vec<Vec<VarId>> = vec![Vec::new(); widths.len()];
    for var in exprs.var_ids().filter(|var| widths[var.index()] > 0) {
        members[classes.find(var.index())].push(var);
    }
    let mut units = Vec::new();
    for class in members.into_iter().filter(|class| !class.is_empty()) {
        let width = class.iter().map(|var| widths[var.index()]).max().unwrap_or(0);
        if width >= ALWAYS_WIDE || class.len() <= width || is_word(class[0]) {
            units.push(class);
        } else {
            units.extend(class.into_iter().map(|var| vec![var]));
        }
    }
    sort(&mut units);
    units
}

/// Union-find, with a limit on the ragged domains in a class.
struct Classes {
    parents: Vec<usize>,
    ragged: Vec<usize>,
}

impl Classes {
    fn find(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    fn unite(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        if a != b && self.ragged[a] + self.ragged[b] <= MOST_RAGGED {
            self.parents[b] = a;
            self.ragged[a] += self.ragged[b];
        }
        a
    }
}
