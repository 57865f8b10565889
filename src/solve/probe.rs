//! The one answer to "does the puzzle have another solution without these clues?".
//!
//! The puzzle has one solution. So if it has a second without those clues, that one differs in one
//! of their cells: one search a cell decides the question, with no counting.

use std::ops::ControlFlow;

use super::{
    backtrack::{Backtrack, Branching, Visit},
    circuit::Circuit,
    encoding::Encoding,
    plan::Plan,
    store::Store,
};
use crate::{
    cover::{
        Budget, End, Limits,
        learn::{Learn, Literal},
    },
    grid::Board,
    rules::{Placement, Rules},
};

/// The work of a search under `rules` that takes some seconds. The circuit counts nodes, and `learn`
/// counts conflicts, each of which costs as much as a hundred.
pub(crate) fn long_search(rules: &Rules) -> u64 {
    if rules.is_classic() || !Circuit::suits(rules) { 50_000 } else { 5_000_000 }
}

/// What a probe has shown about its clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The solution stays unique without them.
    Spare,
    /// It does not: this is another. That stays true however many other clues go.
    Needed(Board),
    /// The budget ran out.
    Undecided,
}

/// Looks for a solution that lacks one of the clues. It tells how the first search ended that did not
/// prove its clue spare.
type Search = fn(Plan, &mut Store, &[Placement], &mut Budget<'_>, Visit<'_>) -> Option<End>;

/// How hard to try.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    plan: Plan,
    search: Search,
    limits: Limits,
}

impl Probe {
    /// Probes that end at the deadline of `limits`, or after `work` each if that is given.
    pub fn new(plan: impl Into<Plan>, work: Option<u64>, limits: &Limits) -> Self {
        let limits = Limits { work, ..limits.clone() };
        Self { plan: plan.into(), search: by_plan, limits }
    }

    /// The same for a plain 9x9, with the same findings. It only backtracks, and so links no other engine.
    pub fn classic(work: Option<u64>, limits: &Limits) -> Self {
        let limits = Limits { work, ..limits.clone() };
        Self { plan: Plan::default(), search: by_backtracking, limits }
    }

    /// The budget of one probe, or of several that are to share it.
    pub fn budget(&self) -> Budget<'_> {
        Budget::new(&self.limits)
    }

    /// Probes `clues`. The current state of `rest` is the puzzle without them, propagated; it is used
    /// up. Fails if the deadline or the stop flag ends it.
    pub fn run(&self, rest: &mut Store, clues: &[Placement]) -> Result<Finding, End> {
        self.run_within(rest, clues, &mut self.budget())
    }

    /// Does [`Probe::run`] on a `budget`. Unless `learn` takes the search, `rest` is left with the
    /// clues that have proved spare.
    pub fn run_within(
        &self,
        rest: &mut Store,
        clues: &[Placement],
        budget: &mut Budget<'_>,
    ) -> Result<Finding, End> {
        let mut other = None;
        let keep = &mut |solution: &Board| {
            other = Some(solution.clone());
            ControlFlow::Continue(())
        };
        let end = (self.search)(self.plan, rest, clues, budget, keep);
        match (other, end) {
            (Some(other), _) => Ok(Finding::Needed(other)),
            (None, None) => Ok(Finding::Spare),
            (None, Some(End::OutOfWork)) => Ok(Finding::Undecided),
            (None, Some(end)) => Err(end),
        }
    }
}

fn by_plan(
    plan: Plan,
    rest: &mut Store,
    clues: &[Placement],
    budget: &mut Budget<'_>,
    keep: Visit<'_>,
) -> Option<End> {
    if !plan.learns(rest) {
        return one_by_one(rest, clues, &mut |rest| plan.search_store(rest, 1, budget, keep).end);
    }
    // One matrix serves all the cells, and what one search learns helps the next. Each may take all the
    // work that is left.
    let (encoding, limits) = (Encoding::new(rest), budget.limits().solutions(1));
    let (mut learn, mut decode) = (Learn::new(&encoding.matrix), encoding.decoding(keep));
    let options = Vec::from_iter(clues.iter().filter_map(|&clue| encoding.option(clue)));
    let mut ends = options.iter().enumerate().map(|(index, &option)| {
        let proved = options[..index].iter().copied().map(Literal::chosen);
        let assumptions = Vec::from_iter(proved.chain([Literal::excluded(option)]));
        learn.search_assuming(&assumptions, &limits, &mut decode).end
    });
    ends.find(|&end| end != End::Exhausted)
}

fn by_backtracking(
    _: Plan,
    rest: &mut Store,
    clues: &[Placement],
    budget: &mut Budget<'_>,
    keep: Visit<'_>,
) -> Option<End> {
    one_by_one(rest, clues, &mut |rest| match rest.propagate() {
        true => Backtrack::new(rest, Branching::Narrowest).run(1, budget, keep).end,
        false => End::Exhausted,
    })
}

/// Does a [`Search`] by one `search` for each clue, and places those that prove spare.
fn one_by_one(
    rest: &mut Store,
    clues: &[Placement],
    search: &mut dyn FnMut(&mut Store) -> End,
) -> Option<End> {
    for &clue in clues {
        if !rest.is_open(clue.cell) {
            continue;
        }
        let depth = rest.depth();
        rest.save();
        rest.exclude(clue);
        let end = search(rest);
        rest.restore_to(depth);
        if end != End::Exhausted {
            return Some(end);
        }
        rest.place(clue);
        rest.propagate();
    }
    None
}
