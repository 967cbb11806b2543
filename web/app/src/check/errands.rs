//! Which worker answers a query. A question goes to the check's worker, which has the fixpoints at hand.
//! If that one does not turn to it soon, another opens the request again, and the first answer counts.

use super::pool::{LANES, Lane, Pool};
use super::worker::Job;
use tertium_protocol::{Answer, Order, Query, Shared};
use tertium_report::Request;
use tertium_report::explore::Exploration;
use yew::Callback;

const TICK_MS: u32 = 250;
/// How many ticks a question waits for the check's worker, and a worker may spend on an unwanted answer.
const PATIENCE: u32 = 2;

/// A query whose answer is wanted.
pub struct Errand {
    ticket: u32,
    request: Shared<Request>,
    query: Shared<Query>,
    on_answer: Callback<Shared<Answer>>,
    ticks: u32,
}

impl Pool {
    pub(super) fn add_errand(
        &mut self,
        request: Shared<Request>,
        query: Query,
        on_answer: Callback<Shared<Answer>>,
    ) -> u32 {
        self.tickets_issued += 1;
        self.errands.push(Errand {
            ticket: self.tickets_issued,
            request,
            query: query.into(),
            on_answer,
            ticks: 0,
        });
        self.assign_errands();
        self.tickets_issued
    }

    pub(super) fn withdraw(&mut self, ticket: u32) -> Option<Errand> {
        let index = self.errands.iter().position(|errand| errand.ticket == ticket)?;
        for worker in self.workers.iter_mut().flatten() {
            if worker.job.as_ref().is_some_and(|job| job.ticket == ticket && !job.has_begun) {
                worker.send(&Order::Withdraw);
            }
        }
        Some(self.errands.remove(index))
    }

    pub(super) fn complete(&mut self, ticket: u32, answer: Shared<Answer>) {
        if let Some(errand) = self.withdraw(ticket) {
            self.outbox.push(Box::new(move || errand.on_answer.emit(answer)));
        }
    }

    pub(super) fn assign_errands(&mut self) {
        for lane in LANES {
            while self.job(lane).is_none()
                && let Some(index) = self.errands.iter().position(|errand| self.suits(lane, errand))
            {
                self.assign(lane, index);
            }
        }
        let has_work = !self.errands.is_empty() || LANES.into_iter().any(|lane| self.job(lane).is_some());
        if has_work && self.tick_timer.is_none() {
            self.tick_timer = Some(self.after(TICK_MS, Pool::tick));
        }
    }

    fn job(&self, lane: Lane) -> Option<&Job> {
        self.workers[lane as usize].as_ref()?.job.as_ref()
    }

    fn suits(&self, lane: Lane, errand: &Errand) -> bool {
        let checker = self.workers[Lane::Check as usize].as_ref();
        let is_checked = checker.is_some_and(|worker| worker.request.as_ref() == Some(&errand.request));
        match (&*errand.query, lane) {
            (Query::Model(_, Exploration::Size | Exploration::Diameter), _) => lane == Lane::Measures,
            (Query::Suite { .. } | Query::Translation { .. }, _) => lane == Lane::Measures,
            (Query::Model(..), _) => lane == Lane::Walks,
            (Query::Property(..), Lane::Check) => is_checked && self.check.is_judged,
            (Query::Property(..), Lane::Questions) => {
                let has_begun =
                    self.job(Lane::Check).is_some_and(|job| job.ticket == errand.ticket && job.has_begun);
                let is_at_hand = self.workers[lane as usize].is_some() && !self.check.is_judged;
                !is_checked || is_at_hand || errand.ticks >= PATIENCE && !has_begun
            }
            (Query::Property(..), Lane::Walks | Lane::Measures) => false,
        }
    }

    fn assign(&mut self, lane: Lane, index: usize) {
        let errand = &self.errands[index];
        let (ticket, request, query) = (errand.ticket, errand.request.clone(), errand.query.clone());
        self.slot(lane).take_if(|worker| worker.is_worn() && worker.request.as_ref() != Some(&request));
        match self.staff(lane) {
            Ok(worker) => {
                if worker.request.replace(request.clone()).as_ref() != Some(&request) {
                    worker.send(&Order::Open(request));
                }
                worker.send(&Order::Ask(query));
                worker.job = Some(Job { ticket, has_begun: false, unwanted_ticks: 0 });
                self.warm_spare();
            }
            Err(reason) => {
                self.complete(ticket, Answer::Refusal(format!("No checker could start: {reason}.")).into())
            }
        }
    }

    fn tick(&mut self) {
        self.tick_timer = None;
        self.errands.iter_mut().for_each(|errand| errand.ticks += 1);
        for lane in LANES {
            let Some(job) = self.workers[lane as usize].as_mut().and_then(|it| it.job.as_mut()) else {
                continue;
            };
            let is_wanted = self.errands.iter().any(|errand| errand.ticket == job.ticket);
            job.unwanted_ticks += u32::from(job.has_begun && !is_wanted);
            match lane {
                _ if job.unwanted_ticks < PATIENCE => {}
                Lane::Check => self.resume_check(),
                _ => *self.slot(lane) = None,
            }
        }
        self.assign_errands();
    }
}
