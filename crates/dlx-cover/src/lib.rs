//! Exact cover: choose options so that each primary item is covered once, and each secondary item
//! at most once.
//!
//! Make a [`Problem`] from your own types with a [`Builder`], or [`read()`] one from text. Its
//! [`Solver`] finds, lists and counts solutions, estimates their number, draws them at random and
//! finds the cheapest.
//!
//! ```
//! use dlx_cover::Builder;
//!
//! let mut rota = Builder::new();
//! rota.primary(["Mon", "Tue", "Wed"])?;
//! rota.secondary(["van"])?;
//! rota.option("Ada", ["Mon", "Tue", "van"])?;
//! rota.option("Ben", ["Wed", "van"])?;
//! rota.option("Cy", ["Wed"])?;
//! rota.option("Di", ["Mon", "Tue"])?;
//! let problem = rota.build();
//!
//! let mut solver = problem.solver();
//! assert_eq!(solver.count(), 3);
//! assert!(solver.solutions().any(|staff| staff == [&"Ada", &"Cy"]));
//! # Ok::<(), dlx_cover::BuildError>(())
//! ```
//!
//! Options may also [share a secondary item](Builder::coloured_option) by giving it the same
//! colour, and a primary item may ask to be covered [several times](Builder::primary_times). For a
//! packing puzzle, a [`Figure`] gives every way to lay a polyomino or a polycube in a region.
//!
//! [`Limits`] bound a search by solutions, work, time or a [`Stop`] flag, and [`End`] says why it
//! ended. Results depend on neither the number of threads nor the CPU.

mod budget;
mod builder;
mod cheapest;
mod checkpoint;
mod choice;
mod cnf;
mod count;
mod engine;
mod error;
mod figure;
mod label;
mod limits;
mod magnitude;
mod matrix;
mod memo;
mod outcome;
mod part;
mod pool;
mod problem;
mod random;
mod read;
mod reduce;
mod sample;
mod scopes;
mod solutions;
mod solver;
mod symmetry;
mod team;
mod transpose;
mod turns;
mod write;

pub use builder::Builder;
pub use cheapest::{Cheapest, MAX_CHEAPEST};
pub use engine::Engine;
pub use error::BuildError;
pub use estimate::Estimate;
pub use figure::{Figure, FigureError, Moves, Point};
pub use limits::{End, Limits, Stop};
pub use magnitude::Magnitude;
#[doc(no_inline)]
pub use num_bigint::BigUint;
pub use outcome::{Count, Outcome, Progress};
pub use part::Part;
pub use problem::Problem;
pub use read::{OptionLine, ReadError, Syntax, read, read_as};
pub use solutions::Solutions;
pub use solver::Solver;
pub use write::Names;

// The rest is for solvers that are built on the engine's own parts. It may change in any release.
#[doc(hidden)]
pub mod bits;
#[doc(hidden)]
pub mod bitset;
#[doc(hidden)]
pub mod dlx;
#[doc(hidden)]
pub mod estimate;
#[doc(hidden)]
pub mod lanes;
#[doc(hidden)]
pub mod learn;
#[doc(hidden)]
pub mod lists;
#[doc(hidden)]
pub mod merge;
#[doc(hidden)]
pub mod path;
#[doc(hidden)]
pub mod pipeline;
#[doc(hidden)]
pub mod searcher;
#[doc(hidden)]
pub mod share;
#[doc(hidden)]
pub mod tree;

#[doc(hidden)]
pub use {
    budget::Budget,
    cnf::Formula,
    label::Label,
    lanes::Width,
    matrix::{Colour, Item, Matrix, Multiplicity, OptionId},
    random::Random,
    solutions::IntoSolutions,
    solver::OwnedSolver,
};
