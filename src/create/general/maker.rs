//! What all the puzzles of a run share: their orbits, their numbers of clues and their source of grids.

use super::{
    all_grids::AllGrids,
    dig::{Dig, Orbit},
    minimal::minimise,
    quota::Quota,
};
use crate::{
    create::{
        Context, CreateError, Random, Recipe,
        draft::Draft,
        fill::fill,
        variant::{Caging, Drafter},
    },
    grid::Cell,
    solve::{probe::Probe, store::Store},
};

#[derive(Debug)]
pub(in crate::create) struct Maker {
    pub recipe: Recipe,
    pub seed: u64,
    pub orbits: Vec<Vec<Cell>>,
    pub quota: Quota,
    /// Draws the grids of a variant, and their rules.
    pub drafter: Option<Drafter>,
    /// Deals out those of a classic 6x6, so that no puzzle comes twice. From 8x8 up there are over 10^16
    /// grids, and a repeat would need the same clues as well.
    pub all_grids: Option<AllGrids>,
}

/// Gives the next grid of one puzzle. They never end, but may come round again.
type Drafts<'d> = Box<dyn FnMut(Caging) -> Result<Draft, CreateError> + 'd>;

impl Maker {
    /// How many grids one puzzle may try for its range of clues.
    pub const MAX_GRIDS: usize = 28;

    /// Fails if it is plain that no such puzzle exists.
    pub fn new(recipe: &Recipe, seed: u64) -> Result<Self, CreateError> {
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let quota = Quota::new(recipe, &orbits)?;
        let drafter = (!recipe.is_classic()).then(|| Drafter::new(recipe));
        let share_len = if recipe.clues.is_some() { Self::MAX_GRIDS } else { 1 };
        let all_grids = recipe.is_listed(6).then(|| AllGrids::new(share_len, recipe.engine, seed));
        Ok(Self { recipe: recipe.clone(), seed, orbits, quota, drafter, all_grids })
    }

    /// The grids that puzzle `number` may be dug out of.
    pub fn drafts<'d>(
        &'d self,
        number: u64,
        random: &mut Random,
        context: &'d Context<'d>,
    ) -> Result<Drafts<'d>, CreateError> {
        let mut random = Random::new(random.bits(), number);
        Ok(if let Some(all) = &self.all_grids {
            let mut grids = all.share(number, &self.recipe)?.cycle();
            Box::new(move |_| Ok(Draft::classic(grids.next().expect("a share has grids"))))
        } else if let Some(drafter) = &self.drafter {
            Box::new(move |caging| drafter.draft(caging, &mut random, context))
        } else {
            Box::new(move |_| Ok(Draft::classic(fill(self.recipe.shape, &mut random))))
        })
    }

    /// The start for the grid of `draft`: no clue if it needs none, and else [`Dig::random`].
    pub fn start(&self, draft: &mut Draft, draws: usize, random: &mut Random) -> Dig {
        let admitted = self.orbits.iter().filter(|cells| self.quota.admits(cells.len()));
        let mut orbits = Vec::with_capacity(self.orbits.len());
        orbits.extend(admitted.map(|cells| Orbit::new(cells, &draft.solution)));
        match &mut draft.singles {
            _ if draft.needs_no_clue => Dig { given: Vec::new(), holes: orbits },
            Some(singles) => Dig::random(orbits, draws, singles, random),
            None => Dig::random(orbits, draws, &mut draft.empty, random),
        }
    }

    /// Takes out each orbit that a search within `budget` proves spare. With none, `dig` ends minimal.
    pub fn take_out_spare(
        &self,
        dig: &mut Dig,
        budget: Option<u64>,
        empty: &mut Store,
        context: &Context<'_>,
    ) -> Result<(), CreateError> {
        let Recipe { shape, engine, .. } = self.recipe;
        if budget.is_none() && self.drafter.is_none() && shape.size() >= Recipe::MIN_LARGE_SIZE {
            return minimise(dig, empty, engine, context);
        }
        dig.take_out_spare(&Probe::new(engine, budget, context.limits), empty)
    }
}
