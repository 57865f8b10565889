//! Counts by searching only one of the branches that a symmetry makes alike.
//!
//! An option's *orbit* is its images under the symmetries of a node. As many of the node's solutions
//! hold any one of them as any other. So the solutions that hold some are counted through those that
//! hold the first: each stands for the orbit's size, divided by how many of the orbit it holds. Later
//! branches then do without the whole orbit, and the node below has the symmetries that fix the first.

use std::sync::Arc;

use super::{bits, stack::Stack, table::Table};
use crate::{OptionId, symmetry::Group, tree::WEIGHT_BITS};

/// The forks at the top of the tree, as far down as they have symmetries. Their table is the root's,
/// so an option is its own bit.
pub(super) struct Orbits {
    group: Arc<Group>,
    levels: Vec<Level>,
    /// For each option, a bit for each level whose current orbit holds it.
    marks: Vec<u32>,
    /// The sum of the weights of the solutions so far.
    pub weight: u128,
    /// How many images and entries have been looked at.
    pub work: u64,
}

struct Level {
    /// Their places in the group.
    symmetries: Vec<usize>,
    /// That of the current branch. Its own option comes first.
    orbit: Vec<OptionId>,
}

impl Orbits {
    pub fn new(group: &Arc<Group>, options: usize) -> Self {
        Self {
            group: group.clone(),
            levels: Vec::new(),
            marks: vec![0; options],
            weight: 0,
            work: 0,
        }
    }

    /// How many forks are open.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// Opens a fork at the node below the last, if that has any symmetry. Returns the open item whose
    /// options have the fewest orbits, and their number.
    #[inline(never)]
    pub fn fork(&mut self, stack: &Stack, table: &Table) -> Option<(usize, u32)> {
        let images = |symmetry: usize, option: OptionId| self.group.0[symmetry][option as usize];
        let symmetries = match self.levels.last() {
            None => Vec::from_iter(0..self.group.0.len()),
            Some(Level { symmetries, orbit }) => symmetries
                .iter()
                .copied()
                .filter(|&it| images(it, orbit[0]) == Some(orbit[0]))
                .collect(),
        };
        if symmetries.len() < 2 || self.levels.len() == u32::BITS as usize {
            return None;
        }
        let (live, matrix) = (stack.live(table), &stack.matrix);
        let mut is_seen = vec![false; self.marks.len()];
        // For each primary item, its orbits, and the first option of the last one.
        let mut tallies = vec![(0, None); matrix.primary_count()];
        for first in bits::members(live).map(|first| first as OptionId) {
            if is_seen[first as usize] {
                continue;
            }
            self.work += symmetries.len() as u64;
            for option in symmetries.iter().filter_map(|&it| images(it, first)) {
                if !std::mem::replace(&mut is_seen[option as usize], true)
                    && bits::contains(live, option as usize)
                {
                    self.work += matrix.items_of(option).len() as u64;
                    for &item in matrix.items_of(option) {
                        if let Some((orbits, last)) = tallies.get_mut(item as usize) {
                            *orbits += u32::from(last.replace(first) != Some(first));
                        }
                    }
                }
            }
        }
        let item = bits::members(stack.open()).min_by_key(|&item| tallies[item].0)?;
        self.levels.push(Level { symmetries, orbit: Vec::new() });
        Some((item, tallies[item].0))
    }

    /// Ends the last fork's current branch, and returns its orbit.
    pub fn leave(&mut self) -> Vec<OptionId> {
        let orbit = self
            .levels
            .last_mut()
            .map(|level| std::mem::take(&mut level.orbit))
            .unwrap_or_default();
        orbit
            .iter()
            .for_each(|&option| self.marks[option as usize] ^= 1 << (self.levels.len() - 1));
        orbit
    }

    /// Starts the last fork's branch for the orbit of `first`.
    pub fn enter(&mut self, first: OptionId) {
        let mark = 1 << (self.levels.len() - 1);
        let Level { symmetries, orbit } = self.levels.last_mut().expect("a fork is open");
        let images = symmetries.iter().filter_map(|&it| self.group.0[it][first as usize]);
        for option in [first].into_iter().chain(images) {
            orbit.extend((self.marks[option as usize] & mark == 0).then_some(option));
            self.marks[option as usize] |= mark;
        }
    }

    /// Closes the forks from this depth on.
    pub fn truncate(&mut self, depth: usize) {
        while self.levels.len() > depth {
            self.leave();
            self.levels.pop();
        }
    }

    /// Adds the weight of the solution with these `options`.
    #[inline(never)]
    pub fn count(&mut self, options: impl Iterator<Item = OptionId> + Clone) {
        let (mut stands_for, mut shares) = (1_u128 << WEIGHT_BITS, 1);
        for (depth, level) in self.levels.iter().enumerate() {
            stands_for *= level.orbit.len() as u128;
            shares *=
                options.clone().map(|option| self.marks[option as usize] >> depth & 1).sum::<u32>();
        }
        self.weight += stands_for / u128::from(shares);
    }
}
