use js_sys::{ArrayBuffer, Date, WebAssembly};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::Host;
use tertium_protocol::Message;
use tertium_report::{AlgebraChoice, Event, Progress, Request, SourceFile};
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

const PROGRESS_INTERVAL_MS: f64 = 150.0;

/// The page, as the engine sees it.
pub struct Page {
    algebra_file: Option<SourceFile>,
    /// Results that are found only on the way to an answer are no news.
    is_checking: bool,
    last_progress: Cell<f64>,
    /// The properties whose traces have been sent.
    traced: RefCell<BTreeSet<usize>>,
}

impl Page {
    pub fn new(request: &Request, is_checking: bool) -> Rc<Page> {
        let algebra_file = match &request.algebra {
            Some(AlgebraChoice::File(file)) => Some(file.clone()),
            Some(AlgebraChoice::BuiltIn(_)) | None => None,
        };
        Rc::new(Page {
            algebra_file,
            is_checking,
            last_progress: Date::now().into(),
            traced: RefCell::default(),
        })
    }
}

impl Host for Page {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        let now = Date::now();
        if self.is_checking && now - self.last_progress.get() >= PROGRESS_INTERVAL_MS {
            self.last_progress.set(now);
            post(&Message::Progress(progress.clone()));
        }
        ControlFlow::Continue(())
    }

    fn event(&self, mut event: Event) {
        if let Event::Property { index, property } = &mut event
            && property.trace.is_some()
            && !self.traced.borrow_mut().insert(*index)
        {
            (property.trace, property.more_traces) = (None, Vec::new());
        }
        if self.is_checking {
            post(&event.into());
        }
    }

    fn linked_file(&self, _from: &str, link: &str) -> Option<SourceFile> {
        let base_name = link.rsplit(['/', '\\']).next()?;
        self.algebra_file.clone().filter(|file| file.name == base_name)
    }
}

pub fn post(message: &Message) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let message = serde_wasm_bindgen::to_value(message).unwrap_throw();
    scope.post_message(&message).unwrap_throw();
}

pub fn memory_mb() -> u32 {
    let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
    memory.buffer().unchecked_into::<ArrayBuffer>().byte_length() >> 20
}
