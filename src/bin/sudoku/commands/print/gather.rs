//! Checks and rates puzzles in parallel, and gathers them for printing.

use std::sync::Arc;

use anyhow::{Result, ensure};
use sudoku_dlx::{
    answer::{Answer, Failure, Prepare, Question},
    print::Entry,
};

use super::Print;
use crate::{batch::Runner, console, interrupt, output::Output, status::Status};

/// An entry, and the file that it came from.
pub struct Gathered {
    pub file: Arc<str>,
    pub entry: Entry,
}

/// Reads all of the input, prepares it as `question` says, and hands it to `write`.
pub fn run(
    print: &Print,
    question: Prepare,
    output: Output,
    write: impl FnOnce(Vec<Gathered>, &mut Output) -> Result<()>,
) -> Result<Status> {
    let mut runner = Runner::new("checking", &print.batch.input, &print.batch.search, output)?;
    let caption = if print.bare.is_on { "" } else { "; its caption says so" };
    let mut gathered = Vec::new();
    runner.run(
        |like, solver| question.batch_len(like, solver),
        |records, solver, _| {
            question.ask_batch(records.iter().map(|it| &it.puzzle), solver).collect()
        },
        |item, out, _| {
            let prepared = match item {
                Ok((record, prepared)) => {
                    match prepared.failure() {
                        Some(failure) if failure.is_stopped() => {}
                        Some(failure) => {
                            let (status, flaw) = flaw(failure);
                            out.fail(record, status, format_args!("{flaw}{caption}"));
                        }
                        None => prepared.warning().into_iter().for_each(|it| out.warn(record, it)),
                    }
                    prepared
                }
                Err(why) => question.refused(why),
            };
            gathered.push(Gathered { file: out.file().clone(), entry: prepared.entry });
            Ok(())
        },
    )?;
    if !interrupt::stop().is_raised() {
        ensure!(
            gathered.iter().any(|it| it.entry.picture().is_some()),
            "there is no puzzle to print"
        );
        write(gathered, &mut runner.output)?;
    }
    runner.finish()
}

/// What keeps a puzzle from being a sound one, and the status that this brings.
fn flaw(failure: &Failure) -> (Status, String) {
    let flaw = match failure {
        Failure::Several => return (Status::Done, "the puzzle has several solutions".into()),
        Failure::NoSolution(None) => "the puzzle has no solution".into(),
        Failure::NoSolution(_) => format!("the puzzle has {}", failure.text(console::notation())),
        Failure::CutShort(..) => "the puzzle is unchecked, as it ran past --timeout".into(),
        Failure::Unsupported(reason) => reason.clone(),
        _ => format!("the puzzle is unchecked: {failure}"),
    };
    (failure.into(), flaw)
}
