use crate::action::Action;
use crate::app::App;
use crate::work::Preferences;
use web_sys::Element;
use yew::prelude::*;

const KEY_STEP: i32 = 5;

/// The border between the model and the results.
pub fn splitter(app: &App) -> Html {
    let (preferences, dispatch) = (app.preferences, app.dispatch.clone());
    let (split, least, most) =
        (preferences.split(), *Preferences::SPLITS.start(), *Preferences::SPLITS.end());
    let resize = dispatch.reform(move |percent| Action::Prefer(preferences.with_split(percent)));
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let dragged = resize.filter_reform(|event: PointerEvent| {
        let is_dragged = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
        is_dragged.then(|| 100 * event.client_x() / gloo::utils::body().client_width().max(1))
    });
    let pressed = resize.filter_reform(move |event: KeyboardEvent| match &*event.key() {
        "ArrowLeft" => Some(split - KEY_STEP),
        "ArrowRight" => Some(split + KEY_STEP),
        "Home" => Some(least),
        "End" => Some(most),
        _ => None,
    });
    html! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label="Width of the model"
            aria-orientation="vertical"
            aria-valuenow={split.to_string()}
            aria-valuemin={least.to_string()}
            aria-valuemax={most.to_string()}
            ondblclick={resize.reform(|_| Preferences::default().split())}
            {onpointerdown}
            onpointermove={move |event| _ = dragged.emit(event)}
            onkeydown={move |event| _ = pressed.emit(event)}
        />
    }
}
