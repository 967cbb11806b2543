//! The grading worker and the jobs that wait for it. A worker that crashes or overruns is replaced.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use js_sys::Array;
use std::cell::RefCell;
use std::collections::VecDeque;
use tertium_protocol::grading::{Job, Reply};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Blob, Event, MessageEvent, WorkerOptions, WorkerType};

/// How long a worker may go on after its time limit, or with a job that nobody wants any more.
const GRACE_MS: u32 = 500;
/// A worker's memory never shrinks, so an idle one is not kept for long.
const IDLE_MS: u32 = 60_000;

/// Why a job has no reply.
#[derive(Clone, Copy)]
pub enum Failure {
    Overdue,
    Crashed,
    /// The worker did not start, which says nothing about the job.
    NoWorker,
}

type OnDone = Box<dyn FnOnce(Result<Reply, Failure>)>;

/// Dropping it withdraws the job.
#[must_use]
pub struct Ticket(u32);

struct Errand {
    ticket: u32,
    /// With its file, if it has one.
    job: Array,
    seconds: u32,
    /// `None` once it is withdrawn.
    on_done: Option<OnDone>,
    has_begun: bool,
}

struct Worker {
    handle: web_sys::Worker,
    _listeners: [EventListener; 2],
}

#[derive(Default)]
struct Queue {
    /// The worker has been sent the first.
    errands: VecDeque<Errand>,
    tickets_issued: u32,
    worker: Option<Worker>,
    timer: Option<Timeout>,
}

thread_local!(static QUEUE: RefCell<Queue> = RefCell::default());

pub fn submit(job: &Job, file: Option<&Blob>, seconds: u32, on_done: OnDone) -> Ticket {
    let job = Array::of2(&serde_wasm_bindgen::to_value(job).unwrap_throw(), &file.into());
    QUEUE.with_borrow_mut(|queue| {
        queue.tickets_issued += 1;
        let ticket = queue.tickets_issued;
        queue.errands.push_back(Errand { ticket, job, seconds, on_done: Some(on_done), has_begun: false });
        if queue.errands.len() == 1 {
            queue.send_first();
        }
        Ticket(ticket)
    })
}

impl Drop for Ticket {
    fn drop(&mut self) {
        // The callback may own other tickets, so it is dropped once the queue is free again.
        drop(QUEUE.with_borrow_mut(|queue| queue.withdraw(self.0)));
    }
}

impl Queue {
    fn send_first(&mut self) {
        let Some(errand) = self.errands.front() else {
            let retire = || QUEUE.with_borrow_mut(|queue| queue.worker = None);
            self.timer = Some(Timeout::new(IDLE_MS, retire));
            return;
        };
        self.worker = self.worker.take().or_else(Worker::spawn);
        match self.worker.as_ref().map(|worker| worker.handle.post_message(&errand.job)) {
            Some(Ok(())) => self.timer = None,
            _ => self.fail_after(0, Failure::NoWorker),
        }
    }

    fn begin(&mut self) {
        let Some(errand) = self.errands.front_mut() else { return };
        errand.has_begun = true;
        let seconds = if errand.on_done.is_some() { errand.seconds } else { 0 };
        self.fail_after(seconds * 1000 + GRACE_MS, Failure::Overdue);
    }

    fn withdraw(&mut self, ticket: u32) -> Option<OnDone> {
        let index = self.errands.iter().position(|errand| errand.ticket == ticket)?;
        if index > 0 {
            return self.errands.remove(index)?.on_done;
        }
        if self.errands[0].has_begun {
            self.fail_after(GRACE_MS, Failure::Overdue);
        }
        self.errands[0].on_done.take()
    }

    fn fail_after(&mut self, milliseconds: u32, failure: Failure) {
        self.timer = Some(Timeout::new(milliseconds, move || finish(Err(failure))));
    }
}

fn finish(outcome: Result<Reply, Failure>) {
    let errand = QUEUE.with_borrow_mut(|queue| {
        queue.worker.take_if(|_| outcome.is_err());
        let errand = queue.errands.pop_front();
        queue.send_first();
        errand
    });
    if let Some(on_done) = errand.and_then(|errand| errand.on_done) {
        on_done(outcome);
    }
}

fn on_message(event: &Event) {
    match event.unchecked_ref::<MessageEvent>().data() {
        data if data.is_null() => QUEUE.with_borrow_mut(Queue::begin),
        data => finish(serde_wasm_bindgen::from_value(data).map_err(|_| Failure::Crashed)),
    }
}

fn on_error(event: &Event) {
    let has_begun = QUEUE.with_borrow(|queue| queue.errands.front().is_some_and(|errand| errand.has_begun));
    // The job's result tells of it, so it is no error of the page's.
    event.prevent_default();
    finish(Err(if has_begun { Failure::Crashed } else { Failure::NoWorker }));
}

impl Worker {
    fn spawn() -> Option<Worker> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let handle = web_sys::Worker::new_with_options("grader.js", &options).ok()?;
        let listen = |name: &'static str, react: fn(&Event)| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&handle, name, options, react)
        };
        let _listeners = [listen("message", on_message), listen("error", on_error)];
        Some(Worker { handle, _listeners })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.terminate();
    }
}
