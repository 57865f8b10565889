//! The clauses: their storage, their propagation, and the bound on their memory.

use std::{iter, mem};

use super::{
    literal::Literal,
    trail::{Conflict, Reason, Trail},
};
use crate::lists::Lists;

/// The position of a clause's header in the arena.
pub(super) type ClauseId = u32;

/// Clauses are reduced when there are this many, and the limit then grows by the next constant.
const FIRST_LIMIT: usize = 1000;
const LIMIT_GROWTH: usize = 100;
/// They are also reduced when they fill this many words (32 MB), however few they are.
const MAX_WORDS: usize = 8 << 20;

/// The work of looking at a watch, and of reading its clause.
const WATCH_TICKS: u64 = 3;
const VISIT_TICKS: u64 = 28;

/// The words before a clause's literals.
const HEADER: usize = 2;
/// Set in the second word of a clause that no conflict has used since the last reduction.
const IDLE: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it holds, the clause need not be read.
    blocker: Literal,
    clause: ClauseId,
}

/// Every clause follows from the matrix alone, so it holds under any assumptions and forbids no
/// solution. Its first two literals are watched, and the first is the one it has made true, if any.
///
/// ```text
/// arena:  [ length | IDLE + glue | literal | literal | ... ][ length | ...
/// ```
pub(super) struct Clauses {
    arena: Vec<Literal>,
    /// The model's own clauses come first, and stay. The learned ones start here.
    first_learned: usize,
    /// The number of learned clauses.
    count: usize,
    /// How many there may be before the next reduction.
    pub limit: usize,
    /// What each reduction adds to that.
    pub growth: usize,
    /// [`MAX_WORDS`], unless the reasons on the trail alone come near that.
    word_limit: usize,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(option_count: usize, permanent: &Lists<Literal>) -> Self {
        let mut counts = vec![0; 2 * option_count];
        permanent.iter().flat_map(|it| &it[..2]).for_each(|it| counts[it.index()] += 1);
        let mut clauses = Self {
            arena: Vec::with_capacity(permanent.values().len() + HEADER * permanent.len()),
            first_learned: 0,
            count: 0,
            limit: FIRST_LIMIT,
            growth: LIMIT_GROWTH,
            word_limit: MAX_WORDS,
            watches: counts.into_iter().map(Vec::with_capacity).collect(),
        };
        permanent.iter().for_each(|literals| _ = clauses.add(literals, 0));
        Self { first_learned: clauses.arena.len(), count: 0, ..clauses }
    }

    /// Each learned clause, with its glue.
    pub fn learned(&self) -> impl Iterator<Item = (ClauseId, u32)> {
        let exists = |&clause: &usize| clause < self.arena.len();
        let next = move |&at: &usize| Some(at + HEADER + self.arena[at].index()).filter(exists);
        iter::successors(Some(self.first_learned).filter(exists), next)
            .map(|clause| (clause as ClauseId, self.arena[clause + 1].0 & !IDLE))
    }

    pub fn literals(&self, clause: ClauseId) -> &[Literal] {
        let start = clause as usize + HEADER;
        &self.arena[start..start + self.arena[clause as usize].index()]
    }

    /// Stores a clause of two or more literals, which spanned `glue` levels when it was learned.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let clause = self.arena.len() as ClauseId;
        self.arena.extend([Literal(literals.len() as u32), Literal(glue)]);
        self.arena.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause });
        self.count += 1;
        clause
    }

    pub fn mark_used(&mut self, clause: ClauseId) {
        self.arena[clause as usize + 1].0 &= !IDLE;
    }

    /// Assigns what the clauses imply now that `falsified` is false, or returns one that is broken.
    #[inline]
    pub fn propagate(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = mem::take(&mut self.watches[falsified.index()]);
        let (mut next, mut result) = (0, Ok(()));
        trail.ticks += WATCH_TICKS * (watches.len() as u64 + 2);
        while let Some(watch) = watches.get_mut(next) {
            next += 1;
            if trail.holds(watch.blocker) {
                continue;
            }
            let (clause, start) = (watch.clause, watch.clause as usize + HEADER);
            let end = start + self.arena[clause as usize].index();
            let [first, second, rest @ ..] = &mut self.arena[start..end] else { continue };
            trail.ticks += VISIT_TICKS + rest.len() as u64 / 2;
            let other = Literal(first.0 ^ second.0 ^ falsified.0);
            watch.blocker = other;
            if trail.holds(other) {
                continue;
            }
            (*first, *second) = (other, falsified);
            if let Some(spare) = rest.iter_mut().find(|literal| !trail.holds(!**literal)) {
                mem::swap(second, spare);
                next -= 1;
                self.watches[second.index()].push(watches.swap_remove(next));
            } else if !trail.holds(!other) {
                trail.assign(other, Reason::Clause(clause));
            } else {
                result = Err(Reason::Clause(clause).into());
                break;
            }
        }
        self.watches[falsified.index()] = watches;
        result
    }

    pub fn is_too_large(&self) -> bool {
        self.count >= self.limit || self.arena.len() - self.first_learned >= self.word_limit
    }

    /// Keeps the better half of the learned clauses, and those that are reasons on the trail.
    pub fn reduce(&mut self, trail: &mut Trail) {
        let rank = |(clause, glue): (ClauseId, u32)| {
            let is_idle = self.arena[clause as usize + 1].0 >= IDLE;
            let [glue, length] = [glue << u32::from(is_idle), self.arena[clause as usize].0];
            // [ glue, doubled if idle: 16 | length: 16 | clause: 32 ]
            u64::from(glue.min(0xFFFF) << 16 | length.min(0xFFFF)) << 32 | u64::from(clause)
        };
        let mut ranked = Vec::from_iter(self.learned().map(rank));
        ranked.sort_unstable();
        let first = self.first_learned;
        let old = self.arena.split_off(first);
        trail.ticks += (100 * ranked.len() + old.len()) as u64;
        // Only the lists that watch a learned clause are touched, however large the model is.
        let mut is_swept = vec![false; self.watches.len()];
        for &clause in &ranked {
            for literal in &old[clause as ClauseId as usize - first + HEADER..][..2] {
                if !mem::replace(&mut is_swept[literal.index()], true) {
                    self.watches[literal.index()].retain(|watch| (watch.clause as usize) < first);
                }
            }
        }
        let half = mem::take(&mut self.count) / 2;
        let mut moved_reasons = Vec::new();
        for clause in ranked.into_iter().map(|rank| rank as ClauseId) {
            let (header, rest) = old[clause as usize - first..].split_at(HEADER);
            let literals = &rest[..header[0].index()];
            let implied = literals[0].option();
            let is_reason =
                trail.holds(literals[0]) && trail.origins[implied].reason == Reason::Clause(clause);
            if is_reason || (self.count < half && self.arena.len() - first < MAX_WORDS / 2) {
                let moved = self.add(literals, header[1].0 | IDLE);
                moved_reasons.extend(is_reason.then_some((implied, moved)));
            }
        }
        for (option, clause) in moved_reasons {
            trail.origins[option].reason = Reason::Clause(clause);
        }
        self.limit += self.growth;
        self.word_limit = MAX_WORDS.max(self.arena.len() - first + MAX_WORDS / 4);
    }
}
