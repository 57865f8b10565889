//! `read`.

use std::{
    cell::RefCell,
    io::{self, Read},
};

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use sudoku_dlx::{Engine, text::Record};

use crate::{
    Pairs,
    bank::{Bank, Fields},
    input::{fills_array, no_array, other_sides, report},
    job::Job,
    value_error,
};

/// Python's own way to read, so that any file object serves and Ctrl-C ends a wait.
pub struct File<'f> {
    /// Takes a number of bytes, and returns up to that many.
    pub read: &'f Py<PyAny>,
    /// The reader would reduce an exception to its text.
    pub exception: &'f RefCell<Option<PyErr>>,
}

impl Read for File<'_> {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = Python::attach(|py| -> PyResult<PyBackedBytes> {
            py.check_signals()?;
            Ok(self.read.call1(py, (buffer.len(),))?.extract(py)?)
        });
        let bytes = bytes.map_err(|exception| {
            self.exception.replace(Some(exception));
            io::ErrorKind::Other
        })?;
        io::Write::write_all(&mut buffer, &bytes).map(|()| bytes.len())
    }
}

/// Reads the puzzles of a file. If it `skips` bad records, it returns what is wrong with each.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    read: Py<PyAny>,
    name: &str,
    options: Pairs,
    skips: bool,
) -> PyResult<(Fields<'py>, Vec<String>)> {
    let job = Job::default();
    let mut reading = crate::reading(options)?.within(&job.solver(Engine::Auto));
    reading.options = reading.options.keep_solutions();
    let (bank, skipped) = job.here(py, || {
        let (exception, mut bank, mut skipped) = (RefCell::default(), None, Vec::new());
        let file = File { read: &read, exception: &exception };
        for record in reading.records(file, Some(name)) {
            exception.take().map_or(Ok(()), Err)?;
            let fault = match record {
                Ok(record) => {
                    let line = record.line;
                    keep(&mut bank, &record)?.map(|why| format!("{name}:{line}: {why}"))
                }
                Err(error) if error.is_fatal() => return Err(value_error(report(&error, name))),
                Err(error) => Some(report(&error, name)),
            };
            match fault {
                Some(fault) if !skips => return Err(value_error(fault)),
                _ => skipped.extend(fault),
            }
        }
        let empty = || Bank::new(reading.shape.unwrap_or_default().rows(), 0);
        Ok((bank.map_or_else(empty, Ok)?, skipped))
    })??;
    Ok((bank.into_fields(py)?, skipped))
}

/// Adds `record` to the bank, which the first one starts. Returns why it does not fit, if so.
fn keep(bank: &mut Option<Bank>, record: &Record) -> PyResult<Option<String>> {
    let shape = record.puzzle.shape();
    let bank = match bank {
        _ if !fills_array(shape) => return Ok(Some(no_array(shape))),
        Some(bank) if bank.size() != shape.rows() => {
            return Ok(Some(other_sides(shape, (bank.size(), bank.size()))));
        }
        Some(bank) => bank,
        None => bank.insert(Bank::new(shape.rows(), 0)?),
    };
    let solution = record.solution().and_then(Result::ok);
    let solution =
        solution.filter(|board| fills_array(board.shape()) && board.shape().rows() == shape.rows());
    bank.push(&record.puzzle, solution).map(|()| None)
}
