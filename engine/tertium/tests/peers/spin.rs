//! SPIN gives Tertium's verdicts on the exported Promela, with the commands that the file's header gives.

use crate::tools::{Folder, ada_examples, files, program};
use crate::{generate, seeds};
use std::rc::Rc;
use tertium::{Language, Request, SourceFile};

/// What the search finds.
fn search(folder: &Folder, options: &str) -> &'static str {
    // The small hash table only saves time.
    let printed = folder.run(&format!("./pan -w16 -m100000 {options}"));
    assert!(!printed.contains("too small"), "{printed}");
    let first = printed.lines().find(|line| line.starts_with("pan:1:")).unwrap_or_default();
    let mut findings =
        ["invalid end state", "assertion violated", "acceptance cycle", "end state in claim"].into_iter();
    let finding = findings.find(|finding| first.contains(finding));
    finding.or(printed.contains("errors: 0").then_some("nothing")).unwrap_or_else(|| panic!("{printed}"))
}

fn build(folder: &Folder, options: &str) {
    let printed = folder.run(&format!("spin {options} -a model.pml")) + &folder.run("gcc -o pan pan.c");
    assert!(!printed.to_lowercase().contains("error:") && !printed.contains("warning:"), "{printed}");
}

/// Returns what both tools find: in the search without a claim, and then for each property.
fn compare(request: &Request, folder: &Folder) -> Vec<&'static str> {
    let (report, text) =
        (tertium::check(request, Rc::new(())), tertium::export_promela(request, &()).unwrap());
    folder.write("model.pml", &text);
    build(folder, "");
    if report.is_refused() {
        assert_eq!(search(folder, "-E"), "assertion violated", "{text}");
        return vec!["undefined"];
    }
    let is_stuck = report.has_forbidden_dead_end();
    assert_eq!(search(folder, ""), if is_stuck { "invalid end state" } else { "nothing" }, "{text}");
    let mut findings = vec![if is_stuck { "stuck" } else { "live" }];

    build(folder, "-DLTL");
    let claims = text.lines().filter(|line| line.starts_with("ltl ") || line.starts_with("/* Left out"));
    assert_eq!(claims.clone().count(), report.properties.len());
    for (line, property) in claims.zip(&report.properties) {
        let Some(name) = line.strip_prefix("ltl ").and_then(|rest| rest.split(' ').next()) else {
            findings.push("-");
            continue;
        };
        let holds = search(folder, &format!("-a -N {name}")) == "nothing";
        assert_eq!(property.value.as_deref(), Some(if holds { "T" } else { "F" }), "{name} in\n{text}");
        findings.push(if holds { "holds" } else { "fails" });
    }
    findings
}

fn count(findings: &[&str]) -> [usize; 6] {
    let kinds = ["live", "stuck", "undefined", "holds", "fails", "-"];
    let counts = kinds.map(|kind| findings.iter().filter(|&&it| it == kind).count());
    println!("{kinds:?}: {counts:?}");
    counts
}

fn gclang(text: &str) -> Request {
    Request { files: vec![SourceFile { name: "model.gc".into(), text: text.into() }], ..Request::default() }
}

#[test]
fn the_ada_examples_have_the_same_verdicts() {
    let folder = Folder::new("spin-ada");
    let findings: Vec<_> = ada_examples().iter().flat_map(|example| compare(example, &folder)).collect();
    let [_, stuck, undefined, holds, fails, left_out] = count(&findings);
    assert!((stuck, undefined, left_out) == (1, 0, 1) && holds >= 10 && fails >= 5);
}

#[test]
fn the_two_valued_gclang_examples_have_the_same_verdicts() {
    let folder = Folder::new("spin-gclang");
    let examples = files("examples", "gc").into_iter().filter(|file| !file.text.contains("\nALGEBRA"));
    let findings: Vec<_> = examples.flat_map(|file| compare(&gclang(&file.text), &folder)).collect();
    let [_, stuck, _, holds, fails, _] = count(&findings);
    assert!(stuck >= 1 && holds >= 4 && fails >= 3);
}

#[test]
fn random_gclang_models_have_the_same_verdicts() {
    let (folder, mut findings, mut failures) = (Folder::new("spin-random"), Vec::new(), Vec::new());
    for seed in seeds::from_environment(6) {
        let request = generate::request(Language::Gclang, seed, true);
        let outcome = seeds::catching(|| {
            match tertium::export_promela(&request, &()) {
                Ok(_) => findings.extend(compare(&request, &folder)),
                Err(report) => println!("seed {seed}: {}", report.diagnostics.last().unwrap().message),
            }
            Ok(())
        });
        failures.extend(outcome.is_err().then_some(seed));
    }
    let [.., holds, fails, _] = count(&findings);
    assert!(failures.is_empty() && holds > 0 && fails > 0, "these seeds fail: {failures:?}");
}

/// Its names mean something in Promela or C, and its text would end a comment.
pub const AWKWARD: &str = r#"
with Ada.Numerics.Discrete_Random;
with Ada.Text_IO;
procedure Main is
   type Mode is (skip, timeout, linux, EOF);
   subtype Small is Integer range -7 .. 7;
   package Dice is new Ada.Numerics.Discrete_Random (Small);
   Source   : Dice.Generator;
   errno    : Mode := skip;
   Unset    : Boolean;
   A, B     : Small := 0;
   Ticks    : Integer := 0;
   Done     : Boolean := False;
   task ptr is entry now (X, Y : in out Small); end ptr;
   task SAFETY;
   task body ptr is
   begin
      accept now (X, Y : in out Small) do
         X := X / 2;
         Y := Y mod (-3);
      end now;
      errno := linux;
   end ptr;
   task body SAFETY is
   begin
      while not Done loop
         Ticks := Ticks + 1;
         Ada.Text_IO.Put_Line ("*/ ltl x { /* \");
      end loop;
   end SAFETY;
begin
   A := Dice.Random (Source);
   B := A;
   if A = -7 and Unset then
      ptr.now (A, B);
      Done := A = -3 and B = -1;
   else
      A := 7;
      B := 7;
      ptr.now (A, B);
      Done := A = 3 and B = -2;
   end if;
end Main;"#;

pub const AWKWARD_QUERY: &str = r#"
(defpredicate "empty" (in-task ptr (= errno linux)))
(defpredicate "ticked" (in-task SAFETY (> Ticks 5)))
(defpredicate "unix" (in-task ptr Unset))
(defpredicate "count" (in-task ptr (< (* A B) -20)) :embed)
(defpredicate "v_A" (in-task ptr (= (mod A 2) 1)))
(defpredicate "unused" (after "call(Main;ptr.now)"))
(defproperty "F terminated")
(defproperty "unix")
(defproperty "!unix")
(defproperty "AG (unix -> AG unix) & !EF (!unix & EF unix)")
(defproperty "G (empty -> F v_A)")
(defproperty "G !count")
(defproperty "AG (terminated -> AX false)")
(defproperty "AF AG empty")"#;

#[test]
fn awkward_programs_are_exported_exactly() {
    let (folder, unfair) = (Folder::new("spin-awkward"), program(AWKWARD, AWKWARD_QUERY));
    assert_eq!(compare(&unfair, &folder).join(" "), "live fails fails fails holds holds fails - -");
    let fair = Request { fair_tasks: true, ..unfair };
    assert_eq!(compare(&fair, &folder).join(" "), "live holds fails fails holds holds fails - -");

    let text = tertium::export_promela(&fair, &()).unwrap();
    assert!(text.contains("The predicate ticked is left out: `Ticks` is an unbounded integer"), "{text}");
    let mine = "ltl once { IF_FAIR(FROM_START(<> unused && <> [] (empty && !unused))) }\n\
                ltl never_called { IF_FAIR(FROM_START([] !unused)) }\n";
    folder.write("model.pml", &(text + mine));
    build(&folder, "");
    assert_eq!(search(&folder, "-a -N once"), "nothing");
    assert_ne!(search(&folder, "-a -N never_called"), "nothing");

    let faulty = program(&AWKWARD.replace("X / 2", "X * 2"), AWKWARD_QUERY);
    assert_eq!(compare(&faulty, &folder), ["undefined"]);
}

#[test]
fn what_promela_cannot_express_is_refused() {
    let refusal = |request: Request| {
        tertium::export_promela(&request, &()).unwrap_err().diagnostics.pop().unwrap().message
    };
    let model = |ty| gclang(&format!("NAME m VAR x : {ty}; INIT true RULES true : x := x"));
    assert!(refusal(model("0..5000000000")).contains("32 bits"));
    assert!(refusal(model("{none, 1}")).contains("names from numbers"));
    assert!(
        refusal(gclang("NAME m ALGEBRA kleene VAR x : truth; INIT true RULES true : x := M"))
            .contains("two truth values")
    );
    let smv = Request { files: files("examples", "smv")[..1].into(), ..Request::default() };
    assert!(refusal(smv).contains("a guard and assignments"));
}
