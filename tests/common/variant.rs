//! A naive judge of variants, which reads ISS strings by itself and shares nothing with the library.
//!
//! Boards are plain values in reading order, then those of any extra cells. A value counts the board's
//! digits from 1, and 0 is a hole. Tests see the numbers that a player writes.

mod eliminate;
mod layout;
mod machines;
mod on_cells;
mod outside;
mod whole_board;

use std::{mem, rc::Rc};

pub use self::layout::{Layout, boxes};

pub const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Some cells, and what must hold for their numbers.
type Test = (Vec<usize>, Rc<dyn Fn(&[i64]) -> bool>);

type Order<'f> = dyn FnMut(&mut [u8]) + 'f;

/// The rules of one puzzle.
pub struct Judge {
    pub layout: Layout,
    tests: Vec<Test>,
    /// How far down and right the cells of the item at hand are moved.
    shift: (isize, isize),
    /// Each dot so far, by its kind.
    dots: Vec<(String, [usize; 2])>,
}

/// An item of the string, with those that it holds.
struct Item<'t> {
    name: &'t str,
    arguments: Vec<&'t str>,
    held: Vec<Item<'t>>,
}

/// The items up to the next `End` that closes none of them.
fn items<'t>(texts: &mut std::str::Split<'t, char>) -> Vec<Item<'t>> {
    let mut list = Vec::new();
    while let Some(text) = texts.next().filter(|&text| text != "End") {
        let mut parts = text.split('~');
        let name = parts.next().unwrap();
        let held = if ["Or", "And", "Replicate"].contains(&name) { items(texts) } else { vec![] };
        list.push(Item { name, arguments: parts.collect(), held });
    }
    list
}

fn find<'i, 't>(items: &'i [Item<'t>], name: &str) -> Option<&'i Item<'t>> {
    items.iter().find(|item| item.name == name)
}

fn sum(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

fn times(digit: i64, digits: &[i64]) -> i64 {
    digits.iter().filter(|&&other| other == digit).count() as i64
}

fn sorted<T: Ord + Clone>(list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    list.sort();
    list
}

fn set<T: Ord + Clone>(list: &[T]) -> Vec<T> {
    let mut list = sorted(list);
    list.dedup();
    list
}

fn number(text: &str) -> i64 {
    text.parse().unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split('_').map(number).collect()
}

impl Judge {
    pub fn new(iss: &str) -> Self {
        let items = items(&mut iss.split('.'));
        let layout = Layout::new(&items);
        let mut judge = Self { layout, tests: Vec::new(), shift: (0, 0), dots: Vec::new() };
        judge.layout.houses().concat().iter().for_each(|house| judge.distinct(house));
        // These speak of the dots, so they come last.
        let (strict, others): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| item.name.starts_with("Strict"));
        others.into_iter().chain(strict).for_each(|item| judge.add(item, &items));
        judge
    }

    /// Whether the full board, with any extra cells, keeps every rule.
    pub fn accepts(&self, board: &[u8]) -> bool {
        board.len() == self.layout.cell_count()
            && board.iter().all(|&digit| (1..=self.layout.size).contains(&digit.into()))
            && self.tests.iter().all(|test| self.passes(test, board))
    }

    /// The number of solutions, up to `cutoff`.
    pub fn count(&self, cutoff: u64) -> u64 {
        self.solutions(cutoff as usize).len() as u64
    }

    /// Up to `cutoff` solutions, by trying every digit in every cell.
    pub fn solutions(&self, cutoff: usize) -> Vec<Vec<u8>> {
        self.solutions_in_order(cutoff, &mut |_| ())
    }

    /// The same, with `order` to arrange the digits that each cell is to try.
    pub fn solutions_in_order(&self, cutoff: usize, order: &mut Order<'_>) -> Vec<Vec<u8>> {
        let cells = 0..self.layout.cell_count();
        let on = |cell| self.tests.iter().filter(|test| test.0.contains(&cell)).collect();
        let tests: Vec<Vec<_>> = cells.clone().map(on).collect();
        let mut found = Vec::new();
        if self.tests.iter().all(|test| !test.0.is_empty() || test.1(&[])) {
            self.search(&tests, &mut vec![0; cells.len()], cutoff, order, &mut found);
        }
        found
    }

    fn search(
        &self,
        tests: &[Vec<&Test>],
        board: &mut [u8],
        cutoff: usize,
        order: &mut Order<'_>,
        found: &mut Vec<Vec<u8>>,
    ) {
        let mut tightest: Option<(usize, Vec<u8>)> = None;
        for cell in 0..board.len() {
            if board[cell] != 0 || tightest.as_ref().is_some_and(|(_, digits)| digits.len() < 2) {
                continue;
            }
            let mut fits = |&digit: &u8| {
                board[cell] = digit;
                tests[cell]
                    .iter()
                    .all(|test| test.0.iter().any(|&at| board[at] == 0) || self.passes(test, board))
            };
            let digits: Vec<u8> = (1..=self.layout.size as u8).filter(&mut fits).collect();
            board[cell] = 0;
            if tightest.as_ref().is_none_or(|(_, fewest)| digits.len() < fewest.len()) {
                tightest = Some((cell, digits));
            }
        }
        let Some((cell, mut digits)) = tightest else { return found.push(board.to_vec()) };
        order(&mut digits);
        for digit in digits {
            if found.len() < cutoff {
                board[cell] = digit;
                self.search(tests, board, cutoff, order, found);
            }
        }
        board[cell] = 0;
    }

    fn passes(&self, (cells, test): &Test, board: &[u8]) -> bool {
        let number = |&cell: &usize| self.layout.number(board[cell]);
        match &cells[..] {
            [a, b] => test(&[number(a), number(b)]),
            _ => test(&Vec::from_iter(cells.iter().map(number))),
        }
    }

    fn add(&mut self, item: &Item<'_>, all: &[Item<'_>]) {
        match item.name {
            "Shape" | "NoBoxes" | "RegionSize" | "Var" => {}
            "And" => item.held.iter().for_each(|held| self.add(held, all)),
            "Or" => self.or(item, all),
            "Replicate" => self.replicate(item, all),
            name => {
                let is_known = self.add_whole_board(item, all)
                    || self.add_outside(item, all)
                    || self.add_machine(item)
                    || self.add_on_cells(item, all);
                assert!(is_known, "the judge does not know {name}");
            }
        }
    }

    fn or(&mut self, item: &Item<'_>, all: &[Item<'_>]) {
        let (outer, mut branches) = (mem::take(&mut self.tests), Vec::new());
        for held in &item.held {
            self.add(held, all);
            branches.push(mem::take(&mut self.tests));
        }
        self.tests = outer;
        let cells = set(&Vec::from_iter(branches.iter().flatten().flat_map(|it| it.0.clone())));
        self.test(&cells.clone(), move |v| {
            let number = |cell: &usize| v[cells.binary_search(cell).unwrap()];
            let passes = |(own, test): &Test| test(&Vec::from_iter(own.iter().map(number)));
            branches.iter().any(|tests| tests.iter().all(passes))
        });
    }

    fn replicate(&mut self, item: &Item<'_>, all: &[Item<'_>]) {
        let origin = self.layout.cell(item.arguments.get(1).unwrap_or(&"R1C1")).unwrap();
        let (outer, from) = (self.shift, self.layout.place(origin));
        for target in origin..self.layout.cell_count() {
            if machines::has_bit(item.arguments[0], target - origin) {
                let to = self.layout.place(target);
                self.shift = (outer.0 + to.0 - from.0, outer.1 + to.1 - from.1);
                item.held.iter().for_each(|held| self.add(held, all));
            }
        }
        self.shift = outer;
    }

    /// Those of the `arguments` that name cells.
    fn cells(&self, arguments: &[&str]) -> Vec<usize> {
        let cells = arguments.iter().filter_map(|text| self.layout.cell(text));
        cells.map(|cell| self.layout.moved(cell, self.shift).unwrap()).collect()
    }

    fn test(&mut self, cells: &[usize], test: impl Fn(&[i64]) -> bool + 'static) {
        self.tests.push((cells.to_vec(), Rc::new(test)));
    }

    /// `test` holds for the numbers of these lists, as lists.
    fn test_lists(&mut self, lists: &[Vec<usize>], test: impl Fn(&[&[i64]]) -> bool + 'static) {
        let lengths = Vec::from_iter(lists.iter().map(Vec::len));
        self.test(&lists.concat(), move |mut v| {
            test(&Vec::from_iter(lengths.iter().map(|&len| v.split_off(..len).unwrap())))
        });
    }

    /// `holds` for every two cells of the list that are at most `reach` steps apart in it. If it holds
    /// for no two equal digits, a cell that is listed twice does not clash with itself.
    fn pairs(
        &mut self,
        cells: &[usize],
        reach: usize,
        holds: impl Fn(i64, i64) -> bool + Clone + 'static,
    ) {
        let may_repeat = (self.layout.first..=self.layout.last()).any(|digit| holds(digit, digit));
        for (i, &a) in cells.iter().enumerate() {
            for &b in cells[i + 1..].iter().take(reach).filter(|&&b| b != a || may_repeat) {
                let holds = holds.clone();
                self.test(&[a, b], move |v| holds(v[0], v[1]));
            }
        }
    }

    fn distinct(&mut self, cells: &[usize]) {
        self.pairs(cells, cells.len(), |a, b| a != b);
    }
}
