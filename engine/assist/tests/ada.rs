use tertium_assist::{Desk, Style};
use tertium_report::SourceFile;

const PROGRAM: &str = "procedure Main is
   type Light is (Red, Green);
   TASK Gate is entry Open (Wide : in Boolean); end Gate;
   procedure Work is begin pragma Event (Busy); end Work;
   task body Gate is
      Count, Spare : Integer range 0 .. 2 := Light'Pos (red); -- few
   begin
      ACCEPT open; count := spa";
const QUERY: &str = r#"; first
(defpredicate "open" (after "call(Main;Gate.Open)"))
(defpredicate "working" (after "call_work"))
(defpredicate "idle" (in-task Gate (= count 0)))
(defproperty "AG (open -> AF work"#;

fn files() -> [SourceFile; 2] {
    [("MAIN.ADB", PROGRAM), ("main.query", QUERY)]
        .map(|(name, text)| SourceFile { name: name.into(), text: text.into() })
}

fn styled(desk: Desk<'_>, wanted: Style) -> Vec<&str> {
    let text = &desk.files[desk.shown].text;
    let all = desk.highlights(0..text.len()).into_iter();
    all.filter(|(_, style)| *style == wanted).map(|(range, _)| &text[range]).collect()
}

fn offered(desk: Desk, offset: usize) -> Vec<String> {
    desk.completions(offset, false).into_iter().flat_map(|it| it.options).map(|it| it.label).collect()
}

#[test]
fn a_broken_program_gets_help_in_any_letter_case() {
    let files = files();
    let desk = Desk { files: &files, shown: 0, algebra: None };
    assert_eq!((desk.line_comment(), styled(desk, Style::Comment)), (Some("--"), vec!["-- few"]));
    assert_eq!(styled(desk, Style::Function), ["Pos"]);
    assert!(styled(desk, Style::Keyword).ends_with(&["begin", "ACCEPT"]));
    assert_eq!(offered(desk, PROGRAM.len()), ["Spare"]);
    // A word that is whole in another case must not be replaced when Enter starts a line.
    assert!(offered(desk, PROGRAM.find(" := spa").unwrap()).is_empty());

    for (word, code, line) in [
        ("count :=", "Count : Integer range 0 .. 2 := Light'Pos (red)", "An object."),
        ("open;", "entry Open (Wide : in Boolean)", "An entry."),
        ("Wide", "Wide : in Boolean", "An object."),
        ("red)", "type Light is (Red, Green)", "A value."),
        ("Busy", "pragma Event (Busy)", "An event."),
        ("Gate is\n", "TASK Gate", "A task."),
    ] {
        let hover = desk.hover(PROGRAM.find(word).unwrap()).unwrap();
        assert_eq!((hover.code.as_str(), hover.lines[0].as_str()), (code, line));
    }
    assert_eq!(desk.hover(PROGRAM.find("ACCEPT").unwrap()).unwrap().code, "accept");
}

#[test]
fn the_names_in_the_strings_of_a_query_lead_to_predicates_and_into_the_program() {
    let files = files();
    let desk = Desk { files: &files, shown: 1, algebra: None };
    assert_eq!((desk.line_comment(), styled(desk, Style::Temporal)), (Some(";"), vec!["AG", "AF"]));
    assert!(offered(desk, QUERY.len() - 1).contains(&"working".into()));
    for (word, file, target) in
        [("Open)", 0, "Open"), ("ork\"))", 0, "Work"), ("count", 0, "Count"), ("open ->", 1, "open")]
    {
        let place = desk.definition(QUERY.find(word).unwrap()).unwrap();
        assert_eq!((place.file, place.range.start), (file, files[file].text.find(target).unwrap()));
    }
    let hover = desk.hover(QUERY.find("idle").unwrap()).unwrap();
    assert_eq!(hover.code, r#"(defpredicate "idle" (in-task Gate (= count 0)))"#);
}

#[test]
fn a_text_that_is_cut_anywhere_is_answered_within_its_bounds() {
    for shown in [0, 1] {
        for cut in 0..files()[shown].text.len() {
            let mut files = files();
            files[shown].text.replace_range(cut.., "é");
            let (desk, end) = (Desk { files: &files, shown, algebra: None }, cut + 2);
            assert!(desk.highlights(0..end).is_sorted_by(|(a, _), (b, _)| a.end <= b.start));
            assert!(desk.completions(end, true).is_none_or(|it| it.start <= end));
            assert!(desk.hover(cut).is_none_or(|it| it.range.end <= end));
        }
    }
}
