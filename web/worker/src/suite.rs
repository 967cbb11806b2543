use crate::host::Page;
use tertium::suite::{Plan, suite};
use tertium_protocol::Answer;
use tertium_report::{Refusal, Request, Severity};

pub fn answer(model: &Request, covers: bool) -> Result<Answer, String> {
    match suite(model, Plan { covers, ..Plan::default() }, Page::new(model, false)) {
        Ok(suite) => {
            let itf = suite.cases.iter().map(tertium_interchange::trace_to_itf).collect();
            Ok(Answer::Suite { itf, summary: suite.summary })
        }
        Err(report) => Err(match report.diagnostics.iter().find(|it| it.severity == Severity::Error) {
            Some(error) => format!("The model has no suite: {}.", error.message),
            None => report.limit.map(|limit| Refusal::from(limit).message).unwrap_or_default(),
        }),
    }
}
