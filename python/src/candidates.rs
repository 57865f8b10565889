//! `candidates`.

use std::{io::Write, ops::Range};

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use sudoku_dlx::{Puzzle, Shape};

use crate::{
    arrays::sides_of,
    bank,
    columns::{MAX_CELLS, Object},
    input::Input,
    job::Job,
    value_error,
};

/// A flag for each digit of each cell, as bytes. Then each puzzle's text, unless the flags say all.
#[pyfunction]
pub fn candidates<'py>(
    py: Python<'py>,
    input: Input<'py>,
    job: Job,
) -> PyResult<(Object<'py>, Option<Vec<String>>)> {
    let puzzles = input.puzzles(py, &job)?;
    let (len, sides) = (puzzles.len(), sides_of(puzzles.shape()));
    if let Some((index, other)) = puzzles.shapes().find(|&(_, shape)| sides_of(shape) != sides) {
        let (other, first) = (other.title(), puzzles.shape().title());
        let cause =
            format!("the puzzle has a {other}, the first a {first}, and a batch has one size");
        return Err(puzzles.refuse(index, cause));
    }
    let (digits, flags) = (sides[2], sides.iter().product::<usize>());
    let most = MAX_CELLS / flags as u64;
    if len as u64 > most {
        return Err(value_error(format!(
            "too many puzzles: one batch holds the candidates of at most {most}, so take them in parts"
        )));
    }
    let is_bare = |it: &Puzzle| it.is_classic() && Shape::of_size(digits) == Ok(it.shape());
    let mut texts = (!puzzles.kinds().all(|(_, puzzle)| is_bare(puzzle))).then(Vec::new);
    let has_texts = texts.is_some();
    let work = |part: Range<usize>, parts: &mut Vec<_>| {
        let (mut bytes, puzzles) = (vec![0; part.len() * flags], puzzles.get(part));
        let sets = puzzles.iter().flat_map(Puzzle::candidates);
        for (cell, set) in bytes.chunks_exact_mut(digits).zip(sets) {
            (0..).zip(cell).for_each(|(digit, flag)| *flag = (set.bits() >> digit & 1_u64) as u8);
        }
        let texts = puzzles.iter().filter(|_| has_texts).map(bank::text);
        parts.push((bytes, texts.collect::<PyResult<Vec<_>>>()));
    };
    let zeros = py.import("numpy")?.call_method1("zeros", (len * flags, "uint8"))?;
    let mut array = zeros.cast::<PyArray1<u8>>()?.readwrite();
    let mut rest = array.as_slice_mut()?;
    job.watch.expect(len as u64);
    job.each(py, len, work, |(bytes, more)| {
        if let Some(texts) = &mut texts {
            texts.append(&mut more?);
        }
        Ok(rest.write_all(&bytes)?)
    })?;
    let shape = &[len, sides[0], sides[1], digits][usize::from(puzzles.is_single)..];
    Ok((zeros.call_method1("reshape", (shape,))?, texts))
}
