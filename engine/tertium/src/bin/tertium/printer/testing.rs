//! The report of `tertium test`.

use super::trace::{bindings, wrapped};
use super::{BAD, DOUBTFUL, GOOD, NEUTRAL, PLAIN, Printer, QUIET};
use anstyle::Style;
use tertium::suite::{counted, grouped};
use tertium::testing::{Coverage, Difference, Failure, Outcome, Reason, Tally, TestReport, some_of};
use tertium::{Limit, Report, Trace};

/// Of a long run, the steps that are shown at its start and at its end.
const SHOWN: (usize, usize) = (4, 12);
const MOST_MISSED: usize = 5;
const MOST_DIFFERENCES: usize = 20;
const WIDEST_ACTION: usize = 32;

impl Printer {
    pub fn test(&mut self, report: &TestReport, saved: Option<&str>, replay: Option<&str>) {
        self.outline(&Report { diagnostics: report.diagnostics.clone(), ..Report::default() });
        let refused = if report.refusals > 0 {
            format!(" ({} refused)", grouped(report.refusals))
        } else {
            String::new()
        };
        let size = format!("{}, {}{refused}", counted(report.cases, "case"), counted(report.steps, "step"));
        match (&report.failure, report.outcome) {
            (Some(failure), _) => self.failure(report, failure),
            (_, Outcome::Refused) => return report.notes.iter().for_each(|it| crate::terminal::complain(it)),
            (_, Outcome::Passed) => self.line(&[(GOOD, "✔ passes  "), (PLAIN, &size)]),
            (_, Outcome::Untested) => {
                let has_stepped = report.steps > report.refusals;
                let reason =
                    if has_stepped { "The run could not be repeated." } else { "The program took no step." };
                self.line(&[(DOUBTFUL, "! untested  "), (PLAIN, reason)])
            }
            _ if report.cases == 0 => self.line(&[(DOUBTFUL, "? stopped")]),
            _ => self.line(&[(DOUBTFUL, "? stopped  "), (PLAIN, "No failure so far, in "), (PLAIN, &size)]),
        }
        if report.failure.is_none() && !report.observed.is_empty() {
            self.line(&[]);
            self.entry("Observed", &some_of(&report.observed));
            if !report.hidden.is_empty() {
                self.entry("Hidden", &some_of(&report.hidden));
            }
            report.coverage.iter().filter(|_| report.steps > 0).for_each(|coverage| self.coverage(coverage));
        }
        let limit = report.limit.filter(|_| report.notes.is_empty()).map(|limit| match limit {
            Limit::Time => "The time limit was reached.",
            Limit::Memory => "The memory limit was reached; --memory-limit raises it.",
        });
        for note in report.notes.iter().map(String::as_str).chain(limit) {
            self.line(&[]);
            self.line(&[(DOUBTFUL, "▪ "), (PLAIN, note)]);
        }
        if let Some(replay) = replay {
            self.line(&[]);
            let kept = saved
                .map_or(String::new(), |file| format!("The run is in {file}, which the page can open. "));
            self.line(&[(PLAIN, &kept), (PLAIN, "To replay it:")]);
            self.line(&[(PLAIN, "    "), (Style::new().bold(), replay)]);
        }
    }

    fn failure(&mut self, report: &TestReport, failure: &Failure) {
        let word = match report.outcome {
            Outcome::Broken => "✘ cannot test  ",
            _ if failure.is_flaky => "✘ fails at times  ",
            _ => "✘ fails  ",
        };
        self.line(&[(BAD, word), (PLAIN, &failure.run.message)]);
        failure.run.hints.iter().for_each(|hint| self.line(&[(DOUBTFUL, "    ▪ "), (PLAIN, hint)]));
        if !report.observed.is_empty() {
            self.line(&[]);
            self.line(&[(
                PLAIN,
                &format!("    Case {}: {}", grouped(report.cases), failure.run.trace.caption),
            )]);
            self.run(&failure.run.trace, failure.run.differences.len());
        }
        self.differences(&failure.run.differences);
        if !failure.log.is_empty() {
            self.line(&[]);
            self.line(&[(PLAIN, "    The end of its standard error:")]);
            failure.log.iter().for_each(|line| self.line(&[(NEUTRAL, "    │ "), (PLAIN, line)]));
        }
    }

    /// A row for each request, with what changed. The last remarks repeat the differences, and are left out.
    fn run(&mut self, trace: &Trace, differences: usize) {
        let last = trace.steps.len();
        let folded = if last > 2 * SHOWN.1 { SHOWN.0 + 1..last + 1 - SHOWN.1 } else { 0..0 };
        let request = |index: usize| match index.checked_sub(1).map(|it| &trace.steps[it]) {
            Some(step) => {
                step.rule.iter().cloned().chain(bindings(&step.inputs, None)).collect::<Vec<_>>().join(", ")
            }
            None => "reset".into(),
        };
        let rows: Vec<_> = (0..=last).filter(|it| !folded.contains(it)).map(|it| (it, request(it))).collect();
        let lengths = rows.iter().map(|(_, request)| request.chars().count());
        let (digits, width) =
            (last.to_string().len(), lengths.filter(|&it| it <= WIDEST_ACTION).max().unwrap_or(0));
        for (index, request) in rows {
            if index == folded.end && !folded.is_empty() {
                self.line(&[(
                    QUIET,
                    &format!("      {:>digits$}  {} more steps", "⋮", grouped(folded.len())),
                )]);
            }
            let before = index.checked_sub(1).filter(|it| !folded.contains(it)).map(|it| &trace.states[it]);
            let remark =
                trace.remarks[..trace.remarks.len() - differences].iter().find(|it| it.state == index);
            let mut lines = remark
                .map_or_else(|| wrapped(bindings(&trace.states[index], before)), |it| vec![it.text.clone()]);
            if lines.len() > SHOWN.0 {
                lines.splice(SHOWN.0 - 1.., ["…".into()]);
            }
            if request.chars().count() > width {
                lines.insert(0, String::new());
            }
            for (at, line) in lines.iter().enumerate() {
                let (number, request) =
                    if at == 0 { (index.to_string(), &*request) } else { Default::default() };
                self.line(&[
                    (NEUTRAL, &format!("      {number:>digits$}  ")),
                    (QUIET, &format!("{request:width$}   ")),
                    (if index == last { BAD } else { PLAIN }, line),
                ]);
            }
        }
    }

    fn differences(&mut self, differences: &[Difference]) {
        let shown = &differences[..differences.len().min(MOST_DIFFERENCES)];
        let widest = |part: fn(&Difference) -> &str| shown.iter().map(|it| part(it).chars().count()).max();
        let (Some(names), Some(values)) = (widest(|it| &it.name), widest(|it| &it.expected)) else { return };
        let values = values.max("expected".len());
        self.line(&[]);
        self.line(&[(QUIET, &format!("    {:names$}   {:values$}   observed", "", "expected"))]);
        for Difference { name, expected, observed } in shown {
            self.line(&[
                (PLAIN, &format!("    {name:names$}   ")),
                (GOOD, &format!("{expected:values$}   ")),
                (BAD, observed),
            ]);
        }
        if differences.len() > shown.len() {
            self.line(&[(QUIET, &format!("    and {} more", differences.len() - shown.len()))]);
        }
    }

    fn coverage(&mut self, Coverage { rules, transitions, missed_rules, missed_transitions }: &Coverage) {
        if rules.total != Some(0) {
            self.entry("Rules", &tally(rules, "fired"));
        }
        let missed = missed_rules.iter().filter(|it| it.reason != Reason::Unreachable);
        let missed = missed.map(|it| (format!("{} (line {})", it.name, it.location.line), it.reason));
        self.missed(rules, missed.collect());
        self.entry("Transitions", &tally(transitions, "taken"));
        let missed = missed_transitions.iter().map(|it| {
            let (from, to) = (brief(bindings(&it.from, None)), brief(bindings(&it.to, Some(&it.from))));
            (format!("`{}` from {from} to {to}", it.action), it.reason)
        });
        self.missed(transitions, missed.collect());
    }

    fn missed(&mut self, tally: &Tally, missed: Vec<(String, Reason)>) {
        for (what, reason) in missed.iter().take(MOST_MISSED) {
            let reason = match reason {
                Reason::Perhaps => "perhaps, unseen",
                Reason::Refused => "refused",
                Reason::OtherOutcome => "went another way",
                Reason::Withheld => "not sent",
                Reason::NotReached | Reason::Unreachable => "not reached",
            };
            self.line(&[(DOUBTFUL, &format!("      {reason}: ")), (PLAIN, what)]);
        }
        if let Some(more @ 1..) = tally.total.map(|all| (all - tally.reached).saturating_sub(MOST_MISSED)) {
            self.line(&[(QUIET, &format!("      and {} more", grouped(more)))]);
        }
    }

    fn entry(&mut self, title: &str, text: &str) {
        self.line(&[(QUIET, &format!("    {title:13}")), (PLAIN, text)]);
    }
}

fn tally(&Tally { reached, perhaps, total }: &Tally, verb: &str) -> String {
    let doubts = if perhaps > 0 { format!(", and perhaps {} more", grouped(perhaps)) } else { String::new() };
    match total {
        Some(total) if total == reached => format!("all {} {verb}", grouped(total)),
        Some(total) => format!("{} of {} {verb}{doubts}", grouped(reached), grouped(total)),
        None => format!("{} {verb}{doubts}, of too many to count", grouped(reached)),
    }
}

fn brief(bindings: impl Iterator<Item = String>) -> String {
    let mut bindings: Vec<String> = bindings.collect();
    if bindings.len() > MOST_MISSED {
        bindings.splice(MOST_MISSED - 1.., ["…".into()]);
    }
    if bindings.is_empty() { "itself".into() } else { format!("({})", bindings.join(", ")) }
}
