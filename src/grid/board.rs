//! A board: a digit or a hole in each cell.

use std::fmt;

use super::{Cell, Digit, PuzzleError, Shape};

/// A full or partial board. It may break the rules: see [`Puzzle::violations`](crate::Puzzle::violations).
/// The solution of a puzzle with [extra cells](crate::rules::Var) has
/// [their values](Board::extras) too.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board(Storage);

/// Values in reading order: 0 for a hole or a gap, and never above the size.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Storage {
    /// 9x9 boards come by the million, so they stay off the heap.
    Classic([u8; 81]),
    /// Any extra cells follow those of the board.
    Other(Shape, Box<[u8]>),
}

/// With no early exit, this is a few vector instructions.
#[inline]
fn largest(values: &[u8]) -> u8 {
    values.iter().fold(0, |most, &value| most.max(value))
}

impl Board {
    /// The board that is all holes.
    pub fn empty(shape: Shape) -> Self {
        Self::with_extras(shape, 0)
    }

    /// The board that is all holes, with so many extra cells.
    #[inline]
    pub(crate) fn with_extras(shape: Shape, extras: usize) -> Self {
        if shape == Shape::CLASSIC && extras == 0 {
            Self(Storage::Classic([0; 81]))
        } else {
            Self(Storage::Other(shape, vec![0; shape.cell_count() + extras].into()))
        }
    }

    /// The board with these values in reading order, 0 standing for a hole.
    #[inline]
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Self, PuzzleError> {
        match <&[u8; 81]>::try_from(values) {
            Ok(values) if shape == Shape::CLASSIC && largest(values) <= 9 => {
                Ok(Self::classic(*values))
            }
            _ => Self::from_any_values(shape, values),
        }
    }

    fn from_any_values(shape: Shape, values: &[u8]) -> Result<Self, PuzzleError> {
        if values.len() != shape.cell_count() {
            return Err(PuzzleError::CellCount { shape, found: values.len() });
        }
        let is_too_large = |&value: &u8| usize::from(value) > shape.size();
        if is_too_large(&largest(values))
            && let Some(index) = values.iter().position(is_too_large)
        {
            return Err(PuzzleError::Value {
                shape,
                cell: shape.cell_at(index),
                value: values[index],
            });
        }
        let mut board = Self::empty(shape);
        board.values_mut().copy_from_slice(values);
        if shape.has_gaps()
            && let Some((cell, _)) = board.clues().find(|&(cell, _)| shape.is_gap(cell))
        {
            return Err(PuzzleError::Gap(cell));
        }
        Ok(board)
    }

    /// The same digits on another `shape`, if that has a place for each and writes it alike. A board
    /// that was written on one line does not say what its boxes are.
    pub(crate) fn on(&self, shape: Shape) -> Option<Self> {
        let own = self.shape();
        if own == shape {
            return Some(self.clone());
        }
        let is_alike =
            (own.columns(), own.numbers().start()) == (shape.columns(), shape.numbers().start());
        Self::from_values(shape, self.values()).ok().filter(|_| is_alike)
    }

    /// The 9x9 board with these values, which the caller has kept within 0 to 9.
    #[inline]
    pub(crate) fn classic(values: [u8; 81]) -> Self {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Self(Storage::Classic(values))
    }

    /// The values, if this is a regular 9x9 board with no extra cells.
    #[inline]
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Storage::Classic(values) => Some(values),
            Storage::Other(..) => None,
        }
    }

    /// The size and the shape of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.0 {
            Storage::Classic(_) => Shape::CLASSIC,
            Storage::Other(shape, _) => shape,
        }
    }

    /// The values in reading order, 0 standing for a hole or a [gap](Shape::is_gap).
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(values) => values,
            Storage::Other(shape, values) => &values[..shape.cell_count()],
        }
    }

    /// The values of any extra cells, in the order of their [names](crate::rules::Rules::extra_names).
    pub fn extras(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(_) => &[],
            Storage::Other(shape, values) => &values[shape.cell_count()..],
        }
    }

    /// The values, then those of any extra cells.
    #[inline]
    pub(crate) fn all_values(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(values) => values,
            Storage::Other(_, values) => values,
        }
    }

    /// The values, then those of any extra cells. The caller must keep them within 0 to the size.
    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Classic(values) => values,
            Storage::Other(_, values) => values,
        }
    }

    /// The digit in `cell`, or `None` for a hole.
    ///
    /// # Panics
    /// If the cell is not on this board.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values()[self.shape().index_of(cell)])
    }

    /// Writes a digit in `cell`, or makes it a hole.
    ///
    /// # Panics
    /// If the cell is not on this board, or the digit is larger than its size or in a gap.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let shape = self.shape();
        assert!(digit.is_none_or(|digit| shape.digits().contains(digit)), "the digit is too large");
        assert!(digit.is_none() || !shape.is_gap(cell), "a gap takes no digit");
        self.values_mut()[shape.index_of(cell)] = digit.map_or(0, Digit::get);
    }

    /// The cells that hold a digit, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        let cells = self.shape().cells().zip(self.values());
        cells.filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// What a player [writes](Shape::number_of) in each cell, in reading order; `None` for a hole.
    pub fn numbers(&self) -> impl Iterator<Item = Option<u32>> + Clone + '_ {
        let shape = self.shape();
        self.values().iter().map(move |&value| Digit::new(value).map(|it| shape.number_of(it)))
    }

    /// The number of cells that hold a digit.
    pub fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// The cells that take a digit and have none, in reading order.
    pub fn holes(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.shape().live_cells().filter(|&cell| self.get(cell).is_none())
    }

    /// The number of [holes](Board::holes).
    pub fn hole_count(&self) -> usize {
        self.shape().live_count() - self.clue_count()
    }

    /// Whether the board has no hole.
    pub fn is_full(&self) -> bool {
        if self.shape().has_gaps() { self.hole_count() == 0 } else { !self.values().contains(&0) }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unusual_boxes_are_shown() {
        let tall = Board::empty(Shape::with_boxes(3, 2).unwrap());
        assert_eq!(tall.to_string(), format!("3x2:{}", ".".repeat(36)));
        for size in [5, 6] {
            let usual = Board::empty(Shape::of_variant_size(size).unwrap());
            assert_eq!(usual.to_string(), ".".repeat(size * size));
        }
    }
}
