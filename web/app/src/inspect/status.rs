use super::audit;
use crate::action::Action;
use crate::app::App;
use crate::check::{Background, Inspect, Results, Status};
use crate::view::icon::Icon;
use crate::view::look::Look;
use crate::view::text::{counted, grouped, state_count};
use tertium_report::{Limit, Progress, Severity};
use yew::prelude::*;

pub fn status(app: &App) -> Html {
    let results = &app.results;
    let headline = match &results.status {
        Status::Checking => checking(results, None),
        Status::Progressing(progress) => checking(results, Some(progress)),
        Status::Finished => outcome(results),
        Status::Cancelled if results.is_audited => item("neutral", Icon::Stop, "Audit cancelled".into()),
        Status::Cancelled => item("neutral", Icon::Stop, "Cancelled".into()),
        Status::Crashed(_) => item("bad", Icon::Stop, "The checker crashed".into()),
    };
    let is_busy = results.status.is_running() || results.hurry.is_some();
    let is_complete =
        !is_busy && results.status == Status::Finished && results.background != Background::Running;
    html! {
        <>
            <div class="status" data-complete={is_complete.then_some("")}>
                <div class="headline" role="status" tabindex="-1" aria-busy={is_busy.to_string()}>
                    {headline}
                </div>
                if results.status.is_running() {
                    <button onclick={passing(app, || Inspect::Cancel)}>
                        {"Cancel"}
                    </button>
                } else if results.status != Status::Finished {
                    <button onclick={passing(app, || Inspect::Check)}>
                        {"Check again"}
                    </button>
                } else if results.background == Background::Running {
                    <span class="detail late">{"Looking for vacuous parts and unused rules…"}</span>
                } else if results.background == Background::Failed {
                    <span class="detail">
                        {"The search for vacuous parts and unused rules did not finish."}
                    </span>
                }
                {audit::button(app)}
            </div>
            {audit::alert(results)}
            if let Status::Crashed(reason) = &results.status {
                <p class="banner bad" role="alert">
                    <span>
                        {"Your text is safe. The model may be too large for a browser tab, or this may be a \
                          bug in Tertium. The reason given: "}
                        <code>{reason}</code>
                    </span>
                </p>
            }
        </>
    }
}

fn checking(results: &Results, progress: Option<&Progress>) -> Html {
    html! {
        <>
            <span class="item">
                <span class="spinner" />{if results.is_audited { "Auditing…" } else { "Checking…" }}
            </span>
            if let Some(Progress { phase, iteration, nodes }) = progress {
                <span class="detail progress">
                    {phase}
                    if *nodes > 0 { {format!(" · step {} · {} nodes", grouped(iteration), grouped(nodes))} }
                </span>
            }
        </>
    }
}

fn outcome(results: &Results) -> Html {
    let report = &results.overview.item;
    if results.error_count() > 0 {
        let errors = counted(results.error_count(), "error", "errors");
        return item("bad", Icon::Stop, format!("Not checked: {errors} to fix first"));
    }
    let warnings = results.diagnostics.iter().filter(|it| it.item.severity == Severity::Warning).count();
    let tally = |look: Look| {
        let count = results.rows.iter().filter(|row| Look::of_property(&row.property.item) == look).count();
        (count > 0).then(|| item(look.tone, look.icon, counted(count, look.name, look.plural)))
    };
    html! {
        <>
            {for report.limit.map(|limit| item("bad", Icon::Stop, match limit {
                Limit::Memory => "Ran out of memory".into(),
                Limit::Time => "Ran out of time".into(),
            }))}
            if report.has_forbidden_dead_end() {
                {item("bad", Icon::Stop, if results.is_ada() { "Deadlock" } else { "Dead end" }.into())}
            } else if results.is_ada() && report.dead_end == Some(false) {
                {item("good", Icon::Tick, "No deadlock".into())}
            }
            {for Look::VERDICTS.into_iter().filter_map(tally)}
            if results.rows.is_empty() && report.limit.is_none() {
                {item("neutral", Icon::Info, "No properties yet".into())}
            }
            if warnings > 0 {
                {item("doubt", Icon::Warning, counted(warnings, "warning", "warnings"))}
            }
            if let Some(digits) = &report.reachable {
                <span class="detail" title={digits.clone()}>{state_count(digits)}</span>
            }
        </>
    }
}

fn item(tone: &'static str, icon: Icon, text: String) -> Html {
    html! { <span class={classes!("item", tone)}>{icon.html()}{text}</span> }
}

/// For a button that goes away when it is pressed, and would take the focus with it.
pub fn passing(app: &App, inspect: fn() -> Inspect) -> Callback<MouseEvent> {
    app.dispatch.reform(move |_| {
        crate::browser::focus(".status .headline");
        Action::Inspect(inspect())
    })
}
