//! Words the error at a place where the grammar marked something as missing.

use super::read::Rule;
use super::tokens::{Class, KEYWORDS, Token};
use tertium_source::{Diagnostic, Span, nearest};

/// What is missing, and a hint.
fn expected(want: Rule) -> Option<(&'static str, &'static str)> {
    const UNCLOSED: &str = "each `if`, `case`, `loop` and `select` has an `end` that names it";
    Some(match want {
        Rule::want_arrow => ("`=>`", "a guard or an alternative starts with `when … =>`"),
        Rule::want_begin => {
            ("a declaration or `begin`", "a variable is declared like `X : Boolean := False;`")
        }
        Rule::want_case => ("`case`", UNCLOSED),
        Rule::want_close => ("`)`", "close the bracket; parameters are declared with `;` between them"),
        Rule::want_colon => {
            ("`:`", "a variable is declared like `X : Boolean`, and statements follow `begin`")
        }
        Rule::want_end => ("a statement or `end`", UNCLOSED),
        Rule::want_if => ("`if`", "each `if` needs an `end if`; one more condition starts with `elsif`"),
        Rule::want_in => ("`in`", "the form is `for I in 1 .. 3 loop`"),
        Rule::want_is => {
            ("`is`", "it comes after the name of a type or a body, and after the value of a `case`")
        }
        Rule::want_loop => ("`loop`", "a loop's statements stand between `loop` and `end loop`"),
        Rule::want_name => ("a name", "a name starts with a letter, and is no reserved word"),
        Rule::want_of => ("`of`", "the form is `array (1 .. 3) of Boolean`"),
        Rule::want_open => ("`(`", "the form is `array (1 .. 3) of Boolean`"),
        Rule::want_operand => ("a value", "something is missing or left over here"),
        Rule::want_select => ("`select`", UNCLOSED),
        Rule::want_stop => ("`;`", "each statement and declaration ends with one"),
        Rule::want_then => ("`then`", "the form is `if … then … end if;`"),
        Rule::want_unit => ("a procedure or a package", "a program starts like `procedure Main is`"),
        Rule::want_when => ("`when`", "the form is `(case X is when A => 1, when others => 2)`"),
        _ => return None,
    })
}

/// The error, if `want` is a mark. It stands before the token `at`, and there is at least one token.
pub fn of(want: Rule, tokens: &[Token], at: usize) -> Option<Diagnostic> {
    if want == Rule::family {
        let error = Diagnostic::error(tokens[at].span, "entry families are not supported");
        return Some(error.hint("write an entry for each member; a parameter looks like `(X : in Boolean)`"));
    }
    let ((expected, hint), before) = (expected(want)?, &tokens[at.saturating_sub(1)]);
    let is_missing =
        || Diagnostic::error(before.span, format!("expected {expected} after `{}`", before.text));
    let Some(found) = tokens.get(at) else { return Some(is_missing().hint(hint)) };
    let error = Diagnostic::error(found.span, format!("expected {expected}, but found `{}`", found.text));
    let starts_statement = at < 2 || tokens[at - 2].is("; begin then else loop is do => select or");
    let keywords = nearest(before.text, KEYWORDS.split(' '));
    Some(match found.text {
        "==" => error.hint("to compare, write `=`").rewrite("="),
        "!=" => error.hint("“not equal” is `/=`").rewrite("/="),
        "=" => error.hint("to assign, write `:=`").rewrite(":="),
        ":=" if want == Rule::want_then => error.hint("to compare, write `=`").rewrite("="),
        _ if before.class == Class::Name && starts_statement && !keywords.is_empty() => {
            Diagnostic::error(before.span, format!("`{}` starts no statement or declaration", before.text))
                .suggest(&keywords)
        }
        _ if want == Rule::want_stop && matches!(found.class, Class::Name | Class::Keyword) => {
            is_missing().hint(hint).fix("Add ;", Span { start: before.span.end, ..before.span }, ";")
        }
        _ => error.hint(hint),
    })
}
