//! Brings a finish to the difficulty that is asked for, and takes out the clues that it can spare.

use super::{draft::Finish, search::Search};
use crate::{
    create::{CreateError, clues::Group, graded::Fit},
    logic::Rating,
    rules::constraint::Index,
};

/// A clue that makes a puzzle easier is the best of this many.
const DRAWS: usize = 3;
/// Up to this many are drawn while none fits, or each makes it too easy.
const MOST_DRAWS: usize = 24;
/// A rating under other rules takes this many times as long as a classic one.
const VARIANT_RATING_COST: u64 = 4;

/// How some clues compare with the target, and the cells that no step within it could fill.
type Verdict = (Fit, Vec<Index>);

impl Search<'_> {
    /// A puzzle such as was asked for, with the solution of `finish`, and its rating if it is graded.
    pub(super) fn settle(
        &mut self,
        Finish { mut groups, solution }: Finish,
    ) -> Result<Option<(Finish, Option<Rating>)>, CreateError> {
        self.laying.grid.clone_from(&solution);
        let mut verdict = self.grade(&groups)?;
        while !verdict.1.is_empty() {
            let Some((group, easier)) = self.ease(&groups, &verdict.1)? else { return Ok(None) };
            groups.push(group);
            verdict = easier;
        }
        let (mut fit, mut at) = (verdict.0, 0);
        // On a large board one pass can cost more than the whole budget.
        while at < groups.len() && (self.draft.recipe.is_small() || self.budget.left() > 0) {
            let others = [&groups[..at], &groups[at + 1..]].concat();
            if !self.draft.owes(&groups[at])
                && self.list(&others, 1)?.is_some()
                && let next = self.grade(&others)?.0
                && matches!((fit, next), (_, Fit::Within(_)) | (Fit::Below(_), Fit::Below(_)))
            {
                (groups, fit) = (others, next);
            } else {
                at += 1;
            }
        }
        if let Fit::Below(rating) = fit {
            self.nearest_rating = self.nearest_rating.max(Some(rating));
        }
        let Fit::Within(rating) = fit else { return Ok(None) };
        Ok(Some((Finish { groups, solution }, self.draft.target.map(|_| rating))))
    }

    /// One more clue at a cell that has `stalled`. It is the one that helps most, short of making the
    /// puzzle too easy.
    fn ease(
        &mut self,
        groups: &[Group],
        stalled: &[Index],
    ) -> Result<Option<(Group, Verdict)>, CreateError> {
        let (taken, mut best) = (self.laying.taken(groups), None::<(Group, Verdict)>);
        for tier in 0..self.draft.tiers.len() {
            for draw in 0..MOST_DRAWS {
                if best.as_ref().is_some_and(|(_, it)| draw >= DRAWS || it.1.is_empty()) {
                    break;
                }
                let Some(group) = self.draw(tier, stalled, &taken)? else { continue };
                let verdict = self.grade(&[groups, std::slice::from_ref(&group)].concat())?;
                let is_better = best.as_ref().is_none_or(|(_, it)| verdict.1.len() < it.1.len());
                if is_better && !matches!(verdict.0, Fit::Below(_)) {
                    best = Some((group, verdict));
                }
            }
            if best.is_some() {
                break;
            }
        }
        Ok(best)
    }

    /// With no target, any clues that leave one solution will do.
    fn grade(&mut self, groups: &[Group]) -> Result<Verdict, CreateError> {
        let Some(target) = &self.draft.target else {
            return Ok((Fit::Within(Rating::ZERO), Vec::new()));
        };
        let puzzle = self.draft.with(groups)?;
        let (fit, has_stalled, work) =
            target.rate(&puzzle, &mut self.rater, self.context.limits)?;
        let work = if puzzle.is_classic() { work } else { VARIANT_RATING_COST * work };
        self.spend(work + 20 * puzzle.rules().list().len() as u64)?;
        let values = if has_stalled { self.rater.progress().1.values() } else { &[] };
        let is_hole = |&cell: &Index| values.get(usize::from(cell)) == Some(&0);
        let live = self.laying.empty.geometry().live_cells();
        Ok((fit, live.iter().copied().filter(is_hole).collect()))
    }
}
