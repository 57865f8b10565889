//! One puzzle being dug, paused whenever it needs a search.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{
    clues::{Clue, Clues},
    fill::fill_with,
    singles::Singles,
    swaps::{Labels, Swaps},
};
use crate::{
    cover::lanes::{Next, compiled_for},
    create::{Created, Random},
    grid::{Board, Shape, Symmetry},
    solve::classic::node::{self, NODE_LEN, Node},
};

/// Singles seldom leave more clues than this.
const USUAL_TRIALS: usize = 40;

/// What a dig may take out.
#[derive(Debug)]
pub(super) struct Plan {
    /// The cells that the symmetry ties together: they stay or go as one. They are in reading order.
    orbits: Vec<Orbit>,
    /// The fewest clues to leave.
    floor: usize,
}

#[derive(Debug)]
struct Orbit {
    cells: [u8; 4],
    len: u8,
}

impl Plan {
    pub fn new(symmetry: Symmetry, floor: usize) -> Self {
        let pack = |cells: &Vec<_>| {
            let index = |at| cells.get(at).map_or(0, |&cell| Shape::CLASSIC.index_of(cell) as u8);
            Orbit { cells: std::array::from_fn(index), len: cells.len() as u8 }
        };
        Self { orbits: symmetry.orbits(Shape::CLASSIC).iter().map(pack).collect(), floor }
    }
}

/// A clue that no single forces.
struct Trial {
    swaps: Swaps,
    member: Member,
}

/// A clue, and how many cells of its orbit come before it and after it. An orbit can go exactly if
/// its cells can go one after another.
#[derive(Clone, Copy)]
struct Member {
    clue: Clue,
    before: u8,
    after: u8,
}

pub(super) struct Dig {
    values: [u8; 81],
    solution: Node,
    clues: Clues,
    /// In the order in which they are tried. Those before `at` are decided.
    trials: Vec<Trial>,
    at: usize,
    /// While the clue `at` is tried, whether it is known to be needed.
    is_needed: Option<bool>,
}

impl Default for Dig {
    fn default() -> Self {
        Self {
            values: [0; 81],
            solution: [0; NODE_LEN],
            clues: Clues::default(),
            trials: Vec::with_capacity(USUAL_TRIALS),
            at: 0,
            is_needed: None,
        }
    }
}

impl Dig {
    /// Starts over on a new grid.
    #[inline(never)]
    pub fn begin<S: Simd>(&mut self, simd: S, plan: &Plan, random: &mut Random) {
        self.values = compiled_for!(simd, fill_with(simd, random));
        compiled_for!(simd, node::from_values(simd, &self.values, &mut self.solution));
        let mut order: [u8; 81] = std::array::from_fn(|orbit| orbit as u8);
        random.shuffle(&mut order[..plan.orbits.len()]);
        let kept = match (plan.orbits.len(), plan.floor) {
            (81, 0) => compiled_for!(simd, self.drop_single_cells(&mut order)),
            (len, _) => compiled_for!(simd, self.drop_singles(plan, &mut order[..len])),
        };
        compiled_for!(simd, self.list_trials(simd, plan, &order[..kept]));
    }

    /// Takes out each orbit that the other clues force. Moves the rest to the start of `order`, and
    /// returns their number.
    #[inline(always)]
    fn drop_singles(&mut self, plan: &Plan, order: &mut [u8]) -> usize {
        let (mut singles, mut kept, mut spare) = (Singles::FULL, 0, 81 - plan.floor);
        for at in 0..order.len() {
            let orbit = &plan.orbits[usize::from(order[at])];
            let Some(left) = spare.checked_sub(usize::from(orbit.len)) else { continue };
            let before = (orbit.len > 1).then(|| singles.clone());
            let is_forced = orbit.cells[..usize::from(orbit.len)].iter().all(|&cell| {
                let (cell, digit) = self.clue(cell);
                singles.drop_if_forced(cell, digit)
            });
            if is_forced {
                spare = left;
                continue;
            } else if let Some(before) = before {
                singles = before;
            }
            order[kept] = order[at];
            kept += 1;
        }
        self.clues = singles.clues();
        kept
    }

    /// The same, where each cell is an orbit and any may go. That is twice as fast.
    #[inline(always)]
    fn drop_single_cells(&mut self, order: &mut [u8; 81]) -> usize {
        let (mut singles, mut kept, mut rest) = (Singles::FULL, 0_u8, [0; 256]);
        for &index in &*order {
            let (cell, digit) = self.clue(index);
            rest[usize::from(kept)] = index;
            kept += u8::from(!singles.drop_if_forced(cell, digit));
        }
        self.clues = singles.clues();
        order.copy_from_slice(&rest[..81]);
        kept.into()
    }

    /// Lists the clues of these orbits, last first. Their swaps are found now, while the grid is
    /// in the cache.
    #[inline(always)]
    fn list_trials<S: Simd>(&mut self, simd: S, plan: &Plan, order: &[u8]) {
        self.trials.clear();
        self.at = 0;
        if self.clue_count() == plan.floor {
            return;
        }
        let labels = Labels::of(simd, &self.values);
        for &index in order.iter().rev() {
            let orbit = &plan.orbits[usize::from(index)];
            for before in 0..orbit.len {
                let (cell, digit) = self.clue(orbit.cells[usize::from(before % 4)]);
                let (swaps, clue) = (labels.swaps(simd, cell, digit), Clue::new(cell, digit as u8));
                let member = Member { clue, before, after: orbit.len - 1 - before };
                self.trials.push(Trial { swaps, member });
            }
        }
    }

    /// Goes on to the next clue, if there is one, and says whether it needs a search. `root` is that
    /// search's: the puzzle without the clue, and with its digit banned from its cell.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, plan: &Plan, root: &mut Node) -> Option<Next> {
        match self.is_needed.take() {
            Some(true) => self.keep(),
            Some(false) => {
                self.clues.toggle(&self.trials[self.at].member.clue);
                self.at += 1;
            }
            None => {}
        }
        let Trial { swaps, member } = self.trials.get(self.at)?;
        let Member { clue, after, .. } = member;
        let is_spare = plan.floor == 0 || self.clue_count() > plan.floor + usize::from(*after);
        let is_needed = *self.is_needed.insert(!is_spare | swaps.need(clue, &self.clues));
        // To write a root in vain costs less than to mispredict whether it is wanted.
        let (place, digit) = (clue.place(0), clue.digit.into());
        node::other_than(simd, &self.solution, self.clues.holes[0], place, digit, root);
        Some(select_unpredictable(is_needed, Next::Again, Next::Job))
    }

    /// Takes note that the search has found a solution.
    #[inline(always)]
    pub fn solved(&mut self) {
        self.is_needed = Some(true);
    }

    /// Keeps the clue `at`, and so the rest of its orbit.
    #[inline(always)]
    fn keep(&mut self) {
        let Member { before, after, .. } = self.trials[self.at].member;
        for back in 1..=usize::from(before) {
            self.clues.toggle(&self.trials[self.at - back].member.clue);
        }
        self.at += 1 + usize::from(after);
    }

    /// A cell and its digit, both from 0.
    #[inline(always)]
    fn clue(&self, cell: u8) -> (usize, usize) {
        (cell.into(), usize::from(self.values[usize::from(cell)] - 1))
    }

    #[inline(always)]
    pub fn clue_count(&self) -> usize {
        self.clues.count()
    }

    #[inline(always)]
    pub fn created<S: Simd>(&self, simd: S) -> Created {
        let givens = node::without(simd, &self.values, self.clues.holes[0]);
        Created::new(Board::classic(givens), Board::classic(self.values))
    }
}
