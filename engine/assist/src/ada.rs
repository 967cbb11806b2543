//! Ada programs.

use crate::Style;
use crate::guest::{Declaration, Guest, Word, range};
use tertium_ada::PREDEFINED;
use tertium_ada::syntax::tokens::{Class, KEYWORDS, Token, has, one_line, scan};
use tertium_report::{Language, SourceFile};
use tertium_source::FileId;

pub const ADA: Guest = Guest { line_comment: "--", ignores_case: true, words, declarations, vocabulary };

/// The most tokens of a declaration that a hover shows.
const LONGEST_CODE: usize = 40;
const ATTRIBUTES: &str = "First Last Length Max Min Pos Pred Range Succ Val";
const GLOSSARY: [(&str, &str); 7] = [
    ("accept", "wait for a call of this entry, and meet its caller in a rendezvous"),
    ("delay", "any time may pass, so in a `select` this alternative can always be taken"),
    ("entry", "a point at which other tasks can call this one"),
    ("select", "take any one alternative that is ready"),
    ("task", "a thread of control, which becomes one automaton"),
    ("terminate", "end, once every other task has ended or is ready to"),
    ("Event", "`pragma Event (Name);` marks a step for the predicate `(after \"Name\")`"),
];

fn words(file: &SourceFile) -> Vec<Word> {
    let mut is_attribute = false;
    let word = |token: &Token| {
        let style = match token.class {
            _ if std::mem::replace(&mut is_attribute, token.is("'")) && token.class == Class::Name => {
                Some(Style::Function)
            }
            Class::Comment => Some(Style::Comment),
            Class::Keyword => Some(Style::Keyword),
            Class::Number | Class::Real => Some(Style::Number),
            Class::Text | Class::Character => Some(Style::Value),
            // A string that is still being typed.
            Class::Stray if token.text.starts_with('"') => Some(Style::Value),
            Class::Name if has("True False", token.text) => Some(Style::Value),
            Class::Name => has(PREDEFINED, token.text).then_some(Style::Type),
            Class::Symbol | Class::Stray => return None,
        };
        Some((range(token.span), style))
    };
    scan(FileId::default(), &file.text).iter().filter_map(word).collect()
}

/// None unless the file is a program.
pub fn declarations(file: &SourceFile) -> Vec<Declaration> {
    if file.is_companion() || tertium_lower::language_of(file) != Some(Language::Ada) {
        return Vec::new();
    }
    let mut tokens = scan(FileId::default(), &file.text);
    tokens.retain(|token| token.class != Class::Comment);
    let is = |at: usize, list: &str| tokens.get(at).is_some_and(|token| has(list, token.text));
    let follows = |at: usize, places: usize, list: &str| is(at.wrapping_sub(places), list);
    let code = |from: usize, ends: &str| code(&file.text, &tokens[from..], ends);
    let (mut found, mut enumeration, mut list_end) = (Vec::new(), None, 0);
    for (at, token) in tokens.iter().enumerate() {
        enumeration = match token.text {
            "(" if follows(at, 1, "is") && follows(at, 3, "type") => Some(at - 3),
            ")" | ";" => None,
            _ => enumeration,
        };
        if token.class != Class::Name {
            continue;
        }
        // In `A, B : T`, the colon comes after the whole list.
        list_end = list_end.max(at + 1);
        while is(list_end, ",") {
            list_end += 2;
        }
        let before = at.checked_sub(1).map(|at| tokens[at].text.to_ascii_lowercase()).unwrap_or_default();
        let (kind, code) = match before.as_str() {
            _ if let Some(start) = enumeration => ("value", code(start, ";")),
            "type" if follows(at, 2, "task") => ("task type", code(at - 2, "; is")),
            "type" | "subtype" if !follows(at, 2, "use") => ("type", code(at - 1, ";")),
            "task" => ("task", code(at - 1, "; is")),
            "entry" => ("entry", code(at - 1, ";")),
            "procedure" => ("procedure", code(at - 1, "; is")),
            "function" => ("function", code(at - 1, "; is")),
            "package" => ("package", code(at - 1, "; is")),
            "for" => ("loop parameter", code(at - 1, "; loop =>")),
            "(" if follows(at, 2, "event") && follows(at, 3, "pragma") => ("event", code(at - 3, ";")),
            "," if follows(at, 2, "event") && follows(at, 6, "annotate") => {
                ("event", code(at.saturating_sub(7), ";"))
            }
            _ if !is(list_end, ":") => continue,
            _ if is(list_end + 1, "loop for while declare begin") => ("label", token.text.into()),
            _ => {
                let kind = if is(list_end + 1, "constant") { "constant" } else { "object" };
                (kind, format!("{} {}", token.text, code(list_end, ";")))
            }
        };
        found.push(Declaration { name: range(token.span), kind, code });
    }
    found
}

/// The text up to one of the `ends`, or to the bracket that closes around it.
fn code(text: &str, tokens: &[Token], ends: &str) -> String {
    let mut depth = 0;
    let is_end = |token: &Token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth < 0 || depth == 0 && token.is(ends)
    };
    let shown = &tokens[..tokens.len().min(LONGEST_CODE)];
    let end = shown.iter().position(is_end);
    let last = shown[end.unwrap_or(shown.len()).saturating_sub(1)];
    one_line(&text[range(shown[0].span.to(last.span))]) + if end.is_some() { "" } else { " …" }
}

fn vocabulary(_: &SourceFile) -> Vec<(&'static str, &'static str)> {
    let plain = [KEYWORDS, PREDEFINED, ATTRIBUTES, "True False"].into_iter().flat_map(|list| list.split(' '));
    GLOSSARY.into_iter().chain(plain.map(|word| (word, ""))).collect()
}
