//! A language joins the round trips with a line in [`LANGUAGES`].

use crate::exprs::Generator;
use std::fmt::Debug;
use tertium_source::{FileId, Severity};
use tertium_syntax::Dialect::{self, Smv, Xchek};
use tertium_syntax::print::{print_formula, print_gclang, print_gxl, print_macros, print_smv};
use tertium_syntax::tree::{Claim, Expr, Macro, Property, gclang, smv};
use tertium_syntax::{self as syntax, Input, Parsed};

pub struct Language {
    pub name: &'static str,
    pub extension: Option<&'static str>,
    pub dialect: Dialect,
    pub read: fn(&str) -> Read,
    pub generate: fn(&mut Generator) -> Printed,
}

pub const LANGUAGES: [Language; 8] = [
    language("SMV", Some("smv"), Smv, read_smv, |it| smv(it.modules())),
    language("GCLang", Some("gc"), Xchek, read_gclang, |it| gclang(it.gclang_items())),
    language("SMV formula", None, Smv, |text| read_formula(text, Smv), |it| formula(&it.formula(), Smv)),
    language(
        "XCTL formula",
        None,
        Xchek,
        |text| read_formula(text, Xchek),
        |it| formula(&it.formula(), Xchek),
    ),
    language("SMV macros", None, Smv, |text| read_macros(text, Smv), |it| macros(&it.macros(), Smv)),
    language("XCTL macros", None, Xchek, |text| read_macros(text, Xchek), |it| macros(&it.macros(), Xchek)),
    language("XML model", Some("xml"), Xchek, read_gxl, |it| read_gxl(&it.xml_model()).unwrap()),
    language("GXL algebra", Some("gxl"), Xchek, read_gxl, |it| read_gxl(&it.algebra()).unwrap()),
];

const fn language(
    name: &'static str,
    extension: Option<&'static str>,
    dialect: Dialect,
    read: fn(&str) -> Read,
    generate: fn(&mut Generator) -> Printed,
) -> Language {
    Language { name, extension, dialect, read, generate }
}

/// A tree's text, and all its fields but those that say where it stood.
pub struct Printed {
    pub text: String,
    pub tree: String,
}

type Read = Result<Printed, String>;

impl Printed {
    fn new(text: String, tree: &impl Debug) -> Printed {
        let tree = without(&without(&format!("{tree:?}"), "Span {", '}'), "starts: [", ']');
        Printed { text, tree }
    }
}

fn without(text: &str, start: &str, end: char) -> String {
    let mut pieces = text.split(start);
    pieces.next().into_iter().chain(pieces.map(|piece| piece.split_once(end).unwrap().1)).collect()
}

/// A property keeps its own text, brackets and all. Only for PSL is that part of the tree.
fn forget_text(property: &mut Property) {
    if !matches!(property.claim, Claim::Psl) {
        property.text = Default::default();
    }
}

pub fn input(text: &str) -> Input<'_> {
    Input::whole(FileId::default(), text)
}

fn whole<Tree>(parsed: Parsed<Tree>) -> Result<Tree, String> {
    match parsed.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(format!("{} at byte {}", error.message, error.span.start)),
        None => Ok(parsed.tree),
    }
}

fn smv(mut modules: Vec<smv::Module>) -> Printed {
    for item in modules.iter_mut().flat_map(|module| &mut module.items) {
        if let smv::Item::Property(property) = item {
            forget_text(property);
        }
    }
    Printed::new(print_smv(&modules), &modules)
}

pub fn read_smv(text: &str) -> Read {
    whole(syntax::read_smv(&[input(text)])).map(smv)
}

fn gclang(mut items: Vec<gclang::Item>) -> Printed {
    for item in &mut items {
        if let gclang::Item::Property(property) = item {
            forget_text(property);
        }
    }
    Printed::new(print_gclang(&items), &items)
}

fn read_gclang(text: &str) -> Read {
    whole(syntax::read_gclang(input(text))).map(gclang)
}

pub fn formula(expr: &Expr, dialect: Dialect) -> Printed {
    Printed::new(print_formula(expr, dialect), expr)
}

pub fn read_formula(text: &str, dialect: Dialect) -> Read {
    let read = whole(syntax::read_formula(input(text), dialect, &|_| true))?;
    Ok(formula(&read.ok_or("there is no formula")?.expr, dialect))
}

fn macros(macros: &[Macro], dialect: Dialect) -> Printed {
    Printed::new(print_macros(macros, dialect), &macros)
}

fn read_macros(text: &str, dialect: Dialect) -> Read {
    whole(syntax::read_macros(input(text), dialect, &|_| true)).map(|tree| macros(&tree, dialect))
}

fn read_gxl(text: &str) -> Read {
    let graph = syntax::gxl::read_gxl(input(text)).map_err(|error| error.message)?;
    Ok(Printed::new(print_gxl(&graph), &graph))
}
