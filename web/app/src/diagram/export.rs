//! Saving what is on show as a file.

use crate::browser::download;
use crate::view::icon::Icon;
use gloo::utils::{body, document, window};
use std::rc::Rc;
use tertium_report::SourceFile;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, XmlSerializer};
use yew::prelude::*;

/// All that the style sheets set in a diagram.
const PRESENTATION: [&str; 14] = [
    "fill",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
    "font-family",
    "font-size",
    "font-style",
    "font-weight",
    "text-anchor",
    "dominant-baseline",
    "opacity",
    "paint-order",
];

pub struct Export {
    /// In lower case, it is the file's extension.
    format: &'static str,
    write: Rc<dyn Fn() -> String>,
}

impl Export {
    pub fn new(format: &'static str, write: impl Fn() -> String + 'static) -> Export {
        Export { format, write: Rc::new(write) }
    }

    /// The diagram inside this element.
    pub fn svg(holder: &NodeRef) -> Export {
        let holder = holder.clone();
        Export::new("SVG", move || {
            let svg = holder.cast::<Element>().and_then(|it| it.query_selector("svg[data-diagram]").ok()?);
            svg.and_then(|svg| standalone(&svg).ok()).unwrap_or_default()
        })
    }
}

pub fn menu(subject: &'static str, exports: Vec<Export>) -> Html {
    let item = |Export { format, write }| {
        let extension = if format == "ITF" { "itf.json".into() } else { format.to_lowercase() };
        let onclick = Callback::from(move |event: MouseEvent| {
            download(&SourceFile { name: format!("{subject}.{extension}"), text: write() });
            if let Ok(Some(menu)) = event.target_unchecked_into::<Element>().closest("details") {
                menu.remove_attribute("open").ok();
            }
        });
        html! { <button aria-label={format!("Export the {subject} as {format}")} {onclick}>{format}</button> }
    };
    html! {
        <details class="export">
            <summary aria-label={format!("Export the {subject}")}>{Icon::Download.html()}{"Export"}</summary>
            <div>{for exports.into_iter().map(item)}</div>
        </details>
    }
}

/// The whole diagram, with its present looks written into it.
fn standalone(svg: &Element) -> Result<String, JsValue> {
    let copy: Element = svg.clone_node_with_deep(true)?.unchecked_into();
    let (originals, copies) = (svg.query_selector_all("*")?, copy.query_selector_all("*")?);
    for (original, copy) in (0..originals.length()).filter_map(|at| originals.get(at).zip(copies.get(at))) {
        let (original, copy): (Element, Element) = (original.unchecked_into(), copy.unchecked_into());
        let is_text = match original.tag_name().as_str() {
            "text" => true,
            "rect" | "path" => false,
            _ => continue,
        };
        let Some(style) = window().get_computed_style(&original)? else { continue };
        for name in PRESENTATION.into_iter().filter(|name| is_text || !name.starts_with("font")) {
            copy.set_attribute(name, &portable(style.get_property_value(name)?))?;
        }
    }
    if let Some(camera) = copy.query_selector(".camera")? {
        camera.remove_attribute("transform")?;
        for side in ["width", "height"] {
            copy.set_attribute(side, &camera.get_attribute(&format!("data-{side}")).unwrap_or_default())?;
        }
    }
    let paper = document().create_element_ns(copy.namespace_uri().as_deref(), "rect")?;
    let colour =
        window().get_computed_style(&body())?.map(|style| style.get_property_value("background-color"));
    for (name, value) in
        [("width", "100%"), ("height", "100%"), ("fill", &colour.transpose()?.unwrap_or_default())]
    {
        paper.set_attribute(name, value)?;
    }
    copy.prepend_with_node_1(&paper)?;
    XmlSerializer::new()?.serialize_to_string(&copy)
}

/// Drawing programs know fewer ways to write a colour than browsers do.
fn portable(value: String) -> String {
    if let Some(channels) = value.strip_prefix("color(srgb ") {
        let percent = |channel: &str| {
            let (whole, fraction) = channel.split_once('.').unwrap_or((channel, ""));
            format!("{whole}{fraction:0<2.2}%")
        };
        return format!(
            "rgb({})",
            channels.split([' ', ')']).take(3).map(percent).collect::<Vec<_>>().join(", ")
        );
    }
    if value == "rgba(0, 0, 0, 0)" { "none".into() } else { value }
}
