//! What a recipe asks of a puzzle's solving path, and how a given path compares.

use super::effort;
use crate::{
    cover::{End, Limits},
    create::{Difficulty, Recipe},
    grid::Puzzle,
    logic::{Grade, Level, Rater, Rating, Stall, Tactic, Technique},
};

/// No technique up to here assumes uniqueness, so to solve with them proves the solution unique.
pub(super) const SOUND: Rating = *Technique::XyzWing.ratings().end();
/// From here up, puzzles with a high rating have neighbours with a higher one.
const CHAINS: Rating = *Technique::ForcingChain.ratings().start();
/// A technique that is asked for alone may add this many tenths for length. Chains that are longer
/// are rare, and would bring the search for the next technique under the cap.
const LENGTH_ALLOWANCE: u8 = 4;

/// How a puzzle compares with the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::create) enum Fit {
    /// It is what was asked for.
    Within(Rating),
    /// It has the step that was asked for, but then needs one too hard, with these holes left.
    Nearly(usize),
    /// It is too hard.
    Above,
    /// It is too easy, or lacks the technique.
    Below(Rating),
}

/// The ratings and the technique that a puzzle must have.
#[derive(Clone, Copy, Debug)]
pub(in crate::create) struct Target {
    pub lowest: Rating,
    pub highest: Rating,
    tactic: Option<Tactic>,
    /// Whether the technique must be the one that sets the rating.
    must_be_hardest: bool,
    /// Whether a search starts from puzzles that can spare no clue.
    pub starts_minimal: bool,
    /// Whether a puzzle takes only a few starts.
    pub is_common: bool,
    /// Whether the rater must search for nested chains.
    is_nested: bool,
}

impl Target {
    pub fn new(recipe: &Recipe) -> Self {
        let Recipe { difficulty, tactic, .. } = *recipe;
        let technique = tactic.map(Tactic::technique);
        let Difficulty { lowest, highest } = match (difficulty, technique) {
            (Some(difficulty), _) => difficulty,
            (None, Some(technique)) => usual_ratings(technique),
            (None, None) => Difficulty::ANY,
        };
        let lowest = technique.map_or(lowest, |it| lowest.max(*it.ratings().start()));
        let must_be_hardest = difficulty.is_none() && technique > Some(Technique::LastCell);
        // On a large board, a proof of uniqueness costs more than the rating that replaces it.
        let highest =
            if recipe.is_small() || lowest > SOUND { highest } else { highest.min(SOUND) };
        let starts_minimal = recipe.minimal || (recipe.is_small() && highest.level() > Level::Easy);
        let covers = |level: &Level| {
            *level < Level::Extreme
                && lowest <= *level.ratings().start()
                && *level.ratings().end() <= highest
        };
        let asks_more = tactic.is_some() || recipe.clues.is_some() || recipe.minimal;
        let is_common = Level::ALL.iter().any(covers) && recipe.is_classic() && !asks_more;
        // A range that ends in `9.5+` takes every puzzle that needs nested chains, with no search.
        let is_nested = difficulty.is_some() && highest != Rating::BEYOND;
        Self { lowest, highest, tactic, must_be_hardest, starts_minimal, is_common, is_nested }
    }

    pub fn rater(&self) -> Rater {
        if self.is_nested { Rater::new().nested() } else { Rater::new() }
    }

    /// How `puzzle` compares with the target, whether `rater` stopped short of its solution, and the
    /// work that it did.
    pub fn rate(
        &self,
        puzzle: &Puzzle,
        rater: &mut Rater,
        limits: &Limits,
    ) -> Result<(Fit, bool, u64), End> {
        let rated = rater.rate_within(puzzle, self.highest, limits);
        let (fit, hardest) = match rated {
            Ok(grade) => (self.fit(grade, 0), grade.rating),
            Err(Stall::Stuck) => {
                let (grade, board) = rater.progress();
                (self.fit(grade, board.values().len() - board.clue_count()), self.highest)
            }
            Err(Stall::Interrupted(end)) => return Err(end),
        };
        Ok((fit, rated.is_err(), effort::rating(puzzle.shape(), hardest)))
    }

    pub fn technique(&self) -> Option<Technique> {
        self.tactic.map(Tactic::technique)
    }

    /// The fit of a puzzle whose steps up to the highest rating make `grade`, and leave `holes`.
    pub(super) fn fit(&self, grade: Grade, holes: usize) -> Fit {
        let is_used = self.tactic.is_none_or(|tactic| grade.uses(tactic));
        let is_reached = is_used && grade.rating >= self.lowest;
        let is_outdone = self.must_be_hardest
            && grade.hardest != self.technique()
            && grade.rating >= self.lowest;
        match (is_reached, holes > 0 || is_outdone) {
            (true, false) => Fit::Within(grade.rating),
            (true, true) => Fit::Nearly(holes),
            (false, true) => Fit::Above,
            (false, false) => Fit::Below(grade.rating),
        }
    }

    /// How far `fit` is from the target, or `None` if it is no better a place to search from than
    /// any other puzzle.
    pub(super) fn distance(&self, fit: Fit) -> Option<usize> {
        /// More than any number of holes.
        const UNREACHED: usize = 1 << 16;
        match fit {
            Fit::Within(_) => Some(0),
            Fit::Nearly(holes) => Some(1 + holes),
            _ if self.lowest <= CHAINS => None,
            Fit::Above => Some(UNREACHED),
            Fit::Below(rating) => {
                Some(UNREACHED + usize::from(self.lowest.tenths().saturating_sub(rating.tenths())))
            }
        }
    }
}

/// The ratings of the puzzles that need `technique` and nothing harder.
fn usual_ratings(technique: Technique) -> Difficulty {
    let (lowest, highest) = technique.ratings().into_inner();
    match technique {
        // Last cells alone fill too few holes to make a puzzle.
        Technique::LastCell => Level::Easy.into(),
        Technique::DynamicChains | Technique::DynamicChainsPlus | Technique::NestedChains => {
            Difficulty { lowest, highest }
        }
        _ => {
            let longest = Rating::from_tenths(lowest.tenths() + LENGTH_ALLOWANCE);
            Difficulty { lowest, highest: highest.min(longest) }
        }
    }
}
