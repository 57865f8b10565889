//! Sums whose bounds know which cells differ: three cells of a row make at least 1+2+3.

use smallvec::SmallVec;

use crate::rules::constraint::{Index, Mask};

/// Up to this many cells, each is tried as the first of a group.
const FIRST_CELLS_TRIED: usize = 12;

/// The digits, each times the weight of its group, add up to a total.
pub struct Sum {
    pub groups: Vec<Group>,
    pub total: i32,
}

/// Places of one weight that all see each other.
pub struct Group {
    pub places: Vec<Index>,
    pub weight: i32,
}

/// The least and the most that some cells can make.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub least: i32,
    pub most: i32,
    /// The digits that make the least, and those that make the most.
    pub digits: [Mask; 2],
}

impl Sum {
    /// Sorts the `places` into groups, large ones first.
    pub fn new(
        places: &[Index],
        weights: &[i32],
        total: i32,
        sees: impl Fn(Index, Index) -> bool,
    ) -> Self {
        let mut left = Vec::from_iter(places.iter().copied().zip(weights.iter().copied()));
        let grown = |left: &[(Index, i32)], (first, weight): (Index, i32)| {
            let mut places = vec![first];
            for &(place, _) in left.iter().filter(|it| it.1 == weight) {
                if places.iter().all(|&other| sees(place, other)) {
                    places.push(place);
                }
            }
            places.sort_unstable();
            Group { places, weight }
        };
        let mut groups = Vec::new();
        while let Some(group) = (left.iter().take(FIRST_CELLS_TRIED).rev())
            .map(|&first| grown(&left, first))
            .max_by_key(|group| group.places.len())
        {
            left.retain(|it| !group.places.contains(&it.0));
            groups.push(group);
        }
        Self { groups, total }
    }

    /// The groups on one side of the equation: those that are added, or those that are taken away.
    pub fn side(&self, is_added: bool) -> impl Iterator<Item = &Group> + Clone {
        self.groups.iter().filter(move |group| (group.weight > 0) == is_added)
    }

    /// Removes the digits that are too large or too small, whatever the other cells add. Returns
    /// whether the total is still in reach.
    pub fn narrow(&self, masks: &mut [Mask]) -> bool {
        let (mut spans, mut above_least, mut below_most) =
            (SmallVec::<[Span; 12]>::new(), self.total, -self.total);
        for group in &self.groups {
            let Some(span) = group.span(masks) else { return false };
            let ends = [group.weight * span.least, group.weight * span.most];
            above_least -= ends[0].min(ends[1]);
            below_most += ends[0].max(ends[1]);
            spans.push(span);
        }
        if above_least < 0 || below_most < 0 {
            return false;
        }
        self.groups.iter().zip(spans).all(|(group, span)| {
            let (up, down) = match group.weight {
                1 => (above_least, below_most),
                -1 => (below_most, above_least),
                weight @ 1.. => (above_least / weight, below_most / weight),
                weight => (below_most / -weight, above_least / -weight),
            };
            up.min(down) >= span.most - span.least
                || group.keep_within(masks, span.most - down, span.least + up)
        })
    }
}

impl Group {
    /// `None` if the cells have too few digits between them.
    #[inline]
    pub fn span(&self, masks: &[Mask]) -> Option<Span> {
        span(self.places.iter().map(|&place| masks[usize::from(place)]))
    }

    /// Keeps the digits with which the group can make from `least` to `most`.
    fn keep_within(&self, masks: &mut [Mask], least: i32, most: i32) -> bool {
        let up_to = |digit: i32| ((1_u32 << digit.clamp(0, Mask::BITS as i32)) - 1) as Mask;
        self.places.iter().all(|&place| {
            if masks[usize::from(place)].is_power_of_two() {
                return true;
            }
            let others = self.places.iter().filter(|&&other| other != place);
            let Some(rest) = span(others.map(|&it| masks[usize::from(it)])) else { return false };
            masks[usize::from(place)] &= up_to(most - rest.least) & !up_to(least - rest.most - 1);
            masks[usize::from(place)] != 0
        })
    }
}

/// Each undecided cell takes the first free digit from its own lowest up, or from its highest down. The
/// digits that are taken are the same in any order.
#[inline]
fn span(masks: impl Iterator<Item = Mask> + Clone) -> Option<Span> {
    let (mut span, mut open) = (Span::default(), 0);
    let mut take = |low: Mask, high: Mask| {
        span.least += low.trailing_zeros() as i32 + 1;
        span.most += high.trailing_zeros() as i32 + 1;
        span.digits = [span.digits[0] | low, span.digits[1] | high];
        span.digits
    };
    let mut taken = [0; 2];
    for mask in masks.clone() {
        if mask.is_power_of_two() { taken = take(mask, mask) } else { open |= mask }
    }
    for mask in masks.filter(|mask| !mask.is_power_of_two()) {
        let above = open & !taken[0] & (mask | mask.wrapping_neg());
        let below = open & !taken[1] & Mask::MAX.checked_shr(mask.leading_zeros())?;
        let high = 1 << below.checked_ilog2()?;
        taken = take(1 << (above & above.wrapping_neg()).checked_ilog2()?, high);
    }
    Some(span)
}
