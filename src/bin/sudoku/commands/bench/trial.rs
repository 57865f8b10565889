//! One measurement, on rayon's current pool. A wrong answer is an error.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use sudoku_dlx::{
    Engine, Generator, Puzzle, Recipe, Shape, Solver, Verdict, cover::End, create::CreateError,
    solve::Found,
};

use crate::interrupt;

/// How many created puzzles are solved afterwards, to check them.
const SAMPLE: usize = 500;

/// What to measure, and for how long.
#[derive(Clone, Copy)]
pub struct Setup {
    pub engine: Engine,
    pub time: Duration,
    pub timeout: Duration,
}

/// Puzzles of one shape, and what `auto` makes of them.
pub struct Set {
    pub shape: Shape,
    puzzles: Vec<Puzzle>,
    expected: Vec<Found>,
}

impl Set {
    pub fn new(shape: Shape, puzzles: Vec<Puzzle>, timeout: Duration) -> Result<Self> {
        let expected = solver(Engine::Auto, timeout).count_batch(&puzzles, Some(2));
        for (puzzle, found) in puzzles.iter().zip(&expected) {
            ensure!(
                found.solution.as_ref().is_none_or(|board| puzzle.is_solved_by(board)),
                wrong(Engine::Auto, puzzle)
            );
        }
        Ok(Self { shape, puzzles, expected })
    }
}

/// Puzzles solved a second, with uniqueness checked. `None` if one timed out, or none was made in time.
pub fn solve(set: &Set, setup: Setup) -> Result<Option<f64>> {
    if set.puzzles.is_empty() {
        return Ok(None);
    }
    let batch_len = solver(setup.engine, setup.timeout).batch_len(set.shape, Some(2));
    let batches = Vec::from_iter(set.puzzles.chunks(batch_len).zip(set.expected.chunks(batch_len)));
    let (next, start) = (AtomicU64::new(0), Instant::now());
    let rates = rayon::broadcast(|_| {
        let (mut solver, mut solved) = (solver(setup.engine, setup.timeout), 0);
        while solved == 0 || start.elapsed() < setup.time {
            let (puzzles, expected) =
                batches[next.fetch_add(1, Ordering::Relaxed) as usize % batches.len()];
            for ((puzzle, expected), found) in
                puzzles.iter().zip(expected).zip(solver.count_batch(puzzles, Some(2)))
            {
                if !is_decided(&found) || interrupt::stop().is_raised() {
                    return Ok(None);
                }
                ensure!(agrees(&found, expected, puzzle), wrong(setup.engine, puzzle));
            }
            solved += puzzles.len();
        }
        Ok(Some(solved as f64 / start.elapsed().as_secs_f64()))
    });
    rates.into_iter().sum()
}

/// Puzzles created a second. `None` if none was made in time.
pub fn create(recipe: Recipe, seed: u64, setup: Setup) -> Result<Option<f64>> {
    let (mut sample, mut made, mut rate, start) = (Vec::new(), 0, None, Instant::now());
    let limits = interrupt::limits().timeout(setup.time.saturating_add(setup.timeout));
    let generator = Generator::new(recipe.engine(setup.engine), seed)?.limits(limits);
    let streamed = generator.stream(0..u64::MAX >> 1, |batch| {
        sample.extend(batch.iter().take(SAMPLE - sample.len()).cloned());
        made += batch.len();
        let elapsed = start.elapsed();
        rate = if batch.is_empty() { rate } else { Some(made as f64 / elapsed.as_secs_f64()) };
        if elapsed < setup.time { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    // Running out of time, or of 4x4 puzzles, still leaves a rate.
    if let (Err(error @ CreateError::Unmet(_)), None) = (streamed, rate) {
        return Err(error.into());
    }
    for made in sample {
        let puzzle = made.puzzle;
        let verdict = solver(Engine::Auto, setup.timeout).solve(&puzzle);
        let is_right =
            verdict == Verdict::GaveUp || verdict == Verdict::Unique(made.solution.clone());
        ensure!(is_right && puzzle.is_solved_by(&made.solution), wrong(setup.engine, &puzzle));
    }
    Ok(rate)
}

fn solver(engine: Engine, timeout: Duration) -> Solver {
    Solver::new().engine(engine).timeout(timeout).stop_on(interrupt::stop().clone())
}

fn is_decided(found: &Found) -> bool {
    matches!(found.outcome.end, End::Exhausted | End::Cutoff)
}

fn agrees(found: &Found, expected: &Found, puzzle: &Puzzle) -> bool {
    let same_count = !is_decided(expected) || found.outcome.solutions == expected.outcome.solutions;
    same_count
        && (found.solution == expected.solution
            || found.solution.as_ref().is_none_or(|board| puzzle.is_solved_by(board)))
}

fn wrong(engine: Engine, puzzle: &Puzzle) -> String {
    format!("the {engine} engine gave a wrong answer, which is a bug; the puzzle is {puzzle}")
}
