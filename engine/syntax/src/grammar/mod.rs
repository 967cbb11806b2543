use pest::Parser;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/expression.pest"]
#[grammar = "grammar/smv.pest"]
#[grammar = "grammar/gclang.pest"]
#[grammar = "grammar/macros.pest"]
struct Grammar;

pub type Pair<'t> = pest::iterators::Pair<'t, Rule>;

pub fn parse(entry: Rule, text: &str) -> Pair<'_> {
    let pair = Grammar::parse(entry, text).ok().and_then(|mut pairs| pairs.next());
    pair.expect("the entry rules match any text")
}

/// The children that one rule matched.
pub fn children<'t>(pair: &Pair<'t>, rule: Rule) -> impl Iterator<Item = Pair<'t>> + use<'t> {
    pair.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

pub fn optional_child<'t>(pair: &Pair<'t>, rule: Rule) -> Option<Pair<'t>> {
    children(pair, rule).next()
}

/// A child that is there whenever the pair has no syntax error.
pub fn child<'t>(pair: &Pair<'t>, rule: Rule) -> Pair<'t> {
    optional_child(pair, rule).expect("the grammar requires it")
}

/// The text of the first child, such as the keyword of a section.
pub fn keyword<'t>(pair: &Pair<'t>) -> &'t str {
    pair.clone().into_inner().next().map_or("", |word| word.as_str())
}
