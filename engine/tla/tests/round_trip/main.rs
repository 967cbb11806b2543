//! Printing a tree and reading the text gives the same tree, spans apart.

mod print;

use fastrand::Rng;
use print::Printer;
use std::path::{Path, PathBuf};
use std::{env, fs};
use tertium_source::{FileId, Span};
use tertium_tla::syntax::operators::*;
use tertium_tla::syntax::read_module;
use tertium_tla::syntax::tree::{Binder, Bound, Definition, Expr, Kind, Name, Signature, Unit};

fn definitions(text: &str) -> Result<Vec<Definition>, String> {
    let mut errors = Vec::new();
    let module =
        read_module(FileId::default(), text, &mut errors).ok_or_else(|| format!("{:?}", errors[0]))?;
    let definition =
        |unit| if let Unit::Definition { definition, .. } = unit { Some(definition) } else { None };
    Ok(module.units.into_iter().filter_map(definition).collect())
}

fn without_spans(definition: &Definition) -> String {
    let dump = format!("{definition:?}");
    let mut pieces = dump.split("span: Span {");
    let first = pieces.next().into_iter();
    first.chain(pieces.filter_map(|piece| Some(piece.split_once('}')?.1))).collect()
}

fn assert_reads_back(definition: &Definition, origin: &str) {
    let mut printer = Printer::default();
    let text = format!("---- MODULE M ----\n{}\n====", printer.definition(definition).0);
    let again = definitions(&text).unwrap_or_else(|error| panic!("{origin}: {error} in\n{text}"));
    assert!(again.iter().map(without_spans).eq([without_spans(definition)]), "{origin}:\n{text}");
}

fn modules_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { modules_in(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "tla")).collect()
}

/// `MODELS=folder` takes other files, which need not all be well-formed.
#[test]
fn files_read_back() {
    let others = env::var_os("MODELS").map(PathBuf::from);
    let paths =
        modules_in(&others.clone().unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")));
    assert!(paths.len() >= 4);
    for path in &paths {
        match definitions(&String::from_utf8_lossy(&fs::read(path).unwrap())) {
            Ok(all) => {
                all.iter().for_each(|definition| assert_reads_back(definition, &path.to_string_lossy()))
            }
            Err(error) if others.is_some() => println!("refused {}: {error}", path.display()),
            Err(error) => panic!("{}: {error}", path.display()),
        }
    }
}

fn name(rng: &mut Rng) -> Name {
    Name { text: ["x", "y1", "2pc", "Max", "_a"][rng.usize(..5)].into(), span: Span::default() }
}

fn definition(rng: &mut Rng, depth: u32) -> Definition {
    let parameters = (0..rng.u8(..3)).map(|_| Signature { name: name(rng), arity: rng.usize(..2) }).collect();
    Definition { name: name(rng), parameters, is_function: false, body: tree(rng, depth) }
}

fn tree(rng: &mut Rng, depth: u32) -> Expr {
    let apply = |text: &str| Kind::Apply(Name { text: text.into(), span: Span::default() });
    let pick =
        |rng: &mut Rng, words: &'static str| apply(rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap());
    let some = rng.usize(1..4);
    let (kind, count) = match rng.u8(..if depth == 0 { 3 } else { 18 }) {
        0 => (Kind::Number(rng.i64(0..99)), 0),
        1 => (Kind::Text(["", "a \"b\"", "(* \\"][some - 1].into()), 0),
        2 => (Kind::Apply(name(rng)), if depth == 0 { 0 } else { some }),
        3..7 => (apply([AND, OR][rng.usize(..2)]), some),
        7..10 => (pick(rng, "=> <=> ~> = # \\in <= \\cup \\ @@ :> .. + - % * \\div \\o \\X ^"), 2),
        10 => (pick(rng, "~ [] <> -. SUBSET UNION DOMAIN ENABLED UNCHANGED '"), 1),
        11 => (apply([FUNCTIONS, INDEX, BOX_ACTION, ANGLE_ACTION, "WF_"][rng.usize(..5)]), 2),
        12 => (apply([SET, TUPLE][rng.usize(..2)]), some - 1),
        13 => (apply(IF), 3),
        14 => (apply(CASE), some + 1),
        15 => (Kind::Let((0..some).map(|_| definition(rng, depth - 1)).collect()), 1),
        16 => ([Kind::Record, Kind::RecordSet][rng.usize(..2)]((0..some).map(|_| name(rng)).collect()), some),
        _ => {
            use Binder::*;
            let binder = [Choose, Filter, All, Exists, Image, Function][rng.usize(..6)];
            let count = if matches!(binder, Choose | Filter) { 1 } else { some };
            let bounds = (0..count).map(|_| Bound { names: vec![name(rng)], is_tuple: rng.bool() }).collect();
            (Kind::Binding(binder, bounds), count + 1)
        }
    };
    Expr::new(kind, (0..count).map(|_| tree(rng, depth - 1)).collect(), Span::default())
}

#[test]
fn random_trees_read_back() {
    (0..3000).for_each(|seed| {
        assert_reads_back(&definition(&mut Rng::with_seed(seed), 4), &format!("seed {seed}"))
    });
}
