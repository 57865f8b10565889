//! Digits that count other digits.

use super::prelude::*;
use crate::rules::{House, MAX_SIZE};

/// The digit in each of these cells tells how many of them hold that digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CountingCircles(pub Vec<Cell>);

impl Kind for CountingCircles {
    const NAME: &str = "set of counting circles";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        sort::ascending(&mut self.0);
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        // A digit stands once in a line, which bounds its count. Each kind of line gives a bound.
        let order = |lines: &[House]| {
            let line = |cell| lines.iter().position(|line| line.cells().contains(&cell));
            let mut order = Vec::from_iter(self.0.iter().map(|&cell| (line(cell), cell)));
            sort::ascending(&mut order);
            order
        };
        let mut orders =
            Vec::from_iter(to.lines().chunk_by(|a, b| a.kind() == b.kind()).map(order));
        if orders.is_empty() {
            orders.push(order(&[]));
        }
        let mut terms = Vec::new();
        for digit in to.shape.numbers() {
            let is_used = to.any_is(&self.0, &|other| other == digit);
            orders.iter().for_each(|order| count_or_none(to, order, digit, is_used));
            terms.push((is_used, digit as i32));
        }
        to.sum(terms, self.0.len() as i64);
    }

    fn describe(&self, _: Shape) -> Description {
        let plain = Description::new(Phrase::CountingCirclesListed);
        // A circle cannot show that its cell counts twice.
        if !self.0.is_sorted_by(|a, b| a < b) {
            return plain;
        }
        plain.drawn([Mark::Circles(self.0.clone())]).legend(Phrase::CountingCircles)
    }
}

/// If the flag `is_used` says so, `digit` stands that many times in the cells of `order`. Each comes
/// with any line that it lies in.
fn count_or_none(
    to: &mut Compiler<'_>,
    order: &[(Option<usize>, Cell)],
    digit: u32,
    is_used: Cell,
) {
    let cells = Vec::from_iter(order.iter().map(|&(_, cell)| cell).chain([is_used]));
    // The state is the count, and whether this line has had the digit.
    let step = |(count, is_had): (u32, bool), at: usize, number: u32| {
        let Some(&(line, cell)) = order.get(at) else {
            return (count == number * digit && (count > 0) == (number > 0)).then_some((0, false));
        };
        let is_had = is_had && line.is_some() && order[at - 1].0 == line;
        match number == digit {
            true => {
                (count < digit && (!is_had || order[at - 1].1 == cell)).then_some((count + 1, true))
            }
            false => Some((count, is_had)),
        }
    };
    to.machine(&cells, (0, false), step, |_| true);
}

/// The digit of one cell tells how many different digits some cells hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CountDistinct {
    /// The cell that tells.
    pub control: Cell,
    /// The cells that it tells of.
    pub cells: Vec<Cell>,
}

impl Kind for CountDistinct {
    const NAME: &str = "count of different digits";
    const FEWEST_CELLS: usize = 2;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        [&[self.control], &self.cells[..]].concat()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        normalise_set(&mut self.cells)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        /// For so many cells or digits, a machine can afford to remember which it has met.
        const FEW: usize = 4;
        let (cells, count) = (&self.cells[..], self.cells.len());
        if cells.iter().all(|cell| cell.layer() == layers::CHAOS) && count <= MAX_SIZE {
            // What a search learns of two cells sharing a region holds whatever that is numbered.
            let is_repeat = |at: usize| {
                let flags =
                    Vec::from_iter(cells[..at].iter().map(|&it| to.are_equal([it, cells[at]])));
                (to.any_is(&flags, &|flag| flag == 1), 1)
            };
            let terms = Vec::from_iter((1..count).map(is_repeat).chain([(self.control, 1)]));
            to.sum(terms, count as i64);
        } else if count.min(to.size()) <= FEW {
            let step = |met: u32, at, digit: u32| match at < count {
                true => Some(met | 1 << digit),
                false => (met.count_ones() == digit).then_some(0),
            };
            to.machine(&[cells, &[self.control]].concat(), 0, step, |_| true);
        } else {
            let terms = to.shape.numbers().map(|digit| (to.any_is(cells, &|it| it == digit), 1));
            let terms = Vec::from_iter(terms.chain([(self.control, -1)]));
            to.sum(terms, 0);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::CountDistinctListed)
    }
}
