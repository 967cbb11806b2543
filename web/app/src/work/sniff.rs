//! Guesses at what a text is, for decisions that the page takes before the engine has read it.

use tertium_report::{Language, SourceFile};

/// The language that the text gives away, if it does.
pub fn language_of(file: &SourceFile) -> Option<Language> {
    match significant_lines(&file.text)
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .next()
        .unwrap_or_default()
    {
        _ if file.tla_module().is_some() => Some(Language::Tla),
        "MODULE" => Some(Language::Smv),
        "NAME" => Some(Language::Gclang),
        word if word.starts_with("<?xml") || word.starts_with("<gxl") => Some(Language::Xml),
        word if ["procedure", "package"].iter().any(|it| it.eq_ignore_ascii_case(word)) => {
            Some(Language::Ada)
        }
        word if word.eq_ignore_ascii_case("with") && file.looks_like_ada() => Some(Language::Ada),
        _ => None,
    }
}

/// Algebras and models are both GXL graphs, but only a model's edges have weights.
pub fn is_algebra(text: &str) -> bool {
    let quotes = |word: &str| text.contains(&format!("'{word}'")) || text.contains(&format!("\"{word}\""));
    text.trim_start().starts_with('<') && (quotes("above") || quotes("neg")) && !quotes("weight")
}

/// An author's file holds secrets, so it is known by its tasks too, whatever it is called.
pub fn is_exercise_source(file: &SourceFile) -> bool {
    file.name.to_ascii_lowercase().ends_with(".toml") || has_tasks(&file.text)
}

pub fn has_tasks(text: &str) -> bool {
    let starts_task = |line: &str| {
        line.trim_start().strip_prefix("[[").is_some_and(|it| it.trim_start().starts_with("task"))
    };
    text.contains("[[") && text.lines().any(starts_task)
}

/// The lines that are neither blank nor comments.
pub fn significant_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("--"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_word_after_comments_tells_the_language() {
        let language_of =
            |text: &str| language_of(&SourceFile { text: text.into(), ..SourceFile::default() });
        assert_eq!(language_of("NAME it\n---- MODULE M ----"), Some(Language::Tla));
        assert_eq!(language_of("-- NAME\n\n  MODULE main"), Some(Language::Smv));
        assert_eq!(language_of("NAME m"), Some(Language::Gclang));
        assert_eq!(language_of("WITH Text_IO;\nprocedure P is\n task body T is"), Some(Language::Ada));
        assert_eq!(language_of("MODUL"), None);
    }

    #[test]
    fn a_model_with_a_proposition_named_neg_is_no_algebra() {
        assert!(is_algebra("<gxl><edge><type value='neg'/></edge></gxl>"));
        assert!(!is_algebra("<gxl><attr name='neg'/><edge><attr name=\"weight\"/></edge></gxl>"));
    }
}
