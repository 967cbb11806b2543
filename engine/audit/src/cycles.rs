//! Which nodes of a two-valued graph lead to a goal, or to a fair cycle, by its strongly connected components.

use crate::budget::{Budget, Result};
use crate::run::space::Step;

/// A graph whose links are worked out as they are asked for.
pub trait Network {
    fn size(&self) -> usize;

    /// The next link that leaves the node. The cursor starts at its default.
    fn next_link(&self, node: usize, cursor: &mut Cursor) -> Option<Link>;

    /// A cycle is fair if it meets each demand that it triggers.
    fn demands(&self) -> usize;
    fn triggers(&self, demand: usize, link: &Link) -> bool;
    fn meets(&self, demand: usize, link: &Link) -> bool;
}

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub step: u32,
    pub guess: u32,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub target: usize,
    /// The step that it stands for, with the node that this leaves in the graph of steps.
    pub origin: (usize, Step),
    /// The edge that it takes in a tableau, if there is one.
    pub guess: usize,
}

pub fn links(network: &dyn Network, node: usize) -> impl Iterator<Item = Link> {
    let mut cursor = Cursor::default();
    std::iter::from_fn(move || network.next_link(node, &mut cursor))
}

pub enum Goal<'a> {
    Nodes(&'a dyn Fn(usize) -> bool),
    FairCycle,
}

/// For each node that the roots lead to, whether it leads to the goal.
pub fn leads_to(
    network: &dyn Network,
    budget: &Budget,
    roots: &mut dyn Iterator<Item = usize>,
    goal: Goal,
) -> Result<Vec<bool>> {
    budget.has_room(network.size(), BYTES_PER_NODE)?;
    let mut search = Search { network, budget, marks: vec![UNSEEN; network.size()], next_mark: FINISHED };
    let mut leads = vec![false; network.size()];
    let nodes = search.components(roots, &[])?;
    let (mut rest, mut is_any_led) = (&nodes[..], false);
    while let Some(component) = search.take_component(&mut rest) {
        let mut followed = component.len();
        let members = || component.iter().map(|&node| node as usize);
        let leaves_for_goal =
            |node| links(network, node).inspect(|_| followed += 1).any(|link| leads[link.target]);
        let has_goal = match goal {
            Goal::Nodes(is_goal) => members().any(is_goal),
            Goal::FairCycle => search.has_fair_cycle(component)?,
        };
        let is_led = has_goal || is_any_led && members().any(leaves_for_goal);
        is_any_led |= is_led;
        members().for_each(|node| leads[node] = is_led);
        budget.spend(followed)?;
    }
    Ok(leads)
}

const UNSEEN: u32 = 0;
const FINISHED: u32 = 1 << 31;
const BYTES_PER_NODE: usize = 5;

struct Search<'a> {
    network: &'a dyn Network,
    budget: &'a Budget,
    /// `UNSEEN`, a height on the stack of Tarjan's algorithm, or from `FINISHED` on, the name of a component.
    marks: Vec<u32>,
    next_mark: u32,
}

struct Visit {
    node: u32,
    /// The least height that the node is known to lead to.
    low: u32,
    cursor: Cursor,
}

impl Search<'_> {
    /// The unseen nodes that the roots lead to without triggering a `banned` demand. Those of a component stand
    /// together, after all that they lead to.
    fn components(&mut self, roots: &mut dyn Iterator<Item = usize>, banned: &[usize]) -> Result<Vec<u32>> {
        let (mut finished, mut stack, mut path) = (Vec::new(), Vec::new(), Vec::<Visit>::new());
        loop {
            self.budget.spend(1)?;
            let node = match path.last_mut() {
                None => match roots.next() {
                    Some(root) => root,
                    None => return Ok(finished),
                },
                Some(visit) => match self.network.next_link(visit.node as usize, &mut visit.cursor) {
                    Some(link) if self.triggers_any(banned, &link) => continue,
                    Some(link) => link.target,
                    None => {
                        let Visit { node, low, .. } = *visit;
                        path.pop();
                        if low == self.marks[node as usize] {
                            for member in stack.drain(low as usize - 1..) {
                                self.marks[member as usize] = self.next_mark;
                                finished.push(member);
                            }
                            self.next_mark += 1;
                        } else if let Some(parent) = path.last_mut() {
                            parent.low = parent.low.min(low);
                        }
                        continue;
                    }
                },
            };
            if self.marks[node] == UNSEEN {
                stack.push(node as u32);
                self.marks[node] = stack.len() as u32;
                path.push(Visit { node: node as u32, low: stack.len() as u32, cursor: Cursor::default() });
                let lists = 4 * (finished.len() + stack.len()) + size_of_val(&path[..]);
                self.budget.has_room(BYTES_PER_NODE * self.marks.len() + 2 * lists, 1)?;
            } else if let Some(visit) = path.last_mut() {
                visit.low = visit.low.min(self.marks[node]);
            }
        }
    }

    fn take_component<'n>(&self, nodes: &mut &'n [u32]) -> Option<&'n [u32]> {
        let mark = self.marks[*nodes.first()? as usize];
        nodes.split_off(..nodes.iter().take_while(|&&node| self.marks[node as usize] == mark).count())
    }

    fn triggers_any(&self, demands: &[usize], link: &Link) -> bool {
        demands.iter().any(|&demand| self.network.triggers(demand, link))
    }

    /// A cycle through all links of a component is fair, unless it triggers a demand that none of them meets. A
    /// fair cycle must then avoid those triggers, so it lies in a component of what is left.
    fn has_fair_cycle(&mut self, component: &[u32]) -> Result<bool> {
        let mut pending = vec![(component.to_vec(), Vec::new())];
        while let Some((nodes, banned)) = pending.pop() {
            let (mut unmet, mark) =
                (Vec::from_iter(0..self.network.demands()), self.marks[nodes[0] as usize]);
            let inner = || {
                let all = nodes.iter().flat_map(|&node| links(self.network, node as usize));
                all.filter(|link| self.marks[link.target] == mark && !self.triggers_any(&banned, link))
            };
            // The demands that every link triggers.
            let mut unavoidable = unmet.clone();
            for link in inner() {
                self.budget.spend(2 + unmet.len())?;
                unmet.retain(|&demand| !self.network.meets(demand, &link));
                unavoidable.retain(|&demand| self.network.triggers(demand, &link));
                if unmet.is_empty() {
                    return Ok(true);
                }
            }
            if inner().next().is_none() || unmet.iter().any(|demand| unavoidable.contains(demand)) {
                continue;
            }
            if !inner().any(|link| self.triggers_any(&unmet, &link)) {
                return Ok(true);
            }
            nodes.iter().for_each(|&node| self.marks[node as usize] = UNSEEN);
            let split = self.components(&mut nodes.iter().map(|&node| node as usize), &unmet)?;
            let mut rest = &split[..];
            while let Some(part) = self.take_component(&mut rest) {
                pending.push((part.to_vec(), unmet.clone()));
            }
        }
        Ok(false)
    }
}
