//! What the items that parse declare.

use crate::{Desk, Place, is_macro_file};
use tertium_report::Language;
use tertium_source::{FileId, Sources, Span};
use tertium_syntax::tree::{
    Binding, Declaration, Element, Expr, ExprKind, Name, Selector, Target, gclang, smv,
};
use tertium_syntax::{Input, read_gclang, read_macros, read_smv};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Variable,
    Input,
    Frozen,
    Instance,
    Process,
    Definition,
    Constant,
    Parameter,
    Module,
    Value,
    Rule,
    Macro,
    Proposition,
}

pub struct Declared<'a> {
    pub kind: Kind,
    /// The name, split at its dots.
    pub path: Vec<&'a str>,
    pub name: Span,
    /// The whole declaration. For a value, that of its variable.
    pub text: Span,
    pub ty: Option<Span>,
    pub values: Vec<&'a str>,
    /// For an instance, its module and the path in each argument that is one.
    pub instance_of: Option<(&'a str, Vec<Vec<&'a str>>)>,
}

impl<'a> Declared<'a> {
    fn new(kind: Kind, name: Name<'a>, text: Span) -> Declared<'a> {
        let path = name.text.split('.').collect();
        Declared { kind, path, name: name.span, text, ty: None, values: Vec::new(), instance_of: None }
    }

    fn of_target(kind: Kind, target: &Target<'a>, text: Span) -> Declared<'a> {
        let mut declared = Declared { name: target.span, ..Declared::new(kind, target.name, text) };
        declared.path.extend(members(&target.selectors));
        declared
    }
}

/// A module, a macro, or the whole of a model without modules.
#[derive(Default)]
pub struct Scope<'a> {
    pub name: &'a str,
    pub start: Span,
    /// Its parameters come first.
    pub names: Vec<Declared<'a>>,
    /// The scopes whose names it has too.
    pub includes: Vec<&'a str>,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub scopes: Vec<Scope<'a>>,
    /// Values, modules, rules and macros.
    pub globals: Vec<Declared<'a>>,
    pub algebra: Option<&'a str>,
    pub inputs: Vec<Input<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(desk: Desk<'a>) -> Outline<'a> {
        let mut numbering = Sources::default();
        let inputs: Vec<Input> =
            desk.files.iter().map(|file| Input::whole(numbering.add("", ""), &file.text)).collect();
        let mut outline = Outline { inputs: inputs.clone(), ..Outline::default() };
        match desk.language() {
            Language::Smv => read_smv(&inputs[..desk.model_files().len()])
                .tree
                .iter()
                .for_each(|it| outline.add_module(it)),
            Language::Gclang => outline.add_gclang(&read_gclang(inputs[0]).tree),
            Language::Xml => outline.add_graph(inputs[0]),
            _ => {}
        }
        for (_, &input) in desk.files.iter().zip(&inputs).filter(|(file, _)| is_macro_file(file)) {
            for definition in read_macros(input, desk.dialect(), &|_| false).tree {
                let text = definition.name.span.to(definition.body.outer_span);
                outline.globals.push(Declared::new(Kind::Macro, definition.name, text));
                let names =
                    definition.parameters.iter().map(|&name| Declared::new(Kind::Parameter, name, name.span));
                outline.scopes.push(Scope {
                    name: "",
                    start: text,
                    names: names.collect(),
                    includes: vec!["main"],
                });
            }
        }
        outline
    }

    pub fn place(&self, span: Span) -> Place {
        Place { file: self.file_index(span.file), range: span.start as usize..span.end as usize }
    }

    pub fn snippet(&self, span: Span) -> &'a str {
        let Place { file, range } = self.place(span);
        &self.inputs[file].text[range]
    }

    fn file_index(&self, file: FileId) -> usize {
        self.inputs.partition_point(|input| input.file < file)
    }

    fn add_module(&mut self, module: &smv::Module<'a>) {
        let head = module.parameters.last().map_or(module.name.span, |last| module.name.span.to(last.span));
        self.globals.push(Declared::new(Kind::Module, module.name, head));
        let names = module.parameters.iter().map(|&name| Declared::new(Kind::Parameter, name, name.span));
        let mut scope = Scope {
            name: module.name.text,
            start: module.name.span,
            names: names.collect(),
            includes: vec![],
        };
        for item in &module.items {
            match item {
                smv::Item::Variable(kind, declaration) => {
                    let kind = match kind {
                        smv::VariableKind::State => Kind::Variable,
                        smv::VariableKind::Input => Kind::Input,
                        smv::VariableKind::Frozen => Kind::Frozen,
                    };
                    scope.names.push(self.variable(kind, declaration));
                }
                smv::Item::Define(binding) => scope.names.push(definition(Kind::Definition, binding)),
                smv::Item::Constants(names) => {
                    self.globals
                        .extend(names.iter().map(|&name| Declared::new(Kind::Value, name, name.span)));
                }
                smv::Item::Isa(name) => scope.includes.push(name.text),
                _ => {}
            }
        }
        self.scopes.push(scope);
    }

    fn add_gclang(&mut self, items: &[gclang::Item<'a>]) {
        let mut scope = Scope { name: "main", ..Scope::default() };
        for item in items {
            match item {
                gclang::Item::Algebra(gclang::AlgebraName::BuiltIn(name)) => self.algebra = Some(name.text),
                gclang::Item::Const(binding) => scope.names.push(definition(Kind::Constant, binding)),
                gclang::Item::Define(binding) => scope.names.push(definition(Kind::Definition, binding)),
                gclang::Item::Variable(declaration) => {
                    scope.names.push(self.variable(Kind::Variable, declaration))
                }
                gclang::Item::Rule(rule) => {
                    self.globals.extend(rule.name.map(|name| Declared::new(Kind::Rule, name, rule.span)))
                }
                _ => {}
            }
        }
        self.scopes.push(scope);
    }

    fn add_graph(&mut self, input: Input<'a>) {
        let declared = |kind, range: std::ops::Range<usize>| {
            let span = Span::new(input.file, range.start, range.end);
            Declared::new(kind, Name { text: &input.text[range], span }, span)
        };
        let (states, propositions) = crate::xml::declarations(input.text);
        self.globals.extend(states.into_iter().map(|range| declared(Kind::Value, range)));
        let names = propositions.into_iter().map(|range| declared(Kind::Proposition, range)).collect();
        self.scopes.push(Scope { name: "main", names, ..Scope::default() });
    }

    fn variable(&mut self, kind: Kind, Declaration { target, ty }: &Declaration<'a>) -> Declared<'a> {
        let mut declared =
            Declared { ty: Some(ty.span), ..Declared::of_target(kind, target, target.span.to(ty.span)) };
        match &ty.element {
            Element::Enumeration(members) => {
                for name in members.iter().filter_map(Expr::as_name) {
                    declared.values.push(name.text);
                    self.globals.push(Declared::new(Kind::Value, name, declared.text));
                }
            }
            Element::Named { name, arguments, is_process } if !matches!(name.text, "boolean" | "truth") => {
                declared.kind = if *is_process { Kind::Process } else { Kind::Instance };
                declared.instance_of = Some((name.text, arguments.iter().map(path_of).collect()));
            }
            _ => {}
        }
        declared
    }
}

fn definition<'a>(kind: Kind, binding: &Binding<'a>) -> Declared<'a> {
    Declared::of_target(kind, &binding.target, binding.span)
}

fn members<'a>(selectors: &[Selector<'a>]) -> impl Iterator<Item = &'a str> {
    selectors.iter().filter_map(|it| if let Selector::Member(member) = it { Some(member.text) } else { None })
}

/// Empty for any other expression.
fn path_of<'a>(expr: &Expr<'a>) -> Vec<&'a str> {
    match &expr.kind {
        ExprKind::Name(name) => vec![name],
        ExprKind::Select(base, selectors) if base.as_name().is_some() => {
            path_of(base).into_iter().chain(members(selectors)).collect()
        }
        _ => Vec::new(),
    }
}
