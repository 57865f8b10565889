//! Each kind of constraint, as clauses. Every method that can fail does so once the theory has no room.

use super::{Encoder, FALSE, TRUE};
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
            Constraint::Diagram(diagram) => self.diagram(diagram, None, guard)?,
            Constraint::Any { cells, branches } => self.any(cells, branches, guard)?,
            // No rule of the whole board is ever a branch.
            Constraint::Connected(connected) => self.connected(connected),
            Constraint::Regions(regions) => self.regions(regions)?,
        }
        self.has_room(0)
    }

    fn allowed(&mut self, cell: Index, digits: Mask, guard: Literal) {
        self.literals(cell, !digits).for_each(|digit| self.theory.clause([!guard, !digit]));
    }

    pub fn distinct(&mut self, cells: &[Index], guard: Literal) -> Option<()> {
        for (at, &cell) in cells.iter().enumerate().take(self.same_labels.len()) {
            for &other in &cells[..at] {
                let same = self.same_label([cell, other]).unwrap_or(FALSE);
                self.theory.clause([!guard, !same]);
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

    fn any(&mut self, cells: &[Index], branches: &[Vec<Constraint>], guard: Literal) -> Option<()> {
        let mut live = Vec::new();
        for branch in branches {
            let mut masks = self.masks.clone();
            if (0..2).all(|_| branch.iter().all(|part| part.narrow(&mut masks))) {
                live.push((branch, masks));
            }
        }
        // A branch of givens in one cell needs no variable, and may serve as the guard of one other.
        let mut selectors = Vec::from_iter(live.iter().map(|(branch, _)| match branch[..] {
            [Constraint::Allowed(cell, digits)] => Some(self.one_of(cell, digits)),
            _ => None,
        }));
        for (at, (branch, masks)) in live.iter().enumerate() {
            let selector = match selectors[..] {
                _ if selectors[at].is_some() => continue,
                [None] => guard,
                [Some(other), None] | [None, Some(other)] if guard == TRUE => !other,
                _ => self.theory.variable(),
            };
            selectors[at] = Some(selector);
            if selector == TRUE {
                // The other methods would take the cells of its groups for peers.
                let selector = self.theory.variable();
                self.theory.clause([selector]);
                self.branch(cells, branch, masks, selector)?;
            } else if selector != FALSE {
                self.branch(cells, branch, masks, selector)?;
            }
        }
        let selectors = Vec::from_iter(selectors.into_iter().flatten());
        self.implies(guard, TRUE, selectors.iter().copied());
        // A digit needs a branch that allows it. That is news only if no branch leaves its cell alone.
        for &cell in cells {
            let masks = live.iter().map(|(_, masks)| masks[usize::from(cell)]);
            if live.len() > 2 && masks.clone().all(|mask| mask != self.mask(cell)) {
                for digit in members(self.mask(cell)) {
                    let able = masks.clone().zip(&selectors).filter(|it| it.0 >> digit & 1 == 1);
                    self.implies(self.digit(cell, digit), guard, able.map(|(_, &it)| it));
                }
            }
        }
        Some(())
    }

    fn branch(
        &mut self,
        cells: &[Index],
        parts: &[Constraint],
        masks: &[Mask],
        guard: Literal,
    ) -> Option<()> {
        cells.iter().for_each(|&cell| self.allowed(cell, masks[usize::from(cell)], guard));
        parts.iter().try_for_each(|part| match part {
            Constraint::Allowed(..) => Some(()),
            Constraint::Diagram(diagram) => self.diagram(diagram, Some(masks), guard),
            _ => self.add(part, guard),
        })
    }
}
