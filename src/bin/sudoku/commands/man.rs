//! `sudoku man`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_mangen::Man as Page;

use crate::{cli::Cli, options::OutputOptions, output::Output, status::Status};

const EXAMPLES: &str = "\
Examples:
  sudoku man | man -l -
  sudoku man --output ~/.local/share/man/man1/sudoku.1";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {
    #[command(flatten)]
    output: OutputOptions,
}

impl Man {
    pub fn run(self) -> Result<Status> {
        let (output, mut roff) = (Output::open(&self.output)?, Vec::new());
        let mut cli = Cli::command().disable_help_subcommand(true);
        cli.build();
        let page = Page::new(cli.clone());
        page.render_title(&mut roff)?;
        page.render_name_section(&mut roff)?;
        page.render_synopsis_section(&mut roff)?;
        page.render_options_section(&mut roff)?;
        // One page holds every command, so that installing it is one file.
        roff.extend(b".SH COMMANDS\n");
        for command in cli.get_subcommands_mut() {
            roff.extend(format!(".SS sudoku {}\n", command.get_name()).bytes());
            verbatim(&command.render_help().to_string(), &mut roff);
        }
        roff.extend(b".SH NOTES\n");
        verbatim(&cli.get_after_help().map(ToString::to_string).unwrap_or_default(), &mut roff);
        output.write_only(&roff).map(|()| Status::Done)
    }
}

fn verbatim(text: &str, roff: &mut Vec<u8>) {
    roff.extend(b".nf\n");
    for line in text.lines() {
        roff.extend(format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-")).bytes());
    }
    roff.extend(b".fi\n");
}
