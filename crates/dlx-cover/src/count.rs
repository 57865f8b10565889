//! Counting, with a checkpoint or without.

use std::{io, path::Path};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{
    Count, End, Limits,
    checkpoint::Checkpoint,
    searcher::Searcher,
    turns::{self, Goal, Turns},
};

/// What a checkpoint holds of a count.
#[derive(Serialize, Deserialize)]
enum Saved<'t> {
    Counting(Box<turns::Saved<'t>>),
    Counted(BigUint),
}

impl Searcher<'_> {
    /// Counts until a limit ends that.
    pub fn count(&mut self, limits: &Limits) -> Count {
        self.finish_count(&mut self.turns(Goal::Count, limits), limits, &mut |_| Ok(()))
    }

    /// Does [`Self::count`] from the checkpoint at `path`, and keeps that up to date.
    pub(super) fn count_saved(&mut self, limits: &Limits, path: &Path) -> io::Result<Count> {
        let question = format!("a count {}", self.settings);
        let (mut checkpoint, saved) =
            Checkpoint::open(path, self.matrix.fingerprint(&[]), question)?;
        // A limit on work would allow no rivals, which the saved count may have had.
        let limits = &Limits { work: None, ..limits.clone() };
        let mut turns = self.turns(Goal::Count, limits);
        match saved {
            Some(Saved::Counted(solutions)) => {
                return Ok(Count { solutions, ..turns.count(End::Exhausted, limits) }
                    .cut(limits.solutions));
            }
            Some(Saved::Counting(saved)) => {
                if let Err(end) = turns.resume(*saved, limits) {
                    return Ok(turns.count(end, limits));
                }
            }
            None => {}
        }
        let mut saving = Ok(());
        let count = self.finish_count(&mut turns, limits, &mut |turns| {
            if checkpoint.is_due() {
                saving = checkpoint.save(&Saved::Counting(Box::new(turns.save())));
            }
            saving.as_ref().or(Err(End::Stopped)).copied()
        });
        saving?;
        match turns.whole() {
            // A finished answer is returned even if it cannot be saved.
            Some(solutions) => _ = checkpoint.save(&Saved::Counted(solutions)),
            None => checkpoint.save(&Saved::Counting(Box::new(turns.save())))?,
        }
        Ok(count)
    }

    /// Takes steps until the count ends, or `before_step` ends it.
    pub(super) fn finish_count(
        &mut self,
        turns: &mut Turns,
        limits: &Limits,
        before_step: &mut dyn FnMut(&Turns) -> Result<(), End>,
    ) -> Count {
        let end = loop {
            let step = before_step(turns).and_then(|()| turns.step(limits));
            (self.on_progress)(turns.progress());
            if let Err(end) = step {
                break end;
            }
        };
        self.last_engine = Some(turns.engine());
        turns.count(end, limits)
    }
}
