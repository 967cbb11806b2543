//! Which algebra a run uses, and algebras in XChek's GXL format.

use crate::graph::Nodes;
use crate::{LinkedFile, Lowered, language};
use tertium_algebra::{Algebra, Description};
use tertium_report::{AlgebraChoice, SourceFile};
use tertium_source::{Diagnostic, FileId, Severity, Span, join_words, nearest};
use tertium_syntax::Input;
use tertium_syntax::gxl::{Element, Graph, Text, read_gxl};

/// The files of XChek's own algebras, which models link to.
const XCHEK_FILES: [(&str, &str); 6] = [
    ("2val-logic.xml", "2"),
    ("3val-logic.xml", "kleene"),
    ("4val-logic.xml", "2x2"),
    ("9val-logic.xml", "3x3"),
    ("4fto-logic.xml", "4fto"),
    ("5fto-logic.xml", "5fto"),
];

/// Whether a text describes an algebra, and not a model.
pub fn is_algebra_file(text: &str) -> bool {
    read_gxl(Input::whole(FileId::default(), text)).is_ok_and(|graph| is_algebra(&graph))
}

pub fn is_algebra(graph: &Graph) -> bool {
    graph
        .edges
        .iter()
        .any(|edge| matches!(edge_type(edge).map(|kind| kind.text.as_str()), Some("above" | "neg")))
}

fn edge_type(edge: &Element) -> Option<&Text> {
    edge.children_tagged("type").find_map(|kind| kind.attribute("value"))
}

/// Finds algebras. Each method that gives None has recorded an error.
pub struct Algebras<'r> {
    pub chosen: Option<&'r AlgebraChoice>,
    pub linked_file: LinkedFile<'r>,
    pub lowered: &'r mut Lowered,
}

impl Algebras<'_> {
    pub fn chosen_or_two_valued(&mut self) -> Option<Algebra> {
        match self.chosen {
            None => Some(Algebra::two_valued()),
            Some(AlgebraChoice::File(file)) => self.read(file),
            Some(AlgebraChoice::BuiltIn(name)) => Algebra::built_in(name).or_else(|| {
                let file = self.lowered.sources.add("algebra", name);
                self.fail(unknown_algebra(name, Span::new(file, 0, name.len())))
            }),
        }
    }

    /// A built-in algebra that the model names.
    pub fn named(&mut self, name: &str, span: Span) -> Option<Algebra> {
        let algebra = Algebra::built_in(name).or_else(|| self.fail(unknown_algebra(name, span)))?;
        self.override_choice(algebra, span)
    }

    /// The algebra that the model links to, or the chosen one if the link leads nowhere.
    pub fn linked(&mut self, link: &str, span: Span) -> Option<Algebra> {
        let file_name = link.rsplit(['/', '\\']).next().unwrap_or(link);
        let built_in = XCHEK_FILES.iter().find(|(file, _)| file.eq_ignore_ascii_case(file_name));
        let message = format!("cannot find the algebra `{link}`");
        match ((self.linked_file)(self.lowered.sources.name(span.file), link), built_in) {
            (Some(file), _) => self.read(&file).and_then(|algebra| self.override_choice(algebra, span)),
            (None, Some((_, name))) => self.named(name, span),
            (None, None) if self.chosen.is_some() => {
                let algebra = self.chosen_or_two_valued()?;
                let message = format!("{message}, so the chosen algebra `{}` is used", algebra.name());
                self.lowered
                    .diagnostics
                    .push(Diagnostic::warning(span, message).hint("check that they are the same"));
                Some(algebra)
            }
            (None, None) => self.fail(
                Diagnostic::error(span, message)
                    .hint("put the file beside the model, or choose the algebra yourself"),
            ),
        }
    }

    /// The chosen algebra, or else the smallest built-in one that has all the values.
    pub fn inferred(&mut self, values: &[&Text], span: Span) -> Option<Algebra> {
        if self.chosen.is_some() {
            return self.chosen_or_two_valued();
        }
        let known = |algebra: &Algebra| {
            values.iter().filter(|value| algebra.element_named(&value.text).is_some()).count()
        };
        let built_in = Algebra::BUILT_IN.iter().filter_map(|name| Algebra::built_in(name));
        // If none has them all, the errors are fewest with the one that has most.
        let algebra = built_in.min_by_key(|algebra| values.len() - known(algebra))?;
        let message = format!("the model names no algebra, so `{}` is used", algebra.name());
        let note = Diagnostic::new(Severity::Note, span, message);
        self.lowered
            .diagnostics
            .push(note.hint("it is the smallest built-in one that fits the model's values"));
        Some(algebra)
    }

    fn override_choice(&mut self, algebra: Algebra, span: Span) -> Option<Algebra> {
        self.lowered.algebra_from_model = true;
        if self.chosen.is_some() {
            let chosen = self.chosen_or_two_valued()?;
            if !have_same_laws(&chosen, &algebra) {
                let message = format!("the model names its own algebra, so `{}` is not used", chosen.name());
                let warning = Diagnostic::warning(span, message);
                self.lowered.diagnostics.push(warning.hint("change or remove this to use another algebra"));
            }
        }
        Some(algebra)
    }

    fn read(&mut self, file: &SourceFile) -> Option<Algebra> {
        let input = Input::whole(self.lowered.sources.add(&file.name, &file.text), &file.text);
        let graph =
            language::check_size(&file.text, Span::new(input.file, 0, 0)).and_then(|()| read_gxl(input));
        let algebra = graph.map_err(|error| vec![error]).and_then(|graph| algebra_of(&graph, &file.name));
        algebra.map_err(|errors| self.lowered.diagnostics.extend(errors)).ok()
    }

    pub fn fail(&mut self, error: Diagnostic) -> Option<Algebra> {
        self.lowered.diagnostics.push(error);
        None
    }
}

fn have_same_laws(one: &Algebra, other: &Algebra) -> bool {
    let twins: Option<Vec<_>> =
        one.elements().map(|a| Some((a, other.element_named(one.name_of(a))?))).collect();
    let agree =
        |(a, x), (b, y)| one.at_most(a, b) == other.at_most(x, y) && (one.not(a) == b) == (other.not(x) == y);
    one.size() == other.size()
        && twins.is_some_and(|twins| twins.iter().all(|&p| twins.iter().all(|&q| agree(p, q))))
}

fn unknown_algebra(name: &str, span: Span) -> Diagnostic {
    let names = join_words(Algebra::BUILT_IN.map(|name| format!("`{name}`")), "and");
    Diagnostic::error(span, format!("there is no built-in algebra `{name}`"))
        .suggest(&nearest(name, Algebra::BUILT_IN))
        .hint(format!("the built-in algebras are {names}"))
}

/// What an algebra's file says, whether or not that obeys the laws. A failure gives its first message.
pub fn read_algebra_description(file: &SourceFile) -> Result<Description, String> {
    language::check_size(&file.text, Span::default()).map_err(|error| error.message)?;
    let graph = read_gxl(Input::whole(FileId::default(), &file.text)).map_err(|error| error.message)?;
    let described = description_of(&graph, &file.name);
    described.map(|(description, _)| description).map_err(|mut errors| errors.swap_remove(0).message)
}

fn description_of<'g>(
    graph: &'g Graph,
    file_name: &str,
) -> Result<(Description, Nodes<'g>), Vec<Diagnostic>> {
    if !is_algebra(graph) {
        return Err(vec![Diagnostic::error(graph.element.span, "this is not an algebra").hint(EDGE_TYPES)]);
    }
    let mut errors = Vec::new();
    let nodes = Nodes::of(graph, &mut errors);
    let stem = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name).trim_end_matches(".xml");
    let mut description = Description {
        name: graph.element.attribute("ID").map_or(stem, |id| &id.text).into(),
        values: nodes.ids.iter().map(|id| id.text.clone()).collect(),
        ..Description::default()
    };
    for edge in &graph.edges {
        let Some((from, to)) = nodes.ends(edge, &mut errors) else { continue };
        match edge_type(edge) {
            Some(kind) if kind.text == "above" => description.below.push((to, from)),
            Some(kind) if kind.text == "neg" => description.negation.push((from, to)),
            kind => {
                let span = kind.map_or(edge.span, |kind| kind.span);
                errors
                    .push(Diagnostic::error(span, "this edge is neither `above` nor `neg`").hint(EDGE_TYPES));
            }
        }
    }
    if errors.is_empty() { Ok((description, nodes)) } else { Err(errors) }
}

fn algebra_of(graph: &Graph, file_name: &str) -> Result<Algebra, Vec<Diagnostic>> {
    let (description, nodes) = description_of(graph, file_name)?;
    let locate = |flaw: tertium_algebra::Flaw| {
        let mut ids = flaw.values.iter().map(|&value| nodes.ids[value]);
        let error = Diagnostic::error(ids.next().map_or(graph.element.span, |id| id.span), flaw.message);
        ids.fold(error.hint(flaw.hint), |error, id| {
            error.related(id.span, format!("`{}` is declared here", id.text))
        })
    };
    description.validate().map_err(|flaws| flaws.into_iter().map(locate).collect())
}

const EDGE_TYPES: &str = "each edge of an algebra holds `<type value='above'/>` or `<type value='neg'/>`";
