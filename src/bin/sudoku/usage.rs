//! Parses the arguments. Help and errors obey `--color`, and quote no control character.

use std::{env, ffi::OsString, mem::ManuallyDrop};

use clap::{ColorChoice, CommandFactory, FromArgMatches, ValueEnum, error::ErrorKind};

use crate::{cli::Cli, console};

/// Exits after showing help, or an error.
pub fn parse() -> Cli {
    let arguments = Vec::from_iter(env::args_os());
    try_parse(named_command(&arguments), &arguments).unwrap_or_else(|_| {
        // An error quotes the arguments, so it is made again from ones that are safe to print.
        let safe = arguments.iter().map(|it| console::printable(&it.to_string_lossy()).into());
        let safe = Vec::from_iter(safe);
        let error = try_parse(command(&safe), &safe).err().unwrap_or_else(|| {
            let message = "an argument holds a control character, or is not UTF-8";
            command(&arguments).error(ErrorKind::InvalidValue, message)
        });
        error.exit()
    })
}

fn try_parse(command: clap::Command, arguments: &[OsString]) -> Result<Cli, clap::Error> {
    // Freeing the parser would be a twentieth of a short run's work.
    let mut command = ManuallyDrop::new(command);
    Cli::from_arg_matches_mut(&mut command.try_get_matches_from_mut(arguments)?)
}

/// A parser for just the command that the first argument names, if it names one. That spares
/// copying the general options to all the others, but its help and errors are not fit to show.
fn named_command(arguments: &[OsString]) -> clap::Command {
    let all = ManuallyDrop::new(Cli::command());
    let Some(named) = arguments.get(1).and_then(|name| all.find_subcommand(name)) else {
        return ManuallyDrop::into_inner(all);
    };
    let general = all.get_arguments().cloned();
    clap::Command::new("sudoku")
        .disable_help_subcommand(true)
        .args(general)
        .subcommand(named.clone())
}

fn command(arguments: &[OsString]) -> clap::Command {
    Cli::command().color(colour(arguments).unwrap_or_default())
}

/// The last `--color`. The parser shows help as soon as it meets `--help`, so it cannot be asked.
fn colour(arguments: &[OsString]) -> Option<ColorChoice> {
    let options = arguments.split(|argument| argument == "--").next()?;
    (0..options.len()).rev().find_map(|index| {
        let value = match options[index].to_str()?.strip_prefix("--color")? {
            "" => options.get(index + 1)?.to_str()?,
            rest => rest.strip_prefix('=')?,
        };
        ColorChoice::from_str(value, false).ok()
    })
}
