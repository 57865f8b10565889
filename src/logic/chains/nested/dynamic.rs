//! Plain dynamic chains, found by the search that nested chains use inside.

use super::{context::Context, explain, inner::InnerSearch, network::Network, state::State};
use crate::{
    cover::{End, Limits},
    logic::{Position, Step, bits::count, chains::tracer::MAX_DYNAMIC_FACTS},
};

/// Whether the traces of an [`inner`](super::inner) search go just as a tracer does in `position`: its rules are
/// classic, and no trail is long enough to be cut.
pub fn suits_traces(position: &Position) -> bool {
    let candidates = (0..position.tables().cell_count()).map(|cell| count(position.digits(cell)));
    position.tables().is_classic && candidates.sum::<usize>() < MAX_DYNAMIC_FACTS
}

/// The dynamic chains that have the fewest nodes, found by an inner search of the position itself.
pub fn first_dynamic_step(position: &Position, limits: &Limits) -> Result<Option<Step>, End> {
    limits.check()?;
    let network = &Network::new(position);
    let plan = InnerSearch::first_dynamic((network, &State::new(network)));
    let context = &Context { limits, is_parallel: false };
    plan.map(|plan| explain::write(position, plan, context)).transpose()
}
