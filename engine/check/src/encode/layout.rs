//! The first variable order: which numbers are interleaved bit by bit, and what goes where.

use super::interleave::units;
use super::placement::{Hypergraph, Kind, place};
use super::sequencer::{self, Sequencer};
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
        let Sequencer { counter, partners } = sequencer::find(plan);
        let leader = counter.and_then(|counter| unit_of[counter.index()].take());
        let sequence: Vec<usize> = partners.iter().filter_map(|partner| unit_of[partner.index()]).collect();
        let order = place(&hypergraph(plan, &unit_of, &units), &selections(plan, &unit_of), &sequence);
        for unit in leader.into_iter().chain(order.into_iter().filter(|&unit| Some(unit) != leader)) {
            let (vars, width) = (&units[unit], |var: &VarId| widths[var.index()]);
            let slice = |bit| Vec::from_iter(vars.iter().copied().filter(|var| bit < width(var)));
            let slices = (0..vars.iter().map(width).max().unwrap_or(0)).rev().map(slice);
            // Sifting sees only the diagrams of the moment, so it must not part what later ones need together:
            // the bits of a ragged domain, whose valid codes would explode, or equal bits of related numbers.
            let is_ragged = vars.iter().any(|&var| !size(var).is_power_of_two());
            if is_ragged || vars.len() == 1 && width(&vars[0]) <= WIDEST_GROUP {
                groups.push(slices.flatten().collect());
            } else {
                slices.for_each(|slice| groups.extend(slice.chunks(WIDEST_GROUP).map(<[VarId]>::to_vec)));
            }
        }
        Layout { groups }
    }
}

/// Pairs of a unit that picks one of several variables, such as an array's index, and one of those.
fn selections(plan: &Plan, unit_of: &[Option<usize>]) -> Vec<(usize, usize)> {
    let exprs = &plan.exprs;
    let unit = |expr: ExprId| {
        if let Op::Var(var) | Op::Next(var) = exprs[expr].op { unit_of[var.index()] } else { None }
    };
    let mut pairs = Vec::new();
    for expr in plan.all_exprs().into_iter().filter(|&expr| exprs[expr].op == Op::Case) {
        let (arms, default) = exprs[expr].arms();
        let picked: Vec<usize> =
            arms.iter().map(|&[_, value]| value).chain([default]).filter_map(unit).collect();
        if picked.len() >= 3
            && let [selector] = exprs.support(arms.iter().map(|&[guard, _]| guard))[..]
        {
            pairs.extend(
                unit_of[selector.index()]
                    .into_iter()
                    .flat_map(|selector| picked.iter().map(move |&it| (selector, it))),
            );
        }
    }
    pairs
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
    let kind = |unit: &Vec<VarId>| match unit[..] {
        [var] if plan.exprs.variable(var).role != Role::State => Kind::Input,
        [_] => Kind::Plain,
        _ => Kind::Datapath,
    };
    Hypergraph::new(units.iter().map(kind).collect(), edges, is_interleaved)
}
