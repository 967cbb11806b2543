//! TLA+ modules and TLC configurations.

use crate::Style;
use crate::guest::{Declaration, Guest, Word, range};
use tertium_report::SourceFile;
use tertium_source::FileId;
use tertium_tla::syntax::config::SECTIONS;
use tertium_tla::syntax::operators::has;
use tertium_tla::syntax::tokens::{self, Class, KEYWORDS, Token};
use tertium_tla::syntax::units::{DECLARATIONS, marked, split};

pub const TLA: Guest = Guest { line_comment: "\\*", ignores_case: false, words, declarations, vocabulary };

/// The most tokens of a definition that a hover shows.
const LONGEST_CODE: usize = 40;
const SETS: &str = "Nat Int BOOLEAN STRING";
const FUNCTIONS: &str = "Append Assert Cardinality Head Len SelectSeq Seq SubSeq Tail";
const GLOSSARY: [(&str, &str); 10] = [
    ("UNCHANGED", "keeps its value in this step"),
    ("ENABLED", "the action can be taken"),
    ("CHOOSE", "one value that fits, always the same"),
    ("SUBSET", "the set of all subsets"),
    ("EXCEPT", "the same function but for these keys"),
    ("WF_", "taken in the end if it stays enabled"),
    ("SF_", "taken in the end if it is enabled again and again"),
    ("[]", "always, or the next arm of a CASE"),
    ("<>", "eventually"),
    ("~>", "leads to"),
];

fn words(file: &SourceFile) -> Vec<Word> {
    let is_config = file.is_companion();
    let style = |token: &Token| match token.class {
        Class::Comment | Class::Rule | Class::End => Some(Some(Style::Comment)),
        Class::Number => Some(Some(Style::Number)),
        Class::Text => Some(Some(Style::Value)),
        Class::Name if is_config && has(SECTIONS, token.text) => Some(Some(Style::Keyword)),
        Class::Name if has("TRUE FALSE", token.text) => Some(Some(Style::Value)),
        Class::Name if has(SETS, token.text) => Some(Some(Style::Type)),
        Class::Name => Some(has(FUNCTIONS, token.text).then_some(Style::Function)),
        _ if token.is("[] <> ~> WF_ SF_ '") => Some(Some(Style::Temporal)),
        _ => (token.is(KEYWORDS) || token.is("\\A \\E \\in \\notin ==")).then_some(Some(Style::Keyword)),
    };
    let tokens = tokens::of_module(FileId::default(), &file.text);
    tokens.iter().filter_map(|token| Some((range(token.span), style(token)?))).collect()
}

fn declarations(file: &SourceFile) -> Vec<Declaration> {
    let (tokens, mut found) = (marked(tokens::of_module(FileId::default(), &file.text)), Vec::new());
    for unit in split(&tokens).into_iter().filter(|_| !file.is_companion()) {
        for (at, token) in unit.iter().enumerate().filter(|(_, token)| token.class == Class::Name) {
            let (kind, code) = match unit[0].text {
                _ if token.defines => {
                    let end = unit.len().min(at + LONGEST_CODE);
                    let code = tertium_tla::one_line(&file.text[range(token.span.to(unit[end - 1].span))]);
                    ("definition", if end < unit.len() { code + " …" } else { code })
                }
                "VARIABLE" | "VARIABLES" => ("variable", format!("VARIABLE {}", token.text)),
                word if has(DECLARATIONS, word) => ("constant", format!("CONSTANT {}", token.text)),
                _ => continue,
            };
            found.push(Declaration { name: range(token.span), kind, code });
        }
    }
    found
}

fn vocabulary(file: &SourceFile) -> Vec<(&'static str, &'static str)> {
    let (explained, lists) = match file.is_companion() {
        true => (&[][..], [SECTIONS, "TRUE FALSE"].to_vec()),
        false => (&GLOSSARY[..], [KEYWORDS, SETS, FUNCTIONS, "TRUE FALSE"].to_vec()),
    };
    let plain = lists.into_iter().flat_map(|list| list.split(' ')).map(|word| (word, ""));
    explained.iter().copied().chain(plain).collect()
}
