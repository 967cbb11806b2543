//! `COMPUTE MIN` and `COMPUTE MAX`, among the reachable fair states.

use crate::ctl::Reading;
use crate::graph::Values;
use crate::pointwise::{and, not, or};
use tertium_algebra::Element;
use tertium_model::{Extreme, Formula};

/// A number of steps, `infinity` or `undefined`.
pub fn result(reading: &Reading, extreme: Extreme, from: &Formula, to: &Formula) -> String {
    let (graph, algebra) = (&reading.graph, reading.graph.algebra());
    let fair = |values: &[Element]| and(algebra, values, &reading.fair);
    let is_empty = |values: &[Element]| values.iter().all(|&value| value == algebra.bottom());
    let (from, to) = (fair(&reading.values(from)), fair(&reading.values(to)));
    let meets_from = |values: &[Element]| !is_empty(&and(algebra, values, &from));
    let steps = match extreme {
        Extreme::Min => rounds(to, |near| or(algebra, near, &fair(&graph.pre(near))), meets_from),
        Extreme::Max if is_empty(&from) || is_empty(&to) => return "undefined".into(),
        Extreme::Max => {
            let avoiding = fair(&not(algebra, &to));
            rounds(avoiding, |far| and(algebra, far, &graph.pre(far)), |far| !meets_from(far))
        }
    };
    steps.map_or("infinity".into(), |steps| steps.to_string())
}

/// How often a monotone function must be applied until `is_done`, unless a fixpoint comes first.
pub fn rounds(
    mut values: Values,
    advance: impl Fn(&[Element]) -> Values,
    is_done: impl Fn(&[Element]) -> bool,
) -> Option<usize> {
    let mut count = 0;
    while !is_done(&values) {
        let next = advance(&values);
        if next == values {
            return None;
        }
        (values, count) = (next, count + 1);
    }
    Some(count)
}
