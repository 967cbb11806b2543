//! The `.query` file: predicates, and the properties to check.

mod condition;
mod forms;
pub mod tokens;

use crate::syntax::tree::{Expr, Name};
use forms::Form;
use tertium_source::{Diagnostic, FileId, Span};

type Checked<T> = Result<T, Box<Diagnostic>>;

fn refuse<T>(span: Span, message: impl Into<String>, hint: &str) -> Checked<T> {
    Err(Diagnostic::error(span, message).hint(hint).into())
}

#[derive(Default)]
pub struct Query<'a> {
    pub predicates: Vec<Definition<'a>>,
    pub properties: Vec<Property<'a>>,
    /// Where it asks for weak fairness on every task.
    pub fairness: Option<Span>,
}

pub struct Definition<'a> {
    pub name: Name<'a>,
    pub subject: Subject<'a>,
    pub is_embedded: bool,
}

pub enum Subject<'a> {
    State {
        task: Name<'a>,
        condition: Expr<'a>,
    },
    /// A user's event, or a procedure's call or return.
    Event(Name<'a>),
    Rendezvous {
        caller: Name<'a>,
        callee: Name<'a>,
        entry: Name<'a>,
        values: Vec<Expr<'a>>,
    },
}

pub struct Property<'a> {
    pub name: Option<Name<'a>>,
    pub formula: Name<'a>,
    /// Where it is marked as one that should fail.
    pub expectation: Option<Span>,
}

/// The forms that are whole, and an error for each other.
pub fn read_query(file: FileId, text: &str) -> (Query<'_>, Vec<Diagnostic>) {
    let mut query = Query::default();
    let errors = match forms::read_forms(file, text) {
        Ok(forms) => forms.iter().filter_map(|form| query.add(form).err()).map(|error| *error).collect(),
        Err(error) => vec![*error],
    };
    (query, errors)
}

impl<'a> Query<'a> {
    fn add(&mut self, form: &Form<'a>) -> Checked<()> {
        let (head, mut rest) = form.as_call().unwrap_or_default();
        let mut option = (String::new(), form.span());
        if let [others @ .., Form::Word(last)] = rest
            && last.text.starts_with(':')
        {
            (rest, option) = (others, (last.key(), last.span));
        }
        match (head.as_str(), rest, option.0.as_str()) {
            (
                "defpredicate",
                [Form::Text(name) | Form::Word(name), body],
                mode @ ("" | ":embed" | ":define"),
            ) => {
                let subject = subject(body)?;
                let is_embedded =
                    mode == ":embed" || mode.is_empty() && !matches!(subject, Subject::State { .. });
                self.predicates.push(Definition { name: checked_name(*name)?, subject, is_embedded });
            }
            ("defproperty", [name @ .., Form::Text(formula)], mark @ ("" | ":fails")) if name.len() < 2 => {
                let expectation = (!mark.is_empty()).then_some(option.1);
                self.properties.push(Property {
                    name: name.first().and_then(Form::atom),
                    formula: *formula,
                    expectation,
                });
            }
            ("weak-fairness", [], "") => self.fairness = Some(form.span()),
            ("defpredicate", ..) => {
                let hint =
                    "the form is `(defpredicate \"name\" (after …))`, which can end in `:embed` or `:define`";
                return refuse(form.span(), "expected a name and one definition", hint);
            }
            ("defproperty", ..) => {
                let hint = "the form is `(defproperty \"AG !(p & q)\")`, which can end in `:fails`";
                return refuse(form.span(), "expected a formula in quotes", hint);
            }
            _ => {
                let message = "expected `(defpredicate …)`, `(defproperty …)` or `(weak-fairness)`";
                return refuse(form.span(), message, "a comment starts with `;`");
            }
        }
        Ok(())
    }
}

fn checked_name(name: Name) -> Checked<Name> {
    if tertium_syntax::is_plain_name(name.text)
        && !name.text.contains('.')
        && !crate::syntax::tokens::has("true false", name.text)
    {
        return Ok(name);
    }
    refuse(
        name.span,
        format!("a formula could not use the name `{}`", name.text),
        "use letters, digits and `_`",
    )
}

fn subject<'a>(body: &Form<'a>) -> Checked<Subject<'a>> {
    let (head, rest) = body.as_call().unwrap_or_default();
    match (head.as_str(), rest) {
        ("in-task", [Form::Word(task) | Form::Text(task), condition]) => {
            Ok(Subject::State { task: *task, condition: condition::expression(condition)? })
        }
        ("after", [Form::Text(event) | Form::Word(event)]) => match event.text.split_once('(') {
            None => Ok(Subject::Event(event.part(event.text.trim()))),
            Some((kind, inside)) => rendezvous(*event, inside).filter(|_| kind.trim().eq_ignore_ascii_case("call")).unwrap_or_else(|| {
                let hint = "the form is `call(Caller;Task.Entry)`, or with values `call(Caller;Task.Entry;1;true)`";
                refuse(event.span, "this is not the form of a rendezvous", hint)
            }),
        },
        _ => refuse(body.span(), "expected `(after \"event\")` or `(in-task Task condition)`", "a formula can combine predicates"),
    }
}

fn rendezvous<'a>(event: Name<'a>, inside: &'a str) -> Option<Checked<Subject<'a>>> {
    let (caller, rest) = inside.trim_end().strip_suffix(')')?.split_once(';')?;
    let (callee, rest) = rest.rsplit_once('.')?;
    let mut words = rest
        .split([';', ',', '(', ')'])
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .map(|it| event.part(it));
    let (caller, callee, entry) = (event.part(caller.trim()), event.part(callee.trim()), words.next()?);
    Some(words.map(condition::atom).collect::<Checked<_>>().map(|values| Subject::Rendezvous {
        caller,
        callee,
        entry,
        values,
    }))
}
