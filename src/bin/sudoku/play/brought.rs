//! The puzzle that the command line brings: a file, a pipe or a link.

use std::{io::Read, path::Path};

use anyhow::{Context, Result, anyhow};
use sudoku_dlx::{
    Puzzle,
    options::Reading,
    rules::{Task, Variant},
    text::{Iss, Reader},
};

use crate::{input, source::Source};

/// The first puzzle of a file, and whether others follow it.
pub struct Brought {
    pub puzzle: Puzzle,
    pub has_more: bool,
}

/// Whether `text` is meant as a link or an ISS string, and so not as a file's name or a row.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || Iss::recognises(text)
}

impl Brought {
    /// Reads the file at `path`. If there is none, a link or an ISS string stands for itself.
    pub fn read(path: &Path, reading: &Reading) -> Result<Self> {
        if let Some(text) = path.to_str().filter(|text| is_link(text) && !path.exists()) {
            return Self::first_of(reading.records(text.as_bytes(), None), "the link");
        }
        let source = Source::open(path, "a puzzle")?;
        let name = source.name.clone();
        Self::first_of(reading.records(source, Some(&name)), &name)
    }

    fn first_of(mut records: Reader<impl Read>, name: &str) -> Result<Self> {
        let first = records.next().with_context(|| format!("{name} holds no puzzle"))?;
        let puzzle = first.map_err(|error| anyhow!(input::report(&error, name)))?.puzzle;
        puzzle.supports(Task::Playing).map_err(|cause| anyhow!("{name}: {cause}"))?;
        Ok(Self { puzzle, has_more: records.next().is_some_and(|second| second.is_ok()) })
    }

    /// Fails if the puzzle is not of this `variant`, whose rules differ from puzzle to puzzle.
    pub fn must_be(&self, variant: Variant) -> Result<()> {
        anyhow::ensure!(
            self.puzzle.rules().variant_names().contains(&variant.name()),
            "--variant {variant} cannot be added to a puzzle, as each has its own"
        );
        Ok(())
    }
}
