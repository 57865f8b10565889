//! Finds the item to branch on, in time that follows what has changed and not the problem's size.

use super::trail::{SATISFIED, Trail};
use crate::{Item, OptionId};

/// Items are scored a block at a time, which the compiler can vectorise.
pub(super) const BLOCK: usize = 64;
/// Activities are scaled down by this when they reach it.
pub(super) const MAX_ACTIVITY: f32 = 1e12;

/// The items that need an option, by their activity for the square of their count.
pub(super) struct Ranking {
    /// How much each item has taken part in recent conflicts, up to the last that ever needs one.
    activity: Vec<f32>,
    /// A tournament of blocks: node `n` is the larger of `2n` and `2n + 1`, and the second half
    /// holds the blocks. Each is `[ best score: 32 | !block: 32 ]`, so the first block wins a tie.
    tree: Vec<u64>,
    /// The blocks whose scores may have changed, each once, unless all are stale.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
    are_all_stale: bool,
}

impl Ranking {
    pub fn new(trail: &Trail) -> Self {
        let len = trail.counts.iter().rposition(|&count| count < SATISFIED).map_or(0, |it| it + 1);
        let blocks = len.div_ceil(BLOCK).max(1);
        Self {
            activity: vec![1.0; blocks * BLOCK],
            tree: vec![0; 2 * blocks],
            stale: Vec::new(),
            is_stale: vec![false; blocks],
            are_all_stale: true,
        }
    }

    /// Takes note that the counts or activities of these options' items change.
    pub fn touch(&mut self, options: impl ExactSizeIterator<Item = OptionId>, trail: &Trail) {
        self.are_all_stale |= self.stale.len() + options.len() > self.is_stale.len() / 2;
        if self.are_all_stale {
            return;
        }
        for &item in options.flat_map(|option| trail.model.items_of(option)) {
            if let Some(is_stale @ false) = self.is_stale.get_mut(item as usize / BLOCK) {
                *is_stale = true;
                self.stale.push(item / BLOCK as u32);
            }
        }
    }

    /// Adds to the activity of an item, which must also be [touched](Self::touch).
    #[inline]
    pub fn bump(&mut self, item: Item, amount: f32) {
        if let Some(activity) = self.activity.get_mut(item as usize) {
            *activity += amount;
        }
    }

    pub fn scale_down(&mut self) {
        self.activity.iter_mut().for_each(|it| *it = it.max(1.0) / MAX_ACTIVITY);
        self.are_all_stale = true;
    }

    /// The first item with the best score, unless no item needs an option.
    pub fn best(&mut self, trail: &mut Trail) -> Option<Item> {
        let blocks = self.is_stale.len();
        if std::mem::take(&mut self.are_all_stale) {
            (0..blocks).for_each(|block| self.rescore(block, trail));
            (1..blocks).rev().for_each(|node| self.replay(node));
            self.stale.clear();
        }
        while let Some(block) = self.stale.pop() {
            self.rescore(block as usize, trail);
            let leaf = blocks + block as usize;
            (1..=leaf.ilog2()).for_each(|height| self.replay(leaf >> height));
            trail.ticks += 2 * u64::from(leaf.ilog2());
        }
        let (best, block) =
            (f32::from_bits((self.tree[1] >> 32) as u32), !(self.tree[1] as u32) as usize);
        let offset =
            self.scores(block, trail).into_iter().position(|score| score == best && score > 0.0)?;
        Some((block * BLOCK + offset) as Item)
    }

    fn rescore(&mut self, block: usize, trail: &mut Trail) {
        let (mut scores, mut len) = (self.scores(block, trail), BLOCK);
        while len > 1 {
            len /= 2;
            for at in 0..len {
                scores[at] =
                    if scores[at] > scores[at + len] { scores[at] } else { scores[at + len] };
            }
        }
        // Scores are not negative, so their bits sort as they do.
        let best = scores[0].to_bits();
        self.tree[self.is_stale.len() + block] = u64::from(best) << 32 | u64::from(!(block as u32));
        self.is_stale[block] = false;
        trail.ticks += BLOCK as u64 / 3;
    }

    fn replay(&mut self, node: usize) {
        self.tree[node] = self.tree[2 * node].max(self.tree[2 * node + 1]);
    }

    /// An item that needs nothing scores 0.
    #[inline(always)]
    fn scores(&self, block: usize, trail: &Trail) -> [f32; BLOCK] {
        let counts = &trail.counts[block * BLOCK..][..BLOCK];
        let mut scores = [0.0; BLOCK];
        for ((score, &count), activity) in
            scores.iter_mut().zip(counts).zip(&self.activity[block * BLOCK..][..BLOCK])
        {
            let if_needy = u32::from(count < SATISFIED).wrapping_neg();
            *score =
                f32::from_bits((activity / (count as f32 * count as f32)).to_bits() & if_needy);
        }
        scores
    }
}
