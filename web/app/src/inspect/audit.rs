//! What the second checker makes of the results.

use crate::action::Action;
use crate::app::App;
use crate::check::{Freshness, Inspect, Results, Status};
use crate::view::icon::Icon;
use crate::view::text::prose;
use tertium_report::{Agreement, Finding, Property};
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
                onclick={app.dispatch.reform(|_| Action::Inspect(Inspect::Audit))}
            >
                {Icon::Shield.html()}{"Audit"}
            </button>
        }
    }
}

/// The method and its limits. A disagreement is an alert.
pub fn summary(results: &Results) -> Html {
    if !results.is_audited {
        return Html::default();
    }
    let fresh = || results.rows.iter().filter(|row| row.freshness == Freshness::Fresh);
    let count = |agreement| fresh().filter(|row| row.property.item.audit == Some(agreement)).count();
    let audit = results.overview.item.audit.as_ref();
    let disagrees = count(Agreement::Disagrees) > 0 || results.overview.item.audit_disagrees();
    let (confirmed, all) = (count(Agreement::Agrees), fresh().count());
    let (agreement, headline) = match (confirmed, all) {
        _ if disagrees => (Agreement::Disagrees, "The audit disagrees".into()),
        (_, 0) => (Agreement::Unconfirmed, "What the audit found".into()),
        _ if confirmed == all => (Agreement::Agrees, "The audit confirms every property's result".into()),
        _ => (Agreement::Unconfirmed, format!("The audit confirms {confirmed} of {all} results")),
    };
    let finding = |finding: &Finding| html! { <li>{mark(finding.audit)}{" "}{prose(&finding.note)}</li> };
    html! {
        <>
            if disagrees {
                <p class="banner bad audit-alert" role="alert">
                    {"Internal error: Tertium's two checkers disagree, so do not rely on these results. This is a \
                      bug in Tertium, not in your model. Please report it, with a link from Share."}
                </p>
            }
            if let Some(audit) = audit {
                <details class="audit" open={disagrees || all == 0}>
                    <summary class={look(agreement).0}>{headline}</summary>
                    <p>{&audit.summary}</p>
                    <ul>{for audit.findings.iter().map(finding)}</ul>
                    <p>{&audit.shared}</p>
                </details>
            }
        </>
    }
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
        Agreement::Agrees => ("good", Icon::Shield, "confirmed"),
        Agreement::Unconfirmed => ("neutral", Icon::Question, "unconfirmed"),
        Agreement::Disagrees => ("bad", Icon::Warning, "contradicted"),
    }
}
