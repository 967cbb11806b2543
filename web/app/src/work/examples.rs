use super::Workspace;
use super::lists::read_properties;
use tertium_report::{AlgebraChoice, SourceFile};

pub struct Example {
    pub title: &'static str,
    /// What it teaches.
    pub lesson: &'static str,
    pub file: &'static str,
    pub text: &'static str,
    /// The properties of a model whose language has no place for them.
    history: &'static str,
    /// The name and text of the algebra that the model links to.
    algebra: Option<(&'static str, &'static str)>,
    /// The name and text of the file beside it that says what to check.
    companion: Option<(&'static str, &'static str)>,
}

impl Example {
    pub fn workspace(&self) -> Workspace {
        let file = |(name, text): (&str, &str)| SourceFile { name: name.into(), text: text.into() };
        Workspace {
            files: [(self.file, self.text)].into_iter().chain(self.companion).map(file).collect(),
            properties: read_properties(self.history),
            algebra: self.algebra.map(file).map(AlgebraChoice::File),
            ..Workspace::default()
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
            algebra: None,
            companion: None,
        }
    };
}

/// An example with its companion.
macro_rules! pair {
    ($file:literal, $companion:literal, $title:literal, $lesson:literal) => {
        Example {
            companion: Some(($companion, include_str!(concat!("../../../../examples/", $companion)))),
            ..example!($file, $title, $lesson)
        }
    };
}

/// What a first-time visitor sees, and what the tour is about.
pub const FIRST: Example =
    example!("microwave.gc", "A microwave oven", "Read a counterexample, and mend the bug.");

pub const GALLERY: &[(&str, &[Example])] = &[
    (
        "Start your own",
        &[
            example!("../../templates/", "model.gc", "New GCLang model", "Guarded commands, in any algebra."),
            example!("../../templates/", "model.smv", "New SMV model", "The language of NuSMV."),
            Example {
                companion: Some(("model.query", include_str!("../../templates/model.query"))),
                ..example!(
                    "../../templates/",
                    "model.adb",
                    "New Ada program",
                    "Tasks that meet in rendezvous."
                )
            },
        ],
    ),
    (
        "First steps",
        &[
            FIRST,
            example!("locks.gc", "Two locks", "A dead end: the state in which nothing can happen."),
            example!("trip.gc", "A trip planner", "Free choices, and states in which it is fine to stop."),
            example!(
                "peterson.gc",
                "Peterson's mutual exclusion",
                "Liveness, and a counterexample that loops."
            ),
            example!("crossing.smv", "A pedestrian crossing", "The SMV language, and properties in LTL."),
            example!("channel.gc", "A lossy channel", "Fairness rules out runs that are too unlucky."),
        ],
    ),
    (
        "Asking better questions",
        &[
            example!("alarm.gc", "A smoke alarm", "Vacuity: a property that holds for the wrong reason."),
            example!("thermostat.gc", "A thermostat", "Queries: leave a gap, and the checker fills it."),
            example!("ferryman.smv", "The ferryman's puzzle", "Let the checker find a shortest solution."),
        ],
    ),
    (
        "Larger models",
        &[
            example!("semaphore.smv", "A semaphore", "Modules that run as processes, one at a time."),
            example!(
                "philosophers.gc",
                "Dining philosophers",
                "Arrays and families of rules, for a table of any size."
            ),
            example!(
                "midpoint.smv",
                "Binary search's bug",
                "Machine words, and an overflow among billions of states."
            ),
            example!(
                "../../../../examples/testing/",
                "boiler.smv",
                "A steam boiler",
                "Assumptions and guarantees, and a model to test programs against."
            ),
        ],
    ),
    (
        "TLA+",
        &[
            pair!(
                "OneBitClock.tla",
                "OneBitClock.cfg",
                "A one-bit clock",
                "Actions, stuttering and fairness."
            ),
            pair!(
                "DieHard.tla",
                "DieHard.cfg",
                "Two water jugs",
                "A puzzle, solved by an invariant that fails."
            ),
            pair!(
                "Euclid.tla",
                "Euclid.cfg",
                "Euclid's algorithm",
                "Constants, sets, and checking that it ends."
            ),
            pair!(
                "Therac25.tla",
                "Therac25.cfg",
                "The Therac-25",
                "A race between an operator and a machine."
            ),
        ],
    ),
    (
        "Ada tasks",
        &[
            pair!(
                "readers_writers.adb",
                "readers_writers.query",
                "Readers and writers",
                "Predicates, and a writer that starves the readers."
            ),
            pair!(
                "dining.adb",
                "dining.query",
                "Philosophers as tasks",
                "A deadlock, and what each task waits for."
            ),
            pair!(
                "dining_host.adb",
                "dining_host.query",
                "Philosophers with a host",
                "No deadlock, and weak fairness."
            ),
            pair!(
                "bounded_buffer.adb",
                "bounded_buffer.query",
                "A bounded buffer",
                "Parameters, and ending properly."
            ),
            pair!(
                "gas_station.adb",
                "gas_station.query",
                "A gas station",
                "Customers, an operator and a pump."
            ),
        ],
    ),
    (
        "More than true and false",
        &[
            example!(
                "partial.gc",
                "An unfinished design",
                "Kleene's third value, maybe, stands for what is still open."
            ),
            example!("routes.gc", "Uncertain roads", "Five grades of belief, as weights on the steps."),
            example!(
                "stakeholders.gc",
                "Two stakeholders",
                "Merge two views, and see which disagreements matter."
            ),
            example!(
                "sensors.gc",
                "Unreliable sensors",
                "Belnap's logic tells no evidence from conflicting evidence."
            ),
            Example {
                algebra: Some((
                    "confidence.xml",
                    include_str!("../../../../examples/algebras/confidence.xml"),
                )),
                ..example!("release.gc", "Tests and reviews", "An algebra of your own, with six values.")
            },
            Example {
                history: include_str!("../../../../examples/manual.ctl"),
                ..example!(
                    "manual.xml",
                    "A four-valued graph",
                    "XChek's XML format: states and weighted transitions."
                )
            },
        ],
    ),
];

pub fn first() -> Workspace {
    FIRST.workspace()
}
