//! A puzzle part of the way to its solution.

mod load;

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use super::{
    bits::{bit, is_two, members, rest},
    step::{Candidate, List, Step},
    tables::{Membership, Tables},
};
use crate::{
    grid::{Board, Cell, DigitSet, Shape},
    rules::{Rules, constraint::Mask},
};

/// The digits placed so far, and the candidates left in each hole.
///
/// ```
/// use sudoku_dlx::{Board, Shape, logic::Position};
///
/// let values = [1, 2, 3, 0, 3, 0, 0, 2, 0, 1, 0, 0, 4, 0, 0, 1];
/// let position = Position::from(&Board::from_values(Shape::of_size(4)?, &values)?);
/// let step = position.next_step().unwrap();
/// assert_eq!(step.to_string(), "B2 is the last empty cell in box 1, so it is 4.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) tables: Arc<Tables>,
    /// Makes the tables of a variant, unless this position is only for classic puzzles.
    pub(super) variant_tables: Option<fn(&Rules) -> Arc<Tables>>,
    /// The rules of the last variant that was loaded, if the tables are for those.
    pub(super) stated_rules: Option<Rules>,
    board: Board,
    holes: usize,
    givens_clash: bool,
    /// Whether the puzzle may have several solutions.
    pub(super) is_draft: bool,
    // Each candidate is a bit in its cell's word, and in its digit's word in each of its houses.
    /// The candidates of each cell; none once it is filled.
    digits: Vec<u64>,
    /// The places left for a digit, at `house * size + digit`; none once it is placed.
    places: Vec<u64>,
    tallies: Vec<Tally>,
    /// When each digit last lost a place.
    digit_changes: [Tick; Shape::MAX_SIZE],
    /// When each cell last lost a candidate.
    cell_changes: Vec<Tick>,
    /// When each clue last lost a candidate.
    clue_changes: Vec<Tick>,
    now: Tick,
    /// One for each search of the [ladder](super::rung::Ladder).
    pub(super) failures: Vec<LastFailure>,
    /// That of the cycles and chains on one digit, which share a search with others.
    pub(super) one_digit_failure: LastFailure,
}

/// A moment in a position's life: the clock moves on with each removal. A search that found nothing
/// at some moment need look again only at the houses, digits, cells or clues that have changed since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tick(u32);

impl Tick {
    /// When the puzzle was loaded. The default is before that, so everything has changed since.
    const LOADED: Self = Self(1);
}

/// When a search last found nothing. It is atomic so that a search of a shared position can set it.
#[derive(Debug, Default)]
pub(super) struct LastFailure(AtomicU32);

impl LastFailure {
    #[inline]
    pub fn get(&self) -> Tick {
        Tick(self.0.load(Relaxed))
    }

    #[inline]
    pub fn set(&self, when: Tick) {
        self.0.store(when.0, Relaxed);
    }
}

impl Clone for LastFailure {
    fn clone(&self) -> Self {
        Self(self.get().0.into())
    }
}

/// What is left to do in one house.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    /// The places that are empty.
    pub open: u64,
    /// The digits that are not placed.
    pub missing: u64,
    /// The digits that have exactly one place left.
    pub lone: u64,
    changed: Tick,
}

impl Position {
    /// Takes back the removals made since this was a copy of `original`. Nothing may have been placed.
    pub(super) fn copy_candidates(&mut self, original: &Self) {
        self.digits.copy_from_slice(&original.digits);
        self.places.copy_from_slice(&original.places);
        self.tallies.copy_from_slice(&original.tallies);
        self.cell_changes.copy_from_slice(&original.cell_changes);
        self.clue_changes.copy_from_slice(&original.clue_changes);
        (self.digit_changes, self.now) = (original.digit_changes, original.now);
    }

    /// The digits placed so far, givens included.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The digits that `cell` may still take; none if it is filled.
    ///
    /// # Panics
    /// If the cell is not on this board.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        assert!(self.board.shape().contains(cell), "{cell} is not on the board");
        DigitSet::from_bits(self.digits[self.tables.index(cell)])
    }

    /// Whether every cell is filled within the rules.
    pub fn is_solved(&self) -> bool {
        let mut clues = self.tables.clues.stated().iter();
        self.holes == 0 && !self.givens_clash && clues.all(|it| it.narrow(&mut it.masks(self)))
    }

    /// Makes the removals and the placement of `step`, but for those that are made already.
    ///
    /// # Panics
    /// If the step comes from a larger board.
    pub fn apply(&mut self, step: &Step) {
        for &candidate in step.removals() {
            if let Some((cell, digit)) = self.locate(candidate) {
                self.remove(cell, digit);
            }
        }
        if let Some((cell, digit)) = step.placement().and_then(|placed| self.locate(placed)) {
            self.place(cell, digit);
        }
    }

    #[inline]
    pub(super) fn tables(&self) -> &Tables {
        &self.tables
    }

    #[inline]
    pub(super) fn holes(&self) -> usize {
        self.holes
    }

    /// The cell and digit of `candidate`, if it is still there.
    pub(super) fn locate(&self, candidate: Candidate) -> Option<(usize, usize)> {
        let (cell, digit) = (self.tables.index(candidate.cell), candidate.digit.index());
        self.has(cell, digit).then_some((cell, digit))
    }

    #[inline]
    pub(super) fn has(&self, cell: usize, digit: usize) -> bool {
        self.digits[cell] & bit(digit) != 0
    }

    /// The candidates of every cell.
    #[inline]
    pub(super) fn all_digits(&self) -> &[u64] {
        &self.digits
    }

    #[inline]
    pub(super) fn digits(&self, cell: usize) -> u64 {
        self.digits[cell]
    }

    /// The candidates of a hole, or the digit of a filled cell. Only a board with clues may ask.
    #[inline]
    pub(super) fn mask(&self, cell: usize) -> Mask {
        (self.digits[cell] | bit(self.board.values()[cell].into()) >> 1) as Mask
    }

    #[inline]
    pub(super) fn is_hole(&self, cell: usize) -> bool {
        self.board.values()[cell] == 0
    }

    #[inline]
    pub(super) fn places(&self, house: usize, digit: usize) -> u64 {
        self.places[house * self.tables().size + digit]
    }

    /// The digits that have exactly two places in `house`.
    #[inline]
    pub(super) fn paired_digits(&self, house: usize) -> u64 {
        let places = &self.places[house * self.tables.size..][..self.tables.size];
        places.iter().rfold(0, |all, &it| all << 1 | u64::from(is_two(it)))
    }

    #[inline]
    pub(super) fn tally(&self, house: usize) -> Tally {
        self.tallies[house]
    }

    #[inline]
    pub(super) fn now(&self) -> Tick {
        self.now
    }

    /// Those of `houses` that have lost a candidate after `since`.
    #[inline]
    pub(super) fn changed_houses(
        &self,
        houses: &[usize],
        since: Tick,
    ) -> impl Iterator<Item = usize> {
        houses.iter().copied().filter(move |&house| self.house_has_changed(house, since))
    }

    #[inline]
    pub(super) fn house_has_changed(&self, house: usize, since: Tick) -> bool {
        self.tallies[house].changed > since
    }

    #[inline]
    pub(super) fn clue_has_changed(&self, clue: usize, since: Tick) -> bool {
        self.clue_changes[clue] > since
    }

    /// Whether the hole `cell` has lost a candidate after `since`.
    #[inline]
    pub(super) fn cell_has_changed(&self, cell: usize, since: Tick) -> bool {
        self.cell_changes[cell] > since
    }

    /// The peers of `cell` that have `digit` as a candidate.
    #[inline]
    pub(super) fn rivals(&self, cell: usize, digit: usize) -> impl Iterator<Item = usize> + Clone {
        let others = self.tables.other_peers(cell).iter().map(|other| other.0);
        let in_houses = self.tables.house_peers(cell, move |house| self.places(house, digit));
        in_houses.chain(others.filter(move |&peer| self.has(peer, digit)))
    }

    /// The digits that have lost a place after `since`.
    #[inline]
    pub(super) fn changed_digits(&self, since: Tick) -> u64 {
        let changes = self.digit_changes[..self.tables().size].iter().enumerate();
        changes.fold(0, |all, (digit, &changed)| all | u64::from(changed > since) << digit)
    }

    /// Takes out a candidate that is there.
    #[inline]
    pub(super) fn remove(&mut self, cell: usize, digit: usize) {
        debug_assert!(self.has(cell, digit));
        self.now.0 += 1;
        (self.digit_changes[digit], self.cell_changes[cell]) = (self.now, self.now);
        self.digits[cell] ^= bit(digit);
        let (own, size) = (self.tables.memberships(cell), self.tables.size);
        strike(&mut self.places, &mut self.tallies, self.now, size, own, digit);
        if !self.clue_changes.is_empty() {
            self.stamp_clues(cell);
        }
    }

    /// Fills `cell` with one of its candidates.
    pub(super) fn place(&mut self, cell: usize, digit: usize) {
        self.now.0 += 1;
        if !self.tables.is_classic {
            self.place_by_rules(cell, digit);
        }
        let Self { tables, digits, places, tallies, digit_changes, cell_changes, now, .. } = self;
        let changes = (digit_changes, &mut cell_changes[..], *now);
        place_in_houses(tables, digits, places, tallies, changes, (cell, digit));
        self.board.values_mut()[cell] = digit as u8 + 1;
        self.holes -= 1;
    }

    /// The part of a placement that goes beyond the houses: the clues, and the other peers.
    fn place_by_rules(&mut self, cell: usize, digit: usize) {
        if !self.clue_changes.is_empty() {
            let changed: List<usize> = self.rivals(cell, digit).chain([cell]).collect();
            changed.into_iter().for_each(|cell| self.stamp_clues(cell));
        }
        for at in 0..self.tables.other_peers(cell).len() {
            let (peer, _) = self.tables.other_peers(cell)[at];
            if self.has(peer, digit) {
                self.remove(peer, digit);
            }
        }
    }

    fn stamp_clues(&mut self, cell: usize) {
        self.tables.clues.on(cell).iter().for_each(|&clue| self.clue_changes[clue] = self.now);
    }
}

/// Empties `cell`, and takes `digit` out of its houses. As arguments, the slices are known not to
/// overlap, which saves reloading the tables after each store.
#[inline]
fn place_in_houses(
    tables: &Tables,
    digits: &mut [u64],
    places: &mut [u64],
    tallies: &mut [Tally],
    (digit_changes, cell_changes, now): (&mut [Tick; Shape::MAX_SIZE], &mut [Tick], Tick),
    (cell, digit): (usize, usize),
) {
    let (own, size) = (tables.memberships(cell), tables.size);
    for gone in members(std::mem::take(&mut digits[cell])) {
        digit_changes[gone] = now;
        strike(places, tallies, now, size, own, gone);
    }
    Membership::each(
        own,
        #[inline(always)]
        |member| {
            for rival in tables.cells(member.house(), places[member.house() * size + digit]) {
                digits[rival] ^= bit(digit);
                cell_changes[rival] = now;
                strike(places, tallies, now, size, tables.memberships(rival), digit);
            }
            tallies[member.house()].open ^= bit(member.place());
            tallies[member.house()].missing ^= bit(digit);
        },
    );
}

/// Takes a place for `digit` out of each house of a cell.
#[inline(always)]
fn strike(
    places: &mut [u64],
    tallies: &mut [Tally],
    now: Tick,
    size: usize,
    memberships: &[Membership],
    digit: usize,
) {
    Membership::each(
        memberships,
        #[inline(always)]
        |member| {
            let (places, tally) =
                (&mut places[member.house() * size + digit], &mut tallies[member.house()]);
            *places ^= bit(member.place());
            // The digit turns lone when one place is left, and stops being so when none is.
            tally.lone ^= u64::from(rest(*places) == 0) << digit;
            tally.changed = now;
        },
    );
}

/// The same digits and candidates under the same rules, however they were reached.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (&self.tables, &self.board, &self.digits) == (&other.tables, &other.board, &other.digits)
    }
}

impl Eq for Position {}
