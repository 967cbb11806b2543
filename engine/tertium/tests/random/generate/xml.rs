use super::expr::{Scope, Type};
use super::{Dice, formula};
use fastrand::Rng;
use tertium_report::{Formula, Logic, Request};

/// The model, and a request with its properties and fairness.
pub fn model(rng: &mut Rng, values: &[String]) -> (String, Request) {
    let (size, labels) = (rng.u32(1..=6), ["p", "q", "r"]);
    let mut text = String::from("<gxl xmlns:xbel='www.cs.toronto.edu/xbel'><graph ID='random'>\n");
    for state in 0..size {
        let initial = if state == 0 || rng.chance(12) { " xbel:initial='true'" } else { "" };
        let attrs =
            labels.map(|name| format!("<attr type='prop' name='{name}' value='{}'/>", rng.pick(values)));
        text += &format!("<node ID='s{state}'{initial}>{}</node>\n", attrs.concat());
    }
    for from in 0..size {
        for _ in 0..rng.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 4]) {
            let weight = if rng.chance(35) { values[values.len() - 1].clone() } else { rng.pick(values) };
            let to = if rng.chance(35) { (from + 1) % size } else { rng.u32(..size) };
            text +=
                &format!("<edge from='s{from}' to='s{to}'><attr name='weight' value='{weight}'/></edge>\n");
        }
    }

    let names = labels.map(|name| (name.into(), Type::Truth)).into();
    let scope = Scope { names, truth_values: values.into(), ..Scope::default() };
    let properties = [Logic::Ctl, Logic::Ctl, Logic::Ctl, Logic::Ctl, Logic::Ltl, Logic::Ltl].map(|logic| {
        let generate = if logic == Logic::Ctl { formula::ctl_property } else { formula::ltl_property };
        Formula { origin: "property".into(), text: generate(rng, &scope), logic }
    });
    let fairness = (0..rng.pick(&[0, 0, 1, 2])).map(|_| formula::atom(rng, &scope).to_string()).collect();
    (text + "</graph></gxl>\n", Request { properties: properties.into(), fairness, ..Request::default() })
}
