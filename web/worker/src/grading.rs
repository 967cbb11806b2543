//! The grading worker, which runs from the checker's module.

use js_sys::Date;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::Host;
use tertium::coursework::{collect, grade, read_exercise};
use tertium_protocol::grading::{Job, Reply, pack, unpack};
use tertium_report::Progress;
use wasm_bindgen::prelude::*;

/// In milliseconds since 1970.
struct Deadline(f64);

impl Host for Deadline {
    fn progress(&self, _: &Progress) -> ControlFlow<()> {
        if Date::now() < self.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

#[wasm_bindgen]
pub fn do_grading_job(job: JsValue, file: &[u8]) -> Result<JsValue, JsValue> {
    let reply = match serde_wasm_bindgen::from_value(job)? {
        Job::ReadExercise(file) => {
            read_exercise(&file).map_or_else(Reply::Mistakes, |it| Reply::Exercise(pack(&it)))
        }
        Job::Collect { name, modified } => {
            Reply::Submissions(pack(&collect(&name, modified.map(u64::from), file)))
        }
        Job::Grade { exercise, hand_in, seconds, memory_mb } => {
            let deadline = Rc::new(Deadline(Date::now() + f64::from(seconds) * 1000.0));
            Reply::Grade(grade(&unpack(&exercise), &unpack(&hand_in), Some(memory_mb), deadline))
        }
    };
    Ok(serde_wasm_bindgen::to_value(&reply)?)
}
