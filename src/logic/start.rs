//! Starts a position, and gives it the tables for its rules.
//!
//! Only this file puts rungs and wording into the tables, so `tables` and `position` import neither
//! the searches nor the sentences.

use std::sync::{Arc, OnceLock};

use super::{
    Position,
    clues::Clues,
    ladder::{CLASSIC_RUNGS, RUNGS},
    rung::Ladder,
    tables::Tables,
    wording::VariantWording,
};
use crate::{
    grid::{Board, Puzzle, Shape},
    rules::Rules,
};

impl Position {
    /// The start of `puzzle`: each hole has the digits that its marks allow and no given rules out.
    ///
    /// # Panics
    /// It may, here or later, unless the puzzle [supports](Puzzle::supports) rating.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut position = Self::blank();
        position.load(puzzle);
        position
    }

    /// The start of a puzzle that may have several solutions. No step from here takes uniqueness for
    /// granted, so each holds in all of them.
    pub fn of_draft(puzzle: &Puzzle) -> Self {
        let mut position = Self::new(puzzle);
        position.is_draft = true;
        position
    }

    /// Does [`Position::new`] for a classic puzzle, and links nothing that only variants need.
    pub(crate) fn classic(puzzle: &Puzzle) -> Self {
        let mut position = Self::classic_blank();
        position.load(puzzle);
        position
    }

    /// A position that waits for [`Self::load`].
    pub(super) fn blank() -> Self {
        let mut position = Self::classic_blank();
        position.variant_tables = Some(Tables::of);
        position
    }

    /// One that can load only classic puzzles.
    pub(super) fn classic_blank() -> Self {
        Self::with_tables(Arc::clone(Tables::classic(Shape::CLASSIC)))
    }

    /// Becomes the start of `puzzle`, in the memory that it has.
    pub(super) fn load(&mut self, puzzle: &Puzzle) {
        self.take_rules(puzzle);
        self.restart(puzzle);
    }

    /// Keeps the tables that it has, if they are for the rules of `puzzle`.
    fn take_rules(&mut self, puzzle: &Puzzle) {
        if puzzle.is_classic() {
            let tables = Tables::classic(puzzle.shape());
            if !Arc::ptr_eq(tables, &self.tables) {
                (self.tables, self.stated_rules) = (Arc::clone(tables), None);
            }
        } else if let rules = puzzle.rules()
            && self.stated_rules.as_ref() != Some(&rules)
        {
            let tables_of = self.variant_tables.expect("a classic position gets no variant");
            (self.tables, self.stated_rules) = (tables_of(&rules), Some(rules));
        }
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        Self::new(&board.clone().into())
    }
}

impl Tables {
    /// The tables for `rules`. Those that amount to the classic rules get the classic tables, which
    /// are built once.
    fn of(rules: &Rules) -> Arc<Self> {
        if rules.amount_to_classic() {
            Arc::clone(Self::classic(rules.shape()))
        } else {
            Arc::new(Self::new(rules.clone()))
        }
    }

    fn classic(shape: Shape) -> &'static Arc<Self> {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static BY_BOX: [[OnceLock<Arc<Tables>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        BY_BOX[shape.box_rows()][shape.box_columns()].get_or_init(|| {
            let (mut tables, _) = Self::of_houses(Rules::classic(shape));
            debug_assert!(Clues::new(&tables, &[]).all().is_empty());
            tables.clues = Clues::none(&tables);
            tables.ladder = Ladder::new(&tables, &CLASSIC_RUNGS);
            Arc::new(tables)
        })
    }

    fn new(rules: Rules) -> Self {
        let (mut tables, parting_rules) = Self::of_houses(rules);
        tables.clues = Clues::new(&tables, &parting_rules);
        tables.variant_wording = Some(VariantWording::ALL);
        tables.ladder = Ladder::new(&tables, RUNGS);
        tables
    }
}
