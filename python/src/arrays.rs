//! The puzzles in an array of givens or of candidates.

use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::{prelude::*, pybacked::PyBackedStr};
use sudoku_dlx::{Board, Cell, DigitSet, Puzzle, Shape, options::Reading};

use crate::value_error;

/// Contiguous, of shape `(size, size)` or `(count, size, size)`.
pub type Array<'py> = PyReadonlyArrayDyn<'py, u8>;

/// An array whose boards need more than their givens: `sudoku_dlx._input.Marked`.
#[derive(FromPyObject)]
pub struct Marked<'py> {
    array: Array<'py>,
    /// Whether a last axis has a flag for each digit.
    has_candidates: bool,
    /// For each board, the text of the puzzle whose rules it has, or an empty one.
    wholes: Option<Vec<PyBackedStr>>,
}

/// The same, for use without the GIL.
pub struct MarkedBoards<'m> {
    cells: &'m [u8],
    /// The rows and columns of a board, and any digits.
    sides: &'m [usize],
    wholes: &'m [PyBackedStr],
    pub is_single: bool,
}

impl Marked<'_> {
    pub fn boards(&self) -> PyResult<MarkedBoards<'_>> {
        let (shape, axes) = (self.array.shape(), 2 + usize::from(self.has_candidates));
        let (cells, wholes) = (self.array.as_slice()?, self.wholes.as_deref().unwrap_or_default());
        let sides = &shape[shape.len() - axes..];
        Ok(MarkedBoards { cells, sides, wholes, is_single: shape.len() == axes })
    }
}

impl MarkedBoards<'_> {
    pub fn len(&self) -> usize {
        self.cells.len().checked_div(self.sides.iter().product()).unwrap_or(0)
    }

    /// The shape of a board that has no text.
    pub fn shape(&self, reading: &Reading) -> Result<Shape, String> {
        match (reading.shape, self.sides) {
            (Some(shape), _) => Ok(shape),
            (None, sides) if sides == sides_of(Shape::SAMURAI) => Ok(Shape::SAMURAI),
            (None, sides) => Shape::of_size(sides[0]).map_err(|cause| cause.to_string()),
        }
    }

    /// The puzzle that has the array's digits, under the rules and the marks of its text.
    pub fn puzzle(&self, index: usize, reading: &Reading) -> Result<Puzzle, String> {
        let like = match self.wholes.get(index).filter(|text| !text.is_empty()) {
            Some(text) => reading.one(text).map_err(|cause| cause.to_string())?,
            None => reading.blank(self.shape(reading)?).map_err(|cause| cause.to_string())?,
        };
        let (shape, len) = (like.shape(), self.sides.iter().product());
        let (cells, wanted) = (&self.cells[index * len..][..len], sides_of(shape));
        if !wanted.starts_with(self.sides) {
            let (title, wanted) = (shape.title(), &wanted[..self.sides.len()]);
            return Err(format!("the shape is {:?}, but a {title} needs {wanted:?}", self.sides));
        }
        if let [_, _, digits] = *self.sides {
            return Ok(narrowed(&like, |cell| {
                let flags = shape.digits().iter().zip(&cells[shape.index_of(cell) * digits..]);
                flags.filter(|it| *it.1 != 0).map(|it| it.0).collect()
            }));
        }
        let givens = Board::from_values(shape, cells).map_err(|cause| cause.to_string())?;
        if givens == *like.givens() {
            return Ok(like);
        }
        Ok(narrowed(&like, |cell| givens.get(cell).map_or(shape.digits(), DigitSet::only)))
    }
}

/// The axes of a board's candidates.
pub fn sides_of(shape: Shape) -> [usize; 3] {
    [shape.rows(), shape.columns(), shape.size()]
}

/// The puzzle with these `digits` in place of the givens of `like`, under its rules and pencil marks.
fn narrowed(like: &Puzzle, digits: impl Fn(Cell) -> DigitSet) -> Puzzle {
    let marks = |cell| match like.givens().get(cell) {
        Some(_) => digits(cell),
        None => digits(cell) & like.allowed(cell),
    };
    let puzzle = Puzzle::with_marks(like.shape(), marks);
    if like.is_classic() { puzzle } else { puzzle.with_rules(like.rules()) }
}

/// The checked cells of an array of givens, and a puzzle whose shape and rules all of its boards have.
pub fn givens<'a>(array: &'a Array<'_>, reading: &Reading) -> PyResult<(&'a [u8], Puzzle)> {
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
    Ok((cells, like))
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
