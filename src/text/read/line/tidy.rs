//! Rewrites the cells of a line in their plain form, so that later stages need know no other.
//! Each byte stays in its column.

use std::ops::Range;

use crate::{
    grid::{Digit, Shape},
    text::read::chars::*,
};

pub fn tidy(line: &mut [u8]) {
    if !line.any(|byte| is_opener(byte) || matches!(byte, b'\\' | b'|' | b'+')) {
        return;
    }
    erase_commands(line);
    // LaTeX's sudoku package ends each row with a full stop.
    if let [b'|', .., b'|', b'.'] = line.trim_ascii() {
        line[line.trim_ascii_end().len() - 1] = b' ';
    }
    // `5.000e+00` is 5.
    let words = line.split(|&byte| ends_word(byte) && byte != b'+').filter(|word| word.has(b"+"));
    let floats = words.filter_map(|word| Some((word.span_in(line), word.whole()?.to_string())));
    for (span, text) in sets(line).unwrap_or_else(|| floats.collect()) {
        line[span.clone()].fill(b' ');
        line[span.start..][..text.len()].copy_from_slice(text.as_bytes());
    }
}

/// Blanks out commands of TeX, and the `\n` of a string in source code.
fn erase_commands(line: &mut [u8]) {
    let mut from = 0;
    while let Some(at) = memchr::memchr(b'\\', &line[from..]).map(|found| from + found) {
        let rest = &line[at + 1..];
        let length = match &rest[..rest.run(|own| own.is_ascii_lowercase())] {
            _ if rest.starts_with(b"begin{tab") || rest.starts_with(b"begin{array") => {
                rest.len() + 1
            }
            b"begin" | b"end" | b"cline" => rest.len().min(rest.run(|own| own != b'}') + 1) + 1,
            name @ [_, _, _, ..] => name.len() + 1,
            name => 2 * usize::from(matches!(name, [b'n' | b'r', ..])),
        };
        line[at..at + length].fill(b' ');
        from = at + length.max(1);
    }
    if from > 0 && line.all(is_space) {
        line.fill(b'=');
    }
}

/// The edits that turn `{1, 2, 10}` into `{12A}`, if `line` is cells of which some are such sets.
pub fn sets(line: &[u8]) -> Option<Vec<(Range<usize>, String)>> {
    let (mut edits, mut cells, mut rest) = (Vec::new(), 0, line);
    while let Some(open) = rest.iter().position(|&own| is_opener(own)) {
        let close = open + 1 + rest[open + 1..].run(|own| !is_closer(own) && !is_opener(own));
        (is_closer(*rest.get(close)?)
            && rest[..open].all(|own| is_plain(own) || is_separator(own)))
        .then_some(())?;
        let words = rest[open + 1..close].words();
        if words.clone().count() > 1 {
            let symbol = |word: &[u8]| Digit::new(word.number()?.try_into().ok()?)?.symbol();
            let symbols = words
                .map(symbol)
                .collect::<Option<String>>()
                .filter(|own| own.as_bytes().is_marks())?;
            edits.push((rest[open..=close].span_in(line), format!("{{{symbols}}}")));
        }
        (cells, rest) = (cells + 1 + rest[..open].count(is_plain), &rest[close + 1..]);
    }
    (!edits.is_empty() && cells + rest.count(is_plain) >= Shape::MIN_SIZE).then_some(edits)
}
