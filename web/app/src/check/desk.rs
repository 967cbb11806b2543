//! How a component asks the engine for more than the check gives.

use super::pool::{Pool, with};
use std::cell::RefCell;
use std::rc::Rc;
use tertium_protocol::{Answer, Query, Shared};
use tertium_report::explore::Discovery;
use tertium_report::{Diagnostic, Request};
use yew::prelude::*;

/// The place to ask about one request. Each edit makes another, so an answer that is kept with its desk
/// cannot be mistaken for one about a newer model.
#[derive(Clone)]
pub struct Desk {
    pool: Rc<RefCell<Pool>>,
    request: Shared<Request>,
}

/// Dropping it withdraws the query.
pub struct Ticket {
    pool: Rc<RefCell<Pool>>,
    number: u32,
}

impl Desk {
    pub(super) fn new(pool: Rc<RefCell<Pool>>, request: Shared<Request>) -> Desk {
        Desk { pool, request }
    }

    #[must_use]
    pub fn ask(&self, query: Query, on_answer: Callback<Shared<Answer>>) -> Ticket {
        let number = with(&self.pool, |pool| pool.add_errand(self.request.clone(), query, on_answer));
        Ticket { pool: self.pool.clone(), number }
    }

    /// Whether the two have the same states and steps, whatever their properties.
    pub fn has_same_model(&self, other: &Desk) -> bool {
        self.request.files == other.request.files && self.request.algebra == other.request.algebra
    }
}

impl PartialEq for Desk {
    fn eq(&self, other: &Desk) -> bool {
        self.request == other.request
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        with(&self.pool, |pool| pool.withdraw(self.number));
    }
}

/// Where a query stands.
#[derive(Clone)]
pub enum Pending {
    /// With the way to cancel it.
    Waiting(Callback<()>),
    /// With the reason, and the way to ask again.
    Failed(String, Callback<()>),
    Ready(Shared<Answer>),
}

impl Pending {
    pub fn answer(&self) -> Option<&Answer> {
        if let Pending::Ready(answer) = self { Some(answer) } else { None }
    }

    /// What an exploration found, and what is wrong with each watched formula.
    pub fn discovery(&self) -> Option<(&Discovery, &[Option<Diagnostic>])> {
        if let Answer::Discovery { discovery, mistakes } = self.answer()? {
            Some((discovery, mistakes))
        } else {
            None
        }
    }
}

pub const CANCELLED: &str = "Cancelled.";

/// Asks whenever the desk or the query changes, and gives only the answer to the present ones.
/// It asks while drawing, and not in an effect, so as to be ahead of the check's traces.
#[hook]
pub fn use_answer(asking: Option<(&Desk, Query)>) -> Option<Pending> {
    let redraw = use_force_update();
    let attempt = use_state(|| 0_u32);
    let asking = use_memo((asking.map(|(desk, query)| (desk.clone(), query)), *attempt), |(asking, _)| {
        let (desk, query) = asking.as_ref()?;
        let answer = Rc::new(RefCell::new(None));
        let slot = answer.clone();
        let on_answer = Callback::from(move |answer| {
            slot.replace(Some(answer));
            redraw.force_update();
        });
        let ticket = desk.ask(query.clone(), on_answer.clone());
        Some((answer, Rc::new(RefCell::new(Some(ticket))), on_answer))
    });
    let (answer, ticket, on_answer) = asking.as_ref().as_ref()?;
    let answer: Option<Shared<Answer>> = answer.borrow().clone();
    Some(match answer.as_deref() {
        None => {
            let ticket = Rc::downgrade(ticket);
            Pending::Waiting(on_answer.reform(move |()| {
                ticket.upgrade().iter().for_each(|ticket| drop(ticket.take()));
                Answer::Refusal(CANCELLED.into()).into()
            }))
        }
        Some(Answer::Refusal(reason)) => {
            Pending::Failed(reason.clone(), Callback::from(move |()| attempt.set(*attempt + 1)))
        }
        Some(_) => Pending::Ready(answer?),
    })
}
