//! Builds the tree of instances and declares every name in it, with a stack in place of recursion.

use crate::counted;
use crate::elaborate::{Axis, Checked, Elaborator, Key, Meaning, NameId, Term, all};
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::limits;
use tertium_syntax::tree::smv::{Item, Module, VariableKind};
use tertium_syntax::tree::{Binding, Declaration, Element, Expr, Name, Selector, Target};

#[derive(Default)]
pub struct Hierarchy<'a> {
    /// The items of all instances in source order, with each instance's at its declaration.
    pub items: Vec<Placed<'a>>,
    /// In the same order: each variable's name, and the scope of its type.
    pub variables: Vec<(NameId, NameId, VariableKind, &'a Declaration<'a>)>,
    /// `main` comes first.
    pub processes: Vec<(NameId, Span)>,
}

#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub scope: NameId,
    /// An index into the processes.
    pub process: usize,
    pub item: &'a Item<'a>,
}

#[derive(Clone, Copy)]
struct Instance<'a> {
    name: NameId,
    module: &'a Module<'a>,
    /// Where the module is named in the declaration.
    span: Span,
    arguments: &'a [Expr<'a>],
    caller: NameId,
    /// The process that it moves with, or None if it is one itself.
    process: Option<usize>,
}

enum Task<'a> {
    Enter(Instance<'a>),
    Place(Placed<'a>),
    /// The end of a module's items.
    Leave(&'a str),
}

struct Instantiator<'a, 'e> {
    elaborator: &'e mut Elaborator<'a>,
    modules: FxHashMap<&'a str, &'a Module<'a>>,
    tasks: Vec<Task<'a>>,
    /// The modules whose items are being placed, each inside the last.
    open: FxHashSet<&'a str>,
    instances: usize,
    /// A name such as `left.ack` may lead through a parameter into an instance that comes later.
    distant_defines: Vec<(NameId, &'a Binding<'a>)>,
    hierarchy: Hierarchy<'a>,
}

pub fn instantiate<'a>(
    elaborator: &mut Elaborator<'a>,
    modules: &'a [Module<'a>],
    main: &'a Module<'a>,
) -> Hierarchy<'a> {
    let root = NameId::ROOT;
    let main = Instance {
        name: root,
        module: main,
        span: main.name.span,
        arguments: &[],
        caller: root,
        process: None,
    };
    let mut instantiator = Instantiator {
        modules: modules_by_name(elaborator, modules),
        elaborator,
        tasks: vec![Task::Enter(main)],
        open: FxHashSet::default(),
        instances: 0,
        distant_defines: Vec::new(),
        hierarchy: Hierarchy::default(),
    };
    // A task that fails has reported why, and the others go on.
    while let Some(task) = instantiator.tasks.pop().filter(|_| !instantiator.elaborator.is_exhausted()) {
        match task {
            Task::Enter(instance) => instantiator.enter(instance),
            Task::Place(placed) => _ = instantiator.place(placed),
            Task::Leave(module) => _ = instantiator.open.remove(module),
        }
    }
    for (scope, binding) in std::mem::take(&mut instantiator.distant_defines) {
        _ = instantiator.define(scope, binding);
    }
    instantiator.hierarchy
}

fn modules_by_name<'a>(
    elaborator: &mut Elaborator,
    modules: &'a [Module<'a>],
) -> FxHashMap<&'a str, &'a Module<'a>> {
    let mut by_name = FxHashMap::default();
    for module in modules {
        let first: &Module = by_name.entry(module.name.text).or_insert(module);
        if first.name != module.name {
            let error =
                Diagnostic::error(module.name.span, format!("there are two modules `{}`", module.name.text));
            elaborator.report(
                error.hint("rename or remove one of them").related(first.name.span, "the first is here"),
            );
        }
    }
    by_name
}

impl<'a> Instantiator<'a, '_> {
    fn enter(&mut self, instance: Instance<'a>) {
        if self.try_enter(instance).is_err() {
            self.elaborator.names.set_meaning(instance.name, Meaning::Term(Err(crate::elaborate::Failed)));
        }
    }

    fn try_enter(
        &mut self,
        Instance { name, module, span, arguments, caller, process }: Instance<'a>,
    ) -> Checked<()> {
        self.instances += 1;
        if self.instances > limits::INSTANCES {
            return self.elaborator.too_many(span, limits::INSTANCES, "module instances");
        }
        self.check_arguments(module, arguments.len(), span)?;
        let process = process.unwrap_or_else(|| {
            self.hierarchy.processes.push((name, span));
            self.hierarchy.processes.len() - 1
        });
        self.elaborator.scope = caller;
        for (parameter, argument) in module.parameters.iter().zip(arguments) {
            let member = self.elaborator.names.ensure_child(name, Key::Member(parameter.text));
            self.elaborator.define(member, Meaning::Parameter, argument, parameter.span)?;
        }
        self.include(module, span, name, process)
    }

    fn check_arguments(&mut self, module: &Module, given: usize, span: Span) -> Checked<()> {
        let Module { name, parameters, .. } = module;
        if parameters.len() == given {
            return Ok(());
        }
        let message =
            format!("`{}` has {}, but is given {given}", name.text, counted(parameters.len(), "parameter"));
        let list: Vec<&str> = parameters.iter().map(|parameter| parameter.text).collect();
        let hint = match list[..] {
            [] => "remove the arguments".into(),
            _ if name.text == "main" => "`main` cannot have parameters".into(),
            _ => format!("give one argument for each of `{}({})`", name.text, list.join(", ")),
        };
        self.elaborator
            .fail(Diagnostic::error(span, message).hint(hint).related(name.span, "the module is here"))
    }

    /// Schedules a module's items for an instance. Its DEFINEs are known at once, since types can use them.
    fn include(&mut self, module: &'a Module<'a>, span: Span, scope: NameId, process: usize) -> Checked<()> {
        self.elaborator.spend(1 + module.items.len(), span)?;
        if !self.open.insert(module.name.text) {
            let message = format!("the module `{}` would contain itself", module.name.text);
            return self.elaborator.refuse(
                span,
                message,
                "to refer to another instance, pass it as a parameter",
            );
        }
        self.tasks.push(Task::Leave(module.name.text));
        self.tasks.extend(module.items.iter().rev().map(|item| Task::Place(Placed { scope, process, item })));
        for item in &module.items {
            match item {
                Item::Define(binding) if binding.target.selectors.is_empty() => {
                    _ = self.define(scope, binding)
                }
                Item::Define(binding) => self.distant_defines.push((scope, binding)),
                _ => {}
            }
        }
        Ok(())
    }

    fn define(&mut self, scope: NameId, Binding { target, value, .. }: &'a Binding<'a>) -> Checked<()> {
        self.elaborator.scope = scope;
        let name = self.declared_name(target)?;
        self.elaborator.define(name, Meaning::Define, value, target.span)
    }

    fn declared_name(&mut self, target: &'a Target<'a>) -> Checked<NameId> {
        let elaborator = &mut *self.elaborator;
        let mut name = elaborator.names.ensure_child(elaborator.scope, Key::Member(target.name.text));
        for selector in &target.selectors {
            if matches!(elaborator.names[name].meaning, Meaning::Parameter(_))
                && let term = elaborator.attempt(|this| this.meaning_of(name, target.span))?
            {
                name = match term {
                    Term::Instance(instance) => instance,
                    _ => elaborator.instance_passed_as(name).unwrap_or(name),
                };
            }
            let key = match selector {
                Selector::Member(member) => Key::Member(member.text),
                Selector::Index(index) => Key::Index(elaborator.attempt(|this| this.constant(index))?),
                Selector::Bits(_) => {
                    return elaborator.refuse(
                        target.span,
                        "a range of bits cannot be declared",
                        "declare the whole word",
                    );
                }
            };
            name = elaborator.names.ensure_child(name, key);
        }
        Ok(name)
    }

    fn place(&mut self, placed: Placed<'a>) -> Checked<()> {
        self.elaborator.scope = placed.scope;
        match placed.item {
            Item::Variable(kind, declaration) => return self.declare(*kind, declaration, placed),
            Item::Isa(name) => {
                let module = self.module(*name)?;
                self.check_arguments(module, 0, name.span)?;
                return self.include(module, name.span, placed.scope, placed.process);
            }
            Item::Constants(names) => {
                names.iter().for_each(|name| _ = self.elaborator.exprs.symbol(name.text))
            }
            Item::Define(_) => {}
            Item::Assign(..) | Item::Constraint(..) | Item::Compassion(..) | Item::Property(_) => {
                self.hierarchy.items.push(placed);
            }
        }
        Ok(())
    }

    fn module(&mut self, name: Name) -> Checked<&'a Module<'a>> {
        let known = self.modules.keys().copied().chain(["boolean"]);
        match self.modules.get(name.text) {
            Some(module) => Ok(module),
            None => self.elaborator.unknown_type(name, "there is no module or type", known),
        }
    }

    fn declare(
        &mut self,
        kind: VariableKind,
        declaration: &'a Declaration<'a>,
        placed: Placed<'a>,
    ) -> Checked<()> {
        let Declaration { target, ty } = declaration;
        let name = self.declared_name(target)?;
        self.elaborator.declare(name, Meaning::Untyped, target.span)?;
        let (module_name, arguments, is_process) = match &ty.element {
            Element::Named { name, arguments, is_process } if name.text != "boolean" => {
                (*name, arguments, *is_process)
            }
            _ => {
                self.elaborator.declare_labels(ty);
                self.hierarchy.variables.push((name, placed.scope, kind, declaration));
                return Ok(());
            }
        };
        self.elaborator.names.set_meaning(name, Meaning::Term(Err(crate::elaborate::Failed)));
        let module = self.module(module_name)?;
        if kind != VariableKind::State {
            return self.elaborator.refuse(
                ty.span,
                "a module can be instantiated only under `VAR`",
                "move it there",
            );
        }
        let axes = self.elaborator.attempt(|this| this.axes(ty))?;
        if !axes.is_empty() {
            self.elaborator.beyond_nusmv(
                ty.span,
                "an array of modules",
                "there, declare each instance on its own line",
            );
        }
        let mut names = Vec::new();
        self.instance_array(name, &axes, target.span, &mut names)?;
        let (span, caller, process) =
            (module_name.span, placed.scope, (!is_process).then_some(placed.process));
        let enter = |name| Task::Enter(Instance { name, module, span, arguments, caller, process });
        self.tasks.extend(names.into_iter().rev().map(enter));
        Ok(())
    }

    /// Gives the name its meaning, and collects the instances that it stands for.
    fn instance_array(
        &mut self,
        name: NameId,
        axes: &[Axis],
        span: Span,
        instances: &mut Vec<NameId>,
    ) -> Checked<Term> {
        let Some((&axis, inner)) = axes.split_first() else {
            self.elaborator.names.set_meaning(name, Meaning::Instance);
            instances.push(name);
            return Ok(Term::Instance(name));
        };
        let elements = all((axis.low..=axis.high).map(|index| {
            let element = self.elaborator.names.ensure_child(name, Key::Index(index));
            self.elaborator.declare(element, Meaning::Untyped, span)?;
            self.instance_array(element, inner, span, instances)
        }));
        let array = elements.map(|elements| Term::array(axis, elements));
        self.elaborator.names.set_meaning(name, Meaning::Term(array.clone()));
        array
    }
}
