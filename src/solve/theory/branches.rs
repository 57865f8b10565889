//! Alternatives. Each branch has a literal that guards its constraints, and one of those must hold.

use std::collections::BTreeMap;

use super::{Encoder, FALSE, TRUE};
use crate::{
    bits::members,
    cover::learn::Literal,
    rules::constraint::{Constraint, Index, Mask},
};

/// A branch that can hold, with the cells that it takes digits from, in order, and what it leaves them.
struct Branch<'c> {
    parts: &'c [Constraint],
    narrowed: Vec<(Index, Mask)>,
}

impl Encoder<'_> {
    pub fn any(&mut self, branches: &[Vec<Constraint>], guard: Literal) -> Option<()> {
        let live = self.live_branches(branches);
        // A branch of givens in one cell needs no variable, and may serve as the guard of one other.
        let mut selectors = Vec::from_iter(live.iter().map(|branch| match *branch.parts {
            [Constraint::Allowed(cell, digits)] => Some(self.one_of(cell, digits)),
            _ => None,
        }));
        if selectors.contains(&Some(TRUE)) {
            return Some(());
        }
        for (at, branch) in live.iter().enumerate() {
            let selector = match selectors[..] {
                _ if selectors[at].is_some() => continue,
                // The guard must not be `TRUE`, under which a group's cells are assumed to be peers.
                [Some(other), None] | [None, Some(other)] if guard == TRUE && other != FALSE => {
                    !other
                }
                _ => self.theory.variable(),
            };
            selectors[at] = Some(selector);
            self.branch(branch, selector)?;
        }
        let selectors = Vec::from_iter(selectors.into_iter().flatten());
        self.implies(guard, TRUE, selectors.iter().copied());
        // A digit needs a branch that allows it. That adds something only if every branch narrows its cell.
        let mut masks = BTreeMap::<Index, Vec<Mask>>::new();
        for &(cell, mask) in live.iter().flat_map(|branch| &branch.narrowed) {
            masks.entry(cell).or_default().push(mask);
        }
        for (cell, masks) in masks.into_iter().filter(|it| it.1.len() == live.len().max(3)) {
            for digit in members(self.mask(cell)) {
                let able = masks.iter().zip(&selectors).filter(|it| it.0 >> digit & 1 == 1);
                self.implies(self.digit(cell, digit), guard, able.map(|(_, &it)| it));
            }
        }
        Some(())
    }

    fn live_branches<'c>(&self, branches: &'c [Vec<Constraint>]) -> Vec<Branch<'c>> {
        let mut masks = self.masks.clone();
        let branch = |parts: &'c Vec<Constraint>| {
            let holds = (0..2).all(|_| parts.iter().all(|part| part.narrow(&mut masks)));
            let mut narrowed = Vec::new();
            for &cell in parts.iter().flat_map(Constraint::cells) {
                let left = std::mem::replace(&mut masks[usize::from(cell)], self.mask(cell));
                narrowed.extend((left != self.mask(cell)).then_some((cell, left)));
            }
            crate::sort::ascending(&mut narrowed);
            holds.then_some(Branch { parts, narrowed })
        };
        branches.iter().filter_map(branch).collect()
    }

    fn branch(&mut self, Branch { parts, narrowed }: &Branch<'_>, guard: Literal) -> Option<()> {
        narrowed.iter().for_each(|&(cell, digits)| self.allowed(cell, digits, guard));
        parts.iter().try_for_each(|part| match part {
            Constraint::Allowed(..) => self.has_room(0),
            Constraint::Diagram(diagram) => self.diagram(diagram, narrowed, guard),
            _ => self.add(part, guard),
        })
    }
}
