//! The reachable states as a graph, which starts small and grows on request.

mod growth;
mod view;

pub use view::sketch;

use super::model::Props;
use crate::check::{CANCELLED, Ticket};
use tertium_protocol::{Answer, Query, Shared};
use tertium_report::explore::{Discovery, Exploration, Graph};
use tertium_report::{Diagnostic, State};
use yew::prelude::*;

const FIRST_LIMIT: usize = 25;
const MAX_NODES: usize = 400;
/// How many steps from a state one request adds.
const GROWTH: usize = 25;

#[derive(Default)]
pub struct StateGraph {
    /// Empty if the states are not coloured.
    formula: String,
    projection: Vec<String>,
    limit: usize,
    /// The states whose successors were asked for. They are asked for again when the formula changes.
    grown: Vec<State>,
    /// How many of those are in the graph.
    replayed: usize,
    graph: Option<Shared<Graph>>,
    mistake: Option<Diagnostic>,
    selected: Option<State>,
    ticket: Option<Ticket>,
    failure: Option<String>,
    /// Counts the queries, so that the answer to an earlier one is known as such.
    asked: u32,
}

pub enum Event {
    Answered(u32, Shared<Answer>),
    Colour(String),
    /// Adds a variable to the projection, or takes it out.
    Project(String),
    Enlarge,
    Grow,
    Select(usize),
    Cancel,
    Reload,
}

impl Component for StateGraph {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> StateGraph {
        let mut view = StateGraph { limit: FIRST_LIMIT, ..StateGraph::default() };
        view.load(context);
        view
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if old.desk != context.props().desk {
            self.load(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        match event {
            Event::Answered(number, answer) if number == self.asked => self.receive(context, &answer),
            Event::Answered(..) => return false,
            Event::Colour(formula) => {
                self.formula = formula;
                self.load(context);
            }
            Event::Project(name) => {
                match self.projection.iter().position(|it| *it == name) {
                    Some(index) => drop(self.projection.remove(index)),
                    None => self.projection.push(name),
                }
                self.grown.clear();
                self.load(context);
            }
            Event::Enlarge => {
                self.limit = MAX_NODES.min(2 * self.limit);
                self.load(context);
            }
            Event::Grow => {
                self.grown.extend(self.selected.clone());
                self.replay(context);
            }
            Event::Select(index) => {
                self.selected = self.graph.as_ref().and_then(|it| Some(it.nodes.get(index)?.state.clone()))
            }
            Event::Cancel => (self.ticket, self.failure) = (None, Some(CANCELLED.into())),
            Event::Reload => self.load(context),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::state_graph(self, context)
    }
}

impl StateGraph {
    fn watched(&self) -> Vec<String> {
        Some(self.formula.clone()).filter(|formula| !formula.is_empty()).into_iter().collect()
    }

    fn node_of(&self, state: &State) -> Option<usize> {
        self.graph.as_ref()?.nodes.iter().position(|node| node.state == *state)
    }

    fn load(&mut self, context: &Context<Self>) {
        (self.graph, self.mistake, self.replayed) = (None, None, 0);
        self.ask(context, Exploration::Graph { project: self.projection.clone(), limit: self.limit });
    }

    /// Asks for the successors of the next grown state. After an edit, some may be gone.
    fn replay(&mut self, context: &Context<Self>) {
        while let Some(state) = self.grown.get(self.replayed).cloned() {
            if self.node_of(&state).is_some() {
                let times = self.grown[..=self.replayed].iter().filter(|it| **it == state).count();
                return self.ask(
                    context,
                    Exploration::Choices { from: Some(state), only: State::new(), limit: times * GROWTH },
                );
            }
            self.grown.remove(self.replayed);
        }
    }

    fn ask(&mut self, context: &Context<Self>, exploration: Exploration) {
        self.asked += 1;
        let number = self.asked;
        let on_answer = context.link().callback(move |answer| Event::Answered(number, answer));
        self.failure = None;
        self.ticket = Some(context.props().desk.ask(Query::Model(self.watched(), exploration), on_answer));
    }

    fn receive(&mut self, context: &Context<Self>, answer: &Answer) {
        self.ticket = None;
        match answer {
            Answer::Discovery { discovery: Discovery::Graph(graph), mistakes } => {
                (self.graph, self.mistake) =
                    (Some(graph.clone().into()), mistakes.first().cloned().flatten());
            }
            Answer::Discovery { discovery: Discovery::Choices(choices), .. } => {
                if let Some((mut graph, from)) =
                    self.graph.as_deref().cloned().zip(self.node_of(&self.grown[self.replayed]))
                {
                    growth::grow(&mut graph, from, choices);
                    self.graph = Some(graph.into());
                }
                self.replayed += 1;
            }
            Answer::Refusal(reason) => return self.failure = Some(reason.clone()),
            _ => {}
        }
        self.replay(context);
    }
}
