//! From names and paths to terms.

use super::choose::Fallback;
use super::{Checked, Elaborator, Key, Meaning, NameId, Operand, Origin, Sort, Term, all};
use tertium_model::{ExprId, HazardKind, Value};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::Dialect;
use tertium_syntax::tree::{Expr, Name, Selector, Target};

/// How far a path has got. A name is kept as long as possible, since longer names can start with it.
#[derive(Clone)]
enum Cursor {
    Name(NameId),
    Term(Term),
}

/// A selector with its expressions translated.
enum Step<'a> {
    Member(Name<'a>),
    Index(ExprId, Span),
    Bits(i128, i128, Span),
}

impl<'a> Elaborator<'a> {
    pub(super) fn name(&mut self, text: &'a str, span: Span) -> Checked<Term> {
        let cursor = self.start(Name { text, span }, true)?;
        self.term_at(cursor, span)
    }

    pub(super) fn selection(
        &mut self,
        base: &'a Expr<'a>,
        selectors: &'a [Selector<'a>],
        span: Span,
    ) -> Checked<Term> {
        let cursor = match base.as_name() {
            Some(name) => self.start(name, false),
            None => self.term(base).map(Cursor::Term),
        };
        let steps = self.steps(selectors);
        let cursor = self.follow(cursor?, base.outer_span, &steps?)?;
        self.term_at(cursor, span)
    }

    /// What a name that is assigned stands for, after some of its selectors.
    pub fn assigned(&mut self, target: &'a Target<'a>, selectors: &'a [Selector<'a>]) -> Checked<Operand> {
        let cursor = self.start(target.name, false);
        let steps = self.steps(selectors);
        let cursor = self.follow(cursor?, target.name.span, &steps?)?;
        if let Cursor::Name(name) = cursor
            && matches!(self.names[name].meaning, Meaning::Define(_))
        {
            let message = format!("{} is a definition, so it cannot be assigned", self.quote(target.span));
            let error = Diagnostic::error(target.span, message).hint("declare it under `VAR` instead");
            return self.fail(error.related(self.names[name].span, "defined here"));
        }
        Ok(Operand { term: self.term_at(cursor, target.span)?, span: target.span })
    }

    pub fn meaning_of(&mut self, name: NameId, span: Span) -> Checked<Term> {
        match &self.names[name].meaning {
            Meaning::Term(term) => term.clone(),
            &(Meaning::Define(id) | Meaning::Parameter(id)) => self.definition(id),
            Meaning::Prefix | Meaning::Instance => Ok(Term::Instance(name)),
            Meaning::Untyped => {
                let message = format!("{} is a variable, but a type needs constants", self.quote(span));
                self.refuse(span, message, "use a number, or a name that is defined as one")
            }
        }
    }

    fn term_at(&mut self, cursor: Cursor, span: Span) -> Checked<Term> {
        let term = self.base_at(cursor, span)?;
        if self.named.is_some() && term.as_array().is_some() {
            self.spend(term.size(), span)?;
            self.note_elements(&term);
        }
        Ok(term)
    }

    /// The term at a cursor from which the path may go on.
    fn base_at(&mut self, cursor: Cursor, span: Span) -> Checked<Term> {
        let term = match cursor {
            Cursor::Name(name) => self.meaning_of(name, span).inspect(|term| self.note_name(name, term))?,
            Cursor::Term(term @ Term::Scalar(_)) => {
                self.note_elements(&term);
                term
            }
            Cursor::Term(term) => term,
        };
        self.mention(&term);
        Ok(term)
    }

    fn start(&mut self, name: Name<'a>, is_alone: bool) -> Checked<Cursor> {
        let is_smv = self.dialect == Dialect::Smv;
        match name.text {
            "TRUE" if is_smv => return Ok(Cursor::Term(Term::logical(ExprId::TRUE))),
            "FALSE" if is_smv => return Ok(Cursor::Term(Term::logical(ExprId::FALSE))),
            "self" if is_smv => return Ok(Cursor::Name(self.scope)),
            _ => {}
        }
        if let Some((_, index)) = self.indices.iter().rfind(|(index, _)| *index == name.text) {
            return Ok(Cursor::Term(Term::Scalar(*index)));
        }
        let declared = self.names.child(self.scope, Key::Member(name.text));
        let symbol = self.exprs.symbol_named(name.text).filter(|_| is_alone || declared.is_none());
        match (declared, symbol) {
            (Some(declared), None) => Ok(Cursor::Name(declared)),
            (Some(declared), Some(_))
                if !matches!(self.names[declared].meaning, Meaning::Prefix | Meaning::Instance) =>
            {
                match name.text {
                    _ if !is_smv => Ok(Cursor::Name(declared)),
                    "running" => self.refuse(
                        name.span,
                        "`running` has two meanings here",
                        "in a process it says whether the process runs, so rename the enumeration's value",
                    ),
                    _ => self.ambiguous(name.text, declared),
                }
            }
            (_, Some(symbol)) => {
                Ok(Cursor::Term(Term::of(self.exprs.constant(Value::Symbol(symbol)), Sort::Symbol)))
            }
            (None, None) => self.undeclared(name).map(Cursor::Term),
        }
    }

    pub fn ambiguous<T>(&mut self, text: &str, declared: NameId) -> Checked<T> {
        let message = format!("`{text}` is declared here, and is also a value of an enumeration");
        self.refuse(self.names[declared].span, message, "one name cannot be both, so rename one of them")
    }

    /// Whether a name that stands alone means nothing here.
    pub fn is_unknown(&self, name: &str) -> bool {
        self.names.child(self.scope, Key::Member(name)).is_none()
            && self.exprs.symbol_named(name).is_none()
            && self.truth_value_named(name).is_none()
            && self.indices.iter().all(|(index, _)| *index != name)
            && name != "self"
    }

    fn undeclared(&mut self, name: Name<'a>) -> Checked<Term> {
        let Some(value) = self.truth_value_named(name.text) else { return self.unknown_name(name) };
        if self.exprs.algebra().element_named(name.text).is_none() {
            self.beyond_nusmv(
                name.span,
                &format!("`{}`", name.text),
                "it knows only `TRUE` and `FALSE`, in capitals",
            );
        } else if self.dialect == Dialect::Smv && self.origin == Origin::Model {
            return self.unknown_name(name);
        } else if self.exprs.algebra().is_two_valued() {
            self.beyond_nusmv(
                name.span,
                &format!("`{}` as a value", name.text),
                "it knows only `TRUE` and `FALSE`",
            );
        }
        Ok(Term::logical(self.exprs.constant(value)))
    }

    pub(super) fn truth_value_named(&self, name: &str) -> Option<Value> {
        let algebra = self.exprs.algebra();
        let element = algebra.element_named(name).map(|element| Value::of_element(algebra, element));
        element.or_else(|| name.to_ascii_lowercase().parse().ok().map(Value::Bool))
    }

    fn steps(&mut self, selectors: &'a [Selector<'a>]) -> Checked<Vec<Step<'a>>> {
        all(selectors.iter().map(|selector| match selector {
            Selector::Member(member) => Ok(Step::Member(*member)),
            Selector::Index(index) => Ok(Step::Index(self.index(index)?, index.outer_span)),
            Selector::Bits(ends) => {
                let [high, low] = ends.each_ref().map(|end| self.constant(end));
                Ok(Step::Bits(high?, low?, ends[0].outer_span.to(ends[1].outer_span)))
            }
        }))
    }

    pub fn index(&mut self, index: &'a Expr<'a>) -> Checked<ExprId> {
        let operand = self.operand(index)?;
        self.amount(&operand)
    }

    /// `span` is the text that led to the cursor.
    fn follow(&mut self, mut cursor: Cursor, mut span: Span, steps: &[Step<'a>]) -> Checked<Cursor> {
        for (done, step) in steps.iter().enumerate() {
            let (key, end) = match *step {
                Step::Member(member) => (Some(Key::Member(member.text)), member.span),
                Step::Index(index, end) => (self.fixed_number(index).map(Key::Index), self.with_bracket(end)),
                Step::Bits(.., end) => (None, self.with_bracket(end)),
            };
            if let (Cursor::Name(name), Step::Member(_)) = (&cursor, step) {
                cursor = Cursor::Name(self.instance_passed_as(*name).unwrap_or(*name));
            }
            cursor = match self.child_of(&cursor, key) {
                Some(child) => Cursor::Name(child),
                None => {
                    let base = Operand { term: self.base_at(cursor, span)?, span };
                    match (self.child_of(&Cursor::Term(base.term.clone()), key), step) {
                        (Some(child), _) => Cursor::Name(child),
                        (None, &Step::Member(member)) => return self.unknown_member(&base, member),
                        (None, &Step::Bits(high, low, ends)) => {
                            Cursor::Term(self.bits(&base, high, low, ends)?)
                        }
                        (None, &Step::Index(index, _)) => {
                            return self.element(&base, index, span.to(end), &steps[done + 1..]);
                        }
                    }
                }
            };
            span = span.to(end);
        }
        Ok(cursor)
    }

    fn child_of(&self, cursor: &Cursor, key: Option<Key>) -> Option<NameId> {
        let (Cursor::Name(parent) | Cursor::Term(Term::Instance(parent))) = cursor else { return None };
        self.names.child(*parent, key?)
    }

    fn with_bracket(&self, inside: Span) -> Span {
        let after = &self.sources.text(inside.file)[inside.end as usize..];
        Span { end: inside.end + after.find(']').map_or(0, |distance| distance as u32 + 1), ..inside }
    }

    /// `READ(array, index)`
    pub(super) fn read(&mut self, array: &Operand, index: ExprId, span: Span) -> Checked<Term> {
        let cursor = self.element(array, index, span, &[])?;
        self.term_at(cursor, span)
    }

    /// The rest of the path applies to each element that the index could pick.
    fn element(&mut self, base: &Operand, index: ExprId, span: Span, rest: &[Step<'a>]) -> Checked<Cursor> {
        let array = self.array(base)?;
        let (mut picks, is_total) = self.picks(array.axis, index, span)?;
        let select = |this: &mut Self, position: usize| {
            this.follow(Cursor::Term(array.elements[position].clone()), span, rest)
        };
        if let [(ExprId::TRUE, position)] = picks[..] {
            return select(self, position);
        }
        if picks.is_empty() {
            // An element that is never picked still gives the undefined value its type.
            picks.push((ExprId::FALSE, 0));
        }
        let values = picks.iter().map(|&(_, position)| {
            let cursor = select(self, position)?;
            Ok(Operand { term: self.term_at(cursor, span)?, span })
        });
        let values = all(values)?;
        let guards: Vec<ExprId> = picks.iter().map(|&(guard, _)| guard).collect();
        let hazard = HazardKind::BadIndex { index, low: array.axis.low, high: array.axis.high };
        let fallback = if is_total { Fallback::Last } else { Fallback::Undefined(hazard, span) };
        self.choose(&guards, &values, &fallback).map(Cursor::Term)
    }
}
