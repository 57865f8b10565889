//! Looks for a solution by local search, which scales to problems too large for any tree search.
//!
//! The walk holds options that do not overlap. Each step takes an uncovered item, covers it with
//! the option that overlaps the fewest of those held, and evicts them. It proves nothing: what it
//! finds is only a hint, which the search then follows. It knows nothing of colours.

use super::trail::Trail;
use crate::{Item, Multiplicity, OptionId, Random};

/// An evicted option may not return for a random number of steps up to this.
const MAX_BAN: usize = 10;
/// The chances, in 256, that a step evicts one more option than it adds. No one value suits every
/// problem, so they take turns.
const TEMPERATURES: [usize; 4] = [28, 16, 40, 20];
/// How long each temperature lasts, in steps for each item.
const STEPS_PER_TEMPERATURE: u64 = 8;
/// The work of a step, and of each item of each option that it looks at.
const STEP_TICKS: u64 = 60;
const ENTRY_TICKS: u64 = 2;
/// Marks an item that is not in the list of uncovered ones.
const COVERED: u32 = u32::MAX;

/// The options held, and what the next steps may do.
pub(super) struct Walk {
    /// For each item, the held options that cover it, and how many more the trail lets it have.
    holders: Vec<Vec<OptionId>>,
    bounds: Vec<Multiplicity>,
    /// For each item that is full, the holder that a newcomer evicts. For any other it is
    /// `no_option`, which is one past the last option.
    victims: Vec<OptionId>,
    no_option: OptionId,
    /// The items that have too few holders, and where each stands in that list.
    uncovered: Vec<Item>,
    positions: Vec<u32>,
    /// The step from which each option may be taken.
    banned_until: Vec<u64>,
    /// For each option, the last value of `stamp` under which it was counted as overlapped.
    counted: Vec<u64>,
    stamp: u64,
    steps: u64,
    random: Random,
}

impl Walk {
    pub fn new(trail: &Trail) -> Self {
        let (items, options) = (trail.model.item_count(), trail.model.option_count());
        Self {
            holders: vec![Vec::new(); items],
            bounds: vec![Multiplicity::ONCE; items],
            victims: vec![options as OptionId; items],
            no_option: options as OptionId,
            uncovered: Vec::new(),
            positions: vec![COVERED; items],
            banned_until: vec![0; options],
            counted: vec![0; options + 1],
            stamp: 0,
            steps: 0,
            random: Random::new(0, 0),
        }
    }

    /// Drops the options that the trail has assigned since the last run, and bans them.
    pub fn sync_with(&mut self, trail: &mut Trail) {
        for (option, until) in self.banned_until.iter_mut().enumerate() {
            *until = if trail.is_open(option as OptionId) { 0 } else { u64::MAX };
        }
        let held = Vec::from_iter(self.held().filter(|&option| trail.is_open(option)));
        for item in 0..self.holders.len() {
            let bounds = trail.model.bounds(item as Item).after(trail.uses[item]);
            let min = if trail.is_needy(item as Item) { bounds.min } else { 0 };
            self.bounds[item] = Multiplicity { min, max: bounds.max.max(1) };
            self.holders[item].clear();
            self.update(item as Item);
        }
        for option in held {
            if self.banned_until[option as usize] == 0 {
                self.take(option, trail);
            }
        }
        trail.ticks += (self.banned_until.len() + 20 * self.holders.len()) as u64;
    }

    /// Walks on until it has looked at `effort` options, or covers all. Returns the effort spent.
    pub fn run(&mut self, trail: &mut Trail, effort: u64) -> u64 {
        let (mut spent, first_step) = (0, self.steps);
        while spent < effort && !self.uncovered.is_empty() {
            self.steps += 1;
            let position = self.random.below(self.uncovered.len());
            let options = trail.model.options_of(self.uncovered[position]);
            spent += options.len() as u64;
            let Some((option, overlaps)) = self.least_overlapping(options, trail) else { continue };
            if (1..overlaps).all(|_| self.random.below(256) < self.temperature()) {
                self.take(option, trail);
            } else if trail.model.has_quotas {
                // Other victims may suit better.
                trail.model.items_of(option).iter().for_each(|&item| self.update(item));
            }
        }
        let entries = spent * trail.model.rows.values().len() as u64 / u64::from(self.no_option);
        trail.ticks += STEP_TICKS * (self.steps - first_step) + ENTRY_TICKS * entries;
        spent
    }

    /// Options that complete the trail, some of them twice, if the walk has found any.
    pub fn completion(&self) -> Option<impl Iterator<Item = OptionId>> {
        self.uncovered.is_empty().then(|| self.held())
    }

    fn held(&self) -> impl Iterator<Item = OptionId> {
        self.holders.iter().flatten().copied()
    }

    /// The allowed option that overlaps the fewest held ones, and their number. Ties are broken at random.
    fn least_overlapping(
        &mut self,
        options: &[OptionId],
        trail: &Trail,
    ) -> Option<(OptionId, u32)> {
        let (mut best, mut tie_break) = (u64::MAX, self.random.bits() as u32);
        for &option in options {
            self.stamp += 1;
            self.counted[self.no_option as usize] = self.stamp;
            let mut overlaps = 0_u64;
            for &item in trail.model.items_of(option) {
                let counted = &mut self.counted[self.victims[item as usize] as usize];
                overlaps += u64::from(*counted != self.stamp);
                *counted = self.stamp;
            }
            tie_break = tie_break.wrapping_mul(0x2C92_77B5).wrapping_add(1);
            // One comparison for three keys: [ overlaps: 16 | tie_break: 16 | option: 32 ].
            let key =
                overlaps.min(0xFFFE) << 48 | u64::from(tie_break >> 16) << 32 | u64::from(option);
            let is_banned = self.banned_until[option as usize] > self.steps;
            best = best.min(if is_banned { u64::MAX } else { key });
        }
        (best != u64::MAX).then_some((best as OptionId, (best >> 48) as u32))
    }

    fn take(&mut self, option: OptionId, trail: &Trail) {
        self.banned_until[option as usize] = u64::MAX;
        // A quota is relieved by any eviction from it, so the items that have no choice go first.
        for is_quota in [false, true] {
            for &item in trail.model.items_of(option) {
                let victim = self.victims[item as usize];
                if victim != self.no_option && is_quota == (self.bounds[item as usize].max > 1) {
                    self.evict(victim, trail);
                }
            }
        }
        for &item in trail.model.items_of(option) {
            self.holders[item as usize].push(option);
            self.update(item);
        }
    }

    fn evict(&mut self, option: OptionId, trail: &Trail) {
        self.banned_until[option as usize] = self.steps + 1 + self.random.below(MAX_BAN) as u64;
        for &item in trail.model.items_of(option) {
            self.holders[item as usize].retain(|&holder| holder != option);
            self.update(item);
        }
    }

    /// Draws the victim of `item`, and lists it as uncovered or not.
    fn update(&mut self, item: Item) {
        let (holders, bounds) = (&self.holders[item as usize], self.bounds[item as usize]);
        self.victims[item as usize] = match holders[..] {
            _ if holders.len() < bounds.max as usize => self.no_option,
            [only] => only,
            _ => holders[self.random.below(holders.len())],
        };
        let (position, is_short) =
            (self.positions[item as usize], holders.len() < bounds.min as usize);
        if is_short && position == COVERED {
            self.positions[item as usize] = self.uncovered.len() as u32;
            self.uncovered.push(item);
        } else if !is_short && position != COVERED {
            self.uncovered.swap_remove(position as usize);
            self.positions[item as usize] = COVERED;
            if let Some(&moved) = self.uncovered.get(position as usize) {
                self.positions[moved as usize] = position;
            }
        }
    }

    fn temperature(&self) -> usize {
        TEMPERATURES[(self.steps / (STEPS_PER_TEMPERATURE * self.holders.len() as u64)) as usize
            % TEMPERATURES.len()]
    }
}
