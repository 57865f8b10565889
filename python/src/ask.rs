//! The questions about puzzles.

use std::{io::Write, ops::Range};

use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::{IntoPyObjectExt, exceptions::PyRuntimeError, prelude::*};
use sudoku_dlx::{
    Board, Engine, Puzzle, Shape, Solver,
    answer::{
        self, Answer, Check, Count, Explain, Failure, Question, Rate, Solutions, Solve, Uniqueness,
    },
    cover::BigUint,
    logic::Technique,
};

use crate::{
    columns::{self, Boards, Object, Words},
    input::{Input, PART_LEN, Puzzles, at_index},
    job::Job,
    value_error,
};

/// The count that keeps the place of one that ran out of time.
const UNKNOWN_COUNT: i64 = -1;

/// Puts `question` to each puzzle. The pool's threads `reduce` the answers to what borrows nothing,
/// and `sink` takes that in order.
pub fn ask<Q: Question, T: Send>(
    py: Python<'_>,
    (puzzles, engine, job): (&Puzzles<'_>, Engine, &Job),
    question: &Q,
    reduce: impl Fn(Q::Answer<'_>) -> T + Sync,
    sink: impl FnMut(T) -> PyResult<()> + Send,
) -> PyResult<()> {
    let solver = job.solver(engine);
    let part_len = |start| puzzles.alike(start, |like| question.batch_len(like, &solver));
    let work = |part: Range<usize>, reduced: &mut Vec<T>| {
        let all = puzzles.get(part.clone());
        let read = all.iter().zip(part.clone()).filter(|(_, at)| !puzzles.refused.contains_key(at));
        let mut answers = question.ask_batch(read.map(|(puzzle, _)| puzzle), &solver);
        let answer = |index| match puzzles.refused.get(&index) {
            Some(failure) => Some(question.refused(failure.clone())),
            None => answers.next(),
        };
        reduced.extend(part.map_while(answer).map(&reduce));
    };
    job.watch.expect(puzzles.len() as u64);
    job.map(py, puzzles.len(), part_len, work, sink)
}

/// Does [`ask`] for a question that takes microseconds on a classic 9x9, and uses no threads there.
/// A single such puzzle is answered on this thread.
fn ask_quickly<Q: Question, T: Send>(
    py: Python<'_>,
    (puzzles, engine, job): (&Puzzles<'_>, Engine, &Job),
    question: &Q,
    reduce: impl Fn(Q::Answer<'_>) -> T + Sync,
    mut sink: impl FnMut(T) -> PyResult<()> + Send,
) -> PyResult<()> {
    let only = (puzzles.len() == 1 && puzzles.refused.is_empty()).then(|| puzzles.get(0..1));
    match only.filter(|it| it[0].shape() == Shape::CLASSIC && it[0].is_classic()) {
        Some(only) => job.here(py, || {
            job.watch.expect(1);
            let answer = question.ask(&only[0], &job.solver(engine));
            job.watch.reach(1);
            sink(reduce(answer))
        })?,
        None => ask(py, (puzzles, engine, job), question, reduce, sink),
    }
}

/// One word for an answer, as the Python interface has them.
fn status(failure: Option<&Failure>) -> &'static str {
    match failure {
        None => "unique",
        Some(Failure::NoSolution(_)) => "none",
        Some(Failure::Several) => "several",
        Some(other) => other.name(),
    }
}

/// The solutions and their status.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    input: Input<'py>,
    engine: &str,
    job: Job,
) -> PyResult<(Object<'py>, Object<'py>)> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let engine = crate::engine(engine)?;
    if puzzles.len() > PART_LEN && puzzles.refused.is_empty() {
        return solve_many(py, (&puzzles, engine, &job));
    }
    let mut solutions = Boards::of_sides(puzzles.sides()?, puzzles.len() as u64)?;
    let mut statuses = Words::default();
    let reduce = |solved: answer::Solved<'_>| (solve_status(&solved), solved.solution);
    ask_quickly(py, (&puzzles, engine, &job), &Solve::new(), reduce, |solved| {
        statuses.push(solved.0);
        solutions.push(solved.1.as_ref());
        Ok(())
    })?;
    let is_single = puzzles.is_single;
    Ok((solutions.into_array(py, is_single), statuses.into_array(py, is_single)?))
}

fn solve_status(solved: &answer::Solved<'_>) -> &'static str {
    if solved.result == Ok(Uniqueness::Several) { "several" } else { status(solved.failure()) }
}

/// Does [`solve`] with no record for each puzzle: whole parts go straight into one array.
fn solve_many<'py>(
    py: Python<'py>,
    (puzzles, engine, job): (&Puzzles<'_>, Engine, &Job),
) -> PyResult<(Object<'py>, Object<'py>)> {
    let (sides, solver, question) = (puzzles.sides()?, job.solver(engine), Solve::new());
    let room = |count: usize| Boards::of_sides(sides, count as u64);
    let (array, mut statuses) =
        (room(puzzles.len())?.blank_array(py, puzzles.len())?, Words::default());
    let part_len = |start| puzzles.alike(start, |like| question.batch_len(like, &solver));
    let work = |part: Range<usize>, parts: &mut Vec<PyResult<_>>| {
        parts.push(room(part.len()).map(|mut solutions| {
            let mut words = Vec::with_capacity(part.len());
            question.ask_each(puzzles.get(part).iter(), &solver, |solved| {
                words.push(solve_status(solved));
                solutions.push(solved.solution.as_ref());
                Some(())
            });
            (solutions, words)
        }));
    };
    job.watch.expect(puzzles.len() as u64);
    let mut cells = array.readwrite();
    let mut rest = cells.as_slice_mut()?;
    job.map(py, puzzles.len(), part_len, work, |part| {
        let (solutions, words) = part?;
        words.into_iter().for_each(|word| statuses.push(word));
        Ok(rest.write_all(&solutions.cells)?)
    })?;
    drop(cells);
    Ok((array.into_any(), statuses.into_array(py, false)?))
}

/// The numbers of solutions: 64-bit integers if all fit, and otherwise Python's.
#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    input: Input<'py>,
    limit: Option<u64>,
    engine: &str,
    job: Job,
) -> PyResult<Object<'py>> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let (mut counts, mut vast) = (Vec::with_capacity(puzzles.len()), Vec::new());
    let (context, question) = ((&puzzles, crate::engine(engine)?, &job), Count::new().up_to(limit));
    let reduce = |counted: answer::Counted<'_>| counted.result;
    let keep = |result| {
        let small: Result<i64, BigUint> = match result {
            Ok(Solutions::Exact(count) | Solutions::AtLeast(count)) => {
                i64::try_from(count).map_err(|_| count.into())
            }
            Ok(Solutions::Vast(count)) => Err(count),
            Err(Failure::Unsupported(why)) => return Err(puzzles.refuse(counts.len(), why)),
            _ => Ok(UNKNOWN_COUNT),
        };
        counts.push(*small.as_ref().unwrap_or(&UNKNOWN_COUNT));
        vast.extend(small.err().map(|count| (counts.len() - 1, count)));
        Ok(())
    };
    // Up to two solutions, it is the search that `solve` does.
    if matches!(limit, Some(..=2)) {
        ask_quickly(py, context, &question, reduce, keep)?;
    } else {
        ask(py, context, &question, reduce, keep)?;
    }
    if vast.is_empty() {
        return columns::numbers(py, counts, puzzles.is_single);
    }
    let counts = counts.into_pyarray(py).call_method1("astype", ("object",))?;
    for (index, count) in vast {
        counts.set_item(index, columns::big_int(py, &count)?)?;
    }
    if puzzles.is_single { counts.get_item(0) } else { Ok(counts) }
}

/// The ratings, the levels, the hardest techniques and the status.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    input: Input<'py>,
    nested: bool,
    job: Job,
) -> PyResult<[Object<'py>; 4]> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let mut ratings = Vec::with_capacity(puzzles.len());
    let [mut levels, mut techniques, mut statuses] = std::array::from_fn(|_| Words::default());
    let question = Rate::new().nested(nested);
    ask(
        py,
        (&puzzles, Engine::Auto, &job),
        &question,
        |rated| rated.result,
        |result| {
            let grade = result.as_ref().ok();
            ratings.push(grade.map_or(f64::NAN, |grade| grade.rating.into()));
            levels.push(grade.map_or("", |grade| grade.rating.level().name()));
            techniques.push(grade.and_then(|grade| grade.hardest).map_or("", Technique::name));
            statuses.push(status(result.as_ref().err()));
            Ok(())
        },
    )?;
    let is_single = puzzles.is_single;
    Ok([
        columns::numbers(py, ratings, is_single)?,
        levels.into_array(py, is_single)?,
        techniques.into_array(py, is_single)?,
        statuses.into_array(py, is_single)?,
    ])
}

/// For each puzzle its rows as JSON, its text, its status, and the cause of any failure. Then whether
/// it was a single one.
#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    input: Input<'py>,
    nested: bool,
    key: bool,
    job: Job,
) -> PyResult<(Object<'py>, bool)> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let question = Explain::new().nested(nested).key(key);
    let reduce = |explained: answer::Explained<'_>| {
        let (failure, rows) = (explained.failure(), serde_json::to_string(&explained)?);
        let cause = failure.map(|it| explained.conclusion().unwrap_or_else(|| it.to_string()));
        let several = explained.is_draft().then_some(&Failure::Several);
        Ok((rows, explained.to_string(), status(failure.or(several)), cause))
    };
    let mut all = Vec::new();
    ask(py, (&puzzles, Engine::Auto, &job), &question, reduce, |reduced| {
        all.push(reduced.map_err(json_error)?);
        Ok(())
    })?;
    Ok((all.into_bound_py_any(py)?, puzzles.is_single))
}

fn json_error(error: serde_json::Error) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

/// Whether each attempt solves its puzzle. A single puzzle goes with every attempt.
///
/// `prepare` gives the attempts. For boards that are not regular it is told their rows and columns,
/// and gives a text for each attempt, and whether that was a single one.
#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    input: Input<'py>,
    prepare: Object<'py>,
    job: Job,
) -> PyResult<Object<'py>> {
    let (puzzles, solver) = (input.puzzles(py, &job)?, job.solver(Engine::Auto));
    if puzzles.irregular().is_some() {
        let (texts, is_single): (Vec<String>, bool) =
            prepare.call1((puzzles.sides()?,))?.extract()?;
        ensure_paired(&puzzles, texts.len())?;
        let all = puzzles.get(0..puzzles.len());
        let verdict = |(index, (puzzle, text)): (usize, (&Puzzle, &String))| {
            let attempt = puzzle.shape().read_board(text).map_err(|it| at_index(index, it))?;
            Ok(solves(puzzle, &attempt, &solver))
        };
        let pairs = all.iter().cycle().zip(&texts).take_while(|_| !job.stop.is_raised());
        let verdicts =
            job.here(py, || pairs.enumerate().map(verdict).collect::<PyResult<_>>())??;
        return columns::numbers(py, verdicts, puzzles.is_single && is_single);
    }
    let attempts = prepare.call0()?.extract::<Input<'py>>()?.of_size(puzzles.size()?)?;
    let attempts = attempts.puzzles(py, &job)?;
    let len = attempts.len();
    ensure_paired(&puzzles, len)?;
    let work = |part: Range<usize>, verdicts: &mut Vec<bool>| {
        let puzzles = puzzles.get(if puzzles.is_single { 0..1 } else { part.clone() });
        let attempts = attempts.get(part);
        let pairs = puzzles.iter().cycle().zip(attempts.iter());
        verdicts.extend(pairs.map(|(puzzle, attempt)| solves(puzzle, attempt.givens(), &solver)));
    };
    let mut verdicts = Vec::with_capacity(len);
    if len <= PART_LEN {
        job.here(py, || work(0..len, &mut verdicts))?;
    } else {
        job.map(
            py,
            len,
            |_| PART_LEN,
            work,
            |verdict| {
                verdicts.push(verdict);
                Ok(())
            },
        )?;
    }
    columns::numbers(py, verdicts, puzzles.is_single && attempts.is_single)
}

fn ensure_paired(puzzles: &Puzzles<'_>, attempts: usize) -> PyResult<()> {
    let wanted = puzzles.len();
    if attempts != wanted && !puzzles.is_single {
        return Err(value_error(format!(
            "the puzzles number {wanted}, but the attempts {attempts}"
        )));
    }
    Ok(())
}

/// Any extra cells are searched for by `solver`, which Ctrl-C stops.
#[inline]
fn solves(puzzle: &Puzzle, attempt: &Board, solver: &Solver) -> bool {
    if puzzle.is_classic() || puzzle.rules().rule_with_extras().is_none() {
        return answer::verify(puzzle, attempt);
    }
    Check::new().ask(puzzle, solver).with_solution(Some(Ok(attempt)), solver).is_valid()
        == Some(true)
}
