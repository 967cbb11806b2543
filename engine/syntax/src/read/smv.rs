use super::{Read, Reader, read, read_with_hyphens};
use crate::grammar::{self, Pair, Rule};
use crate::tree::smv::{ConstraintKind, Item, Module, Moment, VariableKind};
use crate::tree::{Claim, Name};
use crate::{Dialect, Input, Parsed, scan};
use rustc_hash::FxHashSet;
use tertium_source::{Diagnostic, Span};

/// The modules of all the files of one model.
pub fn read_smv<'a>(inputs: &[Input<'a>]) -> Parsed<'a, Vec<Module<'a>>> {
    let read_all = |is_declared: &dyn Fn(&str) -> bool| {
        let mut all = Parsed { tree: Vec::new(), diagnostics: Vec::new(), unread_words: Vec::new() };
        let mut glued = Vec::new();
        for &input in inputs {
            let mut scanned = scan::scan(input, Dialect::Smv, is_declared);
            glued.append(&mut scanned.glued);
            let parsed =
                read(input, Dialect::Smv, Rule::smv_file, scanned, |reader, file| reader.modules(file));
            all.tree.extend(parsed.tree);
            all.diagnostics.extend(parsed.diagnostics);
            all.unread_words.extend(parsed.unread_words);
        }
        // A broken declaration leaves its module out, and with it enumeration values that others use.
        let unread: FxHashSet<&str> = all.unread_words.iter().copied().collect();
        if all.tree.iter().any(|module: &Module| unread.contains(module.name.text)) {
            all.unread_words.extend(declared_names(&all.tree));
        }
        (all, glued)
    };
    read_with_hyphens(read_all, |modules: &Vec<Module>| declared_names(modules))
}

fn declared_names<'a>(modules: &[Module<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for module in modules {
        names.extend(module.parameters.iter().chain([&module.name]).map(|name| name.text));
        for item in &module.items {
            match item {
                Item::Variable(_, declaration) => names.extend(declaration.names()),
                Item::Define(binding) => names.extend(binding.target.names()),
                Item::Constants(constants) => names.extend(constants.iter().map(|name| name.text)),
                Item::Property(property) => names.extend(property.name.map(|name| name.text)),
                Item::Assign(..) | Item::Constraint(..) | Item::Compassion(..) | Item::Isa(_) => {}
            }
        }
    }
    names
}

impl<'a> Reader<'a, '_> {
    fn modules(&mut self, file: Pair) -> Vec<Module<'a>> {
        let mut modules: Vec<Module> = Vec::new();
        let (mut has_head, mut is_head_whole) = (false, false);
        for section in file.into_inner().filter(|pair| pair.as_rule() != Rule::EOI) {
            self.is_section_lost = false;
            if section.as_rule() == Rule::module_head {
                let module = self.item(section, |reader, head| Ok(reader.module_head(&head)));
                (has_head, is_head_whole) = (true, module.is_some());
                modules.extend(module);
                continue;
            }
            if !has_head && section.as_rule() != Rule::stray {
                let keyword = section.clone().into_inner().next().expect("a section starts with a word");
                let error = Diagnostic::error(self.span(&keyword), "this section is in no module");
                self.diagnostics.push(error.hint("start the file with `MODULE main`"));
            }
            has_head = true;
            let items = self.smv_section(section);
            if let Some(module) = modules.last_mut().filter(|_| is_head_whole) {
                module.items.extend(items);
            }
        }
        modules
    }

    fn module_head(&mut self, head: &Pair) -> Module<'a> {
        let mut parameters = self.declared_list(head);
        Module { name: parameters.remove(0), parameters, items: Vec::new() }
    }

    pub(super) fn declared_list(&mut self, parent: &Pair) -> Vec<Name<'a>> {
        let names: Vec<Name> = grammar::children(parent, Rule::name).map(|name| self.name(&name)).collect();
        names.iter().for_each(|&name| self.check_not_reserved(name));
        names
    }

    fn smv_section(&mut self, section: Pair) -> Vec<Item<'a>> {
        let keyword = grammar::keyword(&section);
        let pairs = match section.as_rule() {
            Rule::variables | Rule::definitions | Rule::assignments => section.into_inner().skip(1).collect(),
            _ => vec![section],
        };
        pairs
            .into_iter()
            .filter_map(|pair| self.item(pair, |reader, pair| reader.smv_item(keyword, &pair)))
            .collect()
    }

    fn smv_item(&mut self, keyword: &str, pair: &Pair) -> Read<Item<'a>> {
        Ok(match pair.as_rule() {
            Rule::declaration => {
                let kind = match keyword {
                    "IVAR" => VariableKind::Input,
                    "FROZENVAR" => VariableKind::Frozen,
                    _ => VariableKind::State,
                };
                Item::Variable(kind, self.declaration(pair)?)
            }
            Rule::definition => Item::Define(self.definition(pair)?),
            Rule::assignment => {
                let moment = match grammar::optional_child(pair, Rule::moment).map(|word| word.as_str()) {
                    Some("init") => Moment::Init,
                    Some(_) => Moment::Next,
                    None => Moment::Always,
                };
                Item::Assign(moment, self.binding(pair)?)
            }
            Rule::constraint => {
                let kind = match keyword {
                    "INIT" => ConstraintKind::Init,
                    "INVAR" => ConstraintKind::Invar,
                    "TRANS" => ConstraintKind::Trans,
                    _ => ConstraintKind::Justice,
                };
                Item::Constraint(kind, self.expr(grammar::child(pair, Rule::expr))?)
            }
            Rule::compassion => {
                let [trigger, response] = self.two_exprs(pair)?;
                Item::Compassion(trigger, response)
            }
            Rule::property => Item::Property(self.property(pair)?),
            Rule::compute => {
                let distance = grammar::child(pair, Rule::distance);
                let [from, to] = self.two_exprs(&distance)?;
                let claim =
                    Claim::Compute { is_max: grammar::keyword(&distance) == "MAX", from: Box::new(from), to };
                Item::Property(self.property_of(claim, self.span(&distance), pair)?)
            }
            Rule::psl => {
                let text = grammar::child(pair, Rule::psl_text);
                let span = self.span(&text);
                let end = span.start + text.as_str().trim_end_matches([' ', '\n', ';']).len() as u32;
                Item::Property(self.property_of(Claim::Psl, Span { end, ..span }, pair)?)
            }
            Rule::constants => Item::Constants(self.declared_list(pair)),
            Rule::isa => Item::Isa(self.name(&grammar::child(pair, Rule::name))),
            rule => unreachable!("{rule:?} is always a syntax error"),
        })
    }
}
