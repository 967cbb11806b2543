//! Actions with parameters, and structured values.

use crate::support::{actions, add, cover, guards, request, test, test_against, walks};
use serde_json::{Value as Json, json};
use tertium::SourceFile;
use tertium::testing::{Action, Outcome, TestReport};

const POST: &str = r#"---- MODULE Post ----
EXTENDS Naturals, Sequences
VARIABLES queue, seen, box, last
vars == <<queue, seen, box, last>>
People == {"ann", "van Dyck"}
Init == queue = <<>> /\ seen = {} /\ box = [p \in People |-> 0] /\ last = "no one yet"
Send(letter) == Len(queue) < 2 /\ queue' = Append(queue, letter) /\ UNCHANGED <<seen, box, last>>
Deliver == /\ queue # <<>>
           /\ queue' = Tail(queue)
           /\ seen' = seen \cup {Head(queue).size}
           /\ box' = [box EXCEPT ![Head(queue).to] = Head(queue).size]
           /\ last' = Head(queue).to
Next == Deliver \/ \E letter \in [to : People, size : 1..2] : Send(letter)
Spec == Init /\ [][Next]_vars
===="#;

fn post(is_stack: bool) -> TestReport {
    let initial = json!({"queue": [], "seen": [], "box": {"ann": 0, "van Dyck": 0}, "last": "no one yet"});
    let apply = |state: &mut Json, action: &Action| {
        let queue = state["queue"].as_array_mut().unwrap();
        if action.name == "Send" {
            queue.push(action.args[0].clone());
            return true;
        }
        assert_eq!(action.name, "Deliver");
        let letter = queue.remove(if is_stack { queue.len() - 1 } else { 0 });
        let seen = state["seen"].as_array_mut().unwrap();
        seen.retain(|size| *size != letter["size"]);
        seen.push(letter["size"].clone());
        state["box"][letter["to"].as_str().unwrap()] = letter["size"].clone();
        state["last"] = letter["to"].clone();
        true
    };
    test(POST, &cover(), |_| initial.clone(), apply)
}

#[test]
fn sets_sequences_records_and_functions_are_plain_json() {
    let right = post(false);
    assert_eq!((right.outcome, &right.hidden[..]), (Outcome::Passed, &[][..]), "{right:#?}");
    let transitions = right.coverage.unwrap().transitions;
    assert_eq!(Some(transitions.reached), transitions.total);

    let wrong = post(true);
    assert!(matches!(actions(&wrong)[..], [first, second, "Deliver"] if first != second));
    assert_eq!(wrong.failure.unwrap().run.differences[0].name, "queue");
}

#[test]
fn a_program_is_not_sent_where_only_the_constraint_forbids_it_to_go() {
    let module = r"---- MODULE Hop ----
VARIABLE n
Init == n = 0
Hop == n' \in {n + 1, n + 2}
Back == n > 0 /\ n' = 0
Next == Hop \/ Back
Small == n < 6
====";
    let mut model = request(module);
    model.files.push(SourceFile { name: "model.cfg".into(), text: "CONSTRAINT Small".into() });
    for (options, (length, outcome)) in [walks(), cover(), guards()]
        .iter()
        .flat_map(|options| [(2, Outcome::Passed), (3, Outcome::Failed)].map(|case| (options, case)))
    {
        let apply = |state: &mut Json, action: &Action| match (&*action.name, state["n"].as_i64().unwrap()) {
            ("Hop", _) => add(&mut state["n"], length),
            (_, n) => n > 0 && add(&mut state["n"], -n),
        };
        let report = test_against(&model, options, |_| json!({"n": 0}), apply);
        assert_eq!(report.outcome, outcome, "{report:#?}");
        assert!(outcome == Outcome::Failed || report.notes[0].contains("CONSTRAINT"));
    }
}
