//! Each kind of constraint, as clauses. Every method that can fail does so once the theory has no room.

use super::{Encoder, TRUE};
use crate::{
    bits::members,
    cover::learn::Literal,
    rules::{
        PairTable,
        constraint::{Constraint, Index, Mask},
    },
};

/// The order in which to add constraints.
pub(super) fn rank(constraint: &Constraint) -> u8 {
    match constraint {
        Constraint::Regions(_) => 0,
        Constraint::Sets { .. } => 1,
        _ => 2,
    }
}

impl Encoder<'_> {
    /// With no guard, the houses and the peers must have been added.
    pub fn add(&mut self, constraint: &Constraint, guard: Literal) -> Option<()> {
        match constraint {
            &Constraint::Allowed(cell, digits) => self.allowed(cell, digits, guard),
            Constraint::Distinct(cells) => self.distinct(cells, guard)?,
            Constraint::Sets { cells, sets } => self.cage(cells, sets, guard)?,
            &Constraint::Pair(cells, ref table) => self.pair(cells, table, guard),
            Constraint::Sum { cells, weights, total } => self.sum(cells, weights, *total, guard)?,
            Constraint::Diagram(diagram) => self.diagram(diagram, &[], guard)?,
            Constraint::Any { branches, .. } => self.any(branches, guard)?,
            // No rule of the whole board is ever a branch.
            Constraint::Connected(connected) => self.connected(connected),
            Constraint::Regions(regions) => self.regions(regions)?,
        }
        self.has_room(0)
    }

    pub fn allowed(&mut self, cell: Index, digits: Mask, guard: Literal) {
        self.literals(cell, !digits).for_each(|digit| self.theory.clause([!guard, !digit]));
    }

    pub fn distinct(&mut self, cells: &[Index], guard: Literal) -> Option<()> {
        let labels =
            Vec::from_iter(cells.iter().copied().filter(|&it| self.same_label([it; 2]).is_some()));
        for (at, &cell) in labels.iter().enumerate() {
            for &other in &labels[..at] {
                self.theory.clause([!guard, !self.same_label([cell, other])?]);
            }
        }
        if guard == TRUE { Some(()) } else { self.distinct_if(cells, guard) }
    }

    fn pair(&mut self, [a, b]: [Index; 2], table: &PairTable, guard: Literal) {
        let size = self.store.geometry().digit_count();
        if table.says_only_differ(size) {
            self.distinct(&[a, b], guard);
            return;
        } else if let Some(same) = self.same_label([a, b])
            && *table == PairTable::new(size, |a, b| a == b)
        {
            self.theory.clause([!guard, same]);
        }
        for (cell, other, table) in [(a, b, *table), (b, a, table.reversed())] {
            for digit in members(self.mask(cell)) {
                let (own, partners) = (self.digit(cell, digit), table.partners(1 << digit));
                if (self.mask(other) & !partners).count_ones() < 2 {
                    self.literals(other, !partners).for_each(|it| self.implies(own, guard, [!it]));
                } else {
                    self.implies(own, guard, self.literals(other, partners));
                }
            }
        }
    }
}
