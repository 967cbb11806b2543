//! The workers. Each kind of job has a lane, so that a slow job holds up no other kind, and a spare stands
//! ready for a lane whose worker was killed.

use super::Update;
use super::checker::Check;
use super::errands::Errand;
use super::worker::Worker;
use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use tertium_protocol::{Answer, Message};
use yew::Callback;

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// The check, and the questions that it can find time for.
    Check,
    /// The other questions.
    Questions,
    /// The simulator and the state graph.
    Walks,
    /// Counting states and measuring the diameter.
    Measures,
}

pub const LANES: [Lane; 4] = [Lane::Check, Lane::Questions, Lane::Walks, Lane::Measures];

#[derive(Default)]
pub struct Pool {
    pub this: Weak<RefCell<Pool>>,
    pub workers: [Option<Worker>; LANES.len()],
    spare: Option<Worker>,
    spawned: u32,
    pub check: Check,
    pub on_updates: Callback<()>,
    pub errands: Vec<Errand>,
    pub tickets_issued: u32,
    pub tick_timer: Option<Timeout>,
    /// Calls that are made once the pool is no longer borrowed, since they may come back to it.
    pub outbox: Vec<Box<dyn FnOnce()>>,
}

pub fn with<T>(pool: &RefCell<Pool>, act: impl FnOnce(&mut Pool) -> T) -> T {
    let outcome = act(&mut pool.borrow_mut());
    let calls = std::mem::take(&mut pool.borrow_mut().outbox);
    calls.into_iter().for_each(|call| call());
    outcome
}

impl Pool {
    pub fn new(on_updates: Callback<()>) -> Rc<RefCell<Pool>> {
        Rc::new_cyclic(|this| RefCell::new(Pool { this: this.clone(), on_updates, ..Pool::default() }))
    }

    pub fn slot(&mut self, lane: Lane) -> &mut Option<Worker> {
        &mut self.workers[lane as usize]
    }

    /// The lane's worker, which is hired if there is none.
    pub fn staff(&mut self, lane: Lane) -> Result<&mut Worker, String> {
        let worker = self.slot(lane).take().or_else(|| self.spare.take()).map_or_else(|| self.spawn(), Ok)?;
        Ok(self.slot(lane).insert(worker))
    }

    pub fn after(&self, milliseconds: u32, act: fn(&mut Pool)) -> Timeout {
        let pool = self.this.clone();
        Timeout::new(milliseconds, move || pool.upgrade().iter().for_each(|pool| with(pool, act)))
    }

    /// Waits for the others to load, so that no two compete, and one that cannot load is not retried.
    pub fn warm_spare(&mut self) {
        if self.spare.is_none() && self.workers.iter().flatten().all(Worker::is_ready) {
            self.spare = self.spawn().ok();
        }
    }

    fn spawn(&mut self) -> Result<Worker, String> {
        let (pool, number) = (self.this.clone(), self.spawned);
        self.spawned += 1;
        Worker::spawn(number, move |update| {
            if let Some(pool) = pool.upgrade() {
                with(&pool, |pool| pool.receive(number, update));
            }
        })
    }

    fn receive(&mut self, number: u32, update: Update) {
        let is_sender = |slot: &Option<Worker>| slot.as_ref().is_some_and(|worker| worker.number == number);
        let lane = LANES.into_iter().find(|lane| is_sender(self.slot(*lane)));
        let slot = match lane {
            Some(lane) => self.slot(lane),
            None => &mut self.spare,
        };
        let Some(worker) = slot else { return };
        match update {
            Update::Message(Message::Ready) => {
                worker.note_ready();
                self.warm_spare();
            }
            Update::Message(Message::Begun) => worker.job.iter_mut().for_each(|job| job.has_begun = true),
            Update::Message(Message::Answered { answer, memory_mb }) => {
                worker.memory_mb = memory_mb;
                if let Some(job) = worker.job.take() {
                    self.complete(job.ticket, answer);
                }
            }
            Update::Message(Message::Panic(reason)) | Update::Crashed(reason) => {
                let job = slot.take().and_then(|mut worker| worker.job.take());
                // A question that was only waiting for the check's worker is not to blame, and goes to another.
                let culprit = job.filter(|job| job.has_begun || lane != Some(Lane::Check));
                if let Some(job) = &culprit {
                    self.complete(
                        job.ticket,
                        Answer::Refusal(format!("The checker crashed: {reason}.")).into(),
                    );
                }
                match (lane, culprit) {
                    (Some(Lane::Check), Some(_)) => self.resume_check(),
                    (Some(Lane::Check), None) => self.hear_check(Update::Crashed(reason)),
                    _ => {}
                }
            }
            Update::Message(message) => {
                if let Message::Finished { memory_mb, .. } | Message::Stopped { memory_mb } = message {
                    worker.memory_mb = memory_mb;
                }
                self.hear_check(Update::Message(message));
            }
        }
        self.assign_errands();
    }
}
