//! What the user most likely meant.

use super::{Complaint, Token};
use crate::Dialect;
use crate::grammar::Rule;
use tertium_source::{Diagnostic, nearest};

impl<'t> Complaint<'t> {
    /// A word such as `ASIGN` or `Var`, which was read as a name or not at all.
    pub(super) fn misspelt_section(&self) -> Option<Diagnostic> {
        let word = match self.want {
            Rule::want_section => self.found,
            Rule::want_colon | Rule::want_becomes
                if self.found.is_word() && self.before.start == self.item.start =>
            {
                self.item
            }
            _ => return None,
        };
        let error = Diagnostic::error(self.span(word), format!("`{}` does not start a section", word.text));
        let sections = self.dialect.sections();
        let is_shouted = !word.text.contains(char::is_lowercase);
        let is_slip = is_shouted || sections.iter().any(|section| section.eq_ignore_ascii_case(word.text));
        let other = if self.dialect == Dialect::Smv { Dialect::Xchek } else { Dialect::Smv };
        if other.sections().contains(&word.text) && word.text != "NAME" && !sections.contains(&word.text) {
            let (language, extension) = if other == Dialect::Smv { ("SMV", "smv") } else { ("GCLang", "gc") };
            return Some(error.hint(format!("it belongs to {language}, whose files end in `.{extension}`")));
        }
        let near = nearest(word.text, sections.iter().copied());
        (is_slip && word.text.len() > 2 && !near.is_empty()).then(|| error.suggest(&near))
    }

    pub(super) fn hint_for_slip(&self) -> Option<String> {
        let (before, found) = (self.before.text, self.found.text);
        let is_operator_letter = |text: &str| matches!(text, "X" | "F" | "G");
        let follows = Token::after(self.plain, self.found.end()).text;
        let hint = match (self.want, before, found) {
            _ if self.assigns_in_declarations() => "assignments go in a section that starts with `ASSIGN`",
            (Rule::want_colon, _, ":=" | "=") if self.is_declaration() => {
                "a declaration gives a type, as in `x : boolean;`, and the value is set in another section"
            }
            (Rule::want_colon, _, ",") if self.is_declaration() => "declare one variable at a time",
            (Rule::want_becomes, _, ":" | "=") => return Some(format!("write `:=` in place of `{found}`")),
            (Rule::want_colon, _, ":=") if self.parent_rule == Rule::guarded => {
                "a rule is `guard : command`; put `;` between two assignments, and compare with `=`"
            }
            (Rule::want_colon, _, "||") => {
                "a guard joins alternatives with `|`; `||` chooses between commands"
            }
            (Rule::want_esac, ..) if self.before.start == self.opener.start => {
                "each line of a `case` is `condition : value;`"
            }
            (Rule::want_semicolon, _, ":=") if self.parent_rule == Rule::arm => {
                "a line of a `case` gives only the value; the assignment goes before `case`"
            }
            (Rule::want_semicolon, _, "esac") => "every line of a `case` ends with `;`, the last one too",
            (Rule::want_semicolon, _, "}" | ")" | "]")
            | (Rule::want_section | Rule::want_end, _, ")" | "]") => "this bracket closes nothing",
            (Rule::want_operand, "<", ">") => "not equal is written `!=`",
            (Rule::want_operand, "=", "<") => "less than or equal is written `<=`",
            (Rule::want_operand, ",", "}" | ")" | "]") => "remove the last `,`",
            (Rule::want_operand, _, "?") => {
                "a placeholder is written `?x{a, b}`, with a name and its variables"
            }
            (_, "A" | "E", _) if is_operator_letter(found) => {
                return Some(format!("write `{before}{found}` as one word"));
            }
            (Rule::want_section, _, "LTL") => "an LTL property starts with `LTLSPEC`",
            (Rule::want_section, _, "CTL") => "a CTL property starts with `SPEC`",
            (_, _, ":=") => "to compare two values, write `=`",
            (_, _, "%") => "the remainder is written `mod`",
            (_, _, "^") => "exclusive or is written `xor`",
            (_, _, "'" | "’") if self.dialect == Dialect::Smv => {
                "the next value of `x` is written `next(x)`"
            }
            (_, _, "and" | "AND") => "write `&` in place of this word",
            (_, _, "or" | "OR") => "write `|` in place of this word",
            (_, "not" | "NOT", _) => "negation is written `!`",
            (_, "if", _) if self.dialect == Dialect::Smv => {
                "SMV has no `if`; write `condition ? a : b`, or a `case`"
            }
            (_, _, "–" | "—") => "this is a long dash; type `-`, or `--` for a comment",
            (_, _, "⊤" | "⊥") => "the truth values are `TRUE` and `FALSE`",
            (_, _, "\u{fffd}") => "the file may be in another encoding; save it as UTF-8",
            (Rule::want_operand | Rule::want_name | Rule::want_item, ..)
                if self.dialect.reserves(found) && matches!(follows, "," | "}" | ":" | ":=" | "=") =>
            {
                return Some(format!("`{found}` is a reserved word, so choose another name"));
            }
            _ if self.is_run_of_operators() => {
                return Some(format!(
                    "operators need spaces between them, as in `{}`",
                    self.spaced_operators()
                ));
            }
            _ => return None,
        };
        Some(hint.into())
    }

    pub(super) fn spaced_operators(&self) -> String {
        let letters: Vec<String> = self.before.text.chars().map(String::from).collect();
        let step = if self.before.text.starts_with(['A', 'E']) { 2 } else { 1 };
        letters.chunks(step).map(<[String]>::concat).collect::<Vec<_>>().join(" ")
    }

    /// `GF p` or `AGEF p`.
    pub(super) fn is_run_of_operators(&self) -> bool {
        let word = self.before.text;
        let is_one_operator = word.len() == if word.starts_with(['A', 'E']) { 2 } else { 1 };
        word.len() > 1 && !is_one_operator && word.chars().all(|letter| "AEXFG".contains(letter))
    }

    pub(super) fn general_hint(&self) -> &'static str {
        match (self.want, self.parent_rule) {
            (Rule::want_semicolon, _) if self.is_on_later_line() || self.found.text.is_empty() => {
                "add the `;`"
            }
            (Rule::want_semicolon, _) => "a `;` or an operator is missing before this",
            (Rule::want_colon, Rule::arm) => "each line of a `case` is `condition : value;`",
            (Rule::want_colon, Rule::branch) => {
                "a conditional value is `condition ? a : b`, and a placeholder `?x{a, b}`"
            }
            (Rule::want_colon, Rule::guarded) => {
                "a rule is `guard : command` or `rule name when guard : command`, and a command assigns with `:=`"
            }
            (Rule::want_colon | Rule::want_binder, Rule::quantified) => "write `all(i in 0..3 : condition)`",
            (Rule::want_binder, _) => "a family starts like `rule take(i in 0..3)`",
            (Rule::want_colon, _) | (Rule::want_item, Rule::stray_declaration) => {
                "a declaration looks like `x : boolean;`"
            }
            (
                Rule::want_becomes | Rule::want_item | Rule::want_round,
                Rule::macro_definition | Rule::stray_macro,
            ) => "a macro looks like `responds(p, q) := AG (p -> AF q);`",
            (Rule::want_becomes, _) | (Rule::want_item, Rule::stray_assignment) => "write `name := value`",
            (Rule::want_item, _) => "the line before may end too early or too late",
            (Rule::want_operand, Rule::type_) => "types look like `boolean`, `0..7` and `{idle, busy}`",
            (Rule::want_operand, _) => "a name, a number or an expression in brackets goes here",
            (Rule::want_esac, _) => "a `case` ends with `esac`, and each line in it is `condition : value;`",
            (Rule::want_fi, _) => "an `if` ends with `fi`, and `;` separates the commands inside it",
            (Rule::want_round | Rule::want_square | Rule::want_curly, _) => {
                "close the bracket, or add the operator that is missing here"
            }
            (Rule::want_of, _) => "an array type looks like `array 0..3 of boolean`",
            (Rule::want_statement, _) => "for a choice of values, write `x := {1, 2}`",
            (Rule::want_open | Rule::want_comma, Rule::compassion) => {
                "write `COMPASSION (request, response)`"
            }
            (Rule::want_comma, _) => "two arguments go here",
            (Rule::want_extreme, _) => "these count the steps from one set of states to another",
            (Rule::want_name, _) => "a name starts with a letter or `_`, and is not a reserved word",
            (Rule::want_end, _) => "join two conditions with `&` or `|`",
            (_, Rule::stray) => "an SMV file starts with `MODULE main`",
            (_, Rule::gclang_stray) => "a GCLang model has the sections `NAME`, `VAR`, `INIT` and `RULES`",
            (_, Rule::constraint | Rule::property | Rule::condition | Rule::gclang_property) => {
                "this section holds one expression; join two with `&`, or repeat the keyword"
            }
            _ => "a section starts with a keyword such as `VAR`",
        }
    }
}
