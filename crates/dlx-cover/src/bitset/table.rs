//! The matrix as bit masks.
//!
//! A table numbers some of the options from 0, and has a mask of them for each *column*:
//!
//! ```text
//!   column                       the options in its mask
//!   an item                      those that cover the item
//!   an item with a colour        those that cover the item, but not in that colour
//!   the last                     all
//! ```
//!
//! So each entry of an option has one column, which holds the options that it rules out.

use std::ops::Range;

use super::bits::{BLOCK_WORDS, WORD_BITS};
use crate::{Colour, Item, Matrix, OptionId};

/// The numbering of the columns, which all tables of a matrix share.
pub(super) struct Columns {
    /// The item and colour of the columns that follow the plain items', sorted.
    coloured: Vec<(Item, Colour)>,
    of_entry: Vec<u32>,
    count: usize,
}

impl Columns {
    pub fn new(matrix: &Matrix) -> Self {
        let coloured = matrix.coloured_items().to_vec();
        let numbers = foldhash::HashMap::from_iter(
            coloured.iter().copied().zip(matrix.item_count() as u32..),
        );
        let column = |(entry, &item): (usize, &Item)| {
            matrix.colour(entry).map_or(item, |colour| numbers[&(item, colour)])
        };
        let of_entry = matrix.entries().iter().enumerate().map(column).collect();
        Self { of_entry, count: matrix.item_count() + coloured.len() + 1, coloured }
    }

    pub fn count_for(matrix: &Matrix) -> usize {
        matrix.item_count() + matrix.coloured_items().len() + 1
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Each item that has colours, with their columns.
    pub fn by_item(&self) -> impl Iterator<Item = (Item, Range<usize>)> {
        let mut end = self.everything() - self.coloured.len();
        self.coloured.chunk_by(|a, b| a.0 == b.0).map(move |own| {
            end += own.len();
            (own[0].0, end - own.len()..end)
        })
    }

    /// The column that holds every option.
    pub fn everything(&self) -> usize {
        self.count - 1
    }

    #[inline(always)]
    pub fn of(&self, matrix: &Matrix, option: OptionId) -> &[u32] {
        &self.of_entry[matrix.entries_of(option)]
    }
}

/// The masks for some of a matrix's options.
#[derive(Default)]
pub(super) struct Table {
    /// The matrix's option for each bit, in increasing order.
    pub options: Vec<OptionId>,
    /// The words in one mask.
    pub width: usize,
    /// The mask of each column, end to end.
    masks: Vec<u64>,
    /// For each item, the blocks outside which its mask is zero, once they have been found.
    spans: Vec<Range<u32>>,
}

impl Table {
    /// Makes this the table of `options`, with masks of `width` words.
    #[inline]
    pub fn fill(
        &mut self,
        matrix: &Matrix,
        columns: &Columns,
        options: impl Iterator<Item = OptionId>,
        width: usize,
    ) {
        self.options.clear();
        self.options.extend(options);
        self.width = width;
        self.masks.clear();
        self.masks.resize(columns.count * width, 0);
        let masks = &mut self.masks[..];

        for (bit, &option) in self.options.iter().enumerate() {
            let mut add =
                |column| masks[column * width + bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
            add(columns.everything());
            matrix.items_of(option).iter().for_each(|&item| add(item as usize));
            if matrix.has_colours() {
                columns.of(matrix, option).iter().for_each(|&column| add(column as usize));
            }
        }
        // So far a coloured column holds the options that agree with it.
        for (column, &(item, _)) in (matrix.item_count()..).zip(&columns.coloured) {
            for word in 0..width {
                masks[column * width + word] ^= masks[item as usize * width + word];
            }
        }
    }

    pub fn find_spans(&mut self, items: usize) {
        self.spans.clear();
        self.spans.extend(self.masks.chunks_exact(self.width).take(items).map(|mask| {
            let blocks = mask.as_chunks::<BLOCK_WORDS>().0;
            let end = blocks.iter().rposition(|&it| it != [0; _]).map_or(0, |last| last + 1);
            blocks[..end].iter().position(|&it| it != [0; _]).unwrap_or(0) as u32..end as u32
        }));
    }

    /// Whole blocks of words that hold all options of `item`.
    #[inline(always)]
    pub fn span(&self, item: usize) -> Range<usize> {
        let Range { start, end } = self.spans[item];
        start as usize * BLOCK_WORDS..end as usize * BLOCK_WORDS
    }

    #[inline(always)]
    pub fn word_of(&self, column: usize, index: usize) -> u64 {
        self.masks[column * self.width + index]
    }

    #[inline(always)]
    pub fn mask(&self, column: usize) -> &[u64] {
        &self.masks[column * self.width..][..self.width]
    }

    /// The mask of `column` in a table that is one word wide.
    #[inline(always)]
    pub fn word(&self, column: usize) -> u64 {
        debug_assert_eq!(self.width, 1);
        self.masks[column]
    }
}
