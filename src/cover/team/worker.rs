//! One thread's share of a round.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use crate::cover::{
    End, Engine, Limits, Matrix, OptionId, Outcome,
    bitset::Bitset,
    dlx::Dlx,
    path::Path,
    tree::{self, Tree, Visitor},
};

/// The length of a round while every thread has work.
const LONG_ROUND: Duration = Duration::from_millis(50);
/// The length of a round once a thread has none.
const SHORT_ROUND: Duration = Duration::from_micros(400);
/// A part rests once it holds this many options of solutions that wait for their turn.
const PART_BACKLOG: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Worker<'m> {
    /// Built when the worker first has something to do.
    tree: Option<Box<dyn Tree + Send + 'm>>,
    /// Where the tree stands, if it is in the middle of a part.
    place: Option<Path>,
}

/// A stretch of the search.
#[derive(Default)]
pub(super) struct Part {
    /// What is left of it.
    pub rest: Option<Path>,
    /// Its solutions that have not been handed on.
    pub solutions: u64,
    /// Those solutions, if they are wanted: each as its length and then its options.
    pub backlog: VecDeque<OptionId>,
    /// What was done to it in this round.
    pub turn: Option<Outcome>,
}

/// What the workers of one round share.
pub(super) struct Round<'r, 'm> {
    pub matrix: &'m Matrix,
    pub engine: Engine,
    pub limits: &'r Limits,
    /// The most solutions that one part may hold.
    pub quota: u64,
    pub listing: bool,
    pub start: Instant,
    pub someone_is_idle: AtomicBool,
}

impl Part {
    pub fn is_done(&self) -> bool {
        self.rest.is_none() && self.solutions == 0
    }
}

impl<'m> Round<'_, 'm> {
    pub fn can_advance(&self, part: &Part) -> bool {
        part.rest.is_some() && part.solutions < self.quota && part.backlog.len() < PART_BACKLOG
    }

    pub fn is_over(&self) -> bool {
        let is_short = self.someone_is_idle.load(Ordering::Relaxed);
        self.start.elapsed() >= if is_short { SHORT_ROUND } else { LONG_ROUND }
    }

    fn new_tree(&self) -> Box<dyn Tree + Send + 'm> {
        match self.engine {
            Engine::Lanes => Box::new(Bitset::new(self.matrix)),
            _ => Box::new(Dlx::new(self.matrix)),
        }
    }
}

impl<'m> Worker<'m> {
    /// Searches `part` until it is finished or full, or the round is over.
    pub fn advance(&mut self, part: &mut Part, round: &Round<'_, 'm>) {
        let tree = &mut **self.tree.get_or_insert_with(|| round.new_tree());
        // The walk writes to its path at every node, so that lives apart from other threads' parts.
        let Some(mut path) = part.rest.clone() else { return };
        let arrival = Instant::now();
        let is_there = self.place.take().is_some_and(|place| place.same_place(&path));
        if !is_there && tree::seek(tree, &path, round.limits).is_break() {
            return;
        }
        // Searching for at least as long as it took to get here keeps that from being the main cost.
        let earliest_end = Instant::now() + arrival.elapsed();
        let should_pause = || round.is_over() && Instant::now() >= earliest_end;
        let mut backlog = std::mem::take(&mut part.backlog);
        let keep: &mut Visitor = &mut |options| {
            backlog.push_back(options.len() as OptionId);
            backlog.extend(options);
            if backlog.len() < PART_BACKLOG {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let limits = round.limits.clone().solutions(round.quota - part.solutions);
        let visit = round.listing.then_some(keep);
        let turn = tree::resume(tree, &mut path, &limits, visit, &should_pause);

        self.place = (turn.end != End::Exhausted).then_some(path);
        let solutions = part.solutions + turn.solutions;
        *part = Part { rest: self.place.clone(), solutions, backlog, turn: Some(turn) };
    }
}
