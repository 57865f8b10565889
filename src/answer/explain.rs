//! How can a person solve a puzzle?

use std::fmt;

use serde::{Serialize, Serializer};

use super::{
    Answer, Failure, Question,
    nesting::{self, Nesting},
    proof::{self, Proof},
    step::StepRow,
};
use crate::{
    grid::{Notation, Puzzle, words::counted},
    logic::{NestedSearch, Position, Rating, Stall, Step, Technique},
    rules::Task,
    solve::Solver,
    text::Row,
};

/// Asks for the steps that solve a puzzle, once it is proved to have exactly one solution.
#[derive(Clone, Debug, Default)]
pub struct Explain {
    pub(super) scope: Scope,
    pub(super) notation: Notation,
    pub(super) nesting: Nesting,
}

/// Which steps are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scope {
    #[default]
    ToSolution,
    Next,
    OnOffer,
}

/// The answer to [`Explain`]. It serialises as the list of its [rows](Self::rows).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// The steps in order, as far as they were found.
    pub steps: Vec<Step>,
    failure: Option<Failure>,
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

    /// Whether to find instead [every step on offer](Position::all_steps) in the puzzle as it stands.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Self { scope: self.scope.switched(Scope::OnOffer, all), ..self }
    }

    /// Adds to `steps` those that are wanted, until there is a failure.
    pub(super) fn find(
        &self,
        puzzle: &Puzzle,
        proof: &Proof,
        steps: &mut Vec<Step>,
    ) -> Result<(), Failure> {
        let (mut position, limits) = (Position::new(puzzle), &proof.limits);
        if self.scope == Scope::OnOffer {
            *steps = position.all_steps(limits)?;
        }
        let (nested, mut highest) = (self.nesting.search(), Rating::ZERO);
        while !position.is_solved() && (self.scope == Scope::ToSolution || steps.is_empty()) {
            let found = match nested {
                Some(nested) => nested.next_step(&position, Rating::BEYOND, limits),
                None => position.next_step_within(Rating::BEYOND, limits),
            };
            let step = match found {
                Ok(step) => step,
                Err(Stall::Interrupted(end)) => return Err(end.into()),
                Err(Stall::Stuck) => {
                    let step =
                        position.reveal(&proof.solution).expect("no step removes a true digit");
                    match nested {
                        Some(_) => step.rated(NestedSearch::rating_when_stuck(&position)),
                        None => step,
                    }
                }
            };
            position.apply(&step);
            highest = highest.max(step.rating());
            if step.technique() == Technique::NestedChains {
                self.nesting.report(&position, highest);
            }
            steps.push(step);
        }
        Ok(())
    }

    fn answer<'p>(
        &self,
        puzzle: Option<&'p Puzzle>,
        steps: Vec<Step>,
        failure: Option<Failure>,
    ) -> Explained<'p> {
        let Self { scope, notation, .. } = *self;
        Explained { puzzle, steps, failure, scope, notation, is_nested: self.nesting.is_on }
    }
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
        proof::prove(puzzles, Task::Explaining, solver).map(|(puzzle, proof)| {
            let mut steps = Vec::new();
            let failure = proof.and_then(|proof| self.find(puzzle, &proof, &mut steps)).err();
            self.answer(Some(puzzle), steps, failure)
        })
    }

    fn batch_len(&self, like: &Puzzle, _: &Solver) -> usize {
        self.nesting.batch_len(proof::batch_len(like))
    }

    fn refused<'p>(&self, failure: Failure) -> Explained<'p> {
        self.answer(None, Vec::new(), Some(failure))
    }
}

impl Explained<'_> {
    /// What stands in for missing steps: `already solved`, or the [name](Failure::name) of the
    /// failure.
    pub fn status(&self) -> Option<&'static str> {
        self.failure().map(Failure::name).or(self.steps.is_empty().then_some("already solved"))
    }

    /// Whether each step is made in the position that those before it leave. Otherwise
    /// [all](Explain::all) are made in the puzzle's own.
    pub fn is_sequence(&self) -> bool {
        self.scope != Scope::OnOffer
    }

    /// A row for each step, then one with `puzzle` and `status` if there is a [status](Self::status).
    pub fn rows(&self) -> impl Iterator<Item = impl Row + Serialize> {
        let (puzzle, shape) = (self.name(), self.puzzle.map(Puzzle::shape).unwrap_or_default());
        let steps = self.steps.iter().zip(1..).map(Ok).chain(self.status().map(Err));
        steps.map(move |step| StepRow {
            puzzle: puzzle.clone(),
            step,
            shape,
            notation: self.notation,
        })
    }

    /// The line before the steps, unless they are a single hint.
    pub fn heading(&self) -> Option<String> {
        let name = self.name().filter(|_| self.scope != Scope::Next && !self.steps.is_empty())?;
        Some(format!("Puzzle {name}"))
    }

    /// The title of the step at `index`, such as `3. X-wing (3.2):`.
    pub fn title(&self, index: usize) -> String {
        let step = &self.steps[index];
        let number =
            if self.scope == Scope::Next { String::new() } else { format!("{}. ", index + 1) };
        format!("{number}{} ({}):", step.technique().title(), step.rating())
    }

    /// What follows that title: a sentence, and an indented line for each chain.
    pub fn body(&self, index: usize) -> String {
        let step = &self.steps[index];
        step.details_in(self.notation)
            .iter()
            .fold(step.text(self.notation), |text, chain| text + "\n    " + chain)
    }

    /// The line after the steps of a whole solution.
    pub fn summary(&self) -> Option<String> {
        // Of equals, `max_by_key` takes the last, and a grade names the first.
        let hardest = self.steps.iter().rev().max_by_key(|step| step.rating())?;
        let (count, rating) = (self.steps.len(), hardest.rating());
        (self.scope == Scope::ToSolution && self.failure.is_none()).then(|| {
            format!(
                "Solved in {}. Rating {rating}, {}. Hardest technique: {}.",
                counted(count, "step"),
                rating.level(),
                hardest.technique().title(),
            )
        })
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
        nesting::warning(self.is_nested, self.steps.iter().map(Step::rating).max()?)
    }
}

impl Serialize for Explained<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl fmt::Display for Explained<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = (0..self.steps.len()).map(|at| format!("{} {}", self.title(at), self.body(at)));
        let end = self.summary().or(self.status().map(String::from));
        f.write_str(&Vec::from_iter(self.heading().into_iter().chain(steps).chain(end)).join("\n"))
    }
}
