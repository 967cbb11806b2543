//! What the second checker makes of the results.

use crate::app::App;
use crate::check::{Freshness, Inspect, Results, Status, Subject};
use crate::view::icon::Icon;
use crate::view::text::prose;
use tertium_report::{Agreement, Audit, Finding, Property};
use yew::prelude::*;

/// For a finished check that has something to confirm, and was not audited.
pub fn button(app: &App) -> Html {
    let results = &app.results;
    let has_findings = results.error_count() == 0 || results.faults().next().is_some();
    let is_offered = has_findings && results.status == Status::Finished && !results.is_audited;
    html! {
        if is_offered {
            <button
                class="audit-button"
                title="Confirm these results with a second checker"
                onclick={super::status::passing(app, || Inspect::Audit)}
            >
                {Icon::Shield.html()}{"Audit"}
            </button>
        }
    }
}

pub fn alert(results: &Results) -> Html {
    html! {
        if disagrees(results) {
            <p class="banner bad" role="alert">
                {"Internal error: Tertium's two checkers disagree, so do not rely on these results. This is a \
                  bug in Tertium, not in your model. Please report it, with a link from Share."}
            </p>
        }
    }
}

/// The method and its limits.
pub fn summary(results: &Results) -> Html {
    let Some(audit) = current(results) else { return Html::default() };
    let confirmed = agreements(results).filter(|&it| it == Agreement::Agrees).count();
    let all = agreements(results).count();
    let (agreement, headline) = match all {
        _ if disagrees(results) => (Agreement::Disagrees, "The audit disagrees".into()),
        0 => (Agreement::Unconfirmed, "What the audit found".into()),
        _ if confirmed == all => (Agreement::Agrees, "The audit confirms every property's result".into()),
        _ => (Agreement::Unconfirmed, format!("The audit confirms {confirmed} of {all} results")),
    };
    let finding = |finding: &Finding| html! { <li>{mark(finding.audit)}{" "}{prose(&finding.note)}</li> };
    html! {
        <details class="audit" open={agreement == Agreement::Disagrees || all == 0}>
            <summary class={look(agreement).0}>{headline}</summary>
            <p>{&audit.summary}</p>
            <ul>{for audit.findings.iter().map(finding)}</ul>
            <p>{&audit.shared}</p>
        </details>
    }
}

fn current(results: &Results) -> Option<&Audit> {
    results.overview.item.audit.as_ref().filter(|_| results.is_audited)
}

fn agreements(results: &Results) -> impl Iterator<Item = Agreement> {
    let fresh = results.rows.iter().filter(|row| row.freshness == Freshness::Fresh);
    fresh.filter_map(|row| row.property.item.audit)
}

fn disagrees(results: &Results) -> bool {
    results.is_audited
        && (results.overview.item.audit_disagrees()
            || agreements(results).any(|it| it == Agreement::Disagrees))
}

/// For the row of a dead end, or of an undefined value.
pub fn fault_mark(results: &Results, fault: Subject) -> Html {
    use tertium_report::Subject::{DeadEnd, UndefinedValue};
    let subject = if fault == Subject::DeadEnd { DeadEnd } else { UndefinedValue };
    let finding = current(results).and_then(|audit| audit.findings.iter().find(|it| it.subject == subject));
    finding.map_or_else(Html::default, |finding| mark(finding.audit))
}

pub fn mark(agreement: Agreement) -> Html {
    let (tone, icon, name) = look(agreement);
    html! { <span class={classes!("audit-mark", tone)}>{icon.html()}<span>{name}</span></span> }
}

/// How a result was confirmed, or why it was not.
pub fn note(property: &Property) -> Html {
    let Some((agreement, note)) = property.audit.zip(property.audit_note.as_ref()) else {
        return Html::default();
    };
    html! {
        <p class="note">
            {mark(agreement)}{" "}{prose(note)}
            if property.audit_negation == Some(Agreement::Agrees) {
                {" Its negation, evaluated apart, has the opposite value."}
            }
        </p>
    }
}

fn look(agreement: Agreement) -> (&'static str, Icon, &'static str) {
    match agreement {
        // Green would make a confirmed failure look like a pass.
        Agreement::Agrees => ("answer", Icon::Shield, "confirmed"),
        Agreement::Unconfirmed => ("neutral", Icon::Question, "unconfirmed"),
        Agreement::Disagrees => ("bad", Icon::Warning, "contradicted"),
    }
}
