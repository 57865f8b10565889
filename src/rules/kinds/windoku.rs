//! Windows between the boxes.

use super::prelude::*;

/// Box-sized windows, one cell apart and clear of the edge, each hold every digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Windoku;

impl Windoku {
    /// The cells of each window.
    pub fn windows(shape: Shape) -> Vec<Vec<Cell>> {
        let (size, high, wide) = (shape.rows(), shape.box_rows(), shape.box_columns());
        let starts = |side: usize| (1..size.saturating_sub(side)).step_by(side + 1);
        let window = |top: usize, left: usize| {
            (0..high * wide).map(|k| Cell::new(top + k / wide, left + k % wide)).collect()
        };
        starts(high).flat_map(|top| starts(wide).map(move |left| window(top, left))).collect()
    }
}

impl Kind for Windoku {
    const NAME: &str = "window";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_square(shape)?;
        ensure(
            shape.has_boxes(),
            format_args!("is the size of a box, and a {shape} board has none"),
        )
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        Self::windows(to.shape).iter().for_each(|window| to.distinct(window));
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::of_house([Phrase::Windoku, Phrase::ShortWindoku], shape.region_size(), shape)
            .drawn(Self::windows(shape).into_iter().map(Mark::Shade))
    }
}
