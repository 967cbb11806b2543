//! What the grader says of the open task's answer.

use super::feedback::Exhibit;
use super::{Coursework, brief, markdown, on, standing};
use crate::app::App;
use crate::diagram::Network;
use crate::inspect::{Scene, TraceView, sketch};
use crate::view::formulas::excerpt;
use crate::view::problems::problem;
use crate::view::text::{counted, prose};
use crate::work::Study;
use std::rc::Rc;
use tertium_exercise::{Answer, Finding, Outcome};
use tertium_protocol::Shared;
use tertium_report::explore::Graph;
use yew::prelude::*;

const MAX_FINDINGS: usize = 10;

/// Feedback on an earlier model stays, greyed, until the next is in. Feedback on any other earlier answer goes.
pub fn feedback(app: &App, study: &Study, scene: &Rc<Scene>, onward: Html) -> Html {
    let is_stale = app.feedback.current(study, study.open).is_none();
    let mark = app.feedback.latest(study, study.open).filter(|_| !is_stale || study.is_modelling());
    let is_awaited = is_stale && app.feedback.is_busy() && study.answer(study.open).is_some();
    let verdict = mark.map(|mark| {
        let (grade, look) = (&mark.grade, standing::of_outcome(study, study.open, mark.grade.outcome));
        html! {
            <div class={classes!("outcome", look.tone)} data-outcome={(!is_stale).then_some(look.name)}>
                {look.icon.html()}
                <p>
                    if is_stale {
                        <b>{"Before your last edit: "}</b>
                    } else if grade.outcome == Outcome::Wrong && study.is_modelling() && study.work.model.is_none() {
                        <b>{"So far: "}</b>
                    } else if grade.outcome == Outcome::Right {
                        <b>{format!("{} earned. ", standing::points(grade.score))}</b>
                    }
                    {prose(&grade.message)}
                </p>
                if grade.outcome == Outcome::Undecided { <button onclick={on(app, |_| Coursework::Grade)}>{"Try again"}</button> }
                {onward}
            </div>
        }
    });
    let details = mark.map(|mark| {
        let findings = mark.grade.findings.iter().zip(&mark.exhibits).enumerate().take(MAX_FINDINGS);
        html! {
            <>
                {for findings.map(|(index, (it, exhibit))| finding(app, study, scene, it, exhibit.as_ref(), index == 0))}
                if let more @ 1.. = mark.exhibits.len().saturating_sub(MAX_FINDINGS) {
                    <p class="intro">{counted(more, "more finding is not listed.", "more findings are not listed.")}</p>
                }
                if let Some(explanation) = &mark.grade.explanation { {brief::aside("Why", markdown(explanation))} }
            </>
        }
    });
    html! {
        <>
            <div class={classes!("feedback", is_stale.then_some("stale"))} inert={is_stale}>
                <div aria-live="polite">{verdict}</div>
                {details}
            </div>
            if is_awaited { <p class="waiting late"><span class="spinner" />{"Checking your answer…"}</p> }
        </>
    }
}

fn finding(
    app: &App,
    study: &Study,
    scene: &Rc<Scene>,
    finding: &Finding,
    exhibit: Option<&Exhibit>,
    open: bool,
) -> Html {
    let figure = match exhibit {
        None => return html! { <p class="finding">{prose(&finding.message)}</p> },
        Some(Exhibit::Mistake(error)) => {
            let place = error.location.as_ref().filter(|location| location.file == study.task().id);
            return html! {
                <div class="finding">
                    if let (Some(place), Some(Answer::Text(text))) = (place, study.work.answers.get(&study.task().id)) {
                        {excerpt(text, place)}
                    }
                    {problem(app, error)}
                </div>
            };
        }
        // Only a modelling task's paths are sure to be paths of the model on show.
        Some(Exhibit::Trace(trace)) => html! {
            <TraceView scene={scene.clone()} trace={trace.clone()} full={study.is_modelling().then(|| trace.clone())} />
        },
        Some(Exhibit::Model(graph)) => html! { <Difference scene={scene.clone()} graph={graph.clone()} /> },
    };
    let repeats = matches!(exhibit, Some(Exhibit::Trace(trace)) if trace.caption == finding.message);
    html! {
        <details class={classes!("finding", repeats.then_some("captioned"))} {open}>
            <summary>{prose(&finding.message)}</summary>
            {figure}
        </details>
    }
}

#[derive(PartialEq, Properties)]
struct DifferenceProps {
    scene: Rc<Scene>,
    graph: Shared<Graph>,
}

#[component]
fn Difference(DifferenceProps { scene, graph }: &DifferenceProps) -> Html {
    let selected = use_state(|| None::<usize>);
    let sketch =
        use_memo((scene.clone(), graph.clone()), |(scene, graph)| sketch(scene, graph, false, false));
    html! {
        <Network
            name="difference"
            label="A model on which the formulas differ"
            sketch={Rc::clone(&*sketch)}
            selected={selected.filter(|&node| node < graph.nodes.len())}
            onselect={move |node| selected.set(Some(node))}
        />
    }
}
