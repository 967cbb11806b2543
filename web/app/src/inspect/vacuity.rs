use super::explanation::About;
use super::trace::TraceView;
use super::widgets::progress;
use crate::check::{Pending, use_answer};
use crate::view::text::prose;
use tertium_protocol::{Answer, Query, Traced};
use tertium_report::{Excerpt, Property, Question, Verdict};
use yew::prelude::*;

pub fn holds_vacuously(property: &Property) -> bool {
    property.verdict == Verdict::Holds && property.vacuity.as_ref().is_some_and(|it| !it.parts.is_empty())
}

/// The property's text, with the parts that do not matter underlined.
pub fn underlined(property: &Property) -> Html {
    let text = &property.text;
    // Only a pass can mislead.
    let harmless = (property.verdict != Verdict::Holds).then_some("harmless");
    let (mut pieces, mut done) = (Vec::new(), 0);
    let parts = property.vacuity.as_ref().map_or(&[][..], |vacuity| &vacuity.parts);
    while let Some(part) =
        parts.iter().filter(|it| it.offset >= done && !it.text.is_empty()).min_by_key(|it| it.offset)
    {
        let end = part.offset + part.text.len();
        let Some((before, inside)) = text.get(done..part.offset).zip(text.get(part.offset..end)) else {
            break;
        };
        let class = classes!("vacuous", harmless);
        pieces.push(html! { <>{before}<u {class} title="This does not affect the result">{inside}</u></> });
        done = end;
    }
    html! { <>{for pieces}{&text[done..]}</> }
}

#[component]
pub fn VacuityView(about: &About) -> Html {
    let scene = &about.scene;
    let pending = use_answer(Some((&about.desk, Query::Property(about.index, Question::Vacuity))));
    let part =
        |part: &Excerpt| html! { <li><code>{&part.text}</code>{" "}{scene.line(Some(&part.location))}</li> };
    html! {
        <>
            <p class="intro">
                {"A part is vacuous if anything else in its place would give the same result. \
                  The property may then be testing less than you meant it to."}
            </p>
            {progress(pending.as_ref())}
            if let Some(Answer::Vacuity(Traced { item, traces })) = pending.as_ref().and_then(Pending::answer) {
                <p>{prose(&item.summary)}</p>
                if !item.parts.is_empty() {
                    <ul class="findings" aria-label="Vacuous parts">{for item.parts.iter().map(part)}</ul>
                }
                if let Some(trace) = traces.first() {
                    <TraceView
                        scene={scene.clone()}
                        trace={trace.clone()}
                        full={trace.clone()}
                        title="Witness"
                    />
                }
            }
        </>
    }
}
