//! The one store of candidates: the digits that each cell has left, under any rules.
//!
//! The solver searches on it, creation digs with it, and `inspect` finds backdoors with it. Houses
//! and peers are kept as an exact-cover matrix, in [`items`]. Each other constraint is a [`Filter`],
//! which runs whenever one of its cells has lost a digit.

mod filter;
mod items;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

pub(crate) use self::filter::Filter;
use self::{
    filter::Scratch,
    items::{COVERED, Items, is_short},
};
use crate::{
    bits::{Word, members},
    grid::{Board, DigitSet, Puzzle},
    rules::{
        Geometry, Placement, Rules,
        constraint::{Constraint, Index},
    },
};

/// How much a store deduces from each constraint. Both place naked and hidden singles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// What [`Constraint::narrow`] does, which is what a player sees at a glance.
    Plain,
    /// All that is quick to find.
    Strong,
}

/// The options that are still possible, on top of a stack of saved states.
///
/// A change shows its consequences only after [`Store::propagate`]. Once that has failed, the state
/// means nothing until [`Store::restore`].
#[derive(Clone, Debug)]
pub(crate) struct Store {
    rules: Rules,
    strength: Strength,
    items: Items,
    filters: Vec<Filter>,
    /// For each cell, the numbers of the filters on it. Empty until there is one.
    watchers: Vec<SmallVec<[u32; 4]>>,
    /// A bit for each filter that has yet to see the last change to its cells.
    due: Vec<u64>,
    scratch: Scratch,
    saved: Vec<Saved>,
    conflict: FailedAt,
    /// A solution whose digits a search guesses first. If there is another, one is seldom far from it.
    pub guide: Option<Board>,
}

#[derive(Clone, Copy, Debug)]
struct Saved {
    holes: usize,
    filters: usize,
}

/// Where propagation last failed.
#[derive(Clone, Copy, Debug)]
enum FailedAt {
    Item(usize),
    Filter(usize),
}

impl Store {
    /// The empty board under `rules`, yet to be propagated.
    pub fn new(rules: &Rules) -> Self {
        Self::with_items(Items::empty(rules.geometry()), rules.clone(), Strength::Strong)
    }

    /// What the givens and the marks of `puzzle` leave open, yet to be propagated. It is `None` if
    /// two givens clash.
    pub fn of(puzzle: &Puzzle, strength: Strength) -> Option<Self> {
        let (rules, allowed) = (puzzle.rules(), puzzle.allowed_sets().map(DigitSet::bits));
        let items = Items::new(rules.geometry(), allowed, puzzle.givens().values())?;
        Some(Self::with_items(items, rules, strength))
    }

    fn with_items(items: Items, rules: Rules, strength: Strength) -> Self {
        let size = items.geometry.digit_count();
        let filters = rules.constraints().filter_map(|it| Filter::new(it, size, strength));
        let filters = Vec::from_iter(filters);
        let mut store = Self {
            rules,
            strength,
            items,
            filters: Vec::with_capacity(filters.len()),
            watchers: Vec::new(),
            due: Vec::new(),
            scratch: Scratch::default(),
            saved: Vec::new(),
            conflict: FailedAt::Item(0),
            guide: None,
        };
        filters.into_iter().for_each(|filter| store.add_filter(filter));
        store
    }

    /// The rules that it was made with.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.items.geometry
    }

    /// The number of constraints that say more than which cells differ.
    pub fn filter_count(&self) -> usize {
        self.filters.len()
    }

    /// Whether every cell has its digit.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.items.holes == 0
    }

    /// The number of cells that have no digit yet.
    #[inline]
    pub fn holes(&self) -> usize {
        self.items.holes
    }

    /// The digits that `cell` may take: none, if it has one already.
    #[inline]
    pub fn open_digits(&self, cell: usize) -> DigitSet {
        let word = self.items.words()[cell];
        DigitSet::from_bits(if word < COVERED { word } else { 0 })
    }

    /// The options that `item` has left, or the one that covers it. A cell's are its digits.
    #[inline]
    pub fn options(&self, item: usize) -> u64 {
        self.items.words()[item] & !COVERED
    }

    /// Whether `item` has yet to be covered.
    #[inline]
    pub fn is_open(&self, item: usize) -> bool {
        self.items.words()[item] < COVERED
    }

    /// An open item with two options, or else the cell with the fewest. The board must have a hole.
    pub fn narrowest(&self) -> usize {
        let words = self.items.words();
        let has_two = |&word: &u64| is_short(word & word.wrapping_sub(1)) & (word < COVERED);
        let fewest = || {
            let open = words.iter().enumerate().filter(|&(_, &word)| word < COVERED);
            Some(open.take(self.holes()).min_by_key(|(_, word)| word.count_ones())?.0)
        };
        words.iter().position(has_two).or_else(fewest).expect("a hole is an open item")
    }

    /// The digit of each cell, counted from 1, or 0 for a hole or a gap.
    pub fn values(&self) -> impl Iterator<Item = u8> {
        let value = |&word: &u64| if word > COVERED { word.trailing_zeros() as u8 + 1 } else { 0 };
        self.items.words()[..self.geometry().cell_count()].iter().map(value)
    }

    /// Copies the digits placed so far to `board`, and makes holes of its other cells.
    pub fn write_to(&self, board: &mut Board) {
        board.values_mut().iter_mut().zip(self.values()).for_each(|(to, value)| *to = value);
    }

    /// The puzzle that has these `givens`, under the store's rules.
    pub fn puzzle(&self, givens: Board) -> Puzzle {
        Puzzle::from(givens).with_rules(self.rules.clone())
    }

    /// Takes an option that is still possible, unless it is taken already.
    #[inline]
    pub fn place(&mut self, option: Placement) {
        self.items.place(option);
    }

    /// Rules out an option that is still possible, and not taken.
    #[inline]
    pub fn exclude(&mut self, option: Placement) {
        self.items.remove(option.cell, 1 << option.digit);
    }

    /// Adds a constraint that says more than which cells differ, until the current state is dropped.
    pub fn add(&mut self, constraint: &Constraint) {
        let filter = Filter::new(constraint, self.geometry().digit_count(), self.strength);
        self.add_filter(filter.expect("only the geometry makes cells peers"));
    }

    /// Does [`Store::add`] for a filter that is ready made. Engines other than the backtrack see only
    /// the [rules](Store::rules), so a search on a constraint that those do not imply needs a small budget.
    pub fn add_filter(&mut self, filter: Filter) {
        if self.watchers.is_empty() {
            self.watchers.resize(self.geometry().cell_count(), SmallVec::new());
            self.items.record_changes();
        }
        let number = self.filters.len();
        for &cell in filter.cells() {
            self.watchers[usize::from(cell)].push(number as u32);
        }
        self.filters.push(filter);
        self.due.resize(self.due.len().max(number / 64 + 1), 0);
        self.due[number / 64] |= 1 << (number % 64);
    }

    /// Remembers the current state, which must be propagated, for the next [`Store::restore`].
    #[inline]
    pub fn save(&mut self) {
        self.items.save();
        self.saved.push(Saved { holes: self.items.holes, filters: self.filters.len() });
    }

    /// Goes back to the state that was saved last.
    #[inline]
    pub fn restore(&mut self) {
        self.restore_to(self.depth() - 1);
    }

    /// The number of saved states.
    #[inline]
    pub fn depth(&self) -> usize {
        self.saved.len()
    }

    /// Goes back to the state that was saved at this [depth](Store::depth), if one was.
    pub fn restore_to(&mut self, depth: usize) {
        let Some(&Saved { holes, filters }) = self.saved.get(depth) else { return };
        self.items.restore(self.saved.len() - depth, holes);
        self.saved.truncate(depth);
        for filter in self.filters.drain(filters..) {
            filter.cells().iter().for_each(|&cell| _ = self.watchers[usize::from(cell)].pop());
        }
        self.due.fill(0);
    }

    /// Places singles and runs filters until nothing changes. Returns false at a contradiction.
    #[inline]
    pub fn propagate(&mut self) -> bool {
        let mut result = self.items.place_singles().map_err(FailedAt::Item);
        if result.is_ok() && !self.filters.is_empty() {
            result = self.run_filters();
        }
        result.map_err(|conflict| self.conflict = conflict).is_ok()
    }

    /// Sweeps over the filters that are due, until none is.
    fn run_filters(&mut self) -> Result<(), FailedAt> {
        loop {
            for (at, changed) in self.items.changed.iter_mut().enumerate() {
                for cell in members(std::mem::take(changed)) {
                    for &filter in &self.watchers[64 * at + cell] {
                        self.due[filter as usize / 64] |= 1 << (filter % 64);
                    }
                }
            }
            if self.due.iter().all(|&word| word == 0) {
                return Ok(());
            }
            for (at, due) in self.due.iter_mut().enumerate() {
                while let Some(filter) = due.take_first().map(|bit| 64 * at + bit) {
                    if !self.filters[filter].apply(&mut self.items, &mut self.scratch) {
                        return Err(FailedAt::Filter(filter));
                    }
                    self.items.place_singles().map_err(FailedAt::Item)?;
                }
            }
        }
    }

    /// The cells of the item or the constraint at which [`Store::propagate`] has just failed.
    pub fn conflict(&self) -> &[Index] {
        match self.conflict {
            FailedAt::Item(item) => self.geometry().cells_of_item(item),
            FailedAt::Filter(filter) => self.filters[filter].cells(),
        }
    }
}
