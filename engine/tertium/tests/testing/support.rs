use serde_json::Value as Json;
use std::rc::Rc;
use tertium::testing::{Action, Fault, Options, Plan, Program, TestReport};
use tertium::{Request, SourceFile};

pub fn request(text: &str) -> Request {
    Request { files: vec![SourceFile { name: "model".into(), text: text.into() }], ..Request::default() }
}

/// A program whose state is its reply, from a function for the reset and one that changes the state.
struct Scripted<R, A> {
    state: Json,
    reset: R,
    /// Says whether it does the action.
    apply: A,
}

impl<R: FnMut(&Json) -> Json, A: FnMut(&mut Json, &Action) -> bool> Program for Scripted<R, A> {
    fn reset(&mut self, suggested: &Json) -> Result<Json, Fault> {
        self.state = (self.reset)(suggested);
        Ok(self.state.clone())
    }

    fn apply(&mut self, action: &Action) -> Result<Json, Fault> {
        Ok(if (self.apply)(&mut self.state, action) { self.state.clone() } else { "refused".into() })
    }
}

pub fn test(
    model: &str,
    options: &Options,
    reset: impl FnMut(&Json) -> Json,
    apply: impl FnMut(&mut Json, &Action) -> bool,
) -> TestReport {
    test_against(&request(model), options, reset, apply)
}

pub fn test_against(
    model: &Request,
    options: &Options,
    reset: impl FnMut(&Json) -> Json,
    apply: impl FnMut(&mut Json, &Action) -> bool,
) -> TestReport {
    tertium::testing::test(model, options, &mut Scripted { state: Json::Null, reset, apply }, Rc::new(()))
}

pub fn walks() -> Options {
    Options { plan: Plan { cases: 20, steps: 30, ..Plan::default() }, ..Options::default() }
}

pub fn cover() -> Options {
    Options { plan: Plan { covers: true, ..Plan::default() }, ..Options::default() }
}

pub fn guards() -> Options {
    Options { tests_guards: true, ..walks() }
}

pub fn add(number: &mut Json, amount: i64) -> bool {
    *number = (number.as_i64().unwrap() + amount).into();
    true
}

/// The actions of a failure's run.
pub fn actions(report: &TestReport) -> Vec<&str> {
    report
        .failure
        .as_ref()
        .unwrap()
        .run
        .trace
        .steps
        .iter()
        .map(|step| step.rule.as_deref().unwrap())
        .collect()
}

#[cfg(unix)]
pub mod command {
    use serde_json::Value as Json;
    use std::path::{Path, PathBuf};
    use std::process::{Command, Output};

    /// A new one, in which the command keeps its failing runs.
    pub fn folder(name: &str) -> PathBuf {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("testing").join(name);
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        folder
    }

    pub fn tertium_test(folder: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tertium"));
        command.arg("test").args(arguments).current_dir(folder).env("NO_COLOR", "1");
        command
    }

    pub fn printed(command: &mut Command) -> (i32, String) {
        let Output { status, stdout, stderr } = command.output().unwrap();
        (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
    }

    pub fn report(folder: &Path, arguments: &[&str]) -> (i32, Json) {
        let (status, text) = printed(&mut tertium_test(folder, &[&["--json"], arguments].concat()));
        (status, serde_json::from_str(&text).expect(&text))
    }
}
