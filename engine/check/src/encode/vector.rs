//! Integers as vectors of diagrams.

use tertium_dd::{Bdd, Manager, Result};

/// Two's complement, least significant bit first. The last bit is the sign, and repeats for ever.
#[derive(Clone)]
pub struct Vector(Vec<Bdd>);

/// The bits needed for every number from `low` to `high`, not counting a sign that is always clear.
pub fn width_for(low: i128, high: i128) -> usize {
    let magnitude = |number: i128| (i128::BITS - (number ^ number >> 127).leading_zeros()) as usize;
    magnitude(low).max(magnitude(high)) + usize::from(low < 0)
}

impl Vector {
    pub fn constant(manager: &Manager, number: i128) -> Vector {
        let bits = (0..width_for(number, number)).map(|at| manager.constant(number >> at & 1 == 1));
        Vector::from_bits(manager, bits.collect(), number < 0)
    }

    pub fn from_bits(manager: &Manager, mut bits: Vec<Bdd>, signed: bool) -> Vector {
        if !signed || bits.is_empty() {
            bits.push(manager.constant(false));
        }
        while let [.., before, last] = &bits[..]
            && before == last
        {
            bits.pop();
        }
        Vector(bits)
    }

    fn manager(&self) -> &Manager {
        self.0[0].manager()
    }

    pub fn bit(&self, at: usize) -> &Bdd {
        &self.0[at.min(self.0.len() - 1)]
    }

    fn sign(&self) -> &Bdd {
        self.bit(usize::MAX)
    }

    fn width_with(&self, other: &Vector) -> usize {
        self.0.len().max(other.0.len())
    }

    fn generate(&self, width: usize, bit: impl FnMut(usize) -> Result<Bdd>) -> Result<Vector> {
        Ok(Vector::from_bits(self.manager(), (0..width).map(bit).collect::<Result<_>>()?, true))
    }

    /// The number that the low bits spell.
    pub fn truncated(&self, width: usize, signed: bool) -> Vector {
        Vector::from_bits(self.manager(), (0..width).map(|at| self.bit(at).clone()).collect(), signed)
    }

    /// Twice the number, plus one if `odd`.
    pub fn doubled(&self, odd: &Bdd) -> Vector {
        Vector::from_bits(self.manager(), std::iter::once(odd).chain(&self.0).cloned().collect(), true)
    }

    pub fn bitwise(&self, other: &Vector, combine: impl Fn(&Bdd, &Bdd) -> Result<Bdd>) -> Result<Vector> {
        self.generate(self.width_with(other), |at| combine(self.bit(at), other.bit(at)))
    }

    pub fn select(condition: &Bdd, then: &Vector, otherwise: &Vector) -> Result<Vector> {
        then.bitwise(otherwise, |then, otherwise| condition.if_then_else(then, otherwise))
    }

    pub fn equal(&self, other: &Vector) -> Result<Bdd> {
        self.manager().all(self.bitwise(other, Bdd::iff)?.0)
    }

    pub fn less(&self, other: &Vector) -> Result<Bdd> {
        let sign = self.width_with(other) - 1;
        (0..=sign).try_fold(self.manager().constant(false), |so_far, at| {
            let decider = if at == sign { self.bit(at) } else { other.bit(at) };
            self.bit(at).xor(other.bit(at))?.if_then_else(decider, &so_far)
        })
    }

    /// This and the other arithmetic operations get only the lowest `width` bits right.
    pub fn add(&self, other: &Vector, width: usize) -> Result<Vector> {
        self.ripple(other, false, width)
    }

    pub fn subtract(&self, other: &Vector, width: usize) -> Result<Vector> {
        self.ripple(&Vector(other.0.iter().map(Bdd::not).collect()), true, width)
    }

    fn ripple(&self, other: &Vector, carry: bool, width: usize) -> Result<Vector> {
        let (mut carry, width) = (self.manager().constant(carry), width.min(self.width_with(other) + 1));
        self.generate(width, |at| {
            let differ = self.bit(at).xor(other.bit(at))?;
            let sum = differ.xor(&carry)?;
            if at + 1 < width {
                carry = differ.if_then_else(&carry, self.bit(at))?;
            }
            Ok(sum)
        })
    }

    pub fn multiply(&self, other: &Vector, width: usize) -> Result<Vector> {
        let weight = |vector: &Vector| vector.0.iter().filter(|bit| !bit.is_false()).count();
        let is_constant = |vector: &Vector| vector.0.iter().all(|bit| bit.is_false() || bit.is_true());
        let cost = |vector: &Vector| (!is_constant(vector), weight(vector));
        let (mut addend, factor) =
            if cost(other) <= cost(self) { (self.clone(), other) } else { (other.clone(), self) };
        let (mut product, zero) = (Vector::constant(self.manager(), 0), self.manager().constant(false));
        for (at, bit) in factor.0.iter().enumerate().take(width) {
            if !bit.is_false() {
                let is_sign = at + 1 == factor.0.len();
                let sum =
                    if is_sign { product.subtract(&addend, width) } else { product.add(&addend, width) }?;
                product = Vector::select(bit, &sum, &product)?;
            }
            addend = addend.doubled(&zero);
        }
        Ok(product)
    }

    fn negated_if(&self, condition: &Bdd) -> Result<Vector> {
        if condition.is_false() {
            return Ok(self.clone());
        }
        Vector::select(condition, &Vector::constant(self.manager(), 0).subtract(self, usize::MAX)?, self)
    }

    /// The quotient, rounded towards zero, and the remainder. Dividing by zero gives zero and the dividend.
    pub fn divide(&self, divisor: &Vector) -> Result<(Vector, Vector)> {
        let (dividend, magnitude) = (self.negated_if(self.sign())?, divisor.negated_if(divisor.sign())?);
        let zero = Vector::constant(self.manager(), 0);
        let is_proper = magnitude.equal(&zero)?.not();
        let (mut quotient, mut remainder) = (zero.clone(), zero);
        for bit in dividend.0.iter().rev() {
            remainder = remainder.doubled(bit);
            let fits = remainder.less(&magnitude)?.not().and(&is_proper)?;
            if !fits.is_false() {
                remainder = Vector::select(&fits, &remainder.subtract(&magnitude, usize::MAX)?, &remainder)?;
            }
            quotient = quotient.doubled(&fits);
        }
        Ok((quotient.negated_if(&self.sign().xor(divisor.sign())?)?, remainder.negated_if(self.sign())?))
    }

    /// An amount outside `0..=width` acts as the width.
    pub fn shift(&self, amount: &Vector, leftward: bool, width: usize) -> Result<Vector> {
        let zero = self.manager().constant(false);
        let shifted = |vector: &Vector, by: usize| {
            let source = |at: usize| if leftward { at.checked_sub(by) } else { Some(at + by) };
            vector.generate(width + 1, |at| Ok(source(at).map_or(&zero, |from| vector.bit(from)).clone()))
        };
        let (mut result, mut too_far) = (self.clone(), amount.sign().clone());
        for (at, bit) in amount.0.iter().enumerate().filter(|(_, bit)| !bit.is_false()) {
            match 1usize.checked_shl(at as u32).filter(|&by| by < width) {
                Some(by) => result = Vector::select(bit, &shifted(&result, by)?, &result)?,
                None => too_far = too_far.or(bit)?,
            }
        }
        Vector::select(&too_far, &shifted(self, width)?, &result)
    }
}
