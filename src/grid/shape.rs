//! A board's rows, columns, boxes and digits.

use std::{fmt, ops::RangeInclusive};

use super::{Cell, Digit, DigitSet, PuzzleError};

/// A board's rows, columns, boxes and digits.
///
/// Most boards are [regular](Shape::is_regular), and are given by their size or by one box. The
/// others are a [rectangle](Shape::rectangle), [raw](Shape::raw) or a [samurai](Shape::SAMURAI).
///
/// ```
/// use sudoku_dlx::Shape;
///
/// let shape = Shape::of_size(12)?;
/// assert_eq!((shape.box_rows(), shape.box_columns()), (3, 4));
/// assert!(Shape::of_size(7).is_err());
/// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
// Aligned, so that two shapes are compared as one word.
#[repr(align(8))]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    rows: u8,
    columns: u8,
    size: u8,
    region_size: u8,
    first_number: u8,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Layout {
    Regular,
    Rectangle,
    Raw,
    Samurai,
}

/// Names the sizes that are nearest to one that has no board.
pub(super) fn nearest_sizes(size: usize) -> String {
    let below = Shape::all().map(Shape::size).filter(|&other| other < size).last();
    let above = Shape::all().map(Shape::size).find(|&other| other > size);
    match (below, above) {
        (Some(below), Some(above)) => format!("the nearest are {below} and {above}"),
        _ => format!("the nearest is {}", below.or(above).unwrap_or(Shape::MIN_SIZE)),
    }
}

impl Shape {
    /// The smallest size, with 2x2 boxes.
    pub const MIN_SIZE: usize = 4;
    /// The largest size, with 7x7 boxes.
    pub const MAX_SIZE: usize = 49;
    /// The 9x9 board.
    pub const CLASSIC: Self = Self::regular(3, 3);
    /// Five 9x9 grids in a square of 21x21. The one in the centre shares a corner box with each of the
    /// others, and the places between those are [gaps](Shape::is_gap). It takes no further rules.
    pub const SAMURAI: Self =
        Self { rows: 21, columns: 21, layout: Layout::Samurai, ..Self::CLASSIC };
    /// The most rows, columns and digits of a rectangle or a raw board.
    const MAX_IRREGULAR: usize = 16;

    const fn regular(box_rows: u8, box_columns: u8) -> Self {
        let size = box_rows * box_columns;
        let (rows, columns, region_size, layout) = (size, size, size, Layout::Regular);
        Self { box_rows, box_columns, rows, columns, size, region_size, first_number: 1, layout }
    }

    /// The board with `size` rows whose boxes are as square as can be, and never taller than wide.
    pub fn of_size(size: usize) -> Result<Self, PuzzleError> {
        let tallest = size.min(Self::MAX_SIZE).isqrt();
        (2..=tallest)
            .rfind(|&rows| size.is_multiple_of(rows))
            .and_then(|rows| Self::with_boxes(rows, size / rows).ok())
            .ok_or(PuzzleError::Size(size))
    }

    /// The board whose boxes are `rows` high and `columns` wide.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        if rows < 2 || columns < 2 || rows.saturating_mul(columns) > Self::MAX_SIZE {
            return Err(PuzzleError::Boxes(rows, columns));
        }
        Ok(Self::regular(rows as u8, columns as u8))
    }

    /// The board of a variant: as [`Shape::of_size`], but also of the prime sizes from 5 to 13, which
    /// [have no boxes](Shape::has_boxes).
    pub fn of_variant_size(size: usize) -> Result<Self, PuzzleError> {
        match size {
            5 | 7 | 11 | 13 => Ok(Self::regular(1, size as u8)),
            _ => Self::of_size(size),
        }
    }

    /// The board of a puzzle that needs only rows and columns: as [`Shape::of_variant_size`], but also
    /// the 3x3.
    pub fn of_latin_size(size: usize) -> Result<Self, PuzzleError> {
        if size == 3 { Ok(Self::regular(1, 3)) } else { Self::of_variant_size(size) }
    }

    /// A board of up to 16x16 on which no digit repeats in a row, a column or a box. Its `digits`
    /// start at 0 or 1, and may be more than a row holds. A box is as large as the longer side.
    ///
    /// ```
    /// use sudoku_dlx::Shape;
    ///
    /// let shape = Shape::rectangle(6, 8, 0..=7)?;
    /// assert_eq!((shape.size(), shape.box_rows(), shape.box_columns()), (8, 2, 4));
    /// assert_eq!(Shape::rectangle(9, 9, 1..=9)?, Shape::CLASSIC);
    /// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
    /// ```
    pub fn rectangle(
        rows: usize,
        columns: usize,
        digits: RangeInclusive<u32>,
    ) -> Result<Self, PuzzleError> {
        let (shape, longer) = (Self::raw(rows, columns, digits)?, rows.max(columns));
        if shape.size() < longer {
            return Err(PuzzleError::Outline("it has fewer digits than a row or a column needs"));
        }
        Self { layout: Layout::Rectangle, ..shape }.with_region_size(longer)
    }

    /// A board of up to 16x16 with no rule of its own: digits may repeat anywhere.
    pub fn raw(
        rows: usize,
        columns: usize,
        digits: RangeInclusive<u32>,
    ) -> Result<Self, PuzzleError> {
        let (first, sizes) = (*digits.start(), 1..=Self::MAX_IRREGULAR);
        let size = digits.take(Self::MAX_IRREGULAR + 1).count();
        if !sizes.contains(&rows) || !sizes.contains(&columns) {
            return Err(PuzzleError::Outline("each side must have 1 to 16 cells"));
        } else if first > 1 || !sizes.contains(&size) {
            return Err(PuzzleError::Outline("it must have 1 to 16 digits, from 0 or from 1"));
        }
        let [rows, columns, size] = [rows, columns, size].map(|it| it as u8);
        Ok(Self {
            box_rows: 1,
            box_columns: columns,
            rows,
            columns,
            size,
            region_size: rows.max(columns),
            first_number: first as u8,
            layout: Layout::Raw,
        })
    }

    /// The same board with regions of so many cells. It has boxes if such fit it.
    pub fn with_region_size(self, cells: usize) -> Result<Self, PuzzleError> {
        let (rows, columns) = (self.rows(), self.columns());
        if !self.has_lines() || rows.max(self.size()) > Self::MAX_IRREGULAR {
            return Err(PuzzleError::Outline("a raw or very large one takes no size of region"));
        } else if !(1..=self.size()).contains(&cells) {
            return Err(PuzzleError::Outline(
                "a region cannot have more cells than digits, or none",
            ));
        }
        let is_square = [rows, columns, cells] == [self.size(); 3];
        if is_square && self.first_number == 1 && cells >= 3 {
            return Self::of_latin_size(cells);
        }
        let short_sides = (2..=cells.isqrt()).rev().filter(|&side| cells.is_multiple_of(side));
        let mut boxes = short_sides.flat_map(|side| [(side, cells / side), (cells / side, side)]);
        let fitting = boxes.find(|(high, wide)| rows % high == 0 && columns % wide == 0);
        let (high, wide) = fitting.unwrap_or((1, columns));
        let [box_rows, box_columns, region_size] = [high, wide, cells].map(|it| it as u8);
        Ok(Self { box_rows, box_columns, region_size, layout: Layout::Rectangle, ..self })
    }

    /// Whether it is a square of 3x3 or more, whose rows, columns and regions each hold all the
    /// digits from 1 to its size.
    #[inline]
    pub const fn is_regular(self) -> bool {
        matches!(self.layout, Layout::Regular)
    }

    /// Whether a reader can tell it from its cells alone: it is a samurai, or is regular and has too
    /// many of them to be taken for a number or a box.
    #[doc(hidden)]
    #[inline]
    pub const fn is_told_by_cells(self) -> bool {
        (self.is_regular() && self.size() >= Self::MIN_SIZE) || self.has_gaps()
    }

    /// Whether it is regular and has boxes, as the board of a classic Sudoku is and has.
    #[inline]
    pub const fn is_classic(self) -> bool {
        self.is_regular() && self.has_boxes()
    }

    /// Whether no digit may repeat in a row or a column: all but a [raw](Shape::raw) board.
    pub const fn has_lines(self) -> bool {
        !matches!(self.layout, Layout::Raw)
    }

    /// Whether some places within its rows and columns are [gaps](Shape::is_gap).
    #[inline]
    pub const fn has_gaps(self) -> bool {
        matches!(self.layout, Layout::Samurai)
    }

    /// Whether the size splits into boxes. If it does not, each row stands in for a box.
    #[inline]
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The usual shape of every size that has one, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN_SIZE..=Self::MAX_SIZE).filter_map(|size| Self::of_size(size).ok())
    }

    /// The number of digits. On a regular board it is also that of rows, columns and boxes.
    pub const fn size(self) -> usize {
        self.size as usize
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells in a box, or in a region that stands in for one.
    pub const fn region_size(self) -> usize {
        self.region_size as usize
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of cells, with any [gaps](Shape::is_gap).
    pub const fn cell_count(self) -> usize {
        self.rows() * self.columns()
    }

    /// Every digit of this board.
    pub const fn digits(self) -> DigitSet {
        DigitSet::from_bits((1 << self.size()) - 1)
    }

    /// What a player writes for the digits: 1 to the size, or one less each.
    pub const fn numbers(self) -> RangeInclusive<u32> {
        self.first_number as u32..=(self.first_number + self.size - 1) as u32
    }

    /// What a player writes for `digit`. On a board whose numbers start at 0, that is one less than
    /// its [value](Digit::get).
    pub const fn number_of(self, digit: Digit) -> u32 {
        digit.index() as u32 + self.first_number as u32
    }

    /// That [number](Shape::number_of) as one character, `0` to `9` and then `A` to `Z`. Numbers over
    /// 35 have none.
    pub fn symbol_of(self, digit: Digit) -> Option<char> {
        char::from_digit(self.number_of(digit), 36).map(|symbol| symbol.to_ascii_uppercase())
    }

    /// The digit that a player writes as `number`, if the board has one.
    pub fn digit_of(self, number: u32) -> Option<Digit> {
        let index = || (number - u32::from(self.first_number)) as usize;
        self.numbers().contains(&number).then(|| Digit::from_index(index()))
    }

    /// The board in words, with what sets it apart: `9x9 board`, `raw 6x8 board with the digits 0 to 7`.
    pub fn title(self) -> String {
        let (first, last) = self.numbers().into_inner();
        let raw = if self.has_lines() { "" } else { "raw " };
        let longer = self.rows().max(self.columns());
        if self == Self::SAMURAI {
            "samurai board".into()
        } else if !self.has_lines() || (first, last as usize) != (1, longer) {
            format!("{raw}{self} board with the digits {first} to {last}")
        } else if self.region_size() != longer {
            format!("{self} board with regions of {} cells", self.region_size())
        } else {
            format!("{self} board")
        }
    }

    /// Whether `cell` lies on this board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.is_on_board() && cell.row() < self.rows() && cell.column() < self.columns()
    }

    /// The position of `cell` in reading order, from 0.
    ///
    /// # Panics
    /// If the cell is not on this board.
    pub const fn index_of(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the cell is off the board");
        cell.row() * self.columns() + cell.column()
    }

    /// The cell at `index` in reading order.
    pub const fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.columns(), index % self.columns())
    }

    /// Every cell, with any [gaps](Shape::is_gap), in reading order.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(move |index| self.cell_at(index))
    }

    /// The number of the box that holds `cell`, in reading order from 0.
    pub const fn box_of(self, cell: Cell) -> usize {
        let band = cell.row() / self.box_rows();
        band * (self.columns() / self.box_columns()) + cell.column() / self.box_columns()
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Shows the board's rows and columns, as in `9x9`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_as_square_as_can_be() {
        for (size, rows, columns) in [(4, 2, 2), (6, 2, 3), (12, 3, 4), (20, 4, 5), (46, 2, 23)] {
            assert_eq!(Shape::of_size(size), Shape::with_boxes(rows, columns));
        }
    }

    #[test]
    fn a_rectangle_has_the_squarest_boxes_that_fit_it() {
        let boxes =
            |shape: Shape| shape.has_boxes().then(|| (shape.box_rows(), shape.box_columns()));
        let rectangle = |rows, columns| Shape::rectangle(rows, columns, 1..=10).unwrap();
        assert_eq!(boxes(rectangle(6, 9)), Some((3, 3)));
        assert_eq!(boxes(rectangle(5, 10)), Some((5, 2)));
        assert_eq!(boxes(rectangle(9, 8)), None);
        assert_eq!(boxes(rectangle(6, 6).with_region_size(9).unwrap()), Some((3, 3)));
        assert_eq!(rectangle(6, 9).box_of(Cell::new(3, 8)), 5);
        assert!(Shape::rectangle(6, 9, 1..=8).is_err() && Shape::raw(6, 9, 1..=2).is_ok());
        assert!(Shape::raw(4, 4, 2..=5).is_err() && Shape::raw(4, 4, 0..=u32::MAX).is_err());
    }

    #[test]
    fn a_refused_size_names_the_nearest() {
        let message = |size| Shape::of_size(size).unwrap_err().to_string();
        assert!(message(7).ends_with("the nearest are 6 and 8"));
        assert!(message(0).ends_with("the nearest is 4"));
        assert!(message(usize::MAX).ends_with("the nearest is 49"));
    }
}
