use super::pager::Pager;
use super::scene::Scene;
use crate::action::Action;
use crate::work::{Change, FormulaKind};
use std::rc::Rc;
use tertium_protocol::{Shared, Traced};
use tertium_report::{Filling, Property, Solution};
use yew::prelude::*;

const SOLUTIONS_PER_PAGE: usize = 20;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub property: Shared<Traced<Property>>,
    pub is_fresh: bool,
}

/// The answers to a query.
#[component]
pub fn Solutions(Props { scene, property, is_fresh }: &Props) -> Html {
    let turned_to = use_state(|| 0);
    let solutions = property.item.solutions.as_deref().unwrap_or_default();
    let page = (*turned_to).min(solutions.len().saturating_sub(1) / SOLUTIONS_PER_PAGE);
    let shown = solutions.iter().enumerate().skip(page * SOLUTIONS_PER_PAGE).take(SOLUTIONS_PER_PAGE);
    let filling = |(name, filling): (&String, &Filling)| {
        html! { <><dt><code>{"?"}{name}</code></dt><dd><code>{&filling.formula}</code></dd></> }
    };
    let solution = |(index, solution): (usize, &Solution)| {
        let add = property.item.solved.get(index).cloned().map(|text| {
            scene.dispatch.reform(move |_| {
                Action::Change(Change::AddFormulas(FormulaKind::Property, vec![text.clone()]))
            })
        });
        html! {
            <li>
                <dl class="facts">{for solution.iter().map(filling)}</dl>
                if let Some(onclick) = add {
                    <button title={property.item.solved[index].clone()} disabled={!is_fresh} {onclick}>
                        {"Add as a property"}
                    </button>
                }
            </li>
        }
    };
    html! {
        if solutions.is_empty() {
            <p class="intro">{"No formula in the placeholders' places makes it hold."}</p>
        } else {
            <ul class="findings solutions" aria-label="Solutions">
                {for shown.map(solution)}
            </ul>
            <Pager
                noun="Solutions"
                total={solutions.len()}
                page_length={SOLUTIONS_PER_PAGE}
                {page}
                onturn={move |to| turned_to.set(to)}
            />
        }
    }
}
