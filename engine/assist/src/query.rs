//! The predicates and properties of an Ada program. Its strings hold names too.

use crate::guest::{Declaration, Guest, Word, range};
use crate::hover::shortened;
use crate::{Style, ada, glossary};
use std::ops::Range;
use tertium_ada::query::tokens::{Class, QUOTES, scan};
use tertium_ada::syntax::tokens::has;
use tertium_report::SourceFile;
use tertium_source::FileId;

pub const QUERY: Guest = Guest { line_comment: ";", ignores_case: true, words, declarations, vocabulary };

const GLOSSARY: [(&str, &str); 12] = [
    ("defpredicate", "names an event or a condition, for formulas to use"),
    ("defproperty", "states a property in CTL or LTL"),
    ("weak-fairness", "a task that can move from some point on does move"),
    ("after", "true just after this event"),
    ("in-task", "true while this task's variables meet the condition"),
    (":embed", "the predicate is a variable of the model"),
    (":define", "the predicate is worked out from the state"),
    (":fails", "the property is expected to fail"),
    ("call", "a rendezvous, as in `call(Caller;Task.Entry)`"),
    ("call_", "before a procedure's name, a call of it"),
    ("return_", "before a procedure's name, the return from it"),
    ("terminated", "the program has ended properly"),
];
const OPERATORS: &str = "and or not abs mod rem aref";

fn words(file: &SourceFile) -> Vec<Word> {
    let (mut words, mut head, mut is_head) = (Vec::new(), "", false);
    for (class, span) in scan(FileId::default(), &file.text) {
        let text = &file.text[range(span)];
        let is_keyword = has(OPERATORS, text) || GLOSSARY[..8].iter().any(|(word, _)| has(word, text));
        match class {
            Class::Open | Class::Close => {}
            Class::Comment => words.push((range(span), Some(Style::Comment))),
            Class::Word if is_keyword => words.push((range(span), Some(Style::Keyword))),
            // One that is still being typed.
            Class::Word if is_head || text.starts_with(':') => words.push((range(span), None)),
            Class::Word | Class::Text | Class::Unclosed => {
                add_names(&file.text, range(span), head, &mut words)
            }
        }
        if std::mem::replace(&mut is_head, class == Class::Open) {
            head = text;
        }
    }
    words
}

/// The names and numbers within one item of the form that starts with `head`.
fn add_names(text: &str, item: Range<usize>, head: &str, words: &mut Vec<Word>) {
    let (is_formula, is_event) = (has("defproperty", head), has("after", head));
    for name in text[item].split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty()) {
        let mut start = name.as_ptr().addr() - text.as_ptr().addr();
        let end = start + name.len();
        let prefix = name.find('_').map_or("", |at| &name[..=at]);
        if is_event && has("call_ return_", prefix) {
            words.push((start..start + prefix.len(), Some(Style::Function)));
            start += prefix.len();
        }
        let style = match name {
            _ if name.starts_with(|first: char| first.is_ascii_digit()) => Some(Style::Number),
            _ if is_formula && glossary::temporal(name).is_some() => Some(Style::Temporal),
            _ if is_event && has("call", name) => Some(Style::Function),
            _ => has("true false", name).then_some(Style::Value),
        };
        words.push((start..end, style));
    }
}

fn declarations(file: &SourceFile) -> Vec<Declaration> {
    if !file.is_companion() {
        return ada::declarations(file);
    }
    let mut tokens = scan(FileId::default(), &file.text);
    tokens.retain(|(class, _)| *class != Class::Comment);
    let text = |at: usize| tokens.get(at).map_or("", |(_, span)| &file.text[range(*span)]);
    let starts: Vec<usize> =
        (0..tokens.len()).filter(|&at| text(at) == "(" && has("defpredicate", text(at + 1))).collect();
    let declaration = |(index, &start): (usize, &usize)| {
        let name =
            Some(text(start + 2).trim_matches(QUOTES)).filter(|it| tertium_syntax::is_plain_name(it))?;
        let (next, mut depth) = (starts.get(index + 1).copied().unwrap_or(tokens.len()), 0);
        let closes = |&at: &usize| {
            depth += i32::from(text(at) == "(") - i32::from(text(at) == ")");
            depth == 0
        };
        let end = (start..next).find(closes).unwrap_or(start + 2);
        let form = &file.text[range(tokens[start].1.to(tokens[end].1))];
        let code = shortened(&form.split_whitespace().collect::<Vec<_>>().join(" "));
        let at = name.as_ptr().addr() - file.text.as_ptr().addr();
        Some(Declaration { name: at..at + name.len(), kind: "predicate", code })
    };
    starts.iter().enumerate().filter_map(declaration).collect()
}

fn vocabulary(_: &SourceFile) -> Vec<(&'static str, &'static str)> {
    let plain = OPERATORS.split(' ').chain(["true", "false"]).map(|word| (word, ""));
    GLOSSARY.into_iter().chain(glossary::temporal_operators()).chain(plain).collect()
}
