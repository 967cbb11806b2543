//! Values as a model spells them, in the name of a family's member or of a TLA+ value, and their JSON.

use serde_json::Value as Json;

const DEEPEST: usize = 32;

#[derive(Debug, PartialEq)]
pub enum Literal {
    Plain(Json),
    Set(Vec<Literal>),
    Sequence(Vec<Literal>),
    /// A record or a function.
    Map(Vec<(String, Literal)>),
}

/// `move(1, left)` as `move` and its arguments. Any other name has none.
pub fn split_call(name: &str) -> (&str, Vec<Json>) {
    let call = name.split_once('(').and_then(|(title, mut rest)| {
        let arguments = items(&mut rest, ",", ")", |rest| literal(rest, 0))?;
        rest.is_empty().then(|| (title, arguments.iter().map(Literal::to_json).collect()))
    });
    call.unwrap_or((name, Vec::new()))
}

impl Literal {
    pub fn parse(mut text: &str) -> Option<Literal> {
        literal(&mut text, 0).filter(|_| text.is_empty())
    }

    pub fn to_json(&self) -> Json {
        match self {
            Literal::Plain(json) => json.clone(),
            Literal::Set(items) | Literal::Sequence(items) => items.iter().map(Literal::to_json).collect(),
            Literal::Map(fields) => {
                fields.iter().map(|(key, value)| (key.clone(), value.to_json())).collect()
            }
        }
    }

    /// A set's members may come in any order. In TLA+ a sequence is a function too, on 1 and up, and an
    /// array may stand for one on 0 and up.
    pub fn matches(&self, json: &Json) -> bool {
        match (self, json) {
            (Literal::Plain(Json::Number(own)), _) => own.as_f64() == json.as_f64(),
            (Literal::Plain(own), _) => own == json,
            (Literal::Set(members), Json::Array(items)) => {
                members.len() == items.len()
                    && members.iter().all(|own| items.iter().any(|it| own.matches(it)))
            }
            (Literal::Sequence(own), Json::Array(items)) => {
                own.len() == items.len() && own.iter().zip(items).all(|(own, item)| own.matches(item))
            }
            (Literal::Sequence(own), Json::Object(fields)) => {
                let has = |(own, key): (&Literal, usize)| {
                    fields.get(&key.to_string()).is_some_and(|it| own.matches(it))
                };
                own.len() == fields.len() && own.iter().zip(1..).all(has)
            }
            (Literal::Map(own), Json::Array(items)) => {
                let is_at = |(index, ((key, own), item)): (usize, (&(String, Literal), _))| {
                    *key == index.to_string() && own.matches(item)
                };
                own.len() == items.len() && own.iter().zip(items).enumerate().all(is_at)
            }
            (Literal::Map(own), Json::Object(fields)) => {
                own.len() == fields.len()
                    && own.iter().all(|(key, own)| fields.get(key).is_some_and(|it| own.matches(it)))
            }
            _ => false,
        }
    }
}

fn literal(rest: &mut &str, depth: usize) -> Option<Literal> {
    let inner = |rest: &mut &str| literal(rest, depth + 1);
    let field = |arrow: &'static str| {
        move |rest: &mut &str| {
            let key = inner(rest).filter(|_| eat(rest, arrow))?.to_json();
            Some((key.as_str().map_or_else(|| key.to_string(), String::from), inner(rest)?))
        }
    };
    Some(match () {
        () if depth > DEEPEST => return None,
        () if eat(rest, "{") => Literal::Set(items(rest, ",", "}", inner)?),
        () if eat(rest, "<<") => Literal::Sequence(items(rest, ",", ">>", inner)?),
        () if eat(rest, "[") => Literal::Map(items(rest, ",", "]", field("|->"))?),
        () if eat(rest, "(") => Literal::Map(items(rest, "@@", ")", field(":>"))?),
        () if rest.starts_with('"') => {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let text = strings.next()?.ok()?;
            *rest = &rest[strings.byte_offset()..];
            Literal::Plain(text.into())
        }
        () => {
            let (word, after) =
                rest.split_at(rest.find([' ', ',', ')', ']', '}', '>']).unwrap_or(rest.len()));
            *rest = after;
            Literal::Plain(match word {
                "" => return None,
                "true" | "TRUE" => true.into(),
                "false" | "FALSE" => false.into(),
                _ => word.parse::<i64>().map_or_else(|_| word.into(), Json::from),
            })
        }
    })
}

fn items<T>(
    rest: &mut &str,
    between: &str,
    end: &str,
    item: impl Fn(&mut &str) -> Option<T>,
) -> Option<Vec<T>> {
    let mut items = Vec::new();
    while !eat(rest, end) {
        if !items.is_empty() && !eat(rest, between) {
            return None;
        }
        items.push(item(rest)?);
    }
    Some(items)
}

fn eat(rest: &mut &str, mark: &str) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn arguments_become_json() {
        let (title, arguments) =
            split_call(r#"Send(-1, r1, "a, b)", <<TRUE, {}>>, [k |-> (0 :> x @@ 2 :> y)])"#);
        assert_eq!(title, "Send");
        assert_eq!(
            Json::from(arguments),
            json!([-1, "r1", "a, b)", [true, []], {"k": {"0": "x", "2": "y"}}])
        );
        assert_eq!(split_call("rule 3"), ("rule 3", vec![]));
        assert_eq!(split_call("odd(name"), ("odd(name", vec![]));
    }

    #[test]
    fn only_a_set_may_be_reordered() {
        let matches = |text, json| Literal::parse(text).unwrap().matches(&json);
        assert!(matches("{<<1, 2>>, <<>>}", json!([[], [1, 2]])));
        assert!(!matches("{<<1, 2>>, <<>>}", json!([[], [2, 1]])));
        assert!(matches("{(0 :> a @@ 1 :> b)}", json!([["a", "b"]])));
        assert!(!matches("(0 :> a @@ 2 :> b)", json!(["a", "b"])));
        assert!(!matches("{1, 2}", json!([1, 1])));
        assert!(matches(r#"[type |-> "Prepared", rm |-> r1]"#, json!({"rm": "r1", "type": "Prepared"})));
        assert!(!matches("[rm |-> r1]", json!({"rm": "r1", "more": 1})));
    }
}
