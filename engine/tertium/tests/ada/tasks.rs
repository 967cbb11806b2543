use crate::*;
use tertium::Phase;

/// A server with the entries `A` and `B`, and a client. Each has a flag that it can set.
fn pair(server: &str, client: &str) -> String {
    let declarations = format!(
        "task S is entry A; entry B; end S; task C;
        task body S is Marked : Boolean := False; begin {server} end S;
        task body C is Marked : Boolean := False; begin {client} end C;"
    );
    program(&declarations, "null;")
}

const SERVED: &str = r#"(defpredicate "served" (after "call(C;S.A)"))"#;

#[test]
fn deadlock_is_told_from_termination() {
    for (server, client, remarks) in [
        ("accept A;", "S.A;", &[][..]),
        ("loop select accept A; or terminate; end select; end loop;", "S.A; S.A;", &[]),
        ("loop delay 1.0; end loop;", "S.A;", &[]),
        ("loop accept A; end loop;", "S.A;", &["`S` waits to accept `A`"]),
        ("accept A; accept B;", "S.B; S.A;", &["`S` waits to accept `A`", "`C` waits to call `S.B`"]),
        (
            "select accept A; or terminate; end select;",
            "S.B;",
            &["`C` waits to call `S.B`", "`S` waits to accept `A`"],
        ),
        ("select accept A; or when Marked => terminate; end select;", "null;", &["`S` waits to accept `A`"]),
        ("accept A;", "S.A; S.A;", &["`S` has completed: Ada raises `Tasking_Error`"]),
        ("null;", "select S.A; else null; end select;", &["`S` has completed: Ada raises `Tasking_Error`"]),
        ("select when Marked => accept A; end select;", "null;", &["closed: Ada raises `Program_Error`"]),
        (
            "accept A do accept B; end A;",
            "S.A; S.B;",
            &["`S` waits to accept `B`", "`C` waits for the end of `S.A`"],
        ),
    ] {
        let report = check(&pair(server, client), "", &[]);
        assert_eq!(report.dead_end, Some(!remarks.is_empty()), "{server} {client}");
        let said = report.dead_end_trace.map_or(Vec::new(), |trace| trace.remarks);
        assert_eq!(said.len(), remarks.len(), "{said:?}");
        assert!(said.iter().zip(remarks).all(|(said, end)| said.text.ends_with(end)), "{said:?}");
    }
}

#[test]
fn a_poll_can_come_before_its_partner_has_arrived_and_not_after() {
    for otherwise in ["else", "or delay 1.0;"] {
        let server = format!("loop select accept A; exit; {otherwise} Marked := True; end select; end loop;");
        confirm(&pair(&server, "S.A;"), SERVED, &["EF S.Marked", "EF (served & !S.Marked)"], &["F served"]);
        confirm(&pair(&server, "S.A;"), &format!("{SERVED} (weak-fairness)"), &["F served"], &[]);
        let client = format!("loop select S.A; exit; {otherwise} Marked := True; end select; end loop;");
        confirm(
            &pair("accept A;", &client),
            SERVED,
            &["EF C.Marked", "EF (served & !C.Marked)"],
            &["F served"],
        );
        confirm(&pair("accept A;", &client), &format!("{SERVED} (weak-fairness)"), &["F served"], &[]);
    }
}

#[test]
fn two_tasks_that_never_wait_never_meet() {
    let polling = |first: &str, otherwise: &str| {
        format!("loop select {first}; {otherwise} null; end select; end loop;")
    };
    confirm(&pair(&polling("accept A", "else"), &polling("S.A", "else")), SERVED, &["AG !served"], &[]);
    confirm(
        &pair(&polling("accept A", "else"), &polling("S.A", "or delay 1.0;")),
        SERVED,
        &["EF served"],
        &[],
    );
    confirm(
        &pair(&polling("accept A", "or delay 1.0;"), &polling("S.A", "else")),
        SERVED,
        &["EF served"],
        &[],
    );
}

#[test]
fn a_call_can_be_given_up_just_before_its_task_completes() {
    let declarations = "task S is entry E; end; task C is entry E; end;
        task body S is begin select C.E; else null; end select; end;
        task body C is begin select S.E; else null; end select; end;";
    assert_eq!(confirm(&program(declarations, "null;"), "", &["EF terminated"], &[]).dead_end, Some(true));
}

#[test]
fn a_caller_is_held_for_the_body_and_gets_its_results() {
    let declarations = "subtype Small is Integer range 0 .. 9; Got, Both : Small := 1;
        task S is entry Swap (Given : Small; Back : out Small; Twice : in out Small); end S;
        task body S is Held : Small := 7; begin
            accept Swap (Given : Small; Back : out Small; Twice : in out Small) do
                Back := Held; Held := Given; Twice := 2 * Twice;
            end Swap;
        end S;";
    let query = r#"(defpredicate "all" (after "call(Main;S.Swap;3;7;2)")) (defpredicate "other" (after "call(main;s.swap;4;2)"))"#;
    let holding = ["F all", "G !other", "AG (all -> Got = 7 & Both = 2 & S.Held = 3)"];
    let report = confirm(&program(declarations, "S.Swap (3, Got, Both);"), query, &holding, &["AG Got = 1"]);
    let steps = &report.properties[3].trace.as_ref().unwrap().steps;
    let phases: Vec<_> = steps.iter().map(|step| step.rendezvous.as_ref().map(|it| it.phase)).collect();
    assert_eq!(phases, [Some(Phase::Start), None, None, None, Some(Phase::End)]);
    let parts: Vec<_> = steps[0].parts.iter().map(|part| (part.task.as_str(), part.location.line)).collect();
    assert_eq!(parts, [("Main", 10), ("S", 5)]);
}

#[test]
fn another_task_can_come_between_two_accesses_to_a_shared_variable() {
    let counting = |body: &str| {
        let declarations = format!(
            "N : Integer range 0 .. 2 := 0; task type Worker; Workers : array (1 .. 2) of Worker;
            task Lock is entry Take; entry Drop; end Lock;
            task body Lock is begin loop select accept Take; accept Drop; or terminate; end select; end loop; end;
            task body Worker is begin {body} end;"
        );
        program(&declarations, "null;")
    };
    confirm(&counting("N := N + 1;"), "", &["EF (terminated & N = 1)"], &[]);
    confirm(&counting("Lock.Take; N := N + 1; Lock.Drop;"), "", &["AG (terminated -> N = 2)"], &[]);
    confirm(&counting("if N = 0 and N = 1 then N := 2; else N := 1; end if;"), "", &["EF N = 2"], &[]);
}

#[test]
fn a_guard_is_computed_once() {
    let declarations = "Open : Boolean := False; task S is entry A; entry B; end S;
        task body S is begin select when Open => accept A; or accept B; end select; end S;";
    assert_eq!(check(&program(declarations, "Open := True; S.A;"), "", &[]).dead_end, Some(true));
}

#[test]
fn a_call_goes_to_the_task_that_its_index_picks() {
    let declarations = "task type Cell is entry Set (V : Boolean); entry Get (V : out Boolean); end Cell;
        Cells : array (1 .. 2, Boolean) of Cell; I : Integer range 1 .. 2; B, Got : Boolean;
        task body Cell is Held : Boolean := False; begin loop select
            accept Set (V : Boolean) do Held := V; end; or accept Get (V : out Boolean) do V := Held; end; or terminate;
        end select; end loop; end Cell;";
    let text = program(
        declarations,
        "Cells (I, B).Set (True); Cells (3 - I, True).Get (Got); pragma Assert (not Got); Cells (I, True).Get (Got);",
    );
    confirm(
        &text,
        "",
        &["AG (terminated -> Got = B & (Cells[2].True.Held <-> I = 2 & B))", "F terminated"],
        &[],
    );
}

#[test]
fn a_task_that_is_told_its_number_pairs_only_with_its_own_partners() {
    let declarations =
        "N : constant := 40; task type Fork is entry Take; end; Forks : array (1 .. N) of Fork;
        task type Guest is entry Start (Seat : Integer); end; Guests : array (1 .. N) of Guest;
        task body Fork is begin accept Take; end;
        task body Guest is Own, Left : Integer; begin
            accept Start (Seat : Integer) do Own := Seat; end;
            if Own = N then Left := 1; else Left := Own + 1; end if;
            Forks (Left).Take;
        end;";
    let text = program(declarations, "for I in Guests'Range loop Guests (I).Start (I); end loop;");
    let report = run(&Request { audit: false, ..request(&text, "", &["AG !terminated"]) });
    let states = &report.properties[0].trace.as_ref().unwrap().states;
    assert_eq!((report.dead_end, states.len(), states[0].len()), (Some(false), 6 * 40 + 1, 2 * 40 + 1));
}
