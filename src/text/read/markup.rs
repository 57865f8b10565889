//! XML and HTML: attributes are fields, text is lines, and a table's cells make rows.

use html5gum::{DefaultEmitter, Error, StartTag, State, Token, Tokenizer};

use super::{
    ReadOptions, beside,
    buffer::{End, Halt, Rewrite, Text, folded},
    chars::*,
    column::{Column, Kind},
    item::{Claim, Event, Item},
    label::Role,
    sniff,
};
use crate::{
    sort,
    text::error::{DEPTH, ReadError, quoted},
};

/// Elements that hold one cell.
const CELLS: &str = "td th cell c square";
/// Elements that style text and leave its lines as they are.
const INLINE: &str = "b i u em strong span font code tt small big input a";
/// Elements that can hold one row, or some. The first three may also stand within a cell.
const LINES: &str = "p div br tr li thead tbody row line r";
/// Other elements of HTML that are often left open.
const UNCLOSED: &str = "hr img meta link col wbr option dt dd";
/// How far into an element is looked for the name of a rule.
const PEEK: usize = 256;

/// A document, up to the first line end outside all its elements.
#[derive(Default)]
pub struct Markup {
    /// The open elements that part grids, each with the role that it gives its boards.
    open: Vec<(Vec<u8>, Role)>,
    /// Whether an XML declaration promised that every element is closed.
    is_strict: bool,
}

/// The text from one tag that parts grids to the next.
#[derive(Default)]
struct Passage {
    text: Rewrite,
    is_in_row: bool,
    /// Whether tags have parted its lines.
    has_lines: bool,
    /// The open elements that style it.
    depth: usize,
    /// The end of its last whole line: in the input, and in `text`.
    whole: (usize, usize),
}

impl Passage {
    fn is_mid_line(&self) -> bool {
        self.text.bytes.last().is_some_and(|&last| !is_line_end(last))
    }

    /// Takes a tag that ends at `end`, unless it parts grids.
    fn takes(&mut self, name: &[u8], is_closing: bool, raw: &[u8], end: usize) -> bool {
        let name = name.trimmed(is_figure);
        if name.is_among(INLINE) {
            let step = if is_closing { -1 } else { isize::from(name != b"input") };
            self.depth = self.depth.saturating_add_signed(step);
        } else if name.is_among(CELLS) && !is_closing {
            let joint = if self.is_in_row { "," } else { &"\n"[..usize::from(self.is_mid_line())] };
            self.text.push(joint.as_bytes(), raw);
            (self.is_in_row, self.has_lines) = (true, true);
        } else if name.is_among(LINES) && !(self.is_in_row && name.is_among("p div br")) {
            let is_open = std::mem::take(&mut self.is_in_row) || self.is_mid_line();
            self.text.bytes.extend(is_open.then_some(b'\n'));
            (self.has_lines, self.whole) = (true, (end, self.text.bytes.len()));
        }
        [INLINE, CELLS, LINES].iter().any(|list| name.is_among(list))
    }

    /// Adds what it holds. If it is all the text of an element, it may be a date or an id.
    fn read(&self, role: Role, options: &ReadOptions, events: &mut Vec<Event>) {
        let (text, first) = (self.text.bytes.trim_ascii(), events.len());
        if self.has_lines || text.any(is_line_end) {
            sniff::inner(&self.text.bytes, options, events);
        } else if !text.is_empty() {
            let items = sniff::field(text, text, role, options);
            events.extend(items.is_empty().then(|| Event::Title(Role::of_title(&folded(text)))));
            events.extend(items.into_iter().map(Event::from));
        }
        for event in &mut events[first..] {
            match event {
                Event::Item(item) => item.role = item.role.max(role),
                // Any words may stand between the puzzles of a page.
                Event::Stray(_) => *event = Event::Title(Role::Unknown),
                _ => {}
            }
        }
        self.text.restore_events(&mut events[first..]);
    }
}

impl Markup {
    /// Takes `text` up to the next tag that parts grids. Returns whether the document has ended.
    pub fn step(
        &mut self,
        text: &mut Text,
        options: &ReadOptions,
        events: &mut Vec<Event>,
    ) -> Result<bool, Halt> {
        let (bytes, role) = (text.bytes, self.open.last().map_or(Role::Unknown, |own| own.1));
        let mut tokens =
            Tokenizer::new_with_emitter(bytes, DefaultEmitter::<usize>::new_with_span());
        let (mut passage, mut used, mut is_hidden) = (Passage::default(), 0, false);
        let mut found = Vec::new();
        let has_ended = loop {
            let Some(Ok(token)) = tokens.next() else {
                break self.end(text, &mut used, &mut passage, &mut found)?;
            };
            match token {
                Token::EndTag(tag) => {
                    used = tag.span.end;
                    if !std::mem::take(&mut is_hidden)
                        && !passage.takes(&tag.name, true, &bytes[used..used], used)
                    {
                        let depth = self.open.iter().rposition(|open| open.0 == *tag.name);
                        self.open.truncate(depth.unwrap_or(self.open.len()));
                        found.push(Event::Close(self.open.len()));
                        break false;
                    }
                }
                _ if is_hidden => {}
                Token::StartTag(tag) if tag.name.is_among("script style") && !tag.self_closing => {
                    tokens.set_state(State::RawText);
                    is_hidden = true;
                }
                Token::StartTag(tag) => {
                    let raw = &bytes[tag.span.start..tag.span.end];
                    used = tag.span.end;
                    let tag = with_plain_spaces(raw).unwrap_or(tag);
                    let is_taken = passage.takes(&tag.name, false, raw, used);
                    let column = Column::of(as_written(&tag.name, &raw[1..]));
                    let role = if column.role > Role::Board { column.role } else { role };
                    let opens = !is_taken && !tag.self_closing && !tag.name.is_among(UNCLOSED);
                    if matches!(column.kind, Kind::Rule | Kind::Variant) {
                        let rest = Text { bytes: &bytes[used..], end: text.end };
                        element(&tag, column.kind, raw, rest, options, &mut found)?;
                    }
                    found.extend(opens.then_some(Event::Open(self.open.len())));
                    let items = attributes(&tag, raw, role, &mut passage, options);
                    if opens || items.is_empty() {
                        for (key, value) in tag.attributes.iter().filter(|own| !own.1.is_empty()) {
                            let name = if column.kind == Kind::Variant { &tag.name } else { key };
                            beside::setting(name, value, options, &mut found);
                        }
                        // One that names no rule must not part the cells of a row.
                        found.retain(|own| !is_taken || !matches!(own, Event::Setting(_)));
                    }
                    found.extend(items.into_iter().map(Event::from));
                    if passage.depth + self.open.len() >= DEPTH {
                        return Err(Halt::Fatal(ReadError::too_deep().at(raw)));
                    } else if !is_taken || !found.is_empty() {
                        self.open.extend(opens.then(|| (tag.name.to_vec(), role)));
                        break false;
                    }
                }
                Token::String(decoded) => {
                    let raw = &bytes[used..decoded.span.end.max(used)];
                    let (length, start) = (raw.run(|byte| !is_line_end(byte)), used);
                    if length < raw.len()
                        && self.open.is_empty()
                        && !self.is_strict
                        && !passage.has_lines
                        && passage.depth == 0
                    {
                        passage.text.push(&decoded[..decoded.run(|byte| byte != b'\n')], raw);
                        used += length;
                        break true;
                    }
                    used += raw.len();
                    let own = if passage.is_in_row {
                        decoded.trim_ascii()
                    } else if raw.has(b"&") {
                        &decoded
                    } else {
                        raw
                    };
                    if !own.trim_ascii().is_empty() || passage.is_mid_line() {
                        passage.text.push(own, raw);
                    }
                    if let Some(end) =
                        raw.iter().rposition(|&byte| is_line_end(byte)).filter(|_| own == raw)
                    {
                        passage.whole =
                            (start + end, passage.text.bytes.len().saturating_sub(raw.len() - end));
                    }
                }
                Token::Comment(comment) if bytes[..comment.span.end].ends_with(b">") => {
                    // HTML sees a comment where XML may not.
                    let raw = &bytes[used..comment.span.end.max(used)];
                    let data =
                        raw.strip_prefix(b"<![CDATA[").and_then(|own| own.strip_suffix(b"]]>"));
                    data.into_iter().for_each(|data| passage.text.push(data, data));
                    (self.is_strict, used) =
                        (self.is_strict || raw.starts_with(b"<?xml"), used + raw.len());
                }
                Token::ProcessingInstruction(own) => {
                    (self.is_strict, used) =
                        (self.is_strict || *own.target == *b"xml", own.span.end)
                }
                Token::Doctype(doctype) => used = doctype.span.end,
                Token::Error(error)
                    if matches!(*error, Error::EofInComment | Error::EofInDoctype) =>
                {
                    is_hidden = true
                }
                _ => {}
            }
        };
        passage.read(role, options, events);
        events.extend(found);
        text.bytes = &bytes[used.min(bytes.len())..];
        Ok(has_ended)
    }

    /// Deals with the end of the text, of which so much is `used`. Returns whether the input ends.
    fn end(
        &self,
        text: &Text,
        used: &mut usize,
        passage: &mut Passage,
        found: &mut Vec<Event>,
    ) -> Result<bool, Halt> {
        if text.end != End::File {
            // A long list of lines need not be held whole.
            passage.text.bytes.truncate(passage.whole.1);
            *used = Some(passage.whole.0)
                .filter(|&end| end > 0 && text.is_too_long())
                .ok_or(Halt::NeedMore)?;
            return Ok(false);
        }
        let rest = text.bytes.get(std::mem::replace(used, text.bytes.len())..).unwrap_or_default();
        let open = self.open.last().filter(|_| self.is_strict).map(|own| quoted(&own.0));
        let error = open.map(|name| fault!("the file ends before <{name}> is closed"));
        let error =
            (!rest.is_empty()).then(|| fault!("the tag that opens here is never closed")).or(error);
        found.extend(error.map(|error| Item::bad(error, rest).into()));
        Ok(true)
    }
}

/// Adds what an element such as `<variant>` or `<cage>` states. The `rest` follows its tag, `raw`.
fn element(
    tag: &StartTag<usize>,
    kind: Kind,
    raw: &[u8],
    rest: Text,
    options: &ReadOptions,
    events: &mut Vec<Event>,
) -> Result<(), Halt> {
    let ahead = &rest.bytes[..rest.bytes.len().min(PEEK)];
    let end = if tag.self_closing { Some(0) } else { memchr::memmem::find(ahead, b"</") };
    if end.is_none() && ahead.len() < PEEK && rest.end != End::File {
        return Err(Halt::NeedMore);
    }
    let value = ahead[..end.unwrap_or(ahead.len())].trim_ascii();
    let is_empty_list = value.is_empty() && tag.attributes.is_empty() && tag.name.ends_with(b"s");
    if kind == Kind::Variant || value.is_among("true yes") || beside::denies(value) {
        beside::setting(&tag.name, value, options, events);
    } else if !is_empty_list {
        events.push(Event::Rule(Claim::new(&tag.name, raw), false));
    }
    Ok(())
}

/// The tag in `raw`, if it has no-break spaces, as markup that was copied from a web page does.
fn with_plain_spaces(raw: &[u8]) -> Option<StartTag<usize>> {
    let plain =
        String::from_utf8_lossy(Some(raw).filter(|own| own.has(b"\xa0"))?).replace('\u{a0}', "  ");
    let mut tokens = Tokenizer::new_with_emitter(&plain, DefaultEmitter::new_with_span());
    tokens.find_map(|token| if let Ok(Token::StartTag(tag)) = token { Some(tag) } else { None })
}

/// The `name` that starts `raw`, in its own case: the tokenizer's lower case would hide the words
/// of `solvedGrid`.
fn as_written<'a>(name: &'a [u8], raw: &'a [u8]) -> &'a [u8] {
    raw.get(..name.len()).filter(|own| own.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// The boards in the attributes of a tag, which is `raw`. In a row, a `value` is that of its cell.
fn attributes(
    tag: &StartTag<usize>,
    raw: &[u8],
    role: Role,
    passage: &mut Passage,
    options: &ReadOptions,
) -> Vec<Item> {
    let mut attributes = Vec::from_iter(tag.attributes.iter());
    sort::by_key(&mut attributes, |(_, value)| value.span.start);
    // This is OpenSudoku's record. Its other attributes are the player's.
    let is_game = *tag.name == *b"game" && attributes.iter().any(|(key, _)| key.is_among("data"));
    let (mut items, mut rules) = (Vec::new(), Vec::new());
    for (key, value) in attributes {
        let rest = raw.get(value.span.start.saturating_sub(tag.span.start)..).unwrap_or(raw);
        let column = Column::of(as_written(key, rest));
        let written = rest.get(key.len() + "=\"".len()..).unwrap_or(rest);
        if passage.is_in_row && key.is_among("value val v") {
            passage.text.push(value, written);
        } else if column.names_rule() {
            rules.push((column, key, value));
        } else if !is_game || key.is_among("data") {
            let mut found = sniff::field(value, written, column.role, options);
            let missing = || Item::bad(fault!("the puzzle field holds no puzzle"), written);
            found.extend((is_game && found.is_empty()).then(missing));
            let role = if column.role == Role::Unknown { role } else { column.role };
            items.extend(found.into_iter().map(|item| Item { role: item.role.max(role), ..item }));
        }
    }
    for (column, key, value) in rules {
        items.iter_mut().for_each(|item| column.apply(item, key, value, raw, options));
    }
    items
}
