use crate::host::Page;
use tertium::Explorer;
use tertium_protocol::Answer;
use tertium_report::explore::Exploration;
use tertium_report::{Diagnostic, Formula, Logic, Request, Severity};

/// An explorer that a mistake in a watched formula does not stop.
pub struct Watcher {
    pub watched: Vec<String>,
    mistakes: Vec<Option<Diagnostic>>,
    explorer: Explorer,
}

impl Watcher {
    pub fn open(model: &Request, watched: &[String]) -> Result<Watcher, String> {
        let formula = |(index, text): (usize, &String)| Formula {
            origin: format!("watch {}", index + 1),
            text: text.clone(),
            logic: Logic::Either,
        };
        let properties = watched.iter().enumerate().map(formula).collect();
        // The states of an Ada program must not change with what is watched.
        let mut request =
            Request { properties, skip_model_properties: true, keep_predicates: true, ..model.clone() };
        let mut mistakes = vec![None; watched.len()];
        // An error of syntax can hide one of meaning, so this may take more than two rounds.
        loop {
            let report = match Explorer::open(&request, Page::new(model, false)) {
                Ok(explorer) => return Ok(Watcher { watched: watched.to_vec(), mistakes, explorer }),
                Err(report) => report,
            };
            let errors = || report.diagnostics.iter().filter(|it| it.severity == Severity::Error);
            let mut has_mended = false;
            for (formula, mistake) in request.properties.iter_mut().zip(&mut mistakes) {
                let is_here = |error: &&Diagnostic| error.location.iter().any(|it| it.file == formula.origin);
                if let (None, Some(error)) = (&mistake, errors().find(is_here)) {
                    (*mistake, has_mended) = (Some(error.clone()), true);
                    formula.text = "0 = 0".into();
                }
            }
            // A predicate that no formula uses may be on an unbounded integer.
            if !has_mended && !std::mem::take(&mut request.keep_predicates) {
                let reason = errors().next().map_or("it is too large", |error| &error.message);
                return Err(format!("The model cannot be explored: {reason}."));
            }
        }
    }

    pub fn explore(&mut self, exploration: &Exploration) -> Result<Answer, String> {
        let discovery = self.explorer.explore(exploration).map_err(|refusal| refusal.message)?;
        Ok(Answer::Discovery { discovery, mistakes: self.mistakes.clone() })
    }
}
