//! The solver that programs call.

use std::{fmt, ops::ControlFlow};

use super::{
    End, Engine, Limits, OptionId, Outcome, Problem, Solutions, Unsupported, learn::Learn,
    team::Team,
};

/// Finds, lists and counts the solutions of one [`Problem`], as often as it is asked.
///
/// A solution is the labels of its options, in the order those were added. Solutions come in an
/// order that depends on the problem and the engine, and not on the number of threads.
pub struct Solver<'p, O> {
    pub(super) problem: &'p Problem<O>,
    /// Never [`Engine::Auto`].
    engine: Engine,
    parallel: bool,
    team: Team<'p>,
    on_progress: Box<dyn FnMut(Progress) + Send + 'p>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions counted or handed over so far.
    pub solutions: u64,
    /// The share of the search tree that is done, from 0 to 1. This is an estimate that takes all
    /// branches of a node to be of one size. [`Engine::Learn`] has no fixed tree, and gives none.
    pub share: Option<f64>,
}

impl<'p, O> Solver<'p, O> {
    pub(super) fn new(problem: &'p Problem<O>) -> Self {
        let engine = Engine::fastest_for(&problem.matrix);
        let team = Team::new(&problem.matrix, engine);
        Self { problem, engine, parallel: false, team, on_progress: Box::new(|_| ()) }
    }

    /// Searches with this engine, unless it cannot take the problem.
    pub fn engine(self, engine: Engine) -> Result<Self, Unsupported> {
        let engine = engine.resolve(&self.problem.matrix)?;
        Ok(Self { engine, team: Team::new(&self.problem.matrix, engine), ..self })
    }

    /// Spreads each search over the threads of the current rayon pool.
    ///
    /// [`Engine::Learn`], and a search with a [work limit](Limits::work), still use one thread.
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { parallel: true, ..self }
    }

    /// Calls `report` on the calling thread many times a second while a search runs.
    /// [`Engine::Learn`] calls it after each solution instead.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'p) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    /// The engine that searches: never [`Engine::Auto`], but what that chose.
    pub fn chosen_engine(&self) -> Engine {
        self.engine
    }

    /// The first solution, if there is any.
    pub fn first(&mut self) -> Option<Vec<&'p O>> {
        self.solutions().next()
    }

    /// All solutions. The search goes on only as they are asked for.
    pub fn solutions(&mut self) -> Solutions<'_, 'p, O> {
        self.start(&Limits::none());
        Solutions::new(self)
    }

    /// The number of solutions.
    pub fn count(&mut self) -> u64 {
        self.count_within(&Limits::none()).solutions
    }

    /// Counts solutions until a limit ends the search.
    pub fn count_within(&mut self, limits: &Limits) -> Outcome {
        if self.engine == Engine::Learn {
            return self.learn(limits, &mut |_| ControlFlow::Continue(()));
        }
        self.start(limits);
        while self.team.end(limits).is_none() {
            self.team.count_round(limits);
            self.report_progress();
        }
        self.team.outcome(limits)
    }

    /// Shows each solution to `visit`, on the calling thread, until it or a limit ends the search.
    pub fn search(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[&'p O]) -> ControlFlow<()>,
    ) -> Outcome {
        let (problem, mut options, mut labels) = (self.problem, Vec::new(), Vec::new());
        let mut show = |options: &mut [OptionId]| {
            labels.clear();
            labels.extend(problem.label(options));
            visit(&labels)
        };
        if self.engine == Engine::Learn {
            return self.learn(limits, &mut show);
        }
        self.start(limits);
        while self.next_solution(limits, &mut options) {
            if show(&mut options).is_break() {
                return Outcome { end: End::Stopped, ..self.team.outcome(limits) };
            }
        }
        self.team.outcome(limits)
    }

    fn start(&mut self, limits: &Limits) {
        // Work is counted on one thread, so that a limit on it is repeatable.
        let spreads = self.parallel && limits.work.is_none();
        self.team.start(if spreads { rayon::current_num_threads() } else { 1 });
    }

    /// Has the team search until it can put a solution in `options`, and returns whether it did.
    pub(super) fn next_solution(&mut self, limits: &Limits, options: &mut Vec<OptionId>) -> bool {
        while !self.team.next_solution(limits, options) {
            if self.team.end(limits).is_some() {
                return false;
            }
            self.report_progress();
            self.team.list_round(limits);
        }
        true
    }

    /// Searches with a new [`Learn`], so that the order of solutions is the same every time.
    pub(super) fn learn(
        &mut self,
        limits: &Limits,
        visit: &mut dyn FnMut(&mut [OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        if limits.solutions == Some(0) {
            return Outcome { solutions: 0, end: End::Cutoff, work: 0 };
        }
        let mut solutions = 0;
        Learn::new(&self.problem.matrix).search(limits, |options| {
            solutions += 1;
            visit(&mut options.to_vec())?;
            (self.on_progress)(Progress { solutions, share: None });
            ControlFlow::Continue(())
        })
    }

    fn report_progress(&mut self) {
        (self.on_progress)(self.team.progress());
    }
}

impl<O> fmt::Debug for Solver<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("engine", &self.engine).field("parallel", &self.parallel);
        solver.finish_non_exhaustive()
    }
}
