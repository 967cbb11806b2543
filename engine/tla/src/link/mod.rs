//! Joins a module, those that it extends or instantiates, and a configuration into one program.

mod configure;
mod instance;
mod resolve;
pub mod term;

pub use resolve::{Origin, call};

use crate::limits;
use crate::syntax::operators::{UNBOUNDED, has};
use crate::syntax::tree::{Binder, Definition, Expr, Kind, Module, Name, Signature, Unit};
use crate::value::{Value, Word, Words};
use indexmap::IndexMap;
use resolve::Resolver;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;
use term::{Level, Op, Term};
use tertium_source::{Diagnostic, Span};

/// Their operators are always there. Those of the proof system's modules matter only to proofs.
const STANDARD: &str = "Naturals Integers Reals Sequences FiniteSets TLC TLAPS NaturalsInduction \
    WellFoundedInduction FiniteSetTheorems SequenceTheorems FunctionTheorems";

#[derive(Default)]
pub struct Program {
    pub globals: Vec<Global>,
    pub variables: Vec<Name>,
    pub assumptions: Vec<Term>,
    pub words: Words,
    pub model_values: Vec<Word>,
}

impl Program {
    pub fn body(&self, global: usize) -> &Term {
        self.globals[global].body.as_ref().expect("linking reports a definition without a body")
    }
}

pub struct Global {
    pub name: Name,
    pub module: String,
    pub arity: usize,
    /// A constant has none before it is configured.
    pub body: Option<Term>,
    pub is_constant: bool,
}

#[derive(Clone, PartialEq)]
pub enum Entry {
    Variable(usize),
    Global(usize),
    /// An instance of which nothing can be used, with a message and a hint.
    Unusable(String, &'static str),
}

pub type Scope = IndexMap<String, Entry, FxBuildHasher>;

/// Reads the module of a name. The inner `None` is one that has errors, which it has reported.
pub type Modules<'h> = &'h mut dyn FnMut(&str, &mut Vec<Diagnostic>) -> Option<Option<Rc<Module>>>;

pub struct Linker<'h> {
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    modules: Modules<'h>,
    /// What every module starts with: the standard operators that the configuration replaces.
    prelude: Scope,
    /// The modules that are being linked, each inside the one before.
    open: Vec<String>,
    /// The definitions of the current module, for telling that one is used too early.
    ahead: FxHashMap<String, Span>,
    locals: u32,
    terms: usize,
    /// Whether a module is missing or broken, so that unknown names would be no news.
    is_incomplete: bool,
    /// Whether the current instance has replaced a variable by anything but a variable of its own.
    is_mapped: bool,
}

/// A module with those that it extends.
#[derive(Default)]
struct Frame {
    scope: Scope,
    included: Vec<String>,
    /// In an instance: its place, and what the constants and variables may stand for.
    actuals: Option<(Span, Scope)>,
    parameters: Vec<String>,
}

impl<'h> Linker<'h> {
    pub fn new(modules: Modules<'h>) -> Linker<'h> {
        let (program, diagnostics, prelude, open, ahead) = Default::default();
        Linker {
            program,
            diagnostics,
            modules,
            prelude,
            open,
            ahead,
            locals: 0,
            terms: 0,
            is_incomplete: false,
            is_mapped: false,
        }
    }

    pub fn resolve(&mut self, scope: &Scope, origin: Origin, expr: &Expr) -> Term {
        Resolver { linker: self, scope, origin, locals: Vec::new() }.term(expr, origin == Origin::Module)
    }

    fn model_value(&mut self, name: &str) -> Value {
        let word = self.program.words.add(name);
        if !self.program.model_values.contains(&word) {
            self.program.model_values.push(word);
        }
        Value::Model(word)
    }

    fn add_global(&mut self, name: &Name, arity: usize, body: Option<Term>) -> usize {
        let module = self.open.last().cloned().unwrap_or_default();
        self.program.globals.push(Global { name: name.clone(), module, arity, body, is_constant: false });
        self.program.globals.len() - 1
    }

    fn declare(&mut self, scope: &mut Scope, name: &Name, entry: Entry) {
        let first = match scope.insert(name.text.clone(), entry) {
            Some(old) if self.prelude.get(&name.text) == Some(&old) => return,
            Some(Entry::Variable(index)) => self.program.variables[index].span,
            Some(Entry::Global(index)) => self.program.globals[index].name.span,
            _ => return,
        };
        let error = Diagnostic::error(name.span, format!("`{}` is defined twice", name.text));
        self.diagnostics
            .push(error.hint("rename or remove one of them").related(first, "first defined here"));
    }

    fn include(&mut self, module: &Module, frame: &mut Frame, is_root: bool) {
        let Name { text, span } = &module.name;
        let problem = match () {
            () if self.open.contains(text) => format!("`{text}` is built on itself"),
            () if self.open.len() >= limits::MODULE_DEPTH => {
                format!("more than {} modules are built on each other", limits::MODULE_DEPTH)
            }
            () if self.terms > limits::TERMS => format!("the modules have more than {} parts", limits::TERMS),
            () if frame.included.contains(text) => return,
            () => String::new(),
        };
        if !problem.is_empty() {
            self.is_incomplete = true;
            return self
                .diagnostics
                .push(Diagnostic::error(*span, problem).hint("look at each `EXTENDS` and `INSTANCE`"));
        }
        frame.included.push(text.clone());
        self.open.push(text.clone());
        let definitions = || {
            module.units.iter().filter_map(|unit| match unit {
                Unit::Definition { definition, is_local } => Some((&definition.name, *is_local)),
                _ => None,
            })
        };
        let outer = std::mem::replace(
            &mut self.ahead,
            definitions().map(|(it, _)| (it.text.clone(), it.span)).collect(),
        );
        for unit in &module.units {
            self.terms += 1;
            if !self.is_incomplete {
                self.add(unit, frame);
            }
        }
        for (name, _) in definitions().filter(|(_, is_local)| *is_local && !is_root) {
            frame.scope.swap_remove(&name.text);
        }
        self.ahead = outer;
        self.open.pop();
    }

    /// Whether there is such a module.
    fn include_named(&mut self, name: &Name, frame: &mut Frame) -> bool {
        if has(STANDARD, &name.text) {
            return true;
        }
        let found = (self.modules)(&name.text, &mut self.diagnostics);
        match &found {
            Some(Some(module)) => self.include(module, frame, false),
            Some(None) => self.is_incomplete = true,
            None => {}
        }
        found.is_some()
    }

    fn add(&mut self, unit: &Unit, frame: &mut Frame) {
        match unit {
            Unit::Extends(names) => {
                for name in names {
                    if !self.include_named(name, frame) {
                        self.missing(name);
                    }
                }
            }
            Unit::Constants(list) | Unit::Variables(list) => {
                for signature in list {
                    let entry = self.parameter(signature, matches!(unit, Unit::Constants(_)), frame);
                    if matches!(unit, Unit::Variables(_)) {
                        let is_shared = |name: &String| frame.scope.get(name) == Some(&entry);
                        self.is_mapped |= !matches!(entry, Entry::Variable(_))
                            || frame.actuals.is_some() && frame.parameters.iter().any(is_shared);
                    }
                    frame.parameters.push(signature.name.text.clone());
                    self.declare(&mut frame.scope, &signature.name, entry);
                }
            }
            Unit::Recursive(list) => {
                for Signature { name, arity } in list {
                    let entry = Entry::Global(self.add_global(name, *arity, None));
                    self.declare(&mut frame.scope, name, entry);
                }
            }
            Unit::Assume(name, expr) => {
                let term = self.resolve(&frame.scope, Origin::Module, expr);
                self.program.assumptions.extend(frame.actuals.is_none().then_some(term));
                if let Some(name) = name.clone() {
                    let definition =
                        Definition { name, parameters: Vec::new(), is_function: false, body: expr.clone() };
                    self.define(&definition, &mut frame.scope);
                }
            }
            Unit::Definition { definition, .. } => self.define(definition, &mut frame.scope),
            Unit::Instance(instance) => self.instantiate(instance, frame),
        }
    }

    fn missing(&mut self, name: &Name) {
        self.is_incomplete = true;
        let error = Diagnostic::error(name.span, format!("the module `{}` is not here", name.text))
            .suggest(&tertium_source::nearest(&name.text, STANDARD.split(' ')))
            .hint(format!("put `{}.tla` beside this file, or open them together", name.text))
            .hint("built in are Naturals, Integers, Sequences, FiniteSets and TLC");
        self.diagnostics.push(error);
    }

    fn parameter(
        &mut self,
        Signature { name, arity }: &Signature,
        is_constant: bool,
        frame: &Frame,
    ) -> Entry {
        match &frame.actuals {
            Some((span, actuals)) => actuals.get(&name.text).cloned().unwrap_or_else(|| {
                let error =
                    Diagnostic::error(*span, format!("this instance gives `{}` no meaning", name.text));
                let hint = format!("add `WITH {} <- …`", name.text);
                self.diagnostics.push(error.hint(hint).related(name.span, "declared here"));
                Entry::Unusable(String::new(), "")
            }),
            None if is_constant => {
                let index = self.add_global(name, *arity, None);
                self.program.globals[index].is_constant = true;
                Entry::Global(index)
            }
            None => {
                self.program.variables.push(name.clone());
                Entry::Variable(self.program.variables.len() - 1)
            }
        }
    }

    fn define(&mut self, definition: &Definition, scope: &mut Scope) {
        let (name, arity) = (&definition.name, definition.parameters.len());
        let is_announced = |it: &Global| it.body.is_none() && !it.is_constant && it.arity == arity;
        let announced = match scope.get(&name.text) {
            Some(&Entry::Global(index)) if is_announced(&self.program.globals[index]) => Some(index),
            _ => None,
        };
        let index = announced.unwrap_or_else(|| self.add_global(name, arity, None));
        if announced.is_none() && definition.is_function {
            self.declare(scope, name, Entry::Global(index));
        }
        let body = match &definition.body {
            // `None == CHOOSE x : x \notin S` asks for a value unlike the others, which is a model value.
            Expr { kind: Kind::Binding(Binder::Choose, _), parts, span, .. }
                if arity == 0 && parts[0].is(UNBOUNDED) && parts[1].is("\\notin") =>
            {
                Term::new(Op::Constant(self.model_value(&name.text)), Vec::new(), *span)
            }
            _ => Resolver { linker: self, scope, origin: Origin::Module, locals: Vec::new() }
                .definition(definition),
        };
        self.program.globals[index].body = Some(body);
        if announced.is_none() && !definition.is_function {
            self.declare(scope, name, Entry::Global(index));
        }
    }

    /// Gives each term its level. `others` are those outside the program.
    pub fn find_levels<'t>(&self, others: impl Iterator<Item = &'t Term>) {
        let globals = &self.program.globals;
        let (mut levels, mut locals) =
            (vec![Level::Constant; globals.len()], vec![Level::Constant; self.locals as usize]);
        // A definition that is announced or replaced can use a later one. A level that is too low costs
        // only an error message, so the passes are few.
        for _ in 0..limits::MODULE_DEPTH {
            let before = (levels.clone(), locals.clone());
            for (index, global) in globals.iter().enumerate() {
                levels[index] =
                    global.body.as_ref().map_or(Level::Constant, |it| it.find_level(&levels, &mut locals));
            }
            if before.0 == levels && before.1 == locals {
                break;
            }
        }
        self.program.assumptions.iter().for_each(|term| _ = term.find_level(&levels, &mut locals));
        others.for_each(|term| _ = term.find_level(&levels, &mut locals));
    }
}
