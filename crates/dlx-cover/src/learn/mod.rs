//! Conflict-driven search on the exact-cover matrix.
//!
//! The search chooses options and propagates, as Algorithm X does. At a dead end it works out which
//! earlier steps caused it, keeps that as a clause, and jumps back to where the clause first
//! applies. Items need no clauses of their own: the `trail` counts their options directly.
//! The `model` turns colours into further options, implications and clauses. A [`Theory`] states
//! such things directly.
//!
//! ```text
//! decide -> trail + clauses -> conflict -> analyze -> new clause, jump back
//!   ^        (propagation)  -> solution -> pin the other branch of the last decision
//!   belief, walk (at restarts, if there are no colours)
//! ```

mod activity;
mod analyze;
mod belief;
mod clauses;
mod decide;
mod graphs;
mod literal;
pub(crate) mod model;
mod ranking;
mod saved;
#[cfg(test)]
mod tests;
mod theory;
mod trail;
mod walk;

use std::{mem, ops::ControlFlow};

pub use graphs::Graph;
pub use literal::Literal;
pub use saved::Saved;
pub use theory::Theory;

use self::{
    activity::Activities,
    analyze::Analysis,
    clauses::Clauses,
    decide::{Decide, Decider},
    graphs::Graphs,
    model::{Axioms, Model},
    trail::{Conflict, Reason, Trail},
};
use super::{Budget, End, Limits, Matrix, OptionId, Outcome};

/// A jump over more levels than this goes back just one. Most of those levels have nothing to do
/// with the conflict, and to make them again each time would take quadratic time.
const MAX_JUMP: u32 = 3000;
const COLOUR_MAX_JUMP: u32 = 30;
/// How many learned clauses a theory may have at first, and how many more after each reduction.
const THEORY_CLAUSE_LIMIT: (usize, usize) = (2000, 300);

/// The work of setting up, for each option, item and entry, and the more for each with colours.
const SETUP_TICKS: u64 = 4;
const COLOUR_SETUP_TICKS: u64 = 20;
/// The limits are looked at once for this much work, at most.
const TICKS_PER_STEP: u64 = 1 << 10;

/// The search, with all that it has learned.
///
/// Its course depends on the matrix alone: not on the CPU, nor on where it is paused.
pub struct Learn {
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    decider: Box<dyn Decide>,
    graphs: Graphs,
    /// Whether a solution may leave a choice among the other variables.
    has_hidden_choices: bool,
    /// How many literals of the trail the clauses have seen.
    propagated: usize,
    /// The levels whose decisions have no other branch left to try, lowest first. The last is the
    /// floor: jumps and restarts stop there, so no solution is met twice.
    pinned: Vec<u32>,
    /// The number of the current run between restarts, and its conflicts since the last solution.
    run: u64,
    run_conflicts: u64,
    max_jump: u32,
    /// What a counted tick takes, in eighths: more on a matrix that does not fit the caches.
    slowness: u64,
    /// Whether the enumeration has met every solution.
    is_exhausted: bool,
    /// Whether the matrix is known to have no solution under any assumptions.
    refuted: bool,
}

impl Learn {
    /// A search that stands at the start of an enumeration.
    pub fn new(matrix: &Matrix) -> Self {
        let (model, axioms) = Model::new(matrix);
        let size = matrix.entries().len() + 4 * model.option_count() + matrix.item_count();
        Self::of_model(model, &axioms, size as u64, |trail| Box::new(Decider::new(trail)))
    }

    /// Does [`Learn::new`] for a theory. A solution lists those of its shown variables that are chosen.
    pub fn of_theory(theory: Theory) -> Self {
        let (size, (model, axioms, graphs)) = (theory.bulk() as u64, theory.into_parts());
        let graphs = Graphs::new(graphs, model.option_count());
        let mut learn =
            Self::of_model(model, &axioms, size / 4, |trail| Box::new(Activities::new(trail)));
        (learn.clauses.limit, learn.clauses.growth) = THEORY_CLAUSE_LIMIT;
        Self { graphs, has_hidden_choices: true, max_jump: MAX_JUMP, ..learn }
    }

    fn of_model(
        model: Model,
        axioms: &Axioms,
        size: u64,
        decider: fn(&Trail) -> Box<dyn Decide>,
    ) -> Self {
        let (options, has_colours) = (model.option_count(), model.has_colours);
        let mut trail = Trail::new(model);
        trail.ticks = size * if has_colours { COLOUR_SETUP_TICKS } else { SETUP_TICKS };
        let mut learn = Self {
            clauses: Clauses::new(options, &axioms.clauses),
            analysis: Analysis::new(options),
            decider: decider(&trail),
            graphs: Graphs::default(),
            has_hidden_choices: false,
            trail,
            propagated: 0,
            pinned: Vec::new(),
            run: 1,
            run_conflicts: 0,
            max_jump: if has_colours { COLOUR_MAX_JUMP } else { MAX_JUMP },
            slowness: 9 + (size / 50_000).min(5) + (size / 400_000).min(20),
            is_exhausted: false,
            refuted: false,
        };
        learn.add_facts(&axioms.facts);
        learn
    }

    /// The work done so far, set-up included. A tick takes roughly a nanosecond.
    pub fn ticks(&self) -> u64 {
        self.trail.ticks * self.slowness / 8
    }

    /// Shows each solution to `visit`, from the first on, until it or a limit ends the search.
    pub fn search(
        &mut self,
        limits: &Limits,
        visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        self.search_assuming(&[], limits, visit)
    }

    /// Searches only the solutions in which all `assumptions` hold. What it learns stays valid, and
    /// speeds up later searches.
    pub fn search_assuming(
        &mut self,
        assumptions: &[Literal],
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        self.rewind();
        self.is_exhausted = !self.assume(assumptions);
        let outcome = self.run(u64::MAX, limits, &mut visit);
        self.rewind();
        outcome
    }

    /// Goes on with the enumeration from where it stands, however the last call ended. It ends with
    /// [`End::OutOfWork`] once [`Self::ticks`] has reached `until_ticks`.
    ///
    /// The outcome, and the limits on solutions and on conflicts, are those of this call alone.
    pub fn run(
        &mut self,
        until_ticks: u64,
        limits: &Limits,
        visit: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        let mut outcome = Outcome { solutions: 0, end: End::Cutoff, work: 0 };
        if limits.solutions != Some(0) {
            outcome.end = self.advance(until_ticks, limits, &mut outcome, visit);
        }
        outcome
    }

    /// Goes back to the start of an enumeration, and keeps what was learned.
    fn rewind(&mut self) {
        self.pinned.clear();
        self.backtrack(0);
        (self.run, self.run_conflicts, self.is_exhausted) = (1, 0, self.refuted);
    }

    fn add_facts(&mut self, facts: &[Literal]) {
        for &fact in facts {
            if self.trail.is_open(fact.option() as OptionId) {
                self.trail.assign(fact, Reason::Decision);
            }
            self.refuted |= !self.trail.holds(fact);
        }
        self.is_exhausted |= self.refuted;
    }

    /// Pins a level for each assumption. Returns whether propagation lets them all hold.
    fn assume(&mut self, assumptions: &[Literal]) -> bool {
        self.refuted = self.refuted || self.propagate().is_err();
        !self.refuted
            && assumptions.iter().all(|&literal| {
                if self.trail.is_open(literal.option() as OptionId) {
                    self.pin(literal);
                }
                self.trail.holds(literal) && self.propagate().is_ok()
            })
    }

    fn advance(
        &mut self,
        until_ticks: u64,
        limits: &Limits,
        outcome: &mut Outcome,
        visit: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> End {
        // The work limit counts conflicts, but a long search may have none.
        let (mut steps, mut last_ticks) = (Budget::uncapped(limits), self.ticks());
        while !self.is_exhausted {
            let ticks = self.ticks() - mem::replace(&mut last_ticks, self.ticks());
            if let Err(end) = steps.spend(1 + ticks / TICKS_PER_STEP) {
                return end;
            } else if self.ticks() >= until_ticks {
                return End::OutOfWork;
            }
            if let Err(conflict) = self.propagate() {
                self.refuted = self.trail.level() == 0;
                self.run_conflicts += 1;
                if self.trail.level() > self.floor() {
                    self.learn(conflict);
                } else {
                    self.take_other_branch();
                }
                if self.is_exhausted {
                    break;
                } else if limits.work.is_some_and(|budget| outcome.work >= budget) {
                    return End::OutOfWork;
                }
                outcome.work += 1;
            } else if self.run_conflicts >= self.run_length() {
                self.backtrack(self.floor());
                self.decider.restart(self.run_length(), &mut self.trail);
                (self.run, self.run_conflicts) = (self.run + 1, 0);
            } else if self.decider.do_chore(&mut self.trail) {
            } else if self.clauses.is_too_large() {
                self.clauses.reduce(&mut self.trail);
            } else if let Some(literal) = self.decider.next(&mut self.trail) {
                self.trail.decide(literal);
            } else {
                outcome.solutions += 1;
                // While solutions keep coming there is no call for a restart.
                self.run_conflicts = 0;
                let flow = visit(&self.trail.chosen);
                if self.has_hidden_choices {
                    self.retrace();
                }
                self.take_other_branch();
                if flow.is_break() {
                    return End::Stopped;
                } else if limits.solutions.is_some_and(|cutoff| outcome.solutions >= cutoff) {
                    return End::Cutoff;
                }
            }
        }
        End::Exhausted
    }

    fn run_length(&self) -> u64 {
        self.decider.run_length(self.run, self.trail.level() - self.floor())
    }

    /// Reaches the solution on the trail again, by decisions on shown variables alone. The other
    /// branch of each then has only other solutions.
    fn retrace(&mut self) {
        let above = &self.trail.literals()[self.trail.end_of(self.floor())..];
        let is_shown = |it: &Literal| it.option() < self.trail.model.first_value as usize;
        let mut shown = Vec::from_iter(above.iter().copied().filter(is_shown));
        // What is chosen settles more than what is excluded.
        shown.sort_unstable_by_key(|literal| literal.0.rotate_right(1));
        self.backtrack(self.floor());
        for literal in shown {
            if self.trail.is_open(literal.option() as OptionId) {
                self.trail.decide(literal);
                self.propagate().expect("a part of a solution has no conflict");
            }
        }
    }

    /// Assigns all that the items and the clauses imply, or returns what is broken.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.trail.choose_forced()?;
            let Some(&literal) = self.trail.literals().get(self.propagated) else {
                match self.graphs.propagate(&mut self.trail) {
                    Ok(true) => continue,
                    Ok(false) => return Ok(()),
                    Err(cut) => return Err(self.conflict_at(&cut)),
                }
            };
            self.propagated += 1;
            if self.trail.model.has_colours {
                self.trail.imply(literal)?;
                self.graphs.notice(literal);
            }
            self.clauses.propagate(!literal, &mut self.trail)?;
        }
    }

    /// Goes back to the last level that has a part in `cut`, all of which is false.
    fn conflict_at(&mut self, cut: &[Literal]) -> Conflict {
        let levels = cut.iter().map(|literal| self.trail.origins[literal.option()].level);
        self.backtrack(levels.fold(self.floor(), u32::max));
        self.trail.keep_cut(cut).into()
    }

    /// Learns a clause from `conflict`, jumps back to where it first applies, and applies it.
    fn learn(&mut self, conflict: Conflict) {
        self.analysis.run(conflict, &self.trail, &mut self.clauses);
        self.decider.bump_activities(&self.analysis.involved, &self.trail);
        self.trail.ticks += self.analysis.ticks;
        let second = self.analysis.clause.get(1);
        let level = second.map_or(0, |literal| self.trail.origins[literal.option()].level);
        let is_far = self.trail.level() - level > self.max_jump;
        self.backtrack(if is_far { self.trail.level() - 1 } else { level }.max(self.floor()));
        let reason = match self.analysis.clause[..] {
            // A fact needs no reason. Above level 0 it is treated as a decision.
            [_] => Reason::Decision,
            ref clause => Reason::Clause(self.clauses.add(clause, self.analysis.glue)),
        };
        self.trail.assign(self.analysis.clause[0], reason);
    }

    /// Leaves a branch that is done: negates the last decision that is not pinned, if there is one.
    fn take_other_branch(&mut self) {
        let mut level = self.trail.level();
        while self.pinned.pop_if(|pinned| *pinned == level).is_some() {
            level -= 1;
        }
        let Some(below) = level.checked_sub(1) else { return self.is_exhausted = true };
        let decision = self.trail.decision_above(below);
        self.backtrack(below);
        self.pin(!decision);
    }

    fn pin(&mut self, literal: Literal) {
        self.trail.decide(literal);
        self.pinned.push(self.trail.level());
    }

    fn floor(&self) -> u32 {
        self.pinned.last().copied().unwrap_or(0)
    }

    fn backtrack(&mut self, level: u32) {
        self.decider.retreat(self.trail.end_of(level), &self.trail);
        self.trail.backtrack(level);
        self.propagated = self.propagated.min(self.trail.literals().len());
    }
}
