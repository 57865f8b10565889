//! Branch and bound: the search for the cheapest solutions, on dancing links.
//!
//! It first dives for any solutions, until the pool is full. Then it searches in *passes*, each for
//! solutions below a ceiling that starts near the [lower bound](super::prices) and rises to the pool's.
//! A low ceiling rules out most options at once, and the first pass that finds enough finds the best.

use serde::{Deserialize, Serialize};

use super::{
    links::NodeId,
    prices::{Effort, Prices, Rest},
    state::{Mark, State},
};
use crate::{End, Item, Limits, Matrix, OptionId, pool::Pool};

const AT_ROOT: Effort = Effort { rounds: 2000, rounds_per_halving: 25 };
const AT_NODE: Effort = Effort { rounds: 16, rounds_per_halving: 4 };
/// Prices at the root may visit so many entries in one step, which the limits cannot interrupt.
const MAX_PRICING_WORK: usize = 1 << 26;
/// The first ceiling lies this share of the way from the lower bound to the best cost known.
const FIRST_RISE: f64 = 1.0 / 128.0;
/// The most prices that all open forks keep for their second branch.
const MAX_SAVED_PRICES: usize = 1 << 23;

/// A search that can be paused.
pub struct BranchAndBound<'c> {
    state: State,
    costs: &'c [u64],
    prices: Prices<'c>,
    /// Whether options may share each item by colour, so that it cannot be priced.
    is_coloured: Vec<bool>,
    forks: Vec<Fork>,
    /// The state in which the options that it must keep have been taken.
    root: Mark,
    /// The branches taken since: a node of each fork's option, and whether that was chosen.
    branches: Vec<(NodeId, bool)>,
    /// The lower bound at the root, and how far above it this pass looks. `None` during the dive.
    pass: Option<(f64, f64)>,
    /// The pool has been offered every solution that costs less than this.
    bound: u128,
    pub nodes: u64,
    /// The entries visited in taking options.
    taking: f64,
}

/// An option that is being tried. The second branch does without it.
struct Fork {
    mark: Mark,
    /// Its place among the branches.
    depth: usize,
    prices: Option<Vec<f64>>,
}

/// Where a search stands. What it has pruned on the way there is found again.
#[derive(Serialize, Deserialize)]
pub struct Place {
    branches: Vec<(NodeId, bool)>,
    pass: Option<(f64, f64)>,
    bound: u128,
    prices: Vec<f64>,
}

impl<'c> BranchAndBound<'c> {
    pub fn new(matrix: &Matrix, costs: &'c [u64]) -> Self {
        let mut is_coloured = vec![false; matrix.item_count()];
        matrix.coloured_items().iter().for_each(|&(item, _)| is_coloured[item as usize] = true);
        let mut search = Self {
            state: State::new(matrix),
            costs,
            prices: Prices::new(matrix, costs),
            is_coloured,
            forks: Vec::new(),
            root: Mark::default(),
            branches: Vec::new(),
            pass: None,
            bound: 0,
            nodes: 0,
            taking: 0.0,
        };
        search.bound = search.prices.bound(matrix, &search.rest().0).ceil() as u128;
        search
    }

    /// No solution that the pool has not been offered costs less.
    pub fn bound(&self) -> u128 {
        self.bound
    }

    /// About how many entries it has visited.
    pub fn work(&self) -> u64 {
        self.prices.work + self.taking as u64
    }

    pub fn place(&self) -> Place {
        Place {
            branches: self.branches.clone(),
            pass: self.pass,
            bound: self.bound,
            prices: self.prices.prices.clone(),
        }
    }

    /// Takes a new search to `place`.
    pub fn resume(&mut self, place: Place) {
        (self.pass, self.bound, self.prices.prices) = (place.pass, place.bound, place.prices);
        for (node, is_chosen) in place.branches {
            if is_chosen {
                self.fork(node);
            } else {
                self.branches.push((node, false));
                self.state.withdraw(node);
            }
        }
    }

    /// Starts again, among the solutions that have all these `options` of one.
    pub fn restart_with(&mut self, options: &[OptionId]) {
        (self.root, self.pass, self.bound) = (Mark::default(), None, 0);
        self.go_to_root();
        for &option in options {
            self.take(
                (self.is_coloured.len() + self.state.matrix.entries_of(option).start) as NodeId,
            );
        }
        self.root = self.state.mark();
        self.taking += self.state.matrix.entries().len() as f64 + 1.0;
    }

    /// Searches on until it has visited about so many `entries` more. Fails, with the reason, if the
    /// search ends before that.
    pub fn run(&mut self, entries: u64, pool: &mut Pool, limits: &Limits) -> Result<(), End> {
        let (per_node, end) = (self.state.matrix.entries_per_choice(), self.work() + entries);
        while self.work() < end {
            limits.check()?;
            if limits.work.is_some_and(|budget| self.nodes >= budget) {
                return Err(End::OutOfWork);
            }
            (self.nodes, self.taking) = (self.nodes + 1, self.taking + per_node.max(1.0));
            match self.expand(pool) {
                Some(node) => self.fork(node),
                None => self.backtrack(pool)?,
            }
        }
        Ok(())
    }

    /// Makes forced moves and prunes. Returns the option to try, unless the node is done.
    fn expand(&mut self, pool: &mut Pool) -> Option<NodeId> {
        let mut is_pruned = self.pass.is_none();
        loop {
            let Some((item, branches)) = self.state.narrowest() else {
                let cost = self.spent();
                pool.offer(cost, self.state.chosen());
                // No cost is negative, so an option more can only make a later solution.
                let has_room = cost < self.ceiling(pool) && self.state.matrix.has_multiplicities();
                let item = has_room.then(|| self.state.item_with_room(0)).flatten()?;
                return self.most_promising(item);
            };
            match branches {
                0 => return None,
                1 => self.take(self.state.links.down(item)),
                _ if is_pruned => return self.most_promising(item),
                _ => is_pruned = self.prune(pool).then_some(true)?,
            }
        }
    }

    fn fork(&mut self, node: NodeId) {
        let has_room = self.forks.len() * self.is_coloured.len() < MAX_SAVED_PRICES;
        let prices = (has_room && self.pass.is_some()).then(|| self.prices.prices.clone());
        self.forks.push(Fork { mark: self.state.mark(), depth: self.branches.len(), prices });
        self.branches.push((node, true));
        self.take(node);
    }

    fn go_to_root(&mut self) {
        self.forks.clear();
        self.branches.clear();
        self.state.undo_to(self.root);
    }

    /// Moves to the next node, in this pass or a new one, unless there is none.
    fn backtrack(&mut self, pool: &Pool) -> Result<(), End> {
        let has_dived = self.pass.is_none() && pool.ceiling().is_some();
        if let Some(fork) = self.forks.pop().filter(|_| !has_dived) {
            self.branches.truncate(fork.depth + 1);
            self.branches[fork.depth].1 = false;
            self.state.undo_to(fork.mark);
            self.state.withdraw(self.branches[fork.depth].0);
            if let Some(prices) = fork.prices {
                self.prices.prices = prices;
            }
            return Ok(());
        }
        if self.pass.is_some() {
            self.bound = self.bound.max(self.ceiling(pool));
        }
        let best = pool.ceiling().filter(|&best| best > self.bound).ok_or(End::Exhausted)?;
        self.go_to_root();
        let (rest, _) = self.rest();
        let affordable = (MAX_PRICING_WORK / self.state.matrix.entries().len().max(1)) as u32;
        let effort = Effort { rounds: AT_ROOT.rounds.min(affordable + 1), ..AT_ROOT };
        let (spent, enough) = (self.spent(), (best - 1).saturating_sub(self.spent()) as f64);
        let bound = self.prices.improve(&self.state.matrix, &rest, enough, effort);
        self.bound = self.bound.max(spent + bound.ceil() as u128);
        let bound = bound + spent as f64;
        self.pass = Some(match self.pass {
            Some((earlier, rise)) => (bound.max(earlier), 2.0 * rise),
            None => (bound.max(0.0), (FIRST_RISE * (best as f64 - bound)).max(1.0)),
        });
        Ok(())
    }

    /// This pass finds all solutions that cost less than this.
    fn ceiling(&self, pool: &Pool) -> u128 {
        let best = pool.ceiling().unwrap_or(u128::MAX);
        self.pass.map_or(best, |(bound, rise)| best.min((bound + rise).ceil() as u128))
    }

    /// Withdraws the options that would pass the ceiling. Returns false if every solution would.
    fn prune(&mut self, pool: &Pool) -> bool {
        let Some(budget) = self.ceiling(pool).checked_sub(self.spent() + 1) else { return false };
        let (budget, (rest, nodes)) = ((budget as f64).next_up(), self.rest());
        let bound = self.prices.improve(&self.state.matrix, &rest, budget, AT_NODE);
        if bound > budget {
            return false;
        }
        for (option, node) in rest.options.into_iter().zip(nodes) {
            if bound + self.prices.net_cost(&self.state.matrix, option) > budget {
                self.state.withdraw(node);
            }
        }
        true
    }

    /// What is left, and a node of each of its options.
    fn rest(&self) -> (Rest, Vec<NodeId>) {
        let State { matrix, links, .. } = &self.state;
        let mut uses = vec![0; matrix.item_count()];
        let covered = self.state.chosen().flat_map(|option| matrix.items_of(option));
        covered.for_each(|&item| uses[item as usize] += 1);
        let (mut rest, mut nodes) = (Rest::default(), Vec::new());
        for item in (0..matrix.item_count() as Item).filter(|&i| !self.is_coloured[i as usize]) {
            let left = matrix.multiplicity(item).after(uses[item as usize]);
            if left.max == 0 {
                continue;
            }
            rest.items.push((item, left));
            // The lowest item of an option is primary, and so has no colour.
            let is_lowest =
                |&node: &NodeId| matrix.items_of(links.option(node)).iter().all(|&i| i >= item);
            nodes.extend(links.options_of(item).filter(is_lowest));
        }
        rest.options.extend(nodes.iter().map(|&node| links.option(node)));
        (rest, nodes)
    }

    fn most_promising(&self, item: Item) -> Option<NodeId> {
        let State { matrix, links, .. } = &self.state;
        let priced =
            links.options_of(item).map(|n| (self.prices.net_cost(matrix, links.option(n)), n));
        priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }

    fn take(&mut self, node: NodeId) {
        self.state.withdraw(node);
        self.state.commit(node);
        self.state.choose(node);
    }

    fn spent(&self) -> u128 {
        self.state.chosen().map(|option| u128::from(self.costs[option as usize])).sum()
    }
}
