//! Polyominoes and polycubes, and every way to lay one in another.

use std::str::FromStr;

use foldhash::HashMap;

use super::builder::{MAX_ENTRIES, MAX_ITEMS};

/// A row, a column and a layer.
pub type Point = [i32; 3];

/// Some squares or cubes, which need not touch: a piece, or a region to fill.
///
/// As text it is a picture, with `#` for a cell and `.` for a gap. Rows are parted by line ends,
/// or in a picture of one line by spaces. Layers are parted by `/` or an empty line.
///
/// ```
/// use dlx_cover::{Builder, Figure, Moves};
///
/// let (domino, board) = ("##".parse::<Figure>()?, Figure::block([4, 4, 1])?);
/// let mut tiling = Builder::new();
/// tiling.primary(0..board.cells().len())?;
/// for cells in board.placements(&domino, Moves::Rotate)? {
///     tiling.option(cells.clone(), cells)?;
/// }
/// assert_eq!(tiling.build().solver().count(), 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure(Vec<Point>);

/// What may be done to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// It keeps its direction.
    Slide,
    /// It turns: in the plane if it and the region have one layer each, and otherwise in space.
    Rotate,
    /// It turns, and may be its own mirror image.
    Reflect,
}

/// Why a [`Figure`] or its placements could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FigureError {
    /// There is no cell.
    #[error("it has no cells")]
    Empty,
    /// A cell is listed twice.
    #[error("it lists the cell {0:?} twice")]
    Repeated(Point),
    /// A picture holds a character that means nothing.
    #[error("a picture has '#' for a cell and '.' for a gap, not {0:?}")]
    Character(char),
    /// The rows of a picture differ in length, as when spaces stand for gaps.
    #[error("the rows of a picture must be equally long, with '.' for each gap")]
    Ragged,
    /// There are more cells than a problem may have items, or one is far from the origin.
    #[error("the limit is {MAX_ITEMS} cells, none of them farther than that from 0")]
    TooLarge,
    /// The placements could outgrow a problem.
    #[error("the limit is {MAX_ENTRIES} cells in all the ways to lay the pieces")]
    TooManyPlacements,
}

impl Figure {
    /// The figure with these cells.
    pub fn new(cells: impl IntoIterator<Item = Point>) -> Result<Self, FigureError> {
        let mut cells: Vec<Point> = cells.into_iter().take(MAX_ITEMS + 1).collect();
        let is_far = |number: &i32| number.unsigned_abs() as usize > MAX_ITEMS;
        if cells.len() > MAX_ITEMS || cells.as_flattened().iter().any(is_far) {
            return Err(FigureError::TooLarge);
        }
        cells.sort_unstable();
        match cells.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(FigureError::Repeated(pair[0])),
            None if cells.is_empty() => Err(FigureError::Empty),
            None => Ok(Self(cells)),
        }
    }

    /// The full box of so many rows, columns and layers.
    pub fn block(sides: [i32; 3]) -> Result<Self, FigureError> {
        let [rows, columns, layers] = if sides.iter().all(|&it| it > 0) { sides } else { [0; 3] };
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Self::new(squares.flat_map(|(row, column)| (0..layers).map(move |z| [row, column, z])))
    }

    /// The cells, in rising order.
    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    /// Whether all cells are in one layer.
    pub fn is_flat(&self) -> bool {
        self.0.iter().all(|cell| cell[2] == self.0[0][2])
    }

    /// Each set of this region's cells that `piece` can cover, once, as indices in [`Self::cells`].
    pub fn placements(&self, piece: &Self, moves: Moves) -> Result<Vec<Vec<usize>>, FigureError> {
        Ok(self.placements_of([piece], moves)?.concat())
    }

    /// The [placements](Self::placements) of each piece. Too many in all are refused before any is made.
    pub fn placements_of<'p>(
        &self,
        pieces: impl IntoIterator<Item = &'p Self>,
        moves: Moves,
    ) -> Result<Vec<Vec<Vec<usize>>>, FigureError> {
        let turned = |piece: &Self| piece.orientations(moves, self.is_flat());
        let pieces: Vec<_> = pieces.into_iter().map(turned).collect();
        let cells: usize = pieces.iter().flatten().map(Vec::len).sum();
        if cells.saturating_mul(self.0.len()) > MAX_ENTRIES {
            return Err(FigureError::TooManyPlacements);
        }
        let indices: HashMap<Point, usize> = self.0.iter().copied().zip(0..).collect();
        let lay = |shape: &Vec<Point>, first: &Point| -> Option<Vec<usize>> {
            let moved = |cell: &Point| [0, 1, 2].map(|axis| cell[axis] + first[axis]);
            shape.iter().map(|cell| indices.get(&moved(cell)).copied()).collect()
        };
        let anywhere = |shape| self.0.iter().filter_map(move |first| lay(shape, first));
        Ok(pieces.iter().map(|shapes| shapes.iter().flat_map(anywhere).collect()).collect())
    }

    /// The different shapes that the moves give, each with its first cell at the origin.
    fn orientations(&self, moves: Moves, in_plane: bool) -> Vec<Vec<Point>> {
        // A quarter turn in the plane, a mirror, and a third of a turn about a cube's diagonal.
        type Move = fn(Point) -> Point;
        const TURN: Move = |[row, column, layer]| [column, -row, layer];
        const MIRROR: Move = |[row, column, layer]| [row, -column, layer];
        const TIP: Move = |[row, column, layer]| [column, layer, row];
        let steps: &[Move] = match (moves, in_plane && self.is_flat()) {
            (Moves::Slide, _) => &[],
            (Moves::Rotate, true) => &[TURN],
            (Moves::Rotate, false) => &[TURN, TIP],
            (Moves::Reflect, true) => &[TURN, MIRROR],
            (Moves::Reflect, false) => &[TURN, TIP, MIRROR],
        };
        let (mut shapes, mut done) = (vec![from_origin(self.0.clone())], 0);
        while done < shapes.len() {
            for step in steps {
                let shape = from_origin(shapes[done].iter().copied().map(step).collect());
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                }
            }
            done += 1;
        }
        shapes
    }
}

fn from_origin(mut cells: Vec<Point>) -> Vec<Point> {
    cells.sort_unstable();
    cells.iter().map(|cell| [0, 1, 2].map(|axis| cell[axis] - cells[0][axis])).collect()
}

impl FromStr for Figure {
    type Err = FigureError;

    fn from_str(picture: &str) -> Result<Self, FigureError> {
        let lines: Vec<&str> = picture.trim().lines().map(str::trim).collect();
        if lines.len() > 1 && lines.iter().any(|line| line.contains(char::is_whitespace)) {
            return Err(FigureError::Ragged);
        }
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        let picture = paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("/");
        let (mut cells, mut width) = (Vec::new(), None);
        for (layer, rows) in (0..).zip(picture.split('/')) {
            for (row, marks) in (0..).zip(rows.split_whitespace()) {
                if let Some(stray) = marks.chars().find(|mark| !"#.".contains(*mark)) {
                    return Err(FigureError::Character(stray));
                } else if *width.get_or_insert(marks.len()) != marks.len() {
                    return Err(FigureError::Ragged);
                }
                cells.extend(marks.match_indices('#').map(|(at, _)| [row, at as i32, layer]));
            }
        }
        Self::new(cells)
    }
}
