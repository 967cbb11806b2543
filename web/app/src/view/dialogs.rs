use super::icon::Icon;
use super::picker::PatternPicker;
use super::widgets::icon_button;
use super::{gallery, header, help, predicates, your_work};
use crate::action::{Action, Dialog};
use crate::algebra::AlgebraEditor;
use crate::app::App;
use crate::coursework::handing;
use crate::embed;
use crate::grading::ClassView;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

pub fn dialog(app: &App, dialog: Dialog) -> Html {
    let (title, content) = match dialog {
        Dialog::Examples => ("Examples", gallery::gallery(&app.dispatch)),
        Dialog::YourWork => ("Your work", your_work::your_work(app)),
        Dialog::Patterns => (
            "Property patterns",
            html! { <PatternPicker dispatch={app.dispatch.clone()} atoms={predicates::atoms(app)} /> },
        ),
        Dialog::Algebra => (
            "Algebra editor",
            html! { <AlgebraEditor dispatch={app.dispatch.clone()} draft={app.draft()} /> },
        ),
        Dialog::HandIn => ("Hand in", handing::hand_in(app)),
        Dialog::StudentLink => ("Share with students", handing::student_link(app)),
        Dialog::GradeClass => ("Grade a class", html! { <ClassView exercise={app.authored().cloned()} /> }),
        Dialog::FailingRun => ("A failing run", app.failing_run.iter().map(|run| run.view(app)).collect()),
        Dialog::Reference => ("Reference", help::reference(&app.workspace)),
        Dialog::Embed => embed::dialog(app),
        Dialog::Shortcuts => ("Keyboard shortcuts", help::shortcuts()),
    };
    html! {
        <Modal {title} holds_work={dialog == Dialog::GradeClass} onclose={app.dispatch.reform(|()| Action::ShowDialog(None))}>
            {content}
            // Outside the dialog it could be neither reached nor heard.
            {header::notice(app)}
        </Modal>
    }
}

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: &'static str,
    /// Whether closing it loses something, so that a stray click outside must not.
    holds_work: bool,
    onclose: Callback<()>,
    children: Html,
}

#[component]
fn Modal(props: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        dialog.iter().for_each(|dialog| drop(dialog.show_modal()));
        // Closing the element, rather than just removing it, gives the focus back to where it was.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    let closedby = if props.holds_work { "closerequest" } else { "any" };
    html! {
        <dialog ref={node} {closedby} aria-label={props.title} onclose={props.onclose.reform(drop)}>
            <header>
                <h2>{props.title}</h2>
                {icon_button(Icon::Cross, "Close".into(), props.onclose.reform(drop))}
            </header>
            {props.children.clone()}
        </dialog>
    }
}
