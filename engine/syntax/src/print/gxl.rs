use crate::gxl::{Element, Graph};

/// A model or an algebra, with the prefixes that XChek gives its names.
pub fn print_gxl(graph: &Graph) -> String {
    let mut printed = String::from("<gxl xmlns:xbel=\"www.cs.toronto.edu/xbel\" xmlns:xlink=\"xlink\">\n");
    printed += &format!("  <{}>\n", start_tag(&graph.element));
    for element in graph.logic.iter().chain(&graph.nodes).chain(&graph.edges) {
        let children: String =
            element.children.iter().map(|child| format!("<{}/>", start_tag(child))).collect();
        printed += &match children.is_empty() {
            true => format!("    <{}/>\n", start_tag(element)),
            false => format!("    <{}>{children}</{}>\n", start_tag(element), prefixed(&element.tag)),
        };
    }
    printed + &format!("  </{}>\n</gxl>\n", prefixed(&graph.element.tag))
}

fn start_tag(element: &Element) -> String {
    let mut tag = prefixed(&element.tag);
    for (index, (name, value)) in element.attributes.iter().enumerate() {
        // The reader drops prefixes, and XML needs them back to tell two attributes of one name apart.
        let name = match element.attributes[..index].iter().any(|(earlier, _)| earlier == name) {
            true => format!("xmlns:n{index}=\"n{index}\" n{index}:{name}"),
            false => prefixed(name),
        };
        tag += &format!(" {name}=\"{}\"", escaped(&value.text));
    }
    tag
}

fn prefixed(name: &str) -> String {
    match name {
        "logic" | "initial" => format!("xbel:{name}"),
        "href" => format!("xlink:{name}"),
        _ => name.into(),
    }
}

fn escaped(text: &str) -> String {
    let escape = |character| match character {
        '&' | '<' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}
