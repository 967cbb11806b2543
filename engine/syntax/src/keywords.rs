use crate::Dialect;

const SMV_SECTIONS: &[&str] = &[
    "MODULE",
    "VAR",
    "IVAR",
    "FROZENVAR",
    "DEFINE",
    "MDEFINE",
    "ASSIGN",
    "INIT",
    "INVAR",
    "TRANS",
    "FAIRNESS",
    "JUSTICE",
    "COMPASSION",
    "SPEC",
    "CTLSPEC",
    "LTLSPEC",
    "INVARSPEC",
    "PSLSPEC",
    "COMPUTE",
    "CONSTANTS",
    "ISA",
];

const GCLANG_SECTIONS: &[&str] = &[
    "NAME",
    "ALGEBRA",
    "CONST",
    "VAR",
    "DEFINE",
    "INIT",
    "RULES",
    "FAIRNESS",
    "FINAL",
    "SPEC",
    "CTLSPEC",
    "LTLSPEC",
    "INVARSPEC",
];

const SMV_WORDS: &[&str] = &[
    "A", "ABF", "ABG", "AF", "AG", "AX", "BU", "E", "EBF", "EBG", "EF", "EG", "EX", "F", "FALSE", "G", "H",
    "IN", "MAX", "MIN", "NAME", "O", "READ", "S", "T", "TRUE", "U", "V", "WRITE", "Word", "X", "Y", "Z",
    "abs", "array", "bool", "boolean", "case", "count", "esac", "extend", "in", "init", "max", "min", "mod",
    "next", "of", "process", "resize", "self", "signed", "sizeof", "swconst", "toint", "union", "unsigned",
    "uwconst", "word", "word1", "xnor", "xor",
];

const GCLANG_WORDS: &[&str] =
    &["NAME", "VAR", "INIT", "RULES", "boolean", "true", "false", "skip", "if", "then", "else", "fi"];

pub fn is_reserved_in_smv(word: &str) -> bool {
    SMV_WORDS.contains(&word) || SMV_SECTIONS.contains(&word)
}

impl Dialect {
    pub fn sections(self) -> &'static [&'static str] {
        match self {
            Dialect::Smv => SMV_SECTIONS,
            Dialect::Xchek => GCLANG_SECTIONS,
        }
    }

    /// The words within sections that join or start something, other than functions and temporal operators.
    pub fn keywords(self) -> &'static [&'static str] {
        match self {
            Dialect::Smv => &[
                "case", "esac", "init", "next", "self", "in", "union", "mod", "xor", "xnor", "NAME", "IN",
                "MIN", "MAX",
            ],
            Dialect::Xchek => &[
                "rule", "when", "if", "then", "else", "fi", "skip", "all", "some", "in", "union", "mod",
                "xor", "xnor",
            ],
        }
    }

    pub fn type_words(self) -> &'static [&'static str] {
        match self {
            Dialect::Smv => &["boolean", "array", "of", "word", "signed", "unsigned", "process"],
            Dialect::Xchek => &["boolean", "truth", "array", "of"],
        }
    }

    pub(crate) fn reserves(self, word: &str) -> bool {
        match self {
            Dialect::Smv => is_reserved_in_smv(word),
            Dialect::Xchek => GCLANG_WORDS.contains(&word),
        }
    }
}
