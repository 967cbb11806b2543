use super::trace::TraceView;
use crate::app::App;
use crate::check::{Freshness, Row, Subject};
use crate::diagram::Hasse;
use crate::view::problems::{place, problem};
use crate::view::text::prose;
use tertium_protocol::{PagedTrace, Shared};
use tertium_report::{PropertyKind, Verdict};
use yew::prelude::*;

pub fn explanation(app: &App) -> Html {
    let results = &app.results;
    let Some(subject) = results.subject() else { return Html::default() };
    let (content, is_stale) = match subject {
        Subject::Diagnostic(index) => {
            let diagnostic = &results.diagnostics[index];
            (
                html! { <>{problem(app, &diagnostic.item)}{traces(app, &diagnostic.traces, false)}</> },
                !results.is_current,
            )
        }
        Subject::DeadEnd => (dead_end(app), !results.is_current),
        Subject::Property(index) => {
            let row = &results.rows[index];
            (property(app, row), row.freshness == Freshness::Stale)
        }
    };
    html! {
        <section class={classes!("explanation", is_stale.then_some("stale"))} aria-label="Explanation">{content}</section>
    }
}

fn dead_end(app: &App) -> Html {
    let overview = &app.results.overview;
    html! {
        <>
            <h2>{"Dead end"}</h2>
            <p>{"The model can reach a state from which no step is possible."}</p>
            if !overview.item.dead_ends_allowed {
                <p class="note">{"If it is meant to stop there, tick “Allow dead ends” under the model."}</p>
            }
            {traces(app, &overview.traces, false)}
        </>
    }
}

fn property(app: &App, row: &Row) -> Html {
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
    let lattice = app.results.lattice.as_ref();
    let marked =
        lattice.and_then(|lattice| Some((lattice, lattice.values.iter().position(|it| Some(it) == value)?)));
    html! {
        <>
            <div class="gist">
                <div class="words">
                    <p class="origin">{kind}{" "}{place(app, &property.location)}</p>
                    <h2><code>{&property.text}</code></h2>
                    if row.freshness == Freshness::Pending {
                        <p>{"There is no result yet."}</p>
                    } else {
                        <p>{prose(&property.summary)}</p>
                        {for property.notes.iter().map(|note| html! { <p class="note">{prose(note)}</p> })}
                    }
                </div>
                if let Some((lattice, result)) = marked {
                    <Hasse lattice={lattice.clone()} {result} name={app.results.overview.item.algebra.clone()} />
                }
            </div>
            {traces(app, &row.property.traces, property.goal_reached)}
        </>
    }
}

fn traces(app: &App, traces: &[Shared<PagedTrace>], is_solution: bool) -> Html {
    let top = app.results.lattice.as_ref().and_then(|lattice| lattice.values.last().cloned());
    let view = |trace: &Shared<PagedTrace>| {
        html! { <TraceView dispatch={app.dispatch.clone()} trace={trace.clone()} top={top.clone()} {is_solution} /> }
    };
    traces.iter().map(view).collect()
}
