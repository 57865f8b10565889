//! Tells whether the trail of one start can close a cycle that removes something, at a tenth of the
//! cost of following it.
//!
//! A trail reaches each node by one of the shortest paths. This goes along all of those at once, so it
//! misses no cycle, whichever way the trail breaks its ties.

use super::links::{Rivals, Selection, both_ways};
use crate::{cover::lists::Lists, rules::BitSet};

/// What the shortest paths to one true node see of a block of candidates.
#[derive(Clone, Copy, Default)]
struct Path {
    /// Those that see their digit true on some path, and those that see it false.
    see_true: BitSet,
    see_false: BitSet,
    /// Those that lie in the cells of every path.
    inside: BitSet,
}

impl Path {
    #[inline(always)]
    fn with(self, falsehood: &Rivals, truth: &Rivals) -> Self {
        Self {
            see_true: self.see_true | truth.in_houses,
            see_false: self.see_false | falsehood.in_houses,
            inside: self.inside | falsehood.in_cell | truth.in_cell,
        }
    }
}

pub struct Tours {
    weak: Lists<u32>,
    strong: Lists<u32>,
    /// For each node, the nodes of a cycle that closes from it, or 0 until it is found true.
    lengths: Vec<usize>,
    paths: Vec<Path>,
    queue: Vec<usize>,
}

impl Tours {
    pub fn new(nodes: usize, Selection { strong, removing, closing, passing }: &Selection) -> Self {
        let entry = |[node, next]: [usize; 2]| (node, next as u32);
        let weak = [&removing[..], closing, passing].concat();
        Self {
            weak: Lists::of_pairs(nodes, both_ways(&weak).map(entry)),
            strong: Lists::of_pairs(nodes, both_ways(strong).map(entry)),
            lengths: vec![0; nodes],
            paths: vec![Path::default(); nodes],
            queue: Vec::with_capacity(nodes),
        }
    }

    /// The fewest nodes, up to `longest`, of a cycle from `start` round to its partner `closer` that may
    /// remove a candidate of the block that these `rivals` are in.
    #[inline(always)]
    pub fn shortest(
        &mut self,
        [start, closer]: [usize; 2],
        rivals: &[Rivals],
        longest: usize,
    ) -> Option<usize> {
        let Self { weak, strong, lengths, paths, queue } = self;
        queue.drain(..).for_each(|node| lengths[node] = 0);
        (lengths[start], paths[start]) = (2, Path::default().with(&rivals[closer], &rivals[start]));
        queue.push(start);
        let mut turn = 0;
        while let Some(&truth) = queue.get(turn) {
            turn += 1;
            let (path, length) = (paths[truth], lengths[truth]);
            for falsehood in weak.get(truth).iter().map(|&it| it as usize) {
                if falsehood == closer
                    && !((path.see_true & path.see_false) - path.inside).is_empty()
                {
                    return Some(length);
                }
                let partners = if length < longest { strong.get(falsehood) } else { &[] };
                for next in partners.iter().map(|&it| it as usize) {
                    let longer = path.with(&rivals[falsehood], &rivals[next]);
                    if lengths[next] == 0 {
                        (lengths[next], paths[next]) = (length + 2, longer);
                        queue.push(next);
                    } else if lengths[next] == length + 2 {
                        let known = &mut paths[next];
                        known.see_true |= longer.see_true;
                        known.see_false |= longer.see_false;
                        known.inside = known.inside & longer.inside;
                    }
                }
            }
        }
        None
    }
}
