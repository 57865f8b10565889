//! One-line formats that say what they are: those of variants, links, HoDoKu and OpenSudoku.

use super::plain;
use crate::{
    grid::{Digit, DigitSet, Puzzle, Shape},
    text::{
        read::{
            ReadOptions,
            buffer::folded,
            cells::{self, size_of},
            chars::*,
            decode, irregular,
            item::Item,
            maps,
        },
        variant,
    },
};

/// Whether `byte` ends a variant of any format, unless that ignores spaces.
fn ends_variant(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'"' | b';' | b'|')
}

/// The same, but for the formats that use commas, quotes or angles themselves.
fn ends_part(byte: u8) -> bool {
    ends_variant(byte) || b",()<>[]'`".contains(&byte)
}

/// Whether `word`, if it is no sound variant, may just name a source or a product: `.Net`.
pub fn may_be_name(word: &[u8]) -> bool {
    word.len() <= 60 && !word.has(b"~")
}

/// The part of `line` with which a variant starts.
pub fn variant_in(line: &[u8]) -> Option<&[u8]> {
    let string = String::from_utf8_lossy;
    let recognises = |own: &[u8]| {
        own.len() >= "2x2:p".len() && variant::recognises(&String::from_utf8_lossy(own))
    };
    let is_meant = |own: &&[u8]| {
        recognises(own)
            && (!may_be_name(own)
                || link(own).is_some()
                || matches!(variant::parse(&String::from_utf8_lossy(own)), Some(Ok(_))))
    };
    let words = line.split(|&byte| ends_variant(byte));
    let mut parts = words.flat_map(|word| {
        [word].into_iter().chain(word.split(|&own| ends_part(own)).filter(move |own| *own != word))
    });
    Some(line.trimmed(ends_variant))
        .filter(|own| variant::recognises(&string(own)))
        .or_else(|| parts.find(is_meant))
}

fn parse(text: &[u8], options: &ReadOptions) -> Option<Item> {
    // With an alphabet, any symbols may be a plain board.
    let document = (!options.spells(text))
        .then(|| variant::parse(&String::from_utf8_lossy(&folded(text))))??;
    let mut item = Item::new(document.map_err(|error| error.at(text)), text);
    // A jigsaw with no givens may be the map of the line before it.
    let size = size_of(text.len()).filter(|_| text.all(|own| own.is_ascii_alphanumeric()));
    item.beside.layer =
        size.and_then(|size| maps::Layer::of(&Vec::from_iter(text.chunks(1)), size, &item));
    Some(item)
}

/// The puzzle in such a format that all of `text` is, over any number of lines.
pub fn whole(text: &[u8], options: &ReadOptions) -> Option<Item> {
    let text = text.trim_ascii();
    // One word can only be what it looks like. More may be a variant among other things.
    opensudoku(text)
        .or_else(|| parse(text, options).filter(|own| own.is_ok() || !text.any(ends_part)))
}

/// The puzzle in such a format on `line`, among a name, a rating or its solution.
pub fn read(line: &[u8], options: &ReadOptions) -> Option<Item> {
    let text = line.trimmed(|byte| is_space(byte) || byte == b'"');
    if let Some(item) = hodoku(text).or_else(|| opensudoku(text)) {
        return Some(item);
    }
    let (before, rest) = line.split_at(variant_in(line)?.span_in(line).start);
    let [word, part] = [ends_variant, ends_part].map(|ends| &rest[..rest.run(|own| !ends(own))]);
    let mut spans = vec![rest.trimmed(ends_variant), word, part];
    spans.dedup();
    let readings = spans.into_iter().filter(|span| !goes_on(&rest[span.len()..]));
    // The longest sound reading, or else the fault of the word.
    let readings = readings.filter_map(|span| Some((parse(span, options)?, span)));
    let (mut item, span) =
        readings.min_by_key(|(item, span)| (!item.is_ok()).then_some(*span != word))?;
    let mut after = &rest[span.len()..];
    if let Some(shape) = item.irregular_shape()
        && let Some(word) =
            after.words().find(|own| irregular::board(shape, own).is_ok_and(|it| it.is_full()))
    {
        item.state_irregular_solution([word].into_iter());
        after = &after[word.span_in(after).end..];
    }
    let mut beside = [before, after].into_iter().flat_map(|own| plain(own, options)).peekable();
    beside.next_if(Item::is_full).into_iter().for_each(|solution| item.state_solution(solution));
    let crowded = || {
        Item::bad(
            fault!(
                "another puzzle stands on the line of this variant; give each a line of its own"
            ),
            span,
        )
    };
    Some(if item.is_ok() && beside.next().is_some() { crowded() } else { item })
}

/// Whether the `rest` of a line has what may be more of the variant, and so must not be left out.
fn goes_on(rest: &[u8]) -> bool {
    let is_item = |word: &[u8]| {
        matches!(
            word,
            [b'.', b'A'..=b'Z', _, b'a'..=b'z', ..] | [b'R' | b'r', _, b'C' | b'c', _] | [b'_', ..]
        )
    };
    rest.has(b"~") || rest.split(|&byte| ends_part(byte)).any(is_item) || variant_in(rest).is_some()
}

/// The first link in `text` that leads further than a site's front page.
pub fn link(text: &[u8]) -> Option<&[u8]> {
    text.split(|&byte| ends_part(byte)).find(|word| {
        let scheme = memchr::memmem::find(word, b"://");
        let rest = &word[scheme.map_or(0, |at| at + 3)..];
        let (host, path) = rest.split_at(rest.run(|byte| !b"/?#".contains(&byte)));
        let domain = host.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        let is_host =
            (2..host.len()).contains(&domain.len()) && domain.all(is_letter) && is_letter(host[0]);
        (scheme.is_some() || is_host) && path.any(|own| own.is_ascii_alphanumeric())
    })
}

pub fn unknown_link(link: &[u8]) -> Item {
    Item::bad(variant::unknown_link(&String::from_utf8_lossy(link)), link)
}

/// Whether `link` stands among other words of `text`, and is too short to carry a puzzle itself.
pub fn is_reference(link: &[u8], text: &[u8]) -> bool {
    const SHORTEST_PAYLOAD: usize = 30;
    let payload = link.len() - link.run(|byte| !b"?#".contains(&byte));
    text.count(is_letter) > link.count(is_letter) && payload < SHORTEST_PAYLOAD
}

/// `:0100:4:cells:deleted candidates:...`, or the same from the cells on. A `+` marks a digit that
/// the player has placed. A candidate is its digit, its row and its column.
fn hodoku(text: &[u8]) -> Option<Item> {
    let mut parts = text.split(|&byte| byte == b':');
    let has_prefix = text.starts_with(b":") && parts.nth(1)?.get(..4)?.number().is_some();
    let (cells, deleted) = (parts.nth(usize::from(has_prefix))?, parts.next().unwrap_or_default());
    let are_candidates =
        deleted.words().all(|own| own.len() == 3 && own.all(|own| matches!(own, b'1'..=b'9')));
    // One number of three digits may be an id.
    let has_candidates = are_candidates && deleted.words().count() + parts.count().min(1) > 1;
    (has_prefix || has_candidates || cells.has(b"+")).then_some(())?;
    let cells = Vec::from_iter(cells.iter().copied().filter(|&byte| byte != b'+'));
    let Some(board) = decode::board(&cells).filter(|_| are_candidates) else {
        let error = if cells.len() == 81 {
            fault!("the puzzle breaks the notation of HoDoKu")
        } else {
            cells::bad_count(cells.len(), 9)
        };
        return has_prefix.then(|| Item::bad(error, text));
    };
    let allowed = |&value| Digit::new(value).map_or(Shape::CLASSIC.digits(), DigitSet::only);
    let mut marks = Vec::from_iter(board.values().iter().map(allowed));
    for [digit, row, column] in
        deleted.words().map(|own| [0, 1, 2].map(|at| usize::from(own[at] - b'1')))
    {
        marks[9 * row + column].remove(Digit::from_index(digit));
    }
    Some(Item::of_cells(Ok(cells::marked(Shape::CLASSIC, &marks)), text))
}

/// `version: 3`, then `value|notes|editable|` for each cell. The player's digits are the editable
/// ones, unless the puzzle itself is still being entered.
fn opensudoku(text: &[u8]) -> Option<Item> {
    let (_, rest) = text.split_at_checked(8).filter(|own| own.0.is_among("version:"))?;
    let rest = folded(rest);
    let [b'1'..=b'9', cells @ .., b'|'] = rest.trim_ascii_start() else { return None };
    let fields =
        Vec::from_iter(cells.trim_ascii().split(|&own| own == b'|').filter(|own| !own.is_empty()));
    let cells = fields.chunks((fields.len() / 81).max(2));
    let is_given = |cell: &[&[u8]]| cell[cell.len() - 1] == b"0";
    let has_givens = cells.clone().any(is_given);
    let values = cells.flat_map(|own| if is_given(own) || !has_givens { own[0] } else { b"0" });
    let board = decode::board(&Vec::from_iter(values.copied())).map(Puzzle::from);
    Some(Item::of_cells(
        board.ok_or_else(|| fault!("the puzzle breaks the notation of OpenSudoku").at(text)),
        text,
    ))
}
