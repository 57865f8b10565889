//! Arguments in brief, and the order in which the scale takes them.

use super::{
    network::{Literal, Network},
    state::State,
};
use crate::logic::{Technique, chains::trail::Fact, step::Proof};

/// Enough of a step to trace it again, given its position.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub technique: Technique,
    pub form: Form,
}

/// Where the chains of a step start and end.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// The trail of `start` reaches `last`, which rules out `closer`, the partner of `start`.
    Cycle {
        start: Fact,
        last: Fact,
        closer: Fact,
    },
    Reversal {
        start: Fact,
    },
    Contradiction {
        start: Fact,
    },
    EitherWay {
        start: Fact,
        end: Fact,
    },
    /// From every candidate in the cell of `start`, or every place for its digit in `house`.
    Item {
        start: Fact,
        house: Option<usize>,
        end: Fact,
    },
}

/// Where an argument comes in the scale's order. Lower is earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The rating in tenths, where that does not follow from the complexity.
    pub tenths: u8,
    pub complexity: u32,
    /// The family of a cycle or forcing chain, or else the kind of [`Proof`].
    pub kind: u8,
    /// The number of the candidate or item that the chains start from.
    pub source: u16,
    /// Its place among the arguments from that source.
    pub order: u32,
}

impl Rank {
    const LAST: Self = Self { tenths: u8::MAX, complexity: 0, kind: 0, source: 0, order: 0 };

    /// The rank of a contradiction from `start`.
    #[inline]
    pub fn contradiction(start: Literal, complexity: usize) -> Self {
        let (kind, source) = (Proof::Contradiction as u8, start.candidate() as u16);
        Self {
            tenths: 0,
            complexity: complexity as u32,
            kind,
            source,
            order: (!start.holds()).into(),
        }
    }
}

/// Some assumptions of which one is right, so that whatever follows from all of them is so.
#[derive(Clone, Copy)]
pub enum Fork {
    /// This candidate is true or false.
    Candidate(usize),
    /// A member of this item is true.
    Item(usize),
}

impl Fork {
    /// The forks of dynamic chains. In a cell with two candidates, the item says it all.
    pub fn all<'a>(network: &'a Network, state: &'a State) -> impl Iterator<Item = Self> + use<'a> {
        let candidates = (0..network.len()).filter(|&candidate| {
            !state.is_false[candidate] && state.in_cell_of(network, candidate) > 2
        });
        let items = (0..state.items.len()).filter(|&item| state.items[item].count() > 1);
        candidates.map(Self::Candidate).chain(items.map(Self::Item))
    }

    #[inline]
    pub fn starts(self, network: &Network, state: &State) -> Starts {
        match self {
            Self::Candidate(candidate) => {
                Starts::from_slice(&[true, false].map(|holds| Literal::new(candidate, holds)))
            }
            Self::Item(item) => {
                state.members(network, item).map(|it| Literal::new(it, true)).collect()
            }
        }
    }

    /// The rank of the chains that meet in `end`, which is node `index` of the first trail.
    #[inline]
    pub fn rank(self, network: &Network, end: Literal, index: usize, complexity: usize) -> Rank {
        let (proof, source) = match self {
            Self::Candidate(candidate) => (Proof::EitherWay, candidate),
            Self::Item(item) if item < network.graph.cells => (Proof::Cell, item),
            Self::Item(item) => (Proof::House, item),
        };
        // A placement goes before a removal.
        let order = u32::from(!end.holds()) << 16 | index as u32;
        Rank {
            tenths: 0,
            complexity: complexity as u32,
            kind: proof as u8,
            source: source as u16,
            order,
        }
    }

    /// The form of the chains that meet in `end`, the first of which assumes `start`.
    #[inline]
    pub fn form(self, network: &Network, start: Literal, end: Literal) -> Form {
        let (start, end) = (network.fact(start), network.fact(end));
        match self {
            Self::Candidate(_) => Form::EitherWay { start, end },
            Self::Item(item) => Form::Item { start, house: network.graph.items[item].house, end },
        }
    }
}

pub type Starts = smallvec::SmallVec<[Literal; 10]>;

/// For each candidate, the first argument that removes it.
pub struct Ranking<T> {
    /// The rank of each candidate's argument, and its index.
    first: Vec<(Rank, usize)>,
    arguments: Vec<T>,
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T> Ranking<T> {
    /// A ranking for so many candidates. The last stands for any others, so with 1 it keeps the first
    /// argument of all.
    pub fn new(candidates: usize) -> Self {
        Self { first: vec![(Rank::LAST, 0); candidates], arguments: Vec::new() }
    }

    pub fn first_for(&self, candidate: usize) -> Option<(Rank, &T)> {
        let (rank, index) = self.first[candidate];
        self.arguments.get(index).filter(|_| rank < Rank::LAST).map(|argument| (rank, argument))
    }

    pub fn clear(&mut self, network: &Network) {
        self.first.clear();
        self.first.resize(network.len(), (Rank::LAST, 0));
        self.arguments.clear();
    }

    /// The rank to beat for `candidate`.
    #[inline]
    pub fn rank_of(&self, candidate: usize) -> Rank {
        self.first[candidate.min(self.first.len() - 1)].0
    }

    /// The complexity to match, if it keeps only the first argument of all, and has one.
    #[inline]
    pub fn highest_complexity(&self) -> Option<usize> {
        let [(rank, _)] = self.first[..] else { return None };
        (rank < Rank::LAST).then_some(rank.complexity as usize)
    }

    /// Whether an argument of `rank` would be the first for any of `removals`.
    #[inline]
    pub fn wants(&self, rank: Rank, mut removals: impl Iterator<Item = usize>) -> bool {
        removals.any(|candidate| rank < self.rank_of(candidate))
    }

    /// Keeps `argument` for those of `removals` that it is the first for.
    #[inline]
    pub fn offer(
        &mut self,
        rank: Rank,
        removals: impl Iterator<Item = usize>,
        argument: impl FnOnce() -> T,
    ) {
        let mut is_kept = false;
        for candidate in removals {
            if rank < self.rank_of(candidate) {
                let slot = candidate.min(self.first.len() - 1);
                (self.first[slot], is_kept) = ((rank, self.arguments.len()), true);
            }
        }
        self.arguments.extend(is_kept.then(argument));
    }

    /// Shows `visit` the arguments in order, each with the candidates that it is the first for.
    pub fn for_each(&self, mut visit: impl FnMut(Rank, &T, &[usize])) {
        let mut removals: Vec<usize> = (0..self.first.len())
            .filter(|&candidate| self.rank_of(candidate) < Rank::LAST)
            .collect();
        removals.sort_unstable_by_key(|&candidate| (self.rank_of(candidate), candidate));
        for removals in removals.chunk_by(|&a, &b| self.first[a].1 == self.first[b].1) {
            let (rank, index) = self.first[removals[0]];
            visit(rank, &self.arguments[index], removals);
        }
    }
}

/// What an inner step that proves `conclusion` removes: if that is true, the rest of its cell.
#[inline]
pub fn removals<'a>(
    network: &'a Network,
    state: &'a State,
    conclusion: Literal,
) -> impl Iterator<Item = usize> + Clone + use<'a> {
    let candidate = conclusion.candidate();
    let cell = conclusion.holds().then(|| network.cell_of(candidate));
    let is_removed =
        move |&it: &usize| !state.is_false[it] && (it == candidate) != conclusion.holds();
    cell.unwrap_or(candidate..candidate + 1).filter(is_removed)
}
