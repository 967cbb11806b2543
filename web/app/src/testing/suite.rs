use crate::browser::download;
use crate::check::{Desk, Pending, use_answer};
use crate::inspect::widgets::{button, progress};
use tertium_protocol::{Answer, Query};
use tertium_report::SourceFile;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
}

#[component]
pub fn SuiteExport(Props { desk }: &Props) -> Html {
    let wish = use_state(|| None::<(Desk, bool)>);
    let asked = wish.as_ref().filter(|(asked, _)| asked == desk);
    let pending = use_answer(asked.map(|&(_, covers)| (desk, Query::Suite { covers })));
    let offer = |label, covers| {
        let (wish, desk) = (wish.setter(), desk.clone());
        button(label, true, Callback::from(move |_| wish.set(Some((desk.clone(), covers)))))
    };
    let suite = pending.as_ref().and_then(|pending| {
        let Pending::Ready(answer) = pending else { return None };
        let Answer::Suite { summary, .. } = &**answer else { return None };
        let answer = answer.clone();
        let save = Callback::from(move |_| {
            if let Answer::Suite { itf, .. } = &*answer {
                download(&SourceFile { name: "suite.itf.jsonl".into(), text: itf.clone() });
            }
        });
        Some(html! { <><p>{summary}</p>{button("Download as ITF", true, save)}</> })
    });
    html! {
        <div class="suite" aria-live="polite">
            {offer("Cover every transition", true)}
            {offer("Walk at random", false)}
            {progress(pending.as_ref())}
            {suite}
        </div>
    }
}
