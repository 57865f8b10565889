//! Algorithm X on dancing links, with colours and multiplicities.
//!
//! Take the item with the fewest options. Try each of them in turn: choosing an option *commits*
//! its items, which hides every option that can no longer be used. Then search what is left, and
//! undo. The method and its terms are Donald Knuth's.
//!
//! [`links`] holds the matrix, [`agenda`] the items still to cover, and [`tree`] the search loop.

mod agenda;
mod links;

use std::ops::ControlFlow;

use self::{
    agenda::Agenda,
    links::{Links, NodeId},
};
use super::{
    Colour, Item, Limits, Matrix, Multiplicity, OptionId, Outcome,
    tree::{self, Node, Tree},
};

/// The dancing-links engine for one matrix. It can search again, however a search ended.
pub(crate) struct Dlx<'m> {
    matrix: &'m Matrix,
    links: Links,
    agenda: Agenda,
    forks: Vec<Fork>,
    chosen: Vec<OptionId>,
    /// Whether the matrix has neither colours nor multiplicities. If so, the rest stay empty.
    plain: bool,
    /// For each item, how many chosen options cover it.
    uses: Vec<u32>,
    /// The options that [`Branching::Withdraw`] has taken out, a node of each.
    withdrawn: Vec<NodeId>,
}

/// An item whose options are being tried.
#[derive(Clone, Copy)]
struct Fork {
    item: Item,
    /// The option being tried, or the item's head if none is.
    node: NodeId,
    branching: Branching,
}

/// How a fork keeps its branches from finding a solution twice.
#[derive(Clone, Copy)]
enum Branching {
    /// The item takes exactly one more option, so it is committed once for all branches.
    Commit,
    /// The item may take several, or none. Each option is withdrawn as it is tried, and stays out
    /// of later branches. If the item needs no more, a last branch chooses nothing.
    Withdraw { withdrawn_before: u32 },
}

impl<'m> Dlx<'m> {
    pub fn new(matrix: &'m Matrix) -> Self {
        let plain = !matrix.has_colours() && !matrix.has_multiplicities();
        Self {
            matrix,
            links: Links::new(matrix),
            agenda: Agenda::new(matrix),
            forks: Vec::with_capacity(matrix.primary_count()),
            chosen: Vec::with_capacity(matrix.primary_count()),
            plain,
            uses: vec![0; if plain { 0 } else { matrix.item_count() }],
            withdrawn: Vec::new(),
        }
    }

    /// Shows each solution to `visit`, until it or a limit ends the search.
    pub fn search(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        tree::search(self, limits, &mut visit)
    }

    /// The item to branch on and its number of branches, or `None` at a solution.
    #[inline]
    fn choose(&self) -> Option<(Item, u32)> {
        if !self.matrix.has_multiplicities() {
            return self.agenda.narrowest(|item| self.links.len(item));
        }
        // An item that needs n more options cannot start with one of its last n - 1.
        let branches = |item| (self.links.len(item) + 1).saturating_sub(self.left(item).min);
        let item = self.agenda.narrowest(branches).map(|(item, _)| item);
        item.or_else(|| self.item_with_room()).map(|item| (item, branches(item)))
    }

    /// With every item satisfied, the first that can still take an option.
    fn item_with_room(&self) -> Option<Item> {
        // If the last fork was found this way too, no item before it has an option left.
        let last = self.forks.last().filter(|fork| self.was_optional(fork));
        (last.map_or(0, |fork| fork.item)..self.matrix.primary_count() as Item)
            .find(|&item| self.left(item).max > 0 && self.links.len(item) > 0)
    }

    /// Whether the item of the top fork had enough options before that fork.
    fn was_optional(&self, fork: &Fork) -> bool {
        let uses_before = self.uses[fork.item as usize] - u32::from(fork.node != fork.item);
        uses_before >= self.matrix.multiplicity(fork.item).min
    }

    /// How many more options `item` needs, and how many it can take.
    fn left(&self, item: Item) -> Multiplicity {
        self.matrix.multiplicity(item).after(self.uses[item as usize])
    }

    /// Uses the item of `node` once, and hides the options which that rules out.
    #[inline]
    fn commit(&mut self, node: NodeId) {
        let item = self.links.item(node);
        if self.plain {
            self.agenda.remove(item);
            return self.links.cover(item, |_| true);
        }
        self.uses[item as usize] += 1;
        let (matrix, uses) = (self.matrix, self.uses[item as usize]);
        let Multiplicity { min, max } = matrix.multiplicity(item);
        if uses == min {
            self.agenda.remove(item);
        }
        // A secondary item's `max` is 1: its first use fixes its colour, and later ones agree.
        if uses == max {
            self.links.cover(item, clashes_with(matrix, node));
        }
    }

    #[inline]
    fn uncommit(&mut self, node: NodeId) {
        let item = self.links.item(node);
        if self.plain {
            self.links.uncover(item, |_| true);
            return self.agenda.put_back(item);
        }
        let (matrix, uses) = (self.matrix, self.uses[item as usize]);
        let Multiplicity { min, max } = matrix.multiplicity(item);
        if uses == max {
            self.links.uncover(item, clashes_with(matrix, node));
        }
        if uses == min {
            self.agenda.put_back(item);
        }
        self.uses[item as usize] -= 1;
    }
}

/// The test of whether a node cannot share its item with `node`.
fn clashes_with(matrix: &Matrix, node: NodeId) -> impl Fn(NodeId) -> bool {
    let colour_of = |node: NodeId| -> Option<Colour> {
        matrix.colour((node as usize).checked_sub(matrix.item_count())?)
    };
    let colour = colour_of(node);
    move |other| colour.is_none() || colour_of(other) != colour
}

impl Tree for Dlx<'_> {
    fn matrix(&self) -> &Matrix {
        self.matrix
    }

    #[inline]
    fn expand(&mut self) -> Node {
        let Some((item, branches)) = self.choose() else { return Node::Solution };
        if branches == 0 {
            return Node::DeadEnd;
        }
        let branching = if self.plain || self.left(item) == Multiplicity::ONCE {
            self.commit(item);
            Branching::Commit
        } else {
            Branching::Withdraw { withdrawn_before: self.withdrawn.len() as u32 }
        };
        self.forks.push(Fork { item, node: item, branching });
        Node::Fork(branches)
    }

    #[inline]
    fn descend(&mut self) {
        let fork = self.forks.last_mut().expect("a fork is open");
        // A withdrawn node still points to the one that followed it.
        fork.node = self.links.down(fork.node);
        let Fork { item, node, branching } = *fork;
        if node == item {
            return;
        }
        if let Branching::Withdraw { .. } = branching {
            self.links.withdraw(node);
            self.withdrawn.push(node);
            self.commit(node);
        }
        let mut sibling = self.links.right(node);
        while sibling != node {
            self.commit(sibling);
            sibling = self.links.right(sibling);
        }
        self.chosen.push(self.links.option(node));
    }

    #[inline]
    fn ascend(&mut self) {
        let Fork { item, node, branching } = *self.forks.last().expect("a fork is open");
        if node == item {
            return;
        }
        self.chosen.pop();
        let mut sibling = self.links.left(node);
        while sibling != node {
            self.uncommit(sibling);
            sibling = self.links.left(sibling);
        }
        if let Branching::Withdraw { .. } = branching {
            self.uncommit(node);
        }
    }

    #[inline]
    fn abandon(&mut self) {
        let fork = self.forks.pop().expect("a fork is open");
        match fork.branching {
            Branching::Commit => self.uncommit(fork.item),
            Branching::Withdraw { withdrawn_before } => {
                for node in self.withdrawn.drain(withdrawn_before as usize..).rev() {
                    self.links.restore(node);
                }
            }
        }
    }

    fn reset(&mut self) {
        while !self.forks.is_empty() {
            self.ascend();
            self.abandon();
        }
    }

    fn chosen(&self) -> &[OptionId] {
        &self.chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cover::End;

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
