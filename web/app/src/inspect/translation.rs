//! The model in another checker's language.

use super::widgets::{button, progress};
use crate::browser::download;
use crate::check::{Desk, Pending, use_answer};
use tertium_protocol::{Answer, Query};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
}

#[component]
pub fn Translation(Props { desk }: &Props) -> Html {
    let wish = use_state(|| None::<Desk>);
    let asked = wish.as_ref().filter(|asked| *asked == desk);
    let pending = use_answer(asked.map(|desk| (desk, Query::Translation)));
    let ready = if let Some(Pending::Ready(answer)) = &pending { Some(answer.clone()) } else { None };
    let setter = wish.setter();
    use_effect_with(ready, move |ready| {
        if let Some(Answer::Translation(file)) = ready.as_deref() {
            download(file);
            setter.set(None);
        }
    });
    let desk = desk.clone();
    let ask = Callback::from(move |_| wish.set(Some(desk.clone())));
    html! {
        <div class="suite" aria-live="polite">
            {button("Download as SMV", true, ask)}{progress(pending.as_ref())}
        </div>
    }
}
