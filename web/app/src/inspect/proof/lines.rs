//! The lines of the tree.

use super::tree::{Line, MAX_WIDTH, Node, letter};
use super::{Event, Fetch, ProofView};
use crate::check::Pending;
use crate::inspect::scene::Scene;
use crate::inspect::widgets::progress;
use crate::view::text::{counted, magnitude, prose};
use tertium_report::Place;
use yew::prelude::*;

/// Deeper lines are indented no further.
const MAX_INDENT: usize = 10;

pub(super) fn element_id(line: Line) -> String {
    match line {
        Line::Claim(node) => format!("claim-{node}"),
        Line::Reason(node, reason) => format!("reason-{node}-{reason}"),
        Line::Hidden(node, reason) => format!("hidden-{node}-{reason}"),
        Line::More(node, reason) => format!("more-{node}-{reason}"),
    }
}

pub(super) fn pending(view: &ProofView, context: &Context<ProofView>, node: usize) -> Option<Pending> {
    Some(match view.fetches.get(&node)? {
        Fetch::Waiting(_) => Pending::Waiting(context.link().callback(move |()| Event::Cancel(node))),
        Fetch::Failed(reason) => {
            Pending::Failed(reason.clone(), context.link().callback(move |()| Event::Fetch(node)))
        }
    })
}

pub(super) fn line(view: &ProofView, context: &Context<ProofView>, line: Line, depth: usize) -> Html {
    let (scene, node) = (&context.props().scene, &view.tree.nodes[line.node()]);
    let (class, content) = match line {
        Line::Claim(_) => ("claim", claim(scene, node)),
        Line::Reason(_, reason) => {
            ("reason", html! { <span>{node.reason(reason).map(|it| prose(&it.text))}</span> })
        }
        Line::Hidden(_, reason) => {
            let hidden = node.branches[reason].premises.iter().filter(|it| view.tree.nodes[**it].is_hidden);
            (
                "offer",
                html! { {format!("Bring back {}", counted(hidden.count(), "hidden claim", "hidden claims"))} },
            )
        }
        Line::More(_, reason) => {
            let count =
                magnitude(node.reason(reason).and_then(|reason| reason.more.as_deref()).unwrap_or_default());
            match node.width < MAX_WIDTH {
                true => ("offer", html! { {format!("Show more ({count} left)")} }),
                false => ("reason", html! { {format!("The page lists no more ({count} left)")} }),
            }
        }
    };
    let is_claim = matches!(line, Line::Claim(_));
    let is_here = is_claim && node.state.is_some() && node.state == view.state;
    let is_selected = view.selected == line;
    // A click on an open claim first selects it, and only a second one closes it.
    let onclick = match is_claim && node.is_open && !is_selected {
        true => context.link().callback(move |_| Event::Select(line)),
        false => context.link().callback(move |_| Event::Activate(line)),
    };
    let shows_fetch = if node.level.is_some() { matches!(line, Line::More(..)) } else { is_claim };
    let pending = pending(view, context, line.node()).filter(|_| shows_fetch);
    html! {
        <div
            key={element_id(line)}
            id={element_id(line)}
            class={classes!("line", class, is_here.then_some("here"))}
            role="treeitem"
            aria-level={(depth + 1).to_string()}
            aria-selected={is_selected.to_string()}
            aria-expanded={(is_claim && node.can_open()).then(|| node.is_open.to_string())}
            {onclick}
        >
            {for (0..depth.min(MAX_INDENT)).map(|_| html! { <span class="rail" /> })}
            <span class="twisty" />
            <div class="words">
                {content}
                if pending.is_some() {
                    <div onclick={|event: MouseEvent| event.stop_propagation()}>
                        {progress(pending.as_ref())}
                    </div>
                }
            </div>
        </div>
    }
}

fn claim(scene: &Scene, node: &Node) -> Html {
    let Some(statement) = &node.statement else { return Html::default() };
    let state = node.state.map(|state| html! { <><b class="letter">{letter(state)}</b>{", "}</> });
    let mut text = statement.text.clone();
    if let Some(first) = text.get_mut(..1).filter(|_| state.is_some()) {
        first.make_ascii_lowercase();
    }
    let lead = match &node.place {
        _ if state.is_none() => Html::default(),
        Place::Initial => html! { {"In the initial state "} },
        Place::Same | Place::OnPath(_) => html! { {"In "} },
        Place::Successor(step) => html! {
            <>
                {"After "}
                if let Some(rule) = &step.rule { <code>{rule}</code> } else { {"a step"} }
                if scene.top() != Some(&step.weight) { {" of weight "}{scene.value(&step.weight)} }
                {", in "}
            </>
        },
    };
    html! {
        <>
            <span>
                {lead}{state}{prose(&text)}
                if node.repeats.is_some() { <i class="repeat">{" ↺ as claimed above"}</i> }
            </span>
            {scene.value(&statement.value)}
        </>
    }
}
