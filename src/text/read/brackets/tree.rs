//! The syntax that JSON and the array literals of programming languages have in common.

use std::borrow::Cow;

use crate::text::{error::DEPTH, read::chars::*};

/// A word, a string, or whatever stands in a pair of brackets.
pub struct Node<'t> {
    /// The name before its `:` or `=`, without quotes. It is empty for an item of a list.
    pub key: &'t [u8],
    /// All of it, with its quotes or brackets.
    pub raw: &'t [u8],
    /// The text of a word or a string, without quotes but with escapes.
    pub text: Option<&'t [u8]>,
    pub items: Vec<Self>,
}

impl<'t> Node<'t> {
    /// The text that a string stands for, or any other node as it was written.
    pub fn decoded(&self) -> Cow<'t, [u8]> {
        let json = self
            .text
            .filter(|own| own.has(b"\\"))
            .and_then(|_| serde_json::from_slice(self.raw).ok());
        json.map_or(self.text.unwrap_or(self.raw).into(), |own: String| own.into_bytes().into())
    }

    /// The first member that has one of these `names`.
    pub fn member(&self, names: &str) -> Option<&Self> {
        self.items.iter().find(|node| !node.key.is_empty() && node.key.is_among(names))
    }

    pub fn is_list(&self) -> bool {
        self.text.is_none()
    }

    pub fn is_object(&self) -> bool {
        self.items.iter().any(|item| !item.key.is_empty())
    }
}

/// Why a value ends where it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// The text ran out. More of it cannot change the items up to position `whole`.
    Open {
        whole: usize,
    },
    /// It is a line of JSON Lines that was cut short, and the next line starts afresh.
    Cut,
    TooDeep(usize),
}

/// The value that starts with the bracket at the start of `bytes`.
pub fn value(bytes: &[u8]) -> (Node<'_>, Ending) {
    Parser { bytes, at: 1, may_be_cut: bytes.starts_with(b"{\"") }.list(0, 1)
}

/// The list whose bracket opened somewhere before `bytes`.
pub fn rest_of_list(bytes: &[u8]) -> (Node<'_>, Ending) {
    Parser { bytes, at: 0, may_be_cut: false }.list(0, 0)
}

struct Parser<'t> {
    bytes: &'t [u8],
    at: usize,
    /// Whether this is the first line of an object.
    may_be_cut: bool,
}

/// The items of a list so far.
#[derive(Default)]
struct Items<'t> {
    nodes: Vec<Node<'t>>,
    /// The last word, and how many nodes came before it. It is a key if `:` or `=` follows.
    word: Option<(&'t [u8], usize)>,
    /// The key whose value comes next.
    key: &'t [u8],
    /// Whether an item has come since the bracket or the last comma.
    has_item: bool,
    /// How many of the first nodes are rows that a semicolon has ended.
    rows: usize,
}

impl<'t> Items<'t> {
    fn push(&mut self, raw: &'t [u8], text: Option<&'t [u8]>, items: Vec<Node<'t>>) {
        self.nodes.push(Node { key: std::mem::take(&mut self.key), raw, text, items });
        self.has_item = true;
    }

    /// Whether a comma or a bracket has come, and the value after it has not.
    fn lacks_item(&self) -> bool {
        !self.has_item && self.nodes.last().is_none_or(|last| last.key.is_empty())
    }

    /// Makes a list of the items since the last row.
    fn end_row(&mut self, bytes: &'t [u8]) {
        let row = self.nodes.split_off(self.rows.min(self.nodes.len()));
        if let (Some(first), Some(last)) = (row.first(), row.last()) {
            self.push(
                &bytes[first.raw.span_in(bytes).start..last.raw.span_in(bytes).end],
                None,
                row,
            );
        }
        (self.rows, self.has_item, self.word) = (self.nodes.len(), false, None);
    }
}

impl<'t> Parser<'t> {
    /// Reads on to the end of the list that starts at `start`, within `depth` brackets.
    fn list(&mut self, start: usize, depth: usize) -> (Node<'t>, Ending) {
        // MATLAB ends a row with a semicolon, and MiniZinc with a bar.
        let row_end = match self.bytes[start..] {
            [b'[', b'|', ..] if depth > 0 => Some(b'|'),
            [b'[', ..] if depth > 0 => Some(b';'),
            _ => None,
        };
        let (mut items, mut whole) = (Items::default(), 0);
        let ending = loop {
            let from = self.at;
            let Some(sign) = self.next_sign() else { break Ending::Open { whole } };
            match sign {
                _ if is_closer(sign) => break Ending::Closed,
                _ if is_opener(sign) && depth == DEPTH => break Ending::TooDeep(from),
                _ if is_opener(sign) => {
                    let (list, ending) = self.list(from, depth + 1);
                    items.push(list.raw, None, list.items);
                    match ending {
                        Ending::Closed => {}
                        Ending::Open { .. } => break Ending::Open { whole },
                        ending => break ending,
                    }
                }
                _ if Some(sign) == row_end => items.end_row(self.bytes),
                b',' => {
                    if items.lacks_item() {
                        items.push(
                            &self.bytes[from..from],
                            Some(&self.bytes[from..from]),
                            Vec::new(),
                        );
                    }
                    (items.has_item, items.word, items.key, whole) = (false, None, &[], self.at);
                }
                // Between a name and its value may stand a type, or the sizes of an array.
                b':' | b'=' => {
                    if let Some((key, count)) = items.word {
                        items.nodes.truncate(count);
                        items.key = key;
                    }
                }
                b'\n' | b'\r' if self.is_cut() => {
                    self.at = from;
                    break Ending::Cut;
                }
                _ => self.word(from, sign, &mut items),
            }
        };
        if items.rows > 0 {
            items.end_row(self.bytes);
        }
        (
            Node { key: &[], raw: &self.bytes[start..self.at], text: None, items: items.nodes },
            ending,
        )
    }

    /// The ASCII character that plays the part of the next one, and the length of that.
    #[inline]
    fn peek(&self) -> Option<(u8, usize)> {
        self.bytes[self.at..].character().map(|(own, length)| (fold(own), length))
    }

    fn next_sign(&mut self) -> Option<u8> {
        self.peek().map(|(sign, length)| {
            self.at += length;
            sign
        })
    }

    /// Moves on to the first character that `stops` accepts, and returns where that is.
    fn skip_to(&mut self, stops: impl Fn(u8) -> bool) -> usize {
        while let Some((_, length)) = self.peek().filter(|own| !stops(own.0)) {
            self.at += length;
        }
        self.at
    }

    /// Whether the first line of an object has just ended, and the next starts as that did.
    fn is_cut(&mut self) -> bool {
        let (rest, start) = (&self.bytes[self.at..], &self.bytes[..self.at.min(5)]);
        !rest.starts_with(b"\n") && std::mem::take(&mut self.may_be_cut) && rest.starts_with(start)
    }

    /// Takes the word, the string or the comment that starts with `sign`, at `from`.
    fn word(&mut self, from: usize, sign: u8, items: &mut Items<'t>) {
        let text = match self.bytes[from..] {
            [b'#' | b'%', ..] | [b'/', b'/', ..] => {
                self.skip_to(is_line_end);
                return;
            }
            [b'/', b'*', ..] => {
                let end = memchr::memmem::find(&self.bytes[from + 2..], b"*/");
                return self.at = end.map_or(self.bytes.len(), |end| from + end + 4);
            }
            [b'"', b'"', b'"', ..] => return self.at = from + 3,
            _ if is_quote(sign) => self.string(sign),
            _ if ends_value(sign) => return,
            _ => &self.bytes[from..self.skip_to(ends_value)],
        };
        items.word = Some((text, items.nodes.len()));
        let is_call = !is_quote(sign)
            && !text.all(is_figure)
            && self.bytes.get(self.at).is_some_and(|&own| is_opener(own) || own == b'!');
        if !is_call {
            items.push(&self.bytes[from..self.at], Some(text), Vec::new());
        }
    }

    /// The text of the string that has just opened. It ends with its line at the latest.
    fn string(&mut self, quote: u8) -> &'t [u8] {
        let start = self.at;
        // Curly quotes within straight ones are text.
        let is_straight = self.bytes[start - 1] == quote;
        loop {
            let end = self.skip_to(|sign| sign == quote || sign == b'\\' || is_line_end(sign));
            let Some(&byte) = self.bytes.get(end).filter(|&&own| !is_line_end(own)) else {
                return &self.bytes[start..end];
            };
            self.next_sign();
            match byte {
                b'\\' => _ = self.next_sign(),
                _ if byte == quote || !is_straight => return &self.bytes[start..end],
                _ => {}
            }
        }
    }
}

/// A plus sign is part of a number's exponent.
fn ends_value(sign: u8) -> bool {
    (ends_word(sign) && sign != b'+') || is_line_end(sign)
}
