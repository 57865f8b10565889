//! `ExactCover`. Python has numbered its items and colours.

use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
    io,
    num::NonZero,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use numpy::PyReadonlyArray1;
use pyo3::{exceptions::PyTimeoutError, prelude::*, types::PyList};
use sudoku_dlx::cover::{
    self, BuildError, Builder, End, Engine, IntoSolutions, Limits, Names, OwnedSolver, Part,
    Problem, Progress, merge::PartCount,
};

use crate::{
    columns::{self, Object},
    job::{self, Job},
    value_error,
};

/// Progress is told in this many parts of a search.
const PROGRESS_PARTS: u64 = 1000;
/// The most options that the solutions of one sample may hold together, and so the most solutions.
const MAX_SAMPLED: usize = 50_000_000;

/// An item's number. An error shows it as Python shows the item.
struct Item<'a, 'py>(usize, &'a Bound<'py, PyList>);

impl PartialEq for Item<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Item<'_, '_> {}

impl Hash for Item<'_, '_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Debug for Item<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1.get_item(self.0) {
            Ok(item) => item.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

/// A part's number and the number of parts, unless the whole problem is meant.
type Division = Option<(u32, u32)>;

/// For each option where its entries end, and for each entry its item and its colour from 1, or 0.
type Entries<'py> = [PyReadonlyArray1<'py, u32>; 3];

/// The caller's index of each option of a problem, which has none without a primary item.
struct Indices(Vec<usize>);

impl Indices {
    fn of(&self, solution: &[usize]) -> Vec<usize> {
        solution.iter().map(|&option| self.0[option]).collect()
    }
}

/// The solutions with their costs, the bound, and whether they are proved to be the cheapest.
type Ranking = (Vec<(u128, Vec<usize>)>, u128, bool);

/// A problem that never changes. Each question gets a solver of its own.
#[pyclass(frozen, module = "sudoku_dlx._native")]
pub struct Cover {
    /// An option's label is the caller's index.
    problem: Problem<usize>,
    engine: Engine,
    memory: Option<u64>,
    preprocess: Option<bool>,
}

#[pymethods]
impl Cover {
    /// `bounds` has each item's multiplicity, or `None` for a secondary one.
    #[new]
    fn new(
        items: &Bound<'_, PyList>,
        bounds: Vec<Option<(u32, u32)>>,
        entries: Entries<'_>,
        labels: Option<&Bound<'_, PyList>>,
        settings: (String, Option<u64>, Option<bool>),
    ) -> PyResult<Self> {
        let (engine, memory, preprocess) = settings;
        let item = |number| Item(number, items);
        let mut builder = Builder::with_colours();
        for (number, bounds) in bounds.into_iter().enumerate() {
            let declared = match bounds {
                Some((least, most)) => builder.primary_times(least..=most, [item(number)]),
                None => builder.secondary([item(number)]),
            };
            declared.map_err(value_error)?;
        }
        let [ends, numbers, colours] = &entries;
        let (numbers, colours, mut start) = (numbers.as_slice()?, colours.as_slice()?, 0);
        for (index, &end) in ends.as_slice()?.iter().enumerate() {
            items.py().check_signals()?;
            let entry = |at: usize| (item(numbers[at] as usize), NonZero::new(colours[at]));
            match builder.mixed_option(index, (start..end as usize).map(entry)) {
                Ok(()) | Err(BuildError::NoPrimaryItem) => start = end as usize,
                Err(error) => {
                    let label =
                        labels.map_or(index.to_string(), |it| format!("{:?}", Item(index, it)));
                    return Err(value_error(format_args!("option {label}: {error}")));
                }
            }
        }
        let cover =
            Self { problem: builder.build(), engine: crate::engine(&engine)?, memory, preprocess };
        cover.problem.owned_solver().engine(cover.engine).map_err(value_error).map(|_| cover)
    }

    /// How many of the options have a primary item.
    fn option_count(&self) -> usize {
        self.problem.options().len()
    }

    fn division_hash(&self, parts: u32) -> String {
        self.problem.division_hash(parts)
    }

    fn listing(&self, py: Python<'_>, part: Division, job: Job) -> PyResult<Listing> {
        let made = job.here(py, || self.solver(part, &job.limits()))??;
        let (solver, indices) = made.ok_or_else(job::timed_out)?;
        Ok(Listing { solutions: Mutex::new(solver.into_iter()), indices })
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        limit: Option<u64>,
        part: Division,
        checkpoint: Option<PathBuf>,
        job: Job,
    ) -> PyResult<Object<'py>> {
        let limits = limit.into_iter().fold(job.limits(), Limits::solutions);
        let count = job.pooled(py, || {
            let (mut solver, _) = self.watched(part, &limits, &job)?.ok_or_else(job::timed_out)?;
            let count = match &checkpoint {
                Some(path) => {
                    solver.big_count_saved(&limits, path).map_err(|it| unusable(path, &it))?
                }
                None => solver.big_count_within(&limits),
            };
            finish(&job, count.end).map(|()| count.solutions)
        })??;
        columns::big_int(py, &count)
    }

    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        seed: u64,
        part: Division,
        job: Job,
    ) -> PyResult<Vec<Vec<usize>>> {
        let too_many =
            || value_error(format!("a sample holds at most {MAX_SAMPLED} options in all"));
        if count > MAX_SAMPLED {
            return Err(too_many());
        }
        let (limits, mut drawn, mut options) = (job.limits(), Vec::new(), 0);
        job.pooled(py, || {
            let (mut solver, indices) =
                self.watched(part, &limits, &job)?.ok_or_else(job::timed_out)?;
            let outcome = solver.sample(seed, &limits.solutions(count as u64), |solution| {
                drawn.push(indices.of(solution));
                options = options.max(count * solution.len());
                if options > MAX_SAMPLED {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if options > MAX_SAMPLED { Err(too_many()) } else { finish(&job, outcome.end) }
        })??;
        Ok(drawn)
    }

    /// The estimate, its standard error, its natural logarithm and its status.
    fn estimate(
        &self,
        py: Python<'_>,
        seed: u64,
        part: Division,
        job: Job,
    ) -> PyResult<(f64, f64, f64, &str)> {
        let limits = job.limits();
        let estimate = job.pooled(py, || {
            let (mut solver, _) = self.solver(part, &limits)?.ok_or_else(job::timed_out)?;
            let late = |_| PyTimeoutError::new_err("no probe reached a solution in time");
            solver.estimate(seed, &limits).map_err(late)
        })??;
        let (solutions, error) = (estimate.solutions, estimate.standard_error);
        Ok((solutions.to_f64(), error.to_f64(), solutions.ln(), estimate.status()))
    }

    fn cheapest(
        &self,
        py: Python<'_>,
        costs: Vec<u64>,
        wanted: u64,
        part: Division,
        checkpoint: Option<PathBuf>,
        job: Job,
    ) -> PyResult<Ranking> {
        let limits = job.limits().solutions(wanted);
        job.pooled(py, || {
            let Some((mut solver, indices)) = self.watched(part, &limits, &job)? else {
                return Ok(Ranking::default());
            };
            let cost = |option: usize| costs[indices.0[option]];
            let found = match &checkpoint {
                Some(path) => {
                    solver.cheapest_saved(&limits, cost, path).map_err(|it| unusable(path, &it))?
                }
                None => solver.cheapest_within(&limits, cost),
            };
            let solutions = found.solutions().map(|(cost, options)| (*cost, indices.of(options)));
            Ok((solutions.collect(), found.bound, finish(&job, found.end).is_ok()))
        })?
    }

    /// The problem in Knuth's format, given the names of its items and of its colours.
    fn dlx(
        &self,
        py: Python<'_>,
        names: (Vec<String>, Vec<String>),
        costs: Vec<u64>,
        labels: Vec<String>,
    ) -> PyResult<Vec<u8>> {
        let (names, mut text) = (Names { items: names.0, colours: names.1 }, Vec::new());
        let describe = |&index: &usize| (costs.get(index).copied().unwrap_or(0), labels.get(index));
        py.detach(|| self.problem.write(&mut text, &names, describe)).map_err(value_error)?;
        Ok(text)
    }

    /// The problem in DIMACS CNF.
    fn cnf(&self, py: Python<'_>, labels: Vec<String>) -> PyResult<Vec<u8>> {
        let name = |&index: &usize| labels.get(index).cloned().unwrap_or(format!("option {index}"));
        let mut text = Vec::new();
        py.detach(|| self.problem.write_cnf(&mut text, name))?;
        Ok(text)
    }
}

impl Cover {
    /// A solver of the problem or of a part of it, unless the `limits` end the dividing.
    fn solver(&self, part: Division, limits: &Limits) -> PyResult<Option<(OwnedSolver, Indices)>> {
        let problem = match part {
            Some(part) => self.problem.clone().part_within(checked(part)?, limits).map(Cow::Owned),
            None => Ok(Cow::Borrowed(&self.problem)),
        };
        let Ok(problem) = problem else { return Ok(None) };
        let solver = problem.owned_solver().engine(self.engine).map_err(value_error)?;
        let solver = self.memory.into_iter().fold(solver, OwnedSolver::memory);
        let solver = self.preprocess.into_iter().fold(solver, OwnedSolver::preprocess);
        Ok(Some((solver, Indices(problem.options().to_vec()))))
    }

    /// Such a solver that uses all the job's threads, and tells it how far it has come.
    fn watched(
        &self,
        part: Division,
        limits: &Limits,
        job: &Job,
    ) -> PyResult<Option<(OwnedSolver, Indices)>> {
        let watch = Arc::clone(&job.watch);
        watch.expect(PROGRESS_PARTS);
        let report = move |progress: Progress| {
            watch.reach((progress.share.unwrap_or_default() * PROGRESS_PARTS as f64) as u64);
        };
        let made = self.solver(part, limits)?;
        Ok(made.map(|(solver, indices)| (solver.parallel().on_progress(report), indices)))
    }
}

fn checked((number, total): (u32, u32)) -> PyResult<Part> {
    let most = Part::MAX_TOTAL;
    Part::new(number, total).map_err(|_| {
        value_error(format!(
            "part must be (k, n) with k from 1 to n and n at most {most}, not ({number}, {total})"
        ))
    })
}

/// A checkpoint that holds something else is a `ValueError`, and any other fault an `OSError`.
fn unusable(path: &Path, error: &io::Error) -> PyErr {
    let message = format!("cannot use {} as the checkpoint: {error}", path.display());
    match error.kind() {
        io::ErrorKind::InvalidData => value_error(message),
        kind => io::Error::new(kind, message).into(),
    }
}

/// The hash of a problem and its division, a part, and its solutions if they were all counted.
type Counted<'py> = (String, (u32, u32), Option<Object<'py>>);

/// The sum of the counts of a problem's parts, if each is there once.
#[pyfunction]
pub fn merge<'py>(py: Python<'py>, counts: Vec<Counted<'py>>) -> PyResult<Object<'py>> {
    let count = |(index, (problem, part, solutions)): (usize, Counted<'py>)| {
        let solutions = solutions.as_ref().map(columns::from_big_int).transpose()?;
        Ok(PartCount { source: format!("index {index}"), problem, part: checked(part)?, solutions })
    };
    let counts = counts.into_iter().enumerate().map(count).collect::<PyResult<Vec<_>>>()?;
    let sum = cover::merge::merge(&counts).map_err(|faults| value_error(faults.join("; ")))?;
    columns::big_int(py, &sum)
}

/// Fails unless a search that ended in this way has its answer. One that was stopped fails too, but
/// the job then raises the exception that stopped it.
fn finish(job: &Job, end: End) -> PyResult<()> {
    let is_whole = matches!(end, End::Exhausted | End::Cutoff);
    is_whole.then(|| job.watch.reach(PROGRESS_PARTS)).ok_or_else(job::timed_out)
}

/// A search that goes on only as solutions are asked for.
#[pyclass(frozen, module = "sudoku_dlx._native")]
pub struct Listing {
    solutions: Mutex<IntoSolutions<'static, (), usize>>,
    indices: Indices,
}

#[pymethods]
impl Listing {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Vec<usize>>> {
        // `list(problem)` runs no bytecode, so nothing else would notice Ctrl-C.
        py.check_signals()?;
        self.next_within(py, Job::default())
    }

    /// The next solution. After an exception it can be asked for again.
    fn next_within(&self, py: Python<'_>, job: Job) -> PyResult<Option<Vec<usize>>> {
        job.here(py, || {
            let mut solutions = self
                .solutions
                .try_lock()
                .map_err(|_| value_error("the iterator is already running"))?;
            match solutions.next_within(&job.limits()) {
                Ok(solution) => Ok(Some(self.indices.of(&solution))),
                Err(end) => finish(&job, end).map(|()| None),
            }
        })?
    }
}
