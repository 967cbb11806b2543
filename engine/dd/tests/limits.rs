use num_bigint::BigUint;
use std::ops::ControlFlow;
use tertium_dd::{Bdd, Direction, Event, Events, Limits, Manager, Result, Stop, Var};

fn manager(limits: Limits) -> Manager {
    Manager::new(limits, Box::new(|_| ControlFlow::Continue(())))
}

/// Two numbers are equal. It needs 2^n nodes while one stands wholly above the other.
fn equality(manager: &Manager, left: &[Var], right: &[Var]) -> Result<Bdd> {
    left.iter().zip(right).try_fold(manager.constant(true), |all, (a, b)| {
        all.and(&manager.literal(a.plain())?.iff(&manager.literal(b.plain())?)?)
    })
}

fn single_vars(manager: &Manager, count: usize) -> Vec<Var> {
    (0..count).flat_map(|_| manager.add_group(1)).collect()
}

#[test]
fn each_limit_is_a_value_and_leaves_the_manager_sound() {
    let cramped = manager(Limits { nodes: 5000, ..Limits::default() });
    let (left, right) = (cramped.add_group(20), cramped.add_group(20));
    assert_eq!(equality(&cramped, &left, &right), Err(Stop::Memory));
    assert_eq!(
        equality(&cramped, &left[..3], &right[..3]).unwrap().count(&[&left[..3], &right[..3]].concat()),
        8u8.into()
    );

    let hurried = Manager::new(Limits::default(), Box::new(|_| ControlFlow::Break(())));
    let (left, right) = (hurried.add_group(20), hurried.add_group(20));
    assert_eq!(equality(&hurried, &left, &right), Err(Stop::Time));

    let thrifty = manager(Limits::default());
    let (left, right) = (thrifty.add_group(16), thrifty.add_group(16));
    let inner = || thrifty.within_budget(u64::MAX, || equality(&thrifty, &left, &right));
    assert_eq!(thrifty.within_budget(100, inner), Ok(None));
    assert!(inner().unwrap().is_some());
}

#[test]
fn sifting_starts_by_itself_and_finds_the_interleaved_order() {
    let manager = manager(Limits { nodes: 1 << 20, ..Limits::default() });
    let (left, right) = (single_vars(&manager, 40), single_vars(&manager, 40));
    let equal = equality(&manager, &left, &right).unwrap();
    manager.sift().unwrap();
    assert!(equal.size() < 200, "{} nodes", equal.size());
    assert_eq!(equal.count(&[left, right].concat()), BigUint::from(1u8) << 40);
    drop(equal);
    assert_eq!(manager.live_nodes(), 2);
}

#[test]
fn depth_needs_no_stack() {
    const LENGTH: usize = 20_000;
    let token_passes_down_a_line = || {
        let manager = manager(Limits { depth: 100, ..Limits::default() });
        let vars = single_vars(&manager, LENGTH);
        let pass = |pair: &[Var]| Event {
            relation: manager.cube([(pair[1].plain(), true), (pair[0].primed(), true)]).unwrap(),
            writes: manager.bit_set([pair[0].plain()]).unwrap(),
        };
        let events = Events::new(vars.windows(2).map(pass).collect());
        let start = manager.cube(vars.iter().map(|var| (var.plain(), var.index() == LENGTH - 1))).unwrap();
        let reached = events.saturate(Direction::Forward, &start, &manager.constant(true), u64::MAX).unwrap();
        assert!(reached.complete);
        assert_eq!(reached.set.minus(&start).unwrap().count(&vars), (LENGTH - 1).into());
    };
    std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(token_passes_down_a_line)
        .unwrap()
        .join()
        .unwrap();
}
