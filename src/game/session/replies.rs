//! What is said of moves that are made, refused or taken back.

use super::{Session, Waiting};
use crate::{
    game::{
        Game, GameError, Highlight, Move, Status, Tone,
        words::{counted, listed},
    },
    grid::Cell,
    rules::House,
};

/// More cells than this are counted, and not named.
const MOST_CELLS_NAMED: usize = 4;

impl Session {
    /// Makes `moves` as one, or says why not.
    pub(super) fn make(&mut self, moves: Vec<Move>) {
        let complete_before = self.game.complete_houses();
        match self.game.play_all(&moves) {
            Ok(()) => self.board_changed(Waiting::Reply(moves, complete_before)),
            Err(refusal) => self.refuse(&refusal, &moves),
        }
    }

    pub(super) fn refuse(&mut self, refusal: &GameError, moves: &[Move]) {
        let mut cause = refusal.to_string();
        if let GameError::Breaks(violation) = refusal {
            // A rule's own words would tell of digits that were only tried.
            let cells = cells_of(moves);
            if cells.len() > 1 && violation.cells.iter().any(|cell| cells.contains(cell)) {
                cause = "these cells cannot all hold that number. A note can go in each".to_owned();
            } else {
                self.board.highlight(violation.cells.clone(), Highlight::Obstacle);
            }
        }
        self.say(Tone::Bad, format!("Not allowed: {cause}"));
    }

    pub(super) fn reply(&mut self, moves: &[Move], complete_before: &[House]) {
        let Some(&last) = moves.last().filter(|_| self.game.status() != Status::Solved) else {
            return;
        };
        let mut completed = self.game.complete_houses();
        completed.retain(|house| !complete_before.contains(house));
        let (done, cells) = (describe(moves), cells_of(moves));
        let mut wrong = self.game.mistakes();
        wrong.retain(|cell| self.warns && cells.contains(cell));
        let place = place(&cells);
        let (tone, text) = match last {
            Move::Write(_, digit) if !wrong.is_empty() => {
                (Tone::Bad, format!("Careful: {digit} in {} is wrong", listed(wrong)))
            }
            Move::Write(..) if !completed.is_empty() => {
                (Tone::Good, format!("{done}. That completes {}!", listed(completed)))
            }
            Move::Note(cell, _) if cells.len() == 1 && !self.game.notes(cell).is_empty() => {
                (Tone::Neutral, format!("Notes in {cell}: {}", listed(self.game.notes(cell))))
            }
            Move::Corner(cell, _) if cells.len() == 1 && !self.game.corners(cell).is_empty() => {
                let notes = listed(self.game.corners(cell));
                (Tone::Neutral, format!("Corner notes in {cell}: {notes}"))
            }
            Move::Colour(cell, colour) if self.game.colours(cell).contains(colour) => {
                (Tone::Neutral, format!("Coloured {place} {}", colour.name()))
            }
            Move::Restart => (Tone::Neutral, format!("{done}. Undo brings your moves back")),
            _ => (Tone::Neutral, done),
        };
        self.say(tone, text);
    }

    /// Undoes or redoes.
    pub(super) fn retrace(&mut self, step: fn(&mut Game) -> Option<Move>, [verb, done]: [&str; 2]) {
        let made = self.game.made;
        step(&mut self.game);
        let text = match &self.game.moves[made.min(self.game.made)..made.max(self.game.made)] {
            [] => format!("There is nothing to {verb}"),
            moves => format!("{done}: {}", describe(moves)),
        };
        self.say(Tone::Neutral, text);
        self.board_changed(Waiting::Marks);
    }
}

fn cells_of(moves: &[Move]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for cell in moves.iter().filter_map(|action| action.cell()) {
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}

fn place(cells: &[Cell]) -> String {
    if cells.len() > MOST_CELLS_NAMED { counted(cells.len(), "cell") } else { listed(cells) }
}

/// Moves that were made as one. Those before the last only make way for it, or are of its kind.
fn describe(moves: &[Move]) -> String {
    let place = place(&cells_of(moves));
    match moves[moves.len() - 1] {
        Move::Write(_, digit) => format!("wrote {digit} in {place}"),
        Move::Remove(_) => format!("cleared {place}"),
        Move::Note(..) => format!("changed the notes in {place}"),
        Move::Corner(..) => format!("changed the corner notes in {place}"),
        Move::Colour(..) => format!("changed the colours of {place}"),
        Move::FillNotes => "filled in the notes".to_owned(),
        Move::ClearNotes => "cleared the notes".to_owned(),
        Move::ClearCorners => "cleared the corner notes".to_owned(),
        Move::ClearColours => "cleared the colours".to_owned(),
        Move::Restart => "restarted from the givens".to_owned(),
    }
}
