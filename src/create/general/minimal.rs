//! Digs a large classic puzzle until every clue is needed, on all the threads that are idle.
//!
//! Probes run ahead of their turn. One that finds its clues needed is right whatever goes before
//! them. Any other finding counts only if nothing has gone before it, so the puzzle is the one that
//! a single thread makes.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::dig::Dig;
use crate::{
    cover::Engine,
    create::{Context, CreateError},
    solve::{
        probe::{Finding, Probe},
        store::Store,
    },
};

/// The budget of each probe, round by round. Clues that are cheap to prove spare go first, and
/// their going shows most of the others to be needed.
const PROBE_BUDGETS: [Option<u64>; 4] = [Some(1 << 8), Some(1 << 12), Some(1 << 16), None];

/// Takes out every orbit that is spare.
pub(in crate::create) fn minimise(
    dig: &mut Dig,
    empty: &Store,
    engine: Engine,
    context: &Context<'_>,
) -> Result<(), CreateError> {
    let total = dig.given.len();
    let decided = AtomicUsize::new(0);
    let mut needed: Vec<AtomicBool> = (0..total).map(|_| AtomicBool::new(false)).collect();
    for budget in PROBE_BUDGETS {
        let probe = Probe::new(engine, budget, context.limits);
        let mut next = 0;
        loop {
            let is_spare = |index: usize| {
                (context.progress)(decided.load(Relaxed) as f64 / total as f64);
                context.check()?;
                let finding = dig.probe(index, &probe, &mut empty.clone())?;
                if let Finding::Needed(_) = finding {
                    needed[index].store(true, Relaxed);
                    decided.fetch_add(1, Relaxed);
                }
                Ok::<_, CreateError>(finding == Finding::Spare)
            };
            let undecided = (next..dig.given.len()).into_par_iter().with_max_len(1);
            let spare =
                undecided.filter(|&index| !needed[index].load(Relaxed)).find_map_first(|index| {
                    is_spare(index).map(|is_spare| is_spare.then_some(index)).transpose()
                });
            let Some(index) = spare.transpose()? else { break };
            dig.holes.push(dig.given.remove(index));
            needed.remove(index);
            decided.fetch_add(1, Relaxed);
            next = index;
        }
    }
    Ok(())
}
