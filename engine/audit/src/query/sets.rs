//! Families of sets of numbers.

use crate::budget::{Budget, Result};

/// In ascending order.
pub type Set = Vec<u32>;

pub fn includes(whole: &[u32], part: &[u32]) -> bool {
    part.iter().all(|member| whole.binary_search(member).is_ok())
}

/// The least sets that meet every one of a family, by Berge's method.
pub fn transversals(family: &[Set], budget: &Budget) -> Result<Vec<Set>> {
    let mut found = vec![Set::new()];
    for set in family {
        let meets = |other: &Set| other.iter().any(|member| set.binary_search(member).is_ok());
        let (meeting, missing): (Vec<Set>, Vec<Set>) = found.into_iter().partition(meets);
        found = Vec::new();
        for short in &missing {
            for &member in set {
                budget.spend((1 + meeting.len()) * (1 + short.len()))?;
                budget.has_room(found.len() + meeting.len(), 64 + 4 * short.len())?;
                let (lower, upper) = short.split_at(short.partition_point(|&other| other < member));
                let longer = [lower, &[member], upper].concat();
                if !meeting.iter().any(|smaller| includes(&longer, smaller)) {
                    found.push(longer);
                }
            }
        }
        found.extend(meeting);
    }
    Ok(found)
}
