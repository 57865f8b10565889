//! Does a board keep the rules?

use std::fmt;

use serde::Serialize;

use super::{Answer, Failure, Question, faults, solve};
use crate::{
    grid::{Board, Notation, Puzzle},
    rules::Violation,
    solve::Solver,
    text::{Row, RowSink},
};

/// Asks whether a full or partial board is valid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Check {
    unique: bool,
    pub(super) notation: Notation,
}

/// The answer to [`Check`]. Its fields are `puzzle`, `valid` and `detail`, and in JSON `clashes`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// What is wrong with the board on its face, or if it is full, with the extra cells that it needs.
    pub faults: Vec<Violation>,
    /// What is wrong with its [solution](Self::with_solution), if one was checked.
    pub solution_faults: Option<Vec<Violation>>,
    /// Whether it has exactly one solution, if that was asked; or why a search gave no verdict.
    proof: Option<Result<(), Failure>>,
    notation: Notation,
}

impl Check {
    /// Looks for broken rules, with no search, but for any extra cells of a full board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to demand exactly one solution too.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    fn answer<'p>(
        &self,
        puzzle: &'p Puzzle,
        mut proof: Option<Result<(), Failure>>,
        solver: &Solver,
    ) -> Checked<'p> {
        let notation = self.notation;
        let mut faults = faults::of_puzzle(puzzle, notation);
        if faults.is_empty() {
            match faults::of_extras(puzzle, puzzle.givens(), solver) {
                Ok(fault) => faults.extend(fault),
                Err(end) => proof = Some(Err(end.into())),
            }
        }
        // A fault decides it, however the search ended.
        let proof =
            proof.map(|it| if faults.is_empty() { it } else { Err(Failure::NoSolution(None)) });
        Checked { puzzle: Some(puzzle), faults, solution_faults: None, proof, notation }
    }
}

impl Question for Check {
    type Answer<'p> = Checked<'p>;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Checked<'p>> {
        let searched = puzzles.clone().filter(|_| self.unique);
        let mut found = solver.clone().count_batch(searched, Some(2)).into_iter();
        puzzles.map(move |puzzle| {
            self.answer(puzzle, found.next().map(|it| solve::only(puzzle, &it).map(drop)), solver)
        })
    }

    fn refused<'p>(&self, failure: Failure) -> Checked<'p> {
        let (proof, notation) = (Some(Err(failure)), self.notation);
        Checked { puzzle: None, faults: Vec::new(), solution_faults: None, proof, notation }
    }
}

impl Checked<'_> {
    /// Also demands that `stated`, as a [record](crate::text::Record::solution) gives it, is
    /// complete, keeps the givens and obeys the rules. The `solver` searches for any extra cells.
    #[must_use]
    pub fn with_solution(mut self, stated: Option<Result<&Board, &str>>, solver: &Solver) -> Self {
        let absent = |text| vec![faults::incomplete(Vec::new(), text)];
        let solution_faults = self.puzzle.map(|puzzle| match stated {
            Some(Ok(solution)) => match faults::of_solution(puzzle, solution, self.notation) {
                none if none.is_empty() => match faults::of_extras(puzzle, solution, solver) {
                    Ok(fault) => Vec::from_iter(fault),
                    Err(end) => {
                        self.proof = Some(Err(end.into()));
                        none
                    }
                },
                faults => faults,
            },
            Some(Err(cause)) => absent(format!("it is no board: {cause}")),
            None => absent("none is stated".into()),
        });
        Self { solution_faults, ..self }
    }

    /// The verdict, unless there is a failure.
    pub fn is_valid(&self) -> Option<bool> {
        let is_proved = self.proof.as_ref().is_none_or(Result::is_ok);
        self.failure().is_none().then(|| is_proved && self.all_faults().next().is_none())
    }

    /// The grounds for the verdict, or the [name](Failure::name) of the failure.
    pub fn detail(&self) -> String {
        let mut detail = String::new();
        self.write_detail(&mut detail).expect("a string takes any write");
        detail
    }

    /// Valid boards come by the million, and take no allocation.
    fn write_detail(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let Some(puzzle) = self.puzzle.filter(|_| self.is_valid() == Some(true)) else {
            return out.write_str(&self.objections().join("; "));
        };
        match puzzle.givens().hole_count() {
            0 => out.write_str("complete")?,
            1 => out.write_str("partial, 1 empty cell")?,
            holes => write!(out, "partial, {holes} empty cells")?,
        }
        if self.proof.is_some() {
            out.write_str("; one solution")?;
        }
        self.solution_faults.iter().try_for_each(|_| out.write_str("; the solution is right"))
    }

    fn objections(&self) -> Vec<String> {
        if let Some(failure) = self.failure() {
            return vec![failure.name().into()];
        }
        let disproof = self.proof.iter().filter_map(|proof| proof.as_ref().err());
        let in_solution = self.solution_faults.iter().flatten();
        (self.faults.iter().map(|fault| fault.text(self.notation)))
            .chain(disproof.map(|failure| failure.name().into()))
            .chain(in_solution.map(|fault| format!("solution: {}", fault.text(self.notation))))
            .collect()
    }

    /// Each fault, with the field that holds its board.
    fn all_faults(&self) -> impl Iterator<Item = (&'static str, &Violation)> {
        let in_solution = self.solution_faults.iter().flatten().map(|fault| ("solution", fault));
        self.faults.iter().map(|fault| ("puzzle", fault)).chain(in_solution)
    }
}

impl Answer for Checked<'_> {
    /// Having no solution, or several, is a verdict and no failure.
    fn failure(&self) -> Option<&Failure> {
        let failure = self.proof.as_ref()?.as_ref().err();
        failure.filter(|failure| !matches!(failure, Failure::NoSolution(_) | Failure::Several))
    }
}

/// A rule that a board breaks.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct FaultObject {
    rule: &'static str,
    digit: Option<u32>,
    cells: Vec<String>,
    board: &'static str,
    text: String,
}

impl Row for Checked<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        row.put("puzzle", self.puzzle);
        row.put("valid", self.is_valid());
        row.put("detail", &*self.detail());
        let objects = self.all_faults().map(|(board, fault)| FaultObject {
            rule: fault.rule,
            digit: fault
                .digit
                .zip(self.puzzle)
                .map(|(digit, puzzle)| puzzle.shape().number_of(digit)),
            cells: fault.cells.iter().map(|&cell| self.notation.cell(cell)).collect(),
            board,
            text: fault.text(self.notation),
        });
        row.nest("clashes", &Vec::from_iter(objects));
        row.put_boxes(super::boxes(self.puzzle));
    }
}

impl fmt::Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(is_valid) = self.is_valid() else { return self.write_detail(f) };
        f.write_str(if is_valid { "valid (" } else { "invalid (" })?;
        self.write_detail(f)?;
        f.write_str(")")
    }
}
