//! Orders the vertices of a hypergraph so that its edges are short.

use tiny_sort::stable::{sort, sort_by_key};
const FORCE_ROUNDS: usize = 40;
/// A larger edge says little about any one vertex, and many such would make placing quadratic.
const LARGEST_EDGE: usize = 256;
/// People declare related things together, for reasons that the edges do not show. Another order must cost
/// less than this share of theirs.
const TRUST_IN_DECLARATIONS: f64 = 0.75;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Input,
    /// Interleaved numbers, which cost far more above what controls them than below it.
    Datapath,
}

pub struct Hypergraph {
    kinds: Vec<Kind>,
    edges: Vec<Vec<usize>>,
    /// The edges at each vertex.
    incident: Vec<Vec<usize>>,
    is_interleaved: bool,
}

impl Hypergraph {
    pub fn new(kinds: Vec<Kind>, mut edges: Vec<Vec<usize>>, is_interleaved: bool) -> Hypergraph {
        for edge in &mut edges {
            edge.sort_unstable();
            edge.dedup();
        }
        edges.retain(|edge| (2..=LARGEST_EDGE).contains(&edge.len()));
        sort(&mut edges);
        edges.dedup();
        let mut incident = vec![Vec::new(); kinds.len()];
        for (index, edge) in edges.iter().enumerate() {
            edge.iter().for_each(|&vertex| incident[vertex].push(index));
        }
        Hypergraph { kinds, edges, incident, is_interleaved }
    }

    fn without(&self, is_left_out: &[bool]) -> Hypergraph {
        let edges = self
            .edges
            .iter()
            .map(|edge| edge.iter().copied().filter(|&vertex| !is_left_out[vertex]).collect());
        Hypergraph::new(self.kinds.clone(), edges.collect(), self.is_interleaved)
    }

    fn size(&self) -> usize {
        self.incident.len()
    }

    /// A large edge is long in every order, so it counts for less.
    fn weight(&self, edge: usize) -> f64 {
        1.0 / (self.edges[edge].len() - 1) as f64
    }

    fn extents(&self, order: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let mut positions = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, &vertex)| positions[vertex] = position);
        self.edges.iter().map(move |edge| {
            edge.iter().fold((usize::MAX, 0), |(top, bottom), &at| {
                (top.min(positions[at]), bottom.max(positions[at]))
            })
        })
    }

    fn cost(&self, order: &[usize]) -> f64 {
        self.extents(order)
            .enumerate()
            .map(|(edge, (top, bottom))| (bottom - top) as f64 * self.weight(edge))
            .sum()
    }

    /// Aloul, Markov and Sakallah's FORCE: each vertex moves to the mean of its edges' centres.
    fn force(&self, mut order: Vec<usize>) -> (f64, Vec<usize>) {
        let mut best = (self.cost(&order), order.clone());
        let mut positions = vec![0.0; order.len()];
        for _ in 0..FORCE_ROUNDS {
            order.iter().enumerate().for_each(|(position, &vertex)| positions[vertex] = position as f64);
            let centre =
                |edge: &Vec<usize>| edge.iter().map(|&at| positions[at]).sum::<f64>() / edge.len() as f64;
            let centres: Vec<f64> = self.edges.iter().map(centre).collect();
            for (position, edges) in
                positions.iter_mut().zip(&self.incident).filter(|(_, edges)| !edges.is_empty())
            {
                let total: f64 = edges.iter().map(|&edge| self.weight(edge)).sum();
                *position = edges.iter().map(|&edge| centres[edge] * self.weight(edge)).sum::<f64>() / total;
            }
            if order.is_sorted_by(|&a, &b| positions[a] <= positions[b]) {
                break;
            }
            order.sort_by(|&a, &b| positions[a].total_cmp(&positions[b]));
            let cost = self.cost(&order);
            if cost < best.0 {
                best = (cost, order.clone());
            }
        }
        best
    }

    /// Grows the order from `start`, always by the vertex that is most firmly tied to what is placed.
    fn grown_from(&self, start: usize) -> Vec<usize> {
        let total: Vec<f64> =
            self.incident.iter().map(|edges| edges.iter().map(|&edge| self.weight(edge)).sum()).collect();
        let (mut pull, mut is_placed) = (vec![0.0; self.size()], vec![false; self.size()]);
        let mut is_open = vec![false; self.edges.len()];
        let mut order = Vec::new();
        let mut queue = std::collections::BinaryHeap::new();
        for seed in std::iter::once(start).chain(0..self.size()) {
            queue.push((0, std::cmp::Reverse(0), seed));
            while let Some((_, _, vertex)) = queue.pop() {
                if std::mem::replace(&mut is_placed[vertex], true) {
                    continue;
                }
                order.push(vertex);
                for &edge in
                    self.incident[vertex].iter().filter(|&&edge| !std::mem::replace(&mut is_open[edge], true))
                {
                    for &other in self.edges[edge].iter().filter(|&&other| !is_placed[other]) {
                        pull[other] += self.weight(edge);
                        queue.push((
                            (pull[other] / total[other] * 1e6) as u32,
                            std::cmp::Reverse(order.len()),
                            other,
                        ));
                    }
                }
            }
        }
        order
    }
}

/// The vertices from top to bottom. They are numbered in the order of their declarations. Those of `sequence`
/// are better off with its start low.
pub fn place(graph: &Hypergraph, selections: &[(usize, usize)], sequence: &[usize]) -> Vec<usize> {
    let mut is_hub = hubs(graph, 4);
    // A flag that every step sets multiplies the edges, and so hides the lesser hubs.
    if graph.is_interleaved {
        let lesser = hubs(&graph.without(&is_hub), 12);
        is_hub.iter_mut().zip(lesser).for_each(|(is_hub, is_lesser)| *is_hub |= is_lesser);
    }
    let mut order = shortened(&graph.without(&is_hub));
    let depth = |part: &[usize]| {
        part.iter().filter_map(|vertex| order.iter().position(|it| it == vertex)).sum::<usize>()
    };
    if depth(&sequence[..sequence.len() / 2]) < depth(&sequence[sequence.len().div_ceil(2)..]) {
        order.reverse();
    }
    // Saturation is at its best when events start low, so there the hubs go to the bottom instead.
    sort_by_key(&mut order, |&vertex| is_hub[vertex] == graph.is_interleaved);

    let mut positions = vec![0; order.len()];
    order.iter().enumerate().for_each(|(position, &vertex)| positions[vertex] = position);
    let place_of = |vertex: usize| {
        let neighbours =
            graph.incident[vertex].iter().flat_map(|&edge| &graph.edges[edge]).map(|&other| positions[other]);
        match graph.kinds[vertex] {
            Kind::Input => (neighbours.min().unwrap_or(0), 0),
            Kind::Plain => (positions[vertex], 2),
            Kind::Datapath => (neighbours.max().unwrap_or(positions[vertex]), 3),
        }
    };
    let mut places: Vec<(usize, u8)> = (0..order.len()).map(place_of).collect();
    for &(selector, picked) in selections {
        places[selector] = places[selector].min((places[picked].0, 1));
    }
    sort_by_key(&mut order, |&vertex| places[vertex]);
    order
}

/// The vertices that take part in far more edges than most. Short edges would draw them to the middle,
/// where everything above has to be remembered for each of their values.
fn hubs(graph: &Hypergraph, least_edges: usize) -> Vec<bool> {
    let mut degrees: Vec<usize> = graph.incident.iter().map(Vec::len).collect();
    degrees.sort_unstable();
    let median = degrees.get(degrees.len() / 2).copied().unwrap_or(0);
    let least = (2 * median).max(graph.edges.len().div_ceil(4)).max(least_edges);
    let is_hub = |(edges, &kind): (&Vec<usize>, &Kind)| edges.len() >= least && kind != Kind::Datapath;
    graph.incident.iter().zip(&graph.kinds).map(is_hub).collect()
}

fn shortened(graph: &Hypergraph) -> Vec<usize> {
    let declared: Vec<usize> = (0..graph.size()).collect();
    if graph.edges.is_empty() {
        return declared;
    }
    let first = graph.grown_from(0);
    let second = graph.grown_from(first[first.len() - 1]);

    let mut best = (graph.cost(&declared) * TRUST_IN_DECLARATIONS, declared.clone());
    for (cost, order) in [declared, first, second].map(|start| graph.force(start)) {
        if cost < best.0 {
            best = (cost, order);
        }
    }
    let mut order = best.1;
    // Saturation works from the bottom up, and does best when events end low.
    let last = order.len() - 1;
    let (tops, bottoms) =
        graph.extents(&order).fold((0, 0), |sums, (top, bottom)| (sums.0 + top, sums.1 + last - bottom));
    if graph.is_interleaved && bottoms > tops {
        order.reverse();
    }
    order
}
