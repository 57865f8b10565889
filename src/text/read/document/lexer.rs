//! The tokens that JSON and the array literals of programming languages have in common.

use crate::{
    grid::Shape,
    text::read::{
        lines,
        symbol::{self, Span, is_closer, is_opener, is_quote, is_space},
    },
};

/// How far past a bracket is looked for signs of data.
const PEEK: usize = 64;

pub(super) enum Token {
    Open,
    Close,
    Comma,
    Semicolon,
    /// `:` or `=`, which makes a key of the word before it.
    Assign,
    /// A bare word, or a string without its quotes.
    Word(Span),
    /// A comment or a sign of no account.
    Other,
    /// The start of a `/*` comment that does not end on this line.
    OpenComment,
}

/// The token at `start`, and where it ends.
pub(super) fn token(bytes: &[u8], start: usize) -> (Token, usize) {
    let single = |token| (token, start + 1);
    match bytes[start..] {
        [b'#', ..] | [b'/', b'/', ..] | [b'%', b' ', ..] => (Token::Other, bytes.len()),
        [b'/', b'*', ..] => comment_end(bytes, start + 2)
            .map_or((Token::OpenComment, bytes.len()), |end| (Token::Other, end)),
        [b'"', b'"', b'"', ..] => (Token::Other, start + 3),
        [b',', ..] => single(Token::Comma),
        [b';', ..] => single(Token::Semicolon),
        [b':' | b'=', ..] => single(Token::Assign),
        [byte, ..] if is_opener(byte) => single(Token::Open),
        [byte, ..] if is_closer(byte) => single(Token::Close),
        [quote, ..] if is_quote(quote) => {
            let mut end = start + 1;
            while bytes.get(end).is_some_and(|&byte| byte != quote) {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            (Token::Word(start + 1..end.min(bytes.len())), (end + 1).min(bytes.len()))
        }
        [byte, ..] if symbol::ends_word(byte) => single(Token::Other),
        _ => {
            let end = symbol::skip(bytes, start, |byte| !symbol::ends_word(byte));
            (Token::Word(start..end), end)
        }
    }
}

/// Where the `/*` comment that is open at `start` ends.
pub(super) fn comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    bytes[start..].windows(2).position(|pair| pair == b"*/").map(|at| start + at + 2)
}

/// The first bracket from `from` on that opens data, and not a remark or an index. Brackets after
/// the cells of a puzzle or a row are no start.
pub(super) fn find_start(line: &[u8], from: usize) -> Option<usize> {
    let start = (from..line.len()).find(|&at| is_opener(line[at]) && opens_data(line, at))?;
    let before = &line[from..start];
    let is_name = symbol::count(before, symbol::is_plain) < 9
        || symbol::count(before, symbol::is_letter) > before.len() / 2;
    (is_name && !lines::holds_puzzle(before)).then_some(start)
}

fn opens_data(line: &[u8], at: usize) -> bool {
    let ahead = &line[..line.len().min(at + PEEK)];
    let first = symbol::skip(ahead, at + 1, |byte| is_space(byte) || is_opener(byte));
    let is_call = line[at] == b'(';
    match &ahead[first..] {
        [] | [b'#', ..] | [b'/', b'/' | b'*', ..] => {
            !is_call || first >= at + PEEK || line[at.saturating_sub(PEEK)..at].contains(&b'=')
        }
        [quote, ..] if is_quote(*quote) => {
            !is_call || (ahead.len() == line.len() && !ahead[first..].contains(&b')'))
        }
        rest if rest.starts_with(b"vec!") || rest.starts_with(b"new ") => true,
        rest if line[at] == b'{'
            && rest.get(symbol::skip(rest, 0, symbol::is_letter)) == Some(&b':') =>
        {
            true
        }
        rest => {
            let list = &rest[..symbol::skip(rest, 0, |byte| !is_closer(byte))];
            let words = || symbol::words(list, 0..list.len()).map(|word| &list[word]);
            let cells = words().count().max(symbol::count(list, |byte| byte == b',') + 1);
            let goes_on = list.len() == rest.len() && list.trim_ascii_end().ends_with(b",");
            let is_value = |word: &[u8]| lines::is_cell(word) || symbol::number(word).is_some();
            (cells >= Shape::MIN_SIZE || goes_on) && words().take(Shape::MIN_SIZE).all(is_value)
        }
    }
}
