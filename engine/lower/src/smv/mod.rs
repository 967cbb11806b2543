//! SMV: instantiates the modules, then turns each item of each instance into constraints.

mod assign;
mod cycles;
mod instantiate;

use crate::elaborate::{Checked, Elaborator, Key, Meaning, NameId, Reading, Sort, Term};
use crate::properties::{add_property, fairness_condition};
use assign::Assignments;
use instantiate::{Hierarchy, Placed};
use rustc_hash::FxHashSet;
use tertium_model::{Action, ActionId, Constraint, Model, Role, Rule, RuleKind, RuleSite, Value, VarId};
use tertium_source::{Diagnostic, Span, nearest};
use tertium_syntax::tree::smv::{ConstraintKind, Item, Module, Moment, VariableKind};
use tertium_syntax::tree::{Expr, Infix};

pub fn main_module<'a>(
    modules: &'a [Module<'a>],
    start: Span,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<&'a Module<'a>> {
    let main = modules.iter().find(|module| module.name.text == "main");
    // After a syntax error, `main` may be among what could not be read.
    if main.is_none() && !diagnostics.iter().any(Diagnostic::is_error) {
        let missing = |span| Diagnostic::error(span, "there is no module `main`");
        diagnostics.push(
            match modules.iter().find(|module| !nearest(module.name.text, ["main"]).is_empty()) {
                Some(slip) => missing(slip.name.span).suggest(&["main"]),
                None => missing(modules.first().map_or(start, |module| module.name.span))
                    .hint("the model starts at `MODULE main`; if that is in another file, give both files"),
            },
        );
    }
    main
}

pub fn translate<'a>(
    elaborator: &mut Elaborator<'a>,
    model: &mut Model,
    modules: &'a [Module<'a>],
    main: &'a Module<'a>,
    with_properties: bool,
) {
    let hierarchy = instantiate::instantiate(elaborator, modules, main);
    if hierarchy.processes.len() > 1 {
        declare_running(elaborator, &hierarchy);
    }
    let mut is_frozen = Vec::new();
    for &(name, scope, kind, declaration) in &hierarchy.variables {
        elaborator.scope = scope;
        let role = if kind == VariableKind::Input { Role::Input } else { Role::State };
        elaborator.declare_variables(name, &declaration.ty, role);
        is_frozen.resize(elaborator.exprs.variables().len(), kind == VariableKind::Frozen);
    }
    check_names_against_labels(elaborator);
    elaborator.check_defines();

    let mut assignments = Assignments::new(is_frozen, process_rules(elaborator, &hierarchy));
    for &Placed { scope, process, item } in &hierarchy.items {
        elaborator.scope = scope;
        match item {
            Item::Assign(moment, binding) => assignments.add(elaborator, *moment, process, binding),
            Item::Constraint(ConstraintKind::Justice, expr) => {
                model.justice.extend(fairness_condition(elaborator, expr))
            }
            Item::Constraint(ConstraintKind::Init, expr) => {
                model.init.extend(state_constraint(elaborator, expr, "`INIT`"))
            }
            Item::Constraint(ConstraintKind::Invar, expr) => {
                model.invar.extend(state_constraint(elaborator, expr, "`INVAR`"))
            }
            Item::Constraint(ConstraintKind::Trans, expr) => model.trans.extend(transition(elaborator, expr)),
            Item::Compassion(trigger, response) => {
                let [trigger, response] =
                    [trigger, response].map(|expr| fairness_condition(elaborator, expr).ok());
                model.compassion.extend(trigger.zip(response));
            }
            Item::Property(property) if with_properties => add_property(elaborator, model, property),
            Item::Property(_) | Item::Variable(..) | Item::Define(_) | Item::Constants(_) | Item::Isa(_) => {}
        }
    }
    check_property_names(elaborator, model);
    for (rule, assignments) in assignments.process_rules.iter().zip(&assignments.next) {
        if let Some(rule) = *rule {
            elaborator.rules[rule].writes = assignments.iter().map(|assignment| assignment.target).collect();
        }
    }
    cycles::check(elaborator, &mut assignments);
    model.init.extend(assignments.init.iter().map(|assignment| assignment.constraint.clone()));
    model.invar.extend(assignments.always.iter().map(|assignment| assignment.constraint.clone()));
    model.actions = actions(elaborator, &hierarchy, &assignments);
}

fn check_property_names(elaborator: &mut Elaborator, model: &Model) {
    let mut seen = FxHashSet::default();
    for property in &model.properties {
        if let Some(name) = &property.name
            && !seen.insert((name, &property.instance))
        {
            let what = format!("a second property named `{name}`");
            elaborator.beyond_nusmv(property.span, &what, "rename one of them");
        }
    }
}

/// Its arms are no rules, since one that holds in no state may be what rules those states out.
fn state_constraint<'a>(
    elaborator: &mut Elaborator<'a>,
    expr: &'a Expr<'a>,
    place: &str,
) -> Checked<Constraint> {
    let condition = elaborator.attempt(|this| this.restricted_condition(expr, Reading::State, place))?;
    Ok(Constraint::new(condition, expr.span))
}

fn transition<'a>(elaborator: &mut Elaborator<'a>, expr: &'a Expr<'a>) -> Checked<Constraint> {
    let has_rules = expr.has_case() || expr.joined_by(Infix::Or).nth(1).is_some();
    let (condition, noted) = elaborator.attempt(|this| {
        let (condition, noted) = this.noting(has_rules, |this| this.condition(expr));
        Ok((condition?, noted))
    })?;
    if has_rules {
        elaborator.add_transition_rules(expr, condition, &noted);
    }
    Ok(Constraint::new(condition, expr.span))
}

/// `main` counts as a process only if there are others, and it assigns something itself.
fn process_rules(elaborator: &mut Elaborator, hierarchy: &Hierarchy) -> Vec<Option<usize>> {
    let is_step_of_main = |it: &Placed| it.process == 0 && matches!(it.item, Item::Assign(Moment::Next, _));
    let counts_main = hierarchy.processes.len() > 1 && hierarchy.items.iter().any(is_step_of_main);
    let add = |(number, &(process, span)): (u32, &(NameId, Span))| {
        (number > 0 || counts_main).then(|| {
            let site = RuleSite::Step(Some(ActionId(number)));
            elaborator.rules.push(Rule::new(RuleKind::Process, elaborator.names.path(process), span, site));
            elaborator.rules.len() - 1
        })
    };
    (0..).zip(&hierarchy.processes).map(add).collect()
}

/// A variable that some process assigns keeps its value while the others run. Any other is always free.
fn actions(elaborator: &mut Elaborator, hierarchy: &Hierarchy, assignments: &Assignments) -> Vec<Action> {
    let is_free = |&var: &VarId| !assignments.is_frozen(var) && !assignments.has_next(var);
    let free: Vec<VarId> = elaborator.exprs.vars_with_role(Role::State).filter(is_free).collect();
    let mut actions = Vec::new();
    for (&(process, span), assignments) in hierarchy.processes.iter().zip(&assignments.next) {
        if elaborator.spend(free.len() / 4, span).is_err() {
            break;
        }
        let mut changes: Vec<VarId> =
            assignments.iter().map(|assignment| assignment.target).chain(free.clone()).collect();
        changes.sort_unstable();
        actions.push(Action {
            name: (hierarchy.processes.len() > 1).then(|| elaborator.names.path(process)),
            span,
            changes,
            constraints: assignments.iter().map(|assignment| assignment.constraint.clone()).collect(),
        });
    }
    actions
}

fn declare_running(elaborator: &mut Elaborator, hierarchy: &Hierarchy) {
    let mut selector_arms = Vec::new();
    for (number, &(process, span)) in hierarchy.processes.iter().enumerate() {
        let running = elaborator.exprs.running(ActionId(number as u32));
        let name = elaborator.names.ensure_child(process, Key::Member("running"));
        if !matches!(elaborator.names[name].meaning, Meaning::Prefix) {
            let error = Diagnostic::error(
                elaborator.names[name].span,
                "`running` already says whether this process runs",
            );
            elaborator
                .report(error.hint("choose another name").related(span, "the process is declared here"));
        }
        elaborator.names.set_meaning(name, Meaning::Term(Ok(Term::logical(running))));
        // The space keeps these symbols apart from any that a model can declare.
        let symbol = elaborator.exprs.symbol(&format!("process {}", elaborator.names.path(process)));
        selector_arms.push((running, elaborator.exprs.constant(Value::Symbol(symbol))));
    }
    let (_, main) = selector_arms.remove(0);
    let selector = Term::of(elaborator.exprs.case(selector_arms, main), Sort::Symbol);
    let name = elaborator.names.ensure_child(NameId::ROOT, Key::Member("_process_selector_"));
    elaborator.names.set_meaning(name, Meaning::Term(Ok(selector)));
}

/// A clash in `main` is an error even if the name is never used. Elsewhere it is found at a use.
fn check_names_against_labels(elaborator: &mut Elaborator) {
    let members = elaborator.names.members(NameId::ROOT);
    let clashes: Vec<&str> = members.filter(|name| elaborator.exprs.symbol_named(name).is_some()).collect();
    for text in clashes {
        let name = elaborator.names.ensure_child(NameId::ROOT, Key::Member(text));
        if matches!(elaborator.names[name].meaning, Meaning::Term(Ok(_)) | Meaning::Define(_))
            && text != "running"
        {
            let failed = elaborator.ambiguous(text, name);
            elaborator.names.set_meaning(name, Meaning::Term(failed));
        }
    }
}
