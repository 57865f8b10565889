//! The digger's first try at each of many puzzles, sixteen at a time on a [`pack`].
//!
//! It takes the digger's steps, and on classic boards makes the very same puzzles.

use std::iter;

use super::{
    dig::{Dig, Orbit, Start, board_of},
    digger::draws,
    maker::Maker,
};
use crate::{
    cover::{Engine, Limits, Width},
    create::{Created, Random, Recipe},
    grid::{Board, Puzzle},
    rules::{Placement, Rules, constraint::Mask},
    solve::pack::{self, Lane},
};

/// The time of a random search for a grid has a heavy tail, so it has many short tries.
const GRID_TRIES: usize = 64;
const GRID_DEAD_ENDS: u64 = 50;
/// A puzzle with a longer probe than this is left to the stronger engines.
const PROBE_DEAD_ENDS: u64 = 20_000;

const LONGEST_BATCH: u64 = 512;
/// A puzzle that misses its range of clues is made again the slow way, and holds up its batch.
const LONGEST_BATCH_WITH_CLUES: u64 = 32;

#[derive(Debug)]
pub(in crate::create) struct PackDigger {
    rules: Rules,
}

impl PackDigger {
    /// The digger for `recipe`, if all its puzzles have the same rules and those suit a pack.
    pub fn new(recipe: &Recipe) -> Option<Self> {
        let lists: Option<Vec<_>> = recipe.variants.iter().map(|it| it.rules()).collect();
        let rules = Rules::new(recipe.shape, lists?.concat()).ok()?;
        let empty = Puzzle::from(Board::empty(recipe.shape)).with_rules(rules.clone());
        // Few first tries are both minimal and in a range.
        let is_demanding = recipe.is_minimal() && recipe.clues.is_some();
        let has_lanes = matches!(recipe.engine, Engine::Auto | Engine::Lanes);
        (has_lanes && !is_demanding && pack::suits(&empty)).then_some(Self { rules })
    }

    /// How many of `count` puzzles to make at a time. Lanes fall idle at the end of a batch, so
    /// batches are long; but there is one for each thread.
    pub fn batch_len(recipe: &Recipe, count: u64) -> u64 {
        let longest = if recipe.clues.is_some() { LONGEST_BATCH_WITH_CLUES } else { LONGEST_BATCH };
        count.div_ceil(crate::pipeline::threads() as u64).clamp(1, longest)
    }

    /// Whether to take so few puzzles. Only the classic ones may go to the general digger for that, as
    /// it makes the same.
    pub fn takes(&self, count: usize) -> bool {
        count >= pack::FEWEST_JOBS || !self.rules.is_classic()
    }

    /// The puzzles that have these `numbers`, each from its own `random` stream. Those that need the
    /// general digger are `None`.
    pub fn dig(
        &self,
        maker: &Maker,
        numbers: &[u64],
        random: &dyn Fn(u64) -> Random,
        width: Width,
        limits: &Limits,
    ) -> Vec<Option<Created>> {
        pack::run(self.rules.geometry(), width, limits, numbers.len(), async |lane, at| {
            self.dig_one(lane, maker, numbers[at], random(numbers[at])).await
        })
    }

    async fn dig_one(
        &self,
        lane: &mut Lane<'_>,
        maker: &Maker,
        number: u64,
        mut random: Random,
    ) -> Option<Created> {
        let Maker { recipe, quota, .. } = maker;
        let mut for_grids = Maker::random_for_grids(number, &mut random);
        let solution = match recipe.is_classic() {
            true => maker.classic_grids(number, for_grids).ok()?(),
            false => fill(lane, recipe, &mut for_grids).await?,
        };
        let is_selective = maker.is_selective();
        let mut dig =
            start(lane, maker.orbits_of(&solution), draws(is_selective), &mut random).await;
        if recipe.is_minimal() || dig.clue_count() > *quota.range.start() {
            if is_selective {
                take_out(lane, recipe, &mut dig, Proof::Singles).await?;
            }
            if recipe.is_minimal() || !is_selective {
                take_out(lane, recipe, &mut dig, Proof::Search).await?;
            }
        }
        quota.top_up(&mut dig, &mut random);
        let puzzle =
            Puzzle::from(board_of(recipe.shape, &dig.given)).with_rules(self.rules.clone());
        (quota.distance(&dig) == 0).then(|| Created::new(puzzle, solution))
    }
}

/// A random grid, if one turns up.
async fn fill(lane: &mut Lane<'_>, recipe: &Recipe, random: &mut Random) -> Option<Board> {
    let size = recipe.shape.size();
    let mut digits = Vec::from_iter(0..size);
    random.shuffle(&mut digits);
    for _ in 0..GRID_TRIES {
        lane.load(iter::repeat(lane.all));
        // Any grid can be renamed to have this row, so there is that much less to search.
        let row = (size / 2 * size..).zip(&digits);
        row.for_each(|(cell, &digit)| lane.place(Placement { cell, digit }));
        if let Some(has_grid) = lane.search(GRID_DEAD_ENDS, |set| random.member(set.into())).await {
            return has_grid.then(|| lane.solution(recipe.shape));
        }
    }
    None
}

/// Does [`Dig::random`].
async fn start(lane: &mut Lane<'_>, orbits: Vec<Orbit>, draws: usize, random: &mut Random) -> Dig {
    let mut start = Start::new(orbits, draws);
    lane.load(iter::repeat(lane.all));
    while !lane.propagate().await {
        let orbit = start.next(|cell| lane.candidate_count(cell), random);
        orbit.clues().iter().for_each(|&clue| lane.place(clue));
    }
    start.finish()
}

/// What must show that an orbit is spare.
#[derive(Clone, Copy)]
enum Proof {
    Singles,
    Search,
}

/// Takes out each given orbit in turn, if it is spare. Fails if a search is too long.
async fn take_out(lane: &mut Lane<'_>, recipe: &Recipe, dig: &mut Dig, proof: Proof) -> Option<()> {
    let (all, mut kept) = (lane.all, Vec::with_capacity(dig.given.len()));
    let mut cells = vec![all; recipe.shape.cell_count()];
    dig.given.iter().flat_map(Orbit::clues).for_each(|it| cells[it.cell] = 1 << it.digit);
    for orbit in &dig.given {
        orbit.clues().iter().for_each(|it| cells[it.cell] = all);
        let is_spare = match proof {
            Proof::Singles => {
                lane.load(cells.iter().copied());
                lane.propagate().await
            }
            Proof::Search => !has_other_solution(lane, &mut cells, orbit.clues()).await?,
        };
        for clue in orbit.clues() {
            cells[clue.cell] = if is_spare { all } else { 1 << clue.digit };
        }
        if is_spare { &mut dig.holes } else { &mut kept }.push(*orbit);
    }
    dig.given = kept;
    Some(())
}

/// Whether `cells` have a solution that differs from one of `clues`, whose own cells it changes.
async fn has_other_solution(
    lane: &mut Lane<'_>,
    cells: &mut [Mask],
    clues: &[Placement],
) -> Option<bool> {
    for clue in clues {
        cells[clue.cell] ^= 1 << clue.digit;
        lane.load(cells.iter().copied());
        if lane.search_in_order(PROBE_DEAD_ENDS).await? {
            return Some(true);
        }
        cells[clue.cell] = 1 << clue.digit;
    }
    Some(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Shape, Symmetry,
        create::{Context, general},
        rules::Variant,
    };

    fn dig(maker: &Maker, numbers: &[u64], width: Width) -> Vec<Option<Created>> {
        let digger = PackDigger::new(&maker.recipe).unwrap();
        digger.dig(maker, numbers, &|number| Random::new(7, number), width, &Limits::none())
    }

    fn of_size(size: usize) -> Recipe {
        Recipe::new(Shape::of_size(size).unwrap())
    }

    #[test]
    fn classic_puzzles_are_those_of_the_general_digger() {
        let context = Context { limits: &Limits::none(), progress: &|_| {} };
        for (recipe, count) in [
            (of_size(6), 40),
            (of_size(6).clues(12..=14), 20),
            (of_size(8), 20),
            (of_size(8).symmetry(Symmetry::Rotate90), 20),
            (of_size(10).symmetry(Symmetry::Rotate180), 4),
            (of_size(12).clues(70..=80), 4),
        ] {
            let (maker, numbers) = (Maker::new(&recipe, 1).unwrap(), Vec::from_iter(0..count));
            let general = |&at| general::dig(&maker, at, Random::new(7, at), &context).ok();
            let expected = Vec::from_iter(numbers.iter().map(general));
            assert!(expected.iter().all(Option::is_some));
            assert_eq!(dig(&maker, &numbers, Width::native()), expected, "{recipe:?}");
        }
    }

    #[test]
    fn a_puzzle_depends_neither_on_its_batch_nor_on_the_width() {
        for recipe in [
            of_size(8),
            of_size(9).variants([Variant::Diagonal]),
            of_size(9).variants([Variant::AntiKnight]),
            of_size(8).variants([Variant::Diagonal]).minimal(),
        ] {
            let (maker, numbers) = (Maker::new(&recipe, 1).unwrap(), Vec::from_iter(0..20));
            let alone = numbers.iter().flat_map(|&at| dig(&maker, &[at], Width::native()));
            let alone = Vec::from_iter(alone);
            assert!(alone.iter().all(Option::is_some));
            for width in Width::available() {
                assert_eq!(dig(&maker, &numbers, width), alone, "{recipe:?} at {width}");
            }
        }
    }
}
