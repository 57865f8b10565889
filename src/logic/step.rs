//! One deduction, as data.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Position, rating::Rating, tables::Tables, technique::Technique};
use crate::{
    grid::{Cell, Digit, DigitSet},
    rules::{House, constraint::Mask},
};

/// A list that stays off the heap for the patterns that are common.
pub(super) type List<T> = SmallVec<[T; 10]>;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// One use of a technique: the pattern, and what follows from it.
///
/// It displays as a plain sentence. For a chain, [`Step::details`] gives the links in words too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    // Each technique says in its own file in what order it lists its cells and houses.
    pub(super) cells: List<Cell>,
    pub(super) houses: SmallVec<[u16; 8]>,
    pub(super) digits: DigitSet,
    pub(super) placement: Option<Candidate>,
    pub(super) removals: List<Candidate>,
    pub(super) argument: Argument,
    // What its words need. The rater has no use for these, so they are attached on the way out.
    pub(super) tables: Option<Arc<Tables>>,
    /// The position that it is made in, unless the rules are classic.
    pub(super) before: Option<Arc<Position>>,
    pub(super) pattern: Vec<Candidate>,
}

/// What a step rests on, beyond its cells, houses and digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    /// The pattern says it all.
    Pattern,
    /// One of `extras` is true, or the puzzle would not have exactly one solution.
    Escape { extras: Vec<Candidate>, by: Escape },
    /// Each way to fill the cells with a removed candidate empties one of these cells.
    Excluders(Vec<Cell>),
    /// The clue that has this number, used in this way.
    Clue(usize, Use),
    /// Chains of inferences, and the steps that are links in them.
    Chains { proof: Proof, chains: Vec<Chain>, inner: Vec<Step> },
}

/// How a step uses a clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Use {
    /// One of its cells had one candidate left.
    Pencilled,
    /// The plainest reasoning rules candidates out of its cells.
    Narrowed,
    /// The removed candidates are too large or too small for its sums.
    Bounded,
    /// Its digits are low and high in turn, and perhaps this cell is known to be one or the other.
    Alternated(Option<usize>),
    /// The two neighbours of a cell on it would need the same digit.
    Squeezed,
    /// With low and high the other way round, these cells of a house would have only these digits.
    Crowded { house: usize, cells: Vec<usize>, digits: Mask },
    /// The length of its filling limits where its crusts go.
    Crusts,
    /// Only some sets of digits can lie between its crusts.
    Fillings,
    /// No way to fill it has the removed candidates.
    Tried,
    /// It cannot do without the step's digit in the step's cells.
    Needs,
    /// Some of its combinations are struck out, and the rest are `left`.
    Struck { why: Vec<Strike>, left: Vec<Mask> },
}

/// Why combinations cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strike {
    /// They lack this digit, which has all its places in this house among the clue's cells.
    Claimed { house: usize, digit: usize },
    /// This set would leave nothing for this cell.
    Empties { set: Mask, cell: usize },
    /// This set would leave no way to fill this other clue.
    Breaks { set: Mask, clue: usize },
}

/// How a unique loop or a grave uses its extra candidates: types 1, 2, 3 (twice) and 4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Escape {
    /// They are all in one cell.
    OneCell,
    /// They are all one digit.
    OneDigit,
    /// They act as one cell, which makes a naked subset with these.
    Naked(Vec<Cell>, DigitSet),
    /// Their two cells act as one, which makes a hidden subset with these.
    Hidden(Vec<Cell>, DigitSet),
    /// One of their two cells must hold this digit.
    Locked(Digit),
}

/// How chains lead to a conclusion. Between arguments with as many nodes, the first here is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// One chain returns to its assumption, and so holds in both directions.
    Cycle,
    /// One chain ends in the opposite of its assumption.
    Reversal,
    /// The chains from a candidate being true and being false end alike.
    EitherWay,
    /// The chains from each candidate of a cell end alike.
    Cell,
    /// The chains from each place for a digit in a house end alike.
    House,
    /// Two chains from one assumption end in opposite claims.
    Contradiction,
}

/// A statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    /// The digit and the cell.
    pub candidate: Candidate,
    /// Whether the cell is said to hold the digit.
    pub holds: bool,
}

/// An assumption and what follows from it. Each link rests on earlier ones only.
pub type Chain = Vec<Link>;

/// One claim of a [`Chain`], and why it follows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// What follows.
    pub claim: Claim,
    /// The rule by which it does.
    pub reason: Reason,
    /// The links that it follows from, as indices into the chain.
    pub premises: Vec<usize>,
}

/// The rule behind a [`Link`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The chain starts here.
    Assumption,
    /// A cell holds exactly one digit.
    Cell,
    /// The house at this index of [`Rules::houses`](crate::rules::Rules::houses) holds each digit once.
    House(u16),
    /// The premises leave a pattern of this technique.
    Pattern(Technique),
    /// The premises allow the step at this index of [`Step::inner_steps`].
    Inner(u16),
    /// The rule at this index of [`Rules::list`](crate::rules::Rules::list).
    Rule(u16),
    /// Innies and outies, or leftovers. [`Step::reason_name`] says which.
    Implied(u16),
}

impl Step {
    /// A step that has yet to be given its pattern and its effect.
    #[inline]
    pub(super) fn new(technique: Technique, digits: u64) -> Self {
        Self {
            technique,
            rating: technique.base_rating(),
            cells: List::new(),
            houses: SmallVec::new(),
            digits: DigitSet::from_bits(digits),
            placement: None,
            removals: List::new(),
            argument: Argument::Pattern,
            tables: None,
            before: None,
            pattern: Vec::new(),
        }
    }

    /// A step whose whole pattern is the candidate that it places.
    pub(super) fn single(technique: Technique, placed: Candidate) -> Self {
        let mut step = Self::new(technique, DigitSet::only(placed.digit).bits());
        step.cells.push(placed.cell);
        step.placement = Some(placed);
        step
    }

    /// This step, with more houses to look at.
    #[inline]
    pub(super) fn in_houses(mut self, houses: impl IntoIterator<Item = usize>) -> Self {
        houses.into_iter().for_each(|house| self.houses.push(house as u16));
        self
    }

    pub(super) fn tables(&self) -> &Tables {
        self.tables.as_deref().expect("a step gets its tables before it is given out")
    }

    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The rating: the technique's own, plus something for a long loop or chain.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that make up the pattern.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The houses to look at, the main one first. Wings and most chains have none.
    pub fn houses(&self) -> impl ExactSizeIterator<Item = &House> + Clone {
        self.houses.iter().map(|&house| self.tables().house(house.into()))
    }

    /// The cells of all those houses.
    pub fn area(&self) -> Vec<Cell> {
        self.houses().flat_map(House::cells).copied().collect()
    }

    /// The digits that make up the pattern.
    pub fn digits(&self) -> DigitSet {
        self.digits
    }

    /// The candidates that its argument rests on. Not each of its digits does so in each of its cells.
    pub fn pattern(&self) -> &[Candidate] {
        &self.pattern
    }

    /// The digit that the step places, if any.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates that the step removes, apart from those that its placement rules out.
    pub fn removals(&self) -> &[Candidate] {
        &self.removals
    }

    /// The chains behind the step; none for a technique that is a plain pattern.
    #[doc(hidden)]
    pub fn chains(&self) -> &[Chain] {
        match &self.argument {
            Argument::Chains { chains, .. } => chains,
            _ => &[],
        }
    }

    /// The number of claims in its chains.
    pub(super) fn nodes(&self) -> usize {
        self.chains().iter().map(Vec::len).sum()
    }

    /// Whether it places a digit that has one place in a house, or is the last that its cell can hold.
    pub(crate) fn is_single(&self) -> bool {
        use Technique::*;
        matches!(
            self.technique,
            LastCell | HiddenSingleBox | HiddenSingleLine | NakedSingle | RuleSingle
        )
    }

    /// Whether it takes its digit from the solution.
    pub(super) fn is_revealed(&self) -> bool {
        self.technique == Technique::NestedChains && self.argument == Argument::Pattern
    }

    /// The number of the clue that it is about, if it is about one.
    pub(super) fn clue(&self) -> Option<usize> {
        if let Argument::Clue(number, _) = self.argument { Some(number) } else { None }
    }

    /// The reason for each link of its chains.
    pub(super) fn reasons(&self) -> impl Iterator<Item = Reason> {
        self.chains().iter().flatten().map(|link| link.reason)
    }

    /// Whether some link of its chains rests on a rule other than a house.
    pub(super) fn rests_on_rules(&self) -> bool {
        self.reasons().any(|reason| matches!(reason, Reason::Rule(_) | Reason::Implied(_)))
    }

    /// The steps that nested chains use as links. Each holds only once the premises of its links
    /// are taken out of the position.
    #[doc(hidden)]
    pub fn inner_steps(&self) -> &[Step] {
        match &self.argument {
            Argument::Chains { inner, .. } => inner,
            _ => &[],
        }
    }
}
