//! Random specifications give what a plain search with a plain evaluation gives.
//!
//! `SPECS=folder` also writes them out, with fairness and temporal properties, for a comparison with TLC.

mod exprs;
#[path = "../support/mod.rs"]
mod support;

use exprs::{Expr, Generator, State, expr};
use std::collections::BTreeSet;
use support::{Findings, findings, request, translated};

const PRELUDE: &str = r"EXTENDS Integers, FiniteSets, Sequences
VARIABLES n, b, s, f, q
vars == <<n, b, s, f, q>>
Least(S) == CHOOSE x \in S : \A y \in S : x <= y
RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET x == Least(S) IN x + Sum(S \ {x})
Init == n \in {0, 1} /\ b = FALSE /\ s = {n} /\ f = [i \in 0..2 |-> 0] /\ q = <<0>>
";
const VARIABLES: [&str; 5] = ["n", "b", "s", "f", "q"];

/// The next states, which differ from the given one in one variable at most.
fn update(it: &mut Generator, variable: usize) -> Expr<Vec<State>> {
    fn set<T: 'static>(name: &str, (x, a): Expr<T>, put: fn(&mut State, T)) -> Expr<Vec<State>> {
        expr(format!("{name}' = {x}"), move |it| {
            let mut next = it.clone();
            put(&mut next, a(it)?);
            Some(vec![next])
        })
    }
    match (variable, it.rng.u8(..8)) {
        (_, 0..3) => expr(format!("UNCHANGED {}", VARIABLES[variable]), |it| Some(vec![it.clone()])),
        (_, 3) => {
            let ((x, a), (y, b), (z, c)) = (it.truth(1), update(it, variable), update(it, variable));
            expr(format!("(IF {x} THEN {y} ELSE {z})"), move |it| if a(it)? { b(it) } else { c(it) })
        }
        (_, 4) => {
            let (x, a) = update(it, variable);
            let text = format!("[{x}]_{}", VARIABLES[variable]);
            expr(text, move |it| Some([a(it)?, vec![it.clone()]].concat()))
        }
        (0, 5) => {
            let (x, a) = it.set(1);
            expr(format!("n' \\in {x}"), move |it| {
                Some(a(it)?.into_iter().map(|n| State { n, ..it.clone() }).collect())
            })
        }
        (0, _) => set("n", it.small(2), |state, n| state.n = n),
        (1, _) => set("b", it.truth(2), |state, b| state.b = b),
        (2, _) => set("s", it.set(2), |state, s| state.s = s),
        (3, _) => {
            let changes = [(); 2].map(|()| (it.small(0), it.small(1)));
            let written = changes.each_ref().map(|((x, _), (y, _))| format!("![{x}] = (@ + {y}) % 2"));
            let changed = expr(format!("[f EXCEPT {}]", written.join(", ")), move |it| {
                changes.iter().try_fold(it.f, |mut f, ((_, key), (_, more))| {
                    f[key(it)? as usize] = (f[key(it)? as usize] + more(it)?) % 2;
                    Some(f)
                })
            });
            set("f", changed, |state, f| state.f = f)
        }
        _ => set("q", it.sequence(2), |state, q| state.q = q),
    }
}

fn action(it: &mut Generator, depth: u32) -> Expr<Vec<State>> {
    match it.rng.u8(..if depth == 0 { 1 } else { 4 }) {
        1 => {
            let ((x, a), (y, b)) = (action(it, depth - 1), action(it, depth - 1));
            expr(format!("({x}\n    \\/ {y})"), move |it| Some([a(it)?, b(it)?].concat()))
        }
        2 => {
            let ((x, a), (k, (y, b))) = (it.set(0), it.binding(|it| action(it, depth - 1)));
            expr(format!("(\\E {k} \\in {x} : {y})"), move |it| {
                Some(a(it)?.into_iter().map(|value| b(&it.with(value))).collect::<Option<Vec<_>>>()?.concat())
            })
        }
        _ => {
            let ((x, guard), updates) = (it.truth(2), [0, 1, 2, 3, 4].map(|variable| update(it, variable)));
            let text = updates.iter().fold(x, |text, (y, _)| format!("{text} /\\ {y}"));
            expr(format!("({text})"), move |it| {
                let mut all = Vec::from_iter(guard(it)?.then(|| State { bound: Vec::new(), ..it.clone() }));
                for (variable, (_, update)) in updates.iter().enumerate() {
                    let choices = if all.is_empty() { Vec::new() } else { update(it)? };
                    all = all
                        .iter()
                        .flat_map(|old| choices.iter().map(|new| merged(old, new, variable)))
                        .collect();
                }
                Some(all)
            })
        }
    }
}

fn merged(old: &State, new: &State, variable: usize) -> State {
    let from = |own| if own == variable { new } else { old };
    State {
        n: from(0).n,
        b: from(1).b,
        s: from(2).s.clone(),
        f: from(3).f,
        q: from(4).q.clone(),
        bound: Vec::new(),
    }
}

fn search(actions: &[Expr<Vec<State>>], invariants: &[Expr<bool>]) -> Option<Findings> {
    let mut pending = Vec::from([0, 1].map(|n| State { n, s: [n].into(), q: vec![0], ..State::default() }));
    let (mut seen, mut has_deadlock) = (BTreeSet::from_iter(pending.clone()), false);
    while let Some(state) = pending.pop() {
        let next = actions.iter().map(|(_, action)| action(&state)).collect::<Option<Vec<_>>>()?.concat();
        has_deadlock |= next.is_empty();
        pending.extend(next.into_iter().filter(|next| seen.insert(next.clone())));
    }
    let verdicts =
        invariants.iter().map(|(_, holds)| seen.iter().all(|state| holds(state) == Some(true))).collect();
    Some(Findings { states: seen.len().to_string(), has_deadlock, verdicts })
}

/// Fairness, and a property that needs it.
fn liveness(it: &mut Generator) -> String {
    let mut text = "Spec == Init /\\ [][Next]_vars".to_string();
    for action in ["A0", "A1", "A2", "Next"] {
        let (kind, subscript) =
            (["WF", "SF"][it.rng.usize(..2)], ["vars", "vars", "n", "<<b, f>>"][it.rng.usize(..4)]);
        text +=
            &if it.rng.u8(..3) > 0 { format!(" /\\ {kind}_{subscript}({action})") } else { String::new() };
    }
    let [p, q] = [(); 2].map(|()| it.truth(1).0);
    let shapes = [
        format!("[]<>{p}"),
        format!("<>[]{p}"),
        format!("{p} ~> {q}"),
        format!("[]<>{p} => []<><<A0>>_vars"),
        format!("[][{p} => {q}']_<<n, s>>"),
        format!("[]({p} => <>(ENABLED A1))"),
        "WF_vars(A1 \\/ A2)".into(),
        "SF_n(A0)".into(),
    ];
    format!("{text}\nLive == {}\n", shapes[it.rng.usize(..shapes.len())])
}

#[test]
fn specifications_mean_what_a_plain_evaluation_says() {
    let (mut with_error, mut large, mut deadlocked, mut upheld) = (0, 0, 0, 0);
    for seed in 0..300 {
        let mut it = Generator { rng: fastrand::Rng::with_seed(seed), bound: 0, is_risky: seed % 4 == 0 };
        let actions = [(); 3].map(|()| action(&mut it, 2));
        it.is_risky = false;
        let invariants = [(); 3].map(|()| it.truth(3));
        let mut body = PRELUDE.to_string();
        body.extend(actions.iter().zip(0..).map(|((text, _), at)| format!("A{at} == {text}\n")));
        body.extend(invariants.iter().zip(0..).map(|((text, _), at)| format!("I{at} == {text}\n")));
        body += &format!("Next == A0 \\/ A1 \\/ A2\n{}", liveness(&mut it));
        let (request, expected) =
            (request(&body, "SPECIFICATION Spec INVARIANTS I0 I1 I2"), search(&actions, &invariants));
        if let Some(folder) = std::env::var_os("SPECS") {
            let text = request.files[0].text.replace("MODULE M", &format!("MODULE M{seed}"));
            std::fs::write(std::path::Path::new(&folder).join(format!("M{seed}.tla")), text).unwrap();
        }
        // With no patience, the tables are completed without a list of the states.
        for patience in [0, usize::MAX] {
            let (translation, _) = translated(&request, patience);
            assert!(
                translation.model.is_some() || translation.excerpt.is_some(),
                "{:?}\n{body}",
                translation.diagnostics
            );
            assert_eq!(
                translation.model.and_then(findings),
                expected,
                "seed {seed}, patience {patience}\n{body}"
            );
        }
        with_error += usize::from(expected.is_none());
        if let Some(Findings { states, has_deadlock, verdicts }) = expected {
            large += usize::from(states.len() > 2);
            deadlocked += usize::from(has_deadlock);
            upheld += usize::from(verdicts.contains(&true));
        }
    }
    assert!(
        [with_error, large, deadlocked, upheld].iter().all(|&count| count > 20),
        "{with_error} {large} {deadlocked} {upheld}"
    );
}
