//! How much a string may come to, once each `Replicate` has made its copies.

use std::cell::Cell;

use crate::text::variant::Result;

/// The most items. Each line or dot of an item that lists several counts as one more.
const MAX_PARTS: usize = 200_000;
/// The most characters in them, beyond those of the string itself.
const MAX_COPIED_LEN: usize = 16 << 20;

/// What is left.
pub(super) struct Room {
    parts: Cell<usize>,
    len: Cell<usize>,
}

impl Room {
    pub fn new(text: &str) -> Self {
        Self { parts: MAX_PARTS.into(), len: (MAX_COPIED_LEN + text.len()).into() }
    }

    /// Takes the room of an item or a rule that has `len` characters.
    pub fn take(&self, len: usize) -> Result<()> {
        let left = self.parts.get().checked_sub(1).zip(self.len.get().checked_sub(len));
        let megabytes = MAX_COPIED_LEN >> 20;
        let (parts, len) = left.ok_or_else(|| {
            fault!("too large with all copies: the limits are {MAX_PARTS} items and {megabytes} MB")
        })?;
        self.parts.set(parts);
        self.len.set(len);
        Ok(())
    }
}
