use tertium_algebra::{Algebra, Description};

fn built_in() -> impl Iterator<Item = Algebra> {
    Algebra::BUILT_IN.into_iter().map(|name| Algebra::built_in(name).unwrap())
}

#[test]
fn slices_represent_every_operation() {
    for algebra in built_in() {
        let slices = 0..algebra.irreducibles().len();
        for a in algebra.elements() {
            assert_eq!(algebra.join_of_slices(algebra.maximal_slices(a)), a);
            for slice in slices.clone() {
                let within = |element| algebra.in_slice(element, slice);
                assert_eq!(within(algebra.not(a)), !algebra.in_slice(a, algebra.dual_slice(slice)));
                for b in algebra.elements() {
                    assert_eq!(within(algebra.meet(a, b)), within(a) && within(b));
                    assert_eq!(within(algebra.join(a, b)), within(a) || within(b));
                }
            }
        }
    }
}

#[test]
fn a_value_needs_each_of_its_maximal_slices() {
    for algebra in built_in() {
        for value in algebra.elements() {
            let slices = algebra.maximal_slices(value);
            for left_out in &slices {
                assert_ne!(algebra.join_of_slices(slices.iter().copied().filter(|it| it != left_out)), value);
            }
        }
    }
}

#[test]
fn names_find_their_values_and_algebras() {
    for algebra in built_in() {
        assert!(algebra.elements().all(|value| algebra.element_named(algebra.name_of(value)) == Some(value)));
        assert_eq!(algebra.element_named("maybe"), None);
        assert_eq!([false, true].map(|it| algebra.of_bool(it).index()), [0, algebra.size() - 1]);
        assert_eq!(algebra.is_two_valued(), algebra == Algebra::two_valued());
        assert_eq!(Algebra::built_in(&algebra.name().to_uppercase()), Some(algebra));
    }
    assert_eq!(Algebra::built_in("upset"), Some(Algebra::two_valued()));
    assert_eq!(Algebra::built_in("3"), None);
}

#[test]
fn built_in_algebras_have_their_documented_shape() {
    let shapes: Vec<String> = built_in()
        .map(|algebra| {
            let pair = |a| format!("{}/{}", algebra.name_of(a), algebra.name_of(algebra.not(a)));
            let negations: Vec<String> = algebra.elements().map(pair).collect();
            let (slices, covers) = (algebra.irreducibles().len(), algebra.covers().len());
            format!("{}: {slices} slices, {covers} covers, {}", algebra.name(), negations.join(" "))
        })
        .collect();
    assert_eq!(
        shapes,
        [
            "2: 1 slices, 1 covers, F/T T/F",
            "kleene: 2 slices, 2 covers, F/T M/M T/F",
            "2x2: 2 slices, 4 covers, FF/TT FT/TF TF/FT TT/FF",
            "belnap: 2 slices, 4 covers, F/T N/N B/B T/F",
            "4fto: 3 slices, 3 covers, F/T MF/MT MT/MF T/F",
            "5fto: 4 slices, 4 covers, F/T PF/PT M/M PT/PF T/F",
            "3x3: 4 slices, 12 covers, FF/TT FM/TM MF/MT FT/TF TF/FT MM/MM MT/MF TM/FM TT/FF",
        ]
    );
}

/// Values are single letters; `below` and `negation` list pairs of them.
fn flaws(values: &str, below: &str, negation: &str) -> Vec<String> {
    let pairs = |text: &str| {
        let index = |pair: &str, at| values.find(&pair[at..=at]).unwrap();
        text.split_whitespace().map(|pair| (index(pair, 0), index(pair, 1))).collect()
    };
    let description = Description {
        name: "test".into(),
        values: values.chars().map(String::from).collect(),
        below: pairs(below),
        negation: pairs(negation),
    };
    description.validate().unwrap_err().into_iter().map(|flaw| flaw.message).collect()
}

#[test]
fn each_broken_law_is_named_with_its_values() {
    assert_eq!(flaws("T", "", "TT"), ["an algebra has from 2 to 256 values, but this one has 1"]);
    assert_eq!(flaws("FT", "FT TF", "FT TF"), ["`F` and `T` are each above the other"]);
    assert_eq!(
        flaws("Fab", "Fa Fb", "FF ab"),
        ["`a` and `b` have no least value above both", "`b` has no negation"]
    );
    assert_eq!(flaws("FT", "FT", "FT FF TF"), ["`F` has two negations, `T` and `F`"]);
    assert_eq!(flaws("FMT", "FM MT", "FT MT TF"), ["`!M` is `T`, but `!T` is `F`"]);
    assert_eq!(flaws("FT", "FT", "FF TT"), ["`F` is below `T`, but its negation `F` is not above `T`"]);
    assert_eq!(
        flaws("FabcT", "Fa Fb Fc aT bT cT", "FT TF aa bb cc"),
        ["the lattice is not distributive: `a & (b | c)` is `a`, but `a & b | a & c` is `F`"]
    );
}
