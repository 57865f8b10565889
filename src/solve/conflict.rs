//! Why a puzzle has no solution: a few of its clues that have none between them.
//!
//! Each clue is left out in turn, and stays out if the rest still has no solution. A clue without
//! which there is one is needed for good, as fewer clues only have more solutions. Searches are short
//! at first, so that the long ones come when few clues are left.

use std::ops::ControlFlow;

use super::{Solver, plan::Plan, probe::long_search};
use crate::{
    cover::{End, Engine, Limits},
    grid::{Cell, Notation, Puzzle, words},
    rules::{Clue, Rules, Violation},
    sort,
};

/// The work of one search in the first rounds: little more than propagation, and then a backtrack.
const SHORT_WORK: [u64; 2] = [10, 1000];
/// In the later rounds, one search has one part in so many of a [`long_search`].
const LONG_SHARES: [u64; 2] = [32, 1];
/// The later rounds together have the work of so many long searches.
const LONG_SEARCHES: u64 = 4;

/// Some rules and givens of a puzzle that have no solution, and from which none can go.
///
/// ```
/// use sudoku_dlx::{Solver, grid::Notation, solve::Conflict, text::Iss};
///
/// let draft = Iss::parse(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7")?;
/// let conflict = Conflict::find(&draft, &Solver::new()).unwrap().expect("it has no solution");
/// assert_eq!(Iss(conflict.puzzle()).to_string(), ".Cage~3~R1C1~R1C2.~R1C9_2");
/// assert_eq!(conflict.names(Notation::default()), ["2 in I1", "the cage at A1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    puzzle: Puzzle,
    clues: Vec<Clue>,
    /// Those of the whole puzzle, among which the clues are named.
    rules: Rules,
    is_minimal: bool,
}

impl Conflict {
    /// A conflict of `puzzle`, or `None` if it has a solution. The solver's time limit is for all the
    /// searches together. It fails only if a limit comes before the puzzle is known to have none.
    pub fn find(puzzle: &Puzzle, solver: &Solver) -> Result<Option<Self>, End> {
        let limits = solver.limits(Some(1));
        match solver.plan.count(puzzle, &limits).outcome {
            outcome if outcome.solutions > 0 => Ok(None),
            outcome if outcome.end != End::Exhausted => Err(outcome.end),
            _ => Ok(Some(Self::of_unsolvable(puzzle, &solver.until(&limits)))),
        }
    }

    /// Does [`Conflict::find`] for a puzzle that is known to have no solution.
    pub(crate) fn of_unsolvable(puzzle: &Puzzle, solver: &Solver) -> Self {
        let clues = puzzle.clues();
        let mut shrinker = Shrinker {
            puzzle,
            // The budgets are in the units of the engines that this picks.
            plan: Plan { engine: Engine::Auto, ..solver.plan },
            limits: solver.limits(Some(1)),
            kept: Vec::from_iter(0..clues.len()),
            is_needed: vec![false; clues.len()],
            clues: &clues,
            spent: 0,
            last_rules: None,
        };
        // What is kept has no solution at any time, so a limit only leaves it larger.
        _ = shrinker.shrink();
        let kept = shrinker.kept.clone();
        Self {
            puzzle: shrinker.puzzle_of(&kept),
            clues: kept.iter().map(|&at| clues[at].clone()).collect(),
            rules: puzzle.rules(),
            is_minimal: shrinker.untried().is_empty(),
        }
    }

    /// The board with only the rules, the givens and the marks that clash, and any rule that they
    /// need for their meaning, such as one that adds their cells.
    ///
    /// Of a rule that all dots are given, or every X and V, it has a [`Pair`](crate::rules::Pair) for
    /// each two neighbours whose lack of a sign matters.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether each part is proved to be needed. It is not if a limit came first, or if the proofs
    /// take more than some seconds' work. Either way the puzzle has no solution.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Each part in words: `5 in A1`, `the cage at B2`.
    pub fn names(&self, notation: Notation) -> Vec<String> {
        self.clues.iter().map(|clue| clue.name(&self.rules, notation)).collect()
    }

    /// The conflict as a clause: `these clash: 5 in A1, the cage at B2 and the arrow at C3`.
    pub fn sentence(&self, notation: Notation) -> String {
        let (names, shape) = (self.names(notation), self.puzzle.shape());
        let caveat = if self.is_minimal { "" } else { " (fewer may clash too)" };
        // A violation tells how they clash, if it is about all of them.
        let rule_count = self.clues.iter().filter(|it| matches!(it, Clue::Rule(_))).count();
        let is_about_all = |it: &&Violation| {
            let is_its = |clue: &Clue| match clue {
                Clue::Digits(cell, digits) => digits.len() == 1 && it.cells.contains(cell),
                Clue::Rule(rule) => rule_count == 1 && rule.name() == it.rule,
                Clue::NoSign { .. } => false,
            };
            self.clues.iter().all(is_its)
        };
        match (self.puzzle.violations().iter().find(is_about_all), &self.clues[..]) {
            (Some(violation), _) => violation.text(notation),
            (None, []) => format!("no digits fill an empty {}", shape.title()),
            (None, [Clue::Digits(..)]) => format!("there is {}", names[0]),
            (None, [Clue::Rule(rule)]) => {
                format!("no grid keeps {}: {}", names[0], rule.demand(shape))
            }
            (None, _) if names.iter().any(|it| it.contains(" and ") || it.contains(" or ")) => {
                format!("these clash: {}{caveat}", names.join("; "))
            }
            (None, _) => format!("these clash: {}{caveat}", words::all(names)),
        }
    }
}

/// Clues go by their places in `clues`.
struct Shrinker<'a> {
    puzzle: &'a Puzzle,
    plan: Plan,
    limits: Limits,
    clues: &'a [Clue],
    /// Clues that have no solution, in order.
    kept: Vec<usize>,
    /// For each clue, whether the others that are kept have a solution.
    is_needed: Vec<bool>,
    spent: u64,
    /// The rules that were compiled last, and their clues.
    last_rules: Option<(Vec<usize>, Rules)>,
}

impl Shrinker<'_> {
    fn shrink(&mut self) -> Result<(), End> {
        for suspects in self.suspects() {
            if self.is_solvable(&suspects, SHORT_WORK[0])? == Some(false) {
                self.kept = suspects;
                break;
            }
        }
        for work in SHORT_WORK {
            self.leave_out(&self.untried(), work)?;
        }
        let long = long_search(&self.puzzle_of(&self.kept.clone()).rules());
        self.spent = 0;
        for share in LONG_SHARES {
            for clue in self.untried() {
                let left = (LONG_SEARCHES * long).checked_sub(self.spent).ok_or(End::OutOfWork)?;
                self.leave_out(&[clue], left.min(long / share))?;
            }
        }
        Ok(())
    }

    /// Sets of clues to try before the whole, so that a plain or a local conflict is the one found:
    /// those of a violation, and then those that touch one house, or one band or stack of boxes.
    fn suspects(&self) -> Vec<Vec<usize>> {
        let (shape, rules) = (self.puzzle.shape(), self.puzzle.rules());
        let cells = Vec::from_iter(self.clues.iter().map(|clue| clue.cells(shape)));
        let touching = |is_in: &dyn Fn(&Cell) -> bool| {
            let touches = |&at: &usize| cells[at].is_empty() || cells[at].iter().any(is_in);
            Vec::from_iter((0..cells.len()).filter(touches))
        };
        let houses = rules.houses().iter().take(3 * shape.size());
        let mut areas =
            Vec::from_iter(houses.map(|it| touching(&|cell| it.cells().contains(cell))));
        if rules.has_boxes() {
            let (rows, columns) = (shape.box_rows(), shape.box_columns());
            let band = |at| touching(&|cell| cell.row() / rows == at);
            let stack = |at| touching(&|cell| cell.column() / columns == at);
            areas.extend((0..shape.rows() / rows).map(band));
            areas.extend((0..shape.columns() / columns).map(stack));
        }
        sort::by_key(&mut areas, Vec::len);
        if let Some(violation) = self.puzzle.violations().first() {
            let mut own = touching(&|cell| violation.cells.contains(cell));
            own.retain(|&at| match &self.clues[at] {
                Clue::Rule(rule) => rule.name() == violation.rule,
                _ => true,
            });
            areas.insert(0, own);
        }
        let is_empty = |&at: &usize| matches!(self.clues[at], Clue::Digits(_, it) if it.is_empty());
        areas.splice(..0, (0..cells.len()).find(is_empty).map(|at| vec![at]));
        areas
    }

    fn untried(&self) -> Vec<usize> {
        self.kept.iter().copied().filter(|&at| !self.is_needed[at]).collect()
    }

    /// Leaves out all of `some` if that can be done, and else tries each half.
    fn leave_out(&mut self, some: &[usize], work: u64) -> Result<(), End> {
        if some.is_empty() {
            return Ok(());
        }
        let mut rest = self.kept.clone();
        rest.retain(|at| some.binary_search(at).is_err());
        match (self.is_solvable(&rest, work)?, some) {
            (Some(false), _) => self.kept = rest,
            (is_solvable, &[clue]) => self.is_needed[clue] = is_solvable.is_some(),
            _ => {
                // Rules come last, and a search is quicker for each that has gone.
                let (first, second) = some.split_at(some.len() / 2);
                self.leave_out(second, work)?;
                self.leave_out(first, work)?;
            }
        }
        Ok(())
    }

    /// Whether these clues have a solution, if so much `work` tells.
    fn is_solvable(&mut self, clues: &[usize], work: u64) -> Result<Option<bool>, End> {
        self.limits.check()?;
        let puzzle = self.puzzle_of(clues);
        let limits = self.limits.clone().work(work);
        let outcome = self.plan.search(&puzzle, &limits, &mut |_| ControlFlow::Continue(()));
        self.spent += outcome.work;
        match outcome.end {
            _ if outcome.solutions > 0 => Ok(Some(true)),
            End::Exhausted => Ok(Some(false)),
            End::OutOfWork => Ok(None),
            end => Err(end),
        }
    }

    fn puzzle_of(&mut self, clues: &[usize]) -> Puzzle {
        let shape = self.puzzle.shape();
        let (mut marks, mut rules) = (vec![shape.digits(); shape.cell_count()], Vec::new());
        for &at in clues {
            match self.clues[at] {
                Clue::Digits(cell, digits) => marks[shape.index_of(cell)] = digits,
                _ => rules.push(at),
            }
        }
        self.last_rules.take_if(|(last, _)| *last != rules);
        let (_, rules) = self.last_rules.get_or_insert_with(|| {
            let compiled = self.puzzle.rules().of_clues(rules.iter().map(|&at| &self.clues[at]));
            (rules, compiled)
        });
        Puzzle::with_marks(shape, |cell| marks[shape.index_of(cell)]).with_rules(rules.clone())
    }
}
