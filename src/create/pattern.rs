//! The cells that are to hold a puzzle's clues, such as those of a heart or a letter.

use std::{fmt, io::Read, str::FromStr};

use encoding_rs_io::DecodeReaderBytes;

use crate::grid::{Board, Cell, ParseError, Puzzle, Shape};

/// No pattern takes more bytes than this, in any format.
const MAX_BYTES: u64 = 1 << 20;

/// The cells that are to hold the clues of a puzzle.
///
/// It is read from a board in any format, or from a mask of `x` and `.` in any such layout.
///
/// ```
/// use sudoku_dlx::{Generator, Recipe, create::Pattern};
///
/// let pattern: Pattern = "x..x\n.xx.\n.xx.\nx..x".parse()?;
/// let made = Generator::new(Recipe::new(pattern.shape()).pattern(pattern.clone()), 1)?.puzzle(0)?;
/// assert_eq!(Pattern::from(made.puzzle.givens()), pattern);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    shape: Shape,
    /// For each cell in reading order, whether it holds a clue.
    is_clue: Vec<bool>,
}

impl Pattern {
    /// Reads the one board or mask that `input` holds.
    pub fn read(input: impl Read) -> Result<Self, ParseError> {
        let mut bytes = Vec::new();
        let read = DecodeReaderBytes::new(input).take(MAX_BYTES).read_to_end(&mut bytes);
        if read.map_err(|error| ParseError::new(error.to_string()))? as u64 == MAX_BYTES {
            return Err(ParseError::new(
                "a pattern is one board, and this is over a megabyte long",
            ));
        }
        String::from_utf8_lossy(&bytes).parse()
    }

    /// The shape of the board that it was drawn on.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether `cell` holds a clue.
    ///
    /// # Panics
    /// If the cell is not on the board.
    pub fn contains(&self, cell: Cell) -> bool {
        self.is_clue[self.shape.index_of(cell)]
    }

    /// The indices of the cells that hold a clue.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.is_clue.len()).filter(|&index| self.is_clue[index])
    }
}

impl From<&Board> for Pattern {
    fn from(board: &Board) -> Self {
        let is_clue = board.values().iter().map(|&value| value != 0).collect();
        Self { shape: board.shape(), is_clue }
    }
}

/// Shows the mask, a row to a line.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.is_clue.chunks(self.shape.columns()).try_for_each(|row| {
            writeln!(f, "{}", String::from_iter(row.iter().map(|&it| if it { 'x' } else { '.' })))
        })
    }
}

impl FromStr for Pattern {
    type Err = ParseError;

    /// A board may have `x` for a hole, so the text is a mask only if no row of it has a digit.
    /// A mask is read as the board that has 1 for each `x`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_mark = |symbol: char| symbol.eq_ignore_ascii_case(&'x');
        let is_letter = |symbol: char| symbol.is_alphabetic() && !is_mark(symbol);
        let is_row = |line: &&str| !line.contains(is_letter) && !line.starts_with('#');
        let mut rows = text.lines().filter(is_row);
        let is_mask = rows.clone().any(|row| row.contains(is_mark))
            && !rows.any(|row| row.contains(|symbol| matches!(symbol, '1'..='9')));
        let as_board = |line: &str| match is_mask && is_row(&line) {
            true => line.replace(is_mark, "1"),
            false => line.to_owned(),
        };
        let puzzle = String::from_iter(text.split_inclusive('\n').map(as_board)).parse::<Puzzle>();
        Ok(puzzle.map_err(|error| ParseError::new(error.to_string()))?.givens().into())
    }
}
