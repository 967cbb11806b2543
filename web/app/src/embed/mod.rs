//! The compact mode, for an iframe in someone else's page. `web/glue/embed` has already given it storage of its own.

mod bar;
mod dialog;
mod message;

pub use bar::{bar, broken_link};
pub use dialog::dialog;
pub use message::report;

use crate::browser;
use crate::work::link;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "#embed")]
extern "C" {
    #[wasm_bindgen(js_name = isCompact)]
    pub fn is_compact() -> bool;
    #[wasm_bindgen(js_name = tellParent)]
    fn tell_parent(json: &str);
    #[wasm_bindgen(js_name = startOver)]
    fn start_over();
    #[wasm_bindgen(js_name = fullAddress)]
    fn full_address(fragment: &str) -> String;
    #[wasm_bindgen(js_name = frameHtml)]
    fn frame_html(fragment: &str, title: &str) -> String;
    #[wasm_bindgen(js_name = openTab)]
    fn open_tab(address: &str) -> bool;
}

#[derive(Clone, Copy)]
pub enum Frame {
    Working,
    /// Why its link cannot be opened. The usual example would be mistaken for the link's model.
    Broken(&'static str),
}

impl Frame {
    /// `None` in the full page.
    pub fn detect() -> Option<Frame> {
        is_compact().then(|| match link::decode(&browser::fragment()) {
            Ok(_) => Frame::Working,
            Err(error) => Frame::Broken(error.message()),
        })
    }
}
