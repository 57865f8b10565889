//! Says why no puzzle can be had, and what can.

use std::collections::BTreeSet;

use super::target::{Fit, Target};
use crate::{
    create::{
        CreateError, Recipe,
        general::{AllPuzzles, Quota},
    },
    grid::{Shape, words},
    logic::{Level, Rater, Rating, Technique},
    rules::Variant,
    sort,
};

/// With this many holes or fewer, some house always has just one.
const TRIVIAL_HOLES: usize = 3;

/// Fails if the technique is rated above the difficulty.
pub fn check_ratings(recipe: &Recipe, target: &Target) -> Result<(), CreateError> {
    match target.technique().map(|technique| *technique.ratings().start()) {
        Some(base) if base > target.highest => {
            let level = base.level();
            Err(recipe.impossible(format_args!("that makes it {base} at least, which is {level}")))
        }
        _ => Ok(()),
    }
}

/// Fails if the scale itself leaves no new puzzle for `recipe`.
pub fn check(recipe: &Recipe, target: &Target, quota: &Quota) -> Result<(), CreateError> {
    check_ratings(recipe, target)?;
    let shape = recipe.shape;
    let refuse = |why: String| Err(recipe.impossible(why));
    if let Some(technique) = target.technique() {
        if !suits_rules(technique, recipe) {
            return refuse("that technique is not used under those rules".to_owned());
        } else if !occurs(technique, recipe) {
            return refuse("at this size an easier technique always does the same".to_owned());
        }
    }
    if recipe.latin_variant().is_some() && target.lowest.level() > hardest_level(recipe) {
        let levels = levels_in_reach(recipe);
        return Err(recipe.not_found(format_args!("at this size, ask for {levels}")));
    }
    let holes = shape.live_count().saturating_sub(*quota.range.start());
    let ceiling = if holes == 0 { Rating::ZERO } else { *Technique::LastCell.ratings().end() };
    if holes <= TRIVIAL_HOLES && target.lowest > ceiling {
        return refuse(format!(
            "with so many clues it can only be {} ({ceiling})",
            ceiling.level()
        ));
    }
    let techniques =
        Technique::ALL.iter().copied().filter(|&it| suits_rules(it, recipe) && occurs(it, recipe));
    let tenths = |it: Technique| it.ratings().start().tenths()..=it.ratings().end().tenths();
    let ratings = sort::set(techniques.flat_map(tenths).map(Rating::from_tenths));
    let mut on_target = ratings.iter().filter(|it| (target.lowest..=target.highest).contains(it));
    let fewest = shape.cell_count() - most_last_cells(shape);
    match on_target.next_back() {
        None => {
            let below = ratings.range(..target.lowest).next_back();
            let nearest = below.into_iter().chain(ratings.range(target.lowest..).next());
            refuse(format!("the nearest on the scale would be {}", words::any(nearest)))
        }
        Some(highest)
            if recipe.is_classic()
                && Technique::LastCell.ratings().contains(highest)
                && *quota.range.end() < fewest =>
        {
            refuse(format!(
                "last cells alone need {fewest} clues or more; with fewer, the lowest rating is 1.2"
            ))
        }
        Some(_) => Ok(()),
    }
}

/// The hardest level that a search finds, when nothing else is asked for.
fn hardest_level(recipe: &Recipe) -> Level {
    match (recipe.shape.size(), recipe.latin_variant()) {
        (3, _) => Level::Medium,
        (4, Some(_)) => Level::Expert,
        (..=25, _) => Level::Extreme,
        _ => Level::Hard,
    }
}

fn levels_in_reach(recipe: &Recipe) -> String {
    words::any(Level::ALL.iter().filter(|&&level| level <= hardest_level(recipe)))
}

/// Whether the rater has a use for `technique` under the rules of `recipe`.
fn suits_rules(technique: Technique, recipe: &Recipe) -> bool {
    use {Technique::*, Variant::*};
    let has_any = |variants: &[Variant]| variants.iter().any(|&variant| recipe.has(variant));
    match technique {
        UniqueRectangle | UniqueLoop | BivalueUniversalGrave | XCycle | YCycle | MixedCycle => {
            recipe.is_classic()
        }
        HiddenSingleBox | DirectPointing | DirectClaiming | Pointing | Claiming | CommonPeers
            if recipe.latin_variant().is_some() && recipe.variants.len() == 1 =>
        {
            false
        }
        CommonPeers => !recipe.is_classic(),
        CageCombination | InniesOuties => has_any(&[Killer, Calcudoku]),
        RuleClaiming | BlockedCombination => has_any(&[Killer, Calcudoku, Renban]),
        HighLow => recipe.has(Whisper),
        RenbanDigits => recipe.has(Renban),
        Technique::Sandwich => recipe.has(Variant::Sandwich),
        Leftovers => has_any(&[Jigsaw, Windoku]),
        LineBounds => has_any(&[Thermo, Whisper]),
        SumBounds => has_any(&[Arrow, RegionSum, LittleKiller, Calcudoku]),
        DotPair => has_any(&[Kropki, Xv, GreaterThan, Futoshiki, Whisper, NonConsecutive]),
        RuleSingle | RuleCases => recipe.has_clues(),
        RulePointing | ShortContradiction => recipe.has_clues() || recipe.has(NonConsecutive),
        // It is for rules that are read, but never created.
        RuleElimination => false,
        _ => true,
    }
}

/// Whether `technique` can ever be the easiest way on.
fn occurs(technique: Technique, recipe: &Recipe) -> bool {
    use Variant::*;
    let shape = recipe.shape;
    let has_more_houses = [Diagonal, Jigsaw, Windoku, Disjoint].iter().any(|&it| recipe.has(it));
    match technique {
        // Among three lines or fewer, pointing from another box leaves the same single.
        Technique::DirectClaiming if !has_more_houses => {
            shape.box_rows().max(shape.box_columns()) > 3
        }
        // In a smaller house, the rest make a subset or a fish that is tried first.
        Technique::HiddenTriple => shape.size() >= 7,
        Technique::NakedQuad | Technique::Jellyfish => shape.size() >= 8,
        Technique::HiddenQuad => shape.size() >= 9,
        _ => true,
    }
}

/// Each last cell completes a house. The last of a band completes a row and a box at once, and so
/// does the last of a stack a column and a box.
fn most_last_cells(shape: Shape) -> usize {
    3 * shape.size() - shape.box_rows() - shape.box_columns()
}

/// Keeps those of `all` the puzzles that are on target. Fails if there are none.
pub fn narrow(all: &mut AllPuzzles, recipe: &Recipe, target: &Target) -> Result<(), CreateError> {
    let (mut rater, mut seen) = (Rater::new(), BTreeSet::new());
    let has_any = all.retain(|puzzle| {
        let grade = rater.rate(&puzzle.into());
        seen.insert(grade.rating);
        grade.rating <= target.highest && matches!(target.fit(grade, 0), Fit::Within(_))
    });
    let ratings = Vec::from_iter(seen);
    let levels = ratings.chunk_by(|a, b| a.level() == b.level());
    let levels = words::any(levels.map(|it| format!("{} ({})", it[0].level(), words::any(it))));
    if has_any { Ok(()) } else { Err(recipe.impossible(format_args!("it can only be {levels}"))) }
}

/// The refusal for a search that has spent its budget. It may have come across a puzzle that was on
/// target but for its `clues`, or one whose `rating` was too low.
pub(super) fn spent(
    recipe: &Recipe,
    clues: Option<(usize, usize)>,
    rating: Option<Rating>,
) -> CreateError {
    let advice = "ask for a wider range";
    recipe.not_found(match (clues, rating) {
        (Some((_, clues)), _) => format!("the nearest had {clues} clues"),
        (None, Some(rating)) => {
            format!("the nearest below was rated {rating}; {advice}, or for {}", rating.level())
        }
        (None, None) if recipe.minimal => {
            "all were harder; one that is not minimal can be easy, medium or hard".to_owned()
        }
        (None, None) => format!("all were harder; {advice}"),
    })
}
