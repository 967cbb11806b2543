//! The words that can stand at the cursor.

use crate::highlight::{holds_formulas, truth_values};
use crate::hover::{noun, shortened};
use crate::outline::{Declared, Kind, Outline};
use crate::tokens::{self, Tokens};
use crate::{Completion, Completions, Desk, glossary, is_macro_file};
use rustc_hash::FxHashSet;
use std::ops::Range;
use tertium_algebra::Algebra;
use tertium_syntax::Dialect;
use tiny_sort::stable::sort_by_key;

const MOST_LISTED: usize = 300;

pub fn option(label: &str, detail: &str) -> Completion {
    Completion { label: label.into(), detail: detail.into(), is_likely: false }
}

/// Those that contain what is typed, each once.
pub fn narrowed(
    text: &str,
    word: Range<usize>,
    mut options: Vec<Completion>,
    is_asked_for: bool,
) -> Option<Completions> {
    let (start, typed) = (word.start, &text[word]);
    let invites = text[..start].ends_with(['.', '<', '"', '\'']);
    if !is_asked_for && (typed.is_empty() && !invites || options.iter().any(|option| option.label == typed)) {
        return None;
    }
    let (typed, mut seen) = (typed.to_lowercase(), FxHashSet::default());
    options
        .retain(|option| option.label.to_lowercase().contains(&typed) && seen.insert(option.label.clone()));
    let is_cut_short = options.len() > MOST_LISTED;
    if is_cut_short {
        sort_by_key(&mut options, |option| {
            (!option.is_likely, !option.label.to_lowercase().starts_with(&typed))
        });
        options.truncate(MOST_LISTED);
    }
    (!options.is_empty()).then_some(Completions { start, options, is_cut_short })
}

/// Where the word at the cursor starts, and all that could stand there.
pub fn candidates(desk: Desk, offset: usize) -> Option<(usize, Vec<Completion>)> {
    let dialect = desk.dialect();
    let tokens = Tokens::of(&desk.text()[..offset], dialect);
    let last = tokens.code.last().filter(|token| token.range().end == offset);
    let is_in_comment = tokens.comments.last().is_some_and(|comment| comment.end == offset);
    if is_in_comment || last.is_some_and(|token| token.kind == tokens::Kind::Number) {
        return None;
    }
    let word = last.filter(|token| token.kind == tokens::Kind::Word);
    let (start, index) =
        (word.map_or(offset, |word| word.start), tokens.code.len() - usize::from(word.is_some()));
    let is_macro = is_macro_file(&desk.files[desk.shown]);
    let (section, before) = (if is_macro { "SPEC" } else { tokens.section(index) }, tokens.before(index, 1));
    let sections = dialect.sections().iter().filter(|_| !is_macro);
    let sections = sections.filter_map(|word| Some(option(word, glossary::section(word)?)));
    let outline = Outline::of(desk);
    let globals =
        |kind| outline.globals.iter().filter(move |it| it.kind == kind).map(|it| declared(&outline, it));

    let declares = section.ends_with("VAR");
    let options = match before {
        "MODULE" | "NAME" | "?" if before != "?" || holds_formulas(section) => return None,
        "ALGEBRA" => Algebra::BUILT_IN.iter().map(|name| option(name, "an algebra")).collect(),
        "ISA" => globals(Kind::Module).collect(),
        "rule" | "," if section == "FAIRNESS" && dialect == Dialect::Xchek => globals(Kind::Rule).collect(),
        "rule" => return None,
        "." => {
            let members =
                outline.members(outline.scope_at(desk.shown, offset)?, &tokens.path_before(index - 1));
            let member = |(name, whole): (&str, Option<&Declared>)| {
                option(name, &whole.map_or(String::new(), |it| detail(&outline, it)))
            };
            members.into_iter().map(member).collect()
        }
        ":" | "of" | "process" | "signed" | "unsigned" if declares => {
            let types = dialect.type_words().iter().map(|word| option(word, "a type"));
            types.chain(globals(Kind::Module).filter(|it| it.label != "main")).collect()
        }
        // A new name goes here, unless a section starts.
        "{" | "," if declares && tokens.opening(index, "{", "}").is_some() => return None,
        "" | ";" if is_macro => return None,
        _ if section.is_empty() || matches!(section, "NAME" | "ALGEBRA" | "MODULE") => sections.collect(),
        _ if (declares || section.ends_with("DEFINE") || section == "CONST")
            && starts_item(&tokens, index) =>
        {
            let is_new_name = word.is_some_and(|word| !word.text.starts_with(char::is_uppercase));
            sections.filter(|_| !is_new_name).collect()
        }
        _ => {
            let mut options = operands(desk, &outline, &tokens, index, offset);
            if holds_formulas(section) {
                options.extend(glossary::temporal_operators().map(|(word, meaning)| option(word, meaning)));
            }
            options.extend(globals(Kind::Macro).filter(|_| is_macro).chain(sections));
            options
        }
    };
    Some((start, options))
}

fn starts_item(tokens: &Tokens, index: usize) -> bool {
    tokens.is_section(index - 1)
        || tokens.before(index, 1) == ";" && tokens.opening(index, "case", "esac").is_none()
}

fn operands(desk: Desk, outline: &Outline, tokens: &Tokens, index: usize, offset: usize) -> Vec<Completion> {
    let dialect = desk.dialect();
    let mut options: Vec<Completion> = tokens.binders(index).map(|it| option(it.text, "an index")).collect();
    if let Some(scope) = outline.scope_at(desk.shown, offset) {
        if let Some(variable) = outline.resolve(scope, &subject(tokens, index)) {
            let detail = format!("a value of {}", outline.snippet(variable.name));
            options.extend(
                variable.values.iter().map(|value| Completion { is_likely: true, ..option(value, &detail) }),
            );
        }
        options.extend(outline.names(scope).map(|it| declared(outline, it)));
    }
    options
        .extend(outline.globals.iter().filter(|it| it.kind == Kind::Value).map(|it| declared(outline, it)));
    options.extend(truth_values(desk, outline.algebra).iter().map(|value| option(value, "a truth value")));
    options
        .extend((dialect == Dialect::Smv).then(|| option("running", "whether this process takes the step")));
    options.extend(dialect.keywords().iter().map(|word| option(word, "")));
    options.extend(
        tertium_lower::functions(dialect).map(|(name, arguments)| option(name, &format!("({arguments})"))),
    );
    options
}

/// The path of the variable that a token is compared with or assigned to, if any.
pub fn subject<'a>(tokens: &Tokens<'a>, mut index: usize) -> Vec<&'a str> {
    if matches!(tokens.before(index, 1), "{" | ",") {
        index = tokens.opening(index, "{", "}").unwrap_or(index);
    }
    if tokens.before(index, 1) == ":" {
        index = tokens.opening(index, "case", "esac").unwrap_or(index);
    }
    match (tokens.before(index, 2), tokens.before(index, 1)) {
        // Such as `next(x) :=`.
        (")", "=" | "!=" | ":=" | "in") => tokens.path_before(index - 2),
        (_, "=" | "!=" | ":=" | "in") => tokens.path_before(index - 1),
        _ => Vec::new(),
    }
}

fn declared(outline: &Outline, declared: &Declared) -> Completion {
    let name = declared.path.join(".");
    let label = if tertium_syntax::is_plain_name(&name) { name } else { format!("\"{name}\"") };
    option(&label, &detail(outline, declared))
}

fn detail(outline: &Outline, declared: &Declared) -> String {
    declared.ty.map_or(noun(declared.kind).into(), |ty| shortened(outline.snippet(ty)))
}
