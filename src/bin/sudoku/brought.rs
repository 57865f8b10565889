//! The puzzle that the command line brings: a file, a pipe, a link or a line.

use std::{io::Read, path::Path};

use anyhow::{Context, Result, anyhow};
use sudoku_dlx::{
    Puzzle,
    options::Reading,
    rules::{Task, Variant},
    text::{About, Iss, Reader},
};

use crate::{input, source::Source};

/// The first puzzle of a file, and whether others follow it.
pub struct Brought {
    pub puzzle: Puzzle,
    pub about: About,
    pub has_more: bool,
    /// What is wrong with the record after it, if that is no puzzle.
    fault: Option<String>,
    name: String,
}

/// Whether `text` is meant as a link or an ISS string, and so not as a file's name or a row.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || Iss::recognises(text)
}

impl Brought {
    /// Reads the file at `path`. If there is none, a link, an ISS string or a line stands for itself.
    pub fn read(path: &Path, reading: &Reading) -> Result<Self> {
        let is_puzzle =
            |text: &&str| (is_link(text) || reading.options.is_line(text)) && !path.exists();
        if let Some(text) = path.to_str().filter(is_puzzle) {
            let name = if is_link(text) { "the link" } else { "the line" };
            return Self::first_of(reading.records(text.as_bytes(), None), name);
        }
        let source = Source::open(path, "a puzzle")?;
        let name = source.name.clone();
        Self::first_of(reading.records(source, Some(&name)), &name)
    }

    fn first_of(mut records: Reader<impl Read>, name: &str) -> Result<Self> {
        let first = records.next().with_context(|| format!("{name} holds no puzzle"))?;
        let first = first.map_err(|error| anyhow!(input::report(&error, name)))?;
        let second = records.next();
        let has_more = second.as_ref().is_some_and(Result::is_ok);
        let fault = second.and_then(Result::err).map(|error| input::report(&error, name));
        Ok(Self { about: first.about(), puzzle: first.puzzle, has_more, fault, name: name.into() })
    }

    pub fn must_support(&self, task: Task) -> Result<()> {
        self.puzzle.supports(task).map_err(|cause| anyhow!("{}: {cause}", self.name))
    }

    /// Fails if anything follows the puzzle.
    pub fn alone(self) -> Result<Self> {
        anyhow::ensure!(!self.has_more, "{}: one puzzle is expected, but it holds more", self.name);
        self.fault.clone().map_or(Ok(self), |fault| Err(anyhow!(fault)))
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
