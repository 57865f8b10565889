//! Each kind of constraint, as items and options. Every method fails once the draft has no room.

use std::collections::BTreeMap;

use super::{
    Encoding,
    draft::{Added, Draft, Entry, Role},
};
use crate::{
    bits::members,
    rules::{
        PairTable, WideSet,
        constraint::{Constraint, Diagram, Index, Mask},
    },
    solve::{parts::Splitter, store::Store},
};

/// A secondary item whose colour tells a value, or `None` where there is only one value.
pub(super) type Unknown = Option<Added>;

/// What a row of a table lists to give `unknown` the value of this number.
pub(super) fn gives(unknown: Unknown, value: usize) -> Option<Entry> {
    unknown.map(|item| item.coloured(value))
}

/// Open cells that hold one of some sets of digits.
pub(super) struct Group {
    pub cells: WideSet,
    pub sets: Vec<Mask>,
    /// The unknown that is their total, once a sum needs it, and that unknown's values.
    pub total: Option<(Unknown, Vec<i32>)>,
}

pub(super) struct Encoder<'s> {
    pub draft: Draft<'s>,
    pub splitter: Splitter,
    /// The unknown that is each cell's digit, once a table needs it.
    digits: Vec<Unknown>,
    /// Cages and parts of sums, and where to find each by its cells. They are written last, when
    /// it is known whose totals are needed.
    pub groups: Vec<Group>,
    pub group_numbers: BTreeMap<WideSet, usize>,
}

impl<'s> Encoder<'s> {
    pub fn new(store: &'s Store, room: usize) -> Self {
        Self {
            draft: Draft::new(store, room),
            splitter: Splitter::new(store.geometry()),
            digits: vec![None; store.geometry().cell_count()],
            groups: Vec::new(),
            group_numbers: BTreeMap::new(),
        }
    }

    pub fn add_all<'c>(&mut self, all: impl Iterator<Item = &'c Constraint> + Clone) -> Option<()> {
        // Cages go first, so that a sum over the same cells knows their sets.
        for constraint in all.clone() {
            if let Constraint::Sets { cells, sets } = constraint {
                self.cage(cells, sets)?;
            }
        }
        all.into_iter().try_for_each(|constraint| match constraint {
            &Constraint::Allowed(cell, digits) => self.allowed(cell, digits),
            Constraint::Distinct(cells) => self.distinct(cells),
            Constraint::Sets { .. } => Some(()),
            &Constraint::Pair(cells, ref table) => self.pair(cells, table),
            Constraint::Sum { cells, weights, total } => self.sum(cells, weights, *total),
            Constraint::Diagram(diagram) => {
                let most = crate::rules::constraint::MAX_STEPS;
                self.diagram(&diagram.deterministic(most, &mut (16 * most))?)
            }
            Constraint::Any { .. } | Constraint::Connected(_) | Constraint::Regions(_) => None,
        })
    }

    pub fn finish(mut self) -> Option<Encoding> {
        std::mem::take(&mut self.groups).iter().try_for_each(|group| self.write_group(group))?;
        Some(self.draft.finish())
    }

    pub fn size(&self) -> usize {
        self.draft.store.geometry().digit_count()
    }

    /// The digits that `cell` has left, or the one that it holds.
    pub fn mask(&self, cell: Index) -> Mask {
        self.draft.store.options(cell.into()) as Mask
    }

    pub fn is_open(&self, cell: Index) -> bool {
        self.draft.store.is_open(cell.into())
    }

    pub fn unknown(&mut self, values: usize) -> Unknown {
        (values > 1).then(|| self.draft.add_item(Role::Unknown))
    }

    /// The unknown whose values are the digits of `cell`, numbered from 0.
    pub fn digit(&mut self, cell: Index) -> Option<Unknown> {
        if self.digits[usize::from(cell)].is_none()
            && let Some(item) = self.unknown(self.mask(cell).count_ones() as usize)
        {
            self.digits[usize::from(cell)] = Some(item);
            for digit in members(self.mask(cell)) {
                self.draft.extend_digits(cell, 1 << digit, item.coloured(digit))?;
            }
        }
        Some(self.digits[usize::from(cell)])
    }

    /// Adds a table. With no rows, it leaves no solution.
    pub fn table<const N: usize>(
        &mut self,
        rows: impl IntoIterator<Item = [Option<Entry>; N]>,
    ) -> Option<()> {
        let table = self.draft.add_item(Role::Table);
        rows.into_iter().try_for_each(|row| self.draft.add_option(table, row.into_iter().flatten()))
    }

    fn allowed(&mut self, cell: Index, digits: Mask) -> Option<()> {
        if self.mask(cell) & !digits == 0 {
            return Some(());
        }
        let unknown = self.digit(cell)?;
        self.table(members(self.mask(cell) & digits).map(|digit| [gives(unknown, digit)]))
    }

    /// At most one of these cells holds one of its digits. The store has seen to cells that are full.
    fn clique(&mut self, cells: impl Iterator<Item = (Index, Mask)>) -> Option<()> {
        let open =
            cells.filter(|&(cell, digits)| self.is_open(cell) && self.mask(cell) & digits != 0);
        let open = Vec::from_iter(open);
        if open.len() > 1 {
            let entry = self.draft.add_item(Role::Clique).plain();
            for (cell, digits) in open {
                self.draft.extend_digits(cell, digits & self.mask(cell), entry)?;
            }
        }
        Some(())
    }

    fn distinct(&mut self, cells: &[Index]) -> Option<()> {
        if cells.len() > self.size() {
            return self.table::<0>([]);
        }
        // With as many cells as digits it is a house, which the store has items for.
        let digits = if cells.len() == self.size() { 0 } else { self.size() };
        (0..digits).try_for_each(|digit| self.clique(cells.iter().map(|&cell| (cell, 1 << digit))))
    }

    /// A table propagates best, but where most pairs are allowed, the others take less room.
    fn pair(&mut self, [a, b]: [Index; 2], table: &PairTable) -> Option<()> {
        let (firsts, seconds) = (self.mask(a), self.mask(b));
        let partners = |first: usize| table.partners(1 << first) & seconds;
        let pairs = members(firsts).flat_map(|x| members(partners(x)).map(move |y| (x, y)));
        let all = (firsts.count_ones() * seconds.count_ones()) as usize;
        if 5 * pairs.clone().count() > 3 * all && self.is_open(a) && self.is_open(b) {
            let forbidden = |first: usize| [(a, 1 << first), (b, !partners(first))].into_iter();
            members(firsts).try_for_each(|first| self.clique(forbidden(first)))
        } else if pairs.clone().count() < all {
            let (first, second) = (self.digit(a)?, self.digit(b)?);
            self.table(pairs.map(|(x, y)| [gives(first, x), gives(second, y)]))
        } else {
            Some(())
        }
    }

    /// A layer is a table of steps, each with a digit and the nodes on either side of it.
    fn diagram(&mut self, diagram: &Diagram) -> Option<()> {
        let masks = Vec::from_iter(diagram.cells.iter().map(|&cell| self.mask(cell)));
        let Some(layers) = diagram.live_layers(&masks) else { return self.table::<0>([]) };
        // The number of each node within its layer.
        let (mut numbers, mut before) = (vec![None; diagram.node_count()], None);
        for (&cell, edges) in diagram.cells.iter().zip(layers) {
            let mut count = 0;
            for edge in &edges {
                if numbers[edge.to as usize].is_none() {
                    numbers[edge.to as usize] = Some(count);
                    count += 1;
                }
            }
            let (digit, after) = (self.digit(cell)?, self.unknown(count));
            let node = |unknown, node: u32| gives(unknown, numbers[node as usize]?);
            self.table(edges.iter().flat_map(|edge| {
                let (from, to) = (node(before, edge.from), node(after, edge.to));
                members(edge.digits).map(move |value| [from, gives(digit, value), to])
            }))?;
            before = after;
        }
        Some(())
    }

    fn cage(&mut self, cells: &[Index], sets: &[Mask]) -> Option<()> {
        let open = WideSet::from_iter(cells.iter().copied().filter(|&cell| self.is_open(cell)));
        let full = cells.iter().filter(|&&cell| !open.contains(cell));
        let placed = full.fold(0, |all, &cell| all | self.mask(cell));
        let rests = sets.iter().filter(|&&set| set & placed == placed).map(|set| set & !placed);
        let rests = rests.filter(|rest| rest.count_ones() as usize == open.len());
        // A set that came twice would count its solutions twice.
        self.add_group(open, Vec::from_iter(crate::sort::set(rests))).map(drop)
    }

    /// Adds a group with those of `sets` that its cells have the digits for, and returns its number.
    pub fn add_group(&mut self, cells: WideSet, mut sets: Vec<Mask>) -> Option<usize> {
        let masks = Vec::from_iter(cells.iter().map(|cell| self.mask(cell)));
        let seen = masks.iter().fold(0, |all, mask| all | mask);
        sets.retain(|set| set & !seen == 0 && masks.iter().all(|mask| mask & set != 0));
        self.draft.spend(sets.len())?;
        self.group_numbers.entry(cells).or_insert(self.groups.len());
        self.groups.push(Group { cells, sets, total: None });
        Some(self.groups.len() - 1)
    }

    /// A table of the sets, which tells for each digit whether it is used.
    fn write_group(&mut self, Group { cells, sets, total }: &Group) -> Option<()> {
        let seen = cells.iter().fold(0, |all, cell| all | self.mask(cell));
        let peers = cells.iter().map(|cell| self.splitter.peers[usize::from(cell)]);
        let see_all = peers.reduce(|all, peers| all & peers).unwrap_or_default();
        let mut used = Vec::new();
        for digit in members(seen) {
            let (place, is_used) =
                (self.draft.add_item(Role::DigitOfGroup), self.draft.add_item(Role::Unknown));
            self.draft.add_option(place, [is_used.coloured(0)])?;
            for cell in (*cells | see_all).iter() {
                let digits = self.mask(cell) & 1 << digit;
                if cells.contains(cell) {
                    self.draft.extend_digits(cell, digits, place.plain())?;
                }
                self.draft.extend_digits(
                    cell,
                    digits,
                    is_used.coloured(cells.contains(cell).into()),
                )?;
            }
            used.push((digit, is_used));
        }
        let table = self.draft.add_item(Role::Table);
        sets.iter().try_for_each(|&set| {
            let uses = used.iter().map(|&(digit, it)| it.coloured(usize::from(set >> digit & 1)));
            let total = total.as_ref().and_then(|(unknown, values)| {
                gives(*unknown, values.iter().position(|&value| value == total_of(set))?)
            });
            self.draft.add_option(table, uses.chain(total))
        })
    }
}

pub(super) fn total_of(set: Mask) -> i32 {
    members(set).map(|digit| digit as i32 + 1).sum()
}
