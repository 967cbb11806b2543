//! What the ES module calls. It is part of the checker's wasm module, and each call has an instance to itself.

use js_sys::Date;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::{AlgebraChoice, Host, Progress, Request, SourceFile};
use wasm_bindgen::prelude::*;

/// The report, as the command prints it.
#[wasm_bindgen]
pub fn check_to_json(request: JsValue, time_limit_ms: f64) -> Result<String, JsValue> {
    // A bare trap would not say why.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let deadline = Date::now() + time_limit_ms;
    let request: Request = serde_wasm_bindgen::from_value(request)?;
    let report = tertium::check(&request, Rc::new(Caller { deadline, algebra: request.algebra.clone() }));
    Ok(serde_json::to_string(&report).unwrap_throw())
}

struct Caller {
    deadline: f64,
    algebra: Option<AlgebraChoice>,
}

impl Host for Caller {
    fn progress(&self, _: &Progress) -> ControlFlow<()> {
        if Date::now() < self.deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn linked_file(&self, _from: &str, link: &str) -> Option<SourceFile> {
        let Some(AlgebraChoice::File(file)) = &self.algebra else { return None };
        (base_name(&file.name) == base_name(link)).then(|| file.clone())
    }
}

fn base_name(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\']).next()
}
