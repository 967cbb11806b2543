use super::camera::{Camera, ZOOM_STEP, distance};
use super::export::{self, Export};
use super::layout::{Arrow, Card, Drawing, LINE_HEIGHT, PADDING, Point, Sketch, use_drawing};
use super::rectangle;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The value of `data-diagram`, and the name of an exported file.
    pub name: &'static str,
    pub label: &'static str,
    pub sketch: Rc<Sketch>,
    pub selected: Option<usize>,
    pub onselect: Callback<usize>,
    /// Writes the graph as DOT.
    #[prop_or_default]
    pub dot: Option<Callback<(), String>>,
}

/// A graph of states, with pan and zoom.
#[component]
pub fn Network(props: &Props) -> Html {
    let camera = use_mut_ref(Camera::default);
    let outcome = use_drawing(&props.sketch);
    let drawing = outcome.as_ref().ok().and_then(Option::as_ref);
    let is_current = drawing.is_some_and(|drawing| Rc::ptr_eq(&drawing.sketch, &props.sketch));
    let selected = props.selected.filter(|_| is_current);
    let layout = drawing.map(|drawing| drawing.layout.clone());
    let centre = |index: usize| layout.as_ref()?.centres.get(index).copied();
    let (listener, follower, turner) = (camera.clone(), camera.clone(), camera.clone());
    use_effect_with((), move |()| {
        let listeners = Camera::listen(&listener);
        || drop(listeners)
    });
    let focus = centre(selected.unwrap_or(0));
    use_effect_with(layout.clone(), move |layout| {
        layout.iter().for_each(|it| follower.borrow_mut().show(it.size, focus))
    });
    use_effect_with(selected.and_then(centre), move |point| {
        point.iter().for_each(|it| turner.borrow_mut().reveal(*it))
    });

    let tool = |label: &'static str, sign: &'static str, act: fn(&mut Camera)| {
        let camera = camera.clone();
        let onclick = move |_| act(&mut camera.borrow_mut());
        html! { <button aria-label={label} title={label} {onclick}>{sign}</button> }
    };
    let count = props.sketch.cards.len().max(1);
    let next = props.selected.map_or(0, |index| (index + 1) % count);
    let previous = (props.selected.unwrap_or(0) + count - 1) % count;
    let (frame, scene) = (camera.borrow().frame.clone(), camera.borrow().scene.clone());
    let dot = props.dot.clone().map(|dot| Export::new("DOT", move || dot.emit(())));
    let (width, height) = layout.as_ref().map_or((0, 0), |layout| layout.size);
    html! {
        <figure class="network">
            <div class="tools">
                <span class="joined">
                    {tool("Zoom out", "−", |camera| camera.zoom(1.0 / ZOOM_STEP))}
                    {tool("Fit", "Fit", |camera| camera.fit(0.0))}
                    {tool("Zoom in", "+", |camera| camera.zoom(ZOOM_STEP))}
                </span>
                <span class="joined">
                    <button
                        aria-label="Previous node"
                        title="Previous node"
                        onclick={props.onselect.reform(move |_| previous)}
                    >
                        {"‹"}
                    </button>
                    <button
                        aria-label="Next node"
                        title="Next node"
                        onclick={props.onselect.reform(move |_| next)}
                    >
                        {"›"}
                    </button>
                </span>
                {export::menu(props.name, [Export::svg(&frame)].into_iter().chain(dot).collect())}
            </div>
            <div
                class="frame"
                ref={frame}
                tabindex="0"
                role="application"
                aria-label={format!("{}. The arrow keys pan, and plus and minus zoom.", props.label)}
                aria-busy={(!is_current && outcome.is_ok()).to_string()}
            >
                <svg data-diagram={props.name} role="img" aria-label={props.label}>
                    <g
                        class="camera"
                        ref={scene}
                        data-width={width.to_string()}
                        data-height={height.to_string()}
                    >
                        {for drawing.map(|drawing| contents(drawing, selected, &props.onselect))}
                    </g>
                </svg>
                if outcome.is_err() { <p>{"The graph could not be laid out."}</p> }
            </div>
        </figure>
    }
}

fn contents(
    Drawing { sketch, layout }: &Drawing,
    selected: Option<usize>,
    onselect: &Callback<usize>,
) -> Html {
    let arrows = sketch.arrows.iter().zip(&layout.routes).zip(&layout.labels);
    let cards = sketch.cards.iter().zip(&layout.centres).enumerate().map(|(index, (it, centre))| {
        card(it, *centre, selected == Some(index), onselect.reform(move |_| index))
    });
    html! {
        <>
            {for arrows.map(|((it, route), label)| arrow(it, route, *label, sketch.has_inline_labels))}
            {for cards}
        </>
    }
}

fn card(card: &Card, (x, y): Point, is_selected: bool, onclick: Callback<MouseEvent>) -> Html {
    let (width, height) = card.size();
    let texts =
        card.title.iter().map(|title| (title, Some("title"))).chain(card.lines.iter().map(|it| (it, None)));
    let line = |((text, class), row): ((&String, Option<&'static str>), i32)| {
        html! {
            <text {class} x={PADDING.to_string()} y={(PADDING + 5 + row * LINE_HEIGHT).to_string()}>
                {text}
            </text>
        }
    };
    html! {
        <g
            class={classes!("state", card.class.clone(), is_selected.then_some("selected"))}
            transform={format!("translate({} {})", x - width / 2, y - height / 2)}
            {onclick}
        >
            if is_selected { {rectangle("halo", [-4, -4, width + 8, height + 8])} }
            {rectangle("box", [0, 0, width, height])}
            if card.is_initial { <path class="arrow entry" d="M-4-16L8-1m-7-2l7 2-1-7" /> }
            {for texts.zip(0..).map(line)}
        </g>
    }
}

fn arrow(arrow: &Arrow, route: &[Point], (x, y): Point, is_inline: bool) -> Html {
    let &[.., before, tip] = route else { return Html::default() };
    let mut line = format!("M{} {}", route[0].0, route[0].1);
    for pair in route[1..].windows(2) {
        let ((x, y), next) = (pair[0], pair[1]);
        line += &format!("Q{x} {y} {} {}", (x + next.0) / 2, (y + next.1) / 2);
    }
    line += &format!("L{} {}", tip.0, tip.1);
    let back = (f64::from(before.0 - tip.0), f64::from(before.1 - tip.1));
    let length = distance(back, (0.0, 0.0)).max(1.0);
    let barb = |side: f64| {
        let (x, y) = ((7.0 * back.0 + side * back.1) / length, (7.0 * back.1 - side * back.0) / length);
        format!("{} {}", tip.0 + x.round() as i32, tip.1 + y.round() as i32)
    };
    let (width, height) = arrow.label_size();
    let top = y - (height - LINE_HEIGHT) / 2;
    let text = |(line, row): (&str, i32)| {
        html! { <text x={x.to_string()} y={(top + row * LINE_HEIGHT).to_string()}>{line}</text> }
    };
    html! {
        <g class={classes!("edge", arrow.class.clone())}>
            <path class="arrow line" d={line} />
            <path class="arrow" d={format!("M{}L{} {}L{}", barb(4.0), tip.0, tip.1, barb(-4.0))} />
            if is_inline { {rectangle("label", [x - width / 2 - 3, y - height / 2 - 2, width + 6, height + 4])} }
            {for arrow.label.split('\n').zip(0..).map(text)}
        </g>
    }
}
