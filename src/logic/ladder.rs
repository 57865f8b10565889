//! The order in which techniques are tried.

use super::{
    chains,
    position::{Position, Tick},
    rating::Rating,
    step::Step,
    technique::Technique,
    techniques::{
        aligned, fish, grave, hidden_subset, locked, naked_subset, single, unique_loop, wing,
    },
};
use crate::cover::{End, Limits};

/// Why a search gave no step, or no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stall {
    /// Nothing at or below the cap makes progress.
    #[error("no technique within the cap makes progress")]
    Stuck,
    /// The [`Limits`] ended the search.
    #[error("the search for a step was cut short")]
    Interrupted(End),
}

/// When each technique last found nothing in one position.
pub(super) struct Failures([Tick; Technique::ALL.len()]);

impl Default for Failures {
    fn default() -> Self {
        Self([Tick::default(); Technique::ALL.len()])
    }
}

impl Position {
    /// The easiest step from here. `None` if the puzzle is solved, or needs nested chains: then
    /// [`Position::reveal`] gives a way on.
    pub fn next_step(&self) -> Option<Step> {
        self.next_step_within(Rating::BEYOND, &Limits::none()).ok()
    }

    /// Does [`Position::next_step`], unless that step is rated above `cap`, or the timeout or
    /// stop flag of `limits` comes first.
    pub fn next_step_within(&self, cap: Rating, limits: &Limits) -> Result<Step, Stall> {
        self.climb(cap, limits, &mut Failures::default())
    }

    /// Does [`Position::next_step_within`], and saves work by what has failed on the way here.
    pub(super) fn climb(
        &self,
        cap: Rating,
        limits: &Limits,
        failures: &mut Failures,
    ) -> Result<Step, Stall> {
        check(limits).map_err(Stall::Interrupted)?;
        for (&technique, failed) in Technique::ALL.iter().zip(&mut failures.0) {
            if technique.base_rating() > cap {
                break;
            }
            match self.find(technique, *failed, limits).map_err(Stall::Interrupted)? {
                Some(step) if step.rating <= cap => return Ok(step),
                Some(_) => break,
                None => *failed = self.now(),
            }
        }
        Err(Stall::Stuck)
    }

    #[inline]
    fn find(
        &self,
        technique: Technique,
        since: Tick,
        limits: &Limits,
    ) -> Result<Option<Step>, End> {
        use Technique::*;
        Ok(match technique {
            LastCell | HiddenSingleBox | HiddenSingleLine => single::hidden(self, technique),
            NakedSingle => single::naked(self),
            DirectPointing | DirectClaiming => locked::direct(self, technique, since),
            DirectHiddenPair => hidden_subset::direct(self, technique, 2, since),
            DirectHiddenTriple => hidden_subset::direct(self, technique, 3, since),
            Pointing | Claiming => locked::find(self, technique, since, Some),
            NakedPair => naked_subset::find(self, technique, 2, since, Some),
            NakedTriple => naked_subset::find(self, technique, 3, since, Some),
            NakedQuad => naked_subset::find(self, technique, 4, since, Some),
            HiddenPair => hidden_subset::find(self, technique, 2, since, Some),
            HiddenTriple => hidden_subset::find(self, technique, 3, since, Some),
            HiddenQuad => hidden_subset::find(self, technique, 4, since, Some),
            XWing => fish::find(self, technique, 2, since, Some),
            Swordfish => fish::find(self, technique, 3, since, Some),
            Jellyfish => fish::find(self, technique, 4, since, Some),
            XyWing | XyzWing => wing::find(self, technique),
            UniqueRectangle => unique_loop::find(self),
            BivalueUniversalGrave => grave::find(self),
            AlignedPairExclusion => aligned::pair(self, since, limits)?,
            XCycle => chains::simple::find(self, limits)?,
            AlignedTripleExclusion => aligned::triple(self, since, limits)?,
            Nishio => chains::nishio::find(self, since, limits)?,
            CellForcingChains => chains::multiple::find(self, limits)?,
            DynamicChains | DynamicChainsPlus => chains::dynamic::find(self, technique, limits)?,
            // Each of these competes in the search for the first of its family, above.
            UniqueLoop | YCycle | ForcingXChain | MixedCycle | ForcingChain
            | RegionForcingChains => None,
            NestedChains => None,
        })
    }
}

/// Fails once the time is up or the stop flag is raised.
pub(super) fn check(limits: &Limits) -> Result<(), End> {
    limits.interruption().map_or(Ok(()), Err)
}
