use crate::findings::paged;
use crate::{PagedTrace, Shared, Traced};
use serde::{Deserialize, Serialize};
use tertium_report::explore::{Discovery, Exploration};
use tertium_report::{Blame, Diagnostic, Doubt, Influence, Proof, Property, Question, Reply, Trace, Vacuity};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// About the property at this index.
    Property(usize, Question),
    /// With the formulas to watch.
    Model(Vec<String>, Exploration),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Proof(Shared<Level>),
    Doubts(Vec<Doubt>),
    Vacuity(Traced<Vacuity>),
    Blame(Blame),
    Influence(Influence),
    Reduced(Vec<Shared<PagedTrace>>),
    Discovery {
        discovery: Discovery,
        /// For each watched formula, what is wrong with it. Its values then mean nothing.
        mistakes: Vec<Option<Diagnostic>>,
    },
    /// One sentence on why there is no answer.
    Refusal(String),
}

/// One level of a proof.
#[derive(Debug, Serialize, Deserialize)]
pub struct Level {
    pub proof: Proof,
    /// The path of each reason.
    pub paths: Vec<Option<Shared<PagedTrace>>>,
}

impl Answer {
    pub fn new(reply: Reply, about: &Property) -> Answer {
        match reply {
            Reply::Proof(mut proof) => {
                let paths = proof.reasons.iter_mut().map(|reason| paged(reason.path.take()).pop()).collect();
                Answer::Proof(Level { proof: *proof, paths }.into())
            }
            Reply::Doubts(doubts) => Answer::Doubts(doubts),
            Reply::Vacuity(mut vacuity) => {
                Answer::Vacuity(Traced { traces: paged(vacuity.witness.take()), item: *vacuity })
            }
            Reply::Blame(blame) => Answer::Blame(blame),
            Reply::Influence(influence) => Answer::Influence(influence),
            Reply::Reduced(traces) => {
                let full = about.trace.iter().chain(&about.more_traces);
                let page =
                    |(trace, full): (&Trace, &Trace)| PagedTrace::reduced(trace, full.states.len()).into();
                Answer::Reduced(traces.iter().zip(full).map(page).collect())
            }
        }
    }
}
