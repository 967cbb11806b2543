//! Keeps CodeMirror, which `web/glue/editor.ts` wraps, in step with the state.

mod marks;

use crate::action::{Action, Dispatch, Notice};
use crate::app::App;
use crate::check::{Freshness, Inspect, Subject};
use crate::work::{Change, Study, Workspace};
use marks::{Annotations, Problem};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use tertium_protocol::Shared;
use tertium_report::{AlgebraChoice, Fix, Location};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "#editor")]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    #[derive(Clone)]
    type CodeMirror;
    #[wasm_bindgen(constructor, js_class = Editor)]
    fn new(
        parent: &Element,
        on_edit: JsValue,
        on_show: JsValue,
        on_choose: JsValue,
        on_refuse: JsValue,
    ) -> CodeMirror;
    #[wasm_bindgen(method)]
    fn load(this: &CodeMirror, texts: Vec<String>, locks: Vec<String>, is_given: bool);
    #[wasm_bindgen(method)]
    fn describe(this: &CodeMirror, names: Vec<String>, algebra: Option<String>);
    #[wasm_bindgen(method)]
    fn wake(this: &CodeMirror);
    #[wasm_bindgen(method)]
    fn show(this: &CodeMirror, tab: usize);
    #[wasm_bindgen(method)]
    fn underline(this: &CodeMirror, problems: JsValue);
    #[wasm_bindgen(method)]
    fn annotate(this: &CodeMirror, annotations: JsValue);
    #[wasm_bindgen(method)]
    fn light(this: &CodeMirror, location: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &CodeMirror, location: JsValue);
    #[wasm_bindgen(method)]
    fn mend(this: &CodeMirror, tab: usize, fix: JsValue);
    #[wasm_bindgen(method)]
    fn destroy(this: &CodeMirror);
}

thread_local! {
    /// The page has one editor.
    static MOUNTED: RefCell<Option<CodeMirror>> = const { RefCell::new(None) };
}

fn mounted() -> Option<CodeMirror> {
    MOUNTED.with_borrow(Option::clone)
}

/// Applies a fix as if it were typed, so that it can be undone.
pub fn mend(tab: usize, fix: &Fix) {
    mounted().inspect(|code_mirror| code_mirror.mend(tab, to_js(fix)));
}

pub fn editor(app: &App) -> Html {
    let (results, file) = (&app.results, app.workspace.tabs().nth(app.tab).map_or("", |file| &file.name));
    let has_verdict = results.rows.iter().any(|row| row.freshness == Freshness::Fresh);
    html! {
        <Editor
            dispatch={app.dispatch.clone()}
            workspace={app.workspace.clone()}
            generation={app.generation}
            tab={app.tab}
            problems={results.is_current.then(|| marks::problems(results, file))}
            annotations={marks::annotations(results, file)}
            lit={results.lit.clone().filter(|_| results.is_current)}
            revealed={app.revealed.clone()}
            may_assist={has_verdict || !results.status.is_running()}
        />
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    dispatch: Dispatch,
    /// Its texts are read only when the generation changes. In between, the editor is their source.
    workspace: Rc<Workspace>,
    generation: u32,
    tab: usize,
    /// `None` while they are out of date: the editor then moves the old ones along with the text.
    problems: Option<Vec<Problem>>,
    annotations: Annotations,
    lit: Option<Location>,
    revealed: Option<Shared<Location>>,
    may_assist: bool,
}

impl Props {
    /// The names of the tabs, and the built-in algebra.
    fn description(&self) -> (Vec<String>, Option<String>) {
        let algebra = match &self.workspace.algebra {
            Some(AlgebraChoice::BuiltIn(name)) => Some(name.clone()),
            Some(AlgebraChoice::File(_)) | None => None,
        };
        (self.workspace.tabs().map(|file| file.name.clone()).collect(), algebra)
    }
}

#[derive(Default)]
struct Editor {
    node: NodeRef,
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
        let on_number = |action: fn(usize) -> Action| {
            let callback = dispatch.reform(action);
            Closure::<dyn Fn(usize)>::new(move |number| callback.emit(number)).into_js_value()
        };
        let on_show = on_number(Action::ShowTab);
        let on_choose = on_number(|row| Action::Inspect(Inspect::Explain(Subject::Property(row))));
        let on_refuse = dispatch.reform(|is_given| {
            let text = match is_given {
                true => "This task's model is given, and cannot be edited.",
                false => "The shaded lines are locked. Write above or below them.",
            };
            Action::Notify(Some(Notice::Remark(text)))
        });
        let on_refuse =
            Closure::<dyn Fn(bool)>::new(move |is_given| on_refuse.emit(is_given)).into_js_value();
        let on_edit = move |tab, text| dispatch.emit(Action::Change(Change::Text { tab, text }));
        let on_edit = Closure::<dyn Fn(usize, String)>::new(on_edit).into_js_value();
        let code_mirror =
            CodeMirror::new(&self.node.cast().unwrap_throw(), on_edit, on_show, on_choose, on_refuse);
        synchronise(&code_mirror, context.props(), None);
        MOUNTED.set(Some(code_mirror));
    }

    /// Never asks for a redraw, so `rendered` runs once.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        mounted().inspect(|code_mirror| synchronise(code_mirror, context.props(), Some(old)));
        false
    }

    fn destroy(&mut self, _: &Context<Self>) {
        MOUNTED.take().inspect(CodeMirror::destroy);
    }
}

fn synchronise(code_mirror: &CodeMirror, new: &Props, old: Option<&Props>) {
    let old = old.filter(|old| old.generation == new.generation);
    if old.is_none() {
        let texts = new.workspace.tabs().map(|file| file.text.clone()).collect();
        let locks = new.workspace.study.as_ref().map(Study::locks).unwrap_or_default();
        code_mirror.load(texts, locks, new.workspace.is_given());
    }
    let description = new.description();
    if old.is_none_or(|old| old.description() != description) {
        code_mirror.describe(description.0, description.1);
    }
    if new.may_assist {
        code_mirror.wake();
    }
    code_mirror.show(new.tab);

    let same_tab = old.filter(|old| old.tab == new.tab);
    if let Some(problems) = &new.problems
        && same_tab.is_none_or(|old| old.problems != new.problems)
    {
        code_mirror.underline(to_js(problems));
    }
    if same_tab.is_none_or(|old| old.annotations != new.annotations) {
        code_mirror.annotate(to_js(&new.annotations));
    }
    if same_tab.is_none_or(|old| old.lit != new.lit) {
        let tab =
            new.lit.as_ref().and_then(|lit| new.workspace.tabs().position(|file| file.name == lit.file));
        code_mirror.light(to_js(&new.lit.as_ref().filter(|_| tab == Some(new.tab))));
        // The light leads to its file, but the user may then leave it.
        if let Some(tab) = tab.filter(|&tab| tab != new.tab && same_tab.is_some()) {
            new.dispatch.emit(Action::ShowTab(tab));
        }
    }
    if let Some(location) = &new.revealed
        && old.is_some_and(|old| old.revealed != new.revealed)
    {
        code_mirror.reveal(to_js(&**location));
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}
