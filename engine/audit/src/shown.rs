//! Values as a report shows them.

use crate::Rejection;
use crate::solve::Frame;
use crate::space::Space;
use tertium_model::{Domain, Exprs, Role, Value};
use tertium_report::{Scalar, State};

/// The reachable state whose variables have these values.
pub fn find_state(space: &Space, shown: &State) -> Option<usize> {
    let exprs = &space.model().exprs;
    let mut valuation = Frame::first_values(exprs);
    read_variables(exprs, Role::State, shown, 0, &mut valuation).ok()?;
    space.valuations.get_index_of(&valuation)
}

pub fn show_state(space: &Space, state: usize) -> State {
    let exprs = &space.model().exprs;
    let shown = exprs.vars_with_role(Role::State).map(|var| {
        let (variable, value) = (exprs.variable(var), space.valuations[state][var.index()]);
        let spelled = || Scalar::Text(exprs.spell(value, variable.domain.ty()));
        let scalar = match value {
            Value::Bool(value) if variable.domain == Domain::Bool => Scalar::Bool(value),
            Value::Number(number) => number.try_into().map_or_else(|_| spelled(), Scalar::Number),
            _ => spelled(),
        };
        (variable.name.clone(), scalar)
    });
    shown.collect()
}

pub fn read_variables(
    exprs: &Exprs,
    role: Role,
    shown: &State,
    position: usize,
    valuation: &mut [Value],
) -> Result<(), Rejection> {
    for var in exprs.vars_with_role(role) {
        let (name, domain) = (&exprs.variable(var).name, &exprs.variable(var).domain);
        let value = shown.get(name).and_then(|scalar| read_value(exprs, scalar, *domain == Domain::Truth));
        valuation[var.index()] = value
            .filter(|&value| domain.code(exprs.algebra(), value).is_some())
            .ok_or_else(|| Rejection::BadValue { position, name: name.clone() })?;
    }
    Ok(())
}

/// A name is that of an algebra value if `is_logical`, and otherwise a symbol.
pub fn read_value(exprs: &Exprs, scalar: &Scalar, is_logical: bool) -> Option<Value> {
    let algebra = exprs.algebra();
    match scalar {
        Scalar::Bool(value) => Some(Value::Bool(*value)),
        Scalar::Number(number) => Some(Value::Number((*number).into())),
        Scalar::Text(name) if is_logical => Some(Value::of_element(algebra, algebra.element_named(name)?)),
        Scalar::Text(text) => {
            exprs.symbol_named(text).map(Value::Symbol).or(text.parse().ok().map(Value::Number))
        }
    }
}
