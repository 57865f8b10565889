//! The canonical form of a board, which all its disguises share.
//!
//! A disguise may relabel the digits, reorder the bands, the stacks, the rows of a band and the
//! columns of a stack, and transpose a board whose boxes are square. The form is the disguise that
//! sorts first when read row by row with holes as 0. [`search`] finds it a row at a time, [`opening`]
//! gives that search a head start on full grids, [`small`] brings it a 4x4 or a 6x6, and [`Classes`]
//! remembers forms.

mod classes;
mod columns;
mod opening;
mod search;
mod small;

pub use classes::Classes;

use super::{Board, Disguise, PuzzleError, Shape};

/// Nine values, one for each column.
type Row = [u8; 9];

/// A board's nine rows and then its nine columns, which are the rows of its transpose.
/// Lines `3 * k` to `3 * k + 2` make a band.
type Lines = [Row; 18];

/// The minimal lexicographic form of a board. Two boards have the same form exactly when one
/// is the other in disguise.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Canonical(Board);

impl Canonical {
    /// The form as a board.
    pub fn to_board(&self) -> Board {
        self.0.clone()
    }

    /// Whether boards of this shape have one: those of 4x4, 6x6 and 9x9 do.
    pub(crate) fn exists_for(shape: Shape) -> bool {
        shape == Shape::CLASSIC || small::fits(shape)
    }
}

impl Board {
    /// The board's canonical form: of all the boards that relabelling digits, swapping rows,
    /// columns, bands or stacks, and transposing can make, the one that sorts first, holes as 0.
    ///
    /// The board is a 4x4, a 6x6 or a 9x9. It need not have a solution, or even keep the rules. A 6x6
    /// keeps the shape of its boxes, and so is not transposed.
    ///
    /// ```
    /// use sudoku_dlx::{Board, Cell, Digit, Shape};
    ///
    /// let mut board = Board::empty(Shape::CLASSIC);
    /// board.set(Cell::new(2, 4), Digit::new(7));
    /// let form = board.canonical()?.to_board();
    /// assert_eq!(form.to_string(), ".".repeat(80) + "1");
    /// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
    /// ```
    pub fn canonical(&self) -> Result<Canonical, PuzzleError> {
        Ok(self.canonical_disguise()?.0)
    }

    /// The form, and a disguise that gives the board that form.
    pub(crate) fn canonical_disguise(&self) -> Result<(Canonical, Disguise), PuzzleError> {
        if small::fits(self.shape()) {
            let disguise = small::disguise(self);
            return Ok((Canonical(disguise.board(self)), disguise));
        }
        let values = self.as_classic().ok_or(PuzzleError::NoCanonicalForm(self.shape()))?;
        let mut lines: Lines = [[0; 9]; 18];
        for row in 0..9 {
            for column in 0..9 {
                lines[row][column] = values[row * 9 + column];
                lines[9 + column][row] = values[row * 9 + column];
            }
        }
        let (form, reading) = search::smallest(&lines, true);
        Ok((Canonical(Board::classic(form)), reading.disguise()))
    }
}

/// Nine values under 16 as one number that sorts as they do: a nibble each, the first on top.
fn sort_key(values: Row) -> u64 {
    values.into_iter().fold(0, |key, value| key << 4 | u64::from(value))
}

/// What `table` holds at each of `indices`. Unlike `array::map`, it always inlines and unrolls.
#[inline(always)]
fn look_up(table: &[u8], mut indices: Row) -> Row {
    for index in &mut indices {
        *index = table[usize::from(*index)];
    }
    indices
}

/// The items whose key is the smallest offered so far.
struct Leaders<T> {
    key: u64,
    items: Vec<T>,
}

impl<T> Leaders<T> {
    /// Enough for most boards never to need more.
    const ROOM: usize = 32;

    fn new() -> Self {
        Self { key: u64::MAX, items: Vec::with_capacity(Self::ROOM) }
    }

    fn clear(&mut self) {
        self.key = u64::MAX;
        self.items.clear();
    }

    #[inline]
    fn offer(&mut self, key: u64, item: T) {
        if key < self.key {
            self.key = key;
            self.items.clear();
        }
        if key == self.key {
            self.items.push(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Board, Generator, Recipe, cover::Random};

    #[test]
    fn the_disguise_of_a_form_makes_that_form_and_keeps_a_grid_whole() {
        let grids = Generator::new(Recipe::default(), 1).unwrap().puzzles(0..164).unwrap();
        for (number, made) in grids.iter().enumerate() {
            let (mut random, mut values) = (Random::new(1, number as u64), [0; 81]);
            for (value, &digit) in values.iter_mut().zip(made.solution.values()) {
                // Every other board breaks the rules.
                let digit = if number % 2 == 0 { digit } else { 1 + random.below(9) as u8 };
                *value = digit * u8::from(random.below(81) < number / 2);
            }
            let board = Board::classic(values);
            let (_, disguise) = board.canonical_disguise().unwrap();
            assert_eq!(disguise.board(&board), board.canonical().unwrap().to_board());
            assert!(disguise.board(&made.solution).is_solved(), "{board}");
        }
    }
}
