//! What is open on a board, as a matrix for the engines that know nothing of Sudoku.
//!
//! The first options put a digit in a cell. The others are rows of *tables*, which colour
//! *unknowns*. The digits determine them all, so the matrix has as many solutions as the board.
//!
//! | Item | Covered | By |
//! |---|---|---|
//! | `r3c5` | once | a digit in that cell |
//! | `r3d7`, `c5d7`, `b2d7`, `h1d7` | once | 7 in that row, column, box or other house |
//! | `t1` | once | a row of that table: a set of digits, or a pair |
//! | `s1` | once | a step of a diagram or a sum |
//! | `k1` | once | one digit in a group of distinct cells, or its absence |
//! | `g1` | at most once | digits in cells that exclude each other |
//! | `v1` | in one colour | the value of an unknown: a digit, a state, or a flag such as "the digit is used" |

mod constraints;
mod draft;
mod flags;
mod pieces;

use std::ops::ControlFlow;

use self::{
    constraints::Encoder,
    draft::{Draft, Role},
};
use super::{backtrack::Visit, implied, store::Store};
use crate::{
    cover::{
        Engine, Item, Limits, Matrix, OptionId, Outcome, bitset::Bitset, dlx::Dlx, learn::Learn,
        tree,
    },
    grid::{Board, Notation, Puzzle, PuzzleError},
    rules::{HouseKind, Placement, Rules},
};

/// The most items that the options beside the digits may list.
pub(super) const MAX_ENTRIES: usize = 20_000_000;

/// The matrix of the open items and options, and the way back from its solutions to boards.
pub(crate) struct Encoding {
    pub matrix: Matrix,
    /// What the first options do.
    pub placements: Vec<Placement>,
    /// The digits that were placed already.
    board: Board,
    /// The first letter of each item that is not the store's own.
    letters: Vec<u8>,
}

impl Encoding {
    /// The matrix of a store that has only houses.
    pub(super) fn new(store: &Store) -> Self {
        Draft::new(store, 0).finish()
    }

    /// The matrix of a propagated store under its rules, with sums that those imply. It is `None`
    /// if it would pass `most` entries.
    pub(super) fn of_variant(store: &Store, most: usize) -> Option<Self> {
        let (mut encoder, implied) = (Encoder::new(store, most), implied::all_sums(store.rules()));
        encoder.add_all(store.rules().constraints().chain(&implied))?;
        Some(encoder.draft.finish())
    }

    /// The matrix of a puzzle as it is stated, with no deduction: even a given is an option.
    pub fn of_puzzle(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        let rules = puzzle.rules();
        let mut store = Store::new(&rules);
        for (cell, allowed) in puzzle.allowed_sets().enumerate() {
            for digit in (store.open_digits(cell) - allowed).iter() {
                store.exclude(Placement { cell, digit: digit.index() });
            }
        }
        if rules.is_classic() {
            return Ok(Self::new(&store));
        }
        let mut encoder = Encoder::new(&store, MAX_ENTRIES);
        let encoding = encoder.add_all(rules.constraints()).map(|()| encoder.draft.finish());
        encoding.ok_or(PuzzleError::MatrixTooLarge(MAX_ENTRIES))
    }

    /// The name of each cell of the board, and then of each extra one.
    pub fn cell_names(rules: &Rules) -> Vec<String> {
        rules
            .shape()
            .cells()
            .map(|cell| Notation::R1c1.cell(cell))
            .chain(rules.extra_names())
            .collect()
    }

    /// The name of each item of the matrix [of `puzzle`](Self::of_puzzle).
    pub fn item_names(&self, puzzle: &Puzzle) -> Vec<String> {
        let (rules, shape) = (puzzle.rules(), puzzle.shape());
        let hidden = 1..=rules.layers().cell_count() - rules.layers().shown_count();
        let mut cells = Self::cell_names(&rules);
        cells.extend(hidden.map(|it| format!("hidden{it}")));
        let cells = rules.geometry().live_cells().iter().map(|&it| cells[usize::from(it)].clone());
        let houses = rules.houses().iter().flat_map(|house| {
            let letter = if house.kind() == HouseKind::Other { "h" } else { &house.name()[..1] };
            shape.numbers().map(move |digit| format!("{letter}{}d{digit}", house.index() + 1))
        });
        let mut counts = [0; 128];
        let others = self.letters.iter().map(|&letter| {
            counts[usize::from(letter)] += 1;
            format!("{}{}", char::from(letter), counts[usize::from(letter)])
        });
        cells.chain(houses).chain(others).collect()
    }

    /// The option that makes `placement`, if that was open.
    pub fn option(&self, placement: Placement) -> Option<OptionId> {
        self.placements.binary_search(&placement).ok().map(|option| option as OptionId)
    }

    pub(super) fn search(&self, engine: Engine, limits: &Limits, visit: Visit<'_>) -> Outcome {
        let mut decode = self.decoding(visit);
        match engine {
            Engine::Dlx => {
                let later = self.letters.iter().skip_while(|&&it| it != Role::Step as u8).count();
                let first_step = self.matrix.item_count() - later;
                Dlx::new(&self.matrix).shunning(first_step as Item).search(limits, decode)
            }
            Engine::Lanes => tree::search(&mut Bitset::new(&self.matrix), limits, &mut decode),
            _ => self.learn(limits, &mut decode),
        }
    }

    /// Searches on `learn`, and links no other engine.
    pub(super) fn learn(
        &self,
        limits: &Limits,
        decode: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        Learn::new(&self.matrix).search(limits, decode)
    }

    /// Turns a visitor of boards into one of the matrix's solutions.
    pub fn decoding(
        &self,
        mut visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> impl FnMut(&[OptionId]) -> ControlFlow<()> {
        let mut board = self.board.clone();
        move |options| {
            let values = board.values_mut();
            // Any further options follow from the digits.
            for &Placement { cell, digit } in
                options.iter().filter_map(|&it| self.placements.get(it as usize))
            {
                if let Some(value) = values.get_mut(cell) {
                    *value = digit as u8 + 1;
                }
            }
            visit(&board)
        }
    }
}
