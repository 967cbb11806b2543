//! How operators are spelt and how tightly they bind.

// The forms that a tree writes as operators, under spellings that no text can have.
pub const IF: &str = "(IF)";
/// Guards and values in turn, and then the value of `OTHER` if there is one.
pub const CASE: &str = "(CASE)";
pub const SET: &str = "{_}";
pub const TUPLE: &str = "<<_>>";
pub const FUNCTIONS: &str = "[_ -> _]";
pub const INDEX: &str = "[_]";
pub const BOX_ACTION: &str = "[_]_";
pub const ANGLE_ACTION: &str = "<<_>>_";
pub const NEGATIVE: &str = "-.";
/// Stands for the set of a quantifier that has none.
pub const UNBOUNDED: &str = "(unbounded)";

pub const AND: &str = "/\\";
pub const OR: &str = "\\/";

/// The range of strengths that *Specifying Systems* gives an operator, times ten. Two operators whose
/// ranges overlap need brackets between them.
#[derive(Clone, Copy)]
pub struct Strength {
    pub low: u8,
    pub high: u8,
    pub chains: bool,
}

const INFIX: [(u8, u8, bool, &str); 19] = [
    (10, 10, false, "=>"),
    (20, 20, false, "<=> ~> -+->"),
    (28, 28, true, "(|)"),
    (30, 30, true, "/\\ \\/"),
    (32, 32, true, "(&)"),
    (35, 35, true, "(U) (W) (R) (V) (S) (T)"),
    (50, 50, false, "= # < > <= >= \\in \\notin \\subseteq \\subset \\supset \\supseteq -| |- |= =| := ::="),
    (50, 50, false, "\\prec \\preceq \\succ \\succeq \\sqsubset \\sqsubseteq \\sqsupset \\sqsupseteq"),
    (50, 50, false, "\\approx \\asymp \\cong \\doteq \\gg \\ll \\propto \\sim \\simeq \\cdot"),
    (60, 60, true, "@@"),
    (70, 70, false, ":> <:"),
    (80, 80, true, "\\ \\cap \\cup"),
    (90, 90, false, ".. ..."),
    (90, 130, true, "!! ## $ $$ ?? \\sqcap \\sqcup \\uplus \\wr"),
    (100, 100, true, "+ ++ \\oplus"),
    (100, 110, true, "% %% | ||"),
    (110, 110, true, "- -- \\ominus"),
    (100, 130, true, "\\X"),
    (130, 130, true, "* ** / // & && \\div \\o \\odot \\oslash \\otimes \\bigcirc \\bullet \\star"),
];

pub fn infix(operator: &str) -> Option<Strength> {
    if matches!(operator, "^" | "^^") {
        return Some(Strength { low: 140, high: 140, chains: false });
    }
    let &(low, high, chains, _) = INFIX.iter().find(|(.., list)| has(list, operator))?;
    Some(Strength { low, high, chains })
}

pub fn prefix(operator: &str) -> Option<Strength> {
    let strength = match operator {
        "~" | "[]" | "<>" => 40,
        _ if operator.strip_prefix('(').is_some_and(|word| has(MODALITIES, word.trim_end_matches(')'))) => 40,
        "SUBSET" | "UNION" => 80,
        "DOMAIN" => 90,
        "-" => 120,
        "ENABLED" | "UNCHANGED" => 145,
        _ => return None,
    };
    Some(Strength { low: strength, high: strength, chains: false })
}

pub const POSTFIX: &str = "' ^+ ^* ^#";
/// The prefix operators of CTL and LTL. In a tree they stand in round brackets.
pub const MODALITIES: &str = "AX AF AG EX EF EG X F G Y Z O H";
pub const PUNCTUATION: &str = "( ) [ ] { } << >> ]_ >>_ , : :: . ! @ _ == |-> -> <- \\A \\E \\AA \\EE ?";

/// Other spellings, each before the usual one.
const SYNONYMS: &str = "\\land /\\ ∧ /\\ \\lor \\/ ∨ \\/ \\lnot ~ \\neg ~ ¬ ~ ⇒ => ⟹ => \\equiv <=> ≡ <=> ⇔ <=> ⟺ <=> \
    ↝ ~> ⇝ ~> /= # ≠ # =< <= \\leq <= ≤ <= \\geq >= ≥ >= ∈ \\in ∉ \\notin ⊆ \\subseteq ⊂ \\subset ⊇ \\supseteq \
    ⊃ \\supset \\intersect \\cap ∩ \\cap \\union \\cup ∪ \\cup \\times \\X × \\X ÷ \\div \\circ \\o ∘ \\o ‥ .. \
    (+) \\oplus ⊕ \\oplus (-) \\ominus ⊖ \\ominus (.) \\odot ⊙ \\odot (/) \\oslash ⊘ \\oslash (\\X) \\otimes \
    ⊗ \\otimes ≺ \\prec ⪯ \\preceq ≻ \\succ ⪰ \\succeq ⊑ \\sqsubseteq ⊒ \\sqsupseteq ⊓ \\sqcap ⊔ \\sqcup \
    ≜ == ↦ |-> ⟼ |-> → -> ⟶ -> ← <- ⟵ <- \\forall \\A ∀ \\A \\exists \\E ∃ \\E ⟨ << 〈 << ⟩ >> 〉 >> ⟩_ >>_ \
    〉_ >>_ □ [] ◇ <> ⋄ <> ′ ' ∷ :: ℕ Nat ℤ Int";

pub fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Every spelling of a symbol, with the usual one.
pub fn symbols() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lists = INFIX.iter().map(|(.., list)| *list).filter(|list| !list.starts_with('('));
    let usual = lists.chain([POSTFIX, PUNCTUATION, "^ ^^ ~ [] <>"]).flat_map(|list| list.split(' '));
    let others = SYNONYMS.split(' ').step_by(2).zip(SYNONYMS.split(' ').skip(1).step_by(2));
    usual.map(|symbol| (symbol, symbol)).chain(others)
}
