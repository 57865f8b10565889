//! Runs a command over every puzzle of its input: streamed, in parallel and in order.

mod answers;
mod table;

use std::{ops::ControlFlow, sync::Arc};

use anyhow::Result;
use sudoku_dlx::{
    Shape,
    pipeline::{self, Ends},
    text::{Record, Writer},
};

pub use answers::Answers;

use crate::{
    input::{Input, Unreadable},
    interrupt,
    options::{InputOptions, OutputOptions},
    output::{Extent, Output},
    progress::Progress,
    status::Status,
};

/// A command that answers each puzzle by itself.
pub trait Task: Sync {
    /// What the progress bar calls the work.
    const VERB: &'static str;

    /// What a thread keeps from one batch to the next, such as a solver.
    type Worker: Send;

    fn worker(&self) -> Self::Worker;

    /// How many puzzles of this shape make a batch: some milliseconds of work.
    fn batch_len(&self, shape: Shape) -> usize;

    /// The writer behind [`Answers::entry`].
    fn writer(&self) -> Writer {
        Writer::new()
    }

    /// Answers `records` in order. After Ctrl-C it may stop short, between two answers.
    fn answer(&self, worker: &mut Self::Worker, records: &[Record], answers: &mut Answers);

    /// Follows [`Task::answer`], on one thread and in input order: for results that depend on
    /// earlier ones, or that are too many to hold back.
    fn in_order(
        &self,
        _worker: &mut Self::Worker,
        _records: &[Record],
        _answers: &mut Answers,
        _output: &mut Output,
    ) -> Result<()> {
        Ok(())
    }

    /// Keeps the place of a record that could not be read. It too is called in input order.
    fn unreadable(&self, answers: &mut Answers) {
        answers.line("unreadable");
    }

    /// Writes what had to wait for the last puzzle.
    fn finish(&self, _output: &mut Output) -> Result<()> {
        Ok(())
    }
}

/// Runs `task` from its input to its output.
pub fn run(task: &impl Task, input: &InputOptions, output: &OutputOptions) -> Result<Status> {
    run_into(task, input, Output::open(output)?)
}

/// Does [`run`] with an output that is already open.
pub fn run_into<T: Task>(task: &T, options: &InputOptions, output: Output) -> Result<Status> {
    let mut run = Run {
        task,
        input: Input::new(options)?,
        file: None,
        output,
        progress: None,
        has_begun: false,
        answered: 0,
        status: Status::Done,
        extent: Extent::Whole,
    };
    if let ControlFlow::Break(Some(error)) = pipeline::run(&mut run, |batch| batch.work(task)) {
        return Err(error);
    }
    drop(run.progress);
    task.finish(&mut run.output)?;
    // A puzzle that got no answer must not vanish from the file that it came from.
    let loses_input = run.status != Status::Done && run.output.replaces_any(&options.files);
    run.output.finish(if loses_input { Extent::Partial } else { run.extent })?;
    Ok(run.status)
}

/// Records from one file, then perhaps one that could not be read.
struct Batch<W> {
    records: Vec<Record>,
    unreadable: Option<Unreadable>,
    share_read: Option<f64>,
    worker: Option<W>,
    answers: Answers,
    /// Whether Ctrl-C may have cut the answers short.
    interrupted: bool,
}

impl<W> Default for Batch<W> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            unreadable: None,
            share_read: None,
            worker: None,
            answers: Answers::default(),
            interrupted: false,
        }
    }
}

impl<W> Batch<W> {
    fn work(&mut self, task: &impl Task<Worker = W>) {
        if !self.records.is_empty() {
            task.answer(
                self.worker.get_or_insert_with(|| task.worker()),
                &self.records,
                &mut self.answers,
            );
        }
        self.interrupted = interrupt::stop().is_raised();
    }

    /// Does the part of the work that must come in input order.
    fn conclude(&mut self, task: &impl Task<Worker = W>, output: &mut Output) -> Result<Status> {
        if let Some(worker) = self.worker.as_mut().filter(|_| !self.records.is_empty()) {
            task.in_order(worker, &self.records, &mut self.answers, output)?;
        }
        if let Some(unreadable) = self.unreadable.as_ref().filter(|_| !self.interrupted) {
            if !unreadable.is_fatal {
                task.unreadable(&mut self.answers);
            }
            self.answers.error(Status::Failed, unreadable.message.clone());
        }
        self.answers.flush(output)?;
        Ok(self.answers.take_status())
    }
}

struct Run<'t, T> {
    task: &'t T,
    input: Input,
    /// The name of the file being read.
    file: Option<Arc<str>>,
    output: Output,
    progress: Option<Progress>,
    /// Whether an earlier batch has results.
    has_begun: bool,
    answered: u64,
    status: Status,
    extent: Extent,
}

impl<T: Task> Run<'_, T> {
    /// Reads on in the current file, until the batch is full or the input pauses.
    fn read(&mut self, batch: &mut Batch<T::Worker>, may_wait: bool) {
        let mut room = usize::MAX;
        let mut shape = None;
        while batch.records.len() < room {
            if !(may_wait && batch.records.is_empty()) && self.input.would_wait() {
                return;
            }
            match self.input.next_record() {
                Some(Ok(record)) => {
                    if shape.replace(record.puzzle.shape()) != Some(record.puzzle.shape()) {
                        room = room.min(self.task.batch_len(record.puzzle.shape()));
                        batch.records.reserve(room.saturating_sub(batch.records.len()));
                    }
                    batch.records.push(record);
                    if shape == Some(Shape::CLASSIC) {
                        let most = room.saturating_sub(batch.records.len());
                        self.input.take_parsed(most, &mut batch.records);
                    }
                }
                Some(Err(unreadable)) => return batch.unreadable = Some(unreadable),
                None => return self.file = None,
            }
        }
    }
}

impl<T: Task> Ends for Run<'_, T> {
    type Batch = Batch<T::Worker>;
    type Break = Option<anyhow::Error>;

    fn fill(&mut self, batch: &mut Self::Batch, may_wait: bool) -> bool {
        batch.records.clear();
        batch.unreadable = None;
        while batch.records.is_empty() && batch.unreadable.is_none() {
            if let Some(file) = &self.file {
                batch.answers.restart(file.clone(), self.task.writer(), self.has_begun);
                self.read(batch, may_wait);
                if self.file.is_some() && batch.records.is_empty() && batch.unreadable.is_none() {
                    return false;
                }
                continue;
            }
            match self.input.next_file() {
                Some(Ok(name)) => self.file = Some(name),
                Some(Err(unreadable)) => batch.unreadable = Some(unreadable),
                None => return false,
            }
            // A bar would be drawn over what the user types.
            let start =
                if self.input.is_terminal() { |_| Progress::hidden() } else { Progress::start };
            self.progress.get_or_insert_with(|| start(T::VERB));
        }
        if !batch.records.is_empty() || batch.unreadable.as_ref().is_some_and(|bad| !bad.is_fatal) {
            self.has_begun = true;
        }
        batch.share_read = self.input.share_read();
        true
    }

    fn drain(&mut self, batch: &mut Self::Batch) -> ControlFlow<Self::Break> {
        match batch.conclude(self.task, &mut self.output) {
            Ok(status) => self.status = self.status.max(status),
            Err(error) => return ControlFlow::Break(Some(error)),
        }
        if batch.unreadable.as_ref().is_some_and(|unreadable| unreadable.is_fatal) {
            self.extent = Extent::Partial;
        }
        self.answered += batch.records.len() as u64;
        if let Some(progress) = &self.progress {
            progress.meter().tally(self.answered, "puzzles");
            batch.share_read.inspect(|&share| progress.meter().share(share));
        }
        if batch.interrupted { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
    }
}
