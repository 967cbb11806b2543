//! Which parts of the model a result comes from.

use super::explanation::About;
use super::pager::Pager;
use super::scene::Scene;
use super::trace::TraceView;
use super::widgets::{changes, progress, valuation};
use crate::check::{Inspect, Pending, use_answer};
use crate::view::text::{grouped, prose, prose_with};
use tertium_protocol::{Answer, Query, Traced};
use tertium_report::{Blame, Doubt, Question, Rule};
use yew::prelude::*;

const DOUBTS_PER_PAGE: usize = 20;
const MAX_NAMES: usize = 1_000;

#[component]
pub fn DoubtList(about: &About) -> Html {
    let scene = &about.scene;
    let pending = use_answer(Some((&about.desk, Query::Property(about.index, Question::Doubts))));
    let page = use_state(|| 0);
    let doubt = |doubt: &Doubt| {
        html! {
            <li>
                <p>
                    {scene.value(&doubt.value)}
                    {" "}
                    {prose(&doubt.text)}
                    {" "}
                    {scene.line(doubt.location.as_ref())}
                </p>
                <dl class="facts">
                    <dt>{if doubt.transition.is_some() { "from" } else { "in" }}</dt>
                    <dd>{valuation(&doubt.state, None)}</dd>
                    if let Some((_, target)) = &doubt.transition {
                        <dt>{"to"}</dt>
                        <dd>{changes(target, Some(&doubt.state))}</dd>
                    }
                </dl>
            </li>
        }
    };
    html! {
        <>
            <p class="intro">
                {"The labels and steps that are neither true nor false, and leave the result in between."}
            </p>
            {progress(pending.as_ref())}
            if let Some(Answer::Doubts(doubts)) = pending.as_ref().and_then(Pending::answer) {
                if doubts.is_empty() {
                    <p>{"None was found in the model. The proof shows where the value comes from."}</p>
                } else {
                    <ul class="findings" aria-label="Uncertain labels and steps">
                        {for doubts.iter().skip(*page * DOUBTS_PER_PAGE).take(DOUBTS_PER_PAGE).map(doubt)}
                    </ul>
                }
                <Pager
                    noun="Causes"
                    total={doubts.len()}
                    page_length={DOUBTS_PER_PAGE}
                    page={*page}
                    onturn={move |to| page.set(to)}
                />
            }
        </>
    }
}

#[component]
pub fn BlameView(about: &About) -> Html {
    let scene = &about.scene;
    let pending = use_answer(Some((&about.desk, Query::Property(about.index, Question::Blame))));
    let is_the_rows = |trace| about.property.traces.first().is_some_and(|own| own.is_same_path(trace));

    html! {
        <>
            <p class="intro">
                {"The rules that a path cannot do without, and the step after which a failure is certain."}
            </p>
            {progress(pending.as_ref())}
            if let Some(Answer::Blame(Traced { item: blame, traces })) = pending.as_ref().and_then(Pending::answer) {
                {summary(scene, blame)}
                if let Some((trace, point)) = traces.first().zip(blame.unavoidable_from) {
                    <TraceView
                        scene={scene.clone()}
                        trace={trace.clone()}
                        full={trace.clone()}
                        title="Counterexample"
                        step={about.step}
                        onstep={is_the_rows(trace).then(|| scene.on(Inspect::Step))}
                        point_of_no_return={point}
                    />
                }
            }
        </>
    }
}

/// Each rule is a link: in the sentences, or in a list if they do not name them all.
fn summary(scene: &Scene, blame: &Blame) -> Html {
    let link = |name: &str| {
        let rule = blame.violating.iter().chain(&blame.satisfying).flatten().find(|rule| rule.name == name);
        scene.link(name, rule.map(|rule| &rule.location))
    };
    let is_named = |rule: &Rule| {
        blame.summary.iter().any(|it| it.split('`').skip(1).step_by(2).any(|code| code == rule.name))
    };
    let list = |term: &'static str, needed: &Option<Vec<Rule>>| {
        html! {
            if let Some(needed) = needed.as_ref().filter(|needed| !needed.iter().all(is_named)) {
                <dl class="facts"><dt>{term}</dt><dd>{rules(scene, needed)}</dd></dl>
            }
        }
    };
    html! {
        <div class="blame">
            {for blame.summary.iter().map(|sentence| html! { <p>{prose_with(sentence, &link)}</p> })}
            {list("Needed to violate it", &blame.violating)}
            {list("Needed to satisfy it", &blame.satisfying)}
        </div>
    }
}

#[component]
pub fn InfluenceView(about: &About) -> Html {
    let pending = use_answer(Some((&about.desk, Query::Property(about.index, Question::Influence))));
    html! {
        <>
            <p class="intro">
                {"What the property reads, the rules that set those variables, what those rules read, and so on."}
            </p>
            {progress(pending.as_ref())}
            if let Some(Answer::Influence(influence)) = pending.as_ref().and_then(Pending::answer) {
                <dl class="facts">
                    <dt>{"Variables"}</dt>
                    <dd>{names(influence.variables.len(), &|at| html! { {&influence.variables[at]} })}</dd>
                    <dt>{"Rules"}</dt>
                    <dd>{rules(&about.scene, &influence.rules)}</dd>
                </dl>
            }
        </>
    }
}

fn rules(scene: &Scene, rules: &[Rule]) -> Html {
    names(rules.len(), &|at| scene.link(&rules[at].name.replace('`', ""), Some(&rules[at].location)))
}

fn names(count: usize, name: &dyn Fn(usize) -> Html) -> Html {
    html! {
        <ul class="names">
            {for (0..count.min(MAX_NAMES)).map(|at| html! { <li><code>{name(at)}</code></li> })}
            if count == 0 { <li>{"none"}</li> }
            if count > MAX_NAMES { <li>{format!("and {} more", grouped(count - MAX_NAMES))}</li> }
        </ul>
    }
}
