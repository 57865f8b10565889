//! What kind of puzzle to make.

use std::ops::RangeInclusive;

use super::Difficulty;
use crate::{
    cover::Engine,
    grid::{Shape, Symmetry},
    logic::Technique,
};

/// What kind of puzzle to make. The default is a minimal 9x9 with no symmetry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) minimal: bool,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) technique: Option<Technique>,
    pub(super) engine: Engine,
}

impl Recipe {
    /// From this size up, puzzles are minimal only on request.
    pub(super) const MIN_LARGE_SIZE: usize = 16;

    /// Puzzles of this shape. Those below 16x16 are minimal; larger ones are dug as far as a fixed
    /// amount of work allows.
    pub fn new(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    /// Lays the clues out with this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Stops digging at a number of clues in this range.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Digs until no clue can go, however long that takes. With a symmetry, a clue can go only
    /// together with its images.
    #[must_use]
    pub fn minimal(self) -> Self {
        Self { minimal: true, ..self }
    }

    /// Asks for a rating in this range, or at this [`Level`](crate::logic::Level).
    ///
    /// ```
    /// use sudoku_dlx::{Generator, Recipe, logic::{Level, Rating}};
    ///
    /// let made = Generator::new(Recipe::default().difficulty(Level::Hard), 42)?.puzzle(0)?;
    /// assert_eq!(made.rating.map(Rating::level), Some(Level::Hard));
    /// # Ok::<(), sudoku_dlx::create::CreateError>(())
    /// ```
    #[must_use]
    pub fn difficulty(self, difficulty: impl Into<Difficulty>) -> Self {
        Self { difficulty: Some(difficulty.into()), ..self }
    }

    /// Asks for puzzles that need `technique`: at some point it is the easiest way on. Unless a
    /// [difficulty](Recipe::difficulty) says otherwise, they need nothing harder.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Whether the puzzles come with a rating.
    pub fn is_graded(&self) -> bool {
        self.difficulty.is_some() || self.technique.is_some()
    }

    /// Runs every search on this engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The numbers of clues that are asked for. Left open, a 9x9 has at least 40 holes.
    pub(super) fn clue_range(&self) -> RangeInclusive<usize> {
        let holes = if self.shape == Shape::CLASSIC { 40 } else { 0 };
        self.clues.clone().unwrap_or(0..=self.shape.cell_count() - holes)
    }

    /// Whether digging must go on until no clue can go.
    pub(super) fn is_minimal(&self) -> bool {
        let is_plain = self.clues.is_none() && !self.is_graded();
        self.minimal || (is_plain && self.shape.size() < Self::MIN_LARGE_SIZE)
    }
}
