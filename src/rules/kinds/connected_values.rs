//! Digits whose cells form one piece.

use super::prelude::*;
use crate::rules::constraint::Connected;

/// The cells that hold any of some digits are one piece, across shared edges. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConnectedValues {
    /// The [layer](Cell::layer) of the cells: 0 for the board.
    pub layer: u8,
    /// The digits.
    pub digits: Vec<u32>,
    /// How many cells the piece has, if that is given.
    pub size: Option<usize>,
}

impl Kind for ConnectedValues {
    const NAME: &str = "connected area";
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        sort::ascending(&mut self.digits);
        self.digits.dedup();
        ensure(!self.digits.is_empty(), "needs a digit")?;
        ensure(self.size != Some(0), "needs at least 1 cell")?;
        ensure_digits(&self.digits, shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let Some(layer) = to.layers.get(self.layer) else {
            return to.refuse("is on extra cells that no rule adds");
        };
        let (cells, columns) = (Vec::from_iter(layer.cells()), layer.columns);
        let (digits, size) = (to.mask(|digit| self.digits.contains(&digit)), self.size);
        to.push(Constraint::Connected(Connected {
            cells: to.indices(&cells),
            columns,
            digits,
            size,
        }));
        if let Some(size) = size {
            let step = |count: usize, _, digit| {
                Some(count + usize::from(self.digits.contains(&digit))).filter(|&it| it <= size)
            };
            to.machine(&cells, 0, step, |count| count == size);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        let digits = Wording::any(&self.digits);
        Description::new(match (self.layer, self.size) {
            (0, None) => Phrase::ConnectedListed.with(digits),
            (0, Some(size)) => Phrase::ConnectedSizeListed.with(digits).with(Wording::cells(size)),
            (_, size) => {
                let size = size.map(|size| format!(" of {}", words::counted(size, "cell")));
                Wording::plain(format_args!(
                    "the extra cells that hold {digits} must be one piece{}, joined by their edges",
                    size.unwrap_or_default()
                ))
            }
        })
    }
}
