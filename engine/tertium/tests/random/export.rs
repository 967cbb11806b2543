//! Exports a model, reads it back, and compares the two state by state.

use crate::compare::{Tally, audit, lower, same};
use tertium_model::{Claim, Paths};
use tertium_report::{Request, SourceFile};

pub fn round_trip(request: &Request, tally: &mut Tally) -> Result<(), String> {
    let mut model = lower(request)?;
    model.final_states.clear();
    let text = tertium_export::to_smv(&model).map_err(|error| error.message)?;
    let files = vec![SourceFile { name: "exported.smv".into(), text: text.clone() }];
    let in_export = |error| format!("{error}\nin the export\n{text}");
    let copy = lower(&Request { files, ..Request::default() }).map_err(in_export)?;
    let (Ok(original), Ok(exported)) = (audit(&model), audit(&copy)) else {
        tally.count("too large", true);
        return Ok(());
    };
    same("what is undefined", exported.faults(), &[]).map_err(in_export)?;
    if !original.faults().is_empty() {
        return Ok(());
    }
    tally.count("models", true);
    same("reachable", exported.reachable(), original.reachable()).map_err(in_export)?;
    same("the dead end", exported.dead_end_distance(), original.dead_end_distance()).map_err(in_export)?;
    for (index, property) in model.properties.iter().enumerate() {
        let has_same_rules = match property.claim {
            _ if model.paths == Paths::Dropped => true,
            Claim::Invariant(_) => true,
            Claim::Ltl(_) => original.dead_end_distance().is_none(),
            _ => original.dead_end_distance().is_none() && model.justice.is_empty(),
        };
        if has_same_rules && let (Ok(found), Ok(expected)) = (exported.answer(index), original.answer(index))
        {
            tally.count(expected.verdict.name(), true);
            same(property.text.as_str(), found, expected).map_err(in_export)?;
        }
    }
    Ok(())
}
