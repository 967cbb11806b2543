//! LTL, by splitting the graph once for each temporal operator.
//!
//! A split pairs each node with a value of the algebra: a guess about the future or a memory of the past.
//! The fair paths of the new graph are those of the old one, each with the only right guesses, so the
//! operator has a value on every edge and is from then on no different from an atom.

use crate::TooLarge;
use crate::graph::{Edge, Graph, Values};
use crate::pointwise;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tertium_algebra::Element;
use tertium_model::{Bounds, Connective, Formula, Temporal};

/// The meet, over the paths from an initial node, of `!(weight & fairness) | formula`.
pub fn result(graph: &Graph, formula: &Formula) -> Result<Element, TooLarge> {
    let algebra = graph.algebra();
    let mut product = Product { graph: graph.clone(), stack: Vec::new() };
    product.push(formula)?;
    let Product { graph, stack } = product;
    let fair = graph.fair_globally(&graph.top());
    let refuted = graph.leaving(|index, edge| algebra.meet(algebra.not(stack[0][index]), fair[edge.target]));
    Ok(algebra.not(graph.join_of_initial(&refuted)))
}

struct Product<'a> {
    graph: Graph<'a>,
    /// The values on each edge of the subformulas that wait for their operator.
    stack: Vec<Values>,
}

#[derive(Clone, Copy)]
enum Direction {
    Future,
    Past { before_start: Element },
}

impl Product<'_> {
    fn push(&mut self, formula: &Formula) -> Result<(), TooLarge> {
        formula.operands.iter().try_for_each(|operand| self.push(operand))?;
        match formula.connective {
            Connective::Atom(atom) => self.stack.push(self.graph.on_edges(atom)),
            Connective::Ltl(temporal, None) => self.unbounded(temporal)?,
            Connective::Ltl(temporal, Some(bounds)) => self.bounded(temporal, bounds)?,
            connective => self.combine(connective, formula.operands.len()),
        }
        Ok(())
    }

    fn combine(&mut self, connective: Connective, count: usize) {
        let operands = self.stack.split_off(self.stack.len() - count);
        self.stack.push(pointwise::apply(
            self.graph.algebra(),
            connective,
            &operands,
            self.graph.edges.len(),
        ));
    }

    /// Pushes a copy of the entry that has `depth` others above it.
    fn copy(&mut self, depth: usize) {
        self.stack.push(self.stack[self.stack.len() - 1 - depth].clone());
    }

    fn unbounded(&mut self, temporal: Temporal) -> Result<(), TooLarge> {
        let algebra = self.graph.algebra();
        let past = Direction::Past { before_start: algebra.bottom() };
        match temporal {
            Temporal::Next => self.shift(Direction::Future),
            Temporal::Previous => self.shift(past),
            Temporal::WeakPrevious => self.shift(Direction::Past { before_start: algebra.top() }),
            Temporal::Until => self.until(Direction::Future),
            Temporal::Since => self.until(past),
            Temporal::Finally | Temporal::Once => {
                self.stack.insert(self.stack.len() - 1, vec![algebra.top(); self.graph.edges.len()]);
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

    fn dual(&mut self, temporal: Temporal, count: usize) -> Result<(), TooLarge> {
        for operand in self.stack.iter_mut().rev().take(count) {
            *operand = pointwise::not(self.graph.algebra(), operand);
        }
        self.unbounded(temporal)?;
        self.combine(Connective::Not, 1);
        Ok(())
    }

    fn bounded(&mut self, temporal: Temporal, bounds: Bounds) -> Result<(), TooLarge> {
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
    fn shift(&mut self, direction: Direction) -> Result<(), TooLarge> {
        let f = self.stack.pop().expect("the operand was pushed");
        let origins = self.split(direction, |edge, _| f[edge])?;
        self.stack.push(origins.into_iter().map(|(_, adjacent)| adjacent).collect());
        self.prune();
        Ok(())
    }

    /// `f U g` or `f S g`.
    fn until(&mut self, direction: Direction) -> Result<(), TooLarge> {
        let algebra = self.graph.algebra();
        let operands = self.stack.split_off(self.stack.len() - 2);
        let (f, g) = (&operands[0], &operands[1]);
        let unfold = |edge: usize, adjacent| algebra.join(g[edge], algebra.meet(f[edge], adjacent));
        let origins = self.split(direction, unfold)?;
        self.stack.push(origins.iter().map(|&(edge, adjacent)| unfold(edge, adjacent)).collect());
        if let Direction::Future = direction {
            // No part of a guess may be put off for ever.
            for &part in algebra.irreducibles() {
                let is_kept = |&(edge, adjacent): &(usize, Element)| {
                    algebra.of_bool(algebra.at_most(part, g[edge]) || !algebra.at_most(part, adjacent))
                };
                self.graph.justice.push(origins.iter().map(is_kept).collect());
            }
        }
        self.prune();
        Ok(())
    }

    /// Copies each edge for every value that something could have at the adjacent position, from which
    /// `now` gives its value at this one. Returns each new edge's original and adjacent value.
    fn split(
        &mut self,
        direction: Direction,
        now: impl Fn(usize, Element) -> Element,
    ) -> Result<Vec<(usize, Element)>, TooLarge> {
        let algebra = self.graph.algebra();
        if self.graph.edges.len() * algebra.size() > self.graph.space.limits.steps {
            return Err(TooLarge::Steps);
        }
        let pair = |node: usize, value: Element| node * algebra.size() + value.index();
        let copies = |edge| algebra.elements().map(move |adjacent| (edge, adjacent));
        let origins: Vec<(usize, Element)> = (0..self.graph.edges.len()).flat_map(copies).collect();
        self.select(&origins.iter().map(|&(edge, _)| edge).collect::<Vec<_>>());
        for (edge, &(original, adjacent)) in self.graph.edges.iter_mut().zip(&origins) {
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
        let initial = self.graph.initial.iter();
        self.graph.initial =
            initial.flat_map(|&node| first.iter().map(move |&value| pair(node, value))).collect();
        self.graph.size *= algebra.size();
        Ok(origins)
    }

    /// Keeps only what lies on a fair path from an initial node.
    fn prune(&mut self) {
        let graph = &self.graph;
        let fair = graph.fair_globally(&graph.top());
        let is_fair = |node: usize| fair[node] != graph.algebra().bottom();
        let mut outgoing = vec![Vec::new(); graph.size];
        for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| is_fair(edge.target)) {
            outgoing[edge.source].push(index);
        }
        let mut nodes: IndexSet<usize, FxBuildHasher> =
            graph.initial.iter().copied().filter(|&node| is_fair(node)).collect();
        let (initial, mut kept, mut renumbered) = ((0..nodes.len()).collect(), Vec::new(), Vec::new());
        let mut source = 0;
        while let Some(&node) = nodes.get_index(source) {
            for &index in &outgoing[node] {
                let Edge { target, step, .. } = graph.edges[index];
                kept.push(index);
                renumbered.push(Edge { source, target: nodes.insert_full(target).0, step });
            }
            source += 1;
        }
        self.select(&kept);
        (self.graph.size, self.graph.initial, self.graph.edges) = (nodes.len(), initial, renumbered);
    }

    /// Replaces the edges, and all that is known of them, with copies of the listed ones.
    fn select(&mut self, edges: &[usize]) {
        let Graph { justice, compassion, .. } = &mut self.graph;
        for values in self.stack.iter_mut().chain(justice).chain(compassion.iter_mut().flatten()) {
            *values = edges.iter().map(|&edge| values[edge]).collect();
        }
        self.graph.edges = edges.iter().map(|&edge| self.graph.edges[edge]).collect();
    }
}
