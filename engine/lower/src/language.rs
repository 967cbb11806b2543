//! Which language the files of a request are in.

use tertium_report::{Language, Request, SourceFile};
use tertium_source::{Diagnostic, Sources, Span};
use tertium_syntax::{Input, first_word, limits};

/// By the file's extension, and otherwise by its text.
pub fn language_of(file: &SourceFile) -> Option<Language> {
    let starts_line = |word| file.text.split(['\n', '\r']).any(|line| first_word(line) == word);
    match (file.language(), first_word(&file.text)) {
        (Some(language), _) => Some(language),
        (_, word) if word == "<" || file.name.to_lowercase().ends_with(".gxl") => Some(Language::Xml),
        _ if file.tla_module().is_some() => Some(Language::Tla),
        (_, "MODULE") => Some(Language::Smv),
        (_, "NAME" | "ALGEBRA" | "CONST") => Some(Language::Gclang),
        (_, word) if ["procedure", "package"].contains(&&*word.to_lowercase()) || file.looks_like_ada() => {
            Some(Language::Ada)
        }
        _ if starts_line("MODULE") => Some(Language::Smv),
        _ if starts_line("RULES") => Some(Language::Gclang),
        _ => None,
    }
}

pub fn common_language(
    request: &Request,
    inputs: &[Input],
    sources: &mut Sources,
) -> Result<Language, Diagnostic> {
    let mut common = None;
    for (file, input) in request.files.iter().zip(inputs) {
        let start = Span::new(input.file, 0, 0);
        check_size(&file.text, start)?;
        if inputs.len() == 1 && file.text.trim().is_empty() {
            return Err(
                Diagnostic::error(start, "this file is empty").hint("one of the examples is a good start")
            );
        }
        if file.text.bytes().take(4).any(|byte| byte == 0) {
            return Err(Diagnostic::error(start, "this is not text in an encoding that Tertium reads")
                .hint("save it as UTF-8"));
        }
        let Some(language) = language_of(file) else {
            return Err(Diagnostic::error(start, "this is not a model in a language that Tertium reads")
                .hint("SMV (`.smv`) starts with `MODULE`, GCLang (`.gc`) with `NAME`, TLA+ (`.tla`) with `---- MODULE`, Ada (`.adb`) with `procedure`, and XML (`.xml`) with `<gxl`"));
        };
        if common.replace(language).is_some_and(|first| first != language || !language.combines_files()) {
            return Err(Diagnostic::error(
                start,
                "these files cannot be combined into one model",
            )
            .hint("only SMV files or TLA+ files can; check each model on its own, and give an algebra file as the algebra"));
        }
    }
    common.ok_or_else(|| {
        Diagnostic::error(Span::new(sources.add("model", ""), 0, 0), "there is no model")
            .hint("give a file to check")
    })
}

pub fn check_size(text: &str, start: Span) -> Result<(), Diagnostic> {
    if text.len() <= limits::FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::error(start, format!("this file is larger than {} MB", limits::FILE_BYTES >> 20))
        .hint("modules, arrays and families of rules can state a large model in little text"))
}
