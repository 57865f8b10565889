//! Counts the solutions of puzzles that share their rules, as jobs for a pack.

use super::Lane;
use crate::{
    cover::{End, Limits, Outcome, Width},
    grid::Puzzle,
    rules::constraint::Mask,
    solve::{Found, classic::Sharing},
};

/// A search with this many dead ends and no solution among them is left to a stronger engine.
const DEAD_ENDS_TO_STALL: u64 = 200;

/// What a search of each puzzle finds up to `cutoff`, unless it is better made alone. Their rules must
/// be the same, and [suit](super::suits) a pack.
pub(in crate::solve) fn count(
    puzzles: &[&Puzzle],
    cutoff: u64,
    sharing: Sharing,
    width: Width,
    limits: &Limits,
) -> Vec<Option<Found>> {
    // Of several solutions, a pack finds another first than a search alone does.
    let must_be_unique = cutoff == 1 || sharing == Sharing::KeepingOrder;
    super::run(puzzles[0].rules().geometry(), width, limits, puzzles.len(), async |lane, at| {
        let mut found = count_one(lane, puzzles[at], cutoff.max(2)).await?;
        if found.outcome.solutions == cutoff {
            found.outcome.end = End::Cutoff;
        }
        (found.outcome.solutions < 2 || !must_be_unique).then_some(found)
    })
}

async fn count_one(lane: &mut Lane<'_>, puzzle: &Puzzle, cutoff: u64) -> Option<Found> {
    lane.load(puzzle.allowed_sets().map(|digits| digits.bits() as Mask));
    let (mut solutions, mut solution) = (0, None);
    while lane.search_in_order(lane.dead_ends + DEAD_ENDS_TO_STALL).await? {
        solutions += 1;
        solution.get_or_insert_with(|| lane.solution(puzzle.shape()));
        if solutions == cutoff || !lane.backtrack() {
            break;
        }
    }
    Some(Found {
        outcome: Outcome { solutions, end: End::Exhausted, work: lane.dead_ends },
        solution,
    })
}
