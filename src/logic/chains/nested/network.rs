//! A position's graph, with the tables that make many searches of it quick.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::{
    logic::{
        Position,
        chains::{graph::Graph, trail::Fact},
    },
    rules::BitSet,
};

/// A [`Fact`] by the number of its candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(u16);

impl Literal {
    #[inline(always)]
    pub fn new(candidate: usize, holds: bool) -> Self {
        Self((candidate as u16) << 1 | u16::from(holds))
    }

    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub fn candidate(self) -> usize {
        self.index() >> 1
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its own index, below twice the number of candidates.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of literals. Each *block* of [`BitSet::CAPACITY`] candidates has its false and its true ones.
#[derive(Clone, Default)]
pub struct Literals(SmallVec<[[BitSet; 2]; 1]>);

impl Literals {
    #[inline]
    pub fn none(network: &Network) -> Self {
        Self(smallvec![[BitSet::EMPTY; 2]; network.blocks()])
    }

    #[inline(always)]
    pub fn insert(&mut self, literal: Literal) {
        let (block, case) = split(literal.candidate());
        self.0[block][usize::from(literal.holds())].insert(case);
    }

    #[inline(always)]
    pub fn contains(&self, literal: Literal) -> bool {
        let (block, case) = split(literal.candidate());
        self.0[block][usize::from(literal.holds())].contains(case)
    }

    /// Adds `literal`, and returns whether it was missing.
    #[inline(always)]
    pub fn insert_new(&mut self, literal: Literal) -> bool {
        let is_new = !self.contains(literal);
        self.insert(literal);
        is_new
    }

    /// The candidates of `block` that are false.
    #[inline(always)]
    pub fn falsehoods(&self, block: usize) -> BitSet {
        self.0[block][0]
    }

    /// Whether it has every literal of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let mut words = self.0.iter().flatten().zip(other.0.iter().flatten());
        words.all(|(&own, &other)| (other & !own).is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().flatten().all(|cases| cases.is_empty())
    }

    /// Shows `visit` each literal that all of `sets` have.
    #[inline(always)]
    pub fn for_each_common<'a>(
        sets: impl Iterator<Item = &'a Self> + Clone,
        mut visit: impl FnMut(Literal),
    ) {
        for block in 0..sets.clone().next().map_or(0, |set| set.0.len()) {
            let words = sets.clone().map(|set| set.0[block]);
            let common = words.fold([BitSet::ALL; 2], |all, it| [all[0] & it[0], all[1] & it[1]]);
            for (holds, cases) in [false, true].into_iter().zip(common) {
                for_each_in(block, cases, |candidate| visit(Literal::new(candidate, holds)));
            }
        }
    }
}

/// The block of `candidate`, and its case there.
#[inline(always)]
pub fn split(candidate: usize) -> (usize, usize) {
    (candidate / BitSet::CAPACITY, candidate % BitSet::CAPACITY)
}

/// Shows `visit` the candidates that `cases` stand for in `block`.
#[inline(always)]
pub fn for_each_in(block: usize, cases: BitSet, mut visit: impl FnMut(usize)) {
    if !cases.is_empty() {
        cases.iter().for_each(|case| visit(block * BitSet::CAPACITY + usize::from(case)));
    }
}

/// A candidate that is false if another is true, and the first item that they share.
#[derive(Clone, Copy)]
pub struct Rival {
    pub candidate: u16,
    pub item: u16,
}

pub struct Network<'a> {
    pub position: &'a Position,
    pub graph: Graph,
    /// The literal of each fact.
    literals: Vec<Literal>,
    /// The rivals of all candidates, end to end.
    rivals: Vec<Rival>,
    /// For each candidate, where its rivals start, where those in other cells do, and where they end.
    spans: Vec<[usize; 3]>,
    /// For each block and then each candidate, its rivals in that block.
    rival_sets: Vec<BitSet>,
}

impl<'a> Network<'a> {
    pub fn new(position: &'a Position) -> Self {
        let graph = Graph::new(position);
        let count = graph.candidates.len();
        let mut literals = Fact::table(position.tables());
        let (mut rivals, mut spans) = (Vec::new(), Vec::with_capacity(count));
        let mut rival_sets = vec![BitSet::EMPTY; count * count.div_ceil(BitSet::CAPACITY)];
        for (number, (&fact, items)) in graph.candidates.iter().zip(&graph.items_of).enumerate() {
            literals[fact.key(position.tables())] = Literal::new(number, true);
            literals[fact.opposite().key(position.tables())] = Literal::new(number, false);
            let start = rivals.len();
            for &item in items {
                for rival in graph.members(&graph.items[usize::from(item)]) {
                    let (block, case) = split(rival);
                    let set = &mut rival_sets[block * count + number];
                    if rival != number && !set.contains(case) {
                        set.insert(case);
                        rivals.push(Rival { candidate: rival as u16, item });
                    }
                }
            }
            let in_cell = graph.members(&graph.items[usize::from(items[0])]).len() - 1;
            spans.push([start, start + in_cell, rivals.len()]);
        }
        Self { position, graph, literals, rivals, spans, rival_sets }
    }

    /// The number of candidates.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.len().div_ceil(BitSet::CAPACITY)
    }

    #[inline(always)]
    pub fn literal(&self, fact: Fact) -> Literal {
        self.literals[fact.key(self.position.tables())]
    }

    #[inline(always)]
    pub fn fact(&self, literal: Literal) -> Fact {
        let truth = self.graph.candidates[literal.candidate()];
        Fact::new(truth.cell(), truth.digit(), literal.holds())
    }

    /// The cell, box, row and column of `candidate`.
    #[inline(always)]
    pub fn items_of(&self, candidate: usize) -> [usize; 4] {
        let [cell, a, b, c] = self.graph.items_of[candidate];
        [cell.into(), a.into(), b.into(), c.into()]
    }

    #[inline(always)]
    pub fn members(&self, item: usize) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        self.graph.members(&self.graph.items[item])
    }

    /// The candidates in the cell of `candidate`, itself included.
    #[inline(always)]
    pub fn cell_of(&self, candidate: usize) -> Range<usize> {
        let mut members = self.members(self.items_of(candidate)[0]);
        let first = members.next().unwrap_or(candidate);
        first..first + 1 + members.len()
    }

    /// The rivals of `candidate`, in the order in which a trail finds them false.
    #[inline(always)]
    pub fn rivals(&self, candidate: usize) -> &[Rival] {
        self.rivals_through(candidate, true)
    }

    /// Like [`Self::rivals`], but those in its own cell only if `cells` count.
    #[inline(always)]
    pub fn rivals_through(&self, candidate: usize, cells: bool) -> &[Rival] {
        let span = &self.spans[candidate];
        &self.rivals[span[usize::from(!cells)]..span[2]]
    }

    /// For each candidate, its rivals in `block`.
    #[inline(always)]
    pub fn rival_sets(&self, block: usize) -> &[BitSet] {
        &self.rival_sets[block * self.len()..][..self.len()]
    }
}
