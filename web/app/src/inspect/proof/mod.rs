//! A property's proof: a tree that is fetched as it is opened, and a graph of the states that it speaks of.

mod lines;
mod states;
mod timeline;
mod tree;
mod view;

use super::scene::Scene;
use super::widgets::{bring_into_view, find};
use crate::check::{CANCELLED, Desk, Inspect, Ticket};
use std::collections::BTreeMap;
use std::rc::Rc;
use tertium_protocol::{Answer, Query, Shared};
use tertium_report::Question;
use tree::{Line, MAX_WIDTH, Tree};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub desk: Desk,
    pub index: usize,
}

pub struct ProofView {
    tree: Tree,
    /// The nodes whose level is asked for and not there.
    fetches: BTreeMap<usize, Fetch>,
    /// Counts the proofs that this view has shown, so that an answer cannot land in the wrong one.
    edition: u32,
    selected: Line,
    /// The selected state of the tree, and of the path on show.
    state: Option<usize>,
    step: Option<usize>,
    has_moved: bool,
    node: NodeRef,
}

enum Fetch {
    Waiting(#[expect(dead_code, reason = "it is kept for its drop")] Ticket),
    Failed(String),
}

pub enum Event {
    Answered {
        edition: u32,
        node: usize,
        answer: Shared<Answer>,
    },
    Fetch(usize),
    Cancel(usize),
    Select(Line),
    /// Selects a line, and opens, closes or follows it.
    Activate(Line),
    Key(String),
    Hide,
    Unhide,
    SelectState(usize),
    SelectStep(usize),
}

impl Component for ProofView {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> ProofView {
        ProofView::start(context, 0)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if (&old.desk, old.index) != (&context.props().desk, context.props().index) {
            *self = ProofView::start(context, self.edition + 1);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        match event {
            Event::Answered { edition, node, answer } if edition == self.edition => {
                self.receive(context, node, &answer)
            }
            Event::Answered { .. } => return false,
            Event::Fetch(node) => self.fetch(context, node),
            Event::Cancel(node) => drop(self.fetches.insert(node, Fetch::Failed(CANCELLED.into()))),
            Event::Select(line) => self.select(context, line),
            Event::Activate(line) => self.activate(context, line),
            Event::Key(key) => self.key(context, &key),
            Event::Hide => self.hide(context),
            Event::Unhide => {
                self.tree.nodes.iter_mut().for_each(|node| node.is_hidden = false);
                if let Line::Hidden(node, reason) = self.selected {
                    self.selected = Line::Reason(node, reason);
                }
            }
            Event::SelectState(state) => self.select_state(context, state),
            Event::SelectStep(step) => {
                let stops =
                    self.shown_reason().map(|(node, reason)| &self.tree.nodes[node].branches[reason].stops);
                self.state =
                    stops.into_iter().flatten().find(|stop| stop.position == step).map(|stop| stop.state);
                self.step = Some(step);
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::proof(self, context)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if std::mem::take(&mut self.has_moved) {
            find(&self.node, "[role=treeitem][aria-selected=true]").iter().for_each(bring_into_view);
        }
    }
}

impl ProofView {
    fn start(context: &Context<Self>, edition: u32) -> ProofView {
        let mut view = ProofView {
            tree: Tree::new(),
            fetches: BTreeMap::new(),
            edition,
            selected: Line::Claim(0),
            state: None,
            step: None,
            has_moved: false,
            node: NodeRef::default(),
        };
        view.fetch(context, 0);
        view
    }

    fn fetch(&mut self, context: &Context<Self>, node: usize) {
        let (Props { desk, index, .. }, edition) = (context.props(), self.edition);
        let claim = self.tree.nodes[node].claim().cloned();
        let question = Question::Proof { claim, width: self.tree.nodes[node].width, depth: 0 };
        let on_answer = context.link().callback(move |answer| Event::Answered { edition, node, answer });
        self.fetches.insert(node, Fetch::Waiting(desk.ask(Query::Property(*index, question), on_answer)));
    }

    fn receive(&mut self, context: &Context<Self>, node: usize, answer: &Answer) {
        match answer {
            Answer::Proof(level) => {
                let is_first = self.tree.nodes.len() == 1;
                self.fetches.remove(&node);
                self.tree.attach(node, level.clone());
                if is_first {
                    self.state = self.tree.nodes[0].state;
                }
                if let Line::More(node, reason) = self.selected {
                    self.selected = Line::Reason(node, reason);
                }
                // Such a root says no more than which initial state to look at.
                if is_first && self.tree.nodes.len() == 2 && self.tree.nodes[0].state.is_none() {
                    self.open(context, 1);
                }
            }
            Answer::Refusal(reason) => drop(self.fetches.insert(node, Fetch::Failed(reason.clone()))),
            _ => {}
        }
    }

    fn open(&mut self, context: &Context<Self>, node: usize) {
        self.tree.nodes[node].is_open = true;
        if self.tree.nodes[node].level.is_none() {
            self.fetch(context, node);
        }
    }

    fn select(&mut self, context: &Context<Self>, line: Line) {
        let node = &self.tree.nodes[line.node()];
        (self.selected, self.state, self.step) = (line, node.state, None);
        context
            .props()
            .scene
            .inspect(Inspect::Light(node.statement.as_ref().and_then(|it| it.location.clone())));
    }

    fn activate(&mut self, context: &Context<Self>, line: Line) {
        self.select(context, line);
        let node = &mut self.tree.nodes[line.node()];
        match (line, node.repeats) {
            (_, Some(ancestor)) => self.select(context, Line::Claim(ancestor)),
            (Line::Claim(id), _) if node.is_open => {
                node.is_open = false;
                self.fetches.remove(&id);
            }
            (Line::Claim(id), _) => self.open(context, id),
            (Line::More(id, _), _) if node.width < MAX_WIDTH || self.fetches.contains_key(&id) => {
                node.width *= if self.fetches.contains_key(&id) { 1 } else { 4 };
                self.fetch(context, id);
            }
            (Line::Hidden(id, reason), _) => {
                for premise in node.branches[reason].premises.clone() {
                    self.tree.nodes[premise].is_hidden = false;
                }
                self.selected = Line::Reason(id, reason);
            }
            (Line::More(..) | Line::Reason(..), _) => {}
        }
    }

    fn hide(&mut self, context: &Context<Self>) {
        if let Line::Claim(node) = self.selected
            && let Some((parent, reason)) = self.tree.nodes[node].parent
        {
            self.tree.nodes[node].is_hidden = true;
            self.select(context, Line::Hidden(parent, reason));
        }
    }

    fn key(&mut self, context: &Context<Self>, key: &str) {
        let lines = self.tree.lines();
        let here = lines.iter().position(|(line, _)| *line == self.selected).unwrap_or(0);
        let node = &self.tree.nodes[self.selected.node()];
        let is_open = (matches!(self.selected, Line::Claim(_)) && node.can_open()).then_some(node.is_open);
        self.has_moved = true;
        let target = match (key, is_open) {
            ("ArrowRight", Some(false)) | ("ArrowLeft", Some(true)) | ("Enter" | " ", _) => {
                return self.activate(context, self.selected);
            }
            ("Delete" | "Backspace", _) => return self.hide(context),
            ("ArrowDown", _) | ("ArrowRight", Some(true)) => lines.get(here + 1),
            ("ArrowUp", _) => lines[..here].last(),
            ("ArrowLeft", _) => lines[..here].iter().rfind(|(_, depth)| *depth < lines[here].1),
            ("Home", _) => lines.first(),
            ("End", _) => lines.last(),
            _ => None,
        };
        if let Some(&(line, _)) = target {
            self.select(context, line);
        }
    }

    /// Selects the next claim about a state, or else the reason whose path goes through it.
    fn select_state(&mut self, context: &Context<Self>, state: usize) {
        let lines = self.tree.lines();
        let here = lines.iter().position(|(line, _)| *line == self.selected && self.state == Some(state));
        let claim = |line: Line| {
            (line == Line::Claim(line.node()) && self.tree.nodes[line.node()].state == Some(state))
                .then_some((line, None))
        };
        let stop = |line: Line| {
            let Line::Reason(node, reason) = line else { return None };
            let stop =
                self.tree.nodes[node].branches[reason].stops.iter().find(|stop| stop.state == state)?;
            Some((line, Some(stop.position)))
        };
        let from_here =
            || lines[here.map_or(0, |here| here + 1)..].iter().chain(&lines).map(|(line, _)| *line);
        if let Some((line, step)) = from_here().find_map(claim).or_else(|| from_here().find_map(stop)) {
            self.select(context, line);
            (self.state, self.step) = (Some(state), step);
        }
    }

    /// The reason with a path that is nearest to the selection.
    fn shown_reason(&self) -> Option<(usize, usize)> {
        let id = self.selected.node();
        let node = &self.tree.nodes[id];
        let has_path = |(node, reason): &(usize, usize)| self.tree.nodes[*node].path(*reason).is_some();
        let own = match self.selected {
            Line::Claim(_) if node.is_open => 0..node.branches.len(),
            Line::Claim(_) => 0..0,
            Line::Reason(_, reason) | Line::Hidden(_, reason) | Line::More(_, reason) => reason..reason + 1,
        };
        own.map(|reason| (id, reason)).chain(node.parent).find(has_path)
    }
}
