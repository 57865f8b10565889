//! `verify` and `score`. An attempt may be anything, and what is no board is wrong.

use std::ops::Range;

use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::{
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
    types::{PyList, PyString, PyTuple},
};
use sudoku_dlx::{
    Board, Digit, Engine, Puzzle, Solver,
    answer::{self, Check, Failure, Question, Solve, Solved},
    options::Reading,
};

use crate::{
    ask::has_extras,
    columns::{self, Object, Sides},
    input::{Input, Puzzles},
    job::{Job, PART_LEN},
    value_error,
};

/// One of a list of attempts, as `sudoku_dlx._attempts` prepares it.
enum Attempt {
    Text(PyBackedStr),
    /// The rows, of which a flat board has one, and each cell's number.
    Cells(usize, PyBackedBytes),
    NoBoard,
}

enum Attempts<'a> {
    /// An array's own memory, and the sides of each board in it.
    Cells(&'a [u8], Sides),
    Listed(Vec<Attempt>),
}

impl Attempt {
    fn of(attempt: Object<'_>) -> Self {
        let read = if attempt.is_instance_of::<PyString>() {
            attempt.extract().map(Self::Text).ok()
        } else if attempt.is_instance_of::<PyTuple>() {
            attempt.extract().map(|(rows, cells)| Self::Cells(rows, cells)).ok()
        } else {
            None
        };
        read.unwrap_or(Self::NoBoard)
    }
}

/// Puzzles with their attempts. A single puzzle goes with every attempt.
struct Pairs<'a> {
    puzzles: Puzzles<'a>,
    attempts: Attempts<'a>,
    len: usize,
    reading: &'a Reading,
}

impl Pairs<'_> {
    /// Reads the puzzles, has `prepare` give the attempts at them, and answers for each with `judge`.
    fn judge<'py, T: numpy::Element + IntoPyObject<'py> + Copy>(
        (input, prepare, job): (&Input<'py>, &Object<'py>, &Job),
        judge: impl FnOnce(&Pairs<'_>) -> PyResult<Vec<T>>,
    ) -> PyResult<Object<'py>> {
        let (py, puzzles) = (prepare.py(), input.puzzles(prepare.py(), job)?);
        let (shape, wanted) = (puzzles.shape(), puzzles.len());
        let (given, is_one): (Object<'py>, bool) =
            prepare.call1((wanted, (shape.rows(), shape.columns())))?.extract()?;
        let array: PyReadonlyArray3<'py, u8>;
        let attempts = if let Ok(list) = given.cast::<PyList>() {
            Attempts::Listed(list.iter().map(Attempt::of).collect())
        } else {
            array = given.extract()?;
            Attempts::Cells(array.as_slice()?, (array.shape()[1], array.shape()[2]))
        };
        let (len, is_single) = (given.len()?, puzzles.is_single);
        if len != wanted && !is_single {
            return Err(value_error(format!(
                "the puzzles number {wanted}, but the attempts {len}"
            )));
        }
        job.watch.expect(len as u64);
        let answers = judge(&Pairs { puzzles, attempts, len, reading: input.reading() })?;
        columns::numbers(py, answers, is_single && is_one)
    }

    /// The board that the attempt at `index` puts forward for `puzzle`, if it is one.
    #[inline]
    fn board(&self, index: usize, puzzle: &Puzzle) -> Option<Board> {
        let (rows, numbers) = match &self.attempts {
            &Attempts::Cells(cells, (rows, columns)) => {
                (rows, &cells[index * rows * columns..][..rows * columns])
            }
            Attempts::Listed(all) => match &all[index] {
                Attempt::Text(text) => return self.reading.options.attempt(puzzle, text),
                Attempt::Cells(rows, numbers) => (*rows, &**numbers),
                Attempt::NoBoard => return None,
            },
        };
        let shape = puzzle.shape();
        // A number that is no digit fills no cell.
        let value = |&number: &u8| shape.digit_of(number.into()).map_or(0, Digit::get);
        let checked = || Board::from_values(shape, &Vec::from_iter(numbers.iter().map(value))).ok();
        let as_it_is = shape.is_regular().then(|| Board::from_values(shape, numbers).ok());
        as_it_is.flatten().or_else(checked).filter(|_| rows == 1 || rows == shape.rows())
    }
}

/// Whether each attempt solves its puzzle.
///
/// `prepare` is told the number of puzzles and the sides of the first. It gives the attempts, and
/// whether that was one by itself.
#[pyfunction]
pub fn verify<'py>(input: Input<'py>, prepare: Object<'py>, job: Job) -> PyResult<Object<'py>> {
    let solver = job.solver(Engine::Auto);
    Pairs::judge((&input, &prepare, &job), |pairs| {
        let work = |part: Range<usize>, verdicts: &mut Vec<bool>| {
            let puzzles =
                pairs.puzzles.get(if pairs.puzzles.is_single { 0..1 } else { part.clone() });
            verdicts.extend(part.zip(puzzles.iter().cycle()).map(|(index, puzzle)| {
                pairs.board(index, puzzle).is_some_and(|board| solves(puzzle, &board, &solver))
            }));
        };
        let mut verdicts = Vec::with_capacity(pairs.len);
        job.each(prepare.py(), pairs.len, work, |verdict| {
            verdicts.push(verdict);
            Ok(())
        })?;
        Ok(verdicts)
    })
}

/// Any extra cells are searched for by `solver`, which Ctrl-C stops.
#[inline]
fn solves(puzzle: &Puzzle, attempt: &Board, solver: &Solver) -> bool {
    if !has_extras(puzzle) {
        return answer::verify(puzzle, attempt);
    }
    Check::new().ask(puzzle, solver).with_solution(Some(Ok(attempt)), solver).is_valid()
        == Some(true)
}

/// The share of its puzzle's holes that each attempt fills rightly, or NaN where time ran out.
#[pyfunction]
pub fn score<'py>(input: Input<'py>, prepare: Object<'py>, job: Job) -> PyResult<Object<'py>> {
    let (py, solver, question) = (prepare.py(), job.solver(Engine::Auto), Solve::new());
    Pairs::judge((&input, &prepare, &job), |pairs| {
        let (puzzles, mut scores) = (&pairs.puzzles, Vec::with_capacity(pairs.len));
        let score = |(index, solved): (usize, &Solved<'_>)| {
            let board = solved.puzzle.and_then(|puzzle| pairs.board(index, puzzle));
            board.map_or(Ok(0.0), |board| solved.score(&board, &solver))
        };
        let keep = |score| {
            scores.push(match score {
                Ok(score) => score,
                Err(Failure::CutShort(..)) => f64::NAN,
                Err(failure) => return Err(puzzles.refuse(scores.len(), failure)),
            });
            Ok(())
        };
        if puzzles.is_single {
            let (only, is_quick) = (puzzles.get(0..1), puzzles.only_classic().is_some());
            let solve = || question.ask(&only[0], &solver);
            let solved = if is_quick { job.here(py, solve) } else { job.pooled(py, solve) }?;
            let work = |part: Range<usize>, scores: &mut Vec<_>| {
                scores.extend(part.map(|index| score((index, &solved))));
            };
            match is_quick {
                true => job.each(py, pairs.len, work, keep),
                false => job.map(py, pairs.len, |_| PART_LEN, work, keep),
            }?;
        } else {
            let part_len = |start| puzzles.alike(start, |like| question.batch_len(like, &solver));
            let work = |mut part: Range<usize>, scores: &mut Vec<_>| {
                question.ask_each(puzzles.get(part.clone()).iter(), &solver, |solved| {
                    part.next().map(|index| scores.push(score((index, solved))))
                });
            };
            job.map(py, pairs.len, part_len, work, keep)?;
        }
        Ok(scores)
    })
}
