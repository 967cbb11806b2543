//! A process for each task, and those that start and watch them.

use super::Writer;
use super::expr::Binding;
use super::layout::{comment, wrapped};
use crate::program::line;
use rustc_hash::FxHashMap;
use tertium_model::{ExprId, HazardKind, Op, VarId};
use tertium_source::Span;

/// SPIN has room for 255 processes. With more tasks than this, one process takes all steps.
const MOST_TASKS: usize = 240;
/// The most statements in a `d_step`, with room to spare.
const LONGEST_D_STEP: usize = 500;

pub struct Process {
    name: String,
    body: String,
}

impl Process {
    /// Being stuck is for `watch_end` to judge.
    pub fn looping(name: String, options: &[String]) -> Process {
        let body = match options {
            [] => "end:\n  false  /* It moves only in the steps of its callers. */\n".into(),
            _ => format!("end:\n  do\n{}  od\n", options.concat()),
        };
        Process { name, body }
    }
}

/// An option of a loop, which no other process and no claim can interrupt.
pub fn guarded(meaning: &str, keyword: &str, guard: Option<String>, statements: &[String]) -> String {
    let guard = guard.map_or(String::new(), |guard| wrapped(&format!("{guard} ->"), 7) + "\n");
    let statements: Vec<String> = statements.iter().map(|statement| wrapped(statement, 7)).collect();
    format!("  {}\n  :: {keyword} {{\n{guard}{}\n     }}\n", comment(meaning), statements.join(";\n"))
}

impl Writer<'_> {
    pub(super) fn processes(&mut self, undefined: &[(ExprId, Span)], is_stuck: ExprId) -> String {
        let legend = self.program.map(|it| it.legend).filter(|legend| legend.automata.len() <= MOST_TASKS);
        let tasks = legend.map_or(&[][..], |legend| &legend.automata);
        let (mut of_tasks, mut others, mut checks) = (vec![Vec::new(); tasks.len()], Vec::new(), Vec::new());
        let readers = self.mirror_readers();
        for (index, count) in self.fairness_counts().into_iter().enumerate() {
            let list = match legend.and_then(|legend| legend.moves.get(index)) {
                Some(step) => &mut of_tasks[step.parts[0].0],
                None if self.steps[index].is_defined == ExprId::FALSE => &mut checks,
                None => &mut others,
            };
            list.push(self.option(index, count, &readers));
        }
        for &(condition, span) in undefined {
            let meaning = format!("A condition of line {} has no value.", line(self.sources, span));
            let guard = self.printer.text(condition, span);
            checks.push(guarded(&meaning, "d_step", Some(guard), &["assert(false)".into()]));
        }

        let names = tasks.iter().map(|it| format!("task_{}", it.task));
        let rest = [("other_steps", others), ("watch_checks", checks)].into_iter();
        let rest = rest.filter(|(_, options)| !options.is_empty()).map(|(name, options)| match name {
            "other_steps" if tasks.is_empty() => ("all_steps".into(), options),
            _ => (name.into(), options),
        });
        let looping = |(name, options): (String, Vec<String>)| {
            Process::looping(self.printer.words.claim(&name), &options)
        };
        let mut processes: Vec<Process> = names.zip(of_tasks).chain(rest).map(looping).collect();
        if !self.demands.is_empty() {
            processes.push(self.fairness_process());
        }
        // In a model that uses `timeout`, SPIN 6.5 can report an acceptance cycle where there is none.
        let is_stuck = wrapped(&self.printer.text(is_stuck, Span::default()), 2);
        let meaning =
            comment("If there is no step and this is no proper end, go on to an invalid end state.");
        let body = format!("  {meaning}\nend:\n{is_stuck} ->\n  false\n");
        processes.push(Process { name: self.printer.words.claim("watch_end"), body });

        let active = if self.start.is_fixed() { "active " } else { "" };
        let mut texts: Vec<String> = processes
            .iter()
            .map(|it| format!("{active}proctype {}() {{\n{}}}\n", it.name, it.body))
            .collect();
        texts.extend((!self.start.is_fixed()).then(|| self.init(&processes)));
        texts.join("\n")
    }

    fn init(&mut self, processes: &[Process]) -> String {
        let span = self.model.init.first().map_or(Span::default(), |it| it.span);
        let choices = self.start.chosen.iter().map(|&var| format!("    {};\n", self.printer.choice(var)));
        let (choices, mut statements): (String, _) = (choices.collect(), Vec::new());
        statements.extend(self.assertion(self.start.is_defined, span));
        statements.extend((0..self.claims.mirrors.len()).map(|mirror| self.refresh(mirror)));
        statements.push("has_started = true".into());
        statements.extend(processes.iter().map(|process| format!("run {}()", process.name)));
        let lines = |indent| statements.iter().map(|it| wrapped(it, indent)).collect::<Vec<_>>().join(";\n");
        let rest = match self.start.condition {
            ExprId::TRUE => lines(4),
            condition => {
                let condition = wrapped(&format!(":: {} ->", self.printer.text(condition, span)), 4);
                format!(
                    "    if\n{condition}\n{}\n    :: else  /* This is no initial state. */\n    fi",
                    lines(7)
                )
            }
        };
        format!("init {{\n  atomic {{\n{choices}{rest}\n  }}\n}}\n")
    }

    fn assertion(&mut self, condition: ExprId, span: Span) -> Option<String> {
        (condition != ExprId::TRUE).then(|| format!("assert({})", self.printer.text(condition, span)))
    }

    fn refresh(&mut self, mirror: usize) -> String {
        let (name, condition) = &self.claims.mirrors[mirror];
        format!("{name} = {}", self.printer.within(*condition, Binding::Primary, Span::default()))
    }

    /// For each variable, the mirrors that read it.
    fn mirror_readers(&self) -> Vec<Vec<usize>> {
        let mut readers = vec![Vec::new(); self.model.exprs.variables().len()];
        for (mirror, &(_, condition)) in self.claims.mirrors.iter().enumerate() {
            self.model.exprs.support([condition]).iter().for_each(|var| readers[var.index()].push(mirror));
        }
        readers
    }

    fn option(&mut self, index: usize, count: Option<String>, readers: &[Vec<usize>]) -> String {
        let (step, span) = (&self.steps[index], self.model.actions[index].span);
        let (guard, is_defined, choices) = (step.guard, step.is_defined, step.choices.clone());
        let mirrors = step.writes.iter().flat_map(|(var, _)| &readers[var.index()]);
        let mirrors: std::collections::BTreeSet<usize> = mirrors.copied().collect();

        let mut statements: Vec<String> = choices.iter().map(|&var| self.printer.choice(var)).collect();
        statements.extend(self.assertion(is_defined, span));
        statements.extend(self.assignments(index));
        statements.extend(mirrors.into_iter().map(|mirror| self.refresh(mirror)));
        for var in &choices {
            let value = self.printer.constant(self.start.values[var.index()]);
            statements.push(format!("{} = {value}", self.printer.words.variables[var.index()]));
        }
        statements.extend(count);
        if statements.is_empty() {
            // With `skip`, SPIN could take the step for a mistake: an unconditional loop.
            statements.push("_ = 0".into());
        }
        let keyword =
            if choices.is_empty() && statements.len() + self.steps[index].writes.len() <= LONGEST_D_STEP {
                "d_step"
            } else {
                "atomic"
            };
        let guard = (guard != ExprId::TRUE).then(|| self.printer.text(guard, span));
        guarded(&self.meaning(index), keyword, guard, &statements)
    }

    /// They happen at once, so a value waits in a temporary while a later one reads its variable.
    fn assignments(&mut self, index: usize) -> Vec<String> {
        let (writes, span) = (&self.steps[index].writes, self.model.actions[index].span);
        let mut last_reads = FxHashMap::<VarId, usize>::default();
        for (at, &(_, value)) in writes.iter().enumerate() {
            last_reads.extend(self.model.exprs.support([value]).into_iter().map(|var| (var, at)));
        }
        let (mut statements, mut cleared, mut delayed) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &(var, value)) in writes.iter().enumerate() {
            let mut target = self.printer.words.variables[var.index()].clone();
            if last_reads.get(&var).is_some_and(|&last| last > at) {
                let temporary = self.printer.words.temporary(delayed.len());
                delayed.push(format!("{target} = {temporary}"));
                target = temporary;
            }
            let list = if value == ExprId::FALSE { &mut cleared } else { &mut statements };
            list.push(format!("{target} = {}", self.printer.within(value, Binding::Arithmetic, span)));
        }
        // Every step clears the flag of every event, which is worth little room.
        statements.extend((!cleared.is_empty()).then(|| cleared.join("; ")));
        [statements, delayed].concat()
    }

    /// An action in the source's own words.
    fn meaning(&self, index: usize) -> String {
        let (action, exprs) = (&self.model.actions[index], &self.model.exprs);
        let name = action.name.as_deref().unwrap_or("a step");
        let at = |name: &str, span| format!("{name}, line {}", line(self.sources, span));
        let Some(legend) = self.program.map(|program| program.legend) else { return at(name, action.span) };
        if let Some(step) = legend.moves.get(index) {
            let parts = step
                .parts
                .iter()
                .map(|(task, span, text)| format!("{}: {text}", at(&legend.automata[*task].task, *span)));
            return parts.collect::<Vec<_>>().join(" | ");
        }
        let failure = action.constraints.last().and_then(|last| match exprs[last.expr].op {
            Op::Undefined(hazard) => Some(&exprs.hazard(hazard).kind),
            _ => None,
        });
        match failure {
            Some(HazardKind::Showing { before, after, .. }) => {
                format!("{}: {before}...{after}", at(name, action.span))
            }
            Some(HazardKind::Worded { message, .. }) => format!("{}: {message}", at(name, action.span)),
            _ => "When no task can move, the last event is over.".into(),
        }
    }
}
