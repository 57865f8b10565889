//! The native half of the Python package. It moves data across, and the library gives the answers.
//!
//! ```text
//! job       runs work without the GIL, and watches for Ctrl-C meanwhile
//! input     strings, a table or an array -> puzzles
//! arrays    givens or candidates, with any rules that they carry -> puzzles
//! columns   answers -> arrays
//! bank      puzzles -> arrays, and text for what an array cannot hold
//! ```
//!
//! The other modules hold the functions, whose types are in `sudoku_dlx/_native.pyi`. The Python
//! half checks the types of arguments, and wraps the results.

mod arrays;
mod ask;
mod attempts;
mod bank;
mod candidates;
mod columns;
mod cover;
mod cover_file;
mod create;
mod disguise;
mod input;
mod job;
mod own;
mod pieces;
mod pool;
mod read;
mod show;

use std::fmt::Display;

use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
};
use serde::Serialize;
use sudoku_dlx::{
    Engine,
    options::{InputOptions, Named, Reading, one_of},
};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        ask::{count, explain, inspect, rate, solve},
        attempts::{score, verify},
        bank::{boards, gather, one},
        candidates::candidates,
        cover::{Cover, Listing, merge},
        cover_file::read_cover,
        create::create,
        disguise::{canon, shuffle},
        input::{heading, restores, size},
        own::{with_machine, with_pair},
        pieces::placements,
        read::read,
        show::{describe, lines, pretty, svg},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_CELLS: u64 = super::columns::MAX_CELLS;

    #[pymodule_export]
    const MAX_CHEAPEST: u64 = sudoku_dlx::cover::MAX_CHEAPEST;
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn json(record: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(record).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

fn engine(name: &str) -> PyResult<Engine> {
    one_of(name, Engine::ALL, Engine::name).map_err(|cause| value_error(format!("engine: {cause}")))
}

/// The options of a call, as `sudoku_dlx._arguments.named` gives them.
type Pairs = Vec<(String, String)>;

fn reading(options: Pairs) -> PyResult<Reading> {
    let options = InputOptions::take(&mut Named::from_iter(options));
    options.and_then(InputOptions::validate).map_err(value_error)
}
