//! What the tokens alone show: stray text, features that no finite set of automata has, and deep nesting.

use super::tokens::{Class, Token};
use crate::limits;
use tertium_source::Diagnostic;

pub fn screen(tokens: &[Token]) -> Vec<Diagnostic> {
    let mut errors: Vec<Diagnostic> = (0..tokens.len()).filter_map(|at| objection(tokens, at)).collect();
    errors.extend(too_deep(tokens));
    errors
}

fn objection(tokens: &[Token], at: usize) -> Option<Diagnostic> {
    let token = &tokens[at];
    let follows = |list| at > 0 && tokens[at - 1].is(list);
    let precedes = |list| tokens.get(at + 1).is_some_and(|next| next.is(list));
    let (features, hint) = match token.class {
        Class::Stray => return Some(stray(token)),
        Class::Keyword => match token.text.to_ascii_lowercase().as_str() {
            "access" => ("access types", "declare the objects or tasks in an array, and use an index"),
            "new" if !follows("is") => ("allocators", "declare a fixed number of objects or tasks"),
            "record" if !follows("end") => ("records", "give each component a variable or array of its own"),
            "protected" if !precedes("body") => {
                ("protected objects", "write a task that loops round a `select`, with the barriers as guards")
            }
            "exception" => ("exceptions", "remove it: a failed check is reported with its trace"),
            "generic" => ("generic units", "write out the instance that the program uses"),
            "goto" => ("`goto` statements", "use a loop and `exit`"),
            "abort" => ("`abort` statements", "give the task an entry that tells it to stop"),
            "requeue" => ("`requeue` statements", "let the caller make a second call"),
            "separate" => ("separate bodies", "put the body here"),
            "tagged" | "abstract" => ("tagged types", "use an enumeration and `case`"),
            "private" if follows("is limited") => ("private types", "give the full type here"),
            "for" if follows("(") => ("quantified expressions", "use a loop"),
            _ => return None,
        },
        _ => return None,
    };
    Some(Diagnostic::error(token.span, format!("{features} are not supported")).hint(hint))
}

fn stray(token: &Token) -> Diagnostic {
    let error = |message: &str, hint| Diagnostic::error(token.span, message).hint(hint);
    match token.text {
        "“" | "”" => {
            error("a string needs straight quotes", "a word processor makes them curly").rewrite("\"")
        }
        "‘" | "’" => {
            error("this needs a straight apostrophe", "a word processor makes it curly").rewrite("'")
        }
        text if text.starts_with('"') => error("this string is never closed", "end it on the same line"),
        text => {
            error(&format!("`{}` means nothing in Ada", text.escape_debug()), "a comment starts with `--`")
        }
    }
}

/// The grammar recurses between these openers and their closers, and stops at its first error.
fn too_deep(tokens: &[Token]) -> Option<Diagnostic> {
    // For each open construct, whether its `begin` is still to come.
    let (mut open, mut brackets, mut is_in_unit_head) = (Vec::new(), 0usize, false);
    for (at, token) in tokens.iter().enumerate() {
        match () {
            () if token.is("(") => brackets += 1,
            () if token.is(")") => brackets = brackets.saturating_sub(1),
            () if brackets > 0 => {}
            () if token.is("procedure function task package") => is_in_unit_head = true,
            () if token.is(";") => is_in_unit_head = false,
            () if token.is("is") && std::mem::take(&mut is_in_unit_head) => {
                open.extend(tokens.get(at + 1).filter(|next| !next.is("( new null")).map(|_| true))
            }
            () if token.is("declare") => open.push(true),
            () if token.is("begin") => {
                open.pop_if(|awaits_begin| *awaits_begin);
                open.push(false);
            }
            () if token.is("end") => _ = open.pop(),
            () if token.is("if case loop select do") && !(at > 0 && tokens[at - 1].is("end")) => {
                open.push(false)
            }
            () => {}
        }
        if open.len() + brackets > limits::NESTING {
            return Some(nested_too_deeply(token.span));
        }
    }
    None
}

pub fn nested_too_deeply(span: tertium_source::Span) -> Diagnostic {
    Diagnostic::error(span, format!("more than {} constructs are inside each other here", limits::NESTING))
        .hint("flatten them, with `elsif` for instance")
}
