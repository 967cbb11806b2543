//! What a property depends on.

use crate::{Claim, ExprId, Model, Op, Property, Role, VarId};

/// Something whose relevance makes others relevant.
#[derive(Clone, Copy)]
enum Vertex {
    Variable(VarId),
    /// The expression's value matters.
    Read(ExprId),
    /// The expression is part of a constraint that can block, and reads a relevant variable.
    Tied(ExprId),
    /// Whether the action can run matters.
    Action(usize),
}

/// For each vertex, those that it makes relevant, beside what the expressions themselves tell.
struct Graph {
    edges: Vec<Vec<Vertex>>,
    variables: usize,
    nodes: usize,
}

impl Graph {
    fn number(&self, vertex: Vertex) -> usize {
        match vertex {
            Vertex::Variable(var) => var.index(),
            Vertex::Read(expr) => self.variables + expr.index(),
            Vertex::Tied(expr) => self.variables + self.nodes + expr.index(),
            Vertex::Action(action) => self.variables + 2 * self.nodes + action,
        }
    }

    fn link(&mut self, from: Vertex, to: Vertex) {
        let from = self.number(from);
        self.edges[from].push(to);
    }

    fn of(model: &Model) -> Graph {
        let exprs = &model.exprs;
        let (variables, nodes) = (exprs.variables().len(), exprs.node_count());
        let edges = vec![Vec::new(); variables + 2 * nodes + model.actions.len()];
        let mut graph = Graph { edges, variables, nodes };
        for (index, action) in model.actions.iter().enumerate() {
            action.changes.iter().for_each(|&var| graph.link(Vertex::Variable(var), Vertex::Action(index)));
            for constraint in &action.constraints {
                let owner = constraint.assigns.map_or(Vertex::Action(index), Vertex::Variable);
                graph.link(owner, Vertex::Read(constraint.expr));
            }
        }
        let mut ties = Vec::new();
        for constraint in model.init.iter().chain(&model.invar).chain(&model.trans) {
            match constraint.assigns {
                Some(var) => graph.link(Vertex::Variable(var), Vertex::Read(constraint.expr)),
                None => ties.push(constraint.expr),
            }
        }
        let mut conjuncts = Vec::new();
        exprs.post_order(ties, |part| {
            let is_conjunct = exprs[part].op != Op::And;
            conjuncts.extend(is_conjunct.then_some(part));
            is_conjunct
        });
        conjuncts.iter().for_each(|&conjunct| graph.link(Vertex::Tied(conjunct), Vertex::Read(conjunct)));
        for part in exprs.post_order(conjuncts, |_| false) {
            if let Op::Var(var) | Op::Next(var) = exprs[part].op {
                graph.link(Vertex::Variable(var), Vertex::Tied(part));
            }
            exprs[part]
                .operands
                .iter()
                .for_each(|&operand| graph.link(Vertex::Tied(operand), Vertex::Tied(part)));
        }
        graph
    }
}

impl Model {
    /// The variables that a user sees and a property depends on, and the indices of the rules that write them.
    ///
    /// It depends on what it and the fairness conditions read, on what the assignments and guards that set
    /// those read, and on what a constraint ties to them.
    pub fn influence(&self, property: &Property) -> (Vec<VarId>, Vec<usize>) {
        let graph = Graph::of(self);
        let atoms = property.claim.formulas().into_iter().flat_map(|formula| formula.atoms());
        let fairness = self
            .fairness_conditions()
            .filter(|_| !matches!(property.claim, Claim::Invariant(_) | Claim::Psl));
        let roots = atoms.map(|(atom, _)| atom).chain(fairness.map(|condition| condition.expr));
        let mut pending: Vec<Vertex> = roots.map(Vertex::Read).collect();
        let mut is_relevant = vec![false; graph.edges.len()];
        while let Some(vertex) = pending.pop() {
            let number = graph.number(vertex);
            if std::mem::replace(&mut is_relevant[number], true) {
                continue;
            }
            pending.extend(&graph.edges[number]);
            if let Vertex::Read(expr) = vertex {
                pending.extend(self.exprs[expr].operands.iter().map(|&operand| Vertex::Read(operand)));
                match self.exprs[expr].op {
                    Op::Var(var) | Op::Next(var) => pending.push(Vertex::Variable(var)),
                    Op::Running(action) => pending.push(Vertex::Action(action.index())),
                    _ => {}
                }
            }
        }
        let is_listed =
            |var: &VarId| is_relevant[var.index()] && self.exprs.variable(*var).role != Role::Choice;
        let rules = (0..self.rules.len()).filter(|&index| self.rules[index].writes.iter().any(is_listed));
        (self.exprs.var_ids().filter(is_listed).collect(), rules.collect())
    }
}
