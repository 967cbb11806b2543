use super::formulas::formulas;
use super::icon::Icon;
use super::problems::place;
use super::text::prose;
use super::widgets::{file_icon, is_checked, value_of};
use crate::action::{Action, Dialog, Dispatch, Purpose};
use crate::app::App;
use crate::work::{Change, FormulaKind};
use tertium_report::{AlgebraChoice, BUILT_IN_ALGEBRAS};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

pub fn settings(app: &App) -> Html {
    let (workspace, is_ada) = (&app.workspace, app.workspace.is_ada());
    let allow = if is_ada { "Allow deadlock" } else { "Allow dead ends" };
    html! {
        <div class="settings">
            // An Ada program is two-valued. A choice from before it was pasted stays within reach.
            if !is_ada || workspace.algebra.is_some() { {algebra(app)} }
            if is_ada { {weak_fairness(app)} }
            <div class="setting">
                <span>{"Fairness"}</span>
                {formulas(app, FormulaKind::Fairness)}
            </div>
            <div class="setting">
                <span>{"Options"}</span>
                <div class="controls">
                    {switch(app, allow, workspace.allow_dead_ends, Change::AllowDeadEnds)}
                    {switch(app, "Count states", workspace.count_states, Change::CountStates)}
                    <span class="spacer" />
                    <button onclick={app.dispatch.reform(|_| Action::ShowMacros)}>{"Macros"}</button>
                    {file_icon(&app.dispatch, Icon::Folder, Purpose::Macros, "Load macros")}
                </div>
            </div>
        </div>
    }
}

fn algebra(app: &App) -> Html {
    let (workspace, report) = (&app.workspace, &app.results.overview.item);
    let is_overruled = app.results.is_current
        && report.algebra_from_model
        && matches!(&workspace.algebra, Some(AlgebraChoice::BuiltIn(name)) if Some(name) != report.algebra.as_ref());
    html! {
        <div class="setting">
            <label for="algebra">{"Algebra"}</label>
            <div class="controls">
                <AlgebraMenu dispatch={app.dispatch.clone()} choice={workspace.algebra.as_ref().map(name_of)} />
                <button
                    aria-label="Edit the algebra"
                    onclick={app.dispatch.reform(|_| Action::ShowDialog(Some(Dialog::Algebra)))}
                >
                    {"Edit"}
                </button>
                {file_icon(&app.dispatch, Icon::Folder, Purpose::Algebra, "Open an algebra")}
                if let Some(name) = report.algebra.as_ref().filter(|_| is_overruled) {
                    <p class="overruled doubt">
                        {prose(&format!("Not applied: the model has its own algebra, `{name}`."))}
                    </p>
                }
            </div>
        </div>
    }
}

fn weak_fairness(app: &App) -> Html {
    let label = "Weak fairness on tasks";
    html! {
        <div class="setting">
            <span>{"Tasks"}</span>
            <div class="controls" title="Count only the runs in which no task stays able to move without moving">
                if let Some(location) = &app.results.overview.item.weak_fairness {
                    <label class="switch"><input type="checkbox" checked=true disabled=true />{label}</label>
                    <p class="source">{"Asked for in "}{place(app, location)}</p>
                } else {
                    {switch(app, label, app.workspace.fair_tasks, Change::FairTasks)}
                }
            </div>
        </div>
    }
}

fn switch(app: &App, label: &'static str, checked: bool, change: fn(bool) -> Change) -> Html {
    let onchange = app.dispatch.reform(move |event| Action::Change(change(is_checked(&event))));
    html! { <label class="switch"><input type="checkbox" {checked} {onchange} />{label}</label> }
}

fn name_of(choice: &AlgebraChoice) -> String {
    match choice {
        AlgebraChoice::BuiltIn(name) => name.clone(),
        AlgebraChoice::File(file) => file.name.clone(),
    }
}

#[derive(PartialEq, Properties)]
struct MenuProps {
    dispatch: Dispatch,
    choice: Option<String>,
}

#[component]
fn AlgebraMenu(props: &MenuProps) -> Html {
    let node = use_node_ref();
    // Once the user has picked an option, the `selected` attribute no longer moves the menu.
    use_effect_with((node.clone(), props.choice.clone()), |(node, choice)| {
        if let Some(menu) = node.cast::<HtmlSelectElement>() {
            menu.set_value(choice.as_deref().unwrap_or_default());
        }
    });
    let onchange = props.dispatch.reform(|event: Event| {
        let name = value_of(&event);
        Action::Change(Change::Algebra((!name.is_empty()).then_some(AlgebraChoice::BuiltIn(name))))
    });
    let own = props.choice.as_ref().filter(|choice| BUILT_IN_ALGEBRAS.iter().all(|(name, _)| name != choice));
    html! {
        <select id="algebra" ref={node} {onchange}>
            <option value="">{"As the model says"}</option>
            for (name, description) in BUILT_IN_ALGEBRAS {
                <option value={name}>{format!("{name}: {description}")}</option>
            }
            if let Some(name) = own {
                <option value={name.clone()}>{name}</option>
            }
        </select>
    }
}
