//! A start for a draft whose solutions are too many to list.

use super::search::Search;
use crate::{
    create::{
        CreateError,
        clues::{Group, Taken},
        variant::{Filled, fill},
    },
    rules::constraint::Index,
};

/// Each clue is the best of this many.
const DRAWS: usize = 12;
/// Up to this many are drawn while none has any effect.
const MOST_DRAWS: usize = 60;
/// The budget of the search for a fresh grid.
const GRID_DEAD_ENDS: u64 = 100;

impl Search<'_> {
    /// Adds the clues that leave deduction the fewest candidates, until it fills the grid or none helps.
    pub(super) fn build(&mut self) -> Result<Vec<Group>, CreateError> {
        let (mut groups, depth) = (Vec::new(), self.laying.empty.depth());
        self.laying.empty.save();
        // A list that was cut short holds solutions that are much alike.
        let (empty, random) = (&mut self.laying.empty, &mut *self.laying.random);
        if let Filled::Grid(grid) = fill(empty, false, GRID_DEAD_ENDS, random, self.context.limits)?
        {
            self.laying.grid = grid;
        }
        while let Some(group) = self.next_clue(&groups)? {
            self.laying.add(&group);
            groups.push(group);
        }
        self.laying.empty.restore_to(depth);
        Ok(groups)
    }

    fn next_clue(&mut self, groups: &[Group]) -> Result<Option<Group>, CreateError> {
        let (store, grid) = (&self.laying.empty, self.laying.grid.all_values());
        if let Some(mut owed) = self.draft.next_owed(groups).cloned() {
            owed.read(store.rules(), grid, 0);
            return Ok(Some(owed));
        }
        let open = (0..grid.len()).filter(|&cell| store.is_open(cell));
        let open = Vec::from_iter(open.map(|cell| cell as Index));
        let (taken, before) = (self.laying.taken(groups), self.laying.candidates());
        for tier in 0..self.draft.tiers.len() {
            let (mut best, mut fewest) = (None, before);
            for draw in 0..MOST_DRAWS {
                if draw >= DRAWS && best.is_some() {
                    break;
                }
                let Some(group) = self.draw(tier, &open, &taken)? else { continue };
                self.laying.empty.save();
                let left = self.laying.add(&group).then(|| self.laying.candidates());
                self.laying.empty.restore();
                if let Some(left) = left.filter(|&left| left < fewest) {
                    (best, fewest) = (Some(group), left);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// A random clue of this `tier` at one of these `cells`, which is true of the current grid.
    pub(super) fn draw(
        &mut self,
        tier: usize,
        cells: &[Index],
        taken: &Taken,
    ) -> Result<Option<Group>, CreateError> {
        let (kinds, random) = (&self.draft.tiers[tier], &mut *self.laying.random);
        let Some(&cell) = cells.get(random.below(cells.len())) else { return Ok(None) };
        let sites = &kinds[random.below(kinds.len())];
        self.spend(if sites.is_listed() { 5 } else { 30 })?;
        Ok(self.laying.fitting(sites, cell, taken))
    }
}
