//! An algebra as the editor's fields spell it.

use super::order::Order;
use tertium_algebra::{Description, MAX_VALUES};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub name: String,
    /// `F, M, T`
    pub values: String,
    /// Chains such as `F < M < T`.
    pub order: String,
    /// Pairs such as `F <-> T`, or `F -> T` for one direction.
    pub negation: String,
}

impl Draft {
    pub fn new(description: &Description) -> Result<Draft, String> {
        let Description { name, values, below, negation } = description;
        check_size(values.len())?;
        if let Some(value) = values.iter().find(|value| !is_name(value)) {
            return Err(format!(
                "The editor cannot spell `{value}`. Open the file and edit its text instead."
            ));
        }
        let pair = |&(from, to): &(usize, usize)| {
            let is_mutual = negation.contains(&(to, from));
            let arrow = if is_mutual { "<->" } else { "->" };
            (from <= to || !is_mutual).then(|| format!("{} {arrow} {}", values[from], values[to]))
        };
        if below.len().max(negation.len()) > MAX_VALUES * MAX_VALUES {
            return Err("This algebra has more edges than pairs of values.".into());
        }
        let chain = |chain: Vec<usize>| chain.iter().map(|&it| &*values[it]).collect::<Vec<_>>().join(" < ");
        Ok(Draft {
            name: name.clone(),
            values: values.join(", "),
            order: chains(below, values.len()).into_iter().map(chain).collect::<Vec<_>>().join("\n"),
            negation: negation.iter().filter_map(pair).collect::<Vec<_>>().join("\n"),
        })
    }

    /// It may still break any law.
    pub fn description(&self) -> Result<Description, String> {
        let values: Vec<String> =
            items(&self.values).flat_map(str::split_whitespace).map(String::from).collect();
        check_size(values.len())?;
        for (index, value) in values.iter().enumerate() {
            if !is_name(value) {
                return Err(format!("`{value}` cannot be a value, since `<` and `>` write the order."));
            } else if values[..index].contains(value) {
                return Err(format!("`{value}` is listed twice."));
            }
        }
        let find = |name: &str, item: &str| {
            let position = values.iter().position(|value| value == name.trim());
            position.ok_or_else(|| match name.trim() {
                "" => format!("A value is missing in `{item}`."),
                name if is_name(name) => format!("`{name}` is not among the values."),
                _ => format!("`{item}` is neither a chain such as `F < M < T` nor a pair such as `F <-> T`."),
            })
        };
        let (mut below, mut negation) = (Vec::new(), Vec::new());
        for item in items(&self.order) {
            let chain = item.split('<').map(|name| find(name, item)).collect::<Result<Vec<_>, _>>()?;
            below.extend(chain.windows(2).map(|pair| (pair[0], pair[1])));
        }
        for item in items(&self.negation) {
            let (from, to) = (item.split_once("<->").or_else(|| item.split_once("->")))
                .ok_or_else(|| format!("Write a negation as a pair such as `F <-> T`, not as `{item}`."))?;
            let (from, to) = (find(from, item)?, find(to, item)?);
            negation.push((from, to));
            negation.extend((item.contains("<->") && from != to).then_some((to, from)));
        }
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("mine");
        Ok(Description { name: name.into(), values, below, negation })
    }
}

/// Pairs of values, ordered and negated part by part.
pub fn product(left: &Description, right: &Description) -> Result<Description, String> {
    let (height, width) = (left.values.len(), right.values.len());
    check_size(height * width)?;
    let are_letters = left.values.iter().chain(&right.values).all(|value| value.chars().count() == 1);
    let glue = if are_letters { "" } else { "_" };
    let pair = |a: usize, b: usize| a * width + b;
    let mut product =
        Description { name: format!("{}_by_{}", left.name, right.name), ..Description::default() };
    for a in &left.values {
        product.values.extend(right.values.iter().map(|b| format!("{a}{glue}{b}")));
    }
    for (lower, upper) in Order::new(right).covers() {
        product.below.extend((0..height).map(|a| (pair(a, lower), pair(a, upper))));
    }
    for (lower, upper) in Order::new(left).covers() {
        product.below.extend((0..width).map(|b| (pair(lower, b), pair(upper, b))));
    }
    for &(a, not_a) in &left.negation {
        product.negation.extend(right.negation.iter().map(|&(b, not_b)| (pair(a, b), pair(not_a, not_b))));
    }
    Ok(product)
}

fn check_size(size: usize) -> Result<(), String> {
    match size {
        2..=MAX_VALUES => Ok(()),
        _ => Err(format!("An algebra has from 2 to {MAX_VALUES} values, not {size}.")),
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.contains(|it: char| it.is_whitespace() || ",<>".contains(it))
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

/// Strings the edges together, so that a chain takes one line.
fn chains(edges: &[(usize, usize)], size: usize) -> Vec<Vec<usize>> {
    let mut edges = edges.to_vec();
    edges.sort_unstable();
    edges.dedup();
    let mut chains = Vec::new();
    while let Some((lower, upper)) = edges.pop() {
        let mut chain = vec![lower, upper];
        while let Some(at) = edges.iter().position(|edge| edge.1 == chain[0]).filter(|_| chain.len() < size) {
            chain.insert(0, edges.remove(at).0);
        }
        while let Some(at) = edges.iter().position(|edge| Some(&edge.0) == chain.last()) {
            chain.push(edges.remove(at).1);
        }
        chains.push(chain);
    }
    chains.reverse();
    chains
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::built_in;
    use tertium_algebra::Algebra;

    fn draft(values: &str, order: &str, negation: &str) -> Draft {
        Draft { name: "mine".into(), values: values.into(), order: order.into(), negation: negation.into() }
    }

    #[test]
    fn every_built_in_algebra_survives_being_spelled() {
        for name in Algebra::BUILT_IN {
            let draft = Draft::new(&built_in(name).unwrap()).unwrap();
            assert_eq!(draft.description().unwrap().validate().ok(), Algebra::built_in(name), "{draft:?}");
        }
        let kleene = Draft { name: "kleene".into(), ..draft("F, M, T", "F < M < T", "F <-> T\nM <-> M") };
        assert_eq!(Draft::new(&built_in("kleene").unwrap()), Ok(kleene));
    }

    #[test]
    fn a_broken_negation_stays_broken() {
        let broken = draft("a, b, c", "a < b < c", "a -> b\nb <-> c");
        assert_eq!(Draft::new(&broken.description().unwrap()), Ok(broken));
    }

    #[test]
    fn the_square_of_kleene_is_3x3() {
        let kleene = built_in("kleene").unwrap();
        let square = Description { name: "3x3".into(), ..product(&kleene, &kleene).unwrap() };
        assert_eq!(square.validate().ok(), Algebra::built_in("3x3"));
    }

    #[test]
    fn mistakes_are_named() {
        let mistake = |draft: Draft| draft.description().unwrap_err();
        assert_eq!(mistake(draft("a a", "", "")), "`a` is listed twice.");
        assert_eq!(mistake(draft("a b", "a < c", "")), "`c` is not among the values.");
        assert_eq!(mistake(draft("a b", "a <", "")), "A value is missing in `a <`.");
        assert_eq!(mistake(draft("a", "", "")), "An algebra has from 2 to 256 values, not 1.");
    }
}
