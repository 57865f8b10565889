//! The colours that each secondary item can still get.
//!
//! If no live option of a [table](Scopes) gives some colour to an item of its scope, then no solution
//! does, and all other options with that colour go. This is arc consistency, found as in Demeulenaere
//! and others' Compact-Table.

use super::{
    bits::{self, WORD_BITS},
    stack::Stack,
    table::{Columns, Table},
};
use crate::{Item, Matrix, bits::members, scopes::Scopes};

/// Up to 64 colours of an item that lies in some scope.
pub(super) struct Variable {
    item: Item,
    /// The column of its first colour.
    pub first_column: usize,
    /// Whether the item has no other colours.
    pub is_whole: bool,
}

/// A stack of the variables' colours, with those of the current node on top.
pub(super) struct Domains {
    pub variables: Vec<Variable>,
    /// For each primary item, the variables of its scope.
    pub scopes: Vec<Vec<u32>>,
    /// For each column, its variable if it has one.
    by_column: Vec<Option<u32>>,
    at_root: Vec<u64>,
    /// For each node: the colours of each variable, and then for each primary item, how many options
    /// it had when it was last revised.
    stack: Vec<u64>,
    /// Where the current node starts.
    top: usize,
    /// The words that hold the live options of the item being revised, each after its index.
    words: Vec<(usize, u64)>,
    /// How many colours have been looked at.
    pub checks: u64,
}

impl Domains {
    pub fn new(matrix: &Matrix, columns: &Columns) -> Self {
        let (scopes, primary) = (Scopes::new(matrix), 0..matrix.primary_count() as Item);
        let mut is_in_scope = vec![false; matrix.item_count()];
        primary
            .clone()
            .flat_map(|it| scopes.of(it))
            .for_each(|&it| is_in_scope[it as usize] = true);
        let (mut variables, mut at_root) = (Vec::new(), Vec::new());
        let (mut by_column, mut by_item) =
            (vec![None; columns.count()], vec![0..0; is_in_scope.len()]);
        for (item, own) in columns.by_item().filter(|&(item, _)| is_in_scope[item as usize]) {
            let first = variables.len() as u32;
            for first_column in own.clone().step_by(WORD_BITS) {
                let len = WORD_BITS.min(own.end - first_column);
                by_column[first_column..][..len].fill(Some(variables.len() as u32));
                variables.push(Variable { item, first_column, is_whole: len == own.len() });
                at_root.push(u64::MAX >> (WORD_BITS - len));
            }
            by_item[item as usize] = first..variables.len() as u32;
        }
        at_root.resize(variables.len() + matrix.primary_count(), 0);
        let scope = |table| scopes.of(table).iter().flat_map(|&it| by_item[it as usize].clone());
        let scopes = primary.map(|table| scope(table).collect()).collect();
        let (stack, words) = (at_root.clone(), Vec::new());
        Self { variables, scopes, by_column, at_root, stack, top: 0, words, checks: 0 }
    }

    pub fn reset(&mut self) {
        self.stack.clone_from(&self.at_root);
        self.top = 0;
    }

    #[inline(always)]
    pub fn push(&mut self) {
        self.stack.extend_from_within(self.top..);
        self.top += self.at_root.len();
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.stack.truncate(self.top);
        self.top -= self.at_root.len();
    }

    /// The colours that each variable has left.
    #[inline(always)]
    pub fn colours(&self) -> &[u64] {
        &self.stack[self.top..][..self.variables.len()]
    }

    /// Notes that the options of `column` have gone, which leaves its item one colour if it has any.
    #[inline(always)]
    pub fn fix(&mut self, column: usize) {
        if let Some(variable) = self.by_column[column].map(|variable| variable as usize) {
            self.stack[self.top + variable] = 1 << (column - self.variables[variable].first_column);
        }
    }

    /// Chooses the option that is `bit` in `table`.
    #[inline(always)]
    pub fn choose(&mut self, bit: usize, stack: &mut Stack, table: &Table, columns: &Columns) {
        stack.choose(bit, table, columns);
        for &column in columns.of(&stack.matrix, table.options[bit]) {
            self.fix(column as usize);
        }
    }

    /// Takes from `live` the options with a colour that `item`, which has `count` options, no longer
    /// allows. Returns whether it has lost any colour.
    #[inline(always)]
    pub fn revise(&mut self, item: usize, count: u32, live: &mut [u64], table: &Table) -> bool {
        let count = u64::from(count);
        let (colours, counts) = self.stack[self.top..].split_at_mut(self.variables.len());
        if self.scopes[item].is_empty() || std::mem::replace(&mut counts[item], count) == count {
            return false;
        }
        let (span, mut len) = (table.span(item), 0);
        if self.words.len() < span.len() {
            self.words.resize(span.len(), (0, 0));
        }
        for (index, (live, own)) in
            span.clone().zip(live[span.clone()].iter().zip(&table.mask(item)[span]))
        {
            self.words[len] = (index, live & own);
            len += usize::from(live & own != 0);
        }
        let (words, mut has_lost) = (&self.words[..len], false);
        for &variable in &self.scopes[item] {
            let before = colours[variable as usize];
            if before & before.wrapping_sub(1) == 0 {
                continue;
            }
            let Variable { item, first_column, is_whole } = self.variables[variable as usize];
            let others = |colour| table.mask(first_column + colour);
            let mut lost = before;
            for &(index, word) in words {
                self.checks += u64::from(lost.count_ones());
                // Branch-free, since which colours occur cannot be predicted.
                for colour in members(lost) {
                    lost ^= u64::from(word & !table.word_of(first_column + colour, index) != 0)
                        << colour;
                }
                if lost == 0 {
                    break;
                }
            }
            if lost == 0 {
                continue;
            }
            let (kept, span) = (before ^ lost, table.span(item as usize));
            let (live, all) = (&mut live[span.clone()], &table.mask(item as usize)[span.clone()]);
            if is_whole && kept.is_power_of_two() {
                bits::subtract(live, &others(kept.trailing_zeros() as usize)[span]);
            } else {
                for colour in members(lost) {
                    bits::subtract_except(live, all, &others(colour)[span.clone()]);
                }
            }
            (colours[variable as usize], has_lost) = (kept, true);
        }
        has_lost
    }
}
