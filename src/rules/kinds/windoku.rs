//! Windows between the boxes.

use super::prelude::*;

/// Box-sized windows, one cell apart and clear of the edge, each hold every digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Windoku;

impl Windoku {
    /// The cells of each window.
    pub fn windows(shape: Shape) -> Vec<Vec<Cell>> {
        let (size, high, wide) = (shape.size(), shape.box_rows(), shape.box_columns());
        let starts = |side: usize| (1..size.saturating_sub(side)).step_by(side + 1);
        let window = |top: usize, left: usize| {
            (0..size).map(|k| Cell::new(top + k / wide, left + k % wide)).collect()
        };
        starts(high).flat_map(|top| starts(wide).map(move |left| window(top, left))).collect()
    }
}

impl Kind for Windoku {
    const NAME: &str = "window";

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure(
            shape.has_boxes(),
            format_args!("is the size of a box, and a {shape} board has none"),
        )
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        Self::windows(to.shape).iter().for_each(|window| to.distinct(window));
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::new("it must hold each digit once")
            .drawn(Self::windows(shape).into_iter().map(Mark::Shade))
            .legend("Each shaded window holds every digit once.")
    }
}
