//! Counts that are too large to reach by finding each solution.

use std::{ops::ControlFlow, sync::Arc};

use super::{
    Solver, bands,
    encoding::Encoding,
    found::unsearched,
    store::{Store, Strength},
};
use crate::{
    cover::{BigUint, Count, End, Engine, Limits, searcher::Searcher},
    grid::{Board, Puzzle, Shape},
    rules::Placement,
};

/// Up to this cutoff a search is as quick as setting up anything else. It is also how many solutions
/// a search must find before that is tried.
pub(super) const LISTED_SOLUTIONS: u64 = 1 << 10;
/// The most memory for the subproblems of one puzzle.
const MEMORY: u64 = 256 << 20;
/// On boards other than 9x9, a search is the surer way to reach a cutoff up to this.
const MANY_SOLUTIONS: u64 = 1 << 20;

impl Solver {
    /// Counts solutions, however many, up to `cutoff` if there is one.
    ///
    /// [`Engine::Auto`] does so without finding each, if the rules are classic. A 9x9 puzzle is then
    /// spread over the threads of rayon's current pool.
    ///
    /// ```
    /// use sudoku_dlx::{Board, Shape, Solver};
    ///
    /// let count = Solver::new().big_count(&Board::empty(Shape::of_size(6)?).into(), None);
    /// assert_eq!(count.solutions.to_string(), "28200960");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn big_count(&mut self, puzzle: &Puzzle, cutoff: Option<u64>) -> Count {
        self.count_within(puzzle, &self.limits(cutoff)).0
    }

    /// The count, and one of the solutions.
    pub(super) fn count_within(&self, puzzle: &Puzzle, limits: &Limits) -> (Count, Option<Board>) {
        let is_many = limits.solutions.is_none_or(|cutoff| cutoff > LISTED_SOLUTIONS);
        if is_many && self.plan.engine == Engine::Auto && puzzle.is_classic() {
            let first = self.plan.count(puzzle, &limits.clone().solutions(LISTED_SOLUTIONS));
            if first.outcome.end != End::Cutoff {
                return (first.outcome.into(), first.solution);
            } else if let Some(mut count) = without_listing(puzzle, limits) {
                count.solutions = count.solutions.max(LISTED_SOLUTIONS.into());
                return (count.cut(limits.solutions), first.solution);
            }
        }
        let found = self.plan.count(puzzle, limits);
        (found.outcome.into(), found.solution)
    }
}

/// Counts the solutions of a puzzle with classic rules, unless a search would be quicker.
fn without_listing(puzzle: &Puzzle, limits: &Limits) -> Option<Count> {
    debug_assert!(puzzle.is_classic());
    let mut store = Store::of(puzzle, Strength::Strong)?;
    store.propagate().then_some(())?;
    let classes = interchangeable_digits(&store);
    if puzzle.shape() == Shape::CLASSIC {
        let cells = Vec::from_iter((0..81).map(|cell| store.options(cell)));
        return bands::count(&cells, &classes, limits);
    }
    if limits.solutions.is_some_and(|cutoff| cutoff <= MANY_SOLUTIONS) {
        return None;
    }
    let digits = classes.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let orders = (1..=digits.len()).map(BigUint::from).product();
    let count = unsearched(End::Exhausted).into();
    let mut ordered = Ordered { store, orders, limits, count };
    let end = ordered.place(&digits, 0).break_value().unwrap_or(End::Exhausted);
    Some(Count { end, ..ordered.count })
}

/// The classes of two or more digits that may stand in the same cells. Swapping such digits turns
/// each solution into another.
pub(super) fn interchangeable_digits(store: &Store) -> Vec<Vec<usize>> {
    let (size, geometry) = (store.geometry().digit_count(), store.geometry());
    let columns_by_row = |digit| (0..size).map(move |row| store.options(geometry.item(row, digit)));
    let mut digits = Vec::from_iter(0..size);
    crate::sort::by(&mut digits, |&a, &b| columns_by_row(a).cmp(columns_by_row(b)));
    let classes = digits.chunk_by(|&a, &b| columns_by_row(a).eq(columns_by_row(b)));
    classes.filter(|class| class.len() > 1).map(Vec::from).collect()
}

/// Counts the solutions whose first row has some interchangeable digits in rising order. Each stands
/// for all `orders` of those digits.
struct Ordered<'l> {
    store: Store,
    orders: BigUint,
    limits: &'l Limits,
    count: Count,
}

impl Ordered<'_> {
    /// Places `digits` in the first row, from the cell `start` on.
    fn place(&mut self, digits: &[usize], start: usize) -> ControlFlow<End> {
        self.limits.check().map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
        let Some((&digit, later)) = digits.split_first() else { return self.count_rest() };
        for cell in start..self.store.geometry().digit_count() - later.len() {
            if self.store.options(cell) >> digit & 1 == 1 {
                self.store.save();
                self.store.place(Placement { cell, digit });
                if self.store.propagate() {
                    self.place(later, cell + 1)?;
                }
                self.store.restore();
            }
        }
        ControlFlow::Continue(())
    }

    fn count_rest(&mut self) -> ControlFlow<End> {
        // The cutoff has not been reached, so this is from 1 up.
        let wanted = |cutoff: u64| (cutoff - &self.count.solutions - 1_u32) / &self.orders + 1_u32;
        let solutions = self.limits.solutions.and_then(|cutoff| wanted(cutoff).try_into().ok());
        let limits = &Limits { solutions, ..self.limits.clone() };
        let mut searcher = Searcher::new(Arc::new(Encoding::new(&self.store).matrix));
        searcher.settings.memory = MEMORY;
        let rest = searcher.count(limits);
        self.count.solutions += rest.solutions * &self.orders;
        self.count.work += rest.work;
        self.count.is_remembered |= rest.is_remembered;
        if rest.end == End::Exhausted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(rest.end)
        }
    }
}
