//! Values as a report shows them.

use crate::Rejection;
use crate::run::space::Space;
use tertium_model::{Domain, Exprs, Role, Value, VarId};
use tertium_report::{Scalar, State};

/// The number of the state whose variables have these values. `position` is for a rejection.
pub fn read_state(space: &Space, shown: &State, position: usize) -> Result<usize, Rejection> {
    Ok(space.number(&read_variables(&space.model().exprs, Role::State, shown, position)?)?)
}

pub fn show_state(space: &Space, state: usize) -> State {
    let exprs = &space.model().exprs;
    let shown = exprs.vars_with_role(Role::State).map(|var| {
        let (variable, value) = (exprs.variable(var), space.value(state, var));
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

/// The values of all variables that have this role.
pub fn read_variables(
    exprs: &Exprs,
    role: Role,
    shown: &State,
    position: usize,
) -> Result<Vec<(VarId, Value)>, Rejection> {
    let values = read_some(exprs, role, shown, position)?;
    if values.len() == exprs.vars_with_role(role).count() { Ok(values) } else { Err(Rejection::LeftOut) }
}

/// Likewise, of those that are shown.
pub fn read_some(
    exprs: &Exprs,
    role: Role,
    shown: &State,
    position: usize,
) -> Result<Vec<(VarId, Value)>, Rejection> {
    let mut values = Vec::new();
    for var in exprs.vars_with_role(role) {
        let (name, domain) = (&exprs.variable(var).name, &exprs.variable(var).domain);
        let Some(scalar) = shown.get(name) else { continue };
        let value = read_value(exprs, scalar, *domain == Domain::Truth)
            .filter(|&value| domain.code(exprs.algebra(), value).is_some())
            .or_else(|| scalar.is_dead().then(|| domain.value(exprs.algebra(), 0)))
            .ok_or_else(|| Rejection::BadValue { position, name: name.clone() })?;
        values.push((var, value));
    }
    Ok(values)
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
