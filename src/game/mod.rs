//! A game of Sudoku with no terminal: moves, undo, help, a clock, saves and best times.
//!
//! A [`Game`] is a puzzle and a list of [`Move`]s. The board and the notes are what those moves
//! lead to, so undo, redo and saving need nothing else.
//!
//! ```
//! use sudoku_dlx::{Digit, Puzzle, Solver, game::{Game, Move}};
//!
//! let puzzle: Puzzle = "1..4.4..2..3.3..".parse()?;
//! let verdict = Solver::new().solve(&puzzle);
//! let mut game = Game::new(puzzle, verdict, "Ada", None)?;
//!
//! let (cell, one, two) = ("b1".parse()?, Digit::new(1).unwrap(), Digit::new(2).unwrap());
//! let refusal = game.play(Move::Write(cell, one)).unwrap_err();
//! assert_eq!(refusal.to_string(), "1 is already in row 1 and box 1, at A1");
//!
//! game.play(Move::Write(cell, two))?;
//! let resumed = Game::from_bytes(&game.to_bytes())?;
//! assert_eq!(resumed.board().get(cell), Some(two));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod hint;
mod moves;
mod position;
mod records;
mod review;
mod save;
mod state;
mod store;

pub use clock::Clock;
pub use moves::{Move, Refusal};
pub use records::{Standing, Trend};
pub use save::LoadError;
pub use state::{Game, Status, VerdictError};
pub use store::{Saved, Settings, Slot, Store, StoreError};
