//! Innies and outies: the sums that follow from laying cages over a few whole houses.

use std::collections::HashSet;

use super::{
    Geometry, HouseKind,
    constraint::{Constraint, Index, digit_sets},
};
use crate::{bits::members_across, sort};

/// The numbers of some houses that do not overlap.
pub(crate) type Area = Vec<usize>;

/// What sticks into or out of an area, past the cages that nearly cover it.
pub(crate) struct ImpliedSum {
    pub houses: Area,
    /// The cells of the area that the cages leave out.
    pub innies: Vec<Index>,
    /// The cells of the cages that lie outside the area.
    pub outies: Vec<Index>,
    /// What the cages add up to.
    pub covered: i32,
    /// Whether its cells are all innies or all outies, and all see each other.
    pub is_distinct: bool,
}

impl ImpliedSum {
    pub fn cell_count(&self) -> usize {
        self.innies.len() + self.outies.len()
    }

    pub fn constraint(&self, geometry: &Geometry) -> Constraint {
        let excess = self.houses.len() as i32 * house_total(geometry) - self.covered;
        let cells = [&self.innies[..], &self.outies].concat();
        let (total, outie_weight) =
            if self.innies.is_empty() { (-excess, 1) } else { (excess, -1) };
        if self.is_distinct {
            let sets = digit_sets(geometry.digit_count(), cells.len(), total.into());
            return Constraint::Sets { cells, sets };
        }
        let weight = |at| if at < self.innies.len() { 1 } else { outie_weight };
        Constraint::Sum { weights: (0..cells.len()).map(weight).collect(), cells, total }
    }
}

/// What the digits of a house add up to.
pub(crate) fn house_total(geometry: &Geometry) -> i32 {
    (1..=geometry.digit_count() as i32).sum()
}

/// The sums that `cages`, each some cells and their total, imply in `areas`: those over distinct
/// cells, and any others of up to `longest` cells. Each comes once, from the first area that has it.
/// One has no cells only if the cages contradict its area.
pub(crate) fn implied_sums(
    geometry: &Geometry,
    mut cages: Vec<(&[Index], i32)>,
    areas: &[Area],
    longest: usize,
) -> Vec<ImpliedSum> {
    let (size, words) = (geometry.digit_count(), geometry.cell_count().div_ceil(64));
    // A total that no digits can make might overflow.
    cages.retain(|(cells, total)| (1..=(cells.len() * size) as i32).contains(total));
    // Where sums overlap, the longer gives way: a little killer's diagonal to a cage, as a rule.
    sort::by_key(&mut cages, |cage| cage.0.len());
    let cage_sets = bit_sets(cages.iter().map(|cage| cage.0), words);
    let house_sets = bit_sets(geometry.house_cells(), words);
    let caged = |word| cage_sets.chunks(words).fold(0_u64, |all, set| all | set[word]).count_ones();
    let are_apart = (0..words).map(caged).sum::<u32>() as usize
        == cages.iter().map(|cage| cage.0.len()).sum::<usize>();
    let is_short = |counts: [usize; 2]| {
        counts[0] + counts[1] <= longest || (counts.contains(&0) && counts[0] + counts[1] < size)
    };
    let none = vec![0; words];
    let mut known: HashSet<_> = cage_sets.chunks(words).map(|set| [&none, set].concat()).collect();
    let (mut inside, mut innies, mut outies) = (none.clone(), none.clone(), none);
    let (mut sums, mut touching) = (Vec::new(), Vec::new());
    for area in areas {
        for (word, inside) in inside.iter_mut().enumerate() {
            *inside = area.iter().fold(0, |all, house| all | house_sets[house * words + word]);
        }
        touching.clear();
        for (set, &(cells, total)) in cage_sets.chunks(words).zip(&cages) {
            let common = set.iter().zip(&inside).map(|(set, inside)| set & inside);
            if common.clone().fold(0, |any, word| any | word) != 0 {
                let within = common.map(u64::count_ones).sum::<u32>() as usize;
                touching.push(Touching { set, total, within, beyond: cells.len() - within });
            }
        }
        // The cover is the cages that lie wholly inside, or mostly, or at all.
        let mut last_counts = None;
        for cover in 0..3 {
            let cages =
                touching.iter().filter(|it| [it.beyond == 0, it.within > it.beyond, true][cover]);
            // Where no cages overlap, counting cells rules out most covers.
            let count = |[innies, outies]: [usize; 2], it: &Touching| {
                [innies - it.within, outies + it.beyond]
            };
            if are_apart && !is_short(cages.clone().fold([area.len() * size, 0], count)) {
                continue;
            }
            innies.copy_from_slice(&inside);
            outies.fill(0);
            let (mut covered, mut counts) = (0, [area.len() * size, 0]);
            for &Touching { set, total, within, beyond } in cages {
                let taken = |word: usize| (inside[word] ^ innies[word]) | outies[word];
                if (0..words).all(|word| set[word] & taken(word) == 0) {
                    for word in 0..words {
                        innies[word] &= !set[word];
                        outies[word] |= set[word] & !inside[word];
                    }
                    (covered, counts) = (covered + total, [counts[0] - within, counts[1] + beyond]);
                }
            }
            let count = counts[0] + counts[1];
            let may_be_distinct = counts.contains(&0) && (1..size).contains(&count);
            let is_exact = count == 0 && covered == area.len() as i32 * house_total(geometry);
            if last_counts.replace((counts, covered)) == Some((counts, covered))
                || covered == 0
                || is_exact
                || !is_short(counts)
            {
                continue;
            }
            let list = |set: &[u64]| {
                Vec::from_iter(members_across(set.iter().copied()).map(|cell| cell as Index))
            };
            let (innie_cells, outie_cells) = (list(&innies), list(&outies));
            let is_distinct = may_be_distinct
                && geometry.are_distinct(&innie_cells)
                && geometry.are_distinct(&outie_cells);
            let (a, b) = (&innies[..], &outies[..]);
            if (is_distinct || count <= longest) && known.insert([a.min(b), a.max(b)].concat()) {
                let (houses, innies, outies) = (area.clone(), innie_cells, outie_cells);
                sums.push(ImpliedSum { houses, innies, outies, covered, is_distinct });
            }
        }
    }
    sums
}

/// A cage that has some cells `within` an area, and some `beyond` it.
struct Touching<'a> {
    set: &'a [u64],
    total: i32,
    within: usize,
    beyond: usize,
}

/// Each of `lists` as `words` words of bits, end to end.
fn bit_sets<'a>(lists: impl ExactSizeIterator<Item = &'a [Index]>, words: usize) -> Vec<u64> {
    let mut sets = vec![0; lists.len() * words];
    for (set, cells) in sets.chunks_mut(words).zip(lists) {
        cells.iter().for_each(|&cell| set[usize::from(cell / 64)] |= 1 << (cell % 64));
    }
    sets
}

impl Geometry {
    /// Whether each of `cells` sees all the others.
    pub fn are_distinct(&self, cells: &[Index]) -> bool {
        (0..cells.len()).all(|at| cells[..at].iter().all(|&other| self.sees(cells[at], other)))
    }

    /// Each run of rows, and each run of columns.
    pub fn line_areas(&self) -> Vec<Area> {
        let mut areas = Vec::new();
        for first in 0..self.houses().len() {
            let Some(kind) = self.line_kind(first) else { continue };
            let mut area = Area::new();
            for line in first..self.houses().len() {
                if self.line_kind(line) != Some(kind) || !self.is_apart(line, &area) {
                    break;
                }
                area.push(line);
                areas.push(area.clone());
            }
        }
        areas
    }

    /// Each house that is no row or column. Then, until there are `most`, the areas that grow from
    /// those by one such house after another that `may_join` them.
    pub fn region_areas(&self, most: usize, may_join: impl Fn(usize, &Area) -> bool) -> Vec<Area> {
        let regions = (0..self.houses().len()).filter(|&house| self.line_kind(house).is_none());
        let mut areas: Vec<Area> = regions.clone().map(|house| vec![house]).collect();
        let (mut known, mut next) = (HashSet::new(), 0);
        while next < areas.len() && areas.len() < most {
            for house in regions.clone() {
                let area = &areas[next];
                if !area.contains(&house) && may_join(house, area) {
                    let mut larger = [&area[..], &[house]].concat();
                    sort::ascending(&mut larger);
                    if !known.contains(&larger) && self.is_apart(house, area) {
                        known.insert(larger.clone());
                        areas.push(larger);
                    }
                }
            }
            next += 1;
        }
        areas
    }

    fn line_kind(&self, house: usize) -> Option<HouseKind> {
        Some(self.houses()[house].kind())
            .filter(|kind| matches!(kind, HouseKind::Row | HouseKind::Column))
    }

    /// Whether `house` shares no cell with `area`.
    fn is_apart(&self, house: usize, area: &Area) -> bool {
        let mut met = self.cells_of(house).iter().flat_map(|&cell| self.houses_of(cell));
        met.all(|other| !area.contains(&other))
    }
}
