//! Single states, as bits and as values.

use super::Space;
use super::space::Coded;
use tertium_dd::{Bdd, Result, Var};
use tertium_model::{ActionId, Value};

/// A state: the value of each diagram variable.
pub type Point = Vec<bool>;

pub fn contains(set: &Bdd, point: &Point) -> bool {
    set.evaluate(|bit| point[bit.var().index()])
}

impl Space {
    /// The value of every variable, given that of each diagram variable.
    pub fn decode(&self, bit_values: &[bool]) -> Vec<Value> {
        let decode = |coded: &Coded| coded.domain.value(&self.algebra, spelled(&coded.bits, bit_values));
        self.variables.iter().map(decode).collect()
    }

    /// The inverse of [`Space::decode`]. Each value lies in its variable's domain.
    pub fn encode(&self, values: &[Value]) -> Point {
        let mut point = vec![false; self.manager.var_count()];
        for (coded, &value) in self.variables.iter().zip(values) {
            let code = coded.domain.code(&self.algebra, value).unwrap_or(0);
            coded.bits.iter().enumerate().for_each(|(at, bit)| point[bit.index()] = code >> at & 1 == 1);
        }
        point
    }

    /// The states that agree with the point on these bits.
    pub fn cube(&self, bits: &[Var], point: &Point) -> Result<Bdd> {
        self.manager.cube(bits.iter().map(|var| (var.plain(), point[var.index()])))
    }

    /// A member of the set that differs little from `near`, unless the set is empty.
    pub fn pick(&self, set: &Bdd, near: Option<&Point>) -> Option<Point> {
        let mut point = near.cloned().unwrap_or_else(|| vec![false; self.manager.var_count()]);
        let path = set.pick(|bit| point[bit.var().index()])?;
        path.into_iter().for_each(|(bit, value)| point[bit.var().index()] = value);
        Some(point)
    }

    /// Up to `limit` members of a set over these bits, in the order of the variables' values.
    pub fn members(&self, set: &Bdd, bits: &[Var], near: Option<&Point>, limit: usize) -> Result<Vec<Point>> {
        let (mut members, mut rest) = (Vec::new(), set.clone());
        while let Some(point) = self.pick(&rest, near).filter(|_| members.len() < limit) {
            rest = rest.minus(&self.cube(bits, &point)?)?;
            members.push(point);
        }
        if members.len() > 1 {
            members.sort_by_cached_key(|point| self.decode(point));
        }
        Ok(members)
    }

    pub fn decode_action(&self, bit_values: &[bool]) -> Option<ActionId> {
        (spelled(&self.selector, bit_values) as u32).checked_sub(1).map(ActionId)
    }
}

fn spelled(bits: &[Var], bit_values: &[bool]) -> u128 {
    bits.iter().rev().fold(0, |code, var| code << 1 | u128::from(bit_values[var.index()]))
}
