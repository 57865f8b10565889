//! The searches that a trail makes in its state when it runs dry.
//!
//! A search gives all its steps, in the scale's order, but a candidate keeps only the first that
//! removes it. So the steps are ranked by their length alone, and only those are written out.

mod forks;
mod index;
mod simple;
mod traces;

use smallvec::SmallVec;

use self::{
    index::Index,
    traces::{Trace, Traces},
};
use super::{
    network::Literal,
    ranking::{Form, Plan, Ranking},
    reach::Reach,
    state::{Depth, FullState},
};
use crate::logic::{chains::trail::Fact, step::List};

/// For each chain of a step, its trace and the index of its last entry.
type Ends = SmallVec<[(Trace, usize); 4]>;

/// A step that may be the first for some candidate.
struct Finding {
    plan: Plan,
    ends: Ends,
    /// The items that it uses beside those of its links: where it forks, or how a cycle closes.
    items: List<u16>,
}

/// A step that is a link in a trail.
#[derive(Clone, Copy, Debug)]
pub struct InnerStep {
    pub plan: Plan,
    pub complexity: usize,
    pub signature: Signature,
}

/// A hash of the claims of a step's chains, in order. Steps that have the same count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signature(u64);

impl Signature {
    /// Takes in the next claim, or with `None` the end of a chain.
    #[inline]
    pub fn add(&mut self, claim: Option<Literal>) {
        let word = self.0 ^ claim.map_or(1, |literal| literal.index() as u64 + 2);
        let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}

/// The memory for inner searches on one thread.
#[derive(Default)]
pub struct InnerSearch {
    pub reach: Reach,
    traces: Traces,
    index: Index,
    ranking: Ranking<Finding>,
    starts: Vec<usize>,
    meetings: Vec<Literal>,
}

impl InnerSearch {
    /// Shows `visit` the steps of the first search at `depth` that has any, in order: each with its
    /// premises, and the candidates that it is the first to remove. Chains in these have no patterns.
    pub fn run(
        &mut self,
        full @ (network, state): FullState,
        depth: Depth,
        mut visit: impl FnMut(InnerStep, &[Fact], &[Fact]),
    ) {
        if depth >= Depth::Dynamic {
            self.ranking.clear(network);
            self.rank_dynamic(full);
        } else if !(self.rank_simple(full) || depth == Depth::Multiple && self.rank_multiple(full))
        {
            return;
        }
        let (mut items, mut premises, mut gone) = (Vec::new(), Vec::new(), Vec::new());
        let denial = |candidate| network.fact(Literal::new(candidate, false));
        let Self { traces, index, ranking, .. } = self;
        ranking.for_each(|rank, finding, removals| {
            let signature = finding.read(full, traces, index, &mut items);
            // A step needs its items to have lost what they have lost.
            let members = items.iter().flat_map(|&item| network.members(item.into()));
            premises.clear();
            premises.extend(members.filter(|&member| state.is_false[member]).map(denial));
            gone.clear();
            gone.extend(removals.iter().copied().map(denial));
            let step =
                InnerStep { plan: finding.plan, complexity: rank.complexity as usize, signature };
            visit(step, &premises, &gone);
        });
    }
}

impl Finding {
    /// Lists in `items` those that the step rests on, and returns its signature.
    fn read(
        &self,
        full: FullState,
        traces: &Traces,
        index: &mut Index,
        items: &mut Vec<u16>,
    ) -> Signature {
        let mut signature = Signature::default();
        items.clear();
        items.extend_from_slice(&self.items);
        let closer =
            if let Form::Cycle { closer, .. } = self.plan.form { Some(closer) } else { None };
        if let Some(closer) = closer {
            signature.add(Some(full.0.literal(closer)));
            signature.add(None);
        }
        for &(trace, end) in &self.ends {
            for &at in index.chain(full, traces, trace, end) {
                let entry = traces.entries(trace)[usize::from(at)];
                signature.add(Some(entry.literal));
                // A cycle is read both ways, so each of its links forces a true claim.
                if at != 0 && (entry.literal.holds() || closer.is_some()) {
                    items.push(entry.item);
                }
            }
            signature.add(None);
        }
        signature
    }
}
