use super::icon::Icon;
use crate::action::{Action, Dispatch, Purpose};
use crate::browser::files_in;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn icon_button(icon: Icon, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="icon-button" title={label.clone()} aria-label={label} {onclick}>
            {icon.html()}
        </button>
    }
}

pub fn file_icon(dispatch: &Dispatch, icon: Icon, purpose: Purpose, label: &'static str) -> Html {
    html! { <label class="icon-button" title={label}>{icon.html()}{file_input(dispatch, purpose, label)}</label> }
}

pub fn is_checked(event: &Event) -> bool {
    event.target_unchecked_into::<HtmlInputElement>().checked()
}

/// The text of the input, text area or menu that an event is about.
pub fn value_of(event: &Event) -> String {
    // All three have the same property.
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// An invisible file input, to go inside a label that looks like a button.
pub fn file_input(dispatch: &Dispatch, purpose: Purpose, label: &'static str) -> Html {
    let onchange = dispatch.reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = files_in(input.files());
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
        Action::ReadFiles(files, purpose)
    });
    let multiple = matches!(purpose, Purpose::Open | Purpose::AddToModel);
    html! { <input type="file" class="unseen" aria-label={label} {multiple} {onchange} /> }
}
