//! Random files.

use crate::exprs::{Generator, word};
use tertium_source::{Excerpt, Span};
use tertium_syntax::tree::gclang::{self, AlgebraName, Command, Conditional, Rule};
use tertium_syntax::tree::smv::{self, ConstraintKind, Module, Moment, VariableKind};
use tertium_syntax::tree::{Binding, Claim, Declaration, Macro, Property, Selector, Target};

impl Generator {
    pub fn modules(&mut self) -> Vec<Module<'static>> {
        self.some(1, |it| Module {
            name: it.word(),
            parameters: it.some(0, Self::word),
            items: it.some(2, Self::smv_item),
        })
    }

    fn smv_item(&mut self) -> smv::Item<'static> {
        use ConstraintKind::*;
        use smv::Item;
        match self.random.u8(..9) {
            0 => {
                let kind = self.pick(&[VariableKind::State, VariableKind::Input, VariableKind::Frozen]);
                Item::Variable(kind, self.declaration())
            }
            1 => Item::Define(self.binding()),
            2 => Item::Assign(self.pick(&[Moment::Init, Moment::Next, Moment::Always]), self.binding()),
            3 => Item::Constraint(self.pick(&[Init, Invar, Trans, Justice]), self.expr()),
            4 => Item::Compassion(self.expr(), self.expr()),
            5 => Item::Constants(self.some(0, Self::word)),
            6 => Item::Isa(self.word()),
            _ => Item::Property(self.property()),
        }
    }

    pub fn gclang_items(&mut self) -> Vec<gclang::Item<'static>> {
        use gclang::Item;
        self.some(4, |it| match it.random.u8(..13) {
            0 if it.random.bool() => {
                Item::Algebra(AlgebraName::BuiltIn(word(it.pick(&["2", "2x2", "kleene"]))))
            }
            0 => Item::Algebra(AlgebraName::File(word("../my algebra.xml"))),
            1 => Item::Const(it.binding()),
            2 => Item::Variable(it.declaration()),
            3 => Item::Define(it.binding()),
            4 => Item::Init(it.expr()),
            5 => Item::Fairness(it.expr()),
            6 => Item::FairRule(it.word(), it.some(0, Self::expr)),
            7 => Item::Final(it.expr()),
            8 => Item::Property(it.property()),
            _ => Item::Rule(it.rule()),
        })
    }

    fn rule(&mut self) -> Rule<'static> {
        let name = self.maybe(Self::word);
        let binders = if name.is_some() { self.some(0, Self::binder) } else { Vec::new() };
        let guard = if name.is_some() { self.maybe(Self::expr) } else { Some(self.expr()) };
        Rule { name, binders, guard, command: self.command(), span: Span::default() }
    }

    fn command(&mut self) -> Command<'static> {
        if self.room == 0 || self.random.u8(..3) == 0 {
            return Command::Assign(Box::new(self.binding()));
        }
        self.room -= 1;
        let skip = Command::Sequence(Vec::new());
        let command = match self.random.u8(..4) {
            0 => skip,
            1 => Command::Sequence(self.some(2, Self::command)),
            2 => Command::Choice(self.some(2, Self::command), Span::default()),
            _ => {
                let otherwise = self.maybe(Self::command);
                let spans = vec![Span::default(); 1 + usize::from(otherwise.is_some())];
                let branches = [self.command(), otherwise.unwrap_or(skip)];
                Command::If(Box::new(Conditional { condition: self.expr(), branches, spans }))
            }
        };
        self.room += 1;
        command
    }

    pub fn macros(&mut self) -> Vec<Macro<'static>> {
        self.some(1, |it| Macro { name: it.word(), parameters: it.some(0, Self::word), body: it.expr() })
    }

    fn target(&mut self) -> Target<'static> {
        let mut selectors = self.some(0, Self::selector);
        // Outside SMV it would be part of the name.
        if !self.is_smv && matches!(selectors.first(), Some(Selector::Member(_))) {
            selectors.clear();
        }
        Target { name: self.word(), selectors, span: Span::default() }
    }

    fn declaration(&mut self) -> Declaration<'static> {
        Declaration { target: self.target(), ty: self.ty() }
    }

    fn binding(&mut self) -> Binding<'static> {
        Binding { target: self.target(), value: self.expr(), span: Span::default() }
    }

    fn property(&mut self) -> Property<'static> {
        let mut text = Excerpt::default();
        let claim = match self.random.u8(..if self.is_smv { 5 } else { 3 }) {
            0 => Claim::Ctl(self.expr()),
            1 => Claim::Ltl(self.expr()),
            2 => Claim::Invariant(self.expr()),
            3 => Claim::Compute { is_max: self.random.bool(), from: Box::new(self.expr()), to: self.expr() },
            _ => {
                text.push_word("always {a; b[*2]} |=> next! a", 0);
                Claim::Psl
            }
        };
        let context =
            if self.is_smv && !matches!(claim, Claim::Psl) { self.maybe(Self::target) } else { None };
        let expectation = self.maybe(|_| Span::default());
        Property { claim, name: self.maybe(Self::word), context, text, span: Span::default(), expectation }
    }

    pub fn xml_model(&mut self) -> String {
        let logic = self.maybe(|it| it.element("x:logic", &["l:href", "l:type", "type"], ""));
        let attributes =
            |it: &mut Self| it.some(0, |it| it.element("attr", &["type", "name", "value"], "")).concat();
        let elements = self.some(2, |it| match (attributes(it), it.random.bool()) {
            (labels, true) => it.element("node", &["ID", "x:initial"], &labels),
            (weights, false) => it.element("edge", &["from", "to"], &weights),
        });
        self.document(&(logic.unwrap_or_default() + &elements.concat()))
    }

    pub fn algebra(&mut self) -> String {
        let elements = self.some(2, |it| match it.maybe(|it| it.element("type", &["value"], "")) {
            Some(kind) => it.element("edge", &["from", "to"], &kind),
            None => it.element("node", &["ID"], ""),
        });
        self.document(&elements.concat())
    }

    fn document(&mut self, content: &str) -> String {
        let graph = self.element("graph", &["ID"], content);
        format!("<?xml version='1.0'?>\n<gxl xmlns:x='xbel' xmlns:l='xlink'>{graph}</gxl>")
    }

    fn element(&mut self, tag: &str, attributes: &[&str], content: &str) -> String {
        const VALUES: &[&str] =
            &["T", "s0", " ", "¬é", "&amp;", "&lt;", ">", "\"", "&apos;", "&#10;", "&#9;", "]]>"];
        let tag = if tag.contains(':') || self.random.bool() { tag.into() } else { tag.to_uppercase() };
        let mut text = format!("<{tag}");
        for attribute in attributes {
            text.extend(
                self.maybe(|it| format!("\n {attribute}='{}'", it.some(0, |it| it.pick(VALUES)).concat())),
            );
        }
        format!("{text}><!-- <node/> -->{content}</{tag}>")
    }
}
