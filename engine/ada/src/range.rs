//! Intervals, which bound what an expression can yield.

/// Both ends are included. It is empty if they are in the wrong order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub const EMPTY: Range = Range { low: 1, high: 0 };
    pub const BOOLEAN: Range = Range { low: 0, high: 1 };
    pub const INTEGER: Range = Range::of_bits(32);
    pub const LONG: Range = Range::of_bits(64);

    pub const fn of_bits(bits: u32) -> Range {
        Range { low: -(1 << (bits - 1)), high: (1 << (bits - 1)) - 1 }
    }

    pub fn point(value: i128) -> Range {
        Range { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Its only value. An end at which arithmetic saturated is no value.
    pub fn single(self) -> Option<i128> {
        (self.low == self.high && self.low.unsigned_abs() < 1 << 126).then_some(self.low)
    }

    pub fn length(self) -> usize {
        self.high.saturating_sub(self.low).saturating_add(1).clamp(0, i32::MAX.into()) as usize
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn encloses(self, other: Range) -> bool {
        self.hull(other) == self
    }

    pub fn hull(self, other: Range) -> Range {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Range { low: self.low.min(other.low), high: self.high.max(other.high) },
        }
    }

    pub fn within(self, other: Range) -> Range {
        Range { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Whether an end is as far out as those of `Integer`, and so is the machine's and not the program's.
    pub fn is_far(end: i128) -> bool {
        end.unsigned_abs() >= Range::INTEGER.high as u128
    }

    pub fn is_unbounded(self) -> bool {
        Range::is_far(self.low) || Range::is_far(self.high)
    }

    /// For an operation that is monotone in each operand, while the other is fixed.
    pub fn corners(self, other: Range, apply: fn(i128, i128) -> i128) -> Range {
        let pairs = [self.low, self.high].into_iter().flat_map(|a| [(a, other.low), (a, other.high)]);
        pairs.map(|(a, b)| Range::point(apply(a, b))).fold(Range::EMPTY, Range::hull)
    }

    /// The greatest magnitude.
    pub fn reach(self) -> i128 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }
}
