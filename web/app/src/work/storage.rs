//! The browser's two stores, either of which may be blocked.

use gloo::utils::window;
use web_sys::Storage;

pub fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn session() -> Option<Storage> {
    window().session_storage().ok()?
}
