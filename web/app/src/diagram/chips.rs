//! The texts that a trace is drawn with.

use super::trace_layout::{NO_RETURN, TracePage};
use super::{text_width, wrap};
use tertium_protocol::Frame;
use tertium_report::Location;

pub const CHIP_HEIGHT: i32 = 22;
pub const CHIP_PADDING: i32 = 6;
pub const GAP: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Unchanged,
    Changed,
    /// A button that expands this state, or with `None` folds it again.
    Expander(Option<usize>),
    Remark,
    Alarm,
    Fold,
    TopWeight,
    LesserWeight,
    Rule(Option<Location>),
    Input,
    Aside,
    Task,
    /// With the statement.
    Line(Location, String),
    Statement,
}

/// A text on one line.
#[derive(Debug)]
pub struct Chip {
    pub text: String,
    pub role: Role,
    pub x: i32,
    pub y: i32,
    pub width: i32,
}

impl Chip {
    pub fn width_of(text: &str) -> i32 {
        text_width(text) + 2 * CHIP_PADDING
    }

    pub fn new(x: i32, y: i32, text: String, role: Role) -> Chip {
        Chip { width: Chip::width_of(&text), text, role, x, y }
    }

    pub fn around(centre: i32, y: i32, text: String, role: Role) -> Chip {
        Chip::new(centre - Chip::width_of(&text) / 2, y, text, role)
    }
}

/// Sets chips in lines, as words are set in a paragraph.
pub struct Flow {
    pub left: i32,
    pub right: i32,
    pub y: i32,
}

impl Flow {
    pub fn new(left: i32, right: i32) -> Flow {
        Flow { left, right, y: 1 }
    }

    pub fn place_remarks(&mut self, page: &TracePage, frame: &Frame) -> Vec<Chip> {
        let alarm =
            page.point_of_no_return.filter(|index| *index == frame.index).map(|_| (NO_RETURN, Role::Alarm));
        let mut chips = Vec::new();
        for (remark, role) in frame.remarks.iter().map(|remark| (remark.as_str(), Role::Remark)).chain(alarm)
        {
            self.y += GAP;
            let lines = wrap(&remark.replace('`', ""), self.right - self.left - 2 * CHIP_PADDING);
            chips.extend(self.place(lines.into_iter().map(|line| (line, role.clone())).collect()));
        }
        chips
    }

    /// Takes no line if there is no text.
    pub fn place_any(&mut self, texts: Vec<(String, Role)>) -> Vec<Chip> {
        if texts.is_empty() { Vec::new() } else { self.place(texts) }
    }

    /// Starts on a new line, and takes at least one.
    pub fn place(&mut self, texts: Vec<(String, Role)>) -> Vec<Chip> {
        let mut x = self.left;
        let mut chips = Vec::new();
        for (text, role) in texts {
            let width = Chip::width_of(&text);
            if x > self.left && x + width > self.right {
                x = self.left;
                self.y += CHIP_HEIGHT + GAP;
            }
            chips.push(Chip { text, role, x, y: self.y, width });
            x += width + GAP;
        }
        self.y += CHIP_HEIGHT;
        chips
    }
}
