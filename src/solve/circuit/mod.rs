//! The search for hard variants, on a circuit of their constraints: hundreds of nodes of one tree at
//! once, a bit of each in a word.
//!
//! The size of a tree depends on its first branches, which are chosen when least is known. So the search
//! plants several [`Tree`]s. Each begins with a descent through a random sample of its nodes, which
//! tells its size and teaches the [`Order`] of the next. Between these, the smallest so far is searched,
//! and if even that is large, `learn` has its [`Turns`].

mod build;
mod merged;
mod order;
mod round;
mod sweep;
mod tree;
mod turns;

use std::{convert::Infallible, ops::ControlFlow};

pub(super) use self::build::Circuit;
use self::{order::Order, tree::Tree, turns::Turns};
use super::{backtrack::Visit, store::Store, tally::Tally};
use crate::{
    cover::{Limits, Outcome, Width},
    grid::Board,
};

/// Sampling stops when it has cost one part in this many of the smallest tree.
const SAMPLED_SHARE: u64 = 16;

/// Shows each solution of `root`, which must be propagated, but for those `shown` already. Work is
/// counted in nodes, and its limit can be passed by a round.
pub(super) fn search(
    circuit: &Circuit,
    root: &Store,
    width: Width,
    shown: Vec<Board>,
    limits: &Limits,
    visit: Visit<'_>,
) -> Outcome {
    let ControlFlow::Break(outcome) =
        search_trees(circuit, root, width, &mut Tally::new(shown, limits, visit));
    outcome
}

fn search_trees(
    circuit: &Circuit,
    root: &Store,
    width: Width,
    tally: &mut Tally<'_>,
) -> ControlFlow<Outcome, Infallible> {
    let (mut order, mut best) = (Order::new(circuit), None::<Tree<'_>>);
    let (mut planted, mut sampled) = (0, 0);
    let mut turns = Turns::new(root, circuit.node_ticks);
    loop {
        if tally.may_switch() {
            let mut tree = Tree::new(circuit, root, order.for_tree(planted), planted);
            tally.run(u64::MAX, |budget, visit| round::run(&mut tree, width, budget, visit))?;
            (order, planted, sampled) = (tree.order.clone(), planted + 1, sampled + tree.searched);
            best =
                best.filter(|best| tally.may_switch() && best.left() <= tree.left()).or(Some(tree));
        }
        if let Some(tree) = &mut best {
            let size = tree.left() + tree.searched;
            // The first tree has learned no order, and is often fifty times too large.
            if planted > 1 {
                turns.take(size, tally)?;
            }
            let is_sampled = sampled >= size / SAMPLED_SHARE;
            let work = if is_sampled { size.saturating_mul(2) } else { sampled / 2 };
            tally.run(work, |budget, visit| round::run(tree, width, budget, visit))?;
        }
    }
}
