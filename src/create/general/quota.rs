//! The numbers of clues that a recipe accepts, and whether its symmetry can make them up.

use std::ops::RangeInclusive;

use super::dig::Dig;
use crate::{
    create::{CreateError, Random, Recipe},
    grid::{Cell, Shape, Symmetry},
};

/// A stock of orbits. Under any one symmetry, all that have several cells are of one length.
#[derive(Clone, Copy, Debug, Default)]
struct Stock {
    lone: usize,
    long: usize,
    long_len: usize,
}

impl Stock {
    fn of(lengths: impl Iterator<Item = usize>) -> Self {
        lengths.fold(Self::default(), |stock, len| match len {
            1 => Self { lone: stock.lone + 1, ..stock },
            _ => Self { long: stock.long + 1, long_len: len, ..stock },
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
    stock: Stock,
}

impl Quota {
    /// Fails if no puzzle with these `orbits` can have an accepted number of clues.
    pub fn new(recipe: &Recipe, orbits: &[Vec<Cell>]) -> Result<Self, CreateError> {
        let (shape, fewest) = (recipe.shape, fewest_clues(recipe.shape));
        let asked = recipe.clue_range();
        let range = fewest.max(*asked.start())..=shape.cell_count().min(*asked.end());
        let stock = Stock::of(orbits.iter().map(Vec::len));
        if stock.can_bring(0, &range) {
            return Ok(Self { range, stock });
        }
        let possible = (fewest..=shape.cell_count()).filter(|&n| stock.can_bring(0, &(n..=n)));
        let below = possible.clone().rfind(|count| count < asked.start());
        let above = possible.clone().find(|count| count > asked.end());
        let remedy = match (below, above) {
            (Some(below), Some(above)) => format!("the symmetry allows {below} or {above}"),
            (Some(most), None) => format!("it has {most} at most"),
            (None, _) => format!("it needs {} at least", above.unwrap_or(fewest)),
        };
        Err(CreateError::Unmet(format!("there is no {}: {remedy}", describe(recipe, "puzzle"))))
    }

    /// Whether an accepted puzzle can have an orbit of this length. Under a rotation, the number of
    /// clues may rule out the centre.
    pub fn admits(&self, len: usize) -> bool {
        len > 1 || self.stock.lone > 1 || self.stock.without(len).can_bring(len, &self.range)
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
        let mut stock = Stock::of(dig.holes.iter().map(|orbit| orbit.clues().len()));
        random.shuffle(&mut dig.holes);
        dig.given.extend(dig.holes.extract_if(.., |orbit| {
            let len = orbit.clues().len();
            stock = stock.without(len);
            let fits = count < *self.range.start() && stock.can_bring(count + len, &self.range);
            count += if fits { len } else { 0 };
            fits
        }));
    }
}

/// No puzzle has fewer clues. Beyond the sizes where the true minimum is known, this says only that
/// two digits which are never given could be swapped.
fn fewest_clues(shape: Shape) -> usize {
    match shape.size() {
        4 => 4,
        6 => 8,
        9 => 17,
        size => size - 1,
    }
}

/// What `recipe` asks for, as in `minimal 6x6 puzzle with mirror symmetry and 9 to 11 clues`.
pub(in crate::create) fn describe(recipe: &Recipe, noun: &str) -> String {
    let symmetry = Some(recipe.symmetry).filter(|&symmetry| symmetry != Symmetry::None);
    let symmetry = symmetry.map(|symmetry| format!("{symmetry} symmetry"));
    let clues = recipe.clues.as_ref().map(|range| match (range.start(), range.end()) {
        (1, 1) => "1 clue".to_owned(),
        (min, max) if min == max => format!("{min} clues"),
        (min, max) => format!("{min} to {max} clues"),
    });
    let difficulty = recipe.difficulty.map(|difficulty| format!("difficulty {difficulty}"));
    let technique = recipe.technique.map(|technique| format!("technique {technique}"));
    let demands = [symmetry, clues, difficulty, technique].into_iter().flatten();
    let demands = Vec::from_iter(demands).join(" and ");
    let minimal = if recipe.is_minimal() { "minimal " } else { "" };
    let with = if demands.is_empty() { "" } else { " with " };
    format!("{minimal}{} {noun}{with}{demands}", recipe.shape)
}
