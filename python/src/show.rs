//! Puzzles as text and as pictures.

use pyo3::prelude::*;
use sudoku_dlx::{
    Board, Puzzle,
    print::Picture,
    text::{Entry, Format, Writer},
};

use crate::{input::Input, job::Job, value_error};

/// One entry, with no line end.
pub fn write(format: Format, entry: &Entry<'_>) -> PyResult<String> {
    let mut text = Vec::new();
    Writer::new().write(format, entry, &mut text).map_err(value_error)?;
    text.pop();
    Ok(String::from_utf8(text)?)
}

/// Each puzzle as `sudoku create --count` writes it.
#[pyfunction]
pub fn lines(py: Python<'_>, input: Input<'_>) -> PyResult<Vec<String>> {
    let job = Job::default();
    let puzzles = input.puzzles(py, &job)?;
    let mut lines = Vec::with_capacity(puzzles.len());
    let add = |puzzle: &Puzzle| {
        write(Format::plain(puzzle.shape()), &Entry::with_marks(puzzle))
            .map(|line| lines.push(line))
    };
    job.here(py, || puzzles.try_for_each(&job, add))??;
    Ok(lines)
}

/// One puzzle in a frame, or the cells of its solution.
#[pyfunction]
pub fn pretty(py: Python<'_>, input: Input<'_>, solution: Option<&[u8]>) -> PyResult<String> {
    let (puzzle, solution) = only(py, &input, solution)?;
    write(Format::Pretty, &solution.as_ref().map_or(Entry::with_marks(&puzzle), Entry::new))
}

/// The same as a picture.
#[pyfunction]
pub fn svg(py: Python<'_>, input: Input<'_>, solution: Option<&[u8]>) -> PyResult<String> {
    let (puzzle, solution) = only(py, &input, solution)?;
    let solved = solution.as_ref().map(|solution| Picture::solution(&puzzle, solution));
    Ok(solved.unwrap_or(Picture::puzzle(&puzzle)).svg())
}

fn only(
    py: Python<'_>,
    input: &Input<'_>,
    solution: Option<&[u8]>,
) -> PyResult<(Puzzle, Option<Board>)> {
    let puzzle = input.puzzles(py, &Job::default())?.get(0..1)[0].clone();
    let solution = solution.map(|values| Board::from_values(puzzle.shape(), values));
    Ok((puzzle, solution.transpose().map_err(value_error)?))
}
