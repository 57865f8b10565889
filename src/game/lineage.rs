//! Which of two saves of one game to keep.

use super::{Game, Status};

impl Game {
    /// The name of a player who gives none.
    pub const NAMELESS: &str = "Player";

    /// Whether this is the game `other`, as it was or played on, so that it can take its place and
    /// lose no move, hint or result. Time spent looking at an unsolved board makes no difference.
    pub fn includes(&self, other: &Self) -> bool {
        let players = [self.player.as_str(), other.player.as_str()];
        self.puzzle == other.puzzle
            && (players[0] == players[1] || players.contains(&Self::NAMELESS))
            && self.moves.starts_with(&other.moves)
            && other.hints <= self.hints
            && (self.revealed || !other.revealed)
            && (other.status() != Status::Solved || other.clock.elapsed() == self.clock.elapsed())
    }
}
