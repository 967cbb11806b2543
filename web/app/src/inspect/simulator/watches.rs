use super::Position;
use crate::check::{Pending, Simulate, use_answer};
use crate::inspect::widgets::{code_input, mistake, on_submit, progress};
use crate::view::icon::Icon;
use crate::view::widgets::icon_button;
use tertium_protocol::Query;
use tertium_report::explore::{Discovery, Exploration};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The watched formulas, each with its value in the current state.
#[component]
pub(super) fn Watches(position: &Position) -> Html {
    let watches = &position.watches;
    // With no state yet, any exploration will tell of the mistakes.
    let exploration = position.state.as_deref().cloned().map_or(Exploration::Variables, Exploration::Watch);
    let pending = use_answer(
        (!watches.is_empty()).then(|| (&position.desk, Query::Model(watches.clone(), exploration))),
    );
    let found = pending.as_ref().and_then(Pending::discovery);
    let changer = position.clone();
    let replace = Callback::from(move |(index, text): (usize, String)| {
        let mut watches = changer.watches.clone();
        let text = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        watches.splice(index..watches.len().min(index + 1), text);
        changer.simulate(Simulate::Watch(watches));
    });
    let watch = |(index, text): (usize, &String)| {
        let error = found.and_then(|(_, mistakes)| mistakes[index].as_ref());
        let value = match found {
            Some((Discovery::Watch(values), _)) if error.is_none() => values.get(index),
            _ => None,
        };
        let remove = replace.reform(move |_| (index, String::new()));
        let onchange = replace
            .reform(move |event: Event| (index, event.target_unchecked_into::<HtmlInputElement>().value()));
        html! {
            <li>
                <div class="formula">
                    <input
                        value={text.clone()}
                        aria-label={format!("Watch {}", index + 1)}
                        aria-invalid={error.is_some().to_string()}
                        spellcheck="false"
                        autocapitalize="off"
                        {onchange}
                    />
                    <span class="reading">
                        {match value {
                            Some(Some(value)) => position.scene.value(value),
                            Some(None) => html! { <span class="tag">{"no value in a state"}</span> },
                            None => Html::default(),
                        }}
                    </span>
                    {icon_button(Icon::Cross, format!("Remove watch {}", index + 1), remove)}
                </div>
                if let Some(error) = error { {mistake(error)} }
            </li>
        }
    };
    let (add, count) = (replace.clone(), watches.len());
    let onsubmit = on_submit(move |inputs| {
        add.emit((count, inputs[0].value()));
        inputs[0].set_value("");
    });
    html! {
        <section class="watches formulas" aria-label="Watches">
            <h3>{"Watch a formula"}</h3>
            <ul>{for watches.iter().enumerate().map(watch)}</ul>
            <form class="formula" {onsubmit}>
                {code_input("New watch", "A condition or CTL formula")}
                <button>{"Watch"}</button>
            </form>
            {progress(pending.as_ref())}
        </section>
    }
}
