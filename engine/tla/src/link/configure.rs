//! Gives constants their values, and replaces definitions, as a configuration says.

use super::term::{Local, Op, Term, builtin};
use super::{Entry, Frame, Linker, Origin, Scope};
use crate::syntax::config::{Config, Setting};
use crate::syntax::tree::{Module, Name};
use tertium_source::{Diagnostic, nearest};

const UNSET: &str = "defaultInitValue";

impl Linker<'_> {
    /// The names of the root module, unless a module is missing or broken.
    pub fn link(&mut self, root: &Module, config: &Config) -> Option<Scope> {
        let mut values = Vec::new();
        for (name, setting) in &config.constants {
            values.push(match setting {
                Setting::Value(value) => Some(self.resolve(&Scope::default(), Origin::Config, value)),
                Setting::Replacement { .. } => None,
            });
            if let Some((_, Some(arity))) = builtin(&name.text) {
                let index = self.add_global(name, arity.into(), None);
                self.program.globals[index].is_constant = true;
                self.prelude.insert(name.text.clone(), Entry::Global(index));
            }
        }
        let mut frame = Frame { scope: self.prelude.clone(), ..Frame::default() };
        self.include(root, &mut frame, true);
        if self.is_incomplete {
            return None;
        }
        for ((name, setting), value) in config.constants.iter().zip(values) {
            self.set(name, setting, value, &frame.scope);
        }
        let is_configured = |name: &Name| config.constants.iter().any(|(given, _)| given.text == name.text);
        // PlusCal's translator declares it, for a variable that has no initial value.
        if let Some(&Entry::Global(index)) = frame.scope.get(UNSET)
            && self.program.globals[index].body.is_none()
        {
            let (value, span) = (self.model_value(UNSET), self.program.globals[index].name.span);
            self.program.globals[index].body = Some(Term::new(Op::Constant(value), Vec::new(), span));
        }
        for global in self.program.globals.iter().filter(|it| it.body.is_none() && !is_configured(&it.name)) {
            let Name { text, span } = &global.name;
            self.diagnostics.push(match global.is_constant {
                true => Diagnostic::error(*span, format!("the constant `{text}` has no value")).hint(format!(
                    "give it one in `{}.cfg`, as in `CONSTANT {text} = 3` or `CONSTANT {text} = {{a, b}}`",
                    root.name.text
                )),
                false => Diagnostic::error(*span, format!("`{text}` is announced, but not defined"))
                    .hint("define it below, with as many parameters"),
            });
        }
        Some(frame.scope)
    }

    /// The definition or constant that a configuration names.
    pub fn global_named(&mut self, name: &Name, scope: &Scope) -> Option<usize> {
        if let Some(&Entry::Global(index)) = scope.get(&name.text) {
            return Some(index);
        }
        let sections = crate::syntax::config::SECTIONS.split(' ');
        let error = Diagnostic::error(name.span, format!("the module does not define `{}`", name.text))
            .suggest(&nearest(&name.text, scope.keys().map(String::as_str).chain(sections)));
        self.diagnostics.push(error.or_hint(|| format!("add `{} == …` to the module", name.text)));
        None
    }

    fn set(&mut self, name: &Name, setting: &Setting, value: Option<Term>, scope: &Scope) {
        let Setting::Replacement { by, module } = setting else {
            // `a = a` also serves to introduce a model value.
            let is_introduced = matches!(setting, Setting::Value(value) if value.is(&name.text));
            if (scope.contains_key(&name.text) || !is_introduced)
                && let Some(index) = self.global_named(name, scope)
            {
                self.replace(index, 0, value, name);
            }
            return;
        };
        let Some(by) = self.global_named(by, scope) else { return };
        let globals = self.program.globals.iter().enumerate();
        let mut targets: Vec<usize> = globals
            .filter(|(_, it)| it.name.text == name.text && Some(&it.module) == module.as_ref())
            .map(|(index, _)| index)
            .collect();
        if targets.is_empty() {
            targets.extend(self.global_named(name, scope));
        }
        let (arity, span) = (self.program.globals[by].arity, self.program.globals[by].name.span);
        for target in targets {
            let parameters: Vec<Local> = (self.locals..).take(arity).map(Local).collect();
            self.locals += arity as u32;
            let arguments = parameters.iter().map(|&local| Term::new(Op::Local(local), Vec::new(), span));
            let call = Term::new(Op::Global(by), arguments.collect(), span);
            let body = if arity == 0 { call } else { Term::new(Op::Lambda(parameters), vec![call], span) };
            self.replace(target, arity, Some(body), name);
        }
    }

    fn replace(&mut self, index: usize, arity: usize, body: Option<Term>, name: &Name) {
        let global = &mut self.program.globals[index];
        global.body = body;
        if global.arity != arity {
            let message = format!(
                "`{}` takes {} arguments, but what replaces it takes {arity}",
                name.text, global.arity
            );
            let hint = format!("write `{} <- Other`, for a definition with as many parameters", name.text);
            self.diagnostics.push(Diagnostic::error(name.span, message).hint(hint));
        }
    }
}
