//! Nested chains: dynamic chains in which a whole step of chains may be a link.
//!
//! When a trail runs dry and no pattern applies, an [`inner`] search looks for chains in its
//! [`state`], and what they remove lets the [`outer`] trail go on. A step's *complexity* is its own
//! nodes plus the complexity of each distinct inner step. The least complex step is taken.
//!
//! That is a search at each stall of two trails for each candidate, so most of the work is avoided:
//!
//! 1. An [`outline`] tells where each assumption leads, from the [`reach`] of its chains alone.
//! 2. The [`search`] follows in the scale's order only the trails that may be part of an argument.
//! 3. Arguments are [ranked](ranking) as plans, and only the first is [written out](explain).

mod context;
mod deepest;
mod dynamic;
mod explain;
mod inner;
mod network;
mod outer;
mod outline;
mod ranking;
mod reach;
mod search;
mod state;

pub(super) use self::dynamic::{first_dynamic_step, suits_traces};
use self::{
    context::Context,
    network::Network,
    ranking::Ranking,
    search::OuterSearch,
    state::{Depth, State},
};
use crate::{
    cover::Limits,
    logic::{Position, Rating, Stall, Step},
};

/// The largest size of board to search. Memory grows with the square of the candidates.
const LARGEST_SIZE: usize = 16;

impl Depth {
    const ALL: [Self; 4] = [Self::Simple, Self::Multiple, Self::Dynamic, Self::Nested];

    /// 9.5, 10.0, 10.5 or 11.0, and something for length.
    fn rating(self, complexity: usize) -> Rating {
        NestedSearch::LOWEST.plus(5 * self as usize + super::tenths_for(complexity))
    }
}

/// Searches for nested chains.
#[derive(Clone, Copy, Debug, Default)]
pub struct NestedSearch {
    is_parallel: bool,
}

impl NestedSearch {
    /// No nested step rates lower.
    const LOWEST: Rating = Rating::from_tenths(95);

    /// A search on the calling thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shares each step's work among as many threads as rayon's current pool has, less those that
    /// other such searches are using. The steps are the same.
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { is_parallel: true }
    }

    /// Whether nested chains are searched for in `position`: with classic rules, up to 16x16.
    pub(crate) fn covers(position: &Position) -> bool {
        position.tables().is_classic && position.tables().size <= LARGEST_SIZE
    }

    /// Does [`Position::next_step_within`], with nested chains as the last technique. They are
    /// searched for under classic rules, on boards up to 16x16.
    pub fn next_step(
        &self,
        position: &Position,
        cap: Rating,
        limits: &Limits,
    ) -> Result<Step, Stall> {
        self.easiest_step(position, cap, limits).map(|step| position.attached(step))
    }

    /// Does [`Self::next_step`], but the step cannot yet be put in words.
    pub(in crate::logic) fn easiest_step(
        self,
        position: &Position,
        cap: Rating,
        limits: &Limits,
    ) -> Result<Step, Stall> {
        if cap < Self::LOWEST || !Self::covers(position) {
            return position.easiest_step(cap, limits);
        }
        // A step above the cap still goes before any nested one.
        match position.easiest_step(Rating::BEYOND, limits) {
            Err(Stall::Stuck) => self.find(position, cap, limits),
            Ok(step) if step.rating > cap => Err(Stall::Stuck),
            other => other,
        }
    }

    /// The step that the scale takes in a position where no other technique has any.
    fn find(self, position: &Position, cap: Rating, limits: &Limits) -> Result<Step, Stall> {
        let context = &Context { limits, is_parallel: self.is_parallel };
        let network = &Network::new(position);
        let state = &State::new(network);
        let mut search = OuterSearch::new(network, state, context);
        for depth in Depth::ALL.into_iter().take_while(|depth| depth.rating(0) <= cap) {
            let mut first = Ranking::new(1);
            search.run(depth, &mut first).map_err(Stall::Interrupted)?;
            let Some((rank, &form)) = first.first_for(0) else { continue };
            let rating = depth.rating(rank.complexity as usize);
            if rating > cap {
                break;
            }
            let step =
                explain::nested(position, form, depth, context).map_err(Stall::Interrupted)?;
            return Ok(Step { rating, ..step });
        }
        Err(Stall::Stuck)
    }
}
