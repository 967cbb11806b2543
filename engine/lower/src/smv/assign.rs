//! `ASSIGN`: one constraint for each assigned variable, pushed through `case` arms and sets.

use crate::elaborate::{Checked, Elaborator, Operand, Reading, Setting, Shape, Term, all};
use rustc_hash::FxHashMap;
use tertium_model::{
    ActionId, Constraint, Domain, ExprId, HazardKind, Op, Role, RuleSite, Type, Value, VarId,
};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::Binding;
use tertium_syntax::tree::smv::Moment;

pub struct Assignment {
    pub target: VarId,
    /// The expressions on the right.
    pub reads: Vec<ExprId>,
    pub constraint: Constraint,
}

pub struct Assignments {
    pub init: Vec<Assignment>,
    pub always: Vec<Assignment>,
    /// For each process.
    pub next: Vec<Vec<Assignment>>,
    /// For each process, the index of its rule if it has one.
    pub process_rules: Vec<Option<usize>>,
    is_frozen: Vec<bool>,
    /// The latest assignment of each kind to each variable.
    places: FxHashMap<(VarId, Moment), Span>,
    next_places: FxHashMap<(VarId, usize), Span>,
}

/// The left side of an assignment, but for its variable.
#[derive(Clone, Copy)]
struct Site {
    moment: Moment,
    process: usize,
    span: Span,
}

pub fn spell(moment: Moment, name: &str) -> String {
    match moment {
        Moment::Init => format!("init({name})"),
        Moment::Next => format!("next({name})"),
        Moment::Always => name.into(),
    }
}

impl Assignments {
    pub fn new(is_frozen: Vec<bool>, process_rules: Vec<Option<usize>>) -> Assignments {
        Assignments {
            init: Vec::new(),
            always: Vec::new(),
            next: process_rules.iter().map(|_| Vec::new()).collect(),
            process_rules,
            is_frozen,
            places: FxHashMap::default(),
            next_places: FxHashMap::default(),
        }
    }

    pub fn is_frozen(&self, var: VarId) -> bool {
        self.is_frozen[var.index()]
    }

    pub fn has_next(&self, var: VarId) -> bool {
        self.places.contains_key(&(var, Moment::Next))
    }

    pub fn add<'a>(
        &mut self,
        elaborator: &mut Elaborator<'a>,
        moment: Moment,
        process: usize,
        binding: &'a Binding<'a>,
    ) {
        let (reading, place) = match moment {
            Moment::Init => (Reading::State, "an initial value"),
            Moment::Always => (Reading::State, "an assignment without `next` on its left"),
            Moment::Next => (Reading::Step, ""),
        };
        let has_arms = binding.value.has_case();
        let sides = elaborator.attempt(|this| {
            let target = this.assigned(&binding.target, &binding.target.selectors);
            let (value, noted) =
                this.noting(has_arms, |this| this.restricted(&binding.value, reading, place));
            Ok((this.scalar_assignments(&target?, &value?)?, noted))
        });
        let Ok((sides, noted)) = sides else { return };
        let site = Site { moment, process, span: binding.span };
        let writes = all(sides.iter().map(|(target, value)| self.assign(elaborator, site, target, value)));
        if let Some(writes) = writes.ok().filter(|_| has_arms) {
            let name = &elaborator.exprs.variable(writes[0]).name;
            let whole_array = name.rsplit_once('[').filter(|_| writes.len() > 1).map(|(array, _)| array);
            let name = &spell(moment, whole_array.unwrap_or(name));
            let (site, parent) = match moment {
                Moment::Init => (RuleSite::InitialState, None),
                Moment::Always => (RuleSite::Anywhere, None),
                Moment::Next => (RuleSite::Step(Some(ActionId(process as u32))), self.process_rules[process]),
            };
            elaborator.add_arms(&binding.value, &noted, Setting { name, site, parent, writes: &writes });
        }
    }

    fn assign(
        &mut self,
        elaborator: &mut Elaborator,
        site: Site,
        target: &Operand,
        value: &Operand,
    ) -> Checked<VarId> {
        let var = elaborator.variable_of(target)?;
        self.claim(elaborator, site, var, target.span)?;
        let value = elaborator.assignable(target, value)?;
        let expr = constraint(elaborator, site, var, &value);
        let list = match site.moment {
            Moment::Init => &mut self.init,
            Moment::Always => &mut self.always,
            Moment::Next => &mut self.next[site.process],
        };
        let constraint = Constraint { expr, span: site.span, assigns: Some(var) };
        list.push(Assignment { target: var, reads: elaborator.ingredients(&value), constraint });
        Ok(var)
    }

    /// Records that the variable is assigned here, if it may be.
    fn claim(&mut self, elaborator: &mut Elaborator, site: Site, var: VarId, span: Span) -> Checked<()> {
        let variable = elaborator.exprs.variable(var);
        let name = &variable.name;
        if variable.role == Role::Input {
            let hint =
                "an input is chosen freely at each step; restrict it with `TRANS`, or declare it under `VAR`";
            return elaborator.refuse(span, format!("the input `{name}` cannot be assigned"), hint);
        }
        if self.is_frozen(var) && site.moment != Moment::Init {
            let hint = format!("it never changes, so only `init({name})` can be assigned");
            return elaborator.refuse(span, format!("`{name}` is frozen"), hint);
        }
        let rivals: &[Moment] =
            if site.moment == Moment::Always { &[Moment::Init, Moment::Next] } else { &[Moment::Always] };
        let rival = rivals.iter().find_map(|&moment| Some((moment, *self.places.get(&(var, moment))?)));
        let mut twin = self.places.insert((var, site.moment), site.span);
        if site.moment == Moment::Next {
            twin = self.next_places.insert((var, site.process), site.span);
        }
        let written = || spell(site.moment, name);
        let (message, hint, first) = match (twin, rival) {
            (None, None) => return Ok(()),
            (Some(first), _) if first == site.span => (
                format!("`{}` is assigned by more than one instance of this module", written()),
                "instances move together; declare them with `process` to let them take turns".into(),
                variable.span,
            ),
            (Some(first), _) => (
                format!("`{}` is assigned twice", written()),
                "combine the two with `case`, or with a set for a free choice".into(),
                first,
            ),
            (None, Some((moment, first))) => (
                format!("`{}` and `{}` are both assigned", spell(moment, name), written()),
                format!(
                    "`{name} := …` fixes the value in every state; to set only the first, write `init({name})`"
                ),
                first,
            ),
        };
        let note = if first == variable.span {
            "the variable is declared here"
        } else {
            "the other assignment is here"
        };
        elaborator.fail(Diagnostic::error(span, message).hint(hint).related(first, note))
    }
}

fn constraint(elaborator: &mut Elaborator, site: Site, var: VarId, value: &Term) -> ExprId {
    let domain = elaborator.exprs.variable(var).domain.clone();
    let target =
        if site.moment == Moment::Next { elaborator.exprs.next(var) } else { elaborator.exprs.var(var) };
    elaborator.fold(value, true, |elaborator, shape| {
        let exprs = &mut elaborator.exprs;
        let suspect = match shape {
            Shape::One(value) => Some(value),
            Shape::Range(low, high) => first_outside(low, high, &domain).map(|number| exprs.integer(number)),
            Shape::Union(_) | Shape::Case(..) => None,
        };
        let Some(value) = suspect else { return elaborator.member_of(target, shape) };
        if let Op::Undefined(hazard) = exprs[value].op {
            let hazard = exprs.hazard(hazard).clone();
            return exprs.undefined(hazard.kind, hazard.span, Type::Bool);
        }
        let (is_safe, is_equal) = (exprs.in_domain(value, &domain), exprs.equal(target, value));
        exprs.guarded(is_safe, is_equal, HazardKind::OutOfRange { target: var, value }, site.span)
    })
}

fn first_outside(low: i128, high: i128, domain: &Domain) -> Option<i128> {
    match domain {
        Domain::Range { low: least, high: greatest } => {
            [low, high].into_iter().find(|end| end < least || end > greatest)
        }
        Domain::Enum(values) => (low..=high).find(|&number| !values.contains(&Value::Number(number))),
        Domain::Bool | Domain::Truth | Domain::Word(_) => unreachable!("a range does not pass for this sort"),
    }
}
