//! The site's build moves the less used code to a second file: see `web/build/split.ts`.

use std::sync::Once;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "#deferred")]
extern "C" {
    #[wasm_bindgen(js_name = linkDeferredCode)]
    fn link_deferred_code(core: JsValue);
}

/// The build puts a call of this before each way into that code.
#[wasm_bindgen]
pub fn load_deferred_code() {
    static LINKED: Once = Once::new();
    LINKED.call_once(|| link_deferred_code(wasm_bindgen::exports()));
}
