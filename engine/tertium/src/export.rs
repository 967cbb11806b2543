use crate::{Host, describe, loaded};
use tertium_report::{FORMAT, Report, Request};

/// A two-valued model and its properties as flat SMV, or a report with the reasons why not.
pub fn export_smv(request: &Request, host: &dyn Host) -> Result<String, Box<Report>> {
    let mut lowered = loaded::lower(request, host);
    match lowered.model.as_ref().map(tertium_export::to_smv) {
        Some(Ok(text)) => return Ok(text),
        Some(Err(obstacle)) => lowered.diagnostics.push(obstacle),
        None => {}
    }
    let diagnostics =
        lowered.diagnostics.iter().map(|it| describe::diagnostic(&lowered.sources, it)).collect();
    Err(Box::new(Report { format: FORMAT, language: lowered.language, diagnostics, ..Report::default() }))
}
