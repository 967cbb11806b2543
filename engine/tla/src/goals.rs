//! What to check: what the configuration names or else the usual names, and what the request adds.

use crate::eval::{Env, Evaluator, Outcome, Task};
use crate::link::term::{Level, Term};
use crate::link::{Entry, Linker, Origin, Scope, call};
use crate::plan::outline::{Claim, Logic, Outline, conjuncts};
use crate::syntax::config::{self, Config};
use crate::syntax::tree::{Expr, Module, Name, Unit};
use crate::syntax::{Written, operators, read_formula};
use crate::{Job, limits};
use tertium_report::Request;
use tertium_source::{Diagnostic, Excerpt, FileId, Severity, Span, join_words};

const TYPE_INVARIANTS: [&str; 5] = ["TypeOK", "TypeOk", "TypeInvariant", "TypeInv", "TypeCorrect"];

pub struct Goals {
    /// Either the specification, or the initial condition and the next-state action. Each is a definition.
    behaviour: Vec<(usize, Term)>,
    /// Those on states, and those on steps.
    constraints: [Vec<Term>; 2],
    justice: Vec<Term>,
    claims: Vec<Goal>,
    allows_deadlock: bool,
}

struct Goal {
    term: Term,
    logic: Logic,
    text: Excerpt,
    is_expected_to_fail: bool,
}

fn has_box_action(expr: &Expr) -> bool {
    expr.is(operators::BOX_ACTION) || expr.parts.iter().any(has_box_action)
}

/// Fills in what a configuration leaves out, or all of it, and says so.
fn complete(config: &mut Config, is_given: bool, root: &Module, linker: &mut Linker, scope: &Scope) {
    let named = |name: &str| match scope.get(name)? {
        &Entry::Global(index) => Some(&linker.program.globals[index])
            .filter(|it| it.arity == 0)
            .map(|it| Name { text: name.into(), span: it.name.span }),
        _ => None,
    };
    let mut chosen = Vec::new();
    if config.specification.is_none() && config.init.is_none() && config.next.is_none() {
        let written = root.units.iter().find_map(|unit| match unit {
            Unit::Definition { definition: it, .. }
                if it.body.is(operators::AND) && has_box_action(&it.body) =>
            {
                named(&it.name.text)
            }
            _ => None,
        });
        config.specification = named("Spec").or(written);
        if let Some((init, next)) =
            named("Init").zip(named("Next")).filter(|_| config.specification.is_none())
        {
            (config.init, config.next) = (Some(init), Some(next));
        }
        let sections =
            [("SPECIFICATION", &config.specification), ("INIT", &config.init), ("NEXT", &config.next)];
        chosen.extend(
            sections.iter().filter_map(|(word, name)| Some(format!("`{word} {}`", name.as_ref()?.text))),
        );
    }
    if chosen.is_empty() {
        return;
    }
    for name in TYPE_INVARIANTS.into_iter().filter_map(named).filter(|_| !is_given) {
        chosen.push(format!("`INVARIANT {}`", name.text));
        config.claims.push(config::Claim { name, is_invariant: true, is_expected_to_fail: false });
    }
    let reason =
        if is_given { "the configuration names no specification" } else { "there is no configuration" };
    let note = Diagnostic::new(
        Severity::Note,
        root.name.span,
        format!("{reason}, so this assumes {}", join_words(chosen, "and")),
    );
    let hint = format!("to check more, list it under `INVARIANT` or `PROPERTY` in `{}.cfg`", root.name.text);
    linker.diagnostics.push(note.hint(hint));
}

/// The request's formulas as files: its properties, and then its fairness constraints.
pub fn add_requested(job: &mut Job) -> Vec<FileId> {
    let properties = job.request.properties.iter().map(|it| (it.origin.clone(), &it.text));
    let fairness =
        (1..).zip(&job.request.fairness).map(|(number, text)| (format!("fairness {number}"), text));
    properties.chain(fairness).map(|(name, text)| job.sources.add(name, text)).collect()
}

impl Goals {
    pub fn new(
        (mut config, is_given): (Config, bool),
        root: &Module,
        linker: &mut Linker,
        scope: &Scope,
        request: &Request,
    ) -> Goals {
        complete(&mut config, is_given, root, linker, scope);
        let mut definition = |name: &Name| {
            let index = linker.global_named(name, scope)?;
            let global = &linker.program.globals[index];
            if global.arity > 0 {
                let error = Diagnostic::error(name.span, format!("`{}` has parameters", name.text));
                linker.diagnostics.push(error.hint("name a definition that has none"));
            }
            Some((index, call(index, global.name.span)))
        };
        let names = [&config.specification, &config.init, &config.next];
        let behaviour = names.into_iter().flatten().filter_map(&mut definition).collect();
        let constraints = [&config.constraints, &config.action_constraints]
            .map(|names| names.iter().filter_map(|name| Some(definition(name)?.1)).collect());
        let goal = |config::Claim { name, is_invariant, is_expected_to_fail }: &config::Claim| {
            let ((_, term), mut text) = (definition(name)?, Excerpt::default());
            text.push_word(&name.text, term.span.start);
            let logic = if *is_invariant { Logic::Invariant } else { Logic::Property };
            Some(Goal { term, logic, text, is_expected_to_fail: *is_expected_to_fail })
        };
        let claims =
            config.claims.iter().filter(|_| !request.skip_model_properties).filter_map(goal).collect();
        if let [Some(name), Some(_), _]
        | [Some(name), _, Some(_)]
        | [None, Some(name), None]
        | [None, None, Some(name)] = names
        {
            let error = Diagnostic::error(
                name.span,
                "the configuration must give either `SPECIFICATION`, or `INIT` and `NEXT`",
            );
            linker.diagnostics.push(error.hint("only a `SPECIFICATION` can have fairness"));
        }
        Goals { behaviour, constraints, justice: Vec::new(), claims, allows_deadlock: config.allows_deadlock }
    }

    pub fn add_requested(&mut self, request: &Request, files: &[FileId], linker: &mut Linker, scope: &Scope) {
        use tertium_report::Logic::{History, Ltl};
        let properties = request.properties.iter().map(|it| (&it.text, Some(it.logic)));
        for ((text, logic), &file) in
            properties.chain(request.fairness.iter().map(|text| (text, None))).zip(files)
        {
            let (mut start, mut is_marked_above) = (0, false);
            for line in text
                .split_inclusive(|it| it == '\n' && logic == Some(History))
                .chain(text.is_empty().then_some(""))
            {
                let (part, here) = (start..start + line.len(), Span::new(file, start, start));
                start = part.end;
                let read = match text.len() > limits::FILE_BYTES {
                    true => {
                        return linker
                            .diagnostics
                            .push(Diagnostic::error(here, "this text is too long").hint("split it up"));
                    }
                    false => read_formula((file, text), part, &|name| scope.contains_key(name)),
                };
                let is_marked = std::mem::take(&mut is_marked_above);
                match read {
                    Err(error) => linker.diagnostics.push(*error),
                    Ok(Err(is_marked)) if logic == Some(History) => is_marked_above = is_marked,
                    Ok(Err(_)) => {
                        let error = Diagnostic::error(here, "this formula is empty");
                        linker
                            .diagnostics
                            .push(error.hint("a formula looks like `[](x > 0)` or `AG EF Init`"));
                    }
                    Ok(Ok(Written { expr, text, is_expected_to_fail })) => {
                        let term = linker.resolve(scope, Origin::Request, &expr);
                        match logic.map(|logic| if logic == Ltl { Logic::Ltl } else { Logic::Ctl }) {
                            Some(logic) => self.claims.push(Goal {
                                term,
                                logic,
                                text,
                                is_expected_to_fail: is_expected_to_fail || is_marked,
                            }),
                            None => self.justice.push(term),
                        }
                    }
                }
            }
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let behaviour = self.behaviour.iter().map(|(_, term)| term);
        behaviour
            .chain(self.constraints.iter().flatten())
            .chain(&self.justice)
            .chain(self.claims.iter().map(|goal| &goal.term))
    }

    /// With the place of the initial condition. None if nothing says how the variables behave.
    pub fn outline<'p>(&'p self, evaluator: &mut Evaluator<'p>) -> Outcome<Option<(Outline<'p>, Span)>> {
        let (globals, closure) = (&evaluator.program.globals, |term| (term, Env::default()));
        let mut outline = match &self.behaviour[..] {
            [(index, whole)] => Outline::of_specification(evaluator, whole, &globals[*index].name)?,
            [(_, init), (index, next)] => {
                Outline::new(vec![Task::Take(closure(init), false)], closure(next), &globals[*index].name)
            }
            _ => return Ok(None),
        };
        outline.allows_deadlock = self.allows_deadlock;
        outline.constraints = self.constraints.each_ref().map(|terms| terms.iter().map(closure).collect());
        for term in &self.justice {
            match term.level.get() {
                Level::Temporal => outline.fairness.extend(conjuncts(evaluator, closure(term))?),
                _ => outline.justice.push(closure(term)),
            }
        }
        outline.has_added_fairness = !self.justice.is_empty();
        outline.claims.extend(self.claims.iter().map(|goal| Claim {
            formula: closure(&goal.term),
            logic: goal.logic,
            text: goal.text.clone(),
            span: goal.term.span,
            is_expected_to_fail: goal.is_expected_to_fail,
        }));
        let init = match outline.init.last() {
            Some(Task::Take((term, _), _)) => term.span,
            _ => outline.next.0.span,
        };
        Ok(Some((outline, init)))
    }
}
