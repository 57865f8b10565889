//! The nodes on the way down from the root, as sets of any width.

use super::{
    bits::{self, WORD_BITS},
    table::{Columns, Table},
};
use crate::{Item, Matrix, OptionId};

/// A stack of nodes, the current one on top. A child starts as a copy of its parent, so no set is
/// ever restored.
pub(super) struct Stack {
    pub matrix: Matrix,
    /// For each node, the options that can still be chosen: a mask of the table it was made under.
    live: Vec<u64>,
    /// For each node, the items that still need an option, in `open_width` words.
    open: Vec<u64>,
    open_width: usize,
    pub chosen: Vec<OptionId>,
    /// For each primary item, how many chosen options cover it. Empty without multiplicities.
    uses: Vec<u32>,
}

impl Stack {
    pub fn new(matrix: &Matrix) -> Self {
        let counted = if matrix.has_multiplicities() { matrix.primary_count() } else { 0 };
        Self {
            matrix: matrix.clone(),
            live: Vec::new(),
            open: Vec::new(),
            open_width: matrix.primary_count().div_ceil(WORD_BITS),
            chosen: Vec::new(),
            uses: vec![0; counted],
        }
    }

    /// Leaves only the root, where these options are `live`.
    pub fn reset(&mut self, live: &[u64]) {
        live.clone_into(&mut self.live);
        self.open.clear();
        self.open.resize(self.open_width, 0);
        for item in 0..self.matrix.primary_count() {
            if self.matrix.multiplicity(item as Item).min > 0 {
                bits::insert(&mut self.open, item);
            }
        }
        self.chosen.clear();
        self.uses.fill(0);
    }

    #[inline(always)]
    pub fn live(&self, table: &Table) -> &[u64] {
        &self.live[self.live.len() - table.width..]
    }

    #[inline(always)]
    pub fn live_mut(&mut self, table: &Table) -> &mut [u64] {
        let start = self.live.len() - table.width;
        &mut self.live[start..]
    }

    #[inline(always)]
    pub fn open(&self) -> &[u64] {
        &self.open[self.open.len() - self.open_width..]
    }

    /// Puts a copy of the current node on top, with `live` for its options.
    #[inline(always)]
    pub fn push_renumbered(&mut self, live: &[u64]) {
        self.live.extend_from_slice(live);
        self.open.extend_from_within(self.open.len() - self.open_width..);
    }

    /// Puts a copy of the current node on top.
    #[inline(always)]
    pub fn push(&mut self, table: &Table) {
        self.live.extend_from_within(self.live.len() - table.width..);
        self.open.extend_from_within(self.open.len() - self.open_width..);
    }

    /// Takes the option that is `bit` in `table` from the current node.
    #[inline(always)]
    pub fn rule_out(&mut self, bit: usize, table: &Table) {
        bits::remove(self.live_mut(table), bit);
    }

    /// Goes back to the node below, at which so many options had been `chosen`.
    #[inline(always)]
    pub fn pop(&mut self, table: &Table, chosen: usize) {
        self.live.truncate(self.live.len() - table.width);
        self.open.truncate(self.open.len() - self.open_width);
        if self.matrix.has_multiplicities() {
            for &item in self.chosen[chosen..].iter().flat_map(|&o| self.matrix.items_of(o)) {
                if let Some(uses) = self.uses.get_mut(item as usize) {
                    *uses -= 1;
                }
            }
        }
        self.chosen.truncate(chosen);
    }

    /// The bit of the first live option in `column`, which must have one.
    #[inline(always)]
    pub fn first_live(&self, column: usize, table: &Table) -> usize {
        bits::first_common(self.live(table), table.mask(column)).expect("an option is live")
    }

    /// The live options of `item`, in a table whose spans have been found.
    #[inline(always)]
    pub fn count_in_span(&self, item: usize, table: &Table) -> u32 {
        let span = table.span(item);
        bits::count_common(&self.live(table)[span.clone()], &table.mask(item)[span])
    }

    /// The branches of an open `item` with so many live `options`.
    #[inline(always)]
    pub fn branches(&self, item: usize, options: u32) -> u32 {
        let left = |&uses| self.matrix.multiplicity(item as Item).after(uses);
        self.uses.get(item).map_or(options, |uses| left(uses).branches(options))
    }

    /// The first open item with at most one branch, or else the first with the least `score`, given the
    /// item and its branches; and their number.
    #[inline(always)]
    pub fn narrowest(
        &self,
        table: &Table,
        score: impl Fn(usize, u32) -> u32,
    ) -> Option<(usize, u32)> {
        let live = self.live(table);
        // The score lies above the item, so that one `min` compares both.
        let (mut best, mut fewest) = (u64::MAX, 0);
        for item in bits::members(self.open()) {
            let branches = self.branches(item, bits::count_common(live, table.mask(item)));
            if branches <= 1 {
                return Some((item, branches));
            }
            let key = u64::from(score(item, branches)) << 32 | item as u64;
            fewest = std::hint::select_unpredictable(key < best, branches, fewest);
            best = best.min(key);
        }
        (best != u64::MAX).then_some((best as u32 as usize, fewest))
    }

    /// Changes the current node by choosing the option that is `bit` in `table`.
    #[inline(always)]
    pub fn choose(&mut self, bit: usize, table: &Table, columns: &Columns) {
        let option = table.options[bit];
        self.chosen.push(option);
        let (live, open) = (self.live.len() - table.width, self.open.len() - self.open_width);
        let (live, open) = (&mut self.live[live..], &mut self.open[open..]);
        for &column in columns.of(&self.matrix, option) {
            let (mut is_satisfied, mut is_full) = (self.matrix.is_primary(column), true);
            if let Some(uses) = self.uses.get_mut(column as usize) {
                *uses += 1;
                let multiplicity = self.matrix.multiplicity(column);
                (is_satisfied, is_full) = (*uses >= multiplicity.min, *uses == multiplicity.max);
            }
            if is_satisfied {
                bits::remove(open, column as usize);
            }
            if is_full {
                bits::subtract(live, table.mask(column as usize));
            }
        }
        // The option has ruled itself out, unless all its items have room for more.
        if self.matrix.has_multiplicities() {
            self.rule_out(bit, table);
        }
    }
}
