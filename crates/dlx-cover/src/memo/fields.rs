//! What a state must say about each item, as a field of bits.
//!
//! Every kind of field is laid out so that one test serves: an option fits a state if the state has
//! none of the option's *conflict* bits.
//!
//! ```text
//!   kind       field                                     an option conflicts with
//!   once       1 when covered                            that bit
//!   colour     0, a code, or all ones (no colour)        the bits outside its own code
//!   counter    uses + bias; the top bit means "full"     the top bit
//!   flag       1 when covered, once or more              nothing
//! ```
//!
//! All codes of an item have the same number of ones, so none lies within another.

use foldhash::HashMap;

use crate::{Colour, Item, Matrix, Multiplicity, transpose::Transpose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// Any number of its options may be chosen, so there is nothing to say.
    Absent,
    Once,
    Flag,
    Counter {
        max: u32,
    },
    Colour {
        colours: u32,
        width: u32,
    },
}

/// What an option demands of one field, and does to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    pub conflict: u64,
    pub set: u64,
    pub add: u64,
}

impl Field {
    pub fn width(self) -> u32 {
        match self {
            Self::Absent => 0,
            Self::Once | Self::Flag => 1,
            Self::Counter { max } => max.next_power_of_two().ilog2() + 1,
            Self::Colour { width, .. } => width,
        }
    }

    /// All bits of the field.
    pub fn mask(self) -> u64 {
        (1 << self.width()) - 1
    }

    /// Its value while no option covers the item.
    pub fn bias(self) -> u64 {
        match self {
            Self::Counter { max } => u64::from(max.next_power_of_two() - max),
            _ => 0,
        }
    }

    /// About how many bits of information it holds.
    pub fn entropy(self) -> f64 {
        match self {
            Self::Absent => 0.0,
            Self::Once | Self::Flag => 1.0,
            Self::Counter { max } => f64::from(max + 1).log2(),
            Self::Colour { colours, .. } => f64::from(colours.max(2)).log2(),
        }
    }
}

/// The field of each item.
pub(super) struct Fields {
    by_item: Vec<Field>,
    codes: HashMap<(Item, Colour), u64>,
}

impl Fields {
    pub fn new(matrix: &Matrix, transpose: &Transpose) -> Self {
        let field = |item| {
            let options = transpose.options_of(item).len() as u32;
            match matrix.multiplicity(item) {
                Multiplicity { max: 1, .. } => Field::Once,
                Multiplicity { min: 0, max } if max >= options => Field::Absent,
                Multiplicity { min: 1, max } if max >= options => Field::Flag,
                Multiplicity { max, .. } => Field::Counter { max: max.min(options) },
            }
        };
        let mut by_item = Vec::from_iter((0..matrix.item_count() as Item).map(field));
        let (coloured, mut codes) = (matrix.coloured_items(), HashMap::default());
        for pairs in coloured.chunk_by(|a, b| a.0 == b.0) {
            let count = |width: u64| (0..width / 2).fold(1, |n, k| n * (width - k) / (k + 1));
            let width = (2..)
                .find(|&width| count(width.into()) >= pairs.len() as u64)
                .expect("codes abound");
            let field = Field::Colour { colours: pairs.len() as u32, width };
            by_item[pairs[0].0 as usize] = field;
            let is_code = |word: &u64| word.count_ones() == field.width() / 2;
            codes.extend(pairs.iter().copied().zip((0..field.mask()).filter(is_code)));
        }
        Self { by_item, codes }
    }

    pub fn of(&self, item: Item) -> Field {
        self.by_item[item as usize]
    }

    /// The effect of covering `item`, perhaps with a `colour`.
    pub fn effect(&self, item: Item, colour: Option<Colour>) -> Effect {
        let (field, none) = (self.of(item), Effect::default());
        let all = field.mask();
        match (field, colour) {
            (Field::Absent | Field::Flag, _) => Effect { set: all, ..none },
            (Field::Counter { .. }, _) => Effect { conflict: all ^ all >> 1, add: 1, ..none },
            (_, None) => Effect { conflict: all, set: all, ..none },
            (_, Some(colour)) => {
                let code = self.codes[&(item, colour)];
                Effect { conflict: all ^ code, set: code, ..none }
            }
        }
    }
}
