//! The `sudoku` command line.

mod batch;
mod boxes;
mod cli;
mod commands;
mod console;
mod input;
mod interrupt;
mod options;
mod output;
mod play;
mod progress;
mod proper;
mod source;
mod status;

use std::process::ExitCode;

use clap::Parser;

use crate::{cli::Cli, output::PipeClosed, status::Status};

fn main() -> ExitCode {
    let status = Cli::parse().run().unwrap_or_else(|error| {
        if error.is::<PipeClosed>() {
            return Status::Done;
        }
        console::error(format_args!("{error:#}"));
        Status::Failed
    });
    interrupt::exit_code().unwrap_or(status as u8).into()
}
