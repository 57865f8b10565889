//! The large parts that a search for a puzzle may call on.
//!
//! A linker keeps whatever a function names, even behind a test that always fails. So a search is handed
//! these parts, and a program that asks only for [`Kit::CLASSIC`] carries none of the others.

use super::{
    Context, CreateError, Created, Random, Recipe,
    general::{Dig, FullGrids, Maker, minimise},
    graded::Target,
    variant::{take_out_spare_lines, without_idle_signs},
};
use crate::{
    cover::{Engine, Limits},
    logic::Rater,
    solve::{probe::Probe, store::Store},
};

type Result<T> = std::result::Result<T, CreateError>;
type Minimise = fn(&mut Dig, &Store, Engine, &Context<'_>) -> Result<()>;

#[derive(Debug)]
pub(super) struct Kit {
    pub grids: for<'d> fn(&'d Maker, u64, Random, &'d Context<'d>) -> Result<FullGrids<'d>>,
    pub probe: fn(Engine, Option<u64>, &Limits) -> Probe,
    pub rater: fn(&Target) -> Rater,
    /// A quicker way than probes to a minimal puzzle on a large classic board.
    pub minimise: Option<Minimise>,
    pub take_out_spare_lines: fn(&mut Created, &Recipe, &Context<'_>) -> Result<bool>,
    pub without_idle_signs: fn(Created) -> Created,
}

impl Kit {
    /// For any recipe.
    pub const WHOLE: &Self = &Self {
        grids: Maker::any_grids,
        probe: Probe::new,
        rater: Target::rater,
        minimise: Some(minimise),
        take_out_spare_lines,
        without_idle_signs,
    };

    /// For a classic 9x9 on the default engine, rated below nested chains. It makes the same puzzles.
    pub const CLASSIC: &Self = &Self {
        grids: |maker, _, random, _| Ok(maker.random_grids(random)),
        probe: |_, work, limits| Probe::classic(work, limits),
        rater: |_| Rater::classic(),
        minimise: None,
        take_out_spare_lines: |_, _, _| Ok(true),
        without_idle_signs: |made| made,
    };
}
