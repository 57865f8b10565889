//! The one scalar search: Algorithm X on the [`Store`], as a [`Tree`] of the exact-cover engine.
//!
//! It needs no set-up, so it is the fastest while dead ends are few. Its work is counted in dead ends.

use std::{mem, ops::ControlFlow};

use super::store::Store;
use crate::{
    bits::members,
    cover::{
        Budget, End, Limits, OptionId, Outcome, Random,
        path::Path,
        tree::{self, Node, Tree},
    },
    grid::Board,
};

/// Is shown each solution, and says whether to go on.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(&Board) -> ControlFlow<()>;

/// An option's number is its cell's, and then this many bits for its digit.
const DIGIT_BITS: u32 = 6;

/// Which item to branch on. Its options are tried in order, after any that the store's guide takes.
pub(crate) enum Branching<'b> {
    /// One with the fewest options.
    Narrowest,
    /// The same, but its options are tried in random order.
    Random(&'b mut Random),
    /// The cell with the fewest digits for the conflicts that it has been in, which this counts by cell.
    Conflicts(Vec<u32>),
    /// The narrowest in the first house that has a hole. Random probes that have filled the same
    /// cells are more alike, so this gives estimates with a smaller error.
    HouseByHouse,
}

/// A search under way. It changes its store, and adds saved states until it is [reset](Tree::reset).
pub(crate) struct Backtrack<'b> {
    pub store: &'b mut Store,
    branching: Branching<'b>,
    forks: Vec<Fork>,
    path: Path,
    /// The depth of the store at the root.
    root: usize,
    /// The dead ends that have yet to be charged to a budget.
    dead_ends: u64,
}

struct Fork {
    item: usize,
    untried: u64,
    /// The depth of the store.
    depth: usize,
    /// The houses before this one are full.
    house: usize,
}

impl<'b> Backtrack<'b> {
    pub fn new(store: &'b mut Store, branching: Branching<'b>) -> Self {
        let (root, path) = (store.depth(), Path::default());
        Self { store, branching, forks: Vec::new(), path, root, dead_ends: 0 }
    }

    /// Shows up to `cutoff` more solutions to `visit`. If the budget ends it, it can be run again.
    pub fn run(&mut self, cutoff: u64, budget: &mut Budget<'_>, visit: Visit<'_>) -> Outcome {
        let (rules, mut board) = (self.store.rules().clone(), None);
        let mut decode = |options: &[OptionId]| {
            let board = board.get_or_insert_with(|| rules.blank());
            for (value, option) in board.values_mut().iter_mut().zip(options) {
                *value = (option % (1 << DIGIT_BITS)) as u8;
            }
            visit(board)
        };
        let (mut path, mut solutions, before) = (mem::take(&mut self.path), 0, budget.spent());
        let end = loop {
            // A node is one dead end at most, so this many nodes pass the budget by one at most.
            let limits =
                Limits::none().solutions(cutoff - solutions).work(budget.left().saturating_add(1));
            let is_interrupted = || budget.check().is_err();
            let walked = tree::resume(self, &mut path, &limits, Some(&mut decode), &is_interrupted);
            solutions += walked.solutions;
            let spent = budget.spend(mem::take(&mut self.dead_ends));
            match (walked.end, spent) {
                (End::Exhausted | End::Cutoff, _) => break walked.end,
                (End::OutOfWork, Err(end)) => break end,
                (end, _) => match budget.check() {
                    Err(interruption) => break interruption,
                    Ok(()) if end != End::OutOfWork => break end,
                    Ok(()) => {}
                },
            }
        };
        self.path = path;
        Outcome { solutions, end, work: budget.spent() - before }
    }

    /// Leaves the next node to another engine: the store then holds it, yet to be propagated.
    /// Returns false if the search has no node left.
    pub fn give_up_node(&mut self) -> bool {
        let mut path = mem::take(&mut self.path);
        let moved = tree::resume(self, &mut path, &Limits::none().work(0), None, &|| false);
        path.spent = true;
        self.path = path;
        moved.end != End::Exhausted
    }

    /// The item to branch on, and the first house that may have a hole.
    fn choose(&self) -> (usize, usize) {
        let (store, geometry) = (&*self.store, self.store.geometry());
        let width = |item: usize| u64::from(store.options(item).count_ones());
        let chosen = match &self.branching {
            Branching::Narrowest | Branching::Random(_) => None,
            Branching::Conflicts(conflicts) => {
                let open = conflicts.iter().enumerate().filter(|&(cell, _)| store.is_open(cell));
                let scores = open.map(|(cell, &count)| (cell, width(cell), u64::from(count) + 1));
                let best = scores.reduce(|a, b| if b.1 * a.2 < a.1 * b.2 { b } else { a });
                best.map(|(cell, ..)| (cell, 0))
            }
            Branching::HouseByHouse => {
                let first = self.forks.last().map_or(0, |fork| fork.house);
                (first..geometry.houses().len()).find_map(|house| {
                    let cells = geometry.cells_of(house).iter().zip(geometry.item(house, 0)..);
                    let items = cells.flat_map(|(&cell, item)| [cell.into(), item]);
                    let open = items.filter(|&item| store.is_open(item));
                    Some((open.min_by_key(|&item| width(item))?, house))
                })
            }
        };
        chosen.unwrap_or_else(|| (store.narrowest(), 0))
    }
}

impl Tree for Backtrack<'_> {
    fn expand(&mut self) -> Node {
        if !self.store.propagate() {
            // A dead end at the root needed no guess, and costs nothing.
            self.dead_ends += u64::from(!self.forks.is_empty());
            if let Branching::Conflicts(conflicts) = &mut self.branching {
                for &cell in self.store.conflict() {
                    conflicts[usize::from(cell)] = conflicts[usize::from(cell)].saturating_add(1);
                }
            }
            return Node::DeadEnd;
        } else if self.store.is_full() {
            return Node::Solution;
        }
        let (item, house) = self.choose();
        let untried = self.store.options(item);
        self.forks.push(Fork { item, untried, depth: self.store.depth(), house });
        Node::Fork(untried.count_ones())
    }

    fn descend(&mut self) {
        let is_root = self.forks.len() == 1;
        let Fork { item, untried, .. } = self.forks.last_mut().expect("there is a fork");
        let option = |nth| self.store.geometry().option(*item, nth);
        let guided = |guide: &Board| members(*untried).find(|&nth| option(nth).is_in(guide));
        let nth = match &mut self.branching {
            Branching::Random(random) => Some(random.member(*untried)),
            _ => self.store.guide.as_ref().and_then(guided),
        };
        let nth = nth.unwrap_or(untried.trailing_zeros() as usize);
        let option = option(nth);
        *untried ^= 1 << nth;
        // Nothing comes back to a fork after its last branch, but a reset does to the root.
        if *untried != 0 || is_root {
            self.store.save();
        }
        self.store.place(option);
    }

    fn skip(&mut self) {
        let fork = self.forks.last_mut().expect("there is a fork");
        fork.untried &= fork.untried - 1;
    }

    fn ascend(&mut self) {
        self.store.restore_to(self.forks.last().expect("there is a fork").depth);
    }

    fn abandon(&mut self) {
        self.forks.pop();
    }

    fn reset(&mut self) {
        self.store.restore_to(self.root);
        self.forks.clear();
        self.path = Path::default();
    }

    fn level(&self) -> usize {
        self.store.geometry().live_cells().len() - self.store.holes()
    }

    /// An option for each cell, in order. Digits count from 1 here, so that a gap has 0.
    fn solution(&self, options: &mut Vec<OptionId>) {
        let values = self.store.values().zip(0..);
        options.extend(values.map(|(value, cell)| cell << DIGIT_BITS | OptionId::from(value)));
    }
}
