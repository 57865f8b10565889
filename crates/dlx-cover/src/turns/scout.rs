//! Looks for a quicker tree than the one being searched.
//!
//! It starts with the plain tree and the one whose colours propagate. To count, it then tries those with
//! symmetries, and last come trees that are trained. The better a [`Candidate`] looks, the more it is
//! probed. Probes are also short searches that restart, and may come upon solutions.

use std::sync::Arc;

use super::{
    Found, Goal,
    candidate::{Candidate, Forecast, Way},
    trainer::Lesson,
};
use crate::{
    Budget, End, Limits, Matrix, OptionId,
    bitset::{Bitset, Guidance},
    choice::Backtracker,
    scopes::Scopes,
    symmetry::Group,
};

/// A candidate is probed for at least this many ticks at a time.
const QUANTUM: u64 = 30_000;
/// No forecast is acted on before it rests on this many probes.
const MIN_PROBES: u64 = 3;
/// A candidate that looks some times slower than the best gets the square of that less, within bounds.
const MIN_HANDICAP: f64 = 0.25;
const MAX_HANDICAP: f64 = 16.0;
/// Work on a forecast that would hardly change the choice counts this many times.
const IDLING: u64 = 8;
/// The reduced matrix is worth a plain tree of its own if it has less than this share of the options.
const REDUCED_ENOUGH: f64 = 0.95;
/// The search for symmetries starts at so many ticks for each entry, and may take so many and this more.
const SYMMETRY_START: u64 = 8;
const SYMMETRY_TICKS: (u64, u64) = (400, 2_000_000);
/// It waits while there are so many solutions that no tree could soon get through them.
const MAX_SOLUTIONS_PER_TICK: f64 = 1e7;
/// Trained candidates join once the scout has spent so many times what it takes to make one.
const TRAINING_START: u64 = 6;
/// They each copy the bit sets, so they are for tables up to this many words.
const MAX_TRAINED_WORDS: usize = 1 << 20;

pub(super) struct Scout {
    original: Arc<Matrix>,
    reduced: Arc<Matrix>,
    /// The options that the reduced matrix has kept, until symmetries have been looked for.
    unsymmetric: Option<Vec<OptionId>>,
    /// Whether trained candidates are yet to join.
    may_train: bool,
    /// The ticks before which no more candidates join.
    next_stage: u64,
    candidates: Vec<Candidate>,
    /// The candidate in hand, what its ticks count for, and the ticks at which another is picked.
    current: usize,
    rate: u64,
    next_pick: u64,
    ticks: u64,
    pub found: Vec<Found>,
}

impl Scout {
    /// `reduced` has `kept` these options of `original`, or else all. The first candidate is the plain
    /// tree of the one with which the search starts.
    pub fn new(
        original: &Arc<Matrix>,
        reduced: &Arc<Matrix>,
        kept: Option<&[OptionId]>,
        starts_reduced: bool,
        goal: Goal,
    ) -> Self {
        let plain = |matrix: &Arc<Matrix>, is_reduced| {
            Candidate::new(
                Way { is_reduced, backtracker: Backtracker::fastest_for(matrix) },
                matrix,
            )
        };
        let mut candidates = Vec::from_iter((!starts_reduced).then(|| plain(original, false)));
        if starts_reduced
            || (reduced.option_count() as f64) < REDUCED_ENOUGH * original.option_count() as f64
        {
            candidates.push(plain(reduced, true));
        }
        let fits = Bitset::takes(reduced);
        if Bitset::can_propagate(reduced) && !Scopes::new(reduced).is_empty() {
            candidates.push(Candidate::guided(
                Guidance { propagates: true, ..Guidance::default() },
                reduced,
            ));
        }
        let all = || Vec::from_iter(0..original.option_count() as OptionId);
        Self {
            original: original.clone(),
            reduced: reduced.clone(),
            unsymmetric: (fits && goal != Goal::List).then(|| kept.map_or_else(all, Vec::from)),
            may_train: Bitset::words(reduced) <= MAX_TRAINED_WORDS,
            next_stage: time_to_probe(&candidates),
            candidates,
            current: 0,
            rate: 1,
            next_pick: QUANTUM,
            ticks: 0,
            found: Vec::new(),
        }
    }

    /// Goes on until it has done so many `ticks` in all, or holds `quota` solutions.
    pub fn run(&mut self, ticks: u64, quota: Option<usize>, limits: &Limits) -> Result<(), End> {
        let mut budget = Budget::uncapped(limits);
        while self.ticks < ticks && quota.is_none_or(|quota| self.found.len() < quota) {
            budget.spend(1)?;
            if self.ticks >= self.next_pick {
                self.add_candidates(limits)?;
                // While no solution is known, probes are a way to find one.
                self.pick(quota == Some(1));
            }
            let candidate = &mut self.candidates[self.current];
            let (ticks, solution) = candidate.step(quota.is_some(), self.rate);
            self.ticks += ticks * self.rate;
            self.found.extend(
                solution.map(|options| Found { options, is_reduced: candidate.way.is_reduced }),
            );
        }
        Ok(())
    }

    /// Notes that the search has `spent` so many ticks on `way`. Returns the latest forecast for that, if
    /// it is still a candidate.
    pub fn follow(&mut self, way: &Way, spent: f64) -> Option<Forecast> {
        let candidate = self.candidates.iter_mut().find(|it| it.way == *way && it.probes() > 0)?;
        candidate.searched = candidate.searched.max(spent);
        candidate.forecast
    }

    /// About how many solutions there are. Probes miss more than they make up, so this is the most that
    /// any tree is likely to have.
    pub fn solutions(&self) -> f64 {
        let forecasts = self.candidates.iter().filter_map(|it| it.forecast);
        forecasts.map(|it| it.solutions / it.underestimate()).fold(0.0, f64::max)
    }

    /// The way that is most surely quick.
    pub fn best(&self) -> Option<(&Way, Forecast)> {
        let probed = self.candidates.iter().filter(|it| it.probes() >= MIN_PROBES);
        let forecasts =
            probed.filter_map(|it| Some((&it.way, it.forecast?.at_least(2.0 * it.searched))));
        forecasts.min_by(|a, b| a.1.at_worst().total_cmp(&b.1.at_worst()))
    }

    fn add_candidates(&mut self, limits: &Limits) -> Result<(), End> {
        let entries = self.original.entries().len() as u64;
        let suits = Backtracker::fastest_for(&self.reduced) == Backtracker::Bitset;
        let propagates = self.candidates.iter().any(|it| it.guidance().propagates);
        let kinds = [suits.then_some(false), propagates.then_some(true)].into_iter().flatten();
        let is_due = self.ticks >= self.next_stage.max(SYMMETRY_START * entries)
            && self.solutions() < MAX_SOLUTIONS_PER_TICK * self.ticks as f64;
        if let Some(kept) = self.unsymmetric.as_ref().filter(|_| is_due) {
            let mut budget = Budget::capped(limits, SYMMETRY_TICKS.0 * entries + SYMMETRY_TICKS.1);
            let group = Arc::new(Group::find(&self.original, kept, &mut budget)?);
            (self.unsymmetric, self.ticks) = (None, self.ticks + budget.spent() / 4);
            for propagates in kinds.filter(|_| group.0.len() > 1) {
                let guidance =
                    Guidance { propagates, group: Some(group.clone()), ..Guidance::default() };
                self.candidates.push(Candidate::guided(guidance, &self.reduced));
            }
            self.next_stage = self.ticks + time_to_probe(&self.candidates);
        } else if self.ticks
            >= self.next_stage + TRAINING_START * Backtracker::Bitset.setup_ticks(&self.reduced)
            && self.may_train
            && self.unsymmetric.is_none()
        {
            self.may_train = false;
            let group = self.best().and_then(|(way, _)| way.guidance()?.group.clone());
            for propagates in kinds {
                let alike =
                    self.candidates.iter().filter(|it| it.guidance().propagates == propagates);
                let like =
                    alike.filter_map(|it| it.forecast).min_by(|a, b| a.ticks.total_cmp(&b.ticks));
                for lesson in [Lesson::FailureRates, Lesson::Shortages] {
                    let guidance = Guidance { propagates, group: group.clone(), prices: vec![1.0] };
                    self.candidates.push(Candidate::trained(guidance, &self.reduced, lesson, like));
                }
            }
        }
        Ok(())
    }

    fn pick(&mut self, is_never_idle: bool) {
        let probed = self.candidates.iter().filter(|it| it.probes() > 0);
        let least = probed
            .filter_map(|it| Some(it.forecast?.ticks * (1.0 + it.forecast?.error)))
            .fold(f64::MAX, f64::min);
        let rate =
            |it: &Candidate| if !is_never_idle && it.is_known_beside(least) { IDLING } else { 1 };
        let handicap = |it: &Candidate| {
            let ratio = it.forecast.map_or(1.0, |it| it.at_best() / least);
            (ratio * ratio).clamp(MIN_HANDICAP, MAX_HANDICAP) * rate(it) as f64
        };
        let used = self.candidates.iter().map(|it| it.ticks as f64 * handicap(it)).enumerate();
        self.current = used.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        self.rate = rate(&self.candidates[self.current]);
        self.candidates[self.current].keep_if_near(least);
        self.next_pick = self.ticks + self.rate * QUANTUM.max(self.ticks / 256);
    }
}

/// The ticks in which the new ones among `candidates` are made, and probed a little.
fn time_to_probe(candidates: &[Candidate]) -> u64 {
    candidates.iter().filter(|it| it.probes() == 0).map(|it| 3 * it.ticks / 2 + 8 * QUANTUM).sum()
}
