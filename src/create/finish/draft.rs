//! A draft, what may be added to it, and the solutions that it then has.

use std::ops::ControlFlow;

use crate::{
    cover::{End, Limits},
    create::{
        Context, CreateError, Recipe,
        clues::{GIVEN, Group, Sites, Taken, finished},
        graded::{Target, refusal},
    },
    grid::{Board, Puzzle, Symmetry},
    rules::{Rule, Task, constraint::Index},
    solve::{Conflict, Solver, plan::Plan, probe::long_search, store::Store},
};

/// All the solutions of a draft are listed if they have no more cells than this between them.
const MOST_LISTED_CELLS: usize = 30_000 * 81;
/// A [`long_search`], in the microseconds in which work is counted here.
const LONG_SEARCH: u64 = 3_000_000;
/// The most work for one list, on a small board and on a large one.
const SMALL_LIST_WORK: u64 = 1_000_000;
const LARGE_LIST_WORK: u64 = 6000;

/// What some clues add to a draft. Where other clues may be added, a given is the last resort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    givens: usize,
    others: usize,
}

impl Cost {
    pub const ANY: Self = Self { givens: usize::MAX, others: usize::MAX };

    pub fn of<'g>(groups: impl IntoIterator<Item = &'g Group>) -> Self {
        groups.into_iter().fold(Self::default(), |cost, group| match *group.kind() == GIVEN {
            true => Self { givens: cost.givens + group.clues.len(), ..cost },
            false => Self { others: cost.others + group.clues.len(), ..cost },
        })
    }
}

/// Clues that leave a draft one solution.
#[derive(Clone)]
pub(super) struct Finish {
    pub groups: Vec<Group>,
    pub solution: Board,
}

/// Some solutions of a draft: one at least.
#[derive(Debug)]
pub(super) struct Solutions {
    pub listed: Vec<Board>,
    pub are_all: bool,
}

#[derive(Debug)]
pub(super) struct Draft {
    pub recipe: Recipe,
    pub puzzle: Puzzle,
    pub target: Option<Target>,
    /// The kinds that may be added. Each tier serves only where those before it have nothing to say.
    pub tiers: Vec<Vec<Sites>>,
    /// The givens that the symmetry needs as images of the draft's own, yet to be read.
    owed: Vec<Group>,
    pub taken: Taken,
}

impl Draft {
    pub fn new(recipe: &Recipe, draft: &Puzzle) -> Result<Self, CreateError> {
        let invalid = |cause: &dyn ToString| CreateError::Invalid(cause.to_string());
        let (shape, symmetry) = (recipe.shape, recipe.symmetry);
        let fixed = recipe.variants.iter().filter_map(|variant| variant.rules()).flatten();
        let rules = draft.rules().with_all(fixed).map_err(|cause| invalid(&cause))?;
        let puzzle = draft.clone().with_rules(rules.clone());
        if recipe.is_graded() {
            puzzle.supports(Task::Rating).map_err(|cause| invalid(&cause))?;
        }

        let sites = |kind| Sites::new(kind, &rules, symmetry);
        let mut tiers = vec![Vec::from_iter(recipe.kinds().map(sites))];
        let (mut taken, mut owed) = (Taken::by(&puzzle), Vec::new());
        if !recipe.bars_givens {
            tiers.extend([vec![sites(&GIVEN)], vec![sites(&GIVEN).over_others()]]);
            let is_given = |cell| puzzle.givens().get(cell).is_some();
            let lacks = |&cell: &_| !is_given(cell) && symmetry.orbit(shape, cell).any(is_given);
            let lone = Sites::new(&GIVEN, &rules, Symmetry::None);
            for cell in shape.cells().filter(lacks) {
                taken.reserve(cell, shape);
                owed.extend(lone.group([shape.index_of(cell) as Index].into_iter().collect()));
            }
        }
        tiers.retain(|tier| !tier.is_empty());
        let target = recipe.is_graded().then(|| Target::new(recipe));
        if let Some(target) = &target {
            refusal::check_ratings(recipe, target)?;
        }
        Ok(Self { recipe: recipe.clone(), puzzle, target, tiers, owed, taken })
    }

    /// The draft's rule that all the clues of a kind are shown, if such rules leave nothing to add.
    fn rule_against_additions(&self) -> Option<&'static Rule> {
        let rules = self.puzzle.rules();
        let mut found = None;
        for kind in self.recipe.kinds() {
            found = Some(kind.all_shown?.iter().find(|&rule| rules.list().contains(rule))?);
        }
        found.filter(|_| self.recipe.bars_givens)
    }

    /// Fails if there is none, and says which clues clash. It also fails if there are several, and
    /// the draft's rules allow no clue to be added.
    pub fn solutions(&self, context: &Context<'_>) -> Result<Solutions, CreateError> {
        let up_to = |cutoff| self.search(&self.puzzle, &context.limits.clone().solutions(cutoff));
        let rule = self.rule_against_additions();
        let (mut solutions, _) = match rule {
            Some(_) => up_to(2)?,
            None => self.list(&[], MOST_LISTED_CELLS / self.recipe.shape.cell_count(), context)?,
        };
        if let Some(rule) = rule.filter(|_| solutions.listed.len() > 1) {
            return Err(self.recipe.not_found(format_args!(
                "its {} leaves no place for more such clues; add another kind, or givens",
                rule.name()
            )));
        }
        if solutions.listed.is_empty() && !solutions.are_all {
            solutions = up_to(1)?.0;
        }
        if solutions.listed.is_empty() {
            let solver = Solver::new().until(context.limits);
            let solver = context.limits.stop.clone().into_iter().fold(solver, Solver::stop_on);
            let conflict = Conflict::of_unsolvable(&self.puzzle, &solver);
            return Err(CreateError::NoSolution(conflict.sentence(Default::default())));
        }
        Ok(solutions)
    }

    /// The solutions that `groups` leave, as far as a short search finds no more than `most`, and the
    /// work that this took.
    pub fn list(
        &self,
        groups: &[Group],
        most: usize,
        context: &Context<'_>,
    ) -> Result<(Solutions, u64), CreateError> {
        let puzzle = self.with(groups)?;
        let long = long_search(&puzzle.rules());
        let cap = if self.recipe.is_small() { SMALL_LIST_WORK } else { LARGE_LIST_WORK };
        let limits = context.limits.clone().solutions(most as u64 + 1);
        let (found, work) = self.search(&puzzle, &limits.work(cap * long / LONG_SEARCH))?;
        let cells = self.recipe.shape.cell_count() as u64;
        let set_up = cells * cells / 200 + 12 * puzzle.rules().list().len() as u64;
        let listing = found.listed.len() as u64 * cells / 40;
        Ok((found, set_up + listing + work * LONG_SEARCH / long))
    }

    /// Whether `solution` is the only one of `puzzle`, however long that takes to tell.
    pub fn proves(
        &self,
        puzzle: &Puzzle,
        solution: &Board,
        context: &Context<'_>,
    ) -> Result<bool, CreateError> {
        let (found, _) = self.search(puzzle, &context.limits.clone().solutions(2))?;
        Ok(found.listed == std::slice::from_ref(solution))
    }

    fn search(&self, puzzle: &Puzzle, limits: &Limits) -> Result<(Solutions, u64), CreateError> {
        let mut listed = Vec::new();
        // Another engine would count other work, and so find other clues.
        let outcome = Plan::default().search(puzzle, limits, &mut |solution| {
            listed.push(solution.clone());
            ControlFlow::Continue(())
        });
        match outcome.end {
            End::Exhausted | End::Cutoff | End::OutOfWork => {
                Ok((Solutions { listed, are_all: outcome.end == End::Exhausted }, outcome.work))
            }
            end => Err(end.into()),
        }
    }

    pub fn with(&self, groups: &[Group]) -> Result<Puzzle, CreateError> {
        finished(&self.puzzle, groups.iter().flat_map(|group| &group.clues))
            .map_err(|cause| self.recipe.not_found(cause))
    }

    /// The candidates that propagation leaves. The draft must have a solution.
    pub fn store(&self) -> Store {
        let mut store = Plan::default().load(&self.puzzle).expect("the draft has a solution");
        store.propagate();
        store
    }

    pub fn owes(&self, group: &Group) -> bool {
        self.owed.iter().any(|owed| owed.claims == group.claims && *group.kind() == GIVEN)
    }

    /// A given that the symmetry needs, and that `groups` lack.
    pub fn next_owed(&self, groups: &[Group]) -> Option<&Group> {
        self.owed.iter().find(|owed| groups.iter().all(|group| group.claims != owed.claims))
    }
}
