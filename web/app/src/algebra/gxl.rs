use tertium_algebra::Description;

/// The text of an algebra file in XChek's format.
pub fn write(Description { name, values, below, negation }: &Description) -> String {
    let edge = |from: usize, to: usize, kind: &str| {
        let (from, to) = (escape(&values[from]), escape(&values[to]));
        format!("    <edge from=\"{from}\" to=\"{to}\"><type value=\"{kind}\"/></edge>\n")
    };
    let nodes: String =
        values.iter().map(|value| format!("    <node ID=\"{}\"/>\n", escape(value))).collect();
    let order: String = below.iter().map(|&(lower, upper)| edge(upper, lower, "above")).collect();
    let negation: String = negation.iter().map(|&(from, to)| edge(from, to, "neg")).collect();
    let name = escape(name);
    format!(
        "<gxl>\n  <graph ID=\"{name}\" edgemode=\"directed\">\n{nodes}\n{order}\n{negation}  </graph>\n</gxl>\n"
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::built_in;
    use tertium_lower::read_algebra_description;
    use tertium_report::SourceFile;

    #[test]
    fn the_engine_reads_back_what_is_written() {
        let mut description = Description { name: "<\"odd\">".into(), ..built_in("belnap").unwrap() };
        description.values[1] = "a&'b\"".into();
        let file = SourceFile { name: "odd.xml".into(), text: write(&description) };
        assert_eq!(read_algebra_description(&file).unwrap().validate(), description.validate());
    }
}
