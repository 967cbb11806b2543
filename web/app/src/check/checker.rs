use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::mem::take;
use std::rc::{Rc, Weak};
use tertium_protocol::Message;
use tertium_report::Request;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{ErrorEvent, Event, MessageEvent, WorkerOptions, WorkerType};
use yew::Callback;

/// A thousand quick results should not cause a thousand redraws.
const BATCH_MS: u32 = 30;
/// A worker's memory never shrinks, so one that grew past this is replaced.
const RETIREMENT_MB: u32 = 128;

pub enum Update {
    Message(Message),
    Crashed(String),
}

/// Runs one check at a time. A busy worker can only be stopped by killing it, so a spare stands ready.
pub struct Checker(Rc<RefCell<Pool>>);

struct Pool {
    this: Weak<RefCell<Pool>>,
    active: Option<Worker>,
    spare: Option<Worker>,
    spawned: u32,
    /// Whether anyone still cares what the active worker says.
    wanted: bool,
    inbox: Vec<Update>,
    batch_timer: Option<Timeout>,
    on_updates: Callback<()>,
}

struct Worker {
    handle: web_sys::Worker,
    is_ready: bool,
    is_busy: bool,
    /// A request that waits for the worker to be ready.
    queued: Option<JsValue>,
    _listeners: [EventListener; 2],
}

impl Checker {
    /// `on_updates` is called when `take_updates` has something to give.
    pub fn new(on_updates: Callback<()>) -> Checker {
        Checker(Rc::new_cyclic(|this| {
            RefCell::new(Pool {
                this: this.clone(),
                active: None,
                spare: None,
                spawned: 0,
                wanted: false,
                inbox: Vec::new(),
                batch_timer: None,
                on_updates,
            })
        }))
    }

    pub fn start(&self, request: &Request) {
        self.cancel();
        let pool = &mut *self.0.borrow_mut();
        let worker = pool.active.take().or_else(|| pool.spare.take());
        let mut worker = match worker.map_or_else(|| pool.spawn(), Ok) {
            Ok(worker) => worker,
            Err(error) => return pool.deliver(Update::Crashed(format!("{error:?}"))),
        };
        worker.is_busy = true;
        worker.queued = Some(serde_wasm_bindgen::to_value(request).unwrap_throw());
        worker.send_when_ready();
        if worker.is_ready {
            pool.warm_spare();
        }
        pool.active = Some(worker);
        pool.wanted = true;
    }

    /// Ignores the running check, but lets it run: it may end in time for its worker to be reused.
    pub fn abandon(&self) {
        let mut pool = self.0.borrow_mut();
        pool.wanted = false;
        pool.inbox.clear();
    }

    pub fn cancel(&self) {
        self.abandon();
        self.0.borrow_mut().active.take_if(|worker| worker.is_busy);
    }

    pub fn take_updates(&self) -> Vec<Update> {
        let mut pool = self.0.borrow_mut();
        pool.batch_timer = None;
        take(&mut pool.inbox)
    }
}

impl Pool {
    fn spawn(&mut self) -> Result<Worker, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        // This one has time to warm up the code that all of them share.
        options.set_name(if self.spawned == 1 { "first spare" } else { "checker" });
        self.spawned += 1;
        let handle = web_sys::Worker::new_with_options("worker.js", &options)?;
        let listen = |name: &'static str, read: fn(&Event) -> Update| {
            let (pool, sender) = (self.this.clone(), handle.clone());
            EventListener::new(&handle, name, move |event| {
                if let Some(pool) = pool.upgrade() {
                    pool.borrow_mut().receive(&sender, read(event));
                }
            })
        };
        let _listeners = [listen("message", read_message), listen("error", read_error)];
        Ok(Worker { handle, is_ready: false, is_busy: false, queued: None, _listeners })
    }

    fn warm_spare(&mut self) {
        self.spare = self.spare.take().or_else(|| self.spawn().ok());
    }

    fn receive(&mut self, sender: &web_sys::Worker, update: Update) {
        let is_active = self.active.as_ref().is_some_and(|worker| worker.handle == *sender);
        let slot = if is_active { &mut self.active } else { &mut self.spare };
        let Some(worker) = slot else { return };
        match &update {
            Update::Message(Message::Ready) => {
                worker.is_ready = true;
                worker.send_when_ready();
                // Only now, so that two workers never compete to load, and one that cannot load is not retried.
                return self.warm_spare();
            }
            Update::Message(Message::Finished { memory_mb, .. }) if *memory_mb < RETIREMENT_MB => {
                worker.is_busy = false;
            }
            Update::Message(Message::Finished { .. } | Message::Panic(_)) | Update::Crashed(_) => {
                *slot = None
            }
            Update::Message(Message::Progress(_) | Message::Outline(_) | Message::Result { .. }) => {}
        }
        if is_active && self.wanted {
            self.deliver(update);
        }
    }

    fn deliver(&mut self, update: Update) {
        self.inbox.push(update);
        self.wanted = self.active.as_ref().is_some_and(|worker| worker.is_busy);
        if self.batch_timer.is_none() || !self.wanted {
            // Always through a timer, since the listener calls back into the pool.
            let on_updates = self.on_updates.clone();
            let delay = if self.wanted { BATCH_MS } else { 0 };
            self.batch_timer = Some(Timeout::new(delay, move || on_updates.emit(())));
        }
    }
}

impl Worker {
    fn send_when_ready(&mut self) {
        if let Some(request) = self.queued.take_if(|_| self.is_ready) {
            self.handle.post_message(&request).unwrap_throw();
        }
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
