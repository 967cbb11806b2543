//! Words the error at a place where the grammar marked something as missing.

mod fixes;
mod hints;

use crate::grammar::{Pair, Rule};
use crate::words::{is_word_character, token_at};
use crate::{Dialect, Input};
use tertium_source::{Diagnostic, Span};

pub struct Complaint<'t> {
    input: Input<'t>,
    plain: &'t str,
    dialect: Dialect,
    want: Rule,
    item: Token<'t>,
    item_rule: Rule,
    /// The construct that lacks something, and its first token.
    parent_rule: Rule,
    opener: Token<'t>,
    before: Token<'t>,
    found: Token<'t>,
}

#[derive(Clone, Copy)]
struct Token<'t> {
    text: &'t str,
    start: usize,
}

impl<'t> Token<'t> {
    fn after(plain: &'t str, offset: usize) -> Token<'t> {
        let rest = plain[offset..].trim_ascii_start();
        Token { text: token_at(rest), start: plain.len() - rest.len() }
    }

    fn before(plain: &'t str, offset: usize) -> Token<'t> {
        let head = plain[..offset].trim_ascii_end();
        let start = match head.trim_end_matches(is_word_character).len() {
            start if start < head.len() => start,
            _ => head.char_indices().next_back().map_or(0, |(start, _)| start),
        };
        Token { text: &head[start..], start }
    }

    fn end(self) -> usize {
        self.start + self.text.len()
    }

    fn is_word(self) -> bool {
        self.text.starts_with(is_word_character)
    }
}

fn expected(want: Rule) -> Option<&'static str> {
    Some(match want {
        Rule::want_becomes => "`:=`",
        Rule::want_binder => "an index such as `i in 0..3`",
        Rule::want_colon => "`:`",
        Rule::want_comma => "`,`",
        Rule::want_curly => "`,` or `}`",
        Rule::want_end => "an operator or the end of the formula",
        Rule::want_esac => "`esac`",
        Rule::want_extreme => "`MIN[from, to]` or `MAX[from, to]`",
        Rule::want_fi => "`fi`",
        Rule::want_item => "a name",
        Rule::want_name => "a name",
        Rule::want_of => "`of`",
        Rule::want_open => "`(`",
        Rule::want_operand => "a value",
        Rule::want_round => "`)`",
        Rule::want_section => "a new section",
        Rule::want_semicolon => "`;`",
        Rule::want_square => "`]`",
        Rule::want_statement => "an assignment, `skip` or `if`",
        _ => return None,
    })
}

fn is_want(pair: &Pair) -> bool {
    expected(pair.as_rule()).is_some()
}

impl<'t> Complaint<'t> {
    pub fn first_in(
        item: &Pair,
        input: Input<'t>,
        plain: &'t str,
        dialect: Dialect,
    ) -> Option<Complaint<'t>> {
        let parts = || item.clone().into_inner().flatten();
        let want = parts().find(is_want)?;
        let holds_want = |pair: &Pair| pair.clone().into_inner().any(|child| child == want);
        let mut parent = parts().find(holds_want).unwrap_or(item.clone());
        let is_type = |ty: &Pair| ty.as_rule() == Rule::type_ && ty.clone().into_inner().any(|c| c == parent);
        if let Some(ty) = parts().find(is_type).filter(|_| parent.as_rule() == Rule::expr) {
            parent = ty;
        }
        let offset = want.as_span().start();
        Some(Complaint {
            input,
            plain,
            dialect,
            want: want.as_rule(),
            item: Token::after(plain, item.as_span().start()),
            item_rule: item.as_rule(),
            parent_rule: parent.as_rule(),
            opener: Token::after(plain, parent.as_span().start()),
            before: Token::before(plain, offset),
            found: Token::after(plain, offset),
        })
    }

    pub fn offset(&self) -> usize {
        self.found.start
    }

    /// Whether what follows was most likely meant for another section.
    pub fn loses_section(&self) -> bool {
        self.misspelt_section().is_some() || self.assigns_in_declarations()
    }

    pub fn diagnostic(&self) -> Diagnostic {
        if let Some(error) = self.misspelt_section() {
            return error;
        }
        let found = match &self.input.text[self.found.start..self.found.end()] {
            "" => "the text ends".into(),
            text if text.starts_with(char::is_control) => format!("found `{}`", text.escape_default()),
            text => format!("found `{text}`"),
        };
        let is_missing = self.found.text.is_empty() || self.is_on_later_line() && !self.starts_item();
        let (expected, before) = (self.expected(), &self.input.text[self.before.start..self.before.end()]);
        let error = match self.want {
            Rule::want_semicolon if is_missing => {
                Diagnostic::error(self.span(self.before), format!("a `;` is missing after `{before}`"))
            }
            _ if is_missing && !before.is_empty() => Diagnostic::error(
                self.span(self.before),
                format!("expected {expected} after `{before}`, but {found}"),
            ),
            _ => Diagnostic::error(self.span(self.found), format!("expected {expected}, but {found}")),
        };
        let mut error = error.hint(self.hint_for_slip().unwrap_or_else(|| self.general_hint().into()));
        error.fixes.extend(self.fix(is_missing));
        match self.parent_rule {
            Rule::group
            | Rule::set
            | Rule::array
            | Rule::arguments
            | Rule::index
            | Rule::block
            | Rule::case
            | Rule::conditional
                if self.want != Rule::want_operand =>
            {
                error.related(self.span(self.opener), format!("this `{}` is not closed", self.opener.text))
            }
            _ => error,
        }
    }

    fn span(&self, token: Token) -> Span {
        Span::new(self.input.file, self.input.offset + token.start, self.input.offset + token.end())
    }

    fn is_on_later_line(&self) -> bool {
        self.plain[self.before.end()..self.found.start].contains('\n')
    }

    fn starts_item(&self) -> bool {
        matches!(self.want, Rule::want_item | Rule::want_section | Rule::want_end)
    }

    fn is_declaration(&self) -> bool {
        matches!(self.item_rule, Rule::declaration | Rule::gclang_declaration)
    }

    fn assigns_in_declarations(&self) -> bool {
        self.is_declaration() && self.want == Rule::want_colon && matches!(self.item.text, "init" | "next")
    }

    fn expected(&self) -> &'static str {
        match (self.want, self.parent_rule) {
            (Rule::want_operand, Rule::type_) => "a type",
            (Rule::want_item, Rule::stray_line) => "a declaration, a rule or a new section",
            (
                Rule::want_section,
                Rule::constraint | Rule::property | Rule::condition | Rule::gclang_property,
            ) => "an operator or a new section",
            _ => expected(self.want).unwrap_or_default(),
        }
    }
}
