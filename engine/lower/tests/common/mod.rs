//! Lowers tiny sources, and shows the result as text.
#![allow(dead_code, reason = "each test file uses some of the helpers")]

use std::fmt::Write;
use tertium_lower::{Lowered, lower};
use tertium_model::{Connective, Formula, Model};
use tertium_report::{Request, SourceFile};
use tertium_source::Span;

pub fn file(name: &str, text: &str) -> SourceFile {
    SourceFile { name: name.into(), text: text.into() }
}

pub fn request(name: &str, text: &str) -> Request {
    Request { files: vec![file(name, text)], ..Request::default() }
}

/// The body of `main`, which starts on line 1.
pub fn smv(body: &str) -> Request {
    request("m.smv", &format!("MODULE main {body}"))
}

pub fn gclang(text: &str) -> Request {
    request("m.gc", text)
}

pub fn asking(mut request: Request, formula: &str) -> Request {
    let logic = tertium_report::Logic::Either;
    request.properties.push(tertium_report::Formula {
        origin: "formula".into(),
        text: formula.into(),
        logic,
    });
    request
}

/// A link leads into the folder of the examples.
pub fn lowered(request: &Request) -> Lowered {
    let read =
        |link: &str| std::fs::read_to_string(format!("{}/../../examples/{link}", env!("CARGO_MANIFEST_DIR")));
    let lowered = lower(request, &|_, link| Some(file(link, &read(link).ok()?)));
    assert_eq!(lowered.model.is_none(), lowered.diagnostics.iter().any(|diagnostic| diagnostic.is_error()));
    lowered
}

pub fn model(request: &Request) -> Model {
    lowered(request).model.unwrap_or_else(|| panic!("{}", messages(request)))
}

/// Each diagnostic with its line, the text that it points at, and its hints.
pub fn messages(request: &Request) -> String {
    let Lowered { sources, diagnostics, .. } = lowered(request);
    let place =
        |span: Span| format!("{} «{}»", sources.position(span.file, span.start).line, sources.snippet(span));
    let mut text = String::new();
    for diagnostic in diagnostics {
        writeln!(text, "{:?} at {}: {}", diagnostic.severity, place(diagnostic.span), diagnostic.message)
            .unwrap();
        diagnostic.hints.iter().for_each(|hint| writeln!(text, "  hint: {hint}").unwrap());
        diagnostic
            .related
            .iter()
            .for_each(|(span, note)| writeln!(text, "  {}: {note}", place(*span)).unwrap());
    }
    text
}

/// Each source followed by its diagnostics, for a snapshot.
pub fn transcript(make: impl Fn(&str) -> Request, sources: &[&str]) -> String {
    let entry = |source: &&str| {
        let messages = messages(&make(source));
        assert!(!messages.is_empty(), "no diagnostic for {source}");
        format!("> {}\n{messages}\n", source.replace('\n', "\n> "))
    };
    sources.iter().map(entry).collect()
}

/// The last property, with its structure spelled out and its atoms quoted.
pub fn shape(request: &Request) -> String {
    fn show(formula: &Formula, lowered: &Lowered) -> String {
        let operands: Vec<String> = formula.operands.iter().map(|operand| show(operand, lowered)).collect();
        let head = match formula.connective {
            Connective::Atom(_) => return lowered.sources.snippet(formula.span).into(),
            Connective::Ctl(quantifier, temporal, _) => format!("{quantifier:?}{temporal:?}"),
            Connective::Ltl(temporal, None) => format!("{temporal:?}"),
            Connective::Ltl(temporal, Some(bounds)) => {
                format!("{temporal:?}[{},{}]", bounds.low, bounds.high)
            }
            other => format!("{other:?}"),
        };
        format!("{head}({})", operands.join(", "))
    }
    show(model(request).properties.last().unwrap().claim.formulas()[0], &lowered(request))
}
