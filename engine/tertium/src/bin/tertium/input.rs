//! From arguments and files to a request.

use crate::arguments::{Check, Input, Properties};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use tertium::{
    AlgebraChoice, Diagnostic, Effort, FORMAT, Formula, Logic, Question, Report, Request, Severity,
    SourceFile,
};
use tertium_lower::limits::FILE_BYTES;

/// A report that holds only the reasons why there is no request.
type Refusal = Box<Report>;

pub fn read(path: &Path) -> std::io::Result<SourceFile> {
    // A pipe or a device may never end.
    let mut bytes = Vec::new();
    if File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > FILE_BYTES {
        return Err(std::io::Error::other(format!("it is larger than {} MB", FILE_BYTES >> 20)));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    Ok(SourceFile { name: path.display().to_string(), text })
}

pub fn check_request(options: &Check) -> Result<Request, Refusal> {
    let explain = &options.explain;
    let proof = Question::Proof {
        claim: None,
        width: explain.proof_width,
        depth: usize::from(explain.proof_depth) - 1,
    };
    let questions = [
        (explain.vacuity, Question::Vacuity),
        (explain.proof, proof),
        (explain.proof, Question::Doubts),
        (explain.blame, Question::Blame),
        (explain.influence, Question::Influence),
        (explain.reduced, Question::Reduced),
    ];
    Ok(Request {
        allow_dead_ends: options.allow_dead_ends,
        skip_traces: options.no_trace,
        count_states: options.stats,
        audit: options.audit,
        audit_states: options.audit_states,
        memory_limit_mb: Some(options.limits.memory_limit),
        questions: questions
            .into_iter()
            .filter_map(|(is_asked, question)| is_asked.then_some(question))
            .collect(),
        coverage: if explain.coverage { Effort::Unlimited } else { Effort::Glance },
        ..request(&options.input, &options.properties)?
    })
}

pub fn request(input: &Input, given: &Properties) -> Result<Request, Refusal> {
    let mut diagnostics = Vec::new();
    let mut read = |path: &Path| read(path).map_err(|error| diagnostics.push(unreadable(path, &error))).ok();
    let files = input.models.iter().filter_map(|path| read(path)).collect();
    let mut properties =
        [formulas("--spec", Logic::Ctl, &given.spec), formulas("--ltl", Logic::Ltl, &given.ltl)].concat();
    let histories = given.specs.iter().filter_map(|path| read(path));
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
    let [macros, predicates] =
        [&input.macros, &input.predicates].map(|path| path.as_deref().and_then(&mut read));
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
        macros,
        predicates,
        fair_tasks: input.fair_tasks,
        ..Request::default()
    })
}

pub fn formulas(option: &str, logic: Logic, texts: &[String]) -> Vec<Formula> {
    let formula = |(text, number): (&String, usize)| Formula {
        origin: format!("{option} {number}"),
        text: text.clone(),
        logic,
    };
    texts.iter().zip(1..).map(formula).collect()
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
