//! A position's candidates, numbered from 0, and the items that tie them together.

use std::ops::Range;

use super::{Inferences, trail::Fact};
use crate::logic::{
    Position, Technique,
    bits::{first, members},
};

/// Some candidates of which exactly one is true: those of a cell, or a digit's in a house.
pub struct Item {
    /// The house, unless the item is a cell.
    pub house: Option<usize>,
    members: Range<usize>,
}

impl Item {
    /// The technique of plain chains that start from each of its members.
    pub fn technique(&self) -> Technique {
        self.house.map_or(Technique::CellForcingChains, |_| Technique::RegionForcingChains)
    }
}

/// The candidates and items of a position, in the order that settles ties between chains.
pub struct Graph {
    /// That each candidate is true, in reading order and then by digit.
    pub candidates: Vec<Fact>,
    /// The cells, and then the others in the order of their first candidates.
    pub items: Vec<Item>,
    /// The first four items of each candidate. Under classic rules it has just those.
    pub items_of: Vec<[u16; 4]>,
    /// The number of items that are cells.
    pub cells: usize,
    /// The members of the items that have two, the cells first.
    pairs: Vec<[u32; 2]>,
    /// The number of pairs that are cells.
    cell_pairs: usize,
    /// The members of all items, end to end.
    members: Vec<u32>,
}

impl Graph {
    pub fn new(position: &Position) -> Self {
        Self::of_digits(position, !0)
    }

    /// The part of the graph that holds `digits`. Its cells are not whole, so no rule may use them.
    pub fn of_digits(position: &Position, digits: u64) -> Self {
        let tables = position.tables();
        let room = 4 * tables.cell_count();
        let mut graph = Self {
            candidates: Vec::with_capacity(room),
            items: Vec::with_capacity(room),
            items_of: Vec::with_capacity(room),
            cells: 0,
            pairs: Vec::with_capacity(room),
            cell_pairs: 0,
            members: Vec::with_capacity(4 * room),
        };
        let mut numbers = vec![0; tables.cell_count() * tables.size];
        for cell in (0..tables.cell_count()).filter(|&cell| position.digits(cell) & digits != 0) {
            let start = graph.candidates.len() as u32;
            for digit in members(position.digits(cell) & digits) {
                numbers[cell * tables.size + digit] = graph.candidates.len() as u32;
                graph.candidates.push(Fact::new(cell, digit, true));
                graph.items_of.push([0; 4]);
            }
            graph.add_item(None, 0, start..graph.candidates.len() as u32);
        }
        (graph.cells, graph.cell_pairs) = (graph.items.len(), graph.pairs.len());
        for number in 0..graph.candidates.len() {
            let (cell, digit) = (graph.candidates[number].cell(), graph.candidates[number].digit());
            for (slot, membership) in (1..).zip(tables.memberships(cell)) {
                let places = position.places(membership.house(), digit);
                if first(places) == membership.place() {
                    let cells = tables.cells(membership.house(), places);
                    let members = cells.map(|cell| numbers[cell * tables.size + digit]);
                    graph.add_item(Some(membership.house()), slot, members);
                }
            }
        }
        graph
    }

    /// Adds an item, which each member lists at `slot` among its four.
    #[inline]
    fn add_item(&mut self, house: Option<usize>, slot: usize, members: impl Iterator<Item = u32>) {
        let start = self.members.len();
        for member in members {
            self.members.push(member);
            if let Some(item) = self.items_of[member as usize].get_mut(slot) {
                *item = self.items.len() as u16;
            }
        }
        if let [a, b] = self.members[start..] {
            self.pairs.push([a, b]);
        }
        self.items.push(Item { house, members: start..self.members.len() });
    }

    /// The pairs of *partners*: `inferences` let either of them, if false, make the other true.
    pub fn pairs_under(
        &self,
        inferences: Inferences,
    ) -> impl Iterator<Item = [usize; 2]> + use<'_> {
        let start = if inferences.cells { 0 } else { self.cell_pairs };
        let end = if inferences.places { self.pairs.len() } else { self.cell_pairs };
        self.pairs[start..end].iter().map(|&[a, b]| [a as usize, b as usize])
    }

    /// The partners of one candidate.
    pub fn partners(
        &self,
        number: usize,
        inferences: Inferences,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let pairs = self.pairs_under(inferences).filter(move |pair| pair.contains(&number));
        pairs.map(move |[a, b]| a + b - number)
    }

    /// The numbers of the candidates of `item`.
    #[inline]
    pub fn members(&self, item: &Item) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        self.members[item.members.clone()].iter().map(|&member| member as usize)
    }
}
