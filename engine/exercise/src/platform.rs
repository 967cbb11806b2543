//! What the name of a file in a learning platform's download says.

/// The account that uploaded a file. Unlike the name in a hand-in, a student cannot choose it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uploader {
    pub name: String,
    pub id: String,
    /// Greater for a later upload, where the platform numbers them.
    pub upload: u64,
}

/// Whether an archiver or a file manager left this path behind. It is relative to a folder or a zip.
pub fn is_junk(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| {
        part.starts_with('.') && !matches!(part, "." | "..")
            || part.ends_with('~')
            || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part)
    })
}

/// The outermost match counts, since a student chooses the names within.
pub fn uploader(path: &str) -> Option<Uploader> {
    let (mut parts, mut is_in_zip) = (path.split(['/', '\\']).peekable(), false);
    while let Some(part) = parts.next() {
        // The lecturer names the folders and the outer zip, which must not make a class one student.
        let is_zip = crate::is_zip(part);
        let is_upload = parts.peek().is_none() || is_zip && is_in_zip;
        if let Some(found) = canvas(part).filter(|_| is_upload).or_else(|| moodle(part)) {
            return Some(found);
        }
        is_in_zip |= is_zip;
    }
    None
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_1234_assignsubmission_file_`, as a folder or before the file's own name.
fn moodle(part: &str) -> Option<Uploader> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then(|| Uploader { name: name.into(), id: id.into(), upload: 0 })
}

/// `fullname_1234_56789_model.smv` or `fullname_1234_link.html`, perhaps with `LATE` after the name.
fn canvas(part: &str) -> Option<Uploader> {
    let mut fields = part.split('_').filter(|field| *field != "LATE");
    let (name, id, third) = (fields.next()?, fields.next()?, fields.next()?);
    let upload = match third {
        "link.html" | "text.html" => 0,
        // A date, as in `lab_2027_01_final`, is no number of an upload.
        _ if third.len() > 2 => fields.next().and(third.parse().ok())?,
        _ => return None,
    };
    let is_name = !name.is_empty() && !name.contains(|it: char| it.is_uppercase() || it == ' ');
    (is_name && is_number(id)).then(|| Uploader { name: name.into(), id: id.into(), upload })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_their_uploaders() {
        for (path, expected) in [
            ("all.zip/Full Name_12_assignsubmission_file_/other_7_800_a.smv", Some(("Full Name", "12", 0))),
            ("Full Name_12_assignsubmission_file_a.smv", Some(("Full Name", "12", 0))),
            ("fullname_LATE_12_3456_a-1.smv", Some(("fullname", "12", 3456))),
            ("fullname_12_3456_Other_7_assignsubmission_file_a.smv", Some(("fullname", "12", 3456))),
            ("fullname_12_link.html", Some(("fullname", "12", 0))),
            ("cs_101_2027_a/cs_101_2027_all.zip/a.smv", None),
            ("all.zip/fullname_12_3456_a.zip/other_7_800_a.smv", Some(("fullname", "12", 3456))),
            ("lab_2027_01_final/student_1_2.smv", None),
        ] {
            let found = uploader(path);
            assert_eq!(found.as_ref().map(|it| (&*it.name, &*it.id, it.upload)), expected, "{path}");
        }
    }
}
