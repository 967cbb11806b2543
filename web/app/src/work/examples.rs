use super::{Workspace, formulas_in_history};

pub struct Example {
    pub title: &'static str,
    /// What it teaches.
    pub lesson: &'static str,
    pub file: &'static str,
    text: &'static str,
    /// The properties of a model whose language has no place for them.
    history: &'static str,
}

impl Example {
    pub fn workspace(&self) -> Workspace {
        Workspace {
            properties: formulas_in_history(self.history),
            ..Workspace::of_file(self.file, self.text)
        }
    }
}

macro_rules! example {
    ($file:literal, $title:literal, $lesson:literal) => {
        example!("../../../../examples/", $file, $title, $lesson)
    };
    ($folder:literal, $file:literal, $title:literal, $lesson:literal) => {
        Example {
            title: $title,
            lesson: $lesson,
            file: $file,
            text: include_str!(concat!($folder, $file)),
            history: "",
        }
    };
}

pub const EXAMPLES: &[Example] = &[
    example!(
        "peterson.gc",
        "Peterson's mutual exclusion",
        "Safety, liveness and a counterexample that loops."
    ),
    example!("trip.gc", "A trip planner", "Free choices, and states in which it is fine to stop."),
    example!("ferryman.smv", "The ferryman's puzzle", "Let the checker find a shortest solution."),
    example!("semaphore.smv", "A semaphore", "Processes, fairness, and LTL beside CTL."),
    example!(
        "philosophers.gc",
        "Dining philosophers",
        "Arrays and families of rules, for a table of any size."
    ),
    example!(
        "partial.gc",
        "An unfinished design",
        "Kleene's third value, maybe, stands for what is still open."
    ),
    example!("stakeholders.gc", "Two stakeholders", "Merge two views, and see which disagreements matter."),
    Example {
        history: include_str!("../../../../examples/manual.ctl"),
        ..example!(
            "manual.xml",
            "A four-valued graph",
            "XChek's XML format: states and weighted transitions."
        )
    },
];

pub const TEMPLATES: &[Example] = &[
    example!("../../templates/", "model.gc", "New GCLang model", "Guarded commands, in any algebra."),
    example!("../../templates/", "model.smv", "New SMV model", "The language of NuSMV."),
];

/// What a first-time visitor sees.
pub fn first() -> Workspace {
    EXAMPLES[0].workspace()
}
