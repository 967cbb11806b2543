//! The least members of a family of sets.

use tertium_dd::{Bdd, Result, Var};

/// Up to `limit` sets of variables that make `family` true. The `free` ones take all their values. For each
/// of those, the family is closed upwards in the others, of which only the least sets are listed.
///
/// The variables stand in the order of their numbers, with the free ones first.
pub fn least_members(family: &Bdd, free: &[Var], limit: usize) -> Result<Vec<Vec<Var>>> {
    let nothing = family.manager().constant(false);
    let (mut members, mut chosen) = (Vec::new(), Vec::new());
    // What is left of the family, the sets that a smaller member beats, and how to get there.
    let mut pending = vec![(family.clone(), nothing, 0, 0, None)];
    while let Some((family, beaten, decided, kept, added)) = pending.pop().filter(|_| members.len() < limit) {
        if family.is_within(&beaten)? {
            continue;
        }
        chosen.truncate(kept);
        chosen.extend(added);
        let is_free = decided < free.len();
        let Some(var) = free.get(decided).copied().or_else(|| Some(family.split()?.0.var())) else {
            family.manager().charge(chosen.len())?;
            members.push(chosen.clone());
            continue;
        };
        let ([without, with], [beaten_without, mut beaten_with]) =
            (cofactors(family, var), cofactors(beaten, var));
        if !is_free {
            beaten_with = beaten_with.or(&without)?;
        }
        pending.push((without, beaten_without, decided + 1, chosen.len(), None));
        pending.push((with, beaten_with, decided + 1, chosen.len(), Some(var)));
    }
    Ok(members)
}

/// Every variable above `var` is taken as false.
fn cofactors(mut function: Bdd, var: Var) -> [Bdd; 2] {
    loop {
        match function.split() {
            Some((bit, low, _)) if bit.var() < var => function = low,
            Some((bit, low, high)) if bit.var() == var => return [low, high],
            _ => return [function.clone(), function],
        }
    }
}
