//! Where the parts of a general graph go. `web/glue/entries/layout.ts` works that out, in a worker.

use super::text_width;
use gloo::events::EventListener;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::prelude::*;

pub const LINE_HEIGHT: i32 = 17;
pub const PADDING: i32 = 8;

pub type Point = (i32, i32);

/// A graph of states, before it is laid out.
#[derive(PartialEq)]
pub struct Sketch {
    /// Whether it runs from left to right even if it would fit downwards.
    pub is_sideways: bool,
    /// Whether each arrow runs through its label, which suits long labels.
    pub has_inline_labels: bool,
    pub cards: Vec<Card>,
    pub arrows: Vec<Arrow>,
}

#[derive(PartialEq)]
pub struct Card {
    pub title: Option<String>,
    pub lines: Vec<String>,
    pub class: Classes,
    pub is_initial: bool,
}

#[derive(PartialEq)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// It may have several lines.
    pub label: String,
    pub class: Classes,
}

#[derive(PartialEq, Serialize)]
struct Shapes {
    sideways: bool,
    inline: bool,
    nodes: Vec<Point>,
    edges: Vec<(usize, usize, Point)>,
}

#[derive(PartialEq, Deserialize)]
pub struct Layout {
    pub size: Point,
    pub centres: Vec<Point>,
    pub routes: Vec<Vec<Point>>,
    pub labels: Vec<Point>,
}

#[derive(Clone)]
pub struct Drawing {
    pub sketch: Rc<Sketch>,
    pub layout: Rc<Layout>,
}

impl Card {
    pub fn size(&self) -> Point {
        let texts = || self.title.iter().chain(&self.lines);
        let width = texts().map(|text| text_width(text)).max().unwrap_or(0);
        (width + 2 * PADDING, texts().count() as i32 * LINE_HEIGHT + PADDING + 2)
    }
}

impl Arrow {
    pub fn label_size(&self) -> Point {
        let lines = || self.label.lines();
        (lines().map(text_width).max().unwrap_or(1), (lines().count() as i32 * LINE_HEIGHT).max(1))
    }
}

struct Drafter {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Drop for Drafter {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// The latest sketch that is laid out, which is an earlier one while this one's layout is under way.
/// It is an error if the layout failed.
#[hook]
pub fn use_drawing(sketch: &Rc<Sketch>) -> Result<Option<Drawing>, ()> {
    let shapes = Rc::new(Shapes {
        sideways: sketch.is_sideways,
        inline: sketch.has_inline_labels,
        nodes: sketch.cards.iter().map(Card::size).collect(),
        edges: sketch.arrows.iter().map(|arrow| (arrow.from, arrow.to, arrow.label_size())).collect(),
    });
    let latest = use_state(|| None::<(Rc<Shapes>, Option<Rc<Layout>>)>);
    let drafter = use_mut_ref(|| None::<Drafter>);
    let drawing = use_mut_ref(|| None);
    let setter = latest.setter();
    let is_done = |shapes: &Rc<Shapes>| latest.as_ref().is_some_and(|(about, _)| about == shapes);
    use_effect_with((!is_done(&shapes)).then(|| shapes.clone()), move |due| {
        match due {
            Some(shapes) => {
                let about = shapes.clone();
                let on_layout = Callback::from(move |layout| setter.set(Some((about.clone(), layout))));
                drafter.replace(
                    Drafter::start(shapes, on_layout.clone()).inspect_err(|()| on_layout.emit(None)).ok(),
                );
            }
            None => drop(drafter.take()),
        };
    });
    if let Some((_, layout)) = latest.as_ref().filter(|_| is_done(&shapes)) {
        drawing.replace(Some(Drawing { sketch: sketch.clone(), layout: layout.clone().ok_or(())? }));
    }
    Ok(drawing.borrow().clone())
}

impl Drafter {
    fn start(shapes: &Shapes, on_layout: Callback<Option<Rc<Layout>>>) -> Result<Drafter, ()> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("layout.js", &options).map_err(drop)?;
        let _listeners = ["message", "error"].map(|name| {
            let on_layout = on_layout.clone();
            EventListener::new(&worker, name, move |event| {
                let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data);
                on_layout.emit(data.and_then(|data| serde_wasm_bindgen::from_value(data).ok()));
            })
        });
        worker.post_message(&serde_wasm_bindgen::to_value(shapes).map_err(drop)?).map_err(drop)?;
        Ok(Drafter { worker, _listeners })
    }
}
