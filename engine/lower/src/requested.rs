//! The formulas and fairness constraints that a request gives beside its model.

use crate::elaborate::{Elaborator, NameId, Origin};
use crate::language::check_size;
use crate::macros::Macros;
use crate::properties::{add_property, fairness_condition};
use tertium_model::Model;
use tertium_report::{Logic, Request};
use tertium_source::{Diagnostic, Sources, Span};
use tertium_syntax::tree::{Claim, Expr, ExprKind, Formula, Name, Property, Selector};
use tertium_syntax::{Input, Parsed, expectation_in, idle_expectation, read_formula};

pub struct Requested<'r> {
    /// Those that a model has as strings, each with its name and the mark that it should fail.
    own: Vec<(Input<'r>, Option<Name<'r>>, Option<Span>)>,
    properties: Vec<(Input<'r>, Logic)>,
    fairness: Vec<Input<'r>>,
    macros: Option<Input<'r>>,
}

pub struct Trees<'r> {
    macros: Macros<'r>,
    properties: Vec<Property<'r>>,
    fairness: Vec<Expr<'r>>,
}

impl<'r> Requested<'r> {
    pub fn new(request: &'r Request, sources: &mut Sources) -> Requested<'r> {
        let mut add = |name: &str, text: &'r str| Input::whole(sources.add(name, text), text);
        let properties = request.properties.iter().map(|it| (add(&it.origin, &it.text), it.logic)).collect();
        let numbered = (1..).zip(&request.fairness);
        let fairness = numbered.map(|(number, text)| add(&format!("fairness {number}"), text)).collect();
        // They come last, so a place in a later file than a formula's is in a macro.
        let macros = request.macros.as_ref().map(|file| add(&file.name, &file.text));
        Requested { own: Vec::new(), properties, fairness, macros }
    }

    pub fn add_own(&mut self, formula: Input<'r>, name: Option<Name<'r>>, expectation: Option<Span>) {
        self.own.push((formula, name, expectation));
    }

    /// How a name ends can depend on what the model declares, so this comes after the model.
    pub fn read(&self, elaborator: &mut Elaborator) -> Trees<'r> {
        (elaborator.scope, elaborator.origin) = (NameId::ROOT, Origin::Request);
        let macros = self.macros.map_or_else(Macros::default, |input| Macros::read(elaborator, input));
        let (mut properties, mut fairness) = (Vec::new(), Vec::new());
        for &(input, name, expectation) in &self.own {
            let formula = required_formula(elaborator, &Macros::default(), input);
            properties
                .extend(formula.map(|it| Property { name, ..property(it, Logic::Either, expectation) }));
        }
        for &(input, logic) in &self.properties {
            if let Err(error) = check_size(input.text, Span::new(input.file, 0, 0)) {
                elaborator.report(error);
            } else if logic == Logic::History {
                properties.extend(history(elaborator, &macros, input));
            } else if let Some(formula) = required_formula(elaborator, &macros, input) {
                properties.push(property(formula, logic, expectation_in(input, elaborator.dialect)));
            }
        }
        for &input in &self.fairness {
            fairness.extend(required_formula(elaborator, &macros, input).map(|formula| formula.expr));
        }
        Trees { macros, properties, fairness }
    }
}

impl<'a> Trees<'a> {
    /// All that the formulas have, members too, with repeats.
    pub fn names(&self) -> Vec<&'a str> {
        let claims = self.properties.iter().filter_map(|it| {
            if let Claim::Ctl(expr) | Claim::Ltl(expr) = &it.claim { Some(expr) } else { None }
        });
        let (mut pending, mut names): (Vec<&Expr>, _) = (claims.chain(&self.fairness).collect(), Vec::new());
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Name(name) => names.push(*name),
                ExprKind::Part(part) => pending.push(&part.body),
                ExprKind::Select(_, selectors) => names.extend(selectors.iter().filter_map(|it| {
                    if let Selector::Member(member) = it { Some(member.text) } else { None }
                })),
                _ => {}
            }
            expr.kind.for_each_part(&mut |part| pending.push(part));
        }
        names
    }
    pub fn add_to(&'a self, elaborator: &mut Elaborator<'a>, model: &mut Model) {
        elaborator.macros.extend(self.macros.names());
        for property in &self.properties {
            blaming_use(elaborator, property.span, |elaborator| add_property(elaborator, model, property));
        }
        for expr in &self.fairness {
            blaming_use(elaborator, expr.span, |elaborator| {
                model.justice.extend(fairness_condition(elaborator, expr))
            });
        }
    }
}

/// Tells each error in a macro's body which formula led to it.
fn blaming_use<'a>(
    elaborator: &mut Elaborator<'a>,
    formula: Span,
    translate: impl FnOnce(&mut Elaborator<'a>),
) {
    let known = elaborator.diagnostics.len();
    translate(elaborator);
    for diagnostic in elaborator.diagnostics.iter_mut().skip(known).filter(|it| it.span.file > formula.file) {
        diagnostic.related.push((formula, "this formula uses the macro".into()));
    }
}

fn history<'r>(elaborator: &mut Elaborator, macros: &Macros<'r>, whole: Input<'r>) -> Vec<Property<'r>> {
    let (mut properties, mut offset, mut above) = (Vec::new(), 0, None);
    for text in whole.text.split(['\n', '\r']) {
        let input = Input { text, offset, ..whole };
        let is_within_line_break =
            text.is_empty() && whole.text[..offset].ends_with('\r') && whole.text[offset..].starts_with('\n');
        offset += text.len() + 1;
        if elaborator.spend(1, Span::new(whole.file, input.offset, input.offset)).is_err() {
            break;
        }
        if is_within_line_break {
            continue;
        }
        let (earlier, own) = (above.take(), expectation_in(input, elaborator.dialect));
        match formula(elaborator, macros, input) {
            Line::Formula(formula) => properties.push(property(formula, Logic::Either, own.or(earlier))),
            Line::Broken => {}
            Line::Empty => {
                elaborator.diagnostics.extend(earlier.map(idle_expectation));
                above = own;
            }
        }
    }
    elaborator.diagnostics.extend(above.map(idle_expectation));
    properties
}

enum Line<'r> {
    Formula(Formula<'r>),
    Broken,
    Empty,
}

fn formula<'r>(elaborator: &mut Elaborator, macros: &Macros<'r>, input: Input<'r>) -> Line<'r> {
    let Parsed { tree, diagnostics, .. } =
        read_formula(input, elaborator.dialect, &|name| elaborator.is_declared(name));
    let otherwise = if diagnostics.is_empty() { Line::Empty } else { Line::Broken };
    elaborator.diagnostics.extend(diagnostics);
    let Some(Formula { expr, text }) = tree else { return otherwise };
    macros.expand(elaborator, expr).map_or(Line::Broken, |expr| Line::Formula(Formula { expr, text }))
}

fn required_formula<'r>(
    elaborator: &mut Elaborator,
    macros: &Macros<'r>,
    input: Input<'r>,
) -> Option<Formula<'r>> {
    match formula(elaborator, macros, input) {
        Line::Formula(formula) => return Some(formula),
        Line::Broken => {}
        Line::Empty => {
            let error =
                Diagnostic::error(Span::new(input.file, input.offset, input.offset), "this formula is empty");
            elaborator.report(error.hint("a formula looks like `AG (request -> AF grant)`"));
        }
    }
    None
}

fn property(Formula { expr, text }: Formula, logic: Logic, expectation: Option<Span>) -> Property {
    let is_ltl = match logic {
        Logic::Ctl => false,
        Logic::Ltl => true,
        // A formula with operators of both kinds is refused, most helpfully as CTL.
        Logic::Either | Logic::History => expr.has_ltl_operator() && !expr.has_ctl_operator(),
    };
    let span = expr.outer_span;
    let claim = if is_ltl { Claim::Ltl(expr) } else { Claim::Ctl(expr) };
    Property { claim, name: None, context: None, text, span, expectation }
}
