//! What one clue shows by itself.

use super::Visit;
use crate::{
    logic::{
        Position, Rating, Step, Technique,
        bits::{bit, count, first, is_one, members},
        clues::{Clue, Cover, Form, Implied, Masks, Motif, Origin, undecided},
        rung::{ClueInPlay, Effort},
        step::{Argument, List, Use},
    },
    rules::constraint::Mask,
    sort,
};

impl Effort {
    /// Whether `clue` is one for `technique`, and can ever be within this effort.
    pub fn may_suit(self, clue: &Clue, technique: Technique) -> bool {
        use Technique::*;
        let is_its_own = match (&clue.origin, technique) {
            (Origin::Implied(Implied { cover: Cover::Sums(_), .. }), it) => it == InniesOuties,
            (Origin::Implied(_), it) => it == Leftovers,
            (_, RuleSingle | RuleCases) => clue.is_drawn(),
            (_, RulePointing) => true,
            (_, HighLow) => matches!(clue.motif, Motif::Whisper(_)),
            (_, it) => match (&clue.motif, clue.form) {
                (Motif::Renban, _) => it == RenbanDigits,
                (Motif::Sandwich(_), _) => it == Sandwich,
                (Motif::Product(_), _) | (_, Form::Combination) => it == CageCombination,
                (_, Form::Sum) => it == SumBounds,
                (_, Form::Pair | Form::Star(_)) => it == DotPair,
                (_, Form::Line) => it == LineBounds,
                (_, Form::Other) => it == RuleElimination,
            },
        };
        is_its_own && clue.houses().len() <= self.houses
    }

    /// The clue that has this `number`, if it is within this effort now.
    #[inline]
    pub fn admit(
        self,
        position: &Position,
        number: usize,
        rung: (Technique, Rating),
    ) -> Option<ClueInPlay<'_>> {
        let clue = &position.tables().clues.all()[number];
        let holes = clue.holes(position).count();
        let empty_cells = match clue.form {
            Form::Pair if rung.0 == Technique::DotPair => 0,
            Form::Star(centre) => usize::from(position.is_hole(centre)),
            _ => holes,
        };
        if holes == 0 || empty_cells > self.cells {
            return None;
        }
        let play = ClueInPlay::new(position, number, rung);
        let has_few_combinations = || match clue.form {
            Form::Combination => clue.combinations(&play.masks).nth(self.combinations).is_none(),
            Form::Pair => count(clue.candidates(position)) == 2,
            _ => match &clue.motif {
                Motif::Sandwich(sandwich) if rung.0 == Technique::Sandwich => {
                    sandwich.ways(&play.masks).nth(self.combinations).is_none()
                }
                Motif::Product(product) => {
                    product.ways(&play.masks).nth(self.combinations).is_none()
                }
                _ => false,
            },
        };
        (self.combinations == usize::MAX || has_few_combinations()).then_some(play)
    }
}

impl<'a> ClueInPlay<'a> {
    #[inline]
    pub fn new(position: &'a Position, number: usize, rung: (Technique, Rating)) -> Self {
        let (clue, (technique, rating)) = (&position.tables().clues.all()[number], rung);
        Self { position, clue, masks: clue.masks(position), number, technique, rating }
    }

    /// A step that uses the clue in this way, as yet with no effect.
    pub fn step(&self, how: Use, cells: &[usize], digits: u64) -> Option<Step> {
        let Self { position, clue, rating, .. } = *self;
        // Anything follows from a cage that cannot be filled, and none of it can be put in words.
        if clue.form == Form::Combination {
            clue.combinations(&self.masks).next()?;
        } else if let Motif::Product(product) = &clue.motif {
            product.ways(&self.masks).next()?;
        }
        let step = Step::new(self.technique, digits).in_houses(clue.houses().iter().copied());
        let (cells, argument) =
            (position.names(cells.iter().copied()), Argument::Clue(self.number, how));
        Some(Step { rating, cells, argument, ..step })
    }

    /// The step that says what `keep` removes from the clue.
    fn filter(&self, how: Use, keep: fn(&Clue, &mut [Mask]) -> bool) -> Option<Step> {
        let mut kept = self.masks.clone();
        keep(self.clue, &mut kept).then(|| self.keeping(how, &kept))?
    }

    /// The step that leaves the clue only the `kept` candidates. If that decides its last cell, the
    /// step fills it.
    pub fn keeping(&self, how: Use, kept: &[Mask]) -> Option<Step> {
        let (position, clue) = (self.position, self.clue);
        let is_single = self.technique == Technique::RuleSingle;
        if (*kept == *self.masks && !is_single) || kept.contains(&0) {
            return None;
        }
        let places = clue.cells.iter().zip(kept).filter(|it| position.is_hole(*it.0));
        let holes: List<_> = places.map(|(&cell, &kept)| (cell, u64::from(kept))).collect();
        let digits = holes.iter().fold(0, |all, hole| all | hole.1);
        let mut step = self.step(how, &clue.cells, digits)?;
        match holes[..] {
            [(cell, kept)] if is_one(kept) => {
                step.placement = Some(position.tables().candidate(cell, first(kept)));
            }
            _ => {
                let lost = |&(cell, kept): &(usize, u64)| position.candidates_in([cell], !kept);
                step.removals = holes.iter().flat_map(lost).collect();
            }
        }
        (step.placement.is_some() || !step.removals.is_empty()).then_some(step)
    }

    /// The step that follows if the clue cannot do without `digit` in one of `cells`: the digit leaves
    /// the cells that see them all, or goes in if there is just one.
    fn needing(&self, digit: usize, cells: &[usize]) -> Option<Step> {
        let position = self.position;
        let (placement, removals) = match *cells {
            [cell] if position.digits(cell) == bit(digit) => return None,
            [cell] => (Some(position.tables().candidate(cell, digit)), List::new()),
            _ => (None, Some(position.seen_by_all(cells, digit)).filter(|it| !it.is_empty())?),
        };
        if !self.clue.fails_without(&self.masks, cells, 1 << digit) {
            return None;
        }
        Some(Step { placement, removals, ..self.step(Use::Needs, cells, bit(digit))? })
    }
}

/// The one digit that completes a clue.
pub fn last_cell(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let ClueInPlay { position, clue, .. } = *play;
    // The digit must owe something to the clue, or this is a naked single.
    let all = position.tables().all() as Mask;
    let mask = |&cell: &usize| if position.is_hole(cell) { all } else { position.mask(cell) };
    let mut masks: Masks = clue.cells.iter().map(mask).collect();
    if !clue.narrow(&mut masks) || undecided(&masks).next().is_some() {
        return None;
    }
    visit(play.filter(Use::Narrowed, Clue::narrow)?)
}

/// A naked single in a cell that a player has pencilled in for the sake of its clue.
pub fn pencilled(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let position = play.position;
    play.clue.cells.iter().filter(|&&cell| is_one(position.digits(cell))).find_map(|&cell| {
        let digit = position.digits(cell);
        let placement = Some(position.tables().candidate(cell, first(digit)));
        visit(Step { placement, ..play.step(Use::Pencilled, &[cell], digit)? })
    })
}

pub fn narrow(play: &ClueInPlay, visit: Visit) -> Option<()> {
    visit(play.filter(Use::Narrowed, Clue::glance)?)
}

/// The digits that are too large or too small for a sum. A step goes no further than the bounds that
/// it states.
pub fn bounds(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let has_many = undecided(&play.masks).nth(2).is_some();
    let bounded = || play.filter(Use::Bounded, Clue::narrow_once);
    if has_many { visit(bounded()?) } else { narrow(play, visit) }
}

/// Where the crusts of a sandwich can go, by the length of its filling and the digits in place.
pub fn crusts(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let Motif::Sandwich(sandwich) = &play.clue.motif else { return None };
    let mut kept = sandwich.at_a_glance(&play.masks);
    sandwich.narrow(&mut kept).then_some(())?;
    for (kept, mask) in kept.iter_mut().zip(&play.masks) {
        let others = if *kept & !sandwich.crusts() == 0 { 0 } else { !sandwich.crusts() };
        *kept = mask & (*kept | others);
    }
    visit(play.keeping(Use::Crusts, &kept)?)
}

/// What the ways to place its crusts, and the sets of digits between them, leave of a sandwich.
pub fn fillings(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let Motif::Sandwich(sandwich) = &play.clue.motif else { return None };
    let mut kept = play.masks.clone();
    sandwich.narrow(&mut kept).then_some(())?;
    visit(play.keeping(Use::Fillings, &kept)?)
}

pub fn try_ways(play: &ClueInPlay, visit: Visit) -> Option<()> {
    visit(play.filter(Use::Tried, Clue::try_ways)?)
}

/// The first that an implied clue offers of all the above, and pointing.
pub fn exhaust(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let tried = || play.filter(Use::Tried, Clue::try_ways);
    let step = (play.filter(Use::Narrowed, Clue::glance))
        .or_else(|| pointings(play).next())
        .or_else(|| (play.clue.form != Form::Other).then(tried)?);
    visit(step?)
}

/// A digit that a clue needs leaves the cells that see all its places there. With one place, it goes in.
pub fn pointing(play: &ClueInPlay, visit: Visit) -> Option<()> {
    // That a whole line needs each digit owes nothing to its sandwich.
    if matches!(play.clue.motif, Motif::Sandwich(_)) {
        return None;
    }
    pointings(play).find_map(visit)
}

fn pointings(play: &ClueInPlay) -> impl Iterator<Item = Step> {
    let ClueInPlay { position, clue, .. } = *play;
    let digits = members(clue.candidates(position));
    digits.filter_map(move |digit| play.needing(digit, &clue.cells_for(digit, position)))
}

/// Likewise, where the clue needs the digit in some few of its places, which a candidate sees.
pub fn partial_pointing(play: &ClueInPlay, visit: Visit) -> Option<()> {
    let (position, clue, tables) = (play.position, play.clue, play.position.tables());
    members(clue.candidates(position)).find_map(|digit| {
        let cells = clue.cells_for(digit, position);
        if cells.len() < 2 || !clue.fails_without(&play.masks, &cells, 1 << digit) {
            return None;
        }
        let onlookers = cells.iter().flat_map(|&cell| position.rivals(cell, digit));
        let seen_by = |onlooker| cells.iter().copied().filter(move |&it| tables.sees(onlooker, it));
        let outside = onlookers.filter(|&onlooker| clue.place(onlooker).is_none());
        let mut sights = Vec::from_iter(outside.map(|it| List::from_iter(seen_by(it))));
        sights.retain(|seen| seen.len() > 1);
        sort::ascending(&mut sights);
        sights.dedup();
        sights.iter().find_map(|seen| visit(play.needing(digit, seen)?))
    })
}
