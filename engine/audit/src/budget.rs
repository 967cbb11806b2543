//! What an audit may spend.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

/// The units of work between two calls of the monitor.
const REPORT_INTERVAL: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub states: usize,
    pub bytes: u64,
    /// For listing the states, and again for each question. A unit is one operation evaluated or step followed.
    pub work: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { states: 4_000_000, bytes: 1 << 32, work: 10_000_000_000 }
    }
}

/// Which of the [`Limits`] was passed, or would be. `Time` means that the monitor ended the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    States,
    Memory,
    Work,
    Time,
}

pub type Result<T, Error = Exceeded> = std::result::Result<T, Error>;

/// Is told every millisecond or so how many states are listed.
pub type Monitor = Rc<dyn Fn(usize) -> ControlFlow<()>>;

pub struct Budget {
    pub limits: Limits,
    monitor: Monitor,
    spent: Cell<u64>,
    next_report: Cell<u64>,
    /// The value of `spent` at which the work in hand is given up.
    deadline: Cell<u64>,
    /// The bytes that the states and steps take.
    pub held: Cell<u64>,
    pub listed: Cell<usize>,
}

impl Budget {
    pub fn new(limits: Limits, monitor: Monitor) -> Budget {
        let (spent, next_report, held, listed) = Default::default();
        Budget { limits, monitor, spent, next_report, deadline: limits.work.into(), held, listed }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn allow_until(&self, spent: u64) {
        self.deadline.set(spent);
    }

    /// Starts on a new question.
    pub fn renew(&self) {
        self.allow_until(self.spent().saturating_add(self.limits.work));
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Result<()> {
        self.spent.set(self.spent() + work as u64);
        if self.spent() < self.next_report.get() { Ok(()) } else { self.report() }
    }

    fn report(&self) -> Result<()> {
        if (self.monitor)(self.listed.get()).is_break() {
            return Err(Exceeded::Time);
        }
        self.next_report.set(self.spent() + REPORT_INTERVAL);
        self.can_afford(0)
    }

    pub fn can_afford(&self, work: u64) -> Result<()> {
        if self.spent().saturating_add(work) <= self.deadline.get() { Ok(()) } else { Err(Exceeded::Work) }
    }

    /// Whether `count` things of `size` bytes fit beside the states and steps, and in one list.
    pub fn has_room(&self, count: usize, size: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(size as u64);
        let fits = bytes <= i32::MAX as u64 && self.held.get() + bytes <= self.limits.bytes;
        if fits { Ok(()) } else { Err(Exceeded::Memory) }
    }
}
