//! The search for one puzzle.

use super::{
    Aim,
    judge::{self, Judge, Trial},
    refusal::Nearest,
    target::{Fit, SINGLES, SOUND},
};
use crate::{
    create::{
        Context, CreateError, Created, Random,
        general::{Dig, Finding, Maker, Orbit, Probe, board_of, minimise, probe_one},
    },
    grid::Board,
    solve::candidates::Candidates,
};

/// The work that one puzzle may take, in the units of [`Judge::cost`].
const EFFORT: u64 = 60_000_000;
/// Work counts this many times over where more of it seldom helps.
const HOPELESS_COST: u64 = 10;
/// The budget of a probe on a large board.
const PROBE_BUDGET: u64 = 100;

/// The making of one puzzle.
pub(super) struct Hunt<'h> {
    maker: &'h Maker,
    aim: &'h Aim,
    context: &'h Context<'h>,
    random: Random,
    judge: Judge<'h>,
    /// The empty board, which every sweep starts from.
    empty: Candidates,
    starts: usize,
    spent: u64,
    nearest: Nearest,
}

impl<'h> Hunt<'h> {
    pub fn new(maker: &'h Maker, aim: &'h Aim, random: Random, context: &'h Context<'h>) -> Self {
        let shape = maker.recipe.shape;
        let judge = Judge::new(shape, aim.target, context.limits);
        let (empty, nearest) = (Candidates::new(shape), Nearest::default());
        Self { maker, aim, context, random, judge, empty, starts: 0, spent: 0, nearest }
    }

    /// Digs a puzzle out of `solution`, and searches from there.
    pub fn try_grid(&mut self, solution: &Board) -> Result<Option<Created>, CreateError> {
        let Maker { recipe, quota, orbits, .. } = self.maker;
        let target = &self.aim.target;
        let admitted = orbits.iter().filter(|cells| quota.admits(cells.len()));
        let admitted = admitted.map(|cells| Orbit::new(cells, solution)).collect();
        let rivals = if self.aim.is_small { 2 } else { 16 };
        let mut dig = Dig::sow(admitted, rivals, &mut self.empty, &mut self.random);
        if recipe.minimal || target.highest.level() > SINGLES.level() {
            self.sweep(&mut dig)?;
        }
        self.try_dig(dig, solution)
    }

    /// Searches from `dig` for as long as that looks better than to start afresh.
    pub fn try_dig(&mut self, dig: Dig, solution: &Board) -> Result<Option<Created>, CreateError> {
        self.starts += 1;
        let patience = (self.starts / 4).min(300);
        let (mut best, mut stale) = (self.refine(dig)?, 0);
        while let Some(distance) = self.distance(&best) {
            if let (Fit::Within(rating), (_, 0)) = (best.fit, distance) {
                let puzzle = board_of(solution.shape(), &best.dig.given);
                return Ok(Some(Created {
                    puzzle,
                    solution: solution.clone(),
                    rating: Some(rating),
                }));
            }
            if stale >= patience {
                break;
            }
            let next = self.vary(best.dig.clone())?;
            stale += 1;
            if let Some(nearer) = self.distance(&next).filter(|&next| next <= distance) {
                (best, stale) = (next, if nearer < distance { 0 } else { stale });
            }
        }
        Ok(None)
    }

    /// How far `trial` is from the target, and then from the range of clues.
    fn distance(&self, trial: &Trial) -> Option<(usize, usize)> {
        Some((self.aim.target.distance(trial.fit)?, self.maker.quota.distance(&trial.dig)))
    }

    /// A puzzle that shares most of its clues with `dig`.
    fn vary(&mut self, mut dig: Dig) -> Result<Trial, CreateError> {
        dig.shake(1 + self.random.below(3), &mut self.random);
        self.sweep(&mut dig)?;
        self.refine(dig)
    }

    /// Takes out the clues that can go, with no regard to the rating.
    fn sweep(&mut self, dig: &mut Dig) -> Result<(), CreateError> {
        let recipe = &self.maker.recipe;
        let cost = 2 * judge::cost(recipe.shape, SOUND);
        if self.aim.starts_minimal && self.aim.is_small {
            let probe = Probe::new(recipe.engine, None, self.context.limits);
            dig.sweep(Some(&probe), &mut self.empty)?;
        } else {
            dig.sweep(None, &mut self.empty)?;
            if recipe.minimal {
                minimise(dig, recipe, self.context)?;
                return self.spend(cost * 50);
            }
        }
        self.spend(cost)
    }

    /// Rates `dig`, and brings it as near as giving or taking one orbit at a time can.
    fn refine(&mut self, dig: Dig) -> Result<Trial, CreateError> {
        let trial = self.judge(dig)?;
        if self.maker.recipe.minimal {
            return Ok(trial);
        }
        let trial = self.ease(trial)?;
        let trial = self.deepen(trial)?;
        self.pad(trial)
    }

    /// While `trial` is too hard, gives a clue where its solving path ends.
    fn ease(&mut self, mut trial: Trial) -> Result<Trial, CreateError> {
        let mut overshoots = 0;
        while !trial.stalled.is_empty() && (trial.fit != Fit::Above || overshoots < 2) {
            let orbit = trial.stalled.swap_remove(self.random.below(trial.stalled.len()));
            let next = self.judge(trial.dig.with(orbit))?;
            match (trial.fit, next.fit) {
                (_, Fit::Below(_)) | (Fit::Nearly(_), Fit::Above) => overshoots += 1,
                _ => trial = next,
            }
        }
        Ok(trial)
    }

    /// While `trial` is too easy or has too many clues, takes out those that leave it within the cap.
    fn deepen(&mut self, mut trial: Trial) -> Result<Trial, CreateError> {
        let Maker { recipe, quota, .. } = self.maker;
        let target = &self.aim.target;
        let probe = Probe::new(recipe.engine, Some(PROBE_BUDGET), self.context.limits);
        let mut index = 0;
        while index < trial.dig.given.len() {
            match trial.fit {
                Fit::Below(_) if !self.aim.starts_minimal => {}
                Fit::Within(_) if trial.dig.clue_count() > *quota.range.end() => {}
                _ => break,
            }
            self.spend(judge::cost(recipe.shape, SINGLES))?;
            if target.highest > SOUND
                && probe_one(&trial.dig, index, &probe, recipe)? != Finding::Spare
            {
                index += 1;
                continue;
            }
            let next = self.judge(trial.dig.without(index))?;
            match (trial.fit, next.fit) {
                (_, Fit::Within(_)) | (Fit::Below(_), Fit::Below(_)) => trial = next,
                (Fit::Below(_), Fit::Nearly(_)) if target.highest > SOUND => {
                    return self.ease(next);
                }
                _ => index += 1,
            }
        }
        Ok(trial)
    }

    /// While `trial` has too few clues, gives those that leave it on target.
    fn pad(&mut self, mut trial: Trial) -> Result<Trial, CreateError> {
        let range = &self.maker.quota.range;
        if !matches!(trial.fit, Fit::Within(_)) || trial.dig.clue_count() >= *range.start() {
            return Ok(trial);
        }
        let mut holes = trial.dig.holes.clone();
        self.random.shuffle(&mut holes);
        for orbit in holes {
            let count = trial.dig.clue_count();
            if count < *range.start() && count + orbit.clues().len() <= *range.end() {
                let next = self.judge(trial.dig.with(orbit))?;
                if let Fit::Within(_) = next.fit {
                    trial = next;
                }
            }
        }
        Ok(trial)
    }

    fn judge(&mut self, dig: Dig) -> Result<Trial, CreateError> {
        let trial = self.judge.judge(dig)?;
        self.nearest.note(&trial, &self.maker.quota);
        self.spend(self.judge.cost(trial.fit))?;
        Ok(trial)
    }

    /// Fails once the effort is used up, or the limits say so.
    fn spend(&mut self, work: u64) -> Result<(), CreateError> {
        let is_hopeless = self.nearest.only_lacks_clues() || self.maker.recipe.shape.size() <= 6;
        self.spent += if is_hopeless { work * HOPELESS_COST } else { work };
        if self.spent > EFFORT {
            return Err(self.nearest.refusal(&self.maker.recipe));
        }
        self.context.check()
    }
}
