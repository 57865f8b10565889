//! Finds few clues that only one of a list of solutions obeys.
//!
//! The site of a clue sorts the solutions into classes by what it reads. The search takes a class, the
//! smallest first, and splits that in turn. Deep down the lists are short, so it can try many.

use super::draft::{Cost, Draft, Finish};
use crate::{
    create::{
        Context, CreateError, Random,
        clues::{Group, Taken},
    },
    grid::Board,
    rules::Rules,
    sort,
};

/// Classes are counted in a table of this length. Two that share a place only seem larger.
const BUCKETS: usize = 1 << 12;
/// Lines and cages are drawn this many times at each cell in which the solutions differ.
const DRAWS: usize = 8;
/// The draw of one site costs as much as this many reads.
const DRAW_READS: u64 = 40;
/// A list may spend one part in this many of its reads on its own classes, and each class as much of
/// what is left.
const SHARES: u64 = 4;
/// It looks at this many sites, whatever that costs.
const FEWEST_SITES: usize = 100;
/// The most classes of one list that are tried, and the most finishes that are kept.
const MOST_CLASSES: usize = 64;
const MOST_FINISHES: usize = 4;

/// The solutions in which a site reads as it does in one of them.
struct Class {
    len: u32,
    site: usize,
    solution: u32,
    form: u32,
}

pub(super) struct Splitter<'s> {
    draft: &'s Draft,
    rules: Rules,
    solutions: &'s [Board],
    random: &'s mut Random,
    context: &'s Context<'s>,
    /// For each tier, the sites that are worth a look.
    sites: Vec<Vec<Group>>,
    /// The size of each class, and one of its solutions.
    buckets: Vec<(u32, u32)>,
    chosen: Vec<Group>,
    taken: Taken,
    /// The cost of the `finishes`, or the most that one may have.
    most: Cost,
    finishes: Vec<Finish>,
    finish_count: usize,
    reads: u64,
}

impl<'s> Splitter<'s> {
    pub fn new(
        draft: &'s Draft,
        solutions: &'s [Board],
        random: &'s mut Random,
        context: &'s Context<'s>,
    ) -> Self {
        Self {
            draft,
            rules: draft.puzzle.rules(),
            solutions,
            random,
            context,
            sites: Vec::new(),
            buckets: vec![(0, 0); BUCKETS],
            chosen: Vec::new(),
            taken: draft.taken.clone(),
            most: Cost::ANY,
            finishes: Vec::new(),
            finish_count: 0,
            reads: 0,
        }
    }

    /// Some of the cheapest finishes that about so many `reads` find, and the reads that it took. They
    /// have the clues that are `kept`, which all the solutions obey, and cost no more than `most`.
    pub fn run(
        mut self,
        kept: Vec<Group>,
        most: Cost,
        reads: u64,
    ) -> Result<(Vec<Finish>, u64), CreateError> {
        kept.iter().for_each(|group| self.taken.set(&group.claims, true));
        (self.chosen, self.most) = (kept, most);
        let all = Vec::from_iter(0..self.solutions.len() as u32);
        let varies = self.varying(&all);
        let cells = Vec::from_iter((0..).zip(varies).filter_map(|(cell, it)| it.then_some(cell)));
        for tier in &self.draft.tiers {
            let groups = tier.iter().flat_map(|sites| sites.groups(&cells, DRAWS, self.random));
            let mut groups = Vec::from_iter(groups);
            self.reads += DRAW_READS * groups.len() as u64;
            self.random.shuffle(&mut groups);
            self.sites.push(groups);
        }
        self.split(&all, reads)?;
        Ok((self.finishes, self.reads))
    }

    /// Finishes the chosen clues, which leave the solutions that have these `numbers`.
    fn split(&mut self, numbers: &[u32], reads: u64) -> Result<(), CreateError> {
        self.context.check()?;
        let (owed, end) = (self.draft.next_owed(&self.chosen), self.reads + reads);
        if let ([only], None) = (numbers, owed) {
            self.keep(*only);
            return Ok(());
        }
        let mut groups = Vec::new();
        for tier in 0..self.sites.len() {
            if groups.is_empty() {
                groups = self.smallest_classes(numbers, owed, tier, reads / SHARES);
            }
        }
        for (len, group) in groups {
            let cost = Cost::of(self.chosen.iter().chain([&group]));
            if cost > self.most || cost == self.most && len > 1 {
                continue;
            }
            let holds =
                |&it: &u32| group.holds(&self.rules, self.solutions[it as usize].all_values());
            let class = Vec::from_iter(numbers.iter().copied().filter(holds));
            self.reads += numbers.len() as u64;
            let taken = self.taken.clone();
            self.taken.set(&group.claims, true);
            self.chosen.push(group);
            self.split(&class, end.saturating_sub(self.reads) / SHARES)?;
            self.chosen.pop();
            self.taken = taken;
            if self.reads >= end {
                break;
            }
        }
        Ok(())
    }

    /// Keeps a fair sample of the cheapest finishes.
    fn keep(&mut self, solution: u32) {
        let cost = Cost::of(&self.chosen);
        if cost < self.most {
            (self.most, self.finishes, self.finish_count) = (cost, Vec::new(), 0);
        }
        self.finish_count += 1;
        let at = self.random.below(self.finish_count);
        if at < MOST_FINISHES {
            let solution = self.solutions[solution as usize].clone();
            self.finishes.insert(at, Finish { groups: self.chosen.clone(), solution });
            self.finishes.truncate(MOST_FINISHES);
        }
    }

    /// For each cell, whether it tells some of these solutions apart.
    fn varying(&mut self, numbers: &[u32]) -> Vec<bool> {
        let values = |number: u32| self.solutions[number as usize].all_values();
        let first = values(numbers[0]);
        let mut varies = vec![false; first.len()];
        for &number in numbers {
            let pairs = first.iter().zip(values(number));
            varies.iter_mut().zip(pairs).for_each(|(varies, (a, b))| *varies |= a != b);
        }
        self.reads += 2 * numbers.len() as u64;
        varies
    }

    /// The clues that the fewest of these solutions obey, each with their number. Any clue that is
    /// `owed` is the only one looked at.
    fn smallest_classes(
        &mut self,
        numbers: &[u32],
        owed: Option<&Group>,
        tier: usize,
        reads: u64,
    ) -> Vec<(u32, Group)> {
        let varies = self.varying(numbers);
        let sites = owed.map_or(&self.sites[tier][..], std::slice::from_ref);
        let is_telling = |&at: &usize| {
            let site = &sites[at];
            owed.is_some()
                || site.cells().any(|cell| varies[cell]) && !self.taken.meets(&site.claims)
        };
        let first = self.random.below(sites.len());
        let most_sites = FEWEST_SITES.max(reads as usize / numbers.len());
        let (mut classes, mut used) = (Vec::new(), Vec::new());
        for site in (first..sites.len()).chain(0..first).filter(is_telling).take(most_sites) {
            for form in 0..sites[site].kind().forms {
                for &number in numbers {
                    let grid = self.solutions[number as usize].all_values();
                    let Some(key) = sites[site].key(&self.rules, grid, form) else { continue };
                    let (len, one) = &mut self.buckets[key as usize % BUCKETS];
                    used.extend((*len == 0).then_some(key as usize % BUCKETS));
                    (*len, *one) = (*len + 1, number);
                }
                for (len, solution) in
                    used.drain(..).map(|at| std::mem::take(&mut self.buckets[at]))
                {
                    let is_telling = owed.is_some() || (len as usize) < numbers.len();
                    classes.extend(is_telling.then_some(Class { len, site, solution, form }));
                }
                self.reads += (numbers.len() * sites[site].cells().count().div_ceil(2)) as u64;
            }
        }
        self.reads += (sites.len() + 4 * classes.len()) as u64;
        // Of clues that say as much, the smallest looks best.
        sort::by_key(&mut classes, |class| (class.len, sites[class.site].cells().count()));
        let read = |class: &Class| {
            let mut group = sites[class.site].clone();
            group.read(
                &self.rules,
                self.solutions[class.solution as usize].all_values(),
                class.form,
            );
            (class.len, group)
        };
        classes.iter().take(MOST_CLASSES).map(read).collect()
    }
}
