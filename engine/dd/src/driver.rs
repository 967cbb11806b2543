//! Runs one operation to its end, through whatever interrupts it.

use crate::cache::{Op, Task};
use crate::events::Pause;
use crate::nodes::Edge;
use crate::store::{Attempt, Deferred, Depth, Interrupt, Store};
use crate::{Direction, Result, Stop};

impl Store {
    /// Handles must hold the operands, since garbage is collected before and between attempts.
    pub fn run(
        &mut self,
        pause_after: Option<u64>,
        attempt: &dyn Fn(&mut Store, Depth) -> Attempt,
    ) -> Result<Edge> {
        self.charge(1)?;
        self.tidy_if_due()?;
        let mut was_full = false;
        loop {
            self.pause = pause_after.map_or_else(Pause::default, |work| Pause::after(work, self));
            self.start_cache_review();
            self.upkeep.watch_for_swelling(self.nodes.used);
            match self.run_at_any_depth(attempt) {
                Ok(result) => return Ok(result),
                Err(Interrupt::Stop(stop)) => return Err(stop),
                Err(Interrupt::Full) if was_full => return Err(Stop::Memory),
                Err(Interrupt::Full) => {
                    was_full = true;
                    self.make_room()?;
                }
                Err(Interrupt::Swollen) => self.reorder_for_swollen_operation()?,
                Err(Interrupt::Defer(_)) => unreachable!("deferred tasks are solved within the attempt"),
            }
        }
    }

    /// A task that lies too deep goes on an explicit stack and is solved from there. Whatever asked for it
    /// then starts again, and the cache takes it straight back to where it was.
    fn run_at_any_depth(
        &mut self,
        attempt: &dyn Fn(&mut Store, Depth) -> Attempt,
    ) -> Result<Edge, Interrupt> {
        if !self.deferred.is_empty() {
            self.deferred = Default::default();
        }
        let mut pending: Vec<Task> = Vec::new();
        loop {
            let outcome = match pending.last() {
                Some(&task) => self.solve(task, self.limits.depth),
                None => attempt(self, self.limits.depth),
            };
            match (outcome, self.interrupt.take()) {
                (Ok(result), _) => match pending.pop() {
                    Some(task) => self.keep_deferred(task, result),
                    None => return Ok(result),
                },
                (Err(_), Some(Interrupt::Defer(task))) => pending.push(task),
                (Err(_), interrupt) => return Err(interrupt.expect("an interruption has a reason")),
            }
        }
    }

    fn keep_deferred(&mut self, task: Task, result: Edge) {
        self.deferred.insert(task, Deferred { result, paused: self.pause.is_on });
        // A saturation that paused must climb back down to this result first, or its progress is lost.
        if self.pause.is_on {
            self.pause = Pause::default();
        }
    }

    fn solve(&mut self, task: Task, depth: Depth) -> Attempt {
        let (op, f, g, third) = task.parts();
        let h = || Edge::from_bits(third);
        match op {
            Op::And => self.and(f, g, depth),
            Op::Xor => self.xor(f, g, depth),
            Op::IfThenElse => self.if_then_else(f, g, h(), depth),
            Op::Exists => self.exists(f, g, depth),
            Op::AndExists => self.and_exists(f, g, h(), depth),
            Op::Intersects => self.intersects(f, g, depth),
            Op::Restrict => self.restrict(f, g, depth),
            Op::Prime | Op::Unprime => self.rename(op, f, g, depth),
            Op::Image => self.image(Direction::Forward, f, g, h(), depth),
            Op::Preimage => self.image(Direction::Backward, f, g, h(), depth),
            Op::FireForward => self.fire(Direction::Forward, f, g, third, depth),
            Op::FireBackward => self.fire(Direction::Backward, f, g, third, depth),
            Op::SaturateForward => self.saturate(Direction::Forward, f, g, third, depth),
            Op::SaturateBackward => self.saturate(Direction::Backward, f, g, third, depth),
        }
    }
}
