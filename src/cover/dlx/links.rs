//! The dancing links: a sparse matrix from which options can be taken out and put back.
//!
//! Each entry of the matrix is a node on two rings: `up` and `down` through its item's options,
//! `left` and `right` through its option's items. Item `i` has node `i` at the head of its ring.
//!
//! ```text
//!   heads       0:A     1:B     2:C
//!                │       │       │
//!   option 0     3 ──────┼────── 4       A C
//!   option 1     │       5 ───── 6       B C
//!   option 2     7 ───── 8       │       A B
//! ```
//!
//! A node that leaves a ring keeps its own links, so it can find its way back, provided that
//! **changes are undone in the reverse of the order they were made**. Every operation here has
//! such an inverse, written beside it.

use crate::cover::{Item, Matrix, OptionId};

/// The index of a node: the heads, and then the matrix's entries in order.
pub(super) type NodeId = u32;

/// What the inner loops need of a node, in 16 bytes.
#[derive(Clone, Copy)]
struct Node {
    up: NodeId,
    down: NodeId,
    right: NodeId,
    item: Item,
}

/// The rest of a node, kept apart so that it stays out of the cache.
#[derive(Clone, Copy, Default)]
struct ColdNode {
    left: NodeId,
    option: OptionId,
}

pub(super) struct Links {
    nodes: Vec<Node>,
    cold: Vec<ColdNode>,
    /// For each item, the number of options on its ring.
    lens: Vec<u32>,
}

impl Links {
    pub fn new(matrix: &Matrix) -> Self {
        let node_count = matrix.item_count() + matrix.entries().len();
        let mut nodes = Vec::with_capacity(node_count);
        let mut cold = Vec::with_capacity(node_count);
        let mut lens = vec![0; matrix.item_count()];
        let heads = 0..matrix.item_count() as Item;
        nodes.extend(heads.map(|item| Node { up: item, down: item, right: item, item }));
        cold.resize(nodes.len(), ColdNode::default());

        for (option, items) in (0..).zip(matrix.options()) {
            let first = nodes.len() as NodeId;
            let last = first + items.len() as NodeId - 1;
            for (node, &item) in (first..).zip(items) {
                let left = if node == first { last } else { node - 1 };
                let right = if node == last { first } else { node + 1 };
                let up = std::mem::replace(&mut nodes[item as usize].up, node);
                nodes[up as usize].down = node;
                nodes.push(Node { up, down: item, right, item });
                cold.push(ColdNode { left, option });
                lens[item as usize] += 1;
            }
        }
        Self { nodes, cold, lens }
    }

    pub fn down(&self, node: NodeId) -> NodeId {
        self.nodes[node as usize].down
    }

    pub fn right(&self, node: NodeId) -> NodeId {
        self.nodes[node as usize].right
    }

    pub fn left(&self, node: NodeId) -> NodeId {
        self.cold[node as usize].left
    }

    pub fn item(&self, node: NodeId) -> Item {
        self.nodes[node as usize].item
    }

    pub fn option(&self, node: NodeId) -> OptionId {
        self.cold[node as usize].option
    }

    /// How many options `item` has left.
    pub fn len(&self, item: Item) -> u32 {
        self.lens[item as usize]
    }

    /// Hides from all other items each option of `item` whose node `clashes`.
    #[inline]
    pub fn cover(&mut self, item: Item, clashes: impl Fn(NodeId) -> bool) {
        let (nodes, lens) = (&mut self.nodes[..], &mut self.lens[..]);
        let mut node = nodes[item as usize].down;
        while node != item {
            let next = nodes[node as usize].down;
            if clashes(node) {
                for_siblings(nodes, lens, node, unlink);
            }
            node = next;
        }
    }

    #[inline]
    pub fn uncover(&mut self, item: Item, clashes: impl Fn(NodeId) -> bool) {
        let (nodes, lens) = (&mut self.nodes[..], &mut self.lens[..]);
        let mut node = nodes[item as usize].up;
        while node != item {
            let next = nodes[node as usize].up;
            if clashes(node) {
                for_siblings(nodes, lens, node, relink);
            }
            node = next;
        }
    }

    /// Hides the option of `node` from every item, that of `node` too.
    pub fn withdraw(&mut self, node: NodeId) {
        unlink(&mut self.nodes, &mut self.lens, node);
        for_siblings(&mut self.nodes, &mut self.lens, node, unlink);
    }

    pub fn restore(&mut self, node: NodeId) {
        for_siblings(&mut self.nodes, &mut self.lens, node, relink);
        relink(&mut self.nodes, &mut self.lens, node);
    }
}

// These take slices, not `Links`, so that the pointers and lengths stay in registers.

/// Applies `change` to the other nodes of an option. They are all on different rings, so one
/// direction serves for both doing and undoing.
#[inline(always)]
fn for_siblings(
    nodes: &mut [Node],
    lens: &mut [u32],
    node: NodeId,
    change: impl Fn(&mut [Node], &mut [u32], NodeId),
) {
    let mut sibling = nodes[node as usize].right;
    while sibling != node {
        let next = nodes[sibling as usize].right;
        change(nodes, lens, sibling);
        sibling = next;
    }
}

#[inline(always)]
fn unlink(nodes: &mut [Node], lens: &mut [u32], node: NodeId) {
    let Node { up, down, item, .. } = nodes[node as usize];
    nodes[up as usize].down = down;
    nodes[down as usize].up = up;
    lens[item as usize] -= 1;
}

#[inline(always)]
fn relink(nodes: &mut [Node], lens: &mut [u32], node: NodeId) {
    let Node { up, down, item, .. } = nodes[node as usize];
    nodes[up as usize].down = node;
    nodes[down as usize].up = node;
    lens[item as usize] += 1;
}
