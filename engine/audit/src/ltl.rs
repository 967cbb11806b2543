//! LTL: a search for a fair path on which the formula is not top, with the guesses of a tableau.
//!
//! The tableau is first made from a graph of one node, with a loop for each way in which a step can set the atoms.
//! Its product with the model is then searched without being stored. A formula that looks many steps ahead has a
//! huge tableau of that kind, so it splits the model's own graph, which rules out most guesses.

use crate::budget::{Exceeded, Result};
use crate::cycles::{Cursor, Goal, Link, Network, leads_to, links};
use crate::graph::{Atom, Graph, Slice};
use crate::run::space::{Rows, Step, number_row};
use crate::tableau::{Edge, Tableau, grouped};
use tertium_algebra::Element;
use tertium_model::Formula;

/// The first kind of tableau may have this many edges, or one for each step of the model.
const SMALL_TABLEAU: usize = 256;

/// The meet, over the paths from an initial node, of `!(weight & fairness) | formula`.
pub fn result(graph: &Graph, formula: &Formula) -> Result<Element> {
    let (alphabet, step_count) = (Alphabet::new(graph, formula)?, graph.shape.step_count());
    let loops = (0..alphabet.letters.len()).map(|letter| Edge { source: 0, target: 0, letter }).collect();
    match Tableau::new(graph, &alphabet.letters, (loops, 1, vec![0]), formula, SMALL_TABLEAU.max(step_count))
        .and_then(|tableau| search(graph, &tableau, Some(&Lookup::new(graph, &alphabet, &tableau)?)))
    {
        Err(Exceeded::Memory) => {}
        outcome => return outcome,
    }

    graph.space.budget.has_room(step_count, size_of::<(usize, Step)>() + size_of::<Edge>())?;
    let steps = (0..graph.size()).flat_map(|node| graph.steps(node).map(move |step| (node, step)));
    let steps: Vec<(usize, Step)> = steps.collect();
    let edge =
        |(letter, &(source, step)): (usize, &(usize, Step))| Edge { source, target: step.target(), letter };
    let own = (steps.iter().enumerate().map(edge).collect(), graph.size(), graph.initial.to_vec());
    search(graph, &Tableau::new(graph, &steps, own, formula, usize::MAX)?, None)
}

fn search(graph: &Graph, tableau: &Tableau, lookup: Option<&Lookup>) -> Result<Element> {
    let (algebra, budget, everywhere) = (graph.algebra(), &graph.space.budget, graph.top());
    let mut refuted = algebra.bottom();
    for &part in algebra.irreducibles().iter().rev() {
        if algebra.at_most(part, refuted) {
            continue;
        }
        let product =
            Product { slice: Slice::new(graph, part, &everywhere).with_fairness()?, tableau, lookup };
        let firsts: &[usize] = if lookup.is_some() { &graph.initial } else { &[0] };
        let after_refuting = || {
            let initial = firsts
                .iter()
                .flat_map(|first| tableau.initial.iter().map(move |own| first * tableau.size + own));
            let refutes = |link: &Link| algebra.at_most(part, algebra.not(tableau.value(link.guess)));
            initial.flat_map(|node| links(&product, node)).filter(refutes).map(|link| link.target)
        };
        let is_fair = leads_to(&product, budget, &mut after_refuting(), Goal::FairCycle)?;
        if after_refuting().any(|node| is_fair[node]) {
            refuted = algebra.join(refuted, part);
        }
    }
    Ok(algebra.not(refuted))
}

/// Sorts the steps by the values that they and their sources give to the formula's atoms.
struct Alphabet {
    node_classes: Vec<u32>,
    label_classes: Vec<u32>,
    label_class_count: usize,
    /// By pair of classes.
    numbers: Vec<Option<u32>>,
    /// One step of each sort, with its source.
    letters: Vec<(usize, Step)>,
}

impl Alphabet {
    fn new(graph: &Graph, formula: &Formula) -> Result<Alphabet> {
        let (mut on_nodes, mut on_steps, budget) = (Vec::new(), Vec::new(), &graph.space.budget);
        let atoms =
            formula.atoms().into_iter().map(|(atom, _)| graph.atom(atom)).collect::<Result<Vec<_>>>()?;
        for atom in &atoms {
            match atom {
                Atom::OnNodes(values) => on_nodes.push(&values[..]),
                Atom::OnSteps(values) => on_steps.push(&values[..]),
            }
        }
        let classify = |columns: &[&[Element]], length: usize| {
            let (mut rows, mut row, mut classes) = (Rows::default(), Vec::new(), Vec::new());
            for at in 0..length {
                row.splice(.., columns.iter().map(|column| column[at]));
                classes.push(number_row(&mut rows, &row) as u32);
                budget.spend(1 + row.len())?;
                budget.has_room(rows.len(), 128 + row.len())?;
            }
            Ok((classes, rows.len()))
        };
        let (node_classes, node_class_count) = classify(&on_nodes, graph.size())?;
        let (label_classes, label_class_count) = classify(&on_steps, graph.space.labels.borrow().len())?;
        budget.has_room(node_class_count, label_class_count * size_of::<Option<u32>>())?;

        let numbers = vec![None; node_class_count * label_class_count];
        let mut alphabet =
            Alphabet { node_classes, label_classes, label_class_count, numbers, letters: Vec::new() };
        for node in 0..graph.size() {
            budget.spend(graph.shape.steps(node).len())?;
            for step in graph.steps(node) {
                let pair = alphabet.pair((node, step));
                if alphabet.numbers[pair].is_none() {
                    alphabet.numbers[pair] = Some(alphabet.letters.len() as u32);
                    alphabet.letters.push((node, step));
                }
            }
        }
        Ok(alphabet)
    }

    fn pair(&self, (node, step): (usize, Step)) -> usize {
        self.node_classes[node] as usize * self.label_class_count
            + self.label_classes[usize::from(step.label)] as usize
    }
}

/// Finds the edges of a tableau by their source and letter.
struct Lookup<'a> {
    alphabet: &'a Alphabet,
    starts: Vec<usize>,
    edges: Vec<usize>,
}

impl<'a> Lookup<'a> {
    fn new(graph: &Graph, alphabet: &'a Alphabet, tableau: &Tableau) -> Result<Lookup<'a>> {
        let letters = alphabet.letters.len();
        graph.space.budget.has_room(tableau.size, 2 * size_of::<usize>() * letters + graph.size())?;
        let keys: Vec<usize> = tableau.edges.iter().map(|edge| edge.source * letters + edge.letter).collect();
        let (starts, edges) = grouped(tableau.size * letters, &keys);
        Ok(Lookup { alphabet, starts, edges })
    }

    fn edges(&self, source: usize, origin: (usize, Step)) -> &[usize] {
        let letter = self.alphabet.numbers[self.alphabet.pair(origin)].expect("every step has a letter");
        let key = source * self.alphabet.letters.len() + letter as usize;
        &self.edges[self.starts[key]..self.starts[key + 1]]
    }
}

/// With a lookup, a node is a pair of the slice's and the tableau's. Without, the tableau is the split model.
struct Product<'a> {
    slice: Slice<'a>,
    tableau: &'a Tableau<'a>,
    lookup: Option<&'a Lookup<'a>>,
}

impl Network for Product<'_> {
    fn size(&self) -> usize {
        self.tableau.size * self.lookup.map_or(1, |_| self.slice.size())
    }

    fn next_link(&self, node: usize, cursor: &mut Cursor) -> Option<Link> {
        let Some(lookup) = self.lookup else {
            return std::iter::from_fn(|| self.tableau.next_link(node, cursor))
                .find(|link| self.slice.has(link.origin));
        };
        let (source, own) = (node / self.tableau.size, node % self.tableau.size);
        let steps = self.slice.graph.shape.steps(source);
        loop {
            let origin @ (_, step) = (source, *steps.get(cursor.step as usize)?);
            if self.slice.has(origin)
                && let Some(&guess) = lookup.edges(own, origin).get(cursor.guess as usize)
            {
                cursor.guess += 1;
                let target = step.target() * self.tableau.size + self.tableau.edges[guess].target;
                return Some(Link { target, origin, guess });
            }
            *cursor = Cursor { step: cursor.step + 1, guess: 0 };
        }
    }

    fn demands(&self) -> usize {
        self.slice.demands() + self.tableau.demands()
    }

    fn triggers(&self, demand: usize, link: &Link) -> bool {
        demand >= self.slice.demands() || self.slice.triggers(demand, link)
    }

    fn meets(&self, demand: usize, link: &Link) -> bool {
        match demand.checked_sub(self.slice.demands()) {
            Some(promise) => self.tableau.meets(promise, link),
            None => self.slice.meets(demand, link),
        }
    }
}
