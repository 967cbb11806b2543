use super::{Place, Printer};
use crate::Dialect;
use crate::tree::gclang::{AlgebraName, Command, Conditional, Item, Rule};

pub fn print_gclang(items: &[Item]) -> String {
    let mut printer = Printer::new(Dialect::Xchek);
    items.iter().for_each(|item| printer.gclang_item(item));
    printer.finish()
}

impl<'t> Printer<'t> {
    fn gclang_item(&mut self, item: &'t Item<'t>) {
        let headed = Place::gclang().after_heading(Dialect::Xchek);
        match item {
            Item::Algebra(algebra) => {
                let (AlgebraName::BuiltIn(name) | AlgebraName::File(name)) = algebra;
                let quote = if matches!(algebra, AlgebraName::File(_)) { "\"" } else { "" };
                self.keyword("ALGEBRA").text(quote).text(name.text).text(quote).text("\n");
                return;
            }
            Item::Const(binding) => self.under("CONST").binding(binding, Place::gclang()),
            Item::Variable(declaration) => self.under("VAR").declaration(declaration),
            Item::Define(binding) => self.under("DEFINE").binding(binding, Place::gclang()),
            Item::Init(condition) => self.keyword("INIT").placed(condition, headed),
            Item::Rule(rule) => self.under("RULES").rule(rule),
            Item::Fairness(condition) => self.keyword("FAIRNESS").placed(condition, headed),
            Item::FairRule(name, arguments) => {
                self.keyword("FAIRNESS").text("rule ").name(name).arguments(arguments, Self::expr)
            }
            Item::Final(condition) => self.keyword("FINAL").placed(condition, headed),
            Item::Property(property) => return self.property(property),
        };
        // A rule needs this too, or it would run on into a guard that starts with `-`.
        self.text(";\n");
    }

    fn rule(&mut self, rule: &'t Rule<'t>) -> &mut Self {
        if let Some(name) = &rule.name {
            self.text("rule ").name(name).arguments(&rule.binders, Self::binder);
        }
        if let Some(guard) = &rule.guard {
            self.text(if rule.name.is_some() { " when " } else { "" }).placed(guard, Place::gclang());
        }
        self.text(" : ").command(&rule.command)
    }

    /// Commands nest no deeper than [`crate::limits::NESTING`].
    fn command(&mut self, command: &'t Command<'t>) -> &mut Self {
        match command {
            Command::Assign(binding) => self.binding(binding, Place::gclang()),
            Command::Sequence(steps) if steps.is_empty() => self.text("skip"),
            Command::Sequence(steps) => self.separated(steps, "; ", |printer, step| match step {
                Command::Choice(..) => printer.command(step),
                _ => printer.statement(step),
            }),
            Command::Choice(options, _) => self.separated(options, " || ", Self::statement),
            Command::If(conditional) => {
                let Conditional { condition, branches: [then, otherwise], spans } = &**conditional;
                self.text("if ").placed(condition, Place::gclang()).text(" then ").command(then);
                if spans.len() > 1 {
                    self.text(" else ").command(otherwise);
                }
                self.text(" fi")
            }
        }
    }

    fn statement(&mut self, command: &'t Command<'t>) -> &mut Self {
        match command {
            Command::Sequence(parts) | Command::Choice(parts, _) if !parts.is_empty() => {
                self.text("(").command(command).text(")")
            }
            _ => self.command(command),
        }
    }
}
