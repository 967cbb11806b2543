//! Locked parts are compared as the parser sees them, so no comment, module or added operand can hide one.

use super::draft::Draft;
use super::{Judged, locked_lines, wrong};
use tertium_report::Language;
use tertium_source::{FileId, Span};
use tertium_syntax::tree::smv::{ConstraintKind, Moment, VariableKind};
use tertium_syntax::tree::{Binding, Declaration, Element, Selector, Target, gclang, smv};
use tertium_syntax::{Dialect, Input, continues_name, token_at, without_comments};

/// The sections to which an exercise can forbid additions.
pub const SECTIONS: [&str; 9] =
    ["VAR", "IVAR", "FROZENVAR", "DEFINE", "ASSIGN", "INIT", "INVAR", "TRANS", "RULES"];

/// A declaration, definition, assignment, constraint or rule.
struct Item<'t> {
    /// The name and parameters of its module.
    module: Vec<&'t str>,
    section: &'static str,
    span: Span,
    declares: Option<&'t str>,
    instantiates: Option<&'t str>,
}

struct Text<'t> {
    draft: &'t Draft,
    text: &'t str,
    items: Vec<Item<'t>>,
}

/// A text that has no comments, with one space after each token.
fn spaced(text: &str) -> String {
    let mut tokens = String::new();
    for mut rest in text.split_whitespace() {
        while !rest.is_empty() {
            let length = match rest.starts_with(|first: char| first.is_alphabetic() || first == '_') {
                true => rest.find(|character| !continues_name(character)).unwrap_or(rest.len()),
                false => token_at(rest).len(),
            };
            tokens.extend([&rest[..length], " "]);
            rest = &rest[length..];
        }
    }
    tokens
}

fn item<'t>(section: &'static str, span: Span) -> Item<'t> {
    Item { module: Vec::new(), section, span, declares: None, instantiates: None }
}

fn last_name<'t>(target: &Target<'t>) -> &'t str {
    let member =
        |selector: &Selector<'t>| if let Selector::Member(name) = selector { Some(*name) } else { None };
    target.selectors.iter().rev().find_map(member).unwrap_or(target.name).text
}

fn declaration<'t>(section: &'static str, Declaration { target, ty }: &Declaration<'t>) -> Item<'t> {
    let instantiates = if let Element::Named { name, .. } = ty.element { Some(name.text) } else { None };
    Item { declares: Some(last_name(target)), instantiates, ..item(section, target.span.to(ty.span)) }
}

fn definition<'t>(Binding { target, value, .. }: &Binding<'t>) -> Item<'t> {
    Item { declares: Some(last_name(target)), ..item("DEFINE", target.span.to(value.outer_span)) }
}

fn smv_item<'t>(written: &smv::Item<'t>) -> Option<Item<'t>> {
    Some(match written {
        smv::Item::Variable(kind, variable) => declaration(
            match kind {
                VariableKind::State => "VAR",
                VariableKind::Input => "IVAR",
                VariableKind::Frozen => "FROZENVAR",
            },
            variable,
        ),
        smv::Item::Define(binding) => definition(binding),
        smv::Item::Assign(moment, Binding { target, value, .. }) => {
            let section = match moment {
                Moment::Init => "ASSIGN init",
                Moment::Next => "ASSIGN next",
                Moment::Always => "ASSIGN",
            };
            item(section, target.span.to(value.outer_span))
        }
        smv::Item::Constraint(kind, expr) => {
            let section = match kind {
                ConstraintKind::Init => "INIT",
                ConstraintKind::Invar => "INVAR",
                ConstraintKind::Trans => "TRANS",
                ConstraintKind::Justice => "FAIRNESS",
            };
            item(section, expr.outer_span)
        }
        smv::Item::Compassion(first, second) => item("COMPASSION", first.outer_span.to(second.outer_span)),
        smv::Item::Isa(name) => Item { instantiates: Some(name.text), ..item("ISA", name.span) },
        smv::Item::Property(_) | smv::Item::Constants(_) => return None,
    })
}

fn gclang_item<'t>(written: &gclang::Item<'t>) -> Option<Item<'t>> {
    Some(match written {
        gclang::Item::Const(binding) | gclang::Item::Define(binding) => definition(binding),
        gclang::Item::Variable(variable) => declaration("VAR", variable),
        gclang::Item::Init(expr) => item("INIT", expr.outer_span),
        gclang::Item::Rule(rule) => item("RULES", rule.span),
        gclang::Item::Fairness(expr) => item("FAIRNESS", expr.outer_span),
        gclang::Item::FairRule(name, indices) => {
            item("FAIRNESS rule", indices.last().map_or(name.span, |last| name.span.to(last.outer_span)))
        }
        gclang::Item::Final(expr) => item("FINAL", expr.outer_span),
        gclang::Item::Algebra(_) | gclang::Item::Property(_) => return None,
    })
}

impl<'t> Text<'t> {
    fn of(draft: &'t Draft) -> Text<'t> {
        let text = draft.sources.text(FileId::default());
        let (input, mut items) = (Input::whole(FileId::default(), text), Vec::new());
        match draft.language {
            Some(Language::Smv) => {
                for module in tertium_syntax::read_smv(&[input]).tree {
                    let header: Vec<_> =
                        [module.name].iter().chain(&module.parameters).map(|it| it.text).collect();
                    let own = module.items.iter().filter_map(smv_item);
                    items.extend(own.map(|item| Item { module: header.clone(), ..item }));
                }
            }
            Some(Language::Gclang) => {
                items.extend(tertium_syntax::read_gclang(input).tree.iter().filter_map(gclang_item))
            }
            _ => {}
        }
        Text { draft, text, items }
    }

    /// The same for every way of spacing and commenting an item.
    fn tokens(&self, item: &Item) -> String {
        let text = &self.text[item.span.start as usize..item.span.end as usize];
        let dialect = if self.draft.language == Some(Language::Smv) { Dialect::Smv } else { Dialect::Xchek };
        // `a--b` is a name if the model declares it, and otherwise `a` and a comment.
        let is_declared = |word: &str| {
            let mut parts = self.items.iter().flat_map(|it| it.declares).flat_map(|name| name.split('.'));
            parts.any(|part| part == word) || item.module.contains(&word) || self.nature(word).1
        };
        let plain = without_comments(Input::whole(FileId::default(), text), dialect, &is_declared);
        spaced(plain.as_deref().unwrap_or(text))
    }

    /// Counts from 0.
    fn line(&self, offset: u32) -> usize {
        self.draft.sources.position(FileId::default(), offset).line as usize - 1
    }

    /// The items that a lock touches, and those that put a module with such an item to use.
    fn locked(&self) -> Vec<&Item<'t>> {
        let parts = locked_lines(self.text);
        let is_marked = |item: &&Item| {
            parts
                .iter()
                .any(|part| part.start <= self.line(item.span.end) && self.line(item.span.start) < part.end)
        };
        let (mut locked, mut open): (Vec<_>, Vec<_>) = self.items.iter().partition(is_marked);
        let mut done = 0;
        while let Some(module) = locked.get(done).map(|item| item.module.first().copied()) {
            locked.extend(open.extract_if(.., |item| module.is_some() && item.instantiates == module));
            done += 1;
        }
        locked
    }

    /// Whether a name is declared, and whether it is the label of an enumeration.
    fn nature(&self, name: &str) -> (bool, bool) {
        let is_declared = self.items.iter().any(|item| item.declares == Some(name));
        (is_declared, self.draft.model.exprs.symbol_named(name).is_some())
    }
}

pub fn check(starter: &Draft, answer: &Draft, forbidden: &[String]) -> Judged<()> {
    let (starter, answer) = (Text::of(starter), Text::of(answer));
    let is_alike = |one: &Item, other: &Item| one.module == other.module && one.section == other.section;
    let present: Vec<_> = answer.items.iter().map(|item| (item, answer.tokens(item))).collect();
    for item in starter.locked() {
        let tokens = starter.tokens(item);
        if !present.iter().any(|(other, others)| *others == tokens && is_alike(item, other)) {
            let line = starter.line(item.span.start) + 1;
            return wrong(format!("A locked part was changed or removed: line {line} of the starter model."));
        }
        let has_new_meaning = |name: &&str| {
            let is_value = starter.draft.model.algebra().element_named(name).is_some()
                || ["true", "false"].iter().any(|truth| truth.eq_ignore_ascii_case(name));
            let nature = starter.nature(name);
            (is_value || nature != (false, false)) && answer.nature(name) != nature
        };
        if let Some(name) = tokens.split(' ').find(has_new_meaning) {
            return wrong(format!("A locked part uses `{name}`, which this model gives another meaning."));
        }
    }
    let uses = |text: &Text, section: &str| {
        text.items.iter().filter(|item| token_at(item.section) == section).count()
    };
    match forbidden.iter().find(|word| uses(&answer, word) > uses(&starter, word)) {
        Some(word) => wrong(format!("This exercise does not let you add to `{word}`.")),
        None => Ok(()),
    }
}
