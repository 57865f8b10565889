//! The warning that a format cannot say that the boxes are not the usual ones.

use std::sync::atomic::{AtomicBool, Ordering};

use sudoku_dlx::{Shape, text::Format};

/// Gives the warning at most once.
#[derive(Default)]
pub struct BoxWarning {
    is_given: AtomicBool,
}

impl BoxWarning {
    /// The warning, if this is the first board whose boxes are lost.
    #[inline]
    pub fn check(&self, shape: Shape, format: Format) -> Option<String> {
        let is_kept = shape == Shape::CLASSIC
            || matches!(format, Format::Pretty | Format::Jsonl)
            || Shape::of_size(shape.size()) == Ok(shape);
        (!is_kept && !self.is_given.swap(true, Ordering::Relaxed)).then(|| {
            let (rows, columns) = (shape.box_rows(), shape.box_columns());
            format!("the {format} format has no boxes; read it back with --box {rows}x{columns}")
        })
    }
}
