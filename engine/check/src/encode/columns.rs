//! Sorts states by the values of some expressions.

use super::{Encoder, Space};
use tertium_dd::{Bdd, Result};
use tertium_model::{ExprId, Exprs, Valuation, Value};
use tiny_sort::stable::sort_by;

pub struct Columns<'a> {
    space: &'a Space,
    exprs: &'a Exprs,
    encoder: Encoder<'a>,
    columns: &'a [ExprId],
    /// The state bits that no column reads.
    unread: Bdd,
}

impl<'a> Columns<'a> {
    /// The columns read one state, and are never undefined.
    pub fn new(space: &'a Space, exprs: &'a Exprs, columns: &'a [ExprId]) -> Result<Columns<'a>> {
        let read = exprs.support(columns.iter().copied());
        let unread = space.state_bits(exprs.var_ids().filter(|var| read.binary_search(var).is_err()));
        Ok(Columns {
            space,
            exprs,
            encoder: Encoder::new(space, exprs),
            columns,
            unread: space.plain_set(&unread)?,
        })
    }

    pub fn states_with(&mut self, row: &[Value]) -> Result<Bdd> {
        let tests =
            self.columns.iter().zip(row).map(|(&column, &value)| self.encoder.has_value(column, value));
        self.space.manager.all(tests.collect::<Result<Vec<_>>>()?)
    }

    /// Up to `limit` of the rows of values that occur in a set, each with all the states that have it.
    pub fn rows(&mut self, set: &Bdd, limit: usize) -> Result<Vec<(Vec<Value>, Bdd)>> {
        // Outside the focus lie only unreachable states, in which a costly column is encoded wrongly.
        let (mut rows, mut rest) = (Vec::new(), self.space.within_focus(set)?.exists(&self.unread)?);
        // A point is as long as all diagram variables together, so one is reused.
        let mut point = vec![false; self.space.manager.var_count()];
        while let Some(bits) = rest.pick(|bit| point[bit.var().index()]).filter(|_| rows.len() < limit) {
            bits.into_iter().for_each(|(bit, value)| point[bit.var().index()] = value);
            let state = self.space.decode(&point);
            self.space.manager.charge(state.len())?;
            let values = self.exprs.evaluate_all(self.columns.iter().copied(), Valuation::of_state(&state));
            let row: Vec<Value> =
                values.into_iter().map(|value| value.expect("the plan settled it")).collect();
            let states = self.states_with(&row)?;
            rest = rest.minus(&states)?;
            rows.push((row, states));
        }
        sort_by(&mut rows, |a, b| a.0.cmp(&b.0));
        Ok(rows)
    }
}
