//! The rows of a table that another program holds, such as a data frame.

use super::{
    ReadOptions, Record,
    column::{Column, Kind},
    item::Item,
    label::Role,
    sniff,
};
use crate::{grid::Puzzle, text::error::ReadError};

/// What the name of a table's column tells.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Heading(Column);

impl Heading {
    pub fn of(name: &str) -> Self {
        Self(Column::of(name.as_bytes()))
    }

    /// How likely its column is to hold the puzzles, from 0 for not at all.
    pub fn rank(self) -> u8 {
        match self.0.role {
            Role::Puzzle => 2,
            Role::Board => 1,
            _ => 0,
        }
    }

    /// Whether its column may state boxes or a rule, if it holds only numbers or if it does not.
    pub fn may_matter(self, holds_numbers: bool) -> bool {
        self.0.kind > if holds_numbers { Kind::Unknown } else { Kind::Remark }
    }
}

impl ReadOptions {
    /// Reads the [one](Self::one) puzzle in `text`, under the other `fields` of its row, each a name and
    /// a value. As in a file, they may state its boxes, and one that tells of a rule is an error.
    #[doc(hidden)]
    pub fn row<'f>(
        &self,
        text: &str,
        fields: impl Iterator<Item = (&'f str, &'f str)>,
    ) -> Result<Puzzle, ReadError> {
        let fields = fields.map(|(name, value)| (Heading::of(name).0, name, value.as_bytes()));
        let mut fields = fields.filter(|(column, _, value)| !column.is_idle(value)).peekable();
        if fields.peek().is_none() {
            return self.one(text);
        }
        let items = sniff::field(text.as_bytes(), text.as_bytes(), Role::Puzzle, self);
        let Ok([mut item]) = <[Item; 1]>::try_from(items) else {
            return self.one(text).and(Err(fault!("the puzzle field holds no puzzle")));
        };
        for (column, name, value) in fields {
            column.apply(&mut item, name.as_bytes(), value, value, self);
        }
        Ok(Record::of(item, self, &mut None)?.puzzle)
    }
}
