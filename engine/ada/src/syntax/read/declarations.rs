use super::{Pair, Parts, Reader, Rule};
use crate::syntax::tokens::has;
use crate::syntax::tree::{
    Body, Declaration, Definition, Entry, Mode, Name, Parameter, Statement, StatementKind, Subprogram,
};

/// Those that change nothing about the states that a program can reach.
const IDLE_ASPECTS: &str = "Alignment Atomic Atomic_Components CPU Independent Independent_Components Inline \
    Pack Priority Size Storage_Size Unreferenced Volatile Volatile_Components Warnings";

impl<'a> Reader<'a> {
    pub(super) fn declarations(&mut self, pair: Pair) -> Vec<Declaration<'a>> {
        pair.into_inner().filter_map(|declaration| self.declaration(declaration)).collect()
    }

    pub(super) fn body(&mut self, pair: Pair) -> Body<'a> {
        let (end, mut parts) = (self.last(&pair).span, Parts::of(pair));
        Body { declarations: self.declarations(parts.next()), statements: self.statements(parts.next()), end }
    }

    fn declaration(&mut self, pair: Pair) -> Option<Declaration<'a>> {
        let (rule, end) = (pair.as_rule(), self.last(&pair).span);
        if rule == Rule::uses {
            return (!pair.as_str().contains("type ")).then(|| Declaration::Use(self.exprs(pair)));
        }
        let mut parts = Parts::of(pair);
        self.drop_aspects(&mut parts);
        Some(match rule {
            Rule::object => self.object(parts),
            Rule::type_is => Declaration::Type(self.name(parts.next()), self.definition(parts.next())),
            Rule::task => {
                let (is_type, name) = (parts.has(Rule::as_type), self.name(parts.next()));
                let discriminants = self.parameters(&mut parts);
                let entries = parts.0.into_iter().filter(|part| part.as_rule() == Rule::entry).map(|entry| {
                    let mut parts = Parts::of(entry);
                    Entry { name: self.name(parts.next()), parameters: self.parameters(&mut parts) }
                });
                Declaration::Task { name, is_type, discriminants, entries: entries.collect() }
            }
            Rule::task_body => Declaration::TaskBody(self.name(parts.next()), self.body(parts.next())),
            Rule::subprogram => self.subprogram(parts),
            Rule::package => {
                let name = self.name(parts.next());
                if let Some(renamed) = parts.take_inside(Rule::renames) {
                    Declaration::Renaming(name, self.expr(renamed))
                } else if let Some(generic) = parts.take_inside(Rule::instance) {
                    Declaration::Instance(name, self.expr(generic))
                } else {
                    let declarations = self.declarations(parts.next());
                    let statements =
                        parts.take(Rule::statements).map_or(Vec::new(), |it| self.statements(it));
                    Declaration::Package(name, Body { declarations, statements, end })
                }
            }
            Rule::pragma => {
                let name = self.name(parts.next());
                if has("Assert Event", name.text) {
                    let message = format!("`pragma {}` is read only as a statement", name.text);
                    self.refuse(name.span, message, "move it after `begin`");
                }
                return None;
            }
            _ => return None,
        })
    }

    fn drop_aspects(&mut self, parts: &mut Parts) {
        let at = parts.0.iter().position(|part| part.as_rule() == Rule::aspects);
        for aspect in at.and_then(|at| parts.0.remove(at)).into_iter().flat_map(Pair::into_inner) {
            let name = self.name(aspect);
            if !has(IDLE_ASPECTS, name.text) {
                let message = format!("the aspect `{}` is not supported", name.text);
                self.refuse(name.span, message, "remove it; `pragma Assert (…);` checks a condition");
            }
        }
    }

    fn names(&self, pair: Pair) -> Vec<Name<'a>> {
        pair.into_inner().map(|name| self.name(name)).collect()
    }

    fn object(&mut self, mut parts: Parts) -> Declaration<'a> {
        let (names, is_constant) = (self.names(parts.next()), parts.has(Rule::constant));
        let ty = parts.0.pop_front_if(|part| part.as_rule() != Rule::initial).map(|ty| self.definition(ty));
        if let Some(renamed) = parts.take_inside(Rule::renames) {
            return Declaration::Renaming(names[0], self.expr(renamed));
        }
        let value = parts.take_inside(Rule::initial).map(|value| self.expr(value));
        Declaration::Object { names, is_constant, ty, value }
    }

    fn definition(&mut self, pair: Pair) -> Definition<'a> {
        match pair.as_rule() {
            Rule::array => {
                let mut indices = self.choices(pair);
                let element = indices.pop().expect("the grammar requires it");
                Definition::Array(indices, element)
            }
            Rule::enumeration => Definition::Enumeration(self.names(pair)),
            Rule::modular => Definition::Modular(self.expr(Parts::of(pair).next())),
            Rule::real => Definition::Real,
            Rule::integers => Definition::Subtype(self.choice(Parts::of(pair).next())),
            _ => Definition::Subtype(self.choice(pair)),
        }
    }

    fn subprogram(&mut self, mut parts: Parts) -> Declaration<'a> {
        let (name, parameters) = (self.name(parts.next()), self.parameters(&mut parts));
        let result = parts.take_inside(Rule::result).map(|ty| self.expr(ty));
        if parts.has(Rule::renames) {
            self.refuse(
                name.span,
                "renamed subprograms are not supported",
                "give it a body that calls the other",
            );
        }
        let body = parts.0.pop_front().map(|body| match (body.as_rule(), self.span(&body)) {
            (Rule::body, _) => self.body(body),
            (Rule::null, end) => Body { end, ..Body::default() },
            (_, span) => {
                let kind = StatementKind::Return(Some(self.primary(body)));
                Body { declarations: Vec::new(), statements: vec![Statement { kind, span }], end: span }
            }
        });
        Declaration::Subprogram(Subprogram { name, parameters, result, body })
    }

    pub(super) fn parameters(&mut self, parts: &mut Parts) -> Vec<Parameter<'a>> {
        let listed = parts.take(Rule::parameters).into_iter().flat_map(Pair::into_inner);
        listed.map(|parameter| self.parameter(Parts::of(parameter))).collect()
    }

    fn parameter(&mut self, mut parts: Parts) -> Parameter<'a> {
        let names = self.names(parts.next());
        let mode = match (parts.has(Rule::reads), parts.has(Rule::writes)) {
            (_, false) => Mode::In,
            (false, true) => Mode::Out,
            (true, true) => Mode::InOut,
        };
        let ty = self.expr(parts.next());
        Parameter { names, mode, ty, default: parts.take_inside(Rule::initial).map(|it| self.expr(it)) }
    }
}
