use crate::host::Page;
use tertium_protocol::Answer;
use tertium_report::{Request, Severity, SourceFile};

pub fn answer(model: &Request, is_promela: bool) -> Result<Answer, String> {
    let host = &*Page::new(model, false);
    let (exported, extension) = match is_promela {
        true => (tertium::export_promela(model, host), "pml"),
        false => (tertium::export_smv(model, host), "flat.smv"),
    };
    match exported {
        Ok(text) => Ok(Answer::Translation(SourceFile {
            name: format!("{}.{extension}", model.files[0].stem()),
            text,
        })),
        Err(report) => {
            let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error);
            Err(format!(
                "The model cannot be exported: {}.",
                error.map_or("it is too large", |it| &it.message)
            ))
        }
    }
}
