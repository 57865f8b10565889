//! Makes grids of rows.
//!
//! A row alone is ambiguous: `12 34` has two cells or four. So a grid's first rows vote on a style
//! and a width, and every row is then held to those. The first that disagrees is the error.

mod row;
mod sheet;
mod style;

pub use self::row::{Edge, Kind, Row, Verdict, gather};
use self::{
    row::{BLANK, Gap, RULE},
    sheet::{Sheet, is_near},
};
use super::{
    ReadOptions,
    buffer::End,
    cells::{self, FEWEST, Setting},
    chars::*,
    item::Item,
    label::Role,
    line, maps, samurai,
};
use crate::{
    grid::{Board, Digit, DigitSet, Shape, words::counted},
    text::error::{self, ReadError, address},
};

/// A line with more cells than this is too close to a row of nine to be a number or a size.
const LONGEST_TITLE: usize = 7;

/// The last board.
#[derive(Clone, Copy, Default)]
pub struct Previous {
    /// Its size, if it was on one line. A bad line leaves this as it is.
    pub listed: Option<usize>,
    /// Whether no other line has come since.
    pub is_adjacent: bool,
    pub is_grid: bool,
}

const SKIPPED: Option<Verdict> = Some((1, None));

/// Reads what starts `rows`, after which comes this `edge`, unless that depends on further rows.
pub fn read(
    rows: &[Row],
    edge: Edge,
    previous: Previous,
    options: &ReadOptions,
) -> Option<Verdict> {
    let first = &rows[0];
    if first.kind < Kind::Filler {
        return SKIPPED;
    } else if let Some(verdict) = samurai::rows::read(rows, edge) {
        return verdict;
    }
    let as_line = || Some((1, Some(line::read_short(first.line, first.body, options))));
    let small = |row: &Row| small_puzzle(row, options);
    let is_listed = |item: &Item| previous.is_adjacent && previous.listed == item.size();
    let is_sure = |item: &Item| {
        options.fixed_size().is_some()
            || is_listed(item)
            || (is_one_word(first) && repeats_digit(item))
    };
    let is_small = match small(first) {
        Some(item) if is_sure(&item) => return Some((1, Some(item))),
        item => item.is_some(),
    };
    // A silence ends the wait of such lines, and of one word that may be a broken one.
    let filled = || rows.iter().filter(|row| row.has_cells());
    let is_idle = || {
        filled().all(|row| small(row).is_some())
            || (previous.listed.is_some() && filled().count() == 1 && is_one_word(first))
    };
    let edge = if edge == Edge::Input(End::Silence) && first.has_cells() && is_idle() {
        Edge::Text
    } else {
        edge
    };
    let has_error = first.has_cells() && row::has_error_value(first.body);
    let (used, Some(item)) = square(rows, edge, options)? else {
        return if is_small || has_error { as_line() } else { SKIPPED };
    };
    let own = rows[..used].iter().filter(|row| row.has_cells());
    let (count, symbols) = (own.clone().count(), first.body.count(|own| !ends_word(own)));
    let are_lines = are_small_puzzles(&Vec::from_iter(own), &item, options);
    // A row or two that make no grid are a title, or else a broken one-line puzzle.
    let is_lone = !item.is_ok()
        && count <= 1 + usize::from(previous.listed.is_some())
        && used < Shape::MIN_SIZE + 2;
    let is_cut_off = previous.is_grid
        && edge == Edge::Input(End::File)
        && (symbols > 4 || first.body.has(b" ,") || first.body.starts_with(b"0"));
    let is_title = !first.body.any(is_figure)
        || (first.is_header() && previous.is_grid)
        || (symbols <= LONGEST_TITLE && !is_cut_off);
    match previous.listed.filter(|size| is_one_word(first) && size * size != symbols && !is_small) {
        _ if !are_lines && !is_lone => Some((used, Some(item))),
        _ if has_error => as_line(),
        _ if !are_lines && (is_title || first.kind != Kind::Cells) => SKIPPED,
        Some(size) => Some((
            1,
            Some(Item::new(Err(cells::bad_count(symbols, size).after(first.body)), first.body)),
        )),
        None if are_lines || symbols > 9 || previous.listed.is_some() => as_line(),
        None => Some((used, Some(item))),
    }
}

/// The small puzzle that `row` would be by itself.
fn small_puzzle(row: &Row, options: &ReadOptions) -> Option<Item> {
    let has_fields = || row.body.delimiter().1 >= 12 && row.body.any(is_plain);
    let may_fit = row.body.count(|own| !ends_word(own)) >= FEWEST || has_fields();
    let may_be_one = row.has_cells() && may_fit && !row.body.has(b"{");
    may_be_one.then(|| line::read_short(row.line, row.body, options)).filter(Item::is_ok)
}

/// Whether `item` has a digit twice, as no row of a larger board has.
fn repeats_digit(item: &Item) -> bool {
    let values = item.givens().map_or(&[][..], Board::values);
    let digits = || values.iter().filter_map(|&value| Digit::new(value));
    digits().collect::<DigitSet>().len() < digits().count()
}

fn is_one_word(row: &Row) -> bool {
    row.body.words().count() == 1 || row.body.words().any(|word| word.len() >= FEWEST)
}

/// Whether the `rows` that make this `grid` are rather a list of one-line puzzles.
fn are_small_puzzles(rows: &[&Row], grid: &Item, options: &ReadOptions) -> bool {
    let small = || rows.iter().filter_map(|row| small_puzzle(row, options));
    let Some(size) = grid.size() else {
        return 2 * small().count() >= rows.len().max(1) && !grid.is_map();
    };
    let is_open =
        size >= FEWEST && options.fixed_size().is_none() && rows.iter().all(|row| is_one_word(row));
    is_open && (small().count() == size || 2 * small().filter(repeats_digit).count() > size)
}

/// The first four rows that have cells, and up to nine while no wider gap comes. If `rows` end
/// there, also the gap after them.
fn sample<'r, 't>(rows: &'r [Row<'t>]) -> (Vec<&'r Row<'t>>, Option<Gap>) {
    let (mut sample, mut gap, mut widest) = (Vec::new(), 0, RULE);
    for row in rows {
        if !row.has_cells() {
            gap = if sample.is_empty() { 0 } else { row.gap().saturating_add(gap) };
        } else if sample.len() == 9 || (sample.len() >= Shape::MIN_SIZE && gap > widest) {
            return (sample, None);
        } else {
            (widest, gap) = (widest.max(gap), 0);
            sample.push(row);
        }
    }
    (sample, Some(gap))
}

/// The first grid, whole or broken, unless the first row is no part of one.
fn square(rows: &[Row], edge: Edge, options: &ReadOptions) -> Option<Verdict> {
    let (first, (sample, gap)) = (&rows[0], sample(rows));
    let is_open = matches!(edge, Edge::Input(End::Open | End::Silence));
    let is_short = |gap| (1..Shape::MIN_SIZE).contains(&sample.len()) && gap < BLANK;
    if gap.is_some_and(|gap| edge == Edge::Input(End::Open) || (is_open && is_short(gap))) {
        return None;
    }
    let Some(layout) = style::choose(&sample) else { return SKIPPED };
    let is_lettered = most(sample.iter().take(Shape::MIN_SIZE), |row| row.body.any(is_lettering));
    let hole = b"-_*".iter().copied().find(|hole| sample.iter().any(|row| row.body.contains(hole)));
    let mut sheet = Sheet::of(rows, edge, &layout, hole, is_lettered);
    let mut extent = sheet.extent();
    // Lines of the hole's sign may be rules after all.
    if hole.is_some() && extent.is_none() {
        sheet = Sheet::of(rows, edge, &layout, None, is_lettered);
        extent = sheet.extent();
    }
    let (width, count) = (sheet.width, sheet.rows.len());
    if let Some(gap) = sheet.open_gap.filter(|_| is_open) {
        // A blank line ends a grid that is typed. Until then, what looks like a margin may fill.
        let has_all = count >= width + usize::from(first.is_header())
            || extent.is_some_and(|own| gap >= BLANK || own.end + 1 < count);
        if edge == Edge::Input(End::Open) || !has_all {
            return None;
        }
    }
    // Markdown demands a header, which may be empty; its rule is the only one.
    let is_empty_header = first.kind == Kind::Filler
        && first.body.has(b"|")
        && (sheet.gap(1), sheet.gap(2)) == (RULE, 0);
    if sheet.rows.first().is_none_or(|own| own.index > 0) || is_empty_header {
        return SKIPPED;
    }
    let row = |index: usize| &rows[sheet.rows[index].index];
    let verdict = |top: &Row, end: usize, item| {
        let role = Role::of_title(&top.line[..top.body.span_in(top.line).start]);
        Some((
            sheet.rows[end - 1].index + 1,
            Some(Item { start: address(top.line), one_line: false, role, ..item }),
        ))
    };
    if let Some(sheet::Extent { top, left, size, end }) = extent {
        let cells = left.map(|left| {
            Vec::from_iter((top..top + size).flat_map(|at| &sheet.row(at)[left..][..size]).copied())
        });
        let which = "which of the empty rows or columns around this grid belong to it";
        let unclear = || Item::bad(fault!("it is unclear {which}"), first.line);
        let read = |cells: Vec<&[u8]>| {
            cells::read(&cells, Setting::Grid(sheet.drawn_boxes(rows, top, &cells)), options)
        };
        return verdict(row(top), end, cells.map_or_else(unclear, read));
    }
    let height = sheet.broken_height();
    // Of a stack that is not whole, the first grid counts if no lost row has made its digits clash.
    let top = (height > width + 2 && sheet.fits(0..width))
        .then(|| cells::read(&sheet.cells[..width * width], Setting::Grid(None), options));
    if let Some(item) =
        top.filter(|own| own.content.as_ref().is_ok_and(|own| own.puzzle.violations().is_empty()))
    {
        return verdict(first, width, item);
    }
    if starts_with_title(&sheet, first, height) {
        return SKIPPED;
    }
    let ends_file = edge == Edge::Input(End::File) && height == count;
    let error = fault(&sheet, rows, height, ends_file);
    let mut item = Item::new(Err(error), first.line);
    item.beside.layer =
        maps::Layer::of_broken(&sheet.cells[..sheet.rows[height - 1].cells.end], width);
    verdict(first, height, Item { is_cells: true, ..item })
}

/// Whether the `first` of so many rows that make no grid is a title, and not a bad row.
fn starts_with_title(sheet: &Sheet, first: &Row, height: usize) -> bool {
    let (found, width) = (sheet.row(0).len(), sheet.width);
    if first.kind == Kind::Letters {
        return found != width || height < 3;
    }
    let are_blank = sheet.rows[..height].iter().all(|row| row.is_blank);
    let is_spare = sheet.rows[0].is_spare && (height > width || found != width || are_blank);
    let is_number = first.body.trim_ascii().len() < 5 && found < 3;
    let is_short = !is_near(found, width) && found <= LONGEST_TITLE.max(width) && height > 1;
    let completes_grid = sheet.gap(width) > sheet.gap(width + 1) && sheet.fits(1..width);
    is_spare || is_number || (is_short && !completes_grid)
}

/// What is wrong with the first `height` rows of `sheet`.
fn fault(sheet: &Sheet, rows: &[Row], height: usize, ends_file: bool) -> ReadError {
    let (row, width) = (|index: usize| &rows[sheet.rows[index].index], sheet.width);
    if let Some(odd) = (0..height).find(|&at| !sheet.fits(at..at + 1)) {
        return match (sheet.row(odd).len(), sheet.row(odd).get(width)) {
            (0, _) => fault!("the row is not laid out like the other rows").at(row(odd).line),
            (found, Some(extra)) => cells::bad_width(found, width).at(extra),
            (found, None) => cells::bad_width(found, width).after(row(odd).body),
        };
    }
    let (grid, last) = (format!("the grid{}", error::START), row(height - 1));
    let ending = if ends_file { "the file ends" } else { "the rows stop" };
    let extent = format!("{} of {}", counted(height, "row"), counted(width, "cell"));
    match Shape::of_variant_size(width) {
        Ok(_) if height < width => {
            let remark = samurai::remark(&sheet.cells[..height * width], height);
            fault!("{ending} after {height} of the {width} rows of {grid}{remark}").after(last.body)
        }
        Ok(_) if height == width => fault!("it is unclear where {grid} ends").at(last.line),
        Err(error) if height == width => fault!("{error}").at(row(0).line),
        _ => fault!("{grid} has {extent}").at(last.line),
    }
}
