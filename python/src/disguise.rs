//! `shuffle` and `canon`: the same puzzle in other guises.

use std::ops::Range;

use pyo3::prelude::*;
use sudoku_dlx::{
    Engine, Puzzle,
    answer::{Canon, Failure, Shuffle},
};

use crate::{
    ask::ask,
    bank::{Bank, Fields},
    input::{Input, Puzzles},
    job::{self, Job, PART_LEN},
    value_error,
};

/// Draws `count` equivalents of each puzzle. Returns whether it was a single one too.
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    input: Input<'py>,
    solutions: Option<Input<'py>>,
    count: usize,
    seed: u64,
    job: Job,
) -> PyResult<(Fields<'py>, bool)> {
    let puzzles = input.puzzles(py, &job)?;
    let (len, size) = (puzzles.len(), puzzles.size()?);
    let solutions = solutions.map(|it| it.of_size(size)).transpose()?;
    let solutions = solutions.as_ref().map(|it| it.puzzles(py, &job)).transpose()?;
    if let Some(solved) = solutions.as_ref().map(Puzzles::len).filter(|&solved| solved != len) {
        return Err(value_error(format!("{len} puzzles, but {solved} solutions")));
    }
    let mut bank = Bank::new(size, (len as u64).saturating_mul(count as u64))?;
    let draw = |part: Range<usize>| {
        let mut drawn = Bank::new(size, (part.len() * count) as u64)?;
        let solutions = solutions.as_ref().map(|all| all.get(part.clone()));
        for (at, puzzle) in puzzles.get(part.clone()).iter().enumerate() {
            let (index, solution) = (part.start + at, solutions.as_ref().map(|it| it[at].givens()));
            let equivalents = (Shuffle::new(seed).equivalents(index as u64, puzzle, solution))
                .map_err(|failure| puzzles.refuse(index, failure))?;
            for shuffled in equivalents.take(count).take_while(|_| !job.stop.is_raised()) {
                drawn.push(&shuffled.puzzle, shuffled.solution.as_ref())?;
            }
        }
        Ok(drawn)
    };
    job.watch.expect(len as u64);
    let work = |part, banks: &mut Vec<PyResult<Bank>>| banks.push(draw(part));
    job.map(py, len, |_| PART_LEN / count.max(1), work, |drawn| bank.append(drawn?))?;
    Ok((bank.into_fields(py)?, puzzles.is_single))
}

/// The canonical forms of the givens, or of the solutions. Then whether it was a single one.
#[pyfunction]
pub fn canon<'py>(
    py: Python<'py>,
    input: Input<'py>,
    by_solution: bool,
    job: Job,
) -> PyResult<(Fields<'py>, bool)> {
    let puzzles = input.puzzles(py, &job)?;
    let mut forms = Bank::new(puzzles.size()?, puzzles.len() as u64)?;
    let question = Canon::new().by_solution(by_solution);
    let keep = |form| {
        let form = match form {
            Ok(form) => form,
            Err(Failure::Several) => {
                return Err(puzzles.refuse(forms.len(), "the puzzle has several solutions"));
            }
            Err(Failure::CutShort(..)) => return Err(job::timed_out()),
            Err(failure) => return Err(puzzles.refuse(forms.len(), failure)),
        };
        forms.push(&Puzzle::from(form), None)
    };
    let context = (&puzzles, Engine::Auto, &job);
    ask(py, context, &question, |canonised| canonised.result.map(|form| form.to_board()), keep)?;
    Ok((forms.into_fields(py)?, puzzles.is_single))
}
