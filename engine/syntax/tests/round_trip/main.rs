//! Printing a tree and reading the text gives the same tree, spans apart.

mod exprs;
mod items;
mod languages;
mod operators;

use exprs::Generator;
use languages::{LANGUAGES, Language, Printed};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};
use tertium_syntax::tree::Expr;
use tertium_syntax::{Dialect, limits};

/// What goes wrong, if the text is not read as its tree.
fn fault(language: &Language, printed: &Printed, origin: &str) -> Option<String> {
    let text = &printed.text;
    match (language.read)(text) {
        Err(error) => Some(format!("{origin}: {error} in\n{text}")),
        Ok(again) if again.tree == printed.tree => None,
        Ok(again) => {
            let same = printed.tree.chars().zip(again.tree.chars()).take_while(|(a, b)| a == b).count();
            let near = |tree: &str| tree.chars().skip(same.saturating_sub(80)).take(240).collect::<String>();
            Some(format!("{origin}:\n{text}\nwas …{}\nis  …{}", near(&printed.tree), near(&again.tree)))
        }
    }
}

/// Shows the shortest faults, which are the easiest to understand.
fn assert_none(mut faults: Vec<String>) {
    faults.sort_by_key(String::len);
    let count = faults.len();
    assert!(count == 0, "{count} faults, such as:\n{}", faults[..count.min(5)].join("\n\n"));
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Comparing the deepest trees takes more stack than a test has. Reading and printing them does not.
fn with_deep_stack(test: fn()) {
    std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}

/// `MODELS=folder` takes other files, which need not all be well-formed.
#[test]
fn files_read_back() {
    with_deep_stack(|| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let others = env::var_os("MODELS").map(|folder| vec![PathBuf::from(folder)]);
        let folders = others.clone().unwrap_or_else(|| vec![root.join("examples"), root.join("tests/laws")]);
        let (mut count, mut refused, mut faults) = (0, 0, Vec::new());
        for path in folders.iter().flat_map(|folder| files_in(folder)) {
            let extension = path.extension().and_then(|it| it.to_str());
            let Some(language) =
                LANGUAGES.iter().find(|it| it.extension.is_some() && it.extension == extension)
            else {
                continue;
            };
            match (language.read)(&String::from_utf8_lossy(&fs::read(&path).unwrap())) {
                Ok(printed) => {
                    faults.extend(fault(language, &printed, &path.to_string_lossy()));
                    count += 1;
                }
                Err(_) if others.is_some() => refused += 1,
                Err(error) => panic!("{}: {error}", path.display()),
            }
        }
        assert_none(faults);
        println!("{count} files read back, and {refused} are not well-formed");
        assert!(count >= 30 || others.is_some());
    });
}

/// The names of the variants of the enums in a source text.
fn variants(source: &str) -> impl Iterator<Item = &str> {
    let bodies = source.split("pub enum ").skip(1).map(|rest| rest.split("\n}").next().unwrap());
    let lines = bodies.flat_map(str::lines).filter_map(|line| line.strip_prefix("    "));
    lines.filter(|line| line.starts_with(char::is_uppercase)).filter_map(|line| words(line).next())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
}

#[test]
fn generated_trees_read_back() {
    let seeds = env::var("SEEDS").map_or(1000, |seeds| seeds.parse().unwrap());
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    for language in &LANGUAGES {
        for seed in 0..seeds {
            let printed = (language.generate)(&mut Generator::new(language.dialect, seed));
            faults.extend(fault(language, &printed, &format!("{}, seed {seed}", language.name)));
            if seed < 100 {
                seen.extend(words(&printed.tree).map(String::from));
            }
        }
    }
    assert_none(faults);
    let trees = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tree"));
    let source: String = trees.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(variants(&source).count() > 90);
    let missed: Vec<&str> = variants(&source).filter(|variant| !seen.contains(*variant)).collect();
    assert_eq!(missed, ["Part"], "the generators must reach every node that a text can be read as");
}

/// Each operator in each operand of each other. No bracket may be missing, and none may be spare.
#[test]
fn every_pair_of_operators_has_just_the_brackets_that_it_needs() {
    let (mut count, mut faults) = (0, Vec::new());
    for language in LANGUAGES.iter().filter(|language| language.name.ends_with("formula")) {
        let forms = operators::forms();
        for (outer, inner) in forms.iter().flat_map(|outer| forms.iter().map(move |inner| (outer, inner))) {
            for at in 0..outer.arity() {
                let leaves = |names: [&'static str; 3]| names.map(exprs::name).to_vec();
                let mut operands: Vec<Expr> = leaves(["a", "b", "c"]);
                operands[at] = inner.apply(leaves(["x", "y", "z"]));
                let printed = languages::formula(&outer.apply(operands), language.dialect);
                faults.extend(fault(language, &printed, language.name));
                if printed.text.contains('(') {
                    let bare = (language.read)(&printed.text.replace(['(', ')'], " "));
                    if bare.is_ok_and(|bare| bare.tree == printed.tree) {
                        faults.push(format!("{}: spare brackets in {}", language.name, printed.text));
                    }
                }
                count += 1;
            }
        }
    }
    assert_none(faults);
    println!("{count} pairs");
    assert!(count > 10_000);
}

#[test]
fn printing_spells_things_as_the_manual_does() {
    let reprinted = |dialect, text| languages::read_formula(text, dialect).unwrap().text;
    for (dialect, text, printed) in [
        (Dialect::Smv, "((!a) = b) ∧ (c || (d && e))", "!a = b & (c | d & e)"),
        (Dialect::Xchek, "((!a) = b) ∧ !(c == d)", "(!a) = b & !c = d"),
        (Dialect::Smv, "A[(a & b) U (EF (n = (-(-1))))]", "A[a & b U EF n = - -1]"),
        (Dialect::Xchek, "G (-a < 1) U \"door open\"", "G (-a) < 1 U \"door open\""),
    ] {
        assert_eq!(reprinted(dialect, text), printed);
    }
}

#[test]
fn the_deepest_nesting_prints_on_a_small_stack() {
    with_deep_stack(|| {
        for (open, close) in [("!(", ")"), ("a & (b | ", ")"), ("case a : b; TRUE : ", "; esac")] {
            let depth = limits::BRACKETS - 1;
            let text = format!("MODULE main INIT {}a{}", open.repeat(depth), close.repeat(depth));
            assert_eq!(fault(&LANGUAGES[0], &languages::read_smv(&text).unwrap(), open), None);
            let print = move || {
                let modules = tertium_syntax::read_smv(&[languages::input(&text)]).tree;
                tertium_syntax::print::print_smv(&modules).len()
            };
            let small = std::thread::Builder::new().stack_size(512 << 10);
            assert!(small.spawn(print).unwrap().join().unwrap() > depth);
        }
    });
}
