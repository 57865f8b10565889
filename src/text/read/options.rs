//! What the caller can tell the reader to settle ambiguous input.

use super::Alphabet;
use crate::grid::Shape;

/// Settles input that is ambiguous. The default detects everything.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) shape: Option<Shape>,
    pub(super) alphabet: Option<Alphabet>,
}

impl ReadOptions {
    /// Every puzzle has this size and these boxes; any other is an error.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = Some(shape);
        self
    }

    /// Digits are written with these symbols.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.alphabet = Some(alphabet);
        self
    }
}
