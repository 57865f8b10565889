//! The `sudoku` command line.

mod batch;
mod brought;
mod cli;
mod commands;
mod console;
mod input;
mod interrupt;
mod options;
mod output;
mod play;
mod progress;
mod source;
mod status;
mod system;
mod threads;
mod usage;

use std::{io, process::ExitCode};

use crate::{output::PipeClosed, status::Status};

fn main() -> ExitCode {
    system::keep_freed_memory();
    let status = usage::parse().run().unwrap_or_else(|error| {
        if error.is::<PipeClosed>() {
            return Status::Done;
        }
        console::error(format_args!("{error:#}"));
        match error.downcast_ref().map(io::Error::kind) {
            Some(io::ErrorKind::TimedOut) => Status::GaveUp,
            _ => Status::Failed,
        }
    });
    interrupt::pass_on();
    (status as u8).into()
}
