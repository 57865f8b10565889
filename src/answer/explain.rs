//! How can a person solve a puzzle?

use std::fmt;

use serde::{Serialize, Serializer};

use super::{
    Answer, Failure, Question,
    inspect::Prober,
    nesting::{self, Nesting},
    passage::Passage,
    proof::{self, Proof},
    step::{Ending, StepRow},
};
use crate::{
    cover::Limits,
    grid::{Board, DigitSet, Notation, Puzzle, words::counted},
    logic::{Position, Rating, Stall, Step, Technique},
    rules::Task,
    solve::{Conflict, Solver},
    text::{Pretty, Row},
};

/// Asks for the steps that solve a puzzle. A draft that has several solutions gets the steps that hold
/// in all of them, and one that has none gets the rules and givens that clash.
#[derive(Clone, Debug, Default)]
pub struct Explain {
    pub(super) scope: Scope,
    pub(super) is_key: bool,
    pub(super) has_candidates: bool,
    pub(super) notation: Notation,
    pub(super) nesting: Nesting,
}

/// Which steps are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scope {
    #[default]
    ToSolution,
    Next,
    ToDigit,
    OnOffer,
}

/// What a solver has told of the puzzle that is walked through.
#[derive(Clone, Copy)]
enum Known<'a> {
    Solution(&'a Board),
    /// It has several. These may be the digits that they have in each cell.
    Draft(Option<&'a [DigitSet]>),
}

/// The answer to [`Explain`]. It serialises as the list of its [rows](Self::rows).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// The steps in order, as far as they were found.
    pub steps: Vec<Step>,
    /// Where logic ends on a [draft](Self::is_draft): each cell's digit or candidates, in reading order.
    pub candidates: Option<Vec<DigitSet>>,
    /// The rules and givens that clash, if the puzzle has no solution.
    pub conflict: Option<Conflict>,
    failure: Option<Failure>,
    is_draft: bool,
    is_key: bool,
    has_candidates: bool,
    /// That of the first of the hardest steps, even if it is no key step.
    hardest: Option<(Rating, Technique)>,
    /// How many steps are left out as no key steps.
    left_out: usize,
    scope: Scope,
    notation: Notation,
    is_nested: bool,
}

impl Explain {
    /// Finds every step to the solution, each the easiest on offer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to find only the next step, as a hint.
    #[must_use]
    pub fn next(self, next: bool) -> Self {
        Self { scope: self.scope.switched(Scope::Next, next), ..self }
    }

    /// Whether to find only the steps up to the next digit. Unlike the [next](Self::next) step alone,
    /// they lead on from a board that keeps no candidates.
    #[must_use]
    pub fn to_digit(self, to_digit: bool) -> Self {
        Self { scope: self.scope.switched(Scope::ToDigit, to_digit), ..self }
    }

    /// Whether to find instead [every step on offer](Position::all_steps) in the puzzle as it stands.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Self { scope: self.scope.switched(Scope::OnOffer, all), ..self }
    }

    /// Whether to leave out the removals that no placement needs. The [next](Self::next) step is then
    /// the first that the next digit needs. It has no effect on [all](Self::all).
    #[must_use]
    pub fn key(self, key: bool) -> Self {
        Self { is_key: key, ..self }
    }

    /// Whether the [row](Explained::rows) of each step has the candidates of the board that it is taken on.
    #[must_use]
    pub fn candidates(self, has_candidates: bool) -> Self {
        Self { has_candidates, ..self }
    }

    /// Adds to `steps` those that are wanted, until there is a failure.
    pub(super) fn find(
        &self,
        puzzle: &Puzzle,
        proof: &Proof,
        steps: &mut Vec<Step>,
    ) -> Result<(), Failure> {
        self.walk(Position::new(puzzle), Known::Solution(&proof.solution), &proof.limits, steps)
            .map(drop)
    }

    /// Does [`Self::find`] from `position`. A draft has no solution to take digits from, so it may get
    /// stuck: then this returns where.
    fn walk(
        &self,
        mut position: Position,
        known: Known<'_>,
        limits: &Limits,
        steps: &mut Vec<Step>,
    ) -> Result<Option<Position>, Failure> {
        if self.scope == Scope::OnOffer {
            *steps = position.all_steps(limits)?;
        }
        let wants_more = |last: &Step| match self.scope {
            Scope::ToSolution => true,
            Scope::Next => self.is_key && last.placement().is_none(),
            Scope::ToDigit => last.placement().is_none(),
            Scope::OnOffer => false,
        };
        let (nested, mut highest) = (self.nesting.search(), Rating::ZERO);
        while !position.is_solved() && steps.last().is_none_or(wants_more) {
            // With no false candidate left, a nested search would fail, and take minutes over it.
            let is_exact =
                || matches!(known, Known::Draft(Some(all)) if all == digits_left(&position));
            let found = match nested.filter(|_| !is_exact()) {
                Some(nested) => nested.next_step(&position, Rating::BEYOND, limits),
                None => position.next_step_within(Rating::BEYOND, limits),
            };
            let step = match (found, known) {
                (Ok(step), _) => step,
                (Err(Stall::Interrupted(end)), _) => return Err(end.into()),
                (Err(Stall::Stuck), Known::Draft(_)) => return Ok(Some(position)),
                (Err(Stall::Stuck), Known::Solution(solution)) => {
                    position.reveal(solution).expect("no step removes a true digit")
                }
            };
            position.apply(&step);
            highest = highest.max(step.rating());
            if step.technique() == Technique::NestedChains {
                self.nesting.report(&position, highest);
            }
            steps.push(step);
        }
        Ok(None)
    }

    /// Fills in the `answer` for a puzzle that has this only `solution`, or else several.
    fn explain(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Board>,
        (solver, limits): (&Solver, &Limits),
        answer: &mut Explained<'_>,
    ) -> Result<(), Failure> {
        answer.is_draft = solution.is_none();
        let start =
            if answer.is_draft { Position::of_draft(puzzle) } else { Position::new(puzzle) };
        let true_digits = (answer.is_draft && self.nesting.is_on).then(|| {
            let none = vec![DigitSet::EMPTY; puzzle.shape().cell_count()];
            Prober::new(puzzle, &solver.until(limits)).complete(none)
        });
        let true_digits = true_digits.transpose()?;
        let known = solution.map_or(Known::Draft(true_digits.as_deref()), Known::Solution);
        let stuck = self.walk(start.clone(), known, limits, &mut answer.steps)?;
        // Of equals, `max_by_key` takes the last, and a grade names the first.
        let hardest = answer.steps.iter().rev().max_by_key(|step| step.rating());
        answer.hardest = hardest.map(|step| (step.rating(), step.technique()));
        if answer.is_key {
            let key = start.key_steps(&answer.steps, limits)?;
            (answer.left_out, answer.steps) = (answer.steps.len() - key.len(), key);
        }
        if self.scope == Scope::Next {
            answer.steps.truncate(1);
        }
        answer.candidates = stuck.as_ref().map(digits_left);
        Ok(())
    }

    fn answer<'p>(&self, puzzle: Option<&'p Puzzle>, failure: Option<Failure>) -> Explained<'p> {
        Explained {
            puzzle,
            steps: Vec::new(),
            candidates: None,
            conflict: None,
            failure,
            is_draft: false,
            is_key: self.is_key && self.scope != Scope::OnOffer,
            has_candidates: self.has_candidates,
            hardest: None,
            left_out: 0,
            scope: self.scope,
            notation: self.notation,
            is_nested: self.nesting.is_on,
        }
    }
}

/// Each cell's digit or candidates, in reading order.
fn digits_left(position: &Position) -> Vec<DigitSet> {
    let board = position.board();
    let digits = |cell| board.get(cell).map_or(position.candidates(cell), DigitSet::only);
    board.shape().cells().map(digits).collect()
}

impl Scope {
    /// This scope, once `other` is switched on or off.
    fn switched(self, other: Self, is_on: bool) -> Self {
        match is_on {
            true => other,
            false if self == other => Self::ToSolution,
            false => self,
        }
    }
}

impl Question for Explain {
    type Answer<'p> = Explained<'p>;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Explained<'p>> {
        proof::prove(puzzles, Task::Explaining, solver).map(|(puzzle, solution, limits)| {
            let mut answer = self.answer(Some(puzzle), None);
            let done = match solution {
                Ok(solution) => {
                    self.explain(puzzle, Some(&solution), (solver, &limits), &mut answer)
                }
                Err(Failure::Several) => self.explain(puzzle, None, (solver, &limits), &mut answer),
                Err(failure @ Failure::NoSolution(_)) => {
                    answer.conflict = Some(Conflict::of_unsolvable(puzzle, &solver.until(&limits)));
                    Err(failure)
                }
                Err(failure) => Err(failure),
            };
            Explained { failure: done.err(), ..answer }
        })
    }

    fn batch_len(&self, like: &Puzzle, _: &Solver) -> usize {
        self.nesting.batch_len(proof::batch_len(like))
    }

    fn refused<'p>(&self, failure: Failure) -> Explained<'p> {
        self.answer(None, Some(failure))
    }
}

impl Explained<'_> {
    /// Why steps are missing: `already solved`, `several solutions`, or the [name](Failure::name) of
    /// the failure.
    pub fn status(&self) -> Option<&'static str> {
        let plain = match self.is_draft {
            true => Some(Failure::Several.name()),
            false => self.steps.is_empty().then_some("already solved"),
        };
        self.failure().map(Failure::name).or(plain)
    }

    /// Whether the puzzle has several solutions. That is no failure: each step holds in all of them.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    /// Whether each step is made in the position that those before it leave. Otherwise
    /// [all](Explain::all) are made in the puzzle's own.
    pub fn is_sequence(&self) -> bool {
        self.scope != Scope::OnOffer
    }

    /// A row for each step, then one with `puzzle` and `status` if there is a [status](Self::status).
    pub fn rows(&self) -> impl Iterator<Item = impl Row + Serialize> {
        let (puzzle, shape) = (self.name(), self.puzzle.map(Puzzle::shape).unwrap_or_default());
        let ending = self.status().map(|status| Ending {
            status,
            text: self.conclusion(),
            conflict: self.conflict.as_ref().map(super::count::conflict_string),
        });
        let mut position = self.puzzle.filter(|_| !self.steps.is_empty()).map(Position::new);
        let steps = self.steps.iter().zip(1..).map(Ok).chain(ending.map(Err));
        steps.map(move |step| {
            let (board, candidates) = match (&step, &mut position) {
                (Ok((step, _)), Some(position)) => {
                    let board = position.board().clone();
                    let candidates = self.has_candidates.then(|| digits_left(position));
                    if self.is_sequence() {
                        position.apply(step);
                    }
                    (Some(board), candidates)
                }
                _ => (None, self.candidates.clone()),
            };
            StepRow {
                puzzle: puzzle.clone(),
                step,
                board,
                candidates,
                shape,
                notation: self.notation,
            }
        })
    }

    /// The line before the steps, unless they are a single hint.
    pub fn heading(&self) -> Option<String> {
        let has_body = !self.steps.is_empty() || self.candidates.is_some();
        let name = self.name().filter(|_| self.scope != Scope::Next && has_body)?;
        Some(format!("Puzzle {name}"))
    }

    /// The steps in words. On a [key](Explain::key) path, singles that follow each other are told as one.
    pub fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        let is_run = |step: &Step, next: &Step| self.is_key && step.is_single() && next.is_single();
        let (mut told, shape) = (0, self.puzzle.map(Puzzle::shape).unwrap_or_default());
        self.steps.chunk_by(is_run).map(move |steps| {
            let number = (self.scope != Scope::Next).then_some(told + 1);
            told += steps.len();
            Passage::new(steps, number, shape, self.notation)
        })
    }

    /// The line after the steps of a whole solution.
    pub fn summary(&self) -> Option<String> {
        let (rating, technique) = self.hardest?;
        (self.scope == Scope::ToSolution && self.status().is_none()).then(|| {
            let (count, level, technique) = (self.count(), rating.level(), technique.title());
            format!("Solved in {count}. Rating {rating}, {level}. Hardest technique: {technique}.")
        })
    }

    /// Why the steps end, as a line: the [summary](Self::summary), how far logic goes on a draft, or
    /// what clashes.
    pub fn conclusion(&self) -> Option<String> {
        if let Some(conflict) = &self.conflict {
            return Some(format!("{}: {}", self.status()?, conflict.sentence(self.notation)));
        }
        let end = match (self.hardest, self.scope) {
            _ if self.candidates.is_none() => return self.summary(),
            (None, _) => "finds no step".to_owned(),
            (_, Scope::Next | Scope::ToDigit) => "places no digit".to_owned(),
            _ => format!("stops after {}", self.count()),
        };
        Some(format!("The puzzle has several solutions, and logic {end}."))
    }

    /// What follows the steps: the [conclusion](Self::conclusion) with any candidates that are left, or
    /// else the [status](Self::status).
    pub fn ending(&self) -> Option<String> {
        let (Some(puzzle), Some(candidates)) = (self.puzzle, &self.candidates) else {
            let status = self.status().filter(|_| self.failure.is_some() || !self.is_draft);
            return self.conclusion().or(status.map(String::from));
        };
        let shape = puzzle.shape();
        let gap = if *shape.numbers().end() > 9 { "," } else { "" };
        let label = |digits: &DigitSet| {
            Vec::from_iter(digits.iter().map(|it| shape.number_of(it).to_string())).join(gap)
        };
        let board = Pretty::new(puzzle).showing(candidates.iter().map(label)).labels(self.notation);
        Some(format!("{} The candidates left:\n{board}", self.conclusion()?))
    }

    /// Gives `90 steps`, or `90 steps, with 12 more left out`.
    fn count(&self) -> String {
        match (counted(self.steps.len(), "step"), self.left_out) {
            (count, 0) => count,
            (count, left_out) => format!("{count}, with {left_out} more left out"),
        }
    }

    /// The puzzle as one word. That of a classic one has no pencil marks.
    fn name(&self) -> Option<String> {
        let puzzle = self.puzzle?;
        let bare = puzzle.is_classic().then(|| Puzzle::from(puzzle.givens().clone()));
        Some(bare.as_ref().unwrap_or(puzzle).to_string())
    }
}

impl Answer for Explained<'_> {
    fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    fn warning(&self) -> Option<String> {
        if self.is_draft && self.candidates.is_none() {
            return Some("the puzzle has several solutions; each step holds in all of them".into());
        }
        nesting::warning(self.is_nested, self.puzzle?, self.hardest?.0)
    }
}

impl Serialize for Explained<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl fmt::Display for Explained<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.passages().map(|it| format!("{} {}", it.title, it.body));
        let end = self.ending();
        f.write_str(&Vec::from_iter(self.heading().into_iter().chain(steps).chain(end)).join("\n"))
    }
}
