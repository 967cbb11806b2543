use super::Dice;
use fastrand::Rng;
use tertium_algebra::Algebra;
use tertium_report::{AlgebraChoice, SourceFile};

pub struct Chosen {
    pub choice: AlgebraChoice,
    /// Bottom is first and top is last.
    pub values: Vec<String>,
}

pub fn built_in(name: &str) -> Chosen {
    let algebra = Algebra::built_in(name).unwrap();
    let values = algebra.elements().map(|element| algebra.name_of(element).into()).collect();
    Chosen { choice: AlgebraChoice::BuiltIn(name.into()), values }
}

/// Every algebra is the down-sets of an order that has a mirror, where a point is in `!a` if its mirror image
/// is not in `a`. A set of points is a bit mask here.
pub fn random(rng: &mut Rng) -> Chosen {
    if rng.chance(35) {
        return built_in(rng.pick(&Algebra::BUILT_IN[1..]));
    }
    let points = rng.usize(2..=4);
    let mut mirror: Vec<usize> = (0..points).collect();
    for pair in 0..rng.usize(..=points / 2) {
        mirror.swap(2 * pair, 2 * pair + 1);
    }
    let mut sets: Vec<u32> = (0..1 << points).collect();
    let has = |set: u32, point: usize| set >> point & 1 == 1;
    for _ in 0..rng.usize(..=points) + points / 4 {
        let (lower, upper) = (rng.usize(..points), rng.usize(..points));
        let respects = |set, lower, upper| has(set, lower) || !has(set, upper);
        sets.retain(|&set| respects(set, lower, upper) && respects(set, mirror[upper], mirror[lower]));
    }
    let negation =
        |set| (0..points).filter(|&point| !has(set, mirror[point])).map(|point| 1 << point).sum::<u32>();

    let mut lines: Vec<String> = sets.iter().map(|set| format!("<node ID='v{set}'/>")).collect();
    rng.shuffle(&mut lines);
    let edge = |from, to, kind| format!("<edge from='v{from}' to='v{to}'><type value='{kind}'/></edge>");
    for &set in &sets {
        lines.push(edge(set, negation(set), "neg"));
        lines.extend(
            sets.iter()
                .filter(|&&part| part != set && part & set == part)
                .map(|&part| edge(set, part, "above")),
        );
    }
    let text = format!("<gxl><graph ID='random'>\n{}\n</graph></gxl>", lines.join("\n"));
    Chosen {
        choice: AlgebraChoice::File(SourceFile { name: "algebra.xml".into(), text }),
        values: sets.iter().map(|set| format!("v{set}")).collect(),
    }
}
