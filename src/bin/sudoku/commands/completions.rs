//! `sudoku completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{cli::Cli, options::OutputOptions, output::Output, status::Status};

const EXAMPLES: &str = "\
Examples:
  sudoku completions bash > ~/.local/share/bash-completion/completions/sudoku
  sudoku completions fish > ~/.config/fish/completions/sudoku.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,

    #[command(flatten)]
    output: OutputOptions,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        let (output, mut script) = (Output::open(&self.output)?, Vec::new());
        clap_complete::generate(self.shell, &mut Cli::command(), "sudoku", &mut script);
        output.write_only(&script).map(|()| Status::Done)
    }
}
