//! What models and algebras in GXL have in common: nodes with IDs, and edges between them.

use crate::elaborate::some_of;
use rustc_hash::FxHashMap;
use tertium_source::{Diagnostic, nearest};
use tertium_syntax::gxl::{Element, Graph, Text};

/// The nodes of a graph that have an ID of their own, numbered in order.
pub struct Nodes<'g> {
    pub ids: Vec<&'g Text>,
    pub elements: Vec<&'g Element>,
    numbers: FxHashMap<&'g str, usize>,
}

impl<'g> Nodes<'g> {
    pub fn of(graph: &'g Graph, errors: &mut Vec<Diagnostic>) -> Nodes<'g> {
        let mut nodes = Nodes { ids: Vec::new(), elements: Vec::new(), numbers: FxHashMap::default() };
        for node in &graph.nodes {
            let Some(id) = required(node, "ID", errors) else { continue };
            if let Some(&first) = nodes.numbers.get(id.text.as_str()) {
                let error = Diagnostic::error(id.span, format!("two nodes have the ID `{}`", id.text));
                errors.push(
                    error.hint("rename one of them").related(nodes.ids[first].span, "the first is here"),
                );
                continue;
            }
            nodes.numbers.insert(&id.text, nodes.ids.len());
            nodes.ids.push(id);
            nodes.elements.push(node);
        }
        nodes
    }

    pub fn ends(&self, edge: &Element, errors: &mut Vec<Diagnostic>) -> Option<(usize, usize)> {
        let [from, to] = ["from", "to"].map(|attribute| {
            let end = required(edge, attribute, errors)?;
            let number = self.numbers.get(end.text.as_str()).copied();
            if number.is_none() && errors.len() <= crate::limits::ERRORS {
                let ids = || self.ids.iter().map(|id| id.text.as_str());
                let listed = || some_of("the IDs", ids().take(9).map(|id| format!("`{id}`")).collect());
                let error = Diagnostic::error(end.span, format!("there is no node `{}`", end.text));
                errors.push(error.suggest(&nearest(&end.text, ids())).or_hint(listed));
            }
            number
        });
        from.zip(to)
    }
}

pub fn required<'e>(element: &'e Element, attribute: &str, errors: &mut Vec<Diagnostic>) -> Option<&'e Text> {
    let value = element.attribute(attribute).filter(|value| !value.text.is_empty());
    if value.is_none() {
        let error = Diagnostic::error(element.span, format!("this `{}` has no `{attribute}`", element.tag));
        errors.push(error.hint(format!("add `{attribute}='…'`")));
    }
    value
}
