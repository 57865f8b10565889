//! The questions about puzzles.

use std::{io::Write, ops::Range};

use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::{IntoPyObjectExt, prelude::*};
use sudoku_dlx::{
    Engine, Puzzle,
    answer::{
        self, Answer, Count, Explain, Failure, Inspect, Question, Rate, Solutions, Solve,
        Uniqueness,
    },
    cover::BigUint,
    logic::Technique,
};

use crate::{
    columns::{self, Boards, Object, Words},
    input::{Input, Puzzles},
    job::{Job, PART_LEN},
    json, value_error,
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
    match puzzles.only_classic() {
        Some(only) => job.here(py, || {
            job.watch.expect(1);
            let answer = question.ask(&only, &job.solver(engine));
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

/// The name and the number of each extra cell of a solution.
type Vars = Vec<(String, Option<u32>)>;

/// The solutions, their status, and their extra cells if any puzzle has such.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    input: Input<'py>,
    engine: &str,
    job: Job,
) -> PyResult<(Object<'py>, Object<'py>, Option<Vec<Vars>>)> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let engine = crate::engine(engine)?;
    let has_vars = puzzles.kinds().any(|(_, puzzle)| has_extras(puzzle));
    if puzzles.len() > PART_LEN && puzzles.refused.is_empty() && !has_vars {
        let (solutions, statuses) = solve_many(py, (&puzzles, engine, &job))?;
        return Ok((solutions, statuses, None));
    }
    let mut solutions = Boards::of_sides(puzzles.sides()?, puzzles.len() as u64)?;
    let (mut statuses, mut all_vars) = (Words::default(), has_vars.then(Vec::new));
    let reduce = |solved: answer::Solved<'_>| {
        let both = solved.puzzle.zip(solved.solution.as_ref()).filter(|_| has_vars);
        let vars = both.map(|(puzzle, solution)| puzzle.rules().vars(solution));
        (solve_status(&solved), solved.solution, vars.unwrap_or_default())
    };
    ask_quickly(
        py,
        (&puzzles, engine, &job),
        &Solve::new(),
        reduce,
        |(status, solution, vars)| {
            statuses.push(status);
            solutions.push(solution.as_ref());
            if let Some(all) = &mut all_vars {
                all.push(vars);
            }
            Ok(())
        },
    )?;
    let is_single = puzzles.is_single;
    Ok((solutions.into_array(py, is_single), statuses.into_array(py, is_single)?, all_vars))
}

#[inline]
pub fn has_extras(puzzle: &Puzzle) -> bool {
    !puzzle.is_classic() && puzzle.rules().rule_with_extras().is_some()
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

/// The ratings, the levels, the hardest techniques, the status, and whether each rating is a floor.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    input: Input<'py>,
    nested: bool,
    job: Job,
) -> PyResult<[Object<'py>; 5]> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let mut ratings = Vec::with_capacity(puzzles.len());
    let mut floors = Vec::with_capacity(puzzles.len());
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
            floors.push(grade.is_some_and(|grade| grade.rating.is_floor()));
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
        columns::numbers(py, floors, is_single)?,
    ])
}

/// The steps that are wanted, as the keyword arguments of `explain` say.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    next: bool,
    all: bool,
    key: bool,
    nested: bool,
    candidates: bool,
}

/// For each puzzle its rows as JSON, its text, its status, and the cause of any failure. Then whether
/// it was a single one.
#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    input: Input<'py>,
    wanted: Wanted,
    notation: &str,
    job: Job,
) -> PyResult<(Object<'py>, bool)> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let Wanted { next, all, key, nested, candidates } = wanted;
    let question = Explain::new().next(next).all(all).key(key).nested(nested);
    let question = question.candidates(candidates).notation(notation.parse().map_err(value_error)?);
    let reduce = |explained: answer::Explained<'_>| {
        let (failure, rows) = (explained.failure(), json(&explained)?);
        let cause = failure.map(|it| explained.conclusion().unwrap_or_else(|| it.to_string()));
        let several = explained.is_draft().then_some(&Failure::Several);
        Ok((rows, explained.to_string(), status(failure.or(several)), cause))
    };
    Ok((
        collect(py, (&puzzles, &job), &question, reduce)?.into_bound_py_any(py)?,
        puzzles.is_single,
    ))
}

/// The findings on each puzzle as JSON. Then whether it was a single one.
#[pyfunction]
pub fn inspect(
    py: Python<'_>,
    input: Input<'_>,
    wanted: (Option<u64>, bool, bool),
    notation: &str,
    job: Job,
) -> PyResult<(Vec<String>, bool)> {
    let puzzles = input.puzzles_and_places(py, &job)?;
    let (limit, counts, nested) = wanted;
    let question = Inspect::new().up_to(limit).counts(counts).nested(nested);
    let question = question.notation(notation.parse().map_err(value_error)?);
    Ok((collect(py, (&puzzles, &job), &question, |inspected| json(&inspected))?, puzzles.is_single))
}

/// Does [`ask`], and keeps all that `reduce` gives.
fn collect<Q: Question, T: Send>(
    py: Python<'_>,
    (puzzles, job): (&Puzzles<'_>, &Job),
    question: &Q,
    reduce: impl Fn(Q::Answer<'_>) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let mut all = Vec::with_capacity(puzzles.len());
    ask(py, (puzzles, Engine::Auto, job), question, reduce, |reduced| {
        reduced.map(|it| all.push(it))
    })?;
    Ok(all)
}
