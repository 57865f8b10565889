//! Puzzles that stand on one line, perhaps among names, ratings, solutions or the parts of a link.

mod boards;
mod known;
mod separated;
mod tidy;

pub use self::{
    boards::{read, read_short},
    known::{is_reference, link, may_be_name, unknown_link, variant_in, whole},
    tidy::{sets, tidy},
};
use super::{
    ReadOptions,
    cells::{self, FEWEST, MOST_IN_ROW, Setting, Sides, size_of},
    chars::*,
    decode,
    item::Item,
    samurai,
};

/// Whether `line` is a comment. `#12` and then a puzzle is a numbered puzzle instead, and a row may
/// start with an error value.
pub fn is_comment(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let Some(rest) = line.strip_prefix(b"#") else {
        return matches!(line, [b'/', b'/', ..] | [b'%', ..]);
    };
    let figures = rest.run(is_figure);
    let is_numbered =
        (1..=7).contains(&figures) && rest.get(figures).is_some_and(|&own| is_separator(own));
    // A column that is too narrow shows nothing but these signs.
    let is_overflow =
        matches!(rest[rest.run(|own| own == b'#')..], [b',' | b';', ..]) && rest[0] == b'#';
    !(is_numbered && (holds_puzzle(rest) || !rest.any(is_letter)))
        && !is_overflow
        && line.error_value().is_none()
}

/// Whether `text` is what some program writes for a record that it does not have. Ours do too.
pub fn is_placeholder(text: &[u8]) -> bool {
    let is_ours = text.is_among("unreadable timeout unwritable unsupported \"\"")
        || matches!(text, b"no solution" | b"several solutions");
    is_ours || (text.is_null() && text != b"-1") || text.error_value() == Some(text)
}

/// Whether `text` looks like a puzzle, sound or not, wherever it may stand.
pub fn holds_puzzle(text: &[u8]) -> bool {
    let is_board = |word: &[u8]| {
        is_run(word)
            && (word.len() > MOST_IN_ROW
                || size_of(word.len()).is_some_and(|size| is_small(word, size)))
    };
    (text.len() >= FEWEST && (text.words().any(is_board) || separated::find(text).is_some()))
        || variant_in(text).is_some()
}

/// What is left of a one-line puzzle in `text`, such as `3.8.7...1`, or `53..7` by itself.
pub fn fragment(text: &[u8]) -> Option<&[u8]> {
    text.words().find(|word| {
        let (figures, dots) = (word.count(is_figure), word.count(|own| own == b'.'));
        let is_alone = *word == text && figures > 0 && word.windows(2).any(|pair| pair == b"..");
        figures + dots == word.len() && (is_alone || (figures >= 3 && dots > 3))
    })
}

/// The bad record of `text`, if a spreadsheet has left a number such as `4.6005E+80` there.
pub fn rounded(text: &[u8]) -> Option<Item> {
    let is_large = |five: &[u8]| {
        matches!(five, [b'0'..=b'9', b'E' | b'e', b'+', ..])
            && five[3..].number() >= Some(FEWEST - 1)
    };
    let before = &text[..text.windows(5).position(is_large)?];
    let start =
        before.iter().rposition(|&own| !is_figure(own) && own != b'.').map_or(0, |at| at + 1);
    Some(Item::bad(
        fault!("the puzzle was rounded to scientific notation, so its cells are lost"),
        &text[start..],
    ))
}

/// Whether `line` is a 9x9 whose holes are spaces, or such a samurai. A padded row has few words,
/// each a digit or marks.
pub fn is_spaced_board(line: &[u8]) -> bool {
    if samurai::is_spaced_line(line) {
        return true;
    }
    let is_drawn = line.len() == 81 && line.all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    is_drawn
        && (line.words().count() > 9 || !line.words().all(Bytes::is_marks))
        && most(line.words(), |own| own.len() < 3 || !own.is_marks())
        && line
            .words()
            .map(|own| own.span_in(line).end % 3)
            .any(|end| end != line.trim_ascii_end().len() % 3)
}

/// The boards that are cells run together, or else one with separators.
fn plain(line: &[u8], options: &ReadOptions) -> Vec<Item> {
    let is_link = memchr::memmem::find(line, b"://").is_some();
    let mut runs = Vec::new();
    for word in line.split(|&byte| ends_word(byte) || (is_link && byte == b'?')) {
        if !runs.is_empty() && line[word.span_in(line).start - 1] == b'#' {
            break;
        }
        runs.extend(
            (word.len() >= FEWEST && (is_run(word) || options.spells(word))).then_some(word),
        );
    }
    // Sixteen words of 16 characters are the rows of one board, and shorter runs are names.
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or_default();
    let alike = || line.words().filter(|word| word.len().abs_diff(longest) <= 1).count();
    runs.retain(|run| 2 * run.len() >= longest || run.has(b"."));
    let mut items =
        match runs.is_empty() || (longest <= MOST_IN_ROW && alike().abs_diff(longest) <= 1) {
            true => Vec::from_iter(
                separated::find(line).map(|cells| separated::read(line, cells, options)),
            ),
            false => Vec::from_iter(runs.iter().map(|run| read_run(line, run, options))),
        };
    items.dedup_by(|a, b| a.is_full() && a.givens() == b.givens());
    match &items[..] {
        // A stated solution may be incomplete.
        [puzzle, attempt]
            if options.keeps_solutions
                && attempt.extends(puzzle.givens())
                && !puzzle.extends(attempt.givens()) =>
        {
            let attempt = items.remove(1);
            items[0].state_solution(attempt);
        }
        all if all.iter().all(Item::is_full) => {
            return rounded(line).map_or(items, |own| vec![own]);
        }
        _ => {
            let solutions =
                Vec::from_iter(items.extract_if(.., |own| own.is_full() && !own.is_map()));
            items.iter_mut().zip(solutions).for_each(|(item, own)| item.state_solution(own));
        }
    }
    // A broken run spoils the line, or its solution would be taken for the puzzle.
    let broken = items
        .iter()
        .position(|item| !item.is_ok())
        .filter(|_| items.len() == 2 && !items[1].is_map());
    broken.map(|at| vec![items.swap_remove(at)]).unwrap_or(items)
}

/// Whether `word` has only holes and digits up to `size`.
fn is_small(word: &[u8], size: usize) -> bool {
    word.all(|own| is_plain(own) && (!is_figure(own) || usize::from(own - b'0') <= size))
}

/// Whether `word` is mostly cells of a board of about its length, and is no hash or ornament.
fn is_run(word: &[u8]) -> bool {
    let (length, is_long) = (word.len(), word.len() > MOST_IN_ROW);
    let (plain, dots) = (word.count(is_plain), word.count(|own| own == b'.'));
    let (letters, strokes) = (word.count(is_lettering), word.count(is_marker) - dots);
    if length < FEWEST || (strokes + 3 > plain && plain + 10 > length && strokes > length / 2) {
        return false;
    } else if 10 * plain >= 9 * length {
        return is_long || dots > 2 || is_small(word, 7);
    }
    let holes = dots + if is_long { strokes + word.count(|own| own == b'0') } else { 0 };
    let is_square =
        size_of(length).is_some() || cells::nearest_size(length).pow(2).abs_diff(length) <= 1;
    let is_board_long = length > MOST_IN_ROW + 20
        && (is_square || (10..50).any(|size| size * size * size == length));
    let is_one_case = [0, letters].contains(&word.count(is_small_letter));
    (is_board_long && is_one_case) || (4 * holes >= length && 10 * (plain + letters) >= 9 * length)
}

/// Where the `cells` on `line` stand: perhaps after a prefix such as `3x2:`.
fn setting(line: &[u8], cells: &[u8]) -> Setting {
    let before = line[..cells.span_in(line).start].strip_suffix(b":").unwrap_or_default();
    let word = before.words().next_back().filter(|own| own.trimmed(is_figure) == b"x");
    Setting::Line(word.and_then(Sides::parse).and_then(Sides::shape))
}

fn read_run(line: &[u8], run: &[u8], options: &ReadOptions) -> Item {
    let cells = || Vec::from_iter(run.chunks(1).map(<[u8]>::trim_ascii));
    let setting = setting(line, run);
    let plain = decode::item(run, options).filter(|_| matches!(setting, Setting::Line(None)));
    plain.unwrap_or_else(|| cells::read(&cells(), setting, options))
}

/// Whether XML or HTML starts in `line`.
pub fn starts_markup(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_tag = matches!(line, [b'<', b'A'..=b'Z' | b'a'..=b'z' | b'/' | b'?' | b'!', ..]);
    let is_pointers = line.starts_with(b"<v") && !line.has(b" ") && !line.ends_with(b">");
    let ends_in = |tag: &str| line.ends_with(tag.as_bytes());
    (is_tag && !line.starts_with(b"<http") && !is_pointers)
        || ["<br>", "<br/>", "<br />", "</p>"].into_iter().any(ends_in)
}
