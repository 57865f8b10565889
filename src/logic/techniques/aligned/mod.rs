//! Aligned pair and triple exclusion.
//!
//! List the ways to fill two or three cells. Strike out each that repeats a digit in a house, or
//! that takes every candidate of an *excluder*: a cell that sees them all. A candidate that is in
//! none of the ways left is false.

mod sights;

use std::array;

use self::sights::Sights;
use crate::{
    cover::End,
    logic::{
        Position, Step, Technique,
        bits::{bit, is_two, members, rest},
        step::Argument,
        techniques::Query,
    },
    sort,
};

/// A bit that stands for no digit of any board.
const NO_DIGIT: u64 = bit(63);

/// An aligned pair exclusion. The step's cells are the pair.
pub fn pair(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    let small = position.cells_with(is_two).to_vec();
    let search = if small.len() <= 64 { pair_among::<true> } else { pair_among::<false> };
    search(position, small, query)
}

fn pair_among<const NARROW: bool>(
    position: &Position,
    small: Vec<usize>,
    query: &Query,
) -> Result<Vec<Step>, End> {
    let since = query.since;
    let sights = Sights::<NARROW>::new(position, small, since);
    let mut trial = Trial {
        position,
        technique: Technique::AlignedPairExclusion,
        fewest: 1,
        banned: Vec::new(),
    };
    // An excluder has a use only if it shares a digit with each of the pair.
    let is_stale = |cell| {
        let changed = |word| sights.touched.word(cell, word) & sights.changed.word(0, word);
        !position.cell_has_changed(cell, since) && sights.cells(changed).next().is_none()
    };
    sights.find_pair(&sights.touched, query, is_stale, |a, b, steps| {
        let useful = |word| sights.touched.common([a, b], word);
        let is_new = position.cell_has_changed(a, since)
            || position.cell_has_changed(b, since)
            || sights.cells(|word| useful(word) & sights.changed.word(0, word)).next().is_some();
        if is_new {
            steps.extend(trial.run([a, b], || sights.cells(useful)));
        }
    })
}

/// An aligned triple exclusion, whose third cell could be an excluder for one of the other two.
pub fn triple(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    let small = position.cells_with(|it| is_two(it) | is_two(rest(it))).to_vec();
    let search = if small.len() <= 64 { triple_among::<true> } else { triple_among::<false> };
    search(position, small, query)
}

fn triple_among<const NARROW: bool>(
    position: &Position,
    small: Vec<usize>,
    query: &Query,
) -> Result<Vec<Step>, End> {
    let since = query.since;
    let sights = &Sights::<NARROW>::new(position, small, since);
    let Sights { seen, touched, changed, .. } = sights;
    // With one excluder, or one tied cell, an earlier rung would have had a step.
    let needs_two = position.tables().is_classic && !query.wants_all;
    let (technique, fewest) = (Technique::AlignedTripleExclusion, 1 + usize::from(needs_two));
    let mut trial = Trial { position, technique, fewest, banned: Vec::new() };
    sights.find_pair(
        seen,
        query,
        |_| false,
        |a, b, steps| {
            let is_new = position.cell_has_changed(a, since) || position.cell_has_changed(b, since);
            let common = |word| seen.common([a, b], word);
            // An excluder has a use only if it shares a digit with two of the three.
            let among = |word| {
                common(word)
                    & if needs_two { touched.word(a, word) | touched.word(b, word) } else { !0 }
            };
            let are_peers = position.tables().sees(a, b);
            let thirds = sights.cells(|word| {
                // Where one of the pair could be the third, an earlier pair has tried the same three cells.
                let tried = |cell| {
                    let near = if are_peers { !0 } else { seen.word(cell, word) };
                    if query.wants_all { 0 } else { near & sights.before(cell, word) }
                };
                let near = (seen.word(a, word) | seen.word(b, word)) & !(tried(a) | tried(b));
                let by_new_excluder =
                    || sights.seeing(|word| common(word) & changed.word(0, word), word).0;
                let new =
                    if is_new { near } else { near & (changed.word(0, word) | by_new_excluder()) };
                if new == 0 { 0 } else { new & sights.seeing(among, word).1 }
            });
            let mut found = Vec::new();
            thirds.filter(|&c| (c != a) & (c != b)).for_each(|c| {
                let useful = move |word| {
                    let [of_a, of_b, of_c] =
                        [touched.word(a, word), touched.word(b, word), touched.word(c, word)];
                    seen.common([a, b, c], word) & ((of_a & of_b) | (of_c & (of_a | of_b)))
                };
                if let Some(step) = trial.run([a, b, c], || sights.cells(useful)) {
                    found.push((c, step));
                }
            });
            if found.is_empty() {
                return;
            }
            let peers =
                |cell| position.tables().house_peers(cell, |house| position.tally(house).open);
            let rank = |c| peers(a).chain(peers(b)).position(|peer| peer == c);
            sort::by_key(&mut found, |&(c, _)| rank(c));
            steps.extend(found.into_iter().map(|(_, step)| step));
        },
    )
}

/// Tries one group of cells after another.
struct Trial<'a> {
    position: &'a Position,
    technique: Technique,
    /// How many excluders there must be, and how many *tied* cells: each of whose digits is in an
    /// excluder, or in another of the cells that it sees. Any other can be filled whatever the rest hold.
    fewest: usize,
    /// The candidates of each excluder: sets of digits that the cells must not take all of.
    banned: Vec<u64>,
}

impl Trial<'_> {
    /// The exclusion, if any, that `excluders` make in two or three `cells`.
    #[inline]
    fn run<const N: usize, I: Iterator<Item = usize>>(
        &mut self,
        cells: [usize; N],
        excluders: impl Fn() -> I,
    ) -> Option<Step> {
        let position = self.position;
        // A pair is a triple whose first cell sees nothing, and holds a digit that no other has.
        let cell = |index: usize| (index + N).checked_sub(3).map(|index| cells[index]);
        let digits =
            array::from_fn(|index| cell(index).map_or(NO_DIGIT, |cell| position.digits(cell)));
        let union = digits.iter().fold(0, |all, digits| all | digits);
        let is_useful = |&excluder: &usize| position.digits(excluder) & !union == 0;
        let (mut in_excluders, mut count) = (0, 0);
        for excluder in excluders() {
            in_excluders |= position.digits(excluder) * u64::from(is_useful(&excluder));
            count += usize::from(is_useful(&excluder));
        }
        if count < self.fewest {
            return None;
        }
        let sees = |a, b| cell(a).zip(cell(b)).is_some_and(|(a, b)| position.tables().sees(a, b));
        let sees = [sees(0, 1), sees(0, 2), sees(1, 2)];
        let if_seen = |pair: usize, cell: usize| digits[cell] * u64::from(sees[pair]);
        let near = [
            if_seen(0, 1) | if_seen(1, 2),
            if_seen(0, 0) | if_seen(2, 2),
            if_seen(1, 0) | if_seen(2, 1),
        ];
        let tied = (0..3).filter(|&cell| digits[cell] & !(in_excluders | near[cell]) == 0).count();
        if tied < self.fewest {
            return None;
        }
        self.banned.clear();
        excluders().filter(is_useful).for_each(|it| self.banned.push(position.digits(it)));
        let unused = unused(digits, sees, &self.banned)?;
        let unused = cells.into_iter().zip(&unused[3 - N..]);
        Some(Step {
            cells: position.names(cells),
            removals: unused
                .flat_map(|(cell, &digits)| position.candidates_in([cell], digits))
                .collect(),
            argument: Argument::Excluders(position.names(excluders().filter(is_useful)).into_vec()),
            ..Step::new(self.technique, union & !NO_DIGIT)
        })
    }
}

/// The `digits` of three cells that are in no way to fill them, if there are any. `sees` says
/// whether the first sees the second, the first the third, and the second the third.
#[inline]
fn unused(digits: [u64; 3], sees: [bool; 3], banned: &[u64]) -> Option<[u64; 3]> {
    let if_seen = |pair: usize, digit: u64| digit * u64::from(sees[pair]);
    // The digits that would complete a banned set.
    let completing = |taken: u64| {
        let left = banned.iter().map(|set| set & !taken);
        left.fold(0, |all, left| all | (left * u64::from(rest(left) == 0)))
    };
    let mut unused = digits;
    for first in members(digits[0]).map(bit) {
        for second in members(digits[1] & !if_seen(0, first) & !completing(first)).map(bit) {
            let thirds =
                digits[2] & !(if_seen(1, first) | if_seen(2, second) | completing(first | second));
            let found = if thirds == 0 { 0 } else { !0 };
            unused =
                [unused[0] & !(first & found), unused[1] & !(second & found), unused[2] & !thirds];
            if (unused[0] & first) | unused[1] | unused[2] == 0 {
                break;
            }
        }
    }
    (unused != [0; 3]).then_some(unused)
}
