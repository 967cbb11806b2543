//! The Boolean operations and quantification.

use crate::cache::{Op, Task};
use crate::nodes::Edge;
use crate::store::{Attempt, Depth, Store};

const UNUSED: u32 = Edge::TRUE.bits();

impl Store {
    /// The trivial cases are inlined, as most calls end in them.
    #[inline(always)]
    pub fn and(&mut self, f: Edge, g: Edge, depth: Depth) -> Attempt {
        // The constants are the least edges.
        let (f, g) = (f.min(g), f.max(g));
        if f == Edge::TRUE || f == g {
            return Ok(g);
        }
        if f == Edge::FALSE || f == !g {
            return Ok(Edge::FALSE);
        }
        self.and_of_nodes(f, g, depth)
    }

    fn and_of_nodes(&mut self, f: Edge, g: Edge, depth: Depth) -> Attempt {
        self.memoized(Task::new(Op::And, f, g, UNUSED), depth, |store, depth| {
            let level = store.nodes.level(f).min(store.nodes.level(g));
            let ((f0, f1), (g0, g1)) = (store.nodes.split(f, level), store.nodes.split(g, level));
            let (low, high) = (store.and(f0, g0, depth)?, store.and(f1, g1, depth)?);
            // Near a fixpoint the result is mostly an operand, and this saves a probe of the table.
            if (low, high) == (f0, f1) {
                return Ok(f);
            }
            if (low, high) == (g0, g1) {
                return Ok(g);
            }
            store.node(level, low, high)
        })
    }

    #[inline(always)]
    pub fn or(&mut self, f: Edge, g: Edge, depth: Depth) -> Attempt {
        Ok(!self.and(!f, !g, depth)?)
    }

    pub fn xor(&mut self, f: Edge, g: Edge, depth: Depth) -> Attempt {
        let complement = f.is_complement() != g.is_complement();
        let (f, g) = (f.min(g).regular(), f.max(g).regular());
        if f == g {
            return Ok(Edge::FALSE.flip(complement));
        }
        if f == Edge::TRUE {
            return Ok(g.flip(!complement));
        }
        let result = self.memoized(Task::new(Op::Xor, f, g, UNUSED), depth, |store, depth| {
            let level = store.nodes.level(f).min(store.nodes.level(g));
            let ((f0, f1), (g0, g1)) = (store.nodes.split(f, level), store.nodes.split(g, level));
            let (low, high) = (store.xor(f0, g0, depth)?, store.xor(f1, g1, depth)?);
            store.node(level, low, high)
        })?;
        Ok(result.flip(complement))
    }

    pub fn if_then_else(&mut self, f: Edge, g: Edge, h: Edge, depth: Depth) -> Attempt {
        let (f, g, h) = if f.is_complement() { (!f, h, g) } else { (f, g, h) };
        match () {
            () if f == Edge::TRUE || g == h => return Ok(g),
            () if g == Edge::TRUE || g == f => return self.or(f, h, depth),
            () if g == Edge::FALSE || g == !f => return self.and(!f, h, depth),
            () if h == Edge::TRUE || h == !f => return self.or(!f, g, depth),
            () if h == Edge::FALSE || h == f => return self.and(f, g, depth),
            () => {}
        }
        let complement = g.is_complement();
        let (g, h) = (g.flip(complement), h.flip(complement));
        let result = self.memoized(Task::new(Op::IfThenElse, f, g, h.bits()), depth, |store, depth| {
            let level = store.nodes.level(f).min(store.nodes.level(g)).min(store.nodes.level(h));
            let [(f0, f1), (g0, g1), (h0, h1)] = [f, g, h].map(|edge| store.nodes.split(edge, level));
            let (low, high) =
                (store.if_then_else(f0, g0, h0, depth)?, store.if_then_else(f1, g1, h1, depth)?);
            store.node(level, low, high)
        })?;
        Ok(result.flip(complement))
    }

    pub fn exists(&mut self, f: Edge, cube: Edge, depth: Depth) -> Attempt {
        if f.is_constant() {
            return Ok(f);
        }
        let level = self.nodes.level(f);
        let cube = self.nodes.skip_to(cube, level);
        if cube == Edge::TRUE {
            return Ok(f);
        }
        self.memoized(Task::new(Op::Exists, f, cube, UNUSED), depth, |store, depth| {
            let (f0, f1) = store.nodes.split(f, level);
            let quantified = store.nodes.level(cube) == level;
            let low = store.exists(f0, cube, depth)?;
            if quantified && low == Edge::TRUE {
                return Ok(low);
            }
            let high = store.exists(f1, cube, depth)?;
            if quantified { store.or(low, high, depth) } else { store.node(level, low, high) }
        })
    }

    /// The relational product.
    #[inline(always)]
    pub fn and_exists(&mut self, f: Edge, g: Edge, cube: Edge, depth: Depth) -> Attempt {
        let (f, g) = (f.min(g), f.max(g));
        if f == Edge::FALSE || f == !g {
            return Ok(Edge::FALSE);
        }
        if f == Edge::TRUE || f == g {
            return self.exists(g, cube, depth);
        }
        self.and_exists_of_nodes(f, g, cube, depth)
    }

    fn and_exists_of_nodes(&mut self, f: Edge, g: Edge, cube: Edge, depth: Depth) -> Attempt {
        let level = self.nodes.level(f).min(self.nodes.level(g));
        let cube = self.nodes.skip_to(cube, level);
        if cube == Edge::TRUE {
            return self.and_of_nodes(f, g, depth);
        }
        self.memoized(Task::new(Op::AndExists, f, g, cube.bits()), depth, |store, depth| {
            let ((f0, f1), (g0, g1)) = (store.nodes.split(f, level), store.nodes.split(g, level));
            let quantified = store.nodes.level(cube) == level;
            let low = store.and_exists(f0, g0, cube, depth)?;
            if quantified && (low == Edge::TRUE || low == f1 || low == g1) {
                return Ok(low);
            }
            let high = store.and_exists(f1, g1, cube, depth)?;
            if quantified { store.or(low, high, depth) } else { store.node(level, low, high) }
        })
    }

    /// A constant that says whether `f & g` can be true. It makes no nodes.
    pub fn intersects(&mut self, f: Edge, g: Edge, depth: Depth) -> Attempt {
        let (f, g) = (f.min(g), f.max(g));
        if f == Edge::FALSE || f == !g {
            return Ok(Edge::FALSE);
        }
        if f == Edge::TRUE || f == g {
            return Ok(Edge::TRUE);
        }
        self.memoized(Task::new(Op::Intersects, f, g, UNUSED), depth, |store, depth| {
            let level = store.nodes.level(f).min(store.nodes.level(g));
            let ((f0, f1), (g0, g1)) = (store.nodes.split(f, level), store.nodes.split(g, level));
            let low = store.intersects(f0, g0, depth)?;
            if low == Edge::TRUE { Ok(low) } else { store.intersects(f1, g1, depth) }
        })
    }

    /// Coudert and Madre's simplification: agrees with `f` within `care`, and reads no further variables.
    pub fn restrict(&mut self, f: Edge, care: Edge, depth: Depth) -> Attempt {
        if f.is_constant() || care.is_constant() {
            return Ok(f);
        }
        if f.regular() == care.regular() {
            return Ok(Edge::TRUE.flip(f != care));
        }
        let (complement, f) = (f.is_complement(), f.regular());
        let result = self.memoized(Task::new(Op::Restrict, f, care, UNUSED), depth, |store, depth| {
            let level = store.nodes.level(f).min(store.nodes.level(care));
            let ((f0, f1), (care0, care1)) = (store.nodes.split(f, level), store.nodes.split(care, level));
            if f0 == f1 {
                let care = store.or(care0, care1, depth)?;
                return store.restrict(f, care, depth);
            }
            if care0 == Edge::FALSE {
                return store.restrict(f1, care1, depth);
            }
            let low = store.restrict(f0, care0, depth)?;
            let high = if care1 == Edge::FALSE { low } else { store.restrict(f1, care1, depth)? };
            store.node(level, low, high)
        })?;
        Ok(result.flip(complement))
    }
}
