//! Random programs of three tasks, against a plain interpreter. That keeps every variable, and has a task take a
//! step of its own to start waiting, so it shares neither the reductions nor their shortcuts.

use crate::*;
use fastrand::Rng;
use std::collections::{BTreeSet, HashSet};

const TASKS: usize = 3;
/// Every variable has the values from 0 to this.
const TOP: u8 = 2;
/// Each task has `V0` and `V1`. `V2` is shared, and `V3` is the parameter of the present `accept`.
const SHARED: usize = 2;
const PARAMETER: usize = 3;

/// `(V + by) mod 3`, or without the `mod`, which can leave the range.
#[derive(Clone, Copy)]
struct Value {
    var: usize,
    by: u8,
    wraps: bool,
}

/// The entry 0 has an `in` parameter, and the entry 1 an `in out` one.
enum Statement {
    Assign(usize, Value),
    If(Value, Vec<Statement>, Vec<Statement>),
    While(usize, Vec<Statement>),
    Call { task: usize, entry: usize, var: usize, otherwise: Otherwise },
    Select(Vec<Arm>, Otherwise),
}

struct Arm {
    guard: Option<usize>,
    entry: usize,
    body: Vec<Statement>,
}

enum Otherwise {
    Wait,
    Terminate,
    Else(Vec<Statement>),
    Delay(Vec<Statement>),
}

fn statements(rng: &mut Rng, own: usize, depth: usize, in_body: bool) -> Vec<Statement> {
    (0..rng.usize(usize::from(depth > 1)..=depth + 1)).map(|_| statement(rng, own, depth, in_body)).collect()
}

fn statement(rng: &mut Rng, own: usize, depth: usize, in_body: bool) -> Statement {
    let value =
        Value { var: rng.usize(..3 + usize::from(in_body)), by: rng.u8(..=TOP), wraps: rng.u8(..5) > 0 };
    let inner = |rng: &mut Rng| statements(rng, own, depth.saturating_sub(1), in_body);
    let otherwise = |rng: &mut Rng, choices| match rng.u8(..choices) {
        0 if depth > 0 => Otherwise::Else(inner(rng)),
        1 if depth > 0 => Otherwise::Delay(inner(rng)),
        5.. => Otherwise::Terminate,
        _ => Otherwise::Wait,
    };
    match rng.u8(..10) {
        0 if depth > 0 => Statement::If(value, inner(rng), inner(rng)),
        1 | 2 if depth > 0 => Statement::While(rng.usize(..3), inner(rng)),
        3..=5 if own > 0 || rng.bool() => {
            let task = if own == 0 || rng.u8(..4) == 0 { (own + 1) % TASKS } else { 0 };
            Statement::Call { task, entry: rng.usize(..2), var: rng.usize(..3), otherwise: otherwise(rng, 5) }
        }
        3..=7 if !in_body && (own == 0 || rng.u8(..3) == 0) => {
            let arm = |rng: &mut Rng| {
                let (entry, mut body) = (rng.usize(..2), statements(rng, own, 0, true));
                body.extend((entry == 1).then_some(Statement::Assign(PARAMETER, value)));
                Arm { guard: (rng.u8(..3) == 0).then(|| rng.usize(..3)), entry, body }
            };
            Statement::Select((0..rng.usize(1..4)).map(|_| arm(rng)).collect(), otherwise(rng, 8))
        }
        _ => Statement::Assign(rng.usize(..3), value),
    }
}

const FORMALS: [&str; 2] = ["E0 (V3 : Small)", "E1 (V3 : in out Small)"];

fn print(statements: &[Statement]) -> String {
    let value = |it: &Value| format!("(V{} + {}){}", it.var, it.by, if it.wraps { " mod 3" } else { "" });
    let ending = |otherwise: &Otherwise| match otherwise {
        Otherwise::Wait => "end select;".into(),
        Otherwise::Terminate => "or terminate; end select;".into(),
        Otherwise::Else(rest) => format!("else {} end select;", print(rest)),
        Otherwise::Delay(rest) => format!("or delay 1.0; {} end select;", print(rest)),
    };
    let arm = |Arm { guard, entry, body }: &Arm| {
        let guard = guard.map_or(String::new(), |var| format!("when V{var} /= 1 => "));
        format!("{guard}accept {} do {} end;", FORMALS[*entry], print(body))
    };
    let one = |statement: &Statement| match statement {
        Statement::Assign(var, it) => format!("V{var} := {};", value(it)),
        Statement::If(it, then, rest) => {
            format!("if {} = 0 then {} else {} end if;", value(it), print(then), print(rest))
        }
        Statement::While(var, body) => format!("while V{var} /= 2 loop {} end loop;", print(body)),
        Statement::Call { task, entry, var, otherwise: Otherwise::Wait } => {
            format!("T{task}.E{entry} (V{var});")
        }
        Statement::Call { task, entry, var, otherwise } => {
            format!("select T{task}.E{entry} (V{var}); {}", ending(otherwise))
        }
        Statement::Select(arms, rest) => {
            format!("select {} {}", arms.iter().map(arm).collect::<Vec<_>>().join("\nor "), ending(rest))
        }
    };
    statements.iter().map(|it| one(it) + "\n").collect::<String>() + "null;"
}

/// What a task has still to do. Statements are told apart by their addresses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Job {
    Run(*const Statement),
    Store(usize, u8),
    /// A call with its argument, or a `select` with its open arms as bits.
    Wait(*const Statement, u8),
    /// The guards of a `select` that are computed, and those of them that are open.
    Guards(*const Statement, usize, u8),
    Held,
    /// Ends a rendezvous with this caller, whose variable may take the result.
    Release(usize, Option<usize>),
    Complete,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    jobs: [Vec<Job>; TASKS],
    values: [[u8; 4]; TASKS],
}

#[derive(Default)]
struct Findings {
    has_fault: bool,
    has_deadlock: bool,
    /// The values that `T0.V0` and `T1.V0` have together, and whether the program has then terminated.
    seen: BTreeSet<(u8, u8, bool)>,
}

struct Interpreter<'p>(std::collections::HashMap<*const Statement, &'p Statement>, Findings);

impl<'p> Interpreter<'p> {
    fn push(&mut self, state: &mut State, task: usize, statements: &'p [Statement]) {
        for statement in statements.iter().rev() {
            self.0.insert(statement, statement);
            state.jobs[task].push(Job::Run(statement));
        }
    }

    fn waiting(&self, state: &State, task: usize) -> Option<(&'p Statement, u8)> {
        if let Some(Job::Wait(statement, detail)) = state.jobs[task].last() {
            Some((self.0[statement], *detail))
        } else {
            None
        }
    }

    /// With each, whether the caller and the acceptor wait.
    fn meetings(&mut self, state: &State) -> Vec<(State, [(usize, bool); 2])> {
        let mut meetings = Vec::new();
        for caller in 0..TASKS {
            let Some((&Statement::Call { task, entry, var, ref otherwise }, argument)) =
                self.waiting(state, caller)
            else {
                continue;
            };
            let Some((Statement::Select(arms, rest), open)) = self.waiting(state, task) else { continue };
            let waits =
                [(caller, otherwise), (task, rest)].map(|(who, it)| (who, !matches!(it, Otherwise::Else(_))));
            for (_, arm) in
                arms.iter().enumerate().filter(|(at, arm)| open >> at & 1 == 1 && arm.entry == entry)
            {
                let mut next = state.clone();
                *next.jobs[caller].last_mut().unwrap() = Job::Held;
                *next.jobs[task].last_mut().unwrap() = Job::Release(caller, (entry == 1).then_some(var));
                next.values[task][PARAMETER] = argument;
                self.push(&mut next, task, &arm.body);
                meetings.extend((waits[0].1 || waits[1].1).then_some((next, waits)));
            }
        }
        meetings
    }

    fn own_step(&mut self, state: &State, task: usize, is_awaited: bool) -> Option<State> {
        let (mut next, holder) = (state.clone(), |var| if var == SHARED { 0 } else { task });
        let read = |var: usize| state.values[holder(var)][var];
        let value = |it: &Value| (read(it.var) + it.by) % if it.wraps { TOP + 1 } else { u8::MAX };
        match next.jobs[task].pop()? {
            Job::Held => return None,
            Job::Complete => {}
            Job::Store(var, value) => {
                self.1.has_fault |= value > TOP;
                next.values[holder(var)][var] = value.min(TOP);
            }
            Job::Release(caller, var) => {
                next.jobs[caller].pop();
                match var {
                    Some(SHARED) => next.jobs[caller].push(Job::Store(SHARED, read(PARAMETER))),
                    Some(var) => next.values[caller][var] = read(PARAMETER),
                    None => {}
                }
            }
            Job::Guards(statement, done, open) => {
                let Statement::Select(arms, _) = self.0[&statement] else { unreachable!() };
                let is_open = |arm: &Arm| u8::from(arm.guard.is_none_or(|var| read(var) != 1));
                let job =
                    arms.get(done).map(|arm| Job::Guards(statement, done + 1, open | is_open(arm) << done));
                next.jobs[task].push(job.unwrap_or(Job::Wait(statement, open)));
            }
            Job::Wait(statement, _) => match self.0[&statement] {
                Statement::Call { task, .. } if state.jobs[*task].is_empty() => return None,
                Statement::Call { otherwise, .. } | Statement::Select(_, otherwise) => match otherwise {
                    Otherwise::Else(rest) | Otherwise::Delay(rest) if !is_awaited => {
                        self.push(&mut next, task, rest)
                    }
                    _ => return None,
                },
                _ => unreachable!(),
            },
            Job::Run(statement) => match self.0[&statement] {
                Statement::Assign(var, it) => next.jobs[task].push(Job::Store(*var, value(it))),
                Statement::If(it, then, rest) => {
                    self.push(&mut next, task, if value(it) == 0 { then } else { rest })
                }
                Statement::While(var, _) if read(*var) == 2 => {}
                Statement::While(_, body) => {
                    next.jobs[task].push(Job::Run(statement));
                    self.push(&mut next, task, body);
                }
                Statement::Call { var, .. } => next.jobs[task].push(Job::Wait(statement, read(*var))),
                Statement::Select(..) => next.jobs[task].push(Job::Guards(statement, 0, 0)),
            },
        }
        Some(next)
    }
}

fn interpret(tasks: &[Vec<Statement>]) -> Findings {
    let (mut interpreter, mut start) =
        (Interpreter(Default::default(), Findings::default()), State::default());
    start.jobs.fill(vec![Job::Complete]);
    tasks.iter().enumerate().for_each(|(task, body)| interpreter.push(&mut start, task, body));
    let (mut seen, mut pending) = (HashSet::from([start.clone()]), vec![start]);
    while let Some(state) = pending.pop() {
        let meetings = interpreter.meetings(&state);
        let is_awaited = |task| meetings.iter().any(|(_, [a, b])| a.0 == task && b.1 || b.0 == task && a.1);
        let mut next: Vec<State> =
            (0..TASKS).filter_map(|task| interpreter.own_step(&state, task, is_awaited(task))).collect();
        next.extend(meetings.into_iter().map(|(next, _)| next));
        let may_end = |task: usize| {
            state.jobs[task].is_empty()
                || matches!(
                    interpreter.waiting(&state, task),
                    Some((Statement::Select(_, Otherwise::Terminate), _))
                )
        };
        let has_terminated = (0..TASKS).all(may_end);
        interpreter.1.has_deadlock |= next.is_empty() && !has_terminated;
        interpreter.1.seen.insert((state.values[0][0], state.values[1][0], has_terminated));
        pending.extend(next.into_iter().filter(|state| seen.insert(state.clone())));
    }
    interpreter.1
}

#[test]
fn random_programs_do_what_a_plain_interpreter_does() {
    let (seeds, mut tally) = (std::env::var("SEEDS").map_or(300, |it| it.parse().unwrap()), [0; 3]);
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let tasks: Vec<_> = (0..TASKS).map(|task| statements(rng, task, 2, false)).collect();
        let mut declarations = "subtype Small is Integer range 0 .. 2; V2 : Small := 0;\n".to_string();
        (0..TASKS).for_each(|task| {
            declarations += &format!("task T{task} is entry {}; end;\n", FORMALS.join("; entry "))
        });
        for (task, body) in tasks.iter().enumerate() {
            declarations +=
                &format!("task body T{task} is V0, V1 : Small := 0; begin\n{}\nend;\n", print(body));
        }
        let (text, expected) = (program(&declarations, "null;"), interpret(&tasks));
        let cases = (0..18).map(|case| (case % 3, case / 3 % 3, case >= 9));
        let formulas: Vec<_> = cases
            .clone()
            .map(|(a, b, end)| format!("EF (T0.V0 = {a} & T1.V0 = {b} & (terminated | {}))", !end))
            .collect();
        let formulas: Vec<&str> = formulas.iter().map(String::as_str).collect();
        // Without the formulas, more variables are dead or left out.
        for formulas in [&[][..], &formulas] {
            let report = run(&Request {
                audit: formulas.is_empty(),
                skip_traces: !formulas.is_empty(),
                ..request(&text, "", formulas)
            });
            assert_eq!(report.is_refused(), expected.has_fault, "seed {seed}\n{text}\n{:?}", errors(&report));
            assert_eq!(
                report.dead_end,
                (!expected.has_fault).then_some(expected.has_deadlock),
                "seed {seed}\n{text}"
            );
            for ((a, b, end), property) in cases.clone().zip(&report.properties) {
                let is_seen = expected.seen.contains(&(a, b, true)) || expected.seen.contains(&(a, b, end));
                assert_eq!(
                    property.verdict == Verdict::Holds,
                    is_seen,
                    "seed {seed}: {}\n{text}",
                    property.text
                );
            }
        }
        tally[if expected.has_fault { 0 } else { 1 + usize::from(expected.has_deadlock) }] += 1;
    }
    println!("{tally:?} with a fault, sound, and with a deadlock");
    assert!(tally.iter().all(|&count| count >= seeds / 50), "{tally:?}");
}
