use crate::view::text::grouped;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub noun: &'static str,
    pub total: usize,
    pub page_length: usize,
    pub page: usize,
    pub onturn: Callback<usize>,
}

/// Moves through a long list a page at a time. Shows nothing if one page holds it all.
#[component]
pub fn Pager(props: &Props) -> Html {
    let &Props { noun, total, page_length, page, .. } = props;
    if total <= page_length {
        return Html::default();
    }
    let last = (total - 1) / page_length;
    let turn = |label: &'static str, target: usize| {
        html! {
            <button disabled={target == page} onclick={props.onturn.reform(move |_| target)}>{label}</button>
        }
    };
    let onchange = props.onturn.reform(move |event: Event| {
        let number = event.target_unchecked_into::<HtmlInputElement>().value().parse::<usize>();
        number.map_or(page, |number| (number.saturating_sub(1) / page_length).min(last))
    });
    let (from, to) = (page * page_length + 1, total.min((page + 1) * page_length));
    html! {
        <div class="pager">
            <span>{format!("{noun} {}–{} of {}", grouped(from), grouped(to), grouped(total))}</span>
            {turn("First", 0)}
            {turn("Previous", page.saturating_sub(1))}
            {turn("Next", last.min(page + 1))}
            {turn("Last", last)}
            <input
                inputmode="numeric"
                placeholder="Go to"
                aria-label={format!("{noun}: go to number")}
                {onchange}
            />
        </div>
    }
}
