//! The file in which `tertium test` keeps a failing run. It may come from anyone.

use serde::{Deserialize, Serialize};
use tertium_report::{FORMAT, Trace};

const TAG: &str = "failing run";
/// Of each of the lists beside the trace. A reader shows those whole.
const MOST_LISTED: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    tertium: String,
    format: u32,
    /// One sentence on what went wrong.
    pub message: String,
    pub hints: Vec<String>,
    /// In the last state.
    pub differences: Vec<Difference>,
    /// The states are what the program reported. The steps are requests, whose weights are empty.
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub name: String,
    /// Such as `790`, `490..500` or `idle or busy`.
    pub expected: String,
    pub observed: String,
}

impl SavedRun {
    pub const MOST_BYTES: usize = 16 << 20;

    pub fn new(message: String, hints: Vec<String>, trace: Trace, differences: Vec<Difference>) -> SavedRun {
        SavedRun { tertium: TAG.into(), format: FORMAT, message, hints, differences, trace }
    }

    /// Goes by its tag, so that a damaged file is known too.
    pub fn is_in(text: &str) -> bool {
        let is_tag = |(at, key): (usize, &str)| {
            text[at + key.len()..].trim_start_matches([':', ' ', '"']).starts_with(TAG)
        };
        text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
            && text.match_indices(r#""tertium""#).any(is_tag)
    }

    /// The error completes a sentence that starts with the file's name.
    pub fn read(text: &str) -> Result<SavedRun, &'static str> {
        const DAMAGED: &str = "is damaged, or is not the very file that `tertium test` saved";
        if text.len() > SavedRun::MOST_BYTES {
            return Err("is larger than the 16 MB that a saved run may be");
        }
        let Ok(mut run) = serde_json::from_str::<SavedRun>(text.trim_start_matches('\u{feff}')) else {
            return Err(if SavedRun::is_in(text) {
                DAMAGED
            } else {
                "is not a run that `tertium test` saved"
            });
        };
        if run.format > FORMAT {
            return Err("is from a newer Tertium than this one");
        }
        let Trace { states, steps, loop_start, remarks, positions, .. } = &mut run.trace;
        let is_path = states.len() == steps.len() + 1 && loop_start.is_none() && positions.is_empty();
        if run.tertium != TAG || !is_path || remarks.iter().any(|remark| remark.state >= states.len()) {
            return Err(DAMAGED);
        }
        // They point into a model that need not be the one that is open.
        steps.iter_mut().for_each(|step| step.location = None);
        remarks.drain(..remarks.len().saturating_sub(MOST_LISTED));
        run.hints.truncate(MOST_LISTED);
        run.differences.truncate(MOST_LISTED);
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::lasso;
    use tertium_report::{Location, Remark};

    fn sample() -> SavedRun {
        let mut trace = Trace { loop_start: None, ..lasso() };
        trace.steps.pop();
        let difference = Difference { name: "n".into(), expected: "1".into(), observed: "-1".into() };
        SavedRun::new("Wrong.".into(), vec!["A hint.".into()], trace, vec![difference])
    }

    fn read_changed(change: impl FnOnce(&mut SavedRun)) -> Result<SavedRun, &'static str> {
        let mut run = sample();
        change(&mut run);
        SavedRun::read(&serde_json::to_string_pretty(&run).unwrap())
    }

    #[test]
    fn a_run_is_read_back_without_its_places_in_the_model() {
        assert_eq!(read_changed(|run| run.trace.steps[0].location = Some(Location::default())), Ok(sample()));
        let text = format!("\u{feff}{}", serde_json::to_string(&sample()).unwrap());
        let sorted = format!("{:#}", serde_json::to_value(sample()).unwrap());
        assert!(SavedRun::is_in(&text) && SavedRun::is_in(&sorted));
        assert!(!SavedRun::is_in(r#"{"tertium": "exercise", "title": "failing run"}"#));
        assert_eq!(SavedRun::read(&text), Ok(sample()));
    }

    #[test]
    fn what_is_no_path_is_refused() {
        let changes: [fn(&mut SavedRun); 6] = [
            |run| run.trace.states.clear(),
            |run| run.trace.steps.clear(),
            |run| run.trace.loop_start = Some(0),
            |run| run.trace.positions = vec![0, 9],
            |run| run.trace.remarks[0].state = 2,
            |run| run.tertium = "exercise".into(),
        ];
        for change in changes {
            assert!(read_changed(change).unwrap_err().contains("damaged"));
        }
        assert!(read_changed(|run| run.format += 1).unwrap_err().contains("newer"));
        assert!(
            read_changed(|run| run.message = "x".repeat(SavedRun::MOST_BYTES)).unwrap_err().contains("16 MB")
        );
        assert!(SavedRun::read(r#"{"tertium": "failing run", "form"#).unwrap_err().contains("damaged"));
        assert!(SavedRun::read(r#"-- {"tertium": "failing run"}"#).unwrap_err().contains("not a run"));
    }

    #[test]
    fn long_lists_are_cut_and_the_last_remarks_kept() {
        let run = read_changed(|run| {
            run.hints = vec![String::new(); 999];
            run.differences = vec![run.differences[0].clone(); 999];
            run.trace.remarks.splice(0..0, vec![Remark { state: 0, text: "refused".into() }; 999]);
        });
        let SavedRun { hints, differences, trace, .. } = run.unwrap();
        assert_eq!([hints.len(), differences.len(), trace.remarks.len()], [MOST_LISTED; 3]);
        assert_eq!(trace.remarks.last(), sample().trace.remarks.last());
    }
}
