//! Cells that must hold certain digits.

use super::prelude::*;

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
        let more = if self.is_exact { ", and no more of those" } else { "" };
        Description::new(format!("it must hold {}{more}", words::all(&self.digits)))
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
        let (row, column) = (self.corner.row(), self.corner.column());
        (0..4).map(|k| Cell::new(row + k / 2, column + k % 2)).collect()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let is_inside = self.corner.row().max(self.corner.column()) < shape.size() - 1;
        let (row, column) = (self.corner.row() + 1, self.corner.column() + 1);
        ensure(is_inside, format_args!("at R{row}C{column} reaches off the {shape} board"))?;
        normalise_digits(&mut self.digits, shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        contain(to, &self.cells(to.shape), &self.digits, false);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(format!("its four cells must hold {}", words::all(&self.digits)))
            .drawn([Mark::Quad { corner: self.corner, digits: self.digits.clone() }])
            .legend("The digits in a circle on a corner stand in the four cells around it.")
    }
}

fn normalise_digits(digits: &mut [u32], shape: Shape) -> Result<(), Fault> {
    sort::ascending(digits);
    let (size, most) = (shape.size(), shape.cell_count());
    ensure((1..=most).contains(&digits.len()), format_args!("must name 1 to {most} digits"))?;
    match digits.iter().find(|&&digit| !(1..=size).contains(&(digit as usize))) {
        Some(digit) => Err(format!("names {digit}, which is outside 1 to {size}")),
        None => Ok(()),
    }
}

fn contain(to: &mut Compiler<'_>, cells: &[Cell], digits: &[u32], is_exact: bool) {
    // The digits together make a count too, which is what keeps others out of a full quadruple.
    for wanted in digits.chunk_by(u32::eq).filter(|run| run.len() < digits.len()).chain([digits]) {
        let listed = mask_of(to.size(), |digit| wanted.contains(&digit));
        let step = |seen: usize, _, digit: u32| {
            let seen = seen + usize::from(listed >> (digit - 1) & 1);
            (!is_exact || seen <= wanted.len()).then_some(seen.min(wanted.len()))
        };
        to.machine(cells, 0, step, |seen| seen == wanted.len());
    }
}
