//! As much of a proof as has been fetched, and what of it is on show.

use crate::inspect::widgets::spelled;
use indexmap::IndexMap;
use std::collections::BTreeMap;
use tertium_protocol::{Level, PAGE_LENGTH, PagedTrace, Shared};
use tertium_report::{Claim, Place, Premise, Reason, State, Statement, Step};

const FIRST_WIDTH: usize = 6;
pub const MAX_WIDTH: usize = FIRST_WIDTH << 6;
/// A longer path keeps only the states that the proof speaks of.
const SHORT_PATH: usize = 12;

/// Numbers are indices into `nodes`, of which the first is the property as a whole.
pub struct Tree {
    pub nodes: Vec<Node>,
    /// Each state that is spoken of, by its spelling.
    pub states: IndexMap<String, State>,
}

pub struct Node {
    /// Absent for the root, until its level is in.
    pub statement: Option<Statement>,
    pub place: Place,
    /// A node, and one of its reasons.
    pub parent: Option<(usize, usize)>,
    pub state: Option<usize>,
    /// An ancestor that makes the same claim.
    pub repeats: Option<usize>,
    pub level: Option<Shared<Level>>,
    /// One for each reason of the level.
    pub branches: Vec<Branch>,
    pub width: usize,
    pub is_open: bool,
    pub is_hidden: bool,
}

pub struct Branch {
    pub premises: Vec<usize>,
    pub stops: Vec<Stop>,
}

/// A state of a reason's path.
pub struct Stop {
    pub position: usize,
    pub state: usize,
    pub step: Option<Step>,
}

/// A line on the screen. The numbers are a node, and one of its reasons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Claim(usize),
    Reason(usize, usize),
    Hidden(usize, usize),
    More(usize, usize),
}

impl Line {
    pub fn node(self) -> usize {
        let (Line::Claim(node) | Line::Reason(node, _) | Line::Hidden(node, _) | Line::More(node, _)) = self;
        node
    }
}

impl Node {
    fn new(statement: Option<Statement>, place: Place, parent: Option<(usize, usize)>) -> Node {
        Node {
            statement,
            place,
            parent,
            state: None,
            repeats: None,
            level: None,
            branches: Vec::new(),
            width: FIRST_WIDTH,
            is_open: false,
            is_hidden: false,
        }
    }

    pub fn claim(&self) -> Option<&Claim> {
        self.statement.as_ref()?.claim.as_ref()
    }

    pub fn reason(&self, reason: usize) -> Option<&Reason> {
        self.level.as_ref()?.proof.reasons.get(reason)
    }

    pub fn path(&self, reason: usize) -> Option<&Shared<PagedTrace>> {
        self.level.as_ref()?.paths.get(reason)?.as_ref()
    }

    pub fn can_open(&self) -> bool {
        self.repeats.is_none() && (self.level.is_none() || !self.branches.is_empty())
    }
}

impl Tree {
    pub fn new() -> Tree {
        Tree {
            nodes: vec![Node { is_open: true, ..Node::new(None, Place::Initial, None) }],
            states: IndexMap::new(),
        }
    }

    /// Gives a node its reasons. Premises that it had before keep what was opened below them.
    pub fn attach(&mut self, node: usize, level: Shared<Level>) {
        if node == 0 {
            // With one initial state, the property as a whole may be a claim about it.
            let statement = &level.proof.statement;
            self.nodes[0].state = statement.claim.as_ref().map(|claim| self.number(&claim.state));
            self.nodes[0].statement = Some(statement.clone());
        }
        let old = std::mem::take(&mut self.nodes[node].branches);
        for (index, (reason, path)) in level.proof.reasons.iter().zip(&level.paths).enumerate() {
            let stops = path.as_ref().map(|path| self.stops(node, reason, path)).unwrap_or_default();
            let known = old.get(index).map_or(&[][..], |branch| &branch.premises);
            let premises = reason.premises.iter().map(|it| self.premise((node, index), it, known)).collect();
            self.nodes[node].branches.push(Branch { premises, stops });
        }
        self.nodes[node].level = Some(level);
    }

    /// What is on show, from top to bottom, each line with its depth.
    pub fn lines(&self) -> Vec<(Line, usize)> {
        let (mut lines, mut due) = (Vec::new(), vec![(Line::Claim(0), 0)]);
        while let Some((line, depth)) = due.pop() {
            lines.push((line, depth));
            let (id, node) = (line.node(), &self.nodes[line.node()]);
            if line != Line::Claim(id) || !node.is_open {
                continue;
            }
            for (index, branch) in node.branches.iter().enumerate().rev() {
                let (hidden, shown): (Vec<usize>, Vec<_>) =
                    branch.premises.iter().partition(|it| self.nodes[**it].is_hidden);
                let has_more = node.reason(index).is_some_and(|reason| reason.more.is_some());
                let below = ([Line::Reason(id, index)].into_iter().chain(shown.into_iter().map(Line::Claim)))
                    .chain((!hidden.is_empty()).then_some(Line::Hidden(id, index)))
                    .chain(has_more.then_some(Line::More(id, index)));
                due.extend(below.rev().map(|line| (line, depth + 1)));
            }
        }
        lines
    }

    fn premise(&mut self, parent: (usize, usize), premise: &Premise, known: &[usize]) -> usize {
        let is_same = |id: &&usize| {
            self.nodes[**id].place == premise.place
                && self.nodes[**id].statement.as_ref() == Some(&premise.statement)
        };
        if let Some(&id) = known.iter().find(is_same) {
            return id;
        }
        let claim = premise.statement.claim.as_ref();
        let mut ancestors = std::iter::successors(Some(parent.0), |id| Some(self.nodes[*id].parent?.0));
        let repeats = ancestors.find(|id| claim.is_some() && self.nodes[*id].claim() == claim);
        let state = claim.map(|claim| self.number(&claim.state));
        let node = Node::new(Some(premise.statement.clone()), premise.place.clone(), Some(parent));
        self.nodes.push(Node { state, repeats, ..node });
        self.nodes.len() - 1
    }

    fn stops(&mut self, node: usize, reason: &Reason, path: &PagedTrace) -> Vec<Stop> {
        // A path may leave variables out, so a claim's state is the better name.
        let mut wanted: BTreeMap<usize, Option<State>> = BTreeMap::new();
        let ends = [path.state_count - 1].into_iter().chain(path.loop_start);
        wanted.extend(
            (0..path.state_count).filter(|_| path.state_count <= SHORT_PATH).chain(ends).map(|at| (at, None)),
        );
        wanted.insert(0, self.nodes[node].claim().map(|claim| claim.state.clone()));
        for premise in &reason.premises {
            if let (Place::OnPath(position), Some(claim)) = (&premise.place, &premise.statement.claim) {
                wanted.insert(*position, Some(claim.state.clone()));
            }
        }
        let mut page = (0, path.frames(0));
        let stop = |(position, state): (usize, Option<State>)| {
            if page.0 != position / PAGE_LENGTH {
                page = (position / PAGE_LENGTH, path.frames(position / PAGE_LENGTH));
            }
            let frame = page.1.get(position % PAGE_LENGTH)?;
            Some(Stop {
                position,
                state: self.number(&state.unwrap_or_else(|| frame.state())),
                step: frame.step.clone(),
            })
        };
        wanted.into_iter().filter_map(stop).collect()
    }

    fn number(&mut self, state: &State) -> usize {
        self.states.insert_full(spelled(state), state.clone()).0
    }
}

/// States are lettered, since a path numbers its own.
pub fn letter(state: usize) -> String {
    let last = char::from(b'A' + (state % 26) as u8);
    if state < 26 { last.into() } else { format!("{}{last}", letter(state / 26 - 1)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tertium_report::{Bound, Proof, Scalar, Topic};

    fn statement(n: i64) -> Statement {
        let state = State::from([("n".into(), Scalar::Number(n))]);
        Statement {
            claim: Some(Claim { topic: Topic::Always, state }),
            value: "T".into(),
            text: String::new(),
            location: None,
        }
    }

    fn level(premises: &[i64], more: Option<&str>) -> Shared<Level> {
        let premise = |n: &i64| Premise { place: Place::Initial, statement: statement(*n), proof: None };
        let reason = Reason {
            bound: Bound::Exactly,
            value: "T".into(),
            text: String::new(),
            path: None,
            timeline: Vec::new(),
            premises: premises.iter().map(premise).collect(),
            more: more.map(String::from),
        };
        let statement = Statement { claim: None, ..statement(0) };
        Level { proof: Proof { statement, reasons: vec![reason] }, paths: vec![None] }.into()
    }

    #[test]
    fn a_wider_level_keeps_what_was_open_or_hidden() {
        use Line::{Claim, Hidden, More, Reason};
        let mut tree = Tree::new();
        tree.attach(0, level(&[1, 2], Some("1")));
        tree.attach(1, level(&[], None));
        (tree.nodes[1].is_open, tree.nodes[2].is_hidden) = (true, true);
        let start = [(Claim(0), 0), (Reason(0, 0), 1), (Claim(1), 1), (Reason(1, 0), 2)];
        assert_eq!(tree.lines(), [&start[..], &[(Hidden(0, 0), 1), (More(0, 0), 1)]].concat());

        tree.attach(0, level(&[1, 2, 3], None));
        assert_eq!(tree.lines(), [&start[..], &[(Claim(3), 1), (Hidden(0, 0), 1)]].concat());
    }

    #[test]
    fn only_the_claim_of_an_ancestor_is_a_repeat() {
        let mut tree = Tree::new();
        tree.attach(0, level(&[1, 2], None));
        tree.attach(1, level(&[1, 2], None));
        assert_eq!([tree.nodes[3].repeats, tree.nodes[4].repeats], [Some(1), None]);
        assert_eq!(tree.nodes[4].state, tree.nodes[2].state);
    }

    #[test]
    fn letters_do_not_run_out() {
        assert_eq!([0, 25, 26, 27, 702].map(letter), ["A", "Z", "AA", "AB", "AAA"]);
    }
}
