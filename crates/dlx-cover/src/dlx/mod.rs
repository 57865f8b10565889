//! Algorithm X on dancing links, with colours and multiplicities.
//!
//! Take the item with the fewest options, and try each of them in turn. Choosing an option
//! *commits* its items, which hides every option that can no longer be used. Search what is left,
//! and undo. The method and its terms are Donald Knuth's.
//!
//! This file says how to branch. `state` commits and undoes, on the matrix in `links` and the
//! `active` items. The loop that drives it all is [`tree::walk`]. `branch_and_bound` searches
//! the same state for the cheapest solution.

mod active;
mod branch_and_bound;
mod links;
mod prices;
mod ranking;
mod state;

use std::ops::ControlFlow;

pub(crate) use self::branch_and_bound::{BranchAndBound, Place};
use self::{
    links::NodeId,
    state::{Mark, State},
};
use super::{
    Item, Limits, Matrix, Multiplicity, OptionId, Outcome,
    tree::{self, Node, Ticks, Tree},
};

/// A longer run of forced moves is broken by a fork of one branch, where limits can be checked.
const MAX_FORCED: u32 = 64;

/// The dancing-links engine for one matrix. It can search again, however a search ended.
pub struct Dlx {
    state: State,
    forks: Vec<Fork>,
}

/// An item whose options are being tried.
#[derive(Clone, Copy)]
struct Fork {
    item: Item,
    demand: Demand,
    /// The option being tried, or the item's head if none is.
    node: NodeId,
    /// The state that each branch starts from.
    mark: Mark,
}

/// How many more options the item of a fork takes. Without multiplicities it is always one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    /// Exactly one, so the item is committed once for all branches.
    One,
    /// One or more. An option that has been tried stays out of later branches, so that no solution
    /// comes twice.
    Several,
    /// None or more. This goes as for `Several`, and then a last branch chooses nothing.
    Optional,
}

impl Dlx {
    pub fn new(matrix: &Matrix) -> Self {
        Self { state: State::new(matrix), forks: Vec::new() }
    }

    /// Guesses at the primary items from `first` on only if no others are left. That suits items whose
    /// options the others determine.
    #[must_use]
    pub fn shunning(mut self, first: Item) -> Self {
        self.state.shun_from(first);
        self
    }

    /// Shows each solution to `visit`, until it or a limit ends the search.
    pub fn search(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        tree::search(self, limits, &mut visit)
    }

    /// The options that the branches of the top fork start with, and whether exactly one of them
    /// is in each solution. No branch may have been taken yet.
    pub(crate) fn fork_options(&self) -> (Vec<OptionId>, bool) {
        let (fork, links) = (self.forks.last().expect("a fork is open"), &self.state.links);
        let options = links.options_of(fork.item).map(|node| links.option(node));
        (options.collect(), fork.demand == Demand::One)
    }

    /// The item to branch on and its number of branches, or `None` at a solution.
    #[inline(always)]
    fn narrowest(&mut self) -> Option<(Item, u32, Demand)> {
        if self.state.matrix.has_multiplicities() {
            return self.narrowest_with_multiplicities();
        }
        let (item, branches) = self.state.narrowest()?;
        Some((item, branches, Demand::One))
    }

    fn narrowest_with_multiplicities(&mut self) -> Option<(Item, u32, Demand)> {
        if let Some((item, branches)) = self.state.narrowest() {
            let takes_one = self.state.left(item) == Multiplicity::ONCE;
            return Some((item, branches, if takes_one { Demand::One } else { Demand::Several }));
        }
        // Every item has enough, but some may take more. Items before the last optional fork's have
        // no options left.
        let last = self.forks.last().filter(|fork| fork.demand == Demand::Optional);
        let item = self.state.item_with_room(last.map_or(0, |fork| fork.item))?;
        Some((item, self.state.branches(item), Demand::Optional))
    }
}

impl Fork {
    #[inline(always)]
    fn open(item: Item, demand: Demand, state: &mut State) -> Self {
        if demand == Demand::One {
            state.commit(item);
        }
        Self { item, demand, node: item, mark: state.mark() }
    }

    /// Moves on to the next option, without choosing it.
    #[inline(always)]
    fn advance(&mut self, state: &mut State) {
        // Even a withdrawn node still points to the one that followed it.
        self.node = state.links.down(self.node);
        if self.demand != Demand::One && self.node != self.item {
            state.withdraw(self.node);
            self.mark = state.mark();
        }
    }

    #[inline(always)]
    fn take_next_branch(&mut self, state: &mut State) {
        self.advance(state);
        if self.demand != Demand::One {
            if self.node == self.item {
                return;
            }
            state.commit(self.node);
        }
        state.choose(self.node);
    }
}

impl Tree for Dlx {
    #[inline(always)]
    fn expand(&mut self) -> Node {
        let mut forced = 0;
        while let Some((item, branches, demand)) = self.narrowest() {
            if branches == 0 {
                return Node::DeadEnd;
            }
            if branches == 1 && self.state.finish_with(self.state.links.down(item)) {
                break;
            }
            let mut fork = Fork::open(item, demand, &mut self.state);
            if branches > 1 || forced == MAX_FORCED {
                self.forks.push(fork);
                return Node::Fork(branches);
            }
            fork.take_next_branch(&mut self.state);
            forced += 1;
        }
        Node::Solution
    }

    #[inline(always)]
    fn descend(&mut self) {
        self.forks.last_mut().expect("a fork is open").take_next_branch(&mut self.state);
    }

    fn skip(&mut self) {
        self.forks.last_mut().expect("a fork is open").advance(&mut self.state);
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.state.undo_to(self.forks.last().expect("a fork is open").mark);
    }

    #[inline(always)]
    fn abandon(&mut self) {
        self.forks.pop();
    }

    fn reset(&mut self) {
        self.forks.clear();
        self.state.undo_to(Mark::default());
    }

    fn level(&self) -> usize {
        self.state.chosen().len()
    }

    fn solution(&self, options: &mut Vec<OptionId>) {
        options.extend(self.state.chosen());
    }

    fn ticks(&mut self, node: Node) -> Ticks {
        let parent = self.forks.iter().nth_back(usize::from(matches!(node, Node::Fork(_))));
        let ticks = self.state.ticks_since(parent.map_or(Mark::default(), |fork| fork.mark));
        Ticks { in_a_probe: ticks, in_a_search: ticks }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::End;

    /// Dominoes on a strip of 2 by `length` squares, whose tilings the Fibonacci numbers count.
    fn strip(length: u32) -> Matrix {
        let mut matrix = Matrix::new(2 * length as usize, 0);
        let upright = (0..length).map(|column| [2 * column, 2 * column + 1]);
        let flat = (2..2 * length).map(|square| [square - 2, square]);
        for domino in upright.chain(flat) {
            matrix.push_option(&domino);
        }
        matrix
    }

    #[test]
    fn searches_again_after_every_kind_of_end() {
        let matrix = strip(10);
        let mut dlx = Dlx::new(&matrix);
        let mut run = |limits: Limits, flow| dlx.search(&limits, |_| flow);
        let go_on = ControlFlow::Continue(());

        let whole = run(Limits::none(), go_on);
        assert_eq!((whole.solutions, whole.end), (89, End::Exhausted));
        let cut = run(Limits::none().solutions(7), go_on);
        assert_eq!((cut.solutions, cut.end), (7, End::Cutoff));
        let tired = run(Limits::none().work(20), go_on);
        assert_eq!((tired.work, tired.end), (20, End::OutOfWork));
        let stopped = run(Limits::none(), ControlFlow::Break(()));
        assert_eq!((stopped.solutions, stopped.end), (1, End::Stopped));
        assert_eq!(run(Limits::none().work(whole.work), go_on), whole);
    }
}
