//! XML and HTML: attributes and text are lines, and a table's cells make rows.

use super::{Events, holds_board, is_wanted, names_row};
use crate::text::read::{
    error::Cause,
    input::{Place, Text},
    label::{Role, is_among},
    limits,
    symbol::{self, Span, is_quote, is_space},
};

/// Elements that hold one cell.
const CELLS: &[&str] = &["td", "th", "cell", "c", "square"];
/// Elements that style text and leave its lines as they are.
const INLINE: &[&str] =
    &["a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "small", "big"];
/// Other elements that may stand within a cell.
const IN_CELLS: &[&str] = &["input", "p", "div", "br"];
/// Elements of HTML that can hold one row.
const LINES: &[&str] = &["tr", "p", "div", "li", "br"];
/// Elements of HTML that are often left open.
const UNCLOSED: &[&str] = &[
    "br", "hr", "img", "input", "meta", "link", "col", "wbr", "p", "li", "td", "th", "tr",
    "option", "dt", "dd",
];
/// Elements whose text is not for reading.
const HIDDEN: &[&str] = &["script", "style"];

pub(super) fn starts_in(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'<', next, ..] if starts_tag(*next))
        || [&b"<br>"[..], b"<br/>", b"<br />", b"</p>"]
            .iter()
            .any(|tag| line.trim_ascii_end().ends_with(tag))
}

fn starts_tag(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || matches!(byte, b'/' | b'?' | b'!')
}

struct Element {
    name: Vec<u8>,
    role: Role,
    place: Place,
}

#[derive(Default)]
pub(super) struct Markup {
    open: Vec<Element>,
    /// The line of text so far, or the cells of the row so far.
    line: Option<Text>,
    /// Whether the line began at an opening tag.
    follows_tag: bool,
    is_in_row: bool,
    is_in_tag: bool,
    /// What ends the comment or the script that is being skipped.
    skips_to: Option<&'static [u8]>,
    /// Whether an XML declaration promised that every element is closed.
    is_strict: bool,
}

impl Markup {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.is_in_tag || self.skips_to.is_some() || self.line.is_some()
    }

    /// Reads `text`, whose bytes before `fresh` are the start of a tag. Returns how much it read.
    pub fn feed(&mut self, text: &Text, fresh: usize, is_cut: bool, events: &mut Events) -> usize {
        let mut at = 0;
        self.is_in_tag = false;
        while at < text.len() && !events.has_failed {
            let rest = &text[at..];
            if let Some(end) = self.skips_to {
                let found = memchr::memmem::find(rest, end);
                self.skips_to.take_if(|_| found.is_some());
                at += found.map_or(rest.len(), |found| found + end.len());
            } else if rest.starts_with(b"<!--") {
                self.skips_to = Some(b"-->");
                at += 2;
            } else if let Some(marker) =
                [&b"<![CDATA["[..], b"]]>"].into_iter().find(|marker| rest.starts_with(marker))
            {
                at += marker.len();
            } else if rest[0] == b'<' && rest.get(1).map_or(is_cut, |&next| starts_tag(next)) {
                let Some(length) = memchr::memchr(b'>', &text[at.max(fresh)..]) else {
                    self.is_in_tag = true;
                    return at;
                };
                let end = at.max(fresh) + length;
                self.tag(text, at + 1..end, events);
                at = end + 1;
            } else {
                at = self.text(text, at, events);
            }
        }
        if !is_cut && !self.is_in_row {
            self.line.get_or_insert_with(|| Text::empty(text.place(0)));
            self.end_line(None, text.is_empty(), events);
            self.follows_tag = false;
        }
        text.len()
    }

    /// Takes the text or the entity at `start`, and returns its end.
    fn text(&mut self, text: &Text, start: usize, events: &mut Events) -> usize {
        let line = self.line.get_or_insert_with(|| Text::empty(text.place(start)));
        if line.len() > limits::LINE_BYTES {
            events.error(Cause::TooLong.at(&line.place(0)));
        }
        if let Some((byte, length)) = entity(&text[start..]) {
            line.push(byte);
            return start + length;
        }
        let end = symbol::skip(text, start + 1, |byte| !matches!(byte, b'<' | b'&' | b']'));
        line.append(
            text,
            if self.is_in_row { symbol::trim(text, start..end, is_space) } else { start..end },
        );
        end
    }

    fn tag(&mut self, text: &Text, tag: Span, events: &mut Events) {
        let is_closing = text[tag.start] == b'/';
        let start = tag.start + usize::from(is_closing);
        let end = symbol::skip(&text[..tag.end], start, |byte| !is_space(byte) && byte != b'/');
        let (name, place) = (&text[start..end], text.place(tag.start - 1));
        if matches!(name.first(), Some(b'?' | b'!')) {
            self.is_strict |= name == b"?xml";
            return;
        }
        if is_among(name, CELLS) {
            if !is_closing {
                self.start_cell(&place, events);
            }
        } else if !(is_among(name, INLINE) || self.is_in_row && is_among(name, IN_CELLS)) {
            self.end_line(Some(name).filter(|_| is_closing), false, events);
            self.follows_tag = !is_closing;
            if !is_among(name, LINES) && !names_row(name) && !is_among(name, &["thead", "tbody"]) {
                events.end_grid();
            }
        }
        if is_closing {
            let depth = self.open.iter().rposition(|open| open.name.eq_ignore_ascii_case(name));
            return self.open.truncate(depth.unwrap_or(self.open.len()));
        }
        let role =
            Some(Role::of_field(name)).filter(|role| *role > Role::Board).unwrap_or(self.role());
        self.attributes(name, text, end..tag.end, role, events);
        if is_among(name, HIDDEN) && text[tag.end - 1] != b'/' {
            self.skips_to =
                Some(if name.len() == "style".len() { b"</style>" } else { b"</script>" });
        } else if self.open.len() == limits::DEPTH {
            events.error(Cause::TooDeep.at(&place));
        } else if text[tag.end - 1] != b'/' && !is_among(name, UNCLOSED) {
            self.open.push(Element { name: name.to_vec(), role, place });
        }
    }

    fn role(&self) -> Role {
        self.open.last().map_or(Role::Unknown, |element| element.role)
    }

    fn start_cell(&mut self, place: &Place, events: &mut Events) {
        match &mut self.line {
            Some(row) if self.is_in_row && row.len() > limits::LINE_BYTES => {
                events.error(Cause::TooLong.at(place))
            }
            Some(row) if self.is_in_row => row.push(b','),
            _ => {
                self.end_line(None, false, events);
                (self.line, self.is_in_row) = (Some(Text::empty(place.clone())), true);
            }
        }
    }

    fn attributes(
        &mut self,
        element: &[u8],
        text: &Text,
        span: Span,
        role: Role,
        events: &mut Events,
    ) {
        let (bytes, mut at) = (&text[..span.end], span.start);
        while let Some(equals) = memchr::memchr(b'=', &bytes[at..]).map(|found| at + found) {
            let name = bytes[at..equals].trim_ascii();
            let start = symbol::skip(bytes, equals + 1, is_space);
            let value = match bytes.get(start) {
                Some(&quote) if is_quote(quote) => {
                    start + 1..symbol::skip(bytes, start + 1, |byte| byte != quote)
                }
                _ => start..symbol::skip(bytes, start, |byte| !is_space(byte)),
            };
            at = (value.end + 1).min(span.end);
            match &mut self.line {
                Some(row) if self.is_in_row && is_among(name, &["value", "val", "v"]) => {
                    row.append(text, value)
                }
                _ if holds_board(name, &text[value.clone()]) => {
                    let own = Role::of_field(name);
                    events.line(text.slice(value), if own == Role::Unknown { role } else { own });
                }
                // This is OpenSudoku's record, so it keeps its place whatever it holds.
                _ if is_among(element, &["game"]) && is_among(name, &["data"]) => {
                    events.error(Cause::MissingField.at(&text.place(equals)));
                }
                _ => {}
            }
        }
    }

    /// Sends on the line so far. If it is all the text of the element `closed`, it may be a date or
    /// an id, and then only what it says about the next board is kept.
    fn end_line(&mut self, closed: Option<&[u8]>, keeps_blank: bool, events: &mut Events) {
        let is_row = std::mem::take(&mut self.is_in_row);
        let Some(line) =
            self.line.take().filter(|line| keeps_blank || !line.trim_ascii().is_empty())
        else {
            return;
        };
        match closed.filter(|name| self.follows_tag && !is_row && !is_among(name, LINES)) {
            Some(name) if !is_wanted(name, &line) => {
                events.queue.push_back(super::Event::Label(Role::of_title(&line)))
            }
            _ => events.line(line, self.role()),
        }
    }

    /// Ends the document with the input, in the middle of `tag` if there is one.
    pub fn close(&mut self, tag: Option<Text>, events: &mut Events) {
        self.end_line(None, false, events);
        if let Some(tag) = tag.filter(|_| self.is_in_tag) {
            events.error(Cause::Unclosed("tag").at(&tag.place(0)));
        } else if let Some(element) = self.open.last().filter(|_| self.is_strict) {
            events.error(Cause::Unclosed("element").at(&element.place));
        }
        *self = Self::default();
    }
}

/// The folded character of the entity that starts `bytes`, and the entity's length.
fn entity(bytes: &[u8]) -> Option<(u8, usize)> {
    let name = bytes.strip_prefix(b"&")?;
    let name = str::from_utf8(&name[..name.iter().take(9).position(|&byte| byte == b';')?]).ok()?;
    let character = match name {
        "nbsp" | "ensp" | "emsp" => ' ',
        "middot" | "bull" => '.',
        "ndash" | "mdash" | "minus" => '-',
        "amp" => '&',
        "quot" | "apos" => '"',
        _ => {
            let number = name.strip_prefix('#')?;
            char::from_u32(
                number
                    .strip_prefix('x')
                    .map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16))
                    .ok()?,
            )?
        }
    };
    let character = if character.is_control() { ' ' } else { character };
    Some((symbol::fold(character), name.len() + 2))
}
