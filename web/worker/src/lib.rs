//! The engine in a web worker: a `Request` comes in, `Message`s go out.

use js_sys::{ArrayBuffer, Date, WebAssembly};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::Host;
use tertium_protocol::Message;
use tertium_report::{AlgebraChoice, Event, Progress, Request, SourceFile};
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

const PROGRESS_INTERVAL_MS: f64 = 150.0;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| post(&Message::Panic(panic.to_string()))));
    post(&Message::Ready);
}

/// Runs to the end. The page cancels by terminating the worker.
#[wasm_bindgen]
pub fn check(request: JsValue) -> Result<(), JsValue> {
    let request: Request = serde_wasm_bindgen::from_value(request)?;
    let algebra_file = match &request.algebra {
        Some(AlgebraChoice::File(file)) => Some(file.clone()),
        Some(AlgebraChoice::BuiltIn(_)) | None => None,
    };
    let host = Page { algebra_file, last_progress: Cell::new(Date::now()) };
    let report = tertium::check(&request, Rc::new(host));
    post(&Message::Finished { findings: Box::new(report.into()), memory_mb: memory_mb() });
    Ok(())
}

/// Browsers compile each function on first use, and optimise it once it is hot, for all workers that share
/// the module. An idle worker calls this, so that the user's first real check does not wait for either.
#[wasm_bindgen]
pub fn warm_up() {
    let file = SourceFile { name: "warm-up.smv".into(), text: include_str!("warm-up.smv").into() };
    let request = Request { files: vec![file], ..Request::default() };
    tertium::check(&request, Rc::new(()));
    tertium::check(&Request { skip_traces: true, ..request }, Rc::new(AsIfLarge));
}

/// Takes a small model through clustering, collection and sifting.
struct AsIfLarge;

impl Host for AsIfLarge {
    fn shrink_thresholds(&self) -> u64 {
        32
    }
}

struct Page {
    algebra_file: Option<SourceFile>,
    last_progress: Cell<f64>,
}

impl Host for Page {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        let now = Date::now();
        if now - self.last_progress.get() >= PROGRESS_INTERVAL_MS {
            self.last_progress.set(now);
            post(&Message::Progress(progress.clone()));
        }
        ControlFlow::Continue(())
    }

    fn event(&self, event: Event) {
        post(&event.into());
    }

    fn linked_file(&self, _from: &str, link: &str) -> Option<SourceFile> {
        let base_name = link.rsplit(['/', '\\']).next()?;
        self.algebra_file.clone().filter(|file| file.name == base_name)
    }
}

fn post(message: &Message) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let message = serde_wasm_bindgen::to_value(message).unwrap_throw();
    scope.post_message(&message).unwrap_throw();
}

fn memory_mb() -> u32 {
    let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
    memory.buffer().unchecked_into::<ArrayBuffer>().byte_length() >> 20
}
