//! The page's state, and what each action does to it.

mod checking;
mod transfer;

use crate::action::{Action, Dialog, Dispatch, Notice};
use crate::check::{Checker, Inspect, Results, Subject};
use crate::work::{Change, FormulaKind, Library, Workspace, examples};
use crate::{browser, view};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use std::mem::take;
use std::rc::Rc;
use tertium_protocol::Shared;
use tertium_report::Location;
use yew::platform::spawn_local;
use yew::{Component, Context, Html};

const TYPING_PAUSE_MS: u32 = 250;
const NOTICE_MS: u32 = 8_000;

pub struct App {
    pub dispatch: Dispatch,
    pub workspace: Rc<Workspace>,
    pub results: Results,
    pub library: Library,
    /// Counts the times that the tabs' texts were replaced from outside the editor.
    pub generation: u32,
    pub tab: usize,
    /// The place that the editor was last asked to show.
    pub revealed: Option<Shared<Location>>,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    checker: Checker,
    /// Whether the workspace has changed since it was saved.
    is_dirty: bool,
    typing_pause: Option<Timeout>,
    notice_timer: Option<Timeout>,
    closing_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> App {
        let dispatch = context.link().callback(|action| action);
        let mut library = Library::default();
        let mut app = App {
            workspace: library.restore().unwrap_or_else(|| Rc::new(examples::first())),
            results: Results::default(),
            library,
            generation: 0,
            tab: 0,
            revealed: None,
            dialog: None,
            notice: None,
            checker: Checker::new(dispatch.reform(|()| Action::Inspect(Inspect::Updates))),
            is_dirty: false,
            typing_pause: None,
            notice_timer: None,
            closing_guard: None,
            _listeners: browser::listen(&dispatch),
            dispatch,
        };
        if !app.follow_link() {
            app.check();
        }
        app
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Change(change) => self.change(change),
            Action::Open(workspace) => self.open(workspace),
            Action::Resume(entry) => self.switch(|library| library.resume(entry)),
            Action::Delete(key) => {
                self.library.delete(&key);
                // There may be room now for what did not fit.
                self.is_dirty |= self.library.has_unsaved_work();
                self.save();
            }
            Action::ReadFiles(files, purpose) => self.read_files(files, purpose),
            Action::FilesRead(files, purpose) => {
                if let Err(message) = files.and_then(|files| self.take_files(files, purpose)) {
                    self.notify(Some(Notice::Failed(message)));
                    self.check();
                }
            }
            Action::Share => self.share(),
            Action::Inspect(inspect) => return self.inspect(inspect),
            Action::ShowTab(tab) => self.tab = tab,
            Action::Reveal(location) => self.reveal(location),
            Action::ShowDialog(dialog) => {
                self.save();
                self.dialog = dialog;
            }
            Action::Notify(notice) => self.notify(notice),
            Action::FragmentChanged => drop(self.follow_link()),
            Action::Hidden => self.save(),
            Action::StorageChanged(key) => {
                // Two tabs on one entry would overwrite each other, so this one moves on to a new entry.
                if self.library.is_current(&key) {
                    self.library.put_aside();
                    self.is_dirty = true;
                }
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        view::page(self)
    }
}

impl App {
    fn change(&mut self, change: Change) {
        let is_typing = change.is_typing();
        if let Change::AddFormulas(FormulaKind::Property, _) = change {
            self.results.chosen = Some(Subject::Property(self.results.rows.len()));
        }
        let mut changed = Workspace::clone(&self.workspace);
        changed.apply(change);
        if !is_typing && !changed.tabs().eq(self.workspace.tabs()) {
            if self.workspace.tabs().any(|old| changed.tabs().all(|new| new != old)) {
                self.put_work_aside();
            }
            self.reload_editor();
        }
        self.workspace = Rc::new(changed);
        self.is_dirty = true;
        // A link left in the address bar would now be out of date.
        browser::set_fragment(None).ok();
        if is_typing {
            self.expire();
            self.typing_pause = Some(self.after(TYPING_PAUSE_MS, Action::Inspect(Inspect::Check)));
        } else {
            self.check();
        }
    }

    fn save(&mut self) {
        if take(&mut self.is_dirty) {
            self.library.save(&self.workspace);
        }
        self.closing_guard = self.library.has_unsaved_work().then(browser::guard_against_closing);
    }

    fn put_work_aside(&mut self) {
        self.save();
        let notice = self.library.put_aside().map(Notice::PutAside);
        self.notify(notice);
    }

    fn reload_editor(&mut self) {
        self.generation += 1;
        self.tab = 0;
    }

    fn reveal(&mut self, location: Location) {
        if let Some(tab) = self.workspace.tabs().position(|file| file.name == location.file) {
            self.tab = tab;
            self.revealed = Some(location.into());
        }
    }

    /// Failures stay until they are dismissed.
    fn notify(&mut self, notice: Option<Notice>) {
        let fades = matches!(notice, Some(Notice::Done(_) | Notice::PutAside(_)));
        self.notice_timer = fades.then(|| self.after(NOTICE_MS, Action::Notify(None)));
        self.notice = notice;
    }

    fn after(&self, milliseconds: u32, action: Action) -> Timeout {
        let dispatch = self.dispatch.clone();
        Timeout::new(milliseconds, move || dispatch.emit(action))
    }

    fn dispatch_later(&self, action: impl Future<Output = Action> + 'static) {
        let dispatch = self.dispatch.clone();
        spawn_local(async move { dispatch.emit(action.await) });
    }
}
