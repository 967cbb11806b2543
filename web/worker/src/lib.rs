//! The engine in a web worker: `Order`s come in, `Message`s go out.

mod deferred;
mod exploring;
mod grading;
mod host;
mod suite;
mod translation;

use exploring::Watcher;
use host::{Page, memory_mb, post};
use js_sys::Date;
use std::rc::Rc;
use tertium::{Host, Session, Stage};
// The editor's worker and the ES module run from this wasm module too.
use tertium_assistant as _;
use tertium_module as _;
use tertium_protocol::{Answer, Message, Order, Query, Shared};
use tertium_report::{Question, Request, SourceFile};
use wasm_bindgen::prelude::*;

/// How long units of work follow each other before orders get a turn.
const SLICE_MS: f64 = 8.0;

/// One request, and what has been worked out about it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    request: Shared<Request>,
    session: Option<Session>,
    watcher: Option<Watcher>,
    /// What the check is at, if one is under way.
    phase: Option<Phase>,
    /// Waits for the next turn, so that it can be withdrawn.
    query: Option<Shared<Query>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Verdicts,
    Paused,
    Traces,
    Background,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        std::panic::set_hook(Box::new(|panic| post(&Message::Panic(panic.to_string()))));
        post(&Message::Ready);
        Engine::default()
    }

    pub fn obey(&mut self, order: JsValue) -> Result<(), JsValue> {
        match serde_wasm_bindgen::from_value(order)? {
            Order::Check(request) => {
                *self = Engine { request, phase: Some(Phase::Verdicts), ..Engine::default() };
            }
            Order::Open(request) => *self = Engine { request, ..Engine::default() },
            Order::Proceed if self.phase == Some(Phase::Paused) => self.phase = Some(Phase::Traces),
            Order::Stop if self.phase.is_some() => {
                self.drop_query();
                *self = Engine::default();
                post(&Message::Stopped { memory_mb: memory_mb() });
            }
            Order::Proceed | Order::Stop => {}
            Order::Ask(query) => self.query = Some(query),
            Order::Withdraw => self.drop_query(),
        }
        Ok(())
    }

    /// Answers the query, works on the check for a moment, and tells whether there is more to do. A single unit can take any
    /// time, so the page cancels by terminating the worker.
    pub fn work(&mut self) -> bool {
        if let Some(query) = self.query.take() {
            post(&Message::Begun);
            reply(self.answer(&query).unwrap_or_else(Answer::Refusal));
        }
        let deadline = Date::now() + SLICE_MS;
        while let Some(phase) = self.phase.filter(|phase| *phase != Phase::Paused) {
            if Date::now() >= deadline {
                return true;
            }
            self.phase = advance(self.session(), phase);
        }
        false
    }
}

impl Engine {
    fn session(&mut self) -> &mut Session {
        let (request, is_checking) = (&self.request, self.phase.is_some());
        self.session
            .get_or_insert_with(|| Session::open(Request::clone(request), Page::new(request, is_checking)))
    }

    fn drop_query(&mut self) {
        if self.query.take().is_some() {
            reply(Answer::Refusal("Withdrawn.".into()));
        }
    }

    fn answer(&mut self, query: &Query) -> Result<Answer, String> {
        match query {
            Query::Property(index, question) => {
                let session = self.session();
                let reply = session.ask(*index, question).map_err(|refusal| refusal.message)?;
                Ok(Answer::new(reply, &session.report().properties[*index]))
            }
            Query::Suite { covers } => suite::answer(&self.request, *covers),
            Query::Translation { is_promela } => translation::answer(&self.request, *is_promela),
            Query::Model(watched, exploration) => {
                let kept = self.watcher.take().filter(|watcher| watcher.watched == *watched);
                let watcher = kept.map_or_else(|| Watcher::open(&self.request, watched), Ok)?;
                self.watcher.insert(watcher).explore(exploration)
            }
        }
    }
}

fn reply(answer: Answer) {
    post(&Message::Answered { answer: answer.into(), memory_mb: memory_mb() });
}

/// Does one unit of work, or tells the page that a phase is over.
fn advance(session: &mut Session, phase: Phase) -> Option<Phase> {
    let findings = |session: &Session| Box::new(session.report().clone().into());
    match (phase, session.stage()) {
        (_, Stage::Done) => {
            post(&Message::Finished { findings: findings(session), memory_mb: memory_mb() });
            None
        }
        (Phase::Verdicts, Stage::Traces | Stage::Audit | Stage::Questions | Stage::Coverage) => {
            post(&Message::Judged);
            Some(Phase::Paused)
        }
        (Phase::Traces, Stage::Questions | Stage::Coverage) => {
            post(&Message::Settled(findings(session)));
            Some(Phase::Background)
        }
        _ => {
            session.advance();
            Some(phase)
        }
    }
}

/// Browsers compile each function on first use, and optimise it once it is hot, for all workers that share
/// the module. An idle worker calls this, so that the user's first real check does not wait for either.
#[wasm_bindgen]
pub fn warm_up() {
    let file = SourceFile { name: "warm-up.smv".into(), text: include_str!("warm-up.smv").into() };
    let request = Request { files: vec![file], ..Request::default() };
    let questions = vec![Question::Proof { claim: None, width: 2, depth: 1 }];
    tertium::check(&Request { questions, ..request.clone() }, Rc::new(()));
    tertium::check(&Request { skip_traces: true, ..request }, Rc::new(AsIfLarge));
}

/// Takes a small model through clustering, collection and sifting.
struct AsIfLarge;

impl Host for AsIfLarge {
    fn shrink_thresholds(&self) -> u64 {
        32
    }
}
