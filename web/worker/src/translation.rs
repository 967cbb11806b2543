use crate::host::Page;
use tertium_protocol::Answer;
use tertium_report::{Request, Severity, SourceFile};

pub fn answer(model: &Request) -> Result<Answer, String> {
    match tertium::export_smv(model, &*Page::new(model, false)) {
        Ok(text) => {
            Ok(Answer::Translation(SourceFile { name: format!("{}.flat.smv", model.files[0].stem()), text }))
        }
        Err(report) => {
            let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error);
            Err(format!(
                "The model cannot be exported: {}.",
                error.map_or("it is too large", |it| &it.message)
            ))
        }
    }
}
