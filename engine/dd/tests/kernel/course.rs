//! A fault in the cache, the collector or the sifter leaves every result right, and only makes it dearer.
//! Work is counted and not timed, so these jobs must take the same course on every machine. After a change of
//! strategy that the benchmark bears out, `cargo insta review` takes the new figures.

use crate::{equality, single_vars};
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium_dd::{Bdd, Direction, Event, Events, Limits, Manager, Result, Var};

/// The ways to place seven queens.
fn queens(manager: &Manager) -> Result<(Bdd, Vec<Var>)> {
    const SIDE: usize = 7;
    let squares = single_vars(manager, SIDE * SIDE);
    let attacks = |a: usize, b: usize| {
        let (rows, columns) = ((a / SIDE).abs_diff(b / SIDE), (a % SIDE).abs_diff(b % SIDE));
        a != b && (rows == 0 || columns == 0 || rows == columns)
    };
    let alone_at = |at: usize| {
        let seen = (0..squares.len()).filter(|&other| other == at || attacks(at, other));
        manager.cube(seen.map(|other| (squares[other].plain(), other == at)))
    };
    let row =
        |row: usize| manager.any((row * SIDE..(row + 1) * SIDE).map(alone_at).collect::<Result<Vec<_>>>()?);
    Ok((manager.all((0..SIDE).map(row).collect::<Result<Vec<_>>>()?)?, squares))
}

/// The pairs of bytes whose product has its eighth bit set.
fn product(manager: &Manager) -> Result<(Bdd, Vec<Var>)> {
    let vars = single_vars(manager, 16);
    let bits: Vec<Bdd> = vars.iter().map(|var| manager.literal(var.plain())).collect::<Result<_>>()?;
    let mut sum = vec![manager.constant(false); 8];
    for (shift, factor) in bits[8..].iter().enumerate() {
        let mut carry = manager.constant(false);
        for (digit, bit) in sum[shift..].iter_mut().zip(&bits) {
            let term = bit.and(factor)?;
            let differ = digit.xor(&term)?;
            (*digit, carry) = (differ.xor(&carry)?, differ.if_then_else(&carry, &term)?);
        }
    }
    Ok((sum[7].clone(), vars))
}

/// Two equal numbers, found through a third in a bad order, and by renaming.
fn copies(manager: &Manager) -> Result<(Bdd, Vec<Var>)> {
    let [a, b, c] = [(); 3].map(|()| single_vars(manager, 11));
    let set = |vars: &[Var]| manager.bit_set(vars.iter().map(|var| var.plain()));
    let (first, second) = (equality(manager, &a, &b)?, equality(manager, &b, &c)?);
    let equal = first.and_exists(&second, &set(&b)?)?;
    assert_eq!(first.and(&second)?.exists(&set(&b)?)?, equal);
    assert!(first.restrict(&second)?.intersects(&equal)?);
    Ok((equal.prime(&set(&c)?)?.unprime(&set(&c)?)?, [a, c].concat()))
}

/// Six tokens hop to distant free places, a stretch of saturation at a time. They can end up anywhere.
fn tokens(manager: &Manager) -> Result<(Bdd, Vec<Var>)> {
    const PLACES: usize = 16;
    let vars = single_vars(manager, PLACES);
    let hop = |from: usize| {
        let (from, to) = (vars[from], vars[(from + 7) % PLACES]);
        let moved = [(from.plain(), true), (to.plain(), false), (from.primed(), false), (to.primed(), true)];
        Ok(Event { relation: manager.cube(moved)?, writes: manager.bit_set([from.plain(), to.plain()])? })
    };
    let (events, anywhere) =
        (Events::new((0..PLACES).map(hop).collect::<Result<_>>()?), manager.constant(true));
    let mut set = manager.cube(vars.iter().map(|var| (var.plain(), var.index() < 6)))?;
    for direction in [Direction::Forward, Direction::Backward] {
        set = set.or(&events.fire(direction, &set, &anywhere)?)?;
        for stretch in (1..).map(|turn| 500 * turn) {
            let attempt = || events.saturate(direction, &set, &anywhere, stretch);
            let Some(saturation) = manager.within_budget(stretch + 300, attempt)? else { continue };
            set = saturation.set;
            if saturation.complete {
                break;
            }
        }
    }
    Ok((set, vars))
}

type Job = fn(&Manager) -> Result<(Bdd, Vec<Var>)>;

/// A line for each setting: as it comes, with the strategies of a large job, and short of room.
fn courses(job: Job, members: u32, cramped: usize) -> String {
    let usual = Limits::default();
    let settings = [usual, Limits { shrink: 64, ..usual }, Limits { nodes: cramped, depth: 12, shrink: 4 }];
    let course = |limits| {
        let sizes = Rc::new(RefCell::new(Vec::new()));
        let heard = sizes.clone();
        let monitor = move |nodes| {
            heard.borrow_mut().push(nodes);
            ControlFlow::Continue(())
        };
        let manager = Manager::new(limits, Box::new(monitor));
        let (set, vars) = job(&manager).unwrap();
        assert_eq!(set.count(&vars), members.into());
        let (work, size, sizes) = (manager.work(), set.size(), sizes.take());
        manager.sift().unwrap();
        let (reports, peak, sifted) = (sizes.len(), sizes.iter().max().unwrap_or(&0), set.size());
        format!("work {work}, reports {reports}, peak {peak}, size {size}, sifted {sifted}\n")
    };
    settings.map(course).concat()
}

#[test]
fn conjunctions() {
    insta::assert_snapshot!(courses(queens, 40, 14_000), @r"
    work 112159, reports 42, peak 50286, size 1205, sifted 1044
    work 26224, reports 27, peak 8516, size 1205, sifted 1029
    work 56382, reports 28, peak 8857, size 1203, sifted 1028
    ");
}

#[test]
fn arithmetic() {
    let members = (0..1 << 16).filter(|pair| ((pair >> 8) * (pair & 255)) & 128 != 0).count();
    insta::assert_snapshot!(courses(product, members as u32, 4000), @r"
    work 12215, reports 0, peak 0, size 1024, sifted 711
    work 11055, reports 0, peak 0, size 616, sifted 461
    work 17531, reports 4, peak 2554, size 853, sifted 638
    ");
}

#[test]
fn quantifiers() {
    insta::assert_snapshot!(courses(copies, 1 << 11, 5000), @r"
    work 75652, reports 23, peak 41203, size 32, sifted 32
    work 2909, reports 0, peak 0, size 32, sifted 32
    work 21692, reports 1, peak 3891, size 146, sifted 32
    ");
}

#[test]
fn saturation() {
    insta::assert_snapshot!(courses(tokens, 8008, 3000), @r"
    work 62599, reports 17, peak 8878, size 75, sifted 75
    work 10761, reports 7, peak 774, size 75, sifted 75
    work 52071, reports 14, peak 2606, size 75, sifted 75
    ");
}
