//! Expressions as diagrams.

use super::vector::{Vector, width_for};
use super::{Moment, Space};
use rustc_hash::FxHashMap;
use tertium_dd::{Bdd, Result};
use tertium_model::{Arithmetic, Domain, ExprId, Exprs, Node, Op, Type, Value, VarId};

#[derive(Clone)]
enum Encoded {
    Bool(Bdd),
    /// For each slice, where the value lies in it.
    Truth(Vec<Bdd>),
    /// A `Symbolic` value is twice its number, or one more than twice the index of its symbol.
    Number(Vector),
}

impl Encoded {
    fn slice(&self, slice: usize) -> &Bdd {
        match self {
            Encoded::Bool(bdd) => bdd,
            Encoded::Truth(slices) => &slices[slice],
            Encoded::Number(_) => unreachable!("lowering checks types"),
        }
    }
}

/// It keeps every intermediate result alive, so make one for a job and then drop it.
pub struct Encoder<'a> {
    space: &'a Space,
    exprs: &'a Exprs,
    done: FxHashMap<ExprId, Encoded>,
    heeds_focus: bool,
}

impl<'a> Encoder<'a> {
    pub fn new(space: &'a Space, exprs: &'a Exprs) -> Encoder<'a> {
        Encoder { space, exprs, done: FxHashMap::default(), heeds_focus: true }
    }

    /// For diagrams that must be right in every state, and not only in the reachable ones.
    pub fn in_full(space: &'a Space, exprs: &'a Exprs) -> Encoder<'a> {
        Encoder { heeds_focus: false, ..Encoder::new(space, exprs) }
    }

    pub fn boolean(&mut self, expr: ExprId) -> Result<Bdd> {
        self.slice(expr, 0)
    }

    /// Where the value of a logical expression lies in the slice.
    pub fn slice(&mut self, expr: ExprId, slice: usize) -> Result<Bdd> {
        self.prepare(expr)?;
        self.operand(expr, slice)
    }

    pub fn has_value(&mut self, expr: ExprId, value: Value) -> Result<Bdd> {
        let (space, ty) = (self.space, self.exprs[expr].ty);
        if let Some((var, moment, domain)) = self.as_variable(expr) {
            let code = domain.code(&space.algebra, value);
            return code.map_or(Ok(space.constant(false)), |code| space.has_code(var, moment, code));
        }
        self.prepare(expr)?;
        if !ty.is_logical() {
            return self.number(expr, ty)?.equal(&self.constant(value, ty));
        }
        space.where_value_is(value.element(&space.algebra), |slice| self.operand(expr, slice))
    }

    pub fn prepare(&mut self, expr: ExprId) -> Result<()> {
        // Leaves wait until they are asked for, because most comparisons need only their codes.
        let is_done = |part| self.exprs[part].operands.is_empty() || self.done.contains_key(&part);
        self.exprs.post_order([expr], is_done).into_iter().try_for_each(|part| self.get(part).map(drop))
    }

    /// The operands are known, or leaves.
    fn get(&mut self, expr: ExprId) -> Result<&Encoded> {
        if !self.done.contains_key(&expr) {
            let encoded = self.encode(expr)?;
            self.done.insert(expr, encoded);
        }
        Ok(&self.done[&expr])
    }

    fn operand(&mut self, expr: ExprId, slice: usize) -> Result<Bdd> {
        Ok(self.get(expr)?.slice(slice).clone())
    }

    fn number(&mut self, expr: ExprId, as_type: Type) -> Result<Vector> {
        let needs_tag = as_type == Type::Symbolic && self.exprs[expr].ty != Type::Symbolic;
        let zero = self.space.constant(false);
        let Encoded::Number(vector) = self.get(expr)? else { unreachable!("lowering checks types") };
        Ok(if needs_tag { vector.doubled(&zero) } else { vector.clone() })
    }

    fn logical(
        &mut self,
        ty: Type,
        mut of_slice: impl FnMut(&mut Self, usize) -> Result<Bdd>,
    ) -> Result<Encoded> {
        if ty == Type::Bool {
            return Ok(Encoded::Bool(of_slice(self, 0)?));
        }
        Ok(Encoded::Truth(self.space.slices().map(|slice| of_slice(self, slice)).collect::<Result<_>>()?))
    }

    fn encode(&mut self, expr: ExprId) -> Result<Encoded> {
        let node: &'a Node = &self.exprs[expr];
        let (space, operands) = (self.space, &node.operands);
        Ok(match node.op {
            Op::Const(value) if node.ty.is_logical() => self.logical(node.ty, |_, slice| {
                Ok(space.constant(space.algebra.in_slice(value.element(&space.algebra), slice)))
            })?,
            Op::Const(value) => Encoded::Number(self.constant(value, node.ty)),
            Op::Var(var) => self.variable(var, Moment::Now, node.ty)?,
            Op::Next(var) => self.variable(var, Moment::Next, node.ty)?,
            Op::Running(action) => Encoded::Bool(space.running(Some(action))?),
            Op::Placeholder(index) => Encoded::Bool(space.placeholders.borrow()[index as usize].clone()),
            Op::Undefined(_) => unreachable!("the plan settles undefined values"),
            Op::Not => self.logical(node.ty, |this, slice| {
                Ok(this.operand(operands[0], space.algebra.dual_slice(slice))?.not())
            })?,
            Op::And | Op::Or => self.logical(node.ty, |this, slice| {
                let parts =
                    operands.iter().map(|&part| this.operand(part, slice)).collect::<Result<Vec<_>>>()?;
                if node.op == Op::And { space.manager.all(parts) } else { space.manager.any(parts) }
            })?,
            Op::Equal => Encoded::Bool(self.equal(operands[0], operands[1])?),
            Op::Less => {
                Encoded::Bool(self.number(operands[0], node.ty)?.less(&self.number(operands[1], node.ty)?)?)
            }
            Op::Case => self.case(node)?,
            Op::Arithmetic(op) => {
                let (mut a, mut b) = (self.number(operands[0], node.ty)?, self.number(operands[1], node.ty)?);
                if let Some(focus) = space.focus(expr).filter(|_| self.heeds_focus) {
                    let zero = Vector::constant(&space.manager, 0);
                    (a, b) = (Vector::select(&focus, &a, &zero)?, Vector::select(&focus, &b, &zero)?);
                }
                Encoded::Number(fit(&arithmetic(op, &a, &b, shape(node.ty).0)?, node.ty))
            }
            Op::Convert => Encoded::Number(fit(&self.number(operands[0], node.ty)?, node.ty)),
        })
    }

    fn constant(&self, value: Value, ty: Type) -> Vector {
        let number = match (value, ty) {
            (Value::Symbol(symbol), _) => 2 * i128::from(symbol.0) + 1,
            (_, Type::Symbolic) => 2 * value.number(),
            _ => value.number(),
        };
        Vector::constant(&self.space.manager, number)
    }

    fn variable(&mut self, var: VarId, moment: Moment, ty: Type) -> Result<Encoded> {
        let (space, exprs) = (self.space, self.exprs);
        Ok(match &exprs.variable(var).domain {
            Domain::Bool => Encoded::Bool(space.has_code(var, moment, 1)?),
            Domain::Truth => self.logical(ty, |_, slice| {
                let members =
                    space.algebra.elements().filter(|&element| space.algebra.in_slice(element, slice));
                let codes = members.map(|element| space.has_code(var, moment, element.index() as u128));
                space.manager.any(codes.collect::<Result<Vec<_>>>()?)
            })?,
            Domain::Word(word) => Encoded::Number(space.code(var, moment, word.signed)?),
            Domain::Range { low, .. } => {
                let offset = Vector::constant(&space.manager, *low);
                Encoded::Number(fit(&space.code(var, moment, false)?.add(&offset, shape(ty).0)?, ty))
            }
            Domain::Enum(values) => {
                let mut choices: Vec<Vector> = values.iter().map(|&value| self.constant(value, ty)).collect();
                for &bit in space.bits(var) {
                    let bit = space.manager.literal(moment.of(bit))?;
                    let choose = |pair: &[Vector]| Vector::select(&bit, &pair[pair.len() - 1], &pair[0]);
                    choices = choices.chunks(2).map(choose).collect::<Result<_>>()?;
                }
                Encoded::Number(choices.swap_remove(0))
            }
        })
    }

    fn as_variable(&self, expr: ExprId) -> Option<(VarId, Moment, &'a Domain)> {
        let (var, moment) = match self.exprs[expr].op {
            Op::Var(var) => (var, Moment::Now),
            Op::Next(var) => (var, Moment::Next),
            _ => return None,
        };
        Some((var, moment, &self.exprs.variable(var).domain))
    }

    fn equal(&mut self, a: ExprId, b: ExprId) -> Result<Bdd> {
        let space = self.space;
        for (one, other) in [(a, b), (b, a)] {
            let Some((var, moment, domain)) = self.as_variable(one) else { continue };
            if let Some(value) = self.exprs.as_constant(other) {
                return self.has_value(one, value);
            }
            if let Some((twin, its_moment, _)) = self.as_variable(other).filter(|other| other.2 == domain) {
                return space.code(var, moment, false)?.equal(&space.code(twin, its_moment, false)?);
            }
        }
        match self.exprs[a].ty.join(self.exprs[b].ty).expect("lowering checks types") {
            Type::Bool => self.operand(a, 0)?.iff(&self.operand(b, 0)?),
            Type::Truth => space.slices().try_fold(space.constant(true), |all, slice| {
                all.and(&self.operand(a, slice)?.iff(&self.operand(b, slice)?)?)
            }),
            ty => self.number(a, ty)?.equal(&self.number(b, ty)?),
        }
    }

    fn case(&mut self, node: &Node) -> Result<Encoded> {
        let (arms, default) = node.arms();
        if node.ty.is_logical() {
            return self.logical(node.ty, |this, slice| {
                arms.iter().rev().try_fold(this.operand(default, slice)?, |rest, &[guard, value]| {
                    this.operand(guard, 0)?.if_then_else(&this.operand(value, slice)?, &rest)
                })
            });
        }
        let chosen = arms.iter().rev().try_fold(self.number(default, node.ty)?, |rest, &[guard, value]| {
            Vector::select(&self.operand(guard, 0)?, &self.number(value, node.ty)?, &rest)
        });
        Ok(Encoded::Number(chosen?))
    }
}

/// How many bits the values of a numeric type have, and whether the last is a sign.
fn shape(ty: Type) -> (usize, bool) {
    let (low, high) = ty.bounds().expect("lowering checks types");
    (width_for(low, high), low < 0)
}

fn fit(vector: &Vector, ty: Type) -> Vector {
    let (width, signed) = shape(ty);
    vector.truncated(width, signed)
}

fn arithmetic(op: Arithmetic, a: &Vector, b: &Vector, width: usize) -> Result<Vector> {
    match op {
        Arithmetic::Add => a.add(b, width),
        Arithmetic::Subtract => a.subtract(b, width),
        Arithmetic::Multiply => a.multiply(b, width),
        Arithmetic::Divide => Ok(a.divide(b)?.0),
        Arithmetic::Remainder => Ok(a.divide(b)?.1),
        Arithmetic::BitAnd => a.bitwise(b, Bdd::and),
        Arithmetic::BitOr => a.bitwise(b, Bdd::or),
        Arithmetic::BitXor => a.bitwise(b, Bdd::xor),
        Arithmetic::ShiftLeft => a.shift(b, true, width),
        Arithmetic::ShiftRight => a.shift(b, false, width),
    }
}
