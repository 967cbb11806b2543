//! GXL, the XML format for graphs in which XChek keeps models and algebras.

use crate::{Input, limits, words};
use tertium_source::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub struct Graph {
    pub element: Element,
    /// The `xbel:logic` link.
    pub logic: Option<Element>,
    pub nodes: Vec<Element>,
    pub edges: Vec<Element>,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub tag: String,
    /// The `<` and the tag's name.
    pub span: Span,
    pub(crate) attributes: Vec<(String, Text)>,
    /// Filled in for nodes and edges only.
    pub children: Vec<Element>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl Element {
    /// Names match in any letter case and under any prefix.
    pub fn attribute(&self, name: &str) -> Option<&Text> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn children_tagged(&self, tag: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.tag.eq_ignore_ascii_case(tag))
    }
}

pub fn read_gxl(input: Input) -> Result<Graph, Diagnostic> {
    // XML allows nothing before its declaration, but editors and pasting put blank lines there.
    let text = input.text.trim_start_matches(words::is_blank);
    let input = Input { text, offset: input.offset + input.text.len() - text.len(), ..input };
    check_limits(input)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        roxmltree::Document::parse_with_options(text, options).map_err(|error| malformed(input, &error))?;
    let tagged = |node: &roxmltree::Node, tag: &str| node.tag_name().name().eq_ignore_ascii_case(tag);
    let mut graphs = document.descendants().filter(|node| tagged(node, "graph"));
    let Some(graph) = graphs.next() else {
        return Err(Diagnostic::error(
            element(input, document.root_element()).span,
            "this file has no `<graph>`",
        )
        .hint("XChek's models and algebras are GXL: one `<graph>` of `<node>` and `<edge>` elements"));
    };
    if let Some(second) = graphs.next() {
        return Err(Diagnostic::error(element(input, second).span, "this file has more than one `<graph>`")
            .hint("keep each model or algebra in a file of its own"));
    }
    let with_children = |node: roxmltree::Node| Element {
        children: node
            .children()
            .filter(roxmltree::Node::is_element)
            .map(|child| element(input, child))
            .collect(),
        ..element(input, node)
    };
    let all = |tag| graph.descendants().filter(|node| tagged(node, tag)).map(with_children).collect();
    Ok(Graph {
        element: element(input, graph),
        logic: document.descendants().find(|node| tagged(node, "logic")).map(|node| element(input, node)),
        nodes: all("node"),
        edges: all("edge"),
    })
}

fn span(input: Input, range: std::ops::Range<usize>) -> Span {
    let [start, end] = [range.start, range.end].map(|at| input.offset + input.text.floor_char_boundary(at));
    Span::new(input.file, start, end.max(start))
}

fn element(input: Input, node: roxmltree::Node) -> Element {
    let start = node.range().start;
    let name_length =
        input.text[start..].find(|c: char| c.is_whitespace() || c == '>' || c == '/').unwrap_or(1);
    let attribute = |attribute: roxmltree::Attribute| {
        let value =
            Text { text: attribute.value().trim().into(), span: span(input, attribute.range_value()) };
        (attribute.name().into(), value)
    };
    Element {
        tag: node.tag_name().name().into(),
        span: span(input, start..start + name_length),
        attributes: node.attributes().map(attribute).collect(),
        children: Vec::new(),
    }
}

/// Refuses whatever would cost the XML parser stack, time or memory out of proportion.
fn check_limits(input: Input) -> Result<(), Diagnostic> {
    // For each open element, the namespaces that have been declared on the way to it.
    let (mut open, mut at) = (Vec::new(), 0);
    while let Some(start) = input.text[at..].find('<').map(|distance| at + distance) {
        let tag = &input.text[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((opening, closing)) = skipped.iter().find(|(opening, _)| tag.starts_with(opening)) {
            at = tag[opening.len()..].find(closing).map_or(input.text.len(), |it| start + opening.len() + it);
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let ends_tag = |character: char| {
            match quote {
                Some(opening) if opening == character => quote = None,
                None if character == '"' || character == '\'' => quote = Some(character),
                None if character == '=' => attributes += 1,
                _ => {}
            }
            quote.is_none() && character == '>'
        };
        let length = tag.find(ends_tag).unwrap_or(tag.len());
        let namespaces = open.last().unwrap_or(&0) + tag[..length].matches("xmlns").count();
        let is_doctype = tag.starts_with("<!");
        if tag.starts_with("</") {
            open.pop();
        } else if !is_doctype && !tag[..length].ends_with('/') {
            open.push(namespaces);
        }
        let refuse = |message: String, hint: &str| {
            Err(Diagnostic::error(span(input, start..start + 1), message).hint(hint))
        };
        if is_doctype && tag[1..length].contains('<') {
            let message = "a `DOCTYPE` cannot declare entities or anything else".into();
            return refuse(message, "remove it, and write out the text that its entities stand for");
        }
        if open.len() > limits::NESTING {
            let message = format!("elements are nested more than {} levels deep here", limits::NESTING);
            return refuse(message, "an element with no content ends in `/>`");
        }
        if attributes > limits::ATTRIBUTES {
            let message = format!("this element has more than {} attributes", limits::ATTRIBUTES);
            return refuse(message, "each proposition is an `<attr>` element of its own");
        }
        if namespaces > limits::NAMESPACES {
            let message = format!("more than {} namespaces are declared here", limits::NAMESPACES);
            return refuse(message, "a model needs only `xbel` and `xlink`");
        }
        at = start + length;
    }
    Ok(())
}

fn malformed(input: Input, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error;
    let position = error.pos();
    let lines_before = input.text.split_inclusive('\n').take(position.row as usize - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    let column = input.text[line_start..].char_indices().nth(position.col as usize - 1);
    let start = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => input.text.trim_end().len(),
        _ => column.map_or(input.text.len(), |(distance, _)| line_start + distance),
    };
    let (message, hint) = match error {
        Error::UnknownNamespace(prefix, _) => (
            format!("the prefix `{prefix}` is not declared"),
            "start the file with `<gxl xmlns:xbel='www.cs.toronto.edu/xbel' xmlns:xlink='xlink'>`",
        ),
        Error::UnexpectedCloseTag(open, closed, _) => (
            format!("expected `</{open}>`, but found `</{closed}>`"),
            "an element with no content ends in `/>`",
        ),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            ("the file ends before its elements are closed".into(), "it should end with `</graph></gxl>`")
        }
        _ => (
            format!(
                "this is not well-formed XML: {}",
                error.to_string().replace(&format!(" at {position}"), "")
            ),
            "an element looks like `<node ID='a'/>`, with straight quotes around each value",
        ),
    };
    Diagnostic::error(span(input, start..start + words::token_at(&input.text[start..]).len()), message)
        .hint(hint)
}
