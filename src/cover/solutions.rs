//! Solutions as an iterator.

use std::{collections::VecDeque, iter::FusedIterator, ops::ControlFlow};

use super::{End, Engine, Limits, OptionId, Solver};

/// The solutions of a problem, each as the labels of its options. See [`Solver::solutions`].
#[derive(Debug)]
#[must_use = "the search runs only as solutions are asked for"]
pub struct Solutions<'s, 'p, O> {
    solver: &'s mut Solver<'p, O>,
    replay: Replay,
}

/// [`Engine::Learn`] cannot pause. It starts again for twice as many solutions each time.
#[derive(Debug, Default)]
struct Replay {
    found: u64,
    waiting: VecDeque<Vec<OptionId>>,
    exhausted: bool,
}

impl<'s, 'p, O> Solutions<'s, 'p, O> {
    pub(super) fn new(solver: &'s mut Solver<'p, O>) -> Self {
        Self { solver, replay: Replay::default() }
    }
}

impl<'p, O> Iterator for Solutions<'_, 'p, O> {
    type Item = Vec<&'p O>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut options = Vec::new();
        if self.solver.chosen_engine() == Engine::Learn {
            options = self.replay.next(self.solver)?;
        } else if !self.solver.next_solution(&Limits::none(), &mut options) {
            return None;
        }
        Some(self.solver.problem.label(&mut options).collect())
    }
}

impl<O> FusedIterator for Solutions<'_, '_, O> {}

impl Replay {
    fn next<O>(&mut self, solver: &mut Solver<O>) -> Option<Vec<OptionId>> {
        if self.waiting.is_empty() && !self.exhausted {
            let mut seen = 0;
            let outcome =
                solver.learn(&Limits::none().solutions(2 * self.found + 1), &mut |options| {
                    seen += 1;
                    if seen > self.found {
                        self.waiting.push_back(options.to_vec());
                    }
                    ControlFlow::Continue(())
                });
            (self.found, self.exhausted) = (outcome.solutions, outcome.end == End::Exhausted);
        }
        self.waiting.pop_front()
    }
}
