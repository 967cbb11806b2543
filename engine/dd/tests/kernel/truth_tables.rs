//! Compares every operation with truth tables over four variables and their primed twins.

use fastrand::Rng;
use std::hash::{BuildHasher, RandomState};
use tertium_dd::{Bdd, Bit, Direction, Event, Events, Limits, Manager, Var};

const VARS: usize = 4;
const ROWS: usize = 1 << (2 * VARS);
const PLAIN: usize = (1 << VARS) - 1;

/// A row has the plain bits in its low half, and the primed ones above them.
type Table = Vec<bool>;

fn table(value: impl Fn(usize) -> bool) -> Table {
    (0..ROWS).map(value).collect()
}

fn mask(bit: Bit) -> usize {
    1 << (bit.var().index() + if bit.is_primed() { VARS } else { 0 })
}

struct Bench {
    manager: Manager,
    vars: Vec<Var>,
    rng: Rng,
}

impl Bench {
    /// Small limits make collection, sifting and deferral strike in the middle of operations.
    fn new(seed: u64) -> Bench {
        let mut rng = Rng::with_seed(seed);
        let limits = Limits {
            nodes: rng.choice([900, 1 << 20]).unwrap(),
            depth: rng.choice([1, 2, 5, 99]).unwrap(),
            shrink: rng.choice([1, 1 << 8]).unwrap(),
        };
        let manager = crate::manager(limits);
        let mut vars: Vec<Var> = [1, 2].into_iter().flat_map(|size| manager.add_group(size)).collect();
        vars.extend(manager.insert_vars(&[rng.choice([None, Some(vars[0]), Some(vars[1])]).unwrap()]));
        Bench { manager, vars, rng }
    }

    fn bits(&self, within: usize) -> Vec<Bit> {
        let all = self.vars.iter().flat_map(|var| [var.plain(), var.primed()]);
        all.filter(|&bit| mask(bit) & within != 0).collect()
    }

    fn set_of(&self, within: usize) -> Bdd {
        self.manager.bit_set(self.bits(within)).unwrap()
    }

    fn diagram(&self, table: &Table) -> Bdd {
        let cube = |row: usize| self.bits(ROWS - 1).into_iter().map(move |bit| (bit, row & mask(bit) != 0));
        let rows = (0..ROWS).filter(|&row| table[row]);
        rows.fold(self.manager.constant(false), |sum, row| {
            sum.or(&self.manager.cube(cube(row)).unwrap()).unwrap()
        })
    }

    /// A function of some of the bits in `within`.
    fn random(&mut self, within: usize) -> (Bdd, Table) {
        let read = within & (self.rng.usize(..ROWS) | self.rng.usize(..ROWS));
        let density = self.rng.f32();
        let outputs: Table = (0..ROWS).map(|_| self.rng.f32() < density).collect();
        let table = table(|row| outputs[row & read]);
        (self.diagram(&table), table)
    }

    #[track_caller]
    fn assert_is(&mut self, result: tertium_dd::Result<Bdd>, expected: impl Fn(usize) -> bool) {
        let (result, expected) = (result.unwrap(), table(expected));
        match self.rng.u8(..8) {
            0 | 1 => self.manager.sift().unwrap(),
            2 => self.manager.start_afresh().unwrap(),
            _ => {}
        }
        assert_eq!(table(|row| result.evaluate(|bit| row & mask(bit) != 0)), expected);
        assert_eq!(result, self.diagram(&expected), "equal functions must be one node");
    }
}

fn submasks(mask: usize) -> impl Iterator<Item = usize> {
    (0..ROWS).filter(move |row| row & !mask == 0)
}

#[test]
fn boolean_operations_and_quantifiers() {
    for seed in 0..150 {
        let mut bench = Bench::new(seed);
        let [(f, tf), (g, tg), (h, th)] = [(); 3].map(|()| bench.random(ROWS - 1));
        bench.assert_is(Ok(f.not()), |row| !tf[row]);
        bench.assert_is(f.and(&g), |row| tf[row] && tg[row]);
        bench.assert_is(f.or(&g), |row| tf[row] || tg[row]);
        bench.assert_is(f.minus(&g), |row| tf[row] && !tg[row]);
        bench.assert_is(f.xor(&g), |row| tf[row] != tg[row]);
        bench.assert_is(f.iff(&g), |row| tf[row] == tg[row]);
        bench.assert_is(f.if_then_else(&g, &h), |row| if tf[row] { tg[row] } else { th[row] });
        bench.assert_is(f.restrict(&g).and_then(|simple| simple.and(&g)), |row| tf[row] && tg[row]);
        assert_eq!(f.intersects(&g).unwrap(), (0..ROWS).any(|row| tf[row] && tg[row]));

        let hidden = bench.rng.usize(..ROWS);
        let some = |row: usize, test: &dyn Fn(usize) -> bool| {
            submasks(hidden).any(|part| test(row & !hidden | part))
        };
        bench.assert_is(f.exists(&bench.set_of(hidden)), |row| some(row, &|row| tf[row]));
        bench.assert_is(f.and_exists(&g, &bench.set_of(hidden)), |row| some(row, &|row| tf[row] && tg[row]));

        let moved = hidden & PLAIN;
        bench.assert_is(f.prime(&bench.set_of(moved)), |row| tf[row & !moved | row >> VARS & moved]);
        bench.assert_is(f.unprime(&bench.set_of(moved)), |row| {
            tf[row & !(moved << VARS) | (row & moved) << VARS]
        });
    }
}

#[test]
fn counting_support_and_picking() {
    for seed in 0..200 {
        let mut bench = Bench::new(seed);
        let (f, truth) = bench.random(PLAIN);
        assert_eq!(f.count(&bench.vars), truth[..=PLAIN].iter().filter(|&&value| value).count().into());
        let mut support = f.support();
        support.sort();
        let matters = |&bit: &Bit| (0..ROWS).any(|row| truth[row] != truth[row ^ mask(bit)]);
        assert_eq!(support, bench.bits(PLAIN).into_iter().filter(matters).collect::<Vec<_>>());
        match f.pick(|_| seed % 2 == 0) {
            Some(path) => assert!(bench.manager.cube(path).unwrap().is_within(&f).unwrap()),
            None => assert!(!truth.contains(&true)),
        }
    }
}

#[test]
fn joining_many_operands() {
    for seed in 0..60 {
        let mut bench = Bench::new(seed);
        let (diagrams, tables): (Vec<_>, Vec<_>) = (0..seed % 7).map(|_| bench.random(PLAIN)).unzip();
        bench.assert_is(bench.manager.all(diagrams.clone()), |row| tables.iter().all(|table| table[row]));
        bench.assert_is(bench.manager.any(diagrams), |row| tables.iter().any(|table| table[row]));
    }
}

#[test]
fn looking_into_a_diagram() {
    let hasher = RandomState::new();
    for seed in 0..200 {
        let mut bench = Bench::new(seed);
        let [(f, truth), (g, other)] = [(); 2].map(|()| bench.random(PLAIN));
        let rows: Vec<usize> = (0..=PLAIN).filter(|&row| truth[row]).collect();
        assert_eq!((f.is_false(), f.is_true()), (rows.is_empty(), rows.len() > PLAIN));
        assert_eq!(f.is_within(&g).unwrap(), rows.iter().all(|&row| other[row]));
        assert_eq!((f == g, hasher.hash_one(&f) == hasher.hash_one(&g)), (truth == other, truth == other));
        assert_eq!(f.is_cube(), rows.len() << f.support().len() == 1 << VARS);

        let (row, known) = (bench.rng.usize(..=PLAIN), bench.rng.usize(..=PLAIN));
        let could_hold =
            |known: usize| f.could_hold(|bit| (known & mask(bit) != 0).then_some(row & mask(bit) != 0));
        assert!(could_hold(known) || rows.iter().all(|member| (member ^ row) & known != 0));
        assert_eq!((could_hold(PLAIN), could_hold(0)), (truth[row], !rows.is_empty()));
        if truth[row] {
            let path = f.pick(|bit| row & mask(bit) != 0).unwrap();
            assert!(path.into_iter().all(|(bit, value)| value == (row & mask(bit) != 0)));
        }

        assert_eq!(f.split().map(|(bit, ..)| bit), f.support().first().copied());
        if let Some((bit, low, high)) = f.split() {
            bench.assert_is(Ok(low), |row| truth[row & !mask(bit)]);
            bench.assert_is(Ok(high), |row| truth[row | mask(bit)]);
        }
    }
}

#[test]
fn firing_and_saturation() {
    for seed in 0..300 {
        let mut bench = Bench::new(seed);
        let mut edges = Vec::new();
        let mut events = Vec::new();
        for _ in 0..bench.rng.usize(..5) {
            let writes = bench.rng.usize(..=PLAIN) & bench.rng.usize(..=PLAIN);
            let reads = bench.rng.usize(..=PLAIN) | writes;
            let (relation, truth) = bench.random(reads | writes << VARS);
            let rows = (0..ROWS).filter(|&row| truth[row] && (row ^ row >> VARS) & PLAIN & !writes == 0);
            edges.extend(rows.map(|row| (row & PLAIN, row >> VARS)));
            events.push(Event { relation, writes: bench.set_of(writes) });
        }
        let events = Events::new(events);
        let [(start, in_start), (within, in_within)] = [(); 2].map(|()| bench.random(PLAIN));
        for direction in [Direction::Forward, Direction::Forward.reversed()] {
            let step = |set: &Table| {
                table(|row| in_within[row] && edges.iter().any(|&(from, to)| set[from] && to == row & PLAIN))
            };
            let image = step(&in_start);
            bench.assert_is(events.fire(direction, &start, &within), |row| image[row]);

            let one_by_one = events.list().iter().map(|event| event.fire(direction, &start)?.and(&within));
            let one_by_one = one_by_one.collect::<Result<Vec<_>, _>>().unwrap();
            bench.assert_is(bench.manager.any(one_by_one), |row| image[row]);

            let closure = (0..=PLAIN).fold(in_start.clone(), |set, _| {
                step(&set).iter().zip(&set).map(|(new, old)| new | old).collect()
            });
            let (mut set, mut work) = (start.clone(), 1);
            let saturated = loop {
                let saturation = events.saturate(direction, &set, &within, work).unwrap();
                if saturation.complete {
                    break saturation.set;
                }
                (set, work) = (saturation.set, work * 2);
            };
            bench.assert_is(Ok(saturated), |row| closure[row]);
            edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        }
    }
}
