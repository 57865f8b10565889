//! Algorithm X on dancing links.

use std::ops::ControlFlow;

use super::{End, Limits, Matrix, OptionId, Outcome};

/// Nodes `0..item_count` head the items' lists; the options' nodes follow, option by option.
pub(crate) struct Dlx<'m> {
    matrix: &'m Matrix,
    up: Vec<usize>,
    down: Vec<usize>,
    item: Vec<usize>,
    option: Vec<OptionId>,
    first_node: Vec<usize>,
    len: Vec<usize>,
    covered: Vec<bool>,
}

impl<'m> Dlx<'m> {
    pub fn new(matrix: &'m Matrix) -> Self {
        let items = matrix.item_count();
        let heads: Vec<usize> = (0..items).collect();
        let mut dlx = Self {
            matrix,
            up: heads.clone(),
            down: heads.clone(),
            item: heads,
            option: vec![0; items],
            first_node: vec![items],
            len: vec![0; items],
            covered: vec![false; items],
        };
        for (option, items) in matrix.options().enumerate() {
            for item in items.iter().map(|&item| item as usize) {
                let (node, last) = (dlx.item.len(), dlx.up[item]);
                dlx.up.push(last);
                dlx.down.push(item);
                dlx.item.push(item);
                dlx.option.push(option as OptionId);
                (dlx.down[last], dlx.up[item]) = (node, node);
                dlx.len[item] += 1;
            }
            dlx.first_node.push(dlx.item.len());
        }
        dlx
    }

    /// Shows each solution to `visit`, until it or a limit ends the search.
    pub fn search(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Outcome {
        let mut outcome = Outcome { solutions: 0, end: End::Exhausted, work: 0 };
        outcome.end = self
            .descend(&mut Vec::new(), limits, &mut outcome, &mut visit)
            .break_value()
            .unwrap_or(End::Exhausted);
        outcome
    }

    fn descend(
        &mut self,
        chosen: &mut Vec<OptionId>,
        limits: &Limits,
        outcome: &mut Outcome,
        visit: &mut impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> ControlFlow<End> {
        outcome.work += 1;
        if limits.work.is_some_and(|budget| outcome.work > budget) {
            return ControlFlow::Break(End::OutOfWork);
        }
        if let Some(end) =
            outcome.work.is_multiple_of(1024).then(|| limits.interruption()).flatten()
        {
            return ControlFlow::Break(end);
        }
        let open = (0..self.matrix.primary_count()).filter(|&item| !self.covered[item]);
        let Some(item) = open.min_by_key(|&item| self.len[item]) else {
            outcome.solutions += 1;
            visit(chosen).map_break(|()| End::Stopped)?;
            let enough = limits.solutions.is_some_and(|cutoff| outcome.solutions >= cutoff);
            return if enough {
                ControlFlow::Break(End::Cutoff)
            } else {
                ControlFlow::Continue(())
            };
        };
        self.cover(item);
        let (mut node, mut flow) = (self.down[item], ControlFlow::Continue(()));
        while node != item && flow.is_continue() {
            chosen.push(self.option[node]);
            self.siblings(node).for_each(|other| self.cover(self.item[other]));
            flow = self.descend(chosen, limits, outcome, visit);
            self.siblings(node).rev().for_each(|other| self.uncover(self.item[other]));
            chosen.pop();
            node = self.down[node];
        }
        self.uncover(item);
        flow
    }

    fn siblings(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let option = self.option[node] as usize;
        (self.first_node[option]..self.first_node[option + 1]).filter(move |&other| other != node)
    }

    fn cover(&mut self, item: usize) {
        self.covered[item] = true;
        let mut node = self.down[item];
        while node != item {
            for other in self.siblings(node) {
                let (up, down) = (self.up[other], self.down[other]);
                (self.down[up], self.up[down]) = (down, up);
                self.len[self.item[other]] -= 1;
            }
            node = self.down[node];
        }
    }

    fn uncover(&mut self, item: usize) {
        let mut node = self.up[item];
        while node != item {
            for other in self.siblings(node) {
                let (up, down) = (self.up[other], self.down[other]);
                (self.down[up], self.up[down]) = (other, other);
                self.len[self.item[other]] += 1;
            }
            node = self.up[node];
        }
        self.covered[item] = false;
    }
}
