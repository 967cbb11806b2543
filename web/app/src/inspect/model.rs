//! Facts about the model itself.

use super::pager::Pager;
use super::scene::Scene;
use super::translation::Translation;
use super::widgets::{button, progress};
use crate::check::{Desk, Pending, use_answer};
use crate::testing::SuiteExport;
use crate::view::text::{counted, grouped, magnitude};
use std::rc::Rc;
use tertium_protocol::Query;
use tertium_report::Language;
use tertium_report::explore::{Discovery, Exploration, Variable};
use yew::prelude::*;

const VARIABLES_PER_PAGE: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub desk: Desk,
}

#[component]
pub fn ModelFacts(Props { scene, desk }: &Props) -> Html {
    let pending = use_answer(Some((desk, Query::Model(Vec::new(), Exploration::Variables))));
    let turned_to = use_state(|| 0);
    let Some((Discovery::Variables(variables), _)) = pending.as_ref().and_then(Pending::discovery) else {
        return progress(pending.as_ref());
    };
    let page = (*turned_to).min(variables.len().saturating_sub(1) / VARIABLES_PER_PAGE);
    let inputs = variables.iter().filter(|variable| variable.is_input).count();
    let language = scene.language.map(Language::name);
    let has_promela = matches!(scene.language, Some(Language::Ada | Language::Gclang));
    let row = |variable: &Variable| {
        html! {
            <tr>
                <th scope="row">{scene.link(&variable.name, Some(&variable.location))}</th>
                <td>{&variable.domain}if variable.is_input { <i>{" (input)"}</i> }</td>
            </tr>
        }
    };
    html! {
        <>
            <dl class="facts model-facts">
                <dt>{"Language"}</dt><dd>{language}</dd>
                if scene.tasks.is_none() { <dt>{"Algebra"}</dt><dd><code>{scene.algebra.clone()}</code></dd> }
                <dt>{"Variables"}</dt>
                <dd>
                    {grouped(variables.len() - inputs)}
                    if inputs > 0 { {", and "}{counted(inputs, "input", "inputs")} }
                </dd>
                <dt>{"States"}</dt>
                <dd>
                    <Measure desk={desk.clone()} exploration={Exploration::Size} label="Count the states" />
                </dd>
                <dt>{"Diameter"}</dt>
                <dd>
                    <Measure
                        desk={desk.clone()}
                        exploration={Exploration::Diameter}
                        label="Measure the diameter"
                    />
                </dd>
                <dt>{"Test suite"}</dt><dd><SuiteExport desk={desk.clone()} /></dd>
                <dt>{"Export"}</dt><dd><Translation desk={desk.clone()} {has_promela} /></dd>
            </dl>
            <table class="grid variables" aria-label="Variables">
                <thead><tr><th scope="col">{"Variable"}</th><th scope="col">{"Values"}</th></tr></thead>
                <tbody>
                    {for variables.iter().skip(page * VARIABLES_PER_PAGE).take(VARIABLES_PER_PAGE).map(row)}
                </tbody>
            </table>
            <Pager
                noun="Variables"
                total={variables.len()}
                page_length={VARIABLES_PER_PAGE}
                {page}
                onturn={move |to| turned_to.set(to)}
            />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct MeasureProps {
    desk: Desk,
    exploration: Exploration,
    label: &'static str,
}

/// A figure that can take long to find, so it waits to be asked for.
#[component]
fn Measure(MeasureProps { desk, exploration, label }: &MeasureProps) -> Html {
    let asked_of = use_state(|| None::<Desk>);
    let query = Query::Model(Vec::new(), exploration.clone());
    let pending = use_answer(asked_of.as_ref().filter(|asked| *asked == desk).map(|desk| (desk, query)));
    let count =
        |digits: &str, kind: &str| html! { <span title={digits.to_owned()}>{magnitude(digits)}{kind}</span> };
    match pending.as_ref().and_then(Pending::discovery) {
        Some((Discovery::Size { initial, reachable, possible }, _)) => html! {
            <>
                <b>{count(reachable, " reachable")}</b>
                {", "}
                {count(initial, " initial")}
                {", "}
                {count(possible, " possible")}
            </>
        },
        Some((Discovery::Diameter(steps), _)) => html! {
            <>
                <b>{grouped(steps)}{if *steps == 1 { " step" } else { " steps" }}</b>
                {" from the start to the farthest state"}
            </>
        },
        _ if pending.is_some() => progress(pending.as_ref()),
        _ => {
            let desk = desk.clone();
            button(label, true, Callback::from(move |_| asked_of.set(Some(desk.clone()))))
        }
    }
}
