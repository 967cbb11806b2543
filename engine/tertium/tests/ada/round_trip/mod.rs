//! Printing a tree and reading the text gives the same tree, spans apart.

mod print;

use fastrand::Rng;
use std::fs;
use tertium_ada::syntax::{read_program, tree::*};

fn without_spans(units: &[Declaration]) -> String {
    let dump = format!("{units:?}");
    let mut pieces = dump.split("Span {");
    let first = pieces.next().into_iter();
    first.chain(pieces.filter_map(|piece| Some(piece.split_once('}')?.1))).collect()
}

fn assert_reads_back(units: &[Declaration]) {
    let text = print::declarations(units);
    let again =
        read_program(Default::default(), &text).unwrap_or_else(|errors| panic!("{:?} in {text}", errors[0]));
    assert_eq!(without_spans(&again), without_spans(units), "{text}");
}

#[test]
fn the_examples_read_back() {
    let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let programs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "adb")).collect();
    assert!(!programs.is_empty());
    for path in programs {
        assert_reads_back(&read_program(Default::default(), &fs::read_to_string(path).unwrap()).unwrap());
    }
}

#[test]
fn random_trees_read_back() {
    (0..1000).for_each(|seed| assert_reads_back(&[Trees(Rng::with_seed(seed)).declaration(3)]));
}

struct Trees(Rng);

fn placed(kind: ExprKind) -> Expr {
    Expr { kind, span: Default::default() }
}

impl Trees {
    fn some<T>(&mut self, least: usize, make: impl Fn(&mut Trees) -> T) -> Vec<T> {
        (0..self.0.usize(least..least + 3)).map(|_| make(self)).collect()
    }

    fn maybe<T>(&mut self, make: impl Fn(&mut Trees) -> T) -> Option<T> {
        self.0.bool().then(|| make(self))
    }

    fn name(&mut self) -> Name<'static> {
        Name { text: ["X", "name", "Ending", "or_2", "Größe"][self.0.usize(..5)], span: Default::default() }
    }

    fn path(&mut self, depth: u32) -> Expr<'static> {
        let suffix = |it: &mut Trees| match it.0.u8(..if depth == 0 { 2 } else { 4 }) {
            0 => Suffix::Member(it.name()),
            1 => Suffix::Attribute(it.name()),
            2 => Suffix::Apply(it.some(1, |it| it.association(0, depth - 1)), Default::default()),
            _ => Suffix::Qualify(it.expr(depth - 1)),
        };
        placed(ExprKind::Path(self.name(), self.some(0, suffix)))
    }

    fn choice(&mut self, depth: u32) -> Expr<'static> {
        if self.0.bool() {
            self.expr(depth)
        } else {
            placed(ExprKind::Range([self.expr(depth), self.expr(0)].into()))
        }
    }

    fn association(&mut self, least: usize, depth: u32) -> Association<'static> {
        Association { choices: self.some(least, |it| it.choice(0)), value: self.expr(depth) }
    }

    fn expr(&mut self, depth: u32) -> Expr<'static> {
        let part = |it: &mut Trees| it.expr(depth - 1);
        placed(match self.0.u8(..if depth == 0 { 4 } else { 16 }) {
            0 => ExprKind::Number(self.0.i128(0..99)),
            1 => ExprKind::Character(["'a'", "'\"'", "'-'"][self.0.usize(..3)]),
            2 => ExprKind::Literal,
            3 => return self.path(depth),
            4..6 => {
                let prefix = [Prefix::Plus, Prefix::Minus, Prefix::Not, Prefix::Abs][self.0.usize(..4)];
                ExprKind::Prefix(prefix, part(self).into())
            }
            6 => ExprKind::Within {
                value: part(self).into(),
                choices: self.some(1, |it| it.choice(depth - 1)),
                is_negated: self.0.bool(),
            },
            7 => ExprKind::Aggregate(self.some(2, |it| it.association(0, depth - 1))),
            8 => ExprKind::If(self.some(2, part)),
            9 => ExprKind::Case(part(self).into(), self.some(1, |it| it.association(1, depth - 1))),
            _ => {
                let level = self.0.usize(..5);
                let infix = Infix::spelt(self.0.choice(print::OPERATORS[level]).unwrap()).unwrap();
                let count = if level == 1 || level == 4 { 1 } else { self.0.u8(1..3) };
                ExprKind::Chain(part(self).into(), (0..count).map(|_| (infix, part(self))).collect())
            }
        })
    }

    fn parameters(&mut self) -> Vec<Parameter<'static>> {
        self.some(0, |it| Parameter {
            names: it.some(1, Trees::name),
            mode: [Mode::In, Mode::Out, Mode::InOut][it.0.usize(..3)],
            ty: it.path(0),
            default: it.maybe(|it| it.expr(1)),
        })
    }

    fn statements(&mut self, depth: u32) -> Statements<'static> {
        self.some(1, |it| Statement { kind: it.statement(depth), span: Default::default() })
    }

    fn statement(&mut self, depth: u32) -> StatementKind<'static> {
        use StatementKind::*;
        let inside = |it: &mut Trees| it.statements(depth - 1);
        let branch = |guard, statements| Branch { guard, statements, span: Default::default() };
        match self.0.u8(..if depth == 0 { 9 } else { 15 }) {
            0 => Null,
            1 => Assign(self.path(1), self.expr(3)),
            2 => Call(self.path(2)),
            3 => Exit(self.maybe(Trees::name), self.maybe(|it| it.expr(2))),
            4 => Return(self.maybe(|it| it.expr(3))),
            5 => Delay(self.expr(1)),
            6 => Terminate,
            7 => Raise(self.path(0)),
            8 => Pragma(self.name(), self.some(0, |it| it.association(0, 1))),
            9 => If(self.some(1, |it| (it.expr(2), inside(it))), self.maybe(inside).unwrap_or_default()),
            10 => Case(self.expr(1), self.some(1, |it| (it.some(1, |it| it.choice(1)), inside(it)))),
            11 => {
                let (name, is_reversed, takes_elements) = (self.name(), self.0.bool(), self.0.bool());
                let scheme = match self.0.u8(..3) {
                    0 => Scheme::Endless,
                    1 => Scheme::While(self.expr(2)),
                    _ => Scheme::For { name, over: self.choice(1), is_reversed, takes_elements },
                };
                Loop(self.maybe(Trees::name), scheme, inside(self))
            }
            12 => Block(self.body(depth - 1)),
            13 => Accept(self.name(), self.parameters(), inside(self)),
            _ => Select(
                self.some(1, |it| branch(it.maybe(|it| it.expr(1)), inside(it))),
                self.maybe(|it| branch(None, inside(it))),
            ),
        }
    }

    fn body(&mut self, depth: u32) -> Body<'static> {
        Body {
            declarations: self.some(0, |it| it.declaration(depth)),
            statements: self.statements(depth),
            ..Body::default()
        }
    }

    fn declaration(&mut self, depth: u32) -> Declaration<'static> {
        let (name, either) = (self.name(), self.0.bool());
        match self.0.u8(..if depth == 0 { 9 } else { 18 }) {
            0 => {
                let ty = Some(Definition::Subtype(self.path(1)));
                Declaration::Object {
                    names: self.some(1, Trees::name),
                    is_constant: either,
                    ty,
                    value: self.maybe(|it| it.expr(3)),
                }
            }
            1 => Declaration::Renaming(name, self.path(1)),
            2 => Declaration::Type(name, Definition::Enumeration(self.some(1, Trees::name))),
            3 => Declaration::Type(
                name,
                if either { Definition::Real } else { Definition::Modular(self.expr(1)) },
            ),
            4 => Declaration::Type(name, Definition::Array(self.some(1, |it| it.choice(1)), self.path(0))),
            5 => {
                let ty = ExprKind::Constrained(self.path(0).into(), self.maybe(|it| it.choice(1).into()));
                Declaration::Type(name, Definition::Subtype(placed(ty)))
            }
            6 => {
                let entries = self.some(0, |it| Entry { name: it.name(), parameters: it.parameters() });
                Declaration::Task { name, is_type: either, discriminants: self.parameters(), entries }
            }
            7 => Declaration::Instance(name, self.path(1)),
            8 => Declaration::Use(self.some(1, |it| it.path(0))),
            9..12 => Declaration::TaskBody(name, self.body(depth - 1)),
            12..15 => Declaration::Package(name, self.body(depth - 1)),
            _ => {
                let (result, body) = (self.maybe(|it| it.path(0)), self.maybe(|it| it.body(depth - 1)));
                Declaration::Subprogram(Subprogram { name, parameters: self.parameters(), result, body })
            }
        }
    }
}
