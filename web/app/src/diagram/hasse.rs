use super::hasse_layout::{HasseLayout, NODE_HEIGHT};
use tertium_protocol::Shared;
use tertium_report::Lattice;
use web_sys::Element;
use yew::prelude::*;

const RING_GAP: i32 = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lattice: Shared<Lattice>,
    pub name: Option<String>,
    /// The index of the property's value.
    pub result: usize,
}

/// The algebra, with the result filled in and a dashed ring around its negation.
#[component]
pub fn Hasse(Props { lattice, name, result }: &Props) -> Html {
    let layout = use_memo(lattice.clone(), |lattice| HasseLayout::new(lattice));
    let negation = lattice.negation[*result];
    let canvas = use_node_ref();
    use_effect_with((canvas.clone(), layout.centres[*result]), |(canvas, (x, y))| {
        if let Some(canvas) = canvas.cast::<Element>() {
            let (left, top) = (x - canvas.client_width() / 2, y - canvas.client_height() / 2);
            canvas.scroll_to_with_x_and_y(left.into(), top.into());
        }
    });
    let segment = |(lower, upper): &(usize, usize)| {
        let ((x1, y1), (x2, y2)) = (layout.centres[*lower], layout.centres[*upper]);
        format!("M{x1} {y1}L{x2} {y2}")
    };
    let node = |(value, name): (usize, &String)| {
        let (x, y) = layout.centres[value];
        html! {
            <g class={classes!("node", (value == *result).then_some("result"))} transform={format!("translate({x} {y})")}>
                if value == negation {
                    {pill("negation", layout.node_width + 2 * RING_GAP, NODE_HEIGHT + 2 * RING_GAP)}
                }
                {pill("body", layout.node_width, NODE_HEIGHT)}
                <text>{name}</text>
            </g>
        }
    };
    let (result, negation) = (&lattice.values[*result], &lattice.values[negation]);
    html! {
        <figure class="hasse">
            <div class="canvas" ref={canvas}>
                <svg
                    data-diagram="lattice"
                    role="img"
                    aria-label={format!("The algebra's values, truest at the top. The result is {result}, its negation {negation}.")}
                    width={layout.width.to_string()}
                    height={layout.height.to_string()}
                >
                    <path class="covers" d={lattice.covers.iter().map(segment).collect::<String>()} />
                    {for lattice.values.iter().enumerate().map(node)}
                </svg>
            </div>
            <figcaption>
                if let Some(name) = name { <span>{"Algebra "}<code>{name}</code></span> }
                <span><i class="key result" />{"result "}<code>{result}</code></span>
                <span><i class="key negation" />{"negation "}<code>{negation}</code></span>
            </figcaption>
        </figure>
    }
}

fn pill(class: &'static str, width: i32, height: i32) -> Html {
    let [x, y, width, height, rx] =
        [-width / 2, -height / 2, width, height, height / 2].map(|it| it.to_string());
    html! { <rect {class} {x} {y} {width} {height} {rx} /> }
}
