use crate::{PagedTrace, Shared};
use serde::{Deserialize, Serialize};
use std::mem::take;
use tertium_report::{Diagnostic, Property, Report, Trace};

/// A report, taken apart.
#[derive(Debug, Serialize, Deserialize)]
pub struct Findings {
    /// All but the diagnostics and properties, with the trace to a dead end.
    pub overview: Traced<Report>,
    pub diagnostics: Vec<Traced<Diagnostic>>,
    /// Without their traces, which travel in `Message::Result`.
    pub properties: Vec<Property>,
}

impl From<Report> for Findings {
    fn from(mut report: Report) -> Findings {
        Findings {
            diagnostics: take(&mut report.diagnostics).into_iter().map(Traced::from).collect(),
            properties: take(&mut report.properties).into_iter().map(|it| split(it).0).collect(),
            overview: Traced { traces: paged(report.dead_end_trace.take()), item: report },
        }
    }
}

/// A part of a report, beside the traces that were taken out of it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traced<T> {
    pub item: T,
    pub traces: Vec<Shared<PagedTrace>>,
}

impl From<Property> for Traced<Property> {
    fn from(property: Property) -> Self {
        let (item, traces) = split(property);
        Traced { traces: paged(traces), item }
    }
}

impl From<Diagnostic> for Traced<Diagnostic> {
    fn from(mut item: Diagnostic) -> Self {
        Traced { traces: paged(item.trace.take()), item }
    }
}

/// Also drops what is large and not in a row: the page asks for a witness, and shows solutions as formulas.
fn split(mut property: Property) -> (Property, Vec<Trace>) {
    property.vacuity.iter_mut().for_each(|vacuity| vacuity.witness = None);
    let fillings = property.solutions.iter_mut().flatten().flat_map(|solution| solution.values_mut());
    fillings.for_each(|filling| filling.valuations.clear());
    let traces = property.trace.take().into_iter().chain(take(&mut property.more_traces)).collect();
    (property, traces)
}

pub(crate) fn paged(traces: impl IntoIterator<Item = Trace>) -> Vec<Shared<PagedTrace>> {
    traces.into_iter().map(|trace| PagedTrace::new(&trace).into()).collect()
}
