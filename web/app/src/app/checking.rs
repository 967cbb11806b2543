//! Starting, stopping and looking into checks.

use super::App;
use crate::action::Action;
use crate::check::{Background, Inspect, Simulate, Status, Update, View};
use gloo::render::request_animation_frame;
use gloo::timers::callback::Timeout;
use tertium_protocol::Message;
use tertium_report::{Effort, Question, Request};

/// How long a newly opened model's text waits to be drawn, so as not to hold up quick verdicts.
const HURRY_MS: u32 = 80;

impl App {
    /// Tells whether the page needs redrawing.
    pub(super) fn inspect(&mut self, inspect: Inspect) -> bool {
        let results = &mut self.results;
        match inspect {
            Inspect::Check => self.check(),
            Inspect::Audit => {
                results.begin_audit();
                self.check_model();
            }
            Inspect::Cancel => self.cancel(),
            Inspect::Updates => return self.take_updates(),
            Inspect::DrawRest => {
                results.hurry = None;
                self.after(0, Action::Inspect(Inspect::Proceed)).forget();
            }
            Inspect::Proceed => {
                self.checker.proceed();
                return false;
            }
            Inspect::Explain(subject) => {
                (results.chosen, results.step, results.lit) = (Some(subject), None, None);
                results.view = View::Properties;
            }
            Inspect::ShowTask(task) => (results.task, results.lit) = (task, None),
            Inspect::Show(view) => {
                if view == View::Automata && results.view != view {
                    results.follows_simulator = results.view == View::Simulator;
                }
                results.view = view;
                results.light_step();
            }
            Inspect::TurnTo(aspect) => {
                results.aspect = aspect;
                results.light_step();
            }
            Inspect::Step(step) => {
                (results.chosen, results.step) = (results.subject(), Some(step));
                results.light_step();
            }
            Inspect::Light(location) => results.lit = location,
            Inspect::Simulate(simulate) => {
                match simulate {
                    // A task has a simulator of its own.
                    Simulate::StartAt(_) if results.view == View::Exercise => {}
                    Simulate::StartAt(_) | Simulate::Follow(..) => results.view = View::Simulator,
                    _ => {}
                }
                results.simulation.apply(simulate, results.desk.as_ref());
                results.light_step();
            }
        }
        true
    }

    pub(super) fn expire(&mut self) {
        self.typing_pause = None;
        self.checker.abandon();
        self.results.expire();
    }

    pub(super) fn check(&mut self) {
        self.expire();
        if self.workspace.is_exercise_source() {
            self.read_source();
        } else {
            self.check_model();
            self.grade();
        }
        self.save();
    }

    fn check_model(&mut self) {
        let request = Request {
            questions: vec![Question::Vacuity],
            coverage: Effort::Look,
            audit: self.results.is_audited,
            ..self.workspace.request()
        };
        if self.results.desk.replace(self.checker.start(request)).is_none() {
            self.hurry();
        }
    }

    /// Draws nothing but the verdicts for a moment, because another model is on its way.
    pub(super) fn hurry(&mut self) {
        self.results.hurry = Some((self.after(HURRY_MS, Action::Inspect(Inspect::DrawRest)), None));
    }

    fn cancel(&mut self) {
        if self.results.status.is_running() {
            self.typing_pause = None;
            self.checker.cancel();
            (self.results.status, self.results.background) = (Status::Cancelled, Background::Idle);
            self.save();
        }
    }

    fn take_updates(&mut self) -> bool {
        let updates = self.checker.take_updates();
        let has_news = !updates.is_empty();
        let has_verdicts =
            |update: &Update| matches!(update, Update::Message(Message::Judged | Message::Finished { .. }));
        if updates.iter().any(has_verdicts) {
            self.follow_verdicts();
        }
        updates.into_iter().for_each(|update| self.results.absorb(update));
        has_news
    }

    fn follow_verdicts(&mut self) {
        let dispatch = self.dispatch.reform(Action::Inspect);
        let soon = move |inspect| _ = Timeout::new(0, move || dispatch.emit(inspect)).forget();
        match &mut self.results.hurry {
            // A timer that is set just before a frame runs just after it.
            Some((_, frame)) => *frame = Some(request_animation_frame(move |_| soon(Inspect::DrawRest))),
            None => soon(Inspect::Proceed),
        }
    }
}
