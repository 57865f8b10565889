//! Cells that must hold certain digits.

use super::prelude::*;
use crate::rules::MAX_CELLS_IN_RULE;

/// Each digit that is listed stands in these cells as often as it is listed. Other digits are free.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Contains {
    /// The digits, each as often as it must stand.
    pub digits: Vec<u32>,
    /// Whether a listed digit may stand no more often than that.
    pub is_exact: bool,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Kind for Contains {
    const NAME: &str = "group";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        normalise_digits(&mut self.digits, shape)?;
        normalise_set(&mut self.cells)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        contain(to, &self.cells, &self.digits, self.is_exact);
    }

    fn describe(&self, _: Shape) -> Description {
        let demand =
            if self.is_exact { Phrase::ContainsExactlyListed } else { Phrase::ContainsListed };
        Description::new(demand.with(Wording::all(&self.digits)))
    }
}

/// The four cells around a corner hold these digits, each at least as often as it is listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Quad {
    /// The top left one of the four.
    pub corner: Cell,
    /// The digits.
    pub digits: Vec<u32>,
}

impl Kind for Quad {
    const NAME: &str = "quadruple";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        (0..4).filter_map(|at| self.corner.moved(at / 2, at % 2)).collect()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let last = self.corner.moved(1, 1);
        let is_inside = last.is_some_and(|last| !last.is_on_board() || shape.contains(last));
        let (row, column) = (self.corner.row() + 1, self.corner.column() + 1);
        ensure(is_inside, format_args!("at R{row}C{column} reaches off the {shape} board"))?;
        normalise_digits(&mut self.digits, shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        contain(to, &self.cells(to.shape), &self.digits, false);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::QuadListed.with(Wording::all(&self.digits)))
            .drawn([Mark::Quad { corner: self.corner, digits: self.digits.clone() }])
            .legend(Phrase::Quad)
    }
}

/// Each digit that is listed stands in these cells just as often as its count says, which may be never.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LookAndSay {
    /// Pairs of a count and a digit, each from 0 to 9.
    pub counts: Vec<(u32, u32)>,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Kind for LookAndSay {
    const NAME: &str = "look-and-say cage";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        sort::ascending(&mut self.cells);
        ensure(
            (1..=20).contains(&self.counts.len()),
            "needs 1 to 20 pairs of a count and a digit",
        )?;
        ensure(self.counts.iter().all(|it| it.0.max(it.1) <= 9), "has a count or a digit over 9")?;
        let present = Vec::from_iter(self.counts.iter().filter(|it| it.0 > 0).map(|it| it.1));
        ensure(sort::set(&present).len() == present.len(), "counts one digit twice")?;
        ensure_digits(&present, shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let mut present = Vec::new();
        for &(count, digit) in &self.counts {
            present.extend(std::iter::repeat_n(digit, count as usize));
            let absent_from = if count == 0 { &self.cells[..] } else { &[] };
            absent_from.iter().for_each(|&cell| to.allow(cell, |other| other != digit));
        }
        contain(to, &self.cells, &present, true);
    }

    fn describe(&self, _: Shape) -> Description {
        let times = |&(count, digit): &(u32, u32)| match count {
            0 => Phrase::SayNone.with(digit),
            _ => Phrase::SayCount.with(digit).with(Wording::cells(count as usize)),
        };
        let plain = Description::new(
            Phrase::ContainsListed.with(Wording::all(self.counts.iter().map(times))),
        );
        // A longer tag would not fit its cell.
        if self.counts.len() > 2 {
            return plain;
        }
        let pairs = self.counts.iter().map(|(count, digit)| format!("{count}{digit}"));
        plain.cage(&self.cells, format!("S{}", String::from_iter(pairs)), Phrase::LookAndSay)
    }
}

fn normalise_digits(digits: &mut [u32], shape: Shape) -> Result<(), Fault> {
    sort::ascending(digits);
    let most = MAX_CELLS_IN_RULE;
    ensure((1..=most).contains(&digits.len()), format_args!("must name 1 to {most} digits"))?;
    ensure_digits(digits, shape)
}

fn contain(to: &mut Compiler<'_>, cells: &[Cell], digits: &[u32], is_exact: bool) {
    // The digits together make a count too, which is what keeps others out of a full quadruple.
    for wanted in digits.chunk_by(u32::eq).filter(|run| run.len() < digits.len()).chain([digits]) {
        let listed = wanted.iter().fold(0_u32, |all, digit| all | 1 << digit);
        let step = |seen: usize, _, digit: u32| {
            let seen = seen + usize::from(listed >> digit & 1 == 1);
            (!is_exact || seen <= wanted.len()).then_some(seen.min(wanted.len()))
        };
        to.machine(cells, 0, step, |seen| seen == wanted.len());
    }
}
