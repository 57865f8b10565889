//! Aligned pair and triple exclusion.
//!
//! List the ways to fill two or three cells. Strike out each that repeats a digit in a house, or
//! that takes every candidate of an *excluder*: a cell that sees them all. A candidate that is in
//! none of the ways left is false.

use crate::{
    cover::{End, Limits},
    logic::{
        Position, Step, Technique,
        bits::{bit, count, members, rest},
        ladder::check,
        step::{Argument, List},
    },
};

/// An aligned pair exclusion. The step's cells are the pair.
pub fn pair(position: &Position, limits: &Limits) -> Result<Option<Step>, End> {
    let sights = Sights::new(position, 2);
    sights.find_pair(limits, |a, b| sights.exclude([a, b], Technique::AlignedPairExclusion))
}

/// An aligned triple exclusion, whose third cell could be an excluder for one of the other two.
pub fn triple(position: &Position, limits: &Limits) -> Result<Option<Step>, End> {
    let sights = Sights::new(position, 3);
    sights.find_pair(limits, |a, b| {
        let thirds = sights.excluders(|word| sights.of(a)[word] | sights.of(b)[word]);
        let steps =
            thirds.filter(|&c| c != a && c != b && sights.share_two([a, b, c])).filter_map(|c| {
                Some((c, sights.exclude([a, b, c], Technique::AlignedTripleExclusion)?))
            });
        let around = position.open_peers(a).chain(position.open_peers(b));
        Some(steps.min_by_key(|&(c, _)| around.clone().position(|peer| peer == c))?.1)
    })
}

/// Which cells see which excluders.
struct Sights<'a> {
    position: &'a Position,
    /// The holes with few enough candidates to be excluders.
    small: Vec<usize>,
    /// For each cell, `words` words with a bit for each of `small` that it sees.
    seen: Vec<u64>,
    words: usize,
}

impl<'a> Sights<'a> {
    fn new(position: &'a Position, most_candidates: usize) -> Self {
        let cells = position.geometry.all_cells();
        let is_small =
            |&cell: &usize| (2..=most_candidates).contains(&count(position.digits(cell)));
        let small: Vec<usize> = cells.clone().filter(is_small).collect();
        let words = small.len().div_ceil(64);
        let mut seen = vec![0; cells.len() * words];
        for (index, &excluder) in small.iter().enumerate() {
            let mut mark = |peer| seen[peer * words + index / 64] |= bit(index % 64);
            position.open_peers(excluder).for_each(&mut mark);
        }
        Self { position, small, seen, words }
    }

    #[inline]
    fn of(&self, cell: usize) -> &[u64] {
        &self.seen[cell * self.words..][..self.words]
    }

    #[inline]
    fn common<const N: usize>(&self, cells: [usize; N], word: usize) -> u64 {
        cells.iter().fold(!0, |all, &cell| all & self.seen[cell * self.words + word])
    }

    /// Whether `cells` have two excluders in common. With one, an easier technique does the same.
    #[inline]
    fn share_two<const N: usize>(&self, cells: [usize; N]) -> bool {
        let up_to_two = |set: u64| usize::from(set != 0) + usize::from(rest(set) != 0);
        (0..self.words).map(|word| up_to_two(self.common(cells, word))).sum::<usize>() >= 2
    }

    /// The excluders in the set whose words `word_at` gives.
    #[inline]
    fn excluders(&self, word_at: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        (0..self.words)
            .flat_map(move |word| members(word_at(word)).map(move |at| self.small[word * 64 + at]))
    }

    fn find_pair(
        &self,
        limits: &Limits,
        visit: impl Fn(usize, usize) -> Option<Step>,
    ) -> Result<Option<Step>, End> {
        let cells: Vec<usize> =
            self.position.geometry.all_cells().filter(|&cell| self.share_two([cell])).collect();
        for (index, &b) in cells.iter().enumerate() {
            check(limits)?;
            let mut firsts = cells[..index].iter().filter(|&&a| self.share_two([a, b]));
            if let Some(step) = firsts.find_map(|&a| visit(a, b)) {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn exclude<const N: usize>(&self, cells: [usize; N], technique: Technique) -> Option<Step> {
        let position = self.position;
        let digits = cells.map(|cell| position.digits(cell));
        let union = digits.iter().fold(0, |all, digits| all | digits);
        let mut excluders = List::new();
        self.excluders(|word| self.common(cells, word))
            .filter(|&excluder| position.digits(excluder) & !union == 0)
            .for_each(|excluder| excluders.push(excluder));
        if excluders.is_empty() {
            return None;
        }
        let mut ways = Ways { position, cells, excluders: &excluders, unused: digits };
        if ways.fill(0, [0; N]) {
            return None;
        }
        let unused = cells.into_iter().zip(ways.unused);
        Some(Step {
            cells: position.names(cells),
            removals: unused
                .flat_map(|(cell, digits)| position.candidates_in([cell], digits))
                .collect(),
            argument: Argument::Excluders(position.names(excluders).into_vec()),
            ..Step::new(technique, union)
        })
    }
}

/// A search through the ways to fill some cells.
struct Ways<'a, const N: usize> {
    position: &'a Position,
    cells: [usize; N],
    excluders: &'a [usize],
    /// The candidates of each cell that are in no way found so far.
    unused: [u64; N],
}

impl<const N: usize> Ways<'_, N> {
    /// Tries each way to go on from `way`, which has a digit for the cells before `next`.
    /// Returns true as soon as every candidate has been used.
    fn fill(&mut self, next: usize, mut way: [u64; N]) -> bool {
        let (position, cell) = (self.position, self.cells[next]);
        let mut allowed = position.digits(cell);
        for (&earlier, digit) in self.cells.iter().zip(way).take(next) {
            allowed &= if position.geometry.sees(earlier, cell) { !digit } else { !0 };
        }
        let taken = way.iter().fold(0, |all, digit| all | digit);
        for &excluder in self.excluders {
            let left = position.digits(excluder) & !taken;
            allowed &= if rest(left) == 0 { !left } else { !0 };
        }
        if next + 1 < N {
            return members(allowed).any(|digit| {
                way[next] = bit(digit);
                self.fill(next + 1, way)
            });
        }
        if allowed != 0 {
            way[next] = allowed;
            self.unused.iter_mut().zip(way).for_each(|(unused, used)| *unused &= !used);
        }
        self.unused == [0; N]
    }
}
