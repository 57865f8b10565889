//! The solver that programs call.

use std::{fmt, ops::ControlFlow};

use super::{
    End, Engine, Limits, OptionId, Outcome, Problem, Solutions, Unsupported, choice, learn::Learn,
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
    /// Whether `auto` has yet to see if it should change to [`Engine::Learn`].
    on_trial: bool,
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
        let on_trial = Engine::Learn.resolve(&problem.matrix).is_ok();
        Self { problem, engine, on_trial, parallel: false, team, on_progress: Box::new(|_| ()) }
    }

    /// Searches with this engine, unless it cannot take the problem.
    pub fn engine(self, engine: Engine) -> Result<Self, Unsupported> {
        let matrix = &self.problem.matrix;
        let on_trial = engine == Engine::Auto && Engine::Learn.resolve(matrix).is_ok();
        let engine = engine.resolve(matrix)?;
        Ok(Self { engine, on_trial, team: Team::new(matrix, engine), ..self })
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

    /// The engine that searches: never [`Engine::Auto`], but what that chose. It makes its final
    /// choice as the first search begins.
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
        self.start(limits);
        if self.engine == Engine::Learn {
            return self.learn(limits, &mut |_| ControlFlow::Continue(()));
        }
        while self.team.end(limits).is_none() {
            self.team.count_round(limits);
            self.report_progress(limits);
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
        self.start(limits);
        if self.engine == Engine::Learn {
            return self.learn(limits, &mut show);
        }
        while self.next_solution(limits, &mut options) {
            if show(&mut options).is_break() {
                return Outcome { end: End::Stopped, ..self.team.outcome(limits) };
            }
        }
        self.team.outcome(limits)
    }

    fn start(&mut self, limits: &Limits) {
        // A trial would be work beyond a limit on it.
        if self.on_trial
            && limits.work.is_none()
            && let Some(is_lost) = choice::is_lost(&self.problem.matrix, &mut self.team, limits)
        {
            self.on_trial = false;
            self.engine = if is_lost { Engine::Learn } else { self.engine };
        }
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
            self.report_progress(limits);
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

    fn report_progress(&mut self, limits: &Limits) {
        let (solutions, share) = (self.team.outcome(limits).solutions, self.team.share_done());
        (self.on_progress)(Progress { solutions, share: Some(share) });
    }
}

impl<O> fmt::Debug for Solver<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("engine", &self.engine).field("parallel", &self.parallel);
        solver.finish_non_exhaustive()
    }
}
