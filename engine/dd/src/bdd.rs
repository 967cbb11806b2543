use crate::cache::Op;
use crate::nodes::Edge;
use crate::{Manager, Result};
use std::hash::{Hash, Hasher};

/// A Boolean function. Equal functions of one manager are equal handles, and keep their nodes alive.
pub struct Bdd {
    edge: Edge,
    manager: Manager,
}

impl Bdd {
    pub(crate) fn hold(manager: &Manager, edge: Edge) -> Bdd {
        manager.store().nodes.all[edge.index()].references += 1;
        Bdd { edge, manager: manager.clone() }
    }

    pub(crate) fn edge(&self) -> Edge {
        self.edge
    }

    pub fn manager(&self) -> &Manager {
        &self.manager
    }

    pub fn is_true(&self) -> bool {
        self.edge == Edge::TRUE
    }

    pub fn is_false(&self) -> bool {
        self.edge == Edge::FALSE
    }

    pub fn not(&self) -> Bdd {
        Bdd::hold(&self.manager, !self.edge)
    }

    pub fn and(&self, other: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.and(self.edge, other.edge, depth))
    }

    pub fn or(&self, other: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.or(self.edge, other.edge, depth))
    }

    pub fn minus(&self, other: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.and(self.edge, !other.edge, depth))
    }

    pub fn xor(&self, other: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.xor(self.edge, other.edge, depth))
    }

    pub fn iff(&self, other: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.xor(self.edge, !other.edge, depth))
    }

    pub fn if_then_else(&self, then: &Bdd, otherwise: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.if_then_else(self.edge, then.edge, otherwise.edge, depth))
    }

    /// `bits` comes from [`Manager::bit_set`].
    pub fn exists(&self, bits: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.exists(self.edge, bits.edge, depth))
    }

    pub fn and_exists(&self, other: &Bdd, bits: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.and_exists(self.edge, other.edge, bits.edge, depth))
    }

    pub fn intersects(&self, other: &Bdd) -> Result<bool> {
        Ok(self.manager.run(|store, depth| store.intersects(self.edge, other.edge, depth))?.is_true())
    }

    pub fn is_within(&self, other: &Bdd) -> Result<bool> {
        Ok(!self.intersects(&other.not())?)
    }

    /// A function that agrees with this one within `care`, reads no further bits, and is usually smaller.
    /// If `care` is a cube, this is the cofactor.
    pub fn restrict(&self, care: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.restrict(self.edge, care.edge, depth))
    }

    /// Puts its primed twin in the place of each variable in a set of plain bits.
    pub fn prime(&self, vars: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.rename(Op::Prime, self.edge, vars.edge, depth))
    }

    /// Puts each variable in a set of plain bits in the place of its primed twin.
    pub fn unprime(&self, vars: &Bdd) -> Result<Bdd> {
        self.manager.run(|store, depth| store.rename(Op::Unprime, self.edge, vars.edge, depth))
    }
}

impl Clone for Bdd {
    fn clone(&self) -> Bdd {
        Bdd::hold(&self.manager, self.edge)
    }
}

impl Drop for Bdd {
    fn drop(&mut self) {
        self.manager.store().nodes.all[self.edge.index()].references -= 1;
    }
}

impl PartialEq for Bdd {
    fn eq(&self, other: &Bdd) -> bool {
        self.edge == other.edge
    }
}

impl Eq for Bdd {}

impl Hash for Bdd {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.edge.hash(state);
    }
}

impl std::fmt::Debug for Bdd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Bdd({})", self.edge.bits())
    }
}
