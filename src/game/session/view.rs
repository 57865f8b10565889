//! All that a front end shows of a game.

use serde::Serialize;

use super::Session;
use crate::{
    game::{BoardView, Message, Status, clock::milliseconds},
    logic::Level,
};

/// A game as it is to be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct View {
    /// The player's board with the marks of the last command, or the solution once it is revealed.
    pub board: BoardView,
    /// The reply to the last command.
    pub messages: Vec<Message>,
    /// A question to be answered with yes or no. Any other command drops it.
    pub question: Option<&'static str>,
    /// The player's name.
    pub player: String,
    /// The [kind](crate::game::Game::kind) of puzzle, in words.
    pub kind: String,
    /// The name of its [level](crate::game::Game::level).
    pub level: Option<&'static str>,
    /// Whether the game goes on, or how it ended.
    pub status: Status,
    /// The time on the clock. It runs on while the game is neither over nor paused.
    pub elapsed_ms: u64,
    /// Whether the player has stopped the clock. The board should then be hidden.
    pub paused: bool,
    /// How many holes are left.
    pub to_go: usize,
    /// How many hints the player has been given.
    pub hints: u32,
    /// Whether a wrong digit is marked as soon as it is written.
    pub warns: bool,
    /// Whether there is a move to take back.
    pub can_undo: bool,
    /// Whether there is a move to make again.
    pub can_redo: bool,
}

impl Session {
    /// The game as it is to be shown now.
    pub fn view(&self) -> View {
        let (game, status) = (&self.game, self.game.status());
        View {
            board: self.board.clone(),
            messages: self.messages.clone(),
            question: self.offer.as_ref().map(|offer| offer.question),
            player: game.player().to_owned(),
            kind: game.kind(),
            level: game.level().map(Level::name),
            status,
            elapsed_ms: milliseconds(game.clock().elapsed()),
            paused: game.paused,
            to_go: game.to_go(),
            hints: game.hints_taken(),
            warns: self.warns,
            can_undo: status != Status::Solved && game.made > 0,
            can_redo: game.made < game.moves.len(),
        }
    }
}
