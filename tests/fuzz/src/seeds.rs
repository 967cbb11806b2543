//! The first inputs and the dictionary, made from the examples, the random generators and the grammars.

use crate::{DIVIDER, Target, file, generate};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tertium::coursework::{Stored, read_exercise, read_submission};
use tertium::{AlgebraChoice, Language, Request};

const RANDOM_MODELS: u64 = 40;
const LARGE_NUMBERS: &str = "255 65536 2147483647 4294967296 9223372036854775807 18446744073709551616 \
                             170141183460469231731687303715884105727 0uh125_1fffffffffffffff 0sd64_1";
const FORMULAS: [&str; 4] = [
    "AG (a -> AF b)\n-- expect: fails\nE [a U n = 2]\nA [!a W s in {on}]\nEBF 1..3 r[n mod 2]\u{c}!a",
    "G (a -> F [1,2] b) & (a U X b) | H (Y a S O b)\nAG (?x{a, n} -> AX ?y{s})\nall(j in 0..1 : EF r[j])",
    "EF (w[2:1] :: 0ub1_1 = resize(w << 1, 3) + word1(m.d)) | count(a, b) < (a ? max(n, 1) : abs(n) / 2)",
    "responds(a, low)\u{c}low\u{c}responds(p, q) := AG (p -> AF q);\nlow := twice(n) < 2; twice(k) := k * 2;",
];

const MODULES: [&str; 2] = [
    "---- MODULE M ----\nCONSTANT P VARIABLES f, q\nInit == f \\in [P -> {[a |-> 0]}] /\\ q = <<>>\n\
     A(p) == \\/ f' = [f EXCEPT ![p].a = 1 - @] /\\ UNCHANGED q\n        \\/ q' = Append(q, p) /\\ f' = f\n\
     Spec == Init /\\ [][\\E p \\in P : A(p)]_<<f, q>> /\\ \\A p \\in P : SF_q(A(p))\nC == Len(q) < 2\n\
     I == f \\in [P -> [a : Nat]] /\\ q \\in Seq(P)\nL == q = <<>> ~> ENABLED <<A(Head(q))>>_f\n====\
     \u{c}AG ?x{f}\nA[C U ?y{I, q}]\nG (f[a].a = 0 -> F C)\u{c}C\u{c}CONSTANT P = {a, b} CONSTRAINT C INVARIANT I PROPERTY L",
    "---- MODULE M ----\nVARIABLE s\nRECURSIVE R(_, _)\nR(F(_), S) == IF S = {} THEN 0 ELSE \
     LET x == CHOOSE x \\in S : TRUE IN F(x) + R(F, S \\ {x})\ng[n \\in Nat] == CASE n = 0 -> 1 [] OTHER -> g[n - 1]\n\
     a ++ b == {x + y : <<x, y>> \\in a \\X b}\nInit == s \\in SUBSET (1..2)\nN == INSTANCE M2 WITH t <- s\n\
     Next == s' = {x \\in s ++ {g[2]} : x < R(LAMBDA y : y % 3, DOMAIN (1 :> \"a\" @@ 2 :> \"b\"))}\n\
     THEOREM T == Init\n<1> QED\n====\u{c}\u{c}\u{c}\u{c}---- MODULE M2 ----\nVARIABLE t\nLOCAL K == <<t>>\n====",
];

/// Writes `corpus/` and `dictionary` into the current folder, unless an earlier run has.
pub fn sow(target: Target) -> io::Result<()> {
    if fs::exists("dictionary")? {
        return Ok(());
    }
    fs::create_dir_all("corpus")?;
    for (number, seed) in seeds(target).iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed)?;
    }
    let entry = |word: &String| word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    fs::write("dictionary", words(target).iter().map(|it| format!("\"{}\"\n", entry(it))).collect::<String>())
}

fn seeds(target: Target) -> Vec<String> {
    match target {
        Target::Smv => models(Language::Smv, "smv"),
        Target::Gclang => models(Language::Gclang, "gc"),
        Target::Xml => {
            let manual = ["manual.xml", "manual.ctl", "algebras/confidence.xml"];
            let [model, history, algebra] = manual.map(|name| read(&root().join("examples").join(name)));
            let mut seeds = models(Language::Xml, "xml");
            seeds.push([&*model, &history, "", "", &algebra].join(DIVIDER));
            seeds
        }
        Target::Tla => accompanied("tla", "AG EF Init", "cfg").chain(MODULES.map(String::from)).collect(),
        Target::Ada => accompanied("adb", "AG EF terminated", "query").chain(programs()).collect(),
        Target::Formulas => FORMULAS.map(String::from).into(),
        Target::Coursework => submissions().iter().map(|pair| pair.join(DIVIDER)).collect(),
        Target::Links => submissions().iter().flat_map(stored).collect(),
    }
}

fn models(language: Language, extension: &str) -> Vec<String> {
    let examples = paths_in(&root().join("examples"));
    let examples = examples.iter().filter(|path| path.extension().is_some_and(|it| it == extension));
    let random = (0..RANDOM_MODELS).map(|seed| as_input(generate::request(language, seed, false)));
    examples.map(|path| read(path)).chain(random).collect()
}

/// The examples of a language, each with a formula and its companion file.
fn accompanied(extension: &str, formula: &str, companion: &str) -> impl Iterator<Item = String> {
    let examples = paths_in(&root().join("examples")).into_iter();
    examples.filter(move |path| path.extension().is_some_and(|it| it == extension)).map(move |path| {
        let companion = fs::read_to_string(path.with_extension(companion)).unwrap_or_default();
        [&*read(&path), formula, "", &companion].join(DIVIDER)
    })
}

/// The programs that the tests of Ada quote, most of which are only the inside of a main procedure.
fn programs() -> Vec<String> {
    let paths = paths_in(&root().join("engine/tertium/tests/ada"));
    let tests: String = paths.iter().filter(|it| it.is_file()).map(|it| read(it)).collect();
    let quoted = tests.split('"').filter(|text| text.contains("begin"));
    quoted.map(|text| format!("procedure Main is {text} end Main;")).collect()
}

fn as_input(request: Request) -> String {
    let model: String = request.files.into_iter().map(|file| file.text).collect();
    let history: String = request.properties.into_iter().map(|formula| formula.text + "\n").collect();
    let algebra = match request.algebra {
        Some(AlgebraChoice::BuiltIn(name)) => name,
        Some(AlgebraChoice::File(file)) => file.text,
        None => String::new(),
    };
    [model, history, request.fairness.into_iter().next().unwrap_or_default(), String::new(), algebra]
        .join(DIVIDER)
}

/// Each shipped exercise with each of its right and wrong answers.
fn submissions() -> Vec<[String; 2]> {
    let mut pairs = Vec::new();
    for folder in paths_in(&root().join("examples/exercises")).iter().filter(|path| path.is_dir()) {
        let answers = ["solutions", "mistakes"].map(|kind| paths_in(&folder.join(kind))).concat();
        pairs.extend(answers.iter().map(|answer| [read(&folder.join("exercise.toml")), read(answer)]));
    }
    pairs
}

/// The pair as files, and as links.
fn stored([exercise, answer]: &[String; 2]) -> [String; 2] {
    let exercise = read_exercise(&file("exercise.toml", exercise)).expect("the examples are valid");
    let hand_in = read_submission(&file("answer", answer)).expect("the examples are valid");
    let links = [exercise.to_link(), hand_in.to_link()].map(|it| format!("#{}", it.unwrap_or_default()));
    [[exercise.to_file(), hand_in.to_file()].join(DIVIDER), links.join(DIVIDER)]
}

/// The short quoted texts in the readers' own source.
fn words(target: Target) -> BTreeSet<String> {
    let mut sources = paths_in(&root().join("engine/syntax/src/grammar"));
    let more = match target {
        Target::Xml => "engine/lower/src/xml.rs",
        Target::Tla => {
            sources = ["syntax/grammar.pest", "syntax/config.rs"]
                .map(|it| root().join("engine/tla/src").join(it))
                .into();
            "engine/tla/src/link/term.rs"
        }
        Target::Ada => {
            sources =
                ["syntax/grammar.pest", "build/attributes.rs", "build/library.rs", "query/condition.rs"]
                    .map(|it| root().join("engine/ada/src").join(it))
                    .into();
            "engine/ada/src/query/mod.rs"
        }
        Target::Coursework | Target::Links => "engine/tertium/src/coursework/author/written.rs",
        Target::Smv | Target::Gclang | Target::Formulas => "engine/lower/src/elaborate/calls.rs",
    };
    sources.push(root().join(more));
    let source: String = sources.iter().map(|path| read(path)).collect();
    let quoted = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
    let words = quoted.filter(|word| (1..16).contains(&word.len())).chain(LARGE_NUMBERS.split(' '));
    words.map(|word| word.replace("\\\\", "\\")).collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
