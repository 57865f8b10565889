//! The order in which techniques are tried.

use super::{
    chains,
    position::Position,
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

impl Position {
    /// The easiest step from here. `None` if the puzzle is solved, or needs nested chains: then
    /// [`Position::reveal`] gives a way on.
    pub fn next_step(&self) -> Option<Step> {
        self.next_step_within(Rating::BEYOND, &Limits::none()).ok()
    }

    /// Does [`Position::next_step`], unless that step is rated above `cap`, or the timeout or
    /// stop flag of `limits` comes first.
    pub fn next_step_within(&self, cap: Rating, limits: &Limits) -> Result<Step, Stall> {
        check(limits).map_err(Stall::Interrupted)?;
        for &technique in Technique::ALL.iter().take_while(|it| it.base_rating() <= cap) {
            if let Some(step) = self.find(technique, limits).map_err(Stall::Interrupted)? {
                return if step.rating <= cap { Ok(step) } else { Err(Stall::Stuck) };
            }
        }
        Err(Stall::Stuck)
    }

    #[inline]
    fn find(&self, technique: Technique, limits: &Limits) -> Result<Option<Step>, End> {
        use Technique::*;
        Ok(match technique {
            LastCell | HiddenSingleBox | HiddenSingleLine => single::hidden(self, technique),
            NakedSingle => single::naked(self),
            DirectPointing | DirectClaiming => locked::direct(self, technique),
            DirectHiddenPair => hidden_subset::direct(self, technique, 2),
            DirectHiddenTriple => hidden_subset::direct(self, technique, 3),
            Pointing | Claiming => locked::find(self, technique, Some),
            NakedPair => naked_subset::find(self, technique, 2, Some),
            NakedTriple => naked_subset::find(self, technique, 3, Some),
            NakedQuad => naked_subset::find(self, technique, 4, Some),
            HiddenPair => hidden_subset::find(self, technique, 2, Some),
            HiddenTriple => hidden_subset::find(self, technique, 3, Some),
            HiddenQuad => hidden_subset::find(self, technique, 4, Some),
            XWing => fish::find(self, technique, 2, Some),
            Swordfish => fish::find(self, technique, 3, Some),
            Jellyfish => fish::find(self, technique, 4, Some),
            XyWing | XyzWing => wing::find(self, technique),
            UniqueRectangle => unique_loop::find(self),
            BivalueUniversalGrave => grave::find(self),
            AlignedPairExclusion => aligned::pair(self, limits)?,
            XCycle => chains::simple::find(self, limits)?,
            AlignedTripleExclusion => aligned::triple(self, limits)?,
            Nishio => chains::nishio::find(self, limits)?,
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
