//! The large parts that a game may call on.
//!
//! A game is handed them when it is made or opened, so a program whose games all have [`Kit::CLASSIC`]
//! carries no solver, and neither reads nor writes a variant's rules.

use super::{Game, review::solver_within};
use crate::{
    cover::Limits,
    grid::{Board, Puzzle},
    logic::Position,
    text::Iss,
};

#[derive(Debug)]
pub(super) struct Kit {
    pub is_solved_by: fn(&Puzzle, &Board) -> bool,
    /// Where the search for a hint starts.
    pub position: fn(&Puzzle) -> Position,
    /// The rules as a save has them.
    pub rules: fn(&Puzzle) -> Option<String>,
    /// Does [`Game::refit`].
    pub refit: fn(&mut Game, &Limits) -> bool,
}

impl Kit {
    /// For any game.
    pub const WHOLE: &Self = &Self {
        is_solved_by: Puzzle::is_solved_by,
        position: Position::new,
        rules: |puzzle| Iss(puzzle).rules(),
        refit: |game, limits| game.refit(&mut solver_within(limits)),
    };

    /// For a classic puzzle that does not have several solutions.
    pub const CLASSIC: &Self = &Self {
        is_solved_by: Puzzle::is_classically_solved_by,
        position: Position::classic,
        rules: |_| None,
        refit: |game, _| !game.needs_refit(),
    };
}
