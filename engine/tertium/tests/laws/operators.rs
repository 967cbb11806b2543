//! Every operator and function is in at least two laws.

use crate::files::{FILES, File, lower};
use std::collections::{BTreeMap, BTreeSet};
use tertium::{Formula, Logic, Request, SourceFile};
use tertium_source::FileId;
use tertium_syntax::tree::{
    Claim, Expr, ExprKind, Infix, Modality, Prefix, Property, Quantifier, Selector, gclang, smv,
};
use tertium_syntax::{Dialect, Input, read_formula, read_gclang, read_smv};

/// Those that the trees have no list of. The `match` in [`outermost`] stops a new one from being forgotten.
const CONSTRUCTS: [&str; 10] =
    ["0ub1_0", "a[i]", "w[h:l]", "case", "? :", "{ }", "[ ]", "CONSTARRAY", "all", "some"];

fn outermost(expr: &Expr) -> Vec<String> {
    let construct = match &expr.kind {
        // A placeholder has solutions, and no value for a law to be about.
        ExprKind::Name(_) | ExprKind::Number(_) | ExprKind::Part(_) | ExprKind::Placeholder(..) => {
            return vec![];
        }
        ExprKind::Prefix(operator, _) => return vec![format!("{operator:?}")],
        ExprKind::Chain(_, links) => {
            return links.iter().map(|link| format!("{:?}", link.operator)).collect();
        }
        ExprKind::Call(function, _) => return vec![function.text.into()],
        ExprKind::Temporal(it) => {
            return vec![format!("{:?} {:?}, bounded: {}", it.quantifier, it.modality, it.bounds.is_some())];
        }
        ExprKind::Word { .. } => "0ub1_0",
        ExprKind::Select(_, selectors) => match selectors[0] {
            Selector::Member(_) => return vec![],
            Selector::Index(_) => "a[i]",
            Selector::Bits(_) => "w[h:l]",
        },
        ExprKind::Case(_, None) => "case",
        ExprKind::Case(_, Some(_)) => "? :",
        ExprKind::Set(_) => "{ }",
        ExprKind::Array(_) => "[ ]",
        ExprKind::ConstArray(..) => "CONSTARRAY",
        ExprKind::Quantified(Quantifier::All, ..) => "all",
        ExprKind::Quantified(Quantifier::Exists, ..) => "some",
    };
    assert!(CONSTRUCTS.contains(&construct));
    vec![construct.into()]
}

fn operators_in(expr: &Expr) -> BTreeSet<String> {
    let (mut operators, mut pending) = (BTreeSet::new(), vec![expr]);
    while let Some(expr) = pending.pop() {
        operators.extend(outermost(expr));
        expr.kind.for_each_part(&mut |part| pending.push(part));
    }
    operators
}

/// The operators of each law in a file. What must fail is no law.
fn laws_in(file: &File) -> Vec<BTreeSet<String>> {
    let law = |property: &Property| match &property.claim {
        _ if property.expectation.is_some() => None,
        Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => Some(operators_in(formula)),
        Claim::Compute { .. } | Claim::Psl => None,
    };
    let text = file.text();
    let input = Input::whole(FileId::default(), &text);
    if file.is_smv() {
        let items = read_smv(&[input]).tree.into_iter().flat_map(|module| module.items);
        items.filter_map(|item| if let smv::Item::Property(it) = item { law(&it) } else { None }).collect()
    } else {
        let items = read_gclang(input).tree.into_iter();
        items.filter_map(|item| if let gclang::Item::Property(it) = item { law(&it) } else { None }).collect()
    }
}

/// The outermost operator of a formula, if Tertium takes it for one about this model.
fn accepted(model: &str, formula: &str) -> Option<Vec<String>> {
    let files = vec![SourceFile { name: "model.smv".into(), text: format!("MODULE main VAR {model}") }];
    let properties = vec![Formula { origin: "test".into(), text: formula.into(), logic: Logic::Either }];
    lower(&Request { files, properties, ..Request::default() })?;
    let read = read_formula(Input::whole(FileId::default(), formula), Dialect::Smv, &|_| true);
    Some(outermost(&read.tree?.expr))
}

/// Each modality in each position, with a quantifier or bounds wherever it takes them.
fn temporal_operators() -> BTreeSet<String> {
    const SHAPES: [&str; 8] =
        ["# p", "p # p", "# [1,2] p", "p # [1,2] p", "Q# p", "Q[p # p]", "QB# 1..2 p", "Q[p B# 1..2 p]"];
    let mut operators = BTreeSet::new();
    for modality in Modality::all() {
        for (shape, quantifier) in SHAPES.iter().flat_map(|shape| [(shape, "A"), (shape, "E")]) {
            let formula = shape.replace('Q', quantifier).replace('#', modality.spelling());
            operators.extend(accepted("p : boolean;", &formula).into_iter().flatten());
        }
        assert!(
            operators.iter().any(|operator| operator.contains(&format!(" {modality:?},"))),
            "{modality:?}"
        );
    }
    operators
}

fn assert_two_laws_each(operators: &BTreeSet<String>, files: impl Fn(&&File) -> bool) {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    let laws: Vec<BTreeSet<String>> = FILES.iter().filter(files).flat_map(laws_in).collect();
    counts.extend(operators.iter().map(|it| (it, laws.iter().filter(|law| law.contains(it)).count())));
    counts.retain(|_, count| *count < 2);
    assert!(counts.is_empty(), "these need more laws: {counts:#?}");
}

#[test]
fn every_operator_has_two_laws() {
    let mut operators = temporal_operators();
    operators
        .extend(Prefix::all().map(|it| format!("{it:?}")).chain(Infix::all().map(|it| format!("{it:?}"))));
    operators.extend(
        tertium_lower::functions(Dialect::Smv).map(|(name, _)| name).chain(CONSTRUCTS).map(String::from),
    );
    assert_two_laws_each(&operators, |_| true);
    println!("{} operators and functions", operators.len());
}

/// `&` on words is not `&` on truth values, nor `+` on words that of integers.
#[test]
fn every_operator_on_words_has_two_laws_among_those_of_words() {
    let prefixed = Prefix::all().map(|operator| format!("{}w", operator.spelling()));
    let joined = Infix::all().map(|operator| format!("w {} w", operator.spelling()));
    let gives_word =
        |term: &String| accepted("w : word[2];", &format!("toint(signed({term})) = 0")).is_some();
    let terms: Vec<String> = prefixed.chain(joined).filter(gives_word).collect();
    assert!(terms.len() >= 16, "{terms:?}");
    let read =
        |term| read_formula(Input::whole(FileId::default(), term), Dialect::Smv, &|_| true).tree.unwrap();
    let operators = terms.iter().flat_map(|term| outermost(&read(term).expr)).collect();
    assert_two_laws_each(&operators, |file| file.name.ends_with("signed.smv"));
}
