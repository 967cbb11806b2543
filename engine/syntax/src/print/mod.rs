//! From trees back to text, which reads as the same tree. Comments and a GCLang title are in no tree, and
//! are lost.

mod brackets;
mod expr;
mod gclang;
mod gxl;
mod smv;

pub use gclang::print_gclang;
pub use gxl::print_gxl;
pub use smv::print_smv;

use crate::tree::{Binding, Claim, Declaration, Expr, Macro, Name, Property, Target};
use crate::{Dialect, is_plain_name};
use brackets::Place;
use std::borrow::Cow;
use tertium_source::Span;

pub fn print_formula(formula: &Expr, dialect: Dialect) -> String {
    Printer::new(dialect).expr(formula).finish()
}

pub fn print_macros(macros: &[Macro], dialect: Dialect) -> String {
    let mut printer = Printer::new(dialect);
    for Macro { name, parameters, body } in macros {
        printer.head(name, parameters).text(" := ").expr(body).text(";\n");
    }
    printer.finish()
}

/// Outside SMV these are names in some positions only.
const POSITIONAL: &[&str] = &[
    "all",
    "some",
    "in",
    "mod",
    "union",
    "xor",
    "xnor",
    "rule",
    "when",
    "array",
    "of",
    "process",
    "signed",
    "unsigned",
    "word",
    "Word",
    "CONSTARRAY",
];

type Print<'t, T> = for<'p> fn(&'p mut Printer<'t>, &'t T) -> &'p mut Printer<'t>;

enum Piece<'t> {
    Text(Cow<'t, str>),
    Expr(&'t Expr<'t>, Place),
}

/// It only notes an expression, and opens it in [`Printer::finish`], since SMV nests too deeply for recursion.
struct Printer<'t> {
    dialect: Dialect,
    pieces: Vec<Piece<'t>>,
    /// The heading under which the last item stands.
    section: &'static str,
    /// The last [`crate::tree::Part`] that was opened and lies in no other.
    part: Option<Span>,
}

impl<'t> Printer<'t> {
    fn new(dialect: Dialect) -> Printer<'t> {
        Printer { dialect, pieces: Vec::new(), section: "", part: None }
    }

    fn finish(&mut self) -> String {
        let (mut printed, mut pending) = (String::new(), Vec::new());
        loop {
            pending.extend(self.pieces.drain(..).rev());
            match pending.pop() {
                Some(Piece::Text(text)) => printed.push_str(&text),
                Some(Piece::Expr(expr, place)) => self.open(expr, place),
                None => return printed,
            }
        }
    }

    fn text(&mut self, text: impl Into<Cow<'t, str>>) -> &mut Self {
        self.pieces.push(Piece::Text(text.into()));
        self
    }

    fn placed(&mut self, expr: &'t Expr<'t>, place: Place) -> &mut Self {
        self.pieces.push(Piece::Expr(expr, place));
        self
    }

    fn expr(&mut self, expr: &'t Expr<'t>) -> &mut Self {
        self.placed(expr, Place::default())
    }

    fn separated<T>(&mut self, items: &'t [T], separator: &'static str, print: Print<'t, T>) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            print(self.text(if index == 0 { "" } else { separator }), item);
        }
        self
    }

    /// A list in round brackets, or nothing if it is empty.
    fn arguments<T>(&mut self, items: &'t [T], print: Print<'t, T>) -> &mut Self {
        if items.is_empty() { self } else { self.text("(").separated(items, ", ", print).text(")") }
    }

    fn word(&mut self, name: &'t str) -> &mut Self {
        let dialect = self.dialect;
        let is_keyword =
            [dialect.keywords(), dialect.sections(), POSITIONAL].iter().any(|it| it.contains(&name));
        // A dotted name keeps the quotes of its parts.
        if dialect == Dialect::Smv || is_plain_name(name) && !is_keyword || name.contains('"') {
            self.text(name)
        } else {
            self.text("\"").text(name).text("\"")
        }
    }

    /// Only an operand or a target can have dots without quotes.
    fn name(&mut self, name: &'t Name<'t>) -> &mut Self {
        match self.dialect == Dialect::Xchek && name.text.contains('.') && !name.text.contains('"') {
            true => self.text("\"").text(name.text).text("\""),
            false => self.word(name.text),
        }
    }

    fn head(&mut self, name: &'t Name<'t>, parameters: &'t [Name<'t>]) -> &mut Self {
        self.name(name).arguments(parameters, Self::name)
    }

    fn target(&mut self, target: &'t Target<'t>) -> &mut Self {
        self.word(target.name.text).selectors(&target.selectors)
    }

    /// Starts an item of a section that holds many.
    fn under(&mut self, section: &'static str) -> &mut Self {
        if std::mem::replace(&mut self.section, section) != section {
            self.text(section).text("\n");
        }
        self.text("  ")
    }

    /// Starts a section that holds one item.
    fn keyword(&mut self, keyword: &'static str) -> &mut Self {
        self.section = keyword;
        self.text(keyword).text(" ")
    }

    fn declaration(&mut self, Declaration { target, ty }: &'t Declaration<'t>) -> &mut Self {
        self.target(target).text(" : ").ty(ty)
    }

    fn binding(&mut self, binding: &'t Binding<'t>, place: Place) -> &mut Self {
        self.target(&binding.target).text(" := ").placed(&binding.value, place)
    }

    fn property(&mut self, property: &'t Property<'t>) {
        self.keyword(match property.claim {
            Claim::Ctl(_) => "SPEC",
            Claim::Ltl(_) => "LTLSPEC",
            Claim::Invariant(_) => "INVARSPEC",
            Claim::Compute { .. } => "COMPUTE",
            Claim::Psl => "PSLSPEC",
        });
        if let Some(name) = &property.name {
            self.text("NAME ").name(name).text(" := ");
        }
        match &property.claim {
            Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => {
                self.placed(formula, Place::default().after_heading(self.dialect))
            }
            Claim::Compute { is_max, from, to } => {
                self.text(if *is_max { "MAX[" } else { "MIN[" }).expr(from).text(", ").expr(to).text("]")
            }
            Claim::Psl => self.text(property.text.as_str()),
        };
        if let Some(context) = &property.context {
            self.text(" IN ").target(context);
        }
        self.text(if property.expectation.is_some() { "; -- expect: fails\n" } else { ";\n" });
    }
}
