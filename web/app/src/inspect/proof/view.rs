use super::timeline::timeline;
use super::tree::{Line, letter};
use super::{Event, ProofView, lines, states};
use crate::diagram::Network;
use crate::inspect::trace::TraceView;
use crate::inspect::widgets::{button, progress, valuation};
use yew::prelude::*;

const KEYS: [&str; 10] =
    ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "Enter", " ", "Delete", "Backspace"];

pub(super) fn proof(view: &ProofView, context: &Context<ProofView>) -> Html {
    html! {
        <div class="proof" ref={&view.node}>
            <p class="intro">{"Why the property has its value. Click a claim to see the reasons for it."}</p>
            if view.tree.nodes[0].level.is_some() {
                {body(view, context)}
            } else {
                {progress(lines::pending(view, context, 0).as_ref())}
            }
        </div>
    }
}

fn body(view: &ProofView, context: &Context<ProofView>) -> Html {
    let (scene, link, tree) = (&context.props().scene, context.link(), &view.tree);
    let shown = tree.lines();
    let onkeydown = link.batch_callback(|event: KeyboardEvent| {
        let is_ours = KEYS.contains(&event.key().as_str())
            && event.target_unchecked_into::<web_sys::Element>().class_list().contains("tree");
        is_ours.then(|| event.prevent_default()).map(|()| Event::Key(event.key()))
    });
    let reason = view.shown_reason();
    let (sketch, states) = states::sketch(tree, &shown, reason, scene);
    let selected = states.iter().position(|state| Some(*state) == view.state);
    let has_states = !states.is_empty();
    let onselect =
        link.batch_callback(move |card: usize| states.get(card).map(|state| Event::SelectState(*state)));
    let onstep = link.callback(Event::SelectStep);
    let path =
        reason.and_then(|(node, reason)| tree.nodes[node].path(reason).zip(tree.nodes[node].reason(reason)));
    let location = tree.nodes[view.selected.node()].statement.as_ref().and_then(|it| it.location.as_ref());
    html! {
        <>
            <div
                class="tree"
                role="tree"
                aria-label="Proof"
                tabindex="0"
                aria-activedescendant={lines::element_id(view.selected)}
                {onkeydown}
            >
                {for shown.iter().map(|(line, depth)| lines::line(view, context, *line, *depth))}
            </div>
            <div class="tools">
                {button("Hide this claim", matches!(view.selected, Line::Claim(1..)), link.callback(|_| Event::Hide))}
                if tree.nodes.iter().any(|node| node.is_hidden) {
                    {button("Bring back all", true, link.callback(|_| Event::Unhide))}
                }
                {scene.line(location)}
            </div>
            if let Some((path, reason)) = path.filter(|(_, reason)| !reason.timeline.is_empty()) {
                {timeline(scene, &reason.timeline, path, view.step, &onstep)}
            }
            if has_states {
                <h3>{"The states of the proof"}</h3>
                <Network name="proof" label="The states of the proof" {sketch} {selected} {onselect} />
            }
            if let Some(state) = view.state {
                <div class="card" role="group" aria-label="Selected state">
                    <h3>{"State "}{letter(state)}</h3>
                    {valuation(&tree.states[state], None)}
                </div>
            }
            if let Some((path, _)) = path {
                <TraceView
                    scene={scene.clone()}
                    trace={path.clone()}
                    full={path.clone()}
                    title="The path that the reason speaks of"
                    step={view.step}
                    {onstep}
                    follows={false}
                />
            }
        </>
    }
}
