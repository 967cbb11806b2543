//! Reads a program's reply as values of the model's variables, or says exactly what is wrong with it.

use super::literal::Literal;
use super::program::{Fault, REFUSED, excerpt};
use crate::describe::scalar;
use crate::suite::machine::Machine;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use std::cell::RefCell;
use tertium_model::{Domain, Role, Valuation, Value, VarId};
use tertium_report::{Scalar, State};
use tertium_source::{join_words, nearest};

const MOST_NAMED: usize = 8;

/// In the order of the model's declarations.
pub type Observation = Vec<Seen>;

#[derive(Clone)]
pub struct Seen {
    pub probe: usize,
    pub shown: Scalar,
    /// The model's values that it may stand for. There are none if it is out of range.
    pub values: Vec<Value>,
}

/// Something that a program may report: a state variable or, after those, a label.
pub struct Probe {
    pub name: String,
    pub domain: Domain,
    pub var: Option<VarId>,
}

pub struct Reader<'a> {
    machine: &'a Machine,
    pub probes: Vec<Probe>,
    by_name: FxHashMap<String, usize>,
    /// For each array, module instance or record, the names of its parts.
    groups: FxHashMap<String, Vec<String>>,
    /// The probes of the first reply.
    pub observed: Vec<usize>,
    labels: RefCell<FxHashMap<usize, Vec<Option<Value>>>>,
    structured: RefCell<FxHashMap<(usize, String), Vec<Value>>>,
}

impl<'a> Reader<'a> {
    pub fn new(machine: &'a Machine) -> Reader<'a> {
        let exprs = machine.exprs();
        let variables = exprs.vars_with_role(Role::State).map(|var| {
            let variable = exprs.variable(var);
            Probe { name: variable.name.clone(), domain: variable.domain.clone(), var: Some(var) }
        });
        let domain = if exprs.algebra().is_two_valued() { Domain::Bool } else { Domain::Truth };
        let labels = machine.stepper.model().labels.iter();
        let labels = labels.map(|(name, _)| Probe { name: name.clone(), domain: domain.clone(), var: None });
        let probes: Vec<Probe> = variables.chain(labels).collect();
        let mut groups = FxHashMap::<String, Vec<String>>::default();
        for Probe { name, .. } in &probes {
            let mut part = name.as_str();
            while let Some(whole) = part.rfind(['.', '[']).map(|cut| &part[..cut]) {
                let parts = groups.entry(whole.into()).or_default();
                parts.push(part.into());
                if parts.len() > 1 {
                    break;
                }
                part = whole;
            }
        }
        let by_name = probes.iter().map(|probe| probe.name.clone()).zip(0..).collect();
        let (observed, labels, structured) = Default::default();
        Reader { machine, probes, by_name, groups, observed, labels, structured }
    }

    pub fn read(&mut self, reply: &Json) -> Result<Observation, Fault> {
        let Json::Object(fields) = reply else {
            let message = format!("The reply {} is not a state.", excerpt(&reply.to_string()));
            let refusal = format!("To refuse an action, reply `\"{REFUSED}\"`. A reset cannot be refused.");
            return Err(Fault::protocol(message).hint(self.sample_reply()).hint(refusal));
        };
        let mut seen = Vec::with_capacity(self.observed.len());
        for (name, value) in fields.iter().filter(|(name, _)| !name.starts_with('#')) {
            self.gather(name, value, &mut seen)?;
        }
        seen.sort_by_key(|it| it.probe);
        if seen.is_empty() {
            let message = "The reply has no variable, so every test would pass.";
            return Err(Fault::protocol(message).hint(self.sample_reply()));
        }
        if let Some([twice, _]) = seen.array_windows().find(|[a, b]| a.probe == b.probe) {
            return Err(Fault::protocol(format!("The reply has `{}` twice.", self.probes[twice.probe].name)));
        }
        let probes = || seen.iter().map(|it| it.probe);
        if self.observed.is_empty() {
            self.observed = probes().collect();
        }
        if probes().eq(self.observed.iter().copied()) {
            return Ok(seen);
        }
        let (verb, probe, before) = match probes().find(|probe| !self.observed.contains(probe)) {
            Some(new) => ("has", new, "lacked"),
            None => (
                "lacks",
                *self.observed.iter().find(|&&old| !probes().any(|it| it == old)).expect("they differ"),
                "had",
            ),
        };
        let message =
            format!("The reply {verb} `{}`, which the first reply {before}.", self.probes[probe].name);
        Err(Fault::protocol(message)
            .hint("Report the same variables each time, also those that did not change."))
    }

    fn gather(&self, name: &str, json: &Json, seen: &mut Observation) -> Result<(), Fault> {
        if let Some(&probe) = self.by_name.get(name) {
            seen.push(self.see(probe, json)?);
            return Ok(());
        }
        let parts = self.groups.get(name).ok_or_else(|| self.unknown(name, json))?;
        let is_numbered = || parts[0][name.len()..].trim_matches(['[', ']']).parse::<i128>().is_ok();
        match json {
            Json::Array(items) if is_numbered() && items.len() == parts.len() => {
                parts.iter().zip(items).try_for_each(|(part, item)| self.gather(part, item, seen))
            }
            Json::Array(items) if is_numbered() => Err(Fault::protocol(format!(
                "The length of `{name}` is {} in the reply, and {} in the model.",
                items.len(),
                parts.len()
            ))),
            Json::Object(fields) => fields.iter().try_for_each(|(key, item)| {
                let is_known =
                    |part: &String| self.by_name.contains_key(part) || self.groups.contains_key(part);
                let spelled = |&(open, close): &(&str, &str)| [name, open, key, close].concat();
                let marks = [(".", ""), ("[", "]"), ("[\"", "\"]")];
                let usual = || spelled(&marks[usize::from(parts[0][name.len()..].starts_with('['))]);
                self.gather(&marks.iter().map(spelled).find(is_known).unwrap_or_else(usual), item, seen)
            }),
            _ => {
                let form = if is_numbered() { "an array" } else { "an object" };
                let message = format!("`{name}` is {}, where {form} is needed.", excerpt(&json.to_string()));
                Err(Fault::protocol(message).hint(format!("Its parts are {}.", some_of(parts))))
            }
        }
    }

    fn see(&self, probe: usize, json: &Json) -> Result<Seen, Fault> {
        let (exprs, Probe { name, domain, .. }) = (self.machine.exprs(), &self.probes[probe]);
        let algebra = exprs.algebra();
        let wrong_type = |needed: &str| {
            let reply = excerpt(&json.to_string());
            Err(Fault::protocol(format!("`{name}` is {reply}, where {needed} is needed.")))
        };
        let truth = json.as_str().and_then(|text| algebra.element_named(text));
        let mut values = match (domain, json) {
            (Domain::Bool, &Json::Bool(value)) => vec![Value::Bool(value)],
            (Domain::Bool, _) => return wrong_type("`true` or `false`"),
            (Domain::Truth, _) => {
                match truth.map(|it| Value::of_element(algebra, it)).or(json.as_bool().map(Value::Bool)) {
                    // What the model leaves open, the program may settle either way.
                    Some(Value::Bool(settled)) => {
                        let all = algebra.elements().map(|element| Value::of_element(algebra, element));
                        all.filter(|&value| value != Value::Bool(!settled)).collect()
                    }
                    Some(partial) => vec![partial],
                    None => return wrong_type("`true`, `false` or the name of a value of the algebra"),
                }
            }
            (Domain::Enum(members), Json::Array(_) | Json::Object(_) | Json::Bool(_)) => {
                let literal = |value| Literal::parse(&exprs.spell(value, domain.ty()));
                let matching = || {
                    members
                        .iter()
                        .copied()
                        .filter(|&it| literal(it).is_some_and(|it| it.matches(json)))
                        .collect()
                };
                self.structured.borrow_mut().entry((probe, json.to_string())).or_insert_with(matching).clone()
            }
            (Domain::Enum(_), Json::Null) => return wrong_type("one of its values"),
            (Domain::Enum(members), _) => {
                let symbol = |text: &str| {
                    exprs.symbol_named(text).map(Value::Symbol).filter(|it| members.contains(it))
                };
                // A string of TLA+ keeps its quotes if it is no plain name, and an XML state may be called `1`.
                let spelled = || symbol(&json.to_string());
                json.as_str()
                    .and_then(symbol)
                    .or_else(spelled)
                    .or_else(|| integer(json))
                    .into_iter()
                    .collect()
            }
            _ if json.is_number() || integer(json).is_some() => integer(json).into_iter().collect(),
            _ => return wrong_type("an integer"),
        };
        values.retain(|&value| domain.code(algebra, value).is_some());
        let shown = match (&values[..], json) {
            (&[value], _) => self.show(probe, value),
            (_, &Json::Bool(value)) => Scalar::Bool(value),
            (_, Json::String(text)) => Scalar::Text(text.chars().take(200).collect()),
            _ => json
                .as_i64()
                .map_or_else(|| Scalar::Text(json.to_string().chars().take(200).collect()), Scalar::Number),
        };
        Ok(Seen { probe, shown, values })
    }

    fn unknown(&self, name: &str, json: &Json) -> Fault {
        let (exprs, fault) =
            (self.machine.exprs(), Fault::protocol(format!("The model has no variable {}.", excerpt(name))));
        let known = || self.probes.iter().map(|probe| probe.name.as_str());
        let mut near = nearest(name, known().chain(self.groups.keys().map(String::as_str)));
        near.extend(known().filter(|it| it.strip_suffix(name).is_some_and(|it| it.ends_with('.'))).take(3));
        let is_wrapper = json.as_object().is_some_and(|it| {
            it.keys().any(|key| self.by_name.contains_key(key) || self.groups.contains_key(key))
        });
        let hint = match () {
            () if exprs.vars_with_role(Role::Input).any(|var| exprs.variable(var).name == name) => {
                "It is an input, which the tester chooses. Leave it out of the reply.".into()
            }
            () if is_wrapper => "Reply with the variables themselves, and nothing around them.".into(),
            () if near.is_empty() => format!("Its variables are {}.", some_of(&Vec::from_iter(known()))),
            () => format!("Did you mean {}?", join_words(near.iter().map(|it| format!("`{it}`")), "or")),
        };
        fault.hint(hint).hint("A field of your own is ignored if its name starts with `#`.")
    }

    pub fn sample_reply(&self) -> String {
        let sample = |(probe, own): (usize, &Probe)| {
            (own.name.clone(), self.show(probe, own.domain.value(self.machine.exprs().algebra(), 0)))
        };
        let state: State = self.probes.iter().enumerate().take(3).map(sample).collect();
        let state = serde_json::to_string(&state).expect("plain data always has a JSON form");
        format!("Reply with one line of JSON that has the program's state, such as `{state}`.")
    }

    pub fn show(&self, probe: usize, value: Value) -> Scalar {
        scalar(self.machine.exprs(), value, self.probes[probe].domain == Domain::Truth)
    }

    pub fn show_all(&self, observation: &Observation) -> State {
        observation.iter().map(|seen| (self.probes[seen.probe].name.clone(), seen.shown.clone())).collect()
    }

    /// `None` for a label that is undefined.
    pub fn value(&self, state: usize, probe: usize) -> Option<Value> {
        let (stepper, exprs) = (&self.machine.stepper, self.machine.exprs());
        if let Some(var) = self.probes[probe].var {
            return Some(stepper.value(state, var));
        }
        let labels = &stepper.model().labels;
        let evaluate = || {
            let values = exprs
                .evaluate_all(labels.iter().map(|it| it.1), Valuation::of_state(&stepper.valuation(state)));
            values.into_iter().map(Result::ok).collect()
        };
        self.labels.borrow_mut().entry(state).or_insert_with(evaluate)
            [probe + labels.len() - self.probes.len()]
    }

    pub fn fits(&self, state: usize, observation: &Observation) -> bool {
        observation
            .iter()
            .all(|seen| self.value(state, seen.probe).is_some_and(|it| seen.values.contains(&it)))
    }

    /// The variables whose values the observation fixes.
    pub fn known(&self, observation: &Observation) -> Vec<(VarId, Value)> {
        let known = |seen: &Seen| {
            Some((self.probes[seen.probe].var?, *seen.values.first().filter(|_| seen.values.len() == 1)?))
        };
        observation.iter().filter_map(known).collect()
    }

    /// A state in the form of a reply.
    pub fn to_json(&self, state: usize) -> Json {
        let field = |(probe, own): (usize, &Probe)| {
            let json = match self.show(probe, self.value(state, probe)?) {
                Scalar::Bool(value) => value.into(),
                Scalar::Number(number) => number.into(),
                Scalar::Text(text) => match Literal::parse(&text) {
                    Some(Literal::Plain(Json::Number(_))) | None => text.into(),
                    Some(literal) => literal.to_json(),
                },
            };
            Some((own.name.clone(), json))
        };
        self.probes.iter().enumerate().filter_map(field).collect()
    }
}

/// One that JavaScript cannot hold may come as a string.
fn integer(json: &Json) -> Option<Value> {
    let whole = json.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15).map(|it| it as i128);
    let exact = json.as_number().and_then(|it| it.as_i128()).or_else(|| json.as_str()?.parse().ok());
    exact.or(whole).map(Value::Number)
}

/// Such as "`a`, `b` and 7 more".
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    let more = (names.len() > MOST_NAMED).then(|| format!("{} more", names.len() - MOST_NAMED));
    join_words(names.iter().take(MOST_NAMED).map(|it| format!("`{}`", it.as_ref())).chain(more), "and")
}
