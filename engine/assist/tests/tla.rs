use tertium_assist::{Desk, Style};
use tertium_report::SourceFile;

const MODULE: &str =
    "prose\n---- MODULE M ----\nVARIABLE count\nStep(n) == count' = n \\* up\nNext == Step(cou";
const CONFIG: &str = "INVARIANT Next";

#[test]
fn a_broken_module_and_its_configuration_get_help() {
    let files = [("M.tla", MODULE), ("M.cfg", CONFIG)]
        .map(|(name, text)| SourceFile { name: name.into(), text: text.into() });
    let [module, config] = [0, 1].map(|shown| Desk { files: &files, shown, algebra: None });

    let comments =
        module.highlights(0..MODULE.len()).into_iter().filter(|(_, style)| *style == Style::Comment);
    assert!(comments.map(|(range, _)| &MODULE[range]).eq(["prose\n", "----", "----", "\\* up"]));
    assert_eq!(config.highlights(0..CONFIG.len()), [(0..9, Style::Keyword)]);
    assert_eq!(module.line_comment(), Some("\\*"));

    let completions = module.completions(MODULE.len(), false).unwrap();
    assert!(completions.options.iter().map(|option| &option.label).eq(["count"]));
    assert_eq!(module.hover(MODULE.rfind("Step").unwrap()).unwrap().code, "Step(n) == count' = n");
    let place = config.definition(CONFIG.len()).unwrap();
    assert_eq!((place.file, place.range.start), (0, MODULE.find("Next").unwrap()));
}
