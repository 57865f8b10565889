//! A sandwich as a player sees it: where its two crusts go, and which digits fill it.

use smallvec::SmallVec;

use super::Masks;
use crate::{
    grid::Shape,
    rules::constraint::{Mask, digit_sets},
};

/// A sandwich whose places are a whole row or column, in order.
pub struct Sandwich {
    /// The lowest digit and the highest.
    crusts: [Mask; 2],
    /// For each number of cells, the sets of so many other digits that make the total.
    fillings: Vec<Vec<Mask>>,
}

/// Two places that the crusts can take, and the sets of digits that can lie between them.
pub struct Way {
    pub ends: [usize; 2],
    pub fillings: SmallVec<[Mask; 8]>,
}

impl Sandwich {
    pub fn new(total: u32, shape: Shape) -> Self {
        let (size, first) = (shape.size(), i64::from(*shape.numbers().start()));
        // With the lowest digit gone, the second counts as 1.
        let of_length = |count: usize| {
            let sets = digit_sets(size - 2, count, i64::from(total) - first * count as i64);
            sets.into_iter().map(|set| set << 1).collect()
        };
        Self { crusts: [1, 1 << (size - 1)], fillings: (0..size - 1).map(of_length).collect() }
    }

    pub fn crusts(&self) -> Mask {
        self.crusts[0] | self.crusts[1]
    }

    /// The digits that are no crust.
    fn others(&self) -> Mask {
        self.crusts[1] - 2
    }

    /// The numbers of cells that can make the total.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        (0..self.fillings.len()).filter(|&length| !self.fillings[length].is_empty())
    }

    /// `masks` with no more than a player sees without pencil marks: the digits that are in place,
    /// and where the crusts can go.
    pub fn at_a_glance(&self, masks: &[Mask]) -> Masks {
        let is_open = |mask: Mask| !mask.is_power_of_two() && mask & self.others() != 0;
        masks.iter().map(|&mask| if is_open(mask) { mask | self.others() } else { mask }).collect()
    }

    /// The crusts that the cell with `own` candidates can hold, if the one with `other` has the other.
    fn facing(&self, own: Mask, other: Mask) -> Mask {
        let [low, high] = self.crusts;
        own & ((low * Mask::from(other & high != 0)) | (high * Mask::from(other & low != 0)))
    }

    pub fn ways<'a>(&'a self, masks: &'a [Mask]) -> impl Iterator<Item = Way> {
        let starts = (0..masks.len()).filter(|&start| masks[start] & self.crusts() != 0);
        let pairs = starts.flat_map(|start| self.lengths().map(move |it| [start, start + it + 1]));
        pairs.filter_map(|ends @ [start, end]| {
            if self.facing(masks[start], *masks.get(end)?) == 0 {
                return None;
            }
            let (inside, outside) = (&masks[start + 1..end], masks[..start].iter());
            let fits = |&set: &Mask| {
                can_hold(inside.iter(), set)
                    && can_hold(outside.clone().chain(&masks[end + 1..]), self.others() & !set)
            };
            let fillings: SmallVec<_> =
                self.fillings[inside.len()].iter().copied().filter(fits).collect();
            (!fillings.is_empty()).then_some(Way { ends, fillings })
        })
    }

    /// Keeps the digits that some way has room for. Returns whether there is any way.
    pub fn narrow(&self, masks: &mut [Mask]) -> bool {
        let mut kept = Masks::from_elem(0, masks.len());
        for Way { ends: [start, end], fillings } in self.ways(masks) {
            let inside = fillings.iter().fold(0, |all, set| all | set);
            let outside = fillings.iter().fold(0, |all, set| all | self.others() & !set);
            for (place, kept) in kept.iter_mut().enumerate() {
                *kept |= match place {
                    _ if place == start => self.facing(masks[start], masks[end]),
                    _ if place == end => self.facing(masks[end], masks[start]),
                    _ if (start..end).contains(&place) => inside,
                    _ => outside,
                };
            }
        }
        masks.iter_mut().zip(kept).for_each(|(mask, kept)| *mask &= kept);
        !masks.contains(&0)
    }
}

/// Whether each cell has a digit of `set`, and each of those digits a cell.
#[inline]
fn can_hold<'a>(mut masks: impl Iterator<Item = &'a Mask>, set: Mask) -> bool {
    let seen = masks.try_fold(0, |seen, mask| (mask & set != 0).then_some(seen | mask));
    seen.is_some_and(|seen| set & !seen == 0)
}
