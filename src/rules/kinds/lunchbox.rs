//! Sandwiches on any cells.

use super::{edge::RunningTotal, prelude::*};

/// No digit repeats along these cells, and those between the least and the largest add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lunchbox {
    /// The total.
    pub total: u32,
    /// The cells, in order.
    pub cells: Vec<Cell>,
}

impl Kind for Lunchbox {
    const NAME: &str = "lunchbox";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure(sort::set(&self.cells).len() == self.cells.len(), "names a cell twice")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.distinct(&self.cells);
        fill(to, &self.cells, self.total);
    }

    fn describe(&self, _: Shape) -> Description {
        let plain = Description::new(Phrase::LunchboxListed.with(self.total));
        // Only in a straight cage is the order of the cells plain to see.
        let is_along = |of: fn(Cell) -> usize| {
            self.cells.windows(2).all(|pair| pair[0].touches(pair[1]) && of(pair[0]) == of(pair[1]))
        };
        if !is_along(Cell::row) && !is_along(Cell::column) {
            return plain;
        }
        plain.cage(&self.cells, format!("L{}", self.total), Phrase::Lunchbox)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// With the crusts, as far as they have been read.
    Before([u32; 2]),
    /// With the crust that is still to come.
    Within(u32, RunningTotal),
    After,
}

type Parts = Option<(u32, u32, Option<RunningTotal>)>;

impl State for Reading {
    const BITS: u32 = Parts::BITS;

    fn pack(self) -> u128 {
        Parts::pack(match self {
            Self::Before([low, high]) => Some((low, high, None)),
            Self::Within(last, filling) => Some((last, 0, Some(filling))),
            Self::After => None,
        })
    }

    fn unpack(bits: u128) -> Self {
        match Parts::unpack(bits) {
            Some((low, high, None)) => Self::Before([low, high]),
            Some((last, _, Some(filling))) => Self::Within(last, filling),
            None => Self::After,
        }
    }
}

/// The digits between the least and the largest of `line`, on which none repeats, add up to `total`.
pub(super) fn fill(to: &mut Compiler<'_>, line: &[Cell], total: u32) {
    let crusts = [u32::min, u32::max as fn(_, _) -> _].map(|pick| {
        to.hidden(|to, crust| {
            let step = |best: u32, at: usize, digit: u32| match at {
                0 => Some(digit),
                _ if at < line.len() => Some(pick(best, digit)),
                _ => (best == digit).then_some(0),
            };
            to.machine(&[line, &[crust]].concat(), 0, step, |_| true);
        })
    });
    let size = to.size();
    let step = |state, at: usize, digit: u32| match state {
        Reading::Before(_) if at == 0 => Some(Reading::Before([digit, 0])),
        Reading::Before([low, _]) if at == 1 => (digit as usize + 1 >= low as usize + line.len())
            .then_some(Reading::Before([low, digit])),
        Reading::Before([first, last] | [last, first]) if digit == first => {
            Some(Reading::Within(last, RunningTotal::default()))
        }
        Reading::Before([low, high]) => (low < digit && digit < high).then_some(state),
        Reading::Within(last, filling) if digit == last => {
            (filling.total == total).then_some(Reading::After)
        }
        Reading::Within(last, filling) => {
            Some(Reading::Within(last, filling.add(digit, total, size)?))
        }
        Reading::After => Some(state),
    };
    to.machine(&[&crusts, line].concat(), Reading::Before([0; 2]), step, |end| {
        end == Reading::After
    });
}
