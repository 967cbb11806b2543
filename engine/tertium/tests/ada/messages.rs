use crate::*;

#[track_caller]
fn refuses(text: &str, query: &str, expected: &str) {
    let report = run(&request(text, query, &[]));
    let errors = errors(&report);
    assert!(errors.len() == 1 && errors[0].starts_with(expected), "{text}\n{query}\n{errors:#?}");
    assert!(!report.diagnostics[0].hints.is_empty(), "{errors:?}");
}

#[test]
fn what_is_not_supported_is_named_at_its_line() {
    for (declarations, statements, expected) in [
        ("type P is access Integer;", "null;", "2: access types are not supported"),
        ("type R is record X : Boolean; end record;", "null;", "2: records are not"),
        ("protected P is end P; protected body P is end P;", "null;", "2: protected objects are not"),
        ("", "null; exception when others => null;", "4: exceptions are not"),
        ("task T is entry E (1 .. 2); end;", "null;", "2: entry families are not"),
        (
            "procedure P is null; procedure Q is procedure P (X : Boolean) is null; begin P; end;",
            "Q;",
            "2: `P` is overloaded here",
        ),
        ("procedure P is begin P; end;", "P;", "2: `P` calls itself, and recursion is not"),
        (
            "",
            "loop declare task T; task body T is begin null; end; begin null; end; end loop;",
            "4: a task that is made while",
        ),
        (
            "task T is entry E; end; task body T is begin pragma Assert (T.E'Count = 0); end;",
            "null;",
            "2: `'Count` is not",
        ),
        ("X : Float := 0.0;", "loop exit when X > 1.0; end loop;", "4: the tasks depend on this value"),
        ("X : Integer;", "loop exit when X > 1; end loop;", "2: `X` is an unbounded integer"),
        (
            "X : Boolean; function F return Boolean is begin X := True; return X; end;",
            "Put_Line (F'Image);",
            "2: a function can have only",
        ),
        (
            "X : Boolean; function F return Boolean is begin X := True; return X; end;",
            "Put (Boolean'Image (F));",
            "2: a function can have only",
        ),
        (
            "",
            "Ada.Synchronous_Task_Control.Suspend_Until_True (S);",
            "4: `Suspend_Until_True` is not supported",
        ),
        (
            "subtype Even is Integer with Dynamic_Predicate => Even mod 2 = 0;",
            "null;",
            "2: the aspect `Dynamic_Predicate`",
        ),
    ] {
        refuses(&program(declarations, statements), "", expected);
    }
}

#[test]
fn a_slip_is_named_where_it_is() {
    for (declarations, statements, expected) in [
        ("X : Boolean := True", "null;", "2: expected `;` after `True`"),
        ("X : Boolean;", "if X then null; end;", "4: expected `if`, but found `;`"),
        ("X : Boolean;", "X = True;", "4: expected `;`, but found `=`"),
        ("X : Boolean;", "X := X and X or X;", "4: Ada needs brackets"),
        ("Ready : Boolean;", "Raedy := True;", "4: `Raedy` is not declared"),
        ("X : Boolean;", "X := 1;", "4: `1` is an integer, but a boolean is needed"),
        ("X : constant Boolean := True;", "X := False;", "4: `X` is no variable"),
        ("X : Integer range 0 .. 1 := 2;", "null;", "2: `X` can be given `2`, which is not in `0 .. 1`"),
        ("task T;", "null;", "2: `T` has no body"),
        (
            "task T is entry Go; end; task body T is begin accept Go; end;",
            "T.Stop;",
            "4: `T` has no entry `Stop`",
        ),
        (
            "task T is entry Go (X : Boolean); end; task body T is begin accept Go; end;",
            "null;",
            "2: these are not the entry's",
        ),
        ("", "exit;", "4: there is no such loop"),
    ] {
        refuses(&program(declarations, statements), "", expected);
    }
    refuses("package P is end P;", "", "1: there is no main procedure");
    refuses("-- nothing yet", "", "1: there is no main procedure");
}

#[test]
fn a_predicate_that_could_never_be_true_by_a_slip_is_refused() {
    let declarations = "task T is entry E (X : Boolean); end; task body T is A : array (1 .. 2) of Boolean; I : Integer range 0 .. 2;
        begin accept E (X : Boolean); end;";
    for (definition, expected) in [
        (r#"(after "call_nothing")"#, "1: the program has no event `call_nothing`"),
        (r#"(after "call(Nobody;T.E)")"#, "1: there is no task `Nobody`"),
        (r#"(after "call(T;Main.E)")"#, "1: `Main` has no entries"),
        (r#"(after "call(Main;T.F)")"#, "1: `T` has no entry `F`"),
        (r#"(after "call(Main;T.E;true;1)")"#, "1: `E` has 1 parameters"),
        (r#"(after "call(Main;T.E;1)")"#, "1: `1` is an integer"),
        (r#"(after "call(T.E)")"#, "1: this is not the form of a rendezvous"),
        ("(in-task T (= J 0))", "1: `J` is not declared"),
        ("(in-task T (aref A I))", "1: this may have no value"),
        ("(in-task T (+ I 1))", "1: `(+ I 1)` is an integer"),
        ("(in-task T (= I 0)", "1: this `(` is never closed"),
    ] {
        refuses(
            &program(declarations, "T.E (True);"),
            &format!(r#"(defpredicate "p" {definition})"#),
            expected,
        );
    }
}

#[test]
fn letter_case_line_ends_and_the_file_name_change_nothing() {
    let text = "with Ada.Text_IO; use Ada.Text_IO;
        package Shared is task T is entry E; end T; end Shared; -- a comment with \"quotes and 'ticks
        package body Shared is task body T is begin accept E; end T; end Shared;
        procedure Main is use Shared; begin Put_Line (\"a \"\"--\"\" b\" & Character'('x')); T.E; Shared.T.E; end Main;";
    let outcome = |name: &str, text: String| {
        let report =
            run(&Request { files: vec![SourceFile { name: name.into(), text }], ..request("", "", &[]) });
        (report.dead_end, report.reachable)
    };
    let expected = (Some(true), Some("2".into()));
    assert_eq!(outcome("main.a", text.into()), expected);
    assert_eq!(
        outcome("MAIN.ADB", format!("\u{feff}{}", text.to_uppercase().replace('\n', "\r\n"))),
        expected
    );
    assert_eq!(
        outcome("pasted", text.to_lowercase().replace('\n', "\r").replace("is ", "is\u{a0}")),
        expected
    );
}
