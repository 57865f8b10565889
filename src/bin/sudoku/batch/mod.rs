//! Runs a command over every puzzle of its input: streamed, in parallel and in order.

mod answers;
mod boards;
mod run;

use std::{any::Any, fmt::Display};

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Puzzle, Solver,
    answer::{Failure, Question},
    text::{Record, Writer},
};

pub use self::{answers::Answers, boards::CarriedBoards};
use crate::{
    input::Input,
    options::{InputArgs, OutputOptions, SearchOptions},
    output::{Extent, Output},
    status::Status,
};

// The options of every command that answers puzzles. A doc comment would replace their summaries.
#[derive(Args)]
pub struct BatchOptions {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub search: SearchOptions,
    #[command(flatten)]
    pub output: OutputOptions,
}

/// A record and what was found for it, or why the reader refused the record.
pub type Item<'r, T> = Result<(&'r Record, T), Failure>;

/// A command's way from its input to its output.
pub struct Runner {
    /// What the progress bar calls the work.
    verb: &'static str,
    pub input: Input,
    pub solver: Solver,
    /// The writer behind [`Answers::entry`].
    pub writer: Writer,
    pub output: Output,
    status: Status,
    extent: Extent,
}

impl Runner {
    /// For results that are not puzzles, and so must not replace an input.
    pub fn open(verb: &'static str, options: &BatchOptions) -> Result<Self> {
        let output = Output::open_apart(&options.output, &options.input.files)?;
        Self::new(verb, &options.input, &options.search, output)
    }

    /// For results that may replace an input, if they keep all of it.
    pub fn open_over(verb: &'static str, options: &BatchOptions) -> Result<Self> {
        let output = Output::open_over(&options.output, &options.input.files)?;
        Self::new(verb, &options.input, &options.search, output)
    }

    pub fn new(
        verb: &'static str,
        input: &InputArgs,
        search: &SearchOptions,
        output: Output,
    ) -> Result<Self> {
        let (solver, writer) = (search.solver(), Writer::new());
        let input = Input::new(input, &solver)?;
        Ok(Self {
            verb,
            input,
            solver,
            writer,
            output,
            status: Status::Done,
            extent: Extent::Whole,
        })
    }

    /// Does [`Output::choose`]. If the format is a table, it will carry the input's other fields, and
    /// a link takes its title and author from them.
    pub fn choose<F: Copy + Display>(
        &mut self,
        asked: Option<F>,
        offered: &[F],
        usual: impl Display,
    ) -> Option<F> {
        let format = self.output.choose(asked, offered, usual);
        if format.is_some_and(|format| matches!(&*format.to_string(), "csv" | "jsonl" | "link")) {
            self.input.keep_fields();
        }
        format
    }

    /// Asks `question` of each puzzle, reports what goes wrong, and has `write` present each answer.
    /// It is given the record too, unless the reader refused that.
    pub fn ask<Q: Question>(
        mut self,
        question: &Q,
        write: impl Fn(&Q::Answer<'_>, Option<&Record>, &mut Answers) + Sync,
    ) -> Result<Status> {
        self.run(
            |like, solver| question.batch_len(like, solver),
            |records, solver, out| {
                out.ask(question, records, solver, |it, record, out| write(it, Some(record), out));
                Vec::<()>::new()
            },
            |item, out, _| {
                item.err().into_iter().for_each(|why| write(&question.refused(why), None, out));
                Ok(())
            },
        )?;
        self.finish()
    }

    /// Works through the input in two steps.
    ///
    /// `in_parallel` takes a batch of records, of at most `batch_len`, on any thread. It may write
    /// results, and may return a value for each record. After Ctrl-C it may stop short.
    ///
    /// `in_order` then takes those values, and each record that the reader refused, on this thread.
    /// It is for results that depend on earlier ones, or that are too many to hold back.
    pub fn run<T: Send + 'static>(
        &mut self,
        batch_len: impl Fn(&Puzzle, &Solver) -> usize,
        in_parallel: impl Fn(&[Record], &Solver, &mut Answers) -> Vec<T> + Sync,
        mut in_order: impl FnMut(Item<'_, T>, &mut Answers, &mut Output) -> Result<()>,
    ) -> Result<()> {
        // The types are erased here, so that the pipeline is compiled once.
        let in_parallel = |records: &[Record], solver: &Solver, out: &mut Answers| {
            Box::new(in_parallel(records, solver, out)) as Box<dyn Any + Send>
        };
        run::run(self, &batch_len, &in_parallel, &mut |found, out, output| match found {
            Ok((records, values)) => {
                let values = values.downcast::<Vec<T>>().expect("they were boxed above");
                records.iter().zip(*values).try_for_each(|it| in_order(Ok(it), out, output))
            }
            Err(failure) => in_order(Err(failure), out, output),
        })
    }

    /// Puts the output in place, and returns the highest status of any puzzle.
    pub fn finish(self) -> Result<Status> {
        self.output.finish(self.extent)?;
        Ok(self.status)
    }
}
