use super::preview::Preview;
use super::{Draft, Edit};
use crate::action::{Action, Dispatch, Purpose};
use crate::view::icon::Icon;
use crate::view::widgets::{file_input, value_of};
use tertium_report::BUILT_IN_ALGEBRAS;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dispatch: Dispatch,
    pub draft: Draft,
}

#[component]
pub fn AlgebraEditor(Props { dispatch, draft }: &Props) -> Html {
    let preview = use_memo(draft.clone(), Preview::new);
    let edit = dispatch.reform(Action::Algebra);
    let oninput = |field: fn(&mut Draft) -> &mut String| {
        let draft = draft.clone();
        edit.reform(move |event: InputEvent| {
            let mut draft = draft.clone();
            *field(&mut draft) = value_of(&event);
            Edit::Type(draft)
        })
    };
    let area = |label: &'static str, hint: &'static str, value: &String, field| {
        html! {
            <label>
                <span>{label}{" "}<span class="tag">{hint}</span></span>
                <textarea rows="4" spellcheck="false" autocapitalize="off" value={value.clone()} oninput={oninput(field)} />
            </label>
        }
    };
    let line = |label: &'static str, value: &String, field| {
        html! {
            <label>{label}<input spellcheck="false" autocapitalize="off" value={value.clone()} oninput={oninput(field)} /></label>
        }
    };
    let menu = use_node_ref();
    let with_other = |make: fn(String) -> Edit| {
        let menu = menu.clone();
        edit.reform(move |_: MouseEvent| {
            make(menu.cast::<HtmlSelectElement>().map(|it| it.value()).unwrap_or_default())
        })
    };
    let disabled = !preview.is_lawful();
    html! {
        <>
            <div class="actions">
                <label for="other-algebra">{"Another algebra"}</label>
                <select id="other-algebra" ref={menu.clone()}>
                    for (name, description) in BUILT_IN_ALGEBRAS {
                        <option value={name} selected={name == "kleene"}>{format!("{name}: {description}")}</option>
                    }
                    <option value="">{"The workspace's algebra"}</option>
                </select>
                <button onclick={with_other(Edit::StartFrom)}>{"Start from it"}</button>
                <button onclick={with_other(Edit::MultiplyBy)}>{"Multiply by it"}</button>
                <span class="spacer" />
                <label class="button">
                    {Icon::Folder.html()}{"Import GXL"}{file_input(dispatch, Purpose::AlgebraDraft, "Import GXL")}
                </label>
            </div>
            <div class="algebra-editor">
                <div class="fields">
                    {line("Name", &draft.name, |draft| &mut draft.name)}
                    {line("Values", &draft.values, |draft| &mut draft.values)}
                    {area("Order", "one chain a line, truest last: F < M < T", &draft.order, |draft| &mut draft.order)}
                    {area("Negation", "one pair a line: F <-> T", &draft.negation, |draft| &mut draft.negation)}
                </div>
                {preview.diagram()}
            </div>
            <div class="actions">
                {preview.verdict()}
                <button {disabled} onclick={edit.reform(|_| Edit::Export)}>{Icon::Download.html()}{"Export GXL"}</button>
                <button {disabled} class="primary" onclick={edit.reform(|_| Edit::Use)}>{"Use this algebra"}</button>
            </div>
            {preview.tables()}
        </>
    }
}
