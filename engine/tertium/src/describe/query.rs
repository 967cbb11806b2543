//! The solutions of a query.

use super::Describer;
use super::short_formula::ShortFormula;
use super::trace::scalar;
use tertium_check::{Polarity, Solutions};
use tertium_model::{Claim, Column, Exprs, Op, Type};
use tertium_report::{Filling, Property, Solution, State, Verdict};
use tiny_sort::stable::sort;

impl Describer {
    pub(super) fn solutions(&self, exprs: &Exprs, index: usize, property: &mut Property, found: &Solutions) {
        let placeholders = &self.properties[index].placeholders;
        let solution = |tables: &Vec<Vec<u32>>| -> Solution {
            placeholders
                .iter()
                .zip(tables)
                .map(|(it, table)| (it.name.clone(), self.filling(exprs, &it.columns, table)))
                .collect()
        };
        let solutions: Vec<Solution> = found.best.iter().map(solution).collect();
        property.solved =
            solutions.iter().map_while(|solution| self.solved(exprs, index, solution)).collect();
        let all = |polarity| found.polarities.iter().all(|other| *other == polarity);
        let best = match () {
            () if found.polarities.contains(&Polarity::Mixed) => "",
            () if all(Polarity::Positive) => "strongest ",
            () if all(Polarity::Negative) => "weakest ",
            () => "best ",
        };
        (property.verdict, property.summary) = match (&found.caveat, solutions.len()) {
            (Some(caveat), _) => (Verdict::Unfounded, self.emptiness(caveat, &mut property.notes)),
            _ if found.rest_on_dropped_paths => (
                Verdict::Unfounded,
                "Some of its answers pass only because the paths that run into a dead end do not count."
                    .into(),
            ),
            (None, 0) => (Verdict::Answered, "No formula makes it hold.".into()),
            (None, count) if !found.is_complete => {
                (Verdict::Answered, format!("It has more {best}answers than the {count} that are listed."))
            }
            (None, 1) => (Verdict::Answered, format!("It has one {best}answer.")),
            (None, count) => (Verdict::Answered, format!("It has {count} {best}answers.")),
        };
        let mixed =
            placeholders.iter().zip(&found.polarities).filter(|(_, polarity)| **polarity == Polarity::Mixed);
        property.notes.extend(mixed.map(|(placeholder, _)| {
            format!(
                "`?{}` occurs both negated and not, so no answer for it is better than another.",
                placeholder.name
            )
        }));
        property.solutions = Some(solutions);
    }

    fn filling(&self, exprs: &Exprs, columns: &[Column], table: &[u32]) -> Filling {
        let digits = |&number: &u32| {
            let (mut row, mut rest) = (vec![0; columns.len()], number as usize);
            for (digit, column) in row.iter_mut().zip(columns).rev() {
                (*digit, rest) = (rest % column.values.len(), rest / column.values.len());
            }
            row
        };
        let rows: Vec<Vec<usize>> = table.iter().map(digits).collect();
        let valuation = |row: &Vec<usize>| -> State {
            let entry = |(column, &digit): (&Column, &usize)| {
                (
                    column.name.clone(),
                    scalar(exprs, column.values[digit].0, exprs[column.expr].ty == Type::Truth),
                )
            };
            columns.iter().zip(row).map(entry).collect()
        };
        Filling {
            valuations: rows.iter().map(valuation).collect(),
            formula: ShortFormula { exprs, language: self.language }.spell(columns, rows),
        }
    }

    /// The query as a property beside the model, if its text allows that.
    fn solved(&self, exprs: &Exprs, index: usize, solution: &Solution) -> Option<String> {
        let property = Some(&self.properties[index]).filter(|property| property.instance.is_none())?;
        let mut holes = Vec::new();
        for (atom, span) in property.claim.formulas()[0].atoms() {
            if let Op::Placeholder(placeholder) = exprs[atom].op {
                let (start, text) = self.excerpt(index, span).filter(|(_, text)| text.starts_with('?'))?;
                holes.push((start, start + text.len(), placeholder as usize));
            }
        }
        sort(&mut holes);
        holes.dedup();
        let mut text = property.text.as_str().to_string();
        for (start, end, placeholder) in holes.into_iter().rev() {
            text.replace_range(start..end, &format!("({})", solution[placeholder].formula));
        }
        Some(if matches!(property.claim, Claim::Invariant(_)) { format!("AG ({text})") } else { text })
    }
}
