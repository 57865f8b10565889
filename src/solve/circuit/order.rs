//! Which item to branch on: the one with the fewest options for the conflicts that it has been in.

use super::{build::Circuit, sweep::is_empty};
use crate::{bits::members, cover::lanes::Word, rules::WideSet};

/// Items with more options than this count as having this many.
const MOST_OPTIONS: usize = 8;
/// Ranking takes about as long as a round, so it is done only after this many.
const ROUNDS_A_RANKING: u64 = 8;
/// A rule of the puzzle's own starts with this many conflicts, and a house with one.
const FIRST_CONFLICTS: u64 = 3;

/// How one tree weighs the items. No style suits every puzzle, so trees take them in turn.
#[derive(Clone, Copy)]
struct Style {
    /// What a group counts for, and a digit's places in a house, where a cell counts for 1.
    group: f32,
    place: f32,
    /// The powers, in halves, of the share of its guesses that failed and of its number of options.
    failures: u8,
    options: u8,
}

const STYLES: [Style; 6] = [
    Style { group: 1.0, place: 1.0, failures: 2, options: 2 },
    Style { group: 2.0, place: 0.0, failures: 0, options: 3 },
    Style { group: 2.0, place: 1.0, failures: 1, options: 2 },
    Style { group: 1.0, place: 2.0, failures: 2, options: 2 },
    Style { group: 2.0, place: 1.0, failures: 0, options: 3 },
    Style { group: 1.0, place: 0.0, failures: 1, options: 2 },
];

#[derive(Clone)]
pub(super) struct Order<'c> {
    circuit: &'c Circuit,
    style: Style,
    /// For each of the circuit's scopes, the lanes that its constraint has ended.
    pub conflicts: Vec<u64>,
    /// For each item, the guesses at it, and how many of them failed at once.
    guesses: Vec<[u64; 2]>,
    /// Each item with each number of options that it may have, the best first.
    ranking: Vec<Entry>,
    rounds: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    rank: u32,
    count: u16,
    item: u16,
}

impl<'c> Order<'c> {
    pub fn new(circuit: &'c Circuit) -> Self {
        let Circuit { items, scopes, houses, .. } = circuit;
        let entries = |(options, item): (&Vec<_>, u16)| {
            (2..=options.len().min(MOST_OPTIONS) as u16).map(move |count| Entry {
                rank: 0,
                count,
                item,
            })
        };
        let mut conflicts = vec![FIRST_CONFLICTS; scopes.len() - houses.len()];
        conflicts.resize(scopes.len(), 1);
        Self {
            circuit,
            style: STYLES[0],
            conflicts,
            guesses: vec![[2, 1]; items.len()],
            ranking: items.iter().zip(0..=u16::MAX).flat_map(entries).collect(),
            rounds: 0,
        }
    }

    /// All that this order has learnt, in the style of tree `number`.
    pub fn for_tree(&self, number: u64) -> Self {
        let mut order = Self { style: STYLES[number as usize % STYLES.len()], ..self.clone() };
        order.rank();
        order
    }

    #[inline]
    pub fn note_guess(&mut self, item: usize, has_failed: bool) {
        self.guesses[item][0] += 1;
        self.guesses[item][1] += u64::from(has_failed);
    }

    pub fn end_round(&mut self) {
        self.rounds += 1;
        if self.rounds.is_multiple_of(ROUNDS_A_RANKING) {
            self.rank();
        }
    }

    fn rank(&mut self) {
        // Unlike `powf`, these operations give the same bits on every machine, and so the same tree.
        let power =
            |base: f32, halves: u8| (0..halves).fold(1.0, |product, _| product * base).sqrt();
        let (style, mut scores) = (self.style, self.blame());
        for (score, &[tried, failed]) in scores.iter_mut().zip(&self.guesses) {
            *score *= power(failed as f32 / tried as f32, style.failures);
        }
        let costs: [f32; MOST_OPTIONS + 1] =
            std::array::from_fn(|count| power(count as f32, style.options));
        for Entry { rank, count, item } in &mut self.ranking {
            *rank = !(scores[usize::from(*item)] / costs[usize::from(*count)]).to_bits();
        }
        self.ranking.sort_unstable_by_key(|entry| {
            u64::from(entry.rank) << 32 | u64::from(entry.count) << 16 | u64::from(entry.item)
        });
    }

    /// For each item, the conflicts that its cells have been in on average, as the style weighs them.
    fn blame(&self) -> Vec<f32> {
        let Circuit { size, scopes, groups, houses, .. } = self.circuit;
        let mut cells = vec![0.0; self.circuit.cell_count];
        for (scope, &conflicts) in scopes.iter().zip(&self.conflicts) {
            scope.iter().for_each(|cell| cells[usize::from(cell)] += conflicts as f32);
        }
        let mean = |scope: &WideSet| {
            scope.iter().map(|cell| cells[usize::from(cell)]).sum::<f32>() / scope.len() as f32
        };
        let groups = scopes[..groups.len()].iter().map(|group| mean(group) * self.style.group);
        let places = (scopes[scopes.len() - houses.len()..].iter())
            .flat_map(|house| std::iter::repeat_n(mean(house) * self.style.place, *size));
        cells.iter().copied().chain(groups).chain(places).collect()
    }

    /// Writes, for each lane in `open`, one more than its best open item in binary to `choice`.
    #[inline(always)]
    pub fn choose<W: Word>(
        &self,
        planes: &[W],
        mut open: W,
        counts: &mut Vec<W>,
        choice: &mut [W],
    ) {
        let (zero, items) = (open.repeat(0), &self.circuit.items);
        // Where each item's counts start, once they are needed.
        let mut starts = vec![None; items.len()];
        counts.clear();
        for entries in self.ranking.chunks(16) {
            if is_empty(open) {
                break;
            }
            for entry in entries {
                let (item, count) = (usize::from(entry.item), usize::from(entry.count));
                let start = starts[item].unwrap_or(counts.len());
                if starts[item].replace(start).is_none() {
                    let mut tally = [zero; MOST_OPTIONS];
                    for &option in &items[item] {
                        let plane = planes[option as usize];
                        for more in (1..MOST_OPTIONS).rev() {
                            tally[more] = tally[more] | tally[more - 1] & plane;
                        }
                        tally[0] = tally[0] | plane;
                    }
                    counts.extend_from_slice(&tally);
                }
                let at_least = &counts[start..][..MOST_OPTIONS];
                let taken =
                    (open & at_least[count - 1]).minus(*at_least.get(count).unwrap_or(&zero));
                open = open ^ taken;
                for bit in members(item + 1) {
                    choice[bit] = choice[bit] | taken;
                }
            }
        }
    }
}
