//! `sudoku play`.
//!
//! ```text
//! sudoku_dlx::game     commands and their replies, hints, saves and best times
//!   flow/              menus, and the order of the screens
//!     frontend.rs      what the flow asks of a front end
//!       screen/  plain/
//! sudoku_dlx::text::lattice     walls, cages, lines and dots as characters
//! ```

mod flow;
mod frontend;
mod legend;
mod page;
mod plain;
mod screen;
mod typed;

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use clap::Args;
use sudoku_dlx::{
    Solver,
    game::Tone,
    logic::Level,
    options::InputOptions,
    rules::{Task, Variant},
    text::Alphabet,
};

use self::{
    flow::{Presets, Saves, Visit},
    frontend::{Frontend, Leave},
    plain::Plain,
    screen::Screen,
};
use crate::{
    brought::Brought,
    interrupt,
    options::{self, ShapeOptions},
    output::PipeClosed,
    status::Status,
};

/// How often a front end that is waiting looks at the clock, and for a signal.
const TICK: Duration = Duration::from_millis(100);

const TAGLINE: &str = "Every row, column and box holds each number once.";

const EXAMPLES: &str = "\
Examples:
  sudoku play
  sudoku play --difficulty hard
  sudoku play --size 4 --name Ada
  sudoku play --variant killer
  sudoku play --plain puzzle.txt

Every move is saved. Set SUDOKU_HOME to choose the folder.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |arg| arg.help("Start at once with a board of this many rows, from 4 to 49")))]
pub struct Play {
    /// Start at once with the first puzzle of this file, in any format, or with that of a link or a line
    #[arg(value_name = "FILE", conflicts_with = "difficulty")]
    file: Option<PathBuf>,

    /// Type commands, one a line: for screen readers and pipes
    #[arg(long)]
    plain: bool,

    /// The player's name [default: the one that was last given]
    #[arg(long, value_parser = name)]
    name: Option<String>,

    /// Start at once with a puzzle of this level
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = options::named(Level::ALL, Level::name))]
    difficulty: Option<Level>,

    /// Start at once with a puzzle of these variants, or add their rules to FILE
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true, value_parser = options::named(Variant::ALL, Variant::name))]
    variant: Vec<Variant>,

    /// Start at once with today's puzzle, which is the same for everyone
    #[arg(long, conflicts_with_all = ["file", "difficulty", "size", "boxes", "seed", "variant"])]
    daily: bool,

    #[command(flatten)]
    shape: ShapeOptions,

    /// Get the same puzzles each time [default: a seed from the operating system]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The symbols of the digits in order, where FILE leaves that open, such as 0-F
    #[arg(long, value_name = "SYMBOLS", requires = "file")]
    alphabet: Option<Alphabet>,

    /// Play FILE by its typed rules alone, though it has more in words or drawings
    #[arg(long, requires = "file")]
    typed_rules_only: bool,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        // Signals are caught from here on, so that they end the game in good order.
        let interrupt = interrupt::stop();
        let brought = self.file.as_deref().map(|path| self.read(path)).transpose()?;
        let mut saves = Saves::open();
        let leave = if self.plain || !self.has_terminal() {
            let mut plain = Plain::new().context("cannot start the game")?;
            self.visit(&mut plain, &mut saves, brought)?
        } else {
            let in_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
            let mut screen = Screen::open(saves.settings.theme.as_deref(), in_colour)
                .context("cannot use the terminal; try --plain")?;
            let leave = self.visit(&mut screen, &mut saves, brought)?;
            if let Some(theme) = screen.chosen_theme {
                saves.remember(&mut screen, |settings| settings.theme = Some(theme.to_owned()));
            }
            leave
        };
        match leave {
            Leave::Failed(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(PipeClosed)?,
            Leave::Failed(error) => Err(error).context("the game cannot go on")?,
            // In raw mode Ctrl-C is only a key. As a signal it sets the exit code.
            Leave::Interrupted if !interrupt.is_raised() => {
                signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
            }
            _ => {}
        }
        saves.say_goodbye();
        Ok(Status::Done)
    }

    fn visit(
        &self,
        ui: &mut dyn Frontend,
        saves: &mut Saves,
        brought: Option<Brought>,
    ) -> Result<Leave> {
        let presets = Presets {
            name: self.name.clone(),
            daily: self.daily,
            level: self.difficulty,
            variants: self.variant.clone(),
            shape: self.shape.shape_with(&self.variant)?,
            seed: self.seed.unwrap_or_else(options::random_seed),
        };
        if brought.as_ref().is_some_and(|it| it.has_more) {
            ui.tell(Tone::Neutral.says("The file holds more than one puzzle. This is the first"));
        }
        Ok(Visit::new(ui, saves, presets).run(brought.map(|it| it.puzzle)))
    }

    /// Whether there is a screen to draw on and a keyboard to listen to. When standard input
    /// brings the puzzle, keys still come from the terminal.
    fn has_terminal(&self) -> bool {
        let has_keys = io::stdin().is_terminal() || self.file.as_deref() == Some(Path::new("-"));
        has_keys && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|it| it != "dumb")
    }

    fn read(&self, path: &Path) -> Result<Brought> {
        let (variants, own): (Vec<Variant>, Vec<Variant>) =
            self.variant.iter().partition(|variant| variant.rules().is_some());
        let options = InputOptions {
            shape: self.shape.into(),
            alphabet: self.alphabet.clone(),
            variants,
            typed_rules_only: self.typed_rules_only,
        };
        let reading = options.validate()?.within(&Solver::new().stop_on(interrupt::stop().clone()));
        let brought = Brought::read(path, &reading)?;
        brought.must_support(Task::Playing)?;
        own.into_iter().try_for_each(|variant| brought.must_be(variant))?;
        Ok(brought)
    }
}

fn name(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or(typed::BLANK_NAME)
}
