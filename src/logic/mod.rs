//! Solving as people do: techniques, steps and ratings.
//!
//! A [`Position`] holds the candidates that are left. Its next [`Step`] comes from the first
//! [`Technique`] that makes progress, and a [`Rater`] takes such steps to the end.
//!
//! ```
//! use sudoku_dlx::{Board, Puzzle, Shape, logic::{Level, Position, Rater}};
//!
//! let values = [0, 0, 3, 0, 3, 0, 0, 2, 0, 1, 0, 0, 4, 0, 0, 1];
//! let puzzle = Puzzle::from(Board::from_values(Shape::of_size(4)?, &values)?);
//! assert_eq!(Rater::new().rate(&puzzle).rating.level(), Level::Easy);
//!
//! let mut position = Position::new(&puzzle);
//! while let Some(step) = position.next_step() {
//!     println!("{}: {step}", step.technique().title());
//!     position.apply(&step);
//! }
//! assert!(position.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A puzzle may have any [rules](crate::rules): the classic techniques work over all its houses and
//! peers, and those that are not [classic](Technique::is_classic) reason about its cages and lines.
//!
//! Every technique takes for granted that the puzzle has a solution, and under classic rules those
//! rated 4.5 and up that it has only one: prove that first with a [`Solver`](crate::Solver), or
//! start from [`Position::of_draft`]. On any other puzzle they still end, but what they say means nothing.

// In this module tree, *the scale* is Sudoku Explainer. To give its ratings, searches take their steps
// in its order and break ties as it does.
//
//   rating, technique, tactic, step           what a step is
//   tables, clues, position                   the rules, and the candidates that are left
//   rung                                      what a search is given, and how the tables hold it
//   techniques, chains                        the searches for steps
//   ladder                                    the order in which those are tried
//   wording, chain_name, pattern, equation    a step in words, and as data
//   start                                     a puzzle's first position, with its ladder and wording
//   rater, all_steps, key                     whole paths

mod all_steps;
mod bits;
mod chain_name;
mod chains;
mod clues;
mod equation;
mod key;
mod ladder;
mod pattern;
mod position;
mod rater;
mod rating;
mod rung;
mod start;
mod step;
mod tables;
mod tactic;
mod technique;
mod techniques;
mod wording;

#[doc(hidden)]
pub use chain_name::ChainName;
pub use chains::nested::NestedSearch;
pub use equation::Equation;
pub use ladder::Stall;
pub use position::Position;
pub use rater::{Grade, Rater};
pub use rating::{Level, Rating};
pub use step::{Candidate, Step};
#[doc(hidden)]
pub use step::{Chain, Claim, Link, Reason};
pub use tactic::Tactic;
pub use technique::Technique;
