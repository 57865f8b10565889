//! What all questions and answers have in common.

use std::{fmt::Display, ops::ControlFlow};

use serde::Serialize;

use super::Failure;
use crate::{batches, grid::Puzzle, solve::Solver};

/// Something to ask about puzzles.
pub trait Question: Sync {
    /// The record for one puzzle.
    type Answer<'p>: Answer;

    /// Answers for each puzzle in order, on this thread.
    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Self::Answer<'p>>;

    /// Does [`ask_batch`](Self::ask_batch), and lends each answer to `visit` until that returns `None`.
    #[doc(hidden)]
    #[inline(always)]
    fn ask_each<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
        mut visit: impl FnMut(&Self::Answer<'p>) -> Option<()>,
    ) -> Option<()> {
        self.ask_batch(puzzles, solver).try_for_each(|answer| visit(&answer))
    }

    /// How many puzzles like this one to give [`ask_batch`](Self::ask_batch) at a time: enough for
    /// full speed, and few enough that answers come soon.
    fn batch_len(&self, like: &Puzzle, solver: &Solver) -> usize {
        batch_len(like, solver, Some(2))
    }

    /// The answer that keeps the place of a record that the reader refused.
    fn refused<'p>(&self, failure: Failure) -> Self::Answer<'p>;

    /// Answers for one puzzle.
    fn ask<'p>(&self, puzzle: &'p Puzzle, solver: &Solver) -> Self::Answer<'p> {
        self.ask_batch([puzzle].into_iter(), solver).next().expect("each puzzle gets an answer")
    }

    /// Answers for each puzzle in order, on the threads of rayon's current pool. Meanwhile this
    /// thread [polls](crate::cover::Stop::when) the solver's stop flag.
    fn ask_all<'p>(&self, puzzles: &'p [Puzzle], solver: &Solver) -> Vec<Self::Answer<'p>> {
        let alike = puzzles.chunk_by(|a, b| a.batch_kind() == b.batch_kind());
        let jobs = alike.flat_map(|alike| alike.chunks(self.batch_len(&alike[0], solver).max(1)));
        let work = |job: &'p [Puzzle], answers: &mut Vec<_>| {
            answers.extend(self.ask_batch(job.iter(), solver))
        };
        let mut all = Vec::with_capacity(puzzles.len());
        batches::run(jobs, &solver.limits(None), work, &mut |answers| {
            all.append(answers);
            ControlFlow::<()>::Continue(())
        });
        all
    }
}

/// What a [`Question`] brings for one puzzle.
pub trait Answer: Display + Serialize + Send {
    /// Why the answer is missing or cut short, if it is.
    fn failure(&self) -> Option<&Failure>;

    /// What the user should know about an answer that is no failure.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// Variants with sums, lines or dots gain nothing from a batch, and one may take seconds.
const VARIANTS_IN_BATCH: usize = 4;

/// How many puzzles like this one to search at a time, up to `cutoff` solutions.
pub(super) fn batch_len(like: &Puzzle, solver: &Solver, cutoff: Option<u64>) -> usize {
    let len = solver.batch_len(like.shape(), cutoff);
    if like.has_only_peers() { len } else { len.min(VARIANTS_IN_BATCH) }
}
