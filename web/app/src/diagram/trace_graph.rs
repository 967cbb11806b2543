use super::chips::{CHIP_HEIGHT, CHIP_PADDING, Chip, Role};
use super::rectangle;
use super::trace_layout::{BOX_PADDING, Stage, TraceLayout, TracePage};
use tertium_report::Location;
use yew::prelude::*;

/// Where the loop's line runs.
const LOOP_X: i32 = 6;
const BEND: i32 = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: TracePage,
    pub selected: Option<usize>,
    pub onselect: Callback<usize>,
    pub onreveal: Callback<Location>,
    pub onexpand: Callback<Option<usize>>,
}

#[component]
pub fn TraceGraph(props: &Props) -> Html {
    let layout = TraceLayout::new(&props.page);
    let has_lanes = props.page.cast.is_some();
    html! {
        <svg
            class={has_lanes.then_some("lanes")}
            data-diagram="trace"
            role="group"
            aria-label={if has_lanes { "The path, with a lane for each task" } else { "The path, state by state" }}
            width={layout.width.to_string()}
            height={layout.height.to_string()}
        >
            if has_lanes { <path class="lifelines" d={layout.lifelines.clone()} /> }
            {for layout.headings.iter().map(|it| chip(props, it))}
            {for props.page.trace.loop_start.and_then(|start| return_line(props, &layout, start))}
            {for layout.stages.iter().map(|it| stage(props, &layout, it))}
        </svg>
    }
}

fn stage(props: &Props, layout: &TraceLayout, stage: &Stage) -> Html {
    let trace = &props.page.trace;
    let &Stage { index, top, bottom, .. } = stage;
    let spine = layout.spine;
    let is_in_loop = trace.loop_start.is_some_and(|start| index >= start);
    let chips = |chips: &[Chip]| chips.iter().map(|it| chip(props, it)).collect::<Html>();
    let is_selected = props.selected == Some(index);
    let class = classes!(is_in_loop.then_some("looping"), is_selected.then_some("selected"));
    let number = trace.position(index) + 1;
    html! {
        <>
            <g
                class={classes!("state", class.clone())}
                role="group"
                aria-label={format!("State {number}")}
                aria-current={is_selected.then_some("step")}
                onclick={props.onselect.reform(move |_| index)}
            >
                {rectangle("box", [layout.left, top, layout.width - layout.left - 1, bottom - top])}
                <text class="number" x={spine.to_string()} y={first_line(stage).to_string()}>{number}</text>
                {chips(&stage.contents)}
            </g>
            if !stage.label.is_empty() {
                <g class={classes!("step", class, (trace.folded_after(index) > 0).then_some("folded"), stage.is_return.then_some("return"))}>
                    if !stage.arrow.is_empty() { <path class="arrow" d={stage.arrow.clone()} /> }
                    {chips(&stage.label)}
                </g>
            }
        </>
    }
}

fn first_line(stage: &Stage) -> i32 {
    stage.top + BOX_PADDING + CHIP_HEIGHT / 2
}

/// The part of the loop's line that crosses this page. Its ends may be on other pages.
fn return_line(props: &Props, layout: &TraceLayout, start: usize) -> Option<Html> {
    let last = layout.stages.last().filter(|last| last.index >= start)?;
    let departure = if last.index + 1 == props.page.trace.state_count {
        let (spine, bottom, end) = (layout.spine, last.bottom, last.end);
        format!(
            "M{spine} {bottom}V{}q0 {BEND} -{BEND} {BEND}H{}q-{BEND} 0 -{BEND} -{BEND}",
            end - BEND,
            LOOP_X + BEND
        )
    } else {
        format!("M{LOOP_X} {}", layout.height)
    };
    let arrival = match layout.stages.iter().find(|stage| stage.index == start) {
        Some(stage) => {
            format!("V{}q0 -{BEND} {BEND} -{BEND}H{}m-6-4l6 4-6 4", first_line(stage) + BEND, layout.left - 1)
        }
        None => "V0".into(),
    };
    Some(html! { <path class="arrow loop" d={departure + &arrival} /> })
}

fn chip(props: &Props, chip: &Chip) -> Html {
    let (class, hint) = match &chip.role {
        Role::Unchanged => ("unchanged", None),
        Role::Changed => ("changed", Some("Changed by the last step")),
        Role::Expander(_) => ("expander", Some("Show or hide the other variables")),
        Role::Remark => ("remark", None),
        Role::Alarm => ("alarm", Some("From here on, the failure cannot be avoided")),
        Role::Fold => ("aside", Some("These steps change nothing that is shown")),
        Role::TopWeight => ("weight", Some("The weight of this step: it is certainly possible")),
        Role::LesserWeight => {
            ("weight lesser", Some("The weight of this step: how true it is that it is possible"))
        }
        Role::Rule(_) => ("rule", Some("What takes this step")),
        Role::Input => ("input", Some("An input to this step")),
        Role::Aside => ("aside", None),
        Role::Task => ("task", None),
        Role::Line(_, statement) => ("line", Some(statement.as_str())),
        Role::Statement => ("statement", None),
    };
    let activate = match chip.role.clone() {
        Role::Expander(state) => Some(props.onexpand.reform(move |()| state)),
        Role::Rule(Some(location)) | Role::Line(location, _) => {
            Some(props.onreveal.reform(move |()| location.clone()))
        }
        _ => None,
    };
    let onkeydown = activate.clone().map(|activate| {
        Callback::from(move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                event.prevent_default();
                activate.emit(());
            }
        })
    });
    html! {
        <g
            class={classes!("chip", class)}
            role={activate.is_some().then_some("link")}
            tabindex={activate.is_some().then_some("0")}
            onclick={activate.map(|activate| activate.reform(drop))}
            {onkeydown}
        >
            if let Some(hint) = hint { <title>{hint}</title> }
            {rectangle("back", [chip.x, chip.y, chip.width, CHIP_HEIGHT])}
            <text x={(chip.x + CHIP_PADDING).to_string()} y={(chip.y + CHIP_HEIGHT / 2).to_string()}>
                {&chip.text}
            </text>
        </g>
    }
}
