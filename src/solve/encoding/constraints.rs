//! Each kind of constraint, as items and options. Every method fails once the draft has no room.

use super::{
    draft::{Added, Draft, Entry, Role},
    flags::Flag,
};
use crate::{
    bits::members,
    rules::{
        PairTable,
        constraint::{Constraint, Diagram, Index, MAX_STEPS, Mask},
    },
    solve::store::Store,
};

/// A secondary item whose colour tells a value, or `None` where there is only one value.
type Unknown = Option<Added>;

/// What a row of a table lists to give `unknown` the value of this number.
fn gives(unknown: Unknown, value: usize) -> Option<Entry> {
    unknown.map(|item| item.coloured(value))
}

/// The same test, with one path for each solution, unless that is too large.
pub(super) fn deterministic(diagram: &Diagram) -> Option<Diagram> {
    diagram.deterministic(MAX_STEPS, &mut (16 * MAX_STEPS))
}

pub(super) struct Encoder<'s> {
    pub draft: Draft<'s>,
    /// The unknown that is each cell's digit, once a table needs it.
    digits: Vec<Unknown>,
}

impl<'s> Encoder<'s> {
    pub fn new(store: &'s Store, room: usize) -> Self {
        let count = store.geometry().cell_count();
        Self { draft: Draft::new(store, room), digits: vec![None; count] }
    }

    pub fn add_all<'c>(&mut self, mut all: impl Iterator<Item = &'c Constraint>) -> Option<()> {
        all.try_for_each(|constraint| match constraint {
            &Constraint::Allowed(cell, digits) => self.allowed(cell, digits),
            Constraint::Distinct(cells) => self.distinct(cells),
            Constraint::Sets { cells, sets } => self.cage(cells, sets),
            &Constraint::Pair(cells, ref table) => self.pair(cells, table),
            Constraint::Sum { cells, weights, total } => {
                let sum = self.sum(cells, weights, *total)?;
                self.diagram(&sum, &[])
            }
            Constraint::Diagram(diagram) => self.diagram(&deterministic(diagram)?, &[]),
            Constraint::Any { .. } => self.flag_of(constraint).and_then(|it| self.require(it)),
            Constraint::Connected(connected) => self.connected(connected),
            Constraint::Regions(regions) => self.regions(regions),
        })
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
        role: Role,
        rows: impl IntoIterator<Item = [Option<Entry>; N]>,
    ) -> Option<()> {
        let table = self.draft.add_item(role);
        rows.into_iter().try_for_each(|row| self.draft.add_option(table, row.into_iter().flatten()))
    }

    fn allowed(&mut self, cell: Index, digits: Mask) -> Option<()> {
        if self.mask(cell) & !digits == 0 {
            return Some(());
        }
        let unknown = self.digit(cell)?;
        self.table(
            Role::Table,
            members(self.mask(cell) & digits).map(|digit| [gives(unknown, digit)]),
        )
    }

    /// At most one of these cells holds one of its digits. Full cells are left out, as the store has
    /// taken their digits from their peers.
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
            return self.table::<0>(Role::Table, []);
        }
        // With as many cells as digits it is a house, which the store has items for.
        let digits = if cells.len() == self.size() { 0 } else { self.size() };
        (0..digits).try_for_each(|digit| self.clique(cells.iter().map(|&cell| (cell, 1 << digit))))
    }

    /// A table propagates best, but where most pairs are allowed, cliques of the forbidden ones
    /// take less room.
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
            self.table(Role::Table, pairs.map(|(x, y)| [gives(first, x), gives(second, y)]))
        } else {
            Some(())
        }
    }

    /// A layer is a table of steps, each with a digit and the nodes on either side of it. The diagram
    /// must be deterministic. Its last layers read `flags`, in place of the cells that it lists there.
    pub fn diagram(&mut self, diagram: &Diagram, flags: &[Flag]) -> Option<()> {
        let cells = &diagram.cells[..diagram.cells.len() - flags.len()];
        let masks = cells.iter().map(|&cell| self.mask(cell)).chain(flags.iter().map(|_| 0b11));
        let masks = Vec::from_iter(masks);
        let Some(layers) = diagram.live_layers(&masks) else {
            return self.table::<0>(Role::Table, []);
        };
        // The number of each node within its layer.
        let (mut numbers, mut before) = (vec![None; diagram.node_count()], None);
        let digits: Vec<Unknown> =
            cells.iter().map(|&cell| self.digit(cell)).collect::<Option<_>>()?;
        for (digit, edges) in digits.into_iter().chain(flags.iter().map(|&it| Some(it))).zip(layers)
        {
            let mut count = 0;
            for edge in &edges {
                if numbers[edge.to as usize].is_none() {
                    numbers[edge.to as usize] = Some(count);
                    count += 1;
                }
            }
            let after = self.unknown(count);
            let node = |unknown, node: u32| gives(unknown, numbers[node as usize]?);
            self.table(
                Role::Step,
                edges.iter().flat_map(|edge| {
                    let (from, to) = (node(before, edge.from), node(after, edge.to));
                    members(edge.digits).map(move |value| [from, gives(digit, value), to])
                }),
            )?;
            before = after;
        }
        Some(())
    }

    /// The diagram of a sum, whose states are running totals.
    pub fn sum(&self, cells: &[Index], weights: &[i32], total: i32) -> Option<Diagram> {
        let mut terms = Vec::from_iter(cells.iter().copied().zip(weights.iter().copied()));
        // Heavy terms go first, which leaves the fewest running totals within reach of the end.
        crate::sort::by_key(&mut terms, |&(_, weight)| -weight.abs());
        // A sum with no terms still needs a cell to be tested at.
        terms.resize(terms.len().max(1), (0, 0));
        let (size, mut rests) = (self.size() as i32, vec![0..=0]);
        for &(_, weight) in terms[1..].iter().rev() {
            let (least, most) = rests[rests.len() - 1].clone().into_inner();
            rests.push(least + weight.min(size * weight)..=most + weight.max(size * weight));
        }
        let step = |&sum: &i32, at: usize, digit: u32| {
            let sum = sum + terms[at].1 * digit as i32;
            rests[terms.len() - 1 - at].contains(&(total - sum)).then_some(sum)
        };
        let cells = terms.iter().map(|&(cell, _)| cell).collect();
        Diagram::new(cells, &|_| self.size(), 0, step, |_| true, MAX_STEPS)
    }

    /// A table of the sets, which tells for each digit whether it is used.
    fn cage(&mut self, cells: &[Index], sets: &[Mask]) -> Option<()> {
        let (open, full): (Vec<Index>, Vec<Index>) =
            cells.iter().partition(|&&it| self.is_open(it));
        let union = |cells: &[Index]| cells.iter().fold(0, |all, &cell| all | self.mask(cell));
        let (seen, placed) = (union(&open), union(&full));
        let rests = sets.iter().filter(|&&set| set & placed == placed).map(|set| set & !placed);
        let fits = |rest: &Mask| rest.count_ones() as usize == open.len() && rest & !seen == 0;
        // A set that came twice would count its solutions twice.
        let (rests, mut used) = (crate::sort::set(rests.filter(fits)), Vec::new());
        for digit in members(seen) {
            let (place, is_used) =
                (self.draft.add_item(Role::DigitOfGroup), self.draft.add_item(Role::Unknown));
            self.draft.add_option(place, [is_used.coloured(0)])?;
            for &cell in &open {
                let digits = self.mask(cell) & 1 << digit;
                self.draft.extend_digits(cell, digits, place.plain())?;
                self.draft.extend_digits(cell, digits, is_used.coloured(1))?;
            }
            used.push((digit, is_used));
        }
        let table = self.draft.add_item(Role::Table);
        rests.iter().try_for_each(|&set| {
            let uses = used.iter().map(|&(digit, it)| it.coloured(usize::from(set >> digit & 1)));
            self.draft.add_option(table, uses)
        })
    }
}
