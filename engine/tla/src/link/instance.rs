//! An instance is its module, linked again with other meanings for its constants and variables.

use super::term::Op;
use super::{Entry, Frame, Linker, Origin};
use crate::syntax::tree::Instance;

impl Linker<'_> {
    pub(super) fn instantiate(
        &mut self,
        Instance { name, has_parameters, module, substitutions }: &Instance,
        outer: &mut Frame,
    ) {
        if let Some(name) = name.as_ref().filter(|_| *has_parameters) {
            let entry = Entry::Unusable(
                "an instance with parameters is not supported".into(),
                "give each value an instance of its own",
            );
            return self.declare(&mut outer.scope, name, entry);
        }
        let mut actuals = outer.scope.clone();
        for (parameter, expr) in substitutions {
            let named = expr.as_name().and_then(|name| outer.scope.get(&name.text));
            let entry = named.cloned().unwrap_or_else(|| {
                let body = self.resolve(&outer.scope, Origin::Module, expr);
                let arity = if let Op::Lambda(parameters) = &body.op { parameters.len() } else { 0 };
                Entry::Global(self.add_global(parameter, arity, Some(body)))
            });
            actuals.insert(parameter.text.clone(), entry);
        }
        self.terms += actuals.len();
        let mut inner =
            Frame { scope: self.prelude.clone(), actuals: Some((module.span, actuals)), ..Frame::default() };
        let was_mapped = self.is_mapped;
        let is_found = self.include_named(module, &mut inner);
        self.is_mapped = was_mapped;
        match (is_found, name) {
            (true, _) => {}
            (false, None) => return self.missing(module),
            (false, Some(name)) => {
                let message = format!("the module `{}` is not here", module.text);
                let entry = Entry::Unusable(message, "put its file beside this one, or open them together");
                return self.declare(&mut outer.scope, name, entry);
            }
        }
        let prefix = name.as_ref().map_or(String::new(), |name| format!("{}!", name.text));
        inner.parameters.iter().for_each(|parameter| _ = inner.scope.swap_remove(parameter));
        self.terms += inner.scope.len();
        for (name, entry) in inner.scope {
            outer.scope.entry(format!("{prefix}{name}")).or_insert(entry);
        }
    }
}
