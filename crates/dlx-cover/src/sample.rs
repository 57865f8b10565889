//! Solutions drawn uniformly at random: count them, draw a rank, and find the solution of that rank.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{
    End, Limits, OptionId, Outcome, Random,
    memo::{Descent, Number},
    searcher::{Searcher, Visit},
    turns::{Goal, Turns},
};

/// One search collects the solutions of so many draws as have about this many options together.
const OPTIONS_PER_BATCH: usize = 1 << 22;

impl Searcher<'_> {
    /// Shows `visit` as many independent draws as `limits` allow.
    pub fn sample(&mut self, seed: u64, limits: &Limits, visit: Visit) -> Outcome {
        let (wanted, random) = (limits.solutions.unwrap_or(u64::MAX), Random::new(seed, 0));
        let limits = &Limits { solutions: None, ..limits.clone() };
        let mut draws = Draws { random, wanted, visit, shown: 0, work: 0 };
        let mut turns = self.turns(Goal::RepeatableCount, limits);
        let count = self.finish_count(&mut turns, limits, &mut |_| Ok(()));
        let end = match count.is_remembered.then(|| turns.descent()).flatten() {
            Some(mut descent) => {
                let end = draws.by_descent(&mut descent, &turns, limits);
                draws.work = descent.work;
                end
            }
            None => self.draw_by_search(count.outcome(), &mut draws, limits),
        };
        Outcome { solutions: draws.shown, end: end.err().unwrap_or(End::Cutoff), work: draws.work }
    }

    fn draw_by_search(
        &mut self,
        counted: Outcome,
        draws: &mut Draws,
        limits: &Limits,
    ) -> Result<(), End> {
        draws.work = counted.work;
        if counted.end != End::Exhausted || counted.solutions == 0 {
            return Err(counted.end);
        }
        let batch_len = (OPTIONS_PER_BATCH / (self.matrix.primary_count() + 8)).max(1);
        while draws.shown < draws.wanted {
            let len = (draws.wanted - draws.shown).min(batch_len as u64) as usize;
            let mut ranks =
                Vec::from_iter((0..len).map(|at| (draws.random.below_u64(counted.solutions), at)));
            ranks.sort_unstable_by(|a, b| b.cmp(a));
            let (mut drawn, mut rank) = (vec![Vec::new(); len], 0);
            let listed = self.search(&limits.clone().solutions(ranks[0].0 + 1), &mut |options| {
                while let Some((_, at)) = ranks.pop_if(|(wanted, _)| *wanted == rank) {
                    drawn[at] = options.to_vec();
                }
                rank += 1;
                ControlFlow::Continue(())
            });
            draws.work += listed.work;
            if listed.end != End::Cutoff {
                return Err(listed.end);
            }
            drawn.iter_mut().try_for_each(|options| draws.show(options))?;
        }
        Ok(())
    }
}

struct Draws<'v> {
    random: Random,
    wanted: u64,
    visit: Visit<'v>,
    shown: u64,
    work: u64,
}

impl Draws<'_> {
    fn by_descent(
        &mut self,
        descent: &mut Descent<Number>,
        turns: &Turns,
        limits: &Limits,
    ) -> Result<(), End> {
        let whole = descent.whole(limits)?;
        if whole == BigUint::ZERO {
            return Err(End::Exhausted);
        }
        while self.shown < self.wanted {
            limits.check()?;
            let rank = self.random.below_big(&whole);
            let mut options = descent.solution(rank, limits)?;
            turns.restore(&mut options);
            self.show(&mut options)?;
        }
        Ok(())
    }

    fn show(&mut self, options: &mut [OptionId]) -> Result<(), End> {
        self.shown += 1;
        (self.visit)(options).continue_value().ok_or(End::Stopped)
    }
}
