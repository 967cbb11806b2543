//! Each example gives what its comments promise. The comment above a property starts with its verdict or value.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tertium::{Formula, Host, Logic, Report, Request, SourceFile};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")
}

fn read(name: &str) -> Option<SourceFile> {
    Some(SourceFile { name: name.into(), text: fs::read_to_string(folder().join(name)).ok()? })
}

/// The example with the files that go with it.
fn request(name: &str) -> Request {
    let model = read(name).unwrap();
    let history = name.strip_suffix(".xml").and_then(|stem| read(&format!("{stem}.ctl")));
    let history = history.map(|file| Formula { origin: file.name, text: file.text, logic: Logic::History });
    Request { files: vec![model], properties: history.into_iter().collect(), ..Request::default() }
}

struct Folder;

impl Host for Folder {
    fn linked_file(&self, _from: &str, link: &str) -> Option<SourceFile> {
        read(link)
    }
}

fn check(request: &Request) -> Report {
    let report = tertium::check(request, Rc::new(Folder));
    assert!(!report.is_refused(), "{:#?}", report.diagnostics);
    report
}

/// The first line of the comment that ends just above a line.
fn promise(text: &str, line: u32) -> &str {
    let above: Vec<&str> = text.lines().take(line as usize - 1).collect();
    above
        .iter()
        .rev()
        .map_while(|line| ["-- ", "\\* ", "; "].iter().find_map(|mark| line.strip_prefix(mark)))
        .last()
        .unwrap_or_default()
}

#[test]
fn every_example_keeps_its_promises() {
    let names =
        fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let models: Vec<_> = names
        .filter(|name| [".gc", ".smv", ".xml", ".tla", ".adb"].iter().any(|it| name.ends_with(it)))
        .collect();
    assert!(models.len() >= 20);
    for name in models {
        let request = request(&name);
        let report = check(&request);
        assert_eq!(report.has_forbidden_dead_end(), request.files[0].text.contains("-- Dead end:"), "{name}");
        assert_eq!(report.diagnostics.is_empty(), name != "alarm.gc", "{name}: {:#?}", report.diagnostics);
        assert!(!report.properties.is_empty(), "{name}");
        for property in &report.properties {
            let text = read(&property.location.file).unwrap().text;
            let promise = promise(&text, property.location.line);
            let word = promise.split([':', ',', ' ']).next().unwrap_or_default();
            let (verdict, value) = (property.verdict.name(), property.value.as_deref());
            let is_kept = word.eq_ignore_ascii_case(verdict) || Some(word) == value;
            assert!(is_kept, "{name}: `{}` is {verdict} {value:?}, not {promise:?}", property.text);
            for filling in property.solutions.iter().flatten().flat_map(|solution| solution.values()) {
                assert!(promise.contains(&format!("`{}`", filling.formula)), "{name}: {filling:?}");
            }
        }
    }
}

fn edited(name: &str, edits: &[(&str, &str)]) -> Request {
    let mut request = request(name);
    for (old, new) in edits {
        assert!(request.files[0].text.contains(old), "{name} has no `{old}`");
        request.files[0].text = request.files[0].text.replace(old, new);
    }
    request
}

/// The values after the edits that an example suggests, and a last word on dead ends.
fn tried(name: &str, edits: &[(&str, &str)]) -> String {
    let report = check(&edited(name, edits));
    let values = report.properties.iter().filter_map(|property| property.value.as_deref());
    values.chain(report.has_forbidden_dead_end().then_some("stuck")).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_suggested_edits_do_what_they_say() {
    assert_eq!(tried("microwave.gc", &[("door := open", "door := open; heating := false")]), "T T");
    assert!(tried("peterson.gc", &[("turn := 2", "turn := 1")]).starts_with('F'));
    assert!(
        tried("philosophers.gc", &[("last_differs := true", "last_differs := false")]).ends_with("stuck")
    );
    assert_eq!(tried("OneBitClock.tla", &[(" /\\ WF_bit(Tick)", "")]), "T F");
    assert_eq!(tried("Therac25.tla", &[("IF NoticesEdits", "IF TRUE")]), "T T");
    assert_eq!(tried("channel.gc", &[("FAIRNESS !noisy", "")]), "F F");
    assert_eq!(tried("alarm.gc", &[("armed & !armed", "armed")]), "T M T");

    let ben = ("when printer = nobody :", "when printer = nobody & scanner = nobody :");
    let ann = ("when scanner = nobody :", "when scanner = nobody & printer = nobody :");
    assert_eq!(tried("locks.gc", &[ben]), "T F stuck");
    assert_eq!(tried("locks.gc", &[ben, ann]), "T T");
}

#[test]
fn the_suggested_edits_of_the_ada_programs_do_what_they_say() {
    assert_eq!(tried("readers_writers.adb", &[(" and Active_Readers = 0 =>", " =>")]), "F T F");
    let lower_first = ("(Own).Take", "(Seat'Min (Own, Own + 1)).Take");
    let higher_next = ("(Own + 1).Take", "(Seat'Max (Own, Own + 1)).Take");
    assert_eq!(tried("dining.adb", &[higher_next, lower_first]), "T T");
    assert!(tried("bounded_buffer.adb", &[("or terminate;", "")]).ends_with("stuck"));
    assert!(tried("bounded_buffer.adb", &[("Front := Front + 1;", "")]).starts_with('F'));
    assert!(tried("gas_station.adb", &[("when not Busy =>", "")]).ends_with("stuck"));

    let unguarded = edited("dining_host.adb", &[("when Seated < N - 1 =>", "")]);
    let error = tertium::check(&unguarded, Rc::new(Folder)).diagnostics.remove(0);
    assert!(error.message.contains("Seated") && error.trace.is_some(), "{error:?}");
}

#[test]
fn the_tla_examples_have_the_states_that_tlc_counts() {
    for (name, states) in [("OneBitClock", "2"), ("DieHard", "16"), ("Euclid", "740"), ("Therac25", "14")] {
        let report = check(&Request { count_states: true, audit: true, ..request(&format!("{name}.tla")) });
        assert_eq!((report.reachable.as_deref(), report.audit_disagrees()), (Some(states), false), "{name}");
    }
    let solution = check(&request("DieHard.tla")).properties.remove(1).trace.unwrap();
    let rules: Vec<_> = solution.steps.iter().flat_map(|step| step.rule.as_deref()).collect();
    assert_eq!(rules, ["FillBig", "BigIntoSmall", "EmptySmall", "BigIntoSmall", "FillBig", "BigIntoSmall"]);
}

#[test]
fn a_broken_invariant_is_reported_although_the_states_have_no_end() {
    let mut request = request("OneBitClock.tla");
    for endless in ["bit + 1", "<<1, 2>>[bit + 1]"] {
        request.files[0].text = read("OneBitClock.tla").unwrap().text.replace("1 - bit", endless);
        let report = check(&Request { count_states: true, ..request.clone() });
        assert!(report.properties.iter().map(|it| it.verdict.name()).eq(["fails", "unknown"]), "{endless}");
        assert_eq!(report.properties[0].trace.as_ref().unwrap().states[1]["bit"].to_string(), "2");
        assert_eq!((report.dead_end, report.reachable), (None, None));
        assert!(tertium::export_smv(&request, &Folder).is_err());
    }
}
