//! Which engine takes a puzzle, and when it hands over to another.
//!
//! ```text
//! classic 9x9    lanes ------ stalls -> as other classic boards; pencil marks go on to all lanes
//! other classic  backtrack -- stalls -> learn          above 16x16, learn from the start
//! variants       backtrack -- stalls -> circuit, which takes turns with learn if its trees are large
//!                                    -> learn, for alternatives, pieces and very large diagrams
//! ```
//!
//! That is [`Engine::Auto`]. `Dlx` searches the puzzle's matrix. `Learn` searches the matrix of a classic
//! puzzle, and the theory of a variant. `Lanes` means the lanes for a classic 9x9, bit sets for other
//! classic boards up to 16x16, and the circuit for a variant.
//!
//! Under `Auto` and `Lanes`, the puzzles of a batch that share their rules go first to a pack, if it
//! suits them and they are not classic 9x9s.

use std::{mem, ops::ControlFlow};

use super::{
    Found,
    backtrack::{Backtrack, Branching, Visit},
    circuit::{self, Circuit},
    classic::{Counting, Sharing},
    encoding::{Encoding, MAX_ENTRIES},
    found::unsearched,
    implied, matching, pack,
    store::{Store, Strength},
    swaps::Swaps,
    tally::{MAX_SHOWN, Tally},
    theory::Learner,
};
use crate::{
    cover::{Budget, End, Engine, Limits, Outcome, Width, tree::Tree},
    grid::{Board, Puzzle, Shape},
    rules::constraint::Constraint,
};

/// The lanes have stalled after this many guesses without a solution. The hardest known puzzles
/// average under a hundred, so what takes this many is better left to `learn`.
const GUESSES_TO_STALL: u64 = 4096;
/// The budgets for pencil marks that have stalled: on `learn`, and then on all lanes, where the
/// hardest known ones take a few hundred thousand guesses.
const SUKAKU_CONFLICTS: u64 = 200;
const SUKAKU_GUESSES: u64 = 4_000_000;
/// Beyond this cutoff one puzzle may take long enough for its time limit to matter.
const MOST_SOLUTIONS_IN_BATCH: u64 = 1024;

/// Above this size backtracking rarely succeeds, and its saved states grow large.
const MAX_BACKTRACK_SIZE: usize = 16;
/// After each run of this many dead ends, backtracking may hand over to another engine.
const DEAD_ENDS_TO_STALL: u64 = 100;
/// Under rules of more [bulk](Constraint::bulk) than this, those runs are shorter in proportion.
const LIGHT_BULK: u64 = 10_000;
/// A smaller budget than this does not repay building a circuit or a theory. Only such a search holds
/// to [filters](Store::add_filter) that the rules do not imply.
const LEAST_CIRCUIT_WORK: u64 = 10_000;
/// Looking for swaps pays only if the solutions wanted have more cells than this between them.
const MIN_CELLS_TO_SWAP: u64 = 512;

/// The engine that was asked for, and the width of its words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub engine: Engine,
    pub width: Width,
}

impl From<Engine> for Plan {
    fn from(engine: Engine) -> Self {
        Self { engine, width: Width::native() }
    }
}

/// Classic 9x9 puzzles, which the lanes take.
impl Plan {
    pub(super) fn has_lanes(self) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Lanes)
    }

    /// Counts by finding each solution.
    pub(super) fn count(self, puzzle: &Puzzle, limits: &Limits) -> Found {
        let is_over = |found: &Found| found.outcome.end != End::OutOfWork;
        let first = match self.on_lanes(puzzle, &self.until_stalled(limits.clone()), None) {
            Some(found) if is_over(&found) => return found,
            stalled => stalled,
        };
        let count = |limits: &Limits| {
            let (mut solution, known) =
                first.clone().map_or((None, 0), |it| (it.solution, it.outcome.solutions));
            let mut outcome = self.search(puzzle, limits, &mut |board| {
                solution.get_or_insert_with(|| board.clone());
                ControlFlow::Continue(())
            });
            // A search that is cut short may not have found those of the lanes again.
            outcome.solutions = outcome.solutions.max(known);
            Found { outcome, solution }
        };
        // Pencil marks that stall the lanes either yield to a little learning, or have a large
        // tree and nothing to learn from it.
        let sukaku = || {
            let learnt = Some(count(&limits.clone().work(SUKAKU_CONFLICTS))).filter(is_over);
            learnt.or_else(|| self.on_all_lanes(puzzle, limits))
        };
        (first.is_some() && puzzle.has_marks())
            .then(sukaku)
            .flatten()
            .unwrap_or_else(|| count(limits))
    }

    /// Counts a plain 9x9 on the lanes alone, and so links no other engine. Without pencil marks even a
    /// board that stalls them is over in a fraction of a second.
    pub(super) fn count_classic(self, puzzle: &Puzzle, cutoff: u64) -> Found {
        self.on_lanes(puzzle, &Limits::none().solutions(cutoff), None).expect("it is a classic 9x9")
    }

    /// Counts the solutions of many puzzles at once, and leaves any that stalls to be counted `alone`.
    pub(super) fn count_batch(
        self,
        puzzles: &[&Puzzle],
        limits: Limits,
        sharing: Sharing,
        mut alone: impl FnMut(&Puzzle) -> Found,
    ) -> Vec<Found> {
        let is_few = |cutoff| (1..=MOST_SOLUTIONS_IN_BATCH).contains(&cutoff);
        let Some(cutoff) = limits.solutions.filter(|&it| self.has_lanes() && is_few(it)) else {
            return puzzles.iter().map(|puzzle| alone(puzzle)).collect();
        };
        // Lanes share their time, so a puzzle's own time can be told only when it runs alone.
        let limits = &Limits { deadline: None, work: Some(GUESSES_TO_STALL), ..limits };
        let mut results = Vec::with_capacity(puzzles.len());
        self.width.run(Counting { puzzles, sharing, limits, visit: None, found: &mut results });
        let is_left = |found: &Found| found.outcome.end == End::OutOfWork;
        let mut at = 0;
        while let Some(skipped) = results[at..].iter().position(is_left) {
            at += skipped;
            let (first, rest) = (puzzles[at], &puzzles[at..]);
            let is_for_pack = !is_for_lanes(first) && pack::suits(first);
            let alike = rest[1..].iter().take_while(|it| is_for_pack && it.has_rules_of(first));
            let alike = &rest[..1 + alike.count()];
            let mut packed = match alike.len() {
                ..pack::FEWEST_JOBS => Vec::new(),
                _ => pack::count(alike, cutoff, sharing, self.width, limits),
            }
            .into_iter();
            for (puzzle, found) in alike.iter().zip(&mut results[at..]) {
                *found = packed.next().flatten().unwrap_or_else(|| alone(puzzle));
            }
            at += alike.len();
        }
        results
    }

    /// Shows each solution to `visit`, until it or a limit ends the search.
    pub(super) fn list(self, puzzle: &Puzzle, limits: &Limits, visit: Visit<'_>) -> Outcome {
        // Solutions cannot be taken back, so the engine is chosen before the first is shown.
        let trial = self.on_lanes(puzzle, &self.until_stalled(limits.clone().solutions(1)), None);
        trial
            .filter(|found| found.outcome.end != End::OutOfWork)
            .and_then(|_| self.on_lanes(puzzle, limits, Some(visit)))
            .map_or_else(|| self.search(puzzle, limits, visit), |found| found.outcome)
    }

    fn until_stalled(self, limits: Limits) -> Limits {
        Limits { work: (self.engine == Engine::Auto).then_some(GUESSES_TO_STALL), ..limits }
    }

    /// Searches on the lanes, if the engine and the puzzle allow it.
    fn on_lanes(self, puzzle: &Puzzle, limits: &Limits, visit: Option<Visit<'_>>) -> Option<Found> {
        let (puzzles, sharing, mut found) = (&[puzzle], Sharing::Idle, Vec::new());
        if self.has_lanes() && is_for_lanes(puzzle) && limits.solutions != Some(0) {
            self.width.run(Counting { puzzles, limits, sharing, visit, found: &mut found });
        }
        found.pop()
    }

    /// Spreads one 9x9 over the lanes. It gives up at a second solution, since the one that it would
    /// keep depends on their number.
    fn on_all_lanes(self, puzzle: &Puzzle, limits: &Limits) -> Option<Found> {
        let (puzzles, sharing, mut found) = (&[puzzle], Sharing::All, Vec::new());
        let own = &limits.clone().solutions(2).work(SUKAKU_GUESSES);
        self.width.run(Counting { puzzles, limits: own, sharing, visit: None, found: &mut found });
        let mut found = found.pop()?;
        match found.outcome.end {
            End::OutOfWork | End::Cutoff => return None,
            _ if limits.solutions == Some(found.outcome.solutions) => {
                found.outcome.end = End::Cutoff
            }
            _ => {}
        }
        Some(found)
    }
}

/// Any puzzle. Work is counted in dead ends, but by `dlx`, bit sets and the circuit in nodes.
impl Plan {
    /// Shows each solution to `visit`, until it or a limit ends the search.
    pub fn search(self, puzzle: &Puzzle, limits: &Limits, visit: Visit<'_>) -> Outcome {
        let (cutoff, budget) = (limits.solutions.unwrap_or(u64::MAX), &mut Budget::new(limits));
        if cutoff == 0 {
            return unsearched(End::Cutoff);
        }
        let Some(mut store) = self.load(puzzle) else { return unsearched(End::Exhausted) };
        let cells = puzzle.shape().cell_count() as u64;
        let may_swap = self.engine == Engine::Auto && puzzle.is_classic();
        if !may_swap || limits.solutions.is_none() || cutoff <= (MIN_CELLS_TO_SWAP / cells).max(1) {
            return self.search_store(&mut store, cutoff, budget, visit);
        }
        // If the first solution has enough swaps to reach the cutoff, the search can end there.
        let (mut is_first, mut swaps) = (true, None);
        let mut outcome = self.search_store(&mut store, cutoff, budget, &mut |solution| {
            visit(solution)?;
            if mem::take(&mut is_first) {
                swaps = Swaps::find(puzzle, solution, cutoff);
            }
            if swaps.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Some(swaps) = swaps {
            outcome.end = swaps.show(&mut outcome.solutions, cutoff, limits, visit);
        }
        outcome
    }

    /// The store to search `puzzle` on, with a variant's implied sums, or narrowed by [`matching`].
    /// It is `None` if loading shows that there is no solution.
    pub fn load(self, puzzle: &Puzzle) -> Option<Store> {
        let mut store = Store::of(puzzle, Strength::Strong)?;
        if !puzzle.is_classic() {
            store.propagate().then_some(())?;
            if !store.is_full() {
                implied::near_sums(&puzzle.rules()).iter().for_each(|sum| store.add(sum));
            }
            return Some(store);
        }
        // Givens alone seldom hide a pigeonhole argument that is too long for `learn` on a small board.
        let is_large = puzzle.shape().size() > MAX_BACKTRACK_SIZE;
        let may_hide_one = is_large || puzzle.has_marks() && self.engine != Engine::Lanes;
        (self.engine == Engine::Dlx || !may_hide_one || matching::narrow(&mut store))
            .then_some(store)
    }

    /// Whether `learn` takes all of a search on `store`.
    pub(super) fn learns(self, store: &Store) -> bool {
        let is_large = store.geometry().digit_count() > MAX_BACKTRACK_SIZE;
        is_classic(store) && (self.engine == Engine::Learn || self.has_lanes() && is_large)
    }

    /// Does [`Plan::search`] from the current state of `store`, which it uses up.
    pub(super) fn search_store(
        self,
        store: &mut Store,
        cutoff: u64,
        budget: &mut Budget<'_>,
        visit: Visit<'_>,
    ) -> Outcome {
        let (depth, total) = (store.depth(), unsearched(End::Exhausted));
        let mut run = Run { cutoff, budget, visit, total };
        match self.engine {
            Engine::Dlx | Engine::Learn if is_classic(store) => run.on_matrix(store, self.engine),
            _ if !store.propagate() => {}
            Engine::Dlx | Engine::Learn => run.on_variant(store, self.engine),
            _ if !is_classic(store) => run.backtrack_then_circuit(store, self),
            _ if self.learns(store) => run.learn(store),
            Engine::Lanes => run.on_matrix(store, Engine::Lanes),
            _ => run.backtrack_then_learn(store),
        }
        store.restore_to(depth);
        run.total
    }
}

fn is_for_lanes(puzzle: &Puzzle) -> bool {
    puzzle.shape() == Shape::CLASSIC && puzzle.is_classic()
}

/// Whether rows, columns and boxes are all that `store` holds to.
fn is_classic(store: &Store) -> bool {
    store.rules().is_classic() && store.filter_count() == 0
}

/// One search, in which engines take turns.
struct Run<'r, 'l> {
    cutoff: u64,
    budget: &'r mut Budget<'l>,
    visit: Visit<'r>,
    /// The sum of the turns so far, and how the last one ended.
    total: Outcome,
}

impl Run<'_, '_> {
    fn backtrack_then_learn(&mut self, store: &mut Store) {
        let mut search = Backtrack::new(store, Branching::Narrowest);
        loop {
            let before = self.total.solutions;
            self.backtrack(&mut search, DEAD_ENDS_TO_STALL, u64::MAX, &mut |_| {});
            if !self.may_go_on() {
                return;
            } else if self.total.solutions == 0 {
                // Any of the guesses may be the bad one, and with no solution shown all can go.
                search.reset();
                return self.learn(search.store);
            }
            // Otherwise `learn` takes a node at a time, until it has found the next solution.
            while self.total.solutions == before {
                self.total.end = End::Exhausted;
                if !search.give_up_node() {
                    return;
                } else if search.store.propagate() {
                    self.learn(search.store);
                }
                if self.total.end != End::Exhausted {
                    return;
                }
            }
        }
    }

    fn backtrack_then_circuit(&mut self, store: &mut Store, plan: Plan) {
        let branching = match store.guide {
            Some(_) => Branching::Narrowest,
            None => Branching::Conflicts(vec![0; store.geometry().cell_count()]),
        };
        let depth = store.depth();
        let bulk: usize = store.rules().constraints().map(Constraint::bulk).sum();
        let dead_ends = (DEAD_ENDS_TO_STALL * LIGHT_BULK).div_ceil(LIGHT_BULK.max(bulk as u64));
        let (mut search, mut shown) = (Backtrack::new(store, branching), Vec::new());
        let is_brief = self.budget.left() < LEAST_CIRCUIT_WORK;
        // Backtracking goes on while it finds more solutions than dead ends. The circuit and `learn` start
        // from the root, so they must know the solutions that were shown.
        while !is_brief && plan.engine == Engine::Auto && self.total.solutions >= self.total.work {
            let keep = &mut |solution: &Board| shown.push(solution.clone());
            self.backtrack(&mut search, dead_ends, MAX_SHOWN, keep);
            if self.total.end == End::Cutoff && self.total.solutions < self.cutoff {
                break;
            } else if !self.may_go_on() {
                return;
            }
        }
        if !is_brief {
            let (mut root, limits) = (search.store.clone(), &self.budget.limits());
            root.restore_to(depth);
            if let Some(circuit) = Circuit::new(root.rules(), limits) {
                return self.on_engine(|limits, visit| {
                    circuit::search(&circuit, &root, plan.width, shown, limits, visit)
                });
            } else if let Some(learner) = Learner::new(&root, limits) {
                return self.on_theory(learner, shown);
            }
        }
        self.backtrack(&mut search, u64::MAX, u64::MAX, &mut |_| {});
    }

    /// Lets `search` go on for so many `dead_ends`, or until there are `most` solutions in all.
    fn backtrack(
        &mut self,
        search: &mut Backtrack<'_>,
        dead_ends: u64,
        most: u64,
        note: &mut dyn FnMut(&Board),
    ) {
        let wanted = self.cutoff.min(most) - self.total.solutions;
        let visit = &mut |solution: &Board| {
            note(solution);
            (self.visit)(solution)
        };
        let turn = self.budget.child(dead_ends, |budget| search.run(wanted, budget, visit));
        self.add(turn);
    }

    fn learn(&mut self, store: &Store) {
        let encoding = Encoding::new(store);
        self.on_engine(|limits, visit| encoding.learn(limits, &mut encoding.decoding(visit)));
    }

    fn on_matrix(&mut self, store: &Store, engine: Engine) {
        self.on_engine(|limits, visit| Encoding::new(store).search(engine, limits, visit));
    }

    /// Rules that would be too large for `engine` are left to backtracking.
    fn on_variant(&mut self, store: &mut Store, engine: Engine) {
        if engine == Engine::Learn
            && let Some(learner) = Learner::new(store, &self.budget.limits())
        {
            self.on_theory(learner, Vec::new());
        } else if engine == Engine::Dlx
            && let Some(it) = Encoding::of_variant(store, MAX_ENTRIES)
        {
            self.on_engine(|limits, visit| it.search(engine, limits, visit));
        } else {
            let mut search = Backtrack::new(store, Branching::Narrowest);
            self.backtrack(&mut search, u64::MAX, u64::MAX, &mut |_| {});
        }
    }

    /// Lets `learner` find all the solutions but those `shown` already.
    fn on_theory(&mut self, mut learner: Learner, shown: Vec<Board>) {
        self.on_engine(|limits, visit| {
            let mut tally = Tally::new(shown, limits, visit);
            let ended = tally.run(u64::MAX, |budget, visit| {
                // The tally keeps the cutoff, as it alone knows which solutions are new.
                let limits = Limits { solutions: None, ..budget.limits() };
                let outcome = learner.run(u64::MAX, &limits, visit);
                _ = budget.spend(outcome.work);
                outcome.end
            });
            ended.break_value().expect("it has had all the budget")
        });
    }

    /// Gives an engine all that is left of the cutoff and the budget.
    fn on_engine(&mut self, search: impl FnOnce(&Limits, Visit<'_>) -> Outcome) {
        let limits = self.budget.limits().solutions(self.cutoff - self.total.solutions);
        let turn = search(&limits, self.visit);
        // The engine has told how it ended, and the next turn looks at the limits itself.
        _ = self.budget.spend(turn.work);
        self.add(turn);
    }

    fn add(&mut self, turn: Outcome) {
        self.total.solutions += turn.solutions;
        self.total.work += turn.work;
        self.total.end = turn.end;
    }

    /// Whether the last turn ended only because its own share of the work was spent.
    fn may_go_on(&self) -> bool {
        self.total.end == End::OutOfWork && self.budget.left() > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Generator, Recipe, Solver, grid::DigitSet};

    #[test]
    fn one_puzzle_on_all_lanes_is_counted_as_by_dancing_links() {
        let (generator, mut seen) = (Generator::new(Recipe::default(), 3).unwrap(), [0; 3]);
        for number in 0..60 {
            let givens = generator.puzzle(number).unwrap().puzzle.givens().clone();
            let (first, _) = givens.clues().next().unwrap();
            // The first clue stays, gives way to all other digits, or gives way to all digits.
            let puzzle = Puzzle::with_marks(Shape::CLASSIC, |cell| {
                let all = Shape::CLASSIC.digits();
                let own = givens.get(cell).map_or(all, DigitSet::only);
                if cell == first { [own, all - own, all][number as usize % 3] } else { own }
            });
            let expected = Solver::new().engine(Engine::Dlx).count(&puzzle, Some(2));
            seen[expected.outcome.solutions as usize] += 1;
            for width in Width::available() {
                let found =
                    Plan { width, ..Plan::default() }.on_all_lanes(&puzzle, &Limits::none());
                let expected = Some(&expected).filter(|it| it.outcome.solutions < 2);
                assert_eq!(found.map(|it| it.solution), expected.map(|it| it.solution.clone()));
            }
        }
        assert!(seen[1] >= 20 && seen[2] >= 20, "{seen:?}");
    }
}
