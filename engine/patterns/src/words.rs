//! Names and meanings. Code is in backticks, and a role's letter stands for its condition.

use crate::{Pattern, Requirement, Scope};

impl Pattern {
    pub fn name(self) -> &'static str {
        match self {
            Pattern::Absence => "Absence: never P",
            Pattern::Universality => "Universality: always P",
            Pattern::Existence => "Existence: at some time P",
            Pattern::BoundedExistence => "Bounded existence: P at most twice",
            Pattern::Precedence => "Precedence: S comes before P",
            Pattern::Response => "Response: S follows P",
            Pattern::OneCauseChain => "Precedence chain: P comes before S, T",
            Pattern::TwoCauseChain => "Precedence chain: S, T come before P",
            Pattern::OneStimulusChain => "Response chain: S, T follow P",
            Pattern::TwoStimulusChain => "Response chain: P follows S, T",
            Pattern::ConstrainedChain => "Constrained chain: S, T follow P without Z",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Pattern::Absence => "`P` is never true",
            Pattern::Universality => "`P` is always true",
            Pattern::Existence => "`P` is true at some time",
            Pattern::BoundedExistence => "`P` is true for at most two unbroken spells",
            Pattern::Precedence => "`P` is true only if `S` has been true, earlier or in the same state",
            Pattern::Response => "whenever `P` is true, `S` is true then or later",
            Pattern::OneCauseChain => {
                "if `S` is true and `T` is true later, `P` was true no later than that `S`"
            }
            Pattern::TwoCauseChain => {
                "`P` is true only after `S` and then `T` have been true, where `T` may coincide with `P`"
            }
            Pattern::OneStimulusChain => {
                "whenever `P` is true, `S` is true then or later, and `T` is true later still"
            }
            Pattern::TwoStimulusChain => {
                "whenever `S` is true and `T` is true later, `P` is true with that `T` or after it"
            }
            Pattern::ConstrainedChain => {
                "whenever `P` is true, `S` is true then or later, and `T` is true later still, \
                 with `Z` false from that `S` until just before that `T`"
            }
        }
    }
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Scope::Globally => "Globally",
            Scope::Before => "Before R",
            Scope::After => "After Q",
            Scope::Between => "Between Q and R",
            Scope::AfterUntil => "After Q until R",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Scope::Globally => "On every path",
            Scope::Before => "On every path that reaches `R`, in the part before the first `R`",
            Scope::After => "On every path, in the part that starts with the first `Q`",
            Scope::Between => "In every stretch from a `Q` until just before the next `R`, if that `R` comes",
            Scope::AfterUntil => {
                "In every stretch from a `Q` until just before the next `R`, or for ever if none comes"
            }
        }
    }
}

impl Requirement {
    /// One sentence, with the conditions in backticks.
    pub fn meaning(&self) -> String {
        let sentence = format!("{}: {}.", self.scope.meaning(), self.pattern.meaning());
        let roles = self.roles();
        let fill =
            |part| roles.iter().find(|role| role.letter() == part).map_or(part, |&it| self.condition(it));
        sentence.split('`').map(fill).collect::<Vec<_>>().join("`")
    }
}
