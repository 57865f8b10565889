//! Sums along a diagonal.

use super::prelude::*;

/// The digits on a diagonal add up to a total. They may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LittleKiller {
    /// The first cell, on the rim. From the first column the diagonal runs down and right; else from the
    /// first row, down and left; else from the last column, up and left; else up and right.
    pub start: Cell,
    /// The total.
    pub total: u32,
}

impl LittleKiller {
    /// The step along the diagonal, down and right; `None` if no diagonal starts there.
    pub fn step(self, shape: Shape) -> Option<(i8, i8)> {
        let (bottom, right) = (shape.rows() - 1, shape.columns() - 1);
        match (self.start.row(), self.start.column()) {
            _ if !shape.contains(self.start) || bottom == 0 || right == 0 => None,
            (row, column) if row == bottom && (column == 0 || column == right) => None,
            (_, 0) => Some((1, 1)),
            (0, _) => Some((1, -1)),
            (_, column) if column == right => Some((-1, -1)),
            (row, _) => (row == bottom).then_some((-1, 1)),
        }
    }
}

impl Kind for LittleKiller {
    const NAME: &str = "little killer";
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        let next = |cell: &Cell| {
            let (down, right) = self.step(shape)?;
            cell.moved(down.into(), right.into()).filter(|&cell| shape.contains(cell))
        };
        std::iter::successors(Some(self.start), next).collect()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let (row, column) = (self.start.row() + 1, self.start.column() + 1);
        ensure(
            self.step(shape).is_some(),
            format_args!("cannot start at R{row}C{column} on a {shape} board"),
        )
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.sum(self.cells(to.shape).into_iter().map(|cell| (cell, 1)), self.total.into());
    }

    fn describe(&self, shape: Shape) -> Description {
        let Self { start: cell, total: value } = *self;
        let mark = |step| Mark::Outside { cell, step, value, frame: Frame::Bare };
        Description::new(Phrase::LittleKillerListed.with(value))
            .drawn(self.step(shape).map(mark))
            .legend(Phrase::LittleKiller)
    }
}
