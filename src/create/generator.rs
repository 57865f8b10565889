//! A seeded run of puzzles.

use std::{
    fmt,
    ops::{ControlFlow, Range},
};

use super::{CreateError, Recipe, classic, general::Maker, graded::Aim};
use crate::{
    cover::{Limits, Width},
    grid::Board,
    logic::Rating,
    pipeline::{self, Ends},
};

/// A new puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Created {
    /// The givens.
    pub puzzle: Board,
    /// The full grid.
    pub solution: Board,
    /// The difficulty, if the recipe asked for one.
    pub rating: Option<Rating>,
}

/// An endless, numbered run of distinct puzzles.
///
/// Each puzzle depends on the recipe, the seed, its number and this crate's version, and on nothing
/// else: not on threads, CPU or timing.
///
/// ```
/// use sudoku_dlx::{Generator, Recipe, Solver, Symmetry, Verdict};
///
/// let generator = Generator::new(Recipe::default().symmetry(Symmetry::Rotate180), 42)?;
/// let made = generator.puzzle(0)?;
/// assert_eq!(Solver::new().solve(&made.puzzle.into()), Verdict::Unique(made.solution));
/// # Ok::<(), sudoku_dlx::create::CreateError>(())
/// ```
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    classic: Option<classic::Maker>,
    general: Maker,
    graded: Option<Aim>,
    limits: Limits,
    progress: Box<dyn Fn(f64) + Send + Sync>,
}

/// What the making of one puzzle answers to.
pub(super) struct Context<'g> {
    /// The deadline and the stop flag.
    pub limits: &'g Limits,
    progress: &'g (dyn Fn(f64) + Send + Sync),
}

impl Context<'_> {
    /// Fails if time is up, or the caller has asked to stop.
    pub fn check(&self) -> Result<(), CreateError> {
        self.limits.interruption().map_or(Ok(()), |end| Err(CreateError::interrupted(end)))
    }

    /// Reports how far a slow puzzle has come, then does [`Context::check`].
    pub fn step(&self, done: usize, total: usize) -> Result<(), CreateError> {
        (self.progress)(done as f64 / total as f64);
        self.check()
    }
}

impl Generator {
    /// The run of `recipe` that `seed` names. Fails at once if no such puzzle can be had.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, CreateError> {
        let mut general = Maker::new(&recipe, seed)?;
        let graded = recipe.is_graded().then(|| Aim::new(&mut general)).transpose()?;
        Ok(Self {
            classic: classic::Maker::new(&recipe, seed),
            recipe,
            seed,
            general,
            graded,
            limits: Limits::none(),
            progress: Box::new(|_| {}),
        })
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

    /// Makes the puzzles in `numbers` on rayon's threads, and shows them to `sink` in order, some
    /// at a time. Every puzzle before one that fails is shown.
    pub fn stream(
        &self,
        numbers: Range<u64>,
        sink: impl FnMut(&[Created]) -> ControlFlow<()>,
    ) -> Result<(), CreateError> {
        let count = numbers.end.saturating_sub(numbers.start);
        let batch_len = match (&self.classic, &self.graded) {
            (Some(classic), _) => classic.batch_len(count),
            (None, Some(aim)) => aim.batch_len(count),
            (None, None) => 1,
        };
        let mut ends = Stream { numbers, batch_len, sink };
        let work = |batch: &mut Batch| {
            batch.made.clear();
            batch.error = self
                .make(batch.numbers.start, batch.numbers.clone().count(), &mut batch.made)
                .err();
        };
        pipeline::run(&mut ends, work).break_value().flatten().map_or(Ok(()), Err)
    }

    /// Appends `count` puzzles from number `first` on to `made`, up to the first that fails.
    fn make(&self, first: u64, count: usize, made: &mut Vec<Created>) -> Result<(), CreateError> {
        let context = Context { limits: &self.limits, progress: &*self.progress };
        context.check()?;
        if let Some(aim) = &self.graded {
            return aim.make(&self.general, (first..=u64::MAX).take(count), &context, made);
        }
        let dug = match &self.classic {
            Some(classic) => classic.make(first, count, Width::native()),
            None => vec![None; count],
        };
        for (number, dug) in (first..=u64::MAX).zip(dug) {
            made.push(dug.map_or_else(|| self.general.make(number, &context), Ok)?);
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

#[derive(Default)]
struct Batch {
    numbers: Range<u64>,
    made: Vec<Created>,
    error: Option<CreateError>,
}

struct Stream<F> {
    numbers: Range<u64>,
    batch_len: u64,
    sink: F,
}

impl<F: FnMut(&[Created]) -> ControlFlow<()>> Ends for Stream<F> {
    type Batch = Batch;
    type Break = Option<CreateError>;

    fn fill(&mut self, batch: &mut Batch, _may_wait: bool) -> bool {
        let end = self.numbers.end.min(self.numbers.start.saturating_add(self.batch_len));
        batch.numbers = std::mem::replace(&mut self.numbers.start, end)..end;
        !batch.numbers.is_empty()
    }

    fn drain(&mut self, batch: &mut Batch) -> ControlFlow<Self::Break> {
        (self.sink)(&batch.made).map_break(|()| None)?;
        batch
            .error
            .take()
            .map_or(ControlFlow::Continue(()), |error| ControlFlow::Break(Some(error)))
    }
}
