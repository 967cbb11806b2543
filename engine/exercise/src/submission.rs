use crate::{HandIn, MAX_BYTES};
use serde::{Deserialize, Serialize};

/// A whole class's download is read into memory.
const MAX_ZIP_BYTES: usize = 512 << 20;

/// A file or link that a student handed in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    /// With the zips and folders around it.
    pub file: String,
    /// In seconds since 1970.
    pub modified: Option<u64>,
    /// An error is a sentence.
    pub hand_in: Result<HandIn, String>,
}

impl Submission {
    pub fn unreadable(file: &str, reason: &str) -> Submission {
        let hand_in = Err(format!("The file cannot be read: {reason}."));
        Submission { file: file.into(), modified: None, hand_in }
    }

    pub fn too_large(file: &str, limit: usize) -> Submission {
        Submission::unreadable(file, &format!("it is larger than {} MB", limit >> 20))
    }
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// The most bytes that are worth reading of a file with this name.
pub fn size_limit(name: &str) -> usize {
    if is_zip(name) { MAX_ZIP_BYTES } else { MAX_BYTES }
}
