#![allow(dead_code, reason = "each test uses a part")]

use tertium_check::{Answer, Checker, Faults, Options};
use tertium_model::Model;
use tertium_report::{Request, SourceFile};
use tertium_source::Sources;
use tertium_tla::{Job, Translation, translate};

/// The module `M` with this body, and its configuration unless that is empty.
pub fn request(body: &str, config: &str) -> Request {
    let file = |name: &str, text: String| SourceFile { name: name.into(), text };
    let module = file("M.tla", format!("---- MODULE M ----\n{body}\n====\n"));
    let config = (!config.is_empty()).then(|| file("M.cfg", config.into()));
    Request { files: [module].into_iter().chain(config).collect(), ..Request::default() }
}

pub fn translated(request: &Request, patience: usize) -> (Translation, Sources) {
    let mut sources = Sources::default();
    let files: Vec<_> = request.files.iter().map(|file| sources.add(&file.name, &file.text)).collect();
    let (linked_file, should_stop) = (&|_: &str, _: &str| None, &|| false);
    (
        translate(Job { request, files: &files, sources: &mut sources, linked_file, should_stop, patience }),
        sources,
    )
}

#[derive(Debug, PartialEq)]
pub struct Findings {
    pub states: String,
    pub has_deadlock: bool,
    pub verdicts: Vec<bool>,
}

/// None if an error can be reached.
pub fn findings(model: Model) -> Option<Findings> {
    let (top, count) = (model.algebra().top(), model.properties.len());
    let options = Options { memory_bytes: 1 << 30, will_count: true, shrink: 1 };
    let mut checker = Checker::new(model, options, |_| std::ops::ControlFlow::Continue(())).unwrap();
    let Faults::Unreachable(_) = checker.faults().unwrap() else { return None };
    let has_deadlock = checker.has_dead_end().unwrap();
    let holds = |index| matches!(checker.answer(index).unwrap(), Answer::Value { value, .. } if value == top);
    let verdicts = (0..count).map(holds).collect();
    Some(Findings { states: checker.count_reachable().unwrap().to_string(), has_deadlock, verdicts })
}
