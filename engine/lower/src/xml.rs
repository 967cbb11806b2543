//! XChek's XML models: explicit states, with a truth value for each proposition and each edge.

use crate::algebra::{Algebras, is_algebra};
use crate::elaborate::{Elaborator, Key, Meaning, NameId, Sort, Term, some_of};
use crate::graph::{Nodes, required};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tertium_algebra::Algebra;
use tertium_model::{
    Action, Constraint, Domain, ExprId, Model, Role, Rule, RuleKind, RuleSite, Value, Variable,
};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::gxl::{Element, Text, read_gxl};
use tertium_syntax::{Input, limits};

/// A model whose truth values are still only names.
pub struct Structure {
    span: Span,
    link: Option<Text>,
    states: Vec<State>,
    propositions: Vec<Proposition>,
}

struct State {
    id: Text,
    is_initial: bool,
    edges: Vec<Edge>,
}

struct Edge {
    /// The number of the state that it leads to.
    target: usize,
    weight: Text,
    span: Span,
    /// Where it names its source and its target.
    ends: [Span; 2],
}

struct Proposition {
    name: Text,
    /// By the number of the state.
    values: BTreeMap<usize, Text>,
}

pub fn read(input: Input, diagnostics: &mut Vec<Diagnostic>) -> Option<Structure> {
    let graph = read_gxl(input).map_err(|error| diagnostics.push(error)).ok()?;
    let span = graph.element.span;
    if is_algebra(&graph) {
        let error = Diagnostic::error(span, "this file is an algebra, not a model");
        diagnostics.push(error.hint("open a model, and give this file as its algebra"));
        return None;
    }
    let nodes = Nodes::of(&graph, diagnostics);
    let state = |(id, node): (&&Text, &&Element)| State {
        id: (*id).clone(),
        is_initial: is_initial(node, diagnostics),
        edges: Vec::new(),
    };
    let mut states: Vec<State> = nodes.ids.iter().zip(&nodes.elements).map(state).collect();
    if !states.iter().any(|state| state.is_initial) {
        let error = Diagnostic::error(span, "the model has no initial state");
        diagnostics.push(error.hint("give at least one `node` the attribute `xbel:initial='true'`"));
    }
    for edge in &graph.edges {
        if let (Some((from, to)), Some(weight)) = (nodes.ends(edge, diagnostics), weight(edge, diagnostics)) {
            let ends = ["from", "to"].map(|end| edge.attribute(end).map_or(edge.span, |id| id.span));
            states[from].edges.push(Edge { target: to, weight: weight.clone(), span: edge.span, ends });
        }
    }
    let link = graph.logic.as_ref().and_then(|logic| required(logic, "href", diagnostics)).cloned();
    let propositions = propositions(&nodes, diagnostics);
    (!states.is_empty()).then_some(Structure { span, link, states, propositions })
}

fn is_initial(node: &Element, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let Some(initial) = node.attribute("initial") else { return false };
    initial.text.to_ascii_lowercase().parse().unwrap_or_else(|_| {
        let error = Diagnostic::error(initial.span, format!("`initial` cannot be `{}`", initial.text));
        diagnostics.push(error.hint("a state is initial or it is not, so write `true` or `false`"));
        true
    })
}

fn weight<'e>(edge: &'e Element, diagnostics: &mut Vec<Diagnostic>) -> Option<&'e Text> {
    let is_weight = |attr: &&Element| attr.attribute("name").is_some_and(|name| name.text == "weight");
    let Some(attr) = edge.children_tagged("attr").find(is_weight) else {
        let error = Diagnostic::error(edge.span, "this edge has no weight");
        diagnostics.push(error.hint("put `<attr name='weight' value='T'/>` inside it"));
        return None;
    };
    required(attr, "value", diagnostics)
}

fn propositions(nodes: &Nodes, diagnostics: &mut Vec<Diagnostic>) -> Vec<Proposition> {
    let (mut propositions, mut numbers) = (Vec::<Proposition>::new(), FxHashMap::default());
    for (state, node) in nodes.elements.iter().enumerate() {
        for attr in node.children_tagged("attr") {
            if attr.attribute("type").is_none_or(|kind| kind.text != "prop") {
                continue;
            }
            let [name, value] = ["name", "value"].map(|attribute| required(attr, attribute, diagnostics));
            let Some((name, value)) = name.zip(value) else { continue };
            let number = *numbers.entry(&name.text).or_insert_with(|| {
                propositions.push(Proposition { name: name.clone(), values: BTreeMap::new() });
                propositions.len() - 1
            });
            if let Some(first) = propositions[number].values.insert(state, value.clone())
                && first.text != value.text
            {
                let error =
                    Diagnostic::error(value.span, format!("this state gives `{}` two values", name.text));
                diagnostics.push(error.hint("keep one of them").related(first.span, "the other is here"));
            }
        }
    }
    let gaps = propositions.iter().flat_map(|proposition| {
        let states = nodes.ids.iter().enumerate();
        states
            .filter(|(state, _)| !proposition.values.contains_key(state))
            .map(|(_, id)| (&proposition.name, id))
    });
    diagnostics.extend(gaps.take(limits::ERRORS + 1).map(|(name, id)| {
        Diagnostic::error(id.span, format!("the state `{}` gives `{}` no value", id.text, name.text))
            .hint(format!("add `<attr type='prop' name='{}' value='…'/>` to it", name.text))
            .related(name.span, "another state gives it one here")
    }));
    propositions
}

pub fn algebra(structure: &Structure, algebras: &mut Algebras) -> Option<Algebra> {
    if let Some(link) = &structure.link {
        return algebras.linked(&link.text, link.span);
    }
    let labels = structure.propositions.iter().flat_map(|proposition| proposition.values.values());
    let weights = structure.states.iter().flat_map(|state| state.edges.iter().map(|edge| &edge.weight));
    algebras.inferred(&labels.chain(weights).collect::<Vec<_>>(), structure.span)
}

pub fn translate<'a>(elaborator: &mut Elaborator<'a>, model: &mut Model, structure: &'a Structure) {
    let Structure { span, states, propositions, .. } = structure;
    let is_free = |name: &&str| propositions.iter().all(|proposition| proposition.name.text != *name);
    let name = ["state", "node", "ID"].into_iter().find(is_free).unwrap_or("<state>");
    let exprs = &mut elaborator.exprs;
    let ids: Vec<Value> = states.iter().map(|state| Value::Symbol(exprs.symbol(&state.id.text))).collect();
    let domain = Domain::Enum(ids.clone().into());
    let var = exprs.declare(Variable { name: name.into(), domain, role: Role::State, span: *span });
    let (current, next) = (exprs.var(var), exprs.next(var));
    let [is_at, goes_to] = [current, next].map(|state| {
        let test = |&id: &Value| {
            let id = exprs.constant(id);
            exprs.equal(state, id)
        };
        ids.iter().map(test).collect::<Vec<ExprId>>()
    });
    let initial = states.iter().zip(&is_at).filter(|(state, _)| state.is_initial).map(|(_, &test)| test);
    model.init.push(Constraint::new(exprs.or(initial), *span));

    for Proposition { name, values } in propositions {
        let label = label(elaborator, values, &is_at);
        model.labels.push((name.text.clone(), label));
        name_term(elaborator, &name.text, Term::logical(label));
    }
    name_term(elaborator, name, Term::of(current, Sort::Symbol));

    let mut departures = Vec::new();
    for (state, &is_here) in states.iter().zip(&is_at) {
        let step = |edge: &Edge| {
            let (arrives, weight) = (goes_to[edge.target], truth_value(elaborator, &edge.weight));
            let name = format!("{} -> {}", state.id.text, states[edge.target].id.text);
            elaborator.rules.push(Rule {
                guard: vec![(is_here, edge.ends[0]), (arrives, edge.ends[1]), (weight, edge.weight.span)],
                writes: vec![var],
                ..Rule::new(RuleKind::Edge, name, edge.span, RuleSite::Step(None))
            });
            elaborator.exprs.and([arrives, weight])
        };
        let steps: Vec<ExprId> = state.edges.iter().map(step).collect();
        departures.push((is_here, elaborator.exprs.or(steps)));
    }
    let constraints = vec![Constraint::new(elaborator.exprs.case(departures, ExprId::FALSE), *span)];
    model.actions.push(Action { name: None, span: *span, changes: vec![var], constraints });
}

fn name_term<'a>(elaborator: &mut Elaborator<'a>, name: &'a str, term: Term) {
    let name = elaborator.names.ensure_child(NameId::ROOT, Key::Member(name));
    elaborator.names.set_meaning(name, Meaning::Term(Ok(term)));
}

fn label(elaborator: &mut Elaborator, values: &BTreeMap<usize, Text>, is_at: &[ExprId]) -> ExprId {
    let mut states_by_value = BTreeMap::<ExprId, Vec<ExprId>>::new();
    for (&state, value) in values {
        states_by_value.entry(truth_value(elaborator, value)).or_default().push(is_at[state]);
    }
    let exprs = &mut elaborator.exprs;
    let weighted = |(value, states): (ExprId, Vec<ExprId>)| {
        let is_there = exprs.or(states);
        exprs.and([is_there, value])
    };
    let parts: Vec<ExprId> = states_by_value.into_iter().map(weighted).collect();
    exprs.or(parts)
}

/// An unknown value is reported, and taken as bottom so that further errors can be found.
fn truth_value(elaborator: &mut Elaborator, value: &Text) -> ExprId {
    let algebra = elaborator.exprs.algebra();
    if let Some(element) = algebra.element_named(&value.text) {
        return elaborator.exprs.constant(Value::of_element(algebra, element));
    }
    let values =
        algebra.elements().take(9).map(|element| format!("`{}`", algebra.name_of(element))).collect();
    let error = Diagnostic::error(
        value.span,
        format!("the algebra `{}` has no value `{}`", algebra.name(), value.text),
    );
    elaborator.report(error.hint(some_of("its values", values)));
    ExprId::FALSE
}
