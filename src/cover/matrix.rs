//! The problem that every engine takes.

/// The index of an item. Primary items come first.
pub(crate) type Item = u32;
/// The index of an option, in the order they were added.
pub(crate) type OptionId = u32;

/// Items, and options that each cover some of them.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    primary_count: usize,
    item_count: usize,
    /// Option `o` covers `entries[starts[o]..starts[o + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Item>,
}

impl Matrix {
    /// A matrix with these items and no option yet.
    pub fn new(primary_count: usize, secondary_count: usize) -> Self {
        Self {
            primary_count,
            item_count: primary_count + secondary_count,
            starts: vec![0],
            entries: Vec::new(),
        }
    }

    /// Adds an option. Its items must be distinct, and one at least must be primary.
    pub fn push_option(&mut self, items: &[Item]) -> OptionId {
        debug_assert!(items.iter().all(|&item| (item as usize) < self.item_count));
        debug_assert!(items.iter().any(|&item| self.is_primary(item)));
        self.entries.extend_from_slice(items);
        self.starts.push(self.entries.len() as u32);
        self.option_count() as OptionId - 1
    }

    pub fn primary_count(&self) -> usize {
        self.primary_count
    }

    pub fn item_count(&self) -> usize {
        self.item_count
    }

    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_primary(&self, item: Item) -> bool {
        (item as usize) < self.primary_count
    }

    /// The items that `option` covers.
    pub fn items_of(&self, option: OptionId) -> &[Item] {
        let option = option as usize;
        &self.entries[self.starts[option] as usize..self.starts[option + 1] as usize]
    }

    /// The items of each option, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &[Item]> + Clone {
        (0..self.option_count() as OptionId).map(|option| self.items_of(option))
    }
}
