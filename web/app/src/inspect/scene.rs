use crate::action::{Action, Dispatch};
use crate::app::App;
use crate::check::{Inspect, Tasks};
use std::rc::Rc;
use tertium_protocol::Shared;
use tertium_report::{Language, Lattice, Location};
use yew::prelude::*;

/// What the components of the results pane need to know of the page. It seldom changes, so they seldom redraw.
#[derive(PartialEq)]
pub struct Scene {
    pub dispatch: Dispatch,
    pub language: Option<Language>,
    pub algebra: Option<String>,
    pub tasks: Option<Shared<Tasks>>,
    lattice: Option<Shared<Lattice>>,
    /// The files that the editor can show.
    files: Vec<String>,
}

impl Scene {
    pub fn new(app: &App) -> Rc<Scene> {
        let overview = &app.results.overview.item;
        Rc::new(Scene {
            dispatch: app.dispatch.clone(),
            language: overview.language,
            algebra: overview.algebra.clone(),
            tasks: app.results.tasks.clone(),
            lattice: app.results.lattice.clone(),
            files: app.workspace.tabs().map(|file| file.name.clone()).collect(),
        })
    }

    pub fn on<T: 'static>(&self, inspect: impl Fn(T) -> Inspect + 'static) -> Callback<T> {
        self.dispatch.reform(move |input| Action::Inspect(inspect(input)))
    }

    pub fn inspect(&self, inspect: Inspect) {
        self.dispatch.emit(Action::Inspect(inspect));
    }

    pub fn top(&self) -> Option<&str> {
        self.lattice.as_ref()?.values.last().map(String::as_str)
    }

    pub fn tone(&self, value: &str) -> &'static str {
        match self.lattice.as_ref().map(|lattice| &lattice.values[..]) {
            Some([.., top]) if top == value => "good",
            Some([bottom, ..]) if bottom == value => "bad",
            _ => "doubt",
        }
    }

    /// A value of the algebra.
    pub fn value(&self, value: &str) -> Html {
        html! { <code class={classes!("value", self.tone(value))}>{value}</code> }
    }

    /// A name that leads to its place in the editor, if it has one.
    pub fn link(&self, name: &str, location: Option<&Location>) -> Html {
        match location.filter(|location| self.files.contains(&location.file)).cloned() {
            Some(location) => {
                let onclick = self.dispatch.reform(move |_| Action::Reveal(location.clone()));
                html! { <button class="link" {onclick}>{name}</button> }
            }
            None => html! { {name} },
        }
    }

    pub fn line(&self, location: Option<&Location>) -> Html {
        let location = location.filter(|location| self.files.contains(&location.file));
        location
            .map(|location| self.link(&format!("line {}", location.line), Some(location)))
            .unwrap_or_default()
    }

    /// What an arrow says of a step: the rule, and the weight unless that is top.
    pub fn arrow_label(&self, rule: Option<&str>, weight: &str) -> String {
        let weight = (self.top() != Some(weight)).then(|| format!("[{weight}]"));
        rule.into_iter().chain(weight.as_deref()).collect::<Vec<_>>().join(" ")
    }
}
