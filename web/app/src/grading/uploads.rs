//! What a lecturer drops, chooses or pastes.

use js_sys::{Array, Promise};
use tertium_exercise::is_junk;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Event, File};

#[wasm_bindgen(raw_module = "#uploads")]
extern "C" {
    #[wasm_bindgen(js_name = uploadsOf)]
    fn uploads_of(event: &Event) -> Promise;
}

pub struct Upload {
    pub path: String,
    /// In seconds since 1970.
    pub modified: Option<u32>,
    pub content: Blob,
}

impl Upload {
    pub fn of_text(path: String, text: &str) -> Upload {
        Upload { path, modified: None, content: gloo::file::Blob::new(text).into() }
    }
}

/// The files of a drop or of a file input's change. `None` if a folder cannot be read.
pub fn of(event: &Event) -> impl Future<Output = Option<Vec<Upload>>> + use<> {
    let listing = JsFuture::from(uploads_of(event));
    async {
        let mut uploads = Vec::new();
        for pair in listing.await.ok()?.unchecked_into::<Array>() {
            let pair: Array = pair.unchecked_into();
            let (path, file): (_, File) = (pair.get(0).as_string()?, pair.get(1).unchecked_into());
            if !is_junk(&path) {
                let modified = Some((file.last_modified() / 1000.0) as u32);
                uploads.push(Upload { path, modified, content: file.into() });
            }
        }
        Some(uploads)
    }
}
