//! Keeps CodeMirror, which `web/glue/editor.ts` wraps, in step with the state.

use crate::action::{Action, Dispatch};
use crate::app::App;
use crate::work::{Change, Workspace};
use serde::Serialize;
use std::rc::Rc;
use tertium_protocol::Shared;
use tertium_report::{Diagnostic, Location, Severity};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

const MAX_MARKS: usize = 500;

#[wasm_bindgen(raw_module = "#editor")]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    type CodeMirror;
    #[wasm_bindgen(constructor, js_class = Editor)]
    fn new(parent: &Element, on_edit: &JsValue) -> CodeMirror;
    #[wasm_bindgen(method)]
    fn load(this: &CodeMirror, texts: Vec<String>);
    #[wasm_bindgen(method)]
    fn show(this: &CodeMirror, index: usize);
    #[wasm_bindgen(method)]
    fn underline(this: &CodeMirror, marks: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &CodeMirror, location: JsValue);
    #[wasm_bindgen(method)]
    fn destroy(this: &CodeMirror);
}

#[derive(Clone, PartialEq, Serialize)]
struct Mark {
    location: Location,
    severity: Severity,
    message: String,
}

impl Mark {
    fn new(diagnostic: &Diagnostic, file: &str) -> Option<Mark> {
        let location = diagnostic.location.clone().filter(|location| location.file == file)?;
        let lines: Vec<&str> =
            [&diagnostic.message].into_iter().chain(&diagnostic.hints).map(String::as_str).collect();
        Some(Mark { location, severity: diagnostic.severity, message: lines.join("\n") })
    }
}

pub fn editor(app: &App) -> Html {
    let file = app.workspace.tabs().nth(app.tab).map_or("", |file| &file.name);
    let marks = app.results.diagnostics.iter().filter_map(|diagnostic| Mark::new(&diagnostic.item, file));
    html! {
        <Editor
            dispatch={app.dispatch.clone()}
            workspace={app.workspace.clone()}
            generation={app.generation}
            tab={app.tab}
            marks={app.results.is_current.then(|| marks.take(MAX_MARKS).collect::<Vec<_>>())}
            revealed={app.revealed.clone()}
        />
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    dispatch: Dispatch,
    /// Read only when the generation changes. In between, the editor is the source of the texts.
    workspace: Rc<Workspace>,
    generation: u32,
    tab: usize,
    /// `None` while they are out of date: the editor then moves the old ones along with the text.
    marks: Option<Vec<Mark>>,
    revealed: Option<Shared<Location>>,
}

#[derive(Default)]
struct Editor {
    node: NodeRef,
    mounted: Option<CodeMirror>,
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Editor {
        Editor::default()
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={&self.node} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let dispatch = context.props().dispatch.clone();
        let on_edit = move |tab, text| dispatch.emit(Action::Change(Change::Text { tab, text }));
        let on_edit = Closure::<dyn Fn(usize, String)>::new(on_edit).into_js_value();
        let code_mirror = self.mounted.insert(CodeMirror::new(&self.node.cast().unwrap_throw(), &on_edit));
        synchronise(code_mirror, context.props(), None);
    }

    /// Never asks for a redraw, so `rendered` runs once.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if let Some(code_mirror) = &self.mounted {
            synchronise(code_mirror, context.props(), Some(old));
        }
        false
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.mounted.iter().for_each(CodeMirror::destroy);
    }
}

fn synchronise(code_mirror: &CodeMirror, new: &Props, old: Option<&Props>) {
    let old = old.filter(|old| old.generation == new.generation);
    if old.is_none() {
        code_mirror.load(new.workspace.tabs().map(|file| file.text.clone()).collect());
    }
    code_mirror.show(new.tab);
    if let Some(marks) = &new.marks
        && old.is_none_or(|old| old.tab != new.tab || old.marks != new.marks)
    {
        code_mirror.underline(serde_wasm_bindgen::to_value(marks).unwrap_throw());
    }
    if let Some(location) = &new.revealed
        && old.is_some_and(|old| old.revealed != new.revealed)
    {
        code_mirror.reveal(serde_wasm_bindgen::to_value(&**location).unwrap_throw());
    }
}
