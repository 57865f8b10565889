//! What a player can ask for during a game.

use std::str::FromStr;

use crate::{
    game::{Colour, Edit, Entry, Move},
    grid::{Cell, Digit, ParseError},
};

/// What a player can ask for during a game.
///
/// It parses from a move as a save spells it, such as `write C5 7`, or from the words given here.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Change the board or the notes.
    Play(Move),
    /// `clear-corners + clear-notes`: make several moves as one.
    PlayAll(Vec<Move>),
    /// Change one or more cells as one move: `put A1,B5 7`, `note A1,B5 7`, `corner A1,B5 7` or
    /// `colour A1,B5 red`; or `erase A1,B5` with `digit`, `note`, `corner` or `colour`.
    Edit(Edit, Vec<Cell>),
    /// `undo`.
    Undo,
    /// `redo`.
    Redo,
    /// Give help that needs the solution.
    Help(Help),
    /// `yes` or `no`, to the [question](super::View::question).
    Reply(bool),
    /// `warn on` or `warn off`: whether a wrong digit is marked as soon as it is written.
    Warn(bool),
    /// `pause`: stop the clock until the next command.
    Pause,
    /// `resume`: run the clock, on the player's own board.
    Resume,
}

/// The commands that need the puzzle to have a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Help {
    /// `hint`: the technique; again for where; again for why.
    Hint,
    /// `check`: mark each of the player's digits as right or wrong.
    Check,
    /// `rewind`: go back to before the first mistake.
    Rewind,
    /// `reveal`: give up, and see the solution.
    Reveal,
    /// `offer-reveal`: ask first, and reveal after a yes.
    OfferReveal,
}

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(match text {
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "hint" => Self::Help(Help::Hint),
            "check" => Self::Help(Help::Check),
            "rewind" => Self::Help(Help::Rewind),
            "reveal" => Self::Help(Help::Reveal),
            "offer-reveal" => Self::Help(Help::OfferReveal),
            "yes" | "no" => Self::Reply(text == "yes"),
            "warn on" | "warn off" => Self::Warn(text == "warn on"),
            "pause" => Self::Pause,
            "resume" => Self::Resume,
            _ => Move::read(text)
                .map(Self::Play)
                .or_else(|| read_edit(text))
                .or_else(|| {
                    text.split('+').map(Move::read).collect::<Option<_>>().map(Self::PlayAll)
                })
                .ok_or_else(|| ParseError::new(format_args!("{text:?} is not a command")))?,
        })
    }
}

fn read_edit(text: &str) -> Option<Command> {
    let [verb, cells, what] = Vec::from_iter(text.split_whitespace())[..] else { return None };
    let cells = cells.split(',').map(|name| name.parse().ok()).collect::<Option<Vec<Cell>>>()?;
    let digit = what.parse().ok().and_then(Digit::new);
    let edit = match (verb, what) {
        ("put", _) => Edit::Put(digit?),
        ("note", _) => Edit::Note(digit?),
        ("corner", _) => Edit::Corner(digit?),
        ("colour", _) => Edit::Colour(Colour::named(what)?),
        ("erase", "digit") => Edit::Erase(Entry::Digit),
        ("erase", "note") => Edit::Erase(Entry::Note),
        ("erase", "corner") => Edit::Erase(Entry::Corner),
        ("erase", "colour") => Edit::Erase(Entry::Colour),
        _ => return None,
    };
    Some(Command::Edit(edit, cells))
}
