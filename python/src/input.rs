//! The puzzles that a call is given.

use std::{borrow::Cow, collections::BTreeMap, fmt::Display, ops::Range};

use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::{
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyList, PyString},
};
use sudoku_dlx::{
    Board, Engine, Puzzle, Shape,
    answer::Failure,
    options::Reading,
    text::{ReadError, ReadHint},
};

use crate::{Pairs, columns::Sides, job::Job, value_error};

/// How many puzzles to take at a time, where each takes microseconds.
pub const PART_LEN: usize = 1024;

/// An argument as `sudoku_dlx._input.given` prepares it.
pub struct Input<'py> {
    source: Source<'py>,
    reading: Reading,
}

enum Source<'py> {
    /// One puzzle or several.
    Text(PyBackedStr),
    /// One puzzle each.
    Strings(Vec<PyBackedStr>),
    /// Contiguous, of shape `(size, size)` or `(count, size, size)`.
    Array(PyReadonlyArrayDyn<'py, u8>),
}

/// Puzzles that have been checked, and can be used without the GIL.
pub struct Puzzles<'i> {
    stored: Stored<'i>,
    /// Whether one puzzle was given by itself, and so gets one answer.
    pub is_single: bool,
    /// The shape that was asked for, which a batch of no puzzles has.
    asked: Shape,
    /// The places of puzzles with rules that we cannot read. An empty board stands in each.
    pub refused: BTreeMap<usize, Failure>,
}

enum Stored<'i> {
    /// The array's own memory, and a puzzle whose shape and rules all of its boards have.
    Cells(&'i [u8], Puzzle),
    Read(Vec<Puzzle>),
}

impl<'py> FromPyObject<'_, 'py> for Input<'py> {
    type Error = PyErr;

    fn extract(input: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (source, options): (Bound<'py, PyAny>, Pairs) = input.extract()?;
        let source = if source.is_instance_of::<PyString>() {
            Source::Text(source.extract()?)
        } else if source.is_instance_of::<PyList>() {
            let strings = source.try_iter()?.enumerate().map(|(index, text)| {
                text?.extract().map_err(|cause: PyErr| at_index(index, cause))
            });
            Source::Strings(strings.collect::<PyResult<_>>()?)
        } else {
            Source::Array(source.extract()?)
        };
        Ok(Self { source, reading: crate::reading(options)? })
    }
}

/// The size that these options ask for, which tells how to divide an array into boards.
#[pyfunction]
pub fn size(options: Pairs) -> PyResult<Option<usize>> {
    Ok(crate::reading(options)?.shape.map(Shape::rows))
}

impl Input<'_> {
    /// Takes only boards of this size.
    pub fn of_size(self, size: usize) -> PyResult<Self> {
        let shape = Shape::of_variant_size(size).map_err(value_error)?;
        Ok(Self { reading: self.reading.boards_of(shape), ..self })
    }

    /// Reads and checks all the puzzles, so that a bad one is refused before any work is done.
    pub fn puzzles(&self, py: Python<'_>, job: &Job) -> PyResult<Puzzles<'_>> {
        self.read(py, job, false)
    }

    /// The same for a question whose answer has a status, which [keeps the place](Puzzles::refused)
    /// of a puzzle with rules that we cannot read.
    pub fn puzzles_and_places(&self, py: Python<'_>, job: &Job) -> PyResult<Puzzles<'_>> {
        self.read(py, job, true)
    }

    fn read(&self, py: Python<'_>, job: &Job, keeps_places: bool) -> PyResult<Puzzles<'_>> {
        let reading = &self.reading.clone().within(&job.solver(Engine::Auto));
        let asked = reading.shape.unwrap_or_default();
        let (mut puzzles, mut refused) = (Vec::new(), BTreeMap::new());
        let mut keep = |read: Result<Puzzle, ReadError>, text: Option<&str>| {
            puzzles.push(read.or_else(|error| match (Failure::from(&error), text) {
                (failure, _) if keeps_places && failure != Failure::Unreadable => {
                    refused.insert(puzzles.len(), failure);
                    Ok(Board::empty(asked).into())
                }
                (_, Some(text)) => Err(at_index(puzzles.len(), placed(&error, text))),
                (_, None) => Err(value_error(report(&error, "<string>"))),
            })?);
            Ok(())
        };
        match &self.source {
            Source::Array(array) => {
                let (stored, is_single) = (cells(array, reading)?, array.ndim() == 2);
                return Ok(Puzzles { stored, is_single, asked, refused });
            }
            Source::Strings(strings) => {
                let read = |part: Range<usize>, read: &mut Vec<_>| {
                    let wanted = strings[part].iter().take_while(|_| !job.stop.is_raised());
                    read.extend(wanted.map(|text| (reading.one(text), text)));
                };
                job.map(py, strings.len(), |_| PART_LEN, read, |(it, text)| keep(it, Some(text)))?;
            }
            Source::Text(text) => match reading.plain(text) {
                Some(puzzle) => keep(Ok(puzzle), None)?,
                None => job.here(py, || {
                    let records = reading.records(text.as_bytes(), None);
                    let mut wanted = records.take_while(|_| !job.stop.is_raised());
                    wanted.try_for_each(|record| keep(record.map(|it| it.puzzle), None))
                })??,
            },
        }
        let is_single = puzzles.len() == 1 && matches!(self.source, Source::Text(_));
        Ok(Puzzles { stored: Stored::Read(puzzles), is_single, asked, refused })
    }
}

fn cells<'i>(array: &'i PyReadonlyArrayDyn<'_, u8>, reading: &Reading) -> PyResult<Stored<'i>> {
    let (cells, size) = (array.as_slice()?, array.shape().last().copied().unwrap_or_default());
    let shape = match reading.shape {
        Some(shape) if shape.rows() == size => shape,
        Some(shape) => {
            return Err(value_error(format!(
                "the array is {size}x{size}, but {shape} was asked for"
            )));
        }
        None => shape_of(cells, size)?,
    };
    let refuse = |at: usize, cause: &str| {
        let index = [at / (size * size), at / size % size, at % size];
        Err(value_error(format!("index {:?}: {} {cause}", &index[3 - array.ndim()..], cells[at])))
    };
    let is_too_large = |&value: &u8| usize::from(value) > shape.size();
    // With no early exit, this runs at the speed of memory.
    if is_too_large(&cells.iter().fold(0, |most, &value| most.max(value))) {
        let at = cells.iter().position(is_too_large).unwrap_or_default();
        return refuse(at, &format!("is outside 0 to {}", shape.size()));
    }
    let is_outside = |&at: &usize| cells[at] > 0 && shape.is_gap(shape.cell_at(at % (size * size)));
    if let Some(at) = shape.has_gaps().then(|| (0..cells.len()).find(is_outside)).flatten() {
        return refuse(at, "lies outside the five grids of a samurai");
    }
    let like = reading.blank(shape).map_err(value_error)?;
    Ok(Stored::Cells(cells, like))
}

/// The shape of the boards in `cells`, where only their `size` is known. As in text, a large board
/// with many givens and none above 9 is overlapping grids.
fn shape_of(cells: &[u8], size: usize) -> PyResult<Shape> {
    let shape = Shape::of_size(size).map_err(value_error)?;
    let looks_overlapped =
        |values| Board::from_values(shape, values).is_ok_and(|it| it.looks_overlapped());
    if size <= Shape::CLASSIC.size() || !cells.chunks_exact(size * size).any(looks_overlapped) {
        Ok(shape)
    } else if size == Shape::SAMURAI.rows() {
        Ok(Shape::SAMURAI)
    } else {
        Err(value_error(format!(
            "a {shape} board has no digit above 9, so it looks like overlapping 9x9 grids, and of \
            those only the samurai is read; if it is one board, pass size={size}"
        )))
    }
}

/// The error with its place in the file of this `name`, and with the argument that bears on it.
pub fn report(error: &ReadError, name: &str) -> String {
    let mut report = error.report(name);
    report.insert_str(report.find('\n').unwrap_or(report.len()), advice(error));
    report
}

/// The same for one string of a list, which needs a place only if it has several lines.
fn placed(error: &ReadError, text: &str) -> String {
    let line = error.line().filter(|_| text.trim_end().contains('\n'));
    format!(
        "{}{error}{}",
        line.map_or(String::new(), |line| format!("line {line}: ")),
        advice(error)
    )
}

fn advice(error: &ReadError) -> &'static str {
    match error.hint() {
        Some(ReadHint::TypedRules) => "; typed_rules_only=True answers for the typed rules alone",
        _ => "",
    }
}

pub fn at_index(index: usize, cause: impl Display) -> PyErr {
    value_error(format_args!("index {index}: {cause}"))
}

impl Puzzles<'_> {
    pub fn len(&self) -> usize {
        match &self.stored {
            Stored::Cells(cells, like) => cells.len() / like.shape().cell_count(),
            Stored::Read(puzzles) => puzzles.len(),
        }
    }

    pub fn get(&self, part: Range<usize>) -> Cow<'_, [Puzzle]> {
        let (cells, like) = match &self.stored {
            Stored::Cells(cells, like) => (cells, like),
            Stored::Read(puzzles) => return puzzles[part].into(),
        };
        let (shape, rules) = (like.shape(), (!like.is_classic()).then(|| like.rules()));
        let boards = cells.chunks_exact(shape.cell_count()).skip(part.start).take(part.len());
        let puzzle = |values| {
            let board = Board::from_values(shape, values).expect("no thread changes the array");
            rules.iter().cloned().fold(board.into(), Puzzle::with_rules)
        };
        boards.map(puzzle).collect()
    }

    /// Shows each puzzle to `visit` on this thread, until that fails or the job is stopped.
    pub fn try_for_each(
        &self,
        job: &Job,
        mut visit: impl FnMut(&Puzzle) -> PyResult<()>,
    ) -> PyResult<()> {
        let starts = (0..self.len()).step_by(PART_LEN).take_while(|_| !job.stop.is_raised());
        let mut parts = starts.map(|start| self.get(start..self.len().min(start + PART_LEN)));
        parts.try_for_each(|part| part.iter().try_for_each(&mut visit))
    }

    /// How many puzzles from `start` on are so alike as to be asked about together, up to the `most`
    /// for their kind.
    pub fn alike(&self, start: usize, most: impl Fn(&Puzzle) -> usize) -> usize {
        let kind = Puzzle::batch_kind;
        match &self.stored {
            Stored::Cells(_, like) => most(like),
            Stored::Read(puzzles) => {
                let (first, rest) = (&puzzles[start], puzzles[start..].iter());
                rest.take(most(first)).take_while(|next| kind(next) == kind(first)).count()
            }
        }
    }

    /// The shape of each puzzle that was read, by its index. One stands for all of an array's.
    fn shapes(&self) -> impl Iterator<Item = (usize, Shape)> {
        let puzzles = match &self.stored {
            Stored::Cells(_, like) => std::slice::from_ref(like),
            Stored::Read(puzzles) => puzzles,
        };
        let shapes = puzzles.iter().map(Puzzle::shape).enumerate();
        shapes.filter(|(index, _)| !self.refused.contains_key(index))
    }

    /// The first puzzle whose cells alone do not tell its board, if any.
    pub fn irregular(&self) -> Option<(usize, Shape)> {
        self.shapes().find(|(_, shape)| !shape.is_told_by_cells())
    }

    /// The rows and columns that all have, as they must if their boards are to fill one array.
    pub fn sides(&self) -> PyResult<Sides> {
        let sides = |shape: Shape| (shape.rows(), shape.columns());
        let first = sides(self.shapes().next().map_or(self.asked, |(_, shape)| shape));
        match self.shapes().find(|&(_, shape)| sides(shape) != first) {
            Some((index, shape)) => Err(at_index(index, other_sides(shape, first))),
            None => Ok(first),
        }
    }

    /// The size that all have, for an array of their givens.
    pub fn size(&self) -> PyResult<usize> {
        match self.shapes().find(|&(_, shape)| !fills_array(shape)) {
            Some((index, shape)) => Err(self.refuse(index, no_array(shape))),
            None => Ok(self.sides()?.0),
        }
    }

    /// The error for the puzzle at `index`.
    pub fn refuse(&self, index: usize, cause: impl Display) -> PyErr {
        if self.is_single { value_error(cause) } else { at_index(index, cause) }
    }
}

/// Why a board cannot join others of these sides in an array.
pub fn other_sides(shape: Shape, (rows, columns): Sides) -> String {
    format!(
        "the puzzle is {shape}, but those before it are {rows}x{columns}, and a batch has one size"
    )
}

/// Whether an array can hold the givens of such a board.
pub fn fills_array(shape: Shape) -> bool {
    shape.is_regular() || shape == Shape::SAMURAI
}

/// Why the givens of another board make no array: it would be taken for another board.
pub fn no_array(shape: Shape) -> String {
    format!(
        "an array of givens cannot hold a {}; solve, count, rate, explain and verify take its text",
        shape.title()
    )
}
