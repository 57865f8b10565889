//! Tells where the best cycle or forcing chain of a family starts, so that few trails are followed.
//!
//! Like a [propagation](super::propagation), it assumes each candidate true in a *case* of its own, one
//! bit in every word. But it goes only along the [links](super::links) between nodes.

use fearless_simd::{Level, dispatch};

use super::{
    cycle,
    links::{Link, Links, Rivals, Selection, both_ways},
    simple::{ANY_COST, Cost, Family, cost},
    tours::Tours,
    trail::Fact,
};
use crate::{
    cover::{End, Limits},
    logic::step::Proof,
    rules::BitSet,
    sort,
};

/// What the cases of one block have found of one node.
#[derive(Clone, Copy, Default)]
struct Found {
    /// Those that assume a rival that the family can use.
    rivals: BitSet,
    truth: BitSet,
    /// Those in which it is false, by each kind of weak link in a [`Selection`].
    removed: BitSet,
    closed: BitSet,
    passed: BitSet,
}

impl Found {
    #[inline(always)]
    fn falsehood(&self) -> BitSet {
        self.removed | self.closed | self.passed
    }
}

/// Up to [`BitSet::CAPACITY`] cases.
struct Block {
    /// For each node, the cases that assume one of its rivals.
    rivals: Vec<Rivals>,
    found: Vec<Found>,
    /// The cases that have found their own assumption false.
    reversed: BitSet,
}

/// An assumption to follow, and what to look for from it.
pub struct Start {
    pub fact: Fact,
    pub proof: Proof,
    /// The fewest nodes that such a proof can have.
    pub nodes: usize,
}

pub struct Leads<'a> {
    links: &'a Links<'a>,
    blocks: Vec<Block>,
    selection: Selection,
    /// No cycle or chain that costs more is wanted.
    bound: Cost,
    /// The most nodes that a cycle within the bound may have.
    pub longest_cycle: usize,
    /// The first start of a chain that costs as much as the bound.
    chain: Option<Fact>,
}

impl<'a> Leads<'a> {
    pub fn new(links: &'a Links<'a>) -> Self {
        let (nodes, mut blocks) = (links.nodes.len(), Vec::new());
        for block in links.candidates.chunks(BitSet::CAPACITY) {
            let rivals = dispatch!(Level::new(), _simd => links.rivals(block));
            blocks.push(Block {
                rivals,
                found: Vec::with_capacity(nodes),
                reversed: BitSet::EMPTY,
            });
        }
        let selection = Selection::with_capacity(2 * nodes);
        Self { links, blocks, selection, bound: ANY_COST, longest_cycle: 0, chain: None }
    }

    /// The assumptions to follow for `family`, in the order that settles ties. A step that costs more
    /// than `bound` is not wanted.
    pub fn starts(
        &mut self,
        family: &Family,
        bound: Cost,
        limits: &Limits,
    ) -> Result<Vec<Start>, End> {
        (self.bound, self.longest_cycle, self.chain) = (bound, 0, None);
        self.links.select(family.inferences, &mut self.selection);
        for block in 0..self.blocks.len() {
            limits.check()?;
            dispatch!(Level::new(), _simd => self.spread(family, block));
        }
        let mut starts = Vec::new();
        dispatch!(Level::new(), _simd => self.list_cycles(&mut starts));
        starts.extend(self.chain.map(|fact| Start {
            fact,
            proof: Proof::Reversal,
            nodes: self.bound.1,
        }));
        sort::by_key(&mut starts, |start| (start.fact.rank(), start.proof, start.nodes));
        starts.dedup_by_key(|start| (start.fact, start.proof));
        Ok(starts)
    }

    /// Follows the cases of `block`, two links a round, for as long as the bound allows.
    #[inline(always)]
    fn spread(&mut self, family: &Family, block: usize) {
        let in_cells = if family.inferences.cells { BitSet::ALL } else { BitSet::EMPTY };
        let (Block { rivals, found, .. }, none) = (&mut self.blocks[block], BitSet::EMPTY);
        found.resize(rivals.len(), Found::default());
        for (found, rivals) in found.iter_mut().zip(&*rivals) {
            let rivals = rivals.in_houses | rivals.in_cell & in_cells;
            *found = Found { rivals, truth: none, removed: none, closed: none, passed: rivals };
        }
        for nodes in (cycle::SHORTEST..).step_by(2) {
            if cost(family.cycle, nodes) > self.bound {
                break;
            }
            let Selection { strong, removing, closing, passing } = &self.selection;
            let found = &mut self.blocks[block].found[..];
            let Some(reversed) = follow_strong(strong, found) else { break };
            follow_weak(removing, found, |it| &mut it.removed);
            follow_weak(closing, found, |it| &mut it.closed);
            follow_weak(passing, found, |it| &mut it.passed);
            self.blocks[block].reversed = reversed;
            self.longest_cycle = self.longest_cycle.max(nodes);
            if let (Some(technique), Some(case)) = (family.chain, reversed.iter().next()) {
                let first = self.links.candidates[block * BitSet::CAPACITY + usize::from(case)];
                self.note_chains(block, first, cost(technique, nodes));
            }
        }
    }

    /// Takes in the chains that the cases of `block` have just completed, the `first` of them from there.
    fn note_chains(&mut self, block: usize, first: Fact, cost: Cost) {
        if cost > self.bound {
            return;
        }
        // If its last link but one is a partner, the same chain can start with that one false.
        let ends_in_partner = |&[node, partner]: &[usize; 2]| {
            let (own, case) = self.case_of(node);
            own == block && self.blocks[block].found[partner].truth.contains(case)
        };
        let partners = both_ways(&self.selection.strong).filter(ends_in_partner);
        let starts = partners.map(|[_, partner]| self.links.fact(partner).opposite());
        let rival = self.chain.filter(|_| cost == self.bound);
        self.chain = starts.chain([first]).chain(rival).min_by_key(|it| it.rank());
        self.bound = cost;
    }

    /// Lists each node that leads back to itself by a cycle that may remove something.
    #[inline(always)]
    fn list_cycles(&self, starts: &mut Vec<Start>) {
        let (mut cycles, mut has_removing_link) = (Vec::new(), false);
        for &[a, b] in &self.selection.strong {
            for ends @ [start, closer] in [[a as usize, b as usize], [b as usize, a as usize]] {
                let (block, case) = self.case_of(start);
                let Found { removed, closed, .. } = &self.blocks[block].found[closer];
                if removed.contains(case) | closed.contains(case) {
                    has_removing_link |= removed.contains(case);
                    cycles.push(ends);
                }
            }
        }
        let mut tours = None;
        for ends @ [start, closer] in cycles {
            for Block { rivals, found, reversed } in &self.blocks {
                // What a cycle removes reaches all of it in both directions. Unless it sees the ends of
                // one link, it also has a chain that is no longer than the cycle.
                let victims = if has_removing_link { BitSet::ALL } else { *reversed };
                if (victims & found[start].falsehood() & found[closer].falsehood()).is_empty() {
                    continue;
                }
                let tours = tours.get_or_insert_with(|| Tours::new(found.len(), &self.selection));
                if let Some(nodes) = tours.shortest(ends, rivals, self.longest_cycle) {
                    let nodes = nodes.max(cycle::SHORTEST);
                    starts.push(Start { fact: self.links.fact(start), proof: Proof::Cycle, nodes });
                }
            }
        }
    }

    /// The block and the case that assume `node`.
    #[inline(always)]
    fn case_of(&self, node: usize) -> (usize, usize) {
        let candidate = self.links.nodes[node].candidate;
        (candidate / BitSet::CAPACITY, candidate % BitSet::CAPACITY)
    }
}

/// Makes true the partners of the false nodes. Returns the cases that this turns against their own
/// assumption, or `None` if it finds nothing new.
#[inline(always)]
fn follow_strong(links: &[Link], found: &mut [Found]) -> Option<BitSet> {
    let (mut news, mut reversed) = (BitSet::EMPTY, BitSet::EMPTY);
    for &[a, b] in links {
        for [from, to] in [[a as usize, b as usize], [b as usize, a as usize]] {
            let (falsehood, to) = (found[from].falsehood(), &mut found[to]);
            news |= falsehood - to.truth;
            reversed |= falsehood & to.rivals;
            to.truth |= falsehood;
        }
    }
    (!news.is_empty()).then_some(reversed)
}

/// Makes false the rivals of the true nodes along `links`, in the `field` for such links.
#[inline(always)]
fn follow_weak(links: &[Link], found: &mut [Found], field: impl Fn(&mut Found) -> &mut BitSet) {
    for &[a, b] in links {
        let (a, b) = (a as usize, b as usize);
        let truths = (found[a].truth, found[b].truth);
        *field(&mut found[a]) |= truths.1;
        *field(&mut found[b]) |= truths.0;
    }
}
