//! The exercises that come with the page.

use tertium_report::SourceFile;

pub const TEMPLATE: &str = include_str!("../../templates/exercise.toml");

pub struct Lesson {
    pub teaches: &'static str,
    source: &'static str,
}

impl Lesson {
    pub fn title(&self) -> &'static str {
        let title = self.source.lines().find_map(|line| line.strip_prefix("title = "));
        title.unwrap_or_default().trim_matches('"')
    }

    pub fn file(&self) -> SourceFile {
        SourceFile { name: "exercise.toml".into(), text: self.source.into() }
    }
}

macro_rules! lesson {
    ($folder:literal, $teaches:literal) => {
        Lesson {
            teaches: $teaches,
            source: include_str!(concat!("../../../../examples/exercises/", $folder, "/exercise.toml")),
        }
    };
}

pub const COURSE: &[Lesson] = &[
    lesson!("counter", "Write your first rule."),
    lesson!("traffic-light", "Repair a model in SMV."),
    lesson!("jugs", "Find a path in the simulator."),
    lesson!("requests", "Turn requirements into LTL."),
    lesson!("branching", "Say in CTL what stays possible."),
    lesson!("mutex", "Design a lock that is safe and fair."),
    lesson!("fairness", "Predict what fairness changes."),
    lesson!("vacuity", "Mend a model that passes for no reason."),
    lesson!("partial", "Predict values in Kleene's logic."),
    lesson!("queries", "Answer a query yourself."),
];
