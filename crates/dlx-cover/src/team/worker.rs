//! One thread's share of a round.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use web_time::Instant;

use crate::{
    End, Limits, Matrix, OptionId,
    choice::Backtracker,
    path::Path,
    tree::{self, Tree, Visitor, WEIGHT_BITS},
};

/// The length of a round while every thread has work.
const LONG_ROUND: Duration = Duration::from_millis(50);
/// The length of a round once a thread has none.
const SHORT_ROUND: Duration = Duration::from_micros(400);
/// A segment pauses once it holds this many options of solutions that wait for their turn.
const SEGMENT_BACKLOG: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Worker {
    /// Built when the worker first has something to do.
    tree: Option<Box<dyn Tree + Send>>,
    /// Where the tree stands, if it is in the middle of a segment.
    place: Option<Path>,
}

/// Nodes that follow each other in search order.
#[derive(Default)]
pub(super) struct Segment {
    /// What is left of it.
    pub rest: Option<Path>,
    /// Its solutions that have not been delivered.
    pub solutions: u64,
    /// Those solutions, if they are wanted: each as its length and then its options.
    pub backlog: VecDeque<OptionId>,
    /// For those that were found before some pause, how many of its nodes had been searched by then.
    pub stamps: VecDeque<u64>,
    /// The nodes of the finished segments just before it, and those of its own that have been searched.
    pub lead: u64,
    pub nodes: u64,
    pub has_run: bool,
    /// What its solutions stand for, until that is counted.
    pub weight: u128,
}

/// What the workers of one round share.
pub(super) struct Round<'r> {
    pub matrix: &'r Matrix,
    pub backtracker: &'r Backtracker,
    pub limits: &'r Limits,
    /// The most solutions that one segment may hold.
    pub quota: u64,
    pub listing: bool,
    pub start: Instant,
    pub someone_is_idle: AtomicBool,
}

impl Segment {
    pub fn is_done(&self) -> bool {
        self.rest.is_none() && self.solutions == 0
    }

    /// The nodes from the end of the segment before it to where its search stands.
    pub fn end(&self) -> u64 {
        self.lead + self.nodes
    }

    /// Whether its search can go on without its [end](Self::end) passing `pause`.
    pub fn may_reach(&self, pause: u64) -> bool {
        // From a node that has been searched, it takes no other to learn that none is left.
        self.rest.as_ref().is_some_and(|rest| self.end() + u64::from(!rest.spent) <= pause)
    }

    /// Where its [end](Self::end) was at the first solution of its backlog, or else a place before that.
    pub fn next_stamp(&self) -> Option<u64> {
        (!self.backlog.is_empty()).then(|| self.lead + self.stamps.front().unwrap_or(&0))
    }

    pub fn take_solution(&mut self, options: &mut Vec<OptionId>) {
        let len = self.backlog.pop_front().expect("there is a backlog");
        options.clear();
        options.extend(self.backlog.drain(..len as usize));
        self.stamps.pop_front();
        self.solutions -= 1;
    }
}

impl Round<'_> {
    pub fn can_advance(&self, segment: &Segment, pause: Option<u64>) -> bool {
        segment.may_reach(pause.unwrap_or(u64::MAX))
            && segment.solutions < self.quota
            && segment.backlog.len() < SEGMENT_BACKLOG
    }

    pub fn is_over(&self) -> bool {
        let is_short = self.someone_is_idle.load(Ordering::Relaxed);
        self.start.elapsed() >= if is_short { SHORT_ROUND } else { LONG_ROUND }
    }
}

impl Worker {
    /// Searches `segment` until it is finished or full, its end is at `pause`, or the round is over.
    pub fn advance(&mut self, segment: &mut Segment, pause: Option<u64>, round: &Round) {
        let tree = &mut **self.tree.get_or_insert_with(|| round.backtracker.tree(round.matrix));
        // The walk writes to its path at every node. A local copy avoids false sharing with other threads.
        let Some(mut path) = segment.rest.clone() else { return };
        let arrival = Instant::now();
        let is_there = self.place.take().is_some_and(|place| place.same_place(&path));
        if !is_there && tree::seek(tree, &path, round.limits).is_err() {
            return;
        }
        // Searching for at least as long as it took to get here keeps that from being the main cost.
        let earliest_end = Instant::now() + arrival.elapsed();
        let should_pause = || round.is_over() && Instant::now() >= earliest_end;
        let stamps = round.listing && pause.is_some();
        let mut limits = round.limits.clone();
        let end = loop {
            limits.solutions = Some(if stamps { 1 } else { round.quota - segment.solutions });
            limits.work = pause.map(|pause| pause - segment.end());
            let backlog = &mut segment.backlog;
            let keep: &mut Visitor = &mut |options| {
                backlog.push_back(options.len() as OptionId);
                backlog.extend(options);
                if backlog.len() < SEGMENT_BACKLOG {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let visit = round.listing.then_some(keep);
            let turn = tree::resume(tree, &mut path, &limits, visit, &should_pause);
            segment.solutions += turn.solutions;
            segment.weight +=
                tree.take_weight().unwrap_or(u128::from(turn.solutions) << WEIGHT_BITS);
            segment.nodes += turn.work;
            segment.stamps.extend((stamps && turn.solutions == 1).then_some(segment.nodes));
            if turn.end != End::Cutoff || segment.solutions == round.quota || should_pause() {
                break turn.end;
            }
        };
        self.place = (end != End::Exhausted).then_some(path);
        (segment.rest, segment.has_run) = (self.place.clone(), true);
    }
}
