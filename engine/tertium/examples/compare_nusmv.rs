//! Compares Tertium with the NuSMV binary that the variable `NUSMV` names, on random models.
//!
//! `SEEDS` works as in the random tests. Every fifth seed also gives an exported model of each language.

#[path = "../tests/random/generate/mod.rs"]
mod generate;
#[path = "../tests/random/seeds.rs"]
mod seeds;

use generate::memory;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};
use tertium_audit::{Audit, Limits};
use tertium_model::{Claim, Model, Paths, Role};
use tertium_report::{Language, PropertyKind, Report, Request, Verdict};

const SCRIPT: &str = "set on_failure_script_quits\ngo\ncheck_fsm\nprint_reachable_states\ncheck_property\nshow_property\nquit\n";
const PATIENCE: Duration = Duration::from_secs(5);
/// NuSMV numbers its properties kind by kind.
const KINDS: [PropertyKind; 4] =
    [PropertyKind::Ctl, PropertyKind::Compute, PropertyKind::Ltl, PropertyKind::Invar];

struct Comparison {
    nusmv: PathBuf,
    folder: PathBuf,
    tally: BTreeMap<&'static str, usize>,
}

/// What NuSMV says of a model that it accepts.
struct Reference {
    reachable: String,
    dead_end: bool,
    has_fair_state: bool,
    /// By index, and spelled as in Tertium's reports.
    values: Vec<String>,
}

impl Reference {
    /// `None` if the model was refused.
    fn read(output: &str) -> Option<Reference> {
        let (_, list) = output.split_once("PROPERTY LIST  ---")?;
        let statuses = list.lines().filter_map(|line| line.strip_prefix("  [")?.split_whitespace().nth(1));
        let value = |status| match status {
            "True" => "T",
            "False" => "F",
            "Infinite" => "infinity",
            "Undefined" => "undefined",
            number => number,
        };
        Some(Reference {
            reachable: output.split_once("reachable states: ")?.1.split(' ').next()?.into(),
            dead_end: output.contains("is not deadlock-free"),
            has_fair_state: !output.contains("fair states are empty"),
            values: statuses.map(value).map(String::from).collect(),
        })
    }
}

impl Comparison {
    fn count(&mut self, outcome: &'static str) {
        *self.tally.entry(outcome).or_default() += 1;
    }

    /// All that NuSMV prints, or `None` if it does not finish.
    fn run_nusmv(&self, text: &str) -> Option<String> {
        let [model, script, output] = ["model.smv", "script", "output"].map(|name| self.folder.join(name));
        fs::write(&model, text).and_then(|()| fs::write(&script, SCRIPT)).expect("the folder is writable");
        let file = File::create(&output).expect("the folder is writable");
        let mut command = Command::new(&self.nusmv);
        command.args(["-dcx", "-source"]).args([script, model]).stdin(Stdio::null());
        command.stderr(file.try_clone().expect("a file can be shared")).stdout(file);
        let (mut child, start) = (command.spawn().expect("NUSMV names a program"), Instant::now());
        while child.try_wait().expect("the child is ours").is_none() {
            if start.elapsed() > PATIENCE {
                child.kill().and_then(|()| child.wait()).expect("the child is ours");
                return None;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Some(String::from_utf8_lossy(&fs::read(output).expect("it was just written")).into())
    }

    fn case(&mut self, request: &Request, exported: bool) -> Result<(), String> {
        let request = Request { count_states: true, skip_traces: true, ..request.clone() };
        let report = tertium::check(&request, Rc::new(()));
        let model = tertium_lower::lower(&request, &|_, _| None).model;
        let text = match &model {
            _ if !exported => {
                let texts: String = request.files.iter().map(|file| file.text.as_str()).collect();
                texts.replace(memory::WITH_ARRAY, memory::WITHOUT_ARRAY)
            }
            Some(model) => tertium_export::to_smv(model).map_err(|error| error.message)?,
            None => return Err("a generated model is not read".into()),
        };
        let Some(output) = self.run_nusmv(&text) else {
            self.count("NuSMV does not finish");
            return Ok(());
        };
        match (Reference::read(&output), model) {
            (None, _) if output.contains("Assertion `") => self.count("NuSMV crashes"),
            (None, _) if exported => return Err(format!("NuSMV refuses the export\n{text}\n{output}")),
            (None, _) if report.is_refused() => self.count("both refuse"),
            (None, Some(model)) if report.diagnostics.is_empty() && is_excused(&model, &output) => {
                self.count("only NuSMV refuses, with no warning, for an undefined value never reached")
            }
            (None, _) if report.diagnostics.is_empty() => {
                let complaint: Vec<&str> = output.lines().filter(|line| !line.starts_with("***")).collect();
                return Err(format!("only NuSMV refuses, with no warning: {}", complaint.join(" ")));
            }
            (None, _) => self.count("only NuSMV refuses, and Tertium warns"),
            (Some(_), _) if exported && report.is_refused() => self.count("exports of refused models"),
            (Some(reference), Some(model)) if !report.is_refused() => {
                self.count(if exported { "exports compared" } else { "models compared" });
                self.results(&model, &report, &reference)?;
            }
            (Some(_), Some(model)) if audit(&model).is_some_and(|audit| !audit.faults().is_empty()) => {
                self.count("only Tertium refuses, and the audit reaches the undefined value")
            }
            (Some(_), _) => return Err(format!("only Tertium refuses: {}", report.diagnostics[0].message)),
        }
        Ok(())
    }

    fn results(&mut self, model: &Model, report: &Report, reference: &Reference) -> Result<(), String> {
        let differ = |what: &str, ours: &str, theirs: &str| {
            if ours == theirs { Ok(()) } else { Err(format!("{what} is {ours}, but NuSMV says {theirs}")) }
        };
        differ("reachable", report.reachable.as_deref().unwrap_or("unknown"), &reference.reachable)?;
        if model.final_states.is_empty() {
            differ(
                "dead_end",
                &(report.dead_end == Some(true)).to_string(),
                &reference.dead_end.to_string(),
            )?;
        }
        let mut properties: Vec<_> = report.properties.iter().zip(0..).collect();
        properties.sort_by_key(|(property, _)| KINDS.iter().position(|&kind| kind == property.kind));
        differ(
            "the number of properties",
            &properties.len().to_string(),
            &reference.values.len().to_string(),
        )?;
        for ((property, index), expected) in properties.into_iter().zip(&reference.values) {
            let (claim, value) = (&model.properties[index].claim, property.value.as_deref());
            if !have_same_rules(model, claim, reference) {
                self.count("values with other rules");
            } else if value == Some("F") && expected == "T" && may_lose_paths(model, claim) {
                let answer = audit(model).and_then(|audit| audit.answer(index).ok());
                if answer.and_then(|answer| answer.value).as_deref() != value {
                    return Err(format!("{} is F, but neither NuSMV nor the audit says so", property.text));
                }
                self.count("values under compassion where the audit confirms Tertium against NuSMV");
            } else {
                self.count(if property.verdict == Verdict::Unfounded {
                    "values compared, unfounded"
                } else {
                    "values compared"
                });
                differ(&property.text, value.unwrap_or("unknown"), expected)?;
            }
        }
        Ok(())
    }
}

fn audit(model: &Model) -> Option<Audit> {
    Audit::new(model, Limits::default()).ok()
}

/// Tertium cannot warn of an undefined value in a part that it folds away.
fn is_excused(model: &Model, output: &str) -> bool {
    ["not exhaustive", "Division by zero", "outside of allowed range", "cannot assign value"]
        .iter()
        .any(|complaint| output.contains(complaint))
        && audit(model).is_some_and(|audit| audit.faults().is_empty())
}

/// NuSMV loses fair paths where a model has both compassion and inputs or processes.
fn may_lose_paths(model: &Model, claim: &Claim) -> bool {
    let has_inputs = model.exprs.variables().iter().any(|variable| variable.role == Role::Input);
    matches!(claim, Claim::Ltl(_)) && !model.compassion.is_empty() && (has_inputs || model.actions.len() > 1)
}

fn have_same_rules(model: &Model, claim: &Claim, reference: &Reference) -> bool {
    let stays = model.paths == Paths::Stay;
    match claim {
        Claim::Invariant(_) => true,
        _ if stays && reference.dead_end => false,
        Claim::Ltl(_) => true,
        // With no fair state at all, NuSMV's greatest distance is 0 where it is otherwise undefined.
        Claim::Compute { .. } if !reference.has_fair_state => false,
        _ => model.compassion.is_empty() && (!stays || model.justice.is_empty()),
    }
}

fn main() -> ExitCode {
    let Some(nusmv) = std::env::var_os("NUSMV") else {
        eprintln!("set NUSMV to the path of a NuSMV 2.7 binary");
        return ExitCode::FAILURE;
    };
    let folder = std::env::temp_dir().join(format!("tertium-nusmv-{}", std::process::id()));
    fs::create_dir_all(&folder).expect("the temporary folder is writable");
    let mut comparison = Comparison { nusmv: nusmv.into(), folder, tally: BTreeMap::new() };
    for seed in seeds::from_environment(2500) {
        let exports = [Language::Smv, Language::Gclang, Language::Xml].map(|language| (language, true));
        for (language, exported) in
            [(Language::Smv, false)].into_iter().chain(exports.into_iter().filter(|_| seed % 5 == 0))
        {
            let request = generate::request(language, seed, true);
            if let Err(error) = seeds::catching(|| comparison.case(&request, exported)) {
                println!(
                    "=== {language:?} seed {seed}, exported: {exported}: {error}\n{}",
                    generate::describe(&request)
                );
                comparison.count("disagreements");
            }
        }
    }
    fs::remove_dir_all(&comparison.folder).expect("the folder is ours");
    println!("{:#?}", comparison.tally);
    if comparison.tally.contains_key("disagreements") { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
