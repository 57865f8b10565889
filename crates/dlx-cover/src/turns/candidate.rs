//! A way to search, and what random probes tell of its time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::trainer::{Lesson, Trainer};
use crate::{
    Magnitude, Matrix, OptionId,
    bitset::Guidance,
    choice::Backtracker,
    estimate::{Cursor, Probes, Sample},
    tree::{Node, Tree},
};

/// The ticks of the first lesson. Each later one is as long as all that came before.
const FIRST_LESSON: u64 = 400_000;
/// A standard error is taken at its word after this many probes.
const TRUSTED_PROBES: u64 = 32;
/// A forecast with this error is precise enough for any choice.
const PRECISION: f64 = 0.15;

/// A tree: a way to search the original matrix or the reduced one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Way {
    pub is_reduced: bool,
    pub backtracker: Backtracker,
}

impl Way {
    pub fn guidance(&self) -> Option<&Guidance> {
        if let Backtracker::Guided(guidance) = &self.backtracker { Some(guidance) } else { None }
    }
}

/// What a whole search is expected to take and to find.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Forecast {
    pub ticks: f64,
    pub ticks_per_node: f64,
    pub solutions: f64,
    /// The standard error of the ticks, as a share of them, with more for having few probes.
    pub error: f64,
}

impl Forecast {
    /// The ticks, with room for the luck that made this forecast the lowest of several.
    pub fn at_worst(self) -> f64 {
        self.ticks * (1.0 + self.error + 3.0 * self.error * self.error)
    }

    /// The ticks, if the probes have been unlucky.
    pub fn at_best(self) -> f64 {
        self.ticks / (1.0 + self.error * self.error)
    }

    /// How many times too low it may well be. Most of a tree can lie where few probes go.
    pub fn underestimate(self) -> f64 {
        1.0 + 20.0 * self.error * self.error * self.error
    }

    pub fn at_least(self, ticks: f64) -> Self {
        Self { ticks: self.ticks.max(ticks), ..self }
    }
}

pub(super) struct Candidate {
    pub way: Way,
    matrix: Arc<Matrix>,
    /// Made when it is first wanted.
    cursor: Option<Cursor<Box<dyn Tree + Send>>>,
    probes: Probes,
    /// Estimates for the whole tree: its ticks, nodes and solutions.
    samples: [Sample; 3],
    /// The latest forecast. It lasts through a lesson.
    pub forecast: Option<Forecast>,
    /// The ticks that it has taken, with those of making it, and those of searching its tree.
    pub ticks: u64,
    pub searched: f64,
    trainer: Option<Trainer>,
    /// The ticks at which the next lesson starts.
    next_lesson: u64,
}

impl Candidate {
    pub fn new(way: Way, matrix: &Arc<Matrix>) -> Self {
        let ticks = way.backtracker.setup_ticks(matrix);
        let (matrix, probes, samples) = (matrix.clone(), Probes::new(0), Default::default());
        Self {
            way,
            matrix,
            cursor: None,
            probes,
            samples,
            forecast: None,
            ticks,
            searched: 0.0,
            trainer: None,
            next_lesson: ticks,
        }
    }

    pub fn guided(guidance: Guidance, reduced: &Arc<Matrix>) -> Self {
        Self::new(Way { is_reduced: true, backtracker: Backtracker::Guided(guidance) }, reduced)
    }

    /// One whose prices are yet to be learned. Until then it is taken to be `like` another.
    pub fn trained(
        guidance: Guidance,
        reduced: &Arc<Matrix>,
        lesson: Lesson,
        like: Option<Forecast>,
    ) -> Self {
        Self {
            trainer: Some(Trainer::new(lesson)),
            forecast: like,
            ..Self::guided(guidance, reduced)
        }
    }

    pub fn guidance(&self) -> Guidance {
        self.way.guidance().cloned().unwrap_or_default()
    }

    /// How many probes of its present tree have ended.
    pub fn probes(&self) -> u64 {
        self.samples[0].count
    }

    /// Whether more probes would hardly change how it compares with a tree of so many `ticks`.
    pub fn is_known_beside(&self, ticks: f64) -> bool {
        self.forecast.is_some_and(|own| {
            self.probes() > 0
                && (own.error < PRECISION || self.probes() >= 8 && own.ticks > 2.0 * ticks)
        })
    }

    /// Puts off the next lesson, while it is not yet known whether this tree is one of so many `ticks`.
    pub fn keep_if_near(&mut self, ticks: f64) {
        let is_open = self.forecast.is_some_and(|own| own.error > PRECISION && own.ticks < ticks);
        if is_open && self.probes() > 0 && self.ticks < self.next_lesson {
            self.next_lesson = self.next_lesson.max(self.ticks + self.ticks / 8 + FIRST_LESSON);
        }
    }

    /// Does a little work, whose ticks count `rate` times. Returns those, and any solution that is `wanted`.
    pub fn step(&mut self, is_wanted: bool, rate: u64) -> (u64, Option<Vec<OptionId>>) {
        let Some(cursor) = &mut self.cursor else {
            self.cursor = Some(Cursor::new(self.way.backtracker.tree(&self.matrix)));
            return (self.ticks, None);
        };
        if let Some(trainer) = self.trainer.as_mut().filter(|_| self.ticks >= self.next_lesson)
            && let (Some(tree), Backtracker::Guided(guidance)) =
                (cursor.tree.as_bitset(), &mut self.way.backtracker)
        {
            let ticks = trainer.run(tree);
            self.ticks += ticks * rate;
            if self.ticks >= self.next_lesson + FIRST_LESSON.max(self.next_lesson / 2) {
                guidance.prices = tree.prices().to_vec();
                (self.probes, self.samples, self.searched) =
                    (Probes::new(self.ticks), Default::default(), 0.0);
                self.next_lesson = 3 * self.ticks;
            }
            return (ticks, None);
        }
        let (node, weight) = self.probes.step(cursor);
        let ticks = cursor.tree.ticks(node);
        let values = [ticks.in_a_search as f64, 1.0, f64::from(node == Node::Solution)];
        for (sample, value) in self.samples.iter_mut().zip(values) {
            sample.add(weight * Magnitude::of(value));
        }
        if self.probes.is_between() {
            self.samples.iter_mut().for_each(Sample::close);
            let [ticks, nodes, solutions] = self.samples.each_ref().map(Sample::mean);
            let [ticks, ticks_per_node, solutions] =
                [ticks, ticks / nodes, solutions].map(|it| it.to_f64().min(1e200));
            let few = TRUSTED_PROBES as f64 / (TRUSTED_PROBES + 8 * self.samples[0].count) as f64;
            self.forecast = Some(Forecast {
                ticks,
                ticks_per_node,
                solutions,
                error: self.samples[0].relative_error() + few,
            });
        }
        self.ticks += ticks.in_a_probe * rate;
        let solution = (is_wanted && node == Node::Solution).then(|| {
            let mut options = Vec::new();
            cursor.tree.solution(&mut options);
            options
        });
        (ticks.in_a_probe, solution)
    }
}
