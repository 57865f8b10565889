//! Rates a puzzle by solving it step by step.

use super::{
    chains::nested::NestedSearch, ladder::Stall, position::Position, rating::Rating, step::Step,
    tactic::Tactic, technique::Technique, techniques::single,
};
use crate::{
    cover::Limits,
    grid::{Board, Puzzle},
};

/// How hard a puzzle is, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the highest step.
    pub rating: Rating,
    /// The technique of the first such step; `None` for a board that was full already.
    pub hardest: Option<Technique>,
    /// The highest rating up to the first step that places a digit: Sudoku Explainer's EP.
    pub first_placement: Rating,
    /// The rating of the very first step: Sudoku Explainer's ED.
    pub first_step: Rating,
    /// The [bit](Tactic::bit) of each technique and name of a chain that some step has.
    tactics: u64,
}

impl Grade {
    const NONE: Self = Self {
        rating: Rating::ZERO,
        hardest: None,
        first_placement: Rating::ZERO,
        first_step: Rating::ZERO,
        tactics: 0,
    };

    /// Whether some step is of this technique, or is a chain of this name.
    pub fn uses(&self, tactic: impl Into<Tactic>) -> bool {
        self.tactics & tactic.into().bit() != 0
    }

    /// The techniques of all the steps, as far as they were searched for, in the order of [`Technique::ALL`].
    pub fn techniques(&self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(|&technique| self.uses(technique))
    }

    /// Counts a step, which `is_opening` if no digit was placed before it.
    fn record(&mut self, technique: Technique, rating: Rating, is_opening: bool) {
        self.tactics |= Tactic::from(technique).bit();
        if rating > self.rating {
            (self.rating, self.hardest) = (rating, Some(technique));
        }
        if is_opening {
            if self.first_step == Rating::ZERO {
                self.first_step = rating;
            }
            self.first_placement = self.rating;
        }
    }
}

/// Rates puzzles of any size. Keep one for many puzzles: it reuses its memory.
///
/// ```
/// use sudoku_dlx::{Board, Puzzle, Shape, cover::Limits, logic::{Level, Rater, Stall, Technique}};
///
/// let line = ".5......83617....482.1.9.......12..7...6.8.43...9......4.....6.715....3.2.....5..";
/// let values: Vec<u8> = line.bytes().map(|byte| byte.saturating_sub(b'0')).collect();
/// let puzzle = Puzzle::from(Board::from_values(Shape::CLASSIC, &values)?);
///
/// let mut rater = Rater::new();
/// let grade = rater.rate(&puzzle);
/// assert_eq!((grade.rating, grade.hardest), ("4.2".parse()?, Some(Technique::XyWing)));
///
/// let medium = *Level::Medium.ratings().end();
/// assert_eq!(rater.rate_within(&puzzle, medium, &Limits::none()), Err(Stall::Stuck));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Rater {
    position: Position,
    /// What the steps made before the last stall add up to.
    partial: Grade,
    /// The search comes with its function, so that a program that never asks for it does not link it.
    nested: Option<(NestedSearch, NestedStep)>,
}

type NestedStep = fn(NestedSearch, &Position, Rating, &Limits) -> Result<Step, Stall>;

impl Rater {
    /// A rater that stops short of [nested chains](Rater::nested).
    pub fn new() -> Self {
        Self { position: Position::blank(), partial: Grade::NONE, nested: None }
    }

    /// A rater only for classic puzzles, which links nothing that only variants need.
    #[doc(hidden)]
    pub fn classic() -> Self {
        Self { position: Position::classic_blank(), partial: Grade::NONE, nested: None }
    }

    /// Goes on with nested chains where it would give [`Rating::BEYOND`], under classic rules and up
    /// to 16x16. If even they find no step, that rating stands.
    #[must_use]
    pub fn nested(self) -> Self {
        self.nested_with(NestedSearch::new())
    }

    /// Like [`Rater::nested`], with a search that may be [parallel](NestedSearch::parallel).
    #[must_use]
    pub fn nested_with(self, search: NestedSearch) -> Self {
        Self { nested: Some((search, NestedSearch::easiest_step)), ..self }
    }

    /// Rates a puzzle that has exactly one solution, and [supports](Puzzle::supports) rating.
    /// [`Rate`](crate::answer::Rate) checks both.
    ///
    /// # Panics
    /// It may, on a puzzle that does not support it.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Grade {
        self.rate_within(puzzle, Rating::BEYOND, &Limits::none())
            .expect("nothing stops a rating with no cap and no limits")
    }

    /// Does [`Rater::rate`], but stops as soon as a step would be rated above `cap`, or at the
    /// timeout or stop flag of `limits`.
    ///
    /// With a cap below 4.5 any puzzle will do, and a grade proves that it has exactly one solution.
    /// Under rules that say more than the classic ones, so does any grade below [`Rating::BEYOND`].
    pub fn rate_within(
        &mut self,
        puzzle: &Puzzle,
        cap: Rating,
        limits: &Limits,
    ) -> Result<Grade, Stall> {
        self.rate_watching(puzzle, cap, limits, |_, _| {})
    }

    /// Does [`Rater::rate_within`], and shows `watch` its position and its grade so far after each
    /// step of nested chains.
    pub fn rate_watching(
        &mut self,
        puzzle: &Puzzle,
        cap: Rating,
        limits: &Limits,
        mut watch: impl FnMut(&Position, &Grade),
    ) -> Result<Grade, Stall> {
        self.run(puzzle, cap, limits, &mut watch)
    }

    fn run(
        &mut self,
        puzzle: &Puzzle,
        cap: Rating,
        limits: &Limits,
        watch: &mut dyn FnMut(&Position, &Grade),
    ) -> Result<Grade, Stall> {
        let position = &mut self.position;
        position.load(puzzle);
        let (mut grade, last_cell) = (Grade::NONE, Technique::LastCell.base_rating());
        // A puzzle that gets solved ends on a last cell, so those never need to be counted.
        if !position.is_solved() && last_cell <= cap {
            grade.record(Technique::LastCell, last_cell, false);
        }
        let holes = position.holes();
        loop {
            single::fill(position, |technique| grade.uses(technique));
            let is_opening = position.holes() == holes;
            if !is_opening && grade.first_step == Rating::ZERO {
                (grade.first_step, grade.first_placement) = (last_cell, last_cell);
            }
            if position.is_solved() {
                return Ok(grade);
            }
            let step = match self.nested {
                Some((search, easiest_step)) => easiest_step(search, position, cap, limits),
                None => position.easiest_step(cap, limits),
            };
            match step {
                Ok(step) => {
                    grade.record(step.technique, step.rating, is_opening);
                    let named = step.named_chain(position.tables());
                    grade.tactics |= named.map_or(0, |chain| Tactic::from(chain.name).bit());
                    position.apply(&step);
                    if step.technique == Technique::NestedChains {
                        watch(position, &grade);
                    }
                }
                Err(Stall::Stuck) if cap == Rating::BEYOND => {
                    grade.record(Technique::NestedChains, Rating::BEYOND, is_opening);
                    return Ok(grade);
                }
                Err(stall) => {
                    self.partial = grade;
                    return Err(stall);
                }
            }
        }
    }

    /// Trades its memory for that of `other`, so that raters that take turns can share one.
    pub(crate) fn swap_memory(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.position, &mut other.position);
    }

    /// How far a rating that has just stalled came: the grade of its steps, and where they led.
    pub(crate) fn progress(&self) -> (Grade, &Board) {
        (self.partial, self.position.board())
    }
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}
