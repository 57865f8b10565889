//! One-line puzzles with separators between their cells or their rows.

use super::setting;
use crate::{
    grid::Shape,
    text::{
        error::ReadError,
        read::{
            ReadOptions,
            cells::{self, FEWEST, MOST_IN_ROW, size_of},
            chars::*,
            item::Item,
        },
    },
};

/// The part of `line` that holds more cells than a row can: all but a name before them and remarks
/// after them.
pub fn find(line: &[u8]) -> Option<&[u8]> {
    // A whole board with no space in it may have any words around it, numbers too.
    let is_list = |own: &&[u8]| {
        own.len() > MOST_IN_ROW
            && size_of(own.count(|own| own == b',') + 1) == size_of(own.words().count()).or(Some(0))
    };
    let text = line.split(|&byte| is_space(byte)).find(is_list).unwrap_or(line);
    let words = Vec::from_iter(text.words());
    let longest = |belongs: fn(&[u8]) -> bool| {
        words.split(|own| !belongs(own)).max_by_key(|own| own.len()).unwrap_or_default()
    };
    if let groups @ [first, _, _, .., last] =
        longest(|own| own.len() > 2 && (own.count(is_lettering) < 2 || own.len() > 9))
        && groups.concat().len() > MOST_IN_ROW
        && are_groups(groups)
    {
        return Some(&text[first.span_in(text).start..last.span_in(text).end]);
    }
    let own @ [first, .., last] = longest(|own| own.is_cell() || !own.all(is_letter)) else {
        return None;
    };
    // One character parts a word from the cells, of which the nearest may be empty.
    let start = text[..first.span_in(text).start]
        .words()
        .next_back()
        .map_or(0, |own| own.span_in(text).end + 1);
    let end = text[last.span_in(text).end..]
        .words()
        .next()
        .map_or(text.len(), |own| own.span_in(text).start - 1);
    let values = own.iter().filter(|word| word.is_cell() || word.is_marks()).count();
    let is_header =
        own.iter().map(|own| own.number()).is_sorted_by(|a, b| a < b) && own.len() > MOST_IN_ROW;
    let is_wide = own.len().max(text[start..end].delimiter().1 + 1) > MOST_IN_ROW;
    (is_wide && 4 * values >= 3 * own.len() && !is_header).then_some(&text[start..end])
}

/// Whether `words` are mostly runs of cells, and not single cells with or without pencil marks.
fn are_groups(words: &[&[u8]]) -> bool {
    let are_marks = words.len() >= FEWEST && most(words, |word| word.is_marks());
    most(words, |word| word.len() > 2 && (!word.is_cell() || word.len() == words.len()))
        && !are_marks
}

/// Reads `text`, which is part of `line` and may start with a name such as `12:`, as one board.
pub fn read(line: &[u8], text: &[u8], options: &ReadOptions) -> Item {
    let name = text.iter().rposition(|own| b":=".contains(own)).filter(|&at| at < 10);
    let text = &text[name.map_or(0, |at| at + 1)..];
    let ((delimiter, count), words) = (text.delimiter(), Vec::from_iter(text.words()));
    let is_spaced = 3 * count < 2 * words.len()
        || count < 12
        || (words.len() > count && size_of(words.len()).is_some());
    let width = words.get(1).map_or(0, |second| second.len());
    let cells = match words.iter().find(|word| word.len() != width) {
        Some(odd) if are_groups(&words) => Err(cells::bad_width(odd.len(), width).at(odd)),
        None if are_groups(&words) => Ok(words.iter().flat_map(|word| word.chunks(1)).collect()),
        _ if is_spaced => Ok(words),
        _ => fields(text.trimmed(|own| own == b' '), delimiter),
    };
    match cells {
        Ok(cells) if !cells.is_empty() => cells::read(&cells, setting(line, text), options),
        other => {
            Item::new(Err(other.err().unwrap_or_else(|| cells::bad_count(0, 9).at(text))), text)
        }
    }
}

/// Splits at `delimiter`, keeping empty cells. Rows may be joined by something else:
///
/// ```text
/// 1,,,4 ,,1, ,1,, 4,,,1        the field at a joint holds two cells
/// |1| | |4| | | |1| | |...     the field at a joint holds none
/// ```
fn fields(text: &[u8], delimiter: u8) -> Result<Vec<&[u8]>, ReadError> {
    let is_padding = |own| is_space(own) || is_quote(own) || is_opener(own) || is_closer(own);
    let unclear =
        |at| fault!("it is unclear where a row ends here; give each row a line of its own").at(at);
    let all = Vec::from_iter(text.split(|&byte| byte == delimiter));
    let (fields, is_framed) = match &all[..] {
        all if size_of(all.len()).is_some() => (all, false),
        [[], inner @ .., []] if delimiter == b'|' => (inner, true),
        [others @ .., []] if !others.iter().any(|own| own.all(is_padding)) => (others, false),
        all => (all, false),
    };
    let count =
        |size: usize| if is_framed { size * size + size - 1 } else { size * size - size + 1 };
    let size = (Shape::MIN_SIZE..=Shape::MAX_SIZE).find(|&size| count(size) == fields.len());
    let mut cells = Vec::new();
    for (at, &field) in fields.iter().enumerate() {
        match size {
            Some(size) if is_framed && at % (size + 1) == size => {
                field.all(is_padding).then_some(()).ok_or_else(|| unclear(field))?
            }
            Some(size) if !is_framed && at % (size - 1) == 0 && at > 0 && at + 1 < fields.len() => {
                // The joint is a sign, or else the last space: a cell is padded only before it.
                let joint = field
                    .iter()
                    .position(|own| b";/|".contains(own))
                    .or(field.iter().rposition(|&own| is_space(own)));
                let joint = joint.ok_or_else(|| unclear(field))?;
                cells.extend([&field[..joint], &field[joint + 1..]]);
            }
            _ if size.is_some() && !is_framed && field.ends_with(b" ") && !field.all(is_space) => {
                return Err(unclear(field));
            }
            _ => cells.push(field),
        }
    }
    Ok(cells.into_iter().map(|cell| cell.trimmed(is_padding)).collect())
}
