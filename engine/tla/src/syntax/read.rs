//! From what the grammar matched to trees. `depth` always counts the expressions around a node.

use super::grammar::{Node, Rule};
use super::operators::{ANGLE_ACTION, BOX_ACTION, FUNCTIONS, IF, INDEX, SET, TUPLE, UNBOUNDED};
use super::precedence::group;
use super::tokens::unquoted;
use super::tree::{Binder, Bound, Definition, Expr, Instance, Kind, Name, Signature, Unit};
use crate::{Checked, limits, refuse};
use tertium_source::Span;

pub fn too_deep<T>(span: Span) -> Checked<T> {
    let message = format!("this is nested more than {} levels deep", limits::NESTING);
    refuse(span, message, "give some of the parts their own definitions")
}

fn name(node: &Node) -> Name {
    Name { text: node.first().text.into(), span: node.first().span }
}

fn names(node: &Node) -> Vec<Name> {
    node.all(Rule::name).map(name).collect()
}

fn exprs(node: &Node, depth: usize) -> Checked<Vec<Expr>> {
    let mut exprs = Vec::new();
    for child in node.all(Rule::expr) {
        exprs.push(group(child, depth)?);
    }
    Ok(exprs)
}

fn signatures(node: &Node) -> Vec<Signature> {
    let signature = |node: &Node| Signature {
        name: name(&node.children[usize::from(node.children[0].rule == Rule::blank)]),
        arity: node.all(Rule::blank).count(),
    };
    node.all(Rule::signature).map(signature).collect()
}

pub fn unit(whole: &Node) -> Checked<Unit> {
    let node = &whole.children[whole.children.len() - 1];
    Ok(match node.rule {
        Rule::extends => Unit::Extends(names(node)),
        Rule::constants => Unit::Constants(signatures(node)),
        Rule::variables => Unit::Variables(signatures(node)),
        Rule::recursive => Unit::Recursive(signatures(node)),
        Rule::assume => Unit::Assume(names(node).pop(), exprs(node, 0)?.remove(0)),
        Rule::instance => Unit::Instance(instance(node, None)?),
        _ if node.children[1].rule == Rule::instance => {
            Unit::Instance(instance(&node.children[1], Some(&node.children[0]))?)
        }
        _ => Unit::Definition { definition: definition(node, 0)?, is_local: whole.children.len() > 1 },
    })
}

fn instance(node: &Node, head: Option<&Node>) -> Checked<Instance> {
    let mut substitutions = Vec::new();
    for with in node.all(Rule::with) {
        substitutions.push((name(with), group(&with.children[1], 0)?));
    }
    let has_parameters = head.is_some_and(|head| head.children.len() > 1);
    Ok(Instance { name: head.map(name), has_parameters, module: name(&node.children[0]), substitutions })
}

fn definition(node: &Node, depth: usize) -> Checked<Definition> {
    let (head, body) = (&node.children[0], &node.children[1]);
    if body.rule == Rule::instance {
        return refuse(body.span, "`INSTANCE` inside `LET` is not supported", "move it out of the `LET`");
    }
    let mut definition = Definition {
        name: name(head),
        parameters: Vec::new(),
        is_function: false,
        body: group(body, depth)?,
    };
    match head.children.get(1) {
        None => {}
        Some(list) if list.rule == Rule::parameters => definition.parameters = signatures(list),
        Some(bound) if bound.rule == Rule::expr => {
            definition.body = binding(Binder::Function, exprs(head, depth)?, definition.body, node.span)?;
            definition.is_function = true;
        }
        Some(operator) => {
            definition.name = name(operator);
            definition.parameters =
                names(head).into_iter().map(|name| Signature { name, arity: 0 }).collect();
        }
    }
    Ok(definition)
}

/// A form whose last part reaches as far as it can.
pub fn opened(node: &Node, last: Expr, depth: usize) -> Checked<Expr> {
    let (token, span, mut parts) = (node.first(), node.span.to(last.span), exprs(node, depth)?);
    Ok(match token.text {
        "IF" => {
            parts.push(last);
            Expr::apply(IF, token.span, parts, span)
        }
        "LET" => {
            let mut definitions = Vec::new();
            for child in node.all(Rule::definition) {
                definitions.push(definition(child, depth)?);
            }
            Expr::new(Kind::Let(definitions), vec![last], span)
        }
        "LAMBDA" => Expr::new(Kind::Lambda(signatures(node)), vec![last], span),
        "\\A" => binding(Binder::All, parts, last, span)?,
        "\\E" => binding(Binder::Exists, parts, last, span)?,
        "CHOOSE" => binding(Binder::Choose, parts, last, span)?,
        hiding => Expr::apply(hiding, token.span, Vec::new(), span),
    })
}

fn bound(pattern: &Expr) -> Option<Bound> {
    let is_tuple = pattern.is(TUPLE) && !pattern.parts.is_empty();
    let parts = if is_tuple { &pattern.parts[..] } else { std::slice::from_ref(pattern) };
    Some(Bound { names: parts.iter().map(|part| part.as_name().cloned()).collect::<Option<_>>()?, is_tuple })
}

/// `list` is what `x, y \in S, z \in T` gives when it is read as expressions.
fn binding(binder: Binder, list: Vec<Expr>, body: Expr, span: Span) -> Checked<Expr> {
    let (mut bounds, mut parts, mut size) = (Vec::new(), Vec::new(), 0);
    for item in list {
        let has_set = item.is("\\in") && item.parts.len() == 2;
        let Some(bound) = bound(if has_set { &item.parts[0] } else { &item }) else {
            return refuse(item.span, "expected a name and its set here", "a bound looks like `x \\in S`");
        };
        bounds.push(bound);
        if has_set {
            // Copies of sets that have copies in them would double at each level.
            size += (bounds.len() - parts.len() - 1) * nodes_in(&item.parts[1]);
            if size > 4 * (span.end - span.start) as usize {
                return refuse(item.span, "too many names share this set", "give the set a definition");
            }
            parts.resize(bounds.len(), item.parts[1].clone());
        }
    }
    if bounds.len() > 1 && matches!(binder, Binder::Choose | Binder::Filter) {
        return refuse(span, "this can bind only one name", "for pairs, write `<<x, y>> \\in S \\X T`");
    }
    parts.resize(bounds.len(), Expr::apply(UNBOUNDED, span, Vec::new(), span));
    parts.push(body);
    Ok(Expr::new(Kind::Binding(binder, bounds), parts, span))
}

fn nodes_in(expr: &Expr) -> usize {
    let definitions = if let Kind::Let(definitions) = &expr.kind { &definitions[..] } else { &[] };
    1 + expr.parts.iter().chain(definitions.iter().map(|it| &it.body)).map(nodes_in).sum::<usize>()
}

/// The key of `[a]`, `[a, b]` or `.a`.
fn key(node: &Node, depth: usize) -> Checked<Expr> {
    if node.rule == Rule::field {
        return Ok(Expr::new(Kind::Text(name(&node.children[0]).text), Vec::new(), node.children[0].span));
    }
    let mut keys = exprs(node, depth)?;
    Ok(if keys.len() == 1 { keys.remove(0) } else { Expr::apply(TUPLE, node.span, keys, node.span) })
}

pub fn suffixed(base: Expr, suffix: &Node, depth: usize) -> Checked<Expr> {
    let span = base.span.to(suffix.span);
    Ok(match suffix.rule {
        _ if base.height > limits::NESTING => return too_deep(span),
        Rule::postfix => Expr::apply(suffix.first().text, suffix.span, vec![base], span),
        _ => Expr::apply(INDEX, suffix.span, vec![base, key(suffix, depth)?], span),
    })
}

pub fn primary(node: &Node, depth: usize) -> Checked<Expr> {
    let (token, span, children) = (node.first(), node.span, &node.children);
    let apply = |operator: &str, parts| Ok(Expr::apply(operator, token.span, parts, span));
    match node.rule {
        Rule::number => match token.text.parse() {
            Ok(number) => Ok(Expr::new(Kind::Number(number), Vec::new(), span)),
            Err(_) => refuse(span, "this number is too large", "integers have 64 bits"),
        },
        Rule::string => Ok(Expr::new(Kind::Text(unquoted(token.text)), Vec::new(), span)),
        Rule::expr => group(node, depth),
        Rule::group => Ok(Expr { span, ..group(&children[0], depth)? }),
        Rule::path => Ok(Expr::apply(&path(children.iter()), span, Vec::new(), span)),
        Rule::call => {
            let mut arguments = Vec::new();
            for argument in node.all(Rule::arguments).flat_map(|list| &list.children) {
                arguments.push(primary(argument, depth)?);
            }
            let name = path(node.all(Rule::path).flat_map(|path| &path.children));
            Ok(Expr::apply(&name, children[0].span, arguments, span))
        }
        Rule::fairness => {
            apply(token.text, vec![primary(&children[1], depth)?, primary(&children[0], depth)?])
        }
        Rule::until => {
            let operator = format!("({}{})", &token.text[1..2], &children[1].first().text[1..2]);
            apply(&operator, exprs(node, depth)?)
        }
        Rule::placeholder => {
            let columns = children.get(1).map_or(Ok(Vec::new()), |list| exprs(list, depth))?;
            Ok(Expr::new(Kind::Placeholder(name(&children[0])), columns, span))
        }
        Rule::braces | Rule::angles | Rule::tuple | Rule::brackets => bracketed(node, depth),
        _ => apply(token.text, Vec::new()),
    }
}

fn path<'n>(names: impl Iterator<Item = &'n Node<'n>>) -> String {
    names.map(|name| name.first().text).collect::<Vec<_>>().join("!")
}

fn bracketed(node: &Node, depth: usize) -> Checked<Expr> {
    let (span, mut parts) = (node.span, exprs(node, depth)?);
    let apply = |operator: &str, parts| Ok(Expr::apply(operator, node.first().span, parts, span));
    let Some(tail) = node.children.last().filter(|last| last.rule != Rule::expr) else {
        return apply(if node.rule == Rule::braces { SET } else { TUPLE }, parts);
    };
    let mut later = exprs(tail, depth)?;
    match tail.rule {
        Rule::record => return Ok(Expr::new(Kind::Record(names(tail)), later, span)),
        Rule::record_set => return Ok(Expr::new(Kind::RecordSet(names(tail)), later, span)),
        Rule::maps_to => return binding(Binder::Function, parts, later.remove(0), span),
        _ if parts.len() > 1 => {
            return refuse(parts[1].span, "only one expression can stand here", "a tuple is `<<a, b>>`");
        }
        _ => {}
    }
    match tail.rule {
        Rule::such_that
            if later.len() == 1
                && parts[0].is("\\in")
                && parts[0].parts.first().and_then(bound).is_some() =>
        {
            binding(Binder::Filter, parts, later.remove(0), span)
        }
        Rule::such_that => binding(Binder::Image, later, parts.remove(0), span),
        Rule::step => {
            parts.push(primary(&tail.children[0], depth)?);
            apply(if node.rule == Rule::angles { ANGLE_ACTION } else { BOX_ACTION }, parts)
        }
        Rule::range => {
            parts.append(&mut later);
            apply(FUNCTIONS, parts)
        }
        _ => {
            for change in &tail.children {
                let (value, steps) = change.children.split_last().expect("a change has a value");
                let keys = steps.iter().map(|step| key(step, depth)).collect::<Checked<_>>()?;
                let path = change.span.to(steps[steps.len() - 1].span);
                parts.extend([Expr::apply(TUPLE, path, keys, path), group(value, depth)?]);
            }
            Ok(Expr::new(Kind::Except, parts, span))
        }
    }
}
