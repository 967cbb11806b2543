use super::{Place, Printer};
use crate::Dialect;
use crate::tree::smv::{ConstraintKind, Item, Module, Moment, VariableKind};

pub fn print_smv(modules: &[Module]) -> String {
    let mut printer = Printer::new(Dialect::Smv);
    for Module { name, parameters, items } in modules {
        printer.keyword("MODULE").head(name, parameters).text("\n");
        items.iter().for_each(|item| printer.smv_item(item));
    }
    printer.finish()
}

impl<'t> Printer<'t> {
    fn smv_item(&mut self, item: &'t Item<'t>) {
        match item {
            Item::Variable(kind, declaration) => {
                let section = match kind {
                    VariableKind::State => "VAR",
                    VariableKind::Input => "IVAR",
                    VariableKind::Frozen => "FROZENVAR",
                };
                self.under(section).declaration(declaration)
            }
            Item::Define(binding) => self.under("DEFINE").binding(binding, Place::default()),
            Item::Assign(Moment::Always, binding) => self.under("ASSIGN").binding(binding, Place::default()),
            Item::Assign(moment, binding) => {
                self.under("ASSIGN").text(if *moment == Moment::Init { "init(" } else { "next(" });
                self.target(&binding.target).text(") := ").expr(&binding.value)
            }
            Item::Constraint(kind, condition) => {
                let keyword = match kind {
                    ConstraintKind::Init => "INIT",
                    ConstraintKind::Invar => "INVAR",
                    ConstraintKind::Trans => "TRANS",
                    ConstraintKind::Justice => "JUSTICE",
                };
                self.keyword(keyword).expr(condition)
            }
            Item::Compassion(trigger, response) => {
                self.keyword("COMPASSION").text("(").expr(trigger).text(", ").expr(response).text(")")
            }
            Item::Constants(names) => self.keyword("CONSTANTS").separated(names, ", ", Self::name),
            Item::Isa(name) => {
                self.keyword("ISA").name(name).text("\n");
                return;
            }
            Item::Property(property) => return self.property(property),
        };
        self.text(";\n");
    }
}
