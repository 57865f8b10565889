//! How long each turn is, and when the tree gives way to another.

use serde::{Deserialize, Serialize};

use super::{Forecast, Goal, Phase, SLICE, Scout, Turns};
use crate::{Limits, team::Team};

/// The ticks of the first round's turns. Later ones are half of all before, up to a slice.
const FIRST_TURN: u64 = 250_000;
/// A shorter turn does not repay handing work to other threads.
const LONG_TURN: u64 = 1_000_000;
/// The scout gets as much as the tree for this many ticks, and then a third.
const SCOUTS_START: u64 = 8_000_000;
/// In a count it gets this many times as much, once its whole share is below so many times the clock.
const SCOUTS_HURRY: u64 = 4;
const NEAR: u64 = 128;
/// In a listing, remembering gets this many times less.
const MEMOS_SHARE_OF_A_LISTING: u64 = 4;

/// A rival gets one part in so many of the tree's forecast. In a long search it gets the second share
/// of all beyond the first [`SHORT_SEARCH`] ticks.
const SCOUTS_SHARE: (f64, f64) = (10.0, 128.0);
const LEARNS_SHARE: (f64, f64) = (16.0, 32.0);
const LEARNS_SHARE_OF_A_FIRST_SOLUTION: (f64, f64) = (3.0, 3.0);
const SHORT_SEARCH: f64 = 1e10;

/// The least ticks in which a tree, and `learn`, can get from one solution to the next.
const TREE_PER_SOLUTION: f64 = 15.0;
const LEARN_PER_SOLUTION: f64 = 1000.0;
/// Another tree must promise to be this many times quicker, and more so after each change.
const MARGIN: f64 = 1.1;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Round {
    /// The length of a turn, and the sum of those so far.
    turn: u64,
    clock: u64,
    /// The ticks at which the turns of the scout and of `learn` end.
    pub scout: u64,
    pub learn: u64,
    /// They also end at this many solutions.
    pub quota: usize,
}

impl Round {
    pub fn is_long(self) -> bool {
        self.turn >= LONG_TURN
    }
}

impl Turns {
    /// The ticks of the turns so far, unless the tree is alone and takes none.
    pub fn clock(&self) -> Option<u64> {
        match self.phase {
            Phase::TreeAlone => None,
            Phase::LearnAlone => Some(self.learner.ticks()),
            _ => Some(self.round.clock),
        }
    }

    pub(super) fn start_round(&mut self, limits: &Limits) {
        let before = self.round;
        let turn = (before.clock / 2).clamp(FIRST_TURN, SLICE);
        let (clock, horizon) = (before.clock + turn, self.horizon(limits) / self.pace() as f64);
        let underestimate = self.forecast.map_or(1.0, Forecast::underestimate);
        let share = |horizon: f64, (short, long): (f64, f64)| {
            horizon.min(SHORT_SEARCH) / short + (horizon - SHORT_SEARCH).max(0.0) / long
        };
        let solutions = self.solutions_to_visit(limits);
        let scouts_share = share(horizon * underestimate, SCOUTS_SHARE) as u64;
        let scouting = match self.goal {
            // A share that will be used up in any case is worth most at the start.
            Goal::Count | Goal::RepeatableCount if scouts_share < NEAR * clock => {
                SCOUTS_HURRY * turn
            }
            _ if clock < SCOUTS_START => turn,
            _ => turn / 3,
        };
        // No tree is quicker than its solutions.
        let may_gain =
            horizon * underestimate * self.pace() as f64 > 3.0 * TREE_PER_SOLUTION * solutions;
        let scout = if may_gain { (before.scout + scouting).min(scouts_share) } else { 0 };

        let seeks_first = self.goal == Goal::List && self.shown.count == 0;
        let allowance = share(
            horizon,
            if seeks_first { LEARNS_SHARE_OF_A_FIRST_SOLUTION } else { LEARNS_SHARE },
        );
        let may_finish =
            solutions * LEARN_PER_SOLUTION < allowance.min(1e13) || self.shown.is_mostly_learned();
        let learning = if seeks_first || clock > SCOUTS_START { turn } else { turn / 3 };
        let learn = if may_finish && before.clock > 0 {
            (before.learn + learning).min(allowance as u64)
        } else {
            0
        };

        let (scout, learn) = (scout.max(before.scout), learn.max(before.learn));
        let quota = (self.shown.count as usize + 1).min(1 << 10);
        self.round = Round { turn, clock, scout, learn, quota };
    }

    /// The ticks at which the turn of remembering ends, and those that it must promise to beat.
    pub(super) fn memo_turn(&self, limits: &Limits) -> Option<(u64, f64)> {
        let scouted = self.scout.as_ref().map_or(0.0, Scout::solutions);
        let cutoff = limits.solutions.map_or(f64::MAX, |cutoff| cutoff as f64);
        let visiting = TREE_PER_SOLUTION * self.solutions_to_visit(limits).max(scouted.min(cutoff));
        let ticks = match self.goal {
            // It can show that there is no solution, where a search has no end.
            Goal::List => {
                self.round.clock.checked_sub(SLICE).filter(|_| self.shown.count == 0)?
                    / MEMOS_SHARE_OF_A_LISTING
            }
            // While nothing else could have finished, there is no need to take turns.
            _ => (self.rememberer.pace() * self.round.clock).max((visiting / 4.0) as u64),
        };
        // A tree in which no probe has come to an end by the first long turn is a large one.
        let is_forecast = self.forecast.is_some() || self.round.is_long();
        (is_forecast && self.rememberer.whole.is_none()).then(|| (ticks, self.horizon(limits)))
    }

    /// Gives the tree its turn.
    pub(super) fn lengthen_search(&mut self, limits: &Limits) {
        let matrix = self.matrix(self.way.is_reduced);
        let per_node = self.forecast.map_or_else(
            || self.way.backtracker.root_ticks(matrix) + 100.0,
            |it| it.ticks_per_node,
        );
        // Once the rivals have had their share, a search is paused only to see whether it overruns.
        let is_alone = (self.round.clock as f64) * 3.0 > self.horizon(limits) / self.pace() as f64;
        let least = if is_alone { self.team.pause.unwrap_or(0) / 8 } else { 1 };
        let nodes = ((self.round.turn * self.pace()) as f64 / per_node) as u64;
        self.team.pause =
            Some(self.team.pause.unwrap_or(0).saturating_add(nodes.max(least).max(1)));
    }

    /// Changes to the scout's best tree if that promises to end sooner than what is left of this one.
    pub(super) fn choose_tree(&mut self) {
        let (spent, whole) = self.tree_ticks();
        let Some(scout) = &mut self.scout else { return };
        let overrun = self.forecast.map_or(1.0, |own| whole / own.ticks);
        self.forecast = scout.follow(&self.way, spent).or(self.forecast);
        let Some((way, forecast)) = scout.best().map(|(way, forecast)| (way.clone(), forecast))
        else {
            return;
        };
        // What has misled the forecast for this tree may mislead a rough one for another.
        let expected = forecast.at_worst() * (1.0 + (overrun - 1.0) * forecast.error.min(0.5));
        let left = self.tree_ticks().1 * self.forecast.map_or(1.0, |own| 1.0 + own.error) - spent;
        if way != self.way && expected * MARGIN.powi(self.switches + 1) < left {
            (self.way, self.forecast, self.switches) = (way, Some(forecast), self.switches + 1);
            self.found_before = self.found_before.max(self.team.solutions());
            self.team =
                Team::new(self.matrix(self.way.is_reduced).clone(), self.way.backtracker.clone());
            self.team.pause = Some(0);
        }
    }

    /// The ticks that the tree has had, and that it is expected to take in all.
    fn tree_ticks(&self) -> (f64, f64) {
        let Some(forecast) = self.forecast else { return (0.0, f64::MAX) };
        let spent = self.team.pause.unwrap_or(0) as f64 * forecast.ticks_per_node;
        (spent, forecast.ticks.max(1.5 * spent))
    }

    /// The ticks that the tree is expected to take to its end, or to the cutoff of a count.
    fn horizon(&self, limits: &Limits) -> f64 {
        let (spent, whole) = self.tree_ticks();
        let cutoff = limits.solutions.filter(|_| self.goal != Goal::List);
        let share = cutoff
            .zip(self.forecast)
            .map_or(1.0, |(cutoff, it)| (cutoff as f64 / it.solutions).min(1.0));
        (whole * share * self.forecast.map_or(1.0, |it| 1.0 + it.error)).max(1.5 * spent).min(1e200)
    }

    /// How many solutions an engine that visits each must get through, as far as is known.
    fn solutions_to_visit(&self, limits: &Limits) -> f64 {
        let expected = self.forecast.map_or(0.0, |forecast| forecast.solutions);
        match self.goal {
            Goal::List => self.shown.count as f64,
            Goal::RepeatableCount => expected,
            Goal::Count => expected
                .max(self.solutions() as f64)
                .min(limits.solutions.map_or(f64::MAX, |it| it as f64)),
        }
    }

    /// How many ticks the tree does for each of a rival's. It grows with the threads only in a plain
    /// count, whose result does not depend on it.
    fn pace(&self) -> u64 {
        if self.goal == Goal::Count { self.threads as u64 } else { 1 }
    }
}
