use super::{Read, Reader, read, read_with_hyphens};
use crate::grammar::{self, Pair, Rule};
use crate::tree::gclang::{self, AlgebraName, Command, Conditional, Item};
use crate::{Dialect, Input, Parsed, scan};
use tertium_source::Span;

pub fn read_gclang(input: Input<'_>) -> Parsed<'_, Vec<Item<'_>>> {
    let read_file = |is_declared: &dyn Fn(&str) -> bool| {
        let mut scanned = scan::scan(input, Dialect::Xchek, is_declared);
        let glued = std::mem::take(&mut scanned.glued);
        (
            read(input, Dialect::Xchek, Rule::gclang_file, scanned, |reader, file| reader.gclang_items(file)),
            glued,
        )
    };
    read_with_hyphens(read_file, |items: &Vec<Item>| declared_names(items))
}

fn declared_names<'a>(items: &[Item<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for item in items {
        match item {
            Item::Variable(declaration) => names.extend(declaration.names()),
            Item::Const(binding) | Item::Define(binding) => names.push(binding.target.name.text),
            Item::Rule(rule) => names.extend(rule.name.map(|name| name.text)),
            _ => {}
        }
    }
    names
}

impl<'a> Reader<'a, '_> {
    fn gclang_items(&mut self, file: Pair) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        for section in file.into_inner().filter(|pair| pair.as_rule() != Rule::EOI) {
            self.is_section_lost = false;
            let keyword = grammar::keyword(&section);
            let pairs = match section.as_rule() {
                Rule::gclang_variables | Rule::gclang_definitions | Rule::rules => {
                    section.into_inner().skip(1).collect()
                }
                _ => vec![section],
            };
            for pair in pairs {
                self.item(pair, |reader, pair| reader.gclang_item(keyword, &pair, &mut items));
            }
        }
        items
    }

    fn gclang_item(&mut self, keyword: &str, pair: &Pair, items: &mut Vec<Item<'a>>) -> Read<()> {
        match pair.as_rule() {
            Rule::model_name => {}
            Rule::algebra => {
                let written = grammar::child(pair, Rule::algebra_name);
                let kind = if written.as_str().starts_with(['"', '“']) {
                    AlgebraName::File
                } else {
                    AlgebraName::BuiltIn
                };
                items.push(Item::Algebra(kind(self.name(&written))));
            }
            Rule::gclang_declaration => items.push(Item::Variable(self.declaration(pair)?)),
            Rule::gclang_definition if keyword == "CONST" => items.push(Item::Const(self.definition(pair)?)),
            Rule::gclang_definition => items.push(Item::Define(self.definition(pair)?)),
            Rule::guarded => items.push(Item::Rule(self.rule(pair)?)),
            Rule::fair_rules => {
                for rule in grammar::children(pair, Rule::rule_use) {
                    let arguments =
                        grammar::optional_child(&rule, Rule::arguments).map(|list| self.list(&list));
                    let name = self.name(&grammar::child(&rule, Rule::name));
                    items.push(Item::FairRule(name, arguments.transpose()?.unwrap_or_default()));
                }
            }
            Rule::condition => {
                let kind = match keyword {
                    "INIT" => Item::Init,
                    "FINAL" => Item::Final,
                    _ => Item::Fairness,
                };
                items.push(kind(self.expr(grammar::child(pair, Rule::value))?));
            }
            Rule::gclang_property => items.push(Item::Property(self.property(pair)?)),
            rule => unreachable!("{rule:?} is always a syntax error"),
        }
        Ok(())
    }

    fn rule(&mut self, pair: &Pair) -> Read<gclang::Rule<'a>> {
        let head = grammar::optional_child(pair, Rule::rule_head);
        Ok(gclang::Rule {
            name: head.as_ref().map(|head| self.name(&grammar::child(head, Rule::name))),
            binders: head.map(|head| self.binders(&head)).transpose()?.unwrap_or_default(),
            guard: grammar::optional_child(pair, Rule::rule_guard)
                .map(|guard| self.expr(guard))
                .transpose()?,
            command: self.command(grammar::child(pair, Rule::sequence))?,
            span: self.span(pair),
        })
    }

    fn command(&mut self, mut pair: Pair) -> Read<Command<'a>> {
        while matches!(pair.as_rule(), Rule::sequence | Rule::choice | Rule::block)
            && let mut parts = pair.clone().into_inner()
            && let (Some(only), None) = (parts.next(), parts.next())
        {
            pair = only;
        }
        self.depth += 1;
        let span = self.span(&pair);
        if self.depth > crate::limits::NESTING {
            return self.fail(scan::too_deep(span));
        }
        let command = match pair.as_rule() {
            Rule::update => Command::Assign(Box::new(self.binding(&pair)?)),
            Rule::choice => Command::Choice(self.commands(pair.into_inner())?, span),
            Rule::conditional => {
                let condition = self.expr(grammar::child(&pair, Rule::value))?;
                let mut branches = self.commands(grammar::children(&pair, Rule::sequence))?.into_iter();
                let branches = [(); 2].map(|()| branches.next().unwrap_or(Command::Sequence(Vec::new())));
                Command::If(Box::new(Conditional { condition, branches, spans: self.branch_spans(&pair) }))
            }
            _ => Command::Sequence(self.commands(pair.into_inner())?),
        };
        self.depth -= 1;
        Ok(command)
    }

    fn branch_spans(&self, conditional: &Pair) -> Vec<Span> {
        let words = [Rule::if_word, Rule::else_word].map(|word| grammar::optional_child(conditional, word));
        let branches = words.iter().flatten().zip(grammar::children(conditional, Rule::sequence));
        branches.map(|(word, branch)| self.span(word).to(self.span(&branch))).collect()
    }

    fn commands<'t>(&mut self, pairs: impl Iterator<Item = Pair<'t>>) -> Read<Vec<Command<'a>>> {
        let mut commands = Vec::new();
        for pair in pairs {
            commands.push(self.command(pair)?);
        }
        Ok(commands)
    }
}
