//! Splits a specification along its connectives and its quantifiers over constant sets. What is left are
//! small questions, each of which reads few cells and is answered by a table.

mod conditions;
mod moves;
pub mod outline;
mod safety;

pub use safety::Safety;

use crate::eval::{Closure, Evaluator, Halt, Outcome, Title, Todo};
use outline::{Logic, Outline};
use std::ops::Range;
use std::rc::Rc;
use tertium_model::{Connective, Temporal};
use tertium_source::{Diagnostic, Span};

pub enum Question<'p> {
    Test(Closure<'p>),
    /// Whether the value of a place is in a set.
    Member(usize, Closure<'p>),
    Unchanged(Closure<'p>),
    /// Those of the next-state action have a title, and must give every variable a value.
    Steps(Todo<'p>, Option<Title<'p>>),
}

#[derive(Clone)]
pub struct Condition {
    pub form: Form,
    pub parts: Vec<Condition>,
    pub span: Span,
    pub reads_step: bool,
    pub is_temporal: bool,
    /// Whether explanations can speak of its parts, each of which then needs a value in every state.
    pub is_open: bool,
    /// On one of the copies that a quantifier makes of its body.
    pub indices: Option<Box<str>>,
}

#[derive(Clone)]
pub enum Form {
    /// The index of a question.
    Table(usize),
    Join(Connective),
    Keeps(Range<usize>),
    Enabled(Rc<[Move]>),
    Taken(Rc<[Move]>),
    /// The index of a placeholder of the claim.
    Placeholder(usize),
}

/// One disjunct of an action.
pub struct Move {
    /// A conjunction, on one state.
    pub guard: Condition,
    pub table: usize,
    pub title: (String, Span),
}

pub struct Claim {
    /// That of a claim of the kind `Invariant` is what must always hold.
    pub condition: Condition,
    pub logic: Logic,
    pub placeholders: Vec<Placeholder>,
    /// What is tested while the states are listed.
    pub safety: Vec<Safety>,
}

pub struct Placeholder {
    pub name: String,
    pub span: Span,
    pub columns: Vec<Column>,
}

pub enum Column {
    Cell(usize),
    Truth(String, Condition),
}

pub struct Plan {
    pub moves: Vec<Move>,
    pub constraint: Condition,
    pub action_constraint: Condition,
    pub justice: Vec<Condition>,
    pub compassion: Vec<[Condition; 2]>,
    /// One for each of the outline.
    pub claims: Vec<Claim>,
}

struct Splitter<'s, 'p> {
    evaluator: &'s mut Evaluator<'p>,
    questions: Vec<(Question<'p>, Span)>,
    placeholders: Vec<Placeholder>,
    /// How many parts the current action or formula has so far.
    parts: usize,
}

impl Condition {
    fn leaf(form: Form, reads_step: bool, span: Span) -> Condition {
        Condition {
            form,
            parts: Vec::new(),
            span,
            reads_step,
            is_temporal: false,
            is_open: false,
            indices: None,
        }
    }

    fn join(connective: Connective, parts: Vec<Condition>, span: Span) -> Condition {
        let is_temporal = matches!(connective, Connective::Ctl(..) | Connective::Ltl(..))
            || parts.iter().any(|part| part.is_temporal);
        let reads_step = parts.iter().any(|part| part.reads_step);
        let is_open = !parts.is_empty();
        Condition {
            form: Form::Join(connective),
            parts,
            span,
            reads_step,
            is_temporal,
            is_open,
            indices: None,
        }
    }

    /// The same, as one atom unless it is temporal.
    fn closed(self) -> Condition {
        Condition { is_open: self.is_open && self.is_temporal, ..self }
    }

    fn not(self) -> Condition {
        let span = self.span;
        Condition::join(Connective::Not, vec![self], span)
    }

    fn under(self, temporal: Temporal, span: Span) -> Condition {
        Condition::join(Connective::Ltl(temporal, None), vec![self], span)
    }

    fn operand_of(&self, temporal: Temporal) -> Option<&Condition> {
        matches!(self.form, Form::Join(Connective::Ltl(own, _)) if own == temporal).then(|| &self.parts[0])
    }

    fn temporal_operators(&self) -> usize {
        let is_one = matches!(self.form, Form::Join(Connective::Ctl(..) | Connective::Ltl(..)));
        usize::from(is_one) + self.parts.iter().map(Condition::temporal_operators).sum::<usize>()
    }

    pub fn any(&self, test: &dyn Fn(&Condition) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.any(test))
    }

    /// The parts that explanations take as a whole.
    pub fn add_atoms<'c>(&'c self, atoms: &mut Vec<&'c Condition>) {
        match self.form {
            Form::Placeholder(_) => {}
            _ if self.is_open => self.parts.iter().for_each(|part| part.add_atoms(atoms)),
            _ => atoms.push(self),
        }
    }
}

impl Claim {
    /// Whether it says more than its safety does.
    pub fn is_liveness(&self) -> bool {
        self.condition.temporal_operators() > self.safety.iter().filter(|it| !it.is_initial).count()
    }
}

impl Plan {
    pub fn new<'p>(
        evaluator: &mut Evaluator<'p>,
        outline: &Outline<'p>,
    ) -> Outcome<(Plan, Vec<(Question<'p>, Span)>)> {
        evaluator.store.look_at(&[]);
        let mut splitter = Splitter { evaluator, questions: Vec::new(), placeholders: Vec::new(), parts: 0 };
        let moves = splitter.moves(outline.next.clone(), Some(outline.title.clone()), None)?;
        let mut conjunction = |closures: &[Closure<'p>]| {
            let parts = closures.iter().map(|it| splitter.whole(it)).collect::<Outcome<_>>()?;
            Ok(Condition::join(Connective::And, parts, outline.next.0.span))
        };
        let (constraint, action_constraint) =
            (conjunction(&outline.constraints[0])?, conjunction(&outline.constraints[1])?);
        if let Some(part) = constraint.parts.iter().find(|part| part.reads_step) {
            return stop(part.span, "a `CONSTRAINT` cannot have primes", "list it under `ACTION_CONSTRAINT`");
        }
        let claim = |claim| splitter.claim(claim, outline.has_added_fairness);
        let claims = outline.claims.iter().map(claim).collect::<Outcome<_>>()?;
        let mut plan = Plan {
            moves,
            constraint,
            action_constraint,
            justice: Vec::new(),
            compassion: Vec::new(),
            claims,
        };
        if plan.is_temporal() {
            outline.fairness.iter().try_for_each(|it| splitter.add_fairness(it, &mut plan))?;
            for condition in &outline.justice {
                plan.justice.push(splitter.whole(condition)?.closed());
            }
        }
        Ok((plan, splitter.questions))
    }

    /// The place of the first, of either kind.
    pub fn first_constraint(&self) -> Option<Span> {
        self.constraint.parts.first().or(self.action_constraint.parts.first()).map(|part| part.span)
    }

    /// Whether stuttering and fairness matter.
    pub fn is_temporal(&self) -> bool {
        self.claims.iter().any(|claim| claim.logic != Logic::Invariant)
    }
}

impl<'p> Splitter<'_, 'p> {
    fn ask(&mut self, question: Question<'p>, span: Span) -> usize {
        self.questions.push((question, span));
        self.questions.len() - 1
    }

    /// The result, unless it takes a state to find. A fault is left to the states that reach it.
    fn statically<T>(&mut self, work: impl FnOnce(&mut Evaluator<'p>) -> Outcome<T>) -> Outcome<Option<T>> {
        match work(self.evaluator) {
            Err(Halt::Fault(_) | Halt::Reshape(_)) => Ok(None),
            result => result.map(Some),
        }
    }

    fn whole(&mut self, (term, env): &Closure<'p>) -> Outcome<Condition> {
        self.parts = 0;
        self.condition(term, env, 0)
    }

    fn claim(&mut self, claim: &outline::Claim<'p>, has_added_fairness: bool) -> Outcome<Claim> {
        let (mut condition, span) = (self.whole(&claim.formula)?, claim.span);
        let placeholders = std::mem::take(&mut self.placeholders);
        let has_ctl = condition.any(&|it| matches!(it.form, Form::Join(Connective::Ctl(..))));
        let has_ltl = condition.any(&|it| matches!(it.form, Form::Join(Connective::Ltl(..))));
        let logic = match claim.logic {
            Logic::Invariant if condition.is_temporal || condition.reads_step => {
                let hint = "list it under `PROPERTY`; an action `A` is checked as `[][A]_vars`";
                return stop(span, "an invariant can have neither primes nor temporal operators", hint);
            }
            Logic::Property if let Some(always) = self.always(&condition) => {
                condition = always;
                Logic::Invariant
            }
            Logic::Invariant => Logic::Invariant,
            _ if has_ctl && (has_ltl || claim.logic == Logic::Ltl) => {
                return stop(
                    span,
                    "this mixes CTL with LTL",
                    "`[]` and `<>` are LTL; in CTL they are `AG` and `AF`",
                );
            }
            _ if has_ctl && condition.reads_step => {
                return stop(span, "a CTL property cannot have primes", "use LTL, as in `[][x' > x]_x`");
            }
            Logic::Ctl if !has_ltl && !condition.reads_step => Logic::Ctl,
            _ => Logic::Ltl,
        };
        let safety = match claim.logic {
            _ if logic == Logic::Invariant => {
                vec![Safety { condition: condition.clone(), is_initial: false }]
            }
            // Fairness that is given beside a formula is meant to leave paths out.
            Logic::Ctl | Logic::Ltl if has_added_fairness || !placeholders.is_empty() => Vec::new(),
            _ => self.safety(&condition),
        };
        Ok(Claim { condition, logic, placeholders, safety })
    }

    fn add_fairness(&mut self, closure @ (term, env): &Closure<'p>, plan: &mut Plan) -> Outcome<()> {
        use crate::link::term::Builtin::{StrongFairness, WeakFairness};
        self.parts = 0;
        if let Some(kind @ (WeakFairness | StrongFairness)) = term.builtin() {
            let [enabled, taken] = self.fair_step(term, env)?;
            match kind {
                WeakFairness => {
                    plan.justice.push(Condition::join(Connective::Or, vec![enabled.not(), taken], term.span))
                }
                _ => plan.compassion.push([enabled, taken]),
            }
            return Ok(());
        }
        let condition = self.whole(closure)?;
        match condition.operand_of(Temporal::Globally).and_then(|it| it.operand_of(Temporal::Finally)) {
            Some(recurring) if !recurring.is_temporal => plan.justice.push(recurring.clone().closed()),
            _ => {
                let hint =
                    "`WF`, `SF` and `[]<>p` are; move it into the property, as in `Assumption => Property`";
                return stop(term.span, "this is not supported as a part of the specification", hint);
            }
        }
        Ok(())
    }
}

fn stop<T>(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Outcome<T> {
    Err(Halt::Fault(Diagnostic::error(span, message).hint(hint).into()))
}
