//! Clues in their places: what they read, what they rule out, and the puzzle that has them.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::{
    claims::Claims,
    kinds::{Kind, Place, Under},
    sites::Cells,
    totals::cage_filter,
};
use crate::{
    grid::{DigitSet, Puzzle, PuzzleError},
    rules::{Placement, Rule, Rules, Variant},
    solve::store::{Filter, Store, Strength::Strong},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::create) struct Clue {
    pub kind: &'static Kind,
    pub cells: Cells,
    pub reading: u32,
}

impl Clue {
    /// What its cells read on `grid`, in each form that fits.
    pub fn readings<'c>(&'c self, rules: &'c Rules, grid: &'c [u8]) -> impl Iterator<Item = u32> {
        let under = Under { rules, cells: &self.cells, grid };
        (0..self.kind.forms).filter_map(move |form| (self.kind.read)(under, form))
    }

    /// What its cells read on `grid`, in the first form that fits from number `form` on.
    #[inline]
    fn reading(&self, rules: &Rules, grid: &[u8], form: u32) -> Option<u32> {
        let under = Under { rules, cells: &self.cells, grid };
        (form..self.kind.forms).chain(0..form).find_map(|form| (self.kind.read)(under, form))
    }

    /// Makes it true of `grid` by that reading. Returns whether there is one.
    pub fn read(&mut self, rules: &Rules, grid: &[u8], form: u32) -> bool {
        self.reading(rules, grid, form).map(|reading| self.reading = reading).is_some()
    }

    pub fn rule(&self, rules: &Rules) -> Rule {
        let cells = self.cells.iter().map(|&cell| rules.layers().cell(cell)).collect();
        (self.kind.rule)(cells, self.reading, rules.shape())
    }
}

/// Clues that the symmetry ties together: they come and go as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::create) struct Group {
    pub clues: SmallVec<[Clue; 1]>,
    pub claims: Claims,
}

impl Group {
    pub fn kind(&self) -> &'static Kind {
        self.clues[0].kind
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.clues.iter().flat_map(|clue| &clue.cells).map(|&cell| cell.into())
    }

    /// Does [`Clue::read`] for each, and returns whether all fit.
    pub fn read(&mut self, rules: &Rules, grid: &[u8], form: u32) -> bool {
        self.clues.iter_mut().all(|clue| clue.read(rules, grid, form))
    }

    /// A hash of what [`Group::read`] would make of `grid`.
    #[inline]
    pub fn key(&self, rules: &Rules, grid: &[u8], form: u32) -> Option<u32> {
        self.clues.iter().try_fold(0, |key: u32, clue| {
            Some(key.wrapping_mul(67).wrapping_add(clue.reading(rules, grid, form)?))
        })
    }

    pub fn holds(&self, rules: &Rules, grid: &[u8]) -> bool {
        self.clues.iter().all(|clue| clue.readings(rules, grid).any(|it| it == clue.reading))
    }
}

/// The filters of the clues that have been tried on one board. Most are tried many times.
#[derive(Default)]
pub(in crate::create) struct Filters(HashMap<Clue, Vec<Filter>>);

impl Filters {
    /// Adds `clue` to `store`, until its current state is dropped. A given or a cage must be true of
    /// `grid`, and a given still possible.
    pub fn add(&mut self, clue: &Clue, grid: &[u8], store: &mut Store) {
        if clue.kind.place == Place::Digit {
            let cell = clue.cells[0].into();
            store.place(Placement { cell, digit: usize::from(grid[cell]) - 1 });
        } else if clue.kind.variant == Some(Variant::Killer) {
            // A killer tries so many cages that their sets come from a table.
            store.add_filter(cage_filter(store.geometry().digit_count(), &clue.cells, grid));
        } else {
            let compile = || {
                let (rules, size) = (store.rules(), store.geometry().digit_count());
                let constraints = rules.constraints_of(&clue.rule(rules)).unwrap_or_default();
                constraints.iter().filter_map(|it| Filter::new(it, size, Strong)).collect()
            };
            let filters = self.0.entry(clue.clone()).or_insert_with(compile);
            filters.iter().for_each(|filter| store.add_filter(filter.clone()));
        }
    }
}

/// `draft` with these `clues` as well.
pub(in crate::create) fn finished<'c>(
    draft: &Puzzle,
    clues: impl IntoIterator<Item = &'c Clue>,
) -> Result<Puzzle, PuzzleError> {
    let (shape, rules) = (draft.shape(), draft.rules());
    let (mut givens, mut added) = (draft.givens().clone(), Vec::new());
    for clue in clues {
        let cell = rules.layers().cell(clue.cells[0]);
        match clue.kind.place {
            Place::Digit if cell.is_on_board() => givens.set(cell, shape.digit_of(clue.reading)),
            _ => added.push(clue.rule(&rules)),
        }
    }
    let allowed = |cell| givens.get(cell).map_or(draft.allowed(cell), DigitSet::only);
    let puzzle = if draft.has_marks() { Puzzle::with_marks(shape, allowed) } else { givens.into() };
    Ok(puzzle.with_rules(if added.is_empty() { rules } else { rules.with_all(added)? }))
}
