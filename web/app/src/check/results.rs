use super::Update;
use std::mem::take;
use tertium_protocol::{Findings, Message, Shared, Traced};
use tertium_report::{Diagnostic, Lattice, Location, Progress, Property, Report, Severity, Verdict};

/// What is known about the workspace. Old results stay, marked as stale, until new ones replace them.
#[derive(Default)]
pub struct Results {
    pub status: Status,
    /// Whether the overview and the diagnostics are about the workspace as it is now.
    pub is_current: bool,
    pub overview: Shared<Traced<Report>>,
    pub diagnostics: Vec<Shared<Traced<Diagnostic>>>,
    /// Outlives a refusal, as the rows do.
    pub lattice: Option<Shared<Lattice>>,
    pub rows: Vec<Row>,
    pub chosen: Option<Subject>,
    /// The selected state of the subject's first trace.
    pub step: Option<usize>,
    /// The rule that the selected step fires, or the part of a formula in focus, for the editor to light.
    pub lit: Option<Location>,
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
        self.status = Status::Checking;
        self.is_current = false;
        self.expire_rows();
    }

    pub fn absorb(&mut self, update: Update) {
        match update {
            Update::Crashed(reason) | Update::Message(Message::Panic(reason)) => {
                self.status = Status::Crashed(reason);
            }
            Update::Message(Message::Ready) => {}
            Update::Message(Message::Progress(progress)) => self.status = Status::Progressing(progress),
            Update::Message(Message::Outline(findings)) => {
                let properties = self.replace_overview(*findings);
                self.outline_rows(properties);
            }
            Update::Message(Message::Result { index, property }) => {
                if let Some(row) = self.rows.get_mut(index) {
                    *row = Row::fresh(*property);
                }
            }
            Update::Message(Message::Finished { findings, .. }) => self.finish(*findings),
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
                matches!(
                    self.rows[index].property.item.verdict,
                    Verdict::Fails | Verdict::Partial | Verdict::Unfounded
                )
            }
        };
        (self.subjects().find(|subject| Some(*subject) == self.chosen))
            .or_else(|| self.subjects().find(needs_explaining))
            .or_else(|| self.subjects().next())
    }

    fn finish(&mut self, findings: Findings) {
        self.status = Status::Finished;
        let properties = self.replace_overview(findings);
        if self.error_count() == 0 {
            self.rows = properties.into_iter().map(Row::fresh).collect();
            return;
        }
        self.expire_rows();
        if self.faults().next().is_some() {
            self.chosen = None;
        }
    }

    fn replace_overview(&mut self, mut findings: Findings) -> Vec<Traced<Property>> {
        self.is_current = true;
        self.lattice = findings.overview.item.lattice.take().map(Shared::from).or(self.lattice.take());
        self.overview = findings.overview.into();
        self.diagnostics = findings.diagnostics.into_iter().map(Shared::from).collect();
        findings.properties
    }

    /// A property that is still in its place keeps its last result on show.
    fn outline_rows(&mut self, properties: Vec<Traced<Property>>) {
        let mut old_rows = take(&mut self.rows).into_iter();
        let row = |property: Traced<Property>| {
            let kept = old_rows.next().filter(|old| old.property.item.text == property.item.text);
            kept.unwrap_or_else(|| Row { property: property.into(), freshness: Freshness::Pending })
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
    fn fresh(property: Traced<Property>) -> Row {
        Row { property: property.into(), freshness: Freshness::Fresh }
    }
}

#[cfg(test)]
mod tests {
    use super::Freshness::{Fresh, Pending, Stale};
    use super::*;
    use tertium_report::Event;

    fn property(text: &str, verdict: Verdict) -> Property {
        Property { text: text.into(), verdict, ..Property::default() }
    }

    fn finished(report: Report) -> Update {
        Update::Message(Message::Finished { findings: Box::new(report.into()), memory_mb: 0 })
    }

    fn checked() -> Results {
        let mut results = Results::default();
        let properties = vec![property("p", Verdict::Holds), property("q", Verdict::Fails)];
        results.absorb(finished(Report { properties, ..Report::default() }));
        results
    }

    fn freshness(results: &Results) -> Vec<Freshness> {
        results.rows.iter().map(|row| row.freshness).collect()
    }

    #[test]
    fn a_row_is_fresh_only_once_its_new_result_is_in() {
        let mut results = checked();
        results.expire();
        assert_eq!(freshness(&results), [Stale, Stale]);

        let properties = vec![property("p", Verdict::Unknown), property("r", Verdict::Unknown)];
        let outline = Event::Outline(Box::new(Report { properties, ..Report::default() }));
        results.absorb(Update::Message(outline.into()));
        assert_eq!(freshness(&results), [Stale, Pending]);

        let result = Event::Property { index: 1, property: Box::new(property("r", Verdict::Holds)) };
        results.absorb(Update::Message(result.into()));
        assert_eq!(freshness(&results), [Stale, Fresh]);
    }

    #[test]
    fn a_refusal_takes_back_results_that_were_already_in() {
        let mut results = checked();
        let error = Diagnostic {
            severity: Severity::Error,
            message: String::new(),
            location: None,
            hints: Vec::new(),
            related: Vec::new(),
            fixes: Vec::new(),
            trace: None,
        };
        results.absorb(finished(Report { diagnostics: vec![error], ..Report::default() }));
        assert_eq!(freshness(&results), [Stale, Stale]);
    }

    #[test]
    fn the_first_failure_is_explained_unless_the_user_chose_a_row_that_exists() {
        let mut results = checked();
        for (chosen, explained) in [(None, 1), (Some(0), 0), (Some(7), 1)] {
            results.chosen = chosen.map(Subject::Property);
            assert_eq!(results.subject(), Some(Subject::Property(explained)));
        }
    }
}
