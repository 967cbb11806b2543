//! What the selected row means, with a tab for each way to look into it.

use super::audit;
use super::causes::{BlameView, DoubtList, InfluenceView};
use super::evidence::{Evidence, title};
use super::proof::ProofView;
use super::scene::Scene;
use super::solutions::Solutions;
use super::vacuity::{VacuityView, underlined};
use super::widgets::tabs;
use crate::app::App;
use crate::check::{Aspect, Desk, Freshness, Inspect, Row, Status, Subject};
use crate::diagram::Hasse;
use crate::view::problems::{place, problem};
use crate::view::text::prose;
use std::rc::Rc;
use tertium_protocol::{PagedTrace, Shared, Traced};
use tertium_report::{Property, PropertyKind, Verdict};
use yew::prelude::*;

/// A property that has its result, and where to ask about it.
#[derive(Clone, PartialEq, Properties)]
pub struct About {
    pub scene: Rc<Scene>,
    pub desk: Desk,
    pub index: usize,
    pub property: Shared<Traced<Property>>,
    pub step: Option<usize>,
}

pub fn explanation(app: &App, scene: &Rc<Scene>) -> Html {
    let results = &app.results;
    let Some(subject) = results.subject() else { return Html::default() };
    let paths = |traces: &[Shared<PagedTrace>]| {
        html! {
            <Evidence
                scene={scene.clone()}
                traces={traces.to_vec()}
                step={results.step}
                is_fresh={results.is_current}
            />
        }
    };
    let (content, is_stale) = match subject {
        Subject::Diagnostic(index) => {
            let diagnostic = &results.diagnostics[index];
            (html! { <>{problem(app, &diagnostic.item)}{paths(&diagnostic.traces)}</> }, !results.is_current)
        }
        Subject::DeadEnd => {
            (html! { <>{dead_end(app)}{paths(&results.overview.traces)}</> }, !results.is_current)
        }
        Subject::Property(index) => {
            let row = &results.rows[index];
            (html! { <>{gist(app, row)}{aspects(app, scene, index)}</> }, row.freshness == Freshness::Stale)
        }
    };
    html! {
        <section class={classes!("explanation", is_stale.then_some("stale"))} aria-label="Explanation">
            {content}
        </section>
    }
}

fn dead_end(app: &App) -> Html {
    let (title, meaning, advice) = match app.results.is_ada() {
        true => (
            "Deadlock",
            "The program can reach a state in which every task that has not completed waits for ever.",
            "If a task should end once nobody calls it, give its `select` a `terminate` alternative.",
        ),
        false => (
            "Dead end",
            "The model can reach a state from which no step is possible.",
            "If it is meant to stop there, tick “Allow dead ends” under the model.",
        ),
    };
    html! {
        <>
            <h2>{title}</h2>
            <p>{meaning}</p>
            if !app.results.overview.item.dead_ends_allowed {
                <p class="note">{prose(advice)}</p>
            }
        </>
    }
}

fn gist(app: &App, row: &Row) -> Html {
    let property = &row.property.item;
    let kind = match property.kind {
        PropertyKind::Ctl => "CTL",
        PropertyKind::Ltl => "LTL",
        PropertyKind::Invar => "Invariant",
        PropertyKind::Compute => "Computation",
        PropertyKind::Query => "Query",
        PropertyKind::Psl => "PSL",
    };
    // A computed number may share its spelling with a value of the algebra.
    let value = property.value.as_ref().filter(|_| property.verdict != Verdict::Answered);
    let lattice = app.results.lattice.as_ref().filter(|_| !app.results.is_ada());
    let marked =
        lattice.and_then(|lattice| Some((lattice, lattice.values.iter().position(|it| Some(it) == value)?)));
    let vacuity = property.vacuity.as_ref().filter(|vacuity| !vacuity.parts.is_empty());
    let notes = property.notes.iter().chain(vacuity.map(|vacuity| &vacuity.summary));
    html! {
        <div class="gist">
            <div class="words">
                <p class="origin">
                    {kind}
                    if property.expected_to_fail { {", expected to fail"} }
                    {" "}{place(app, &property.location)}
                </p>
                <h2><code>{underlined(property)}</code></h2>
                if row.freshness == Freshness::Pending {
                    <p>{"There is no result yet."}</p>
                } else {
                    <p>{prose(&property.summary)}</p>
                    {for notes.map(|note| html! { <p class="note">{prose(note)}</p> })}
                    if row.freshness == Freshness::Fresh { {audit::note(property)} }
                }
            </div>
            if let Some((lattice, result)) = marked {
                <Hasse
                    lattice={lattice.clone()}
                    result={Some(result)}
                    name={app.results.overview.item.algebra.clone()}
                />
            }
        </div>
    }
}

/// The aspects that a property has, with their names.
fn menu(Traced { item: property, traces }: &Traced<Property>) -> Vec<(Aspect, &'static str)> {
    let evidence = match traces.first() {
        _ if property.kind == PropertyKind::Query => "Solutions",
        Some(trace) => title(trace, property.goal_reached),
        None if matches!(property.verdict, Verdict::Fails | Verdict::Partial) => "Counterexample",
        None => "Path",
    };
    let has_value = !matches!(property.verdict, Verdict::Answered | Verdict::Unknown);
    let all = [
        (Aspect::Evidence, evidence, true),
        (Aspect::Proof, "Proof", has_value),
        (Aspect::Doubts, "Uncertainty", property.verdict == Verdict::Partial),
        (Aspect::Blame, "Blame", has_value),
        (Aspect::Vacuity, "Vacuity", has_value),
        (Aspect::Influence, "Depends on", true),
    ];
    all.into_iter().filter_map(|(aspect, name, applies)| applies.then_some((aspect, name))).collect()
}

fn aspects(app: &App, scene: &Rc<Scene>, index: usize) -> Html {
    let results = &app.results;
    let Row { property, freshness } = &results.rows[index];
    if *freshness == Freshness::Pending || property.item.verdict == Verdict::Unknown {
        return Html::default();
    }
    let (aspects, names): (Vec<Aspect>, Vec<&str>) = menu(property).into_iter().unzip();
    let shown = aspects.iter().position(|aspect| *aspect == results.aspect).unwrap_or(0);
    let desk = results.desk.clone().filter(|_| *freshness == Freshness::Fresh);
    let about = desk.map(|desk| About {
        scene: scene.clone(),
        desk,
        index,
        property: property.clone(),
        step: results.step,
    });
    let content = match (aspects[shown], about) {
        (Aspect::Evidence, _) if property.item.solutions.is_some() => {
            html! {
                <Solutions
                    key={index}
                    scene={scene.clone()}
                    property={property.clone()}
                    is_fresh={*freshness == Freshness::Fresh}
                />
            }
        }
        (Aspect::Evidence, _) if property.traces.is_empty() => {
            no_path(app, scene, aspects.contains(&Aspect::Proof))
        }
        (Aspect::Evidence, about) => html! {
            <Evidence
                scene={scene.clone()}
                traces={property.traces.clone()}
                step={results.step}
                is_fresh={about.is_some()}
                formula={property.item.text.clone()}
                {about}
            />
        },
        (_, None) => html! { <p class="intro">{"This waits for the new result."}</p> },
        (Aspect::Proof, Some(about)) => html! { <ProofView scene={about.scene} desk={about.desk} {index} /> },
        (Aspect::Doubts, Some(about)) => html! { <DoubtList key={index} ..about /> },
        (Aspect::Blame, Some(about)) => html! { <BlameView ..about /> },
        (Aspect::Vacuity, Some(about)) => html! { <VacuityView ..about /> },
        (Aspect::Influence, Some(about)) => html! { <InfluenceView ..about /> },
    };
    let onselect = scene.on(move |at: usize| Inspect::TurnTo(aspects[at]));
    html! {
        <>
            {tabs("aspects", "Ways to look into the result", &names, shown, onselect)}
            <div class="aspect" role="tabpanel" aria-label={names[shown]}>{content}</div>
        </>
    }
}

fn no_path(app: &App, scene: &Scene, has_proof: bool) -> Html {
    html! {
        if app.results.status.is_running() {
            <p class="intro late">{"Paths are sought once every property has its verdict."}</p>
        } else {
            <p class="intro">
                if app.results.status == Status::Finished {
                    {"There is no path to show for this result. "}
                } else {
                    {"The check ended before a path was found. "}
                }
                if has_proof {
                    <button class="link" onclick={scene.on(|_| Inspect::TurnTo(Aspect::Proof))}>
                        {"See its proof"}
                    </button>
                }
            </p>
        }
    }
}
