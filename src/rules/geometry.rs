//! The one table of a board's cells, digits, houses and peers.
//!
//! Cells are numbered in reading order, and any that lie off the board come after them. An *option*
//! puts a digit in a cell. It covers the *item* of the cell, and that of the digit in each of the
//! cell's houses:
//!
//! ```text
//! items:  [ cells | house 0, each digit | house 1, each digit | ... ]
//! ```

use std::sync::OnceLock;

use super::{
    House,
    layers::{Index, Layers},
};
use crate::{
    bits::members_across,
    cover::lists::Lists,
    grid::{Board, Cell},
};

/// An option: the number of a cell, and a digit's place in the range, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub cell: usize,
    pub digit: usize,
}

impl Placement {
    /// What the full grid `solution` has in `cell`.
    #[inline]
    pub fn of(solution: &Board, cell: usize) -> Self {
        Self { cell, digit: usize::from(solution.values()[cell]) - 1 }
    }

    /// Whether `board` has this digit in this cell.
    #[inline]
    pub fn is_in(self, board: &Board) -> bool {
        usize::from(board.values()[self.cell]) == self.digit + 1
    }
}

/// Where a cell lies in one of its houses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Membership {
    /// The house's item for the first digit.
    pub first_item: u32,
    pub house: u16,
    pub position: u8,
}

/// The cells and the digits of a board.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub layers: Layers,
    pub digit_count: usize,
    /// Places within the rows and columns that take no digit, as between the grids of a samurai.
    pub gaps: Vec<Cell>,
}

#[derive(Debug)]
pub(crate) struct Geometry {
    outline: Outline,
    live_cells: Vec<Index>,
    houses: Vec<House>,
    memberships: Lists<Membership>,
    /// Laid out as the items are: each cell itself, then the cells of each house.
    cells: Vec<Index>,
    /// The digit of each item of a house.
    item_digits: Vec<u8>,
    other_peers: Lists<Index>,
    peers: OnceLock<Lists<Index>>,
}

impl Geometry {
    /// Each house has as many cells as there are digits. No digit repeats in one of the `groups`.
    pub fn new<'g>(
        outline: Outline,
        houses: Vec<House>,
        groups: impl IntoIterator<Item = &'g [Index]>,
    ) -> Self {
        let (count, size) = (outline.layers.cell_count(), outline.digit_count);
        let index = |&cell: &Cell| outline.layers.index(cell);
        let mut cells = Vec::with_capacity(count + houses.len() * size);
        cells.extend(0..count as Index);
        let mut live_cells = cells.clone();
        outline.gaps.iter().map(index).for_each(|gap| live_cells.retain(|&cell| cell != gap));
        let mut item_digits = vec![0; count];
        for house in &houses {
            debug_assert_eq!(house.cells().len(), size);
            cells.extend(house.cells().iter().map(index));
            item_digits.extend(0..size as u8);
        }
        let memberships = cells[count..].chunks(size).zip(0..).flat_map(|(cells, house)| {
            let first_item = (count + usize::from(house) * size) as u32;
            let member = move |position| Membership { first_item, house, position };
            cells.iter().zip(0..).map(move |(&cell, position)| (cell.into(), member(position)))
        });
        let memberships = Lists::of_pairs(count, memberships);
        let other_peers = peers_beyond_houses(groups, &memberships);
        let peers = OnceLock::new();
        Self { outline, live_cells, houses, memberships, cells, item_digits, other_peers, peers }
    }

    /// One more than the last cell's number. Gaps have numbers too.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.memberships.len()
    }

    /// The cells that take a digit.
    pub fn live_cells(&self) -> &[Index] {
        &self.live_cells
    }

    /// The cells that take none.
    pub fn gaps(&self) -> impl Iterator<Item = Index> {
        self.outline.gaps.iter().map(|&cell| self.index(cell))
    }

    /// The number of digits, which is that of a house's cells.
    #[inline]
    pub fn digit_count(&self) -> usize {
        self.outline.digit_count
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> Index {
        self.outline.layers.index(cell)
    }

    /// Where a cell lies.
    #[inline]
    pub fn cell(&self, index: Index) -> Cell {
        self.outline.layers.cell(index)
    }

    /// Any rows, columns and boxes, in that order, then the houses that other rules make.
    pub fn houses(&self) -> &[House] {
        &self.houses
    }

    /// The cells of the house that has this number, in reading order.
    #[inline]
    pub fn cells_of(&self, house: usize) -> &[Index] {
        &self.cells[self.item(house, 0)..][..self.digit_count()]
    }

    /// The cells of each house.
    pub fn house_cells(&self) -> impl ExactSizeIterator<Item = &[Index]> + Clone {
        self.cells[self.cell_count()..].chunks(self.digit_count())
    }

    /// The numbers of the houses that hold `cell`, smallest first.
    #[inline]
    pub fn houses_of(&self, cell: Index) -> impl Iterator<Item = usize> + Clone {
        self.memberships.get(cell.into()).iter().map(|member| member.house.into())
    }

    /// For each cell, where it lies in each of its houses.
    #[inline]
    pub fn memberships(&self) -> &Lists<Membership> {
        &self.memberships
    }

    /// The other cells that cannot hold the digit of `cell`, smallest first.
    pub fn peers(&self, cell: Index) -> &[Index] {
        let list = |cell: usize| {
            let mates = self.houses_of(cell as Index).flat_map(|house| self.cells_of(house));
            let mut peers = Vec::from_iter(mates.chain(self.other_peers(cell as Index)).copied());
            peers.retain(|&peer| usize::from(peer) != cell);
            peers.sort_unstable();
            peers.dedup();
            peers
        };
        self.peers.get_or_init(|| (0..self.cell_count()).map(list).collect()).get(cell.into())
    }

    /// Those of its [peers](Geometry::peers) that share no house with `cell`.
    #[inline]
    pub fn other_peers(&self, cell: Index) -> &[Index] {
        self.other_peers.get(cell.into())
    }

    /// Whether any cell has [other peers](Geometry::other_peers).
    pub fn has_other_peers(&self) -> bool {
        !self.other_peers.values().is_empty()
    }

    /// Whether the two cells are peers.
    pub fn sees(&self, cell: Index, other: Index) -> bool {
        cell != other && share_a_house(&self.memberships, cell.into(), other.into())
            || self.other_peers(cell).contains(&other)
    }

    pub fn item_count(&self) -> usize {
        self.cells.len()
    }

    /// The item of a digit in a house.
    #[inline]
    pub fn item(&self, house: usize, digit: usize) -> usize {
        self.cell_count() + house * self.digit_count() + digit
    }

    /// The cell that `item` is of, or the cells of its house.
    pub fn cells_of_item(&self, item: usize) -> &[Index] {
        let len = if item < self.cell_count() { 1 } else { self.digit_count() };
        &self.cells[item - usize::from(self.item_digits[item])..][..len]
    }

    /// The cell at `position` in the house whose items start at `first_item`.
    #[inline(always)]
    pub fn member(&self, first_item: usize, position: usize) -> usize {
        self.cells[first_item + position].into()
    }

    /// An item's option: the `nth` digit of a cell, or the `nth` cell of a house.
    #[inline(always)]
    pub fn option(&self, item: usize, nth: usize) -> Placement {
        if item < self.cell_count() {
            return Placement { cell: item, digit: nth };
        }
        let digit = usize::from(self.item_digits[item]);
        Placement { cell: self.member(item - digit, nth), digit }
    }
}

fn share_a_house(memberships: &Lists<Membership>, cell: usize, other: usize) -> bool {
    let (own, others) = (memberships.get(cell), memberships.get(other));
    own.iter().any(|own| others.iter().any(|other| own.house == other.house))
}

/// For each cell, those that share one of the `groups` with it, but no house.
fn peers_beyond_houses<'g>(
    groups: impl IntoIterator<Item = &'g [Index]>,
    memberships: &Lists<Membership>,
) -> Lists<Index> {
    let count = memberships.len();
    let words = count.div_ceil(64);
    let (mut sets, mut group_set) = (Vec::new(), vec![0_u64; words]);
    for group in groups {
        sets.resize(count * words, 0);
        group_set.fill(0);
        group.iter().for_each(|&cell| group_set[usize::from(cell / 64)] |= 1 << (cell % 64));
        for &cell in group {
            let set = &mut sets[usize::from(cell) * words..][..words];
            set.iter_mut().zip(&group_set).for_each(|(word, more)| *word |= more);
        }
    }
    let list = |cell: usize| {
        let set = sets.get(cell * words..(cell + 1) * words).unwrap_or_default();
        let is_beyond =
            move |&peer: &usize| peer != cell && !share_a_house(memberships, cell, peer);
        members_across(set.iter().copied()).filter(is_beyond).map(|peer| peer as Index)
    };
    (0..count).map(list).collect()
}
