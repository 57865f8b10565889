//! An exact-cover problem from a file.

use std::{cell::RefCell, io::BufReader, num::NonZero};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_dlx::{
    cover::{self, Item, OptionId, Syntax},
    options::one_of,
    text::Opened,
};

use crate::{job::Job, read::File, value_error};

/// The fields of `sudoku_dlx._problem.Problem`. A matrix has no names.
#[derive(IntoPyObject)]
pub struct Fields<'py> {
    items: Option<Vec<String>>,
    colours: Vec<String>,
    bounds: Vec<Option<(u32, u32)>>,
    entries: [Bound<'py, PyArray1<u32>>; 3],
    costs: Vec<u64>,
}

/// Reads a problem. An option with no primary item keeps its place, with no items at all.
#[pyfunction]
pub fn read_cover<'py>(
    py: Python<'py>,
    read: Py<PyAny>,
    name: &str,
    syntax: &str,
) -> PyResult<Fields<'py>> {
    let syntax = one_of(syntax, Syntax::ALL, Syntax::name);
    let syntax = syntax.map_err(|cause| value_error(format!("syntax: {cause}")))?;
    let mut dropped = 0;
    let problem = Job::default().here(py, || {
        let exception = RefCell::default();
        let file = BufReader::new(Opened::new(File { read: &read, exception: &exception }));
        cover::read_as(file, syntax, |_| dropped += 1).map_err(|error| {
            let placed = || value_error(format!("{name}:{}: {}", error.line, error.cause()));
            exception.take().unwrap_or_else(placed)
        })
    })??;
    let (matrix, lines) = (problem.matrix(), problem.options());
    let (mut ends, mut costs) = (Vec::new(), vec![0; lines.len() + dropped]);
    for (option, line) in lines.iter().enumerate() {
        let entries = matrix.entries_of(option as OptionId);
        ends.resize(line.index(), entries.start as u32);
        ends.push(entries.end as u32);
        costs[line.index()] = line.cost();
    }
    let items = matrix.entries().to_vec();
    ends.resize(costs.len(), items.len() as u32);
    let colours = (0..items.len()).map(|at| matrix.colour(at).map_or(0, NonZero::get)).collect();
    let bounds = |item| {
        let times = matrix.multiplicity(item);
        matrix.is_primary(item).then_some((times.min, times.max))
    };
    Ok(Fields {
        items: problem.names().map(|names| names.items.clone()),
        colours: problem.names().map(|names| names.colours.clone()).unwrap_or_default(),
        bounds: (0..matrix.item_count() as Item).map(bounds).collect(),
        entries: [ends, items, colours].map(|it| it.into_pyarray(py)),
        costs,
    })
}
