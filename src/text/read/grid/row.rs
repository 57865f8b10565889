//! The lines that may be rows of grids, or stand between such rows.

use crate::{
    grid::Shape,
    text::read::{
        buffer::{self, End, Rewrite, Text},
        cells::{FEWEST, MOST_IN_ROW},
        chars::*,
        item::Item,
        label::{Ordinal, Role},
        line,
    },
};

/// Room for a row of pencil marks on the largest board.
const MOST_BYTES: usize = 4096;
/// Twice the lines of the largest grid, framed and double-spaced, and of the grid after it.
const WINDOW_LINES: usize = 512;

/// How strongly two rows are set apart. A grid's own gaps are weaker than those around it.
pub type Gap = u8;
pub const RULE: Gap = 1;
pub const BLANK: Gap = 2;

/// How many rows are used, and what they hold. One that holds nothing is a title or part of a frame.
pub type Verdict = (usize, Option<Item>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Blank,
    Comment,
    /// A line of a frame.
    Rule,
    /// Spaces, bars or dashes: a row of holes if it fits the grid, and else a line of its frame.
    Filler,
    Cells,
    /// Mostly letters: a row among other such rows, and else a title.
    Letters,
}

pub struct Row<'t> {
    /// The line as it was written.
    pub raw: &'t [u8],
    /// The same, folded.
    pub line: &'t [u8],
    /// That without its name, its brackets and its remark.
    pub body: &'t [u8],
    pub kind: Kind,
}

impl Row<'_> {
    pub fn has_cells(&self) -> bool {
        self.kind >= Kind::Cells
    }

    /// What the line adds to the gap between two rows, where it is no row itself.
    pub fn gap(&self) -> Gap {
        if self.kind == Kind::Comment || self.line.all(is_space) { BLANK } else { RULE }
    }

    /// Whether it may stand above a grid: it counts the columns, perhaps after a word in the corner,
    /// or it is a word and a number.
    pub fn is_header(&self) -> bool {
        let words = self.body.words();
        let symbols = words.clone().flat_map(|word| word.chunks(1));
        is_word_and_cell(self.body)
            || Ordinal::counts(words.clone().skip(1))
            || Ordinal::counts(words)
            || Ordinal::counts(symbols)
    }
}

/// What follows some rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    /// A line of another kind.
    Text,
    /// More such lines, which are not looked at yet.
    Limit,
    Input(End),
}

/// The lines of this kind that start `text`, up to a limit. They are folded into `copy`.
pub fn gather<'t>(mut text: Text<'t>, copy: &'t mut Rewrite) -> (Vec<Row<'t>>, Edge) {
    let mut spans = Vec::new();
    let edge = loop {
        let raw = match text.line() {
            Ok(Some(raw))
                if (raw.len() <= MOST_BYTES || line::is_comment(raw))
                    && !raw.starts_with(b"{\"")
                    && !raw.is_binary() =>
            {
                raw
            }
            Ok(None) => break Edge::Input(text.end),
            Err(_) if text.bytes.len() <= MOST_BYTES => break Edge::Input(End::Open),
            _ => break Edge::Text,
        };
        let span = copy.push_line(raw);
        let Some((kind, body)) = classify(&copy.bytes[span.clone()]) else { break Edge::Text };
        spans.push((raw, span, body.span_in(&copy.bytes), kind));
        // A line that can start no grid is taken alone, and the fast path may go on after it.
        if spans.len() == WINDOW_LINES
            || copy.bytes.len() > buffer::RECORD_BYTES / 2
            || spans[0].3 < Kind::Filler
        {
            break Edge::Limit;
        }
    };
    let row = |(raw, line, body, kind)| Row {
        raw,
        line: &copy.bytes[line],
        body: &copy.bytes[body],
        kind,
    };
    (spans.into_iter().map(row).collect(), edge)
}

fn classify(line: &[u8]) -> Option<(Kind, &[u8])> {
    if line::is_comment(line) {
        return Some((Kind::Comment, line));
    }
    // A list of ISS strings or of links need not be taken apart to see that it has no rows.
    let is_iss = || line.starts_with(b".") && line.windows(2).any(|own| own == b"~R");
    let is_link = || line.starts_with(b"https://") && !line.contains(&b' ');
    if line.len() > MOST_IN_ROW && (is_iss() || is_link()) {
        return None;
    }
    let body = body(line);
    let count = |signs: &[u8]| body.count(|own| signs.contains(&own));
    let has_text =
        body.any(|own| is_figure(own) || is_letter(own) || own == b'^') || body.starts_with(b"{} ");
    let kind = match () {
        _ if has_text || (body.has(b".?,;&<>") && count(b"-=_*~") <= 3 * count(b".?,;&<>")) => {
            cells(line, body)?
        }
        _ if line.len() < 3 && line.all(is_space) => Kind::Blank,
        _ if line.trim_ascii() == b"\"\"" || !is_flat(body) => return None,
        _ if body.len() < 3 || body.has(b"+=:'`~.#") => Kind::Rule,
        _ => Kind::Filler,
    };
    Some((kind, body))
}

/// `line` without a remark after its cells, a name before them, or brackets around them.
fn body(line: &[u8]) -> &[u8] {
    let starts_remark = |&at: &usize| match line[at..] {
        [b' ' | b'\t', b'#', ..] => line[at + 1..].error_value().is_none(),
        _ => matches!(line[at..], [b'/', b'/', ..] | [b'\\', b'\\', ..]),
    };
    let is_remark =
        |&end: &usize| line[..end].count(is_plain) >= FEWEST || !line::holds_puzzle(&line[end..]);
    let text = &line[..(0..line.len()).find(starts_remark).filter(is_remark).unwrap_or(line.len())];
    let (name, rest) = text.split_at(text.run(|own| !b":=)".contains(&own)));
    let is_name = || {
        let label =
            name.words().next_back().and_then(Ordinal::of).filter(|_| name.count(is_figure) <= 2);
        let is_word =
            name.any(is_letter) && name.count(is_plain) < 9 && Role::of(name) != Role::Unknown;
        (label.is_some() && name.words().count() <= 2 || is_word)
            && !name.any(|own| is_quote(own) || is_opener(own))
    };
    let text = match text.trim_ascii_start() {
        // A quotation in a mail, unless it is a killer's pointer; or an item of a list.
        [b'>', rest @ ..] if !rest.has(b"<^v>") => rest,
        [b'-', b' ', rest @ ..]
            if rest.trim_ascii().run(|own| !is_separator(own)) > 3 || rest.starts_with(b"[") =>
        {
            rest
        }
        _ if rest.len() > 4
            && rest[1..].words().next().is_some()
            && !rest[1..].has(b":")
            && is_name() =>
        {
            &rest[1..]
        }
        _ => text,
    };
    match text.trimmed(|own| b" \t,;".contains(&own)) {
        [open, inner @ .., close]
            if is_opener(*open)
                && is_closer(*close)
                && !inner.any(is_opener)
                && !inner.has(b":") =>
        {
            inner
        }
        _ => text,
    }
}

/// Whether each bracket is closed before the next opens, as those around a cell are.
fn is_flat(body: &[u8]) -> bool {
    let step = |is_open: bool, &byte: &u8| match is_opener(byte) || is_closer(byte) {
        true => (is_open == is_closer(byte)).then_some(!is_open),
        false => (!is_open || !(is_quote(byte) || byte == b',' || byte == b':')).then_some(is_open),
    };
    body.iter().try_fold(false, step) == Some(false)
}

/// The kind of `line`, if its `body` has few enough cells for a row, and is not prose.
fn cells(line: &[u8], body: &[u8]) -> Option<Kind> {
    // Of its words: all, their characters, those that are no single cell, and those with letters.
    let (mut words, mut symbols, mut runs, mut lettered, mut longest) = (0, 0, 0, 0, &body[..0]);
    for word in body.words() {
        (words, symbols) = (words + 1, symbols + word.len());
        runs += usize::from(!word.is_cell() && !word.is_marks());
        lettered += usize::from(word.count(is_lettering) > 1 && !word.is_null());
        longest = if word.len() > longest.len() { word } else { longest };
    }
    let fields = || words.max(body.delimiter().1 + 1);
    let is_even = || {
        body.words()
            .enumerate()
            .all(|(at, own)| own.len() == longest.len() || (at, own.len()) == (0, 1))
    };
    let is_one_run = || !body.any(|own| is_separator(own) || is_opener(own));
    let is_wide = body.len() > MOST_IN_ROW
        && (fields().max(longest.len()) > MOST_IN_ROW
            || (symbols > MOST_IN_ROW && 2 * runs > words)
            || is_one_run());
    // A line that holds a small puzzle is a row too only if it holds little else.
    let has_puzzle = longest.len() >= FEWEST
        && !longest.is_marks()
        && symbols > longest.len() + 2
        && !(is_even() && body.any(is_bar));
    // However few digits its row has, an error value stands in a cell.
    if !is_wide && !has_puzzle && has_error_value(body) && fields() >= Shape::MIN_SIZE {
        return Some(Kind::Cells);
    } else if is_wide
        || has_puzzle
        || !is_flat(body)
        || is_stamp(body)
        || (words == 1 || runs > 0 || line.has(b":")) && is_other_format(line)
    {
        return None;
    }
    let is_capitalised = |own: &[u8]| {
        own[0].is_ascii_uppercase()
            && own.count(is_small_letter) > 1
            && !own[1..].any(|own| own.is_ascii_uppercase())
    };
    let kind = if 2 * body.count(is_lettering) >= symbols { Kind::Letters } else { Kind::Cells };
    match lettered {
        0 => Some(Kind::Cells),
        // One word among cells is a slip.
        1 if words > 2 && fields() >= Shape::MIN_SIZE => {
            Some(if fields() < 6 { kind } else { Kind::Cells })
        }
        1 if is_word_and_cell(body) => Some(Kind::Cells),
        _ if body.words().any(is_capitalised) || body.has(b":=/") => None,
        // Pencil marks of a large board.
        _ if runs <= 1 && (words > 9 || body.has(b"{")) => Some(Kind::Cells),
        _ => is_even().then_some(kind),
    }
}

/// Whether `body` is a row of fields of which one has a word that labels no board, one a cell, and
/// the others nothing. That is a title if a whole grid follows, and otherwise a row with a slip.
fn is_word_and_cell(body: &[u8]) -> bool {
    let mut words = body.words();
    let (Some(first), Some(last), None) = (words.next(), words.next(), words.next()) else {
        return false;
    };
    let ((delimiter, count), is_word) =
        (body.delimiter(), |own: &[u8]| own.count(is_lettering) > 1);
    let has = |word: &[u8], cell: &[u8]| {
        is_word(word) && !word.is_cell() && cell.number().is_some() && cell.is_cell()
    };
    (has(first, last) || has(last, first))
        && count + 1 >= Shape::MIN_SIZE
        && body[first.span_in(body).end..last.span_in(body).start].has(&[delimiter])
        && Role::of(body) == Role::Unknown
}

pub fn has_error_value(body: &[u8]) -> bool {
    memchr::memchr_iter(b'#', body).any(|at| body[at..].error_value().is_some())
}

fn is_other_format(line: &[u8]) -> bool {
    let text = line.trim_ascii();
    let is_known =
        line::is_placeholder(text) || line::is_spaced_board(line) || line::starts_markup(text);
    is_known || text.has(b"~") || line::variant_in(line).is_some() || line::rounded(line).is_some()
}

/// Whether `text` is a date, a time, a list of ratings, a size or a prefix. No row looks like them.
fn is_stamp(text: &[u8]) -> bool {
    const FORMS: &str = "9999-99-99 99.99.9999 99-99-9999 9x9 99x99";
    let (text, is_joined) = (text.trim_ascii(), |own: &[u8]| {
        b":/=".contains(&own[1]) && is_figure(own[0]) && is_plain(own[2])
    });
    let form = || Vec::from_iter(text.iter().map(|&own| if is_figure(own) { b'9' } else { own }));
    let has_year =
        text.len() < 10 || text.windows(4).any(|own| matches!(own.number(), Some(1900..2100)));
    (text.len() <= 10 && has_year && form().is_among(FORMS))
        || (text.windows(3).any(is_joined) && text.words().count() < 6 && text.len() != 19)
}
