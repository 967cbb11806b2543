//! A workspace as a URL fragment: `v1=`, then its JSON, compressed by zlib, in URL-safe Base64.

use super::stored::{WorkspaceV1, to_json};
use super::{MAX_PARTS, MAX_TEXT_BYTES, Workspace};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

/// Browsers refuse addresses that are much longer.
const MAX_LENGTH: usize = 1_000_000;
const COMPRESSION_LEVEL: u8 = 6;

/// What the sender was looking at. It is part of the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub row: Option<FocusedRow>,
    /// A state of the row's first trace.
    pub step: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FocusedRow {
    Property(usize),
    Problem(usize),
    DeadEnd,
}

#[derive(Serialize, Deserialize)]
struct LinkV1 {
    workspace: WorkspaceV1,
    #[serde(default)]
    focus: Focus,
}

#[derive(Debug, PartialEq)]
pub enum LinkError {
    Damaged,
    TooLarge,
    Newer,
}

impl LinkError {
    pub fn message(&self) -> &'static str {
        match self {
            LinkError::Damaged => "This link is damaged, perhaps cut short. Ask for it again, whole.",
            LinkError::TooLarge => "This link holds more than the page can open.",
            LinkError::Newer => "This link is from a newer Tertium than this one.",
        }
    }
}

/// `None` if the workspace is too large for a link that opens again.
pub fn encode(workspace: &Workspace, focus: Focus) -> Option<String> {
    let json = to_json(&LinkV1 { workspace: WorkspaceV1::new(workspace), focus });
    let fragment = pack(json.as_bytes());
    let fits = fragment.len() <= MAX_LENGTH && json.len() <= MAX_TEXT_BYTES && workspace.parts() <= MAX_PARTS;
    fits.then_some(fragment)
}

pub fn decode(fragment: &str) -> Result<(Workspace, Focus), LinkError> {
    let (version, payload) = fragment.split_once('=').ok_or(LinkError::Damaged)?;
    match version.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
        Some(1) => {}
        Some(2..) => return Err(LinkError::Newer),
        Some(0) | None => return Err(LinkError::Damaged),
    }
    let compressed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| LinkError::Damaged)?;
    let json = decompress_to_vec_zlib_with_limit(&compressed, MAX_TEXT_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
    })?;
    let stored = str::from_utf8(&json).ok().and_then(|json| serde_json::from_str(json).ok());
    let LinkV1 { workspace, focus } = stored.ok_or(LinkError::Damaged)?;
    let workspace = workspace.restore().ok_or(LinkError::Damaged)?;
    if workspace.parts() > MAX_PARTS { Err(LinkError::TooLarge) } else { Ok((workspace, focus)) }
}

fn pack(json: &[u8]) -> String {
    format!("v1={}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, COMPRESSION_LEVEL)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::stored::fixture;
    use tertium_report::AlgebraChoice;

    const FOCUS: Focus = Focus { row: Some(FocusedRow::Property(1)), step: Some(2) };

    #[test]
    fn a_version_1_link_opens_whole() {
        assert_eq!(decode(include_str!("../../fixtures/link-v1.txt").trim()), Ok((fixture(), FOCUS)));
    }

    #[test]
    fn a_link_gives_back_its_workspace() {
        let workspace = Workspace { algebra: Some(AlgebraChoice::BuiltIn("2x2".into())), ..fixture() };
        assert_eq!(decode(&encode(&workspace, FOCUS).unwrap()), Ok((workspace, FOCUS)));
    }

    #[test]
    fn a_link_cut_anywhere_is_damaged() {
        let link = encode(&fixture(), FOCUS).unwrap();
        for length in 0..link.len() {
            assert_eq!(decode(&link[..length]), Err(LinkError::Damaged), "cut at {length}");
        }
    }

    #[test]
    fn a_changed_character_never_gives_another_workspace() {
        let link = encode(&fixture(), FOCUS).unwrap();
        for at in 0..link.len() {
            let changed = format!("{}A{}", &link[..at], &link[at + 1..]);
            assert!(
                decode(&changed).ok().is_none_or(|opened| opened == (fixture(), FOCUS)),
                "changed at {at}"
            );
        }
    }

    #[test]
    fn a_link_needs_a_model() {
        let empty = Workspace { files: Vec::new(), ..fixture() };
        assert_eq!(decode(&encode(&empty, FOCUS).unwrap()), Err(LinkError::Damaged));
    }

    #[test]
    fn inflation_is_bounded() {
        assert_eq!(decode(&pack(&vec![b' '; MAX_TEXT_BYTES + 1])), Err(LinkError::TooLarge));
    }

    #[test]
    fn too_many_formulas_are_refused_both_ways() {
        let crowded = Workspace { properties: vec![String::new(); MAX_PARTS], ..fixture() };
        assert_eq!(encode(&crowded, FOCUS), None);
        let json = to_json(&LinkV1 { workspace: WorkspaceV1::new(&crowded), focus: FOCUS });
        assert_eq!(decode(&pack(json.as_bytes())), Err(LinkError::TooLarge));
    }

    #[test]
    fn a_later_version_is_told_apart_from_damage() {
        assert_eq!(decode("v2=anything"), Err(LinkError::Newer));
    }
}
