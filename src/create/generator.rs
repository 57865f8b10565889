//! A seeded run of puzzles.

use std::{
    fmt, iter,
    ops::{ControlFlow, Range},
};

use super::{
    Context, CreateError, Created, Recipe,
    finish::Finisher,
    run::{Made, Run},
};
use crate::{batches, cover::Limits, logic::Level};

/// An endless, numbered run of distinct puzzles.
///
/// Each puzzle depends on the recipe, the seed, its number and this crate's version, and on nothing
/// else: not on threads, platform or timing. The runs of two recipes are independent, even under
/// one seed.
///
/// ```
/// use sudoku_dlx::{Generator, Recipe, Solver, Symmetry, Verdict};
///
/// let generator = Generator::new(Recipe::default().symmetry(Symmetry::Rotate180), 42)?;
/// let made = generator.puzzle(0)?;
/// assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
/// # Ok::<(), sudoku_dlx::create::CreateError>(())
/// ```
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    /// They take turns: puzzle `k` comes from run `k % runs.len()`.
    runs: Vec<Box<dyn Source>>,
    limits: Limits,
    progress: Box<dyn Fn(f64) + Send + Sync>,
}

/// Where the puzzles of one recipe come from.
trait Source: Send + Sync {
    /// How many of `count` puzzles to make at a time.
    fn batch_len(&self, count: u64) -> u64;

    fn make<'s>(&'s self, numbers: Vec<u64>, context: &'s Context<'s>) -> Made<'s>;
}

impl Source for Run {
    fn batch_len(&self, count: u64) -> u64 {
        self.batch_len(count)
    }

    fn make<'s>(&'s self, numbers: Vec<u64>, context: &'s Context<'s>) -> Made<'s> {
        self.make(numbers, context)
    }
}

impl Source for Finisher {
    fn batch_len(&self, _: u64) -> u64 {
        1
    }

    fn make<'s>(&'s self, numbers: Vec<u64>, context: &'s Context<'s>) -> Made<'s> {
        Box::new(numbers.into_iter().map(|number| self.make(number, context)))
    }
}

fn source(recipe: &Recipe, seed: u64) -> Result<Box<dyn Source>, CreateError> {
    recipe.check()?;
    Ok(match &recipe.draft {
        Some(draft) => Box::new(Finisher::new(recipe, draft, seed)?),
        None => Box::new(Run::new(recipe, seed)?),
    })
}

impl Generator {
    /// The run of `recipe` that `seed` names. Fails at once if no such puzzle can be had.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, CreateError> {
        let turns = recipe.simplified().turns();
        let runs = turns.iter().map(|it| source(it, seed)).collect::<Result<_, _>>()?;
        Ok(Self::of_runs(recipe, seed, runs))
    }

    /// The run that [`Generator::new`] gives for a classic 9x9 of this `level`. A program that makes no
    /// others links far less this way, which matters in WebAssembly.
    pub fn classic(level: Level, seed: u64) -> Result<Self, CreateError> {
        let run = Box::new(Run::classic(level, seed)?);
        Ok(Self::of_runs(Recipe::default().difficulty(level), seed, vec![run]))
    }

    /// The same for a classic 9x9 of any level.
    #[doc(hidden)]
    pub fn classic_ungraded(seed: u64) -> Result<Self, CreateError> {
        Ok(Self::of_runs(Recipe::default(), seed, vec![Box::new(Run::classic_ungraded(seed)?)]))
    }

    fn of_runs(recipe: Recipe, seed: u64, runs: Vec<Box<dyn Source>>) -> Self {
        Self { recipe, seed, runs, limits: Limits::none(), progress: Box::new(|_| {}) }
    }

    /// Gives up at the deadline or the stop flag of `limits`. Its other bounds do not apply.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Limits { solutions: None, work: None, ..limits }, ..self }
    }

    /// Tells `report` how far a slow puzzle has come, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Makes puzzle `number`, counted from 0. For many, [`Generator::stream`] is much faster.
    pub fn puzzle(&self, number: u64) -> Result<Created, CreateError> {
        let mut made = Vec::new();
        self.make(number, 1, &mut made)?;
        Ok(made.swap_remove(0))
    }

    /// Makes the puzzles in `numbers` as [`Generator::stream`] does, and keeps them all.
    pub fn puzzles(&self, numbers: Range<u64>) -> Result<Vec<Created>, CreateError> {
        let mut all = Vec::new();
        self.stream(numbers, |made| {
            all.extend_from_slice(made);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// Makes the puzzles in `numbers` on rayon's threads, and shows them to `sink` in order, some
    /// at a time. Every puzzle before one that fails is shown.
    pub fn stream(
        &self,
        numbers: Range<u64>,
        mut sink: impl FnMut(&[Created]) -> ControlFlow<()>,
    ) -> Result<(), CreateError> {
        self.stream_to(numbers, &mut sink)
    }

    /// Not generic, so that the pipeline is compiled once for all sinks.
    fn stream_to(
        &self,
        numbers: Range<u64>,
        sink: &mut dyn FnMut(&[Created]) -> ControlFlow<()>,
    ) -> Result<(), CreateError> {
        let count = numbers.end.saturating_sub(numbers.start);
        let turns = self.runs.len() as u64;
        let batch_lens = self.runs.iter().map(|run| run.batch_len(count.div_ceil(turns)));
        let batch_len = turns * batch_lens.min().unwrap_or(1);
        let firsts = iter::successors(Some(numbers.start), |first| first.checked_add(batch_len));
        let firsts = firsts.take_while(|&first| first < numbers.end);
        let work = |first: u64, (made, error): &mut (Vec<_>, _)| {
            made.clear();
            *error = self.make(first, batch_len.min(numbers.end - first) as usize, made).err();
        };
        let end = batches::run(firsts, &self.limits, work, &mut |(made, error)| {
            sink(made).map_break(Ok)?;
            error.take().map_or(ControlFlow::Continue(()), |error| ControlFlow::Break(Err(error)))
        });
        end.unwrap_or(Ok(()))
    }

    /// Appends `count` puzzles from number `first` on to `made`, up to the first that fails.
    fn make(&self, first: u64, count: usize, made: &mut Vec<Created>) -> Result<(), CreateError> {
        let context = &Context { limits: &self.limits, progress: &*self.progress };
        context.check()?;
        let (numbers, turns) = ((first..=u64::MAX).take(count), self.runs.len());
        let mut parts = Vec::with_capacity(turns);
        for (place, number) in numbers.take(turns).enumerate() {
            let own = (number / turns as u64..=u64::MAX).take((count - place).div_ceil(turns));
            parts.push(self.runs[(number % turns as u64) as usize].make(own.collect(), context));
        }
        made.reserve(count);
        for turn in (0..turns).cycle().take(count) {
            made.push(parts[turn].next().expect("each number gets a puzzle or an error")?);
        }
        Ok(())
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("recipe", &self.recipe)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
