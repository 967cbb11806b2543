use crate::SourceFile;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Gclang,
    Smv,
    Xml,
    Tla,
    Ada,
}

/// Each language with its name, its extension, and that of the companion file which says what to check.
const LANGUAGES: [(Language, &str, &str, Option<&str>); 5] = [
    (Language::Gclang, "GCLang", "gc", None),
    (Language::Smv, "SMV", "smv", None),
    (Language::Xml, "XML", "xml", None),
    (Language::Tla, "TLA+", "tla", Some("cfg")),
    (Language::Ada, "Ada", "adb", Some("query")),
];

impl Language {
    pub fn name(self) -> &'static str {
        LANGUAGES[self as usize].1
    }

    pub fn extension(self) -> &'static str {
        LANGUAGES[self as usize].2
    }

    /// The extension of the file beside a model that says what to check, if the language has one.
    pub fn companion(self) -> Option<&'static str> {
        LANGUAGES[self as usize].3
    }

    /// Whether a model can have several files.
    pub fn combines_files(self) -> bool {
        self == Language::Smv || self.companion().is_some()
    }
}

impl SourceFile {
    /// The name without its folders and its extension.
    pub fn stem(&self) -> &str {
        let base = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        base.rsplit_once('.').map_or(base, |(stem, _)| stem)
    }

    /// The language that the extension names, of a model or of its companion.
    pub fn language(&self) -> Option<Language> {
        let extension = self.name.rsplit_once('.')?.1.to_ascii_lowercase();
        if matches!(extension.as_str(), "a" | "ada" | "ads") {
            return Some(Language::Ada);
        }
        let is_named = |it: &Language| it.extension() == extension || it.companion() == Some(&extension);
        LANGUAGES.iter().map(|(language, ..)| *language).find(is_named)
    }

    pub fn is_companion(&self) -> bool {
        let extension = self.language().and_then(Language::companion);
        extension.is_some_and(|extension| self.name.to_ascii_lowercase().ends_with(extension))
    }

    /// Whether a line starts as only Ada's do.
    pub fn looks_like_ada(&self) -> bool {
        let starts =
            |line: &str| line.split_whitespace().take(2).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let is_ada = |start: String| start == "task body" || start.starts_with("with ada.");
        self.text.split(['\n', '\r']).map(starts).any(is_ada)
    }

    /// The name of the module, if a line such as `---- MODULE Name ----` shows the text to be TLA+.
    pub fn tla_module(&self) -> Option<&str> {
        self.text.lines().find_map(|line| {
            let title = line
                .trim_start_matches([' ', '\t', '\u{feff}'])
                .strip_prefix("----")?
                .trim_end()
                .strip_suffix("----")?;
            let name = title.trim_matches('-').trim().strip_prefix("MODULE ")?.trim();
            name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_').then_some(name)
        })
    }
}
