//! Looks up the names in an expression.

use super::term::{BUILTINS, Builtin, Local, Op, Pattern, Term, builtin};
use super::{Entry, Linker, Scope};
use crate::limits;
use crate::syntax::operators::{UNBOUNDED, has};
use crate::syntax::tokens::is_name;
use crate::syntax::tree::{Bound, Definition, Expr, Kind, Name, Signature};
use crate::value::{Items, Keys, Value, keys};
use tertium_source::{Diagnostic, Span, nearest};

/// Where an expression was written, which says what an unknown name may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Module,
    /// A model value.
    Config,
    /// A model value or a string, as a trace shows it.
    Request,
}

pub struct Resolver<'r, 'h> {
    pub linker: &'r mut Linker<'h>,
    pub scope: &'r Scope,
    pub origin: Origin,
    /// Each with the number of its parameters. The innermost is last.
    pub locals: Vec<(String, Local, usize)>,
}

const OF_TLC: &str = "TLCGet TLCSet RandomElement JavaTime Any";

impl Resolver<'_, '_> {
    fn fail(&mut self, error: Diagnostic) -> Op {
        self.linker.diagnostics.push(error);
        Op::Constant(Value::Bool(false))
    }

    fn bind(&mut self, name: &str, arity: usize) -> Local {
        let local = Local(self.linker.locals);
        self.linker.locals += 1;
        self.locals.push((name.into(), local, arity));
        local
    }

    /// TLC refuses any name that is in use. Only that of a variable is likely to mislead.
    fn bind_written(&mut self, Name { text, span }: &Name, arity: usize) -> Local {
        if let Some(Entry::Variable(_)) = self.scope.get(text)
            && self.linker.diagnostics.len() < limits::ERRORS
        {
            let warning = Diagnostic::warning(*span, format!("this hides the variable `{text}`"));
            self.linker.diagnostics.push(warning.hint("choose another name, as TLC demands"));
        }
        self.bind(text, arity)
    }

    fn terms(&mut self, exprs: &[Expr]) -> Vec<Term> {
        let mut terms = Vec::new();
        for expr in exprs {
            terms.push(self.term(expr, false));
        }
        terms
    }

    /// An argument can be an operator without arguments of its own.
    pub fn term(&mut self, expr: &Expr, is_argument: bool) -> Term {
        self.linker.terms += 1;
        let (outer, span) = (self.locals.len(), expr.span);
        let (op, parts) = match &expr.kind {
            _ if outer > limits::LOCALS => {
                let error =
                    Diagnostic::error(span, format!("more than {} names are bound here", limits::LOCALS));
                (self.fail(error.hint("move some definitions out of the `LET`")), Vec::new())
            }
            Kind::Number(number) => (Op::Constant(Value::Int(*number)), Vec::new()),
            Kind::Text(text) => (Op::Constant(Value::Text(self.linker.program.words.add(text))), Vec::new()),
            Kind::Apply(name) => self.application(name, &expr.parts, is_argument),
            Kind::Lambda(parameters) => return self.operator(parameters, &expr.parts[0]),
            Kind::Let(definitions) => {
                let (mut names, mut parts) = (Vec::new(), Vec::new());
                for definition in definitions {
                    names.push(self.bind_written(&definition.name, definition.parameters.len()));
                    parts.push(self.definition(definition));
                }
                parts.push(self.term(&expr.parts[0], false));
                (Op::Let(names), parts)
            }
            Kind::Binding(binder, bounds) => {
                let mut parts = self.terms(&expr.parts[..bounds.len()]);
                let patterns = bounds.iter().map(|bound| self.pattern(bound)).collect();
                parts.push(self.term(&expr.parts[bounds.len()], false));
                (Op::Binding(*binder, patterns), parts)
            }
            Kind::Record(fields) => self.record(fields, &expr.parts, Op::Record),
            Kind::RecordSet(fields) => self.record(fields, &expr.parts, Op::RecordSet),
            Kind::Except => {
                let (mut parts, old) = (vec![self.term(&expr.parts[0], false)], self.bind("@", 0));
                for change in expr.parts[1..].chunks(2) {
                    let at = self.locals.pop();
                    parts.push(self.term(&change[0], false));
                    self.locals.extend(at);
                    parts.push(self.term(&change[1], false));
                }
                (Op::Except(old), parts)
            }
            Kind::Placeholder(name) if self.origin == Origin::Request => {
                (Op::Placeholder(name.text.clone()), self.terms(&expr.parts))
            }
            Kind::Placeholder(_) => {
                let error = Diagnostic::error(span, "a placeholder cannot be used here");
                (self.fail(error.hint("give the query beside the specification")), Vec::new())
            }
        };
        self.locals.truncate(outer);
        Term::new(op, parts, span)
    }

    fn pattern(&mut self, Bound { names, is_tuple }: &Bound) -> Pattern {
        let names = names.iter().map(|name| (self.bind_written(name, 0), name.text.clone())).collect();
        Pattern { names, is_tuple: *is_tuple }
    }

    pub fn definition(&mut self, Definition { parameters, is_function, body, .. }: &Definition) -> Term {
        let term =
            if parameters.is_empty() { self.term(body, false) } else { self.operator(parameters, body) };
        if *is_function { Term::new(Op::Pointwise, vec![term], body.span) } else { term }
    }

    fn operator(&mut self, parameters: &[Signature], body: &Expr) -> Term {
        let outer = self.locals.len();
        let names = parameters.iter().map(|it| self.bind_written(&it.name, it.arity)).collect();
        let term = Term::new(Op::Lambda(names), vec![self.term(body, false)], body.span);
        self.locals.truncate(outer);
        term
    }

    fn record(&mut self, fields: &[Name], values: &[Expr], op: fn(Keys) -> Op) -> (Op, Vec<Term>) {
        let mut pairs = Vec::new();
        for (field, value) in fields.iter().zip(values) {
            let key = Value::Text(self.linker.program.words.add(&field.text));
            match pairs.binary_search_by(|(known, _): &(Value, Term)| known.cmp(&key)) {
                Ok(_) => {
                    let error =
                        Diagnostic::error(field.span, format!("the field `{}` is given twice", field.text));
                    self.fail(error.hint("rename or remove one of them"));
                }
                Err(at) => pairs.insert(at, (key, self.term(value, false))),
            }
        }
        let (fields, parts) = pairs.into_iter().unzip();
        (op(keys(Items::new(fields))), parts)
    }

    fn application(&mut self, name: &Name, arguments: &[Expr], is_argument: bool) -> (Op, Vec<Term>) {
        let (op, arity) = self.meaning(name);
        let takes_operators =
            matches!(op, Op::Global(_) | Op::Local(_) | Op::Builtin(Builtin::Select | Builtin::Sort));
        let mut parts = Vec::new();
        for argument in arguments {
            parts.push(self.term(argument, takes_operators));
        }
        match arity.filter(|&arity| arity != parts.len()) {
            None => (op, parts),
            Some(_) if is_argument && parts.is_empty() && !matches!(op, Op::Builtin(_)) => (op, parts),
            Some(arity) if is_argument && parts.is_empty() => {
                let names: Vec<Local> = (0..arity).map(|_| self.bind("", 0)).collect();
                let parts = names.iter().map(|&local| Term::new(Op::Local(local), Vec::new(), name.span));
                let body = Term::new(op, parts.collect(), name.span);
                (Op::Lambda(names), vec![body])
            }
            Some(arity) => (self.fail(wrong_arity(name, arity, parts.len())), Vec::new()),
        }
    }

    /// With the number of its arguments, if that is fixed.
    fn meaning(&mut self, name: &Name) -> (Op, Option<usize>) {
        let text = name.text.as_str();
        if let Some(&(_, local, arity)) = self.locals.iter().rfind(|(local, ..)| local == text) {
            return (Op::Local(local), Some(arity));
        }
        let program = &self.linker.program;
        let instance = text.split_once('!').and_then(|(instance, _)| self.scope.get(instance));
        let constant = |value| (Op::Constant(value), Some(0));
        let unsupported = |message: &str, hint| (Op::Unsupported(message.into(), hint), None);
        match (self.scope.get(text).or(instance.filter(|it| matches!(it, Entry::Unusable(..)))), text) {
            (Some(&Entry::Variable(index)), _) => (Op::Variable(index), Some(0)),
            (Some(&Entry::Global(index)), _) => (Op::Global(index), Some(program.globals[index].arity)),
            (Some(Entry::Unusable(message, hint)), _) => unsupported(message, hint),
            (None, "TRUE" | "FALSE") => constant(Value::Bool(text == "TRUE")),
            (None, "BOOLEAN") => constant(Value::set(vec![Value::Bool(false), Value::Bool(true)])),
            (None, "ENABLED" | "WF_" | "SF_") if self.linker.is_mapped => unsupported(
                "fairness and `ENABLED` are not supported in an instance whose variables stand for expressions",
                "check the instance's `Init /\\ [][Next]_vars`, and state its liveness with `[]` and `<>`",
            ),
            (None, _) if text.split('!').skip(1).any(|part| !is_name(part)) => unsupported(
                "naming a part of a definition is not supported",
                "give the part a definition of its own",
            ),
            (None, "PrintT") => (Op::Constant(Value::Bool(true)), Some(1)),
            (None, _) if self.origin == Origin::Config && is_name(text) => {
                constant(self.linker.model_value(text))
            }
            (None, _) if let Some((builtin, arity)) = builtin(text) => {
                (Op::Builtin(builtin), arity.map(usize::from))
            }
            (None, UNBOUNDED) => {
                unsupported("this has no set to range over", "give it one, as in `x \\in S`")
            }
            (None, "\\EE" | "\\AA") => unsupported(
                "hiding a variable with `\\EE` or `\\AA` is not supported",
                "check the inner specification, in which the variable is declared",
            ),
            (None, "\\cdot") => {
                unsupported("composing actions is not supported", "write the two steps as one action")
            }
            (None, "-+->") => {
                unsupported("`-+->` is not supported", "write `=>`, if the assumption holds throughout")
            }
            (None, "/" | "Real" | "Infinity") => {
                unsupported("real numbers are not supported", "use integers, which `\\div` divides")
            }
            (None, _) if has(OF_TLC, text) => unsupported(
                &format!("`{text}` is not supported"),
                "it depends on how TLC runs; for any element of a set, write `\\E x \\in S : …`",
            ),
            (None, "true" | "false") if self.origin == Origin::Request => {
                constant(Value::Bool(text == "true"))
            }
            (None, _) => match program.words.find(text).filter(|_| self.origin == Origin::Request) {
                Some(word) if program.model_values.contains(&word) => constant(Value::Model(word)),
                Some(word) => constant(Value::Text(word)),
                None => (self.unknown(name), None),
            },
        }
    }

    fn unknown(&mut self, Name { text, span }: &Name) -> Op {
        if self.linker.diagnostics.len() > 2 * limits::ERRORS {
            return Op::Constant(Value::Bool(false));
        }
        let error = Diagnostic::error(*span, format!("`{text}` is not defined"));
        let error = match text.as_str() {
            "@" => error.hint("it is the old value only inside `[f EXCEPT ![key] = …]`"),
            ":=" => error.hint("an action gives a variable its next value with `x' = …`"),
            "&" | "&&" => error.hint("“and” is `/\\`").rewrite("/\\"),
            "|" | "||" => error.hint("“or” is `\\/`").rewrite("\\/"),
            "//" | "--" => error.hint("a comment starts with `\\*`"),
            _ if let Some(&later) = self.linker.ahead.get(text) => error
                .hint("a definition must come before its first use; one that uses itself needs `RECURSIVE`")
                .related(later, "it is defined here"),
            _ => {
                let locals = self.locals.iter().map(|(name, ..)| name.as_str());
                let builtins = BUILTINS.iter().map(|(name, ..)| *name).chain(["TRUE", "FALSE", "BOOLEAN"]);
                let known = locals.chain(self.scope.keys().map(String::as_str)).chain(builtins);
                error.suggest(&nearest(text, known.filter(|name| is_name(name)))).or_hint(
                    || "declare it under `VARIABLES` or `CONSTANTS`, define it, or quote it as a string",
                )
            }
        };
        self.fail(error)
    }
}

fn wrong_arity(Name { text, span }: &Name, arity: usize, given: usize) -> Diagnostic {
    let noun = if arity == 1 { "argument" } else { "arguments" };
    let error = Diagnostic::error(*span, format!("`{text}` takes {arity} {noun}, but has {given} here"));
    error.hint(match arity {
        0 => format!("a function is applied with square brackets, as in `{text}[x]`"),
        _ => format!("write `{text}({})`", vec!["…"; arity].join(", ")),
    })
}

pub fn call(global: usize, span: Span) -> Term {
    Term::new(Op::Global(global), Vec::new(), span)
}
