//! The list of commands, and the options that all of them take.

use anyhow::{Result, bail};
use clap::{ColorChoice, Parser, Subcommand};
use sudoku_dlx::grid::Notation;

use crate::{commands, console, interrupt, options, status::Status, threads};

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

    /// How to name cells: C5, or r5c3
    #[arg(
        long,
        global = true,
        help_heading = "General",
        value_name = "NAME",
        default_value = "a1",
        ignore_case = true
    )]
    #[arg(value_parser = options::named(Notation::ALL, Notation::name))]
    notation: Notation,
}

// Building only the chosen command's arguments shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Make puzzles, each with exactly one solution and none repeated
    Create(commands::create::Create),
    /// Print each puzzle's solution, and check that it is the only one
    Solve(commands::solve::Solve),
    /// Count each puzzle's solutions; N+ means that counting stopped at the limit
    Count(commands::count::Count),
    /// Rate how hard each puzzle is for a person
    Rate(commands::rate::Rate),
    /// Show how a person can solve each puzzle, step by step
    Explain(commands::explain::Explain),
    /// Find true candidates, redundant clues, symmetry, backdoor and techniques
    Inspect(commands::inspect::Inspect),
    /// Validate full or partial boards, and name every clash
    Check(commands::check::Check),
    /// Rewrite puzzles in another format
    Convert(commands::convert::Convert),
    /// Play in the terminal, with notes, hints, saves and best times
    Play(crate::play::Play),
    /// Print each puzzle's canonical form, or drop repeats in disguise
    Canon(commands::canon::Canon),
    /// Print random equivalents of each puzzle
    Shuffle(commands::shuffle::Shuffle),
    /// Lay puzzles out as pages, in a PDF or an SVG
    Print(Box<commands::print::Print>),

    /// Solve any exact-cover problem, written in the text format of Knuth's DLX programs
    Cover(commands::cover::Cover),
    /// Measure puzzles a second for each engine and thread count, and check the answers
    Bench(commands::bench::Bench),
    /// Print completions for a shell
    Completions(commands::completions::Completions),
    /// Print the manual page
    Man(commands::man::Man),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        console::configure(self.quiet, self.color, self.notation);
        // Scripts run `solve` once for each puzzle. Its runner catches signals and starts threads
        // only if there is more than one.
        let may_be_brief = matches!(&self.command, Command::Solve(it) if it.may_be_brief());
        if may_be_brief {
            interrupt::put_off();
        }
        if !may_be_brief || self.threads.is_some() {
            threads::start(self.threads.map(usize::from));
        }
        match self.command {
            Command::Create(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Rate(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Play(_) if self.notation != Notation::A1 => {
                bail!("the game letters its columns, so it takes no other --notation")
            }
            Command::Play(command) => command.run(),
            Command::Canon(command) => command.run(),
            Command::Shuffle(command) => command.run(),
            Command::Print(command) => command.run(),

            Command::Cover(command) => command.run(),
            Command::Bench(command) => command.run(self.threads.map(usize::from)),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
