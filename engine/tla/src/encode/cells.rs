//! The model's variables: one for each cell, over the values that it was found to have.

use crate::eval::Evaluator;
use crate::syntax::tokens::is_name;
use crate::value::Value;
use tertium_algebra::Algebra;
use tertium_model::{self as model, Domain, ExprId, Exprs, Role, VarId, Variable};
use tiny_sort::stable::sort_by;

pub struct Cells {
    pub exprs: Exprs,
    /// For each cell and code, the model's value if it has one.
    values: Vec<Vec<Option<model::Value>>>,
    /// For each cell, its codes in ascending order of their values.
    pub codes: Vec<Vec<u32>>,
}

impl Cells {
    pub fn new(evaluator: &Evaluator, is_live: &[Vec<bool>]) -> Cells {
        let algebra = Algebra::built_in("2").expect("it is built in");
        let mut cells = Cells { exprs: Exprs::new(algebra), values: Vec::new(), codes: Vec::new() };
        for (cell, (seen, is_live)) in evaluator.store.values.iter().zip(is_live).enumerate() {
            let mut codes: Vec<u32> =
                (0..is_live.len() as u32).filter(|&code| is_live[code as usize]).collect();
            sort_by(&mut codes, |&a, &b| seen[a as usize].cmp(&seen[b as usize]));
            let is_boolean = codes.iter().all(|&code| matches!(seen[code as usize], Value::Bool(_)));
            let mut values = vec![None; is_live.len()];
            for &code in &codes {
                values[code as usize] = Some(match &seen[code as usize] {
                    &Value::Bool(truth) if is_boolean => model::Value::Bool(truth),
                    &Value::Int(number) => model::Value::Number(number.into()),
                    other => model::Value::Symbol(cells.exprs.symbol(&symbol(evaluator, other))),
                });
            }
            let listed: Vec<model::Value> = codes.iter().filter_map(|&code| values[code as usize]).collect();
            let domain = match (listed.first(), listed.last()) {
                _ if is_boolean => Domain::Bool,
                (Some(&model::Value::Number(low)), Some(&model::Value::Number(high)))
                    if high - low < listed.len() as i128 =>
                {
                    Domain::Range { low, high }
                }
                _ => Domain::Enum(listed.into()),
            };
            let place = evaluator.layout.cell(cell);
            cells.exprs.declare(Variable {
                name: place.name.clone(),
                domain,
                role: Role::State,
                span: place.span,
            });
            cells.values.push(values);
            cells.codes.push(codes);
        }
        cells
    }

    pub fn value(&self, cell: usize, code: u32) -> Option<model::Value> {
        *self.values[cell].get(code as usize)?
    }

    /// An index past the cells is that of a cell of the next state.
    pub fn has_code(&mut self, index: usize, code: u32) -> ExprId {
        let cell = index % self.values.len();
        let Some(value) = self.value(cell, code) else { return ExprId::FALSE };
        let (var, value) = (VarId(cell as u32), self.exprs.constant(value));
        let leaf = if index == cell { self.exprs.var(var) } else { self.exprs.next(var) };
        self.exprs.equal(leaf, value)
    }

    /// Of a state, or of a state and the next one.
    pub fn has_codes(&mut self, codes: &[u32]) -> ExprId {
        let tests: Vec<ExprId> =
            codes.iter().enumerate().map(|(index, &code)| self.has_code(index, code)).collect();
        self.exprs.and(tests)
    }

    pub fn keeps(&mut self, cell: usize) -> ExprId {
        let (now, next) = (self.exprs.var(VarId(cell as u32)), self.exprs.next(VarId(cell as u32)));
        self.exprs.equal(now, next)
    }

    /// That the state is one of these. Equal ends are shared, so a product of choices stays small.
    pub fn is_among(&mut self, mut states: Vec<&[u32]>) -> ExprId {
        sort_by(&mut states, |a, b| a.cmp(b));
        let mut tails: Vec<(&[u32], ExprId)> =
            states.into_iter().map(|state| (state, ExprId::TRUE)).collect();
        for cell in (0..self.values.len()).rev() {
            let join = |siblings: &[(&'_ [u32], ExprId)]| {
                self.branch(cell, siblings.iter().map(|(state, tail)| (state[cell], *tail)).collect())
            };
            let groups: Vec<_> = tails.chunk_by(|a, b| a.0[..cell] == b.0[..cell]).collect();
            let joined: Vec<ExprId> = groups.iter().copied().map(join).collect();
            tails = groups.iter().map(|group| group[0].0).zip(joined).collect();
        }
        self.exprs.or(tails.into_iter().map(|(_, tail)| tail))
    }

    /// The condition that belongs to the code which a cell has. It is false for the others.
    pub fn branch(&mut self, index: usize, mut arms: Vec<(u32, ExprId)>) -> ExprId {
        let cell = index % self.values.len();
        arms.retain(|&(code, arm)| arm != ExprId::FALSE && self.value(cell, code).is_some());
        sort_by(&mut arms, |a, b| (a.1, a.0).cmp(&(b.1, b.0)));
        let mut cases = Vec::new();
        for same in arms.chunk_by(|a, b| a.1 == b.1) {
            if same.len() as u128 == self.exprs.variable(VarId(cell as u32)).domain.size(self.exprs.algebra())
            {
                return same[0].1;
            }
            let tests: Vec<ExprId> = same.iter().map(|&(code, _)| self.has_code(index, code)).collect();
            let test = self.exprs.or(tests);
            cases.push(self.exprs.and([test, same[0].1]));
        }
        self.exprs.or(cases)
    }
}

/// A string needs no quotes unless it could then be taken for something else.
fn symbol(evaluator: &Evaluator, value: &Value) -> String {
    match value {
        Value::Text(word) if !evaluator.program.model_values.contains(word) => {
            let text = evaluator.words.text(*word);
            if is_name(text) && !matches!(text, "TRUE" | "FALSE") {
                text.into()
            } else {
                evaluator.words.spell(value)
            }
        }
        _ => evaluator.words.spell(value),
    }
}
