//! What a puzzle demands, as data: houses, cages, lines, dots and outside clues.
//!
//! ```
//! use sudoku_dlx::{Board, Puzzle, Shape, Solver, rules::{AntiKing, Cage, Rules, Thermo}};
//!
//! let cells = |names: &str| names.split(' ').map(|name| name.parse().unwrap()).collect();
//! let shape = Shape::of_size(6)?;
//! let rules = Rules::classic(shape)
//!     .with(Cage { total: Some(3), cells: cells("a1 b1") })?
//!     .with(Thermo(cells("a2 a3 a4 a5")))?
//!     .with(AntiKing)?;
//!
//! let puzzle = Puzzle::from(Board::empty(shape)).with_rules(rules);
//! let solution = Solver::new().count(&puzzle, Some(1)).solution.unwrap();
//! assert!(puzzle.is_solved_by(&solution));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each kind of rule is a file in `kinds`. It says itself in words, lists the marks that draw
//! it, and compiles to a few kinds of constraint. Solvers, checks and renderers see only those.

mod automaton;
mod bit_set;
mod check;
mod clue;
mod compiler;
mod connected;
pub(crate) mod constraint;
mod diagram;
mod fault;
mod geometry;
mod house;
mod houses;
pub(crate) mod innies;
mod kind;
mod kinds;
pub(crate) mod layers;
mod limits;
mod list;
mod mark;
mod pattern;
mod phrase;
mod puzzle;
mod redundant;
mod set;
mod state;
mod support;
mod table;
mod titles;
mod variant;
mod wording;

pub use automaton::Automaton;
pub(crate) use automaton::Move;
pub(crate) use bit_set::{BitSet, CellSet, WideSet};
pub use check::Violation;
pub(crate) use clue::Clue;
pub(crate) use geometry::{Geometry, Membership, Outline, Placement};
#[doc(hidden)]
pub use house::{House, HouseKind};
pub use kind::is_connected;
pub use kinds::*;
pub use limits::{MAX_CELLS_IN_RULE, MAX_RULES, MAX_SIZE};
#[doc(hidden)]
pub use mark::{Ends, Frame, Mark, Sign};
pub(crate) use phrase::Phrase;
pub use puzzle::Puzzle;
pub use set::Rules;
pub(crate) use set::layers_of;
pub use support::{Task, Unsupported};
pub use table::PairTable;
pub use variant::Variant;
pub(crate) use wording::{Listed, Wording, fill};
