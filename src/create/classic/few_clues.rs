//! Finds 9x9 puzzles with fewer clues than digging leaves.
//!
//! Now and then a puzzle's [neighbour](super::neighbours) has a clue to spare. So the search spreads
//! out from the puzzles with the fewest clues so far, and goes back to those with more only when
//! it has seen all that lie near.

use std::collections::{BTreeMap, HashSet};

use super::neighbours::{self, Values, clue_count};
use crate::{
    create::{
        Context, CreateError, Created, Random, Recipe,
        context::{Filter, charge},
    },
    grid::Symmetry,
    sort,
};

/// Digging reaches more clues than this sooner.
const MAX_CLUES: usize = 21;
/// The search starts from the best of this many minimal puzzles.
const STARTS: usize = 256;
/// How many boards are completed at a time. It is the same for lanes of any width.
const BOARDS_PER_ROUND: usize = 512;
/// The budget of one try.
const MAX_ROUNDS: u64 = 2000;

/// Whether `recipe`, which suits the lanes, is one for this search.
pub(in crate::create) fn suits(recipe: &Recipe) -> bool {
    recipe.symmetry == Symmetry::None && *recipe.clue_range().end() <= MAX_CLUES
}

/// The first minimal puzzle in the range of clues that `filter` lets through.
pub(in crate::create) fn search(
    recipe: &Recipe,
    random: Random,
    context: &Context<'_>,
    filter: Filter<'_>,
) -> Result<Created, CreateError> {
    let range = recipe.clue_range();
    let mut pool = Pool { random, seen: HashSet::new(), waiting: BTreeMap::new() };
    let (mut nearest, mut rounds) = (usize::MAX, context.budget(MAX_ROUNDS));
    while charge(&mut rounds, 1)? {
        let mut puzzles = pool.next_puzzles();
        while !puzzles.is_empty() {
            puzzles.retain(|puzzle| clue_count(puzzle) >= *range.start());
            let minimal;
            (minimal, puzzles) = pool.take_out_one(&puzzles);
            for puzzle in minimal {
                nearest = nearest.min(clue_count(&puzzle));
                if range.contains(&clue_count(&puzzle))
                    && let Some(made) = filter(neighbours::solved(puzzle))?
                {
                    return Ok(made);
                }
            }
        }
    }
    Err(match range.contains(&nearest) {
        true => recipe.not_found("ask for more clues, or a wider difficulty"),
        false => recipe.not_found(format_args!("the nearest had {nearest} clues")),
    })
}

/// The boards that the search has met.
struct Pool {
    random: Random,
    /// The puzzles that were met, and the boards that have had their place in `waiting`.
    seen: HashSet<Values>,
    /// By their number of clues, the boards that are one clue short of a puzzle.
    waiting: BTreeMap<usize, Vec<Values>>,
}

impl Pool {
    /// New neighbours of the puzzles with the fewest clues, or new starts if none are left.
    fn next_puzzles(&mut self) -> Vec<Values> {
        let Some(mut fewest) = self.waiting.first_entry() else { return self.starts() };
        let waiting = fewest.get_mut();
        let count = waiting.len().min(BOARDS_PER_ROUND);
        let draw = |_| waiting.swap_remove(self.random.below(waiting.len()));
        let boards = Vec::from_iter((0..count).map(draw));
        if waiting.is_empty() {
            fewest.remove();
        }
        let mut puzzles = neighbours::completed(&boards);
        puzzles.retain(|&puzzle| self.seen.insert(puzzle));
        puzzles
    }

    fn starts(&mut self) -> Vec<Values> {
        let mut starts = neighbours::dug(STARTS, &mut self.random);
        sort::by_key(&mut starts, clue_count);
        starts.truncate(STARTS / 16);
        starts
    }

    /// Takes each clue out of each of `puzzles`, and keeps the boards that then have several
    /// solutions for later. Returns the puzzles that are minimal, and the new ones with a clue less.
    fn take_out_one(&mut self, puzzles: &[Values]) -> (Vec<Values>, Vec<Values>) {
        let mut counted = neighbours::with_a_clue_less(puzzles).into_iter();
        let (mut minimal, mut smaller) = (Vec::new(), Vec::new());
        for puzzle in puzzles {
            let (clues, mut is_minimal) = (clue_count(puzzle), true);
            for (board, is_unique) in counted.by_ref().take(clues) {
                is_minimal &= !is_unique;
                match (self.seen.insert(board), is_unique) {
                    (true, true) => smaller.push(board),
                    (true, false) => self.waiting.entry(clues - 1).or_default().push(board),
                    (false, _) => {}
                }
            }
            minimal.extend(is_minimal.then_some(puzzle));
        }
        (minimal, smaller)
    }
}
