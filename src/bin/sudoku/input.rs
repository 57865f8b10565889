//! The puzzles of all of a command's files, as one stream.

use std::{fmt, path::PathBuf, sync::Arc, time::Duration, vec};

use anyhow::Result;
use sudoku_dlx::text::{ReadError, ReadOptions, Reader, Record};

use crate::{interrupt, options::InputOptions, source::Source};

/// How long a batch waits for a pipe to bring more, before it answers what it has.
const LINGER: Duration = Duration::from_millis(2);

/// What went wrong with a record or a file, with its place.
pub struct Unreadable {
    pub message: String,
    /// Whether the rest of the file is lost, and not just one record.
    pub is_fatal: bool,
}

impl Unreadable {
    /// Returns `None` after Ctrl-C, which cuts the input short through no fault of the input.
    #[cold]
    fn new(error: &ReadError, source: &Source) -> Option<Self> {
        let is_at_fault = !interrupt::stop().is_raised();
        is_at_fault
            .then(|| Self { message: error.report(&source.name), is_fatal: error.is_fatal() })
    }
}

/// Where a puzzle stands, shown as `file:line`.
pub struct Place<'a>(pub &'a str, pub &'a Record);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0, self.1.line)
    }
}

pub struct Input {
    paths: vec::IntoIter<PathBuf>,
    file_count: usize,
    options: ReadOptions,
    open: Option<(Source, Reader<Source>)>,
}

impl Input {
    pub fn new(options: &InputOptions) -> Result<Self> {
        let paths = if options.files.is_empty() { vec!["-".into()] } else { options.files.clone() };
        Ok(Self {
            file_count: paths.len(),
            paths: paths.into_iter(),
            options: options.read_options()?,
            open: None,
        })
    }

    /// Moves on to the next file. Returns `None` after the last, and after Ctrl-C.
    pub fn next_file(&mut self) -> Option<Result<Arc<str>, Unreadable>> {
        self.open = None;
        let path = self.paths.next().filter(|_| !interrupt::stop().is_raised())?;
        let source = match Source::open(&path, "puzzles") {
            Ok(source) => source,
            Err(error) => {
                return Some(Err(Unreadable { message: format!("{error:#}"), is_fatal: true }));
            }
        };
        let name = source.name.clone();
        self.open = Some((source.clone(), Reader::new(source, self.options.clone())));
        Some(Ok(name))
    }

    /// The next record of the current file.
    #[inline(always)]
    pub fn next_record(&mut self) -> Option<Result<Record, Unreadable>> {
        let (source, reader) = self.open.as_mut()?;
        match reader.next()? {
            Ok(record) => Some(Ok(record)),
            Err(error) => Unreadable::new(&error, source).map(Err),
        }
    }

    /// Does [`Reader::take_parsed`] on the current file.
    #[inline]
    pub fn take_parsed(&mut self, most: usize, records: &mut Vec<Record>) {
        if let Some((_, reader)) = &mut self.open {
            reader.take_parsed(most, records);
        }
    }

    /// Whether the next record may keep us waiting.
    #[inline]
    pub fn would_wait(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|(source, reader)| reader.is_drained() && !source.is_ready(LINGER))
    }

    pub fn is_terminal(&self) -> bool {
        self.open.as_ref().is_some_and(|(source, _)| source.is_terminal())
    }

    /// The share of the input that has been read, from 0 to 1, if its length is known.
    pub fn share_read(&self) -> Option<f64> {
        let files_done = self.file_count - self.paths.len() - usize::from(self.open.is_some());
        Some((files_done as f64 + self.open.as_ref()?.0.share_read()?) / self.file_count as f64)
    }
}
