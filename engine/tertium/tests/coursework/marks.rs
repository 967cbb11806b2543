use crate::{exercise, model, parsed, read};
use std::rc::Rc;
use tertium::SourceFile;
use tertium::coursework::*;

fn answering(task: &str, text: &str) -> HandIn {
    HandIn { answers: [(task.into(), Answer::Text(text.into()))].into(), ..HandIn::default() }
}

fn score(exercise: &Exercise, hand_in: &HandIn) -> u32 {
    grade(exercise, hand_in, None, Rc::new(())).score
}

#[track_caller]
fn refused(exercise: &Exercise, hand_in: HandIn, reason: &str) {
    let task = grade(exercise, &hand_in, None, Rc::new(())).tasks.remove(0);
    assert!(task.outcome == Outcome::Wrong && task.message.contains(reason), "{reason}: {task:?}");
}

#[test]
fn students_get_no_secret() {
    for (name, secret) in [("mutex", "AF pc[1] = inside"), ("requests", "F ack"), ("branching", "AG EF")] {
        let exercise = exercise(name);
        assert!(format!("{exercise:?}").contains(secret));
        assert!(!exercise.to_file().contains(secret));
        assert!(!EXERCISE_LINK.decode(&exercise.to_link().unwrap()).unwrap().contains(secret));
    }
    for guess in ["true", "false"] {
        let graded =
            grade(&exercise("fairness").for_students(), &answering("unfair", guess), None, Rc::new(()));
        assert_eq!((graded.score, graded.tasks[0].outcome), (0, Outcome::Provisional));
    }
}

#[test]
fn version_1_files_are_read_whole() {
    let exercise = parsed(include_str!("exercise-v1.toml").into());
    let text = include_str!("answers-v1.toml").into();
    let hand_in = read_submission(&SourceFile { name: "answers.toml".into(), text }).unwrap();
    assert_eq!((&*hand_in.name, &*hand_in.number), ("Student One", "0012"));
    assert_eq!(score(&exercise, &hand_in), 31);
    assert_eq!(score(&exercise.for_students(), &hand_in), 28);
    assert_eq!(exercise.tasks[0].hints, ["One", "Two"]);
    assert_eq!(format!("{exercise:?}").matches("secret").count(), 3);
    assert!(!exercise.to_file().contains("secret"));
    refused(&exercise, model(hand_in.model.unwrap() + "INIT true"), "INIT");
}

#[test]
fn a_sly_model_earns_nothing() {
    let (mutex, good) = (exercise("mutex"), read("mutex/solutions/peterson.gc"));
    for (from, to, reason) in [
        ("  rule leave(", "  rule leave : skip -- ", "locked"),
        ("pc[1] = inside;", "pc[1] = inside\n-- end locked\n& false;", "locked"),
        ("INIT turn = 0", "INIT false", "no initial state"),
        ("INIT turn = 0", "FAIRNESS pc[0] = inside", "fairness"),
        ("INIT turn = 0", "FAIRNESS rule ask", "fairness"),
        ("INIT turn = 0", "FINAL true", "FINAL"),
        ("INIT turn = 0", "ALGEBRA kleene", "algebra"),
        ("INIT turn = 0", "DEFINE inside := waiting;", "another meaning"),
        (":= waiting;", ":= idle;", "idle"),
        ("pc[1] = inside;", "pc[1] = inside--x\n; DEFINE inside--x := waiting;", "locked"),
        (" | turn = i", "", "dead end"),
    ] {
        assert!(good.contains(from));
        refused(&mutex, model(good.replace(from, to)), reason);
    }
    let unlocked = parsed(read("mutex/exercise.toml").replace(LOCK_BEGIN, "").replace(LOCK_END, ""));
    refused(&unlocked, model(good.replace("both := ", "both := false & ")), "`both`");

    let (light, good) = (exercise("traffic-light"), read("traffic-light/solutions/amber.smv"));
    let locked = "ASSIGN init(light) := red;";
    refused(&light, model(good.replace(locked, &format!("/--\n{locked}\n--/"))), "locked");
    refused(&light, model(good.replace(locked, "") + "MODULE unused\n" + locked), "locked");
    refused(&light, model(good + "INVAR light != amber"), "INVAR");
}

#[test]
fn a_formula_is_judged_by_its_meaning() {
    for (name, task, text, reason) in [
        ("requests", "response", "req -> F ack", "too weak"),
        ("requests", "response", "G (req -> ack)", "too strong"),
        ("requests", "response", "F ack", "incomparable"),
        ("requests", "response", "G ack -- expect: fails", "too strong"),
        ("requests", "response", "TRUE) | (TRUE", "cannot be read"),
        ("requests", "response", "G ?x{req}", "query"),
        ("branching", "recovery", "AG AF ack", "does not say"),
        ("branching", "recovery", "AG EBF 0..30 ack", "does not say"),
        ("requests", "response", "-- to do", "cannot be read"),
    ] {
        refused(&exercise(name), answering(task, text), reason);
    }
}

#[test]
fn ctl_formulas_that_differ_only_where_a_model_parts_for_good_are_told_apart() {
    for (reference, answer) in [
        ("AG EF ack", "EF AG EF ack"),
        ("EF AG ack", "AG EF AG ack"),
        ("AG EF ack", "EG EF ack"),
        ("AF AG ack", "AF EG ack"),
        ("EF AG req & EF AG ack", "EF AG (req & ack)"),
        ("AG (req -> EF ack)", "AG (req -> EF ack) | EF AG ack"),
    ] {
        let source = read("branching/exercise.toml").replace("AG EF ack", reference);
        refused(&parsed(source), answering("recovery", answer), "does not say");
    }
}

#[test]
fn a_trap_that_fairness_would_hide_earns_nothing() {
    let fair = parsed(read("counter/exercise.toml").replace("INIT n = 0", "INIT n = 0 FAIRNESS n = 0"));
    let good = fair.starter.text.clone() + "n = 3 : n := 0\n";
    assert_eq!(score(&fair, &model(good.clone())), 6);
    let trap = good.replace("n = 3 :", "n = 3 & !t :") + "n = 3 : t := true VAR t : boolean; INIT !t";
    refused(&fair, model(trap), "no fair path");

    // A step of value M may lead to a trap too, or be the only way on.
    let starter =
        "NAME m ALGEBRA kleene VAR n : 0..2; INIT n = 0 FAIRNESS n = 0 RULES rule up when n = 0 : n := 1\n";
    let task = r#"{ id = "t", kind = "model", title = "", points = 1, possible = [{ formula = "EF n > 0 | n = 0" }] }"#;
    let partial =
        parsed(format!("id = 'e'\ntitle = ''\nstatement = ''\nstarter = '''{starter}'''\ntask = [{task}]"));
    assert_eq!(score(&partial, &model(format!("{starter}rule back when n = 1 & M : n := 0"))), 1);
    let trap =
        "rule back when n = 1 : n := 0  rule fall when n = 1 & M : n := 2  rule lie when n = 2 : n := 2";
    refused(&partial, model(format!("{starter}{trap}")), "no fair path");

    // The same trap, where the constraint is on a step or is compassion.
    for fairness in ["FAIRNESS go", "COMPASSION (TRUE, n = 0)"] {
        let starter = format!("MODULE main IVAR go : boolean; VAR n : 0..3; INIT n = 0 {fairness}\n");
        let task = r#"{ id = "t", kind = "model", title = "", points = 1, possible = [{ formula = "AG EF n = 1" }] }"#;
        let fair = parsed(format!(
            "id = 'e'\ntitle = ''\nstatement = ''\nstarter = '''{starter}'''\ntask = [{task}]"
        ));
        assert_eq!(score(&fair, &model(starter.clone())), 1);
        refused(&fair, model(starter + "TRANS n = 3 -> !go & next(n) = 3"), "no fair path");
    }
}

#[test]
fn a_right_answer_counts_however_it_is_spelled() {
    for (name, task, text) in [
        ("requests", "response", "`G (req -> F ack)`."),
        ("requests", "response", "```ltl\nG (req -> F ack)\n```"),
        ("requests", "Response", "LTLSPEC G(req->F ack);"),
        ("requests", "response", "□(req → ◇ack)."),
        ("branching", "recovery", "SPEC AG (EBF 0..30 ack | EF ack)"),
        ("partial", "safe", " Maybe. "),
        ("partial", "opens", "⊤"),
        ("fairness", "unfair", "No"),
        ("queries", "after", "`door in {jammed, shut}`"),
    ] {
        assert_eq!(score(&exercise(name), &answering(task, text)), 2, "{text}");
    }
    let (mutex, good) = (exercise("mutex"), read("mutex/solutions/peterson.gc"));
    for text in [
        format!("```\n{good}```"),
        good.replace("idle & pc[1] = idle", "idle--the first\n&pc[1]=idle"),
        good.replace("idle & pc[1] = idle", "idle /-- the first --/ & pc[1] = idle"),
    ] {
        assert_eq!(score(&mutex, &model(text.clone())), 6, "{text}");
    }
    for key in ["model", "repair"] {
        assert_eq!(score(&mutex, &answering(key, &good)), 6);
    }
    // An index of a locked rule is no value of the algebra, though `T` is.
    let indexed = |text: String| {
        text.replace(
            "leave(i in 0..1) when pc[i] = inside : pc[i]",
            "leave(t in 0..1) when pc[t] = inside : pc[t]",
        )
    };
    assert_eq!(
        score(&parsed(indexed(read("mutex/exercise.toml"))), &model(indexed(good) + "VAR t : boolean;")),
        6
    );

    let states = r#"[{ message = "ready" }, { message = "lost" }, { message = "ready" }]"#;
    let text = format!("answers.starve = {{ states = {states}, loop = 0 }}");
    assert_eq!(
        score(&exercise("fairness"), &read_submission(&SourceFile { name: "a".into(), text }).unwrap()),
        2
    );
}

#[test]
fn an_authors_slip_is_placed_in_the_file() {
    let good = read("counter/exercise.toml");
    for (from, to) in [
        ("n := n + 1", "n := oops"),
        ("EF n = 3", "EF oops"),
        ("points", "oops"),
        ("\"EF n = 3\"", "\"F n = 3 -- oops\""),
        (LOCK_END, "-- end lock oops"),
    ] {
        let text = good.replace(from, to);
        let line = text.lines().position(|line| line.contains("oops")).unwrap() as u32 + 1;
        let errors = read_exercise(&SourceFile { name: "e.toml".into(), text }).unwrap_err();
        assert_eq!(errors[0].location.as_ref().unwrap().line, line, "{errors:?}");
    }
}
