use crate::action::{Action, Dispatch};
use crate::work::examples::{Example, GALLERY};
use yew::prelude::*;

pub fn gallery(dispatch: &Dispatch) -> Html {
    let card = |example: &'static Example| {
        html! {
            <button class="card" onclick={dispatch.reform(|_| Action::Open(example.workspace()))}>
                <strong>{example.title}</strong>
                <span>{example.lesson}</span>
                <code>{example.file}</code>
            </button>
        }
    };
    html! {
        <>
            <p>
                {"Each example teaches one thing. New to model checking? "}
                <button class="link" onclick={dispatch.reform(|_| Action::Tour(0))}>{"Take the tour"}</button>
            </p>
            for (heading, examples) in GALLERY {
                <h3>{*heading}</h3>
                <div class="cards">{for examples.iter().map(card)}</div>
            }
        </>
    }
}
