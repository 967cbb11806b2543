//! The laws in `tests/laws` hold just where they say, in the checker and in the second checker.

mod files;
mod operators;

use files::{FILES, Scope, Setting, lower};
use std::collections::BTreeSet;
use std::process::Command;
use std::rc::Rc;
use tertium::{Agreement, Formula, Logic, Report, Request, Verdict};
use tertium_audit::{Audit, Limits};

/// With more values, the second checker takes too long over a whole file of LTL laws.
const AUDITED_LTL_VALUES: usize = 3;

fn check(request: &Request) -> Report {
    let report = tertium::check(request, Rc::new(()));
    assert!(!report.is_refused() && report.limit.is_none(), "{:#?}", report.diagnostics);
    report
}

/// The number of states in which a CTL formula is not top, by the second checker.
fn states_that_break(formula: &str, setting: &Setting) -> usize {
    let model = lower(&with_formulas(&setting.request, [formula.into()])).unwrap();
    let values = Audit::new(&model, Limits::default()).unwrap().values_in_states(0).unwrap().unwrap();
    values.iter().filter(|&&value| value != setting.algebra.top()).count()
}

fn with_formulas(request: &Request, texts: impl IntoIterator<Item = String>) -> Request {
    let formula = |text| Formula { origin: "test".into(), text, logic: Logic::Ctl };
    Request {
        properties: texts.into_iter().map(formula).collect(),
        skip_model_properties: true,
        ..request.clone()
    }
}

/// All that is amiss, so that one run shows which laws a fault breaks.
fn surprises(setting: &Setting) -> Vec<String> {
    let Setting { label, algebra, request, states } = setting;
    let lines: Vec<&str> = request.files[0].text.lines().collect();
    let is_all_ltl = lines.iter().all(|line| !line.contains("SPEC ") || line.starts_with("LTLSPEC "));
    let audit = !is_all_ltl || algebra.size() <= AUDITED_LTL_VALUES;
    let (report, mut surprises) = (check(&Request { audit, ..request.clone() }), Vec::new());
    if report.reachable != Some(states.to_string()) {
        surprises.push(format!("{label}: {:?} states, not {states}", report.reachable));
    }
    for finding in report.audit.iter().flat_map(|audit| &audit.findings) {
        if finding.audit != Agreement::Agrees {
            surprises.push(format!("{label}: {}", finding.note));
        }
    }
    assert_eq!(report.properties.len(), lines.iter().filter(|line| line.contains("SPEC ")).count());
    for law in &report.properties {
        let mut note =
            |what: String| surprises.push(format!("{label}: {} {what}", law.name.as_ref().unwrap()));
        let scope = Scope::of_line(lines[law.location.end_line as usize - 1]);
        let is_as_stated = match law.verdict {
            Verdict::Holds => scope.includes(setting) && scope != Scope::Unfounded,
            Verdict::Fails | Verdict::Partial => !scope.includes(setting),
            Verdict::Unfounded => scope == Scope::Unfounded,
            Verdict::Answered | Verdict::Unknown => false,
        };
        if !is_as_stated {
            note(format!("has the verdict `{}`", law.verdict.name()));
        }
        if audit && [law.audit, law.audit_negation] != [Some(Agreement::Agrees); 2] {
            note(format!("is not confirmed: {:?}", law.audit_note));
        }
        if scope == Scope::AllStatesButOne {
            let count = states_that_break(&law.text, setting);
            if count != 1 {
                note(format!("fails in {count} states"));
            }
        }
    }
    surprises
}

#[test]
fn each_law_holds_where_it_says_and_nowhere_else() {
    let surprises: Vec<String> = std::thread::scope(|scope| {
        let runs = FILES
            .each_ref()
            .map(|file| scope.spawn(|| file.settings().iter().flat_map(surprises).collect::<Vec<_>>()));
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert!(surprises.is_empty(), "{} surprises:\n{}", surprises.len(), surprises.join("\n"));
}

/// With two values every law applies, and whatever else is there is marked to fail.
#[test]
fn the_command_passes_each_file_as_it_stands() {
    for file in &FILES {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tertium"));
        let output = command.args(["check", file.name]).current_dir(files::folder()).output().unwrap();
        let status = i32::from(file.text().contains(" -- unfounded"));
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{}: {complaints}", file.name);
    }
}

/// A checker that passed over a value, or took two for one, could still find every law true.
#[test]
fn a_claim_fails_for_any_one_pair_of_values() {
    for setting in FILES.iter().find(|file| file.name == "lattice.gc").unwrap().settings() {
        let names: Vec<&str> =
            setting.algebra.elements().map(|value| setting.algebra.name_of(value)).collect();
        let pairs: Vec<[&str; 2]> = names.iter().flat_map(|&a| names.iter().map(move |&b| [a, b])).collect();
        let claims = pairs.iter().map(|[a, b]| format!("AG !(a = {a} & b = {b})"));
        let report = check(&with_formulas(&setting.request, claims));
        assert_eq!(report.properties.len(), pairs.len());
        for (claim, pair) in report.properties.iter().zip(pairs) {
            assert_eq!(claim.verdict, Verdict::Fails, "{}: {}", setting.label, claim.text);
            let state = &claim.trace.as_ref().unwrap().states[0];
            assert_eq!(["a", "b"].map(|name| state[name].to_string()), pair, "{}", setting.label);
        }
    }
}

/// Lowering sees that `a & a = a` is true, and such a law would test nothing after it.
#[test]
fn no_law_is_settled_before_the_checker_sees_it() {
    let mut settled = BTreeSet::new();
    for setting in FILES.iter().flat_map(|file| file.settings()) {
        let (mut model, text) = (lower(&setting.request).unwrap(), &setting.request.files[0].text);
        for law in &model.properties {
            let formula = law.claim.formulas()[0];
            let merged = formula.with_merged_atoms(&mut model.exprs);
            for (atom, span) in formula.atoms().into_iter().chain(merged.atoms()) {
                let written = text[span.start as usize..span.end as usize].to_lowercase();
                if model.exprs.as_constant(atom).is_some() && written != "true" && written != "false" {
                    settled.insert(format!("{}: `{written}`", law.name.as_ref().unwrap()));
                }
            }
        }
    }
    assert!(settled.is_empty(), "{settled:#?}");
}

#[test]
fn every_file_is_checked_and_says_each_thing_once() {
    let entries = std::fs::read_dir(files::folder()).unwrap();
    let found: BTreeSet<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(found, FILES.iter().map(|file| file.name.into()).collect());
    let (mut laws, mut others) = (0, 0);
    for file in &FILES {
        let properties = lower(&file.settings()[0].request).unwrap().properties;
        let names: BTreeSet<_> = properties.iter().filter_map(|law| law.name.as_ref()).collect();
        let texts: BTreeSet<_> = properties.iter().map(|law| law.text.as_str()).collect();
        assert_eq!([names.len(), texts.len()], [properties.len(); 2], "{}", file.name);
        let failing = properties.iter().filter(|law| law.expected_to_fail).count();
        assert!(failing > 0, "{} needs a claim that fails", file.name);
        (laws, others) = (laws + properties.len() - failing, others + failing);
    }
    println!("{laws} laws, and {others} claims that must fail");
}
