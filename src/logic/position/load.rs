//! Sets a position up from a puzzle. Graded creation does this for every clue that it tries.

use std::sync::Arc;

use super::{Position, Tally, Tick};
use crate::{
    grid::{Board, Puzzle, Shape},
    logic::{
        bits::{bit, is_one, members},
        clues::Restriction,
        tables::Tables,
    },
    rules::constraint::Index,
};

/// The most digits of a board that [`SPREAD`] serves.
const SPREAD_DIGITS: usize = 9;

/// Each set of digits, with digit `d` moved to bit `d * SPREAD_DIGITS`.
static SPREAD: [u128; 1 << SPREAD_DIGITS] = {
    let (mut table, mut set) = ([0; _], 1);
    while set < table.len() {
        table[set] = table[set >> 1] << SPREAD_DIGITS | (set & 1) as u128;
        set += 1;
    }
    table
};

impl Position {
    /// A position that has `tables`, and as yet no puzzle.
    pub(in crate::logic) fn with_tables(tables: Arc<Tables>) -> Self {
        Self {
            variant_tables: None,
            tables,
            stated_rules: None,
            board: Board::empty(Shape::CLASSIC),
            holes: 0,
            givens_clash: false,
            is_draft: false,
            digits: Vec::new(),
            places: Vec::new(),
            tallies: Vec::new(),
            digit_changes: [Tick::LOADED; Shape::MAX_SIZE],
            cell_changes: Vec::new(),
            clue_changes: Vec::new(),
            now: Tick::LOADED,
            failures: Vec::new(),
            one_digit_failure: Default::default(),
        }
    }

    /// Becomes the start of `puzzle`, whose tables it must have already.
    pub(in crate::logic) fn restart(&mut self, puzzle: &Puzzle) {
        self.board.clone_from(puzzle.givens());
        self.now = Tick::LOADED;
        self.digit_changes.fill(Tick::LOADED);
        refill(&mut self.cell_changes, self.tables.cell_count(), Tick::LOADED);
        refill(&mut self.clue_changes, self.tables.clues.all().len(), Tick::LOADED);
        refill(&mut self.failures, self.tables.ladder.search_count, Default::default());
        self.one_digit_failure = Default::default();
        self.take_givens();
        self.find_digits(puzzle);
        self.find_places();
    }

    /// Enters each given in the tallies of its houses.
    fn take_givens(&mut self) {
        let (tables, all) = (&*self.tables, self.tables.all());
        let empty = Tally { open: all, missing: all, lone: 0, changed: Tick::LOADED };
        let tallies = refill(&mut self.tallies, tables.house_count(), empty);
        let (mut clashes, mut holes) = (0, tables.live_cells.len());
        for (start, values) in (0..).step_by(64).zip(self.board.values().chunks(64)) {
            // Branch-free, to avoid mispredictions.
            let filled = values.iter().rfold(0u64, |set, &value| set << 1 | u64::from(value != 0));
            for at in members(filled) {
                let digit = bit(usize::from(values[at]) - 1);
                tables.each_membership(start + at, |member| {
                    let tally = &mut tallies[member.house()];
                    clashes |= digit & !tally.missing;
                    tally.missing &= !digit;
                    tally.open ^= bit(member.place());
                });
                holes -= 1;
            }
        }
        (self.holes, self.givens_clash) = (holes, clashes != 0);
    }

    fn find_digits(&mut self, puzzle: &Puzzle) {
        let (tables, values) = (&*self.tables, self.board.values());
        let digits = refill(&mut self.digits, tables.cell_count(), 0);
        for cell in tables.live_cells.iter().map(|&cell| usize::from(cell)) {
            let mut left = tables.all() * u64::from(values[cell] == 0);
            tables.each_membership(cell, |member| left &= self.tallies[member.house()].missing);
            digits[cell] = left;
        }
        for (cell, &value) in values.iter().enumerate().take_while(|_| !tables.is_classic) {
            for &(peer, _) in tables.other_peers(cell).iter().take_while(|_| value != 0) {
                digits[peer] &= !bit(usize::from(value) - 1);
                self.givens_clash |= values[peer] == value;
            }
        }
        for &Restriction { cell, digits: allowed, .. } in &tables.clues.restrictions {
            digits[cell] &= allowed;
            self.givens_clash |= bit(values[cell].into()) >> 1 & !allowed != 0;
        }
        for (cell, digits) in digits.iter_mut().enumerate().take_while(|_| puzzle.has_marks()) {
            *digits &= puzzle.allowed(tables.cell_name(cell)).bits();
        }
    }

    fn find_places(&mut self) {
        let (tables, size) = (&*self.tables, self.tables.size);
        let places = refill(&mut self.places, tables.house_count() * size, 0);
        if size <= SPREAD_DIGITS {
            // Branch-free, to avoid mispredictions: each digit's places gather in a field of one word.
            for (house, places) in places.chunks_exact_mut(size).enumerate() {
                let cells = tables.cells_of(house).iter();
                let spread =
                    |cell: &Index| SPREAD[self.digits[usize::from(*cell)] as usize % SPREAD.len()];
                let mut fields = cells.rfold(0, |fields, cell| fields << 1 | spread(cell));
                for places in places {
                    *places = fields as u64 % bit(SPREAD_DIGITS);
                    fields >>= SPREAD_DIGITS;
                }
            }
        } else {
            for (cell, &digits) in self.digits.iter().enumerate() {
                for digit in members(digits) {
                    tables.each_membership(cell, |it| {
                        places[it.house() * size + digit] |= bit(it.place())
                    });
                }
            }
        }
        for (tally, places) in self.tallies.iter_mut().zip(places.chunks_exact(size)) {
            tally.lone = places.iter().rfold(0, |lone, &it| lone << 1 | u64::from(is_one(it)));
        }
    }
}

fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) -> &mut [T] {
    list.clear();
    list.resize(length, value);
    list
}
