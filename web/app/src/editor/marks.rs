//! What the editor draws over the text of one file. `web/glue/editor/` has the same shapes.

use crate::check::{Freshness, Results, Subject};
use crate::view::look::Look;
use indexmap::IndexMap;
use serde::Serialize;
use tertium_report::{Fix, Location, Property, Severity, Verdict};

/// Of each kind.
const MOST_DRAWN: usize = 500;

#[derive(Clone, PartialEq, Serialize)]
pub struct Problem {
    location: Location,
    severity: Severity,
    message: String,
    hints: Vec<String>,
    fixes: Vec<Fix>,
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Annotations {
    verdicts: Vec<Badge>,
    vacuous: Vec<VacuousPart>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Badge {
    row: usize,
    /// None if the text may have changed since.
    location: Option<Location>,
    label: String,
    tone: &'static str,
    is_stale: bool,
    is_chosen: bool,
}

#[derive(Clone, PartialEq, Serialize)]
struct VacuousPart {
    location: Location,
    note: String,
}

pub fn problems(results: &Results, file: &str) -> Vec<Problem> {
    let problems = results.diagnostics.iter().map(|it| &it.item).filter_map(|diagnostic| {
        Some(Problem {
            location: diagnostic.location.clone().filter(|location| location.file == file)?,
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            hints: diagnostic.hints.clone(),
            fixes: diagnostic.fixes.iter().filter(|fix| fix.location.file == file).cloned().collect(),
        })
    });
    problems.take(MOST_DRAWN).collect()
}

/// A module's property has a row for each instance, and those with the same result share a badge.
pub fn annotations(results: &Results, file: &str) -> Annotations {
    let (mut badges, mut vacuous) = (IndexMap::<_, (Badge, usize)>::new(), Vec::new());
    let chosen = results.subject();
    let rows = results.rows.iter().enumerate();
    for (index, row) in rows.filter(|(_, row)| row.property.item.location.file == file) {
        if row.freshness == Freshness::Pending || badges.len() == MOST_DRAWN {
            continue;
        }
        let (property, is_stale) = (&row.property.item, row.freshness == Freshness::Stale);
        let key = (property.location.line, property.location.column, label(property), is_stale);
        let (badge, count) = badges.entry(key).or_insert_with_key(|(_, _, label, _)| {
            let location = (!is_stale).then(|| property.location.clone());
            let tone = Look::of_property(property).tone;
            (Badge { row: index, location, label: label.clone(), tone, is_stale, is_chosen: false }, 0)
        });
        badge.is_chosen |= chosen == Some(Subject::Property(index));
        *count += 1;
        if !is_stale && property.verdict == Verdict::Holds {
            vacuous.extend(vacuous_parts(property).take(MOST_DRAWN - vacuous.len()));
        }
    }
    let counted = |(badge, count): (Badge, usize)| match count {
        1 => badge,
        _ => Badge { label: format!("{} ×{count}", badge.label), ..badge },
    };
    Annotations { verdicts: badges.into_values().map(counted).collect(), vacuous }
}

fn label(property: &Property) -> String {
    match (property.verdict, &property.value) {
        (Verdict::Partial | Verdict::Answered, Some(value)) => {
            format!("{}: {value}", Look::of_property(property).name)
        }
        (Verdict::Holds, _) if property.vacuity.as_ref().is_some_and(|it| !it.parts.is_empty()) => {
            format!("{}, vacuous", Look::of_property(property).name)
        }
        _ => Look::of_property(property).name.into(),
    }
}

fn vacuous_parts(property: &Property) -> impl Iterator<Item = VacuousPart> {
    let parts = property.vacuity.iter().flat_map(|vacuity| &vacuity.parts);
    parts.filter(|part| part.location.file == property.location.file).map(|part| {
        let scope = property.instance.as_ref().map_or(String::new(), |instance| format!(" for {instance}"));
        VacuousPart {
            location: part.location.clone(),
            note: format!("This part does not affect the result{scope}"),
        }
    })
}
