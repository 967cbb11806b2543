//! Writes a property from one of Dwyer's patterns.

use super::text::prose;
use super::widgets::value_of;
use crate::action::{Action, Dispatch};
use crate::work::{Change, FormulaKind};
use tertium_patterns::{Logic, Pattern, Requirement, Role, Scope};
use yew::prelude::*;

const NO_CTL: &str = "Tertium has no CTL formula that means exactly this: the usual one fails some models in \
                      which every path is fine. So this one is LTL.";
const DEAD_ENDS: &str = "`AX` is true in a state with no next step. If the model can stop, choose LTL.";

/// Puts the text of a field in its place.
type Edit = Box<dyn Fn(&mut Requirement, String)>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dispatch: Dispatch,
    /// Offered as conditions.
    pub atoms: Vec<String>,
}

#[component]
pub fn PatternPicker(Props { dispatch, atoms }: &Props) -> Html {
    let (requirement, wanted) = (use_state(Requirement::default), use_state(|| None));
    let Requirement { pattern, scope, .. } = *requirement;
    let edit = |change: Edit| {
        let requirement = requirement.clone();
        Callback::from(move |event: Event| {
            let mut changed = (*requirement).clone();
            change(&mut changed, value_of(&event));
            requirement.set(changed);
        })
    };
    let choose_pattern = edit(Box::new(|it, index| it.pattern = Pattern::ALL[index.parse().unwrap_or(0)]));
    let choose_scope = edit(Box::new(|it, index| it.scope = Scope::ALL[index.parse().unwrap_or(0)]));
    let condition = |role: Role| {
        let oninput =
            edit(Box::new(move |it, text| it.conditions[role as usize] = text)).reform(InputEvent::into);
        let value = requirement.conditions[role as usize].clone();
        let placeholder = format!("such as {}", atoms.first().map_or("n > 0", String::as_str));
        let list = (!atoms.is_empty()).then_some("atoms");
        html! {
            <label key={role.letter()}>
                {"Condition "}{role.letter()}
                <input {value} {oninput} required=true spellcheck="false" autocapitalize="off" {placeholder} {list} />
            </label>
        }
    };

    // Chains are exact at dead ends only in LTL, and are far shorter there.
    let preferred = wanted.unwrap_or(if pattern.is_chain() { Logic::Ltl } else { Logic::Ctl });
    let has_ctl = requirement.formula(Logic::Ctl).is_some();
    let logic = if has_ctl { preferred } else { Logic::Ltl };
    let formula = requirement.formula(logic).unwrap_or_default();
    let radio = |option, name: &'static str, disabled: bool| {
        let wanted = wanted.clone();
        let onchange = move |_| wanted.set(Some(option));
        html! { <label class="switch"><input type="radio" name="logic" checked={option == logic} {disabled} {onchange} />{name}</label> }
    };
    let caveat =
        if has_ctl { (logic == Logic::Ctl && pattern.is_chain()).then_some(DEAD_ENDS) } else { Some(NO_CTL) };
    let onsubmit = {
        let (dispatch, formula) = (dispatch.clone(), formula.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            dispatch.emit(Action::ShowDialog(None));
            dispatch.emit(Action::Change(Change::AddFormulas(FormulaKind::Property, vec![formula.clone()])));
        }
    };
    html! {
        <form class="picker" {onsubmit}>
            <div class="fields">
                {menu("Pattern", &Pattern::ALL.map(Pattern::name), pattern as usize, choose_pattern)}
                {menu("Scope", &Scope::ALL.map(Scope::name), scope as usize, choose_scope)}
            </div>
            <div class="fields conditions">{for requirement.roles().into_iter().map(condition)}</div>
            if !atoms.is_empty() {
                <datalist id="atoms">{for atoms.iter().map(|atom| html! { <option value={atom.clone()} /> })}</datalist>
            }
            <h3>{"Meaning"}</h3>
            <p class="meaning">{prose(&requirement.meaning())}</p>
            <h3>{"Formula"}</h3>
            <p class="written"><code>{formula}</code></p>
            {for caveat.map(|caveat| html! { <p class="caveat">{prose(caveat)}</p> })}
            <div class="actions">
                {radio(Logic::Ctl, "CTL", !has_ctl)}
                {radio(Logic::Ltl, "LTL", false)}
                <span class="spacer" />
                <button class="primary" disabled={!requirement.is_complete()}>{"Add this property"}</button>
            </div>
        </form>
    }
}

fn menu(label: &'static str, names: &[&'static str], chosen: usize, onchange: Callback<Event>) -> Html {
    html! {
        <label>
            {label}
            <select aria-label={label} {onchange}>
                for (index, name) in names.iter().enumerate() {
                    <option value={index.to_string()} selected={index == chosen}>{*name}</option>
                }
            </select>
        </label>
    }
}
