use crate::{Algebra, Description};

impl Algebra {
    /// The names of the built-in algebras, smallest first.
    pub const BUILT_IN: [&str; 7] = ["2", "kleene", "2x2", "belnap", "4fto", "5fto", "3x3"];

    pub fn two_valued() -> Algebra {
        Algebra::built_in("2").expect("it is in the list")
    }

    /// Names match in any letter case. XChek's two algebras for queries stand for the two-valued one.
    pub fn built_in(name: &str) -> Option<Algebra> {
        let description = match name.to_lowercase().as_str() {
            "2" | "upset" | "mvset-upset" => chain("2", &["F", "T"]),
            "kleene" => chain("kleene", &["F", "M", "T"]),
            "4fto" => chain("4fto", &["F", "MF", "MT", "T"]),
            "5fto" => chain("5fto", &["F", "PF", "M", "PT", "T"]),
            "2x2" => square("2x2", &["F", "T"]),
            "3x3" => square("3x3", &["F", "M", "T"]),
            "belnap" => Description {
                values: ["F", "N", "B", "T"].map(String::from).into(),
                negation: vec![(0, 3), (1, 1), (2, 2), (3, 0)],
                ..square("belnap", &["F", "T"])
            },
            _ => return None,
        };
        Some(description.validate().expect("the built-in algebras obey the laws"))
    }
}

fn chain(name: &str, values: &[&str]) -> Description {
    mirrored(name, values.iter().map(|&value| value.into()).collect(), (1..values.len()).map(|i| (i - 1, i)))
}

/// Pairs of letters, ordered and negated letter by letter.
fn square(name: &str, letters: &[&str]) -> Description {
    let side = letters.len();
    let values = letters.iter().flat_map(|a| letters.iter().map(move |b| format!("{a}{b}"))).collect();
    let second_letter_rises = (0..side * side).filter(|i| i % side != 0).map(|i| (i - 1, i));
    let first_letter_rises = (side..side * side).map(|i| (i - side, i));
    mirrored(name, values, second_letter_rises.chain(first_letter_rises))
}

/// An algebra whose negation reverses the list of its values.
fn mirrored(name: &str, values: Vec<String>, below: impl Iterator<Item = (usize, usize)>) -> Description {
    let negation = (0..values.len()).zip((0..values.len()).rev()).collect();
    Description { name: name.into(), values, below: below.collect(), negation }
}
