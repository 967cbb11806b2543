use crate::*;

#[track_caller]
fn ends_with(declarations: &str, statements: &str, condition: &str) {
    let holding = ["F terminated", &format!("AG (terminated -> {condition})")];
    assert_eq!(confirm(&program(declarations, statements), "", &holding, &[]).dead_end, Some(false));
}

#[test]
fn division_has_the_signs_that_ada_gives_it() {
    let declarations = "A : Integer range -9 .. 9; B : Integer range -3 .. 3; Q, R, M : Integer := 0;";
    let text = program(declarations, "if B /= 0 then Q := A / B; R := A rem B; M := A mod B; end if;");
    let cases = [
        (7, 3, [2, 1, 1]),
        (-7, 3, [-2, -1, 2]),
        (7, -3, [-2, 1, -2]),
        (-7, -3, [2, -1, -1]),
        (6, -3, [-2, 0, 0]),
    ];
    for (a, b, [q, r, m]) in cases {
        let result = format!("Q = {q} & R = {r} & M = {m}");
        confirm(&text, "", &[&format!("AG (terminated & A = {a} & B = {b} -> {result})")], &[]);
        let fixed = format!("Q := ({a}) / ({b}); R := ({a}) rem ({b}); M := ({a}) mod ({b});");
        ends_with("Q, R, M : Integer := 0;", &fixed, &result);
    }
    ends_with("X : Integer := 0;", "X := -7 mod 3 + 2 ** 3 * abs (-2) + 16#1_0#;", "X = 31");
}

#[test]
fn types_keep_their_values_apart() {
    let declarations = "type Light is (Red, Amber, Green); type Wine is (White, Red); type Ring is mod 5;
        L : Light := Red; W : Wine := Red; R : Ring := 3; P : Natural := 0; C : Character := 'a';";
    let statements = "L := Light'Succ (L); R := R * 4 - 3; P := Wine'Pos (W); C := Character'Succ (C);
        if Red = W and C in 'b' | 'x' .. 'z' then L := Light'Val (Light'Pos (L) + P); end if;";
    ends_with(declarations, statements, "l = GREEN & W = Red & R = 4 & P = 1");
}

#[test]
fn loops_run_in_order_and_leave_where_they_are_told() {
    let declarations = "type Row is array (1 .. 3) of Integer range 0 .. 9; A : Row := (2 => 5, others => 1);
        Digits_Seen : Integer range 0 .. 999 := 0; N : Integer range 0 .. 30 := 2;";
    ends_with(
        declarations,
        "for I in reverse A'Range loop A (I) := A (I) + I; end loop;
        for E of A loop Digits_Seen := Digits_Seen * 10 + E; end loop;",
        "Digits_Seen = 274",
    );
    ends_with(
        declarations,
        "for I in 1 .. N loop N := N + I; end loop; for I in N .. 1 loop N := 0; end loop;",
        "N = 5",
    );
    ends_with(
        declarations,
        "Outer : loop while N < 20 loop N := N + 3; exit Outer when N > 9; end loop; end loop Outer;",
        "N = 11",
    );
}

#[test]
fn parameters_are_copied_in_and_out() {
    let declarations = "subtype Small is Integer range 0 .. 9; type Row is array (Small range <>) of Small;
        A : Row (1 .. 2) := (3, 4); I : Small := 1; Seen : Small := 0;
        function Larger (X : Small; Y : Small := 8) return Small is begin if X > Y then return X; end if; return Y; end;
        procedure Bump (X : in out Small; By : Small := 1) is begin I := 2; X := X + By; Seen := A (1); return; X := 0; end;
        procedure Swap (R : in out Row) is T : constant Small := R (R'First); begin R (1) := R (2); R (R'Last) := T; end;";
    ends_with(
        declarations,
        "Bump (By => 2, X => A (I)); Swap (A); I := Larger (I);",
        "A[1] = 4 & A[2] = 5 & Seen = 3 & I = 8",
    );
}

#[test]
fn what_has_no_value_yet_can_have_any() {
    let declarations =
        "subtype Die is Integer range 1 .. 3; package Dice is new Ada.Numerics.Discrete_Random (Die);
        G : Dice.Generator; X, Y, Z : Die := 1;";
    let statements = "Dice.Reset (G); X := Dice.Random (G); Get (Y);
        for Round in 1 .. 2 loop declare Fresh : Die; begin Z := Fresh; Fresh := 1; end; end loop;";
    confirm(&program(declarations, statements), "", &["EF (terminated & X = 3 & Y = 2 & Z = 3)"], &[]);
}

#[test]
fn a_failed_check_is_an_error_with_a_shortest_trace() {
    let declarations = "A : array (1 .. 2) of Boolean := (others => True); I : Integer range 0 .. 3 := 1;";
    for (statements, expected, steps) in [
        ("loop I := I + 1; end loop;", "4: `I` can be given `4`, which is not in `0 .. 3`", 2),
        (
            "I := 3; if I < 3 and A (I) then null; end if;",
            "4: this index can be `3`, which is not in `1 .. 2`",
            1,
        ),
        ("I := I - 1; I := 1 / I;", "4: this can divide by zero", 1),
        ("I := 2; pragma Assert (I = 1);", "4: this assertion can fail", 1),
        ("if I = 1 then raise Program_Error; end if;", "4: `Program_Error` can be raised here", 1),
    ] {
        let report = run(&request(&program(declarations, statements), "", &[]));
        assert_eq!(errors(&report), [expected]);
        assert_eq!(report.diagnostics[0].trace.as_ref().unwrap().steps.len(), steps, "{statements}");
    }
    ends_with(declarations, "I := 3; if I < 3 and then A (I) then I := 0; end if;", "I = 3");
}

#[test]
fn an_integer_needs_bounds_only_if_it_matters() {
    let text = program(
        "N : Natural := 0;",
        "loop N := N + 1; if N mod 10 = 0 then Put_Line (N'Image); end if; end loop;",
    );
    assert_eq!(check(&text, "", &[]).reachable.unwrap(), "1");
    let refusal = ["2: `N` is an unbounded integer, and the tasks or the properties depend on it"];
    assert_eq!(errors(&run(&request(&text, "", &["AG N < 5"]))), refusal);
    // Its check for a value below zero depends on it.
    assert_eq!(errors(&run(&request(&text.replace("N + 1;", "N + 1; N := N - 2;"), "", &[]))), refusal);
    confirm(&text.replace("N + 1", "(N + 1) mod 100"), "", &["AG N < 100"], &["AG N < 99"]);
}

#[test]
fn a_dead_variable_costs_no_states_and_shows_no_value() {
    let text = program(
        "X : Integer range 0 .. 9; Y : Boolean := False;",
        "loop Get (X); Y := X > 4; pragma Event (Idle); end loop;",
    );
    let report = confirm(&text, "", &[], &["AG !Y"]);
    assert_eq!(report.reachable.unwrap(), (2 + 2 * 10 + 2).to_string());
    let states = &report.properties[0].trace.as_ref().unwrap().states;
    assert_eq!(states.iter().map(|state| state["X"].is_dead()).collect::<Vec<_>>(), [true, false, true]);
    confirm(&text, "", &["AG (Y & X < 5 -> AX !Y)", "EF (X = 9 & Y)"], &[]);
}
