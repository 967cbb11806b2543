//! TLC's configuration files.

use super::complaint::stray;
use super::formula::read_expression;
use super::operators::has;
use super::tokens::{Class, Token, expects_failure, scan};
use super::tree::{Expr, Name};
use crate::{Checked, refuse};
use tertium_source::{Diagnostic, FileId, nearest};

pub const SECTIONS: &str = "CONSTANT CONSTANTS INIT NEXT SPECIFICATION INVARIANT INVARIANTS PROPERTY PROPERTIES \
    CONSTRAINT CONSTRAINTS ACTION_CONSTRAINT ACTION_CONSTRAINTS CHECK_DEADLOCK SYMMETRY VIEW ALIAS POSTCONDITION \
    POSTCONDITIONS";

#[derive(Default)]
pub struct Config {
    pub constants: Vec<(Name, Setting)>,
    pub specification: Option<Name>,
    pub init: Option<Name>,
    pub next: Option<Name>,
    pub claims: Vec<Claim>,
    pub constraints: Vec<Name>,
    pub action_constraints: Vec<Name>,
    pub allows_deadlock: bool,
}

pub enum Setting {
    /// `N = 3`. Each name in it is a model value.
    Value(Expr),
    /// `Send <- MCSend`, or `Send <- [Module] MCSend`.
    Replacement { by: Name, module: Option<String> },
}

pub struct Claim {
    pub name: Name,
    pub is_invariant: bool,
    pub is_expected_to_fail: bool,
}

fn name(token: &Token) -> Checked<Name> {
    match token.class {
        Class::Name => Ok(Name { text: token.text.into(), span: token.span }),
        Class::Stray => Err(stray(token).into()),
        _ => refuse(
            token.span,
            format!("expected the name of a definition, but found `{}`", token.text),
            "a configuration holds no formulas: define it in the module, and name it here",
        ),
    }
}

pub fn read_config(file: FileId, text: &str, diagnostics: &mut Vec<Diagnostic>) -> Config {
    let (mut tokens, mut config) = (scan(file, text, 0), Config::default());
    let marked = expected_to_fail(&tokens);
    tokens.retain(|token| !matches!(token.class, Class::Comment | Class::Rule | Class::End));
    for section in tokens.chunk_by(|_, next| !has(SECTIONS, next.text)) {
        match config.add(&section[0], &section[1..], &marked) {
            Ok(remark) => diagnostics.extend(remark),
            Err(error) => diagnostics.push(*error),
        }
    }
    config
}

/// The starts of the tokens that have an `expect: fails` on their line, or alone on the line above.
fn expected_to_fail(tokens: &[Token]) -> Vec<u32> {
    let (mut marked, mut is_marked_above) = (Vec::new(), false);
    for line in tokens.chunk_by(|_, next| !next.starts_line) {
        let is_marked = line.iter().any(|token| token.class == Class::Comment && expects_failure(token.text));
        if is_marked || is_marked_above {
            marked.extend(line.iter().map(|token| token.span.start));
        }
        is_marked_above = is_marked && line.len() == 1;
    }
    marked
}

impl Config {
    fn add(&mut self, keyword: &Token, body: &[Token], marked: &[u32]) -> Checked<Option<Diagnostic>> {
        let names = || body.iter().filter(|token| !token.is(",")).map(name).collect::<Checked<Vec<Name>>>();
        let ignored = |hint| {
            Ok(Some(Diagnostic::warning(keyword.span, format!("`{}` is ignored", keyword.text)).hint(hint)))
        };
        let only = |place: &mut Option<Name>| match &names()?[..] {
            [name] if place.replace(name.clone()).is_none() => Ok(None),
            [_, extra, ..] => Err(unknown_section(&extra.text, extra.span).into()),
            _ => refuse(
                keyword.span,
                format!("`{}` takes one name, once", keyword.text),
                "name one definition",
            ),
        };
        match keyword.text {
            "CONSTANT" | "CONSTANTS" => self.add_constants(body)?,
            "SPECIFICATION" => return only(&mut self.specification),
            "INIT" => return only(&mut self.init),
            "NEXT" => return only(&mut self.next),
            "INVARIANT" | "INVARIANTS" | "PROPERTY" | "PROPERTIES" => {
                self.claims.extend(names()?.into_iter().map(|name| Claim {
                    is_invariant: keyword.text.starts_with('I'),
                    is_expected_to_fail: marked.binary_search(&name.span.start).is_ok(),
                    name,
                }))
            }
            "CONSTRAINT" | "CONSTRAINTS" => self.constraints.extend(names()?),
            "ACTION_CONSTRAINT" | "ACTION_CONSTRAINTS" => self.action_constraints.extend(names()?),
            "CHECK_DEADLOCK" => match body {
                [value] if has("TRUE FALSE", value.text) => self.allows_deadlock = value.text == "FALSE",
                _ => {
                    return refuse(
                        keyword.span,
                        "`CHECK_DEADLOCK` takes one word",
                        "write `TRUE` or `FALSE`",
                    );
                }
            },
            "SYMMETRY" | "VIEW" => return ignored("all states are told apart, so TLC counts fewer of them"),
            "ALIAS" => return ignored("a trace shows the variables"),
            "POSTCONDITION" | "POSTCONDITIONS" => return ignored("it speaks of a run of TLC"),
            _ if keyword.class == Class::Stray => return Err(stray(keyword).into()),
            other => return Err(unknown_section(other, keyword.span).into()),
        }
        Ok(None)
    }

    fn add_constants(&mut self, mut rest: &[Token]) -> Checked<()> {
        const FORMS: &str = "write `N = 3`, `Procs = {p1, p2}` or `Name <- OtherDefinition`";
        while let [first, later @ ..] = rest {
            let constant = name(first)?;
            let length =
                later.windows(2).skip(1).position(|pair| pair[1].is("= <-")).map_or(later.len(), |at| at + 1);
            let (mut setting, others) = later.split_at(length);
            if setting.last().is_some_and(|last| last.is(",")) {
                setting = &setting[..length - 1];
            }
            let setting = match setting {
                [sign, open, _, close, value @ ..]
                    if sign.is("=") && open.is("[") && close.is("]") && !value.is_empty() =>
                {
                    Setting::Value(read_expression(value)?)
                }
                [sign, value @ ..] if sign.is("=") && !value.is_empty() => {
                    Setting::Value(read_expression(value)?)
                }
                [sign, by] if sign.is("<-") => Setting::Replacement { by: name(by)?, module: None },
                [sign, open, module, _, by] if sign.is("<-") && open.is("[") => {
                    Setting::Replacement { by: name(by)?, module: Some(module.text.into()) }
                }
                _ => return refuse(first.span, format!("`{}` is not given a value", first.text), FORMS),
            };
            self.constants.push((constant, setting));
            rest = others;
        }
        Ok(())
    }
}

fn unknown_section(word: &str, span: tertium_source::Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{word}` starts no section of a configuration"))
        .suggest(&nearest(word, SECTIONS.split(' ')))
        .or_hint(|| "the usual ones are `CONSTANT`, `SPECIFICATION`, `INVARIANT` and `PROPERTY`")
}
