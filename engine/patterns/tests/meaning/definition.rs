//! What the patterns mean, said of positions in a word, with no temporal logic.

use std::ops::Range;
use tertium_patterns::{Pattern, Role, Scope};

/// An endless word. A letter has one bit for each role.
#[derive(Clone, Debug)]
pub struct Lasso {
    pub letters: Vec<u8>,
    pub loop_start: usize,
}

/// The end of a stretch that has none.
const NEVER: usize = usize::MAX;

impl Lasso {
    pub fn has(&self, role: Role, at: usize) -> bool {
        let period = self.letters.len() - self.loop_start;
        let index = at.checked_sub(self.loop_start).map_or(at, |beyond| self.loop_start + beyond % period);
        self.letters[index] >> role as usize & 1 == 1
    }

    /// Enough of a range to show every way in which the word can go on from there.
    fn positions(&self, range: Range<usize>) -> Range<usize> {
        range.start..range.end.min(range.start + self.letters.len())
    }

    fn those(&self, role: Role, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.positions(range).filter(move |&at| self.has(role, at))
    }

    fn any(&self, role: Role, range: Range<usize>) -> bool {
        self.those(role, range).next().is_some()
    }

    pub fn meets(&self, pattern: Pattern, scope: Scope) -> bool {
        let next_r = |from| self.those(Role::R, from..NEVER).next();
        let mut qs = self.those(Role::Q, 0..NEVER);
        let holds = |stretch| self.holds(pattern, stretch);
        let opens = |&q: &usize| !self.has(Role::R, q);
        match scope {
            Scope::Globally => holds(0..NEVER),
            Scope::Before => next_r(0).is_none_or(|r| holds(0..r)),
            Scope::After => qs.next().is_none_or(|q| holds(q..NEVER)),
            Scope::Between => qs.filter(opens).all(|q| next_r(q).is_none_or(|r| holds(q..r))),
            Scope::AfterUntil => qs.filter(opens).all(|q| holds(q..next_r(q).unwrap_or(NEVER))),
        }
    }

    fn holds(&self, pattern: Pattern, Range { start, end }: Range<usize>) -> bool {
        use Role::{P, S, T, Z};
        let each = |role| self.those(role, start..end);
        match pattern {
            Pattern::Absence => !self.any(P, start..end),
            Pattern::Universality => self.positions(start..end).all(|at| self.has(P, at)),
            Pattern::Existence => self.any(P, start..end),
            Pattern::BoundedExistence => {
                let three_laps = start..end.min(start + 3 * self.letters.len() + 1);
                three_laps.filter(|&at| self.has(P, at) && (at == start || !self.has(P, at - 1))).count() <= 2
            }
            Pattern::Precedence => each(P).all(|p| self.any(S, start..p + 1)),
            Pattern::Response => each(P).all(|p| self.any(S, p..end)),
            Pattern::OneCauseChain => each(S).all(|s| !self.any(T, s + 1..end) || self.any(P, start..s + 1)),
            Pattern::TwoCauseChain => {
                each(P).all(|p| self.those(S, start..p).any(|s| self.any(T, s + 1..p + 1)))
            }
            Pattern::OneStimulusChain => {
                each(P).all(|p| self.those(S, p..end).any(|s| self.any(T, s + 1..end)))
            }
            Pattern::TwoStimulusChain => {
                each(S).all(|s| self.those(T, s + 1..end).all(|t| self.any(P, t..end)))
            }
            Pattern::ConstrainedChain => each(P).all(|p| {
                self.those(S, p..end).any(|s| self.those(T, s + 1..end).any(|t| !self.any(Z, s..t)))
            }),
        }
    }
}
