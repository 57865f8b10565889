//! A problem as a row of steps, each of which takes one of its options or none.
//!
//! Between two steps, a *state* says all that earlier choices mean for later ones. It has a
//! [field](super::fields) for each item on the *frontier*: those with options on both sides. An item
//! that leaves the frontier gives its bits to the next that enters, so a state is a word or two
//! however long the problem is. The first state is all zeros, and so is the only last one.

use std::ops::Range;

use super::fields::{Field, Fields};
use crate::{Item, Matrix, OptionId, transpose::Transpose};

/// The most words in a state.
pub(super) const MAX_WORDS: usize = 16;

/// The steps for one order of the options.
pub(super) struct Plan {
    /// The words in a state.
    pub words: usize,
    pub steps: Vec<Step>,
    pub order: Vec<OptionId>,
    /// These hold `words` for each step.
    borders: Vec<Border>,
    /// These hold `words` for each option of `order`.
    conflicts: Vec<u64>,
    changes: Vec<Change>,
    floors: Vec<Floor>,
}

/// Options that exclude each other, as they share an item that is covered at most once.
pub(super) struct Step {
    /// Their places in the order.
    pub options: Range<usize>,
    floors: Range<usize>,
    /// The entropy of the frontier after the step.
    pub entropy: f64,
}

/// What a step does to one word of a state, whichever option it takes.
#[derive(Clone, Copy, Default)]
struct Border {
    /// The first values of the fields that enter.
    enters: u64,
    /// The bits that conflict with all its options.
    blocks: u64,
    /// The bits of items that must be covered by now.
    requires: u64,
    /// The fields that leave.
    leaves: u64,
}

#[derive(Clone, Copy, Default)]
struct Change {
    set: u64,
    add: u64,
}

/// The least that a counter must show for the later options to bring it to its minimum.
struct Floor {
    word: usize,
    mask: u64,
    least: u64,
}

impl Plan {
    /// Returns `None` if the frontier does not fit in [`MAX_WORDS`]. Each item must have as many
    /// options as it needs.
    pub fn new(
        matrix: &Matrix,
        transpose: &Transpose,
        fields: &Fields,
        order: Vec<OptionId>,
    ) -> Option<Self> {
        debug_assert_eq!(order.len(), matrix.option_count());
        let items = 0..matrix.item_count() as Item;
        let mut left = Vec::from_iter(items.map(|item| transpose.options_of(item).len() as u32));
        let groups = exclusive_groups(matrix, fields, &order);
        let (places, words) = place_fields(matrix, fields, &order, &groups, left.clone())?;
        let mut plan = Self {
            words,
            steps: Vec::with_capacity(groups.len()),
            borders: vec![Border::default(); groups.len() * words],
            conflicts: vec![0; order.len() * words],
            changes: vec![Change::default(); order.len() * words],
            floors: Vec::new(),
            order,
        };
        let (mut entropy, mut touched) = (0.0, Vec::new());
        for options in groups {
            let borders = &mut plan.borders[plan.steps.len() * words..][..words];
            for index in options.clone() {
                for entry in matrix.entries_of(plan.order[index]) {
                    let item = matrix.entries()[entry];
                    let (Place { word, shift }, field) = (places[item as usize], fields.of(item));
                    let effect = fields.effect(item, matrix.colour(entry));
                    plan.conflicts[index * words + word] |= effect.conflict << shift;
                    plan.changes[index * words + word].set |= effect.set << shift;
                    plan.changes[index * words + word].add |= effect.add << shift;
                    if left[item as usize] as usize == transpose.options_of(item).len() {
                        borders[word].enters |= field.bias() << shift;
                        entropy += field.entropy();
                    }
                    left[item as usize] -= 1;
                    touched.push(item);
                }
            }
            for (word, border) in borders.iter_mut().enumerate() {
                let conflicts = options.clone().map(|index| plan.conflicts[index * words + word]);
                border.blocks = conflicts.fold(!0, |all, one| all & one);
            }
            touched.sort_unstable();
            touched.dedup();
            let first_floor = plan.floors.len();
            for item in touched.drain(..) {
                let (Place { word, shift }, field) = (places[item as usize], fields.of(item));
                let mask = field.mask() << shift;
                match (field, matrix.multiplicity(item).min.saturating_sub(left[item as usize])) {
                    (_, 0) => {}
                    (Field::Counter { .. }, uses) => {
                        let least = (field.bias() + u64::from(uses)) << shift;
                        plan.floors.push(Floor { word, mask, least });
                    }
                    _ => borders[word].requires |= mask,
                }
                if left[item as usize] == 0 {
                    borders[word].leaves |= mask;
                    entropy -= field.entropy();
                }
            }
            plan.steps.push(Step { options, floors: first_floor..plan.floors.len(), entropy });
        }
        Some(plan)
    }

    /// Step `index`, ready to be taken. `words` is [`Self::words`], which a caller may know as a
    /// constant.
    #[inline(always)]
    pub fn moves(&self, index: usize, words: usize) -> Moves<'_> {
        debug_assert_eq!(words, self.words);
        let Step { options, floors, .. } = &self.steps[index];
        Moves {
            options: &self.order[options.clone()],
            borders: &self.borders[index * words..][..words],
            conflicts: &self.conflicts[options.start * words..options.end * words],
            changes: &self.changes[options.start * words..options.end * words],
            floors: &self.floors[floors.clone()],
        }
    }
}

/// The ways through one step.
pub(super) struct Moves<'p> {
    pub options: &'p [OptionId],
    borders: &'p [Border],
    conflicts: &'p [u64],
    changes: &'p [Change],
    floors: &'p [Floor],
}

impl Moves<'_> {
    /// Shows `visit` each state that `state` leads to, with the option taken if there is one.
    #[inline(always)]
    pub fn each(&self, state: &[u64], mut visit: impl FnMut(Option<OptionId>, &[u64])) {
        let words = self.borders.len();
        let (mut before, mut after) = ([0; MAX_WORDS], [0; MAX_WORDS]);
        let (before, after) = (&mut before[..words], &mut after[..words]);
        let mut blocked = 0;
        for (word, border) in self.borders.iter().enumerate() {
            before[word] = state[word] | border.enters;
            blocked |= before[word] & border.blocks;
        }
        after.copy_from_slice(before);
        if self.close(after) {
            visit(None, after);
        }
        if blocked != 0 {
            return;
        }
        for (chunk, conflicts) in self.conflicts.chunks(64 * words).enumerate() {
            // Which options fit cannot be predicted, so all are tested without a branch.
            let mut fitting = 0_u64;
            for (index, conflict) in conflicts.chunks_exact(words).enumerate() {
                let clash = (0..words).fold(0, |any, word| any | before[word] & conflict[word]);
                fitting |= u64::from(clash == 0) << index;
            }
            for index in crate::bits::members(fitting) {
                let index = 64 * chunk + index;
                for (word, change) in self.changes[index * words..][..words].iter().enumerate() {
                    after[word] = (before[word] | change.set) + change.add;
                }
                if self.close(after) {
                    visit(Some(self.options[index]), after);
                }
            }
        }
    }

    /// Forgets the items that leave. Returns whether all items have had what they need by now.
    #[inline(always)]
    fn close(&self, state: &mut [u64]) -> bool {
        let mut lacks = self.floors.iter().any(|f| state[f.word] & f.mask < f.least);
        for (word, border) in state.iter_mut().zip(self.borders) {
            lacks |= !*word & border.requires != 0;
            *word &= !border.leaves;
        }
        !lacks
    }
}

/// Cuts `order` into the longest runs whose options all share an item that is covered at most once.
fn exclusive_groups(matrix: &Matrix, fields: &Fields, order: &[OptionId]) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    // For each item, where the latest unbroken run of options that cover it starts and ends.
    let mut runs = vec![0..0; matrix.item_count()];
    for (index, &option) in order.iter().enumerate() {
        let mut earliest = index;
        for &item in matrix.items_of(option).iter().filter(|&&i| fields.of(i) == Field::Once) {
            let run = &mut runs[item as usize];
            *run = if run.end == index { run.start } else { index }..index + 1;
            earliest = earliest.min(run.start);
        }
        match groups.last_mut() {
            Some(group) if earliest <= group.start => group.end += 1,
            _ => groups.push(index..index + 1),
        }
    }
    groups
}

#[derive(Clone, Copy, Default)]
struct Place {
    word: usize,
    shift: u32,
}

/// Gives each field the first free bits as it enters. Returns their places, and the words used.
/// `left` holds the number of each item's options.
fn place_fields(
    matrix: &Matrix,
    fields: &Fields,
    order: &[OptionId],
    groups: &[Range<usize>],
    mut left: Vec<u32>,
) -> Option<(Vec<Place>, usize)> {
    let mut places = vec![None; matrix.item_count()];
    let (mut free, mut words) = ([u64::MAX; MAX_WORDS], 1);
    for group in groups {
        let items = || order[group.clone()].iter().flat_map(|&option| matrix.items_of(option));
        for &item in items() {
            if places[item as usize].is_none() {
                let field = fields.of(item);
                let place = free.iter().enumerate().find_map(|(word, &free)| {
                    let starts = (0..field.width()).fold(!0, |starts, bit| starts & free >> bit);
                    (starts != 0).then(|| Place { word, shift: starts.trailing_zeros() })
                })?;
                free[place.word] ^= field.mask() << place.shift;
                words = words.max(place.word + 1);
                places[item as usize] = Some(place);
            }
        }
        for &item in items() {
            left[item as usize] -= 1;
            if let (0, Some(place)) = (left[item as usize], places[item as usize]) {
                free[place.word] |= fields.of(item).mask() << place.shift;
            }
        }
    }
    Some((places.into_iter().map(Option::unwrap_or_default).collect(), words))
}
