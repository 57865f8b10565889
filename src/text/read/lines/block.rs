//! The lines that wait to be assembled, with the gaps between them.

use std::{collections::VecDeque, ops::Add};

use super::Row;
use crate::{
    grid::Shape,
    text::read::{Outcome, label::Role},
};

/// Enough rows to see the largest grid, with a line between its rows, and the grid after it.
const LOOKAHEAD: usize = 256;

/// How strongly two lines are set apart. A grid's own gaps are weaker than those around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap(u8);

impl Gap {
    pub const NONE: Self = Self(0);
    pub const RULE: Self = Self(1);
    pub const BLANK: Self = Self(2);
    /// A title, or the end of the input: no grid goes on across it.
    pub const WALL: Self = Self(u8::MAX);
}

impl Add for Gap {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

pub enum Content {
    Row(Row),
    /// What a line of whole puzzles gave.
    Records(Vec<Outcome>),
}

/// A line, with what came before it.
pub struct Entry {
    pub content: Content,
    pub gap: Gap,
    pub role: Role,
    pub boxes: Option<Shape>,
}

/// Rows that may make up grids. Only its last entry can be of another kind, or after a wall.
#[derive(Default)]
pub struct Block {
    pub entries: VecDeque<Entry>,
    /// The gap after the last entry, so far.
    pub gap: Gap,
    /// Whether a row has turned out to be a heading.
    pub has_headings: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether further lines could not change how the first entry is read.
    pub fn is_whole(&self) -> bool {
        self.entries.back().is_some_and(|last| {
            self.gap == Gap::WALL
                || matches!(last.content, Content::Records(_))
                || self.entries.len() >= LOOKAHEAD
        })
    }

    pub fn push(&mut self, content: Content, role: Role, boxes: Option<Shape>) {
        self.entries.push_back(Entry { content, gap: std::mem::take(&mut self.gap), role, boxes });
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap + gap;
    }

    /// Ends the grid in progress.
    pub fn close(&mut self) {
        self.gap = Gap::WALL;
    }
}
