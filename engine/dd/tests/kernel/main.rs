mod course;
mod limits;
mod order;
mod truth_tables;

use std::ops::ControlFlow;
use tertium_dd::{Bdd, Limits, Manager, Result, Var};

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
