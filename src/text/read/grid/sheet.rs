//! Rows that are split in one style, and where the first grid among them starts and ends.

use std::ops::Range;

use super::{
    row::{BLANK, Edge, Gap, Kind, RULE, Row},
    style::Style,
};
use crate::{
    grid::Shape,
    text::read::{cells::is_size, chars::*, label::Ordinal},
};

/// Other text, or the end of the input: no grid goes on across it.
const WALL: Gap = Gap::MAX;

pub struct Split {
    /// The row's position in the window.
    pub index: usize,
    gap: Gap,
    pub cells: Range<usize>,
    /// Whether it is nothing but holes, and so may be there for spacing.
    pub is_blank: bool,
    /// Whether it is that, or counts the columns.
    pub is_spare: bool,
}

#[derive(Default)]
pub struct Sheet<'t> {
    pub cells: Vec<&'t [u8]>,
    pub rows: Vec<Split>,
    /// The cells that a row should have.
    pub width: usize,
    /// Whether empty columns may stand beside a grid.
    has_margins: bool,
    /// Whether further rows follow that were not looked at.
    is_cut: bool,
    /// The gap after the last row, if the input ends or pauses there.
    pub open_gap: Option<Gap>,
}

/// Where a grid lies on a sheet: its first row, its size, and the rows that it uses up. Its first
/// column is missing if the empty rows or columns around it could be its own instead.
#[derive(Clone, Copy)]
pub struct Extent {
    pub top: usize,
    pub left: Option<usize>,
    pub size: usize,
    pub end: usize,
}

/// Whether two counts of cells are so close that one may be a slip for the other.
pub fn is_near(found: usize, expected: usize) -> bool {
    found.abs_diff(expected) <= (expected / 8).max(1)
}

/// Whether these are single cells with holes between them. Labels of columns have none.
fn is_scattered(cells: &[&[u8]]) -> bool {
    let runs = cells.split(|cell| cell.is_empty()).filter(|run| !run.is_empty());
    runs.count() > 1 && cells.iter().all(|cell| cell.is_cell())
}

impl<'t> Sheet<'t> {
    /// Splits the first `rows`. A line of nothing but `hole` is one of them if it fits, and so is
    /// one of letters if the grid `is_lettered`.
    pub fn of(
        rows: &[Row<'t>],
        edge: Edge,
        layout: &(Style, usize),
        hole: Option<u8>,
        is_lettered: bool,
    ) -> Self {
        let ((style, width), mut gap) = ((&layout.0, layout.1), 0);
        let (cells, has_margins) =
            (Vec::with_capacity(width * (width + 1)), matches!(style, Style::Delimited(_)));
        let mut sheet = Self { cells, width, has_margins, ..Self::default() };
        for (index, row) in rows.iter().enumerate() {
            let start = sheet.cells.len();
            let is_split = row.kind >= Kind::Filler && style.split(row, &mut sheet.cells);
            let (own, is_filler) = (&sheet.cells[start..], row.kind == Kind::Filler);
            let is_blank = is_split
                && own
                    .iter()
                    .all(|cell| cell.is_empty() || is_filler && **cell == *hole.as_slice());
            let fits = if is_filler { own.len() == width } else { is_near(own.len(), width) };
            if !(is_blank && fits
                || row.has_cells() && !is_blank && (is_split || row.body.words().next().is_some()))
            {
                sheet.cells.truncate(start);
                gap = row.gap().saturating_add(gap);
                continue;
            }
            let is_word =
                row.kind == Kind::Letters && !is_lettered && (own.len() != width || width <= 9);
            if is_word || (gap >= BLANK && !fits && !sheet.rows.is_empty()) {
                return sheet;
            }
            // A number by itself may head the next grid.
            let own_gap =
                if own.len() < 3 && row.body.trim_ascii().len() < 5 { gap.max(BLANK) } else { gap };
            let is_spare = is_blank || (row.is_header() && !is_scattered(own));
            let cells = start..sheet.cells.len();
            sheet.rows.push(Split { index, gap: own_gap, cells, is_blank, is_spare });
            gap = 0;
            let is_set_off =
                || !sheet.rows[0].is_spare && sheet.gap(width) > sheet.inner_gap(0, width);
            if sheet.rows.len() > 3 * (width + 1) || (sheet.rows.len() == width + 1 && is_set_off())
            {
                return Self { is_cut: true, ..sheet };
            }
        }
        Self {
            is_cut: edge == Edge::Limit,
            open_gap: matches!(edge, Edge::Input(_)).then_some(gap),
            ..sheet
        }
    }

    pub fn row(&self, index: usize) -> &[&'t [u8]] {
        &self.cells[self.rows[index].cells.clone()]
    }

    /// The gap before row `index`.
    pub fn gap(&self, index: usize) -> Gap {
        let is_end = index == self.rows.len() && !self.is_cut;
        self.rows.get(index).map_or(if is_end { WALL } else { 0 }, |row| row.gap)
    }

    fn inner_gap(&self, top: usize, size: usize) -> Gap {
        (top + 1..top + size).map(|index| self.gap(index)).max().unwrap_or(0)
    }

    pub fn fits(&self, rows: Range<usize>) -> bool {
        self.rows.get(rows).is_some_and(|rows| rows.iter().all(|row| row.cells.len() == self.width))
    }

    /// How many rows from `top` on stand together, if the first `size` do. `None` is too many to see.
    pub fn height(&self, top: usize, size: usize) -> Option<usize> {
        let inner = self.inner_gap(top, size).max(RULE);
        let is_other =
            |at: usize| self.rows.get(at).is_some_and(|row| !is_near(row.cells.len(), self.width));
        (size..=self.rows.len() - top)
            .find(|own| self.gap(top + own) >= inner || (own % size == 0 && is_other(top + own)))
    }

    /// The grid of `size` rows from `top`, if its other columns are empty or are labels.
    fn square(&self, top: usize, size: usize) -> Option<Extent> {
        let (rows, extra) = (top..top + size, self.width - size);
        let column = |at: usize| rows.clone().map(move |row| self.row(row)[at]);
        // Empty columns leave a size that has no boxes only by chance.
        (self.fits(rows.clone()) && is_size(size) && (extra == 0 || Shape::of_size(size).is_ok()))
            .then_some(())?;
        let is_spare = |&at: &usize| {
            extra > 0
                && (self.has_margins && column(at).all(<[u8]>::is_empty)
                    || Ordinal::counts(column(at)))
        };
        let (left, right) = (
            (0..self.width).take_while(is_spare).count(),
            (0..self.width).rev().take_while(is_spare).count(),
        );
        // Labels end with their grid.
        let has_labels = left > 0 && !self.row(top)[0].is_empty();
        let goes_on = has_labels
            && self.gap(rows.end) == 0
            && self.fits(rows.end..rows.end + 1)
            && !self.rows[rows.end].is_spare
            && self.row(rows.end)[0] != self.row(top)[0];
        let first = match () {
            _ if left + right < extra || goes_on => return None,
            _ if right == 0 || has_labels && extra == 1 => Some(extra),
            _ if left == 0 || extra == 1 => Some(0),
            _ => (left + right == extra).then_some(left),
        };
        Some(Extent { top, left: first, size, end: rows.end })
    }

    /// Whether the first row can be the header of the cells after the first column. Above an empty
    /// column, digits are givens unless they count all the others.
    fn is_headed(&self) -> bool {
        let header = self.row(0);
        !self.row(1)[0].is_empty()
            || !header.iter().all(|cell| cell.is_cell())
            || Ordinal::counts(header.iter().skip(1).copied())
    }

    /// The first grid, if it is whole.
    pub fn extent(&self) -> Option<Extent> {
        let is_spare = |at: usize| self.rows.get(at).is_some_and(|row| row.is_spare);
        let spares = (0..self.rows.len()).take_while(|&at| is_spare(at)).count();
        let sizes = self.width.saturating_sub(if self.has_margins { 8 } else { 2 })..=self.width;
        let set_off =
            |top, size| self.square(top, size).filter(|_| self.height(top, size) == Some(size));
        // A header and labels make a larger square, but never a puzzle.
        let has_header = spares > 0 && !self.rows[0].is_blank;
        let labelled = has_header
            .then(|| set_off(1, self.width - 1))
            .flatten()
            .filter(|own| own.left == Some(1) && self.is_headed());
        if let Some(extent) =
            labelled.or_else(|| sizes.clone().rev().find_map(|size| set_off(0, size)))
        {
            return Some(extent);
        }
        // Where nothing marks the end of a grid, a column that is empty throughout is a margin.
        sizes.into_iter().find_map(|size| {
            let is_spaced = is_spare(spares + size)
                && (is_spare(spares + 2 * size + 1) || (spares > 0 && self.is_cut));
            // The first gap in a stack may be that after the next grid's first band.
            let band = (1..size).find(|&at| self.gap(at) > 0).filter(|own| 2 * own < size);
            let is_banded = |band| {
                (1..size).all(|at| self.gap(at) == if at % band == 0 { self.gap(band) } else { 0 })
            };
            let is_even = |own: usize| {
                own.is_multiple_of(size)
                    || band
                        .is_some_and(|band| own == size + band && own > size + 2 && is_banded(band))
            };
            let stacked = self.square(0, size).filter(|_| self.height(0, size).is_none_or(is_even));
            let ends_well = |own: &Extent| {
                own.end > spares && (is_spare(own.end) || self.height(own.top, size) == Some(size))
            };
            let mut spaced =
                (0..=spares).filter_map(|top| self.square(top, size)).filter(ends_well);
            stacked.filter(|_| !is_spaced).or_else(|| {
                let own = spaced.next()?;
                let end = own.end + usize::from(is_spare(own.end) && self.gap(own.end) == 0);
                Some(Extent { end, left: own.left.filter(|_| spaced.next().is_none()), ..own })
            })
        })
    }

    /// The boxes that bars and rules mark out around the grid from row `top`, if they agree on any.
    pub fn drawn_boxes(&self, rows: &[Row<'t>], top: usize, cells: &[&[u8]]) -> Option<Shape> {
        let size = cells.len().isqrt();
        // The even distance at which the joints are stronger than the first.
        let period = |strength: &dyn Fn(usize) -> usize| {
            let is_strong = |&at: &usize| strength(at) > strength(1);
            (1..size).find(is_strong).filter(|own| {
                (1..size).all(|at| is_strong(&at) == (at % own == 0)) && size.is_multiple_of(*own)
            })
        };
        let index = cells.chunks(size).position(|row| row.iter().any(|cell| !cell.is_empty()))?;
        let (line, cells) = (rows[self.rows[top + index].index].line, &cells[index * size..]);
        let joint = |at: usize| {
            line.get(cells[at - 1].span_in(line).end..cells[at].span_in(line).start)
                .unwrap_or_default()
        };
        let bars = |at| joint(at).count(is_bar) + joint(at).count(|own| own == b'!');
        let wide = period(&bars).or_else(|| period(&|at| joint(at).len().min(1)));
        // One blank line in the middle of a grid may be an accident; a rule is not.
        let high = period(&|at| self.gap(top + at).into())
            .filter(|own| wide.is_some() || self.gap(top + own) == RULE);
        Shape::with_boxes(
            high.or(wide.map(|own| size / own))?,
            wide.or(high.map(|own| size / own))?,
        )
        .ok()
    }

    /// How many rows belong to a grid that is not whole: up to a whole grid, or to the strongest gap
    /// that leaves it about square, or else all that stand together.
    pub fn broken_height(&self) -> usize {
        let size = self.width.max(Shape::MIN_SIZE);
        let heights = 1..=self.rows.len().min(size + 2);
        let heads_grid = |&top: &usize| {
            self.gap(top) > self.inner_gap(top, size).max(RULE)
                && self.height(top, size) == Some(size)
        };
        // A rule under the first row is that of a table's header.
        let ends = heights.clone().filter(|&at| self.gap(at) >= if at == 1 { BLANK } else { RULE });
        let strongest = ends.max_by_key(|&at| (self.gap(at), std::cmp::Reverse(at.abs_diff(size))));
        let stack = || self.height(0, size).filter(|own| own % size > 0);
        heights
            .into_iter()
            .find(heads_grid)
            .or(strongest)
            .or_else(stack)
            .unwrap_or(size.min(self.rows.len()))
    }
}
