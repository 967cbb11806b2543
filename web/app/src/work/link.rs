//! A workspace as a URL fragment: `v1=`, then its JSON, compressed by zlib, in URL-safe Base64.

use super::stored::{WorkspaceV1, to_json};
use super::{MAX_PARTS, MAX_TEXT_BYTES, Workspace};
use serde::{Deserialize, Serialize};
use tertium_link::{Codec, LinkError};

const CODEC: Codec = Codec { tag: "v", version: 1, max_bytes: MAX_TEXT_BYTES };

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

/// `None` if the workspace is too large for a link that opens again, or holds an author's secrets.
pub fn encode(workspace: &Workspace, focus: Focus) -> Option<String> {
    if workspace.is_exercise_source() {
        return None;
    }
    let json = to_json(&LinkV1 { workspace: WorkspaceV1::new(workspace), focus });
    CODEC.encode(&json).filter(|_| workspace.parts() <= MAX_PARTS)
}

pub fn decode(fragment: &str) -> Result<(Workspace, Focus), LinkError> {
    let LinkV1 { workspace, focus } =
        serde_json::from_str(&CODEC.decode(fragment)?).or(Err(LinkError::Damaged))?;
    let workspace = workspace.restore().ok_or(LinkError::Damaged)?;
    if workspace.parts() > MAX_PARTS { Err(LinkError::TooLarge) } else { Ok((workspace, focus)) }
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
    fn too_many_formulas_are_refused_both_ways() {
        let crowded = Workspace { properties: vec![String::new(); MAX_PARTS], ..fixture() };
        assert_eq!(encode(&crowded, FOCUS), None);
        let json = to_json(&LinkV1 { workspace: WorkspaceV1::new(&crowded), focus: FOCUS });
        assert_eq!(decode(&CODEC.encode(&json).unwrap()), Err(LinkError::TooLarge));
    }

    #[test]
    fn a_later_version_is_told_apart_from_damage() {
        assert_eq!(decode("v2=anything"), Err(LinkError::Newer));
    }
}
