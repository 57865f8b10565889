//! The numbers of clues that a recipe accepts, and whether its symmetry can make them up.

use std::ops::RangeInclusive;

use super::dig::Dig;
use crate::{
    create::{CreateError, Random, Recipe},
    grid::Cell,
};

/// How many orbits there are of each length. Under any one symmetry, all that have several cells are of one length.
#[derive(Clone, Copy, Debug, Default)]
struct OrbitCounts {
    lone: usize,
    long: usize,
    long_len: usize,
}

impl OrbitCounts {
    fn of(lengths: impl Iterator<Item = usize>) -> Self {
        lengths.fold(Self::default(), |counts, len| match len {
            1 => Self { lone: counts.lone + 1, ..counts },
            _ => Self { long: counts.long + 1, long_len: len, ..counts },
        })
    }

    fn without(self, len: usize) -> Self {
        match len {
            1 => Self { lone: self.lone - 1, ..self },
            _ => Self { long: self.long - 1, ..self },
        }
    }

    /// Whether some of these orbits bring `count` clues to a number in `range`.
    fn can_bring(self, count: usize, range: &RangeInclusive<usize>) -> bool {
        (0..=self.long)
            .map(|long| count + long * self.long_len)
            .any(|count| count.max(*range.start()) <= (count + self.lone).min(*range.end()))
    }
}

/// The numbers of clues that a recipe accepts.
#[derive(Clone, Debug)]
pub(in crate::create) struct Quota {
    pub range: RangeInclusive<usize>,
    orbits: OrbitCounts,
}

impl Quota {
    /// Fails if no puzzle with these `orbits` can have an accepted number of clues.
    pub fn new(recipe: &Recipe, orbits: &[Vec<Cell>]) -> Result<Self, CreateError> {
        let (shape, fewest) = (recipe.shape, fewest_clues(recipe));
        let asked = recipe.clue_range();
        let range = fewest.max(*asked.start())..=shape.live_count().min(*asked.end());
        let orbits = OrbitCounts::of(orbits.iter().map(Vec::len));
        if orbits.can_bring(0, &range) {
            return Ok(Self { range, orbits });
        }
        let possible = (fewest..=shape.live_count()).filter(|&n| orbits.can_bring(0, &(n..=n)));
        let below = possible.clone().rfind(|count| count < asked.start());
        let above = possible.clone().find(|count| count > asked.end());
        let remedy = match (below, above) {
            (Some(below), Some(above)) => format!("the symmetry allows {below} or {above}"),
            (Some(most), None) => format!("it has {most} at most"),
            (None, _) => format!("it needs {} at least", above.unwrap_or(fewest)),
        };
        Err(recipe.impossible(remedy))
    }

    /// Whether an accepted puzzle can have an orbit of this length. Under a rotation, the number of
    /// clues may rule out the centre.
    pub fn admits(&self, len: usize) -> bool {
        len > 1 || self.orbits.lone > 1 || self.orbits.without(len).can_bring(len, &self.range)
    }

    /// How many clues `dig` is away from the range.
    pub fn distance(&self, dig: &Dig) -> usize {
        let count = dig.clue_count();
        self.range.start().saturating_sub(count) + count.saturating_sub(*self.range.end())
    }

    /// Gives random orbits back until `dig` is in the range, if that can be done.
    pub fn top_up(&self, dig: &mut Dig, random: &mut Random) {
        let mut count = dig.clue_count();
        if count >= *self.range.start() {
            return;
        }
        let mut orbits = OrbitCounts::of(dig.holes.iter().map(|orbit| orbit.clues().len()));
        random.shuffle(&mut dig.holes);
        dig.given.extend(dig.holes.extract_if(.., |orbit| {
            let len = orbit.clues().len();
            orbits = orbits.without(len);
            let fits = count < *self.range.start() && orbits.can_bring(count + len, &self.range);
            count += if fits { len } else { 0 };
            fits
        }));
    }
}

/// A lower bound on the clues of a puzzle. A variant may need none. Where the true minimum is unknown,
/// all digits but one must be given, since two that are not could be swapped.
pub(in crate::create) fn fewest_clues(recipe: &Recipe) -> usize {
    match recipe.shape.size() {
        _ if !recipe.is_classic() => 0,
        4 => 4,
        6 => 8,
        9 => 17,
        size => size - 1,
    }
}
