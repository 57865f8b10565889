//! Sums, as chains of tables that each add one part to a running total.

use std::collections::BTreeSet;

use super::constraints::{Encoder, Unknown, gives, total_of};
use crate::{
    bits::members,
    rules::{
        WideSet,
        constraint::{Index, Mask},
        innies::house_total,
    },
};

/// An unknown, with what each of its values adds and that value's number.
struct Term {
    unknown: Unknown,
    values: Vec<(i32, usize)>,
}

impl Term {
    fn zero() -> Self {
        Self { unknown: None, values: vec![(0, 0)] }
    }

    fn amounts(&self) -> impl Iterator<Item = i32> + Clone {
        self.values.iter().map(|&(amount, _)| amount)
    }
}

impl Encoder<'_> {
    pub fn sum(&mut self, cells: &[Index], weights: &[i32], total: i32) -> Option<()> {
        let terms = cells.iter().copied().zip(weights.iter().copied());
        let full = terms.clone().filter(|&(cell, _)| !self.is_open(cell));
        let placed: i32 = full.map(|(cell, weight)| weight * total_of(self.mask(cell))).sum();
        let mut parts = self.splitter.split(terms.filter(|&(cell, _)| self.is_open(cell)));
        // Heavy parts go first, which leaves the fewest running totals within reach of the end.
        crate::sort::by_key(&mut parts, |&(_, weight)| -weight.abs());
        self.add_up(&parts, total - placed)
    }

    /// Says that the groups within each house, and the rest of it, add up to the house's total.
    pub fn add_house_totals(&mut self) -> Option<()> {
        let geometry = self.draft.store.geometry();
        let mut groups =
            Vec::from_iter(self.groups.iter().map(|it| (it.cells, it.total.is_some())));
        groups.retain(|(cells, _)| cells.len() > 1);
        crate::sort::by_key(&mut groups, |(cells, _)| usize::MAX - cells.len());
        for house in geometry.house_cells() {
            let mut rest = WideSet::from_iter(house.iter().copied().filter(|&it| self.is_open(it)));
            let full = (WideSet::from(house) - rest).iter();
            let placed: i32 = full.map(|cell| total_of(self.mask(cell))).sum();
            let (mut parts, mut has_unknown) = (Vec::new(), false);
            for &(cells, is_in_sum) in &groups {
                if (cells - rest).is_empty() {
                    parts.push((cells, 1));
                    (rest, has_unknown) = (rest - cells, has_unknown | is_in_sum);
                }
            }
            if has_unknown && parts.len() > 1 {
                parts.extend(self.splitter.split(rest.iter().map(|cell| (cell, 1))));
                self.add_up(&parts, house_total(geometry) - placed)?;
            }
        }
        Some(())
    }

    /// The total of open cells that see each other, times `weight`. All sums share its unknown.
    fn term(&mut self, cells: WideSet, weight: i32) -> Option<Term> {
        if let (Some(cell), 1) = (cells.iter().next(), cells.len()) {
            let values = members(self.mask(cell)).map(|digit| (weight * (digit as i32 + 1), digit));
            return Some(Term { values: values.collect(), unknown: self.digit(cell)? });
        }
        let group = match self.group_numbers.get(&cells) {
            Some(&group) => group,
            None => {
                let sets =
                    (0..1_u32 << self.size()).filter(|it| it.count_ones() as usize == cells.len());
                self.add_group(cells, sets.map(|set| set as Mask).collect())?
            }
        };
        if self.groups[group].total.is_none() {
            let totals = crate::sort::set(self.groups[group].sets.iter().map(|&set| total_of(set)));
            self.groups[group].total = Some((self.unknown(totals.len()), Vec::from_iter(totals)));
        }
        let (unknown, totals) = self.groups[group].total.as_ref()?;
        Some(Term {
            unknown: *unknown,
            values: totals.iter().map(|it| weight * it).zip(0..).collect(),
        })
    }

    fn add_up(&mut self, parts: &[(WideSet, i32)], total: i32) -> Option<()> {
        let terms = parts.iter().map(|&(cells, weight)| self.term(cells, weight));
        let mut terms: Vec<Term> = terms.collect::<Option<_>>()?;
        terms.resize_with(terms.len().max(3), Term::zero);
        let totals = self.running_totals(&terms, total)?;
        // The first term is its own running total, and the last one tells the total before it.
        let mut last = terms.pop()?;
        last.values.iter_mut().for_each(|(amount, _)| *amount = total - *amount);
        crate::sort::ascending(&mut last.values);
        let (mut last, mut steps) = (Some(last), terms.into_iter().zip(totals).peekable());
        let mut before = steps.next()?.0;
        while let Some((term, totals)) = steps.next() {
            let after = last.take_if(|_| steps.peek().is_none()).unwrap_or_else(|| Term {
                unknown: self.unknown(totals.len()),
                values: totals.into_iter().zip(0..).collect(),
            });
            let row = |(&(start, from), &(amount, value)): (&(i32, usize), &(i32, usize))| {
                let at = after.values.binary_search_by_key(&(start + amount), |it| it.0).ok()?;
                let to = gives(after.unknown, after.values[at].1);
                Some([gives(before.unknown, from), gives(term.unknown, value), to])
            };
            let pairs = before.values.iter().flat_map(|a| term.values.iter().map(move |b| (a, b)));
            self.table(pairs.filter_map(row))?;
            before = after;
        }
        Some(())
    }

    /// For each term, the totals up to it that lie on a way to `total`.
    fn running_totals(&mut self, terms: &[Term], total: i32) -> Option<Vec<BTreeSet<i32>>> {
        let ends =
            |term: &Term| [term.amounts().min(), term.amounts().max()].map(|it| it.unwrap_or(0));
        let [mut least, mut most] =
            [0, 1].map(|end| terms.iter().map(|it| ends(it)[end]).sum::<i32>());
        let mut layers = vec![crate::sort::set([0])];
        for term in terms {
            (least, most) = (least - ends(term)[0], most - ends(term)[1]);
            let before = layers.last()?;
            self.draft.spend(before.len() * term.values.len())?;
            let after = before.iter().flat_map(|start| term.amounts().map(move |it| start + it));
            layers
                .push(crate::sort::set(after.filter(|it| (least..=most).contains(&(total - it)))));
        }
        for (at, term) in terms.iter().enumerate().rev() {
            let (earlier, later) = layers.split_at_mut(at + 1);
            earlier[at].retain(|start| term.amounts().any(|it| later[0].contains(&(start + it))));
        }
        Some(layers.split_off(1))
    }
}
