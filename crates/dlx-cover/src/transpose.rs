//! The matrix, read by item.

use super::{Item, Matrix, OptionId, lists::Lists};

/// The options of each item, in order.
pub struct Transpose(Lists<OptionId>);

impl Transpose {
    pub fn new(matrix: &Matrix) -> Self {
        Self(Lists::transposing(matrix.item_count(), matrix.options()))
    }

    #[inline]
    pub fn options_of(&self, item: Item) -> &[OptionId] {
        self.0.get(item as usize)
    }
}
