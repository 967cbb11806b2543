use crate::findings::paged;
use crate::{PagedTrace, Shared, Traced};
use serde::{Deserialize, Serialize};
use tertium_report::explore::{Discovery, Exploration};
use tertium_report::{
    Blame, Diagnostic, Doubt, Influence, Proof, Property, Question, Reply, SourceFile, Trace, Vacuity,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// About the property at this index.
    Property(usize, Question),
    /// With the formulas to watch.
    Model(Vec<String>, Exploration),
    /// Test cases, which cover the transitions or else are random.
    Suite { covers: bool },
    /// The model in Promela, or else in SMV.
    Translation { is_promela: bool },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Proof(Shared<Level>),
    Doubts(Vec<Doubt>),
    Vacuity(Traced<Vacuity>),
    /// With the trace that it speaks of. Another worker than the check's may have found another one.
    Blame(Traced<Blame>),
    Influence(Influence),
    /// Likewise, each after the full trace that it comes from.
    Reduced(Vec<[Shared<PagedTrace>; 2]>),
    Discovery {
        discovery: Discovery,
        /// For each watched formula, what is wrong with it. Its values then mean nothing.
        mistakes: Vec<Option<Diagnostic>>,
    },
    Suite {
        /// One trace a line.
        itf: String,
        summary: String,
    },
    Translation(SourceFile),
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
            Reply::Blame(blame) => {
                let trace = blame.unavoidable_from.and_then(|_| about.trace.clone());
                Answer::Blame(Traced { item: blame, traces: paged(trace) })
            }
            Reply::Influence(influence) => Answer::Influence(influence),
            Reply::Reduced(traces) => {
                let full = about.trace.iter().chain(&about.more_traces);
                let page = |(trace, full): (&Trace, &Trace)| {
                    [PagedTrace::new(full), PagedTrace::reduced(trace, full.states.len())].map(Shared::from)
                };
                Answer::Reduced(traces.iter().zip(full).map(page).collect())
            }
        }
    }
}
