//! Files as people save and paste them give the clean file's result.

use crate::support::{check, request};
use crate::{each, report, saved};
use std::rc::Rc;
use tertium::{Formula, Logic, Request};

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The ways in which editors save one text.
fn encodings(text: &str) -> [(&'static str, Vec<u8>); 7] {
    let (windows, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    let accented = text.replace("-- ", "-- café ");
    [
        ("plain", text.into()),
        ("old-mac", text.replace('\n', "\r").into()),
        ("marked", marked.clone().into()),
        ("padded", format!("\n\n{}", text.trim_end().replace('\n', " \t\n\n")).into()),
        ("utf-16le", format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf-16be", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("latin-1", accented.replace('\n', "\r\n").chars().map(|it| it as u8).collect()),
    ]
}

fn values(arguments: &[&str]) -> String {
    let (_, report) = report(arguments);
    assert_eq!(each(&report["diagnostics"], "message"), [""; 0], "{arguments:?}");
    each(&report["properties"], "value").join(" ")
}

#[test]
fn a_model_is_read_in_every_encoding_and_under_any_name() {
    for (name, expected) in [("peterson.gc", "T T F"), ("semaphore.smv", "T T F T")] {
        for ((kind, bytes), name) in encodings(&example(name))
            .into_iter()
            .zip([name, &name.to_uppercase(), "pasted", "a.txt"].iter().cycle())
        {
            assert_eq!(values(&[&saved(&format!("{kind}/{name}"), bytes)]), expected, "{kind}");
        }
    }
}

#[test]
fn so_are_the_files_that_go_with_it() {
    let model = "<gxl><!-- one state --><graph id='g'><NODE id='s' initial='TRUE'>
        <attr type='prop' name='p' value='pass_no'/></NODE>
        <edge from='s' to='s'><attr name='weight' value='pass_no'/></edge></graph></gxl>";
    let texts = [
        model,
        &example("algebras/confidence.xml").replace("ID=", "id="),
        "-- two formulas\n\np -- the first\n   \n-- and then\ntwice(p)\n",
        "-- one macro\ntwice(f) := EX EX f;\n",
    ];
    for number in 0..encodings("").len() {
        let [model, algebra, history, macros] = std::array::from_fn(|role| {
            let (kind, bytes) = &encodings(texts[role])[number];
            saved(&format!("{kind}/file-{role}"), bytes)
        });
        let arguments = [&*model, "--algebra", &algebra, "--specs", &history, "--macros", &macros];
        assert_eq!(values(&arguments), "pass_no pass_no");
    }
}

#[test]
fn utf_16_without_its_mark_is_refused_with_advice() {
    let bytes: Vec<u8> = "MODULE main".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (status, report) = report(&[&saved("unmarked.smv", bytes)]);
    assert_eq!((status, report["diagnostics"][0]["hints"][0].as_str()), (2, Some("save it as UTF-8")));
}

/// The value of a formula in each of the four valuations of `a` and `b`, after which `a` flips at every step.
fn table(model: &str, formula: &str) -> Vec<Option<String>> {
    let row = |start: &str| Formula {
        origin: "row".into(),
        text: format!("{start} -> ({formula})"),
        logic: Logic::Either,
    };
    let properties = ["a & b", "a & !b", "!a & b", "!a & !b"].map(row).into();
    let report = tertium::check(&Request { properties, ..request(model) }, Rc::new(()));
    assert_eq!(report.diagnostics, [], "{formula}");
    report.properties.into_iter().map(|property| property.value).collect()
}

#[test]
fn symbols_from_slides_mean_what_they_show() {
    let smv = "MODULE main VAR a : boolean; b : boolean; ASSIGN next(a) := !a; next(b) := b;";
    let gclang = "NAME m VAR a : boolean; b : boolean; RULES true : a := !a";
    for (shape, plain, pasted) in [
        ("a@b", " & ", "∧ ⋀ ˄ \u{f0d9}"),
        ("a@b", " | ", "∨ ⋁ ˅ \u{f0da}"),
        ("a@b", " xor ", "⊕"),
        ("a@b", " -> ", "→ ⇒ ⟶ ⟹ –> —> −> \u{f0ae} \u{f0de} \u{f0e0}"),
        ("a@b", " <-> ", "↔ ↔\u{fe0f} ⇔ ⟷ ⟺ <–> \u{f0ab} \u{f0db}"),
        ("a@b", " != ", "≠ \u{338}= \u{f0b9}"),
        ("toint(a)@toint(b)", " <= ", "≤ ⩽ \u{f0a3}"),
        ("toint(a)@toint(b)", " >= ", "≥ ⩾ \u{f0b3}"),
        ("toint(a)@toint(b) = 1", " * ", "× ∗"),
        ("toint(a)@toint(b) = 1", " - ", "−"),
        ("AX @a", "!", "¬ ∼ \u{f0d8}"),
        ("@(a | b)", "G ", "□ ◻ ◻\u{fe0e} ☐"),
        ("@(a & b)", "F ", "◇ ◊ ♢ ♦ ⋄"),
        ("AX@a@&@b", " ", "\u{a0} \u{202f} \u{2009} \u{200b} \u{ad} \u{202a} \u{2066} \u{feff}"),
    ] {
        for model in [smv, gclang] {
            let expected = table(model, &shape.replace('@', plain));
            for symbol in pasted.split(' ') {
                assert_eq!(table(model, &shape.replace('@', symbol)), expected, "{symbol}");
            }
        }
    }
}

#[test]
fn curly_quotes_are_quotes() {
    let model = "NAME m ALGEBRA “3val-logic.xml” VAR “door open” : boolean; RULES true : skip
                 SPEC \"door open\" | !“door open” & M";
    assert_eq!(check(model).properties[0].value.as_deref(), Some("M"));
}

/// A word processor makes one dash of both `-` and `--`, so guessing could change the meaning.
#[test]
fn a_long_dash_is_refused_with_both_of_its_meanings() {
    let report = check("MODULE main VAR n : 0..3; SPEC n < 4 – n");
    assert_eq!(report.diagnostics[0].hints, ["this is a long dash; type `-`, or `--` for a comment"]);
}
