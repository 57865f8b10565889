//! A puzzle that is being typed row by row, or pasted.

use std::time::Duration;

use sudoku_dlx::{
    Board, Cell, Digit, Puzzle, Shape, Solver,
    game::BoardView,
    text::{ReadError, ReadOptions},
};

use super::row;
use crate::{brought::is_link, play::typed};

/// How long the reader may search a pasted puzzle that has rules in words. No key is heard meanwhile.
const READING_TIME: Duration = Duration::from_secs(5);
/// No puzzle takes this much text.
const MAX_TEXT_BYTES: usize = 1 << 16;

/// A puzzle on its way in.
pub struct Draft {
    pub puzzle: Puzzle,
    /// Which rows have been typed.
    typed: Vec<bool>,
    /// The row that the next line fills.
    pub row: Option<usize>,
    pub solution: Option<Board>,
    /// The lines since the last correction. Together they may be a puzzle in any format.
    text: String,
    /// How long `text` was when the last row came in. What follows may be a new puzzle, or the
    /// rest of this one if its heading was taken for a row.
    filled_at: usize,
    /// Whether `text` holds a row that clashed, and so perhaps its correction as well.
    text_clashes: bool,
}

impl Draft {
    pub fn blank(shape: Shape) -> Self {
        let typed = vec![false; shape.size()];
        Self { typed, row: Some(0), ..Self::whole(Board::empty(shape).into()) }
    }

    pub fn whole(puzzle: Puzzle) -> Self {
        let typed = vec![true; puzzle.shape().size()];
        Self {
            puzzle,
            typed,
            row: None,
            solution: None,
            text: String::new(),
            filled_at: 0,
            text_clashes: false,
        }
    }

    /// Does [`Draft::whole`] for a puzzle that was read, which may have any board.
    fn of_read(puzzle: Puzzle) -> Result<Self, String> {
        if !puzzle.shape().is_regular() {
            return Err(format!(
                "I cannot show a {}, but sudoku solve takes it",
                puzzle.shape().title()
            ));
        }
        Ok(Self::whole(puzzle))
    }

    /// Returns whether there is now a puzzle to examine.
    pub fn replace(&mut self, new: Self) -> bool {
        *self = new;
        self.row.is_none()
    }

    /// Takes `line` as the current row, or as the end of a whole puzzle that has come line by line.
    /// Returns whether the puzzle changed.
    fn take(&mut self, line: &str) -> Result<bool, String> {
        let shape = self.puzzle.shape();
        if self.text.len() > MAX_TEXT_BYTES {
            self.forget_text();
        }
        self.text.extend([line, "\n"]);
        let digits = row::read(line, shape);
        let is_one_puzzle = |puzzle: &Puzzle| !self.text_clashes || !has_clash(puzzle, None);
        let texts = [&self.text[self.filled_at..], &self.text];
        let from_lines = || texts.into_iter().find_map(|text| read(text).ok());
        let whole = read(line).ok().or_else(|| from_lines().filter(is_one_puzzle));
        // The reader knows more layouts and alphabets, but may take one long row for a small puzzle.
        let is_meant = |puzzle: &Puzzle| digits.is_err() || puzzle.shape() == shape;
        if let Some(puzzle) = whole.filter(is_meant) {
            return Ok(self.replace(Self::of_read(puzzle)?));
        }
        match (self.row, digits) {
            _ if row::is_decoration(line, shape) => return Ok(false),
            (Some(row), Ok(digits)) => self.set_row(row, digits),
            (Some(row), Err(why)) => Err(format!("Row {} is not entered: {why}", row + 1))?,
            (None, _) => Err("Every row is in. Choose a row to correct, or clear the board")?,
        }
        Ok(true)
    }

    fn set_row(&mut self, row: usize, digits: Vec<Option<Digit>>) {
        let mut givens = self.puzzle.givens().clone();
        for (column, digit) in digits.into_iter().enumerate() {
            givens.set(Cell::new(row, column), digit);
        }
        (self.puzzle, self.solution, self.typed[row]) =
            (Puzzle::from(givens).with_rules(self.puzzle.rules()), None, true);
        if has_clash(&self.puzzle, Some(row)) {
            self.text_clashes = true;
            return;
        }
        self.row = self.typed.iter().position(|&done| !done);
        if self.row.is_none() {
            self.filled_at = self.text.len();
        }
    }

    fn forget_text(&mut self) {
        (self.text, self.filled_at, self.text_clashes) = (String::new(), 0, false);
    }

    fn select(&mut self, number: &str) -> Result<(), String> {
        self.row = Some(typed::position("row", number, self.puzzle.shape())?);
        self.forget_text();
        Ok(())
    }

    pub fn view(&self) -> BoardView {
        let shown = self.solution.as_ref().unwrap_or(self.puzzle.givens());
        BoardView::of_board(shown, &self.puzzle)
    }
}

fn read(text: &str) -> Result<Puzzle, ReadError> {
    ReadOptions::default().solver(Solver::new().timeout(READING_TIME)).one(text)
}

/// Whether any givens clash, or any in `row` if there is one.
pub fn has_clash(puzzle: &Puzzle, row: Option<usize>) -> bool {
    let mut cells = puzzle.violations().into_iter().flat_map(|broken| broken.cells);
    cells.any(|cell| row.is_none_or(|row| cell.row() == row))
}

/// Takes a pasted puzzle, some rows, or a `correction`: a row's number and perhaps its cells.
pub fn take_text(draft: &mut Draft, text: &str, correction: Option<&str>) -> Result<bool, String> {
    if let Some(correction) = correction.map(str::trim_start) {
        let (number, cells) = correction.split_once([' ', ':']).unwrap_or((correction, ""));
        draft.select(number)?;
        return if cells.is_empty() { Ok(false) } else { draft.take(cells) };
    }
    if text.trim().contains('\n') || is_link(text) {
        match read(text) {
            Ok(puzzle) => *draft = Draft::of_read(puzzle)?,
            Err(error) => {
                let shape = draft.puzzle.shape();
                let fits = |line| row::is_decoration(line, shape) || row::read(line, shape).is_ok();
                if !text.lines().all(fits) {
                    let place = error.line().map(|line| format!(" at line {line}"));
                    return Err(format!(
                        "I cannot read that{}: {error}",
                        place.unwrap_or_default()
                    ));
                }
                for line in text.lines() {
                    // The next pasted line is the next row, and never a correction of this one.
                    if draft.take(line)? {
                        draft.row = draft.typed.iter().position(|&done| !done);
                    }
                }
            }
        }
        return Ok(true);
    }
    draft.take(text.trim_matches('\n'))
}
