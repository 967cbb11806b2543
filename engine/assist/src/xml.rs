//! Models and algebras in GXL, read loosely, since a text that is being typed is seldom well-formed.

use crate::complete::option;
use crate::highlight::truth_values;
use crate::hover::shortened;
use crate::{Completion, Desk, Hover, Style};
use std::ops::Range;

/// Each element of GXL that Tertium reads, with its attributes.
const ELEMENTS: [(&str, &[&str]); 7] = [
    ("gxl", &["xmlns:xbel", "xmlns:xlink"]),
    ("graph", &["ID", "edgemode"]),
    ("xbel:logic", &["xlink:href"]),
    ("node", &["ID", "xbel:initial"]),
    ("edge", &["from", "to"]),
    ("attr", &["type", "name", "value"]),
    ("type", &["value"]),
];

struct Tag<'a> {
    /// With the `/` of a closing tag.
    name: &'a str,
    /// Each attribute's name, and what lies between its quotes.
    attributes: Vec<(&'a str, Range<usize>)>,
    is_closed: bool,
}

impl Tag<'_> {
    fn get(&self, wanted: &str) -> Option<Range<usize>> {
        self.attributes.iter().find(|(name, _)| is_named(name, wanted)).map(|(_, value)| value.clone())
    }
}

fn is_named(name: &str, wanted: &str) -> bool {
    name.rsplit(':').next().is_some_and(|local| local.eq_ignore_ascii_case(wanted))
}

fn name_length(text: &str) -> usize {
    text.find(|it: char| !it.is_alphanumeric() && !"_:-.".contains(it)).unwrap_or(text.len())
}

fn read(text: &str) -> (Vec<Tag<'_>>, Vec<(Range<usize>, Style)>) {
    let (mut tags, mut styled) = (Vec::<Tag>::new(), Vec::new());
    let (mut at, mut attribute) = (0, "");
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (length, style) = match (first, tags.last_mut().filter(|tag| !tag.is_closed)) {
            _ if rest.starts_with("<!--") => {
                (rest.find("-->").map_or(rest.len(), |end| end + 3), Some(Style::Comment))
            }
            ('<', _) => {
                let mark = if rest[1..].starts_with(['/', '?', '!']) { 2 } else { 1 };
                let length = mark + name_length(&rest[mark..]);
                tags.push(Tag { name: &rest[1..length], attributes: Vec::new(), is_closed: false });
                (length, Some(Style::Keyword))
            }
            ('>' | '/' | '?', Some(tag)) => {
                tag.is_closed = first == '>';
                (1, Some(Style::Keyword))
            }
            ('"' | '\'', Some(tag)) => {
                let end = rest[1..].find([first, '<', '\n']).map_or(rest.len(), |end| end + 1);
                tag.attributes.push((attribute, at + 1..at + end));
                (end + usize::from(rest[end..].starts_with(first)), Some(Style::Value))
            }
            (_, Some(_)) if name_length(rest) > 0 => {
                attribute = &rest[..name_length(rest)];
                (attribute.len(), Some(Style::Type))
            }
            _ => (first.len_utf8(), None),
        };
        styled.extend(style.map(|style| (at..at + length, style)));
        at += length;
    }
    (tags, styled)
}

pub fn highlights(text: &str) -> Vec<(Range<usize>, Style)> {
    read(text).1
}

fn values<'t>(tags: &'t [Tag], tag: &'t str, attribute: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    tags.iter().filter(move |it| is_named(it.name, tag)).filter_map(move |it| it.get(attribute))
}

pub fn node_ids(text: &str) -> Vec<&str> {
    declarations(text).0.into_iter().map(|id| &text[id]).collect()
}

/// The IDs of the nodes, and the names of the propositions.
pub fn declarations(text: &str) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let (tags, _) = read(text);
    let propositions = tags.iter().filter(|tag| tag.get("type").is_some_and(|kind| &text[kind] == "prop"));
    (values(&tags, "node", "ID").collect(), propositions.filter_map(|tag| tag.get("name")).collect())
}

pub fn candidates(desk: Desk, offset: usize) -> Option<(usize, Vec<Completion>)> {
    let text = desk.text();
    let (before, styled) = read(&text[..offset]);
    let tag = before.last().filter(|tag| !tag.is_closed)?;
    let last = styled.last().filter(|(range, _)| range.end == offset);
    let listed = |words: &[&str]| words.iter().map(|word| option(word, "")).collect();
    Some(match last {
        Some((range, Style::Keyword)) if text[range.clone()].starts_with('<') => {
            (offset - tag.name.trim_start_matches('/').len(), listed(&ELEMENTS.map(|(name, _)| name)))
        }
        Some((_, Style::Value)) => {
            let (attribute, value) = tag.attributes.last().filter(|(_, value)| value.end == offset)?;
            let (tags, _) = read(text);
            let others = |tag, attribute, detail| {
                let others = values(&tags, tag, attribute).filter(|other| other.start != value.start);
                others.map(|other| option(&text[other], detail)).collect::<Vec<_>>()
            };
            let options = match attribute.rsplit(':').next()? {
                "from" | "to" => others("node", "ID", "a node"),
                "initial" => listed(&["true", "false"]),
                "type" => listed(&["prop"]),
                "name" => [listed(&["weight"]), others("attr", "name", "a proposition")].concat(),
                "value" if tag.name == "type" => listed(&["above", "neg"]),
                "value" => {
                    let chosen =
                        truth_values(desk, None).into_iter().skip(2).map(|it| option(&it, "a truth value"));
                    chosen.chain(others("attr", "value", "a truth value")).collect()
                }
                _ => return None,
            };
            (value.start, options)
        }
        Some((_, Style::Keyword | Style::Comment)) => return None,
        _ => {
            let (_, attributes) = ELEMENTS.iter().find(|(name, _)| *name == tag.name)?;
            (last.map_or(offset, |(range, _)| range.start), listed(attributes))
        }
    })
}

/// The ID at an offset, and the position of the tag of its node.
fn node_at(text: &str, tags: &[Tag], offset: usize) -> Option<(Range<usize>, usize)> {
    let mut attributes = tags.iter().flat_map(|tag| &tag.attributes);
    let (name, id) = attributes.find(|(_, value)| (value.start..=value.end).contains(&offset))?;
    let is_node = |tag: &Tag| {
        is_named(tag.name, "node") && tag.get("ID").is_some_and(|it| text[it] == text[id.clone()])
    };
    let names_node = ["from", "to", "ID"].iter().any(|wanted| is_named(name, wanted));
    Some((id.clone(), tags.iter().position(is_node).filter(|_| names_node)?))
}

pub fn definition(text: &str, offset: usize) -> Option<Range<usize>> {
    let (tags, _) = read(text);
    tags[node_at(text, &tags, offset)?.1].get("ID")
}

pub fn hover(text: &str, offset: usize) -> Option<Hover> {
    let (tags, _) = read(text);
    let (range, node) = node_at(text, &tags, offset)?;
    let inside = tags[node + 1..].iter().take_while(|tag| is_named(tag.name.trim_start_matches('/'), "attr"));
    let labels: Vec<String> = inside
        .filter_map(|tag| Some(format!("{} = {}", &text[tag.get("name")?], &text[tag.get("value")?])))
        .collect();
    let is_initial = tags[node].get("initial").is_some_and(|value| text[value].eq_ignore_ascii_case("true"));
    let kind = match is_initial {
        true => "An initial state.",
        false if tertium_lower::is_algebra_file(text) => "A truth value.",
        false => "A state.",
    };
    let labels = if labels.is_empty() { String::new() } else { format!(": {}", labels.join(", ")) };
    Some(Hover {
        code: shortened(&format!("{}{labels}", &text[range.clone()])),
        range,
        lines: vec![kind.into()],
    })
}
