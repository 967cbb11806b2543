//! Assignments that depend on each other.

use super::assign::{Assignment, Assignments, spell};
use crate::elaborate::{Elaborator, circular};
use rustc_hash::FxHashMap;
use tertium_model::{ExprId, Exprs, Op, VarId};
use tertium_syntax::limits;
use tertium_syntax::tree::smv::Moment;

pub fn check(elaborator: &mut Elaborator, assignments: &mut Assignments) {
    let mut in_first_state = by_target(&assignments.always, Moment::Always);
    let always = in_first_state.clone();
    in_first_state.extend(by_target(&assignments.init, Moment::Init));
    let roots = assignments.init.iter().chain(&assignments.always);
    report(elaborator, find(&elaborator.exprs, roots, |var| in_first_state.get(&var).copied()));

    for process in &mut assignments.next {
        let next = by_target(process, Moment::Next);
        let cycles = find(&elaborator.exprs, process.iter(), |var| next.get(&var).copied());
        // NuSMV accepts a cycle through a plain assignment, but such equations may have no solution.
        let with_plain = |var| next.get(&var).or(always.get(&var)).copied();
        let may_block = !always.is_empty() && !find(&elaborator.exprs, process.iter(), with_plain).is_empty();
        report(elaborator, cycles);
        if may_block {
            process.iter_mut().for_each(|assignment| assignment.constraint.assigns = None);
        }
    }
}

type Entry<'s> = (&'s Assignment, Moment);

fn by_target(assignments: &[Assignment], moment: Moment) -> FxHashMap<VarId, Entry<'_>> {
    assignments.iter().map(|assignment| (assignment.target, (assignment, moment))).collect()
}

fn report(elaborator: &mut Elaborator, cycles: Vec<Vec<Entry>>) {
    for cycle in cycles {
        let step = |&(assignment, moment): &Entry| {
            (spell(moment, &elaborator.exprs.variable(assignment.target).name), assignment.constraint.span)
        };
        let hint = match cycle[0].1 {
            Moment::Next => "use the current value of one of them, without `next`",
            Moment::Init | Moment::Always => {
                "to compute a value from the one before, assign it with `next(x) :=`"
            }
        };
        let error = circular("assignment", cycle.iter().map(step));
        elaborator.report(error.hint(hint));
    }
}

/// A variable's value in the state that is being chosen, or an expression that it depends on. In a `next`
/// assignment that state is read through `Next`, and in any other through `Var`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    Variable(VarId),
    Expr { expr: ExprId, is_in_next: bool },
}

/// A depth-first search, which visits each shared expression once.
fn find<'s, 'r>(
    exprs: &Exprs,
    roots: impl DoubleEndedIterator<Item = &'r Assignment>,
    assignment_of: impl Fn(VarId) -> Option<Entry<'s>>,
) -> Vec<Vec<Entry<'s>>> {
    let mut cycles = Vec::new();
    let mut path: Vec<Entry> = Vec::new();
    // For each open vertex, the length of the path before it. None once it is finished.
    let mut opened_at = FxHashMap::<Vertex, Option<usize>>::default();
    let mut pending: Vec<(Vertex, bool)> =
        roots.rev().map(|root| (Vertex::Variable(root.target), true)).collect();
    while let Some((vertex, is_entering)) = pending.pop() {
        match opened_at.get(&vertex) {
            Some(&Some(start)) if !is_entering => {
                path.truncate(start);
                opened_at.insert(vertex, None);
                continue;
            }
            Some(&Some(start)) if cycles.len() <= limits::ERRORS => {
                cycles.push(path[start..].to_vec());
                continue;
            }
            Some(_) => continue,
            None => opened_at.insert(vertex, Some(path.len())),
        };
        pending.push((vertex, false));
        let (parts, is_in_next) = match vertex {
            Vertex::Variable(var) => {
                let Some((assignment, moment)) = assignment_of(var) else { continue };
                path.push((assignment, moment));
                (&assignment.reads[..], moment == Moment::Next)
            }
            Vertex::Expr { expr, is_in_next } => {
                if let Op::Var(var) | Op::Next(var) = exprs[expr].op {
                    pending.push((Vertex::Variable(var), true));
                }
                (&exprs[expr].operands[..], is_in_next)
            }
        };
        let relevant = parts.iter().filter(|&&expr| !is_in_next || exprs[expr].reads_next);
        pending.extend(relevant.map(|&expr| (Vertex::Expr { expr, is_in_next }, true)));
    }
    cycles
}
