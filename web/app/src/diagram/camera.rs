//! Pan and zoom. It writes straight to the element, since a redraw for each move would be too slow.

use super::layout::Point;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent, WheelEvent};
use yew::NodeRef;

pub const ZOOM_STEP: f64 = 1.25;
const PAN_STEP: f64 = 60.0;
/// A graph that would be smaller than this opens at its first state, and not as a whole.
const LEGIBLE: f64 = 0.7;
/// A pointer that moves less than this is clicking.
const SLACK: f64 = 4.0;

type Vector = (f64, f64);

#[derive(Default)]
pub struct Camera {
    pub frame: NodeRef,
    pub scene: NodeRef,
    size: Vector,
    offset: Vector,
    scale: f64,
    /// Whether the user has chosen the view.
    is_steered: bool,
    /// Each one that is down, and where it is in the frame.
    pointers: Vec<(i32, Vector)>,
}

impl Camera {
    /// Adapts to a new layout.
    pub fn show(&mut self, size: Point, focus: Option<Point>) {
        self.size = (size.0.into(), size.1.into());
        if !self.is_steered {
            self.fit(LEGIBLE);
        }
        self.apply();
        focus.into_iter().for_each(|point| self.reveal(point));
    }

    pub fn fit(&mut self, least_scale: f64) {
        let (width, height) = self.frame_size();
        self.scale = (width / self.size.0).min(height / self.size.1).clamp(least_scale.max(0.01), 1.0);
        self.offset =
            ((width - self.size.0 * self.scale) / 2.0, (height - self.size.1 * self.scale).max(0.0) / 2.0);
        self.apply();
    }

    /// Moves a point of the scene towards the centre, unless it is well in view.
    pub fn reveal(&mut self, (x, y): Point) {
        let shift = |position: i32, offset: f64, extent: f64, size: f64| {
            let is_all_shown = offset >= -1.0 && offset + size * self.scale <= extent + 1.0;
            let place = f64::from(position) * self.scale + offset;
            if is_all_shown || (0.15..0.85).contains(&(place / extent)) {
                return 0.0;
            }
            let spare = extent - size * self.scale;
            (offset + extent / 2.0 - place).clamp(spare.min(0.0), spare.max(0.0)) - offset
        };
        let (width, height) = self.frame_size();
        let shift =
            (shift(x, self.offset.0, width, self.size.0), shift(y, self.offset.1, height, self.size.1));
        self.offset = (self.offset.0 + shift.0, self.offset.1 + shift.1);
        self.apply();
    }

    pub fn zoom(&mut self, factor: f64) {
        let (width, height) = self.frame_size();
        self.zoom_at((width / 2.0, height / 2.0), factor);
    }

    pub fn listen(camera: &Rc<RefCell<Camera>>) -> Vec<EventListener> {
        let Some(frame) = camera.borrow().frame.cast::<Element>() else { return Vec::new() };
        let on = |name: &'static str, act: fn(&mut Camera, &Event, &Element)| {
            let (camera, target) = (camera.clone(), frame.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&frame, name, options, move |event| {
                act(&mut camera.borrow_mut(), event, &target)
            })
        };
        vec![
            on("pointerdown", Camera::press),
            on("pointermove", Camera::drag),
            on("pointerup", Camera::release),
            on("pointercancel", Camera::release),
            on("pointerleave", Camera::release),
            on("wheel", Camera::roll),
            on("keydown", Camera::key),
        ]
    }

    fn press(&mut self, event: &Event, frame: &Element) {
        let event: &PointerEvent = event.unchecked_ref();
        if event.button() == 0 {
            self.pointers.push((event.pointer_id(), position(event, frame)));
        }
    }

    fn drag(&mut self, event: &Event, frame: &Element) {
        let event: &PointerEvent = event.unchecked_ref();
        let id = event.pointer_id();
        let Some(index) = self.pointers.iter().position(|pointer| pointer.0 == id) else { return };
        let (from, to) = (self.pointers[index].1, position(event, frame));
        if !frame.has_pointer_capture(id) && distance(from, to) < SLACK {
            return;
        }
        // From now on the release is no click on a state.
        frame.set_pointer_capture(id).ok();
        self.pointers[index].1 = to;
        match self.pointers.iter().find(|pointer| pointer.0 != id) {
            Some(&(_, pivot)) => {
                self.zoom_at(pivot, distance(pivot, to).max(1.0) / distance(pivot, from).max(1.0))
            }
            None => self.pan(to.0 - from.0, to.1 - from.1),
        }
    }

    fn release(&mut self, event: &Event, _: &Element) {
        self.pointers.retain(|pointer| pointer.0 != event.unchecked_ref::<PointerEvent>().pointer_id());
    }

    /// The wheel scrolls the page until the graph is clicked. A pinch on a touchpad counts as Ctrl.
    fn roll(&mut self, event: &Event, frame: &Element) {
        let event: &WheelEvent = event.unchecked_ref();
        if event.ctrl_key() || document().active_element().as_ref() == Some(frame) {
            event.prevent_default();
            let notches = if event.delta_mode() == 0 { event.delta_y() / 60.0 } else { event.delta_y() };
            self.zoom_at(position(event, frame), 1.0 - notches.clamp(-1.0, 1.0) * 0.15);
        }
    }

    fn key(&mut self, event: &Event, _: &Element) {
        let event: &KeyboardEvent = event.unchecked_ref();
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => self.pan(PAN_STEP, 0.0),
            "ArrowRight" => self.pan(-PAN_STEP, 0.0),
            "ArrowUp" => self.pan(0.0, PAN_STEP),
            "ArrowDown" => self.pan(0.0, -PAN_STEP),
            "+" | "=" => self.zoom(ZOOM_STEP),
            "-" => self.zoom(1.0 / ZOOM_STEP),
            "0" => self.fit(0.0),
            _ => return,
        }
        event.prevent_default();
    }

    fn pan(&mut self, x: f64, y: f64) {
        (self.offset, self.is_steered) = ((self.offset.0 + x, self.offset.1 + y), true);
        self.apply();
    }

    fn zoom_at(&mut self, (x, y): Vector, factor: f64) {
        let scale = (self.scale * factor).clamp(0.01, 4.0);
        let growth = scale / self.scale - 1.0;
        self.scale = scale;
        self.pan((self.offset.0 - x) * growth, (self.offset.1 - y) * growth);
    }

    fn frame_size(&self) -> Vector {
        let size = |frame: Element| (frame.client_width().max(1).into(), frame.client_height().max(1).into());
        self.frame.cast().map_or((1.0, 1.0), size)
    }

    fn apply(&self) {
        let ((x, y), scale) = (self.offset, self.scale);
        if let Some(scene) = self.scene.cast::<Element>() {
            scene.set_attribute("transform", &format!("translate({x} {y}) scale({scale})")).ok();
        }
    }
}

fn position(event: &web_sys::MouseEvent, frame: &Element) -> Vector {
    let bounds = frame.get_bounding_client_rect();
    (f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top())
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}
