//! What a batch has to say: results for the output, and messages for the user.

use std::{fmt::Display, io::Write, mem, sync::Arc};

use anyhow::Result;
use sudoku_dlx::{
    Solver,
    answer::{Answer, Failure, Question},
    text::{Entry, Fields, Format, Record, Row, WriteError, Writer},
};

use crate::{console, input::Refused, output::Output, status::Status};

/// Results that may have no end are written once they take this much.
const BLOCK_BYTES: usize = 1 << 14;

/// The usual length of a result.
const LINE_BYTES: usize = 82;

/// The results and messages of one batch, held until its turn to be written.
///
/// Wherever a method takes an optional record, `None` is the batch's refused one.
#[derive(Default)]
pub struct Answers {
    pub(super) file: Arc<str>,
    /// How many records came before the batch, refused ones included.
    pub first_number: u64,
    pub(super) writer: Writer,
    /// The record that ends the batch, if the reader refused it.
    pub(super) refused: Option<Refused>,
    /// Whether a terminal will show the results, which text from the input must not drive.
    pub(super) is_shown: bool,
    text: Vec<u8>,
    /// Whether `text` holds fields of the input.
    has_fields: bool,
    /// Each message with the status it brings. Those that leave it at `Done` are warnings.
    messages: Vec<(Status, String)>,
    pub(super) status: Status,
}

impl Answers {
    /// The name of the file that the batch is from.
    pub fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// Writes one line of results.
    #[inline]
    pub fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a vector takes any write");
    }

    /// Writes a puzzle or a solution.
    #[inline(always)]
    pub fn entry(&mut self, format: Format, entry: Entry<'_>, record: Option<&Record>) {
        let refused = if record.is_none() { others(None, &self.refused).cloned() } else { None };
        self.entry_with(format, entry, record, record.map_or(refused.as_ref(), Record::fields));
    }

    /// Does [`Self::entry`] with these `others` in place of the record's own fields.
    #[inline(always)]
    pub fn entry_with(
        &mut self,
        format: Format,
        entry: Entry<'_>,
        record: Option<&Record>,
        others: Option<&Fields>,
    ) {
        if let (Format::Link, Some(record)) = (format, record) {
            return self.link(entry, record);
        }
        self.has_fields |= others.is_some();
        if let Err(error) = self.writer.write(format, &entry.others(others), &mut self.text) {
            self.unwritable(error, record);
        }
    }

    #[cold]
    fn link(&mut self, entry: Entry<'_>, record: &Record) {
        let mut about = record.about();
        // A text may name cells and digits, so it goes only with the puzzle that it was written for.
        about.text.take_if(|_| !entry.is_of(&record.puzzle));
        let entry = entry.about(&about);
        match self.writer.write(Format::Link, &entry, &mut self.text) {
            Ok(()) => {}
            Err(WriteError::Unsolved(end)) => {
                let why = Failure::from(end);
                if !why.is_stopped() {
                    self.fail(record, (&why).into(), format!("{why}; the link holds no solution"));
                    self.link(entry.only_solution(None), record);
                }
            }
            Err(error) => self.unwritable(error, Some(record)),
        }
    }

    #[cold]
    fn unwritable(&mut self, error: WriteError, record: Option<&Record>) {
        self.line("unwritable");
        self.fail_at(record, Status::Failed, error);
    }

    /// Keeps the place of a puzzle for which there is no board to write.
    pub fn hold_place(&mut self, format: Option<Format>, why: &Failure, record: Option<&Record>) {
        self.entry(format.unwrap_or(Format::Line), Entry::default().status(why.name()), record);
    }

    /// Writes a row of `csv` or `jsonl`.
    pub fn row(&mut self, format: Format, row: &impl Row, record: Option<&Record>) {
        let others = others(record, &self.refused);
        self.has_fields |= others.is_some();
        self.writer.write_row(format, row, others, &mut self.text);
    }

    /// Writes an answer as a row of a table, or in any other format as it displays.
    #[inline]
    pub fn answer(&mut self, format: Format, it: &(impl Row + Display), record: Option<&Record>) {
        if format.is_table() { self.row(format, it, record) } else { self.line(it) }
    }

    /// Asks `question` of each of `records`, [reports](Self::report) on the answer, and has `write`
    /// present it.
    #[inline(always)]
    pub fn ask<Q: Question>(
        &mut self,
        question: &Q,
        records: &[Record],
        solver: &Solver,
        mut write: impl FnMut(&Q::Answer<'_>, &Record, &mut Self),
    ) {
        let mut rest = records.iter();
        question.ask_each(records.iter().map(|record| &record.puzzle), solver, |answer| {
            if self.text.capacity() == 0 {
                // By now the search has freed memory that this can use.
                self.text.reserve(records.len() * LINE_BYTES);
            }
            let record = rest.next().filter(|record| self.report(record, answer))?;
            write(answer, record, self);
            Some(())
        });
    }

    /// Tells the user what is amiss with an answer, if anything. Returns `false` if Ctrl-C cut it
    /// short: then it is not to be written.
    #[inline(always)]
    pub fn report(&mut self, record: &Record, answer: &impl Answer) -> bool {
        match answer.failure() {
            Some(failure) if failure.is_stopped() => return false,
            Some(failure) => self.fail(record, failure.into(), failure.text(console::notation())),
            None if console::is_quiet() => {}
            None => answer.warning().into_iter().for_each(|warning| self.warn(record, warning)),
        }
        true
    }

    /// Warns about `record`, with its file and line.
    pub fn warn(&mut self, record: &Record, message: impl Display) {
        self.fail(record, Status::Done, message);
    }

    /// Reports why `record` has no good answer, with its file and line.
    pub fn fail(&mut self, record: &Record, status: Status, message: impl Display) {
        self.fail_at(Some(record), status, message);
    }

    #[cold]
    fn fail_at(&mut self, record: Option<&Record>, status: Status, message: impl Display) {
        if status != Status::Done || !console::is_quiet() {
            let line = record.map(|record| format!(":{}", record.line)).unwrap_or_default();
            self.error(status, format!("{}{line}: {message}", self.file));
        }
    }

    /// Raises the exit code, for a result that explains itself.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub(super) fn error(&mut self, status: Status, message: String) {
        self.messages.push((status, message));
        self.raise(status);
    }

    /// The length of the results that are not yet written, in bytes.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Does [`Self::flush`] if the results so far are many, or a terminal waits for them.
    pub fn flush_block(&mut self, output: &mut Output) -> Result<()> {
        if self.len() >= BLOCK_BYTES || self.is_shown { self.flush(output) } else { Ok(()) }
    }

    /// Writes the results so far, then the messages.
    pub fn flush(&mut self, output: &mut Output) -> Result<()> {
        if let Some(name) = self.writer.finish_rows(&mut self.text, &mut output.added_columns) {
            let cause = "which the first rows lack; jsonl keeps it";
            self.fail_at(
                None,
                Status::Failed,
                format!("csv cannot hold the field '{name}', {cause}"),
            );
        }
        if mem::take(&mut self.has_fields) && self.is_shown {
            let rows = mem::take(&mut self.text);
            String::from_utf8_lossy(&rows).lines().for_each(|it| self.line(console::printable(it)));
        }
        output.write(&self.text)?;
        self.text.clear();
        console::problems(self.messages.drain(..).map(|(status, it)| (status != Status::Done, it)));
        Ok(())
    }
}

#[inline]
fn others<'r>(record: Option<&'r Record>, refused: &'r Option<Refused>) -> Option<&'r Fields> {
    record.map_or_else(|| refused.as_ref()?.fields.as_ref(), Record::fields)
}
