//! What the languages' own words mean.

const TEMPORAL: [(&str, &str); 26] = [
    ("AG", "on every path, always"),
    ("AF", "on every path, eventually"),
    ("AX", "in every next state"),
    ("EG", "on some path, always"),
    ("EF", "on some path, eventually"),
    ("EX", "in some next state"),
    ("ABG", "on every path, at each step within the bounds"),
    ("ABF", "on every path, at some step within the bounds"),
    ("EBG", "on some path, at each step within the bounds"),
    ("EBF", "on some path, at some step within the bounds"),
    ("A", "on every path"),
    ("E", "on some path"),
    ("G", "always from here on"),
    ("F", "eventually"),
    ("X", "in the next state"),
    ("U", "until: the left side holds up to a state where the right side does"),
    ("BU", "until, with the right side at a step within the bounds"),
    ("W", "weak until: the left side holds up to the right side, or for ever"),
    ("R", "release: the right side holds up to and with the first left side, or for ever"),
    ("V", "release: the right side holds up to and with the first left side, or for ever"),
    ("Y", "in the previous state, and false in the first"),
    ("Z", "in the previous state, and true in the first"),
    ("O", "at some time so far"),
    ("H", "at all times so far"),
    ("S", "since: the left side has held after a state where the right side did"),
    ("T", "triggered: the right side has held from the last left side on, or always"),
];

const SECTIONS: [(&str, &str); 25] = [
    ("ALGEBRA", "names the model's truth values"),
    ("ASSIGN", "gives variables their first and next values"),
    ("COMPASSION", "counts only the paths that meet the second condition for ever if they do the first"),
    ("COMPUTE", "asks for the least or greatest number of steps"),
    ("CONST", "names constants"),
    ("CONSTANTS", "declares values that no enumeration lists"),
    ("CTLSPEC", "states a property in CTL"),
    ("DEFINE", "names expressions"),
    ("FAIRNESS", "counts only the paths that meet a condition again and again"),
    ("FINAL", "says where the model may stop"),
    ("FROZENVAR", "declares variables that keep their first value"),
    ("INIT", "says which states the model starts in"),
    ("INVAR", "rules out the states that break a condition"),
    ("INVARSPEC", "states a condition that every reachable state must meet"),
    ("ISA", "includes the text of a module"),
    ("IVAR", "declares inputs, which each step chooses freely"),
    ("JUSTICE", "counts only the paths that meet a condition again and again"),
    ("LTLSPEC", "states a property in LTL"),
    ("MDEFINE", "names arrays of expressions"),
    ("MODULE", "starts a module; the model is the one named `main`"),
    ("NAME", "gives a name"),
    ("RULES", "lists the guarded commands, of which each step fires one"),
    ("SPEC", "states a property in CTL"),
    ("TRANS", "rules out the steps that break a condition"),
    ("VAR", "declares the variables of a state"),
];

pub fn temporal_operators() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEMPORAL.into_iter()
}

pub fn temporal(word: &str) -> Option<&'static str> {
    temporal_operators().find(|(known, _)| *known == word).map(|(_, meaning)| meaning)
}

pub fn section(word: &str) -> Option<&'static str> {
    SECTIONS.iter().find(|(known, _)| *known == word).map(|(_, meaning)| *meaning)
}
