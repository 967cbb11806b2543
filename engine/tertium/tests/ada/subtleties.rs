//! Programs in which a shortcut of the translation could change the answer.

use crate::*;
use std::ops::ControlFlow;

#[track_caller]
fn terminates(declarations: &str, statements: &str) {
    assert_eq!(confirm(&program(declarations, statements), "", &["F terminated"], &[]).dead_end, Some(false));
}

#[track_caller]
fn fails(declarations: &str, statements: &str, expected: &str) {
    let errors = errors(&run(&request(&program(declarations, statements), "", &[])));
    assert!(errors.len() == 1 && errors[0].starts_with(expected), "{statements}: {errors:?}");
}

const SHARED: &str = "X, Y : Integer range 0 .. 3 := 0; task U; task body U is begin X := 1; Y := 1; end;";

#[test]
fn an_accept_whose_body_only_prints_still_meets_its_caller() {
    for body in
        ["for I in A'Range loop if A (I) then New_Line; end if; end loop;", "if X > Y then New_Line; end if;"]
    {
        let task = format!("task T is entry E; end; task body T is begin accept E do {body} end E; end;");
        terminates(&format!("{SHARED} A : array (1 .. 3) of Boolean; {task}"), "X := 2; Y := 2; T.E;");
    }
}

#[test]
fn a_value_that_is_computed_once_stays_as_it_was() {
    let same = "function Same (A : Integer) return Boolean is B : constant Integer := X; begin return A = A and B = B; end;";
    terminates(&format!("{SHARED} {same}"), "pragma Assert (Same (X));");
    fails(SHARED, "pragma Assert (X = X);", "4: this assertion can fail");
    terminates(
        "Y : Integer range 0 .. 3 := 0; function Next (A : Integer) return Integer is (A + 1);",
        "declare X : Integer renames Next (Y); begin Y := 2; pragma Assert (X = 1); end;",
    );
}

#[test]
fn an_unknown_value_need_not_lie_in_the_range_of_what_it_is_compared_with() {
    let declarations =
        r#"X : Integer range 0 .. 3 := 3; C : Character range 'a' .. 'b' := 'b'; S : String := "hello";"#;
    for condition in ["X < S'Length", "X not in S'Length .. 9", "C < S (1)"] {
        fails(
            declarations,
            &format!("if {condition} then raise Program_Error; end if;"),
            "4: the tasks depend on",
        );
    }
    terminates(declarations, "X := S'Length - 4;");
}

#[test]
fn what_is_only_printed_is_checked_where_it_can_be() {
    let declarations =
        "A : array (1 .. 3) of Integer := (others => 0); N : Natural := 0; Z : Integer range 0 .. 1 := 0;";
    for statement in
        ["Put_Line (\"A:\" & Integer'Image (A (I)));", "Put (A (I)'Image);", "delay Duration (A (I));"]
    {
        fails(
            declarations,
            &format!("for I in 1 .. 4 loop {statement} end loop;"),
            "4: this index can be `4`",
        );
        terminates(declarations, &format!("for I in 1 .. 3 loop {statement} end loop;"));
    }
    fails(declarations, "Put (1 / Z);", "4: this can divide by zero");
    terminates(
        declarations,
        "Put (if Z > 0 then 1 / Z else 0); Put (Show (A (1 .. 2))); Put (Integer'Width);",
    );
    check(&program(declarations, "loop N := N + 1; Z := N mod 2; Put (A (N) / Z); end loop;"), "", &[]);
}

#[test]
fn names_mean_what_they_do_in_ada() {
    terminates(
        r#"Last : Integer := 0; procedure Put (V : Integer) is begin Put ("V:" & V'Image); Last := Put.V; end;"#,
        r#"Put ("hello"); Put (2); pragma Assert (Last = 2);"#,
    );
    terminates(
        "task T is entry Put (X : Boolean); entry Get (X : out Boolean); end;
        task body T is begin accept Put (X : Boolean) do accept Get (X : out Boolean) do X := Put.X; end; end; end;
        task P; task body P is begin T.Put (True); end; Seen : Boolean := False;",
        "T.Get (Seen); pragma Assert (Seen);",
    );
    let guarded =
        "task T is entry W; end; task body T is begin select when W'Count = 0 => accept W; end select; end;";
    fails(guarded, "null;", "2: `'Count` is not supported");
    let twice = "procedure Set (V : Integer) is null; procedure Set (V : Boolean) is null;";
    fails(twice, "Set (True);", "2: `Set` is overloaded");
}

#[test]
fn a_block_with_tasks_can_be_all_that_the_main_procedure_does() {
    let worker = "task type Worker is entry Go; end; task body Worker is begin accept Go; end;";
    let block = "declare W : array (1 .. 2) of Worker; begin W (1).Go; W (2).Go; end;";
    terminates(worker, &format!(r#"Ada.Text_IO.Put_Line ("start"); {block} New_Line;"#));
    assert_eq!(check(&program(worker, &block.replace("(2).Go", "(1).Go")), "", &[]).dead_end, Some(true));
    let late = "declare W : Worker; Z : Integer := X; begin W.Go; end;";
    fails(&format!("{SHARED} {worker}"), late, "4: this is computed from variables");
    fails(worker, &format!("{block} raise Program_Error;"), "4: a task that is made while");
}

#[test]
fn the_largest_array_can_be_written_out() {
    let values: Vec<String> = (1..=4096).map(|at| (at % 7).to_string()).collect();
    let table = format!("A : constant array (1 .. 4096) of Integer := ({});", values.join(", "));
    terminates(&table, "pragma Assert (A (4096) = 1);");
}

#[test]
fn a_time_limit_ends_a_long_translation() {
    struct Impatient;
    impl tertium::Host for Impatient {
        fn progress(&self, _: &tertium::Progress) -> ControlFlow<()> {
            ControlFlow::Break(())
        }
    }
    let calls = (0..30).map(|n| format!("procedure P{} is begin P{n}; P{n}; end;", n + 1));
    let text = program(&format!("procedure P0 is null; {}", calls.collect::<String>()), "P30;");
    let report = tertium::check(&request(&text, "", &[]), Rc::new(Impatient));
    assert!(report.limit.is_some() && report.diagnostics.is_empty(), "{report:#?}");
}

#[test]
fn a_declaration_can_use_a_variable_while_no_task_has_started() {
    let declarations = "N : Integer := 2; M : Integer := N + 1; A : array (1 .. M) of Boolean;";
    terminates(declarations, "N := 0; pragma Assert (M = 3 and A'Last = 3);");
    let package = "package P is N : Integer := 2; task T; end; package body P is task body T is begin N := 1; end; end;";
    fails(&format!("{package} M : Integer := P.N;"), "null;", "2: this is computed from variables");
    fails(
        "type Byte is mod 8; B : Byte := 1;",
        "B := B and 3;",
        "4: `B` is no boolean, and operators on bits",
    );
}

#[test]
fn an_unbounded_integer_is_offered_a_range() {
    let text = program("N : Positive := 12;", "loop N := N + 1; exit when N = 30; end loop;");
    let report = run(&request(&text, "", &[]));
    assert_eq!(report.diagnostics[0].fixes[0].replacement, " range 1 .. 12");
}

#[test]
fn a_literal_takes_a_modular_type_from_its_place() {
    let declarations = "type M is mod 5; V : M := 3; B : Boolean := True; Two : constant := 2;";
    for (value, result) in [
        ("M'(if B then V else 2) + 4", 2),
        ("(if B then 2 else V) + 4", 1),
        ("4 + Two", 1),
        ("-1", 4),
        ("V / (4 + 3)", 1),
        ("2 ** 6", 4),
        ("M (M'Modulus - 1)", 4),
    ] {
        let compared = format!("pragma Assert ({value} = M'({result}) and M'({result}) = {value});");
        terminates(declarations, &format!("{compared} V := {value}; pragma Assert (V = {result});"));
    }
}
