//! Every guided tree against a naive search, on random problems with tables and symmetries. Through a
//! solver, problems this small end before any such tree is tried.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    Budget, Colour, Item, Limits, Matrix, Multiplicity, OptionId, Random,
    bitset::Guidance,
    choice::Backtracker,
    reduce::Reduced,
    symmetry::Group,
    team::{State, Team},
};

/// Items and colours, where 0 is none.
type Entries = Vec<(Item, u32)>;

struct Plain {
    bounds: Vec<Multiplicity>,
    secondary: u32,
    options: Vec<Entries>,
}

impl Plain {
    /// Its items form two rings. Turning both by a step, or swapping two colours, may be a symmetry.
    fn random(random: &mut Random) -> Self {
        let mut below = |bound: u32| random.below(bound as usize) as u32;
        let (ring, step, colours) =
            (6, [1, 2, 3, 6][below(4) as usize], [2, 3, 4, 70][below(4) as usize]);
        let (swaps, has_tables, has_bounds) = (below(2) == 0, below(4) > 0, below(3) == 0);
        let kinds = Vec::from_iter((0..step).map(|_| {
            let (min, more) = if has_bounds { (below(3), below(2)) } else { (1, 0) };
            Multiplicity { min, max: (min + more).max(1) }
        }));
        let (mut options, wanted) =
            (BTreeSet::new(), if has_bounds { 24 } else { 70 + below(60) as usize });
        for _ in 0..1000 {
            let first = below(ring);
            let mut entries = vec![(first, 0)];
            entries.extend((0..below(3) / 2 + u32::from(!has_tables)).map(|_| (below(ring), 0)));
            let scope =
                if has_tables { [first, (first + 1) % ring] } else { [below(ring), below(ring)] };
            entries.extend(
                scope.map(|it| (ring + it, if below(400) == 0 { 0 } else { 1 + below(colours) })),
            );
            entries.push((ring + below(ring), below(colours + 1)));
            let mut seen = BTreeSet::new();
            entries.retain(|&(item, _)| seen.insert(item));
            for (turn, swap) in
                (0..ring).step_by(step as usize).flat_map(|it| [(it, false), (it, swaps)])
            {
                let image = |&(item, colour): &(Item, u32)| {
                    (
                        item / ring * ring + (item + turn) % ring,
                        if swap && matches!(colour, 1 | 2) { 3 - colour } else { colour },
                    )
                };
                options.insert(Vec::from_iter(BTreeSet::from_iter(entries.iter().map(image))));
            }
            if options.len() >= wanted {
                break;
            }
        }
        let mut options = Vec::from_iter(options);
        random.shuffle(&mut options);
        Self { bounds: kinds.repeat((ring / step) as usize), secondary: ring, options }
    }

    fn matrix(&self) -> Matrix {
        let mut matrix = Matrix::new(self.bounds.len(), self.secondary as usize);
        (0..).zip(&self.bounds).for_each(|(item, &bounds)| matrix.set_multiplicity(item, bounds));
        for entries in &self.options {
            let option = matrix.push_option(&Vec::from_iter(entries.iter().map(|entry| entry.0)));
            for (entry, &(_, colour)) in matrix.entries_of(option).zip(entries) {
                Colour::new(colour).into_iter().for_each(|colour| matrix.set_colour(entry, colour));
            }
        }
        matrix
    }

    /// Extends `chosen` by later options in every way that overfills no item.
    fn solve(&self, chosen: &mut Vec<OptionId>, solutions: &mut Vec<Vec<OptionId>>) {
        let entries =
            Vec::from_iter(chosen.iter().flat_map(|&it| self.options[it as usize].clone()));
        let uses = |item| entries.iter().filter(move |entry| entry.0 == item).map(|entry| entry.1);
        if (0..).zip(&self.bounds).all(|(item, bounds)| uses(item).count() as u32 >= bounds.min) {
            solutions.push(chosen.clone());
        }
        let fits = |&(item, colour): &(Item, u32)| match self.bounds.get(item as usize) {
            Some(bounds) => (uses(item).count() as u32) < bounds.max,
            None => uses(item).all(|other| other == colour && colour > 0),
        };
        for option in chosen.last().map_or(0, |last| last + 1)..self.options.len() as OptionId {
            if self.options[option as usize].iter().all(fits) {
                chosen.push(option);
                self.solve(chosen, solutions);
                chosen.pop();
            }
        }
    }
}

/// Counts in short turns, and goes on from a saved copy after each.
fn count(matrix: &Arc<Matrix>, backtracker: &Backtracker, threads: usize) -> u64 {
    let mut team = Team::new(matrix.clone(), backtracker.clone());
    while !team.is_done() {
        team = Team::resume(matrix.clone(), backtracker.clone(), team.save());
        team.set_threads(threads);
        team.pause = Some(2 * team.nodes + 3);
        while team.state() == State::Searching {
            team.count_round(u64::MAX, &Limits::none());
        }
    }
    team.solutions()
}

/// The solutions of each of some turns that double in length.
fn list(
    matrix: &Arc<Matrix>,
    backtracker: &Backtracker,
    threads: usize,
) -> Vec<Vec<Vec<OptionId>>> {
    let (mut team, mut turns, mut options) =
        (Team::new(matrix.clone(), backtracker.clone()), Vec::new(), Vec::new());
    team.set_threads(threads);
    while team.state() != State::Exhausted {
        team.pause = Some(1 << turns.len());
        let mut found = Vec::new();
        while team.state() == State::Searching {
            if team.next_solution(&mut options) {
                options.sort_unstable();
                found.push(options.clone())
            } else {
                team.list_round(u64::MAX, &Limits::none())
            }
        }
        turns.push(found);
    }
    turns
}

#[test]
fn every_guided_tree_has_the_solutions_of_a_naive_search() {
    let (none, mut symmetric, mut shrunk) = (&Limits::none(), 0, 0);
    for seed in 0..150 {
        let random = &mut Random::new(seed, 0);
        let (plain, mut expected) = (Plain::random(random), Vec::new());
        plain.solve(&mut Vec::new(), &mut expected);
        let original = plain.matrix();
        let unreduced = Reduced {
            matrix: original.clone().into(),
            originals: (0..plain.options.len() as u32).collect(),
            forced: Vec::new(),
        };
        for reduced in [unreduced, Reduced::new(&original, none).unwrap()] {
            let matrix = &reduced.matrix;
            let group = Arc::new(
                Group::find(&original, &reduced.originals, &mut Budget::new(none)).unwrap(),
            );
            symmetric += usize::from(group.0.len() > 1 && !expected.is_empty());
            shrunk += usize::from(
                matrix.option_count() < original.option_count() && !expected.is_empty(),
            );
            for (propagates, priced) in [(false, 0), (false, 6), (true, 0), (true, 12)] {
                let prices = Vec::from_iter((0..priced).map(|_| 0.1 + random.fraction() as f32));
                let guidance = Guidance { propagates, prices, group: None };
                let plain = Backtracker::Guided(guidance.clone());
                let turns = list(matrix, &plain, 1);
                assert!(turns == list(matrix, &plain, 3), "seed {seed}");
                let mut found = turns.concat();
                for options in &mut found {
                    reduced.restore(options);
                    options.sort_unstable();
                }
                found.sort_unstable();
                assert!(found == expected, "seed {seed}");
                let orbits =
                    Backtracker::Guided(Guidance { group: Some(group.clone()), ..guidance });
                assert_eq!(
                    count(matrix, &orbits, 1 + seed as usize % 3),
                    expected.len() as u64,
                    "seed {seed}"
                );
            }
        }
    }
    assert!(symmetric > 100 && shrunk > 30, "{symmetric} {shrunk}");
}
