//! Overlapping grids whose gaps are left out or are spaces, so that their rows differ in length.

use super::{ONLY_SAMURAI, SHAPE, SLIPS, place, value};
use crate::{
    grid::{Cell, Puzzle, overlap::SIDE, words::counted},
    text::{
        error::{self, ReadError},
        read::{
            buffer::End,
            chars::*,
            grid::{Edge, Kind, Row, Verdict},
            item::Item,
            label::Role,
        },
    },
};

/// So many rows show the layout: every one changes its width within them.
const TELLING_ROWS: usize = 12;
/// No layout that is in use has more rows.
const MOST_ROWS: usize = 60;

/// A row's place among all lines, and its cells.
type Split<'t> = (usize, Vec<&'t [u8]>);

/// What starts `rows`, after which comes this `edge`, if that is such a layout. The verdict is `None`
/// while it depends on further rows.
pub fn read<'t>(rows: &[Row<'t>], edge: Edge) -> Option<Option<Verdict>> {
    rows[0].has_cells().then_some(())?;
    let pitch = pitch(rows);
    (pitch.is_some() || may_be_ragged(rows)).then_some(())?;
    let split = |row: &Row<'t>| pitch.map_or_else(|| cells(row), |pitch| placed_cells(row, pitch));
    let mut all = rows.iter().enumerate().filter_map(|(at, row)| Some((at, split(row)?)));
    let mut own = Vec::from_iter(all.by_ref().take(SIDE));
    (own.len() == SIDE && own[0].0 == 0 && own[0].1.len() >= SIDE).then_some(())?;
    own.extend(all.take(MOST_ROWS));
    let is_open = matches!(edge, Edge::Input(End::Open | End::Silence));
    let (count, content) = if pitch.is_some() || is_samurai(&own) {
        let count = height(&own, rows).min(SHAPE.rows());
        if count == own.len() && count < SHAPE.rows() && is_open {
            return Some(None);
        }
        (count, samurai(&own[..count], rows))
    } else {
        let bands = own[..height(&own, rows)].chunks_exact(3).take_while(|band| is_band(band));
        let count = 3 * bands.count();
        // A list of boards of several sizes starts with a square.
        let mut square = own[..count].iter().take(own[0].1.len());
        (count > SIDE && square.any(|row| row.1.len() != own[0].1.len())).then_some(())?;
        if count + 3 > own.len() && edge == Edge::Input(End::Open) {
            return Some(None);
        }
        (
            count,
            Err(fault!("the rows differ in length, as those of {ONLY_SAMURAI}").at(rows[0].line)),
        )
    };
    let role = Role::of_title(&rows[0].line[..rows[0].body.span_in(rows[0].line).start]);
    let item = Item { one_line: false, role, ..Item::of_cells(content, rows[0].line) };
    Some(Some((own[count - 1].0 + 1, Some(item))))
}

/// Whether a row of each of the first bands shows that their lengths differ, or that `#` is a sign.
/// Every grid is asked, so a 9x9 must cost little.
fn may_be_ragged(rows: &[Row]) -> bool {
    let sample = || rows.iter().filter(|row| row.has_cells()).step_by(3).take(4);
    let is_narrow = |row: &Row| {
        row.line.count(|own| !is_separator(own)) <= SIDE
            && row.line.count(|own| matches!(own, b',' | b';' | b'\t')) <= SIDE
    };
    let mut widths = sample().map(|row| cells(row).map(|own| own.len()));
    !sample().take(3).all(is_narrow)
        && (rows[0].line.has(b"#")
            || widths.next().is_some_and(|first| widths.any(|it| it != first)))
}

/// The distance from one cell to the next, if the first `rows` have spaces for holes and a sign in
/// each gap, so that only its place tells a cell.
fn pitch(rows: &[Row]) -> Option<usize> {
    let first = rows.get(..SIDE)?;
    [1, 2].into_iter().find(|&pitch| {
        let sign = first[0].line.get(SIDE * pitch).filter(|&&own| own == b'#' || is_marker(own));
        let is_fit = |row: usize, at: usize, byte: &u8| match at % pitch {
            0 if SHAPE.is_gap(Cell::new(row, (at / pitch).min(SHAPE.columns()))) => {
                Some(byte) == sign
            }
            0 => matches!(byte, b' ' | b'1'..=b'9'),
            _ => *byte == b' ',
        };
        let fits = |(row, own): (usize, &Row)| {
            own.line.iter().enumerate().all(|(at, byte)| is_fit(row, at, byte))
        };
        sign.is_some() && first.iter().enumerate().all(fits)
    })
}

/// The cells of a `row` of that kind. Holes at its end may have been trimmed.
fn placed_cells<'t>(row: &Row<'t>, pitch: usize) -> Option<Vec<&'t [u8]>> {
    let line = row.line.trim_ascii_end();
    let mut cells = Vec::from_iter(line.chunks(pitch).map(<[u8]>::trim_ascii));
    cells.resize(cells.len().max(SHAPE.columns()), &line[line.len()..]);
    (row.has_cells() || line.has(b"#") || row.kind == Kind::Filler).then_some(cells)
}

/// The cells of `row`, if it is one.
fn cells<'t>(row: &Row<'t>) -> Option<Vec<&'t [u8]>> {
    // A `#` for a gap would pass for the start of a remark.
    let has_hashes = row.line.count(|own| own == b'#') >= 3 && !row.line.any(is_lettering);
    let is_hashed = has_hashes
        && row.line.any(is_plain)
        && row.line.count(|own| !is_separator(own)) <= SHAPE.columns();
    let text = if is_hashed { row.line } else { row.body };
    let (delimiter, count) = text.delimiter();
    let is_delimited = delimiter != b'|' && count >= SIDE - 1;
    // Spaces and bars alone are part of a frame, but delimiters alone are a row of holes.
    (row.has_cells() || is_hashed || (is_delimited && row.kind == Kind::Filler)).then_some(())?;
    let words = || text.split(|&own| is_separator(own)).filter(|word| !word.is_empty());
    Some(if is_delimited {
        let field = |field: &'t [u8]| field.trimmed(|own| is_space(own) || is_quote(own));
        text.split(|&own| own == delimiter).map(field).collect()
    } else if words().filter(|word| word.is_cell()).count() > SIDE / 2 {
        words().collect()
    } else {
        words().flat_map(|word| word.chunks(1)).collect()
    })
}

/// How many of `own` stand together: up to a gap that is wider than any between the first nine.
fn height(own: &[Split], rows: &[Row]) -> usize {
    let gap = |at: usize| {
        let between = rows[own[at - 1].0 + 1..own[at].0].iter();
        between.filter(|row| row.line.all(is_space)).count()
    };
    let widest = (1..SIDE).map(gap).max().unwrap_or(0);
    (SIDE..own.len()).find(|&at| gap(at) > widest).unwrap_or(own.len())
}

fn is_band(band: &[Split]) -> bool {
    let width = band[0].1.len();
    let is_alike = |row: &Split| row.1.len() == width && row.1.iter().all(|it| value(it).is_some());
    width >= SIDE && width.is_multiple_of(3) && band.iter().all(is_alike)
}

/// The places that so many `cells` stand for in a samurai's `row`: its cells, or also the gaps before
/// its last cell, or all.
fn places(row: usize, cells: usize) -> Option<Vec<Cell>> {
    let all = Vec::from_iter((0..SHAPE.columns()).map(|column| Cell::new(row, column)));
    let live = Vec::from_iter(all.iter().copied().filter(|&cell| !SHAPE.is_gap(cell)));
    let leading = all[..=live[live.len() - 1].column()].to_vec();
    [live, leading, all].into_iter().find(|places| places.len() == cells)
}

/// Whether most of the first rows are a samurai's, and not those of a square that `grid` can read.
fn is_samurai(own: &[Split]) -> bool {
    let first = &own[..own.len().min(TELLING_ROWS)];
    let fits = |(row, (_, cells)): &(usize, &Split)| {
        places(*row, cells.len()).is_some() && most(cells, |cell| value(cell).is_some())
    };
    let fitting = Vec::from_iter(first.iter().enumerate().filter(fits).map(|own| &own.1.1));
    let count = |test: &dyn Fn(&[&[u8]]) -> bool| fitting.iter().filter(|own| test(own)).count();
    fitting.len() + SLIPS > first.len()
        && count(&|cells| cells.len() == SHAPE.columns()) >= 2
        && count(&|cells| cells.len() < SHAPE.columns() || cells.contains(&&b"#"[..])) >= 2
}

fn samurai(own: &[Split], rows: &[Row]) -> Result<Puzzle, ReadError> {
    let (mut all_places, mut all_cells) = (Vec::new(), Vec::new());
    for (row, (at, cells)) in own.iter().enumerate() {
        let Some(places) = places(row, cells.len()) else {
            let live = SHAPE.live_cells().filter(|cell| cell.row() == row).count();
            let all = if live < SHAPE.columns() { ", or 21 with its gaps" } else { "" };
            let (found, row) = (counted(cells.len(), "cell"), row + 1);
            let error = fault!("the row has {found}, but row {row} of a samurai has {live}{all}");
            return Err(error.after(rows[*at].body));
        };
        all_places.extend(places);
        all_cells.extend(cells);
    }
    if let Some((last, _)) = own.last().filter(|_| own.len() < SHAPE.rows()) {
        let samurai = format!("the samurai{}", error::START);
        let error = fault!("the rows stop after {} of the 21 rows of {samurai}", own.len());
        return Err(error.after(rows[*last].body));
    }
    place(all_places.into_iter(), &all_cells)
}
