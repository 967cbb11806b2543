//! The languages that have a crate of their own. Each finds its companion file
//! among the request's files or beside the model.

use crate::{LinkedFile, Lowered, ada};
use tertium_report::{Language, Request};
use tertium_source::FileId;

/// Does nothing for a language of the shared elaborator, and says which it was.
pub fn lower(
    request: &Request,
    files: &[FileId],
    linked_file: LinkedFile,
    should_stop: &dyn Fn() -> bool,
    lowered: &mut Lowered,
) -> bool {
    // A host may also look elsewhere, where a file of that name would belong to another model.
    let has_folder = |path: &str| path.contains(['/', '\\']);
    let linked_file = &|from: &str, name: &str| {
        linked_file(from, name).filter(|file| has_folder(&file.name) == has_folder(from))
    };
    let sources = &mut lowered.sources;
    match lowered.language {
        Some(Language::Tla) => {
            use tertium_tla::{Job, PATIENCE, Translation, translate};
            let job = Job { request, files, sources, linked_file, should_stop, patience: PATIENCE };
            Translation {
                model: lowered.model,
                diagnostics: lowered.diagnostics,
                excerpt: lowered.excerpt,
            } = translate(job);
        }
        Some(Language::Ada) => _ = ada::lower(request, files, linked_file, should_stop, lowered),
        Some(Language::Gclang | Language::Smv | Language::Xml) | None => return false,
    }
    lowered.algebra_from_model = true;
    true
}
