//! The compact mode, for an iframe in someone else's page. `web/glue/embed` has already given it storage of its own.

mod bar;
mod dialog;
mod message;

pub use bar::{bar, broken_link};
pub use dialog::dialog;
pub use message::report;

use crate::browser;
use crate::work::{Study, link};
use tertium_exercise::{Exercise, Stored};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "#embed")]
extern "C" {
    #[wasm_bindgen(js_name = isCompact)]
    pub fn is_compact() -> bool;
    #[wasm_bindgen(js_name = tellParent)]
    fn tell_parent(json: &str);
    #[wasm_bindgen(js_name = startOver)]
    fn start_over();
    #[wasm_bindgen(js_name = frameHtml)]
    fn frame_html(address: &str, title: &str) -> String;
    #[wasm_bindgen(js_name = openTab)]
    fn open_tab(address: &str) -> bool;
}

pub enum Frame {
    Working,
    /// Why its link cannot be opened. The usual example would be mistaken for the link's model.
    Broken(String),
}

impl Frame {
    /// `None` in the full page.
    pub fn detect() -> Option<Frame> {
        is_compact().then(|| fault_of(&browser::fragment()).map_or(Frame::Working, Frame::Broken))
    }
}

fn fault_of(fragment: &str) -> Option<String> {
    if !Exercise::LINK.owns(fragment) {
        return link::decode(fragment).err().map(|error| error.message().into());
    }
    Exercise::from_link(fragment)
        .map_or_else(|error| Some(error.message().into()), |it| Study::new(&it).err())
}
