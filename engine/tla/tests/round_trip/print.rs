//! Writes trees as text, with lists as bullets and with few brackets, so that reading has work to do.

use tertium_tla::syntax::operators::{self, *};
use tertium_tla::syntax::tokens::{is_name_character, quoted};
use tertium_tla::syntax::tree::{Binder, Bound, Definition, Expr, Kind, Name, Signature};

#[derive(Default)]
pub struct Printer(pub String);

/// The strength of the outermost operator. A form that reaches to the right has the least.
fn strength(expr: &Expr) -> (u8, u8) {
    match (&expr.kind, expr.parts.len()) {
        (Kind::Apply(Name { text, .. }), count) => match (text.as_str(), count) {
            (IF | CASE | AND | OR, 1..) => (0, 0),
            (NEGATIVE, _) => (120, 120),
            (_, 1) if let Some(prefix) = operators::prefix(text) => (prefix.low, prefix.high),
            (_, 2..) if let Some(infix) = operators::infix(text) => (infix.low, infix.high),
            _ => (u8::MAX, u8::MAX),
        },
        (
            Kind::Let(_) | Kind::Lambda(_) | Kind::Binding(Binder::All | Binder::Exists | Binder::Choose, _),
            _,
        ) => (0, 0),
        _ => (u8::MAX, u8::MAX),
    }
}

fn signatures(list: &[Signature]) -> String {
    let signature = |Signature { name, arity }: &Signature| match arity {
        0 => name.text.clone(),
        _ if !name.text.starts_with(is_name_character) => format!("_ {} _", name.text),
        _ => format!("{}({})", name.text, vec!["_"; *arity].join(", ")),
    };
    list.iter().map(signature).collect::<Vec<_>>().join(", ")
}

impl Printer {
    fn text(&mut self, text: &str) -> &mut Self {
        self.0 += text;
        self
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        between: &str,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (at, item) in items.into_iter().enumerate() {
            write(self.text(if at > 0 { between } else { "" }), item);
        }
        self
    }

    fn list(&mut self, exprs: &[Expr]) -> &mut Self {
        self.each(exprs, ", ", |this, expr| _ = this.expr(expr))
    }

    /// In brackets unless it binds more tightly than `around`.
    fn above(&mut self, expr: &Expr, around: u8) -> &mut Self {
        if strength(expr).0 > around { self.expr(expr) } else { self.text("(").expr(expr).text(")") }
    }

    fn bounds(&mut self, bounds: &[Bound], sets: &[Expr]) -> &mut Self {
        self.each(bounds.iter().zip(sets), ", ", |this, (bound, set)| {
            let names = bound.names.iter().map(|name| name.text.as_str()).collect::<Vec<_>>().join(", ");
            this.text(&if bound.is_tuple { format!("<<{names}>>") } else { names });
            if !set.is(UNBOUNDED) {
                this.text(" \\in ").above(set, 50);
            }
        })
    }

    pub fn definition(
        &mut self,
        Definition { name, parameters, is_function, body }: &Definition,
    ) -> &mut Self {
        match (&body.kind, &parameters[..]) {
            (Kind::Binding(_, bounds), _) if *is_function => {
                self.text(&name.text).text("[").bounds(bounds, &body.parts);
                return self.text("] == ").expr(&body.parts[bounds.len()]);
            }
            (_, []) => self.text(&name.text),
            _ if name.text.starts_with(is_name_character) => {
                self.text(&format!("{}({})", name.text, signatures(parameters)))
            }
            (_, [first, rest @ ..]) => {
                self.text(&format!("{} {} {}", first.name.text, name.text, signatures(rest)))
            }
        };
        self.text(" == ").expr(body)
    }

    pub fn expr(&mut self, expr: &Expr) -> &mut Self {
        let parts = &expr.parts[..];
        let mut fields = |names: &[Name], sign: &str| {
            self.text("[").each(names.iter().zip(parts), ", ", |this, (name, part)| {
                _ = this.text(&name.text).text(sign).expr(part)
            });
        };
        match &expr.kind {
            Kind::Record(names) => fields(names, " |-> "),
            Kind::RecordSet(names) => fields(names, " : "),
            _ => {}
        }
        match &expr.kind {
            Kind::Record(_) | Kind::RecordSet(_) => self.text("]"),
            Kind::Apply(name) => self.application(&name.text, expr),
            Kind::Number(number) => self.text(&number.to_string()),
            Kind::Text(text) => self.text(&quoted(text)),
            Kind::Placeholder(name) => self.text("?").text(&name.text).text("{").list(parts).text("}"),
            Kind::Lambda(names) => self.text("LAMBDA ").text(&signatures(names)).text(" : ").expr(&parts[0]),
            Kind::Let(definitions) => self
                .text("LET ")
                .each(definitions, " ", |this, it| _ = this.definition(it))
                .text(" IN ")
                .expr(&parts[0]),
            Kind::Except => {
                self.text("[").expr(&parts[0]).text(" EXCEPT ").each(
                    parts[1..].chunks(2),
                    ", ",
                    |this, change| {
                        this.text("!")
                            .each(&change[0].parts, "", |this, key| _ = this.text("[").expr(key).text("]"));
                        this.text(" = ").expr(&change[1]);
                    },
                );
                self.text("]")
            }
            Kind::Binding(binder, bounds) => {
                let body = &parts[bounds.len()];
                let [open, middle, close] = match binder {
                    Binder::All => ["\\A ", " : ", ""],
                    Binder::Exists => ["\\E ", " : ", ""],
                    Binder::Choose => ["CHOOSE ", " : ", ""],
                    Binder::Filter => ["{", " : ", "}"],
                    Binder::Function => ["[", " |-> ", "]"],
                    Binder::Image => {
                        return self.text("{").above(body, 50).text(" : ").bounds(bounds, parts).text("}");
                    }
                };
                self.text(open).bounds(bounds, parts).text(middle).expr(body).text(close)
            }
        }
    }

    fn application(&mut self, name: &str, expr: &Expr) -> &mut Self {
        let (parts, around) = (&expr.parts[..], strength(expr).1.min(u8::MAX - 1));
        match (name, parts) {
            (SET, _) => self.text("{").list(parts).text("}"),
            (TUPLE, _) => self.text("<<").list(parts).text(">>"),
            ("\\EE" | "\\AA", []) => self.text("(").text(name).text(" hidden : TRUE)"),
            (_, []) => self.text(name),
            (AND | OR, _) => {
                let column = self.0.rsplit('\n').next().map_or(0, |line| line.chars().count());
                self.each(parts, &format!("\n{:column$}", ""), |this, part| {
                    _ = this.text(name).text(" ").expr(part)
                })
            }
            (IF, [guard, then, other]) => {
                self.text("IF ").expr(guard).text(" THEN ").expr(then).text(" ELSE ").expr(other)
            }
            (CASE, _) => self.text("CASE ").each(parts.chunks(2), " [] ", |this, arm| {
                if arm.len() == 2 { this.expr(&arm[0]) } else { this.text("OTHER") }
                    .text(" -> ")
                    .above(&arm[arm.len() - 1], 0);
            }),
            (FUNCTIONS, [from, to]) => self.text("[").expr(from).text(" -> ").expr(to).text("]"),
            (INDEX, [function, key]) => self.above(function, around).text("[").expr(key).text("]"),
            (BOX_ACTION, [action, vars]) => self.text("[").expr(action).text("]_(").expr(vars).text(")"),
            (ANGLE_ACTION, [action, vars]) => self.text("<<").expr(action).text(">>_(").expr(vars).text(")"),
            ("WF_" | "SF_", [action, vars]) => {
                self.text(name).text("(").expr(vars).text(")(").expr(action).text(")")
            }
            (_, [operand]) if has(POSTFIX, name) => self.above(operand, around).text(name),
            (_, [operand]) if around < u8::MAX - 1 => {
                self.text(name.trim_end_matches('.')).text(" ").above(operand, around)
            }
            _ if around < u8::MAX - 1 => {
                self.each(parts, &format!(" {name} "), |this, part| _ = this.above(part, around))
            }
            _ => self.text(name).text("(").list(parts).text(")"),
        }
    }
}
