//! Rows that make no grid: a heading to skip, or a fault to name.

use super::{
    End, Sheet, Undecided, Verdict,
    bounds::SURPLUS,
    labels,
    layout::{self, Layout, Split},
    position,
};
use crate::{
    grid::Shape,
    text::read::{
        ReadError, cells,
        error::Cause,
        lines::{self, Gap, Row},
        symbol::{self, count, is_near},
    },
};

/// A lone line with fewer cells is a number, a size or a date, unless grids are that small.
const LONGEST_HEADING: usize = 7;

pub(super) fn judge(sheet: &Sheet<'_>) -> Result<Verdict, Undecided> {
    let is_alone = sheet.rows[1..].iter().all(|(row, _)| row.is_filler);
    if is_alone && sheet.end == End::Idle {
        return Err(Undecided);
    }
    if is_heading(sheet) {
        return Ok(Verdict { rows: 1, outcome: None });
    }
    if let Some(verdict) = position::fault(sheet)? {
        return Ok(verdict);
    }
    let attempts = layout::all(sheet).into_iter().filter_map(|layout| Attempt::of(sheet, layout));
    let Some(attempt) = attempts.rev().max_by_key(Attempt::score) else {
        return Ok(Verdict {
            rows: 1,
            outcome: Some(Err(Cause::Layout.at(&sheet.rows[0].0.text.place(0)))),
        });
    };
    attempt.verdict(sheet)
}

/// About how many cells `row` has, whatever its style.
fn rough_width(row: &Row) -> usize {
    let (words, delimiters) =
        (symbol::words(&row.text, row.body.clone()), symbol::delimiter(row.bytes()).1);
    let (values, characters) = words.fold((0, 0), |(values, characters), word| {
        (values + usize::from(lines::is_cell(&row.text[word.clone()])), characters + word.len())
    });
    (if values >= Shape::MIN_SIZE { values } else { characters }).max(delimiters)
}

/// Whether the first row is a title or a part of a frame. If it is the top of a grid after all,
/// the rest of that grid is refused, so nothing is lost in silence.
fn is_heading(sheet: &Sheet<'_>) -> bool {
    let (first, width) = (sheet.rows[0].0, rough_width(sheet.rows[0].0));
    let below = sheet.rows[1..].iter().take_while(|(_, gap)| *gap == Gap::NONE).count();
    let is_blank = |(row, _): &(&Row, Gap)| row.bytes().iter().all(|&byte| symbol::ends_word(byte));
    if first.is_filler || sheet.rows[..=below].iter().all(is_blank) {
        return true;
    }
    if labels::is_header(first) {
        let is_footer = sheet.previous.is_some_and(|previous| !previous.one_line);
        return if below == 0 {
            is_footer || sheet.rows.len() > 1
        } else {
            !(below + 1).is_multiple_of(width)
        };
    }
    let is_word =
        2 * count(first.bytes(), symbol::is_letter) > width && !first.bytes().contains(&b'.');
    let Some(&(next, _)) = sheet.rows[1..].iter().find(|(row, _)| !row.is_filler) else {
        return (is_word || width <= LONGEST_HEADING) && !is_cut_off(sheet, width);
    };
    let is_ornament =
        |byte: u8| matches!(byte, b'-' | b'*' | b'_') && !next.bytes().contains(&byte);
    let is_tiny = width - count(first.bytes(), is_ornament).min(width) < Shape::MIN_SIZE - 1;
    let is_missed = below + 1 == rough_width(next);
    let is_unlike = width < Shape::MIN_SIZE || !is_near(width, rough_width(next));
    is_tiny || (is_unlike && !is_missed && (is_word || width <= LONGEST_HEADING))
}

/// Whether a short line with no row after it is what is left of a puzzle, and no mere number.
fn is_cut_off(sheet: &Sheet<'_>, width: usize) -> bool {
    let bytes = sheet.rows[0].0.bytes().trim_ascii();
    let has_digit = bytes.iter().any(u8::is_ascii_digit);
    let has_holes =
        count(bytes, |byte| matches!(byte, b'.' | b',' | b' ')) > 1 || bytes.starts_with(b"0");
    let is_out_of_place = sheet.previous.is_some_and(|previous| match previous.one_line {
        true => !sheet.has_headings,
        false => {
            sheet.end == End::File
                && (width > Shape::MIN_SIZE || previous.puzzle.shape().size() == width)
        }
    });
    has_digit
        && width >= Shape::MIN_SIZE - 1
        && (is_out_of_place || (has_holes && sheet.end == End::File))
}

/// The rows of one bad grid in one layout. A row that the layout cannot split has no cells.
struct Attempt<'b> {
    rows: Vec<Split<'b>>,
    /// The commonest number of cells.
    width: usize,
    layout: Layout,
}

impl<'b> Attempt<'b> {
    fn of(sheet: &Sheet<'b>, layout: Layout) -> Option<Self> {
        let (mut rows, mut gap, mut label) = (Vec::<Split<'b>>::new(), Gap::NONE, None);
        for (index, &(row, own_gap)) in sheet.rows.iter().enumerate().skip(layout.header) {
            gap = gap + own_gap;
            let first = rows.first().map_or(0, |first| first.cells.len());
            let cells = if row.is_filler {
                layout.split_filler(sheet, row, first)
            } else {
                layout.split(row, &mut label)
            };
            if row.is_filler && cells.is_none() {
                gap = gap + row.as_gap();
                continue;
            }
            let cells = cells.unwrap_or_default();
            let is_other = |own: &Split<'_>| !is_near(cells.len(), own.cells.len());
            if (gap > Gap::NONE && !rows.is_empty() && rows.iter().all(is_other))
                || rows.len() > 2 * first.max(Shape::MIN_SIZE) + SURPLUS
            {
                break;
            }
            rows.push(Split { row, index, gap: std::mem::take(&mut gap), cells });
        }
        let widths = || rows.iter().take(9).map(|row| row.cells.len()).filter(|&width| width > 0);
        let width = widths().rev().max_by_key(|&width| {
            (widths().filter(|&other| other == width).count(), Shape::of_size(width).is_ok())
        })?;
        Some(Self { rows, width, layout })
    }

    /// How well the layout explains the rows.
    fn score(&self) -> usize {
        let is_value = |row: &Split<'_>, cell: &symbol::Span| {
            let cell = &row.row.text[cell.clone()];
            lines::is_cell(cell)
                || (cell.len() <= self.width && cell.is_sorted_by(|a, b| b'0' < *a && a < b))
        };
        let fitting = self
            .rows
            .iter()
            .take(9)
            .filter(|row| row.cells.len() == self.width && self.width >= Shape::MIN_SIZE - 1);
        let sound = fitting
            .filter(|row| {
                4 * row.cells.iter().filter(|cell| is_value(row, cell)).count() >= 3 * self.width
            })
            .count();
        let is_likely = !self.layout.is_labelled() || sound > 2;
        (2 * sound + usize::from(Shape::of_size(self.width).is_ok() && sound > 0))
            * usize::from(is_likely)
    }

    /// How many rows belong to the bad grid, so that the next grid is still read.
    fn extent(&self) -> usize {
        let (size, count) = (self.width.max(Shape::MIN_SIZE), self.rows.len());
        let is_boundary = |&index: &usize| {
            let is_title = |row: &Split<'_>| {
                2 * row.cells.len() < size
                    && (count - index - 1).is_multiple_of(size)
                    && index + 1 < count
            };
            self.rows.get(index).is_none_or(|row| row.gap > Gap::NONE || is_title(row))
        };
        let strength = |&index: &usize| {
            (
                self.rows.get(index).map_or(Gap::WALL, |row| row.gap),
                usize::MAX - index.abs_diff(size),
            )
        };
        (1..=count.min(size + SURPLUS))
            .filter(is_boundary)
            .max_by_key(strength)
            .filter(|&index| index > 1 || count == 1 || self.rows[index].gap > Gap::RULE)
            .unwrap_or(size.min(count))
    }

    fn verdict(&self, sheet: &Sheet<'_>) -> Result<Verdict, Undecided> {
        let mut rows = &self.rows[..self.extent()];
        let is_at_end = |rows: &[Split<'_>]| {
            sheet.rows[rows[rows.len() - 1].index + 1..].iter().all(|(row, _)| row.is_filler)
        };
        if sheet.end == End::Idle && is_at_end(rows) && rows.len() < self.width {
            return Err(Undecided);
        }
        let in_list = sheet
            .previous
            .filter(|previous| previous.one_line)
            .map(|previous| previous.puzzle.shape());
        let error =
            if rows.len() == 1 && self.width > 9 || (in_list.is_some() && rows.len() <= SURPLUS) {
                rows = &rows[..1];
                let found = Some(rows[0].cells.len())
                    .filter(|&found| found > 0)
                    .unwrap_or_else(|| rough_width(rows[0].row));
                let shape = sheet
                    .context
                    .options
                    .shape
                    .or(in_list)
                    .unwrap_or_else(|| cells::nearest_shape(found));
                let row = rows[0].row;
                match sheet.read_line(row) {
                    Err(error) if found == shape.cell_count() => error,
                    _ => Cause::CellCount { found, shape }.at(&row.text.place(row.body.end)),
                }
            } else {
                self.fault(rows, sheet.end == End::File && is_at_end(rows))
            };
        Ok(Verdict { rows: rows[rows.len() - 1].index + 1, outcome: Some(Err(error)) })
    }

    fn fault(&self, rows: &[Split<'_>], ends_file: bool) -> ReadError {
        let (width, found, start) = (self.width, rows.len(), rows[0].row.text.line(0));
        let end_of = |row: &Row| row.text.place(row.body.end);
        if let Some(Split { row, cells, .. }) = rows.iter().find(|row| row.cells.len() != width) {
            let place =
                cells.get(width).map_or_else(|| end_of(row), |extra| row.text.place(extra.start));
            let found = if cells.is_empty() { layout::loose_width(row) } else { cells.len() };
            let cause = if found == width {
                Cause::Layout
            } else {
                Cause::RowWidth { found, expected: width }
            };
            return cause.at(&place);
        }
        let last = rows[found - 1].row;
        match (found.cmp(&width), Shape::of_size(width)) {
            (std::cmp::Ordering::Less, Ok(_)) => {
                let ending = if ends_file { "the file ends" } else { "the rows stop" };
                Cause::Truncated { ending, found, expected: width, start }.at(&end_of(last))
            }
            (std::cmp::Ordering::Equal, Ok(_)) => Cause::Layout.at(&rows[0].row.text.place(0)),
            (std::cmp::Ordering::Equal, Err(error)) => {
                Cause::Shape(error).at(&rows[0].row.text.place(0))
            }
            _ => Cause::ExtraRows { found, width, start }.at(&last.text.place(0)),
        }
    }
}
