//! A solver without labels: its settings, and the search for solutions.
//!
//! The other questions are answered in the modules `count`, `sample` and `cheapest`.

use std::{ops::ControlFlow, sync::Arc};

use super::{
    End, Engine, Estimate, Limits, Matrix, OptionId, Outcome, Progress,
    choice::Backtracker,
    dlx::Dlx,
    estimate::{self, Cursor, FEW_SOLUTIONS},
    turns::{Goal, Settings, Turns},
};

/// The most memory that remembered subproblems take, unless a solver is told otherwise: 1 GiB.
const DEFAULT_MEMORY: u64 = 1 << 30;
/// The nodes of the short search that comes before an estimate.
const NODES_FOR_FEW: u64 = 4_000;
/// With no budget, an estimate visits as many nodes as look at about so many items and entries.
const DEFAULT_PROBING_WORK: f64 = 2e9;
const MIN_NODE_WORK: f64 = 400.0;

/// Takes the options of each solution, which it may reorder, and says whether to go on.
pub(super) type Visit<'v> = &'v mut dyn FnMut(&mut [OptionId]) -> ControlFlow<()>;

pub struct Searcher<'p> {
    pub(super) matrix: Arc<Matrix>,
    pub settings: Settings,
    /// The engine that did most for the last search.
    pub(super) last_engine: Option<Engine>,
    pub(super) on_progress: Box<dyn FnMut(Progress) + Send + 'p>,
}

impl Searcher<'_> {
    pub fn new(matrix: Arc<Matrix>) -> Self {
        let settings = Settings {
            engine: Engine::Auto,
            preprocesses: None,
            is_parallel: false,
            memory: DEFAULT_MEMORY,
        };
        Self { matrix, settings, last_engine: None, on_progress: Box::new(|_| ()) }
    }

    /// The engine that searches. It is never [`Engine::Auto`].
    pub(super) fn engine(&self) -> Engine {
        match self.settings.engine {
            Engine::Auto => {
                self.last_engine.unwrap_or_else(|| Backtracker::fastest_for(&self.matrix).engine())
            }
            engine => engine,
        }
    }

    pub(super) fn turns(&self, goal: Goal, limits: &Limits) -> Turns {
        Turns::new(&self.matrix, self.settings, goal, limits)
    }

    /// Shows each solution to `visit`, until it or a limit ends the search.
    pub(super) fn search(&mut self, limits: &Limits, visit: Visit) -> Outcome {
        let (mut turns, mut options) = (self.turns(Goal::List, limits), Vec::new());
        let end = loop {
            match self.next_solution(&mut turns, limits, &mut options) {
                Err(end) => break end,
                Ok(()) if visit(&mut options).is_break() => break End::Stopped,
                Ok(()) => {}
            }
        };
        Outcome { solutions: turns.solutions(), end, work: turns.work() }
    }

    pub(super) fn next_solution(
        &mut self,
        turns: &mut Turns,
        limits: &Limits,
        options: &mut Vec<OptionId>,
    ) -> Result<(), End> {
        let next = turns.next_solution(limits, options, &mut |turns| {
            (self.on_progress)(turns.progress());
            Ok(())
        });
        self.last_engine = Some(turns.engine());
        next
    }

    pub fn estimate(&mut self, seed: u64, limits: &Limits) -> Result<Estimate, End> {
        let few =
            self.count(&limits.clone().solutions(FEW_SOLUTIONS).work(NODES_FOR_FEW)).outcome();
        if few.end == End::Exhausted {
            return Ok(Estimate::exact(few.solutions));
        }
        let node_work = self.matrix.primary_count() as f64 + self.matrix.entries_per_choice();
        let nodes = (DEFAULT_PROBING_WORK / node_work.max(MIN_NODE_WORK)) as u64;
        // Bit sets would gain little, as a probe seldom backtracks.
        estimate::estimate(&mut Cursor::new(&mut Dlx::new(&self.matrix)), seed, nodes, limits)
    }
}
