//! A product whose digits may repeat, as a player sees it: a short list of ways to factor it.

use smallvec::SmallVec;

use crate::{
    bits::members,
    rules::{ArithmeticCage, constraint::Mask},
};

/// A longer cage has too many ways to list.
const MOST_CELLS: usize = 5;

/// One digit for each of some places, as a bit, smallest first.
pub type Factors = SmallVec<[Mask; MOST_CELLS]>;

pub struct Product {
    /// Each way to factor it, with the set of its digits.
    ways: Vec<(Factors, Mask)>,
    /// For each place, a bit for each earlier one that it sees.
    seen: [u8; MOST_CELLS],
}

impl Product {
    /// Its `rivals` are the pairs of places that see each other, the earlier first.
    pub fn new(cage: &ArithmeticCage, size: usize, rivals: &[[usize; 2]]) -> Option<Self> {
        (cage.cells.len() <= MOST_CELLS).then_some(())?;
        let (mut ways, mut seen) = (Vec::new(), [0; MOST_CELLS]);
        rivals.iter().for_each(|&[earlier, later]| seen[later] |= 1 << earlier);
        cage.choices(size, true, &mut |digits| {
            let factors = Factors::from_iter(digits.iter().map(|digit| 1 << (digit - 1)));
            let set = factors.iter().fold(0, |all, digit| all | digit);
            ways.push((factors, set));
        });
        Some(Self { ways, seen })
    }

    /// The ways that the candidates have room for.
    pub fn ways<'p>(&'p self, masks: &'p [Mask]) -> impl Iterator<Item = &'p Factors> {
        let any = masks.iter().fold(0, |all, mask| all | mask);
        let fits = move |(factors, set): &&(Factors, Mask)| {
            set & !any == 0 && self.can_lay(&mut factors.clone(), 0, masks)
        };
        self.ways.iter().filter(fits).map(|way| &way.0)
    }

    /// Whether the `factors` from `place` on have an order that suits their places.
    fn can_lay(&self, factors: &mut [Mask], place: usize, masks: &[Mask]) -> bool {
        let Some(&mask) = masks.get(place) else { return true };
        let mut open =
            members(u64::from(self.seen[place])).fold(mask, |all, at| all & !factors[at]);
        (place..factors.len()).any(|at| {
            if factors[at] & open == 0 {
                return false;
            }
            open &= !factors[at];
            factors.swap(place, at);
            let fits = self.can_lay(factors, place + 1, masks);
            factors.swap(place, at);
            fits
        })
    }

    /// What is left of `factors` beside the digits of the places that are decided.
    pub fn rest(factors: &Factors, masks: impl Iterator<Item = Mask>) -> Factors {
        let mut rest = factors.clone();
        for mask in masks {
            rest.iter().position(|&factor| factor == mask).map(|at| rest.remove(at));
        }
        rest
    }

    /// Leaves the undecided places the digits that some way still needs. Returns whether any way fits.
    pub fn narrow(&self, masks: &mut [Mask]) -> bool {
        let rests = self.ways(masks).map(|way| Self::rest(way, masks.iter().copied()));
        let sets = rests.map(|rest| rest.iter().fold(0, |all, digit| all | digit));
        let Some(kept) = sets.reduce(|all, set| all | set) else { return false };
        masks.iter_mut().filter(|mask| !mask.is_power_of_two()).for_each(|mask| *mask &= kept);
        true
    }
}
