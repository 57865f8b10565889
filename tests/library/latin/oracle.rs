//! Random calcudokus and futoshikis, their game ids, and their solutions by trying every digit.

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

pub struct Latin {
    size: usize,
    /// The grid that the clues were read from. One of them may then have been spoilt.
    pub grid: Vec<u8>,
    givens: Vec<u8>,
    /// The cells of each, its letter in a Keen id, and its target.
    cages: Vec<(Vec<usize>, char, u32)>,
    /// A greater cell, and a smaller one.
    signs: Vec<(usize, usize)>,
}

fn made(letter: char, digits: &[u32]) -> Option<u32> {
    let (high, low) = (*digits.iter().max()?, *digits.iter().min()?);
    match letter {
        'a' => Some(digits.iter().sum()),
        'm' => Some(digits.iter().product()),
        's' => (digits.len() == 2).then_some(high - low),
        _ => (digits.len() == 2 && high % low == 0).then_some(high / low),
    }
}

/// Each two neighbours: along the rows, then down the columns.
fn edges(size: usize) -> Vec<(usize, usize)> {
    let places = || (0..size).flat_map(move |line| (1..size).map(move |at| (line, at)));
    let across = places().map(|(row, at)| (row * size + at - 1, row * size + at));
    across.chain(places().map(|(x, at)| ((at - 1) * size + x, at * size + x))).collect()
}

impl Latin {
    /// A shuffled cyclic square with no clues, and a source of numbers below a limit.
    fn blank(size: usize, seed: u64) -> (Self, impl FnMut(usize) -> usize) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = move |limit: usize| random.next_u32() as usize % limit;
        let [rows, columns, digits] = [(); 3].map(|()| {
            let mut order = Vec::from_iter(0..size);
            (1..size).for_each(|at| order.swap(at, below(at + 1)));
            order
        });
        let digit = |at: usize| digits[(rows[at / size] + columns[at % size]) % size] as u8 + 1;
        let (grid, givens) = ((0..size * size).map(digit).collect(), vec![0; size * size]);
        (Self { size, grid, givens, cages: Vec::new(), signs: Vec::new() }, below)
    }

    pub fn calcudoku(size: usize, seed: u64) -> Self {
        let (mut latin, mut below) = Self::blank(size, seed);
        let mut groups = Vec::from_iter((0..size * size).map(|cell| vec![cell]));
        for (a, b) in edges(size) {
            let [a, b] = [a, b].map(|it| groups.iter().position(|own| own.contains(&it)).unwrap());
            let len = groups[a].len() + groups[b].len();
            if a != b && len <= 7 && below(len + 1) == 0 {
                let later = groups.remove(a.max(b));
                groups[a.min(b)].extend(later);
            }
        }
        for cells in groups {
            let digits = Vec::from_iter(cells.iter().map(|&cell| u32::from(latin.grid[cell])));
            let letters = ['d', 's', 'm', 'a'].into_iter().skip(below(4));
            let mut clues = letters.filter_map(|letter| Some((letter, made(letter, &digits)?)));
            let (letter, target) = clues.next().unwrap();
            latin.cages.push((cells, letter, target));
        }
        latin.cages[0].2 += u32::from(seed.is_multiple_of(7));
        latin
    }

    pub fn futoshiki(size: usize, seed: u64) -> Self {
        let (mut latin, mut below) = Self::blank(size, seed);
        for (a, b) in edges(size).into_iter().filter(|_| below(5) < 2) {
            latin.signs.push(if latin.grid[a] > latin.grid[b] { (a, b) } else { (b, a) });
        }
        for _ in 0..3 {
            let cell = below(size * size);
            latin.givens[cell] = latin.grid[cell];
        }
        latin
    }

    pub fn id(&self) -> String {
        let (size, mut id) = (self.size, format!("{}:", self.size));
        if self.cages.is_empty() {
            for (cell, given) in self.givens.iter().enumerate() {
                let sides = [cell.wrapping_sub(size), cell + 1, cell + size, cell.wrapping_sub(1)];
                let letters = "URDL".chars().zip(sides);
                let letters = letters.filter(|&(_, other)| self.signs.contains(&(cell, other)));
                id += &format!("{given}{},", String::from_iter(letters.map(|it| it.0)));
            }
            return id;
        }
        let is_open = |(a, b)| self.cages.iter().any(|it| it.0.contains(&a) && it.0.contains(&b));
        let open = Vec::from_iter(edges(size).into_iter().map(is_open));
        let runs = open.split(|is_open| !is_open);
        id.extend(runs.map(|run| "_abcdefghijklmnopqrstuvwxy".as_bytes()[run.len()] as char));
        id.push(',');
        id.extend(self.cages.iter().map(|(_, letter, target)| format!("{letter}{target}")));
        id
    }

    /// In ascending order.
    pub fn solutions(&self) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), &mut found);
        found
    }

    fn extend(&self, grid: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
        let (size, cell) = (self.size, grid.len());
        if cell == size * size {
            return found.push(grid.clone());
        }
        for digit in 1..=size as u8 {
            let sees = |other: usize| other / size == cell / size || other % size == cell % size;
            if (0..cell).any(|other| sees(other) && grid[other] == digit) {
                continue;
            }
            grid.push(digit);
            let makes_target = |(cells, letter, target): &(Vec<usize>, char, u32)| {
                let digits = || Vec::from_iter(cells.iter().map(|&it| u32::from(grid[it])));
                cells.iter().max() != Some(&cell) || made(*letter, &digits()) == Some(*target)
            };
            if [0, digit].contains(&self.givens[cell])
                && self.cages.iter().all(makes_target)
                && self.signs.iter().all(|&(a, b)| a.max(b) != cell || grid[a] > grid[b])
            {
                self.extend(grid, found);
            }
            grid.pop();
        }
    }
}
