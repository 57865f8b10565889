//! The game's hint for a board that another program keeps.

use serde::Serialize;

use super::{Game, Move, kit::Kit};
use crate::{
    answer::Failure,
    cover::{End, Limits},
    grid::{Board, Cell, DigitSet, Puzzle},
    logic::{Candidate, ChainName, Link, Step, Technique},
    rules::{House, Task},
    solve::{Found, Solver},
};

/// What the game would tell a player next. A cell is its index in reading order, counted from 0.
///
/// ```
/// use sudoku_dlx::{Puzzle, Solver, game::Hint};
///
/// let puzzle: Puzzle = "24.......23....1".parse()?;
/// let hint = Hint::find(&puzzle, puzzle.givens(), &[], &Solver::new());
/// assert_eq!(hint.place, hint.steps[0].place);
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Hint {
    /// `steps` or `mistakes`, whichever it has; or else why it has neither.
    #[cfg_attr(
        feature = "typescript",
        tsify(
            type = r#""steps" | "mistakes" | "already solved" | "no solution" | "timeout" | "unsupported""#
        )
    )]
    pub status: &'static str,
    /// The cells with which the puzzle cannot be finished. No step is given until they are cleared.
    pub mistakes: Vec<usize>,
    /// Any steps that rule digits out and that the notes do not show yet, then one that places a digit.
    pub steps: Vec<HintStep>,
    /// The digit that the last step places.
    pub place: Option<CellDigit>,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CellDigit {
    /// The cell.
    pub index: usize,
    /// The digit.
    pub digit: u8,
}

/// One step of a hint, with all that it takes to draw it, or to word it in any language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HintStep {
    /// `nested-chains` says that no technique helps, and that the digit is taken from the solution.
    pub technique: Technique,
    /// What players call a chain of this form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<ChainName>,
    /// On Sudoku Explainer's scale.
    pub rating: f64,
    /// The cells of its pattern.
    pub cells: Vec<usize>,
    /// The digits of its pattern.
    pub digits: Vec<u8>,
    /// The houses to look at, the main one first.
    pub houses: Vec<HintHouse>,
    /// The rules that it rests on, as indices into the `rules` of the puzzle's description.
    pub rules: Vec<usize>,
    /// The sums that it rests on, whether a rule states them or they follow from several.
    pub sums: Vec<HintSum>,
    /// The digit that it places.
    pub place: Option<CellDigit>,
    /// The candidates that it rules out, beside those that its digit does.
    pub remove: Vec<CellDigit>,
    /// Each starts with an assumption.
    pub chains: Vec<Vec<HintLink>>,
    /// The step in English.
    pub text: String,
    /// Each chain in English.
    pub details: Vec<String>,
}

/// Cells that hold each digit once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HintHouse {
    /// `row`, `column`, `box`, or the name of the rule that makes it.
    pub kind: &'static str,
    /// Its cells.
    pub cells: Vec<usize>,
}

/// The digits of some cells, each times its weight, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HintSum {
    /// The cells.
    pub cells: Vec<usize>,
    /// One for each cell: 1 in a cage, and of the other sign in an arrow's circle than on its line.
    pub weights: Vec<i32>,
    /// What they make.
    pub total: i32,
}

/// One inference of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HintLink {
    /// The cell.
    pub index: usize,
    /// The digit.
    pub digit: u8,
    /// Whether the cell is found to hold the digit, or not to.
    pub holds: bool,
    /// The earlier links that it follows from.
    pub premises: Vec<usize>,
}

/// Searches a puzzle up to so many solutions.
type Search<'s> = &'s mut dyn FnMut(&Puzzle, u64) -> Found;

impl Hint {
    /// The hint for a player who has written `entries` in the holes of `puzzle`. They may break its
    /// rules. `notes` has a set for each cell in reading order, or none at all.
    ///
    /// # Panics
    /// If the entries are of another board.
    pub fn find(puzzle: &Puzzle, entries: &Board, notes: &[DigitSet], solver: &Solver) -> Self {
        if let Err(cause) = puzzle.supports(Task::Playing) {
            return Self::refused(&cause.into());
        }
        let limits = solver.limits(None);
        let search = &mut |it: &Puzzle, cutoff| solver.until(&limits).count(it, Some(cutoff));
        Self::with_kit(Kit::WHOLE, search, (puzzle, entries, notes), &limits)
    }

    /// Does [`Hint::find`] for a classic 9x9. A program that has no other puzzles links far less this
    /// way, which matters in WebAssembly.
    #[doc(hidden)]
    pub fn find_classic(givens: &Board, entries: &Board, notes: &[DigitSet]) -> Self {
        let (puzzle, search) = (Puzzle::from(givens.clone()), &mut Solver::count_classic);
        Self::with_kit(Kit::CLASSIC, search, (&puzzle, entries, notes), &Limits::none())
    }

    /// The answer that keeps the place of a puzzle that gets no hint.
    pub fn refused(failure: &Failure) -> Self {
        Self::empty(failure.name())
    }

    fn empty(status: &'static str) -> Self {
        Self { status, mistakes: Vec::new(), steps: Vec::new(), place: None }
    }

    fn with_kit(
        kit: &'static Kit,
        search: Search<'_>,
        (puzzle, entries, notes): (&Puzzle, &Board, &[DigitSet]),
        limits: &Limits,
    ) -> Self {
        let shape = puzzle.shape();
        assert!(entries.shape() == shape, "the entries are of another board");
        let cut_short = || Self::refused(&limits.check().err().unwrap_or(End::OutOfWork).into());
        let Found { outcome, solution } = search(puzzle, 2);
        match outcome.end {
            End::Exhausted if solution.is_none() => {
                return Self::refused(&Failure::NoSolution(None));
            }
            End::Exhausted | End::Cutoff => {}
            _ => return cut_short(),
        }
        let mut game = Game::begin(kit, puzzle.clone(), solution, "", None);
        game.ambiguous = outcome.solutions > 1;
        for (cell, digit) in entries.clues().filter(|it| puzzle.givens().get(it.0).is_none()) {
            game.position.board.set(cell, Some(digit));
            game.moves.push(Move::Write(cell, digit));
        }
        game.made = game.moves.len();
        game.joined = vec![false; game.made];
        if !game.refit_by(&mut |it| search(it, 1)) {
            return cut_short();
        }
        let mistakes = Vec::from_iter(game.mistakes().into_iter().map(|it| shape.index_of(it)));
        if !mistakes.is_empty() {
            return Self { mistakes, ..Self::empty("mistakes") };
        } else if game.board().is_full() {
            return Self::empty("already solved");
        }
        let is_noted = |removal: &Candidate| {
            let own = notes.get(shape.index_of(removal.cell));
            own.is_some_and(|own| !own.is_empty() && !own.contains(removal.digit))
        };
        let mut steps = game.next_steps(limits);
        steps.retain(|step| step.placement().is_some() || !step.removals().iter().all(is_noted));
        let steps =
            Vec::from_iter(steps.iter().map(|it| HintStep::of(it, &|it| shape.index_of(it))));
        let Some(last) = steps.last() else { return cut_short() };
        Self { place: last.place, steps, ..Self::empty("steps") }
    }
}

impl HintStep {
    fn of(step: &Step, index_of: &dyn Fn(Cell) -> usize) -> Self {
        let indices = |cells: &[Cell]| cells.iter().map(|&cell| index_of(cell)).collect();
        let candidate =
            |it: Candidate| CellDigit { index: index_of(it.cell), digit: it.digit.get() };
        let house = |it: &House| HintHouse { kind: it.name(), cells: indices(it.cells()) };
        let link = |link: &Link| {
            let CellDigit { index, digit } = candidate(link.claim.candidate);
            HintLink { index, digit, holds: link.claim.holds, premises: link.premises.clone() }
        };
        let sums = step.sums().into_iter();
        Self {
            technique: step.technique(),
            name: step.chain_name(),
            rating: step.rating().into(),
            cells: indices(step.cells()),
            digits: step.digits().iter().map(|digit| digit.get()).collect(),
            houses: step.houses().map(house).collect(),
            rules: step.rules(),
            sums: sums
                .map(|it| HintSum {
                    cells: indices(&it.cells),
                    weights: it.weights,
                    total: it.total,
                })
                .collect(),
            place: step.placement().map(candidate),
            remove: step.removals().iter().copied().map(candidate).collect(),
            chains: step.chains().iter().map(|chain| chain.iter().map(link).collect()).collect(),
            text: step.to_string(),
            details: step.details(),
        }
    }
}
