use crate::{names, position, remarks, successor};
use tertium_report::{Scalar, Trace};

/// One row for each state, with the step that leaves it. States are numbered from 1.
pub fn trace_to_csv(trace: &Trace) -> String {
    let variables = names(&trace.states);
    let inputs = names(trace.steps.iter().map(|step| &step.inputs));
    // Each heading of our own has a space, so no variable shares it.
    let headings = (["state number"].iter().chain(&variables).chain(&["step rule", "step weight"]))
        .chain(&inputs)
        .chain(&["next state", "remarks on the state"]);
    let mut lines = vec![headings.map(|heading| csv_cell(heading)).collect::<Vec<_>>().join(",")];
    for (index, (state, remarks)) in trace.states.iter().zip(remarks(trace)).enumerate() {
        let number = |index| (position(trace, index) + 1).to_string();
        let step = trace.steps.get(index);
        let mut cells = vec![number(index)];
        cells.extend(variables.iter().map(|name| scalar(state.get(*name))));
        cells.push(csv_cell(step.and_then(|step| step.rule.as_deref()).unwrap_or_default()));
        cells.push(csv_cell(step.map_or("", |step| &step.weight)));
        cells.extend(inputs.iter().map(|name| scalar(step.and_then(|step| step.inputs.get(*name)))));
        cells.push(successor(trace, index).map(number).unwrap_or_default());
        cells.push(csv_cell(&remarks.join("; ")));
        lines.push(cells.join(","));
    }
    lines.join("\r\n") + "\r\n"
}

fn scalar(value: Option<&Scalar>) -> String {
    match value {
        Some(Scalar::Text(value)) => csv_cell(value),
        Some(value) => value.to_string(),
        None => String::new(),
    }
}

/// A text as a cell that stays text.
///
/// A spreadsheet runs a cell such as `=x`, and rounds a long number, unless an apostrophe comes first.
/// Some split cells at a semicolon or a tab whatever the quotes say, so what follows those is guarded too.
pub fn csv_cell(value: &str) -> String {
    let is_safe = |start: char| start.is_alphabetic() || start == '_';
    let mut cell = String::new();
    let mut starts_cell = true;
    for character in value.chars() {
        if starts_cell && !character.is_whitespace() && !is_safe(character) {
            cell.push('\'');
        }
        starts_cell = ";\t\r\n".contains(character) || starts_cell && character.is_whitespace();
        cell.push(character);
    }
    if cell.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::lasso;

    #[test]
    fn a_row_has_a_state_and_the_step_from_it() {
        let expected = "state number,on,n,mode,step rule,step weight,key,next state,remarks on the state\r\n\
            1,false,0,idle,\"start(1, 2)\",T,4,2,\r\n\
            2,true,-1,busy,spin,M,5,2,on is T\r\n";
        assert_eq!(trace_to_csv(&lasso()), expected);
    }

    #[test]
    fn a_reduced_trace_keeps_the_numbers_of_the_full_one() {
        let csv = trace_to_csv(&Trace { positions: vec![0, 7], ..lasso() });
        assert!(csv.ends_with("\r\n8,true,-1,busy,spin,M,5,8,on is T\r\n"), "{csv}");
    }

    #[test]
    fn no_text_becomes_a_formula_or_a_number() {
        for (value, cell) in [
            ("=1+1", "'=1+1"),
            (" @a", " '@a"),
            ("-a", "'-a"),
            ("18446744073709551615", "'18446744073709551615"),
            ("a;=b", "\"a;'=b\""),
            ("a\"\n+b", "\"a\"\"\n'+b\""),
        ] {
            assert_eq!(csv_cell(value), cell);
        }
    }
}
