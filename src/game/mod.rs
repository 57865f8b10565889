//! A game of Sudoku for any front end: moves, undo, help, a clock, saves and best times.
//!
//! A [`Session`] is all that a front end needs. It takes the player's [`Command`]s, and gives a
//! [`View`] to show, with every reply in words. It uses no thread and no file.
//!
//! ```
//! use sudoku_dlx::{Shape, cover::Limits, game::{NewGame, Session}, logic::Level};
//!
//! let game = NewGame::new(Level::Easy, Shape::CLASSIC).seed(7).start("Ada", &Limits::none())?;
//! let mut session = Session::new(game, false);
//! session.obey("hint".parse()?);
//! session.search(&Limits::none());
//! assert!(session.view().messages[0].text.starts_with("Hint: "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Under it, a [`Game`] is a puzzle and a list of [`Move`]s. The board, the notes and the colours
//! are what those moves lead to, so undo, redo and saving need nothing else.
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

mod advice;
mod board_view;
mod candidates;
mod clock;
mod colour;
mod edit;
mod error;
mod hint;
mod kit;
mod lineage;
mod message;
mod moves;
mod position;
mod results;
mod review;
mod save;
mod session;
mod start;
mod state;
mod store;
#[doc(hidden)]
pub mod words;

pub use advice::{CellDigit, Hint, HintHouse, HintLink, HintStep, HintSum};
pub use colour::{Colour, Colours};
pub use edit::{Edit, Entry};
pub use error::GameError;
pub use moves::Move;
pub use results::BestTimes;
pub use session::{Command, Session, View};
pub use start::NewGame;
pub use state::Game;
pub use store::Store;
// The parts of a view, a result and a store, which only a front end has to name.
#[doc(hidden)]
pub use {
    board_view::{BoardView, CellView, Highlight, Ink},
    clock::Clock,
    message::{Message, Tone},
    results::{BestTime, Summary},
    session::Help,
    state::Status,
    store::{Saved, Settings, Slot},
};

/// The rules, and how to play. Each line is a paragraph, or a heading if it opens with `# `.
#[doc(hidden)]
pub const INSTRUCTIONS: &str = include_str!("instructions.txt");

/// A short history of Sudoku, laid out as [`INSTRUCTIONS`] is.
#[doc(hidden)]
pub const HISTORY: &str = include_str!("history.txt");
