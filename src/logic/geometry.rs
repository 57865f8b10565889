//! Tables that say which cells lie in which houses.
//!
//! Inside this module tree, everything is an index from 0: a *cell* in reading order, a *digit*
//! less one, a *place* among the cells of a house, and a *house* in the order of search:
//!
//! ```text
//! 0         size        2 size     3 size
//! |  boxes  |  columns  |   rows   |
//! ```

use std::{array, ops::Range, sync::OnceLock};

use super::{
    bits::{bit, members},
    step::Candidate,
};
use crate::grid::{Cell, Digit, House, HouseKind, Shape};

/// The kinds of house, as indices into a cell's [seats](Geometry::seats).
pub(super) const BOX: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const ROW: usize = 2;
const KINDS: [HouseKind; 3] = [HouseKind::Box, HouseKind::Column, HouseKind::Row];

/// The order in which loops and chains look around a cell. It settles ties as the scale does.
pub(super) const AROUND: [usize; 3] = [BOX, ROW, COLUMN];

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seat {
    house: u8,
    place: u8,
}

impl Seat {
    #[inline]
    pub fn house(self) -> usize {
        self.house.into()
    }

    #[inline]
    pub fn place(self) -> usize {
        self.place.into()
    }
}

/// The tables for one shape of board.
#[derive(Debug)]
pub(super) struct Geometry {
    pub shape: Shape,
    pub size: usize,
    seats: Vec<[Seat; 3]>,
    /// The cell at `house * size + place`.
    cells: Vec<u16>,
    /// See [`Self::overlap`].
    overlaps: [[Vec<u64>; 3]; 3],
    /// See [`Self::shadows`].
    shadows: Vec<[usize; 2]>,
    /// See [`Self::shadows_from`].
    casts: Vec<[(usize, u64); 6]>,
}

impl Geometry {
    /// The tables for `shape`, which are built once.
    pub fn of(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static ALL: [[OnceLock<Box<Geometry>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        ALL[shape.box_rows()][shape.box_columns()].get_or_init(|| Box::new(Self::new(shape)))
    }

    fn new(shape: Shape) -> Self {
        let size = shape.size();
        let mut seats = vec![[Seat::default(); 3]; shape.cell_count()];
        let mut cells = Vec::new();
        for house in 0..3 * size {
            let name = House::new(KINDS[house / size], house % size);
            for (place, cell) in shape.cells_of(name).map(|cell| shape.index_of(cell)).enumerate() {
                seats[cell][house / size] = Seat { house: house as u8, place: place as u8 };
                cells.push(cell as u16);
            }
        }
        let overlaps: [[Vec<u64>; 3]; 3] = [BOX, COLUMN, ROW].map(|kind| {
            [BOX, COLUMN, ROW].map(|other| {
                let across = |place: usize| seats[usize::from(cells[kind * size * size + place])];
                let together = |a, b| across(a)[other].house == across(b)[other].house;
                (0..size).map(|a| (0..size).filter(|&b| together(a, b)).map(bit).sum()).collect()
            })
        });
        let shadows: Vec<_> = (0..3 * size).map(|house| shadows_of(shape, house)).collect();
        let cast = |seats: &[Seat; 3]| {
            array::from_fn(|index| {
                let (kind, side) = (index / 2, index % 2);
                let (seat, other) = (seats[kind], (kind + 1 + side) % 3);
                (shadows[seat.house()][side], overlaps[kind][other][seat.place()])
            })
        };
        let casts = seats.iter().map(cast).collect();
        Self { shape, size, seats, cells, overlaps, shadows, casts }
    }

    /// The two shadows that fall on `house`, one from each other kind of house.
    ///
    /// A given bars its digit from the same places in many houses: its column, say, bars one place
    /// in every row. Those places make up a *shadow*, which is worked out once for all such houses.
    #[inline]
    pub fn shadows(&self, house: usize) -> [usize; 2] {
        self.shadows[house]
    }

    /// The shadows that a given in `cell` adds to, each with the places that it adds.
    #[inline]
    pub fn shadows_from(&self, cell: usize) -> &[(usize, u64); 6] {
        &self.casts[cell]
    }

    /// The number of shadows: one for all rows, one for all columns, and two for each band and stack.
    #[inline]
    pub fn shadow_count(&self) -> usize {
        2 + 2 * (self.shape.box_rows() + self.shape.box_columns())
    }

    /// The houses of one kind.
    #[inline]
    pub fn houses(&self, kind: usize) -> Range<usize> {
        kind * self.size..(kind + 1) * self.size
    }

    /// Every house.
    #[inline]
    pub fn all_houses(&self) -> Range<usize> {
        0..3 * self.size
    }

    /// Every cell.
    #[inline]
    pub fn all_cells(&self) -> Range<usize> {
        0..self.seats.len()
    }

    /// The seats of `cell` in its box, column and row.
    #[inline]
    pub fn seats(&self, cell: usize) -> [Seat; 3] {
        self.seats[cell]
    }

    /// The seats of `cell` in the order [`AROUND`].
    #[inline]
    pub fn around(&self, cell: usize) -> [Seat; 3] {
        let seats = self.seats(cell);
        [seats[AROUND[0]], seats[AROUND[1]], seats[AROUND[2]]]
    }

    /// The cell at `place` in `house`.
    #[inline]
    pub fn cell(&self, house: usize, place: usize) -> usize {
        self.cells[house * self.size + place].into()
    }

    /// The cells at `places` in `house`.
    #[inline]
    pub fn cells(&self, house: usize, places: u64) -> impl Iterator<Item = usize> + Clone {
        members(places).map(move |place| self.cell(house, place))
    }

    /// For each place in a house of `kind`, the places that share its house of the `other` kind.
    #[inline]
    pub fn overlap(&self, kind: usize, other: usize) -> &[u64] {
        &self.overlaps[kind][other]
    }

    /// Whether `a` and `b` are different cells of one house.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        let (of_a, of_b) = (self.seats(a), self.seats(b));
        (a != b) & (0..3).fold(false, |seen, kind| seen | (of_a[kind].house == of_b[kind].house))
    }

    /// The houses that hold all of `cells`, each with their places in it.
    pub fn shared_houses(&self, cells: &[usize]) -> impl Iterator<Item = (usize, u64)> + Clone {
        AROUND.into_iter().filter_map(move |kind| {
            let house = self.seats(cells[0])[kind].house();
            let mut seats = cells.iter().map(|&cell| self.seats(cell)[kind]);
            let add = |all, seat: Seat| (seat.house() == house).then(|| all | bit(seat.place()));
            Some((house, seats.try_fold(0, add)?))
        })
    }

    /// The cells that `cell` sees, once each, among the places that `wanted` gives for each house.
    #[inline]
    pub fn peers(
        &self,
        cell: usize,
        wanted: impl Fn(usize) -> u64 + Clone,
    ) -> impl Iterator<Item = usize> + Clone {
        let seats = self.seats(cell);
        AROUND.into_iter().flat_map(move |kind| {
            let (house, place) = (seats[kind].house(), seats[kind].place());
            let met = if kind == BOX { bit(place) } else { self.overlap(kind, BOX)[place] };
            self.cells(house, wanted(house) & !met)
        })
    }

    /// The public name of `house`.
    #[inline]
    pub fn house_name(&self, house: usize) -> House {
        let kind = usize::from(house >= self.size) + usize::from(house >= 2 * self.size);
        House::new(KINDS[kind], house - kind * self.size)
    }

    /// The public name of `cell`.
    #[inline]
    pub fn cell_name(&self, cell: usize) -> Cell {
        let seats = self.seats(cell);
        Cell::new(seats[COLUMN].place(), seats[ROW].place())
    }

    /// The public name of `digit` in `cell`.
    #[inline]
    pub fn candidate(&self, cell: usize, digit: usize) -> Candidate {
        Candidate { cell: self.cell_name(cell), digit: Digit::from_index(digit) }
    }
}

/// Numbers the shadows on `house`: that of the next kind of house, then that of the kind after.
fn shadows_of(shape: Shape, house: usize) -> [usize; 2] {
    let (high, wide, index) = (shape.box_rows(), shape.box_columns(), house % shape.size());
    // There are as many bands as a box is wide, and as many stacks as it is high.
    let (band, stack) = (|band| 2 + 2 * band, |stack| 2 + 2 * (wide + stack));
    match house / shape.size() {
        BOX => [stack(index % high), band(index / high)],
        COLUMN => [0, stack(index / wide) + 1],
        _ => [band(index / high) + 1, 1],
    }
}
