//! Cages and sums. A sum is split into groups of distinct cells, whose totals all sums share, and each
//! step adds one group to a running total.

use std::collections::BTreeSet;

use super::{Encoder, FALSE, TRUE, steps::Step};
use crate::{
    bits::members,
    cover::learn::Literal,
    rules::{
        WideSet,
        constraint::{Index, Mask, total_of},
    },
    sort,
};

/// Open cells that hold one of some sets of digits.
pub(super) struct Group {
    sets: Vec<(Mask, Literal)>,
    /// Their total, once a sum needs it.
    total: Option<Term>,
}

/// The amounts that something may have, smallest first, and the literal of each.
#[derive(Clone)]
struct Term {
    amounts: Vec<i32>,
    literals: Vec<Literal>,
}

impl Term {
    fn new(values: impl IntoIterator<Item = (i32, Literal)>) -> Self {
        let mut values = Vec::from_iter(values);
        sort::ascending(&mut values);
        let (amounts, literals) = values.into_iter().unzip();
        Self { amounts, literals }
    }

    fn map(&self, change: impl Fn(i32) -> i32) -> Self {
        Self::new(self.amounts.iter().map(|&it| change(it)).zip(self.literals.iter().copied()))
    }
}

impl Encoder<'_> {
    pub fn cage(&mut self, cells: &[Index], sets: &[Mask], guard: Literal) -> Option<()> {
        self.distinct(cells, guard)?;
        let (mut open, full): (Vec<_>, Vec<_>) = cells.iter().partition(|&&it| self.is_open(it));
        sort::ascending(&mut open);
        let placed = self.union(&full);
        let rests = sets.iter().filter(|&&set| set & placed == placed).map(|set| set & !placed);
        let rests = sort::set(rests.filter(|rest| rest.count_ones() as usize == open.len()));
        let group = self.group(&open, rests, guard)?;
        if guard == TRUE {
            self.groups.entry(open).or_insert(group);
        }
        Some(())
    }

    /// A variable for each of `sets` that the cells have the digits for, and for each digit that is used.
    fn group(
        &mut self,
        cells: &[Index],
        sets: impl IntoIterator<Item = Mask>,
        guard: Literal,
    ) -> Option<Group> {
        let seen = self.union(cells);
        let fits =
            |set: &Mask| set & !seen == 0 && cells.iter().all(|&it| self.mask(it) & set != 0);
        let sets = Vec::from_iter(sets.into_iter().filter(fits));
        self.has_room(4 * sets.len() * seen.count_ones() as usize)?;
        let sets = Vec::from_iter(sets.iter().copied().zip(self.unknown(sets.len(), guard)));
        let peers = cells.iter().map(|&cell| self.splitter.peers[usize::from(cell)]);
        let see_all =
            Vec::from_iter(peers.reduce(|all, peers| all & peers).unwrap_or_default().iter());
        for digit in members(seen) {
            let places = self.places(cells, digit);
            let is_used = self.any_of(&places);
            for peer in self.places(&see_all, digit) {
                self.theory.clause([!is_used, !peer]);
            }
            for (literal, bit) in [(is_used, 1), (!is_used, 0)] {
                let able = sets.iter().filter(|it| it.0 >> digit & 1 == bit).map(|it| it.1);
                self.implies(literal, guard, able.clone());
                able.for_each(|set| self.theory.clause([!set, literal]));
            }
        }
        Some(Group { sets, total: None })
    }

    /// The literal for "one of `literals` holds".
    pub fn any_of(&mut self, literals: &[Literal]) -> Literal {
        let mut open = literals.iter().copied().filter(|&literal| literal != FALSE);
        if let (only, None) = (open.next(), open.next()) {
            return only.unwrap_or(FALSE);
        }
        let any = self.theory.variable();
        self.implies(any, TRUE, literals.iter().copied());
        literals.iter().for_each(|&literal| self.theory.clause([!literal, any]));
        any
    }

    pub fn sum(
        &mut self,
        cells: &[Index],
        weights: &[i32],
        total: i32,
        guard: Literal,
    ) -> Option<()> {
        let terms = cells.iter().copied().zip(weights.iter().copied());
        let full = terms.clone().filter(|&(cell, _)| !self.is_open(cell));
        let placed: i32 = full.map(|(cell, weight)| weight * total_of(self.mask(cell))).sum();
        let mut parts = self.split(terms.filter(|&(cell, _)| self.is_open(cell)));
        // Heavy parts go first, which leaves the fewest running totals within reach of the end.
        sort::by_key(&mut parts, |&(_, weight)| -weight.abs());
        self.add_up(&parts, total - placed, guard)
    }

    fn split(&self, terms: impl Iterator<Item = (Index, i32)>) -> Vec<(Vec<Index>, i32)> {
        let list = |(cells, weight): (WideSet, i32)| (cells.iter().collect(), weight);
        self.splitter.split(terms).into_iter().map(list).collect()
    }

    /// Says that the groups within each house, and the rest of it, add up to the house's total.
    pub fn add_house_totals(&mut self) -> Option<()> {
        let long = self.groups.iter().filter(|(cells, _)| cells.len() > 1);
        let mut groups =
            Vec::from_iter(long.map(|(cells, it)| (cells.clone(), it.total.is_some())));
        sort::by_key(&mut groups, |(cells, _)| usize::MAX - cells.len());
        for house in std::mem::take(&mut self.houses) {
            let mut rest = Vec::from_iter(house.into_iter().filter(|&it| self.is_open(it)));
            let total = total_of(self.union(&rest));
            let (mut parts, mut has_unknown) = (Vec::new(), false);
            for (cells, is_in_sum) in &groups {
                if cells.iter().all(|cell| rest.contains(cell)) {
                    rest.retain(|cell| !cells.contains(cell));
                    parts.push((cells.clone(), 1));
                    has_unknown |= is_in_sum;
                }
            }
            if has_unknown && parts.len() > 1 {
                parts.extend(self.split(rest.into_iter().map(|cell| (cell, 1))));
                self.add_up(&parts, total, TRUE)?;
            }
        }
        Some(())
    }

    /// The total of open cells that see each other.
    fn total(&mut self, cells: &[Index]) -> Option<Term> {
        if let [cell] = *cells {
            let value = |digit: usize| (digit as i32 + 1, self.digit(cell, digit));
            return Some(Term::new(members(self.mask(cell)).map(value)));
        }
        let mut group = match self.groups.remove(cells) {
            Some(group) => group,
            None => {
                let sets =
                    (0..=self.union(cells)).filter(|it| it.count_ones() as usize == cells.len());
                self.group(cells, sets, TRUE)?
            }
        };
        let total = group.total.get_or_insert_with(|| {
            let amounts = Vec::from_iter(sort::set(group.sets.iter().map(|it| total_of(it.0))));
            if amounts.len() == group.sets.len() {
                return Term::new(group.sets.iter().map(|&(set, it)| (total_of(set), it)));
            }
            let literals = self.unknown(amounts.len(), TRUE);
            for (&amount, &literal) in amounts.iter().zip(&literals) {
                let own = group.sets.iter().filter(|it| total_of(it.0) == amount).map(|it| it.1);
                self.implies(literal, TRUE, own.clone());
                own.for_each(|set| self.theory.clause([!set, literal]));
            }
            Term { amounts, literals }
        });
        let total = total.clone();
        self.groups.insert(cells.to_vec(), group);
        Some(total)
    }

    fn add_up(&mut self, parts: &[(Vec<Index>, i32)], total: i32, guard: Literal) -> Option<()> {
        let terms =
            parts.iter().map(|(cells, weight)| Some(self.total(cells)?.map(|it| weight * it)));
        let mut terms: Vec<Term> = terms.collect::<Option<_>>()?;
        terms.resize(terms.len().max(3), Term::new([(0, TRUE)]));
        let totals = self.running_totals(&terms, total)?;
        // The first term is its own running total, and the last one tells the total before it.
        let mut last = Some(terms.pop()?.map(|amount| total - amount));
        let mut steps = terms.into_iter().zip(totals).peekable();
        let mut before = steps.next()?.0;
        while let Some((term, totals)) = steps.next() {
            let after = last.take_if(|_| steps.peek().is_none()).unwrap_or_else(|| Term {
                literals: self.unknown(totals.len(), guard),
                amounts: Vec::from_iter(totals),
            });
            let mut rows = Vec::new();
            for (start, from) in before.amounts.iter().zip(0..) {
                rows.extend(term.amounts.iter().zip(0..).filter_map(|(amount, value)| {
                    Some([from, value, after.amounts.binary_search(&(start + amount)).ok()? as u32])
                }));
            }
            let unknowns = [&before.literals[..], &term.literals, &after.literals];
            self.step(&Step { unknowns, rows: &rows, guard })?;
            before = after;
        }
        Some(())
    }

    /// For each term, the totals up to it that lie on a way to `total`.
    fn running_totals(&self, terms: &[Term], total: i32) -> Option<Vec<BTreeSet<i32>>> {
        let ends = |it: &Term| [it.amounts.first(), it.amounts.last()].map(|it| *it.unwrap_or(&0));
        let [mut least, mut most] =
            [0, 1].map(|end| terms.iter().map(|it| ends(it)[end]).sum::<i32>());
        let (mut layers, mut rows) = (vec![sort::set([0])], 0);
        for term in terms {
            (least, most) = (least - ends(term)[0], most - ends(term)[1]);
            let before = layers.last()?;
            rows += before.len() * term.amounts.len();
            self.has_room(4 * rows)?;
            let after =
                before.iter().flat_map(|start| term.amounts.iter().map(move |it| start + it));
            layers.push(sort::set(after.filter(|it| (least..=most).contains(&(total - it)))));
        }
        for (at, term) in terms.iter().enumerate().rev() {
            let (earlier, later) = layers.split_at_mut(at + 1);
            earlier[at]
                .retain(|start| term.amounts.iter().any(|it| later[0].contains(&(start + it))));
        }
        Some(layers.split_off(1))
    }
}
