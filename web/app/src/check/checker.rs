use super::pool::{Lane, Pool, with};
use super::{Desk, Update};
use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;
use tertium_protocol::{Message, Order, Shared};
use tertium_report::Request;
use yew::Callback;

/// A thousand quick results should not cause a thousand redraws.
const BATCH_MS: u32 = 30;

/// Runs one check at a time.
pub struct Checker(Rc<RefCell<Pool>>);

#[derive(Default)]
pub struct Check {
    /// What is checked, for as long as anyone cares what the worker says of it.
    request: Option<Shared<Request>>,
    is_running: bool,
    /// Until then a question would hold up a verdict.
    pub is_judged: bool,
    /// Whether the check is being run again because its worker was lost to a question.
    is_resumed: bool,
    inbox: Vec<Update>,
    batch_timer: Option<Timeout>,
}

impl Checker {
    /// `on_updates` is called when `take_updates` has something to give.
    pub fn new(on_updates: Callback<()>) -> Checker {
        Checker(Pool::new(on_updates))
    }

    /// Returns the place to ask about the request.
    pub fn start(&self, request: Request) -> Desk {
        let request = Shared::from(request);
        self.cancel();
        with(&self.0, |pool| {
            pool.slot(Lane::Check).take_if(|worker| worker.is_worn());
            *pool.slot(Lane::Questions) = None;
            pool.check = Check { request: Some(request.clone()), ..Check::default() };
            pool.send_check();
        });
        Desk::new(self.0.clone(), request)
    }

    /// Lets the check go on from its verdicts to its traces.
    pub fn proceed(&self) {
        with(&self.0, |pool| {
            // Sent any earlier, it could reach the worker just as it pauses, ahead of a question.
            if pool.check.is_judged {
                pool.tell_checker(&Order::Proceed);
            }
        });
    }

    /// Ignores the running check, and asks it to stop: it may do so in time for its worker to be reused.
    pub fn abandon(&self) {
        with(&self.0, |pool| {
            pool.check.inbox.clear();
            if pool.check.request.take().is_some() {
                pool.check.is_judged = false;
                pool.tell_checker(&Order::Stop);
            }
        });
    }

    pub fn cancel(&self) {
        self.abandon();
        with(&self.0, |pool| {
            let is_running = take(&mut pool.check.is_running);
            pool.slot(Lane::Check).take_if(|worker| is_running || worker.job.is_some());
            pool.assign_errands();
        });
    }

    pub fn take_updates(&self) -> Vec<Update> {
        take(&mut self.0.borrow_mut().check.inbox)
    }
}

impl Pool {
    /// Finishes in a new worker what the old one had left to do.
    pub(super) fn resume_check(&mut self) {
        *self.slot(Lane::Check) = None;
        self.check.is_judged = false;
        if take(&mut self.check.is_running) {
            self.check.is_resumed = true;
            self.send_check();
        }
    }

    pub(super) fn hear_check(&mut self, update: Update) {
        let was_judged = self.check.is_judged;
        let (is_last, is_urgent) = match &update {
            Update::Crashed(_) | Update::Message(Message::Finished { .. } | Message::Stopped { .. }) => {
                (true, true)
            }
            Update::Message(Message::Judged | Message::Settled(_)) => (false, true),
            Update::Message(_) => (false, false),
        };
        self.check.is_running &= !is_last;
        if self.check.request.is_none() {
            return;
        }
        self.check.is_judged |= is_urgent;
        if self.check.is_resumed && !was_judged && !is_last {
            // The page has had the verdicts.
            if is_urgent {
                self.tell_checker(&Order::Proceed);
            }
            return;
        }
        self.check.inbox.push(update);
        if is_urgent {
            self.announce_updates();
        } else if self.check.batch_timer.is_none() {
            self.check.batch_timer = Some(self.after(BATCH_MS, Pool::announce_updates));
        }
    }

    fn announce_updates(&mut self) {
        self.check.batch_timer = None;
        let on_updates = self.on_updates.clone();
        self.outbox.push(Box::new(move || on_updates.emit(())));
    }

    fn send_check(&mut self) {
        let Some(request) = self.check.request.clone() else { return };
        match self.staff(Lane::Check) {
            Ok(worker) => {
                worker.send(&Order::Check(request.clone()));
                worker.request = Some(request);
                self.check.is_running = true;
                self.warm_spare();
            }
            Err(reason) => self.hear_check(Update::Crashed(reason)),
        }
    }

    fn tell_checker(&mut self, order: &Order) {
        if let Some(worker) = self.workers[Lane::Check as usize].as_mut().filter(|_| self.check.is_running) {
            worker.send(order);
        }
    }
}
