//! Each question about a puzzle, answered once, as data.
//!
//! A [`Question`] is put to one puzzle or to many, with a [`Solver`](crate::Solver) that holds the
//! engine, the time limit for each puzzle and the stop flag. Its [`Answer`] is a record. It displays
//! as the command line's `line` format, and serialises as its `jsonl`.
//!
//! | Question | Answer |
//! |---|---|
//! | [`Solve`] | [`Solved`]: a solution, and whether it is the only one |
//! | [`Count`] | [`Counted`]: the number of solutions |
//! | [`Check`] | [`Checked`]: every rule that a board, or its solution, breaks |
//! | [`Rate`] | [`Rated`]: the difficulty of a puzzle that is proved to have one solution |
//! | [`Explain`] | [`Explained`]: the steps by which a person solves such a puzzle |
//! | [`Inspect`] | [`Inspected`]: true candidates, spare clues, conflict, symmetry, backdoor and techniques |
//! | [`Canon`] | [`Canonised`]: the form that a puzzle shares with all its disguises |
//! | [`Prepare`] | [`Prepared`]: a puzzle, checked and rated for a book |
//!
//! [`Shuffle`] makes such disguises. [`Described`] has all that it takes to draw a puzzle.
//!
//! ```
//! use sudoku_dlx::answer::{Answer, Count, Failure, Question, Rate, Solve};
//! use sudoku_dlx::{Puzzle, Solver};
//!
//! let puzzles: [Puzzle; 2] = ["24.......23....1".parse()?, "................".parse()?];
//! let solver = Solver::new();
//!
//! let solved = Solve::new().ask(&puzzles[0], &solver);
//! assert_eq!(serde_json::to_value(&solved)?["solution"], "2413314212344321");
//!
//! let counts = Count::new().ask_all(&puzzles, &solver);
//! assert_eq!(counts[1].to_string(), "288");
//!
//! assert_eq!(Rate::new().ask(&puzzles[1], &solver).failure(), Some(&Failure::Several));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canon;
mod check;
mod count;
mod describe;
mod estimate;
mod explain;
mod failure;
mod faults;
mod inspect;
mod nesting;
mod passage;
mod prepare;
mod proof;
mod question;
mod rate;
mod score;
mod shuffle;
mod solve;
mod step;

pub use canon::{Canon, Canonised};
pub use check::{Check, Checked};
pub use count::{Count, Counted, Solutions};
pub use describe::{Described, DescribedMark, DescribedRule, MarkKind};
#[doc(hidden)]
pub use estimate::{Estimate, Estimated};
pub use explain::{Explain, Explained};
pub use failure::Failure;
#[doc(hidden)]
pub use faults::verify;
pub use inspect::{Inspect, Inspected, SpareRules};
#[doc(hidden)]
pub use nesting::Headway;
pub use passage::Passage;
pub use prepare::{Prepare, Prepared};
pub use question::{Answer, Question};
pub use rate::{Rate, Rated};
pub use shuffle::{Shuffle, Shuffled};
#[doc(hidden)]
pub use solve::Listing;
pub use solve::{Solve, Solved, Uniqueness};

#[doc(hidden)]
pub use crate::grid::Disguise;

/// The shape for a row's `box` field. A variant has none, as its text holds its boxes.
fn boxes(puzzle: Option<&crate::Puzzle>) -> Option<crate::Shape> {
    puzzle.filter(|it| it.is_classic()).map(crate::Puzzle::shape)
}

/// Serialises each of these records as its [`Row`](crate::text::Row).
macro_rules! serialize_as_row {
    ($($record:ident),*) => {$(
        impl serde::Serialize for $record<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                crate::text::Row::serialize_fields(self, serializer)
            }
        }
    )*};
}

use step::StepRow;

serialize_as_row!(Solved, Counted, Estimated, Checked, Rated, StepRow, Inspected);

/// Gives each of these questions the option of a notation.
macro_rules! with_notation {
    ($($question:ident),*) => {$(
        impl $question {
            /// Names cells in this way.
            #[must_use]
            pub fn notation(mut self, notation: crate::grid::Notation) -> Self {
                self.notation = notation;
                self
            }
        }
    )*};
}

with_notation!(Count, Check, Explain, Inspect);

/// Gives each of these questions the options of nested chains.
macro_rules! with_nesting {
    ($($question:ident),*) => {$(
        impl $question {
            /// Whether to search for nested chains where no other technique helps: under classic rules, up
            /// to 16x16. One puzzle then uses as many threads as rayon's current pool has.
            #[must_use]
            pub fn nested(mut self, nested: bool) -> Self {
                self.nesting.is_on = nested;
                self
            }

            /// Calls `watch` after each step of nested chains, on the thread that found it.
            #[must_use]
            pub fn on_headway(mut self, watch: impl Fn(Headway) + Send + Sync + 'static) -> Self {
                self.nesting.watch = Some(std::sync::Arc::new(watch));
                self
            }
        }
    )*};
}

with_nesting!(Rate, Explain, Inspect);
