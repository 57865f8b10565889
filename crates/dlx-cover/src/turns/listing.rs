//! The solutions of several engines as one list, in which each comes once.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::{Found, Phase, Turns};
use crate::{End, Limits, OptionId};

/// The turns end once this many solutions have been kept, or this many of their options.
const MAX_KEPT: usize = 1 << 14;
const MAX_KEPT_OPTIONS: usize = 1 << 22;

pub(super) struct Shown {
    pub count: u64,
    /// What rivals of the tree have found, and whether `learn` did.
    pub waiting: VecDeque<(Found, bool)>,
    /// The solutions that were shown while engines took turns, since another may find them again.
    kept: HashSet<Box<[OptionId]>>,
    kept_options: usize,
    keeps: bool,
    /// How many of those `learn` found first.
    learned: usize,
}

impl Shown {
    pub fn new(keeps: bool) -> Self {
        let (waiting, kept) = Default::default();
        Self { count: 0, waiting, kept, kept_options: 0, keeps, learned: 0 }
    }

    pub fn is_mostly_learned(&self) -> bool {
        2 * self.learned > self.kept.len()
    }

    /// Counts a solution, unless it has been shown already.
    fn add(&mut self, options: &mut [OptionId], is_learned: bool) -> bool {
        options.sort_unstable();
        if self.kept.contains(&*options) {
            return false;
        } else if self.keeps {
            self.kept.insert(options.as_ref().into());
            self.kept_options += options.len();
            self.learned += usize::from(is_learned);
        }
        self.count += 1;
        true
    }
}

impl Turns {
    /// Puts the next solution in `options`, sorted, or says why there is none. `before_step` is called
    /// many times a second meanwhile, and may interrupt it.
    pub fn next_solution(
        &mut self,
        limits: &Limits,
        options: &mut Vec<OptionId>,
        before_step: &mut dyn FnMut(&Self) -> Result<(), End>,
    ) -> Result<(), End> {
        while self.wanted(limits) > 0 {
            let is_trees_turn = matches!(self.phase, Phase::Trial | Phase::Tree | Phase::TreeAlone);
            let (is_reduced, is_learned) =
                if let Some((found, is_learned)) = self.shown.waiting.pop_front() {
                    *options = found.options;
                    (found.is_reduced, is_learned)
                } else if is_trees_turn && self.team.next_solution(options) {
                    (self.way.is_reduced, false)
                } else {
                    before_step(self)?;
                    self.step(limits)?;
                    continue;
                };
            if is_reduced {
                self.restore(options);
            }
            if self.shown.add(options, is_learned) {
                self.end_turns_if_due();
                return Ok(());
            }
        }
        Err(End::Cutoff)
    }

    /// With no room to keep more solutions, the engine that has found the most goes on alone.
    fn end_turns_if_due(&mut self) {
        let shown = &mut self.shown;
        if shown.keeps && (shown.kept.len() >= MAX_KEPT || shown.kept_options >= MAX_KEPT_OPTIONS) {
            let learns = shown.is_mostly_learned();
            shown.waiting.retain(|&(_, is_learned)| learns && is_learned);
            (shown.keeps, self.scout, self.team.pause) = (false, None, None);
            self.phase = if learns { Phase::LearnAlone } else { Phase::TreeAlone };
        }
    }
}
