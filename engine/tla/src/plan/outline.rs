//! Takes a specification apart into its initial condition, its next-state action and its fairness.

use super::stop;
use crate::eval::{Closure, Env, Evaluator, Outcome, Task, Title, Todo};
use crate::limits;
use crate::link::term::{ALWAYS, Builtin, Level, Op, Term};
use crate::syntax::tree::{Binder, Name};
use tertium_source::{Diagnostic, Excerpt, Span, join_words};

#[derive(Clone, Copy, PartialEq)]
pub enum Logic {
    Invariant,
    /// LTL, or an invariant if it is one under `[]`.
    Property,
    /// CTL, unless it has operators of LTL.
    Ctl,
    Ltl,
}

pub struct Claim<'p> {
    pub formula: Closure<'p>,
    pub logic: Logic,
    pub text: Excerpt,
    pub span: Span,
    pub is_expected_to_fail: bool,
}

pub struct Outline<'p> {
    pub init: Todo<'p>,
    pub next: Closure<'p>,
    pub title: Title<'p>,
    /// The other temporal parts of the specification.
    pub fairness: Vec<Closure<'p>>,
    /// Conditions that hold infinitely often.
    pub justice: Vec<Closure<'p>>,
    /// Whether the request has some of its own.
    pub has_added_fairness: bool,
    /// Those on states, and those on steps.
    pub constraints: [Vec<Closure<'p>>; 2],
    pub claims: Vec<Claim<'p>>,
    pub allows_deadlock: bool,
    pub warnings: Vec<Diagnostic>,
}

/// The conjuncts of a temporal formula, with its quantifiers and its tests of constants written out.
pub fn conjuncts<'p>(evaluator: &mut Evaluator<'p>, formula: Closure<'p>) -> Outcome<Vec<Closure<'p>>> {
    let (mut conjuncts, mut pending) = (Vec::new(), vec![formula]);
    while let Some((written, outer)) = pending.pop() {
        if conjuncts.len() + pending.len() > limits::PARTS {
            return stop(
                written.span,
                format!("this formula has more than {} parts", limits::PARTS),
                "try smaller constants",
            );
        }
        if outer.level_of(written) < Level::Temporal {
            conjuncts.push((written, outer));
            continue;
        }
        let (term, env) = evaluator.unfold(written, &outer)?;
        match &term.op {
            Op::Builtin(Builtin::And) => {
                pending.extend(term.parts.iter().rev().map(|part| (part, env.clone())))
            }
            Op::Builtin(Builtin::If | Builtin::Implies) if term.parts[0].level.get() == Level::Constant => {
                let arm = term.parts.get(if evaluator.truth(&term.parts[0], &env)? { 1 } else { 2 });
                pending.extend(arm.map(|arm| (arm, env)));
            }
            Op::Binding(Binder::All, patterns) if term.parts[0].level.get() == Level::Constant => {
                let (mut all, start) = (evaluator.assignments(patterns, term, &env)?, pending.len());
                while let Some(env) =
                    all.next(evaluator, &env)?.filter(|_| pending.len() <= limits::PARTS + 1)
                {
                    pending.push((term.body(), env));
                }
                pending[start..].reverse();
            }
            _ => conjuncts.push((term, env)),
        }
    }
    Ok(conjuncts)
}

/// In TLA+ the variables that the subscript leaves out could change at any time. Like TLC, this keeps them.
fn partial_subscript<'p>(
    evaluator: &mut Evaluator<'p>,
    subscript: &'p Term,
    env: &Env<'p>,
) -> Outcome<Option<Diagnostic>> {
    let mut missing: Vec<Option<&Name>> = evaluator.program.variables.iter().map(Some).collect();
    for (component, _) in evaluator.components(subscript, env)? {
        let Op::Variable(index) = component.op else { return Ok(None) };
        missing[index] = None;
    }
    let names: Vec<String> = missing.iter().flatten().map(|name| format!("`{}`", name.text)).collect();
    Ok((!names.is_empty()).then(|| {
        Diagnostic::warning(subscript.span, format!("this subscript leaves out {}", join_words(names, "and")))
            .hint("list every variable; like TLC, the check lets only the action change them")
    }))
}

impl<'p> Outline<'p> {
    /// `name` is that of the definition which the steps are named after until a better one comes.
    pub fn new(init: Todo<'p>, next: Closure<'p>, name: &'p Name) -> Outline<'p> {
        let title = Title { name, arguments: Vec::new(), is_open: true };
        let (fairness, justice, has_added_fairness, constraints, claims, allows_deadlock, warnings) =
            Default::default();
        Outline {
            init,
            next,
            title,
            fairness,
            justice,
            has_added_fairness,
            constraints,
            claims,
            allows_deadlock,
            warnings,
        }
    }

    pub fn of_specification(
        evaluator: &mut Evaluator<'p>,
        formula: &'p Term,
        name: &'p Name,
    ) -> Outcome<Outline<'p>> {
        const FORM: &str = "a specification has the form `Init /\\ [][Next]_vars`, and may add `WF` and `SF`";
        let (mut init, mut next, mut fairness, mut warnings) = (Vec::new(), None, Vec::new(), Vec::new());
        for (term, env) in conjuncts(evaluator, (formula, Env::default()))? {
            let always = (term.builtin() == Some(ALWAYS))
                .then(|| evaluator.unfold(&term.parts[0], &env))
                .transpose()?;
            match (always, &evaluator.unfold(term, &env)?.0.op) {
                (Some((step, env)), _) if step.builtin() == Some(Builtin::BoxAction) => {
                    warnings.extend(partial_subscript(evaluator, &step.parts[1], &env)?);
                    if next.replace((&step.parts[0], env)).is_some() {
                        return stop(
                            term.span,
                            "a second `[][…]_` is not supported",
                            "join the actions into one `Next`",
                        );
                    }
                }
                (Some((inner, _)), _) if inner.level.get() < Level::Temporal => {
                    return stop(term.span, "this is not supported as a part of the specification", FORM);
                }
                (_, Op::Unsupported(message, hint)) => return stop(term.span, message.clone(), *hint),
                _ if term.level.get() == Level::Temporal => fairness.push((term, env)),
                _ => init.insert(0, Task::Take((term, env), false)),
            }
        }
        match next {
            Some(next) if !init.is_empty() => {
                Ok(Outline { fairness, warnings, ..Outline::new(init, next, name) })
            }
            Some(_) => stop(name.span, format!("`{}` has no initial condition", name.text), FORM),
            None => stop(name.span, format!("`{}` has no part of the form `[][Next]_vars`", name.text), FORM),
        }
    }
}
