//! Any relation between two cells, as a table.

use super::prelude::*;

/// A table holds for each cell and the next, or for every two of the cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pair {
    /// The digits that an earlier and a later cell may hold.
    pub table: PairTable,
    /// Whether it holds for every two cells, and not only for those next in the list.
    pub is_all_pairs: bool,
    /// The cells, in order.
    pub cells: Vec<Cell>,
}

impl Pair {
    /// The rule that `allows` holds for the digits of each of `cells` and the next.
    pub fn new(shape: Shape, cells: Vec<Cell>, allows: impl Fn(u32, u32) -> bool) -> Self {
        Self { table: PairTable::on(shape, allows), is_all_pairs: false, cells }
    }
}

impl Kind for Pair {
    const NAME: &str = "pair rule";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        self.table = PairTable::new(shape.size(), |a, b| self.table.allows(a, b));
        self.is_all_pairs &= self.cells.len() > 2;
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let reach = if self.is_all_pairs { self.cells.len() } else { 1 };
        let shape = to.shape;
        to.along(&self.cells, reach, &|a, b| self.table.allows_on(shape, a, b));
        // Distinct digits in any order make a set, which says more than its pairs do one by one.
        if self.is_all_pairs && self.table.repeats() == 0 && self.table == self.table.reversed() {
            let size = to.size();
            to.spend(1 << size);
            to.one_set_of(&self.cells, |count| cliques(&self.table, size, count));
        }
    }

    fn describe(&self, shape: Shape) -> Description {
        let which = match self.cells.len() {
            _ if self.is_all_pairs => Phrase::AllPairsListed,
            2 => Phrase::PairListed,
            _ => Phrase::PairsListed,
        };
        let size = shape.size();
        let plain = Description::new(which.with(relation(&self.table, shape)));
        let is = |allows: &dyn Fn(u32, u32) -> bool| self.table == PairTable::on(shape, allows);
        let is_dot = matches!(self.cells[..], [a, b] if a.touches(b));
        let dot = |sign| [Mark::Edge([self.cells[0], self.cells[1]], sign)];
        for n in (2..size as u32).filter(|_| is_dot) {
            if is(&|a, b| a.abs_diff(b) == n) {
                return plain.drawn(dot(Sign::WhiteDot(Some(n)))).legend(Phrase::DifferenceDot);
            } else if is(&|a, b| a == n * b || b == n * a) {
                return plain.drawn(dot(Sign::BlackDot(Some(n)))).legend(Phrase::RatioDot);
            }
        }
        plain
    }
}

/// What `table` demands, after "must": in plain words where it is a well-known relation.
fn relation(table: &PairTable, shape: Shape) -> Wording {
    type Test = fn(u32, u32, u32) -> bool;
    const KNOWN: [(Test, Phrase); 13] = [
        (|a, b, _| a == b, Phrase::PairEqual),
        (|a, b, _| a != b, Phrase::PairDiffer),
        (|a, b, _| a < b, Phrase::PairRise),
        (|a, b, _| a > b, Phrase::PairFall),
        (|a, b, _| a <= b, Phrase::PairNoFall),
        (|a, b, _| a >= b, Phrase::PairNoRise),
        (|a, b, _| a.abs_diff(b) != 1, Phrase::PairNotConsecutive),
        (|a, b, n| a.abs_diff(b) == n, Phrase::PairDifference),
        (|a, b, n| a.abs_diff(b) >= n, Phrase::PairGap),
        (|a, b, n| a == n * b || b == n * a, Phrase::PairRatio),
        (|a, b, n| a != n * b && b != n * a, Phrase::PairNotRatio),
        (|a, b, n| a + b == n, Phrase::PairSum),
        (|a, b, n| a + b != n, Phrase::PairNotSum),
    ];
    let (size, digits) = (shape.size(), shape.numbers());
    let allows = |a, b| table.allows_on(shape, a, b);
    let pairs = || digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
    for (test, phrase) in KNOWN {
        let numbers = 1..=if phrase.english().contains("{n}") { 2 * size as u32 } else { 1 };
        if let Some(n) =
            numbers.into_iter().find(|&n| pairs().all(|(a, b)| allows(a, b) == test(a, b, n)))
        {
            return phrase.with(n);
        }
    }
    let (allowed, barred): (Vec<_>, Vec<_>) = pairs().partition(|&(a, b)| allows(a, b));
    let (verb, shorter) = if allowed.len() <= barred.len() {
        (Phrase::PairOneOf, allowed)
    } else {
        (Phrase::PairNoneOf, barred)
    };
    verb.with(Wording::all(shorter.iter().map(|(a, b)| Wording::plain(format_args!("{a}-{b}")))))
}

/// Every set of `count` digits of which `table` allows any two.
fn cliques(table: &PairTable, size: usize, count: usize) -> Vec<Mask> {
    let mut sets: Vec<Mask> = vec![0];
    for _ in 0..count.min(size + 1) {
        // Each set grows by a digit above all of its own.
        let larger = |set: Mask| {
            let above = (0..size).map(|bit| 1 << bit).filter(move |&digit| digit > set);
            above
                .filter(move |&digit| set & !table.partners(digit) == 0)
                .map(move |digit| set | digit)
        };
        sets = sets.into_iter().flat_map(larger).collect();
    }
    sets
}
