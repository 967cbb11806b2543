//! From arguments to submissions.

use super::Fallible;
use std::io;
use std::path::Path;
use std::time::UNIX_EPOCH;
use tertium::coursework::{HAND_IN_LINK, Submission, collect, is_junk, size_limit};
use walkdir::WalkDir;

pub fn all(arguments: &[String]) -> Fallible<Vec<Submission>> {
    let (mut found, mut links) = (Vec::new(), 0);
    for argument in arguments {
        if HAND_IN_LINK.find(argument).is_some() {
            links += 1;
            found.extend(collect(&format!("link {links}"), None, argument.as_bytes()));
            continue;
        }
        for entry in WalkDir::new(argument).sort_by_file_name() {
            let entry = entry?;
            let (path, name) = (entry.path(), entry.path().display().to_string());
            let is_wanted = match entry.depth() {
                0 => path.is_file(),
                _ => entry.file_type().is_file() && !is_junk(&path.strip_prefix(argument)?.to_string_lossy()),
            };
            if is_wanted {
                let unreadable = |error: io::Error| vec![Submission::unreadable(&name, &error.to_string())];
                found.extend(read(path, &name).unwrap_or_else(unreadable));
            }
        }
    }
    Ok(found)
}

fn read(path: &Path, name: &str) -> io::Result<Vec<Submission>> {
    let metadata = path.metadata()?;
    if metadata.len() > size_limit(name) as u64 {
        return Ok(vec![Submission::too_large(name, size_limit(name))]);
    }
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Ok(collect(name, modified.map(|it| it.as_secs()), &std::fs::read(path)?))
}
