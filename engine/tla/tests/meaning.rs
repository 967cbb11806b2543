//! Small specifications whose results are known.

mod support;

use support::{findings, request, translated};
use tertium_report::{Formula, Logic, Request, SourceFile};
use tertium_tla::PATIENCE;

/// The count of states, a letter for each property, and a last word on deadlock.
fn outcome(request: &Request) -> String {
    let (translation, _) = translated(request, PATIENCE);
    let found =
        findings(translation.model.unwrap_or_else(|| panic!("{:#?}", translation.diagnostics))).unwrap();
    let verdicts: String = found.verdicts.iter().map(|&holds| if holds { 'T' } else { 'F' }).collect();
    format!("{} {verdicts}{}", found.states, if found.has_deadlock { " stuck" } else { "" })
}

#[test]
fn operators_have_their_values() {
    let facts = r#"(-7) \div 2 = -4 /\ -7 % 2 = 1 /\ 2 ^ 10 = 1024 /\ 7 - 2 - 1 = 4 /\ 2 * 3 + 1 = 7
        <<1, 2>> = [i \in 1..2 |-> i] /\ <<>> = [i \in {} |-> 0] /\ (2 :> 5 @@ 1 :> 4 @@ 2 :> 0) = <<4, 5>>
        [a |-> 1, b |-> 2] = [k \in {"b", "a"} |-> IF k = "a" THEN 1 ELSE 2]
        [[a |-> <<1, 2>>] EXCEPT !.a[2] = @ + 1, !.a[1] = 0, !.z = 9].a = <<0, 3>>
        [x, y \in 1..2 |-> x * 10 + y][2, 1] = 21 /\ {x + y : <<x, y>> \in {1} \X {2, 3}} = {3, 4}
        Cardinality(SUBSET (1..4)) = 16 /\ UNION {{1}, {2}} = 1..2 /\ Cardinality([1..2 -> 1..3]) = 9
        <<1, 2, 3>> \in {1} \X {2} \X {3} /\ <<1, 2, 3>> \notin ({1} \X {2}) \X {3}
        [a |-> <<0>>] \in [a : Seq(Nat)] /\ [a |-> -1] \notin [a : Nat] /\ {3} \in SUBSET (Nat \ {0})
        SubSeq(<<1, 2, 3>>, 2, 3) \o <<4>> = Append(Tail(<<1, 2, 3>>), 4) /\ "a" \o "b" = "ab"
        SortSeq(<<3, 1, 2>>, <) = <<1, 2, 3>> /\ Cardinality(Permutations(1..3)) = 6
        (CHOOSE x \in {3, 2} : TRUE) = 2 /\ {1} \subset {1, 2} /\ ~({1} \subset {1}) /\ ToString(<<1>>) = "<<1>>"
        LET fib[n \in Nat] == IF n < 2 THEN n ELSE fib[n - 1] + fib[n - 2] IN fib[60] = 1548008755920
        LET Twice(F(_), x) == F(F(x))  a ++ b == a + 2 * b IN Twice(LAMBDA y : y ++ 1, 0) = 4
        ∀ x ∈ {1} : ¬(x ≠ 1) ∧ ⟨x⟩ = [i ∈ 1‥1 ↦ i] ∧ x ∈ ℕ"#;
    for fact in facts.lines() {
        let body = format!("VARIABLE v\nInit == v = 0\nNext == v' = v\nYes == {fact}\nNo == ~({fact})");
        assert_eq!(outcome(&request(&body, "INIT Init NEXT Next INVARIANTS Yes No")), "1 TF", "{fact}");
    }
}

const LOCK: &str = r"VARIABLES open, inside
vars == <<open, inside>>
Init == open = FALSE /\ inside = FALSE
Flip == open' = ~open /\ UNCHANGED inside
Enter == open /\ inside' = TRUE /\ UNCHANGED open
Safe == Init /\ [][Flip \/ Enter]_vars
Weak == Safe /\ WF_vars(Flip) /\ WF_vars(Enter)
Strong == Safe /\ WF_vars(Flip) /\ SF_vars(Enter)
Opens == []<>open
Enters == <>inside
Stays == [][inside => inside']_vars
Shut == [][~open']_inside";

#[test]
fn liveness_needs_the_right_fairness() {
    for (specification, expected) in [("Safe", "4 FFTF"), ("Weak", "4 TFTF"), ("Strong", "4 TTTF")] {
        let config = format!("SPECIFICATION {specification} PROPERTIES Opens Enters Stays Shut");
        assert_eq!(outcome(&request(LOCK, &config)), expected);
    }
}

#[test]
fn formulas_beside_the_specification_use_its_names() {
    let formulas =
        "AG EF open\nG (inside -> G inside)\nA[!inside W open] -- so\nAF inside\n[]<>Init\nAX open";
    let history = Formula { origin: "history".into(), text: formulas.into(), logic: Logic::History };
    let mut request = Request { properties: vec![history], ..request(LOCK, "SPECIFICATION Safe") };
    assert_eq!(outcome(&request), "4 TTTFFF");
    request.fairness = vec!["SF_vars(Enter)".into(), "open".into()];
    assert_eq!(outcome(&request), "4 TTTTFF");
}

#[test]
fn a_constraint_bounds_the_states_but_hides_no_violation() {
    let body = "VARIABLE n\nInit == n = 0\nNext == n' = n + 1\nSmall == n < 3\nNot3 == n # 3\nNot4 == n # 4";
    assert_eq!(outcome(&request(body, "CONSTRAINT Small INVARIANT Not4")), "3 T");
    assert_eq!(outcome(&request(body, "CONSTRAINT Small INVARIANT Not3")), "4 F");
}

#[test]
fn a_constraint_hides_no_broken_conjunct_of_a_property() {
    let body = r"VARIABLE n
Next == n > 0 /\ n' = n + 1
Safe == n \in {0, 1, 9} /\ [][Next]_n
Fair == Safe /\ WF_n(Next)
Small == n < 4
Zero == n = 0
Inside == n < 9 /\ <>TRUE
Refines == n >= 0 /\ [][n' < 4]_n
Right == n >= 0 /\ [][n' > n]_n
Goes == [](n = 4 => <>(n = 5))";
    let config = |rest: &str| format!("CONSTRAINT Small CHECK_DEADLOCK FALSE SPECIFICATION {rest}");
    for specification in ["Safe", "Fair"] {
        let outcome = outcome(&request(
            body,
            &config(&format!("{specification} PROPERTIES Zero Inside Refines Right")),
        ));
        assert!(outcome.ends_with(" FFFT"), "{outcome}");
    }
    // The state outside, at which the first fails, is no place for a fair behaviour to stay.
    assert!(outcome(&request(body, &config("Fair PROPERTIES Refines Goes"))).ends_with(" FT"));

    let history =
        Formula { origin: "history".into(), text: "[](n < 3)\nAG n < 3".into(), logic: Logic::History };
    let mut request = Request { properties: vec![history], ..request(body, &config("Fair")) };
    assert_eq!(outcome(&request), "5 FF", "the state outside, at which a trace ends, is counted");
    request.fairness = vec!["n = 0".into()];
    assert_eq!(outcome(&request), "4 TT");
}

#[test]
fn an_action_constraint_bounds_the_steps_but_hides_no_violation() {
    let body = r"VARIABLE n
Init == n = 0
Next == n' \in {n + 1, n + 2}
Even == n' = n + 2 /\ n < 4
Below7 == n < 7
Not3 == n # 3
Leaps == [][n' = n + 2]_n
Rests == <>[](n % 2 = 0)";
    let of =
        |rest: &str| outcome(&request(body, &format!("INIT Init NEXT Next ACTION_CONSTRAINT Even {rest}")));
    assert_eq!(of("INVARIANT Below7 PROPERTY Rests"), "3 TT");
    assert!(of("INVARIANT Not3").ends_with(" F") && of("PROPERTY Leaps").ends_with(" F"));
}

#[test]
fn a_conjunct_about_the_start_need_have_no_value_later() {
    let body = r"VARIABLE q
Init == q = <<1>>
Next == q' = <<>>
Right == Head(q) = 1 /\ [][q' = <<>>]_q
Wrong == Head(q) = 2";
    assert_eq!(outcome(&request(body, "INIT Init NEXT Next PROPERTIES Right Wrong")), "2 TF");
}

#[test]
fn stuttering_breaks_an_action_that_is_always_to_hold() {
    let body = r"VARIABLE n
Init == n = 0
Next == n' = 1 - n
Bare == [](n' # n)
Angled == []<<Next>>_n
Boxed == []([Next]_n /\ [n' # n]_n)";
    for (property, expected) in [("Bare", "2 F"), ("Angled", "2 F"), ("Boxed", "2 T")] {
        assert_eq!(outcome(&request(body, &format!("PROPERTY {property}"))), expected, "{property}");
    }
}

#[test]
fn an_action_as_an_argument_leaves_the_rest_a_condition() {
    let body = r"VARIABLE n
Init == n = 0
Do(A, guard) == LET B == A IN guard /\ B
Next == Do(n' = n + 1, n < 2) \/ Do(n' = 0, n = 2)
Can(A) == n >= 0 /\ ENABLED A
Goes == Can(Next)
Grows == Can(n < 2 /\ Next)";
    assert_eq!(outcome(&request(body, "INVARIANTS Goes Grows")), "3 TF");
}

#[test]
fn a_deadlock_is_a_dead_end_unless_it_is_allowed() {
    let body = "VARIABLE q\nInit == q = <<1, 2>>\nNext == q # <<>> /\\ q' = Tail(q)\nEnds == <>(q = <<>>)";
    assert_eq!(outcome(&request(body, "PROPERTY Ends")), "3 F stuck");
    assert_eq!(outcome(&request(body, "PROPERTY Ends CHECK_DEADLOCK FALSE")), "3 F");
}

#[test]
fn modules_extend_and_instantiate_each_other() {
    let base = "junk\n---- MODULE Clock ----\nCONSTANT N, Up(_)\nVARIABLE t\n\
        Spec == t = 0 /\\ [][t' = Up(t) % N]_t\nTHEOREM Spec => []TRUE\n<1>1. QED BY DEF Spec\n====\njunk";
    let body = "EXTENDS Clock\nInc(x) == x + 1\nHalf == INSTANCE Clock WITH t <- t \\div 2, N <- 3\n\
        Third == INSTANCE Clock WITH t <- t \\div 2, N <- 4\nGood == Half!Spec\nBad == Third!Spec";
    let mut request = request(body, "CONSTANTS N = 6 Up <- Inc SPECIFICATION Spec PROPERTIES Good Bad");
    request.files.insert(0, SourceFile { name: "Clock.tla".into(), text: base.into() });
    assert_eq!(outcome(&request), "6 TF");
}

#[test]
fn loosely_coupled_processes_need_no_list_of_states() {
    let body = r#"VARIABLES pc, lock
P == 1..30
Init == pc = [p \in P |-> "idle"] /\ lock = 0
Go(p, from, to) == pc[p] = from /\ pc' = [pc EXCEPT ![p] = to]
Ask(p) == Go(p, "idle", "waits") /\ UNCHANGED lock
Take(p) == lock = 0 /\ Go(p, "waits", "has") /\ lock' = p
Give(p) == Go(p, "has", "idle") /\ lock' = 0
Next == \E p \in P : Ask(p) \/ Take(p) \/ Give(p)
TypeOK == pc \in [P -> {"idle", "waits", "has"}] /\ \A p \in P : pc[p] = "has" <=> lock = p"#;
    assert_eq!(outcome(&request(body, "")), format!("{} T", (1u64 << 30) + 30 * (1 << 29)));
    let model = translated(&request(body, ""), PATIENCE).0.model.unwrap();
    let take = model.actions.iter().find(|action| action.name.as_deref() == Some("Take(7)")).unwrap();
    assert!(take.changes.iter().map(|&var| &model.exprs.variable(var).name).eq(["pc[7]", "lock"]));
}
