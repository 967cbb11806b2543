//! From a file's bytes to the submissions in it.

use super::{
    HAND_IN_LINK, HandIn, MAX_BYTES, Stored, Submission, is_junk, is_zip, read_submission, size_limit,
};
use tertium_exercise::archive::{Entry, unzip};
use tertium_report::SourceFile;

/// What a zip may hold.
struct Bounds {
    files: usize,
    /// The bytes that are inflated, which take time.
    inflated: usize,
    /// The bytes of the hand-ins, which take memory.
    kept: usize,
}

const CLASS: Bounds = Bounds { files: 20_000, inflated: 1 << 30, kept: 256 << 20 };
/// A student's own zip, within a platform's.
const STUDENT: Bounds = Bounds { files: 32, inflated: 8 << 20, kept: 2 << 20 };
const MAX_STUDENT_ZIP_BYTES: usize = 16 << 20;

/// A zip gives a submission for each of its files, and a list of hand-in links one for each link.
/// Nothing fails: a file that cannot be read gives a submission that says why.
pub fn collect(name: &str, modified: Option<u64>, bytes: &[u8]) -> Vec<Submission> {
    match is_zip(name) {
        _ if bytes.len() > size_limit(name) => vec![Submission::too_large(name, size_limit(name))],
        true => from_zip(name, bytes, true, &mut 0),
        false => from_text(name, modified, bytes),
    }
}

fn unreadable(name: &str, reason: &str) -> Vec<Submission> {
    vec![Submission::unreadable(name, reason)]
}

/// UTF-8, or UTF-16 after a byte order mark. `encoding_rs` would bring all its tables into the page.
fn decoded(bytes: &[u8]) -> String {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (u16::from_le_bytes, rest),
        [0xFE, 0xFF, rest @ ..] => (u16::from_be_bytes, rest),
        _ => return String::from_utf8_lossy(bytes).into(),
    };
    String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}

fn from_text(name: &str, modified: Option<u64>, bytes: &[u8]) -> Vec<Submission> {
    let file = SourceFile { name: name.into(), text: decoded(bytes) };
    let submission = |hand_in| Submission { file: name.into(), modified, hand_in };
    let mut links: Vec<_> = HAND_IN_LINK.find_all(&file.text).collect();
    // A web page has a link twice: as its address and as its text.
    links.dedup();
    if links.len() < 2 || file.text.trim_start().starts_with('{') {
        return vec![submission(read_submission(&file))];
    }
    let (mut found, mut used) = (Vec::new(), 0);
    for link in links {
        found.push(submission(HandIn::from_link(link).map_err(|error| error.message().into())));
        used += weight(&found[found.len() - 1..]);
        if used > 4 * MAX_BYTES {
            return unreadable(name, "its links hold more than 4 MB together");
        }
    }
    found
}

/// About the memory that they take. A short link can hold much.
fn weight(found: &[Submission]) -> usize {
    found.iter().map(|it| it.file.len() + it.hand_in.as_ref().map_or(0, |it| it.to_file().len())).sum()
}

fn from_zip(name: &str, bytes: &[u8], is_outer: bool, inflated: &mut usize) -> Vec<Submission> {
    let (bounds, mut found) = (if is_outer { CLASS } else { STUDENT }, Vec::new());
    let outcome = unzip(bytes, &mut |entries| {
        let entries: Vec<_> = entries.iter().filter(|entry| !is_junk(&entry.name)).collect();
        if !(1..=bounds.files).contains(&entries.len()) {
            let reason = format!("it holds {} files, and may hold 1 to {}", entries.len(), bounds.files);
            found = unreadable(name, &reason);
            return;
        }
        let (most_inflated, mut kept) = (*inflated + bounds.inflated, 0);
        for entry in entries {
            let file = format!("{name}/{}", entry.name);
            let more = match () {
                () if *inflated > most_inflated || kept > bounds.kept => {
                    unreadable(&file, "the files before it in the zip are too large together")
                }
                () if is_zip(&file) && !is_outer => unreadable(&file, "it is a zip within two others"),
                () => from_entry(&file, entry, inflated),
            };
            kept += weight(&more);
            found.extend(more);
        }
    });
    outcome.map_or_else(|reason| unreadable(name, reason), |()| found)
}

fn from_entry(file: &str, entry: &Entry, inflated: &mut usize) -> Vec<Submission> {
    let limit = if is_zip(file) { MAX_STUDENT_ZIP_BYTES } else { MAX_BYTES };
    if entry.size > limit as u64 {
        return vec![Submission::too_large(file, limit)];
    }
    *inflated += entry.size as usize;
    match entry.content() {
        Ok(bytes) if is_zip(file) => from_zip(file, &bytes, false, inflated),
        Ok(bytes) => from_text(file, entry.modified, &bytes),
        Err(reason) => unreadable(file, reason),
    }
}
