//! A short formula that holds of exactly some valuations.
//!
//! It splits on the column that leaves the fewest different tables, and goes on with each of those.

use std::collections::BTreeMap;
use tertium_model::{Column, Exprs, Type, Value};
use tertium_report::Language;
use tiny_sort::stable::sort_by_key;

/// A valuation: for each column, the index of its value.
type Row = Vec<usize>;

/// What is left of some rows without one column, each with the values of that column that leave it.
type Groups = BTreeMap<Vec<Row>, Vec<usize>>;

pub struct ShortFormula<'a> {
    pub exprs: &'a Exprs,
    pub language: Option<Language>,
}

/// The operands of a disjunction. There are none for false, and an empty one is true.
type Cases = Vec<String>;

impl ShortFormula<'_> {
    /// The rows ascend.
    pub fn spell(&self, columns: &[Column], rows: Vec<Row>) -> String {
        let cases = self.cases(&Vec::from_iter(columns), &rows);
        match &cases[..] {
            [] | [_] if cases.concat().is_empty() => {
                let truth = (!cases.is_empty()).to_string();
                if matches!(self.language, Some(Language::Smv | Language::Tla)) {
                    truth.to_uppercase()
                } else {
                    truth
                }
            }
            _ => self.any(&cases),
        }
    }

    /// The usual spelling, or that of TLA+.
    fn word(&self, usual: &'static str, in_tla: &'static str) -> &'static str {
        if self.language == Some(Language::Tla) { in_tla } else { usual }
    }

    /// In TLA+ a conjunction binds no more tightly than a disjunction.
    fn any(&self, cases: &[String]) -> String {
        let needs_brackets =
            |case: &str| cases.len() > 1 && self.language == Some(Language::Tla) && case.contains("/\\");
        let cases =
            cases.iter().map(|case| if needs_brackets(case) { format!("({case})") } else { case.clone() });
        cases.collect::<Vec<_>>().join(self.word(" | ", " \\/ "))
    }

    fn both(&self, first: Cases, second: Cases) -> Cases {
        let bracketed =
            |cases: &Cases| if cases.len() > 1 { format!("({})", self.any(cases)) } else { cases.concat() };
        match (bracketed(&first), bracketed(&second)) {
            (a, _) if a.is_empty() => second,
            (_, b) if b.is_empty() => first,
            (a, b) => vec![format!("{a} {} {b}", self.word("&", "/\\"))],
        }
    }

    fn cases(&self, columns: &[&Column], rows: &[Row]) -> Cases {
        if rows.len() == columns.iter().map(|column| column.values.len()).product::<usize>() {
            return vec![String::new()];
        }
        let mut best: Option<(usize, Groups)> = None;
        for at in 0..columns.len() {
            let groups = split(rows, at);
            if best.as_ref().is_none_or(|(_, best)| groups.len() < best.len())
                && best.insert((at, groups)).1.len() == 1
            {
                break;
            }
        }
        let Some((at, groups)) = best else { return Vec::new() };
        let others = [&columns[..at], &columns[at + 1..]].concat();
        let mut ordered: Vec<_> = groups.iter().collect();
        sort_by_key(&mut ordered, |(_, values)| values[0]);
        let mut cases = Vec::new();
        for (rest, values) in ordered {
            // A case may as well take in the values whose own case asks for less.
            let asks_less = |other: &&Vec<Row>| {
                other.len() >= rest.len() && rest.iter().all(|row| other.binary_search(row).is_ok())
            };
            let mut widened: Vec<usize> =
                groups.keys().filter(asks_less).flat_map(|other| groups[other].clone()).collect();
            widened.sort_unstable();
            let test = shortest([self.test(columns[at], values), self.test(columns[at], &widened)]);
            cases.extend(self.both(test, self.cases(&others, rest)));
        }
        cases
    }

    /// That a column has one of some values, whose indices ascend.
    fn test(&self, column: &Column, values: &[usize]) -> Cases {
        let (name, ty, last) = (&column.name, self.exprs[column.expr].ty, column.values.len() - 1);
        let spell = |&index: &usize| column.values[index].1.as_str();
        if values.len() > last {
            return vec![String::new()];
        }
        if ty == Type::Bool {
            let is_true = column.values[values[0]].0 == Value::Bool(true);
            return vec![if is_true { name.clone() } else { format!("{}{name}", self.word("!", "~")) }];
        }
        let equal = |index| format!("{name} = {}", spell(index));
        if let [only] = values {
            return vec![equal(only)];
        }
        let (mut spellings, within) = (Vec::new(), self.word("in", "\\in"));
        if ty.bounds().is_some() {
            let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
                [0, .., high] => format!("{name} <= {}", spell(&high)),
                [low, .., high] if high == last => format!("{name} >= {}", spell(&low)),
                [low, .., high] if matches!(ty, Type::Word(_)) => {
                    format!("{name} >= {} & {name} <= {}", spell(&low), spell(&high))
                }
                [low, .., high] => format!("{name} {within} {}..{}", spell(&low), spell(&high)),
                _ => equal(&run[0]),
            });
            spellings.push(runs.collect());
        }
        if values.len() == last {
            let missing = (0..last).find(|&index| values[index] != index).unwrap_or(last);
            spellings.push(vec![format!("{name} {} {}", self.word("!=", "#"), spell(&missing))]);
        }
        spellings.push(match ty {
            Type::Truth | Type::Word(_) => values.iter().map(equal).collect(),
            _ => vec![format!(
                "{name} {within} {{{}}}",
                values.iter().map(spell).collect::<Vec<_>>().join(", ")
            )],
        });
        shortest(spellings)
    }
}

fn split(rows: &[Row], at: usize) -> Groups {
    let (mut by_value, mut groups) = (BTreeMap::<usize, Vec<Row>>::new(), Groups::new());
    rows.iter()
        .for_each(|row| by_value.entry(row[at]).or_default().push([&row[..at], &row[at + 1..]].concat()));
    by_value.into_iter().for_each(|(value, rest)| groups.entry(rest).or_default().push(value));
    groups
}

fn shortest(spellings: impl IntoIterator<Item = Cases>) -> Cases {
    spellings
        .into_iter()
        .min_by_key(|cases| cases.iter().map(|case| case.len() + 3).sum::<usize>())
        .unwrap_or_default()
}
