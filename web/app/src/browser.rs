//! The browser's services, apart from storage and workers.

use crate::action::{Action, Dispatch, Purpose};
use crate::work::{MAX_TEXT_BYTES, Preferences};
use crate::{embed, shortcuts};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, history, window};
use tertium_report::SourceFile;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DragEvent, Element, Event, FileList, HtmlAnchorElement, HtmlElement, ScrollIntoViewOptions,
    ScrollLogicalPosition,
};

/// The address bar's fragment, without the `#`.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The full page's address with another fragment.
pub fn address(fragment: Option<&str>) -> String {
    let current = window().location().href().unwrap_or_default();
    let base = current.split(if embed::is_compact() { '?' } else { '#' }).next().unwrap_or_default();
    fragment.map_or(base.to_owned(), |fragment| format!("{base}#{fragment}"))
}

/// Changes the address without a new history entry, and returns it.
pub fn set_fragment(fragment: Option<&str>) -> Result<String, JsValue> {
    let address = address(fragment);
    // A frame that is loaded again must still find its link.
    if address != window().location().href()? && !embed::is_compact() {
        history().replace_state_with_url(&JsValue::NULL, "", Some(&address))?;
    }
    Ok(address)
}

/// Whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    // Over plain HTTP there is no clipboard object at all.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn download(file: &SourceFile) {
    download_bytes(&file.name, file.text.as_bytes());
}

pub fn download_bytes(name: &str, content: &[u8]) {
    let url = ObjectUrl::from(Blob::new(content));
    let anchor: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    // The download starts later and needs the address until then.
    Timeout::new(60_000, move || drop(url)).forget();
}

pub fn element(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) {
    element(selector).map(|element| element.focus());
}

/// Scrolls no further than it must.
pub fn bring_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Hands the preferences to the style sheets.
pub fn restyle(preferences: Preferences) {
    if let Some(root) = element("html") {
        root.set_attribute("data-theme", preferences.theme.name()).ok();
        root.style().set_property("--split", &format!("{}%", preferences.split())).ok();
    }
}

pub fn files_in(list: Option<FileList>) -> Vec<web_sys::File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

/// Reads UTF-8, or UTF-16 after a byte order mark. Stray bytes become replacement characters.
pub async fn read(files: Vec<web_sys::File>) -> Result<Vec<SourceFile>, String> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_TEXT_BYTES as f64 {
        return Err(format!("That is more than the {} MB that the page can open.", MAX_TEXT_BYTES >> 20));
    }
    let mut sources = Vec::new();
    for file in files {
        let name = file.name();
        let text = gloo::file::futures::read_as_text(&file.into()).await;
        let text = text.map_err(|error| format!("`{name}` could not be read: {error}"))?;
        // The editor ends lines with \n alone, and the engine must count the same lines.
        sources.push(SourceFile { name, text: text.replace("\r\n", "\n").replace('\r', "\n") });
    }
    Ok(sources)
}

/// Makes the browser ask before it closes the page, for as long as the listener lives.
pub fn guard_against_closing() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}

/// Turns the window's events into actions, for as long as the listeners live.
pub fn listen(dispatch: &Dispatch) -> Vec<EventListener> {
    let on = |name: &'static str, action: fn(&Event) -> Option<Action>| {
        let dispatch = dispatch.clone();
        // Capturing gets a dropped file before the editor pastes its text.
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        EventListener::new_with_options(&window(), name, options, move |event| {
            if let Some(action) = action(event) {
                dispatch.emit(action);
            }
        })
    };
    vec![
        on("hashchange", |_| Some(Action::FragmentChanged)),
        on("pagehide", |_| Some(Action::Save)),
        on("visibilitychange", |_| document().hidden().then_some(Action::Save)),
        on("storage", |_| Some(Action::StorageChanged)),
        on("keydown", |event| shortcuts::press(event.dyn_ref()?)),
        on("dragover", |event| claim_files(event).and(None)),
        on("drop", |event| claim_files(event).map(|files| Action::ReadFiles(files, Purpose::Open))),
    ]
}

/// Takes over a drag if it carries files, unless a view that takes them itself is on show.
fn claim_files(event: &Event) -> Option<Vec<web_sys::File>> {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
    (transfer.types().includes(&"Files".into(), 0) && element("[data-takes-files]").is_none()).then(|| {
        event.prevent_default();
        event.stop_propagation();
        files_in(transfer.files())
    })
}
