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
fn sifting_leaves_the_floor_at_the_bottom() {
    for floor_size in [0, 1] {
        let manager = manager(Limits::default());
        let (left, right) = (single_vars(&manager, 4), single_vars(&manager, 4));
        let floor = manager.add_floor(floor_size);
        // The last variable belongs beside the first.
        let partners: Vec<Var> = floor.iter().chain(right.iter().rev()).copied().collect();
        let equal = equality(&manager, &left, &partners).unwrap();
        let before = equal.size();
        manager.sift().unwrap();
        assert!(equal.size() < before);
        assert_eq!(positions(&manager, &floor), [8][..floor_size]);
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
