//! The page. `app` owns all state and changes it only on an `Action`; `view` and `diagram` draw it.
//! `work` is what the user wrote, and `check` is what the worker found.

mod action;
mod algebra;
mod app;
mod browser;
mod check;
mod coursework;
mod diagram;
mod editor;
mod embed;
mod grading;
mod inspect;
mod shortcuts;
mod testing;
mod view;
mod work;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
