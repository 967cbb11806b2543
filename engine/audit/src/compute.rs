//! `COMPUTE MIN` and `COMPUTE MAX`, among the reachable fair states.

use crate::budget::Result;
use crate::ctl::Reading;
use crate::graph::Graph;
use crate::pointwise::{and, not};
use tertium_algebra::Element;
use tertium_model::{Extreme, Formula};

/// A number of steps, `infinity` or `undefined`.
pub fn result(reading: &Reading, extreme: Extreme, from: &Formula, to: &Formula) -> Result<String> {
    let (graph, algebra) = (&reading.graph, reading.graph.algebra());
    let fair = |values: &[Element]| and(algebra, values, &reading.fair);
    let (from, to) = (fair(&reading.values(from)?), fair(&reading.values(to)?));
    let starts: Vec<usize> = (0..graph.size()).filter(|&node| from[node] == algebra.top()).collect();
    let steps = match extreme {
        Extreme::Min => graph.distance(algebra.top(), &starts, &reading.fair, &to)?,
        Extreme::Max if starts.is_empty() || !to.contains(&algebra.top()) => return Ok("undefined".into()),
        Extreme::Max => longest_stay(graph, &starts, &fair(&not(algebra, &to)))?,
    };
    Ok(steps.map_or("infinity".into(), |steps| steps.to_string()))
}

/// The most nodes on a path from a start that keeps within a region, unless such a path can go on for ever.
fn longest_stay(graph: &Graph, starts: &[usize], region: &[Element]) -> Result<Option<usize>> {
    const UNSEEN: u32 = u32::MAX;
    const ON_PATH: u32 = u32::MAX - 1;
    graph.space.budget.has_room(graph.size(), 64)?;
    let length = |&value: &Element| if value == graph.algebra().top() { UNSEEN } else { 0 };
    let mut lengths: Vec<u32> = region.iter().map(length).collect();
    for &start in starts {
        let mut path = Vec::from_iter((lengths[start] == UNSEEN).then(|| (start, graph.steps(start))));
        while let Some((node, steps)) = path.last_mut() {
            graph.space.budget.spend(2)?;
            lengths[*node] = ON_PATH;
            match steps.next().map(|step| step.target()) {
                Some(target) if lengths[target] == ON_PATH => return Ok(None),
                Some(target) if lengths[target] == UNSEEN => path.push((target, graph.steps(target))),
                Some(_) => {}
                None => {
                    lengths[*node] =
                        1 + graph.steps(*node).map(|step| lengths[step.target()]).max().unwrap_or(0);
                    path.pop();
                }
            }
        }
    }
    Ok(starts.iter().map(|&start| lengths[start] as usize).max())
}
