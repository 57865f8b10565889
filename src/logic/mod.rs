//! Solving as people do: techniques, steps and ratings.

mod rating;

pub use rating::{Level, Rating};
