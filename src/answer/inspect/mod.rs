//! What does a setter want to know of a puzzle?

mod backdoor;
mod counts;
mod probes;
mod report;
mod spare;
mod symmetry;

use std::collections::BTreeMap;

pub(super) use self::probes::Prober;
pub use self::spare::SpareRules;
use super::{
    Answer, Count, Explain, Failure, Question, Solutions,
    nesting::Nesting,
    proof::{self, Proof},
};
use crate::{
    grid::{Board, Cell, DigitSet, Notation, Puzzle},
    logic::{Rating, Step, Technique},
    rules::Task,
    solve::{Conflict, Solver},
};

/// Up to this many solutions, to list them all is the quickest way to the true candidates.
const LISTED_SOLUTIONS: u64 = 1000;

/// Asks for a puzzle's solutions, true candidates, spare clues and rules, symmetry, backdoor and
/// steps, or for the reason why it has no solution.
///
/// ```
/// use sudoku_dlx::{Solver, answer::{Inspect, Question}};
///
/// let puzzle = "1234341221..43..".parse()?;
/// let inspected = Inspect::new().ask(&puzzle, &Solver::new());
/// assert_eq!(inspected.is_minimal(), Some(false));
/// assert_eq!(serde_json::to_value(&inspected)?["candidates"][15], serde_json::json!([1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inspect {
    cutoff: Option<u64>,
    has_counts: bool,
    pub(super) nesting: Nesting,
    pub(super) notation: Notation,
}

/// The answer to [`Inspect`]. Its fields are `puzzle`, `clues`, `solutions`, `minimal`, `redundant`,
/// `symmetry`, `candidates`, `backdoor`, `rating`, `techniques`, `status`, `spare_rules`,
/// `spare_rules_undecided` and `conflict`, and `candidate_counts` if [asked for](Inspect::counts).
///
/// They are found in the order below, so after a failure only the later ones are missing. Those from
/// `redundant` on need exactly one solution. A puzzle with extra cells has no backdoor, and one that
/// [cannot be rated](Puzzle::supports) has no rating and no techniques.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspected<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// The number of solutions. Zero is no failure.
    pub solutions: Option<Solutions>,
    /// For each cell in reading order, the digits that some solution has there.
    pub candidates: Option<Vec<DigitSet>>,
    /// For each cell, and each digit of the board from the smallest, the solutions that have it
    /// there. Each is counted up to the cutoff on its own.
    pub candidate_counts: Option<Vec<Vec<Solutions>>>,
    /// Why there is no solution, if there is none.
    pub conflict: Option<Conflict>,
    /// The givens of which any one can go, and leave the solution unique.
    pub redundant: Option<Vec<Cell>>,
    /// The fewest digits to give before singles fill the board.
    pub backdoor: Option<u64>,
    /// Whether it may take more: no fewer will do, but sets that large are too many to try.
    pub backdoor_is_floor: bool,
    /// The highest rating of a step, as [`Rate`](super::Rate) gives it.
    pub rating: Option<Rating>,
    /// How many of the steps are of each technique.
    pub techniques: Option<BTreeMap<Technique, u64>>,
    /// The rules of which any one can go, and leave the solution unique.
    pub spare_rules: Option<SpareRules>,
    has_counts: bool,
    failure: Option<Failure>,
    notation: Notation,
}

impl Inspect {
    /// Counts up to 1,000 solutions. The true candidates are exact however many there are.
    pub fn new() -> Self {
        let (nesting, notation) = Default::default();
        Self { cutoff: Some(Count::USUAL_LIMIT), has_counts: false, nesting, notation }
    }

    /// Stops counting at this many solutions, if there is a `cutoff`. With none, the search for
    /// spare rules has no budget of work either.
    #[must_use]
    pub fn up_to(self, cutoff: impl Into<Option<u64>>) -> Self {
        Self { cutoff: cutoff.into(), ..self }
    }

    /// Sets whether to count the solutions behind each candidate.
    #[must_use]
    pub fn counts(self, has_counts: bool) -> Self {
        Self { has_counts, ..self }
    }

    fn blank<'p>(&self) -> Inspected<'p> {
        Inspected { has_counts: self.has_counts, notation: self.notation, ..Inspected::default() }
    }

    fn find(&self, prober: &Prober<'_>, found: &mut Inspected<'_>) -> Result<(), Failure> {
        let (puzzle, listing) = (prober.puzzle, prober.list(LISTED_SOLUTIONS)?);
        let total = found.solutions.insert(match self.cutoff {
            Some(cutoff) if listing.count >= cutoff => Solutions::AtLeast(cutoff),
            _ if listing.count < LISTED_SOLUTIONS => Solutions::Exact(listing.count),
            cutoff => Count::new().up_to(cutoff).ask(puzzle, &prober.solver()).result?,
        });
        let is_whole = listing.count < LISTED_SOLUTIONS;
        let candidates = if is_whole { listing.seen } else { prober.complete(listing.seen)? };
        let candidates = found.candidates.insert(candidates);
        if self.has_counts {
            found.candidate_counts = Some(counts::find(prober, total, candidates, self.cutoff)?);
        }
        if listing.count == 0 {
            let conflict = found.conflict.insert(Conflict::of_unsolvable(puzzle, &prober.solver()));
            if !conflict.is_minimal() {
                prober.limits.check()?;
            }
        }
        let Some(solution) = listing.first.filter(|_| listing.count == 1) else { return Ok(()) };
        found.redundant = Some(prober.redundant_clues(&solution)?);
        if solution.extras().is_empty() {
            let (size, is_floor) = backdoor::find(puzzle, &solution, &prober.limits)?;
            (found.backdoor, found.backdoor_is_floor) = (Some(size), is_floor);
        }
        if puzzle.supports(Task::Rating).is_ok() {
            self.rate(prober, solution.clone(), found)?;
        }
        let spare = found.spare_rules.insert(SpareRules::default());
        Ok(spare::find(prober, &solution, self.cutoff.is_none(), spare)?)
    }

    fn rate(
        &self,
        prober: &Prober<'_>,
        solution: Board,
        found: &mut Inspected<'_>,
    ) -> Result<(), Failure> {
        let (proof, mut steps) = (Proof { solution, limits: prober.limits.clone() }, Vec::new());
        Explain { nesting: self.nesting.clone(), ..Explain::new() }.find(
            prober.puzzle,
            &proof,
            &mut steps,
        )?;
        found.rating = Some(steps.iter().map(Step::rating).max().unwrap_or(Rating::ZERO));
        let techniques = found.techniques.insert(BTreeMap::new());
        steps.iter().for_each(|step| *techniques.entry(step.technique()).or_default() += 1);
        Ok(())
    }
}

impl Default for Inspect {
    fn default() -> Self {
        Self::new()
    }
}

impl Question for Inspect {
    type Answer<'p> = Inspected<'p>;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Inspected<'p>> {
        puzzles.map(|puzzle| {
            let mut found = Inspected { puzzle: Some(puzzle), ..self.blank() };
            found.failure = self.find(&Prober::new(puzzle, solver), &mut found).err();
            found
        })
    }

    fn batch_len(&self, like: &Puzzle, _: &Solver) -> usize {
        if probes::is_quick(like) { self.nesting.batch_len(proof::batch_len(like)) } else { 1 }
    }

    fn refused<'p>(&self, failure: Failure) -> Inspected<'p> {
        Inspected { failure: Some(failure), ..self.blank() }
    }
}

impl Inspected<'_> {
    /// Whether every given and every rule is needed, if there is exactly one solution. It is `None`
    /// too if none is known to be spare, and some are undecided.
    pub fn is_minimal(&self) -> Option<bool> {
        if !self.redundant.as_ref()?.is_empty() {
            return Some(false);
        }
        let Some(SpareRules { proved, undecided }) = &self.spare_rules else {
            return self.puzzle?.is_plain().then_some(true);
        };
        (!proved.is_empty() || undecided.is_empty()).then_some(proved.is_empty())
    }

    /// Each movement that takes every given to a given, and every cage, line, dot and region to one
    /// of its kind: the [name](crate::Symmetry::name) of a symmetry, or `anti-diagonal`. Digits,
    /// totals, the colours of dots and the directions of lines are not looked at.
    pub fn symmetry(&self) -> Option<Vec<&'static str>> {
        self.puzzle.map(symmetry::names)
    }

    /// As for a count: `exact`, `limit`, or the [name](Failure::name) of the failure.
    pub fn status(&self) -> &'static str {
        match (&self.failure, &self.solutions) {
            (Some(failure), _) => failure.name(),
            (None, Some(Solutions::AtLeast(_))) => "limit",
            (None, _) => "exact",
        }
    }
}

impl Answer for Inspected<'_> {
    fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    fn warning(&self) -> Option<String> {
        let puzzle = self.puzzle.filter(|_| self.solutions == Some(Solutions::Exact(0)))?;
        let reason =
            || Some(format!("no solution: {}", self.conflict.as_ref()?.sentence(self.notation)));
        super::count::clash(puzzle, self.notation).or_else(reason)
    }
}
