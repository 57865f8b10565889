//! How many solutions have each candidate.
//!
//! One listing counts for every candidate at once. Where the solutions are too many for that, most
//! candidates reach the cutoff, and the solutions under a random node share most of their digits: so
//! a few short listings settle those. Each of the rest is counted on its own.

use std::ops::ControlFlow;

use super::probes::Prober;
use crate::{
    answer::{Count, Failure, Question, Solutions},
    cover::{Budget, End, Random},
    grid::{Board, Digit, DigitSet},
    solve::{
        backtrack::{Backtrack, Branching},
        plan::Plan,
    },
};

/// Beyond this many, the solutions of a classic puzzle are counted sooner than they are listed.
const MOST_LISTED: u64 = 1 << 20;
/// Random listings end when this many in a row have brought no candidate to the cutoff.
const IDLE_LISTINGS: u32 = 4;

/// For each cell and each digit of the board, the solutions that have it there, up to `cutoff`.
/// The puzzle has a `total` of solutions, and these true `candidates`.
pub(super) fn find(
    prober: &Prober<'_>,
    total: &Solutions,
    candidates: &[DigitSet],
    cutoff: Option<u64>,
) -> Result<Vec<Vec<Solutions>>, Failure> {
    let (puzzle, size) = (prober.puzzle, prober.puzzle.shape().size());
    let most = if puzzle.is_classic() { MOST_LISTED } else { u64::MAX };
    let listed = match *total {
        Solutions::Exact(total) if total < most => total + 1,
        // With more than this, the digits of an open cell average twice the cutoff.
        Solutions::AtLeast(cutoff) => cutoff.saturating_mul(2 * size as u64).min(most),
        _ => 1,
    };
    let mut floors = Tally::new(prober);
    let outcome = prober.solver().each_solution(puzzle, Some(listed), |it| floors.add(it));
    let is_whole = match outcome.end {
        End::Exhausted => true,
        End::Cutoff => false,
        end => return Err(end.into()),
    };
    if let Some(cutoff) = cutoff.filter(|&it| !is_whole && it < MOST_LISTED / 16) {
        floors.raise_at_random(prober, cutoff)?;
    }
    let count = |(cell, digit): (usize, _)| {
        let (floor, only) = (floors.get(cell, digit), DigitSet::only(digit));
        match cutoff {
            Some(cutoff) if floor >= cutoff => Ok(Solutions::AtLeast(cutoff)),
            _ if is_whole || !candidates[cell].contains(digit) => Ok(Solutions::Exact(floor)),
            _ if candidates[cell] == only => Ok(total.clone()),
            _ => {
                prober.limits.check()?;
                let mut marks = candidates.to_vec();
                marks[cell] = only;
                let count = Count::new().up_to(cutoff);
                let result = count.ask(&prober.with_marks(&marks), &prober.solver()).result;
                // The solutions found by then are those of one candidate, not the puzzle's.
                result.map_err(|failure| match failure {
                    Failure::CutShort(end, _) => end.into(),
                    failure => failure,
                })
            }
        }
    };
    let digits = puzzle.shape().digits();
    let of_cell = |cell| digits.iter().map(|digit| count((cell, digit))).collect();
    prober.for_each(Vec::from_iter(0..candidates.len()), of_cell)
}

/// For each cell and digit, how many of some solutions have it there.
struct Tally {
    size: usize,
    counts: Vec<u64>,
}

impl Tally {
    fn new(prober: &Prober<'_>) -> Self {
        let shape = prober.puzzle.shape();
        Self { size: shape.size(), counts: vec![0; shape.cell_count() * shape.size()] }
    }

    fn get(&self, cell: usize, digit: Digit) -> u64 {
        self.counts[cell * self.size + digit.index()]
    }

    fn add(&mut self, solution: &Board) -> ControlFlow<()> {
        for (counts, &value) in self.counts.chunks_exact_mut(self.size).zip(solution.values()) {
            Digit::new(value).into_iter().for_each(|digit| counts[digit.index()] += 1);
        }
        ControlFlow::Continue(())
    }

    /// Raises each count to `cutoff` if one random listing shows that many. Two listings may share
    /// solutions, so they are never added up.
    fn raise_at_random(&mut self, prober: &Prober<'_>, cutoff: u64) -> Result<(), End> {
        let Some(mut root) = Plan::default().load(prober.puzzle) else { return Ok(()) };
        root.propagate();
        let (mut random, mut idle) = (Random::new(0, 0), 0);
        while idle < IDLE_LISTINGS {
            let (mut store, mut listing) = (root.clone(), Self::new(prober));
            let mut search = Backtrack::new(&mut store, Branching::Random(&mut random));
            let budget = &mut Budget::capped(&prober.limits, cutoff.max(100));
            search.run(cutoff, budget, &mut |it| listing.add(it));
            prober.limits.check()?;
            idle += 1;
            for (floor, count) in self.counts.iter_mut().zip(listing.counts) {
                if *floor < cutoff && count >= cutoff {
                    (*floor, idle) = (cutoff, 0);
                }
            }
        }
        Ok(())
    }
}
