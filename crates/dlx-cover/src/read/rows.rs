//! A matrix of 0 and 1, as people type it and as spreadsheets, NumPy, JSON, C and MATLAB write it.

use super::{Cause, OptionLine, is_number, lines::Source, malformed, total_cost};
use crate::{BuildError, Builder, Problem};

/// What may stand between two cells, besides spaces.
const SEPARATORS: [char; 3] = [',', ';', '|'];

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What a line above the rows says about them.
struct Heading {
    /// Whether each row starts with a name, under an empty corner.
    has_labels: bool,
    rows: Option<usize>,
}

/// Whether a matrix may start with these lines.
pub(super) fn may_start([first, second]: [&str; 2]) -> bool {
    let line = without_name(first).trim_ascii_start();
    line.starts_with('#')
        || line.starts_with(OPENERS)
        || cells(split_costs(line).0).is_ok_and(|cells| !cells.is_empty())
        || heading(first, second).is_some()
}

/// Whether `line` is a comment. One that starts with a spreadsheet's error value, such as `#REF!`,
/// and goes on with cells is a row.
fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    let (first, rest) = line.split_once([',', ';', '\t', ' ']).unwrap_or((line, ""));
    let is_value = first.len() > 2
        && !first.contains(char::is_lowercase)
        && first.get(1..).is_some_and(|own| cells(own).is_err());
    let fields = || rest.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty());
    let is_row =
        || fields().count() > 0 && fields().all(|own| own.starts_with('#') || cell(own).is_ok());
    line.starts_with('#')
        && !(is_value && (is_row() || (rest.is_empty() && first.ends_with(['!', '?']))))
}

/// `line` without the `int matrix[][6] =` of source code.
fn without_name(line: &str) -> &str {
    line.split_once('=')
        .map(|own| own.1)
        .filter(|rest| rest.trim_ascii_start().starts_with(OPENERS))
        .unwrap_or(line)
}

fn fields(line: &str) -> Vec<&str> {
    match [',', ';', '\t'].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => {
            line.split(separator).map(|own| own.trim_ascii().trim_matches('"')).collect()
        }
        None => line.split_ascii_whitespace().collect(),
    }
}

/// What the `first` line says, if it is the size of a matrix that starts with the `second`, or names
/// its columns.
fn heading(first: &str, second: &str) -> Option<Heading> {
    let (mut names, second) = (fields(first), split_costs(second).0);
    names.pop_if(|last| last.is_empty());
    let has_labels = names.first()?.is_empty();
    let width = cells(if has_labels { without_label(second) } else { second }).ok()?.len();
    let names = &names[usize::from(has_labels)..];
    let numbers: Option<Vec<usize>> =
        names.iter().map(|own| own.parse().ok().filter(|_| is_number(own))).collect();
    let is_row = cells(first).is_ok_and(|own| own.len() == width);
    let rows = match numbers.as_deref() {
        _ if is_row || width == 0 => return None,
        Some(numbers)
            if numbers.len() == width
                && (0..2).any(|start| numbers.iter().copied().eq(start..start + width)) =>
        {
            None
        }
        Some(&[columns]) if columns == width => None,
        Some(&[rows, columns]) if columns == width => Some(rows),
        Some(&[columns, rows]) if columns == width => Some(rows),
        None if names.len() == width
            && names.iter().all(|own| cell(own).is_err() && !own.starts_with(['#', '|'])) =>
        {
            None
        }
        _ => return None,
    };
    Some(Heading { has_labels, rows })
}

fn without_label(line: &str) -> &str {
    line.split_once([',', ';', '\t']).map_or(line, |(_, cells)| cells)
}

pub(super) fn parse(
    lines: &mut dyn Source,
    dropped: &mut dyn FnMut(u64),
) -> Result<Problem<OptionLine>, Cause> {
    let mut rows =
        Rows { builder: Builder::new(), width: None, count: 0, row: Vec::new(), depth: 0, dropped };
    // The first line waits for the second, which shows whether it is a row.
    let (mut first, mut stated) = (None::<(u64, String)>, None::<Heading>);
    while let Some((number, line)) = lines.next()? {
        if is_comment(line) {
            continue;
        }
        let Some(Heading { has_labels, .. }) = &stated else {
            let Some((above, text)) = first.take() else {
                first = Some((number, line.into()));
                continue;
            };
            let own = heading(&text, line);
            if own.is_none() {
                rows.read_line(above, without_name(&text))
                    .map_err(|cause| Cause::Earlier(above, cause.into()))?;
            }
            let own = stated.insert(own.unwrap_or(Heading { has_labels: false, rows: None }));
            rows.read_line(number, if own.has_labels { without_label(line) } else { line })?;
            continue;
        };
        rows.read_line(number, if *has_labels { without_label(line) } else { line })?;
    }
    if let Some((only, text)) = first {
        rows.read_line(only, without_name(&text))
            .map_err(|cause| Cause::Earlier(only, cause.into()))?;
    }
    match stated.and_then(|own| own.rows) {
        Some(stated) if stated != rows.count => Err(Cause::RowCount { found: rows.count, stated }),
        _ if rows.width.is_none() || rows.depth > 0 => Err(Cause::MissingRow),
        _ => Ok(rows.builder.build()),
    }
}

struct Rows<'d> {
    builder: Builder<usize, OptionLine>,
    width: Option<usize>,
    /// The rows so far.
    count: usize,
    /// The cells of the row under way.
    row: Vec<bool>,
    /// How many brackets are open. Inside two, a row may run on over several lines.
    depth: usize,
    dropped: &'d mut dyn FnMut(u64),
}

impl Rows<'_> {
    fn read_line(&mut self, number: u64, line: &str) -> Result<(), Cause> {
        let (line, costs) = split_costs(line);
        let (has_cost, earlier_rows) = (!costs.is_empty(), self.count);
        let stray_cost =
            || malformed(costs.trim_ascii(), "a cost must be on a line that ends exactly one row");
        // A semicolon parts cells in `1;0;1`, but rows in `1 0; 0 1`.
        let is_bracket = |c| OPENERS.contains(&c) || CLOSERS.contains(&c);
        let is_spaced = |piece: &str| piece.trim_ascii().contains([' ', '\t', ',']);
        let has_row_ends = line.split(|c| c == ';' || is_bracket(c)).any(is_spaced);
        for piece in line.split_inclusive(|c| is_bracket(c) || c == ';' && has_row_ends) {
            let text = piece.trim_end_matches(|c| c == ';' || is_bracket(c));
            // Commas stand between the rows of a list, too.
            if text.trim_ascii() != "," {
                self.row.extend(cells(text)?);
            }
            if piece.ends_with(OPENERS) {
                self.depth += 1;
                continue;
            }
            if piece.ends_with(CLOSERS) {
                self.depth = self
                    .depth
                    .checked_sub(1)
                    .ok_or_else(|| malformed(&piece[piece.len() - 1..], "no bracket is open"))?;
            }
            if self.depth < 2 || piece.ends_with(CLOSERS) {
                self.end_row(number, costs)?;
            }
            if has_cost && self.count > earlier_rows + 1 {
                return Err(stray_cost());
            }
        }
        if has_cost && self.count == earlier_rows { Err(stray_cost()) } else { Ok(()) }
    }

    fn end_row(&mut self, number: u64, costs: &str) -> Result<(), Cause> {
        let (row, costs) = (std::mem::take(&mut self.row), costs.split_ascii_whitespace());
        match (row.len(), self.width) {
            (0, _) => return Ok(()),
            (found, Some(expected)) if found != expected => {
                Err(Cause::RaggedRow { found, expected })?
            }
            (_, Some(_)) => {}
            (width, None) => self.builder.primary(1..=*self.width.insert(width))?,
        }
        self.count += 1;
        let columns = (1..).zip(&row).filter_map(|(column, &is_one)| is_one.then_some(column));
        let words = row.iter().map(|&is_one| if is_one { "1" } else { "0" }).chain(costs.clone());
        let names = Vec::from_iter(columns.clone().map(|column: usize| column.to_string()));
        let label = OptionLine {
            number,
            index: self.count - 1,
            text: Vec::from_iter(words).join(" ").into(),
            columns: Some(names.join(" ").into()),
            cost: total_cost(costs)?,
        };
        match self.builder.option(label, columns) {
            Err(BuildError::NoPrimaryItem) => (self.dropped)(number),
            added => added?,
        }
        Ok(())
    }
}

/// Cuts a line before its first cost: a bar that has a space before it and none after it.
fn split_costs(line: &str) -> (&str, &str) {
    let is_cost = |bytes: &[u8]| {
        bytes[0].is_ascii_whitespace() && bytes[1] == b'|' && !bytes[2].is_ascii_whitespace()
    };
    line.split_at(line.as_bytes().windows(3).position(is_cost).unwrap_or(line.len()))
}

/// The cells of a row, or of the stretch of one that is on one line.
fn cells(text: &str) -> Result<Vec<bool>, Cause> {
    let text = text.trim_ascii();
    let text = text.strip_suffix([',', ';']).unwrap_or(text);
    if text.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return Ok(text.bytes().map(|byte| byte == b'1').collect());
    }
    match SEPARATORS.into_iter().find(|&separator| text.contains(separator)) {
        Some(separator) => text.split(separator).map(cell).collect(),
        None => text.split_ascii_whitespace().map(cell).collect(),
    }
}

/// Reads `0` or `1`, which may be in quotes, or have a point and an exponent.
fn cell(word: &str) -> Result<bool, Cause> {
    let word = word.trim_ascii();
    match word.trim_matches('"') {
        "0" | "false" | "False" | "FALSE" => Ok(false),
        "1" | "true" | "True" | "TRUE" => Ok(true),
        real if real.contains('.') && real.parse() == Ok(0.0) => Ok(false),
        real if real.contains('.') && real.parse() == Ok(1.0) => Ok(true),
        _ => Err(malformed(word, "a cell of a matrix is 0 or 1")),
    }
}
