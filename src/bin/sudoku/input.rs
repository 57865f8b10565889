//! The puzzles of all of a command's files, as one stream.

use std::{
    io::{self, Read},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use sudoku_dlx::{
    Solver,
    answer::Failure,
    options::Reading,
    text::{Fields, ReadError, ReadHint, Reader, Record},
};

use crate::{interrupt, options::InputArgs, source::Source};

/// How long a batch waits for a pipe to bring more, before it answers what it has.
const LINGER: Duration = Duration::from_millis(2);
/// How long a pipe is silent before the reader stops waiting for lines that could explain its last.
const SILENCE: Duration = Duration::from_millis(100);

/// A source that tells the [`Reader`] of each silence.
struct Watched(Source);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_ready(SILENCE) || interrupt::stop().is_raised() {
            self.0.read(buffer)
        } else {
            Err(io::ErrorKind::Interrupted.into())
        }
    }
}

/// What went wrong with a record or a file, with its place.
pub struct Refused {
    pub message: String,
    /// What keeps the record's place. There is none if the rest of the file is lost.
    pub failure: Option<Failure>,
    /// The rest of its row.
    pub fields: Option<Fields>,
}

impl Refused {
    /// Returns `None` after Ctrl-C, which cuts the input short through no fault of the input.
    #[cold]
    fn new(error: &ReadError, source: &Source) -> Option<Self> {
        (!interrupt::stop().is_raised()).then(|| Self {
            message: report(error, &source.name),
            failure: (!error.is_fatal()).then(|| error.into()),
            fields: error.fields().cloned(),
        })
    }
}

/// The error with its place, and with the flag that bears on it.
pub fn report(error: &ReadError, file_name: &str) -> String {
    let hint = match error.hint() {
        Some(ReadHint::Size) => " by --size, --box or --alphabet",
        Some(ReadHint::Alphabet) => "; --alphabet can name other symbols",
        Some(ReadHint::TypedRules) => "; --typed-rules-only answers for the typed rules alone",
        _ => "",
    };
    let mut report = error.report(file_name);
    report.insert_str(report.find('\n').unwrap_or(report.len()), hint);
    report
}

/// Reads the files in turn: [`Input::next_file`], then [`Input::next_record`] until it ends.
pub struct Input {
    paths: Vec<PathBuf>,
    /// How many of them have been opened.
    opened: usize,
    reading: Reading,
    open: Option<(Source, Reader<Watched>)>,
}

impl Input {
    /// The limits of `solver` hold for any search that reading needs.
    pub fn new(args: &InputArgs, solver: &Solver) -> Result<Self> {
        Ok(Self {
            paths: args.paths(),
            opened: 0,
            reading: args.reading()?.within(solver),
            open: None,
        })
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// Keeps the other fields of a table's rows.
    pub fn keep_fields(&mut self) {
        self.reading.options = self.reading.options.clone().keep_fields();
    }

    /// Keeps the solution that is stated with each puzzle, if that is `wanted`.
    pub fn keep_solutions(&mut self, wanted: bool) {
        if wanted {
            self.reading.options = self.reading.options.clone().keep_solutions();
        }
    }

    /// Moves on to the next file. Returns `None` after the last, and after Ctrl-C.
    pub fn next_file(&mut self) -> Option<Result<Arc<str>, Refused>> {
        self.open = None;
        let path = self.paths.get(self.opened).filter(|_| !interrupt::stop().is_raised())?;
        self.opened += 1;
        let source = match Source::open(path, "puzzles") {
            Ok(source) => source,
            Err(_) if interrupt::stop().is_raised() => return None,
            Err(error) => {
                return Some(Err(Refused {
                    message: format!("{error:#}"),
                    failure: None,
                    fields: None,
                }));
            }
        };
        let name = source.name.clone();
        self.open = Some((source.clone(), self.reading.records(Watched(source), Some(&name))));
        Some(Ok(name))
    }

    pub fn is_at_last_file(&self) -> bool {
        self.opened == self.paths.len()
    }

    /// The next record of the current file.
    #[inline(always)]
    pub fn next_record(&mut self) -> Option<Result<Record, Refused>> {
        let (source, reader) = self.open.as_mut()?;
        match reader.next()? {
            Ok(record) => Some(Ok(record)),
            Err(error) => Refused::new(&error, source).map(Err),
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

    /// Whether all the input is one file of up to some 20,000 lines of 9x9.
    pub fn is_short(&self) -> bool {
        let len = self.open.as_ref().and_then(|(source, _)| source.len());
        self.paths.len() == 1 && len.is_some_and(|len| len < 1_600_000)
    }

    pub fn is_terminal(&self) -> bool {
        self.open.as_ref().is_some_and(|(source, _)| source.is_terminal())
    }

    /// The share of the input that has been read, from 0 to 1, if its length is known.
    pub fn share_read(&self) -> Option<f64> {
        let share = self.open.as_ref()?.0.share_read()?;
        Some(((self.opened - 1) as f64 + share) / self.paths.len() as f64)
    }
}
