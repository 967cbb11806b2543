use super::Desk;
use tertium_protocol::{PagedTrace, Shared};
use tertium_report::{State, Step, Trace, TraceRole};

#[derive(Clone, Default, PartialEq)]
pub struct Simulation {
    /// Absent until an initial state is chosen.
    pub run: Option<Run>,
    pub watches: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Run {
    pub trace: Shared<PagedTrace>,
    /// The current state. Those after it are kept until a step is taken from here.
    pub at: usize,
    /// Where the steps came from.
    pub desk: Desk,
}

pub enum Simulate {
    Restart,
    StartAt(State),
    /// Starts at this state of a trace, with the states before it as the past.
    Follow(Shared<PagedTrace>, usize),
    GoTo(usize),
    Take(Vec<(Step, State)>),
    Watch(Vec<String>),
}

impl Simulation {
    pub fn apply(&mut self, simulate: Simulate, desk: Option<&Desk>) {
        let at_end_of = |trace: PagedTrace| {
            Some(Run { at: trace.state_count - 1, trace: trace.into(), desk: desk?.clone() })
        };
        match simulate {
            Simulate::Restart => self.run = None,
            Simulate::StartAt(state) => self.run = at_end_of(PagedTrace::new(&only(state))),
            Simulate::Follow(trace, last) => self.run = at_end_of(trace.continued(last, [])),
            Simulate::GoTo(index) => {
                self.run.iter_mut().for_each(|run| run.at = index.min(run.trace.state_count - 1))
            }
            Simulate::Take(moves) => {
                if let Some(run) =
                    self.run.as_ref().and_then(|run| at_end_of(run.trace.continued(run.at, moves)))
                {
                    self.run = Some(run);
                }
            }
            Simulate::Watch(watches) => self.watches = watches,
        }
    }
}

fn only(state: State) -> Trace {
    Trace {
        role: TraceRole::Simulation,
        caption: String::new(),
        states: vec![state],
        steps: Vec::new(),
        loop_start: None,
        remarks: Vec::new(),
        positions: Vec::new(),
    }
}
