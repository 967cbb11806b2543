use crate::check::Inspect;
use crate::work::{Change, Entry, Workspace};
use tertium_report::{Location, SourceFile};
use yew::Callback;

pub type Dispatch = Callback<Action>;

/// Everything that can happen to the page.
pub enum Action {
    Change(Change),
    /// Replaces the workspace by one that the user has not touched.
    Open(Workspace),
    Resume(Entry),
    Delete(String),
    ReadFiles(Vec<web_sys::File>, Purpose),
    FilesRead(Result<Vec<SourceFile>, String>, Purpose),
    Share,
    Inspect(Inspect),
    ShowTab(usize),
    Reveal(Location),
    ShowDialog(Option<Dialog>),
    Notify(Option<Notice>),
    FragmentChanged,
    /// The page may be closed at any moment now.
    Hidden,
    /// Another tab wrote this storage key.
    StorageChanged(String),
}

/// Why files were chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    AddToModel,
    Algebra,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Examples,
    YourWork,
}

pub enum Notice {
    Done(String),
    Failed(String),
    /// Edited work has left the screen.
    PutAside(Entry),
}
