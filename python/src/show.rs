//! Puzzles as text and as pictures.

use pyo3::prelude::*;
use sudoku_dlx::{
    Board, Digit, Puzzle,
    answer::Described,
    print::Picture,
    text::{Entry, Format, Show, Writer},
};

use crate::{input::Input, job::Job, json, value_error};

/// One entry, with no line end.
pub fn write(format: Format, entry: &Entry<'_>) -> PyResult<String> {
    write_with(Writer::new(), format, entry)
}

fn write_with(mut writer: Writer, format: Format, entry: &Entry<'_>) -> PyResult<String> {
    let mut text = Vec::new();
    writer.write(format, entry, &mut text).map_err(value_error)?;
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
    let show = if solution.is_some() { Show::Solution } else { Show::Puzzle };
    let entry = Entry::with_marks(&puzzle).solution(solution.as_ref());
    write_with(Writer::new().show(show), Format::Pretty, &entry)
}

/// The same as a picture.
#[pyfunction]
pub fn svg(py: Python<'_>, input: Input<'_>, solution: Option<&[u8]>) -> PyResult<String> {
    let (puzzle, solution) = only(py, &input, solution)?;
    let solved = solution.as_ref().map(|solution| Picture::solution(&puzzle, solution));
    Ok(solved.unwrap_or(Picture::puzzle(&puzzle)).svg())
}

/// All that it takes to draw one puzzle, as JSON.
#[pyfunction]
pub fn describe(py: Python<'_>, input: Input<'_>) -> PyResult<String> {
    json(&Described::of(&only(py, &input, None)?.0))
}

fn only(
    py: Python<'_>,
    input: &Input<'_>,
    solution: Option<&[u8]>,
) -> PyResult<(Puzzle, Option<Board>)> {
    let puzzle = input.puzzles(py, &Job::default())?.get(0..1)[0].clone();
    let shape = puzzle.shape();
    let value = |&number: &u8| shape.digit_of(number.into()).map_or(0, Digit::get);
    let solution =
        solution.map(|it| Board::from_values(shape, &Vec::from_iter(it.iter().map(value))));
    Ok((puzzle, solution.transpose().map_err(value_error)?))
}
