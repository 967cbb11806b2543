//! Macros, which are written out in the trees of the formulas that use them.

mod expand;

use crate::elaborate::{Checked, Elaborator, Failed, Key, NameId, functions};
use expand::Expander;
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::{Expr, Macro, Name};
use tertium_syntax::{Input, Parsed, may_be_temporal, read_macros};

#[derive(Default)]
pub struct Macros<'r> {
    by_name: FxHashMap<&'r str, Macro<'r>>,
    /// The words of the definitions that could not be read.
    unread_words: FxHashSet<&'r str>,
}

impl<'r> Macros<'r> {
    pub fn read(elaborator: &mut Elaborator, input: Input<'r>) -> Macros<'r> {
        if let Err(error) = crate::language::check_size(input.text, Span::new(input.file, 0, 0)) {
            elaborator.report(error);
            return Macros::default();
        }
        let Parsed { tree, diagnostics, unread_words } =
            read_macros(input, elaborator.dialect, &|name| elaborator.is_declared(name));
        elaborator.diagnostics.extend(diagnostics);
        let mut macros = Macros { unread_words: unread_words.into_iter().collect(), ..Macros::default() };
        let mut names = Vec::new();
        for definition in tree {
            match macros.check_head(elaborator, &definition) {
                Ok(()) => {
                    names.push(definition.name.text);
                    macros.by_name.insert(definition.name.text, definition);
                }
                Err(error) => {
                    macros.unread_words.insert(definition.name.text);
                    elaborator.report(error);
                }
            }
        }
        // A cycle is a mistake even if no formula runs into it yet. The first error may explain the rest.
        _ = names.iter().try_for_each(|name| Expander::new(&macros, elaborator).check(&macros.by_name[name]));
        macros
    }

    pub fn names(&self) -> impl Iterator<Item = &'r str> {
        self.by_name.keys().copied()
    }

    /// The formula with every macro in it written out.
    pub fn expand(&self, elaborator: &mut Elaborator, formula: Expr<'r>) -> Checked<Expr<'r>> {
        let mut pending = vec![&formula];
        let mut has_macro = false;
        while let Some(expr) = pending.pop() {
            match expand::head_of(expr) {
                Some((name, _)) if self.by_name.contains_key(name.text) => has_macro = true,
                Some((name, _)) if self.is_lost(elaborator, name) => return Err(Failed),
                _ => {}
            }
            expand::unwrapped(expr).kind.for_each_part(&mut |part| pending.push(part));
        }
        if has_macro { Expander::new(self, elaborator).formula(&formula) } else { Ok(formula) }
    }

    /// Whether the name may be that of a broken definition, which has had its error.
    fn is_lost(&self, elaborator: &Elaborator, name: Name) -> bool {
        self.unread_words.contains(name.text) && elaborator.is_unknown(name.text)
    }

    fn check_head(
        &self,
        elaborator: &Elaborator,
        Macro { name, parameters, .. }: &Macro,
    ) -> Result<(), Diagnostic> {
        let clash = |what: &str| {
            Diagnostic::error(name.span, format!("`{}` is already {what}", name.text))
                .hint("give the macro another name")
        };
        if let Some(first) = self.by_name.get(name.text) {
            return Err(clash("a macro").related(first.name.span, "the first is here"));
        }
        if !elaborator.is_unknown(name.text) {
            let declared = elaborator.names.child(NameId::ROOT, Key::Member(name.text));
            let span = declared.map(|it| elaborator.names[it].span).filter(|&span| span != Span::default());
            return Err(span
                .into_iter()
                .fold(clash("a name in the model"), |it, span| it.related(span, "declared here")));
        }
        if may_be_temporal(name.text) || functions(elaborator.dialect).any(|(known, _)| known == name.text) {
            return Err(clash("an operator or a function"));
        }
        let mut seen = FxHashSet::default();
        match parameters.iter().find(|parameter| !seen.insert(parameter.text)) {
            Some(twin) => {
                Err(Diagnostic::error(twin.span, format!("there are two parameters `{}`", twin.text))
                    .hint("rename one of them"))
            }
            None => Ok(()),
        }
    }
}
