//! The edit that most likely mends a syntax error.

use super::Complaint;
use crate::grammar::Rule;
use tertium_source::{Fix, Span};

impl Complaint<'_> {
    /// `is_missing` tells that the line ends where something more is needed.
    pub(super) fn fix(&self, is_missing: bool) -> Option<Fix> {
        let (before, found) = (self.span(self.before), self.span(self.found));
        let write = |span, text: &str| Fix { title: format!("Write {text}"), span, replacement: text.into() };
        let remove =
            |span, text: &str| Fix { title: format!("Remove {text}"), span, replacement: String::new() };
        let add = |text: &str| Fix {
            title: format!("Add {}", text.trim()),
            span: Span { start: before.end, ..before },
            replacement: text.into(),
        };
        let is_cut_short = is_missing || self.found.text == ";";
        Some(match (self.want, self.before.text, self.found.text) {
            _ if self.assigns_in_declarations() => Fix {
                title: "Add ASSIGN".into(),
                span: Span { end: self.span(self.item).start, ..self.span(self.item) },
                replacement: "ASSIGN ".into(),
            },
            (Rule::want_colon, _, ":=" | "=") if self.is_declaration() => return None,
            (Rule::want_becomes, _, ":" | "=") => write(found, ":="),
            (Rule::want_colon, _, "||") => write(found, "|"),
            (Rule::want_colon | Rule::want_semicolon, _, ":=") => return None,
            (Rule::want_semicolon, _, "esac") => add(";"),
            (Rule::want_semicolon | Rule::want_section | Rule::want_end, _, bracket @ ("}" | ")" | "]")) => {
                remove(found, bracket)
            }
            (Rule::want_operand, "<", ">") => write(before.to(found), "!="),
            (Rule::want_operand, "=", "<") => write(before.to(found), "<="),
            (Rule::want_operand, ",", "}" | ")" | "]") => remove(before, ","),
            (_, path @ ("A" | "E"), letter @ ("X" | "F" | "G")) => {
                write(before.to(found), &format!("{path}{letter}"))
            }
            (Rule::want_section, _, "LTL") => write(found, "LTLSPEC"),
            (Rule::want_section, _, "CTL") => write(found, "SPEC"),
            (Rule::want_round, _, ":=") => write(found, "="),
            (_, _, "%") => Fix { replacement: " mod ".into(), ..write(found, "mod") },
            (_, _, "^") => Fix { replacement: " xor ".into(), ..write(found, "xor") },
            (_, _, "and" | "AND") => write(found, "&"),
            (_, _, "or" | "OR") => write(found, "|"),
            (_, "not" | "NOT", _) => write(before, "!"),
            (_, _, "–" | "—") => write(found, "-"),
            _ if self.is_run_of_operators() => write(before, &self.spaced_operators()),
            (Rule::want_semicolon, ..) if is_missing => add(";"),
            (Rule::want_round, ..) if is_cut_short => add(")"),
            (Rule::want_square, ..) if is_cut_short => add("]"),
            (Rule::want_curly, ..) if is_cut_short => add("}"),
            (Rule::want_curly, ..) if self.found.is_word() => add(","),
            (Rule::want_colon, ..) if self.is_declaration() && self.found.text != "," => add(" :"),
            (Rule::want_esac, ";", _) => add(" esac;"),
            (Rule::want_fi, ..) if is_missing => add(" fi"),
            _ => return None,
        })
    }
}
