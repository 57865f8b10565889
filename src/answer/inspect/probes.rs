//! What a solver can tell of a puzzle, when it is also asked about others that differ a little.

use std::{
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
};

use crate::{
    answer::Failure,
    cover::{End, Limits},
    grid::{Board, Cell, DigitSet, Puzzle, Shape},
    rules::Placement,
    share,
    solve::{
        Solver,
        probe::{Finding, Probe},
    },
};

/// Searches one puzzle many times, within one time limit.
pub(in crate::answer) struct Prober<'a> {
    pub puzzle: &'a Puzzle,
    pub limits: Limits,
    solver: &'a Solver,
}

/// The first solutions of a puzzle.
pub(super) struct Listing {
    pub count: u64,
    pub first: Option<Board>,
    /// For each cell, the digits that they have there.
    pub seen: Vec<DigitSet>,
}

/// For each cell, bounds on its true candidates.
struct Bounds {
    seen: Vec<DigitSet>,
    possible: Vec<DigitSet>,
}

impl<'a> Prober<'a> {
    /// Starts the clock.
    pub fn new(puzzle: &'a Puzzle, solver: &'a Solver) -> Self {
        Self { puzzle, limits: solver.limits(None), solver }
    }

    /// A solver that has the time that is left.
    pub fn solver(&self) -> Solver {
        self.solver.until(&self.limits)
    }

    /// Lists up to `cutoff` solutions.
    pub(super) fn list(&self, cutoff: u64) -> Result<Listing, Failure> {
        let (mut first, mut seen) = (None, vec![DigitSet::EMPTY; self.puzzle.shape().cell_count()]);
        let outcome = self.solver().each_solution(self.puzzle, Some(cutoff), |solution| {
            first.get_or_insert_with(|| solution.clone());
            note(solution, &mut seen);
            ControlFlow::Continue(())
        });
        match outcome.end {
            End::Exhausted | End::Cutoff => Ok(Listing { count: outcome.solutions, first, seen }),
            _ => Err(Failure::unfinished(outcome)),
        }
    }

    /// Adds to the candidates `seen` in some solutions those of all the others.
    ///
    /// Each cell is asked for a digit that it has not shown. A solution settles a candidate in every
    /// cell at once, and where there is none, later searches start with fewer.
    pub fn complete(&self, seen: Vec<DigitSet>) -> Result<Vec<DigitSet>, End> {
        let bounds = Mutex::new(Bounds { seen, possible: self.marks() });
        let bounds = || bounds.lock().unwrap_or_else(PoisonError::into_inner);
        let next_probe = |cell: usize| {
            let Bounds { seen, possible } = &*bounds();
            let unseen = possible[cell] - seen[cell];
            (!unseen.is_empty()).then(|| (possible.clone(), unseen))
        };
        self.for_each(Vec::from_iter(0..self.puzzle.shape().cell_count()), |cell| {
            while let Some((mut marks, unseen)) = next_probe(cell) {
                marks[cell] = unseen;
                let solution = self.solve(&marks)?;
                let Bounds { seen, possible } = &mut *bounds();
                match solution {
                    Some(solution) => note(&solution, seen),
                    None => possible[cell] = possible[cell] - unseen,
                }
            }
            Ok::<_, End>(())
        })?;
        Ok(std::mem::take(&mut bounds().seen))
    }

    /// The clues of a puzzle with one solution whose cells could hold no other digit without them.
    pub fn redundant_clues(&self, solution: &Board) -> Result<Vec<Cell>, End> {
        let (shape, plan) = (self.puzzle.shape(), self.solver.plan);
        let probe = Probe::new(plan, None, &self.limits);
        let clues = self.for_each(Vec::from_iter(self.puzzle.givens().clues()), |(cell, _)| {
            self.limits.check()?;
            let mut rest = plan.load(&self.with_open(cell)).expect("the puzzle has a solution");
            rest.propagate();
            let finding = probe.run(&mut rest, &[Placement::of(solution, shape.index_of(cell))])?;
            Ok::<_, End>((finding == Finding::Spare).then_some(cell))
        })?;
        Ok(clues.into_iter().flatten().collect())
    }

    fn marks(&self) -> Vec<DigitSet> {
        self.puzzle.allowed_sets().collect()
    }

    /// The puzzle without the given or the marks of `cell`.
    pub fn with_open(&self, cell: Cell) -> Puzzle {
        let (shape, mut marks) = (self.puzzle.shape(), self.marks());
        marks[shape.index_of(cell)] = shape.digits();
        self.with_marks(&marks)
    }

    /// The puzzle's rules, with these marks in place of its givens and its own.
    pub fn with_marks(&self, marks: &[DigitSet]) -> Puzzle {
        let shape = self.puzzle.shape();
        Puzzle::with_marks(shape, |cell| marks[shape.index_of(cell)])
            .with_rules(self.puzzle.rules())
    }

    /// Any solution [with these marks](Prober::with_marks).
    fn solve(&self, marks: &[DigitSet]) -> Result<Option<Board>, End> {
        self.limits.check()?;
        let found = self.solver().count(&self.with_marks(marks), Some(1));
        match found.outcome.end {
            End::Exhausted | End::Cutoff => Ok(found.solution),
            end => Err(end),
        }
    }

    /// Does each job, on several threads unless a search takes less time than starting one.
    pub fn for_each<J: Send, T: Send, E: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        share::map(jobs, !is_quick(self.puzzle), || (), |(), job| work(job))
    }
}

/// Whether a search of `puzzle` takes only microseconds.
pub(super) fn is_quick(puzzle: &Puzzle) -> bool {
    puzzle.is_classic() && puzzle.shape().size() <= Shape::CLASSIC.size()
}

fn note(solution: &Board, seen: &mut [DigitSet]) {
    for (seen, &value) in seen.iter_mut().zip(solution.values()) {
        *seen = *seen | DigitSet::from_bits(1 << value >> 1);
    }
}
