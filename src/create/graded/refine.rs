//! Brings a puzzle to the target by giving or taking out one orbit at a time.

use super::{
    effort,
    grader::{Grader, Trial},
    target::{Fit, SOUND},
};
use crate::{
    create::{CreateError, Random, general::Dig},
    logic::Level,
    solve::probe::Finding,
};

/// A puzzle that shows no sign of the target is dropped when this many clues make it too easy.
const MAX_OVERSHOOTS: usize = 2;
/// The budget of a search that proves a clue spare. A clue that would take more stays.
const PROBE_DEAD_ENDS: u64 = 100;

impl Grader<'_> {
    /// Rates `dig`, and brings it as near as it will come.
    pub(super) fn refine(&mut self, dig: Dig, random: &mut Random) -> Result<Trial, CreateError> {
        let mut trial = self.grade(dig)?;
        if !self.maker.recipe.minimal {
            trial = self.ease(trial, random)?;
            trial = self.deepen(trial, random)?;
            trial = self.pad(trial, random)?;
        }
        match trial.fit {
            Fit::Within(_) => {
                let clues = (self.maker.quota.distance(&trial.dig), trial.dig.clue_count());
                self.nearest_clues = Some(self.nearest_clues.unwrap_or(clues).min(clues));
            }
            Fit::Below(rating) => self.nearest_rating = self.nearest_rating.max(Some(rating)),
            Fit::Nearly(_) | Fit::Above => {}
        }
        Ok(trial)
    }

    /// While `trial` is too hard, gives a clue where its solving path ends.
    fn ease(&mut self, mut trial: Trial, random: &mut Random) -> Result<Trial, CreateError> {
        let mut overshoots = 0;
        while !trial.stalled.is_empty() && (trial.fit != Fit::Above || overshoots < MAX_OVERSHOOTS)
        {
            let orbit = trial.stalled.swap_remove(random.below(trial.stalled.len()));
            let next = self.grade(trial.dig.with(orbit))?;
            match (trial.fit, next.fit) {
                (_, Fit::Below(_)) | (Fit::Nearly(_), Fit::Above) => overshoots += 1,
                _ => trial = next,
            }
        }
        Ok(trial)
    }

    /// While `trial` is too easy or has too many clues, takes out those that leave it under the cap.
    fn deepen(&mut self, mut trial: Trial, random: &mut Random) -> Result<Trial, CreateError> {
        let mut index = 0;
        while index < trial.dig.given.len() && self.wants_fewer_clues(&trial) {
            if !self.may_rate_without(&trial.dig, index)? {
                index += 1;
                continue;
            }
            let next = self.grade(trial.dig.without(index))?;
            match (trial.fit, next.fit) {
                (_, Fit::Within(_)) | (Fit::Below(_), Fit::Below(_)) => trial = next,
                (Fit::Below(_), Fit::Nearly(_)) if self.target.highest > SOUND => {
                    return self.ease(next, random);
                }
                _ => index += 1,
            }
        }
        Ok(trial)
    }

    fn wants_fewer_clues(&self, trial: &Trial) -> bool {
        let recipe = &self.maker.recipe;
        // Lines and dots are meant to stand in for nearly all the givens. An expert puzzle was dug first.
        let is_sparse = recipe.has_clues()
            && recipe.clues.is_none()
            && self.target.highest.level() > Level::Easy
            && self.target.lowest.level() <= Level::Hard;
        match trial.fit {
            Fit::Below(_) | Fit::Within(_) if is_sparse && recipe.is_small() => true,
            // A small board has been dug to the end already, or is quicker to start afresh.
            Fit::Below(_) => !recipe.is_small() || recipe.has_clues(),
            Fit::Within(_) => trial.dig.clue_count() > *self.maker.quota.range.end(),
            Fit::Nearly(_) | Fit::Above => false,
        }
    }

    /// Whether `dig` keeps its one solution without the orbit at `index`, or the rater would tell.
    /// A variant is never left to the rater.
    fn may_rate_without(&mut self, dig: &Dig, index: usize) -> Result<bool, CreateError> {
        let recipe = &self.maker.recipe;
        if self.target.highest <= SOUND && self.maker.setter.is_none() {
            return Ok(true);
        }
        self.spend(effort::probe(recipe.shape))?;
        let probe =
            (self.maker.kit.probe)(recipe.engine, Some(PROBE_DEAD_ENDS), self.context.limits);
        Ok(dig.probe(index, &probe, self.empty())? == Finding::Spare)
    }

    /// While `trial` has too few clues, gives those that leave it on target.
    fn pad(&mut self, mut trial: Trial, random: &mut Random) -> Result<Trial, CreateError> {
        let range = &self.maker.quota.range;
        if !matches!(trial.fit, Fit::Within(_)) || trial.dig.clue_count() >= *range.start() {
            return Ok(trial);
        }
        let mut holes = trial.dig.holes.clone();
        random.shuffle(&mut holes);
        for orbit in holes {
            let count = trial.dig.clue_count();
            if count < *range.start() && count + orbit.clues().len() <= *range.end() {
                let next = self.grade(trial.dig.with(orbit))?;
                if let Fit::Within(_) = next.fit {
                    trial = next;
                }
            }
        }
        Ok(trial)
    }
}
