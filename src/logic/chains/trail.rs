//! What follows from one assumption, in the order in which it was found.

use std::ops::Range;

use crate::logic::{Chain, Claim, Link, Reason, tables::Tables};

/// A [`Claim`] by indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    cell: u16,
    digit: u8,
    pub holds: bool,
}

impl Fact {
    #[inline]
    pub fn new(cell: usize, digit: usize, holds: bool) -> Self {
        Self { cell: cell as u16, digit: digit as u8, holds }
    }

    #[inline]
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    #[inline]
    pub fn digit(self) -> usize {
        self.digit.into()
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self { holds: !self.holds, ..self }
    }

    /// Where the fact comes among assumptions, for settling ties: true goes before false.
    pub fn rank(self) -> impl Ord {
        (self.cell, self.digit, !self.holds)
    }

    /// The fact's own index in a [table](Self::table).
    #[inline]
    pub fn key(self, tables: &Tables) -> usize {
        (self.cell() * tables.size + self.digit()) * 2 + usize::from(self.holds)
    }

    /// A table with an entry for every fact.
    pub fn table<T: Clone + Default>(tables: &Tables) -> Vec<T> {
        vec![T::default(); tables.cell_count() * tables.size * 2]
    }

    pub fn claim(self, tables: &Tables) -> Claim {
        Claim { candidate: tables.candidate(self.cell(), self.digit()), holds: self.holds }
    }
}

/// A fact on a trail.
#[derive(Clone, Debug)]
pub struct Node {
    pub fact: Fact,
    pub reason: Reason,
    /// The number of nodes on the longest path from the assumption to here, both included.
    length: u16,
    premises: Range<u32>,
}

impl Node {
    #[inline]
    pub fn length(&self) -> usize {
        self.length.into()
    }
}

/// The facts that follow from an assumption, which is the first. None comes twice.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub nodes: Vec<Node>,
    /// The premises of all nodes, end to end, as indices of nodes.
    premises: Vec<u16>,
    /// The node that the last one contradicts, if the trail ended that way.
    pub clash: Option<usize>,
    /// The nodes of a dynamic trail that follow by a clue, in order, each with the number of its clue.
    pub clue_links: Vec<(usize, usize)>,
}

impl Trail {
    pub fn with_capacity(nodes: usize) -> Self {
        let (nodes, premises) = (Vec::with_capacity(nodes), Vec::with_capacity(nodes));
        Self { nodes, premises, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.premises.clear();
        self.clue_links.clear();
        self.clash = None;
    }

    #[inline]
    pub fn push(&mut self, fact: Fact, reason: Reason, premises: impl IntoIterator<Item = usize>) {
        let (start, mut longest) = (self.premises.len() as u32, 0);
        for premise in premises {
            longest = longest.max(self.nodes[premise].length);
            self.premises.push(premise as u16);
        }
        let premises = start..self.premises.len() as u32;
        self.nodes.push(Node { fact, reason, length: longest + 1, premises });
    }

    /// Makes `node` rest on every false fact among the first `count`.
    pub fn rest_on_all(&mut self, node: usize, count: usize) {
        self.rest_on(node, (0..count).filter(|&it| !self.nodes[it].fact.holds).collect());
    }

    /// Makes `node` rest on these earlier nodes instead.
    pub fn rest_on(&mut self, node: usize, premises: Vec<usize>) {
        let start = self.premises.len() as u32;
        self.premises.extend(premises.into_iter().map(|premise| premise as u16));
        self.nodes[node].premises = start..self.premises.len() as u32;
    }

    /// The nodes that were found before any contradiction.
    #[inline]
    pub fn consistent(&self) -> &[Node] {
        &self.nodes[..self.nodes.len() - usize::from(self.clash.is_some())]
    }

    /// The node that states `fact`.
    pub fn find(&self, fact: Fact) -> Option<usize> {
        self.nodes.iter().position(|node| node.fact == fact)
    }

    #[inline]
    pub fn premises(&self, node: usize) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.nodes[node].premises;
        self.premises[start as usize..end as usize].iter().map(|&premise| premise.into())
    }

    /// The facts from `node` back to the assumption, on a trail where each has one premise.
    #[inline]
    pub fn path(&self, node: usize) -> impl Iterator<Item = Fact> + Clone {
        std::iter::successors(Some(node), |&node| self.premises(node).next())
            .map(|node| self.nodes[node].fact)
    }

    /// The nodes that `node` rests on and then itself, each after its premises.
    pub fn support(&self, node: usize) -> Vec<usize> {
        let mut support = Vec::with_capacity(2 * self.nodes[node].length());
        self.gather(node, &mut vec![false; node + 1], &mut support);
        support
    }

    fn gather(&self, node: usize, met: &mut [bool], support: &mut Vec<usize>) {
        if !std::mem::replace(&mut met[node], true) {
            self.premises(node).for_each(|premise| self.gather(premise, met, support));
            support.push(node);
        }
    }

    /// The chain that ends in `node`.
    pub fn chain(&self, node: usize, tables: &Tables) -> Chain {
        let support = self.support(node);
        let link = |&node: &usize| Link {
            claim: self.nodes[node].fact.claim(tables),
            reason: self.nodes[node].reason,
            premises: (self.premises(node))
                .filter_map(|premise| support.iter().position(|&other| other == premise))
                .collect(),
        };
        support.iter().map(link).collect()
    }
}
