//! A position's candidates, numbered from 0, and the items that tie them together.

use std::ops::Range;

use super::trail::Fact;
use crate::logic::{
    Position,
    bits::{first, members},
    geometry::AROUND,
};

/// Some candidates of which exactly one is true: those of a cell, or a digit's in a house.
pub struct Item {
    /// The house, unless the item is a cell.
    pub house: Option<usize>,
    members: Range<usize>,
}

/// The candidates and items of a position, in the order that settles ties between chains.
pub struct Web {
    /// That each candidate is true, in reading order and then by digit.
    pub candidates: Vec<Fact>,
    /// The cells, and then the others in the order of their first candidates.
    pub items: Vec<Item>,
    /// The number of items that are cells.
    pub cells: usize,
    /// The members of the cells that have two.
    pub cell_pairs: Vec<[u32; 2]>,
    /// The members of the other items that have two.
    pub place_pairs: Vec<[u32; 2]>,
    /// The members of all items, end to end.
    members: Vec<u32>,
}

impl Web {
    pub fn new(position: &Position) -> Self {
        let geometry = position.geometry;
        let room = 4 * geometry.all_cells().len();
        let mut web = Self {
            candidates: Vec::with_capacity(room),
            items: Vec::with_capacity(room),
            cells: 0,
            cell_pairs: Vec::with_capacity(room / 4),
            place_pairs: Vec::with_capacity(room / 2),
            members: Vec::with_capacity(4 * room),
        };
        let mut numbers = vec![0; geometry.all_cells().len() * geometry.size];
        for cell in geometry.all_cells().filter(|&cell| position.digits(cell) != 0) {
            let start = web.candidates.len() as u32;
            for digit in members(position.digits(cell)) {
                numbers[cell * geometry.size + digit] = web.candidates.len() as u32;
                web.candidates.push(Fact::new(cell, digit, true));
            }
            web.add_item(None, start..web.candidates.len() as u32);
        }
        web.cells = web.items.len();
        for number in 0..web.candidates.len() {
            let (cell, digit) = (web.candidates[number].cell(), web.candidates[number].digit());
            for seat in AROUND.map(|kind| geometry.seats(cell)[kind]) {
                let places = position.places(seat.house(), digit);
                if first(places) == seat.place() {
                    let cells = geometry.cells(seat.house(), places);
                    let members = cells.map(|cell| numbers[cell * geometry.size + digit]);
                    web.add_item(Some(seat.house()), members);
                }
            }
        }
        web
    }

    #[inline]
    fn add_item(&mut self, house: Option<usize>, members: impl Iterator<Item = u32>) {
        let start = self.members.len();
        members.for_each(|member| self.members.push(member));
        if let [a, b] = self.members[start..] {
            if house.is_some() { &mut self.place_pairs } else { &mut self.cell_pairs }.push([a, b]);
        }
        self.items.push(Item { house, members: start..self.members.len() });
    }

    /// The numbers of the candidates of `item`.
    #[inline]
    pub fn members(&self, item: &Item) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        self.members[item.members.clone()].iter().map(|&member| member as usize)
    }
}
