//! The order in which techniques are tried, and what each is rated.
//!
//! The classic ones are in Sudoku Explainer's order. A technique for clues has a rung for each degree
//! of effort, by the number of empty cells, combinations or houses that the player has to hold in mind.

use self::Technique as T;
use super::{
    Candidate, Position, Rating, Step, Technique,
    chains::{dynamic, multiple, nishio, refutation, simple},
    position::Tick,
    rung::{Effort, Ladder, Method::*, Needs::*, Query, Rung, RungInUse, Visit},
    tables::Tables,
    techniques::{
        aligned, clue, combinations, fish, grave, hidden_subset, locked, naked_subset, single,
        unique_loop, whisper, wing,
    },
};
use crate::{
    cover::{Budget, End, Limits},
    grid::Board,
};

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

const ANY: usize = usize::MAX;

const fn effort(cells: usize, houses: usize) -> Effort {
    Effort { cells, houses, combinations: ANY }
}

const fn few(combinations: usize) -> Effort {
    Effort { combinations, ..effort(ANY, 0) }
}

/// Loops compete in the search for rectangles, all cycles and single chains in that for X-cycles, and
/// region chains in that for cell chains.
pub(super) const RUNGS: &[Rung] = &[
    (10, T::LastCell, Nothing, Pattern(single::hidden)),
    (11, T::RuleSingle, Clues, Clue(clue::last_cell, effort(1, 0))),
    (12, T::HiddenSingleBox, Nothing, Pattern(single::hidden)),
    (13, T::RuleSingle, Clues, Clue(clue::pencilled, effort(ANY, 0))),
    (13, T::CageCombination, Clues, Clue(clue::narrow, effort(2, 0))),
    (13, T::CageCombination, Clues, Clue(clue::narrow, few(2))),
    (13, T::RenbanDigits, Clues, Clue(clue::narrow, effort(ANY, 0))),
    (13, T::HighLow, Clues, Clue(whisper::alternate, effort(ANY, 0))),
    (13, T::Sandwich, Clues, Clue(clue::crusts, effort(ANY, 0))),
    (13, T::DotPair, Clues, Clue(clue::narrow, effort(0, 0))),
    (13, T::LineBounds, Clues, Clue(clue::narrow, effort(ANY, 0))),
    (14, T::SumBounds, Clues, Clue(clue::bounds, effort(ANY, 0))),
    (14, T::HighLow, Clues, Clue(whisper::squeeze, effort(ANY, 0))),
    (14, T::Sandwich, Clues, Clue(clue::fillings, few(1))),
    (14, T::RenbanDigits, Clues, Clue(clue::pointing, effort(ANY, 0))),
    (14, T::RulePointing, Clues, Clue(clue::pointing, few(1))),
    (14, T::InniesOuties, Clues, Clue(clue::narrow, effort(1, 1))),
    (15, T::HiddenSingleLine, Nothing, Pattern(single::hidden)),
    (17, T::DirectPointing, Nothing, Pattern(locked::direct)),
    (18, T::CageCombination, Clues, Clue(clue::narrow, effort(ANY, 0))),
    (18, T::DotPair, Clues, Clue(clue::narrow, effort(1, 0))),
    (19, T::DirectClaiming, Nothing, Pattern(locked::direct)),
    (20, T::DirectHiddenPair, Nothing, Pattern(hidden_subset::direct::<2>)),
    (21, T::RuleElimination, Clues, Clue(clue::narrow, effort(ANY, 0))),
    (21, T::Sandwich, Clues, Clue(clue::fillings, effort(ANY, 0))),
    (21, T::InniesOuties, Clues, Clue(clue::narrow, effort(1, ANY))),
    (22, T::RulePointing, Clues, Clue(clue::pointing, effort(ANY, 0))),
    (22, T::HighLow, Clues, AcrossClues(whisper::crowd)),
    (23, T::NakedSingle, Nothing, Pattern(single::naked)),
    (24, T::RuleCases, Clues, Clue(clue::try_ways, effort(3, 0))),
    (24, T::InniesOuties, Clues, Clue(clue::exhaust, effort(2, 1))),
    (25, T::DirectHiddenTriple, Nothing, Pattern(hidden_subset::direct::<3>)),
    (26, T::Pointing, Nothing, Pattern(locked::find)),
    (27, T::InniesOuties, Clues, Clue(clue::exhaust, effort(2, ANY))),
    (28, T::Claiming, Nothing, Pattern(locked::find)),
    (29, T::CommonPeers, Variant, Pattern(locked::common_peers)),
    (30, T::NakedPair, Nothing, Pattern(naked_subset::find::<2>)),
    (31, T::RuleClaiming, Clues, AcrossClues(combinations::claiming)),
    (32, T::XWing, Nothing, Pattern(fish::find::<2>)),
    (33, T::Leftovers, Clues, Clue(clue::exhaust, effort(6, ANY))),
    (34, T::HiddenPair, Nothing, Pattern(hidden_subset::find::<2>)),
    (35, T::RuleCases, Clues, Clue(clue::try_ways, effort(5, 0))),
    (36, T::NakedTriple, Nothing, Pattern(naked_subset::find::<3>)),
    (37, T::InniesOuties, Clues, Clue(clue::exhaust, effort(3, ANY))),
    (38, T::Swordfish, Nothing, Pattern(fish::find::<3>)),
    (40, T::HiddenTriple, Nothing, Pattern(hidden_subset::find::<3>)),
    (41, T::BlockedCombination, Clues, AcrossClues(combinations::blocked)),
    (42, T::XyWing, Nothing, Pattern(wing::find)),
    (43, T::RulePointing, Clues, Clue(clue::partial_pointing, effort(ANY, 0))),
    (44, T::XyzWing, Nothing, Pattern(wing::find)),
    (45, T::UniqueRectangle, Uniqueness, Pattern(unique_loop::find)),
    (46, T::Leftovers, Clues, Clue(clue::exhaust, effort(ANY, ANY))),
    (48, T::InniesOuties, Clues, Clue(clue::exhaust, effort(4, 1))),
    (50, T::NakedQuad, Nothing, Pattern(naked_subset::find::<4>)),
    (51, T::InniesOuties, Clues, Clue(clue::exhaust, effort(ANY, ANY))),
    (52, T::Jellyfish, Nothing, Pattern(fish::find::<4>)),
    (54, T::HiddenQuad, Nothing, Pattern(hidden_subset::find::<4>)),
    (55, T::RuleCases, Clues, Clue(clue::try_ways, effort(ANY, 0))),
    (56, T::BivalueUniversalGrave, Uniqueness, Pattern(grave::find)),
    (58, T::BlockedCombination, Clues, AcrossClues(combinations::blocked_implied)),
    (62, T::AlignedPairExclusion, Nothing, Long(aligned::pair)),
    (65, T::XCycle, Classic, Long(simple::steps)),
    (66, T::ForcingXChain, Variant, Long(refutation::steps)),
    (68, T::ShortContradiction, Clues, Long(refutation::steps)),
    (70, T::ForcingChain, Variant, Long(refutation::steps)),
    (75, T::AlignedTripleExclusion, Nothing, Long(aligned::triple)),
    (75, T::Nishio, Classic, Long(nishio::steps)),
    (75, T::Nishio, Variant, Long(refutation::steps)),
    (80, T::CellForcingChains, Nothing, Long(multiple::steps)),
    (85, T::DynamicChains, Nothing, Long(dynamic::steps)),
    (90, T::DynamicChainsPlus, Nothing, Long(dynamic::steps)),
];

/// Those that classic rules meet, picked while compiling so that they link no other.
pub(super) const CLASSIC_RUNGS: [Rung; classic_rungs().1] =
    *classic_rungs().0.first_chunk().unwrap();

/// The rungs with the classic ones moved to the front, and how many those are.
const fn classic_rungs() -> ([Rung; RUNGS.len()], usize) {
    let (mut rungs, mut count, mut at) = ([RUNGS[0]; _], 0, 0);
    while at < RUNGS.len() {
        if !matches!(RUNGS[at].2, Clues | Variant) {
            rungs[count] = RUNGS[at];
            count += 1;
        }
        at += 1;
    }
    (rungs, count)
}

impl Ladder {
    pub fn new(tables: &Tables, rungs: &[Rung]) -> Self {
        let (mut ladder, all) = (Self::default(), tables.clues.all());
        // Among three lines or fewer, direct pointing from another box does all that direct claiming does.
        let shape = tables.rules.shape();
        let has_small_boxes = tables.is_classic && shape.box_rows().max(shape.box_columns()) <= 3;
        for &rung @ (_, technique, needs, method) in rungs {
            let is_met = match needs {
                Nothing => true,
                Uniqueness | Classic => tables.is_classic,
                Clues => !all.is_empty(),
                Variant => !tables.is_classic,
            };
            let (mut clues, mut searches) = (Vec::new(), 1);
            if let Clue(_, effort) = method {
                clues.extend((0..all.len()).filter(|&it| effort.may_suit(&all[it], technique)));
                searches = clues.len();
            }
            if is_met && searches > 0 {
                let first_search = ladder.search_count;
                let can_be_easiest = match technique {
                    T::DirectClaiming => !has_small_boxes,
                    // It would find only what pointing and claiming have found.
                    T::CommonPeers => !tables.has_classic_peers,
                    _ => true,
                };
                ladder.rungs.push(RungInUse { rung, clues, first_search, can_be_easiest });
                ladder.search_count += searches;
            }
        }
        ladder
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
        self.easiest_step(cap, limits).map(|step| self.attached(step))
    }

    /// The way on when no technique applies: a [`Technique::NestedChains`] step that takes from
    /// `solution` the digit of a hole with the fewest candidates. `None` if no hole allows its digit.
    ///
    /// # Panics
    /// If the solution is of a smaller board.
    pub fn reveal(&self, solution: &Board) -> Option<Step> {
        let answers = solution.clues().map(|(cell, digit)| Candidate { cell, digit });
        let open = answers.filter(|answer| self.candidates(answer.cell).contains(answer.digit));
        let answer = open.min_by_key(|answer| self.candidates(answer.cell).len())?;
        Some(self.attached(Step::single(Technique::NestedChains, answer)))
    }

    /// Does [`Position::next_step_within`], but the step cannot yet be put in words.
    pub(super) fn easiest_step(&self, cap: Rating, limits: &Limits) -> Result<Step, Stall> {
        limits.check().map_err(Stall::Interrupted)?;
        let mut found = None;
        let mut take = |step| {
            found = Some(step);
            Some(())
        };
        let rungs = self.tables().ladder.rungs.iter().take_while(|it| it.rung.0 <= cap.tenths());
        for rung in rungs.filter(|it| it.can_be_easiest) {
            if self.search(rung, false, limits, &mut take).map_err(Stall::Interrupted)?.is_some() {
                break;
            }
        }
        match found {
            Some(step) if step.rating <= cap => Ok(step),
            _ => Err(Stall::Stuck),
        }
    }

    /// The steps of every rung, in their order.
    pub(super) fn steps_of_every_rung(&self, limits: &Limits) -> Result<Vec<Step>, End> {
        let mut steps = Vec::new();
        for rung in &self.tables().ladder.rungs {
            limits.check()?;
            self.search(rung, true, limits, &mut |step| {
                steps.push(step);
                None
            })?;
        }
        Ok(steps)
    }

    /// The easiest step of `technique` up to `cap` that `is_wanted`, about this `clue` if one is named.
    pub(super) fn seek(
        &self,
        technique: Technique,
        clue: Option<usize>,
        cap: Rating,
        limits: &Limits,
        is_wanted: &dyn Fn(&Step) -> bool,
    ) -> Result<Option<Step>, End> {
        let technique = if technique == T::UniqueLoop { T::UniqueRectangle } else { technique };
        let mut found = None;
        let mut take = |step: Step| {
            let is_taken = step.rating <= cap && step.clue() == clue && is_wanted(&step);
            is_taken.then(|| found = Some(step))
        };
        let rungs = self.tables().ladder.rungs.iter().take_while(|it| it.rung.0 <= cap.tenths());
        for rung in rungs.filter(|it| it.rung.1 == technique) {
            let is_found = match (rung.rung, clue) {
                ((tenths, .., Clue(find, effort)), Some(clue)) => {
                    let admit =
                        |_| effort.admit(self, clue, (technique, Rating::from_tenths(tenths)));
                    let play = rung.clues.binary_search(&clue).ok().and_then(admit);
                    play.and_then(|play| find(&play, &mut take))
                }
                _ => self.search(rung, true, limits, &mut take)?,
            };
            if is_found.is_some() {
                break;
            }
        }
        Ok(found)
    }

    /// Shows `visit` the steps of one rung, until it returns something. Unless it `wants_all`, it must
    /// take the first, and the search skips what has not changed since it last failed.
    #[inline]
    fn search(
        &self,
        &RungInUse { rung: (tenths, technique, needs, method), ref clues, first_search, .. }: &RungInUse,
        wants_all: bool,
        limits: &Limits,
        visit: Visit,
    ) -> Result<Option<()>, End> {
        if self.is_draft && needs == Uniqueness {
            return Ok(None);
        }
        let failures = &self.failures[first_search..];
        let since =
            |search: usize| if wants_all { Tick::default() } else { failures[search].get() };
        let note = |search: usize, found: Option<()>| {
            if found.is_none() && !wants_all {
                failures[search].set(self.now());
            }
            found
        };
        let rating = Rating::from_tenths(tenths);
        Ok(match method {
            Pattern(find) => note(0, find(self, technique, since(0), visit)),
            AcrossClues(find) => find(self, (technique, rating), visit),
            Long(find) => {
                let steps = find(self, &Query { technique, since: since(0), wants_all, limits })?;
                note(0, steps.into_iter().find_map(visit))
            }
            Clue(find, effort) => {
                let mut budget = Budget::uncapped(limits);
                for (search, &clue) in clues.iter().enumerate() {
                    if self.clue_has_changed(clue, since(search)) {
                        budget.spend(1)?;
                        let clue = effort.admit(self, clue, (technique, rating));
                        if note(search, clue.and_then(|clue| find(&clue, visit))).is_some() {
                            return Ok(Some(()));
                        }
                    }
                }
                None
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A search with a cap stops at the first rung above it, which needs this.
    #[test]
    fn ratings_never_fall() {
        assert!(RUNGS.is_sorted_by_key(|rung| rung.0));
    }

    #[test]
    fn a_technique_starts_at_its_first_rung_and_one_for_variants_ends_at_its_last() {
        for &technique in Technique::ALL {
            let rungs = RUNGS.iter().filter(|rung| rung.1 == technique);
            let ratings: Vec<_> = rungs.map(|rung| Rating::from_tenths(rung.0)).collect();
            if technique.is_classic() {
                assert!(ratings.iter().all(|&it| it == technique.base_rating()), "{technique}");
            } else {
                let range = ratings[0]..=ratings[ratings.len() - 1];
                assert_eq!(technique.ratings(), range, "{technique}");
            }
        }
    }

    /// A rating below 4.5 proves that there is one solution, and graded creation relies on that.
    #[test]
    fn nothing_below_the_unique_rectangle_takes_uniqueness_for_granted() {
        let first = RUNGS.iter().find(|rung| rung.2 == Uniqueness);
        assert_eq!(first.map(|rung| rung.0), Some(45));
    }
}
