use super::Freshness::{Fresh, Pending, Stale};
use super::*;
use tertium_report::{Event, State, Step, Trace, TraceRole};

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

#[test]
fn a_step_chosen_before_the_results_lights_its_rule_and_its_trace_outlasts_later_news() {
    let location = Some(Location { line: 7, ..Location::default() });
    let step = Step { location: location.clone(), weight: "T".into(), ..Step::default() };
    let trace = Some(Trace {
        role: TraceRole::Counterexample,
        caption: String::new(),
        states: vec![State::new()],
        steps: vec![step],
        loop_start: Some(0),
        remarks: Vec::new(),
        positions: Vec::new(),
    });
    let mut results = Results { chosen: Some(Subject::Property(0)), step: Some(0), ..Results::default() };
    let failing = Property { trace, ..property("p", Verdict::Fails) };
    let report = |property| Report { properties: vec![property], ..Report::default() };
    results.absorb(Update::Message(Event::Outline(Box::new(report(property("p", Verdict::Unknown)))).into()));
    results.absorb(Update::Message(Event::Property { index: 0, property: Box::new(failing.clone()) }.into()));
    assert_eq!(results.lit, location);

    results.absorb(finished(report(Property { vacuous: Some(Vec::new()), ..failing })));
    assert_eq!(results.rows[0].property.traces.len(), 1);
}

#[test]
fn trouble_in_the_background_takes_back_no_result() {
    let mut results = checked();
    results.absorb(Update::Message(Message::Progress(Progress::default())));
    results.absorb(Update::Crashed("out of memory".into()));
    assert_eq!((&results.status, results.background), (&Status::Finished, Background::Failed));
    assert_eq!(freshness(&results), [Fresh, Fresh]);
}
