//! GNAT accepts the programs that Tertium shows, and computes what Tertium finds.

use crate::programs::{self, HANDLER, LAST, Program};
use crate::seeds;
use crate::tools::{Folder, files, program};
use std::rc::Rc;
use tertium::SourceFile;

#[test]
fn gnat_accepts_the_examples_and_the_programs_in_the_docs() {
    let folder = Folder::new("gnat-examples");
    let pages = [files("docs", "md"), files(".", "md")].concat();
    let blocks = pages.iter().flat_map(|page| page.text.split("```ada\n").skip(1));
    // A block without a procedure at its margin is a fragment.
    let in_docs = blocks.filter_map(|rest| {
        let text = rest.split("```").next()?;
        let name = text.lines().rev().find_map(|line| line.strip_prefix("procedure "))?.split(' ').next()?;
        Some(SourceFile { name: format!("{}.adb", name.to_lowercase()), text: text.into() })
    });
    for SourceFile { name, text } in files("examples", "adb").into_iter().chain(in_docs) {
        folder.write(&name, &text);
        // The only warning that is turned off is that GNAT does not know `pragma Event`.
        assert_eq!(folder.run(&format!("gnatmake -q -f -c -gnatc -gnatwG {name}")), "", "{name}");
    }
}

const HARNESS: &str = "with Ada.Text_IO; with Ada.Exceptions; use Ada.Exceptions;
procedure Batch is
   Fault : Exception_Occurrence;
   procedure Note (E : Exception_Occurrence) is begin
      if Exception_Identity (E) = Constraint_Error'Identity then Save_Occurrence (Fault, E); end if;
   end;
   procedure Finish is begin
      if Exception_Identity (Fault) /= Null_Id then Ada.Text_IO.Put (\"!\" & Exception_Message (Fault)); end if;
      Ada.Text_IO.New_Line;
      Save_Occurrence (Fault, Null_Occurrence);
   end;
";

/// For each program, the condition that describes its last state, or the line of its `Constraint_Error`.
fn outcomes(programs: &[Program], folder: &Folder) -> Vec<Result<String, usize>> {
    let (mut text, mut offsets) = (String::from(HARNESS) + "begin\n", Vec::new());
    for Program { text: own, observed, .. } in programs {
        let parts: Vec<String> = observed.iter().map(|it| format!("\"{it} = \" & {it}'Img")).collect();
        let print = format!("Ada.Text_IO.Put ({});", parts.join(" & \" and \" & "));
        text += "declare\n";
        offsets.push(text.lines().count());
        text += &own.replace(LAST, &print).replace(HANDLER, "exception when E : others => Note (E);");
        text += "begin Main; Finish; end;\n";
    }
    folder.write("batch.adb", &(text + "end Batch;\n"));
    folder.run("gnatmake -q -f -gnatws -O0 batch.adb");
    let outcome = |(line, offset): (&str, usize)| match line.split_once("!batch.adb:") {
        Some((_, place)) => Err(place.split([' ', ':']).next().unwrap().parse::<usize>().unwrap() - offset),
        None => Ok(line.into()),
    };
    folder.run("./batch").lines().zip(offsets).map(outcome).collect()
}

fn compare(generated: &Program, outcome: &Result<String, usize>) -> Result<(), String> {
    let condition = outcome.as_deref().unwrap_or("True");
    let last = format!("if {condition} then pragma Event (Same); else pragma Event (Other); end if;");
    let query = r#"(defpredicate "same" (after "Same")) (defproperty "AF same")"#;
    let report = tertium::check(&program(&generated.text.replace(LAST, &last), query), Rc::new(()));
    let fault = report.diagnostics.iter().find(|it| it.trace.is_some()).and_then(|it| it.location.as_ref());
    let agrees = match outcome {
        Ok(_) => report.passed(),
        // Two tasks can each fail, in either order.
        Err(line) => fault.is_some_and(|fault| generated.has_server || fault.line as usize == *line),
    };
    let messages = report.diagnostics.iter().map(|it| (&it.message, it.location.as_ref().map(|it| it.line)));
    let found = format!("{:?}, deadlock {:?}", messages.collect::<Vec<_>>(), report.dead_end);
    if agrees { Ok(()) } else { Err(format!("GNAT: {outcome:?}; Tertium: {found}")) }
}

/// GNAT 12 itself crashes on about one seed in 700, so give a long run in ranges.
#[test]
fn random_programs_end_as_they_do_with_gnat() {
    let (folder, seeds) = (Folder::new("gnat-random"), seeds::from_environment(40).collect::<Vec<_>>());
    let (mut raising, mut failures) = (0, Vec::new());
    for batch in seeds.chunks(50) {
        let programs: Vec<Program> = batch.iter().map(|&seed| programs::generate(seed)).collect();
        let outcomes = outcomes(&programs, &folder);
        assert_eq!(outcomes.len(), batch.len());
        for ((seed, program), outcome) in batch.iter().zip(&programs).zip(&outcomes) {
            raising += usize::from(outcome.is_err());
            if let Err(error) = seeds::catching(|| compare(program, outcome)) {
                println!("=== seed {seed}: {error}\n{}", program.text);
                failures.push(seed);
            }
        }
    }
    println!("{} programs, of which {raising} raise Constraint_Error", seeds.len());
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
    assert!(seeds.len() < 40 || (10..60).contains(&(100 * raising / seeds.len())), "one outcome is too rare");
}
