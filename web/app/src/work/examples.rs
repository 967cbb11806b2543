use super::Workspace;

pub struct Example {
    pub title: &'static str,
    /// What it teaches.
    pub lesson: &'static str,
    pub file: &'static str,
    text: &'static str,
}

impl Example {
    pub fn workspace(&self) -> Workspace {
        Workspace::of_file(self.file, self.text)
    }
}

macro_rules! example {
    ($folder:literal, $file:literal, $title:literal, $lesson:literal) => {
        Example {
            title: $title,
            lesson: $lesson,
            file: $file,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $file)),
        }
    };
}

pub const EXAMPLES: &[Example] = &[];

pub const TEMPLATES: &[Example] = &[
    example!("templates", "model.gc", "New GCLang model", "Guarded commands, in any algebra."),
    example!("templates", "model.smv", "New SMV model", "The language of NuSMV."),
];

/// What a first-time visitor sees.
pub fn first() -> Workspace {
    TEMPLATES[0].workspace()
}
