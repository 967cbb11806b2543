//! The Informal Trace Format of Apalache and Quint. It has no place for weights or rules but `#meta`.

use crate::{names, position, remarks};
use indexmap::IndexMap;
use serde::Serialize;
use tertium_report::{Scalar, State, Trace};

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Bool(bool),
    Index(usize),
    Text(String),
    List(Vec<Json<'a>>),
    Object(IndexMap<&'a str, Json<'a>>),
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Bool,
    Int,
    Str,
}

/// A variable has one type, so one that takes both numbers and symbols is written as strings.
pub fn trace_to_itf(trace: &Trace) -> String {
    let variables = types(&trace.states);
    let inputs = types(trace.steps.iter().map(|step| &step.inputs));
    let state = |(index, (state, remarks)): (usize, (&State, Vec<String>))| {
        let mut meta = IndexMap::from([("index", Json::Index(position(trace, index)))]);
        if let Some(step) = trace.steps.get(index) {
            let mut fields = IndexMap::from([("weight", text(&step.weight))]);
            fields.extend(step.rule.as_deref().map(|rule| ("rule", text(rule))));
            if !inputs.is_empty() {
                fields.insert("inputs", Json::Object(values(&inputs, &step.inputs).collect()));
            }
            fields.extend(step.stays.then_some(("stays", Json::Bool(true))));
            meta.insert("next", Json::Object(fields));
        }
        if !remarks.is_empty() {
            meta.insert("remarks", Json::List(remarks.into_iter().map(Json::Text).collect()));
        }
        Json::Object([("#meta", Json::Object(meta))].into_iter().chain(values(&variables, state)).collect())
    };
    let meta = IndexMap::from([
        ("format", text("ITF")),
        ("source", text("Tertium")),
        ("description", text(&trace.caption)),
        ("varTypes", Json::Object(variables.iter().map(|(name, it)| (*name, text(it.name()))).collect())),
    ]);
    let mut whole = IndexMap::from([
        ("#meta", Json::Object(meta)),
        ("vars", Json::List(variables.keys().map(|name| text(name)).collect())),
        ("states", Json::List(trace.states.iter().zip(remarks(trace)).enumerate().map(state).collect())),
    ]);
    whole.extend(trace.loop_start.map(|start| ("loop", Json::Index(start))));
    serde_json::to_string(&whole).expect("plain data always has a JSON form") + "\n"
}

fn text(text: &str) -> Json<'static> {
    Json::Text(text.into())
}

fn types<'a>(states: impl IntoIterator<Item = &'a State> + Clone) -> IndexMap<&'a str, Type> {
    let of = |name: &str| {
        let types = states.clone().into_iter().filter_map(|state| state.get(name)).map(Type::of);
        types.reduce(|a, b| if a == b { a } else { Type::Str }).unwrap_or(Type::Str)
    };
    names(states.clone()).into_iter().map(|name| (name, of(name))).collect()
}

fn values<'a>(types: &IndexMap<&'a str, Type>, state: &State) -> impl Iterator<Item = (&'a str, Json<'a>)> {
    let tagged = |tag, value| Json::Object(IndexMap::from([(tag, Json::Text(value))]));
    types.iter().map(move |(&name, kind)| {
        let value = match (state.get(name), kind) {
            (None, _) => tagged("#unserializable", "undefined".into()),
            (Some(&Scalar::Bool(value)), Type::Bool) => Json::Bool(value),
            (Some(value), Type::Int) => tagged("#bigint", value.to_string()),
            (Some(value), _) => Json::Text(value.to_string()),
        };
        (name, value)
    })
}

impl Type {
    fn of(value: &Scalar) -> Type {
        match value {
            Scalar::Bool(_) => Type::Bool,
            Scalar::Number(_) => Type::Int,
            // A short one is the name of an XML state or of an algebra value.
            Scalar::Text(text) if text.parse().is_ok_and(|it: i128| it.unsigned_abs() >= 1 << 53) => {
                Type::Int
            }
            Scalar::Text(_) => Type::Str,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Type::Bool => "Bool",
            Type::Int => "Int",
            Type::Str => "Str",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::lasso;
    use serde_json::{Value, json};

    fn read(trace: &Trace) -> Value {
        serde_json::from_str(&trace_to_itf(trace)).unwrap()
    }

    #[test]
    fn integers_are_tagged_and_steps_are_in_the_metadata() {
        let itf = read(&lasso());
        assert_eq!(itf["vars"], json!(["on", "n", "mode"]));
        assert_eq!(itf["#meta"]["varTypes"], json!({"on": "Bool", "n": "Int", "mode": "Str"}));
        assert_eq!(itf["loop"], 1);
        let next = json!({"weight": "M", "rule": "spin", "inputs": {"key": {"#bigint": "5"}}});
        let meta = json!({"index": 1, "next": next, "remarks": ["on is T"]});
        assert_eq!(
            itf["states"][1],
            json!({"#meta": meta, "on": true, "n": {"#bigint": "-1"}, "mode": "busy"})
        );
    }

    #[test]
    fn every_state_gives_each_variable_a_value_of_one_type() {
        let mut trace = lasso();
        trace.states[0]["n"] = Scalar::Text("18446744073709551615".into());
        trace.states[0]["mode"] = Scalar::Number(3);
        trace.states[0].shift_remove("on");
        let state = &read(&trace)["states"][0];
        assert_eq!(state["n"], json!({"#bigint": "18446744073709551615"}));
        assert_eq!(state["mode"], "3");
        assert_eq!(state["on"], json!({"#unserializable": "undefined"}));
    }
}
