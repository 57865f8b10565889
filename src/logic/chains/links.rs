//! The links of a classic position that cycles and forcing chains can use.
//!
//! Two candidates of one item have a *weak* link: if either is true, the other is false. If the item has
//! no third, they are *partners* and the link is *strong* too: if either is false, the other is true. Each
//! candidate in a chain, but for the one that it removes, has a partner. Those are the *nodes*.

use super::{Inferences, trail::Fact};
use crate::{
    logic::{
        Position,
        bits::{bit, is_two, members},
    },
    rules::BitSet,
};

/// The numbers of two nodes.
pub type Link = [u32; 2];

/// A candidate that has a partner.
pub struct Node {
    /// Its number among the candidates.
    pub candidate: usize,
    /// Whether it has a partner in its cell.
    in_cell: bool,
    /// The set of its digit, if it has a partner in some house.
    digit_in_house: u64,
}

/// The candidates of one block that have a weak link with a node.
#[derive(Clone, Copy)]
pub struct Rivals {
    pub in_cell: BitSet,
    pub in_houses: BitSet,
}

/// The links that one family of chains may use.
pub struct Selection {
    pub strong: Vec<Link>,
    /// The weak links that can close a cycle. Going out to a partner and straight back is no cycle, and
    /// going round a naked pair removes nothing. These lie in a house with a third place for the
    /// digit, which the cycle removes.
    pub removing: Vec<Link>,
    /// The other links that can close a cycle.
    pub closing: Vec<Link>,
    /// The other weak links.
    pub passing: Vec<Link>,
}

impl Selection {
    pub fn with_capacity(links: usize) -> Self {
        let [strong, removing, closing, passing] = [links; 4].map(Vec::with_capacity);
        Self { strong, removing, closing, passing }
    }
}

pub struct Links<'a> {
    position: &'a Position,
    /// That each candidate is true, in reading order and then by digit.
    pub candidates: Vec<Fact>,
    pub nodes: Vec<Node>,
    /// The links that are only weak, and those that are strong.
    in_cells: [Vec<Link>; 2],
    in_houses: [Vec<Link>; 2],
}

impl<'a> Links<'a> {
    pub fn new(position: &'a Position) -> Self {
        let (tables, size) = (position.tables(), position.tables().size);
        let room = 4 * tables.cell_count();
        let (mut candidates, mut nodes) = (Vec::with_capacity(room), Vec::with_capacity(room / 2));
        let [mut in_cells, mut in_houses] =
            [room / 4, room].map(|room| [Vec::with_capacity(room), Vec::with_capacity(room)]);
        // The node of each candidate, and for each digit of each house the places of the nodes so far.
        let mut numbers = vec![0; tables.cell_count() * size];
        let mut met = vec![0; tables.house_count() * size];
        let paired = Vec::from_iter((0..tables.house_count()).map(|it| position.paired_digits(it)));
        for (cell, &digits) in position.all_digits().iter().enumerate().filter(|it| *it.1 != 0) {
            let (own, first_node) = (tables.classic_memberships(cell), nodes.len() as u32);
            let in_cell = is_two(digits);
            let paired_here = own.iter().fold(0, |all, it| all | paired[it.house()]);
            for digit in members(digits) {
                candidates.push(Fact::new(cell, digit, true));
                let digit_in_house = paired_here & bit(digit);
                if !in_cell & (digit_in_house == 0) {
                    continue;
                }
                let node = nodes.len() as u32;
                nodes.push(Node { candidate: candidates.len() - 1, in_cell, digit_in_house });
                numbers[cell * size + digit] = node;
                (first_node..node).for_each(|it| in_cells[usize::from(in_cell)].push([it, node]));
                for member in own {
                    let (house, met) = (member.house(), &mut met[member.house() * size + digit]);
                    let links = &mut in_houses[(paired[house] >> digit & 1) as usize];
                    for other in tables.cells(house, *met) {
                        links.push([numbers[other * size + digit], node]);
                    }
                    *met |= bit(member.place());
                }
            }
        }
        Self { position, candidates, nodes, in_cells, in_houses }
    }

    /// That `node` is true.
    #[inline]
    pub fn fact(&self, node: usize) -> Fact {
        self.candidates[self.nodes[node].candidate]
    }

    /// The rivals of each node in a *block* of up to [`BitSet::CAPACITY`] candidates.
    #[inline(always)]
    pub fn rivals(&self, block: &[Fact]) -> Vec<Rivals> {
        let tables = self.position.tables();
        let mut sets =
            vec![BitSet::EMPTY; tables.cell_count() + tables.house_count() + tables.size];
        let (by_cell, rest) = sets.split_at_mut(tables.cell_count());
        let (by_house, by_digit) = rest.split_at_mut(tables.house_count());
        for (case, fact) in block.iter().enumerate() {
            by_cell[fact.cell()].insert(case);
            by_digit[fact.digit()].insert(case);
        }
        for (house, set) in by_house.iter_mut().enumerate() {
            for &cell in tables.cells_of(house) {
                *set |= by_cell[usize::from(cell)];
            }
        }
        let mut rivals = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let fact = self.candidates[node.candidate];
            let [a, b, c] = tables.classic_memberships(fact.cell());
            let near = by_house[a.house()] | by_house[b.house()] | by_house[c.house()];
            let (cell, digit) = (by_cell[fact.cell()], by_digit[fact.digit()]);
            rivals.push(Rivals { in_cell: cell - digit, in_houses: (near & digit) - cell });
        }
        rivals
    }

    /// Makes `selection` the links that are of use under `inferences`. On one digit, that leaves out the
    /// digits that have not changed since they last had no step.
    pub fn select(&self, inferences: Inferences, selection: &mut Selection) {
        let Selection { strong, removing, closing, passing } = selection;
        let ([weak_in_cells, strong_in_cells], [weak_in_houses, strong_in_houses]) =
            (&self.in_cells, &self.in_houses);
        let ends = |link: Link| link.map(|node| &self.nodes[node as usize]);
        [&mut *strong, removing, closing, passing].into_iter().for_each(Vec::clear);
        if !inferences.cells {
            let digits = self.position.changed_digits(self.position.one_digit_failure.get());
            let is_usable =
                |link| ends(link).iter().fold(digits, |all, it| all & it.digit_in_house) != 0;
            keep(strong_in_houses, is_usable, strong);
            keep(weak_in_houses, is_usable, removing);
            passing.extend(&*strong);
        } else if !inferences.places {
            let digits = |node: u32| self.position.digits(self.fact(node as usize).cell());
            let is_usable = |link| ends(link)[0].in_cell & ends(link)[1].in_cell;
            strong.extend(strong_in_cells);
            keep(weak_in_houses, is_usable, removing);
            keep(strong_in_houses, is_usable, passing);
            closing.extend(passing.extract_if(.., |&mut [a, b]| digits(a) != digits(b)));
        } else {
            strong.extend(strong_in_cells);
            strong.extend(strong_in_houses);
            removing.extend(weak_in_houses);
            closing.extend(weak_in_cells);
            passing.extend(&*strong);
        }
    }
}

/// Each of `links` in one direction, and then in the other.
#[inline]
pub fn both_ways(links: &[Link]) -> impl Iterator<Item = [usize; 2]> + Clone {
    links.iter().flat_map(|&[a, b]| [[a as usize, b as usize], [b as usize, a as usize]])
}

/// Appends to `kept` those of `links` that pass `test`. Branch-free, to avoid mispredictions.
#[inline]
fn keep(links: &[Link], test: impl Fn(Link) -> bool, kept: &mut Vec<Link>) {
    let mut count = kept.len();
    kept.extend(links);
    for &link in links {
        kept[count] = link;
        count += usize::from(test(link));
    }
    kept.truncate(count);
}
