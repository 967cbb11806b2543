//! Each pattern is written once, in operators that stop at the end of a stretch.
//!
//! An `A` before every operator keeps an LTL formula's meaning if one path can refute the result without
//! branching. So each disjunction here has at most one temporal side, and where the goal of an until is
//! temporal, its first chance is its best. Only the constrained chain lacks that: a later S may do where
//! the first fails.

use crate::text::Text;
use crate::{Logic, Pattern, Requirement, Role, Scope};

impl Requirement {
    /// `None` if there is no formula here that means exactly this.
    pub fn formula(&self, logic: Logic) -> Option<String> {
        if logic == Logic::Ctl && self.pattern == Pattern::ConstrainedChain {
            return None;
        }
        let (q, r) = (self.text(Role::Q), self.text(Role::R));
        let within = |end| self.within(&Stretch { logic, end });
        let opens = q.and(&r.not());
        let formula = match (self.scope, logic) {
            (Scope::Globally, _) => within(End::Never),
            (Scope::After, _) if self.holds_from_every_later_state() => {
                logic.unary('G', &q.implies(&within(End::Never)))
            }
            (Scope::After, _) => logic.binary(&q.not(), 'W', &q.and(&within(End::Never))),
            (Scope::AfterUntil, _) => logic.unary('G', &opens.implies(&within(End::Optional(r)))),
            // LTL can ask at the start whether R comes. CTL has to ask at each violation.
            (Scope::Before, Logic::Ltl) => logic.unary('F', &r).implies(&within(End::Optional(r))),
            (Scope::Before, Logic::Ctl) => within(End::Required(r)),
            (Scope::Between, Logic::Ltl) => {
                logic.unary('G', &opens.and(&logic.unary('F', &r)).implies(&within(End::Optional(r))))
            }
            (Scope::Between, Logic::Ctl) => logic.unary('G', &opens.implies(&within(End::Required(r)))),
        };
        Some(formula.text)
    }

    fn text(&self, role: Role) -> Text {
        Text::condition(self.condition(role))
    }

    /// If so, "from the first Q" is the same as the plainer "from every Q".
    fn holds_from_every_later_state(&self) -> bool {
        use Pattern::{Existence, OneCauseChain, Precedence, TwoCauseChain};
        !matches!(self.pattern, Existence | Precedence | OneCauseChain | TwoCauseChain)
    }

    fn within(&self, stretch: &Stretch) -> Text {
        let [p, s, t, z] = [Role::P, Role::S, Role::T, Role::Z].map(|role| self.text(role));
        let next = |formula: Text| stretch.logic.unary('X', &formula);
        let after = |trigger: &Text, formula: Text| stretch.always(&trigger.implies(&formula));
        let never = |condition: &Text| stretch.always(&stretch.forbid(condition));
        let no_p = stretch.forbid(&p);
        match self.pattern {
            Pattern::Absence => never(&p),
            Pattern::Universality => never(&p.not()),
            Pattern::Existence => stretch.eventually(&p),
            Pattern::BoundedExistence => {
                let after_a_spell = |formula| after(&p, after(&p.not(), formula));
                after_a_spell(after_a_spell(never(&p)))
            }
            Pattern::Precedence => stretch.unless(&no_p, &s),
            Pattern::Response => after(&p, stretch.eventually(&s)),
            Pattern::OneCauseChain => stretch.unless(&s.implies(&next(never(&t))), &p),
            Pattern::TwoCauseChain => {
                stretch.unless(&no_p, &s.and(&no_p).and(&next(stretch.unless(&no_p, &t))))
            }
            Pattern::OneStimulusChain => after(&p, stretch.eventually(&s.and(&next(stretch.eventually(&t))))),
            Pattern::TwoStimulusChain => after(&s, next(after(&t, stretch.eventually(&p)))),
            Pattern::ConstrainedChain => {
                after(&p, stretch.eventually(&s.and(&z.not()).and(&next(stretch.until(&z.not(), &t)))))
            }
        }
    }
}

/// The part of a path from the present state until just before its end.
struct Stretch {
    logic: Logic,
    end: End,
}

enum End {
    Never,
    /// At the first state with this condition, if there is one.
    Optional(Text),
    /// The same, but nothing is asked of a path that has no such state.
    Required(Text),
}

impl Stretch {
    fn end(&self) -> Option<&Text> {
        match &self.end {
            End::Never => None,
            End::Optional(end) | End::Required(end) => Some(end),
        }
    }

    /// That the condition is false now, or that it does not matter.
    fn forbid(&self, condition: &Text) -> Text {
        match &self.end {
            End::Never | End::Optional(_) => condition.not(),
            End::Required(end) => condition.implies(&self.logic.unary('G', &end.not())),
        }
    }

    fn always(&self, formula: &Text) -> Text {
        self.end().map_or_else(|| self.logic.unary('G', formula), |end| self.logic.binary(formula, 'W', end))
    }

    fn unless(&self, formula: &Text, release: &Text) -> Text {
        self.logic.binary(formula, 'W', &self.end().map_or_else(|| release.clone(), |end| end.or(release)))
    }

    fn eventually(&self, goal: &Text) -> Text {
        let (operator, end) = match &self.end {
            End::Never => return self.logic.unary('F', goal),
            End::Optional(end) => ('U', end),
            End::Required(end) => ('W', end),
        };
        self.logic.binary(&end.not(), operator, &end.not().and(goal))
    }

    /// For LTL only, where no end is required.
    fn until(&self, formula: &Text, goal: &Text) -> Text {
        let inside = |text: &Text| self.end().map_or_else(|| text.clone(), |end| end.not().and(text));
        self.logic.binary(&inside(formula), 'U', &inside(goal))
    }
}
