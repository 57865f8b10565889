//! Algorithm X on bit sets. Users ask for it as the engine `lanes`.
//!
//! A node is the set of options still *live* and the set of items still *open*. Choosing an option
//! is an AND-NOT for each of its items, and an item's options are counted by AND and popcount, 256
//! at a time. Nothing is undone: going back is dropping a copy.
//!
//! Deep in the tree few options are live, and most bits are zero. So where a subtree promises to
//! repay it, the live options are renumbered into a narrower `table`, and at last into a single
//! `word`. Renumbering keeps their order, so it changes the speed and never the tree.

mod bits;
mod domains;
mod guide;
mod orbits;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod ticks;
mod word;

use fearless_simd::{Level, dispatch};

pub(crate) use self::guide::Guidance;
use self::{
    bits::WORD_BITS,
    domains::Domains,
    guide::{Guide, Leaf, Pivot},
    orbits::Orbits,
    stack::Stack,
    table::{Columns, Table},
    word::WordTree,
};
use super::{
    Item, Matrix, OptionId, Outcome,
    path::Path,
    tree::{self, Node, Ticks, Tree, Visitor, WalkLimits},
};

/// The most words in the widest table and the deepest stack together: 64 MiB.
const MAX_WORDS: usize = 1 << 23;
/// What it costs to put one entry in a table, in words scanned.
const ENTRY_COST: usize = 4;

/// The bit-set engine for one matrix. It can search again, however a search ended.
pub struct Bitset {
    level: Level,
    columns: Columns,
    stack: Stack,
    forks: Vec<Fork>,
    /// The table of the current node.
    table: Table,
    /// The tables that narrower ones have replaced for now, and memory for narrower ones yet.
    wider: Vec<Table>,
    spare: Vec<Table>,
    /// While this is active it stands for the top fork and all below, with `table` as its options.
    word: WordTree,
    guide: Option<Guide>,
    short_item: usize,
    orbits: Option<Orbits>,
    nodes: u64,
    /// For each depth, a running average of the nodes below a fork.
    subtree_sizes: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Fork {
    pivot: Pivot,
    /// Whether the guide serves the nodes below it.
    is_guided: bool,
    /// The number of options chosen, and of nodes expanded, on reaching the fork.
    chosen: usize,
    nodes: u64,
    /// Its live options and its open items.
    size: (usize, usize),
    /// Whether the fork brought in a narrower table.
    narrowed: bool,
}

/// What one branch of a fork decides.
enum Branch {
    /// The option that is this bit in the table.
    Option(usize),
    /// The colour that has this column.
    Colour(usize),
    /// To take none of the options that are left.
    Nothing,
}

impl Bitset {
    /// Whether `matrix` is small enough.
    pub fn takes(matrix: &Matrix) -> bool {
        Self::words(matrix) <= MAX_WORDS
    }

    /// Whether it is small enough for the colours of each node to be kept too.
    pub(crate) fn can_propagate(matrix: &Matrix) -> bool {
        Self::takes(matrix) && Self::depth(matrix).saturating_mul(matrix.item_count()) <= MAX_WORDS
    }

    /// The most words that its table and its stack take.
    pub fn words(matrix: &Matrix) -> usize {
        let width = bits::mask_words(matrix.option_count()) + matrix.primary_count() / WORD_BITS;
        (Columns::count_for(matrix) + Self::depth(matrix)).saturating_mul(width)
    }

    /// The most options in a solution.
    fn depth(matrix: &Matrix) -> usize {
        let items = 0..matrix.primary_count() as Item;
        let room: u64 = items.map(|item| u64::from(matrix.multiplicity(item).max)).sum();
        room.min(matrix.option_count() as u64) as usize
    }

    pub fn new(matrix: &Matrix) -> Self {
        let (columns, options) = (Columns::new(matrix), matrix.option_count());
        let mut table = Table::default();
        table.fill(matrix, &columns, 0..options as OptionId, bits::mask_words(options));
        Self {
            level: Level::new(),
            stack: Stack::new(matrix),
            forks: Vec::new(),
            table,
            wider: Vec::new(),
            spare: Vec::new(),
            word: WordTree::new(&columns),
            columns,
            guide: None,
            short_item: 0,
            orbits: None,
            nodes: 0,
            subtree_sizes: Vec::new(),
        }
    }

    pub(crate) fn guided(matrix: &Matrix, guidance: &Guidance) -> Self {
        let mut plain = Self::new(matrix);
        if guidance.propagates {
            plain.table.find_spans(matrix.item_count());
        }
        let is_guided = guidance.propagates || !guidance.prices.is_empty();
        let guide = is_guided.then(|| Guide::new(matrix, &plain.columns, guidance));
        let orbits = guidance.group.as_ref().map(|group| Orbits::new(group, matrix.option_count()));
        Self { guide, orbits, ..plain }
    }

    /// The guide's price of each pivot: each primary item, and then each variable.
    pub(crate) fn prices(&mut self) -> &mut [f32] {
        self.guide.as_mut().map_or(&mut [], |guide| &mut guide.prices)
    }

    /// The pivot of the top fork, if the guide chose it.
    pub(crate) fn pivot(&self) -> Option<usize> {
        match self.forks.last().filter(|fork| fork.is_guided)?.pivot {
            Pivot::Options(item) | Pivot::Orbits(item) => Some(item),
            Pivot::Colours { variable, .. } => Some(self.stack.matrix.primary_count() + variable),
        }
    }

    /// The item that the guide last found short of options, and the variables of its scope, as pivots.
    pub(crate) fn culprits(&self) -> impl Iterator<Item = usize> {
        let (item, primary) = (self.short_item, self.stack.matrix.primary_count());
        let domains = self.guide.iter().flat_map(|guide| &guide.domains);
        let scope = domains.flat_map(move |domains| &domains.scopes[item]);
        scope.map(move |&variable| primary + variable as usize).chain([item])
    }

    #[inline(always)]
    fn expand_guided(&mut self) -> Node {
        // No closure here: it would be compiled apart, without the instructions of the CPU at hand.
        if let Some(guide) = &mut self.guide
            && self.forks.last().is_none_or(|it| it.is_guided)
        {
            match guide.expand(&mut self.stack, &self.table, &self.columns) {
                Ok((pivot, branches)) if !self.fits_a_word(self.size()) => {
                    return self.fork(pivot, true, branches);
                }
                Err(Leaf::Short(item)) => {
                    self.short_item = item;
                    return Node::DeadEnd;
                }
                _ => {}
            }
        }
        self.expand_wide()
    }

    /// The current node's live options and open items.
    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        (bits::len(self.stack.live(&self.table)), bits::len(self.stack.open()))
    }

    /// Whether a node of this size is small enough for a [`WordTree`]. That has no guide, and whether
    /// it is used depends on what was searched before, so no such node has one.
    #[inline(always)]
    fn fits_a_word(&self, (live, open): (usize, usize)) -> bool {
        live.max(open) <= WORD_BITS && !self.stack.matrix.has_multiplicities()
    }

    /// Makes forced moves until it comes to a solution, a dead end or a fork.
    #[inline(always)]
    fn expand_wide(&mut self) -> Node {
        loop {
            // A `WordTree` chooses alike.
            match self.stack.narrowest(&self.table, |_, branches| branches) {
                Some((_, 0)) => return Node::DeadEnd,
                Some((item, 1)) => {
                    let bit = self.stack.first_live(item, &self.table);
                    self.stack.choose(bit, &self.table, &self.columns);
                }
                Some((item, branches)) => return self.fork(Pivot::Options(item), false, branches),
                // Items with room may leave options live. Each is a branch, and so is none.
                None => match bits::len(self.stack.live(&self.table)) {
                    0 => return Node::Solution,
                    live => {
                        let everything = Pivot::Options(self.columns.everything());
                        return self.fork(everything, false, live as u32 + 1);
                    }
                },
            }
        }
    }

    #[inline(always)]
    fn fork(&mut self, pivot: Pivot, is_guided: bool, branches: u32) -> Node {
        if self.forks.len() == self.subtree_sizes.len() {
            self.subtree_sizes.push(0);
        }
        let size = self.size();
        let is_top = self.orbits.as_ref().is_some_and(|it| it.depth() == self.forks.len())
            && !self.fits_a_word(size);
        let symmetric = self.orbits.as_mut().filter(|_| is_top);
        let (pivot, branches, width) =
            match symmetric.and_then(|it| it.fork(&self.stack, &self.table)) {
                Some((item, orbits)) => (Pivot::Orbits(item), orbits, None),
                None => (pivot, branches, self.narrower_width(size)),
            };
        let (chosen, nodes) = (self.stack.chosen.len(), self.nodes);
        self.forks.push(Fork { pivot, is_guided, chosen, nodes, size, narrowed: width.is_some() });
        if let Some(width) = width {
            self.narrow(width);
            if is_guided && self.domains().is_some() {
                self.table.find_spans(self.stack.matrix.item_count());
            } else if width == 1 {
                self.word.load(&self.stack.matrix, &self.columns, &self.table, self.stack.open());
                return self.word.expand();
            }
        }
        Node::Fork(branches)
    }

    /// The width of a table for the current node, if making one is likely to pay.
    #[inline(always)]
    fn narrower_width(&self, (live, open): (usize, usize)) -> Option<usize> {
        let width = if self.fits_a_word((live, open)) { 1 } else { bits::mask_words(live) };
        // Shrinking by a third at least keeps all tables together within thrice the first.
        if 3 * width > 2 * self.table.width {
            return None;
        }
        let entries = live * self.stack.matrix.entries().len() / self.stack.matrix.option_count();
        let cost = (entries * ENTRY_COST + self.columns.count() * width) as u64;
        let saving_per_node = (open * (self.table.width - width)) as u64;
        let saving = self.subtree_sizes[self.forks.len()].saturating_mul(saving_per_node);
        (saving > cost).then_some(width)
    }

    /// Renumbers the live options into a table of this width.
    #[inline(always)]
    fn narrow(&mut self, width: usize) {
        let mut table = self.spare.pop().unwrap_or_default();
        let live = bits::members(self.stack.live(&self.table)).map(|bit| self.table.options[bit]);
        table.fill(&self.stack.matrix, &self.columns, live, width);
        self.stack.push_renumbered(table.mask(self.columns.everything()));
        self.wider.push(std::mem::replace(&mut self.table, table));
    }

    fn widen(&mut self) {
        let table = self.wider.pop().expect("the table was narrowed");
        self.spare.push(std::mem::replace(&mut self.table, table));
    }

    /// Takes the next branch off the top fork.
    #[inline(always)]
    fn advance(&mut self) -> Branch {
        match &mut self.forks.last_mut().expect("a fork is open").pivot {
            &mut Pivot::Options(column) => {
                let first =
                    bits::first_common(self.stack.live(&self.table), self.table.mask(column));
                let Some(bit) = first else { return Branch::Nothing };
                // An option that has been tried stays out of later branches, so no solution comes twice.
                self.stack.rule_out(bit, &self.table);
                Branch::Option(bit)
            }
            &mut Pivot::Orbits(item) => self.next_orbit(item),
            Pivot::Colours { variable, untried } => {
                let (variable, colour) = (*variable, untried.trailing_zeros() as usize);
                *untried &= *untried - 1;
                let domains = self.domains().expect("colours propagate");
                Branch::Colour(domains.variables[variable].first_column + colour)
            }
        }
    }

    #[inline(never)]
    fn next_orbit(&mut self, item: usize) -> Branch {
        let Self { orbits: Some(orbits), stack, table, .. } = self else { return Branch::Nothing };
        orbits.leave().into_iter().for_each(|option| stack.rule_out(option as usize, table));
        let first = stack.first_live(item, table);
        orbits.enter(first as OptionId);
        Branch::Option(first)
    }

    /// The options that have been chosen.
    fn chosen<'b>(
        stack: &'b Stack,
        word: &'b WordTree,
        table: &'b Table,
    ) -> impl Iterator<Item = OptionId> + Clone {
        stack.chosen.iter().copied().chain(word.chosen(table).take(if word.is_active() {
            WORD_BITS
        } else {
            0
        }))
    }

    #[inline(always)]
    fn domains(&mut self) -> Option<&mut Domains> {
        self.guide.as_mut()?.domains.as_mut()
    }

    #[inline(always)]
    fn top_fork(&self) -> Fork {
        *self.forks.last().expect("a fork is open")
    }
}

impl Tree for Bitset {
    #[inline(always)]
    fn expand(&mut self) -> Node {
        self.nodes += 1;
        let node = if self.word.is_active() { self.word.expand() } else { self.expand_guided() };
        if node == Node::Solution
            && let Some(orbits) = &mut self.orbits
        {
            orbits.count(Self::chosen(&self.stack, &self.word, &self.table));
        }
        node
    }

    fn probe(&mut self) -> Node {
        // A probe has no subtree that could repay a narrower table.
        self.subtree_sizes.get_mut(self.forks.len()).into_iter().for_each(|size| *size = 0);
        dispatch!(self.level, _ => self.expand())
    }

    #[inline(always)]
    fn descend(&mut self) {
        if self.word.is_active() {
            return self.word.descend();
        }
        let (branch, is_guided) = (self.advance(), self.top_fork().is_guided);
        self.stack.push(&self.table);
        let Self { stack, table, columns, .. } = self;
        let mut domains =
            self.guide.as_mut().filter(|_| is_guided).and_then(|it| it.domains.as_mut());
        domains.iter_mut().for_each(|domains| domains.push());
        match (branch, domains) {
            (Branch::Option(bit), None) => stack.choose(bit, table, columns),
            (Branch::Option(bit), Some(domains)) => domains.choose(bit, stack, table, columns),
            (Branch::Colour(column), Some(domains)) => {
                bits::subtract(stack.live_mut(table), table.mask(column));
                domains.fix(column);
            }
            _ => {}
        }
    }

    fn skip(&mut self) {
        // In a word, choosing costs nothing, and needs no undoing.
        if self.word.is_active() { self.word.descend() } else { _ = self.advance() }
    }

    #[inline(always)]
    fn ascend(&mut self) {
        if !self.word.is_active() {
            let Fork { chosen, is_guided, .. } = self.top_fork();
            self.stack.pop(&self.table, chosen);
            if is_guided && let Some(domains) = self.domains() {
                domains.pop();
            }
        }
    }

    #[inline(always)]
    fn abandon(&mut self) {
        if self.word.is_active() {
            self.word.abandon();
            if self.word.is_active() {
                return;
            }
        }
        let fork = self.forks.pop().expect("a fork is open");
        if let (Pivot::Orbits(_), Some(orbits)) = (fork.pivot, &mut self.orbits) {
            orbits.truncate(self.forks.len());
        }
        let average = &mut self.subtree_sizes[self.forks.len()];
        *average = (3 * *average + self.nodes - fork.nodes) / 4;
        if fork.narrowed {
            self.stack.pop(&self.table, fork.chosen);
            self.widen();
        }
    }

    fn reset(&mut self) {
        while !self.wider.is_empty() {
            self.widen();
        }
        self.forks.clear();
        self.word.reset();
        self.orbits.iter_mut().for_each(|orbits| orbits.truncate(0));
        self.domains().into_iter().for_each(Domains::reset);
        self.stack.reset(self.table.mask(self.columns.everything()));
    }

    fn level(&self) -> usize {
        let in_word = self.word.is_active().then(|| self.word.chosen(&self.table).count());
        self.stack.chosen.len() + in_word.unwrap_or(0)
    }

    fn solution(&self, options: &mut Vec<OptionId>) {
        options.extend(Self::chosen(&self.stack, &self.word, &self.table));
    }

    fn as_bitset(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    fn take_weight(&mut self) -> Option<u128> {
        self.orbits.as_mut().map(|orbits| std::mem::take(&mut orbits.weight))
    }

    fn ticks(&mut self, node: Node) -> Ticks {
        self.node_ticks(node)
    }

    fn walk(
        &mut self,
        path: &mut Path,
        limits: WalkLimits,
        visit: Option<&mut Visitor>,
    ) -> Outcome {
        dispatch!(self.level, _ => tree::walk(self, path, limits, visit))
    }
}
