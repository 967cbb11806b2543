//! Text as a URL fragment: a tag, a version, `=`, and the text compressed by zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Browsers refuse addresses that are much longer.
const MAX_LENGTH: usize = 1_000_000;
const COMPRESSION_LEVEL: u8 = 6;

/// One kind of link.
pub struct Codec {
    pub tag: &'static str,
    pub version: u32,
    /// The most text that a link may hold.
    pub max_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    TooLarge,
    Newer,
}

impl LinkError {
    pub fn message(&self) -> &'static str {
        match self {
            LinkError::Damaged => "This link is damaged, perhaps cut short. Ask for it again, whole.",
            LinkError::TooLarge => "This link holds more than Tertium can open.",
            LinkError::Newer => "This link is from a newer Tertium than this one.",
        }
    }
}

impl Codec {
    /// The fragment, without `#`. `None` if the text is too large for a link that opens again.
    pub fn encode(&self, text: &str) -> Option<String> {
        let payload = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL));
        let fragment = format!("{}{}={payload}", self.tag, self.version);
        (fragment.len() <= MAX_LENGTH && text.len() <= self.max_bytes).then_some(fragment)
    }

    pub fn decode(&self, fragment: &str) -> Result<String, LinkError> {
        let (version, payload) = self.split(fragment).ok_or(LinkError::Damaged)?;
        if version != self.version {
            return Err(if version > self.version { LinkError::Newer } else { LinkError::Damaged });
        }
        let compressed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| LinkError::Damaged)?;
        let bytes = decompress_to_vec_zlib_with_limit(&compressed, self.max_bytes).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
        })?;
        String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
    }

    /// Whether the fragment is of this kind, in any version.
    pub fn owns(&self, fragment: &str) -> bool {
        self.split(fragment).is_some()
    }

    /// The fragments of this kind in a text, such as an address, an email or a web page.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let ends = |character: char| !character.is_ascii_alphanumeric() && !"=-_".contains(character);
        let fragments = text.split('#').skip(1).filter_map(move |rest| rest.split(ends).next());
        fragments.filter(|fragment| self.owns(fragment))
    }

    /// The last of them.
    pub fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.find_all(text).last()
    }

    fn split<'f>(&self, fragment: &'f str) -> Option<(u32, &'f str)> {
        let (version, payload) = fragment.strip_prefix(self.tag)?.split_once('=')?;
        Some((version.parse().ok()?, payload))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Codec = Codec { tag: "note", version: 1, max_bytes: 100 };

    #[test]
    fn a_link_gives_back_its_text_and_a_cut_one_nothing() {
        let link = NOTE.encode("¬p").unwrap();
        assert_eq!(NOTE.decode(&link).unwrap(), "¬p");
        assert!((0..link.len()).all(|length| NOTE.decode(&link[..length]) == Err(LinkError::Damaged)));
        assert_eq!(NOTE.decode("note2=anything"), Err(LinkError::Newer));
    }

    #[test]
    fn inflation_is_bounded() {
        let text = " ".repeat(101);
        assert_eq!(NOTE.encode(&text), None);
        let link = Codec { max_bytes: 101, ..NOTE }.encode(&text).unwrap();
        assert_eq!(NOTE.decode(&link), Err(LinkError::TooLarge));
    }

    #[test]
    fn a_link_is_found_in_a_page() {
        assert_eq!(NOTE.find("<a href=\"x/#note1=a-_b\">#top</a>"), Some("note1=a-_b"));
        assert_eq!(NOTE.find("#v1=abc"), None);
    }
}
