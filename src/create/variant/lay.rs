//! Lays the first clues on a grid.
//!
//! Few places of a random grid suit a long line, and hardly any suit its images too. So a place is
//! chosen for its looks, and the grid changes to suit it, where a short search finds such a grid.

use std::ops::ControlFlow;

use crate::{
    cover::Random,
    create::{
        Context, CreateError,
        clues::{Clue, Filters, Group, Sites, Taken},
    },
    grid::{Board, Shape},
    rules::{Rule, Rules, constraint::Index},
    solve::{
        backtrack::{Backtrack, Branching},
        store::Store,
    },
};

/// A line that is to suit the grid is the longest of this many walks.
const WALKS: usize = 64;
/// Any other clue is the first that suits it, of this many.
const DRAWS: usize = 4;
/// The budget of the search for a grid that suits one more clue.
const DEAD_ENDS: u64 = 20;
/// Places that are tried for one kind, for each cell of the board.
const TRIES_PER_CELL: usize = 4;
/// Lines get this many times as many on a grid that stays as it is.
const FIXED_GRID_TRIES: usize = 12;

/// A kind of clue, and the most cells that its clues may have between them.
pub(super) struct Share<'s> {
    pub sites: &'s Sites,
    pub cells: usize,
}

impl<'s> Share<'s> {
    /// The share of one of so many `kinds`.
    pub fn new(sites: &'s Sites, shape: Shape, kinds: usize) -> Self {
        Self { sites, cells: sites.kind.cover_percent * shape.cell_count() / (100 * kinds.max(1)) }
    }
}

/// A grid on which clues are being laid.
pub(in crate::create) struct Laying<'l> {
    /// The board without them. Its guide is the grid.
    pub empty: Store,
    pub grid: Board,
    pub filters: Filters,
    /// What no clue may claim.
    pub reserved: Taken,
    pub random: &'l mut Random,
}

impl Laying<'_> {
    /// Clues that about make up each of the `shares`, unless there is no room for some kind. Unless it
    /// `may_change_grid`, it tries more places.
    pub(super) fn lay(
        &mut self,
        shares: &[Share<'_>],
        may_change_grid: bool,
        context: &Context<'_>,
    ) -> Result<Option<Vec<Group>>, CreateError> {
        let (mut groups, mut taken) = (Vec::new(), self.reserved.clone());
        let count = self.grid.values().len();
        self.empty.save();
        for &Share { sites, cells: most } in shares {
            let mut covered = 0;
            let round =
                count * if may_change_grid || sites.is_listed() { 1 } else { FIXED_GRID_TRIES };
            for tries in 0..TRIES_PER_CELL * round {
                // A long line says most, and soon finds no room, so shorter ones come late.
                let shortest = sites.longest_line().saturating_sub(tries / round);
                if covered > 0 && covered + shortest.max(1) > most {
                    continue;
                }
                let cell = self.random.below(count) as Index;
                let drawn =
                    sites.through(cell, shortest, self.random).and_then(|it| sites.group(it));
                let is_free = |group: &Group| {
                    let has_room = covered == 0 || covered + group.cells().count() <= most;
                    has_room && !taken.meets(&group.claims)
                };
                let Some(mut group) = drawn.filter(is_free) else { continue };
                if self.read(&mut group) || may_change_grid && self.suit(&group, context)? {
                    covered += group.cells().count();
                    taken.set(&group.claims, true);
                    self.add(&group);
                    groups.push(group);
                }
            }
            if covered == 0 {
                return Ok(None);
            }
        }
        self.empty.restore();
        Ok(Some(groups))
    }

    /// Reads `group` off the grid, and returns whether it fits. A clue that does not gets a random form.
    fn read(&mut self, group: &mut Group) -> bool {
        let (forms, mut fits) = (group.kind().forms as usize, true);
        for clue in &mut group.clues {
            clue.reading = self.random.below(forms) as u32;
            fits &= clue.read(self.empty.rules(), self.grid.values(), clue.reading);
        }
        fits
    }

    /// Looks for a grid that `group` suits as well, and returns whether it has taken one.
    fn suit(&mut self, group: &Group, context: &Context<'_>) -> Result<bool, CreateError> {
        context.check()?;
        let (depth, mut found) = (self.empty.depth(), None);
        self.empty.save();
        if self.add(group) {
            let keep = &mut |grid: &Board| {
                found = Some(grid.clone());
                ControlFlow::Continue(())
            };
            let budget = &mut context.budget(DEAD_ENDS);
            Backtrack::new(&mut self.empty, Branching::Narrowest).run(1, budget, keep);
        }
        self.empty.restore_to(depth);
        // A rule may hold where it makes no clue, as a region sum line does within one region.
        let Some(grid) = found.filter(|grid| group.holds(self.empty.rules(), grid.values())) else {
            return Ok(false);
        };
        self.empty.guide = Some(grid.clone());
        self.grid = grid;
        Ok(true)
    }

    /// Returns false at a contradiction.
    pub fn add(&mut self, group: &Group) -> bool {
        for clue in &group.clues {
            self.filters.add(clue, self.grid.all_values(), &mut self.empty);
        }
        self.empty.propagate()
    }

    /// How many digits the open cells have left between them.
    pub fn candidates(&self) -> usize {
        (0..self.empty.geometry().cell_count()).map(|cell| self.empty.open_digits(cell).len()).sum()
    }

    pub fn taken<'g>(&self, groups: impl IntoIterator<Item = &'g Group>) -> Taken {
        let mut taken = self.reserved.clone();
        groups.into_iter().for_each(|group| taken.set(&group.claims, true));
        taken
    }

    /// Random clues at `cell` that suit the grid as it is, and keep off what is `taken`.
    pub fn fitting(&mut self, sites: &Sites, cell: Index, taken: &Taken) -> Option<Group> {
        let (rules, grid) = (self.empty.rules(), self.grid.all_values());
        let (mut best, mut longest) = (None, 0);
        for _ in 0..if sites.is_listed() { DRAWS } else { WALKS } {
            let Some(cells) = sites.through(cell, 0, self.random) else { continue };
            let (len, form) = (cells.len(), self.random.below(sites.kind.forms as usize) as u32);
            let mut first = Clue { kind: sites.kind, cells, reading: 0 };
            if len > longest
                && first.read(rules, grid, form)
                && let Some(mut group) = sites.group(first.cells)
                && !taken.meets(&group.claims)
                && group.read(rules, grid, form)
            {
                (best, longest) = (Some(group), len);
                if sites.is_listed() {
                    break;
                }
            }
        }
        best
    }
}

/// Every clue of a listed kind that `grid` has. Where several forms are true, as either dot is between
/// 1 and 2, the choice must give nothing away.
pub(super) fn every_clue(
    sites: &Sites,
    rules: &Rules,
    grid: &Board,
    random: &mut Random,
) -> Vec<Rule> {
    let clues = sites.groups(&[], 0, random).into_iter().flat_map(|group| group.clues);
    let rule = |mut clue: Clue| {
        let form = random.below(sites.kind.forms as usize) as u32;
        clue.read(rules, grid.values(), form).then(|| clue.rule(rules))
    };
    clues.filter_map(rule).collect()
}
