use crate::algebra::Edit;
use crate::check::Inspect;
use crate::coursework::Coursework;
use crate::work::{Change, Entry, Preferences, Workspace};
use tertium_report::{Location, SourceFile};
use yew::Callback;

pub type Dispatch = Callback<Action>;

/// Everything that can happen to the page.
pub enum Action {
    Change(Change),
    /// Replaces the workspace by one that the user has not touched.
    Open(Workspace),
    /// Takes back the last change to the typed formulas.
    UndoFormulas,
    Manage(Manage),
    Prefer(Preferences),
    Algebra(Edit),
    Coursework(Coursework),
    /// Goes to this step of the tour. The first opens its example.
    Tour(usize),
    ReadFiles(Vec<web_sys::File>, Purpose),
    FilesRead(Result<Vec<SourceFile>, String>, Purpose),
    Share,
    /// From a frame.
    OpenFullPage,
    Inspect(Inspect),
    ShowTab(usize),
    ShowMacros,
    /// Starts it, if the model has none.
    ShowCompanion,
    /// Shows the properties, and then gives the focus to what this selector finds.
    FocusInResults(&'static str),
    DownloadTab,
    Reveal(Location),
    ShowDialog(Option<Dialog>),
    Notify(Option<Notice>),
    FragmentChanged,
    /// Typing has paused, or the page may be closed at any moment now.
    Save,
    /// Another tab wrote to storage.
    StorageChanged,
}

/// What can happen to the saved workspaces. Strings that come first are keys.
pub enum Manage {
    Resume(Entry),
    Rename(String, String),
    Duplicate(Entry),
    Delete(String),
    /// Makes an entry of what is on screen, although it was never edited.
    Keep,
    Export,
}

/// Why files were chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Their names and contents tell what they are.
    Open,
    AddToModel,
    Algebra,
    AlgebraDraft,
    Properties,
    Fairness,
    Macros,
    Backup,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Examples,
    YourWork,
    Algebra,
    Patterns,
    Reference,
    Shortcuts,
    Embed,
    HandIn,
    StudentLink,
    GradeClass,
    FailingRun,
}

pub enum Notice {
    Done(String),
    Failed(String),
    Remark(&'static str),
    /// A text, and a button's name and effect.
    Offer(String, &'static str, Callback<()>),
}
