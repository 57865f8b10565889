//! The limits that a press or a reader sets on fine detail.
//!
//! Those for a bound book are Amazon KDP's. `docs/printing.md` gives the sources.

use super::drawing::{INCH, Tone};

/// The least margin on the bound side, for books of up to so many pages.
const INNER_MARGINS: [(usize, f32); 5] = [
    (150, 0.375 * INCH),
    (300, 0.5 * INCH),
    (500, 0.625 * INCH),
    (700, 0.75 * INCH),
    (usize::MAX, 0.875 * INCH),
];

/// The least margin on the bound side for so many pages, and the most pages that it serves.
pub(super) fn inner_margin(pages: usize) -> (usize, f32) {
    INNER_MARGINS.into_iter().find(|&(most, _)| pages <= most).expect("the last has no limit")
}

/// The least margin on the other sides.
pub(super) const OUTER_MARGIN: f32 = 0.25 * INCH;

/// The finest that anything is drawn, in points.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub least_type: f32,
    pub least_line: f32,
    /// The palest fill.
    pub shade: Tone,
}

impl Style {
    /// Everything scales with its grid.
    pub const FREE: Self = Self { least_type: 0.0, least_line: 0.0, shade: Tone::Faint };
    pub const WORKSHEET: Self = Self { least_type: 7.0, ..Self::FREE };
    pub const PRESS: Self = Self { least_type: 7.0, least_line: 0.75, shade: Tone::Tint };
    pub const LARGE_PRINT: Self = Self { least_type: 16.0, ..Self::PRESS };
}
