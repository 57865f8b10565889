//! What all the puzzles of a run share: their orbits, their numbers of clues and their source of grids.

use super::{
    all_grids::AllGrids,
    dig::{Dig, Orbit},
    quota::Quota,
};
use crate::{
    create::{
        Context, CreateError, Random, Recipe,
        fill::fill,
        full_grid::FullGrid,
        kit::Kit,
        variant::{Aim, Setter},
    },
    grid::{Board, Cell},
    solve::store::Store,
};

#[derive(Debug)]
pub(in crate::create) struct Maker {
    pub recipe: Recipe,
    pub kit: &'static Kit,
    pub seed: u64,
    pub orbits: Vec<Vec<Cell>>,
    pub quota: Quota,
    /// Draws the grids of a variant, and their rules.
    pub setter: Option<Setter>,
    /// Deals out those of a classic 6x6, so that no puzzle comes twice. From 8x8 up there are over 10^16
    /// grids, and a repeat would need the same clues as well.
    pub all_grids: Option<AllGrids>,
}

/// Gives the next grid of one puzzle. They never end, but may come round again.
pub(in crate::create) type FullGrids<'d> =
    Box<dyn FnMut(Aim) -> Result<FullGrid, CreateError> + 'd>;

impl Maker {
    /// How many grids one puzzle may try for its range of clues.
    pub const MAX_GRIDS: usize = 28;

    /// Fails if it is plain that no such puzzle exists.
    pub fn new(recipe: &Recipe, seed: u64) -> Result<Self, CreateError> {
        let plain = Self::plain(recipe, Kit::WHOLE, seed)?;
        let setter = (!recipe.is_classic()).then(|| Setter::new(recipe)).transpose()?;
        let share_len = if recipe.clues.is_some() { Self::MAX_GRIDS } else { 1 };
        let all_grids = recipe.is_listed(6).then(|| AllGrids::new(share_len, recipe.engine, seed));
        Ok(Self { setter, all_grids, ..plain })
    }

    /// The same for a recipe whose grids are classic, and come from no list.
    pub fn plain(recipe: &Recipe, kit: &'static Kit, seed: u64) -> Result<Self, CreateError> {
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let quota = Quota::new(recipe, &orbits)?;
        Ok(Self { recipe: recipe.clone(), kit, seed, orbits, quota, setter: None, all_grids: None })
    }

    /// The grids that puzzle `number` may be dug out of.
    pub fn grids<'d>(
        &'d self,
        number: u64,
        random: &mut Random,
        context: &'d Context<'d>,
    ) -> Result<FullGrids<'d>, CreateError> {
        (self.kit.grids)(self, number, Self::random_for_grids(number, random), context)
    }

    /// Those grids where they are all classic, and come from no list.
    pub fn random_grids(&self, mut random: Random) -> FullGrids<'_> {
        Box::new(move |_| Ok(FullGrid::classic(fill(self.recipe.shape, &mut random))))
    }

    /// Those grids under any recipe.
    pub fn any_grids<'d>(
        &'d self,
        number: u64,
        mut random: Random,
        context: &'d Context<'d>,
    ) -> Result<FullGrids<'d>, CreateError> {
        Ok(if let Some(setter) = &self.setter {
            Box::new(move |aim| setter.grid(aim, &mut random, context))
        } else {
            let mut grids = self.classic_grids(number, random)?;
            Box::new(move |_| Ok(FullGrid::classic(grids())))
        })
    }

    /// Grids have a stream of their own, so that digging one does not change the next.
    pub(super) fn random_for_grids(number: u64, random: &mut Random) -> Random {
        Random::new(random.bits(), number)
    }

    /// Gives the next grid of puzzle `number`, under classic rules.
    pub(super) fn classic_grids(
        &self,
        number: u64,
        mut random: Random,
    ) -> Result<impl FnMut() -> Board, CreateError> {
        let share = self.all_grids.as_ref().map(|all| all.share(number, &self.recipe));
        let mut share = share.transpose()?.map(Iterator::cycle);
        Ok(move || match &mut share {
            Some(grids) => grids.next().expect("a share has grids"),
            None => fill(self.recipe.shape, &mut random),
        })
    }

    /// Whether choosing clues with care, and trying singles before a search, repays its cost.
    pub(super) fn is_selective(&self) -> bool {
        !self.recipe.is_small() || self.setter.is_some()
    }

    /// The orbits that a puzzle with this `solution` may give.
    pub(super) fn orbits_of(&self, solution: &Board) -> Vec<Orbit> {
        let admitted = self.orbits.iter().filter(|cells| self.quota.admits(cells.len()));
        let mut orbits = Vec::with_capacity(self.orbits.len());
        orbits.extend(admitted.map(|cells| Orbit::new(cells, solution)));
        orbits
    }

    /// The start for the grid of `full`: the givens that it comes with, and else [`Dig::random`].
    pub fn start(&self, full: &mut FullGrid, draws: usize, random: &mut Random) -> Dig {
        let mut orbits = self.orbits_of(&full.solution);
        let meets = |cells: &[usize], orbit: &Orbit| {
            orbit.clues().iter().any(|clue| cells.contains(&clue.cell))
        };
        if let Some(givens) = &full.givens {
            let all = self.orbits.iter().map(|cells| Orbit::new(cells, &full.solution));
            let given = all.filter(|orbit| meets(givens, orbit)).collect();
            // So many clues may be asked for that some must hide a mark.
            let has_room =
                *self.quota.range.start() + full.barred.len() <= full.solution.values().len();
            orbits
                .retain(|orbit| !(meets(givens, orbit) || has_room && meets(&full.barred, orbit)));
            return Dig { given, holes: orbits };
        }
        orbits.retain(|orbit| !meets(&full.barred, orbit));
        match &mut full.singles {
            Some(singles) => Dig::random(orbits, draws, singles, random),
            None => Dig::random(orbits, draws, &mut full.empty, random),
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
        if budget.is_none()
            && self.setter.is_none()
            && shape.size() >= Recipe::MIN_LARGE_SIZE
            && let Some(minimise) = self.kit.minimise
        {
            return minimise(dig, empty, engine, context);
        }
        dig.take_out_spare(&(self.kit.probe)(engine, budget, context.limits), empty)
    }
}
