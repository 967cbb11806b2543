use super::{Desk, Simulation, Tasks, Update};
use gloo::render::AnimationFrame;
use gloo::timers::callback::Timeout;
use std::mem::take;
use tertium_protocol::{Findings, Message, PagedTrace, Shared, Traced};
use tertium_report::{
    Agreement, Diagnostic, Language, Lattice, Location, Progress, Property, Report, Severity, Verdict,
};

/// What is known about the workspace. Old results stay, marked as stale, until new ones replace them.
#[derive(Default)]
pub struct Results {
    pub status: Status,
    pub background: Background,
    /// Where to ask about the workspace as it was last sent to be checked.
    pub desk: Option<Desk>,
    /// While there is one, only the verdicts are drawn. Either of its two alarms ends it.
    pub hurry: Option<(Timeout, Option<AnimationFrame>)>,
    /// Whether the overview and the diagnostics are about the workspace as it is now.
    pub is_current: bool,
    /// Whether the last check repeats the one before it, with an audit.
    pub is_audited: bool,
    pub overview: Shared<Traced<Report>>,
    pub diagnostics: Vec<Shared<Traced<Diagnostic>>>,
    /// Outlives a refusal, as the rows do.
    pub lattice: Option<Shared<Lattice>>,
    /// Likewise, for an Ada program.
    pub tasks: Option<Shared<Tasks>>,
    pub rows: Vec<Row>,
    pub chosen: Option<Subject>,
    /// The selected state of the subject's first trace.
    pub step: Option<usize>,
    /// The rule that the selected step fires, or the part of a formula in focus, for the editor to light.
    pub lit: Option<Location>,
    pub view: View,
    pub aspect: Aspect,
    pub simulation: Simulation,
    /// The task whose automaton is drawn.
    pub task: String,
    /// Whether the automata mark the simulator's state, and not the subject's.
    pub follows_simulator: bool,
}

/// The search for vacuous parts and unused rules, which follows the check.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Background {
    #[default]
    Idle,
    Running,
    Failed,
}

/// What the results pane shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    Properties,
    Simulator,
    StateGraph,
    Automata,
    Model,
    Exercise,
}

/// A way to look into a property's result.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Aspect {
    /// Its traces, or a query's solutions.
    #[default]
    Evidence,
    Proof,
    Doubts,
    Blame,
    Vacuity,
    Influence,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Checking,
    Progressing(Progress),
    Finished,
    Cancelled,
    Crashed(String),
}

impl Status {
    pub fn is_running(&self) -> bool {
        matches!(self, Status::Checking | Status::Progressing(_))
    }
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub property: Shared<Traced<Property>>,
    pub freshness: Freshness,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freshness {
    /// There is no result yet.
    Pending,
    /// The result is about an earlier workspace.
    Stale,
    Fresh,
}

/// Something that can be explained. Numbers are indices into the rows or the diagnostics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Diagnostic(usize),
    DeadEnd,
    Property(usize),
}

impl Results {
    /// Notes that the workspace has changed and a check is due.
    pub fn expire(&mut self) {
        (self.status, self.background) = (Status::Checking, Background::Idle);
        (self.is_current, self.is_audited, self.lit) = (false, false, None);
        self.expire_rows();
    }

    pub fn begin_audit(&mut self) {
        (self.status, self.background, self.is_audited) = (Status::Checking, Background::Idle, true);
        self.view = View::Properties;
    }

    pub fn absorb(&mut self, update: Update) {
        let message = match update {
            Update::Crashed(_) if self.status == Status::Finished => {
                return self.background = Background::Failed;
            }
            Update::Crashed(reason) => return self.status = Status::Crashed(reason),
            Update::Message(message) => message,
        };
        match message {
            Message::Progress(progress) if self.status.is_running() => {
                self.status = Status::Progressing(progress)
            }
            // Until the audit has something to say, the check tells nothing new.
            Message::Outline(_) if self.is_audited => {}
            Message::Result { property, .. } if self.is_audited && property.item.audit.is_none() => {}
            Message::Outline(findings) => {
                let properties = self.replace_overview(*findings);
                self.outline_rows(properties);
            }
            Message::Result { index, property } => {
                if let Some(row) = self.rows.get_mut(index) {
                    *row = Row::fresh(*property, Some(row));
                }
                if self.lit.is_none() && self.step.is_some() && self.chosen == Some(Subject::Property(index))
                {
                    self.light_step();
                }
            }
            Message::Settled(findings) => self.finish(*findings, Background::Running),
            Message::Finished { findings, .. } => self.finish(*findings, Background::Idle),
            _ => {}
        }
    }

    /// Lights the rule that leaves the selected state of the trace on show, or that led to the simulator's.
    pub fn light_step(&mut self) {
        let selected = match self.view {
            View::Properties if matches!(self.aspect, Aspect::Evidence | Aspect::Blame) => {
                self.fresh_traces().first().zip(self.step)
            }
            View::Simulator | View::Exercise => {
                self.fresh_run().and_then(|(trace, at)| Some((trace, at.checked_sub(1)?)))
            }
            _ => None,
        };
        self.lit = selected.and_then(|(trace, index)| trace.frame(index)?.step?.location);
    }

    /// The path and the state in it that the automata mark.
    pub fn walk(&self) -> Option<(&Shared<PagedTrace>, usize)> {
        if self.follows_simulator {
            return self.fresh_run();
        }
        let trace = self.fresh_traces().first()?;
        Some((trace, self.step.unwrap_or(usize::MAX).min(trace.state_count - 1)))
    }

    fn fresh_run(&self) -> Option<(&Shared<PagedTrace>, usize)> {
        let (run, desk) = self.simulation.run.as_ref().zip(self.desk.as_ref())?;
        (self.is_current && desk.has_same_model(&run.desk)).then_some((&run.trace, run.at))
    }

    pub fn is_ada(&self) -> bool {
        self.overview.item.language == Some(Language::Ada)
    }

    fn fresh_traces(&self) -> &[Shared<PagedTrace>] {
        match self.subject().filter(|_| self.is_current) {
            Some(Subject::Diagnostic(index)) => &self.diagnostics[index].traces,
            Some(Subject::DeadEnd) => &self.overview.traces,
            Some(Subject::Property(index)) if self.rows[index].freshness == Freshness::Fresh => {
                &self.rows[index].property.traces
            }
            _ => &[],
        }
    }

    pub fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.item.severity == Severity::Error).count()
    }

    /// The findings that are not properties, in the order of the list.
    pub fn faults(&self) -> impl Iterator<Item = Subject> {
        let traced =
            self.diagnostics.iter().enumerate().filter(|(_, diagnostic)| !diagnostic.traces.is_empty());
        let dead_end = (self.overview.item.dead_end == Some(true)).then_some(Subject::DeadEnd);
        traced.map(|(index, _)| Subject::Diagnostic(index)).chain(dead_end)
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.faults().chain((0..self.rows.len()).map(Subject::Property))
    }

    /// The user's choice, or else what most needs explaining.
    pub fn subject(&self) -> Option<Subject> {
        let needs_explaining = |subject: &Subject| match *subject {
            Subject::Diagnostic(_) => true,
            Subject::DeadEnd => self.overview.item.has_forbidden_dead_end(),
            Subject::Property(index) => {
                let property = &self.rows[index].property.item;
                property.verdict != Verdict::Unknown && !property.passed()
                    || property.audit == Some(Agreement::Disagrees)
            }
        };
        (self.subjects().find(|subject| Some(*subject) == self.chosen))
            .or_else(|| self.subjects().find(needs_explaining))
            .or_else(|| self.subjects().next())
    }

    fn finish(&mut self, findings: Findings, background: Background) {
        (self.status, self.background) = (Status::Finished, background);
        let properties = self.replace_overview(findings);
        if self.error_count() == 0 {
            let row = |(index, item)| Row::fresh(Traced { item, traces: Vec::new() }, self.rows.get(index));
            self.rows = properties.into_iter().enumerate().map(row).collect();
        } else {
            self.expire_rows();
            if self.faults().next().is_some() && matches!(self.chosen, Some(Subject::Property(_))) {
                (self.chosen, self.step) = (None, None);
            }
        }
        if self.lit.is_none() {
            self.light_step();
        }
    }

    fn replace_overview(&mut self, mut findings: Findings) -> Vec<Property> {
        self.is_current = true;
        let lattice =
            findings.overview.item.lattice.take().filter(|new| self.lattice.as_deref() != Some(new));
        self.lattice = lattice.map(Shared::from).or(self.lattice.take());
        let tasks =
            Tasks::take_from(&mut findings.overview.item).filter(|new| self.tasks.as_deref() != Some(new));
        self.overview = findings.overview.into();
        self.tasks = tasks.map(Shared::from).or(self.tasks.take()).filter(|_| self.is_ada());
        if self.tasks.is_none() && self.view == View::Automata {
            self.view = View::Properties;
        }
        self.diagnostics = findings.diagnostics.into_iter().map(Shared::from).collect();
        findings.properties
    }

    /// A property that is still in its place keeps its last result on show.
    fn outline_rows(&mut self, properties: Vec<Property>) {
        let mut old_rows = take(&mut self.rows).into_iter();
        let row = |item: Property| {
            let kept = old_rows.next().filter(|old| old.property.item.text == item.text);
            let pending = || Row {
                property: Traced { item, traces: Vec::new() }.into(),
                freshness: Freshness::Pending,
            };
            kept.unwrap_or_else(pending)
        };
        self.rows = properties.into_iter().map(row).collect();
    }

    fn expire_rows(&mut self) {
        for row in self.rows.iter_mut().filter(|row| row.freshness == Freshness::Fresh) {
            row.freshness = Freshness::Stale;
        }
    }
}

impl Row {
    /// Traces come only once, so they pass from one result of a check to the next.
    fn fresh(mut property: Traced<Property>, old: Option<&Row>) -> Row {
        if let Some(old) = old.filter(|old| old.freshness == Freshness::Fresh && property.traces.is_empty()) {
            if old.property.item == property.item {
                return old.clone();
            }
            property.traces = old.property.traces.clone();
        }
        Row { property: property.into(), freshness: Freshness::Fresh }
    }
}

#[cfg(test)]
mod tests;
