//! What does a setter want to know of a puzzle?

mod backdoor;
mod probes;
mod report;

use std::collections::BTreeMap;

use self::probes::Prober;
use super::{
    Answer, Count, Explain, Failure, Question, Solutions,
    nesting::Nesting,
    proof::{self, Proof},
};
use crate::{
    grid::{Cell, DigitSet, Notation, Puzzle, Symmetry},
    logic::{Rating, Step, Technique},
    rules::Task,
    solve::Solver,
};

/// Up to this many solutions, to list them all is the quickest way to the true candidates.
const LISTED_SOLUTIONS: u64 = 1000;

/// Asks for a puzzle's solutions, true candidates, redundant clues, symmetry, backdoor and steps.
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
    pub(super) nesting: Nesting,
    pub(super) notation: Notation,
}

/// The answer to [`Inspect`]. Its fields are `puzzle`, `clues`, `solutions`, `minimal`, `redundant`,
/// `symmetry`, `candidates`, `backdoor`, `rating`, `techniques` and `status`.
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
    /// The clues of which any one can go, and leave the solution unique.
    pub redundant: Option<Vec<Cell>>,
    /// The fewest digits to give before singles fill the board.
    pub backdoor: Option<u64>,
    /// Whether it may take more: no fewer will do, but sets that large are too many to try.
    pub backdoor_is_floor: bool,
    /// The highest rating of a step, as [`Rate`](super::Rate) gives it.
    pub rating: Option<Rating>,
    /// How many of the steps are of each technique.
    pub techniques: Option<BTreeMap<Technique, u64>>,
    failure: Option<Failure>,
    notation: Notation,
}

impl Inspect {
    /// Counts up to 1,000 solutions. The true candidates are exact however many there are.
    pub fn new() -> Self {
        Self { cutoff: Some(1000), nesting: Nesting::default(), notation: Notation::default() }
    }

    /// Stops counting at this many solutions, if there is a `cutoff`.
    #[must_use]
    pub fn up_to(self, cutoff: impl Into<Option<u64>>) -> Self {
        Self { cutoff: cutoff.into(), ..self }
    }

    fn find(&self, prober: &Prober<'_>, found: &mut Inspected<'_>) -> Result<(), Failure> {
        let (puzzle, listing) = (prober.puzzle, prober.list(LISTED_SOLUTIONS)?);
        found.solutions = Some(match self.cutoff {
            Some(cutoff) if listing.count >= cutoff => Solutions::AtLeast(cutoff),
            _ if listing.count < LISTED_SOLUTIONS => Solutions::Exact(listing.count),
            cutoff => Count::new().up_to(cutoff).ask(puzzle, &prober.solver()).result?,
        });
        let is_whole = listing.count < LISTED_SOLUTIONS;
        found.candidates =
            Some(if is_whole { listing.seen } else { prober.complete(listing.seen)? });
        let Some(solution) = listing.first.filter(|_| listing.count == 1) else { return Ok(()) };
        found.redundant = Some(prober.redundant_clues(&solution)?);
        if solution.extras().is_empty() {
            let (size, is_floor) = backdoor::find(puzzle, &solution, &prober.limits)?;
            (found.backdoor, found.backdoor_is_floor) = (Some(size), is_floor);
        }
        if puzzle.supports(Task::Rating).is_err() {
            return Ok(());
        }
        let (proof, mut steps) = (Proof { solution, limits: prober.limits.clone() }, Vec::new());
        Explain { nesting: self.nesting.clone(), ..Explain::new() }
            .find(puzzle, &proof, &mut steps)?;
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
            let mut found =
                Inspected { puzzle: Some(puzzle), notation: self.notation, ..Inspected::default() };
            found.failure = self.find(&Prober::new(puzzle, solver), &mut found).err();
            found
        })
    }

    fn batch_len(&self, like: &Puzzle, _: &Solver) -> usize {
        if probes::is_quick(like) { self.nesting.batch_len(proof::batch_len(like)) } else { 1 }
    }

    fn refused<'p>(&self, failure: Failure) -> Inspected<'p> {
        Inspected { failure: Some(failure), ..Inspected::default() }
    }
}

impl Inspected<'_> {
    /// Whether every clue is needed, if there is exactly one solution.
    pub fn is_minimal(&self) -> Option<bool> {
        self.redundant.as_ref().map(Vec::is_empty)
    }

    /// Each movement that takes every clue to a clue: the [name](Symmetry::name) of a [`Symmetry`],
    /// or `anti-diagonal`. Rules and pencil marks are not looked at.
    pub fn symmetry(&self) -> Option<Vec<&'static str>> {
        let givens = self.puzzle?.givens();
        let has = |moves: &[Symmetry]| {
            let image = |cell| moves.iter().fold(cell, |cell, it| it.image(givens.shape(), cell));
            moves.iter().all(|it| it.fits(givens.shape()))
                && givens.clues().all(|(cell, _)| givens.get(image(cell)).is_some())
        };
        let named = Symmetry::ALL.iter().filter(|&&it| it != Symmetry::None && has(&[it]));
        let other = has(&[Symmetry::Diagonal, Symmetry::Rotate180]).then_some("anti-diagonal");
        Some(named.map(|symmetry| symmetry.name()).chain(other).collect())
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
        super::count::clash(puzzle, self.notation)
    }
}
