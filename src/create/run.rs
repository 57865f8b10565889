//! The numbered puzzles of one recipe and one seed: which method makes them, and what a miss does.

use std::{iter, sync::OnceLock};

use super::{
    Context, CreateError, Created, Random, Recipe,
    classic::{BatchDigger, few_clues, hardest},
    context::Filter,
    distinct::Distinct,
    general::{self, AllPuzzles, Maker, PackDigger},
    graded::{GradedSearch, Grader, Target, refusal, starts},
    kit::Kit,
    patterned,
};
use crate::{cover::Width, grid::Symmetry, logic::Level, rules::Variant};

/// The tries that a puzzle gets, each with a whole budget, once the recipe is known to be in reach.
const MAX_TRIES: u64 = 32;
/// The 6x6 grids that each graded puzzle has to itself, where most grids hold one and where few may.
const SMALL_SHARE: usize = 28;
const LARGE_SHARE: usize = 1024;
/// Puzzles from a list cost less to make than to write one by one.
const LISTED_BATCH: u64 = 1024;

/// Puzzles that are made as they are drawn, but for those that the lanes make ahead.
pub(super) type Made<'r> = Box<dyn Iterator<Item = Result<Created, CreateError>> + 'r>;

#[derive(Debug)]
enum Method {
    /// Dig in the lanes, and leave a puzzle that misses its range of clues to the general digger. With
    /// a target, what they dig is the start of a search.
    Lanes(BatchDigger),
    /// Dig on a pack, and likewise leave a miss to the general digger.
    Pack(PackDigger),
    /// Dig on the general engines, or to a target.
    Dig,
    Listed(AllPuzzles),
    FewClues,
    Hardest,
    Pattern,
}

impl Method {
    /// The usual way to a graded classic 9x9.
    fn graded(target: &Target, symmetry: Symmetry) -> Self {
        match target.starts_minimal {
            true => Self::Lanes(BatchDigger::new(&Recipe::default().symmetry(symmetry))),
            false => Self::Dig,
        }
    }
}

#[derive(Debug)]
pub(super) struct Run {
    maker: Maker,
    target: Option<Target>,
    method: Method,
    /// For each of some numbers, the try that follows so many misses.
    try_all: for<'r> fn(&'r Self, Vec<u64>, u64, &'r Context<'r>) -> Made<'r>,
    distinct: Option<Distinct>,
    /// Whether the first try at the first puzzle succeeds, once that is known.
    is_in_reach: OnceLock<bool>,
}

impl Run {
    /// Fails if it is plain that no such puzzle exists.
    pub fn new(recipe: &Recipe, seed: u64) -> Result<Self, CreateError> {
        patterned::check(recipe)?;
        let mut maker = Maker::new(recipe, recipe.run_seed(seed))?;
        let target = recipe.is_graded().then(|| Target::new(recipe));
        let mut method = match target {
            _ if recipe.pattern.is_some() => Method::Pattern,
            _ if recipe.is_listed(4) => Method::Listed(AllPuzzles::new(&maker)?),
            None if !recipe.suits_lanes() => {
                PackDigger::new(recipe).map_or(Method::Dig, Method::Pack)
            }
            _ if !recipe.suits_lanes() => Method::Dig,
            _ if few_clues::suits(recipe) => Method::FewClues,
            _ if hardest::suits(recipe) => Method::Hardest,
            None => Method::Lanes(BatchDigger::new(recipe)),
            Some(target) => Method::graded(&target, recipe.symmetry),
        };
        match (&target, &mut method) {
            (Some(target), Method::Listed(all)) => refusal::narrow(all, recipe, target)?,
            (Some(target), _) => refusal::check(recipe, target, &maker.quota)?,
            (None, _) => {}
        }
        if let (Some(target), Some(all)) = (&target, &mut maker.all_grids) {
            let is_roomy = target.is_common && recipe.symmetry != Symmetry::Rotate90;
            all.share_len = if is_roomy { SMALL_SHARE } else { LARGE_SHARE };
        }
        let distinct = recipe.may_repeat().then(Distinct::default);
        let try_all = Self::try_any;
        Ok(Self { maker, target, method, try_all, distinct, is_in_reach: OnceLock::new() })
    }

    /// The same for a classic 9x9 of which only a level is asked, with only the parts that this needs.
    pub fn classic(level: Level, seed: u64) -> Result<Self, CreateError> {
        let recipe = &Recipe::default().difficulty(level);
        let target = Target::new(recipe);
        Ok(Self {
            maker: Maker::plain(recipe, Kit::CLASSIC, recipe.run_seed(seed))?,
            method: Method::graded(&target, recipe.symmetry),
            target: Some(target),
            try_all: Self::try_graded,
            distinct: None,
            is_in_reach: OnceLock::new(),
        })
    }

    /// The same for a classic 9x9 of which nothing is asked.
    pub fn classic_ungraded(seed: u64) -> Result<Self, CreateError> {
        let recipe = &Recipe::default();
        Ok(Self {
            maker: Maker::plain(recipe, Kit::CLASSIC, recipe.run_seed(seed))?,
            method: Method::Lanes(BatchDigger::new(recipe)),
            target: None,
            try_all: |run, numbers, misses, _| {
                let Method::Lanes(lanes) = &run.method else { unreachable!("it is set above") };
                let dug = lanes.dig(numbers.len(), &|place| run.random(numbers[place], misses));
                Box::new(dug.into_iter().map(|it| Ok(it.expect("any number of clues will do"))))
            },
            distinct: None,
            is_in_reach: OnceLock::new(),
        })
    }

    /// How many of `count` puzzles to make at a time: enough to fill the lanes, and few enough that
    /// every thread has some and that results come soon.
    pub fn batch_len(&self, count: u64) -> u64 {
        match (&self.method, &self.target) {
            (Method::Listed(_), None) => LISTED_BATCH,
            (Method::Lanes(lanes), None) => lanes.batch_len(count),
            (Method::Pack(_), _) => PackDigger::batch_len(&self.maker.recipe, count),
            (Method::Lanes(_) | Method::Dig | Method::Listed(_), Some(target))
                if target.is_common && self.maker.recipe.is_small() =>
            {
                starts::batch_len(target, matches!(self.method, Method::Lanes(_)), count)
            }
            _ => 1,
        }
    }

    /// The puzzles that have these `numbers`.
    pub fn make<'r>(&'r self, numbers: Vec<u64>, context: &'r Context<'r>) -> Made<'r> {
        let make = move |numbers: Vec<u64>| {
            let firsts = iter::zip(numbers.clone(), (self.try_all)(self, numbers, 0, context));
            let made =
                firsts.map(move |(at, first)| first.or_else(|it| self.retry(at, it, context)));
            let is_futoshiki = self.maker.recipe.has(Variant::Futoshiki);
            let without_idle_signs = self.maker.kit.without_idle_signs;
            made.map(move |made| if is_futoshiki { made.map(without_idle_signs) } else { made })
        };
        let (numbers, error) = match &self.distinct {
            Some(distinct) => distinct.numbers(numbers, &self.maker.recipe, make),
            None => (numbers, None),
        };
        Box::new(make(numbers).chain(error.map(Err)))
    }

    /// A search that misses is tried again with other random numbers. The first puzzle is the
    /// exception: it is the test of the recipe, so that what is out of reach is refused soon.
    fn retry(
        &self,
        number: u64,
        miss: CreateError,
        context: &Context<'_>,
    ) -> Result<Created, CreateError> {
        let mut last = Err(miss);
        for misses in 1..MAX_TRIES {
            if !matches!(last, Err(CreateError::Unmet(_)))
                || number == 0
                || !self.is_in_reach(context)?
            {
                break;
            }
            last = self.try_one(number, misses, context);
        }
        last
    }

    fn is_in_reach(&self, context: &Context<'_>) -> Result<bool, CreateError> {
        if let Some(&is_in_reach) = self.is_in_reach.get() {
            return Ok(is_in_reach);
        }
        let is_in_reach = match self.try_one(0, 0, context) {
            Err(CreateError::Unmet(_)) => false,
            other => other.map(|_| true)?,
        };
        Ok(*self.is_in_reach.get_or_init(|| is_in_reach))
    }

    fn try_one(
        &self,
        number: u64,
        misses: u64,
        context: &Context<'_>,
    ) -> Result<Created, CreateError> {
        context.check()?;
        (self.try_all)(self, vec![number], misses, context).next().expect("each number gets a try")
    }

    fn random(&self, number: u64, misses: u64) -> Random {
        Random::new(self.maker.seed.wrapping_add(misses), number)
    }

    /// Tries that are searches for the target, from the lanes if the method has them.
    fn try_graded<'r>(
        &'r self,
        numbers: Vec<u64>,
        misses: u64,
        context: &'r Context<'r>,
    ) -> Made<'r> {
        let target = self.target.as_ref().expect("the run is graded");
        let search = move |number| {
            GradedSearch::new(
                Grader::new(&self.maker, target, context),
                self.random(number, misses),
            )
        };
        match &self.method {
            Method::Lanes(lanes) => Box::new(starts::run(lanes, numbers.into_iter().map(search))),
            _ => Box::new(numbers.into_iter().map(move |number| search(number).run(number))),
        }
    }

    /// Tries by any method.
    fn try_any<'r>(&'r self, numbers: Vec<u64>, misses: u64, context: &'r Context<'r>) -> Made<'r> {
        let random = move |number| self.random(number, misses);
        let search = move |number| self.search(number, random(number), context);
        let or_search = move |numbers: Vec<u64>, dug: Vec<Option<Created>>| {
            Box::new(iter::zip(numbers, dug).map(move |(at, it)| it.map_or_else(|| search(at), Ok)))
        };
        match (&self.method, &self.target) {
            (Method::Lanes(_) | Method::Dig, Some(_)) => self.try_graded(numbers, misses, context),
            (Method::Lanes(lanes), None) => {
                let dug = lanes.dig(numbers.len(), &|place| random(numbers[place]));
                or_search(numbers, dug)
            }
            (Method::Pack(pack), _) if pack.takes(numbers.len()) => {
                let dug = pack.dig(&self.maker, &numbers, &random, Width::native(), context.limits);
                or_search(numbers, dug)
            }
            _ => Box::new(numbers.into_iter().map(search)),
        }
    }

    /// One try at one puzzle, off the lanes and with no search for a target.
    fn search(
        &self,
        number: u64,
        random: Random,
        context: &Context<'_>,
    ) -> Result<Created, CreateError> {
        let (maker, recipe) = (&self.maker, &self.maker.recipe);
        let mut grader = self.target.as_ref().map(|target| Grader::new(maker, target, context));
        let filter: Filter<'_> = &mut |found| match &mut grader {
            Some(grader) => Ok(grader.rating_on_target(&found.puzzle)?.map(|it| found.rated(it))),
            None => Ok(Some(found)),
        };
        match &self.method {
            Method::Listed(all) => {
                Ok(filter(all.get(number, recipe)?)?.expect("all are on target"))
            }
            Method::FewClues => few_clues::search(recipe, random, context, filter),
            Method::Hardest => hardest::search(recipe, random, context, filter),
            Method::Pattern => patterned::search(maker, random, context, filter),
            Method::Lanes(_) | Method::Pack(_) | Method::Dig => {
                general::dig(maker, number, random, context)
            }
        }
    }
}
