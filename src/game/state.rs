//! A game in progress: its moves, undo and redo, and how it ends.

use std::time::SystemTime;

use serde::Serialize;

use super::{
    Clock, Colours, GameError, Move, clock, hint::Told, kit::Kit, position::Position, words,
};
use crate::{
    grid::{Board, Cell, DigitSet, Puzzle, Shape},
    logic::Level,
    rules::{Rules, Task},
    solve::Verdict,
};

/// One player's attempt at one puzzle. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) kit: &'static Kit,
    pub(super) puzzle: Puzzle,
    /// Always completes `puzzle`. `None` if nothing does.
    pub(super) solution: Option<Board>,
    /// Whether the puzzle has other solutions too.
    pub(super) ambiguous: bool,
    pub(super) player: String,
    pub(super) level: Option<Level>,
    /// Each is legal after those before it. The first `made` stand, and the rest can be redone.
    pub(super) moves: Vec<Move>,
    /// For each move, whether it is undone and redone along with the one before it.
    pub(super) joined: Vec<bool>,
    pub(super) made: usize,
    /// Where the moves that stand lead.
    pub(super) position: Position,
    pub(super) clock: Clock,
    /// Whether the player has stopped the clock. It also stops when the game is put away.
    pub(super) paused: bool,
    pub(super) hints: u32,
    /// How far the last hint has been told.
    pub(super) told: Option<Told>,
    /// Whether the player has ever seen the solution.
    pub(super) revealed: bool,
    /// Whether they have not played on since.
    pub(super) given_up: bool,
    pub(super) last_played: SystemTime,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// There are holes left.
    Playing,
    /// The board is full and keeps the rules.
    Solved,
    /// The player has asked for the solution, and has not played on.
    GivenUp,
}

impl Game {
    /// A game of `puzzle`, on which a solver has passed `verdict`. A puzzle with no solution or
    /// with several can be played too. The clock waits for [`Game::resume`].
    pub fn new(
        puzzle: Puzzle,
        verdict: Verdict,
        player: &str,
        level: Option<Level>,
    ) -> Result<Self, GameError> {
        puzzle.supports(Task::Playing)?;
        Self::with_kit(Kit::WHOLE, puzzle, verdict, player, level)
    }

    /// The same for a puzzle that supports playing, and that `kit` is for.
    pub(super) fn with_kit(
        kit: &'static Kit,
        puzzle: Puzzle,
        verdict: Verdict,
        player: &str,
        level: Option<Level>,
    ) -> Result<Self, GameError> {
        let ambiguous = matches!(verdict, Verdict::Several(_));
        let solution = match verdict {
            Verdict::Unique(board) | Verdict::Several(board)
                if (kit.is_solved_by)(&puzzle, &board) =>
            {
                Some(board)
            }
            Verdict::Clash(_) | Verdict::NoSolution => None,
            _ => return Err(GameError::WrongSolution),
        };
        Ok(Self { ambiguous, ..Self::begin(kit, puzzle, solution, player, level) })
    }

    /// A game of a puzzle that has this solution and no other.
    pub(super) fn begin(
        kit: &'static Kit,
        puzzle: Puzzle,
        solution: Option<Board>,
        player: &str,
        level: Option<Level>,
    ) -> Self {
        debug_assert!(solution.iter().all(|board| puzzle.is_solved_by(board)));
        Self {
            position: Position::start(&puzzle, &puzzle.rules()),
            kit,
            puzzle,
            solution,
            ambiguous: false,
            player: player.to_owned(),
            level,
            moves: Vec::new(),
            joined: Vec::new(),
            made: 0,
            clock: Clock::default(),
            paused: false,
            hints: 0,
            told: None,
            revealed: false,
            given_up: false,
            last_played: clock::now(),
        }
    }

    /// The puzzle as it was set.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's rules.
    pub fn rules(&self) -> &Rules {
        &self.position.rules
    }

    /// The size and the shape of the boxes.
    pub fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    /// The player's name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// Makes it the game of another player, or of one who had given no name.
    pub fn set_player(&mut self, player: &str) {
        player.clone_into(&mut self.player);
    }

    /// Says what level a puzzle that the player brought was made for.
    pub fn set_level(&mut self, level: Level) {
        self.level = Some(level);
    }

    /// The level that the puzzle was made for, if it was made for one.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The kind of puzzle, as best times name it: `easy 9x9`, `hard 9x9 killer`, or `custom 9x9`
    /// for one that the player brought.
    pub fn kind(&self) -> String {
        words::kind(self.level, self.shape(), &self.rules().variant_names())
    }

    /// The player's name, short enough for a sentence or a list.
    pub(super) fn short_name(&self) -> String {
        const MAX_CHARACTERS: usize = 24;
        match self.player.chars().nth(MAX_CHARACTERS) {
            None => self.player.clone(),
            Some(_) => self.player.chars().take(MAX_CHARACTERS - 1).chain(['…']).collect(),
        }
    }

    /// How many holes are left.
    pub fn to_go(&self) -> usize {
        self.board().hole_count()
    }

    /// The givens and the player's digits.
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// The centre notes in `cell`; none while it holds a digit.
    ///
    /// # Panics
    /// If the cell is not on the board.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        self.position.pencil(cell).notes
    }

    /// The same for corner notes.
    pub fn corners(&self, cell: Cell) -> DigitSet {
        self.position.pencil(cell).corners
    }

    /// The colours of `cell`.
    ///
    /// # Panics
    /// If the cell is not on the board.
    pub fn colours(&self, cell: Cell) -> Colours {
        self.position.pencil(cell).colours
    }

    /// The moves that have been made and not undone, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.made]
    }

    /// Whether any move, made or undone, is about corner notes or colours.
    pub fn has_corners_or_colours(&self) -> bool {
        use Move::{ClearColours, ClearCorners, Colour, Corner};
        self.moves
            .iter()
            .any(|it| matches!(it, Corner(..) | Colour(..) | ClearCorners | ClearColours))
    }

    /// The time spent so far.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// When the game was last played or paused.
    pub fn last_played(&self) -> SystemTime {
        self.last_played
    }

    /// Whether the game goes on, or how it ended.
    pub fn status(&self) -> Status {
        if self.is_won_by(self.board()) {
            Status::Solved
        } else if self.given_up {
            Status::GivenUp
        } else {
            Status::Playing
        }
    }

    /// Makes a move, unless it is illegal. Moves that were undone can then no longer be redone.
    pub fn play(&mut self, action: Move) -> Result<(), GameError> {
        self.check_move(&self.position, action)?;
        self.position.apply(&self.puzzle, action);
        self.record(&[action]);
        Ok(())
    }

    /// Makes all of `moves` or, if one is illegal, none. They are undone and redone as one.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<(), GameError> {
        let mut position = self.position.clone();
        for &action in moves {
            self.check_move(&position, action)?;
            position.apply(&self.puzzle, action);
        }
        if !moves.is_empty() {
            self.position = position;
            self.record(moves);
        }
        Ok(())
    }

    /// Says why `action` is illegal in `position`, if it is.
    fn check_move(&self, position: &Position, action: Move) -> Result<(), GameError> {
        if self.is_won_by(&position.board) {
            return Err(GameError::Solved);
        }
        position.check(&self.puzzle, action)
    }

    fn is_won_by(&self, board: &Board) -> bool {
        board.is_full() && (self.kit.is_solved_by)(&self.puzzle, board)
    }

    /// Lists `moves`, which the position already shows, as one. They replace any that were undone.
    fn record(&mut self, moves: &[Move]) {
        self.moves.truncate(self.made);
        self.moves.extend_from_slice(moves);
        self.joined.truncate(self.made);
        self.joined.extend((0..moves.len()).map(|index| index > 0));
        self.made = self.moves.len();
        self.resume();
    }

    /// Takes back the last move, with any that were made as one with it, and returns it. Does nothing
    /// if there is none or the puzzle is solved.
    pub fn undo(&mut self) -> Option<Move> {
        let last = *self.moves().last().filter(|_| self.status() != Status::Solved)?;
        self.go_back_to((0..self.made).rfind(|&made| self.can_stop_at(made)).unwrap_or(0));
        Some(last)
    }

    /// Makes again what was last undone, and returns its last move.
    pub fn redo(&mut self) -> Option<Move> {
        loop {
            let next = *self.moves.get(self.made)?;
            self.position.apply(&self.puzzle, next);
            self.made += 1;
            if self.can_stop_at(self.made) {
                self.resume();
                return Some(next);
            }
        }
    }

    /// Whether the first `made` moves can stand without the next.
    pub(super) fn can_stop_at(&self, made: usize) -> bool {
        self.joined.get(made) != Some(&true)
    }

    /// Keeps only the first `made` moves standing. They are replayed, so no move needs an inverse.
    pub(super) fn go_back_to(&mut self, made: usize) {
        self.made = made;
        self.position = Position::start(&self.puzzle, self.rules());
        for &action in &self.moves[..made] {
            self.position.apply(&self.puzzle, action);
        }
        self.resume();
    }

    /// Stops the clock until the next move or [`Game::resume`].
    pub fn pause(&mut self) {
        self.clock.pause();
        self.last_played = clock::now();
    }

    /// Runs the clock, unless the puzzle is solved. A game that was given up goes on.
    pub fn resume(&mut self) {
        self.pause();
        (self.given_up, self.paused) = (false, false);
        if self.status() == Status::Playing {
            self.clock.start();
        }
    }
}
