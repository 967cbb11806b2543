//! The states that the lines on show speak of, as a graph.

use super::tree::{Line, Tree, letter};
use crate::diagram::{Arrow, Card, Sketch};
use crate::inspect::scene::Scene;
use crate::inspect::widgets::captions;
use crate::view::text::counted;
use indexmap::IndexMap;
use std::rc::Rc;
use tertium_report::{Place, Step};
use yew::classes;

/// Also gives each card's state. The path of the reason `lit` stands out.
pub(super) fn sketch(
    tree: &Tree,
    lines: &[(Line, usize)],
    lit: Option<(usize, usize)>,
    scene: &Scene,
) -> (Rc<Sketch>, Vec<usize>) {
    let mut drawn = Drawn::default();
    let label = |step: &Step| match step.stays {
        true => "stays".into(),
        false => scene.arrow_label(step.rule.as_deref(), &step.weight),
    };
    for &(line, _) in lines {
        let node = &tree.nodes[line.node()];
        match (line, node.state) {
            (Line::Claim(_), Some(state)) => {
                drawn.card(state, node.place == Place::Initial);
                let source = node.parent.and_then(|(parent, _)| tree.nodes[parent].state);
                if let (Place::Successor(step), Some(source)) = (&node.place, source) {
                    drawn.arrow(source, state, label(step), "");
                }
            }
            (Line::Reason(id, reason), _) => {
                let (Some(path), stops) = (node.path(reason), &node.branches[reason].stops) else { continue };
                let back = stops.iter().find(|stop| Some(stop.position) == path.loop_start);
                for (index, stop) in stops.iter().enumerate() {
                    drawn.card(stop.state, id == 0 && index == 0);
                    let Some((next, step)) = stops.get(index + 1).or(back).zip(stop.step.as_ref()) else {
                        continue;
                    };
                    let lit = if lit == Some((id, reason)) { "lit" } else { "" };
                    match next.position.saturating_sub(stop.position) {
                        0 | 1 => drawn.arrow(stop.state, next.state, label(step), lit),
                        steps => drawn.arrow(
                            stop.state,
                            next.state,
                            counted(steps, "step", "steps"),
                            &format!("folded {lit}"),
                        ),
                    }
                }
            }
            _ => {}
        }
    }
    let states: Vec<usize> = drawn.is_initial.keys().copied().collect();
    let captions = captions(&states.iter().map(|state| &tree.states[*state]).collect::<Vec<_>>());
    let card = |((&state, &is_initial), lines)| Card {
        title: Some(letter(state)),
        lines,
        class: classes!(),
        is_initial,
    };
    let cards = drawn.is_initial.iter().zip(captions).map(card).collect();
    (Rc::new(Sketch { is_sideways: true, has_inline_labels: false, cards, arrows: drawn.arrows }), states)
}

#[derive(Default)]
struct Drawn {
    /// For each state, in the order of the cards.
    is_initial: IndexMap<usize, bool>,
    arrows: Vec<Arrow>,
}

impl Drawn {
    fn card(&mut self, state: usize, is_initial: bool) -> usize {
        let entry = self.is_initial.entry(state);
        let index = entry.index();
        *entry.or_default() |= is_initial;
        index
    }

    fn arrow(&mut self, from: usize, to: usize, label: String, class: &str) {
        let (from, to, class) = (self.card(from, false), self.card(to, false), class.to_owned());
        match self.arrows.iter_mut().find(|it| (it.from, it.to, &it.label) == (from, to, &label)) {
            Some(arrow) => arrow.class.push(class),
            None => self.arrows.push(Arrow { from, to, label, class: class.into() }),
        }
    }
}
