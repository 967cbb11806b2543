//! Each text marks the cursor with `^`.

use tertium_assist::{Desk, Style};
use tertium_report::SourceFile;

const LIBRARY: (&str, &str) = (
    "cell.smv",
    "MODULE cell(left) VAR mode : {idle, busy}; -- what it does\n n : 0..3; DEFINE twice := n * 2;",
);
const RULES: &str =
    "ALGEBRA kleene CONST N := 2; VAR main.light : {red, green}; main.up : truth; tree : {green, bare};";
const GRAPH: &str = "<gxl><graph><node ID='s0' xbel:initial='true'><attr type='prop' name='on' value='M'/></node><node ID='s1'/>";

fn at<T>(texts: &[(&str, &str)], ask: impl Fn(Desk, usize) -> T) -> T {
    let file = |&(name, text): &(&str, &str)| SourceFile { name: name.into(), text: text.replace('^', "") };
    let (shown, offset) =
        (0..texts.len()).find_map(|at| Some((at, texts[at].1.find('^')?))).unwrap_or_default();
    ask(Desk { files: &texts.iter().map(file).collect::<Vec<_>>(), shown, algebra: None }, offset)
}

fn in_smv<T>(rest: &str, ask: impl Fn(Desk, usize) -> T) -> T {
    at(&[("m.smv", &format!("MODULE main VAR a : cell(b); b : process cell(a); {rest}")), LIBRARY], ask)
}

fn in_gclang<T>(rest: &str, ask: impl Fn(Desk, usize) -> T) -> T {
    at(&[("m.gc", &format!("{RULES} {rest}"))], ask)
}

fn in_xml<T>(rest: &str, ask: impl Fn(Desk, usize) -> T) -> T {
    at(&[("m.xml", &format!("{GRAPH}{rest}"))], ask)
}

fn options(desk: Desk, offset: usize) -> String {
    let options = desk.completions(offset, false).map_or(Vec::new(), |it| it.options);
    options
        .iter()
        .map(|it| it.label.clone() + if it.is_likely { "!" } else { "" })
        .collect::<Vec<_>>()
        .join(" ")
}

fn hover(desk: Desk, offset: usize) -> String {
    desk.hover(offset).map_or(String::new(), |hover| format!("{} | {}", hover.code, hover.lines.join(" | ")))
}

/// The file, the name, and the few characters after it.
fn definition(desk: Desk, offset: usize) -> String {
    let Some(place) = desk.definition(offset) else { return String::new() };
    let SourceFile { name, text } = &desk.files[place.file];
    format!("{name} «{}»{}", &text[place.range.clone()], &text[place.range.end..][..3])
}

/// What is styled from the cursor on.
fn styles(desk: Desk, offset: usize) -> String {
    let text = &desk.files[desk.shown].text;
    let show = |(range, style): (std::ops::Range<usize>, Style)| format!("{style:?}({})", &text[range]);
    desk.highlights(offset + 1..text.len()).into_iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_language_is_highlighted_by_its_own_words() {
    assert_eq!(
        in_smv("^ rule : word[2]; /-- c --/ LTLSPEC G(a.mode=idle->max(1)) U ?x{rule}--d", styles),
        "Type(word) Number(2) Comment(/-- c --/) Keyword(LTLSPEC) Temporal(G) Value(idle) Function(max) \
         Number(1) Temporal(U) Placeholder(?) Placeholder(x) Comment(--d)"
    );
    assert_eq!(
        in_gclang("^ RULES rule case when X : main.up := M SPEC A[main.up = F U T] & (X ? T : F)", styles),
        "Keyword(RULES) Keyword(rule) Keyword(when) Value(M) Keyword(SPEC) Temporal(A) Value(F) Temporal(U) \
         Value(T) Value(T) Value(F)"
    );
    assert_eq!(
        in_xml("^ <!-- <a> --> it's <edge to='é>", styles),
        "Comment(<!-- <a> -->) Keyword(<edge) Type(to) Value('é>)"
    );
}

#[test]
fn completion_fits_the_place_in_a_broken_line() {
    assert_eq!(in_smv("SPEC AG (a.^", options), "left mode n twice");
    assert_eq!(in_smv("SPEC AG (a.left.left.m^ &", options), "mode");
    assert_eq!(in_smv("ASSIGN next(b.mode) := case TRUE : {idle, bu^", options), "busy!");
    assert_eq!(in_smv("c : ce^", options), "process cell");
    assert_eq!(in_smv("LTL^", options), "LTLSPEC");
    assert_eq!(in_gclang("RULES main.^", options), "light up");
    assert_eq!(in_gclang("RULES tree = gr^", options), "green!");
    assert_eq!(in_gclang("RULES rule go(index in 0..N) when inde^", options), "index");
    assert_eq!(in_gclang("RULES rule wait : skip FAIRNESS rule w^", options), "wait");
    assert_eq!(in_xml("<edge from='^", options), "s0 s1");
    assert_eq!(in_xml("<edge from='s0' fr^", options), "from");
    assert_eq!(in_xml("<ed^", options), "edge");
    assert_eq!(at(&[("m.xml", GRAPH), ("m.macros", "lit(p) := p; dark := !li^")], options), "lit");
}

#[test]
fn nothing_is_offered_where_enter_should_start_a_line() {
    for rest in ["-- a.^", "c : {id^", "SPEC a.mode = idle^", "SPEC ^", "SPEC a.n = 1^", "mod^e"] {
        assert_eq!(in_smv(rest, options), "", "{rest}");
    }
}

#[test]
fn hover_gives_the_declaration_and_the_type() {
    assert_eq!(in_smv("SPEC a.mo^de &", hover), "mode : {idle, busy} | A variable. | what it does");
    assert_eq!(
        in_smv("SPEC b.twice^ = (", hover),
        "twice := n * 2 | A definition; it is an integer within `0..6`."
    );
    assert_eq!(in_smv("c : ^cell(a);", hover), "cell(left) | A module.");
    assert_eq!(in_smv("SPEC A^G a", hover), "AG | On every path, always.");
    assert_eq!(in_gclang("RULES N^ = 1 : skip", hover), "N := 2 | A constant; it is always `2`.");
    assert_eq!(in_gclang("RULES tree = ^green : skip", hover), "tree : {green, bare} | A value.");
    assert_eq!(in_xml("<edge to='s^0'", hover), "s0: on = M | An initial state.");
}

#[test]
fn a_definition_is_found_across_files() {
    assert_eq!(in_smv("SPEC a.left.n^", definition), "cell.smv «n» : ");
    assert_eq!(in_smv("SPEC ^a.left.n", definition), "m.smv «a» : ");
    assert_eq!(in_smv("SPEC bu^sy", definition), "cell.smv «busy»}; ");
    assert_eq!(in_smv("SPEC mode^", definition), "");
    assert_eq!(in_gclang("SPEC all(N in 0..1 : N^ = 0)", definition), "m.gc «N» in");
    assert_eq!(in_gclang("SPEC main.u^p", definition), "m.gc «main.up» : ");
    assert_eq!(in_xml("<edge from='^s1'", definition), "m.xml «s1»'/>");
    let macros = ("m.macros", "lit(p) := p; dark := !lit(main.li^ght = red);");
    assert_eq!(at(&[("m.gc", RULES), macros], definition), "m.gc «main.light» : ");
}

#[test]
fn every_beginning_of_a_text_gets_an_answer() {
    let circular =
        "MODULE main VAR a : m(a.p, b[1]); ISA main MODULE m(p, q) VAR é : m(p.p, q); SPEC ].p.q.é = {, \"x";
    let rules = format!("{RULES} RULES rule r(i in 0..1) : skip SPEC ?x{{\"é\"}} /--");
    for (name, whole) in [("m.smv", circular), ("m.gc", &rules), ("m.xml", &format!("<!-->{GRAPH}<é '"))] {
        for end in (0..=whole.len()).filter(|&end| whole.is_char_boundary(end)) {
            for text in [whole, &whole[..end]] {
                let files = [SourceFile { name: name.into(), text: text.into() }];
                let desk = Desk { files: &files, shown: 0, algebra: None };
                assert!(desk.completions(end, true).is_none_or(|it| text.get(it.start..end).is_some()));
                assert!(desk.hover(end).is_none_or(|it| text.get(it.range).is_some()));
                assert!(desk.definition(end).is_none_or(|it| text.get(it.range).is_some()));
                assert!(desk.highlights(0..end).windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
            }
        }
    }
}
