//! From arguments to submissions. Nothing is unpacked to disk.

use super::Fallible;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;
use tertium::SourceFile;
use tertium::coursework::{HAND_IN_LINK, HandIn, MAX_BYTES, is_junk, read_submission};
use walkdir::WalkDir;
use zip::ZipArchive;

/// A student's own zip, within a platform's, may hold this many files.
const MOST_INNER_FILES: usize = 32;
const MOST_FILES: usize = 20_000;
/// The most that one zip may inflate to.
const MOST_INFLATED: usize = 1 << 30;

pub struct Submission {
    pub file: String,
    pub modified: Option<u64>,
    pub hand_in: Result<HandIn, String>,
}

pub fn all(arguments: &[String]) -> Fallible<Vec<Submission>> {
    let mut found = Vec::new();
    for (argument, number) in arguments.iter().zip(1..) {
        if HAND_IN_LINK.find(argument).is_some() {
            found.push(submission(format!("link {number}"), None, Ok(argument.clone().into())));
            continue;
        }
        for entry in WalkDir::new(argument).sort_by_file_name() {
            let entry = entry?;
            let (path, name) = (entry.path(), entry.path().display().to_string());
            let is_wanted = match entry.depth() {
                0 => path.is_file(),
                _ => entry.file_type().is_file() && !is_junk(&path.strip_prefix(argument)?.to_string_lossy()),
            };
            if is_wanted && is_zip(&name) {
                let outcome = unzip(&name, File::open(path)?, true, &mut { MOST_INFLATED }, &mut found);
                found.extend(outcome.err().map(|error| submission(name, None, Err(error))));
            } else if is_wanted {
                found.push(submission(
                    name,
                    modified(path),
                    File::open(path).map_err(Into::into).and_then(head),
                ));
            }
        }
    }
    Ok(found)
}

fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

fn modified(path: &Path) -> Option<u64> {
    Some(path.metadata().ok()?.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs())
}

/// Since 1970. A zip records no time zone, so its times are taken as UTC.
fn seconds(time: zip::DateTime) -> u64 {
    // Years that start in March end with their leap day.
    let months = u64::from(time.year()) * 12 + u64::from(time.month()) - 3;
    let (year, month) = (months / 12, months % 12);
    let days =
        year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + u64::from(time.day());
    let clock =
        [time.hour(), time.minute(), time.second()].into_iter().fold(0, |sum, it| sum * 60 + u64::from(it));
    (days - 719_469) * 86_400 + clock
}

fn head(reader: impl Read) -> Fallible<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        Err(format!("it is larger than {} MB", MAX_BYTES >> 20).into())
    } else {
        Ok(bytes)
    }
}

fn submission(file: String, modified: Option<u64>, bytes: Fallible<Vec<u8>>) -> Submission {
    let hand_in = bytes.map_err(|error| format!("The file cannot be read: {error}.")).and_then(|bytes| {
        read_submission(&SourceFile { name: file.clone(), text: encoding_rs::UTF_8.decode(&bytes).0.into() })
    });
    Submission { file, modified, hand_in }
}

fn unzip(
    name: &str,
    reader: impl Read + Seek,
    is_outer: bool,
    room: &mut usize,
    found: &mut Vec<Submission>,
) -> Fallible<()> {
    let mut archive = ZipArchive::new(reader)?;
    let inner_name = |index| Ok((index, archive.name_for_index(index).ok_or("it is damaged")??.into_owned()));
    let mut entries: Vec<(usize, String)> = (0..archive.len()).map(inner_name).collect::<Fallible<_>>()?;
    entries.retain(|(_, inner)| !inner.ends_with('/') && !is_junk(inner));
    let most = if is_outer { MOST_FILES } else { MOST_INNER_FILES };
    if entries.len() > most {
        return Err(format!("it holds more than {most} files").into());
    }
    for (index, inner) in entries {
        let file = format!("{name}/{inner}");
        let modified = archive.by_index_raw(index).ok().and_then(|entry| entry.last_modified()).map(seconds);
        let bytes = archive.by_index(index).map_err(Into::into).and_then(head);
        *room =
            room.checked_sub(bytes.as_ref().map_or(MAX_BYTES, Vec::len)).ok_or("it inflates to over 1 GB")?;
        match bytes {
            Ok(bytes) if is_outer && is_zip(&inner) => {
                let outcome = unzip(&file, Cursor::new(bytes), false, room, found);
                found.extend(outcome.err().map(|error| submission(file, None, Err(error))));
            }
            bytes => found.push(submission(file, modified, bytes)),
        }
    }
    Ok(())
}
