//! The model in another checker's language.

use super::widgets::{button, progress};
use crate::browser::download;
use crate::check::{Desk, Pending, use_answer};
use tertium_protocol::{Answer, Query};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
    pub has_promela: bool,
}

#[component]
pub fn Translation(Props { desk, has_promela }: &Props) -> Html {
    let wish = use_state(|| None::<(Desk, bool)>);
    let asked = wish.as_ref().filter(|(asked, _)| asked == desk);
    let pending = use_answer(asked.map(|&(_, is_promela)| (desk, Query::Translation { is_promela })));
    let ready = if let Some(Pending::Ready(answer)) = &pending { Some(answer.clone()) } else { None };
    let setter = wish.setter();
    use_effect_with(ready, move |ready| {
        if let Some(Answer::Translation(file)) = ready.as_deref() {
            download(file);
            setter.set(None);
        }
    });
    let offer = |label, is_promela| {
        let (wish, desk) = (wish.setter(), desk.clone());
        button(label, true, Callback::from(move |_| wish.set(Some((desk.clone(), is_promela)))))
    };
    html! {
        <div class="suite" aria-live="polite">
            {offer("Download as SMV", false)}
            if *has_promela { {offer("Download as Promela", true)} }
            {progress(pending.as_ref())}
        </div>
    }
}
