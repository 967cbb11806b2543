//! What the word under the cursor stands for, and where it is declared.

use crate::highlight::{holds_formulas, is_temporal};
use crate::outline::{Declared, Kind, Outline};
use crate::tokens::Tokens;
use crate::{Desk, Hover, Place, glossary, is_macro_file};
use tertium_report::{AlgebraChoice, Request};
use tertium_source::Span;

/// The most characters of a declaration or of its comment that are shown.
const LONGEST: usize = 240;

pub fn definition(desk: Desk, offset: usize) -> Option<Place> {
    let tokens = Tokens::of(desk.text(), desk.dialect());
    let (index, outline) = (tokens.word_at(offset)?, Outline::of(desk));
    match declaration(desk, &outline, &tokens, index) {
        Some(declared) => Some(outline.place(declared.name)),
        None => binder(&tokens, index).map(|range| Place { file: desk.shown, range }),
    }
}

pub fn hover(desk: Desk, offset: usize) -> Option<Hover> {
    let tokens = Tokens::of(desk.text(), desk.dialect());
    let index = tokens.word_at(offset)?;
    let (word, range) = (tokens.text(index), tokens.code[index].range());
    let of_word =
        |line: String| Hover { range: range.clone(), code: word.into(), lines: vec![sentence(&line)] };
    let is_formula = is_macro_file(&desk.files[desk.shown]) || holds_formulas(tokens.section(index));
    let meaning = (glossary::section(word).filter(|_| tokens.is_section(index)))
        .or(glossary::temporal(word).filter(|_| is_formula && is_temporal(&tokens, index)));
    if let Some(meaning) = meaning {
        return Some(of_word(meaning.into()));
    }
    let outline = Outline::of(desk);
    let Some(declared) = declaration(desk, &outline, &tokens, index) else {
        return binder(&tokens, index)
            .map(|_| of_word("an index, which takes each of its values in turn".into()));
    };
    let closing = if declared.kind == Kind::Module && declared.text != declared.name { ")" } else { "" };
    let code = one_line(desk, outline.snippet(declared.text)) + closing;
    let has_type = matches!(declared.kind, Kind::Definition | Kind::Constant | Kind::Parameter);
    let kind = match has_type.then(|| type_of(desk, declared.name)).flatten() {
        Some(ty) if declared.kind == Kind::Parameter => {
            format!("a parameter; in the first instance it is {ty}")
        }
        Some(ty) => format!("{}; it is {ty}", noun(declared.kind)),
        None => noun(declared.kind).into(),
    };
    let lines = [sentence(&kind)].into_iter().chain(comment(&outline, declared)).collect();
    Some(Hover { range, code, lines })
}

pub fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Variable => "a variable",
        Kind::Input => "an input",
        Kind::Frozen => "a frozen variable",
        Kind::Instance => "a module instance",
        Kind::Process => "a process",
        Kind::Definition => "a definition",
        Kind::Constant => "a constant",
        Kind::Parameter => "a parameter",
        Kind::Module => "a module",
        Kind::Value => "a value",
        Kind::Rule => "a rule",
        Kind::Macro => "a macro",
        Kind::Proposition => "a proposition",
    }
}

fn binder(tokens: &Tokens, index: usize) -> Option<std::ops::Range<usize>> {
    tokens.binders(index).find(|binder| binder.text == tokens.text(index)).map(|binder| binder.range())
}

fn declaration<'o, 'a>(
    desk: Desk,
    outline: &'o Outline<'a>,
    tokens: &Tokens,
    index: usize,
) -> Option<&'o Declared<'a>> {
    let token = tokens.code[index];
    let is_here = |declared: &&Declared| {
        outline.place(declared.name) == Place { file: desk.shown, range: token.range() }
    };
    if let Some(declared) = outline.globals.iter().find(is_here) {
        return Some(declared);
    }
    let path = tokens.path_before(index + 1);
    let global = |is_wanted: &dyn Fn(Kind) -> bool| {
        outline.globals.iter().find(|it| it.path == path && is_wanted(it.kind))
    };
    let before = tokens.before(index, 1);
    let names_module =
        before == "ISA" || matches!(before, ":" | "process" | "of") && tokens.section(index) == "VAR";
    let scope = outline.scope_at(desk.shown, token.start)?;
    // Of the enumerations that list a value, the one of the variable beside it is meant.
    let compared = outline
        .resolve(scope, &crate::complete::subject(tokens, index))
        .filter(|it| it.values.contains(&token.name()));
    match compared {
        Some(variable) => outline.globals.iter().find(|it| it.path == path && it.text == variable.text),
        None if names_module => {
            global(&|kind| kind == Kind::Module).or_else(|| outline.resolve(scope, &path))
        }
        None if before == "rule" => global(&|kind| kind == Kind::Rule),
        None if binder(tokens, index).is_some() => None,
        None => outline.resolve(scope, &path).or_else(|| global(&|kind| kind != Kind::Module)),
    }
}

fn type_of(desk: Desk, declaration: Span) -> Option<String> {
    let file = desk.algebra_file().cloned();
    let algebra = file
        .clone()
        .map(AlgebraChoice::File)
        .or(desk.algebra.map(|name| AlgebraChoice::BuiltIn(name.into())));
    let request = Request {
        files: desk.model_files().into(),
        algebra,
        skip_model_properties: true,
        ..Request::default()
    };
    tertium_lower::describe_name(&request, &|_, _| file.clone(), declaration)
}

/// The comment at the end of a declaration's line.
fn comment(outline: &Outline, declared: &Declared) -> Option<String> {
    let Place { file, range } = outline.place(declared.text);
    let rest = outline.inputs[file].text[range.end..].trim_start_matches([' ', '\t', ';', ')']);
    let comment = rest.strip_prefix("--")?.lines().next()?.trim();
    (!comment.is_empty() && declared.kind != Kind::Value).then(|| shortened(comment))
}

/// Without comments, and with one space wherever there was any.
fn one_line(desk: Desk, text: &str) -> String {
    let text = &text[..text.floor_char_boundary(LONGEST * 16)];
    let (mut line, mut end) = (String::new(), 0);
    for token in Tokens::of(text, desk.dialect()).code {
        line.extend([if token.start > end { " " } else { "" }, token.text]);
        end = token.range().end;
    }
    shortened(&line)
}

pub fn shortened(text: &str) -> String {
    text.char_indices().nth(LONGEST).map_or(text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}

fn sentence(text: &str) -> String {
    format!("{}{}.", text[..1].to_uppercase(), &text[1..])
}
