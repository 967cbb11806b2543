//! The versioned links and files that carry exercises to students and hand-ins back.

use crate::{Exercise, HandIn};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tertium_link::{Codec, LinkError};

/// The most text in an exercise or a submission.
pub const MAX_BYTES: usize = 1 << 20;

pub const EXERCISE_LINK: Codec = Codec { tag: "exercise", version: 1, max_bytes: MAX_BYTES };
pub const HAND_IN_LINK: Codec = Codec { tag: "handin", version: 1, max_bytes: MAX_BYTES };

/// Read first, since a later version may have any content.
#[derive(Deserialize)]
struct Header {
    tertium: String,
    version: u32,
}

#[derive(Deserialize)]
struct Body<T> {
    content: T,
}

/// A file is JSON, and a link holds the same text.
pub trait Stored: Serialize + DeserializeOwned + Clone {
    const LINK: Codec;

    /// What may leave this machine.
    fn shared(&self) -> Self {
        self.clone()
    }

    fn to_file(&self) -> String {
        let content = serde_json::to_string(&self.shared()).expect("plain data has a JSON form");
        format!(r#"{{"tertium":"{}","version":{},"content":{content}}}"#, Self::LINK.tag, Self::LINK.version)
    }

    fn from_file(text: &str) -> Result<Self, LinkError> {
        if text.len() > MAX_BYTES {
            return Err(LinkError::TooLarge);
        }
        let header: Header = serde_json::from_str(text).map_err(|_| LinkError::Damaged)?;
        match header.version {
            _ if header.tertium != Self::LINK.tag => Err(LinkError::Damaged),
            version if version > Self::LINK.version => Err(LinkError::Newer),
            _ => serde_json::from_str(text).map(|Body { content }| content).map_err(|_| LinkError::Damaged),
        }
    }

    /// The fragment, without `#`. `None` if there is too much for a link.
    fn to_link(&self) -> Option<String> {
        Self::LINK.encode(&self.to_file())
    }

    fn from_link(fragment: &str) -> Result<Self, LinkError> {
        Self::from_file(&Self::LINK.decode(fragment)?)
    }

    /// Reads a text that is such a file, or that holds such a link. An error is a sentence.
    fn find(text: &str) -> Option<Result<Self, &'static str>> {
        if !text.trim_start().starts_with('{') {
            return Some(Self::from_link(Self::LINK.find(text)?).map_err(|error| error.message()));
        }
        Some(Self::from_file(text).map_err(|error| match error {
            LinkError::Newer => "The file is from a newer Tertium than this one.",
            LinkError::Damaged | LinkError::TooLarge => "The file is of another kind, or it is damaged.",
        }))
    }
}

impl Stored for Exercise {
    const LINK: Codec = EXERCISE_LINK;

    /// So no link or file can be made that holds a secret.
    fn shared(&self) -> Exercise {
        self.for_students()
    }
}

impl Stored for HandIn {
    const LINK: Codec = HAND_IN_LINK;
}
