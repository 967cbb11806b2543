use super::Update;
use gloo::events::EventListener;
use tertium_protocol::{Order, Shared};
use tertium_report::Request;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{ErrorEvent, Event, MessageEvent, WorkerOptions, WorkerType};

/// A worker's memory never shrinks, so one that grew past this gets no other request.
const RETIREMENT_MB: u32 = 128;

/// One instance of the engine. Dropping it kills it, which is the only way to stop a busy one.
pub struct Worker {
    pub number: u32,
    /// What it has open.
    pub request: Option<Shared<Request>>,
    pub job: Option<Job>,
    pub memory_mb: u32,
    handle: web_sys::Worker,
    /// Orders that wait for the worker to be ready, or `None` once it is.
    queued: Option<Vec<JsValue>>,
    _listeners: [EventListener; 2],
}

/// A query that a worker has been sent.
pub struct Job {
    pub ticket: u32,
    pub has_begun: bool,
    /// For how many of the pool's ticks it has run although nobody wants its answer.
    pub unwanted_ticks: u32,
}

impl Worker {
    pub fn spawn(number: u32, on_update: impl Fn(Update) + Clone + 'static) -> Result<Worker, String> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        // This one has time to warm up the code that all of them share.
        options.set_name(if number == 1 { "first spare" } else { "checker" });
        let handle =
            web_sys::Worker::new_with_options("worker.js", &options).map_err(|it| format!("{it:?}"))?;
        let listen = |name: &'static str, read: fn(&Event) -> Update| {
            let on_update = on_update.clone();
            EventListener::new(&handle, name, move |event| on_update(read(event)))
        };
        let _listeners = [listen("message", read_message), listen("error", read_error)];
        Ok(Worker {
            number,
            request: None,
            job: None,
            memory_mb: 0,
            handle,
            queued: Some(Vec::new()),
            _listeners,
        })
    }

    pub fn is_ready(&self) -> bool {
        self.queued.is_none()
    }

    pub fn is_worn(&self) -> bool {
        self.memory_mb >= RETIREMENT_MB
    }

    pub fn note_ready(&mut self) {
        self.queued.take().iter().flatten().for_each(|order| self.post(order));
    }

    pub fn send(&mut self, order: &Order) {
        let order = serde_wasm_bindgen::to_value(order).unwrap_throw();
        match &mut self.queued {
            Some(queued) => queued.push(order),
            None => self.post(&order),
        }
    }

    fn post(&self, order: &JsValue) {
        self.handle.post_message(order).unwrap_throw();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.terminate();
    }
}

fn read_message(event: &Event) -> Update {
    serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data())
        .map_or_else(|error| Update::Crashed(error.to_string()), Update::Message)
}

fn read_error(event: &Event) -> Update {
    Update::Crashed(match event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message) {
        // A panic announces itself before it traps. A failed allocation only traps.
        Some(message) if message.contains("unreachable") => "out of memory".into(),
        Some(message) => message,
        None => "worker.js could not be loaded".into(),
    })
}
