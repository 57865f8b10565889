//! A puzzle as an exact-cover problem in Knuth's DLX text format.

use std::fmt;

use crate::{
    cover::{Colour, OptionId},
    grid::{Puzzle, PuzzleError, words::counted},
    solve::Encoding,
};

/// Displays a puzzle's whole exact-cover matrix, with no line end after it.
///
/// The items are `r3c5` for a cell, and `r3d7`, `c5d7` and `b2d7` for a digit in a row, a column
/// and a box. There is an option for each digit that a cell itself allows, so the problem has the
/// same solutions as the puzzle.
///
/// A variant adds items and options of its own, with colours. If they would be
/// [too many](Dlx::text), the text is only a comment that says so.
///
/// ```
/// use sudoku_dlx::text::Dlx;
///
/// let text = Dlx(&"1..4..1..1..4..1".parse()?).to_string();
/// assert_eq!(text.lines().nth(2), Some("r1c1 r1d1 c1d1 b1d1"));
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dlx<'p>(pub &'p Puzzle);

impl Dlx<'_> {
    /// What it displays. Fails only if the matrix is [too large](PuzzleError::MatrixTooLarge).
    pub fn text(self) -> Result<String, PuzzleError> {
        let encoding = Encoding::of_puzzle(self.0)?;
        let (matrix, names) = (&encoding.matrix, encoding.item_names(self.0));
        let (primary, secondary) = names.split_at(matrix.primary_count());
        let mut text = format!("| {}\n{}", title(self.0), primary.join(" "));
        if !secondary.is_empty() {
            text += &format!(" | {}", secondary.join(" "));
        }
        for option in 0..matrix.option_count() as OptionId {
            let mut separator = '\n';
            for entry in matrix.entries_of(option) {
                text.push(std::mem::replace(&mut separator, ' '));
                text += &names[matrix.entries()[entry] as usize];
                text.extend(matrix.colour(entry).map(suffix));
            }
        }
        Ok(text)
    }
}

impl fmt::Display for Dlx<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().unwrap_or_else(|cause| format!("| {cause}")))
    }
}

pub(super) fn title(puzzle: &Puzzle) -> String {
    let (shape, clues) = (puzzle.shape(), puzzle.clue_count());
    if shape.is_regular() {
        format!("{shape} Sudoku with {clues} clues")
    } else {
        format!("{} on a {}", counted(clues, "clue"), shape.title())
    }
}

/// Knuth's programs take colours of one character, so numbers come only once those run out.
fn suffix(colour: Colour) -> String {
    let signs = ('!'..='~').filter(|sign| sign.is_ascii_punctuation() && !":|".contains(*sign));
    let mut symbols = ('1'..='9').chain('A'..='Z').chain('a'..='z').chain(signs);
    symbols
        .nth(colour.get() as usize - 1)
        .map_or_else(|| format!(":{colour}"), |it| format!(":{it}"))
}
