use crate::{equality, manager, single_vars};
use num_bigint::BigUint;
use tertium_dd::{Limits, Manager, Var};

fn positions(manager: &Manager, vars: &[Var]) -> Vec<usize> {
    vars.iter().map(|&var| manager.group_position(var)).collect()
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
fn one_operation_that_swells_is_stopped_for_a_better_order() {
    let manager = manager(Limits::default());
    let (left, right) = (single_vars(&manager, 20), single_vars(&manager, 20));
    let [low, high] =
        [0..10, 10..20].map(|half| equality(&manager, &left[half.clone()], &right[half]).unwrap());
    assert_eq!(positions(&manager, &left), Vec::from_iter(0..20));
    // In this order it would have three million nodes.
    assert!(low.and(&high).unwrap().size() < 1000);
}

#[test]
fn a_new_variable_goes_below_its_anchor_s_group_or_to_the_top() {
    let manager = manager(Limits::default());
    let [first, none, second] = [2, 0, 3].map(|size| manager.add_group(size));
    assert_eq!((none, positions(&manager, &second)), (vec![], vec![2, 2, 2]));
    let added = manager.insert_vars(&[Some(second[1]), None, Some(first[0])]);
    assert_eq!(positions(&manager, &[first[1], second[0]]), [1, 4]);
    assert_eq!(positions(&manager, &added), [7, 0, 3]);
    assert_eq!(manager.var_count(), 8);
}

#[test]
fn sifting_raises_a_selector_unless_it_is_on_the_floor() {
    for is_floor in [false, true] {
        let manager = manager(Limits::default());
        let vars = single_vars(&manager, 8);
        let selector = if is_floor { manager.add_floor(1) } else { manager.add_group(1) }[0];
        manager.add_floor(0);
        let [first, second] = vars.as_chunks::<4>().0 else { unreachable!() };
        let [first, second] = [first, second].map(|half| equality(&manager, &half[..2], &half[2..]).unwrap());
        let _chosen = manager.literal(selector.plain()).unwrap().if_then_else(&first, &second).unwrap();
        manager.sift().unwrap();
        assert_eq!(manager.group_position(selector) == 8, is_floor);
    }
}

#[test]
fn starting_afresh_brings_back_the_first_order() {
    let manager = manager(Limits::default());
    let vars = single_vars(&manager, 12);
    let equal = equality(&manager, &vars[..6], &vars[6..]).unwrap();
    let size = equal.size();
    manager.sift().unwrap();
    assert_eq!(equal.size(), 3 * 6 - 1);
    manager.start_afresh().unwrap();
    assert_eq!((positions(&manager, &vars), equal.size()), ((0..12).collect(), size));
}
