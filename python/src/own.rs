//! Rules that are Python functions. They are called here, and the puzzle keeps only a table.

use std::cell::RefCell;

use pyo3::{
    prelude::*,
    types::{PyDict, PyList},
};
use sudoku_dlx::{
    Cell, Puzzle,
    rules::{Machine, Pair, Rule},
    text::{Entry, Format},
};

use crate::{input::Input, job::Job, show, value_error};

/// The first exception of a user's functions. The library's callbacks cannot fail, so it waits here.
#[derive(Default)]
struct Raised(RefCell<Option<PyErr>>);

impl Raised {
    /// What `call` returns, unless it raises. After an exception, nothing more is called.
    fn unless<T: Default>(&self, call: impl FnOnce() -> PyResult<T>) -> T {
        if self.0.borrow().is_some() {
            return T::default();
        }
        call().unwrap_or_else(|exception| {
            self.0.replace(Some(exception));
            T::default()
        })
    }

    fn check(self) -> PyResult<()> {
        self.0.into_inner().map_or(Ok(()), Err)
    }
}

/// The text of the puzzle, with a rule of two digits.
#[pyfunction]
pub fn with_pair(
    input: Input<'_>,
    cells: Vec<String>,
    allows: &Bound<'_, PyAny>,
    is_all_pairs: bool,
) -> PyResult<String> {
    let (puzzle, cells) = read(allows.py(), &input, &cells)?;
    let raised = Raised::default();
    let holds = |a, b| raised.unless(|| allows.call1((a, b))?.is_truthy());
    let pair = Pair::new(puzzle.shape(), cells, holds);
    raised.check()?;
    write(puzzle, Pair { is_all_pairs, ..pair }.into())
}

/// The text of the puzzle, with a state machine.
#[pyfunction]
pub fn with_machine<'py>(
    input: Input<'py>,
    cells: Vec<String>,
    start: &Bound<'py, PyAny>,
    step: &Bound<'py, PyAny>,
    accepts: &Bound<'py, PyAny>,
    name: String,
) -> PyResult<String> {
    let py = start.py();
    let (puzzle, cells) = read(py, &input, &cells)?;
    // Python decides which states are equal, and the library sees only their numbers.
    let (states, numbers, raised) = (PyList::empty(py), PyDict::new(py), Raised::default());
    let number = |state: &Bound<'py, PyAny>| -> PyResult<usize> {
        if let Some(known) = numbers.get_item(state)? {
            return known.extract();
        }
        numbers.set_item(state, states.len())?;
        states.append(state).map(|()| states.len() - 1)
    };
    let next = |&state: &usize, digit| {
        raised.unless(|| {
            let next = step.call1((states.get_item(state)?, digit))?;
            (!next.is_none()).then(|| number(&next)).transpose()
        })
    };
    let ends =
        |&state: &usize| raised.unless(|| accepts.call1((states.get_item(state)?,))?.is_truthy());
    let machine = Machine::new(puzzle.shape(), cells, number(start)?, next, ends);
    raised.check()?;
    write(puzzle, Machine { name, ..machine.map_err(value_error)? }.into())
}

fn read(py: Python<'_>, input: &Input<'_>, names: &[String]) -> PyResult<(Puzzle, Vec<Cell>)> {
    let puzzle = input.puzzles(py, &Job::default())?.get(0..1)[0].clone();
    let cell =
        |name: &String| name.parse().map_err(|cause| value_error(format!("{name:?}: {cause}")));
    Ok((puzzle, names.iter().map(cell).collect::<PyResult<_>>()?))
}

fn write(puzzle: Puzzle, rule: Rule) -> PyResult<String> {
    let rules = puzzle.rules().with(rule).map_err(value_error)?;
    show::write(Format::Line, &Entry::with_marks(&puzzle.with_rules(rules)))
}
