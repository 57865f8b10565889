//! The list of commands, and the options that all of them take.

use anyhow::Result;
use clap::{ColorChoice, Parser, Subcommand};

use crate::{commands, console, status::Status};

const EXAMPLES: &str = "\
Examples:
  sudoku create --count 1000 --size 9 | sudoku solve
  sudoku create --size 16 --format pretty
  sudoku solve puzzles.txt
  sudoku rate puzzles.txt
  sudoku play
  sudoku help create

Exit codes:
  0  done
  1  a negative answer: no solution, or an invalid board
  2  bad arguments, unreadable input, or a failed read or write
  3  gave up: a time limit, or a request that could not be met";

/// Create, solve, rate, print and play Sudoku of any size, on an exact-cover engine
#[derive(Parser)]
#[command(name = "sudoku", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work on this many threads [default: one for each core]
    #[arg(long, global = true, help_heading = "General", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print no progress and no warnings
    #[arg(long, short, global = true, help_heading = "General")]
    quiet: bool,

    /// When to use colour
    #[arg(
        long,
        global = true,
        help_heading = "General",
        value_name = "WHEN",
        default_value = "auto"
    )]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Create(commands::create::Create),
    Solve(commands::solve::Solve),
    Count(commands::count::Count),
    Rate(commands::rate::Rate),
    Explain(commands::explain::Explain),
    Check(commands::check::Check),
    Convert(commands::convert::Convert),
    Play(crate::play::Play),
    Canon(commands::canon::Canon),
    Print(commands::print::Print),

    Cover(commands::cover::Cover),
    Bench(commands::bench::Bench),
    Completions(commands::completions::Completions),
    Man(commands::man::Man),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        console::configure(self.quiet, self.color);
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            if threads == 1 { pool.use_current_thread() } else { pool }.build_global()?;
        }
        match self.command {
            Command::Create(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Rate(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Canon(command) => command.run(),
            Command::Print(command) => command.run(),

            Command::Cover(command) => command.run(),
            Command::Bench(command) => command.run(self.threads.map(usize::from)),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
