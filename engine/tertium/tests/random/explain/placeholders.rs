//! Turns the properties of a random request into queries.

use super::queries::MOST_VALUATIONS;
use fastrand::Rng;
use std::collections::BTreeMap;
use tertium_model::{Claim, Model, Op, Property, Type};
use tertium_report::Request;
use tertium_source::Span;

/// Some atoms of each property give way to placeholders over small variables and definitions.
pub fn put_into(mut request: Request, seed: u64) -> Request {
    let lowered = tertium_lower::lower(&request, &|_, _| None);
    let (Some(model), rng) = (&lowered.model, &mut Rng::with_seed(seed)) else { return request };
    let mut edits: BTreeMap<Span, String> = BTreeMap::new();
    let columns = columns(model);
    for property in
        model.properties.iter().filter(|property| property.instance.is_none() && !property.on_steps)
    {
        edits.extend(edits_of(property, &columns, rng));
    }

    let in_files = request.files.iter_mut().map(|file| &mut file.text);
    for text in in_files.chain(request.properties.iter_mut().map(|property| &mut property.text)) {
        let is_here = |span: &Span| lowered.sources.text(span.file) == text;
        let file = edits.keys().find(|span| is_here(span)).map(|span| span.file);
        for (span, placeholder) in edits.iter().rev().filter(|(span, _)| Some(span.file) == file) {
            text.replace_range(span.start as usize..span.end as usize, placeholder);
        }
    }
    request
}

/// The names that a placeholder can range over, each with about how many values it has.
fn columns(model: &Model) -> Vec<(&str, usize)> {
    let (exprs, algebra) = (&model.exprs, model.algebra());
    let mentions =
        model.properties.iter().filter(|each| each.instance.is_none()).flat_map(|each| &each.mentions);
    let usable = mentions.filter(|(_, expr)| !exprs[*expr].reads_step() && !exprs[*expr].may_be_undefined);
    let sized = usable.filter_map(|(name, expr)| {
        let size = match (exprs[*expr].op, exprs[*expr].ty) {
            (Op::Var(var), _) => exprs.variable(var).domain.size(algebra) as usize,
            (_, Type::Bool) => 2,
            (_, Type::Truth) => algebra.size(),
            (_, ty) => ty.bounds().map(|(low, high)| (high - low + 1) as usize)?,
        };
        Some((name.as_str(), size))
    });
    sized.collect::<BTreeMap<_, _>>().into_iter().collect()
}

fn edits_of(property: &Property, columns: &[(&str, usize)], rng: &mut Rng) -> Vec<(Span, String)> {
    let (Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula)) = &property.claim else {
        return Vec::new();
    };
    let mut room =
        if matches!(property.claim, Claim::Ltl(_)) { MOST_VALUATIONS - 2 } else { MOST_VALUATIONS };
    let mut placeholders = Vec::new();
    for name in ["x", "y", "z"].into_iter().take(rng.usize(1..=3)) {
        let (mut names, mut size) = (Vec::new(), 1);
        for (column, values) in (0..3).filter_map(|_| rng.choice(columns).copied()).collect::<Vec<_>>() {
            if size * values <= room && !names.contains(&column) && (names.is_empty() || rng.u8(..3) == 0) {
                names.push(column);
                size *= values;
            }
        }
        if !names.is_empty() {
            room -= size;
            placeholders.push(format!("?{name}{{{}}}", names.join(", ")));
        }
    }

    let mut spans: Vec<Span> = formula.atoms().into_iter().map(|(_, span)| span).collect();
    spans.sort();
    spans.dedup();
    rng.shuffle(&mut spans);
    let count = placeholders.len() + rng.usize(..2);
    spans.into_iter().zip(placeholders.into_iter().cycle()).take(count).collect()
}
