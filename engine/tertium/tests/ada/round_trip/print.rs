//! A tree as text, with only the brackets that Ada needs.

use tertium_ada::syntax::tree::*;

fn joined<T>(all: &[T], between: &str, print: impl Fn(&T) -> String) -> String {
    all.iter().map(print).collect::<Vec<_>>().join(between)
}

fn after<T>(words: &str, part: &Option<T>, print: impl Fn(&T) -> String) -> String {
    part.as_ref().map_or(String::new(), |part| format!(" {words} {}", print(part)))
}

fn word(is_there: bool, word: &str) -> &str {
    if is_there { word } else { "" }
}

fn name(name: &Name) -> String {
    name.text.into()
}

/// From the loosest to the tightest.
pub const OPERATORS: [&[&str]; 5] = [
    &["and", "and then", "or", "or else", "xor"],
    &["=", "/=", "<", "<=", ">", ">="],
    &["+", "-", "&"],
    &["*", "/", "mod", "rem"],
    &["**"],
];

fn operator(infix: Infix) -> (usize, &'static str) {
    let mut all =
        OPERATORS.iter().enumerate().flat_map(|(level, all)| all.iter().map(move |&it| (level, it)));
    all.find(|(_, text)| Infix::spelt(text) == Some(infix)).unwrap()
}

/// Where only operators of this level or a tighter one can stand bare.
fn operand(tree: &Expr, level: usize) -> String {
    let own = match &tree.kind {
        ExprKind::Chain(_, links) => operator(links[0].0).0,
        ExprKind::Within { .. } => 1,
        ExprKind::Prefix(Prefix::Plus | Prefix::Minus, _) => 2,
        ExprKind::Prefix(..) => 4,
        _ => 5,
    };
    if own < level { format!("({})", expr(tree)) } else { expr(tree) }
}

fn listed(choices: &[Expr]) -> String {
    joined(choices, " | ", |it| operand(it, 2))
}

fn association(Association { choices, value }: &Association) -> String {
    format!("{}{}{}", listed(choices), word(!choices.is_empty(), " => "), expr(value))
}

fn arguments(all: &[Association]) -> String {
    if all.is_empty() { String::new() } else { format!(" ({})", joined(all, ", ", association)) }
}

fn suffix(suffix: &Suffix) -> String {
    match suffix {
        Suffix::Member(member) => format!(".{}", member.text),
        Suffix::Apply(all, _) => arguments(all),
        Suffix::Attribute(attribute) => format!("'{}", attribute.text),
        Suffix::Qualify(value) => format!("'({})", expr(value)),
    }
}

pub fn expr(tree: &Expr) -> String {
    match &tree.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Character(text) => text.to_string(),
        ExprKind::Literal => "0.5".into(),
        ExprKind::Path(first, suffixes) => name(first) + &joined(suffixes, "", suffix),
        ExprKind::Prefix(Prefix::Plus, part) => format!("+{}", operand(part, 3)),
        ExprKind::Prefix(Prefix::Minus, part) => format!("-{}", operand(part, 3)),
        ExprKind::Prefix(Prefix::Not, part) => format!("not {}", operand(part, 5)),
        ExprKind::Prefix(Prefix::Abs, part) => format!("abs {}", operand(part, 5)),
        ExprKind::Chain(first, links) => {
            let level = operator(links[0].0).0;
            let is_signed = level == 2 && matches!(first.kind, ExprKind::Prefix(..));
            let link = |(infix, part): &(Infix, Expr)| {
                format!(" {} {}", operator(*infix).1, operand(part, level + 1))
            };
            operand(first, level + usize::from(!is_signed)) + &joined(links, "", link)
        }
        ExprKind::Within { value, choices, is_negated } => {
            let choices = listed(choices);
            format!("{} {}in {choices}", operand(value, 2), word(*is_negated, "not "))
        }
        ExprKind::Aggregate(all) => arguments(all),
        ExprKind::If(parts) => {
            let (arms, otherwise) = parts.as_chunks();
            let arms =
                joined(arms, " elsif ", |[test, value]| format!("{} then {}", expr(test), expr(value)));
            format!("(if {arms}{})", after("else", &otherwise.first(), |it| expr(it)))
        }
        ExprKind::Case(value, arms) => {
            format!("(case {} is when {})", expr(value), joined(arms, ", when ", association))
        }
        ExprKind::Range(ends) => joined(&ends[..], " .. ", |it| operand(it, 2)),
        ExprKind::Constrained(ty, range) => {
            format!("{} range {}", expr(ty), range.as_deref().map_or("<>".into(), expr))
        }
        ExprKind::Others => "others".into(),
    }
}

fn parameters(all: &[Parameter]) -> String {
    let parameter = |Parameter { names, mode, ty, default }: &Parameter| {
        let mode = [word(*mode != Mode::Out, "in "), word(*mode != Mode::In, "out ")].concat();
        format!("{} : {mode}{}{}", joined(names, ", ", name), expr(ty), after(":=", default, expr))
    };
    if all.is_empty() { String::new() } else { format!(" ({})", joined(all, "; ", parameter)) }
}

fn statements(all: &[Statement]) -> String {
    joined(all, "", |it| format!("\n{};", statement(&it.kind))) + "\n"
}

fn branch(branch: &Branch) -> String {
    after("when", &branch.guard, |guard| expr(guard) + " =>") + &statements(&branch.statements)
}

fn statement(kind: &StatementKind) -> String {
    use StatementKind::*;
    match kind {
        Null => "null".into(),
        Assign(target, value) => format!("{} := {}", expr(target), expr(value)),
        Call(call) => expr(call),
        If(arms, otherwise) => {
            let arms =
                joined(arms, "elsif ", |(test, arm)| format!("{} then{}", expr(test), statements(arm)));
            format!("if {arms}else{}end if", statements(otherwise))
        }
        Case(value, arms) => {
            let arms =
                joined(arms, "", |(choices, arm)| format!("when {} =>{}", listed(choices), statements(arm)));
            format!("case {} is {arms}end case", expr(value))
        }
        Loop(label, scheme, inside) => {
            let scheme = match scheme {
                Scheme::Endless => String::new(),
                Scheme::While(test) => format!("while {}", expr(test)),
                Scheme::For { name, over, is_reversed, takes_elements } => {
                    let kind = if *takes_elements { "of" } else { "in" };
                    format!("for {} {kind} {}{}", name.text, word(*is_reversed, "reverse "), expr(over))
                }
            };
            format!(
                "{}{scheme} loop{}end loop{}",
                after("", label, |it| name(it) + " : "),
                statements(inside),
                after("", label, name)
            )
        }
        Exit(label, test) => format!("exit{}{}", after("", label, name), after("when", test, expr)),
        Return(value) => format!("return{}", after("", value, expr)),
        Block(inside) => format!("declare{}", body(inside)),
        Accept(entry, formals, inside) => {
            format!("accept {}{} do{}end", entry.text, parameters(formals), statements(inside))
        }
        Delay(time) => format!("delay {}", expr(time)),
        Select(all, otherwise) => {
            format!("select{}{}end select", joined(all, "or", branch), after("else", otherwise, branch))
        }
        Terminate => "terminate".into(),
        Raise(exception) => format!("raise {}", expr(exception)),
        Pragma(pragma, all) => format!("pragma {}{}", pragma.text, arguments(all)),
    }
}

fn body(body: &Body) -> String {
    format!("{}\nbegin{}end", declarations(&body.declarations), statements(&body.statements))
}

fn definition(definition: &Definition) -> String {
    match definition {
        Definition::Subtype(ty) => {
            word(matches!(ty.kind, ExprKind::Range(_)), "range ").to_string() + &expr(ty)
        }
        Definition::Enumeration(literals) => format!("({})", joined(literals, ", ", name)),
        Definition::Modular(modulus) => format!("mod {}", expr(modulus)),
        Definition::Real => "digits 6".into(),
        Definition::Array(indices, element) => {
            format!("array ({}) of {}", joined(indices, ", ", expr), expr(element))
        }
    }
}

pub fn declarations(all: &[Declaration]) -> String {
    joined(all, "", |it| format!("\n{};", declaration(it)))
}

fn declaration(declaration: &Declaration) -> String {
    use Declaration::*;
    match declaration {
        Object { names, is_constant, ty, value } => {
            let (names, constant) = (joined(names, ", ", name), word(*is_constant, " constant"));
            format!("{names} :{constant}{}{}", after("", ty, definition), after(":=", value, expr))
        }
        Renaming(new, old) => format!("{} : Any renames {}", new.text, expr(old)),
        Type(ty, it) => format!("type {} is {}", ty.text, definition(it)),
        Task { name, is_type, discriminants, entries } => {
            let entries =
                joined(entries, "", |it| format!("entry {}{}; ", it.name.text, parameters(&it.parameters)));
            format!(
                "task {}{}{} is {entries}end",
                word(*is_type, "type "),
                name.text,
                parameters(discriminants)
            )
        }
        TaskBody(task, inside) => format!("task body {} is{}", task.text, body(inside)),
        Subprogram(it) => {
            let kind = if it.result.is_some() { "function" } else { "procedure" };
            let rest = after("return", &it.result, expr) + &after("is", &it.body, body);
            format!("{kind} {}{}{rest}", it.name.text, parameters(&it.parameters))
        }
        Package(package, inside) => format!("package body {} is{}", package.text, body(inside)),
        Instance(package, generic) => format!("package {} is new {}", package.text, expr(generic)),
        Use(packages) => format!("use {}", joined(packages, ", ", expr)),
    }
}
