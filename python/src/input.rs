//! The puzzles that a call is given.

use std::{borrow::Cow, collections::BTreeMap, fmt::Display, ops::Range};

use numpy::PyUntypedArrayMethods;
use pyo3::{
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyList, PyString, PyTuple},
};
use sudoku_dlx::{
    Board, Engine, Puzzle, Shape,
    answer::Failure,
    options::Reading,
    text::{Heading, ReadError, ReadHint},
};

use crate::{
    Pairs,
    arrays::{self, Array, Marked, MarkedBoards},
    columns::Sides,
    job::{Job, PART_LEN},
    value_error,
};

/// An argument as `sudoku_dlx._input.given` prepares it.
pub struct Input<'py> {
    source: Source<'py>,
    reading: Reading,
}

enum Source<'py> {
    /// One puzzle or several.
    Text(PyBackedStr),
    Rows(Rows),
    Array(Array<'py>),
    Marked(Marked<'py>),
}

/// Strings with one puzzle each, or a table: `sudoku_dlx._tables.Rows`.
#[derive(FromPyObject)]
struct Rows {
    #[pyo3(from_py_with = strings)]
    puzzles: Vec<PyBackedStr>,
    /// The other columns that may bear on the puzzles, by name.
    columns: Vec<(String, Vec<PyBackedStr>)>,
    is_single: bool,
}

fn strings(list: &Bound<'_, PyAny>) -> PyResult<Vec<PyBackedStr>> {
    let string = |(index, text): (_, Bound<'_, PyAny>)| {
        text.extract().map_err(|cause: PyErr| at_index(index, cause))
    };
    list.cast::<PyList>()?.iter().enumerate().map(string).collect()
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
            Source::Rows(Rows { puzzles: strings(&source)?, columns: Vec::new(), is_single: false })
        } else if !source.is_instance_of::<PyTuple>() {
            Source::Array(source.extract()?)
        } else if source.hasattr("columns")? {
            Source::Rows(source.extract()?)
        } else {
            Source::Marked(source.extract()?)
        };
        Ok(Self { source, reading: crate::reading(options)? })
    }
}

/// The size that these options ask for, which tells how to divide an array into boards.
#[pyfunction]
pub fn size(options: Pairs) -> PyResult<Option<usize>> {
    Ok(crate::reading(options)?.shape.map(Shape::rows))
}

/// How likely the column of this name is to hold a table's puzzles, and whether it may bear on them.
#[pyfunction]
pub fn heading(name: &str, holds_numbers: bool) -> (u8, bool) {
    let heading = Heading::of(name);
    (heading.rank(), heading.may_matter(holds_numbers))
}

/// Whether `options` give the givens of each of these puzzles all else that it has.
#[pyfunction]
pub fn restores(texts: Vec<PyBackedStr>, options: Pairs) -> PyResult<bool> {
    let reading = crate::reading(options)?;
    let is_restored = |puzzle: Puzzle| {
        let shape = reading.shape.or(Shape::of_variant_size(puzzle.shape().rows()).ok());
        let like = shape.and_then(|shape| reading.blank(shape).ok());
        !puzzle.has_marks() && like.is_some_and(|like| like.rules() == puzzle.rules())
    };
    Ok(texts.iter().all(|text| text.parse().is_ok_and(is_restored)))
}

impl Input<'_> {
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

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
                let ((cells, like), is_single) =
                    (arrays::givens(array, reading)?, array.ndim() == 2);
                return Ok(Puzzles {
                    stored: Stored::Cells(cells, like),
                    is_single,
                    asked,
                    refused,
                });
            }
            Source::Marked(marked) => {
                return Puzzles::of_marked(py, job, &marked.boards()?, reading);
            }
            Source::Rows(Rows { puzzles: texts, columns, .. }) => {
                let row = |index: usize| {
                    let fields = columns.iter().map(|(name, values)| (&**name, &*values[index]));
                    (reading.options.row(&texts[index], fields), &texts[index])
                };
                let read = |part: Range<usize>, read: &mut Vec<_>| {
                    read.extend(part.take_while(|_| !job.stop.is_raised()).map(row));
                };
                job.map(py, texts.len(), |_| PART_LEN, read, |(it, text)| keep(it, Some(text)))?;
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
        let is_single = puzzles.len() == 1
            && matches!(self.source, Source::Text(_) | Source::Rows(Rows { is_single: true, .. }));
        Ok(Puzzles { stored: Stored::Read(puzzles), is_single, asked, refused })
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
    fn of_marked(
        py: Python<'_>,
        job: &Job,
        boards: &MarkedBoards<'_>,
        reading: &Reading,
    ) -> PyResult<Self> {
        let (mut puzzles, is_single) = (Vec::with_capacity(boards.len()), boards.is_single);
        job.each(
            py,
            boards.len(),
            |part, read| read.extend(part.map(|at| boards.puzzle(at, reading))),
            |read| {
                puzzles.push(read.map_err(|cause| refusal(is_single, puzzles.len(), cause))?);
                Ok(())
            },
        )?;
        let asked = boards.shape(reading).unwrap_or_default();
        Ok(Self { stored: Stored::Read(puzzles), is_single, asked, refused: BTreeMap::new() })
    }

    /// The puzzle, if there is just one, and a classic 9x9: no search on that uses threads.
    pub fn only_classic(&self) -> Option<Puzzle> {
        let only = (self.len() == 1 && self.refused.is_empty()).then(|| self.get(0..1)[0].clone());
        only.filter(|it| it.shape() == Shape::CLASSIC && it.is_classic())
    }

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
        let board =
            |values| Board::from_values(shape, values).expect("no thread changes the array");
        let puzzles = boards.map(board).map(Puzzle::from);
        match rules {
            Some(rules) => puzzles.map(|puzzle| puzzle.with_rules(rules.clone())).collect(),
            None => puzzles.collect(),
        }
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

    /// Each puzzle that was read, by its index. A blank one stands for all of an array's.
    pub fn kinds(&self) -> impl Iterator<Item = (usize, &Puzzle)> {
        let puzzles = match &self.stored {
            Stored::Cells(_, like) => std::slice::from_ref(like),
            Stored::Read(puzzles) => puzzles,
        };
        puzzles.iter().enumerate().filter(|(index, _)| !self.refused.contains_key(index))
    }

    pub fn shapes(&self) -> impl Iterator<Item = (usize, Shape)> {
        self.kinds().map(|(index, puzzle)| (index, puzzle.shape()))
    }

    /// The shape of the first, or that which was asked for.
    pub fn shape(&self) -> Shape {
        self.shapes().next().map_or(self.asked, |(_, shape)| shape)
    }

    /// The rows and columns that all have, as they must if their boards are to fill one array.
    pub fn sides(&self) -> PyResult<Sides> {
        let sides = |shape: Shape| (shape.rows(), shape.columns());
        let first = sides(self.shape());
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
        refusal(self.is_single, index, cause)
    }
}

fn refusal(is_single: bool, index: usize, cause: impl Display) -> PyErr {
    if is_single { value_error(cause) } else { at_index(index, cause) }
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
    format!("an array of givens cannot hold a {}; its text or a Puzzle can", shape.title())
}
