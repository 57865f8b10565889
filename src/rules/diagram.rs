//! Any test that reads a list of cells from first to last, as a layered graph.

use std::{collections::BTreeMap, mem};

use super::constraint::{Index, Mask};

/// A step from one node to a node of the next layer, which any of `digits` takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub digits: Mask,
}

/// The cells' digits must spell a path from the first node to the last.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub cells: Vec<Index>,
    /// For each cell, its edges. Each lies on some whole path.
    layers: Vec<Vec<Edge>>,
    /// The first node is 0, and the last one is this.
    last_node: usize,
}

impl Diagram {
    /// The diagram of a machine that goes from `start` by `step(state, position, digit)` to a state
    /// that it `accepts`.
    pub fn new<S: Ord + Copy>(
        cells: Vec<Index>,
        size: usize,
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        let mut reached = vec![vec![start]];
        for position in 0..cells.len() {
            let step = &step;
            let after = |&state| (1..=size as u32).filter_map(move |d| step(state, position, d));
            let mut next: Vec<S> = reached[position].iter().flat_map(after).collect();
            next.sort_unstable();
            next.dedup();
            reached.push(next);
        }
        // Backwards, so that dead states drop out and states with one future share a node.
        let ends = reached.pop().unwrap_or_default().into_iter().filter(|&state| accepts(state));
        let mut nodes = BTreeMap::<S, u32>::new();
        nodes.extend(ends.map(|state| (state, 0)));
        let (mut layers, mut node_count) = (Vec::new(), 1);
        for (position, states) in reached.into_iter().enumerate().rev() {
            let (later, mut shared, mut edges) = (mem::take(&mut nodes), BTreeMap::new(), vec![]);
            for state in states {
                let mut future = BTreeMap::<u32, Mask>::new();
                for digit in 1..=size as u32 {
                    if let Some(&to) = step(state, position, digit).and_then(|s| later.get(&s)) {
                        *future.entry(to).or_default() |= 1 << (digit - 1);
                    }
                }
                if future.is_empty() {
                    continue;
                }
                let node = shared.entry(future).or_insert_with_key(|future| {
                    let from = node_count;
                    node_count += 1;
                    edges.extend(future.iter().map(|(&to, &digits)| Edge { from, to, digits }));
                    from
                });
                nodes.insert(state, *node);
            }
            layers.push(edges);
        }
        layers.reverse();
        let last = node_count - 1;
        for edge in layers.iter_mut().flatten() {
            (edge.from, edge.to) = (last - edge.from, last - edge.to);
        }
        Self { cells, layers, last_node: last as usize }
    }

    pub fn layers(&self) -> &[Vec<Edge>] {
        &self.layers
    }

    pub fn node_count(&self) -> usize {
        self.last_node + 1
    }

    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// The edges that lie on a whole path if each layer takes only its mask of digits, cut down to
    /// those digits. It is `None` if there is no such path.
    pub fn live_layers(&self, masks: &[Mask]) -> Option<Vec<Vec<Edge>>> {
        let (mut layers, mut is_reached) = (self.layers.clone(), vec![false; self.node_count()]);
        let mut finishes = is_reached.clone();
        (is_reached[0], finishes[self.last_node]) = (true, true);
        for (edges, mask) in layers.iter_mut().zip(masks) {
            edges.iter_mut().for_each(|edge| edge.digits &= mask);
            edges.retain(|edge| edge.digits != 0 && is_reached[edge.from as usize]);
            edges.iter().for_each(|edge| is_reached[edge.to as usize] = true);
        }
        for edges in layers.iter_mut().rev() {
            edges.retain(|edge| finishes[edge.to as usize]);
            edges.iter().for_each(|edge| finishes[edge.from as usize] = true);
        }
        layers.iter().all(|edges| !edges.is_empty()).then_some(layers)
    }

    /// Tells `keep`, for each cell, the digits that lie on a whole path through `candidates`.
    /// `marks` is room to work in.
    pub fn supports(
        &self,
        candidates: &[Mask],
        marks: &mut Vec<u8>,
        mut keep: impl FnMut(Index, Mask),
    ) {
        const REACHED: u8 = 1;
        const FINISHES: u8 = 2;
        marks.clear();
        marks.resize(self.last_node + 1, 0);
        marks[0] = REACHED;
        for (&cell, edges) in self.cells.iter().zip(&self.layers) {
            let open = candidates[usize::from(cell)];
            for edge in edges {
                marks[edge.to as usize] |=
                    marks[edge.from as usize] & u8::from(edge.digits & open != 0);
            }
        }
        marks[self.last_node] |= FINISHES;
        for (&cell, edges) in self.cells.iter().zip(&self.layers).rev() {
            let (open, mut supported) = (candidates[usize::from(cell)], 0);
            for edge in edges {
                let digits = edge.digits & open;
                let is_live = (marks[edge.from as usize] & REACHED != 0)
                    & (marks[edge.to as usize] & FINISHES != 0)
                    & (digits != 0);
                marks[edge.from as usize] |= FINISHES * u8::from(is_live);
                supported |= digits * Mask::from(is_live);
            }
            keep(cell, supported);
        }
    }
}
