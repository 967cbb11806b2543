use super::{Pair, Parts, Reader, Rule};
use crate::syntax::tree::{Body, Branch, Name, Scheme, Statement, StatementKind, Statements};

impl<'a> Reader<'a> {
    pub(super) fn statements(&mut self, pair: Pair) -> Statements<'a> {
        let (mut parts, mut statements) = (Parts::of(pair), Vec::new());
        while !parts.0.is_empty() {
            let label = parts.take_inside(Rule::label).map(|name| self.name(name));
            statements.push(self.statement(parts.next(), label));
        }
        statements
    }

    fn statement(&mut self, pair: Pair, label: Option<Name<'a>>) -> Statement<'a> {
        let (rule, keyword, mut span) = (pair.as_rule(), self.first(&pair).span, self.span(&pair));
        let mut parts = Parts::of(pair);
        let is_nested =
            |part: &Pair| matches!(part.as_rule(), Rule::statements | Rule::branch | Rule::choices);
        if let Some(head) = parts.0.iter().position(is_nested) {
            span = head.checked_sub(1).map_or(keyword, |last| keyword.to(self.span(&parts.0[last])));
        }
        let kind = match rule {
            Rule::simple => {
                let path = self.primary(parts.next());
                match parts.take_inside(Rule::initial) {
                    Some(value) => StatementKind::Assign(path, self.expr(value)),
                    None => StatementKind::Call(path),
                }
            }
            Rule::if_ => {
                let mut arms = Vec::new();
                while let Some(condition) = parts.take(Rule::expr) {
                    arms.push((self.expr(condition), self.statements(parts.next())));
                }
                let otherwise = parts.take_inside(Rule::otherwise).map(|it| self.statements(it));
                StatementKind::If(arms, otherwise.unwrap_or_default())
            }
            Rule::case_ => {
                let (value, mut arms) = (self.expr(parts.next()), Vec::new());
                while let Some(choices) = parts.take(Rule::choices) {
                    arms.push((self.choices(choices), self.statements(parts.next())));
                }
                StatementKind::Case(value, arms)
            }
            Rule::loop_ => StatementKind::Loop(label, self.scheme(&mut parts), self.statements(parts.next())),
            Rule::block => StatementKind::Block(match parts.take(Rule::body) {
                Some(body) => self.body(body),
                None => Body { statements: self.statements(parts.next()), ..Body::default() },
            }),
            Rule::exit => {
                let name = parts.take(Rule::name).map(|name| self.name(name));
                StatementKind::Exit(name, parts.take_inside(Rule::guard).map(|it| self.expr(it)))
            }
            Rule::return_ => StatementKind::Return(parts.take(Rule::expr).map(|it| self.expr(it))),
            Rule::delay => StatementKind::Delay(self.expr(parts.next())),
            Rule::terminate => StatementKind::Terminate,
            Rule::raise => StatementKind::Raise(self.expr(parts.next())),
            Rule::pragma => {
                let name = self.name(parts.next());
                StatementKind::Pragma(
                    name,
                    parts.take(Rule::brackets).map_or(Vec::new(), |it| self.associations(it)),
                )
            }
            Rule::accept => {
                let (name, parameters) = (self.name(parts.next()), self.parameters(&mut parts));
                let body = parts.take(Rule::statements).map(|it| self.statements(it));
                span = keyword.to(name.span);
                StatementKind::Accept(name, parameters, body.unwrap_or_default())
            }
            Rule::select => {
                let otherwise = parts.0.pop_back_if(|part| part.as_rule() == Rule::otherwise);
                let branches = parts.0.into_iter().map(|branch| self.branch(branch)).collect();
                StatementKind::Select(branches, otherwise.map(|it| self.branch(it)))
            }
            _ => StatementKind::Null,
        };
        Statement { kind, span }
    }

    fn scheme(&mut self, parts: &mut Parts) -> Scheme<'a> {
        if let Some(condition) = parts.take_inside(Rule::while_) {
            return Scheme::While(self.expr(condition));
        }
        let Some(mut parts) = parts.take(Rule::for_).map(Parts::of) else { return Scheme::Endless };
        let name = self.name(parts.next());
        let (takes_elements, is_reversed) = (parts.has(Rule::elements), parts.has(Rule::reverse));
        Scheme::For { name, over: self.choice(parts.next()), is_reversed, takes_elements }
    }

    fn branch(&mut self, pair: Pair) -> Branch<'a> {
        let (span, mut parts) = (self.first(&pair).span, Parts::of(pair));
        let guard = parts.take_inside(Rule::guard).map(|guard| self.expr(guard));
        Branch { guard, statements: self.statements(parts.next()), span }
    }
}
