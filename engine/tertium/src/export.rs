//! A model in the language of another tool, or a report with the reasons why not.

use crate::{Host, describe, loaded};
use tertium_export::Program;
use tertium_lower::Lowered;
use tertium_model::Model;
use tertium_report::{FORMAT, Formula, Logic, Report, Request};
use tertium_source::{Diagnostic, Sources};

/// A two-valued model and its properties as flat SMV.
pub fn export_smv(request: &Request, host: &dyn Host) -> Result<String, Box<Report>> {
    export(request, host, |model, _, program| match program {
        Some(program) => tertium_export::program_to_smv(model, program),
        None => tertium_export::to_smv(model),
    })
}

/// An Ada program or a two-valued GCLang model, and its linear properties, as Promela.
pub fn export_promela(request: &Request, host: &dyn Host) -> Result<String, Box<Report>> {
    export(request, host, tertium_export::to_promela)
}

type Writer = fn(&Model, &Sources, Option<&Program>) -> Result<String, Diagnostic>;

fn export(request: &Request, host: &dyn Host, write: Writer) -> Result<String, Box<Report>> {
    let (Lowered { model, sources, legend, language, mut diagnostics, .. }, left_out) =
        lower_with_predicates(request, host);
    let program = legend.as_ref().map(|legend| Program { legend, sources: &sources, left_out: &left_out });
    match model.map(|model| write(&model, &sources, program.as_ref())) {
        Some(Ok(text)) => return Ok(text),
        Some(Err(obstacle)) => diagnostics.push(obstacle),
        None => {}
    }
    let diagnostics = diagnostics.iter().map(|it| describe::diagnostic(&sources, it)).collect();
    Err(Box::new(Report { format: FORMAT, language, diagnostics, ..Report::default() }))
}

/// Keeps each predicate that can be kept, and gives the others with the reasons.
fn lower_with_predicates(request: &Request, host: &dyn Host) -> (Lowered, Vec<(String, String)>) {
    let with_all = loaded::lower(&Request { keep_predicates: true, ..request.clone() }, host);
    if with_all.model.is_some() || with_all.language != Some(tertium_report::Language::Ada) {
        return (with_all, Vec::new());
    }
    let mut best = lower_keeping(&[], request, host);
    let all = best.model.as_ref().and(best.legend.as_ref()).map_or(Vec::new(), |it| it.predicates.clone());
    let (mut kept, mut left_out, mut pending) = (Vec::new(), Vec::new(), vec![&all[..]]);
    while let Some(group) = pending.pop().filter(|group| !group.is_empty()) {
        let lowered = lower_keeping(&[&kept, group].concat(), request, host);
        match (lowered.diagnostics.iter().find(|it| it.is_error()), group) {
            (Some(error), [name]) => left_out.push((name.clone(), error.message.clone())),
            (Some(_), _) => pending.extend(group.chunks(group.len().div_ceil(2)).rev()),
            (None, _) => {
                kept.extend_from_slice(group);
                best = lowered;
            }
        }
    }
    best.legend.iter_mut().for_each(|legend| legend.predicates.clone_from(&kept));
    (best, left_out)
}

/// A predicate is kept if a formula names it. These formulas are then taken out again.
fn lower_keeping(predicates: &[String], request: &Request, host: &dyn Host) -> Lowered {
    let mention = |name: &String| Formula { origin: String::new(), text: name.clone(), logic: Logic::Ctl };
    let mut request = Request { keep_predicates: false, ..request.clone() };
    request.properties.extend(predicates.iter().map(mention));
    let mut lowered = loaded::lower(&request, host);
    if let Some(Model { properties, .. }) = &mut lowered.model {
        properties.truncate(properties.len() - predicates.len());
    }
    lowered
}
