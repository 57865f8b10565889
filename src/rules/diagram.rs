//! Any test that reads a list of cells from first to last, as a layered graph.

use std::{hash::Hash, mem, sync::Arc};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::constraint::{Index, Mask};
use crate::{bits::members, sort};

/// The most steps that a machine may take while it is unrolled: about a tenth of a second.
pub(crate) const MAX_STEPS: usize = 8_000_000;

/// A step from one node to a node of the next layer, which any of `digits` takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub digits: Mask,
}

/// The cells' digits must spell a path from the first node to the last. They may spell several,
/// unless it [is deterministic](Diagram::is_deterministic).
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub cells: Vec<Index>,
    /// For each cell, its edges. Each lies on some whole path, and those of one node are neighbours.
    layers: Arc<[Vec<Edge>]>,
    /// The first node is 0, and the last one is this.
    last_node: usize,
}

impl Diagram {
    /// The diagram of a machine that goes from `start`, by any of the states that `step(state,
    /// position, digit)` gives, to one that it `accepts`. Each cell has the digits up to its `size`.
    /// It is `None` if that takes more than `most` steps.
    pub fn new<S: Hash + Eq + Clone, Next: IntoIterator<Item = S>>(
        cells: Vec<Index>,
        size: &dyn Fn(usize) -> usize,
        start: S,
        step: impl Fn(&S, usize, u32) -> Next,
        accepts: impl Fn(&S) -> bool,
        mut most: usize,
    ) -> Option<Self> {
        let (mut states, mut layers, mut numbers) = (vec![start], Vec::new(), HashMap::default());
        for position in 0..cells.len() {
            let (mut edges, size) = (Vec::new(), size(position));
            for (state, from) in mem::take(&mut states).iter().zip(0..) {
                let before = edges.len();
                for digit in 0..size as u32 {
                    for next in step(state, position, digit + 1) {
                        let to = *numbers.entry(next).or_insert_with_key(|next| {
                            states.push(next.clone());
                            states.len() as u32 - 1
                        });
                        edges.push(Edge { from, to, digits: 1 << digit });
                    }
                }
                most = most.checked_sub(size.max(edges.len() - before))?;
            }
            numbers.clear();
            layers.push(edges);
        }
        let ends = states.iter().map(|state| accepts(state).then_some(0)).collect();
        Some(Self::reduced(cells, layers, ends))
    }

    /// Goes backwards, so that dead states drop out and states with one future share a node. The
    /// `layers` link the numbers of states, and `nodes` has 0 for each last state that is accepted.
    fn reduced(cells: Vec<Index>, mut layers: Vec<Vec<Edge>>, mut nodes: Vec<Option<u32>>) -> Self {
        let (mut node_count, mut shared) = (1, HashMap::default());
        for layer in layers.iter_mut().rev() {
            let (steps, later) = (mem::take(layer), mem::take(&mut nodes));
            nodes.resize(steps.last().map_or(0, |last| last.from as usize + 1), None);
            for steps in steps.chunk_by(|a, b| a.from == b.from) {
                let target = |it: &Edge| Some(((*later.get(it.to as usize)?)?, it.digits));
                let mut future = SmallVec::<[_; 16]>::from_iter(steps.iter().filter_map(target));
                sort::ascending(&mut future);
                future.dedup_by(|next, kept| {
                    kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
                    next.0 == kept.0
                });
                if future.is_empty() {
                    continue;
                }
                let node = shared.entry(future).or_insert_with_key(|future| {
                    let from = node_count;
                    node_count += 1;
                    layer.extend(future.iter().map(|&(to, digits)| Edge { from, to, digits }));
                    from
                });
                nodes[steps[0].from as usize] = Some(*node);
            }
            shared.clear();
        }
        let last = node_count - 1;
        for edge in layers.iter_mut().flatten() {
            (edge.from, edge.to) = (last - edge.from, last - edge.to);
        }
        Self { cells, layers: layers.into(), last_node: last as usize }
    }

    /// The same test of as many other cells.
    pub fn on(&self, cells: Vec<Index>) -> Self {
        Self { cells, ..self.clone() }
    }

    /// Whether no digit takes two edges from one node.
    pub fn is_deterministic(&self) -> bool {
        let is_split = |edges: &[Edge]| {
            let add = |all: Mask, it: &Edge| (all & it.digits == 0).then_some(all | it.digits);
            edges.iter().try_fold(0, add).is_some()
        };
        self.edges_of_nodes().into_iter().all(is_split)
    }

    /// For each node, the edges from it.
    pub fn edges_of_nodes(&self) -> Vec<&[Edge]> {
        let mut all = vec![&[][..]; self.node_count()];
        for edges in self.layers.iter().flat_map(|layer| layer.chunk_by(|a, b| a.from == b.from)) {
            all[edges[0].from as usize] = edges;
        }
        all
    }

    /// The same test, with one path at most for any digits, unless that takes over `most` steps, or
    /// reads more edges than `reads_left`, from which it takes those that it does read.
    pub fn deterministic(&self, most: usize, reads_left: &mut usize) -> Option<Self> {
        if self.is_deterministic() {
            return Some(self.clone());
        }
        let edges_of = self.edges_of_nodes();
        let size = |at: usize| {
            let all = self.layers[at].iter().fold(0, |all, edge| all | edge.digits);
            members(all).last().map_or(0, |digit| digit + 1)
        };
        let left = std::cell::Cell::from_mut(reads_left);
        let step = |nodes: &Vec<u32>, _, digit: u32| {
            for &node in nodes {
                left.set(left.get().saturating_sub(edges_of[node as usize].len()));
                (left.get() > 0).then_some(())?;
            }
            let edges = nodes.iter().flat_map(|&node| edges_of[node as usize]);
            let taken = edges.filter(|edge| edge.digits >> (digit - 1) & 1 == 1);
            let mut next = Vec::from_iter(taken.map(|edge| edge.to));
            next.sort_unstable();
            next.dedup();
            Some(next).filter(|next| !next.is_empty())
        };
        Self::new(self.cells.clone(), &size, vec![0], step, |_| true, most)
            .filter(|_| left.get() > 0)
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
        let (mut layers, mut is_reached) = (self.layers.to_vec(), vec![false; self.node_count()]);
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

    /// Leaves each cell the `candidates` that lie on a whole path. `marks` is room to work in.
    pub fn narrow(&self, candidates: &mut [Mask], marks: &mut Vec<u8>) {
        const REACHED: u8 = 1;
        const FINISHES: u8 = 2;
        marks.clear();
        marks.resize(self.last_node + 1, 0);
        marks[0] = REACHED;
        for (&cell, edges) in self.cells.iter().zip(self.layers()) {
            let open = candidates[usize::from(cell)];
            for edge in edges {
                marks[edge.to as usize] |=
                    marks[edge.from as usize] & u8::from(edge.digits & open != 0);
            }
        }
        marks[self.last_node] |= FINISHES;
        for (&cell, edges) in self.cells.iter().zip(self.layers()).rev() {
            let (open, mut supported) = (candidates[usize::from(cell)], 0);
            for edge in edges {
                let digits = edge.digits & open;
                let is_live = (marks[edge.from as usize] & REACHED != 0)
                    & (marks[edge.to as usize] & FINISHES != 0)
                    & (digits != 0);
                marks[edge.from as usize] |= FINISHES * u8::from(is_live);
                supported |= digits * Mask::from(is_live);
            }
            candidates[usize::from(cell)] = supported;
        }
    }
}
