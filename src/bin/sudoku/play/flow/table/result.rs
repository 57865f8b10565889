//! What is said when the board is full.

use sudoku_dlx::game::{Game, Standing};

use super::Table;
use crate::play::{
    frontend::{Answer, GameView, Tone},
    picture::Picture,
    words::{self, counted},
};

impl Table<'_, '_> {
    pub(super) fn congratulate(&mut self) -> Answer<()> {
        let (game, standings) = (&self.game, Standing::of(&self.visit.past_games()));
        let mut sentences = vec![verdict(game)];
        sentences.extend(ranking(game, &standings));
        let picture = &Picture::of_game(game);
        let view = GameView { game, picture, question: None, warns: false, paused: false };
        self.visit.ui.finish(&view, Tone::Good.says(sentences.join(" ")))
    }
}

fn verdict(game: &Game) -> String {
    let help = match game.hints_taken() {
        _ if game.moves().is_empty() => return "This board is already full, and correct.".into(),
        0 => String::new(),
        hints => format!(" with {}", counted(hints as usize, "hint")),
    };
    let (time, player) = (words::clock(game.clock().elapsed()), words::name(game));
    format!("Solved in {time}{help}, and all correct. Well done, {player}!")
}

/// How the time compares with `standings`, in which it is already counted.
fn ranking(game: &Game, standings: &[Standing]) -> Option<String> {
    if game.was_revealed() {
        return Some("You saw the solution, so the time is not ranked.".to_owned());
    }
    let standing = standings.iter().find(|standing| standing.covers(game))?;
    let (kind, best) = (words::kind(game.level(), game.shape()), standing.best());
    // Saved times are cut to the millisecond.
    let is_best = best.as_millis() >= game.clock().elapsed().as_millis();
    Some(match standing.times.len() {
        _ if game.moves().is_empty() => return None,
        1 => format!("That is your first {kind}."),
        _ if is_best => format!("That is your new best time for {kind}!"),
        _ => format!("Your best for {kind} is {}.", words::clock(best)),
    })
}
