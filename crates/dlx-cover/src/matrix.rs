//! A problem without its labels, as the engines take it.

#![allow(missing_docs, reason = "the crate's docs hide this module's types")]

use std::{num::NonZeroU32, ops::Range, sync::OnceLock};

/// The index of an item. Primary items come first.
#[doc(hidden)]
pub type Item = u32;
/// The index of an option, in the order they were added.
#[doc(hidden)]
pub type OptionId = u32;
/// A colour. Any number of options may share a secondary item if they give it the same one.
#[doc(hidden)]
pub type Colour = NonZeroU32;

/// How many of a solution's options cover an item: `min..=max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Multiplicity {
    pub min: u32,
    pub max: u32,
}

impl Multiplicity {
    /// That of an ordinary primary item.
    pub const ONCE: Self = Self { min: 1, max: 1 };
    /// That of a secondary item, where it has no colour.
    pub const AT_MOST_ONCE: Self = Self { min: 0, max: 1 };

    /// What remains of this after `uses` options, which may be nothing: `0..=0`.
    pub fn after(self, uses: u32) -> Self {
        Self { min: self.min.saturating_sub(uses), max: self.max.saturating_sub(uses) }
    }

    /// The ways to pick the first of these uses from a list of `options`. An item that needs n
    /// cannot start with one of the last n - 1, and one that needs none may also pick nothing.
    pub fn branches(self, options: u32) -> u32 {
        (options + 1).saturating_sub(self.min)
    }
}

/// Items, and options that each cover some of them.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Matrix {
    primary_count: usize,
    item_count: usize,
    /// Option `o` covers `entries[starts[o]..starts[o + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Item>,
    /// By entry, as far as the last one that has a colour.
    colours: Vec<Option<Colour>>,
    /// By primary item, as far as the last one that is not [`Multiplicity::ONCE`].
    multiplicities: Vec<Multiplicity>,
    coloured: OnceLock<Vec<(Item, Colour)>>,
}

impl Matrix {
    /// A matrix with these items and no option yet.
    pub fn new(primary_count: usize, secondary_count: usize) -> Self {
        Self {
            primary_count,
            item_count: primary_count + secondary_count,
            starts: vec![0],
            entries: Vec::new(),
            colours: Vec::new(),
            multiplicities: Vec::new(),
            coloured: OnceLock::new(),
        }
    }

    /// Adds an option. Its items must be distinct, and one at least must be primary.
    #[inline]
    pub fn push_option(&mut self, items: &[Item]) -> OptionId {
        debug_assert!(items.iter().all(|&item| (item as usize) < self.item_count));
        debug_assert!(items.iter().any(|&item| self.is_primary(item)));
        self.entries.extend_from_slice(items);
        self.starts.push(self.entries.len() as u32);
        self.option_count() as OptionId - 1
    }

    /// Gives a colour to an [entry](Self::entries) whose item is secondary.
    pub fn set_colour(&mut self, entry: usize, colour: Colour) {
        debug_assert!(!self.is_primary(self.entries[entry]));
        self.colours.resize(self.colours.len().max(entry + 1), None);
        self.colours[entry] = Some(colour);
        self.coloured.take();
    }

    /// Says how often a primary item must be covered.
    pub fn set_multiplicity(&mut self, item: Item, multiplicity: Multiplicity) {
        debug_assert!(self.is_primary(item) && multiplicity.min.max(1) <= multiplicity.max);
        if multiplicity != self.multiplicity(item) {
            let len = self.multiplicities.len().max(item as usize + 1);
            self.multiplicities.resize(len, Multiplicity::ONCE);
            self.multiplicities[item as usize] = multiplicity;
        }
    }

    #[inline]
    pub fn primary_count(&self) -> usize {
        self.primary_count
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn is_primary(&self, item: Item) -> bool {
        (item as usize) < self.primary_count
    }

    #[inline]
    pub fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    #[inline]
    pub fn has_multiplicities(&self) -> bool {
        !self.multiplicities.is_empty()
    }

    #[inline]
    pub fn colour(&self, entry: usize) -> Option<Colour> {
        self.colours.get(entry).copied().flatten()
    }

    /// Each pair of an item and a colour that some option gives it, sorted.
    pub fn coloured_items(&self) -> &[(Item, Colour)] {
        self.coloured.get_or_init(|| self.find_coloured_items())
    }

    fn find_coloured_items(&self) -> Vec<(Item, Colour)> {
        let entries = self.entries.iter().zip(&self.colours);
        let mut distinct = foldhash::HashSet::default();
        entries
            .filter_map(|(&item, &colour)| Some((item, colour?)))
            .for_each(|pair| _ = distinct.insert(pair));
        let mut pairs = Vec::from_iter(distinct);
        pairs.sort_unstable();
        pairs
    }

    #[inline]
    pub fn multiplicity(&self, item: Item) -> Multiplicity {
        match self.multiplicities.get(item as usize) {
            Some(&multiplicity) => multiplicity,
            None if self.is_primary(item) => Multiplicity::ONCE,
            None => Multiplicity::AT_MOST_ONCE,
        }
    }

    /// About how many entries lie in the options that share an item with any one option.
    pub fn entries_per_choice(&self) -> f64 {
        let [items, options, entries] =
            [self.item_count, self.option_count(), self.entries.len()].map(|n| n.max(1) as f64);
        (entries / options).powi(2) * (entries / items)
    }

    /// The items of all options, end to end. An entry is an index into this.
    #[inline]
    pub fn entries(&self) -> &[Item] {
        &self.entries
    }

    /// The [entries](Self::entries) of `option`.
    #[inline]
    pub fn entries_of(&self, option: OptionId) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    /// The items that `option` covers.
    #[inline]
    pub fn items_of(&self, option: OptionId) -> &[Item] {
        &self.entries[self.entries_of(option)]
    }

    /// The items that `option` covers, each with its colour.
    #[inline]
    pub fn colours_of(
        &self,
        option: OptionId,
    ) -> impl Iterator<Item = (Item, Option<Colour>)> + Clone {
        self.entries_of(option)
            .zip(self.items_of(option))
            .map(|(entry, &item)| (item, self.colour(entry)))
    }

    /// A hash of it and of some `more` numbers, which is the same on every machine.
    pub fn fingerprint(&self, more: &[u64]) -> u128 {
        let bounds = (0..self.primary_count as Item).map(|item| self.multiplicity(item));
        let colours =
            (0..self.entries.len()).map(|entry| self.colour(entry).map_or(0, Colour::get));
        let sizes =
            [self.primary_count, self.item_count, self.option_count()].map(|size| size as u32);
        let words = sizes.iter().chain(&self.starts).chain(&self.entries).copied();
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for word in words.chain(colours).chain(bounds.flat_map(|it| [it.min, it.max])) {
            hash.update(&word.to_le_bytes());
        }
        more.iter().for_each(|number| hash.update(&number.to_le_bytes()));
        hash.digest128()
    }

    /// A matrix of these `options`, and of those `items` that are given a multiplicity.
    pub fn select(&self, items: &[Option<Multiplicity>], options: &[OptionId]) -> Self {
        let (primary, secondary) = items.split_at(self.primary_count);
        let mut selected =
            Self::new(primary.iter().flatten().count(), secondary.iter().flatten().count());
        for (item, &multiplicity) in (0..).zip(primary.iter().flatten()) {
            selected.set_multiplicity(item, multiplicity);
        }
        let mut next = 0..;
        let numbers = Vec::from_iter(items.iter().map(|item| item.and_then(|_| next.next())));
        for &option in options {
            for (item, colour) in self.colours_of(option) {
                let Some(item) = numbers[item as usize] else { continue };
                selected.entries.push(item);
                if let Some(colour) = colour {
                    selected.set_colour(selected.entries.len() - 1, colour);
                }
            }
            selected.starts.push(selected.entries.len() as u32);
        }
        selected
    }

    /// The items of each option, in order.
    #[inline]
    pub fn options(&self) -> impl ExactSizeIterator<Item = &[Item]> + Clone {
        (0..self.option_count() as OptionId).map(|option| self.items_of(option))
    }
}
