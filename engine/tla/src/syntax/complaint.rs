//! Words the error at a place where the grammar marked something as missing.

use super::grammar::Rule;
use super::tokens::{Class, KEYWORDS, Token};
use tertium_source::{Diagnostic, Span, nearest};

/// What is missing, and an example of the whole form.
fn expected(want: Rule) -> Option<(&'static str, &'static str)> {
    const CONDITIONAL: &str = "the form is `IF p THEN a ELSE b`, and the `ELSE` cannot be left out";
    const EXCEPT: &str = "the form is `[f EXCEPT ![key] = value, !.field = value]`";
    const FAIRNESS: &str = "the forms are `WF_vars(Action)`, `[Action]_vars` and `<<Action>>_vars`";
    const DEFINITION: &str = "a definition looks like `Name == …` or `Name(a, b) == …`";
    Some(match want {
        Rule::want_action => ("an action in round brackets", FAIRNESS),
        Rule::want_angle => ("`,` or `>>`", ""),
        Rule::want_arrow => ("`->`", "the form is `CASE p -> a [] q -> b [] OTHER -> c`"),
        Rule::want_colon => ("`:`", "the forms are `\\A x \\in S : p` and `[field : S, other : T]`"),
        Rule::want_curly => ("`,` or `}`", ""),
        Rule::want_defines => ("`==`", DEFINITION),
        Rule::want_definition => ("a definition", "the form is `LET name == … IN …`"),
        Rule::want_else => ("`ELSE`", CONDITIONAL),
        Rule::want_end => ("an operator or a new definition", "conditions are joined with `/\\` or `\\/`"),
        Rule::want_equals => ("`=`", EXCEPT),
        Rule::want_form => (
            "`|->`, `->`, `EXCEPT` or `]_`",
            "square brackets make a function `[x \\in S |-> e]` or a record `[a |-> e]`; a sequence is `<<a, b>>`",
        ),
        Rule::want_in => ("`IN`", "the form is `LET name == … IN …`"),
        Rule::want_maps_to => ("`|->`", "a record looks like `[a |-> 1, b |-> 2]`"),
        Rule::want_name => ("a name", ""),
        Rule::want_operand => ("a value", ""),
        Rule::want_path => ("`![…]` or `!.field`", EXCEPT),
        Rule::want_round => ("`)`", ""),
        Rule::want_square => ("`]`", ""),
        Rule::want_subscript => ("a variable or a tuple of variables", FAIRNESS),
        Rule::want_substitution => ("`<-`", "the form is `INSTANCE M WITH name <- value`"),
        Rule::want_then => ("`THEN`", CONDITIONAL),
        Rule::want_unit => ("a declaration or a definition", DEFINITION),
        Rule::want_until => ("`U`, `W` or `R`", "the form is `A[p U q]`"),
        _ => return None,
    })
}

/// The error, if `want` is a mark. It stands before the token `at`, in a `parent` that starts at `opener`.
pub fn of(want: Rule, parent: Rule, tokens: &[Token], opener: usize, at: usize) -> Option<Diagnostic> {
    let (mut expected, example) = expected(want)?;
    if want == Rule::want_end && parent == Rule::formula {
        expected = "an operator or the end of the formula";
    }
    let before = &tokens[at.saturating_sub(1)];
    let mut error = match tokens.get(at) {
        Some(found) if found.class == Class::Stray => return Some(stray(found)),
        Some(found) => {
            let text = found.text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(found.text);
            let error = Diagnostic::error(found.span, format!("expected {expected}, but found `{text}`"));
            with_likely_slip(error, want, &tokens[..at], &tokens[at..])
        }
        None => Diagnostic::error(before.span, format!("expected {expected} after `{}`", before.text)),
    };
    if matches!(want, Rule::want_round | Rule::want_square | Rule::want_curly | Rule::want_angle) {
        error = error.related(tokens[opener].span, "opened here").or_hint(|| "close the bracket");
    }
    Some(
        error.or_hint(|| if example.is_empty() { "something is missing or left over here" } else { example }),
    )
}

fn with_likely_slip(error: Diagnostic, want: Rule, before: &[Token], onwards: &[Token]) -> Diagnostic {
    let (found, next) = (&onwards[0], onwards.get(1));
    let capitals = found.text.to_uppercase();
    let keyword = KEYWORDS.split(' ').find(|word| *word == capitals && found.class == Class::Name);
    let last_name = before.last().filter(|it| it.class == Class::Name);
    match (found.text, next) {
        ("==", _) => error.hint("`==` defines a name; to compare, write `=`").rewrite("="),
        ("!", Some(equals)) if equals.is("=") => {
            error.hint("“not equal” is `#` or `/=`").fix("Write #", found.span.to(equals.span), "#")
        }
        ("!", _) => error.hint("“not” is `~`").rewrite("~"),
        ("->", _) => error.hint("“implies” is `=>`, and a function maps with `|->`"),
        ("and", _) => error.hint("“and” is `/\\`").rewrite("/\\"),
        ("or", _) => error.hint("“or” is `\\/`").rewrite("\\/"),
        ("in", _) if want != Rule::want_in => error.hint("membership is `\\in`").rewrite("\\in"),
        _ if let Some(keyword) = keyword => error.hint("keywords are in capitals").rewrite(keyword),
        (_, Some(equals)) if found.class == Class::Name && found.starts_line && equals.is("= :=") => error
            .hint("a definition takes `==`, and a further condition needs a `/\\` or `\\/` before it")
            .fix("Write ==", equals.span, "=="),
        _ if let Some(name) = last_name.filter(|it| has_keyword_in_lower_case(it.text)) => {
            let keyword = name.text.to_uppercase();
            error.hint("keywords are in capitals").fix(format!("Write {keyword}"), name.span, keyword)
        }
        _ if found.class == Class::Name && found.column == 0 => {
            error.suggest(&nearest(found.text, KEYWORDS.split(' ')))
        }
        _ => error,
    }
}

fn has_keyword_in_lower_case(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn stray(token: &Token) -> Diagnostic {
    let (message, hint) = match token.text.as_bytes() {
        [b'(', ..] => {
            let opening = Span { end: token.span.start + 2, ..token.span };
            return Diagnostic::error(opening, "this comment is never closed")
                .hint("end it with `*)`; comments nest, so each `(*` inside it needs one too");
        }
        [b'"', ..] => ("this string is never closed".into(), "end it with `\"` on the same line"),
        b";" => ("`;` means nothing in TLA+".into(), "leave it out, or join conditions with `/\\`"),
        _ => {
            (format!("`{}` means nothing in TLA+", token.text.escape_debug()), "a comment starts with `\\*`")
        }
    };
    Diagnostic::error(token.span, message).hint(hint)
}
