//! Ada has a crate of its own, but its properties are GCLang's formulas over predicates and variables.

use crate::elaborate::{Elaborator, Failed, Key, Meaning, NameId, Sort, Term};
use crate::requested::Requested;
use crate::{LinkedFile, Lowered};
use rustc_hash::FxHashMap;
use tertium_ada::{Atom, Encoded, Files, Wanted};
use tertium_algebra::Algebra;
use tertium_model::{ExprId, Model, Paths, Type, Value};
use tertium_report::Request;
use tertium_source::{FileId, Span};
use tertium_syntax::{Dialect, Input};

/// What a formula calls the states in which the program has ended properly.
const TERMINATED: &str = "terminated";

/// The names in the formulas: for each in lower case, how it is spelt there.
type Spellings<'a> = FxHashMap<String, Vec<&'a str>>;

pub fn lower(
    request: &Request,
    files: &[FileId],
    beside: LinkedFile,
    should_stop: &dyn Fn() -> bool,
    lowered: &mut Lowered,
) -> Option<()> {
    let Lowered { sources, diagnostics, .. } = lowered;
    let files =
        Files::find(request, files, sources, beside).map_err(|error| diagnostics.push(*error)).ok()?;
    let mut requested = Requested::new(request, sources);
    let mut reading =
        tertium_ada::read(sources, files, should_stop).map_err(|errors| diagnostics.extend(errors)).ok()?;
    let own =
        std::mem::take(&mut reading.query.properties).into_iter().filter(|_| !request.skip_model_properties);
    for property in own {
        let (Span { file, start, .. }, text) = (property.formula.span, property.formula.text);
        let name = property.name.map(|name| tertium_syntax::tree::Name { text: name.text, span: name.span });
        requested.add_own(Input { file, text, offset: start as usize }, name, property.expectation);
    }
    let algebra = Algebra::two_valued();
    let mut model = Model::new(algebra.clone(), Paths::Stay);
    let mut elaborator = Elaborator::new(algebra, Dialect::Xchek, sources, should_stop);
    let predicates: Vec<&str> =
        reading.query.predicates.iter().map(|predicate| predicate.name.text).collect();
    for name in predicates.iter().chain([&TERMINATED]) {
        let name = elaborator.names.ensure_child(NameId::ROOT, Key::Member(name));
        elaborator.names.set_meaning(name, Meaning::Term(Err(Failed)));
    }
    let (trees, mut spellings) = (requested.read(&mut elaborator), Spellings::default());
    for name in trees.names() {
        let known = spellings.entry(name.to_lowercase()).or_default();
        known.extend((!known.contains(&name)).then_some(name));
    }
    // A spelling that is a predicate's own name means nothing else.
    let aliases = |name: &str| {
        spellings
            .get(&name.to_lowercase())
            .into_iter()
            .flatten()
            .copied()
            .filter(|it| !predicates.contains(it))
    };
    let is_spelt = |name: &str| spellings.get(&name.to_lowercase()).is_some_and(|all| all.contains(&name));
    let wanted = Wanted {
        predicate: &|name| request.keep_predicates || is_spelt(name) || aliases(name).next().is_some(),
        variable: &|name| {
            let mut words = parts(name).into_iter().filter(|part| part.parse::<i128>().is_err());
            words.next().is_some_and(|first| aliases(&first).next().is_some())
                && words.all(|word| spellings.contains_key(&word))
        },
        weak_fairness: request.fair_tasks,
    };
    let literals: Vec<String> = reading.literals().map(String::from).collect();
    let Encoded { predicates: atoms, variables, legend } =
        reading.encode(&wanted, &mut elaborator.exprs, &mut model, diagnostics)?;
    // Of two things with one name, the later is meant.
    for literal in &literals {
        let value = elaborator.exprs.symbol(literal);
        let value = elaborator.exprs.constant(Value::Symbol(value));
        aliases(literal)
            .filter(|alias| alias != literal)
            .for_each(|alias| define(&mut elaborator, NameId::ROOT, Key::Member(alias), value));
    }
    for alias in aliases(TERMINATED).chain((!predicates.contains(&TERMINATED)).then_some(TERMINATED)) {
        define(&mut elaborator, NameId::ROOT, Key::Member(alias), model.final_states[0].expr);
    }
    for Atom { name, value, .. } in &atoms {
        aliases(name)
            .chain([name.as_str()])
            .for_each(|alias| define(&mut elaborator, NameId::ROOT, Key::Member(alias), *value));
    }
    variables.iter().for_each(|variable| define_variable(&mut elaborator, variable, &spellings, &predicates));
    trees.add_to(&mut elaborator, &mut model);
    _ = elaborator.spend(0, Span::default());
    diagnostics.append(&mut elaborator.diagnostics);
    (lowered.model, lowered.legend) = (Some(Model { exprs: elaborator.exprs, ..model }), Some(legend));
    Some(())
}

/// A formula reads `Task.Array[1].Red` as the name `Task.Array`, an index and a member.
fn parts(name: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in name.split(['.', '(', ')']).filter(|part| !part.is_empty()) {
        match &mut parts[..] {
            [first] if part.parse::<i128>().is_err() => first.extend([".", &part.to_lowercase()]),
            _ => parts.push(part.to_lowercase()),
        }
    }
    parts
}

fn define<'a>(elaborator: &mut Elaborator<'a>, parent: NameId, key: Key<'a>, value: ExprId) {
    let sort = match elaborator.exprs[value].ty {
        Type::Bool => Sort::Logical,
        Type::Symbolic => Sort::Symbol,
        _ => Sort::Integer,
    };
    let name = elaborator.names.ensure_child(parent, key);
    elaborator.names.set_meaning(name, Meaning::Term(Ok(Term::of(value, sort))));
}

/// `Reader(2).Seen(Red)` is `Reader[2].Seen.Red`, in each letter case that the formulas use.
fn define_variable<'a>(
    elaborator: &mut Elaborator<'a>,
    variable: &Atom,
    spellings: &Spellings<'a>,
    predicates: &[&str],
) {
    let mut children = vec![(NameId::ROOT, None)];
    for part in parts(&variable.name) {
        let members = || spellings[&part].iter().map(|&spelling| Key::Member(spelling)).collect();
        let keys: Vec<Key> = part.parse().map_or_else(|_| members(), |index| vec![Key::Index(index)]);
        let parents: Vec<NameId> = children
            .iter()
            .map(|&(it, key)| key.map_or(it, |key| elaborator.names.ensure_child(it, key)))
            .collect();
        let is_free = |&(parent, key): &(NameId, Option<Key>)| {
            parent != NameId::ROOT || !matches!(key, Some(Key::Member(name)) if predicates.contains(&name))
        };
        children = parents
            .iter()
            .flat_map(|&parent| keys.iter().map(move |&key| (parent, Some(key))))
            .filter(is_free)
            .collect();
        if elaborator.spend(children.len(), variable.span).is_err() {
            return;
        }
    }
    for (parent, key) in children {
        define(elaborator, parent, key.expect("a name has a part"), variable.value);
    }
}
