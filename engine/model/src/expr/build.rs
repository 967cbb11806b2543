//! Constructors for leaves, logic and comparisons.

use super::{ExprId, Exprs, Hazard, HazardId, HazardKind, Op};
use crate::{ActionId, Domain, Members, Type, Value, VarId, Word};
use tiny_sort::stable::sort;

use tertium_source::Span;

impl Exprs {
    pub fn boolean(&self, value: bool) -> ExprId {
        if value { ExprId::TRUE } else { ExprId::FALSE }
    }

    /// A number is taken as an integer.
    pub fn constant(&mut self, value: Value) -> ExprId {
        let ty = match value {
            Value::Bool(_) => Type::Bool,
            Value::Partial(_) => Type::Truth,
            Value::Number(number) => Type::Integer { low: number, high: number },
            Value::Symbol(_) => Type::Symbolic,
        };
        self.intern(Op::Const(value), &[], ty)
    }

    pub fn integer(&mut self, number: i128) -> ExprId {
        self.constant(Value::Number(number))
    }

    /// The number wraps to fit.
    pub fn word(&mut self, word: Word, number: i128) -> ExprId {
        self.intern(Op::Const(Value::Number(word.wrap(number))), &[], Type::Word(word))
    }

    pub fn constant_of_type(&mut self, value: Value, ty: Type) -> ExprId {
        if let Type::Word(word) = ty { self.word(word, value.number()) } else { self.constant(value) }
    }

    pub fn var(&mut self, var: VarId) -> ExprId {
        self.intern(Op::Var(var), &[], self.variable_types[var.index()])
    }

    pub fn next(&mut self, var: VarId) -> ExprId {
        self.intern(Op::Next(var), &[], self.variable_types[var.index()])
    }

    pub fn running(&mut self, action: ActionId) -> ExprId {
        self.intern(Op::Running(action), &[], Type::Bool)
    }

    pub fn placeholder(&mut self, index: u32, columns: &[ExprId]) -> ExprId {
        self.intern(Op::Placeholder(index), columns, Type::Bool)
    }

    pub fn undefined(&mut self, kind: HazardKind, span: Span, ty: Type) -> ExprId {
        let hazard = HazardId(self.hazards.insert_full(Hazard { kind, span }).0 as u32);
        self.intern(Op::Undefined(hazard), &[], ty)
    }

    /// `value` where `is_safe` holds, and undefined elsewhere.
    pub fn guarded(&mut self, is_safe: ExprId, value: ExprId, kind: HazardKind, span: Span) -> ExprId {
        if is_safe == ExprId::TRUE {
            return value;
        }
        let undefined = self.undefined(kind, span, self[value].ty);
        self.if_then_else(is_safe, value, undefined)
    }

    pub fn not(&mut self, operand: ExprId) -> ExprId {
        match self[operand].op {
            Op::Not => self[operand].operands[0],
            _ => self.fold(Op::Not, &[operand], self[operand].ty),
        }
    }

    pub fn and(&mut self, operands: impl IntoIterator<Item = ExprId>) -> ExprId {
        self.junction(Op::And, ExprId::TRUE, ExprId::FALSE, operands)
    }

    pub fn or(&mut self, operands: impl IntoIterator<Item = ExprId>) -> ExprId {
        self.junction(Op::Or, ExprId::FALSE, ExprId::TRUE, operands)
    }

    fn junction(
        &mut self,
        op: Op,
        unit: ExprId,
        decisive: ExprId,
        all: impl IntoIterator<Item = ExprId>,
    ) -> ExprId {
        let mut operands: Vec<ExprId> = all.into_iter().filter(|&operand| operand != unit).collect();
        operands.dedup();
        match operands[..] {
            [] => unit,
            [only] => only,
            _ if operands.contains(&decisive) => decisive,
            _ => {
                let two_valued = operands.iter().all(|&operand| self[operand].ty == Type::Bool);
                self.fold(op, &operands, if two_valued { Type::Bool } else { Type::Truth })
            }
        }
    }

    pub fn implies(&mut self, premise: ExprId, conclusion: ExprId) -> ExprId {
        let negated = self.not(premise);
        self.or([negated, conclusion])
    }

    /// `a & b | !a & !b`, which for values between top and bottom is not equality.
    pub fn iff(&mut self, a: ExprId, b: ExprId) -> ExprId {
        if self[a].ty == Type::Bool && self[b].ty == Type::Bool {
            return self.equal(a, b);
        }
        let negations = [self.not(a), self.not(b)];
        let cases = [self.and([a, b]), self.and(negations)];
        self.or(cases)
    }

    pub fn xor(&mut self, a: ExprId, b: ExprId) -> ExprId {
        let same = self.iff(a, b);
        self.not(same)
    }

    /// The types must have a [`Type::join`].
    pub fn equal(&mut self, a: ExprId, b: ExprId) -> ExprId {
        let (a, b) = (a.min(b), a.max(b));
        if self[b].ty == Type::Bool && a <= ExprId::TRUE {
            return if a == ExprId::TRUE { b } else { self.not(b) };
        }
        if a == b && !self[a].may_be_undefined {
            return ExprId::TRUE;
        }
        if self.surely_less(a, b) == Some(true) || self.surely_less(b, a) == Some(true) {
            return ExprId::FALSE;
        }
        self.fold(Op::Equal, &[a, b], Type::Bool)
    }

    pub fn less(&mut self, a: ExprId, b: ExprId) -> ExprId {
        match self.surely_less(a, b) {
            Some(answer) => self.boolean(answer),
            None => self.fold(Op::Less, &[a, b], Type::Bool),
        }
    }

    /// The order of numbers, or of the algebra. Either way the result is top or bottom.
    pub fn at_most(&mut self, a: ExprId, b: ExprId) -> ExprId {
        if self[a].ty.is_logical() {
            let meet = self.and([a, b]);
            let is_below = self.equal(meet, a);
            // The meet alone would let a bottom `a` hide an undefined `b`.
            let needs_b = self.equal(b, b);
            return self.if_then_else(needs_b, is_below, ExprId::FALSE);
        }
        let greater = self.less(b, a);
        self.not(greater)
    }

    fn surely_less(&self, a: ExprId, b: ExprId) -> Option<bool> {
        let bounds = |expr: ExprId| match (self[expr].op, self[expr].may_be_undefined) {
            (Op::Const(Value::Number(number)), _) => Some((number, number)),
            (_, false) => self[expr].ty.bounds(),
            (_, true) => None,
        };
        let ((a_low, a_high), (b_low, b_high)) = (bounds(a)?, bounds(b)?);
        (a_high < b_low || a_low >= b_high).then_some(a_high < b_low)
    }

    pub fn if_then_else(&mut self, guard: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.case([(guard, then)], otherwise)
    }

    /// The guards must be of type `Bool`, and the values' types must have a [`Type::join`].
    pub fn case(&mut self, arms: impl IntoIterator<Item = (ExprId, ExprId)>, mut default: ExprId) -> ExprId {
        let mut operands = Vec::new();
        for (guard, value) in arms {
            if guard == ExprId::TRUE {
                default = value;
                break;
            }
            if guard != ExprId::FALSE {
                operands.extend([guard, value]);
            }
        }
        while let [.., guard, value] = operands[..]
            && value == default
            && !self[guard].may_be_undefined
        {
            operands.truncate(operands.len() - 2);
        }
        if operands.is_empty() {
            return default;
        }
        let mut values = operands.iter().skip(1).step_by(2);
        let ty = values.try_fold(self[default].ty, |ty, &value| ty.join(self[value].ty));
        operands.push(default);
        self.intern(Op::Case, &operands, ty.expect("lowering checks types"))
    }

    /// Whether the value of `expr`, whose type has a join with that of the domain, lies in the domain.
    pub fn in_domain(&mut self, expr: ExprId, domain: &Domain) -> ExprId {
        if let Some(value) = self.as_constant(expr) {
            return self.boolean(domain.code(&self.algebra, value).is_some());
        }
        let members: Vec<Value> = match (domain, self[expr].ty) {
            (Domain::Truth | Domain::Word(_), _) | (Domain::Bool, Type::Bool) => return ExprId::TRUE,
            (Domain::Bool, _) => vec![Value::Bool(false), Value::Bool(true)],
            (&Domain::Range { low, high }, Type::Integer { .. }) => {
                let (low, high) = (self.integer(low), self.integer(high));
                let sides = [self.at_most(low, expr), self.at_most(expr, high)];
                return self.and(sides);
            }
            (&Domain::Range { low, high }, _) => self.numbers_in(expr, low..=high),
            (Domain::Enum(members), _) if self.is_variable_within(expr, members) => return ExprId::TRUE,
            (Domain::Enum(members), _) => members.to_vec(),
        };
        let matches: Vec<ExprId> = members
            .into_iter()
            .map(|member| {
                let member = self.constant(member);
                self.equal(expr, member)
            })
            .collect();
        self.or(matches)
    }

    fn is_variable_within(&self, expr: ExprId, members: &Members) -> bool {
        let (Op::Var(var) | Op::Next(var)) = self[expr].op else { return false };
        let Domain::Enum(values) = &self.variable(var).domain else { return false };
        values.iter().all(|value| members.contains(value))
    }

    /// The numbers of `range` that an expression of symbols and numbers might yield.
    fn numbers_in(&self, expr: ExprId, range: std::ops::RangeInclusive<i128>) -> Vec<Value> {
        let mut numbers = Vec::new();
        for part in self.post_order([expr], |_| false) {
            match (self[part].op, self[part].ty) {
                (_, Type::Integer { low, high }) => {
                    numbers.extend((low.max(*range.start())..=high.min(*range.end())).map(Value::Number));
                }
                (Op::Var(var) | Op::Next(var), _) => {
                    if let Domain::Enum(values) = &self.variable(var).domain {
                        let is_within =
                            |value: &&Value| matches!(value, Value::Number(n) if range.contains(n));
                        numbers.extend(values.iter().filter(is_within));
                    }
                }
                _ => {}
            }
        }
        sort(&mut numbers);
        numbers.dedup();
        numbers
    }

    /// The node, or its value if every operand is a constant.
    pub(super) fn fold(&mut self, op: Op, operands: &[ExprId], ty: Type) -> ExprId {
        if operands.iter().any(|&operand| self.as_constant(operand).is_none()) {
            return self.intern(op, operands, ty);
        }
        let values: Vec<Value> = operands.iter().filter_map(|&operand| self.as_constant(operand)).collect();
        let value = self.apply(op, ty, &values);
        self.constant_of_type(value, ty)
    }
}
