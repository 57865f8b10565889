//! Answers as NumPy arrays, or for a single puzzle as plain values.

use numpy::{Element, IntoPyArray, PyArray3, ndarray::Array};
use pyo3::{IntoPyObjectExt, exceptions::PyMemoryError, prelude::*};
use sudoku_dlx::{Board, cover::BigUint};

use crate::value_error;

/// The most cells in one array of boards: 4 GiB, or 53 million 9x9 puzzles. The system may promise
/// more memory than it has, and would then end the process.
pub const MAX_CELLS: u64 = 1 << 32;

pub type Object<'py> = Bound<'py, PyAny>;

/// Rows and columns.
pub type Sides = (usize, usize);

/// Boards of one size, end to end.
pub struct Boards {
    /// The number of rows.
    pub size: usize,
    columns: usize,
    pub cells: Vec<u8>,
}

impl Boards {
    /// Makes room for `count` square boards.
    pub fn new(size: usize, count: u64) -> PyResult<Self> {
        Self::of_sides((size, size), count)
    }

    /// Makes room for `count` boards of so many rows and columns.
    pub fn of_sides((size, columns): Sides, count: u64) -> PyResult<Self> {
        let mut boards = Self { size, columns, cells: Vec::new() };
        boards.reserve(count)?;
        Ok(boards)
    }

    /// Makes room for `count` more.
    pub fn reserve(&mut self, count: u64) -> PyResult<()> {
        let (size, columns) = (self.size, self.columns);
        let cells = (size * columns) as u64;
        let most = MAX_CELLS / cells;
        if count > most - self.len() as u64 {
            return Err(value_error(format!(
                "too many puzzles: one batch holds at most {most} of {size}x{columns}, so take them in parts"
            )));
        }
        let more = usize::try_from(count * cells).unwrap_or(usize::MAX);
        self.cells.try_reserve(more).map_err(|error| PyMemoryError::new_err(error.to_string()))
    }

    pub fn len(&self) -> usize {
        self.cells.len() / (self.size * self.columns)
    }

    /// Appends a board in its own digits, or one of holes in place of a missing one.
    pub fn push(&mut self, board: Option<&Board>) {
        debug_assert!(board.is_none_or(|board| board.shape().rows() == self.size));
        match board {
            Some(board) if !board.shape().is_regular() => {
                self.cells.extend(board.numbers().map(|number| number.unwrap_or(0) as u8))
            }
            Some(board) => self.cells.extend_from_slice(board.values()),
            None => self.cells.resize(self.cells.len() + self.size * self.columns, 0),
        }
    }

    /// Appends boards of the same size.
    pub fn append(&mut self, more: &Self) -> PyResult<()> {
        debug_assert_eq!(self.size, more.size);
        self.reserve(more.len() as u64)?;
        self.cells.extend_from_slice(&more.cells);
        Ok(())
    }

    /// An array for `count` such boards. NumPy asks for huge pages, which are much quicker to fill.
    pub fn blank_array<'py>(
        &self,
        py: Python<'py>,
        count: usize,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let shape = (count, self.size, self.columns);
        Ok(py.import("numpy")?.call_method1("zeros", (shape, "uint8"))?.cast_into()?)
    }

    /// Hands the memory over to an array.
    pub fn into_array(self, py: Python<'_>, is_single: bool) -> Object<'_> {
        let shape = [self.len(), self.size, self.columns];
        let array = Array::from_shape_vec(&shape[usize::from(is_single)..], self.cells);
        array.expect("only whole boards were pushed").into_pyarray(py).into_any()
    }
}

/// A column of a few different words.
#[derive(Default)]
pub struct Words {
    words: Vec<&'static str>,
    codes: Vec<u8>,
}

impl Words {
    pub fn push(&mut self, word: &'static str) {
        let code = self
            .words
            .iter()
            .position(|&known| std::ptr::eq(known, word) || known == word)
            .unwrap_or_else(|| {
                self.words.push(word);
                self.words.len() - 1
            });
        self.codes.push(code.try_into().expect("no column has 256 different words"));
    }

    pub fn into_array(self, py: Python<'_>, is_single: bool) -> PyResult<Object<'_>> {
        if is_single {
            return self.words[0].into_bound_py_any(py);
        }
        let words = py.import("numpy")?.call_method1("array", (self.words, "U"))?;
        words.call_method1("take", (self.codes.into_pyarray(py),))
    }
}

pub fn numbers<'py, T: Element + IntoPyObject<'py> + Copy>(
    py: Python<'py>,
    values: Vec<T>,
    is_single: bool,
) -> PyResult<Object<'py>> {
    if is_single { values[0].into_bound_py_any(py) } else { Ok(values.into_pyarray(py).into_any()) }
}

pub fn from_big_int(number: &Object<'_>) -> PyResult<BigUint> {
    let len = number.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
    Ok(BigUint::from_bytes_le(number.call_method1("to_bytes", (len, "little"))?.extract()?))
}

pub fn big_int<'py>(py: Python<'py>, number: &BigUint) -> PyResult<Object<'py>> {
    py.get_type::<pyo3::types::PyInt>().call_method1("from_bytes", (number.to_bytes_le(), "little"))
}
