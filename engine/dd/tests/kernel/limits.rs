use crate::{equality, manager, single_vars};
use std::ops::ControlFlow;
use tertium_dd::{Direction, Event, Events, Limits, Manager, Stop, Var};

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
fn work_from_outside_meets_the_same_limits() {
    let manager = manager(Limits::default());
    let charging = |step: usize, count: usize| (0..count).try_for_each(|_| manager.charge(step));
    charging(7, 10_000).unwrap();
    charging(1 << 20, 1).unwrap();
    assert_eq!(manager.work(), 70_000 + (1 << 20));
    assert_eq!(manager.within_budget(100, || charging(1, 99)), Ok(Some(())));
    assert_eq!(manager.within_budget(100, || charging(1, 100)), Ok(None));
    // When the outer budget ends, the inner job does not get to go on.
    let inner = || manager.within_budget(1000, || charging(1, 200));
    assert_eq!(manager.within_budget(100, inner), Ok(None));
}

#[test]
fn memory_is_counted_in_nodes_and_thresholds_shrink() {
    assert_eq!(Limits::for_bytes(1 << 20).nodes, 1 << 14);
    assert_eq!(Limits::for_bytes(u64::MAX).nodes, Limits::default().nodes);
    // The cache has 27 bits for a node's number, and sifting needs some to spare.
    assert!((1 << 26..1 << 27).contains(&Limits::default().nodes));
    let holding = manager(Limits::default());
    let _equal = equality(&holding, &holding.add_group(8), &holding.add_group(8));
    assert!(
        (holding.live_nodes()..4 * holding.live_nodes()).contains(&Limits::for_bytes(holding.bytes()).nodes)
    );
    let shrunk = manager(Limits { shrink: 8, ..Limits::default() });
    assert_eq!([80, 1].map(|usual| shrunk.threshold(usual)), [10, 1]);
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
