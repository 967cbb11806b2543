use super::{frame_html, full_address};
use crate::action::{Action, Notice};
use crate::app::App;
use crate::browser;
use web_sys::HtmlTextAreaElement;
use yew::platform::spawn_local;
use yew::prelude::*;

/// The way from the full page to a frame, or back. Returns its title and content.
pub fn dialog(app: &App) -> (&'static str, Html) {
    let link = app.link();
    if app.frame.is_some() {
        let advice = "This frame may not open a tab. Paste this address into one: it holds your edits.";
        return ("Open in full page", to_copy(app, advice, "Address", link.map(|link| full_address(&link))));
    }
    let advice = "Paste this HTML into course notes or any web page. Its readers see this model and its \
                  results, and can edit their own copy.";
    let html = link.map(|link| frame_html(&link, app.workspace.title()));
    ("Embed in a page", to_copy(app, advice, "HTML", html))
}

fn to_copy(app: &App, advice: &'static str, label: &'static str, text: Option<String>) -> Html {
    let Some(text) = text else {
        return html! { <p role="alert">{"This model is too large for a link."}</p> };
    };
    let (dispatch, copied) = (app.dispatch.clone(), text.clone());
    let onclick = move |_| {
        let (dispatch, text) = (dispatch.clone(), copied.clone());
        spawn_local(async move {
            dispatch.emit(Action::Notify(Some(match browser::copy(&text).await {
                true => Notice::Done("Copied.".into()),
                false => Notice::Failed("The clipboard is out of reach. Copy the text yourself.".into()),
            })));
        });
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <>
            <p>{advice}</p>
            <textarea class="to-copy" aria-label={label} readonly=true value={text} {onfocus} />
            // A frame that may not open a tab has no clipboard either.
            if app.frame.is_none() {
                <div class="actions"><button class="primary" {onclick}>{"Copy"}</button></div>
            }
        </>
    }
}
