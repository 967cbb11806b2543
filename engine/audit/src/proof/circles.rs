//! Looks for circular reasoning.

use super::{Flaw, Key, Replay};
use crate::Rejection;
use crate::graph::{Graph, Shape};
use crate::run::space::Step;
use tertium_algebra::Element;
use tertium_report::Topic;

/// A reason that puts a bound on the paths that hold something for ever, and passes it on to successors.
pub struct Link {
    pub key: Key,
    /// The most that what is to be held can be in this state.
    pub hold: Element,
    /// The claim's value, read as an existential one.
    pub value: Element,
    pub steps: Vec<Step>,
}

impl Replay<'_> {
    /// A path that holds its operand for ever, and is fair, must not slip through a cycle of reasons.
    pub(super) fn confirm_cycles(&self) -> Result<(), Box<Flaw>> {
        let (space, algebra) = (self.space, self.space.algebra());
        let mut nodes = vec![None; space.states_met()];
        let mut topics: Vec<Topic> = Vec::new();
        self.links.iter().for_each(|link| topics.extend(Some(link.key.0).filter(|it| !topics.contains(it))));
        for topic in topics {
            let mut links: Vec<&Link> = self.links.iter().filter(|link| link.key.0 == topic).collect();
            tiny_sort::stable::sort_by_key(&mut links, |link| link.key.1);
            let by_state: Vec<&[&Link]> = links.chunk_by(|a, b| a.key == b.key).collect();
            let states: Vec<usize> = by_state.iter().map(|links| links[0].key.1).collect();
            nodes.fill(None);
            states.iter().zip(0..).for_each(|(&state, node)| nodes[state] = Some(node));

            let (mut shape, mut hold) = (Shape::of_states(states), Vec::new());
            for links in &by_state {
                let inner = |&step: &Step| Some(Step { target: nodes[step.target()]?, ..step });
                shape.push(&links.iter().flat_map(|link| &link.steps).filter_map(inner).collect::<Vec<_>>());
                hold.push(links.iter().fold(algebra.bottom(), |sum, link| algebra.join(sum, link.hold)));
            }
            let graph = Graph { space, shape: shape.into(), initial: [].into(), with_stays: true };
            let circling = graph.fair_globally(&hold).map_err(Rejection::from)?;
            if let Some((links, _)) =
                by_state.iter().zip(circling).find(|(links, value)| !algebra.at_most(*value, links[0].value))
            {
                return Err(self.flaw(links[0].key, Rejection::Circular));
            }
        }
        Ok(())
    }
}
