//! The rules of Amazon's KDP and of IngramSpark that a bound book may be unable to meet.
//!
//! `docs/printing.md` gives the sources.

use std::ops::RangeInclusive;

use super::{drawing::INCH, pagination::Pagination, style};

const PAGES: RangeInclusive<usize> = 24..=828;
/// The most pages at the largest width.
const MOST_WIDE_PAGES: usize = 590;
const MOST_BLANKS_IN_A_ROW: usize = 2;

// These are in inches.
const WIDTHS: RangeInclusive<f32> = 4.0..=8.5;
const HEIGHTS: RangeInclusive<f32> = 6.0..=11.69;
const INGRAM_MARGIN: f32 = 0.5;

/// A sentence for each rule that the book breaks.
pub(super) fn objections(book: &Pagination) -> Vec<String> {
    let (frame, count) = (&book.frame, book.pages.len());
    let inches = |points: f32| (points / INCH * 1000.0).round() / 1000.0;
    let sheet = frame.book.paper.sheet();
    // A4 is 11.69 in high only to two places.
    let [width, height] = [sheet.width, sheet.height].map(|it| (it / INCH * 100.0).round() / 100.0);
    let (margin, inner) = (inches(frame.margin), inches(frame.margin + frame.gutter));
    let (least_margin, least_inner) =
        (inches(style::OUTER_MARGIN), inches(style::inner_margin(count).1));
    let (fewest, most) = PAGES.into_inner();
    let most = if width >= *WIDTHS.end() { MOST_WIDE_PAGES } else { most };

    let mut all = Vec::new();
    if !(fewest..=most).contains(&count) {
        all.push(format!(
            "the book has {count} pages, and KDP takes {fewest} to {most} of this size"
        ));
    }
    if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) {
        let [(narrow, wide), (low, high)] = [WIDTHS, HEIGHTS].map(RangeInclusive::into_inner);
        all.push(format!(
            "the pages are {width}x{height} in, and KDP takes {narrow}x{low} to {wide}x{high} in"
        ));
    }
    if margin < least_margin {
        all.push(format!("the margin is {margin} in, and KDP asks for {least_margin} in"));
    }
    if margin < INGRAM_MARGIN {
        all.push(format!("the margin is {margin} in, and IngramSpark asks for {INGRAM_MARGIN} in"));
    }
    if inner < least_inner {
        all.push(format!("the margin on the bound side is {inner} in, and KDP asks for {least_inner} in at {count} pages"));
    }
    let mut runs = book.pages.windows(MOST_BLANKS_IN_A_ROW + 1);
    if let Some(index) = runs.position(|run| run.iter().all(|page| page.is_blank())) {
        all.push(format!("more than {MOST_BLANKS_IN_A_ROW} pages in a row are blank from page {}, which KDP does not take", index + 1));
    }
    if frame.book.bookmarks {
        all.push("KDP asks for a file without bookmarks or metadata".into());
    }
    all
}
