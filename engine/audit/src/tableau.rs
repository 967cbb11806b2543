//! Gives an LTL formula a value on every edge of a graph, by splitting the graph once for each temporal operator.
//!
//! A split pairs each node with a value of the algebra: a guess about the future or a memory of the past.
//! The paths of the new graph that keep their promises are those of the old one, each with the only right
//! guesses, so the operator has a value on every edge and is from then on no different from an atom.

use crate::budget::{Budget, Exceeded, Result};
use crate::cycles::{Cursor, Goal, Link, Network, leads_to};
use crate::graph::{Graph, Values};
use crate::pointwise;
use crate::run::space::Step;
use tertium_algebra::{Algebra, Element};
use tertium_model::{Bounds, Connective, Formula, Temporal};

/// With the lists that a split makes on the way.
const BYTES_PER_EDGE: usize = 96;

#[derive(Clone, Copy)]
pub struct Edge {
    pub source: usize,
    pub target: usize,
    /// An index into the tableau's letters.
    pub letter: usize,
}

pub struct Tableau<'a> {
    algebra: &'a Algebra,
    budget: &'a Budget,
    most_edges: usize,
    /// Steps of the model's graph with their sources, from which the edges take the values of atoms.
    pub letters: &'a [(usize, Step)],
    pub size: usize,
    pub initial: Vec<usize>,
    /// In the order of their sources.
    pub edges: Vec<Edge>,
    /// For each node and one more, the first edge that leaves it.
    starts: Vec<usize>,
    /// Each is top on some edges, of which a path must take infinitely many.
    promises: Vec<Values>,
    /// The values on each edge of the subformulas that wait for their operator.
    stack: Vec<Values>,
}

#[derive(Clone, Copy)]
enum Direction {
    Future,
    Past { before_start: Element },
}

impl<'a> Tableau<'a> {
    /// Splits the graph that has these edges, nodes and initial nodes. It has an edge for each letter.
    pub fn new(
        graph: &Graph<'a>,
        letters: &'a [(usize, Step)],
        (edges, size, initial): (Vec<Edge>, usize, Vec<usize>),
        formula: &Formula,
        most_edges: usize,
    ) -> Result<Tableau<'a>> {
        let (algebra, budget) = (graph.algebra(), &graph.space.budget);
        let (starts, promises, stack) = Default::default();
        let mut tableau =
            Tableau { algebra, budget, most_edges, letters, size, initial, edges, starts, promises, stack };
        tableau.sort();
        tableau.push(graph, formula).map(|()| tableau)
    }

    /// The formula's value on a path that starts with this edge.
    pub fn value(&self, edge: usize) -> Element {
        self.stack[0][edge]
    }

    fn push(&mut self, graph: &Graph, formula: &Formula) -> Result<()> {
        formula.operands.iter().try_for_each(|operand| self.push(graph, operand))?;
        self.budget.spend(self.edges.len())?;
        match formula.connective {
            Connective::Atom(atom) => {
                let atom = graph.atom(atom)?;
                self.stack.push(self.edges.iter().map(|edge| atom.at(self.letters[edge.letter])).collect());
            }
            Connective::Ltl(temporal, None) => self.unbounded(temporal)?,
            Connective::Ltl(temporal, Some(bounds)) => self.bounded(temporal, bounds)?,
            connective => self.combine(connective, formula.operands.len()),
        }
        Ok(())
    }

    fn combine(&mut self, connective: Connective, count: usize) {
        let operands = self.stack.split_off(self.stack.len() - count);
        self.stack.push(pointwise::apply(self.algebra, connective, &operands, self.edges.len()));
    }

    /// Pushes a copy of the entry that has `depth` others above it.
    fn copy(&mut self, depth: usize) {
        self.stack.push(self.stack[self.stack.len() - 1 - depth].clone());
    }

    fn unbounded(&mut self, temporal: Temporal) -> Result<()> {
        let algebra = self.algebra;
        let past = Direction::Past { before_start: algebra.bottom() };
        match temporal {
            Temporal::Next => self.shift(Direction::Future),
            Temporal::Previous => self.shift(past),
            Temporal::WeakPrevious => self.shift(Direction::Past { before_start: algebra.top() }),
            Temporal::Until => self.until(Direction::Future),
            Temporal::Since => self.until(past),
            Temporal::Finally | Temporal::Once => {
                self.stack.insert(self.stack.len() - 1, vec![algebra.top(); self.edges.len()]);
                self.until(if temporal == Temporal::Finally { Direction::Future } else { past })
            }
            Temporal::Globally => self.dual(Temporal::Finally, 1),
            Temporal::Historically => self.dual(Temporal::Once, 1),
            Temporal::Release => self.dual(Temporal::Until, 2),
            Temporal::Triggered => self.dual(Temporal::Since, 2),
            Temporal::WeakUntil => {
                // `f W g` is `g R (f | g)`.
                let f = self.stack.remove(self.stack.len() - 2);
                self.stack.push(f);
                self.copy(1);
                self.combine(Connective::Or, 2);
                self.unbounded(Temporal::Release)
            }
        }
    }

    fn dual(&mut self, temporal: Temporal, count: usize) -> Result<()> {
        for operand in self.stack.iter_mut().rev().take(count) {
            *operand = pointwise::not(self.algebra, operand);
        }
        self.unbounded(temporal)?;
        self.combine(Connective::Not, 1);
        Ok(())
    }

    fn bounded(&mut self, temporal: Temporal, bounds: Bounds) -> Result<()> {
        let (shift, connective) = match temporal {
            Temporal::Finally => (Temporal::Next, Connective::Or),
            Temporal::Globally => (Temporal::Next, Connective::And),
            Temporal::Once => (Temporal::Previous, Connective::Or),
            Temporal::Historically => (Temporal::WeakPrevious, Connective::And),
            _ => unreachable!("{temporal:?} takes no bounds"),
        };
        self.copy(0);
        for _ in bounds.low..bounds.high {
            self.unbounded(shift)?;
            self.copy(1);
            self.combine(connective, 2);
        }
        self.stack.remove(self.stack.len() - 2);
        (0..bounds.low).try_for_each(|_| self.unbounded(shift))
    }

    /// `X f`, `Y f` or `Z f`.
    fn shift(&mut self, direction: Direction) -> Result<()> {
        let f = self.stack.pop().expect("the operand was pushed");
        let origins = self.split(direction, &|edge, _| f[edge])?;
        self.stack.push(origins.into_iter().map(|(_, adjacent)| adjacent).collect());
        self.prune()
    }

    /// `f U g` or `f S g`.
    fn until(&mut self, direction: Direction) -> Result<()> {
        let algebra = self.algebra;
        let operands = self.stack.split_off(self.stack.len() - 2);
        let (f, g) = (&operands[0], &operands[1]);
        let unfold = |edge: usize, adjacent| algebra.join(g[edge], algebra.meet(f[edge], adjacent));
        let origins = self.split(direction, &unfold)?;
        self.stack.push(origins.iter().map(|&(edge, adjacent)| unfold(edge, adjacent)).collect());
        if let Direction::Future = direction {
            // No part of a guess may be put off for ever.
            for &part in algebra.irreducibles() {
                let is_kept = |&(edge, adjacent): &(usize, Element)| {
                    algebra.of_bool(algebra.at_most(part, g[edge]) || !algebra.at_most(part, adjacent))
                };
                self.promises.push(origins.iter().map(is_kept).collect());
            }
        }
        self.prune()
    }

    /// Copies each edge for every value that something could have at the adjacent position, from which
    /// `now` gives its value at this one. Returns each new edge's original and adjacent value.
    fn split(
        &mut self,
        direction: Direction,
        now: &dyn Fn(usize, Element) -> Element,
    ) -> Result<Vec<(usize, Element)>> {
        let algebra = self.algebra;
        let count = self.edges.len().max(self.size).saturating_mul(algebra.size());
        if count > self.most_edges {
            return Err(Exceeded::Memory);
        }
        let lists = self.stack.len() + self.promises.len() + algebra.irreducibles().len();
        self.budget.has_room(count, BYTES_PER_EDGE + lists)?;
        self.budget.spend(count * lists)?;
        let pair = |node: usize, value: Element| node * algebra.size() + value.index();
        let copies = |edge| algebra.elements().map(move |adjacent| (edge, adjacent));
        let origins: Vec<(usize, Element)> = (0..self.edges.len()).flat_map(copies).collect();
        self.select(&origins.iter().map(|&(edge, _)| edge).collect::<Vec<_>>());
        for (edge, &(original, adjacent)) in self.edges.iter_mut().zip(&origins) {
            let (at_source, at_target) = match direction {
                Direction::Future => (now(original, adjacent), adjacent),
                Direction::Past { .. } => (adjacent, now(original, adjacent)),
            };
            (edge.source, edge.target) = (pair(edge.source, at_source), pair(edge.target, at_target));
        }
        let first: Values = match direction {
            Direction::Future => algebra.elements().collect(),
            Direction::Past { before_start } => vec![before_start],
        };
        let initial = self.initial.iter().flat_map(|&node| first.iter().map(move |&value| pair(node, value)));
        (self.initial, self.size) = (initial.collect(), self.size * algebra.size());
        Ok(origins)
    }

    /// Keeps only what lies on a path from an initial node that keeps its promises.
    fn prune(&mut self) -> Result<()> {
        self.sort();
        let is_kept = leads_to(self, self.budget, &mut self.initial.iter().copied(), Goal::FairCycle)?;
        let numbers = starts(&is_kept.iter().map(|&is_kept| usize::from(is_kept)).collect::<Vec<_>>());
        let joins_kept = |&edge: &usize| is_kept[self.edges[edge].source] && is_kept[self.edges[edge].target];
        self.select(&(0..self.edges.len()).filter(joins_kept).collect::<Vec<_>>());
        for edge in &mut self.edges {
            (edge.source, edge.target) = (numbers[edge.source], numbers[edge.target]);
        }
        self.initial =
            self.initial.iter().filter(|&&node| is_kept[node]).map(|&node| numbers[node]).collect();
        self.size = numbers[self.size];
        self.sort();
        Ok(())
    }

    fn sort(&mut self) {
        let (starts, order) =
            grouped(self.size, &self.edges.iter().map(|edge| edge.source).collect::<Vec<_>>());
        self.starts = starts;
        self.select(&order);
    }

    /// Replaces the edges, and all that is known of them, with copies of the listed ones.
    fn select(&mut self, edges: &[usize]) {
        for values in self.stack.iter_mut().chain(&mut self.promises) {
            *values = edges.iter().map(|&edge| values[edge]).collect();
        }
        self.edges = edges.iter().map(|&edge| self.edges[edge]).collect();
    }
}

impl Network for Tableau<'_> {
    fn size(&self) -> usize {
        self.size
    }

    fn next_link(&self, node: usize, cursor: &mut Cursor) -> Option<Link> {
        let guess =
            Some(self.starts[node] + cursor.guess as usize).filter(|&at| at < self.starts[node + 1])?;
        cursor.guess += 1;
        Some(Link { target: self.edges[guess].target, origin: self.letters[self.edges[guess].letter], guess })
    }

    fn demands(&self) -> usize {
        self.promises.len()
    }

    fn triggers(&self, _: usize, _: &Link) -> bool {
        true
    }

    fn meets(&self, promise: usize, link: &Link) -> bool {
        self.promises[promise][link.guess] != self.algebra.bottom()
    }
}

/// The sum of the counts before each, and then of all.
fn starts(counts: &[usize]) -> Vec<usize> {
    let mut sums = vec![0];
    counts.iter().for_each(|count| sums.push(sums[sums.len() - 1] + count));
    sums
}

/// Where each key below `size` starts, in a list of the keys' positions that is sorted by key; and that list.
pub fn grouped(size: usize, keys: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let (mut counts, mut order) = (vec![0; size], vec![0; keys.len()]);
    keys.iter().for_each(|&key| counts[key] += 1);
    let starts = starts(&counts);
    for (position, &key) in keys.iter().enumerate() {
        order[starts[key + 1] - counts[key]] = position;
        counts[key] -= 1;
    }
    (starts, order)
}
