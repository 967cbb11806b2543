//! The property patterns of Dwyer, Avrunin and Corbett, in plain words and as formulas.
//!
//! ```
//! use tertium_patterns::{Logic, Pattern, Requirement, Scope};
//!
//! let conditions = ["request", "n > 0", "", "", "", ""].map(String::from);
//! let requirement = Requirement { pattern: Pattern::Response, scope: Scope::Globally, conditions };
//! assert_eq!(requirement.formula(Logic::Ctl).unwrap(), "AG (request -> AF (n > 0))");
//! ```

mod derive;
mod text;
mod words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    Absence,
    Universality,
    Existence,
    BoundedExistence,
    Precedence,
    #[default]
    Response,
    OneCauseChain,
    TwoCauseChain,
    OneStimulusChain,
    TwoStimulusChain,
    ConstrainedChain,
}

/// The stretches of a path in which a pattern must hold. Each includes its Q and excludes its R.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Globally,
    Before,
    After,
    Between,
    AfterUntil,
}

/// A condition's place in a pattern or scope, by its usual letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    P,
    S,
    T,
    Z,
    Q,
    R,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Logic {
    #[default]
    Ctl,
    Ltl,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requirement {
    pub pattern: Pattern,
    pub scope: Scope,
    /// Indexed by [`Role`]. A blank one is shown as its letter.
    pub conditions: [String; 6],
}

impl Pattern {
    pub const ALL: [Pattern; 11] = [
        Pattern::Absence,
        Pattern::Universality,
        Pattern::Existence,
        Pattern::BoundedExistence,
        Pattern::Precedence,
        Pattern::Response,
        Pattern::OneCauseChain,
        Pattern::TwoCauseChain,
        Pattern::OneStimulusChain,
        Pattern::TwoStimulusChain,
        Pattern::ConstrainedChain,
    ];

    /// Whether it speaks of a later state. In CTL that takes `AX`, which is true at a dead end.
    pub fn is_chain(self) -> bool {
        self.roles().contains(&Role::T)
    }

    fn roles(self) -> &'static [Role] {
        use Role::{P, S, T, Z};
        match self {
            Pattern::Absence | Pattern::Universality | Pattern::Existence | Pattern::BoundedExistence => &[P],
            Pattern::Precedence | Pattern::Response => &[P, S],
            Pattern::OneCauseChain | Pattern::OneStimulusChain => &[P, S, T],
            Pattern::TwoCauseChain | Pattern::TwoStimulusChain => &[S, T, P],
            Pattern::ConstrainedChain => &[P, S, T, Z],
        }
    }
}

impl Scope {
    pub const ALL: [Scope; 5] =
        [Scope::Globally, Scope::Before, Scope::After, Scope::Between, Scope::AfterUntil];

    fn roles(self) -> &'static [Role] {
        match self {
            Scope::Globally => &[],
            Scope::Before => &[Role::R],
            Scope::After => &[Role::Q],
            Scope::Between | Scope::AfterUntil => &[Role::Q, Role::R],
        }
    }
}

impl Role {
    pub fn letter(self) -> &'static str {
        ["P", "S", "T", "Z", "Q", "R"][self as usize]
    }
}

impl Requirement {
    /// The conditions that this pattern and scope need.
    pub fn roles(&self) -> Vec<Role> {
        [self.pattern.roles(), self.scope.roles()].concat()
    }

    pub fn is_complete(&self) -> bool {
        self.roles().iter().all(|&role| !self.conditions[role as usize].trim().is_empty())
    }

    fn condition(&self, role: Role) -> &str {
        Some(self.conditions[role as usize].trim()).filter(|text| !text.is_empty()).unwrap_or(role.letter())
    }
}
