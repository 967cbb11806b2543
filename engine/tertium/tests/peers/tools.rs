//! The examples, and the running of other programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tertium::{Request, SourceFile};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files of a folder of the checkout that have this extension.
pub fn files(folder: &str, extension: &str) -> Vec<SourceFile> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| SourceFile {
        name: path.file_name().unwrap().to_str().unwrap().into(),
        text: fs::read_to_string(path).unwrap(),
    };
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).map(read).collect()
}

pub fn program(text: &str, query: &str) -> Request {
    let file = |(name, text): (&str, &str)| SourceFile { name: name.into(), text: text.into() };
    Request { files: [("main.adb", text), ("main.query", query)].map(file).into(), ..Request::default() }
}

pub fn ada_examples() -> Vec<Request> {
    let read = |file: SourceFile| {
        let query = root().join("examples").join(&file.name).with_extension("query");
        program(&file.text, &fs::read_to_string(query).unwrap())
    };
    let examples: Vec<Request> = files("examples", "adb").into_iter().map(read).collect();
    assert!(examples.len() >= 5);
    examples
}

/// Where one test's tools work. It is kept afterwards, to be looked at.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(name: &str) -> Folder {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers").join(name);
        _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    /// Returns all that it printed. Spaces separate the arguments.
    pub fn run(&self, command: &str) -> String {
        let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
        let path = if name.starts_with("./") { self.0.join(name) } else { name.into() };
        let output = Command::new(path).args(arguments.split_whitespace()).current_dir(&self.0).output();
        let output = output.unwrap_or_else(|error| {
            panic!("cannot run `{name}` ({error}); `./x test` installs GNAT, SPIN and GCC on Debian")
        });
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "`{command}` fails in {}:\n{printed}", self.0.display());
        printed
    }
}
