//! Makes puzzles to a pattern, by changing the digits in its cells until just one solution is left.
//!
//! The digits start as those of a random grid. A move gives one or two cells other digits, and is
//! kept if the board still has solutions and not many more than before. While they are too many to
//! count, the candidates that singles leave stand in for them.

mod refusal;

use std::ops::ControlFlow;

pub(super) use self::refusal::check;
use crate::{
    cover::{Budget, End, Limits},
    create::{
        Context, CreateError, Created, Random,
        context::{Filter, charge},
        full_grid::FullGrid,
        general::{Dig, Maker},
        variant::Aim,
    },
    grid::{Board, Shape},
    rules::{Placement, Rules},
    solve::{
        Solver,
        plan::Plan,
        probe::{Finding, Probe},
        store::Store,
    },
};

/// Solutions are counted up to this many on a 9x9 board or less, and on a larger one.
const SMALL_CUTOFF: u64 = 1000;
const LARGE_CUTOFF: u64 = 64;
/// A move is dropped if its count runs into this many dead ends.
const MAX_DEAD_ENDS: u64 = 500;
/// A move that multiplies the solutions by `r` is kept once in `r` to this power.
const STRICTNESS: usize = 2;
/// Moves for each clue that bring no new best, before the search starts afresh.
const STALE_MOVES_PER_CLUE: usize = 400;
/// The budget of one try at a 9x9 or larger is this much for each pair of its 81 cells; a smaller
/// board gets less. A move costs the board's cells [`MOVE_COST`] times, and a solution costs them once.
const WORK_PER_CELL_PAIR: u64 = 200_000;
const MOVE_COST: u64 = 20;

/// How far a board is from having one solution: its solutions, and then its candidates.
type Score = (u64, usize);

/// The first puzzle with the pattern of `maker`'s recipe that `filter` lets through.
pub(super) fn search(
    maker: &Maker,
    mut random: Random,
    context: &Context<'_>,
    filter: Filter<'_>,
) -> Result<Created, CreateError> {
    let recipe = &maker.recipe;
    let cells = recipe.pattern.iter().flat_map(|pattern| pattern.indices()).collect();
    let mut grids = maker.grids(0, &mut random, context)?;
    let empty = Store::new(&Rules::classic(recipe.shape));
    let counted_cells = recipe.shape.cell_count().min(81) as u64;
    let budget = context.budget(WORK_PER_CELL_PAIR * counted_cells.pow(3) / 81);
    let mut search =
        PatternSearch { maker, context, random, cells, empty, budget, fewest: u64::MAX };
    while search.budget.left() > 0 {
        let FullGrid { solution, empty, .. } = grids(Aim::plain(recipe))?;
        search.empty = empty;
        if let Some(made) = search.descend(&solution, filter)? {
            return Ok(made);
        }
    }
    let why = match search.fewest {
        1 => "the pattern has puzzles, but all that turned up were of another kind".to_owned(),
        many if many >= search.cutoff() => "none came near; add clues, or spread them".to_owned(),
        few => format!("the nearest had {few} solutions"),
    };
    Err(recipe.not_found(why))
}

struct PatternSearch<'s> {
    maker: &'s Maker,
    context: &'s Context<'s>,
    random: Random,
    cells: Vec<usize>,
    /// The board with no clue, under the rules of the grid at hand.
    empty: Store,
    budget: Budget<'s>,
    /// The fewest solutions that any board has had.
    fewest: u64,
}

impl PatternSearch<'_> {
    fn shape(&self) -> Shape {
        self.maker.recipe.shape
    }

    fn cutoff(&self) -> u64 {
        if self.shape().size() <= 9 { SMALL_CUTOFF } else { LARGE_CUTOFF }
    }

    /// Moves from the digits of `grid` for as long as that leads anywhere.
    fn descend(
        &mut self,
        grid: &Board,
        filter: Filter<'_>,
    ) -> Result<Option<Created>, CreateError> {
        let mut board = Board::empty(self.shape());
        self.cells.iter().for_each(|&cell| board.values_mut()[cell] = grid.values()[cell]);
        let (mut score, mut best, mut stale) = ((u64::MAX, usize::MAX), (u64::MAX, usize::MAX), 0);
        let move_cost = MOVE_COST * self.shape().cell_count() as u64;
        while stale <= STALE_MOVES_PER_CLUE * self.cells.len()
            && charge(&mut self.budget, move_cost)?
        {
            stale += 1;
            let changes = if score.0 == u64::MAX { 0 } else { 1 + self.random.below(2) };
            let Some((next, candidates)) = self.moved(&board, changes) else { continue };
            let Some((solutions, solution)) = self.keeps(&next, candidates, score)? else {
                continue;
            };
            (board, score) = (next, (solutions, candidates));
            self.fewest = self.fewest.min(solutions);
            if score < best {
                (best, stale) = (score, 0);
            }
            if solutions == 1
                && (!self.maker.recipe.minimal || self.is_minimal(&board, &solution)?)
                && let Some(made) =
                    filter(Created::new(self.empty.puzzle(board.clone()), solution))?
            {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    /// `board` with random digits in this many clues, and the candidates that singles then leave.
    /// It is `None` if they find a contradiction, or if a clue has no other digit.
    fn moved(&mut self, board: &Board, changes: usize) -> Option<(Board, usize)> {
        let Self { random, cells, empty, .. } = self;
        for at in 0..changes.min(cells.len()) {
            let other = at + random.below(cells.len() - at);
            cells.swap(at, other);
        }
        let (changed, kept) = cells.split_at(changes.min(cells.len()));
        let mut next = board.clone();
        empty.save();
        kept.iter().for_each(|&cell| empty.place(Placement::of(board, cell)));
        let mut is_open = empty.propagate();
        for (at, &cell) in changed.iter().enumerate() {
            let old = if at == 0 { 1 << Placement::of(board, cell).digit } else { 0 };
            let digits = if is_open { empty.open_digits(cell).bits() & !old } else { 0 };
            is_open = digits != 0 && {
                let digit = random.member(digits);
                next.values_mut()[cell] = digit as u8 + 1;
                empty.place(Placement { cell, digit });
                empty.propagate()
            };
        }
        let candidates = (0..next.values().len()).map(|cell| empty.open_digits(cell).len()).sum();
        empty.restore();
        is_open.then_some((next, candidates))
    }

    /// The number of solutions of `next` and one of them, if it is to follow a board with `score`.
    fn keeps(
        &mut self,
        next: &Board,
        candidates: usize,
        score: Score,
    ) -> Result<Option<(u64, Board)>, CreateError> {
        const ONE: usize = 1 << 10;
        let cutoff = self.cutoff();
        if score.0 >= cutoff && candidates > score.1.saturating_add(self.random.below(4)) {
            return Ok(None);
        }
        let chance = (0..STRICTNESS).map(|_| 1 + self.random.below(ONE)).max().unwrap_or(ONE);
        let most = score.0.min(cutoff) * ONE as u64 / chance as u64;
        let counted = self.count(next, cutoff.min(most + 1))?;
        Ok(counted.filter(|&(solutions, _)| {
            solutions <= most && (solutions < cutoff || score.0 >= cutoff)
        }))
    }

    /// Whether a short search proves that `board` needs each of its orbits for its one `solution`.
    fn is_minimal(&mut self, board: &Board, solution: &Board) -> Result<bool, CreateError> {
        let dig = Dig::of_puzzle(&self.maker.orbits, board, solution);
        let probe = Probe::new(self.maker.recipe.engine, Some(MAX_DEAD_ENDS), self.context.limits);
        for index in 0..dig.given.len() {
            if !matches!(dig.probe(index, &probe, &mut self.empty)?, Finding::Needed(_)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The solutions of `board` up to `cutoff`, and one of them. It is `None` if there is none, or
    /// if to count them takes too long.
    fn count(&mut self, board: &Board, cutoff: u64) -> Result<Option<(u64, Board)>, CreateError> {
        let (recipe, puzzle) = (&self.maker.recipe, self.empty.puzzle(board.clone()));
        let (outcome, solution) = if recipe.suits_lanes() {
            let found = Solver::new().count(&puzzle, Some(cutoff));
            (found.outcome, found.solution)
        } else {
            let limits = Limits::solutions(self.context.limits.clone(), cutoff).work(MAX_DEAD_ENDS);
            let mut solution = None;
            let mut keep = |board: &Board| {
                solution.get_or_insert_with(|| board.clone());
                ControlFlow::Continue(())
            };
            let outcome = Plan::from(recipe.engine).search(&puzzle, &limits, &mut keep);
            charge(&mut self.budget, MOVE_COST * outcome.work * board.values().len() as u64)?;
            (outcome, solution)
        };
        charge(&mut self.budget, outcome.solutions * board.values().len() as u64)?;
        match outcome.end {
            End::Exhausted | End::Cutoff => Ok(solution.map(|it| (outcome.solutions, it))),
            End::OutOfWork => Ok(None),
            end => Err(CreateError::CutShort(end)),
        }
    }
}
