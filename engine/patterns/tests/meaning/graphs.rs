//! Each formula against "every path meets the meaning", on small branching models.

use crate::definition::Lasso;
use crate::{ROLES, holding, random_letter, requirements};
use fastrand::Rng;
use tertium_patterns::{Logic, Pattern, Role, Scope};

const MODELS: u64 = 200;
/// Lassos up to the first length are always tried. A violation that the checker claims may take the second.
const LENGTHS: [usize; 2] = [10, 20];

/// It starts in state 0.
struct Graph {
    letters: Vec<u8>,
    successors: Vec<Vec<usize>>,
}

impl Graph {
    /// Mostly forwards, so that branches part for good.
    fn random(random: &mut Rng, has_dead_ends: bool) -> Graph {
        let size = random.usize(4..=8);
        let letters = (0..size).map(|_| random_letter(random)).collect();
        let mut successors: Vec<Vec<usize>> = (1..=size).map(|next| vec![next.min(size - 1)]).collect();
        for _ in 0..2 {
            let end = random.usize(2..size);
            successors[end] = if has_dead_ends { vec![] } else { vec![random.usize(end - 1..=end)] };
            successors[random.usize(..end)].push((end + 1) % size);
        }
        successors[random.usize(..size)].push(random.usize(..size));
        Graph { letters, successors }
    }

    /// A path stays at a dead end.
    fn lassos(&self, longest: usize) -> Vec<Lasso> {
        let (mut lassos, mut paths) = (Vec::new(), vec![vec![0]]);
        while let Some(path) = paths.pop() {
            let last = path[path.len() - 1];
            let nexts = if self.successors[last].is_empty() { &[last][..] } else { &self.successors[last] };
            let letters: Vec<u8> = path.iter().map(|&state| self.letters[state]).collect();
            let returns = (0..path.len()).filter(|&at| nexts.contains(&path[at]));
            lassos.extend(returns.map(|loop_start| Lasso { letters: letters.clone(), loop_start }));
            let onwards = nexts.iter().filter(|_| path.len() < longest && nexts != [last]);
            paths.extend(onwards.map(|&next| [&path[..], &[next]].concat()));
        }
        lassos
    }

    /// Conditions that fall apart unless they are bracketed.
    fn conditions(&self) -> [String; 6] {
        ROLES.map(|role| {
            let states = (0..self.letters.len()).filter(|&state| self.letters[state] >> role as u8 & 1 == 1);
            states.fold("n < 0".to_owned(), |condition, state| format!("{condition} | n = {state}"))
        })
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.successors.iter().enumerate().flat_map(|(from, tos)| tos.iter().map(move |&to| (from, to)))
    }

    fn gclang(&self) -> String {
        let rules: String = self.edges().map(|(from, to)| format!("n = {from} : n := {to}\n")).collect();
        format!("NAME graph VAR n : 0..7; INIT n = 0 RULES {rules}")
    }

    fn smv(&self) -> String {
        let steps: String =
            self.edges().map(|(from, to)| format!(" | n = {from} & next(n) = {to}")).collect();
        format!("MODULE main VAR n : 0..7; INIT n = 0 TRANS FALSE{steps}")
    }
}

#[test]
fn a_formula_holds_exactly_if_every_path_meets_the_meaning() {
    let mut outcomes = [[[false; 2]; 5]; 11];
    for seed in 0..MODELS {
        let has_dead_ends = seed % 4 == 0;
        let graph = Graph::random(&mut Rng::with_seed(seed), has_dead_ends);
        let (mut formulas, mut meanings) = (Vec::new(), Vec::new());
        for requirement in requirements(graph.conditions()) {
            let ctl = requirement
                .formula(Logic::Ctl)
                .filter(|_| !(has_dead_ends && requirement.pattern.is_chain()));
            // The words test LTL far better. This shows that both languages read it alike.
            for formula in ctl.into_iter().chain(requirement.formula(Logic::Ltl).filter(|_| seed < 16)) {
                formulas.push(formula);
                meanings.push((requirement.pattern, requirement.scope));
            }
        }
        let (name, model) =
            if seed % 2 == 0 { ("graph.gc", graph.gclang()) } else { ("graph.smv", graph.smv()) };
        let (verdicts, short) = (holding(name, &model, &formulas), graph.lassos(LENGTHS[0]));
        for ((formula, (pattern, scope)), holds) in formulas.iter().zip(meanings).zip(verdicts) {
            let all_meet = |lassos: &[Lasso]| lassos.iter().all(|lasso| lasso.meets(pattern, scope));
            let is_met = all_meet(&short) && (holds || all_meet(&graph.lassos(LENGTHS[1])));
            assert_eq!(holds, is_met, "{formula} on {model}");
            outcomes[pattern as usize][scope as usize][holds as usize] = true;
        }
    }
    assert!(
        outcomes.as_flattened()[..50].iter().all(|seen| *seen == [true, true]),
        "each CTL formula must both hold and fail somewhere"
    );
}

#[test]
fn the_usual_ctl_for_a_constrained_chain_rejects_a_model_whose_paths_are_all_fine() {
    let [p, s, t, z] = [Role::P, Role::S, Role::T, Role::Z].map(|role| 1 << role as u8);
    // After the first S comes either T, or Z and a second attempt. So that S is neither good nor needless.
    let graph =
        Graph { letters: vec![p | s, z, s, t], successors: vec![vec![1, 3], vec![2], vec![3], vec![3]] };
    assert!(
        graph.lassos(LENGTHS[1]).iter().all(|lasso| lasso.meets(Pattern::ConstrainedChain, Scope::Globally))
    );
    let [p, s, t, z, ..] = graph.conditions();
    let usual = format!("AG (({p}) -> AF (({s}) & !({z}) & AX A[!({z}) U ({t})]))");
    assert_eq!(holding("graph.gc", &graph.gclang(), &[usual]), [false]);
}
