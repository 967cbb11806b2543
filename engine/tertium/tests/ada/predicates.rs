use crate::*;

fn two_workers() -> String {
    let declarations = "procedure Work is begin pragma Event (Midway); end Work;
        task Idler; task body Idler is Flip : Boolean := False; begin loop Flip := not Flip; end loop; end;
        task Worker; task body Worker is Count : Integer range 0 .. 3 := 0; begin Work; Count := 2; Count := 0; end;";
    program(declarations, "null;")
}

const QUERY: &str = r#"
    (defpredicate "called" (after "call_work"))        ; embedded
    (defpredicate "midway" (after "MIDWAY") :define)
    (defpredicate "returned" (after "return_Work"))
    (defpredicate "two" (in-task worker (and (> COUNT 1) (/= (mod Count 2) 1))))
    (defpredicate "also_two" (in-task Worker (= Count 2)) :embed)"#;

#[test]
fn an_embedded_event_lasts_one_state_and_a_defined_one_until_its_task_moves() {
    let holding = [
        "EF called & AG (called -> AX !called) & !called",
        "AG (midway -> EX midway & A[midway W returned] & AX !(midway & returned))",
        "!midway W called",
        "AG (two <-> also_two) & EF TWO",
    ];
    confirm(&two_workers(), QUERY, &holding, &["F called"]);
    assert!(run(&Request { fair_tasks: true, ..request(&two_workers(), QUERY, &["F called"]) }).passed());
}

#[test]
fn a_last_event_does_not_last_for_ever() {
    let query = r#"(defpredicate "last" (after "Last"))"#;
    let report =
        confirm(&program("", "pragma Event (Last);"), query, &["F last", "F G !last"], &["G F last"]);
    assert_eq!(report.dead_end, Some(false));
}

#[test]
fn only_the_predicates_that_are_used_cost_any_state() {
    let count = |query, formula| check(&two_workers(), query, &[formula]).reachable.unwrap();
    assert_eq!(count(QUERY, "EF true"), count("", "EF true"));
    assert_ne!(count(QUERY, "EF called"), count("", "EF true"));
    assert_eq!(
        check(&two_workers(), QUERY, &[]).predicates,
        ["called", "midway", "returned", "two", "also_two"]
    );
}

#[test]
fn the_file_has_properties_and_a_given_file_takes_its_place() {
    let query = format!(r#"{QUERY} (defproperty "never" "AG !two" :fails) (defproperty "!two W returned")"#);
    let report = check(&two_workers(), &query, &[]);
    assert!(report.passed());
    assert_eq!(
        report.properties.iter().map(|it| it.name.as_deref()).collect::<Vec<_>>(),
        [Some("never"), None]
    );
    let predicates =
        Some(SourceFile { name: "other.txt".into(), text: r#"(defproperty "F terminated")"#.into() });
    let report = run(&Request { predicates, ..request(&two_workers(), &query, &[]) });
    assert_eq!(report.properties.iter().map(|it| it.verdict).collect::<Vec<_>>(), [Verdict::Fails]);
}

#[test]
fn a_reduced_trace_has_only_the_predicates_of_its_property() {
    let questions = vec![tertium::Question::Reduced];
    let report = run(&Request {
        questions,
        audit: false,
        ..request(&two_workers(), QUERY, &["AG (returned -> AG !two)", "EF called"])
    });
    let states = &report.properties[0].trace.as_ref().unwrap().states;
    assert_eq!(states[0].keys().collect::<Vec<_>>(), ["returned", "two"]);
    assert_eq!(states.len(), 3);
}

#[test]
fn the_tasks_of_an_array_are_named_alone_or_together() {
    let declarations = "task S is entry E; end; task body S is begin accept E; accept E; end;
        task type Client; Clients : array (1 .. 2) of Client; task body Client is begin S.E; end;";
    let callers = ["Clients(1)", "clients_1", "Clients[2]", "Clients", "Client", "*", "Main"];
    let query: String = callers
        .iter()
        .zip(0..)
        .map(|(it, n)| format!(r#"(defpredicate "p{n}" (after "call({it};S.E)"))"#))
        .collect();
    let holding = ["G (p0 = p1 & !(p0 & p2) & p3 = (p0 | p2) & p4 = p3 & p5 = p3 & !p6)", "F p0 & F p2"];
    let report = confirm(&program(declarations, "null;"), &query, &holding, &[]);
    assert_eq!(
        report.diagnostics.iter().map(|it| it.message.as_str()).collect::<Vec<_>>(),
        ["`p6` is never true"]
    );
}
