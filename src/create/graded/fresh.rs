//! A quick look at a minimal 9x9, for a target so common that the next one costs less than a search.

use super::{grader::Grader, sieve::after_singles, target::Fit};
use crate::{
    create::{CreateError, Created, Random},
    grid::{Board, Cell},
    logic::Technique,
};

/// The orbits that are tried on a puzzle that is too hard.
const MAX_ORBITS_TRIED: usize = 12;

impl Grader<'_> {
    /// `dug` with its rating, if it is on target as it is or with one more orbit given.
    pub(super) fn try_fresh(
        &mut self,
        dug: &Created,
        random: &mut Random,
    ) -> Result<Option<Created>, CreateError> {
        if !self.maker.quota.range.contains(&dug.puzzle.clue_count()) {
            return Ok(None);
        }
        let Some(rest) = self.to_rate(dug.puzzle.givens(), &dug.solution) else { return Ok(None) };
        match self.fit(&rest.clone().into())?.0 {
            Fit::Within(rating) => Ok(Some(dug.clone().rated(rating))),
            Fit::Nearly(_) => self.bridge(dug, &rest, random),
            Fit::Above | Fit::Below(_) => Ok(None),
        }
    }

    /// A board that is on target just if `givens` are, or `None` if those are plainly too easy.
    fn to_rate(&self, givens: &Board, solution: &Board) -> Option<Board> {
        // Up to naked singles, steps only place digits, and their order does not change where they end.
        // So a puzzle that needs more has the same rating once its singles are filled in.
        if self.target.lowest > *Technique::NakedSingle.ratings().end() {
            after_singles(givens, solution)
        } else {
            Some(givens.clone())
        }
    }

    /// Looks for an orbit that lets singles finish from where the rater has just stalled, and leaves
    /// `rest`, where it began, on target.
    fn bridge(
        &mut self,
        dug: &Created,
        rest: &Board,
        random: &mut Random,
    ) -> Result<Option<Created>, CreateError> {
        let (stalled, solution) = (self.rater.progress().1.clone(), &dug.solution);
        if stalled == *rest {
            return Ok(None);
        }
        let with = |board: &Board, orbit: &[Cell]| {
            let mut board = board.clone();
            orbit.iter().for_each(|&cell| board.set(cell, solution.get(cell)));
            board
        };
        let is_open = |orbit: &&Vec<Cell>| orbit.iter().any(|&cell| stalled.get(cell).is_none());
        let mut orbits = Vec::from_iter(self.maker.orbits.iter().filter(is_open));
        for _ in 0..MAX_ORBITS_TRIED.min(orbits.len()) {
            let orbit = orbits.swap_remove(random.below(orbits.len()));
            let givens = with(dug.puzzle.givens(), orbit);
            if self.maker.quota.range.contains(&givens.clue_count())
                && after_singles(&with(&stalled, orbit), solution).is_none()
                && let Some(rest) = self.to_rate(&with(rest, orbit), solution)
                && let Some(rating) = self.rating_on_target(&rest.into())?
            {
                return Ok(Some(Created::new(givens, solution.clone()).rated(rating)));
            }
        }
        Ok(None)
    }
}
