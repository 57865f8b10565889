//! `create`.

use std::ops::ControlFlow;

use pyo3::{exceptions::PyTimeoutError, prelude::*};
use sudoku_dlx::{
    cover::End,
    create::{CreateError, Created},
    options::{CreateOptions, Named},
};

use crate::{
    Pairs,
    bank::{Bank, Fields},
    job::Job,
    value_error,
};

/// Makes the puzzles that the command's `options` ask for. Returns their seed too.
#[pyfunction]
pub fn create(py: Python<'_>, options: Pairs, job: Job) -> PyResult<(Fields<'_>, u64)> {
    let options = CreateOptions::take(&mut Named::from_iter(options));
    let request = options.and_then(CreateOptions::validate).map_err(value_error)?;
    let (numbers, count) = (request.numbers.clone(), request.count());
    let mut bank = Bank::new(request.recipe.shape().rows(), count)?;
    let (watch, mut kept) = (&job.watch, Ok(()));
    watch.expect(count);
    let streamed = job.pooled(py, || {
        request.generator()?.limits(job.limits()).stream(numbers, |made| {
            kept = made.iter().try_for_each(|made| keep(&mut bank, made));
            watch.reach(bank.len() as u64);
            if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    })?;
    kept?;
    streamed.map_err(|error| match error {
        CreateError::CutShort(End::TimedOut) => {
            PyTimeoutError::new_err(format!("{error} after {} of {count} puzzles", bank.len()))
        }
        _ => value_error(error),
    })?;
    Ok((bank.into_fields(py)?, request.seed))
}

fn keep(bank: &mut Bank, made: &Created) -> PyResult<()> {
    bank.push(&made.puzzle, Some(&made.solution))?;
    made.rating.into_iter().for_each(|rating| bank.rate(rating));
    Ok(())
}
