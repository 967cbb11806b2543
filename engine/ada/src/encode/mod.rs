//! From the automata to a model.

mod actions;
mod automata;
mod predicates;
mod steps;
mod terms;

use crate::expr::{self, Expr};
use crate::legend::Legend;
use crate::predicate::Predicate;
use crate::program::{Program, Sort};
use crate::pulse::Pulse;
use crate::reduce::Reduced;
use automata::Counter;
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_model::{Condition, Constraint, Domain, ExprId, Exprs, Model, Role, VarId, Variable};
use tertium_source::{Diagnostic, Sources, Span};

/// Roughly the operators and operands that one assignment of a step becomes.
const STEP_WORK: usize = 16;

pub struct Encoder<'p> {
    program: &'p Program,
    reduced: &'p Reduced,
    sources: &'p Sources,
    pulse: &'p Pulse<'p>,
    exprs: &'p mut Exprs,
    /// The model's variable for each of the program's that is tracked.
    vars: Vec<Option<VarId>>,
    counters: Vec<Option<Counter>>,
    /// By identity, which the expression beside each keeps from being reused.
    terms: FxHashMap<(usize, Sort), (Expr, ExprId)>,
    /// How often each name has been asked for.
    names: FxHashMap<String, usize>,
    is_too_wide: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'p> Encoder<'p> {
    pub fn new(
        program: &'p Program,
        reduced: &'p Reduced,
        sources: &'p Sources,
        pulse: &'p Pulse<'p>,
        exprs: &'p mut Exprs,
    ) -> Encoder<'p> {
        let (vars, (counters, terms, names, is_too_wide, diagnostics)) =
            (vec![None; program.variables.len()], Default::default());
        Encoder {
            program,
            reduced,
            sources,
            pulse,
            exprs,
            vars,
            counters,
            terms,
            names,
            is_too_wide,
            diagnostics,
        }
    }

    /// Each predicate becomes a label or a variable of its own name. Returns their values, in their order.
    pub fn encode(
        &mut self,
        predicates: &[Predicate],
        is_fair: bool,
        model: &mut Model,
    ) -> Option<(Vec<ExprId>, Legend)> {
        let span = self.program.tasks[self.program.tasks.len() - 1].span;
        self.names.extend(predicates.iter().map(|predicate| (predicate.name.clone(), 1)));
        let locals = self.declare_state(model);
        let Some(steps) = self.steps() else {
            let message =
                format!("the program has more than {} different steps", tertium_syntax::limits::RULES);
            self.diagnostics.push(
                Diagnostic::error(span, message).hint("each call pairs with each `accept` that it can reach"),
            );
            return None;
        };
        let (mut written, mut moves) = (Vec::new(), Vec::new());
        for step in steps {
            let writes = self.writes(&step);
            self.go_on(STEP_WORK * (1 + writes.len()), span)?;
            moves.push(self.add_step(&step, writes.clone(), model));
            written.push((step, writes));
        }
        let (steps, mut fleeting, mut values) = (written, Vec::new(), Vec::new());
        for predicate in predicates {
            self.go_on(steps.len(), span)?;
            values.push(self.predicate(predicate, &steps, model, &mut fleeting));
        }
        let declared: FxHashSet<&str> =
            self.exprs.variables().iter().map(|variable| variable.name.as_str()).collect();
        let labels = predicates
            .iter()
            .zip(&values)
            .filter(|(predicate, _)| !declared.contains(predicate.name.as_str()));
        model.labels.extend(labels.map(|(predicate, &value)| (predicate.name.clone(), value)));
        // A model needs an action, even if that is never taken.
        if !fleeting.is_empty() || steps.is_empty() {
            model.actions.push(self.fading(&fleeting, &steps, span));
        }
        self.add_checks(model);
        if is_fair {
            model.justice.extend(self.weak_fairness(&steps));
        }
        model.final_states.push(Condition { expr: self.has_terminated(), span, reads_step: false });
        model.has_inferred_domains = true;
        let automata = locals
            .into_iter()
            .enumerate()
            .filter_map(|(task, locals)| self.automaton(task, locals))
            .collect();
        if self.is_too_wide {
            let error = Diagnostic::error(span, "the program computes with numbers that are too large");
            self.diagnostics.push(error.hint("use smaller ranges, or fewer factors in a product"));
        }
        Some((values, Legend { automata, moves, ..Legend::default() }))
    }

    fn go_on(&mut self, work: usize, span: Span) -> Option<()> {
        self.pulse.beat(work, span).map_err(|error| self.diagnostics.push(*error)).ok()
    }

    /// Each task's variables follow its counter. Returns, for each task, those that can be dead.
    fn declare_state(&mut self, model: &mut Model) -> Vec<Vec<VarId>> {
        let (program, keepers) = (self.program, &self.reduced.liveness.keepers);
        let mut owned = vec![Vec::new(); program.tasks.len() + 1];
        for var in (0..program.variables.len()).filter(|&var| self.reduced.is_tracked[var]) {
            owned[program.variables[var].owner.unwrap_or(program.tasks.len())].push(var);
        }
        let mut locals = Vec::new();
        for (task, vars) in owned.iter().enumerate() {
            let counter = (task < program.tasks.len()).then(|| self.counter(task, model));
            self.counters.extend(counter);
            vars.iter().for_each(|&var| self.declare_variable(var, model));
            locals.push(
                vars.iter()
                    .filter(|&&var| keepers[var].is_some())
                    .filter_map(|&var| self.vars[var])
                    .collect(),
            );
        }
        locals.truncate(program.tasks.len());
        locals
    }

    fn declare_variable(&mut self, var: expr::VarId, model: &mut Model) {
        let variable = &self.program.variables[var];
        let (name, domain) = (self.unique(variable.name.clone()), self.domain(variable.range, variable.sort));
        let own = self.declare(name, domain, variable.span);
        let is_unset = variable.initial.is_empty()
            || variable.owner.is_some_and(|task| self.reduced.liveness.is_dead(var, task, 0));
        if let Some(value) = if is_unset { Some(variable.range.low) } else { variable.initial.single() } {
            let value = self.constant(value, variable.sort);
            self.start_with(own, value, model);
        }
        self.vars[var] = Some(own);
    }

    fn unique(&mut self, name: String) -> String {
        match self.names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name} #{count}"),
        }
    }

    fn declare(&mut self, name: String, domain: Domain, span: Span) -> VarId {
        self.exprs.declare(Variable { name, domain, role: Role::State, span })
    }

    fn start_with(&mut self, var: VarId, value: ExprId, model: &mut Model) {
        let (leaf, span) = (self.exprs.var(var), self.exprs.variable(var).span);
        model.init.push(Constraint { expr: self.exprs.equal(leaf, value), span, assigns: Some(var) });
    }

    /// The value of a variable that is tracked or constant.
    pub fn variable(&mut self, var: expr::VarId) -> ExprId {
        let variable = &self.program.variables[var];
        match self.vars[var] {
            Some(own) => self.exprs.var(own),
            None => self.constant(variable.range.low, variable.sort),
        }
    }
}
