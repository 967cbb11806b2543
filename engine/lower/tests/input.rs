//! Files as people save them, and files that test the limits.

mod common;

use common::{file, gclang, lowered, messages, model, request, smv};
use std::path::Path;
use tertium_lower::limits::{BRACKETS, NESTING};
use tertium_report::{AlgebraChoice, Language, Request};

fn examples() -> Vec<Request> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_model =
        |path: &Path| path.extension().is_some_and(|e| ["gc", "smv", "xml"].iter().any(|known| e == *known));
    let read = |path: &Path| request(path.to_str().unwrap(), &std::fs::read_to_string(path).unwrap());
    let examples: Vec<Request> = paths.filter(|path| is_model(path)).map(|path| read(&path)).collect();
    assert!(examples.len() >= 8);
    examples
}

#[test]
fn the_examples_survive_editors_and_renaming() {
    let summary = |request: &Request| {
        let model = model(request);
        let texts: Vec<String> =
            model.properties.into_iter().map(|property| property.text.as_str().into()).collect();
        (messages(request), model.exprs.node_count(), texts)
    };
    for example in examples() {
        let (name, text) = (&example.files[0].name, &example.files[0].text);
        assert_eq!(messages(&example), "", "{name}");
        let mut variants = vec![
            request(name, &format!("\u{feff}\n{}", text.replace('\n', "\r\n"))),
            request(name, &text.replace('\n', "\r").replace("-- ", "-- \u{fffd} ")),
            request(&name.to_uppercase(), text),
            request("pasted", text),
        ];
        variants.extend((!name.ends_with("xml")).then(|| request(name, &text.replace(' ', "\u{a0}"))));
        for variant in variants {
            assert_eq!(summary(&variant), summary(&example), "{name}");
        }
    }
}

#[test]
fn every_beginning_of_an_example_gets_an_answer_with_hints() {
    for example in examples() {
        let (name, text) = (&example.files[0].name, &example.files[0].text);
        for (end, _) in text.char_indices().step_by(3) {
            let diagnostics = lowered(&request(name, &text[..end])).diagnostics;
            assert!(diagnostics.iter().all(|diagnostic| !diagnostic.hints.is_empty()), "{name} up to {end}");
        }
    }
}

#[test]
fn the_extension_decides_before_the_text() {
    assert_eq!(lowered(&request("a.GC", "MODULE main")).language, Some(Language::Gclang));
    assert_eq!(lowered(&request("a.txt", "/-- x --/ MODULE main")).language, Some(Language::Smv));
}

#[test]
fn the_models_algebra_wins_over_the_chosen_one() {
    let choose =
        |name: &str, request| Request { algebra: Some(AlgebraChoice::BuiltIn(name.into())), ..request };
    let own = || gclang("ALGEBRA kleene RULES M : skip");
    assert!(lowered(&own()).algebra_from_model);
    assert_eq!(messages(&choose("Kleene", own())), "");
    assert!(messages(&choose("2x2", own())).contains("names its own algebra, so `2x2` is not used"));
    assert_eq!(model(&choose("2x2", gclang("RULES TF : skip"))).algebra().name(), "2x2");
}

#[test]
fn a_linked_algebra_is_read_from_its_file() {
    let algebra = include_str!("../../../examples/algebras/confidence.xml");
    let find =
        |model: &str, link: &str| ((model, link) == ("m.gc", "my/own.xml")).then(|| file(link, algebra));
    let lowered = tertium_lower::lower(&gclang("ALGEBRA \"my/own.xml\" RULES pass_no : skip"), &find);
    assert_eq!(lowered.model.unwrap().algebra().size(), 6);
    assert!(tertium_lower::is_algebra_file(algebra));
}

fn with_variables(rest: &str) -> Request {
    smv(&format!("VAR a : boolean; n : 0..3; {rest}"))
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    for (open, close, levels) in
        [("(", ")", 1), ("(a & ", ")", 2), ("!", "", 1), ("EX ", "", 1), ("case a : ", "; esac", 2)]
    {
        let nested = |depth| with_variables(&format!("SPEC {}a{}", open.repeat(depth), close.repeat(depth)));
        assert_eq!(messages(&nested((NESTING - 1) / levels)), "", "{open}");
        assert!(messages(&nested(BRACKETS + 1)).contains("nested more than"), "{open}");
    }
}

#[test]
fn generated_smv_may_nest_thousands_of_brackets() {
    let shapes = [
        ("(", " & a)"),
        ("(n = 1 | ", ")"),
        ("!(a & ", ")"),
        ("(a ? n = 2 : ", ")"),
        ("(a xor ", ")"),
        ("case a : n = 1; TRUE : ", "; esac"),
    ];
    for (open, close) in shapes {
        let deep = format!("{}a{}", open.repeat(3000), close.repeat(3000));
        let request = with_variables(&format!("ASSIGN next(a) := {deep}; SPEC AG EF {deep}"));
        assert_eq!(messages(&request), "", "{open}");
    }
}

#[test]
fn a_mistake_deep_inside_brackets_is_blamed_once() {
    for (inside, expected) in
        [("a & b", "«b»: `b` is not declared"), ("a & & a", "expected"), ("d", "circular")]
    {
        let deep = format!("DEFINE d := {}{inside}{};", "!(a & ".repeat(500), ")".repeat(500));
        let messages = messages(&with_variables(&deep));
        assert!(messages.contains(expected) && messages.matches("Error").count() == 1, "{messages}");
    }
}

#[test]
fn chains_can_be_of_any_length() {
    const LENGTH: usize = 5000;
    let each = |line: fn(usize, usize) -> String| (0..LENGTH).map(|i| line(i, i + 1)).collect::<String>();
    for text in [
        format!("SPEC a{}", " xor a".repeat(LENGTH)),
        format!("INIT {}a", "a ? a : ".repeat(LENGTH)),
        format!("TRANS next(d0) DEFINE d{LENGTH} := a; {}", each(|i, j| format!("d{i} := !d{j} & a;"))),
        format!(
            "ASSIGN next(n) := d0; DEFINE d{LENGTH} := 2; {}",
            each(|i, j| format!("d{i} := a ? d{j} : d{j} union 1;"))
        ),
        format!(
            "m : m0(a); SPEC m.d MODULE m{LENGTH}(p) DEFINE d := p; {}",
            each(|i, j| format!("MODULE m{i}(p) VAR m : m{j}(p); DEFINE d := m.d;"))
        ),
    ] {
        assert_eq!(messages(&with_variables(&text)), "");
    }
}

#[test]
fn a_short_text_cannot_expand_without_end() {
    let doubling: String = (0..40).map(|i| format!("MODULE m{i} VAR l : m{0}; r : m{0};", i + 1)).collect();
    for (request, complaint) in [
        (smv(&format!("VAR m : m0; {doubling} MODULE m40")), "module instances"),
        (smv("VAR v : array 0..999 of array 0..999 of boolean;"), "an array has at most"),
        (smv("VAR v : array 0..60000 of boolean; w : array 0..60000 of boolean;"), "100000 variables"),
        (
            gclang(&format!("RULES {}true{} : skip", "all(i in 0..0 : ".repeat(40), ")".repeat(40))),
            "more than 32 deep",
        ),
        (smv("VAR w : word[126];"), "from 1 to 125 bits"),
        (with_variables(&format!("LTLSPEC a{}", " U [1,2] a".repeat(50))), "once it is written out"),
        (gclang("RULES rule r(i in 0..60000, j in 0..60000) : skip"), "once it is written out"),
        (with_variables(&format!("ASSIGN {}", "a : b;\n".repeat(500))), "more than 100 errors"),
    ] {
        assert!(messages(&request).contains(complaint), "{complaint}");
    }
}
