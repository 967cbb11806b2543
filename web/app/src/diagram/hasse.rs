use super::export::{self, Export};
use super::hasse_layout::{HasseLayout, NODE_HEIGHT};
use super::rectangle;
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
    #[prop_or_default]
    pub result: Option<usize>,
    /// Values that break a law.
    #[prop_or_default]
    pub marked: Vec<usize>,
}

/// The algebra, with the result filled in and a dashed ring around its negation.
#[component]
pub fn Hasse(Props { lattice, name, result, marked }: &Props) -> Html {
    let layout = use_memo(lattice.clone(), |lattice| HasseLayout::new(lattice));
    let negation = result.map(|result| lattice.negation[result]);
    let canvas = use_node_ref();
    use_effect_with((canvas.clone(), result.map(|result| layout.centres[result])), |(canvas, centre)| {
        if let Some((canvas, (x, y))) = canvas.cast::<Element>().zip(*centre) {
            let (left, top) = (x - canvas.client_width() / 2, y - canvas.client_height() / 2);
            canvas.scroll_to_with_x_and_y(left.into(), top.into());
        }
    });
    let segment = |(lower, upper): &(usize, usize)| {
        let ((x1, y1), (x2, y2)) = (layout.centres[*lower], layout.centres[*upper]);
        format!("M{x1} {y1}L{x2} {y2}")
    };
    let ring = (layout.node_width + 2 * RING_GAP, NODE_HEIGHT + 2 * RING_GAP);
    let node = |(value, name): (usize, &String)| {
        let (x, y) = layout.centres[value];
        let is_marked = marked.contains(&value);
        let class =
            classes!("node", (Some(value) == *result).then_some("result"), is_marked.then_some("marked"));
        html! {
            <g {class} transform={format!("translate({x} {y})")}>
                if Some(value) == negation {
                    {pill("negation", ring.0, ring.1)}
                }
                if is_marked {
                    {rectangle("frame", [-ring.0 / 2, -ring.1 / 2, ring.0, ring.1])}
                }
                {pill("body", layout.node_width, NODE_HEIGHT)}
                <text>{name}</text>
            </g>
        }
    };
    let names =
        result.zip(negation).map(|(result, negation)| (&lattice.values[result], &lattice.values[negation]));
    let gist = names.map(|(result, negation)| format!(" The result is {result}, its negation {negation}."));
    let drawn = lattice.clone();
    let exports =
        vec![Export::svg(&canvas), Export::new("DOT", move || tertium_interchange::lattice_to_dot(&drawn))];
    // One that scrolls must do so by keyboard too.
    let tabindex = (lattice.values.len() > 4).then_some("0");
    html! {
        <figure class="hasse">
            <div class="canvas" ref={canvas} {tabindex}>
                <svg
                    data-diagram="lattice"
                    role="img"
                    aria-label={format!("The algebra's values, truest at the top.{}", gist.unwrap_or_default())}
                    width={layout.width.to_string()}
                    height={layout.height.to_string()}
                >
                    <path class="covers" d={lattice.covers.iter().map(segment).collect::<String>()} />
                    {for lattice.values.iter().enumerate().map(node)}
                </svg>
            </div>
            <figcaption>
                if let Some(name) = name { <span>{"Algebra "}<code>{name}</code></span> }
                if let Some((result, negation)) = names {
                    <span><i class="key result" />{"result "}<code>{result}</code></span>
                    <span><i class="key negation" />{"negation "}<code>{negation}</code></span>
                    {export::menu("lattice", exports)}
                }
            </figcaption>
        </figure>
    }
}

fn pill(class: &'static str, width: i32, height: i32) -> Html {
    let [x, y, width, height, rx] =
        [-width / 2, -height / 2, width, height, height / 2].map(|it| it.to_string());
    html! { <rect {class} {x} {y} {width} {height} {rx} /> }
}
