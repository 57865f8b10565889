//! One count or listing, in which engines take turns.
//!
//! ```text
//!   trial of the plain tree -> reduce -> round: scout, memo, learn, tree -> next round
//! ```
//!
//! No engine is best on every problem, and nothing but trying tells which is. The *tree* is the
//! backtracking search that is forecast to be quickest. The others get as much work as it does at
//! first, but in all only a share of that forecast. Work is counted in [ticks](crate::tree::Ticks),
//! so what is found, and in what order, depends on neither threads nor timing.

mod candidate;
mod learner;
mod listing;
mod rememberer;
mod saved;
mod schedule;
mod scout;
mod trainer;

use std::{fmt, sync::Arc};

use num_bigint::BigUint;

pub(super) use self::saved::Saved;
use self::{
    candidate::{Forecast, Way},
    learner::Learner,
    listing::Shown,
    rememberer::Rememberer,
    schedule::Round,
    scout::Scout,
};
use super::{
    Count, End, Engine, Limits, Matrix, OptionId, Progress,
    choice::Backtracker,
    memo::{Descent, Number},
    reduce::Reduced,
    team::{State, Team},
};

/// The trial lasts about this many ticks, and so many nodes at least.
const TRIAL_TICKS: f64 = 300_000.0;
const MIN_TRIAL_NODES: u64 = 32;
/// The most ticks between two chances to report progress and to save.
const SLICE: u64 = 1 << 25;

/// What a solver was told.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub engine: Engine,
    /// Whether to reduce the matrix, if that is not left to the engine.
    pub preprocesses: Option<bool>,
    pub is_parallel: bool,
    pub memory: u64,
}

impl Settings {
    /// Whether engines take turns. A limit on work is one on a single search, and allows for no other.
    pub(super) fn has_rivals(self, limits: &Limits) -> bool {
        self.engine == Engine::Auto && limits.work.is_none()
    }
}

/// The settings that decide what a checkpoint holds.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preprocessing = self
            .preprocesses
            .map(|it| if it { " with preprocessing" } else { " without preprocessing" });
        write!(f, "on the engine {}{}", self.engine, preprocessing.unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    List,
    Count,
    /// A count that is won by the same engine on any number of threads.
    RepeatableCount,
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum Phase {
    Trial,
    Reduce,
    Scout,
    Memo,
    Learn,
    Tree,
    /// From here on, with no rival.
    TreeAlone,
    LearnAlone,
}

/// A solution of the original matrix or of the reduced one.
struct Found {
    options: Vec<OptionId>,
    is_reduced: bool,
}

pub(super) struct Turns {
    settings: Settings,
    goal: Goal,
    threads: usize,
    original: Arc<Matrix>,
    reduced: Option<Reduced>,
    phase: Phase,
    round: Round,
    way: Way,
    team: Team,
    forecast: Option<Forecast>,
    /// How often the tree has given way to another, and the most solutions that any of those found.
    switches: i32,
    found_before: u64,
    scout: Option<Scout>,
    /// The ticks of the scouts that came before a checkpoint.
    scouted_before: u64,
    learner: Learner,
    rememberer: Rememberer,
    shown: Shown,
}

impl Turns {
    /// The engine must be one that takes `matrix`.
    pub fn new(matrix: &Arc<Matrix>, settings: Settings, goal: Goal, limits: &Limits) -> Self {
        let backtracker = Backtracker::of(settings.engine, matrix).expect("the engine takes it");
        let mut team = Team::new(matrix.clone(), backtracker.clone());
        let has_rivals = settings.has_rivals(limits);
        let trial = (TRIAL_TICKS / backtracker.root_ticks(matrix)) as u64;
        team.pause = if has_rivals { Some(trial.max(MIN_TRIAL_NODES)) } else { limits.work };
        let spreads = settings.is_parallel && limits.work.is_none();
        Self {
            settings,
            goal,
            threads: if spreads { crate::pipeline::threads() } else { 1 },
            original: matrix.clone(),
            reduced: None,
            phase: match settings.engine {
                _ if settings.preprocesses == Some(true) => Phase::Reduce,
                _ if has_rivals => Phase::Trial,
                Engine::Learn => Phase::LearnAlone,
                _ => Phase::TreeAlone,
            },
            round: Round::default(),
            way: Way { is_reduced: false, backtracker },
            team,
            forecast: None,
            switches: 0,
            found_before: 0,
            scout: None,
            scouted_before: 0,
            learner: Learner::default(),
            rememberer: Rememberer::default(),
            shown: Shown::new(has_rivals),
        }
    }

    /// Works for some hundredths of a second at most. Fails, with the reason, once the search is over.
    /// After a timeout or a stop it can go on.
    pub fn step(&mut self, limits: &Limits) -> Result<(), End> {
        if self.wanted(limits) == 0 {
            return Err(End::Cutoff);
        } else if self.rememberer.whole == Some(BigUint::ZERO) {
            return Err(End::Exhausted);
        }
        let is_over = match self.phase {
            Phase::Reduce => self.reduce(limits).map(|()| true)?,
            Phase::Scout => self.scout(limits)?,
            Phase::Memo => self.remember(limits)?,
            Phase::Learn | Phase::LearnAlone => self.learn(limits)?,
            Phase::Trial | Phase::Tree | Phase::TreeAlone => self.backtrack(limits)?,
        };
        if is_over { self.next_phase(limits) } else { Ok(()) }
    }

    /// The count so far, as if it ended so.
    pub fn count(&self, end: End, limits: &Limits) -> Count {
        let count = Count {
            solutions: self.solutions().into(),
            end,
            work: self.work(),
            is_remembered: false,
        };
        match &self.rememberer.whole {
            Some(whole) => Count {
                solutions: BigUint::clone(whole),
                work: self.rememberer.work(),
                is_remembered: true,
                ..count
            },
            None => count,
        }
        .cut(limits.solutions)
    }

    /// The number of all solutions, once some engine has counted them.
    pub fn whole(&self) -> Option<BigUint> {
        let is_visited = self.team.is_done() || self.learner.is_exhausted;
        self.rememberer.whole.clone().or(is_visited.then(|| self.solutions().into()))
    }

    /// The descent that finds a solution by its rank, once remembering has won.
    pub fn descent(&mut self) -> Option<Descent<Number>> {
        self.rememberer.take_descent()
    }

    /// Turns a solution of the matrix that the rivals search into one of the original.
    pub fn restore(&self, options: &mut Vec<OptionId>) {
        self.reduced.iter().for_each(|reduced| reduced.restore(options));
    }

    /// The solutions that have been shown, or else the most that any engine has counted.
    pub fn solutions(&self) -> u64 {
        match self.goal {
            Goal::List => self.shown.count,
            _ => self.team.solutions().max(self.found_before).max(self.learner.solutions),
        }
    }

    /// The engine that has finished the search, or else done most for it.
    pub fn engine(&self) -> Engine {
        let leads = match self.goal {
            Goal::List => self.shown.is_mostly_learned(),
            _ => self.learner.solutions > self.team.solutions(),
        };
        let has_won = self.learner.is_exhausted && self.phase == Phase::Learn
            || leads && !self.team.is_done();
        if has_won || self.phase == Phase::LearnAlone {
            Engine::Learn
        } else {
            self.way.backtracker.engine()
        }
    }

    /// What that engine has done.
    pub fn work(&self) -> u64 {
        if self.engine() == Engine::Learn { self.learner.conflicts } else { self.team.nodes }
    }

    pub fn progress(&self) -> Progress {
        let tree = (self.phase != Phase::LearnAlone).then(|| self.team.share_done());
        Progress { solutions: self.solutions(), share: self.rememberer.share_done().or(tree) }
    }

    fn wanted(&self, limits: &Limits) -> u64 {
        limits.solutions.unwrap_or(u64::MAX).saturating_sub(self.solutions())
    }

    fn matrix(&self, is_reduced: bool) -> &Arc<Matrix> {
        self.reduced.as_ref().filter(|_| is_reduced).map_or(&self.original, |it| &it.matrix)
    }

    fn next_phase(&mut self, limits: &Limits) -> Result<(), End> {
        self.phase = match self.phase {
            // A search that mostly goes forwards is not judged before it has come to the bottom.
            Phase::Trial if self.team.nodes < 2 * self.team.depth() as u64 => {
                self.team.pause = Some(self.team.nodes + self.team.nodes / 4);
                Phase::Trial
            }
            Phase::Trial => Phase::Reduce,
            Phase::Reduce if self.settings.engine == Engine::Learn => Phase::LearnAlone,
            Phase::Reduce if !self.settings.has_rivals(limits) => Phase::TreeAlone,
            Phase::Reduce | Phase::Tree => {
                self.start_round(limits);
                Phase::Scout
            }
            Phase::Scout => {
                self.choose_tree();
                Phase::Memo
            }
            Phase::Memo => Phase::Learn,
            Phase::Learn => {
                self.lengthen_search(limits);
                Phase::Tree
            }
            Phase::TreeAlone => return Err(End::OutOfWork),
            Phase::LearnAlone => Phase::LearnAlone,
        };
        Ok(())
    }

    fn reduce(&mut self, limits: &Limits) -> Result<(), End> {
        if self.settings.preprocesses != Some(false) {
            self.reduced =
                Some(Reduced::new(&self.original, &Limits { work: None, ..limits.clone() })?);
        }
        if self.settings.preprocesses == Some(true) {
            let matrix = self.matrix(true).clone();
            let pause = self.team.pause;
            self.way.is_reduced = true;
            self.team = Team::new(matrix, self.way.backtracker.clone());
            self.team.pause = pause;
        }
        Ok(())
    }

    /// How many solutions a rival may find in one turn, if they are wanted.
    fn quota(&self) -> Option<usize> {
        (self.goal == Goal::List).then_some(self.round.quota)
    }

    /// Works on the scout's turn, and returns whether that is over. The next three do so for theirs.
    fn scout(&mut self, limits: &Limits) -> Result<bool, End> {
        let (quota, matrix, round) = (self.quota(), self.matrix(true).clone(), self.round);
        let scout = self.scout.get_or_insert_with(|| {
            let reduced = self.reduced.as_ref().map(|it| &it.originals[..]);
            Scout::new(
                &self.original,
                &matrix,
                reduced,
                self.settings.preprocesses == Some(true),
                self.goal,
            )
        });
        let ticks = round.scout - self.scouted_before;
        if self.threads > 1 && round.is_long() {
            // `learn` does its coming turn meanwhile. What it finds is not shown any sooner.
            let learn = || self.learner.run(&matrix, round.learn, quota, limits);
            rayon::join(|| scout.run(ticks, quota, limits), learn).0?;
        }
        scout.run(ticks, quota, limits)?;
        self.shown.waiting.extend(scout.found.drain(..).map(|found| (found, false)));
        Ok(true)
    }

    fn remember(&mut self, limits: &Limits) -> Result<bool, End> {
        let (matrix, turn) = (self.matrix(true).clone(), self.memo_turn(limits));
        let Some((ticks, allowance)) = turn else { return Ok(true) };
        let is_over =
            self.rememberer.run(&matrix, self.settings.memory, ticks, allowance, limits)?;
        match &self.rememberer.whole {
            Some(_) if self.goal != Goal::List => Err(End::Exhausted),
            whole => Ok(is_over || whole.is_some()),
        }
    }

    fn learn(&mut self, limits: &Limits) -> Result<bool, End> {
        let matrix = self.matrix(true).clone();
        let (ticks, quota) = match self.phase {
            Phase::LearnAlone => (
                self.learner.ticks().max(Learner::setup_ticks(&matrix)) + SLICE,
                self.quota().map(|_| 1),
            ),
            _ => (self.round.learn, self.quota()),
        };
        self.learner.run(&matrix, ticks, quota, limits)?;
        if self.learner.is_exhausted && self.learner.found.is_empty() {
            return Err(End::Exhausted);
        }
        self.shown.waiting.extend(self.learner.found.drain(..).map(|found| (found, true)));
        Ok(!self.learner.is_exhausted)
    }

    fn backtrack(&mut self, limits: &Limits) -> Result<bool, End> {
        match self.team.state() {
            State::Exhausted => return Err(End::Exhausted),
            State::Paused if self.goal == Goal::Count && self.team.is_done() => {
                return Err(End::Exhausted);
            }
            State::Paused => return Ok(true),
            State::Searching => limits.check()?,
        }
        let is_long = self.phase == Phase::TreeAlone || self.round.is_long();
        self.team.set_threads(if is_long { self.threads } else { 1 });
        let cutoff = limits.solutions.unwrap_or(u64::MAX);
        match self.goal {
            Goal::List => self.team.list_round(self.wanted(limits), limits),
            _ => self.team.count_round(cutoff - self.team.solutions(), limits),
        }
        Ok(false)
    }
}
