//! The ends of a command's pipeline: records in, answers out.

use std::{any::Any, ops::ControlFlow, sync::Arc};

use anyhow::Result;
use sudoku_dlx::{
    Puzzle, Shape, Solver,
    answer::Failure,
    pipeline::{self, Ends},
    text::{Columns, Record},
};

use super::{Answers, Runner};
use crate::{
    interrupt,
    output::{Extent, Output},
    progress::Progress,
    status::Status,
    threads,
};

/// The most records in a batch of a short file. There, fresh memory for longer ones would cost more than
/// the lanes lose at the end of each.
const SHORT_BATCH: usize = 2048;

/// What the parallel step of a batch leaves for the step in order.
type Values = Box<dyn Any + Send>;
type InParallel<'c> = dyn Fn(&[Record], &Solver, &mut Answers) -> Values + Sync + 'c;
type InOrder<'c> =
    dyn FnMut(Result<(&[Record], Values), Failure>, &mut Answers, &mut Output) -> Result<()> + 'c;

/// Does [`Runner::run`].
pub fn run(
    runner: &mut Runner,
    batch_len: &dyn Fn(&Puzzle, &Solver) -> usize,
    in_parallel: &InParallel<'_>,
    in_order: &mut InOrder<'_>,
) -> Result<()> {
    let solver = runner.solver.clone();
    let work = |batch: &mut Batch| {
        if !batch.is_plain_9x9 {
            interrupt::watch_if_caught();
        }
        if !batch.records.is_empty() {
            batch.values = Some(in_parallel(&batch.records, &solver, &mut batch.answers));
        }
        batch.interrupted = interrupt::stop().is_raised();
    };
    let (file, progress, columns, first) = Default::default();
    let mut run =
        Run { runner, batch_len, in_order, file, progress, columns, first, read: 0, answered: 0 };
    let mut first = Batch::default();
    if !run.fill(&mut first, true) {
        return Ok(());
    }
    let is_all = run.file.is_none() && run.runner.input.is_at_last_file();
    if !(is_all && first.is_plain_9x9 && first.records.len() == 1) {
        interrupt::catch_unwatched();
    }
    let ended = if is_all && first.is_plain_9x9 {
        work(&mut first);
        run.drain(&mut first)
    } else {
        threads::start(None);
        run.first = Some(first);
        pipeline::run(&mut run, work)
    };
    ended.break_value().unwrap_or(Ok(()))
}

/// Records from one file, then perhaps one that the reader refused.
#[derive(Default)]
struct Batch {
    records: Vec<Record>,
    /// Whether all are 9x9s with nothing but givens, whose work is brief and needs no other thread.
    is_plain_9x9: bool,
    share_read: Option<f64>,
    values: Option<Values>,
    answers: Answers,
    /// Whether Ctrl-C may have cut the answers short.
    interrupted: bool,
}

impl Batch {
    fn is_empty(&self) -> bool {
        self.records.is_empty() && self.answers.refused.is_none()
    }
}

fn is_plain_9x9(record: &Record) -> bool {
    record.puzzle.is_plain() && record.puzzle.shape() == Shape::CLASSIC
}

struct Run<'r, 'c> {
    runner: &'r mut Runner,
    batch_len: &'r dyn Fn(&Puzzle, &Solver) -> usize,
    in_order: &'r mut InOrder<'c>,
    /// The name of the file being read.
    file: Option<Arc<str>>,
    progress: Option<Progress>,
    /// The other columns of the first batch that has a record, once there is one.
    columns: Option<Columns>,
    /// The batch that was filled before the pipeline began.
    first: Option<Batch>,
    read: u64,
    answered: u64,
}

impl Run<'_, '_> {
    /// Reads on in the current file, until the batch is full or the input pauses.
    fn read(&mut self, batch: &mut Batch, may_wait: bool) {
        let Runner { input, solver, .. } = self.runner;
        let mut room = if input.is_short() { SHORT_BATCH } else { usize::MAX };
        let mut kind = None;
        while batch.records.len() < room {
            if !(may_wait && batch.records.is_empty()) && input.would_wait() {
                return;
            }
            match input.next_record() {
                Some(Ok(record)) => {
                    let next = record.puzzle.batch_kind();
                    if kind.replace(next) != Some(next) {
                        room = room.min((self.batch_len)(&record.puzzle, solver));
                        batch.records.reserve(room.saturating_sub(batch.records.len()));
                    }
                    batch.is_plain_9x9 &= is_plain_9x9(&record);
                    batch.records.push(record);
                    if let (Shape::CLASSIC, true, _) = next {
                        let most = room.saturating_sub(batch.records.len());
                        input.take_parsed(most, &mut batch.records);
                        // Those are all alike.
                        batch.is_plain_9x9 &= batch.records.last().is_some_and(is_plain_9x9);
                    }
                }
                Some(Err(refused)) => return batch.answers.refused = Some(refused),
                None => return self.file = None,
            }
        }
    }

    /// Gives a batch its writer, which writes any header unless the output `has_begun`.
    fn set_writer(&self, answers: &mut Answers, has_begun: bool) {
        let writer = self.runner.writer.clone().carrying(self.columns.clone().unwrap_or_default());
        let writer = writer.solver(self.runner.solver.clone());
        answers.writer = if has_begun { writer.resumed() } else { writer };
        answers.is_shown = self.runner.output.is_terminal();
    }

    /// Does the part of the work that must come in input order, and writes the results.
    fn conclude(&mut self, batch: &mut Batch) -> Result<()> {
        let (answers, output) = (&mut batch.answers, &mut self.runner.output);
        if let Some(values) = batch.values.take() {
            (self.in_order)(Ok((&batch.records, values)), answers, output)?;
        }
        if let Some(refused) = answers.refused.as_ref().filter(|_| !batch.interrupted) {
            let (message, failure) = (refused.message.clone(), refused.failure.clone());
            answers.error(failure.as_ref().map_or(Status::Failed, Status::from), message);
            match failure {
                Some(failure) => (self.in_order)(Err(failure), answers, output)?,
                None => self.runner.extent = Extent::Partial,
            }
        }
        answers.flush(output)
    }
}

impl Ends for Run<'_, '_> {
    type Batch = Batch;
    type Break = Result<()>;

    fn fill(&mut self, batch: &mut Batch, may_wait: bool) -> bool {
        if let Some(first) = self.first.take() {
            *batch = first;
            return true;
        }
        batch.records.clear();
        (batch.answers.refused, batch.is_plain_9x9) = (None, true);
        while batch.is_empty() {
            if let Some(file) = &self.file {
                batch.answers.file = file.clone();
                self.read(batch, may_wait);
                if self.file.is_some() && batch.is_empty() {
                    return false;
                }
                continue;
            }
            if !self.runner.input.is_at_last_file() {
                interrupt::watch_if_caught();
            }
            match self.runner.input.next_file() {
                Some(Ok(name)) => self.file = Some(name),
                Some(Err(refused)) => batch.answers.refused = Some(refused),
                None => return false,
            }
            // A bar would be drawn over what the user types.
            let is_typed = self.runner.input.is_terminal();
            let start = if is_typed { |_| Progress::hidden() } else { Progress::start };
            self.progress.get_or_insert_with(|| start(self.runner.verb));
        }
        let has_begun = self.columns.is_some();
        let bad = batch.answers.refused.as_ref().filter(|bad| bad.failure.is_some());
        if !has_begun && (!batch.records.is_empty() || bad.is_some()) {
            let rows = batch.records.iter().filter_map(Record::fields);
            self.columns = Some(Columns::of(rows.chain(bad.and_then(|bad| bad.fields.as_ref()))));
        }
        batch.answers.first_number = self.read;
        self.read += (batch.records.len() + usize::from(bad.is_some())) as u64;
        self.set_writer(&mut batch.answers, has_begun);
        batch.share_read = self.runner.input.share_read();
        true
    }

    fn drain(&mut self, batch: &mut Batch) -> ControlFlow<Result<()>> {
        if batch.answers.len() == 0 {
            // Earlier batches may have had nothing to write, as when all their puzzles are repeats.
            self.set_writer(&mut batch.answers, !self.runner.output.is_empty());
        }
        if let Err(error) = self.conclude(batch) {
            return ControlFlow::Break(Err(error));
        }
        self.runner.status = self.runner.status.max(batch.answers.status);
        self.answered += batch.records.len() as u64;
        if let Some(progress) = &self.progress {
            progress.meter().tally(self.answered, "puzzles");
            batch.share_read.inspect(|&share| progress.meter().share(share));
        }
        if batch.interrupted { ControlFlow::Break(Ok(())) } else { ControlFlow::Continue(()) }
    }
}
