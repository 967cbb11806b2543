//! From arguments and files to a request.

use crate::arguments::{Check, Input};
use std::path::Path;
use tertium::{AlgebraChoice, Diagnostic, FORMAT, Formula, Logic, Report, Request, Severity, SourceFile};

/// A report that holds only the reasons why there is no request.
type Refusal = Box<Report>;

pub fn read(path: &Path) -> std::io::Result<SourceFile> {
    let text = encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.into_owned();
    Ok(SourceFile { name: path.display().to_string(), text })
}

pub fn check_request(options: &Check) -> Result<Request, Refusal> {
    Ok(Request {
        allow_dead_ends: options.allow_dead_ends,
        skip_traces: options.no_trace,
        count_states: options.stats,
        memory_limit_mb: options.memory_limit,
        ..request(&options.input)?
    })
}

pub fn request(input: &Input) -> Result<Request, Refusal> {
    let mut diagnostics = Vec::new();
    let mut read = |path: &Path| read(path).map_err(|error| diagnostics.push(unreadable(path, &error))).ok();
    let files = input.models.iter().filter_map(|path| read(path)).collect();
    let mut properties = Vec::new();
    for (option, logic, texts) in [("--spec", Logic::Ctl, &input.spec), ("--ltl", Logic::Ltl, &input.ltl)] {
        let formula = |(text, number): (&String, usize)| Formula {
            origin: format!("{option} {number}"),
            text: text.clone(),
            logic,
        };
        properties.extend(texts.iter().zip(1..).map(formula));
    }
    let histories = input.specs.iter().filter_map(|path| read(path));
    properties.extend(histories.map(|file| Formula {
        origin: file.name,
        text: file.text,
        logic: Logic::History,
    }));
    let algebra = input.algebra.as_ref().and_then(|name| {
        match name.contains(['.', '/']) || Path::new(name).is_file() {
            true => read(Path::new(name)).map(AlgebraChoice::File),
            false => Some(AlgebraChoice::BuiltIn(name.clone())),
        }
    });
    if !diagnostics.is_empty() {
        return Err(Box::new(Report { format: FORMAT, diagnostics, ..Report::default() }));
    }
    let skip_model_properties = !properties.is_empty();
    Ok(Request {
        files,
        algebra,
        properties,
        skip_model_properties,
        fairness: input.fair.clone(),
        ..Request::default()
    })
}

fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    let message = format!("cannot read `{}`: {error}", path.display());
    Diagnostic {
        severity: Severity::Error,
        message,
        location: None,
        hints: vec![],
        related: vec![],
        fixes: vec![],
        trace: None,
    }
}
