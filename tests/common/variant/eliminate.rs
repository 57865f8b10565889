//! The judge's search for a 9x9 with few givens, where trying every digit would take days.
//!
//! It knows no rule but by its test: a digit goes when no way to fill that test's cells has it.

use super::{Judge, Test};

/// A test waits until its cells can be filled in this few ways.
const MOST_WAYS: u64 = 400_000;

/// The values that each cell may still take.
type Candidates = Vec<Vec<u8>>;

struct Eliminator<'j> {
    judge: &'j Judge,
    houses: Vec<Vec<usize>>,
    /// Whether two cells share a house.
    sees: Vec<Vec<bool>>,
    /// For each cell, the numbers of its tests.
    tests_on: Vec<Vec<usize>>,
}

impl Judge {
    /// Does [`Judge::solutions`], and eliminates digits before each guess.
    pub fn solutions_by_elimination(&self, cutoff: usize) -> Vec<Vec<u8>> {
        let (cells, houses) = (0..self.layout.cell_count(), self.layout.houses().concat());
        let see = |a, b| a != b && houses.iter().any(|it| it.contains(&a) && it.contains(&b));
        let sees = cells.clone().map(|a| cells.clone().map(|b| see(a, b)).collect()).collect();
        let on =
            |cell| (0..self.tests.len()).filter(|&at| self.tests[at].0.contains(&cell)).collect();
        let tests_on = cells.clone().map(on).collect();
        let all = vec![Vec::from_iter(1..=self.layout.size as u8); cells.len()];
        let mut found = Vec::new();
        let due = Vec::from_iter(0..self.tests.len());
        Eliminator { judge: self, houses, sees, tests_on }.search(all, due, cutoff, &mut found);
        found
    }
}

impl Eliminator<'_> {
    fn search(
        &self,
        mut left: Candidates,
        due: Vec<usize>,
        cutoff: usize,
        found: &mut Vec<Vec<u8>>,
    ) {
        if found.len() >= cutoff || !self.eliminate(&mut left, due) {
            return;
        }
        let open = (0..left.len()).filter(|&cell| left[cell].len() > 1);
        let Some(cell) =
            open.min_by_key(|&cell| 100 * left[cell].len() / self.tests_on[cell].len().max(1))
        else {
            return found.extend(Some(left.concat()).filter(|board| self.judge.accepts(board)));
        };
        for &digit in &left[cell] {
            let mut guessed = left.clone();
            guessed[cell] = vec![digit];
            self.search(guessed, self.tests_on[cell].clone(), cutoff, found);
        }
    }

    /// Runs the tests that are `due`, the small ones first, until nothing changes. Returns false if a
    /// cell has no digit left.
    fn eliminate(&self, left: &mut Candidates, mut due: Vec<usize>) -> bool {
        let tests = &self.judge.tests;
        loop {
            let before = left.clone();
            let (small, large): (Vec<_>, Vec<_>) =
                due.iter().partition(|&&at| tests[at].0.len() <= 2);
            due = large;
            small.iter().for_each(|&at| self.narrow(&tests[at], left));
            self.place_hidden_singles(left);
            if *left == before {
                due.sort_by_key(|&at| std::cmp::Reverse(self.ways(&tests[at], left)));
                let Some(at) = due.pop() else { return true };
                self.narrow(&tests[at], left);
            }
            if left.iter().any(Vec::is_empty) {
                return false;
            }
            let changed = (0..left.len()).filter(|&cell| left[cell] != before[cell]);
            due = super::set(
                &[due, changed.flat_map(|cell| self.tests_on[cell].clone()).collect()].concat(),
            );
        }
    }

    fn place_hidden_singles(&self, left: &mut Candidates) {
        let size = self.judge.layout.size;
        for house in self.houses.iter().filter(|house| house.len() == size) {
            for digit in 1..=size as u8 {
                let mut places = house.iter().filter(|&&cell| left[cell].contains(&digit));
                if let (Some(&cell), None) = (places.next(), places.next()) {
                    left[cell] = vec![digit];
                }
            }
        }
    }

    /// About how many ways there are to fill the cells of `test`.
    fn ways(&self, (cells, _): &Test, left: &Candidates) -> u64 {
        let choices = |(at, &cell): (usize, &usize)| {
            let seen = cells[..at].iter().filter(|&&other| self.sees[cell][other]).count();
            left[cell].len().min(self.judge.layout.size.saturating_sub(seen).max(1)) as u64
        };
        cells.iter().enumerate().map(choices).fold(1, u64::saturating_mul)
    }

    fn narrow(&self, test: &Test, left: &mut Candidates) {
        if self.ways(test, left) <= MOST_WAYS {
            let mut used = vec![0; test.0.len()];
            self.fill(test, left, &mut Vec::new(), &mut used);
            for (&cell, used) in test.0.iter().zip(used) {
                left[cell].retain(|&digit| used >> self.judge.layout.number(digit) & 1 == 1);
            }
        }
    }

    /// Notes in `used` the `numbers` of each way to fill the cells that passes `test`.
    fn fill(&self, test: &Test, left: &Candidates, numbers: &mut Vec<i64>, used: &mut [u64]) {
        let Some(&cell) = test.0.get(numbers.len()) else {
            if test.1(numbers) {
                used.iter_mut().zip(numbers).for_each(|(used, number)| *used |= 1 << *number);
            }
            return;
        };
        for number in left[cell].iter().map(|&digit| self.judge.layout.number(digit)) {
            let clashes = |(&other, &own): (&usize, &i64)| own == number && self.sees[cell][other];
            if !test.0.iter().zip(&*numbers).any(clashes) {
                numbers.push(number);
                self.fill(test, left, numbers, used);
                numbers.pop();
            }
        }
    }
}
